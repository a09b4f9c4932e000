import io

import pytest

from fairtable_cli.output import bundle_report
from fairtable_record import UnreadableFile
from fairtable_record.keys import Succession
from fairtable_tournament_log.bundle import header, verify_bundle
from tests.support.bundle_builder import DIRECTOR, ID, BundleBuilder, checked
from tests.support.record_builder import HOST, STRANGER, line_of, sealed

CUP = BundleBuilder(5).finish().sign()


@pytest.mark.parametrize(
    ("game", "format"),
    [("boop", format) for format in ("swiss", "round_robin", "knockout", "double_knockout", "arena")]
    + [("bugrace", format) for format in ("swiss", "knockout", "arena")],
)
def test_every_format_is_recomputed(game, format):
    cup = BundleBuilder(5, game, format, duration=150_000).finish().sign()
    report = checked(cup.bundle())
    assert report.flaw is None
    assert (report.recomputed, report.records) == (len(cup.tournament.rounds), len(cup.matches))
    assert [[row.entrant, row.rank, row.points] for row in report.standings] == cup.events[-1].data["standings"]


def test_a_tournament_that_was_cancelled_before_it_began():
    report = checked(BundleBuilder(1).add("cancelled", DIRECTOR, why="rain").bundle())
    assert "cancelled the tournament: rain" in "\n".join(bundle_report.soundness(report, None))


def test_a_ruling_changes_the_standings_and_unsigns_them():
    cup = BundleBuilder(2, rounds=1).finish().sign()
    seats = cup.tournament.tables[0].game.seats
    for places in ([1, 2], [2, 1]):
        report = checked(cup.rule("m-1-1", "result", places).bundle())
        assert (report.standings[0].entrant, report.tournament.status) == (seats[places.index(1)], "finished")


def test_another_algorithm_is_not_recomputed_and_not_called_forged():
    cup = BundleBuilder().start().pair()
    boards = cup.tournament.draft.pairing.boards
    cup.pair(algorithm="dutch/9", boards=boards[::-1]).publish().finish()
    report = checked(cup.bundle())
    assert (report.flaw, report.not_recomputed) == (None, [(cup.seq_of("paired", 1), 1, "dutch/9")])


def test_a_change_of_key_midway():
    succession = Succession.between(HOST, STRANGER, 1)
    rest = sealed(CUP.events, STRANGER) + b"".join(CUP.records().values())
    for key in (HOST.public, STRANGER.public, None):
        assert checked(header(ID) + line_of(succession) + rest, key).flaw is None
        assert checked(header(ID) + rest, key, successions=[succession]).flaw is None
        assert "not with the key" in checked(header(ID) + rest, key).flaw.why


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("ending", ["\r\n", "\r", " \n\n"])
def test_as_people_save_it(encoding, ending):
    report = checked(CUP.bundle().decode().replace("\n", ending).encode(encoding))
    assert (report.flaw, report.records) == (None, 4)


def test_the_largest_field_fits_the_limit_on_lines():
    cup = BundleBuilder(2000, format="double_knockout").start().pair().add("cancelled", DIRECTOR, why="rain")
    assert checked(cup.bundle()).recomputed == 1


@pytest.mark.parametrize(("filler", "words"), [(b"[", "longer than"), (b'{"a":' * 17 + b"\n", "nests deeper")])
def test_an_endless_file_is_refused_at_once(filler, words):
    file = io.BytesIO(header(ID) + filler * (8_000_000 // len(filler)))
    with pytest.raises(UnreadableFile, match=words):
        verify_bundle(file)
    assert file.tell() < 400_000


def test_a_round_paired_over_and_over_runs_out_of_patience():
    cup = BundleBuilder(40).start().pair()
    drafts = cup.drafts()
    with pytest.raises(UnreadableFile, match="patience"):
        checked(cup.forged(drafts + drafts[-1:] * 2000), patience=0.1)


def test_a_later_format_is_not_called_forged():
    with pytest.raises(UnreadableFile, match="newer fairtable"):
        checked(CUP.bundle().replace(b'"bundle":1', b'"bundle":3'))
