import codecs
import json

import pytest

from fairtable_record import UnreadableFile, verify
from fairtable_record.reading import LARGEST_FILE
from tests.support.record_builder import HOST, boop

NAMES = ["Line\u2028break\x85", "Жук [[[[[[[[[[[[[[[[[[[[ 🐞"]
RECORD = boop(names=NAMES).record()

SAVED = {
    "as sent": RECORD,
    "crlf": RECORD.replace(b"\n", b"\r\n"),
    "cr": RECORD.replace(b"\n", b"\r"),
    "bom": codecs.BOM_UTF8 + RECORD,
    "blank lines": b"\n" + RECORD.replace(b"\n", b"\n \t\n\n"),
    "no last newline": RECORD.rstrip(),
    "utf-16": RECORD.decode().replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big-endian": codecs.BOM_UTF16_BE + RECORD.decode().encode("utf-16-be"),
    "written again": "\n".join(json.dumps(json.loads(line), sort_keys=True) for line in RECORD.splitlines()).encode(),
}

UNREADABLE = {
    "empty": (b" \n", "empty"),
    "prose": (b"hello", "line 1: not JSON"),
    "other JSON": (b'{"hello": 1}', "no event"),
    "a number": (b"1", "not a JSON object"),
    "an array": (b"[\n" + RECORD + b"]", "line 1: a JSON array"),
    "fenced": (b"```json\n" + RECORD + b"```", "line 1: .*code fence"),
    "binary": (b"\x89PNG\xff", "not UTF-8"),
    "cut in a line": (RECORD[:-40], "not JSON"),
    "oversized": (b" " * (LARGEST_FILE + 1), "larger than"),
    "a long line": (b'{"prev":"%b"}' % (b"a" * 70_000), "longer than"),
    "deep": (b'{"prev":' + b"[" * 30_000 + b"]" * 30_000 + b"}", "deeper"),
    "a huge number": (b'{"prev":' + b"9" * 5000 + b"}", "line 1"),
    "a repeated key": (RECORD.replace(b'"action":', b'"action":"ka1","action":', 1), "line 4: .*twice"),
    "a repeated key, escaped": (RECORD.replace(b'"seq":', b'"\\u0073eq":9,"seq":', 1), "twice"),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_record_verifies_however_it_was_saved(how):
    verdict = verify(SAVED[how], HOST.public)
    assert verdict.fault is None
    assert [seat.name for seat in verdict.history[-1].seats] == NAMES


@pytest.mark.parametrize("what", UNREADABLE)
def test_what_is_no_record_is_refused_with_the_cause(what):
    content, words = UNREADABLE[what]
    with pytest.raises(UnreadableFile, match=words):
        verify(content)
