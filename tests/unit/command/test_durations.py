"""Clocks and lengths of time, as the terminal reads and writes them."""

import pytest

from fairtable_cli.output.format import clock_text, time_control
from fairtable_cli.terminal import options


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("30s", "30 s a move"),
        ("3600s", "1 h a move"),
        ("1.5h", "1 h 30 min a move"),
        ("1d", "1 day a move"),
        ("7d", "7 days a move"),
        ("5+3", "5 min + 3 s"),
        ("90+30", "1 h 30 min + 30 s"),
    ],
)
def test_a_clock_is_named_in_words(typed, shown):
    assert time_control(**options.clock(typed)) == shown


@pytest.mark.parametrize(("seconds", "shown"), [(3599, "59:59"), (3720, "1 h 2 min"), (53.9 * 3600, "2 d 5 h")])
def test_a_long_time_left_is_shown_in_words(seconds, shown):
    assert clock_text(seconds * 1000) == shown
