import errno
import json
import logging
import re
import sys
from pathlib import Path

import pytest

from fairtable_runtime.observability import logs
from fairtable_runtime.observability.logs import in_words


def test_a_careless_line_and_a_fault_give_no_secret_away():
    secrets = ["Q" * 43, "hunter2", "ab" * 32, "0123456789abcdef"]
    careless = f"ft_{secrets[0]} postgresql://me:{secrets[1]}@db {secrets[2]} boop-0-fedcba98{secrets[3]}\nforged line"
    try:
        raise ValueError("keep " + "L1R2")
    except ValueError:
        record = logging.LogRecord("engine", logging.ERROR, "", 0, "%s", (careless,), sys.exc_info())
    as_json, as_text = logs.JsonFormatter("engine").format(record), logs.TextFormatter().format(record)
    assert not [secret for secret in secrets if secret in as_json + as_text]
    assert "boop-0-fedcba98" in as_json
    assert "\nforged" not in as_text
    assert (json.loads(as_json)["error"], "L1R2" in as_json) == ("ValueError", False)


@pytest.mark.parametrize(
    ("error", "words"),
    [
        (TimeoutError(), "no answer came in time"),
        (OSError(errno.ENOSPC, "x"), "no space left on device"),
        (ConnectionResetError(), "connection reset error"),
        (ValueError("it is no number"), "it is no number"),
    ],
)
def test_an_error_is_logged_in_words(error, words):
    assert in_words(error) == words


def test_no_log_line_shows_a_repr():
    root = Path(__file__).parents[3]
    sources = [*root.glob("games/**/*.py"), *root.glob("libs/**/*.py"), *root.glob("services/**/*.py")]
    assert [file for file in sources if re.search(r"log\w*\.\w+\(\s*\"[^\"]*%r", file.read_text())] == []
