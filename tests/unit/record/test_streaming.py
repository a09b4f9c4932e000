import io
import random
import weakref

import pytest

from fairtable_record import UnreadableFile, check_lines, reading, verify
from tests.support.record_builder import HOST, race


def test_a_stream_is_judged_as_a_file_is():
    match = race()
    seq = match.seq_of("shuffled")
    stacked = match.forged_at(seq, cards=match.events[seq - 1].data["cards"][::-1])
    for record, place in ((match.record(), None), (stacked, seq)):
        found = check_lines(reading.stream_lines(io.BytesIO(record)), HOST.public)
        assert (found.fault, found.seal) == (verify(record).fault, verify(record).seal)
        assert (found.fault and found.fault.seq) == place


def test_no_line_is_kept_once_it_is_passed():
    class Line(dict):
        pass

    def lines():
        given = []
        for parsed in reading.json_lines(race().record()):
            given.append(weakref.ref(line := Line(parsed)))
            yield line
            assert not any(earlier() for earlier in given[:-2])

    assert check_lines(lines()).sound


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32"])
def test_lines_are_the_same_wherever_the_chunks_fall(encoding, monkeypatch):
    dice = random.Random(1)
    text = "".join(f' {{"жук": "a  {n}"}} ' + dice.choice(["\n", "\r\n", "\r", "\r\r\n"]) for n in range(40))
    for size in range(4, 30):
        monkeypatch.setattr(reading, "_CHUNK", size)
        assert reading.json_lines(text.encode(encoding)) == [{"жук": f"a  {n}"} for n in range(40)]
        with pytest.raises(UnreadableFile, match="line 41:"):
            reading.json_lines(f"{text}oops".encode(encoding))


def test_an_endless_line_is_refused_before_it_is_all_read():
    file = io.BytesIO(b"x" * 10_000_000)
    with pytest.raises(UnreadableFile, match="line 1: it is longer"):
        list(reading.stream_lines(file))
    assert file.tell() < 200_000
