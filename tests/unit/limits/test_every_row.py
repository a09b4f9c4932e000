"""Each row of docs/operators/limits.md has a test, and the code holds the figures that the row states."""

import re
from functools import cache
from pathlib import Path

import pytest

from fairtable_engine import invitations
from fairtable_matchmaking import holds, lobby
from fairtable_runtime.rpc import server
from fairtable_tournaments import staff_invitations
from tests.support.limits import row_named, rows, stated, stated_in_prose
from tests.unit.gateway.test_rate_limits import RATES
from tests.unit.limits.test_shares import SHARES

TESTS = Path(__file__).parents[2]

# Rows that no test names in a plain call of `stated`, each with the start of its test's name.
TESTED_BY = {
    "Table options": "test_a_field_is_taken_at_its_limits",
    "Open tables": "test_one_players_tables_leave_rows",
    "Live games": "test_one_players_tables_leave_rows",
    "Tournaments": "test_neither_one_organisers_many",
    "A player's own tables": "test_a_crowds_invitations_push_no_game",
    "To a table": "test_only_so_many_challenges",
    "To a staff": "test_an_organiser_cannot_pile_invitations",
    "Held back for": "test_each_miss_costs_more",
    "Streams of one gateway, for watching": "test_streams_are_kept_for_accounts",
    "Streams of one gateway, for a seat": "test_streams_are_kept_for_accounts",
    "Positions for analysis": "test_one_asker_and_all_guests",
}


@cache
def source_of_tests():
    return "\n".join(file.read_text("utf-8") for file in TESTS.rglob("test_*.py"))


def test_every_row_has_a_test():
    read = re.findall(r'\bstated\(\s*"([^"]+)"(?![^)]*page=)', source_of_tests())
    tested = {row_named(name) for name in (*read, *RATES, *TESTED_BY, *(name for name, _ in SHARES))}
    untested = [row[0] for row in rows() if row not in tested]
    assert not untested, (
        f"These rows of docs/operators/limits.md have no test: {untested}. Write a test at each limit and one past "
        "it. Get its figure by passing the row's first words to `stated`, from tests/support/limits.py. If it cannot "
        "do that, name the row and the test in TESTED_BY in this file. A rate only needs a line in RATES."
    )


def test_the_tests_that_are_named_exist():
    assert [test for test in TESTED_BY.values() if f"def {test}" not in source_of_tests()] == []


@pytest.mark.parametrize(("row", "module"), [("To a table", invitations), ("To a staff", staff_invitations)])
def test_the_figures_for_invitations(row, module):
    constants = [[module.MOST_TO_ONE], [module.MOST_IN_ALL], [module.MOST_DECLINED, module.DECLINE_LASTS_MS / 1000]]
    assert [stated(row, column) for column in (1, 2, 3)] == constants


def test_the_other_figures_that_their_tests_lower_or_repeat():
    assert [stated("Held back for", column)[0] for column in range(1, 6)] == list(holds.HOLD_SECONDS)
    assert stated("A player's own tables") == [lobby.MOST_INVITATIONS_SHOWN]
    assert stated_in_prose("After {} invitations to a table in a row") == [invitations.MOST_UNANSWERED]
    assert stated_in_prose("their sender must wait {}") == [invitations.UNANSWERED_SECONDS]
    assert stated_in_prose("A service lets {} calls wait") == [server.MOST_PENDING_CALLS]
