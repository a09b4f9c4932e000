"""The verifier works out each cut again, whatever a host that holds the signing key writes."""

from contextlib import contextmanager

import pytest

from fairtable_cli.output.bundle_report import soundness
from fairtable_tournament_log import cuts, stages
from tests.support.bundle_builder import DIRECTOR, BundleBuilder, checked

KNOCKOUT = {"advance": 4, "format": "knockout"}


def after_the_swiss(**terms):
    cup = BundleBuilder(6, **{"stages": [KNOCKOUT]} | terms).start()
    for _ in range(2):
        cup.pair().publish().play()
    return cup


@contextmanager
def host_whose(module, name, replacement):
    """It keeps its log consistent with its own wrong rule, from the cut to the signed standings."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(module, name, replacement)
        yield


@pytest.mark.parametrize("game", ["boop", "bugrace"])
def test_an_honest_cut_is_sound_and_is_reported(game):
    cup = after_the_swiss(game=game, stages=[KNOCKOUT | {"clock": {"per_move": 9000}}])
    top = [row.entrant for row in cuts.event_standings(cup.tournament.sheets)[:4]]
    report = checked(cup.finish().sign().bundle())
    assert report.flaw is None
    assert {row.entrant for row in report.standings[:4]} == set(top)
    text = "\n".join(soundness(report, None))
    assert "swiss then knockout" in text
    assert "to stage 2, from round 3, recomputed. By seed: " + ", ".join(f"#{n} Player {n}" for n in top) in text


@pytest.mark.parametrize(
    "favour",
    [lambda order: [*order[:3], order[4]], lambda order: order[:4][::-1], lambda order: order[:5]],
    ids=["the fifth for the fourth", "other seeds", "one too many"],
)
def test_a_host_that_sends_on_the_wrong_players_or_seeds_them_wrongly_is_caught(favour):
    cup = after_the_swiss()
    with host_whose(cuts, "qualifiers", lambda rows, *_: favour([row.entrant for row in rows])):
        bundle = cup.finish().sign().bundle()
        assert checked(bundle).flaw is None
    flaw = checked(bundle).flaw
    assert flaw.seq == cup.seq_of("paired", 2)
    assert flaw.why.startswith("the cut has `qualifiers` as")


def test_a_host_that_states_the_right_cut_and_pairs_another_is_caught():
    cup = after_the_swiss().finish()
    seq = cup.seq_of("paired", 2)
    paired = cup.events[seq - 1].data
    first, second, third, fourth = paired["qualifiers"]
    outsider = min(set(range(1, 7)) - set(paired["qualifiers"]))

    def flaw(*seats):
        boards = [board | {"seats": own} for board, own in zip(paired["boards"], seats, strict=True)]
        return checked(cup.forged_at(seq, boards=boards)).flaw.why

    assert "not in the tournament or its stage" in flaw([first, outsider], [second, third])
    assert "not the one that knockout/1 gives" in flaw([first, second], [third, fourth])


def test_a_host_can_neither_skip_a_stage_nor_begin_it_early():
    cup = after_the_swiss()
    assert "another round was due" in checked(cup.add("finished").bundle()).flaw.why

    cup = after_the_swiss(stages=[KNOCKOUT | {"starts_at": 2**42}])
    with host_whose(stages, "next_start", lambda _: 0):
        bundle = cup.finish().bundle()
    assert "was not due" in checked(bundle).flaw.why


def test_a_host_cannot_pass_over_a_play_off_that_a_director_ordered():
    cup = BundleBuilder(4, rounds=1, stages=[KNOCKOUT | {"advance": 3}]).start().pair().publish().play()
    assert len(stages.next_stage(cup.tournament).entrants) == 3
    cup.add("play_off_ordered", DIRECTOR, stage=1, terms={})
    with host_whose(cuts, "ties_at_the_line", lambda *_: []):
        cup.tournament.forget_sheet()
        bundle = cup.finish().bundle()
    assert checked(bundle).flaw.why == "the cut has `stage` as 2, but the standings give 1"


def test_a_ruling_after_the_cut_is_reported_and_leaves_the_record_sound():
    cup = BundleBuilder(4, rounds=1, stages=[KNOCKOUT | {"advance": 2}]).start().pair().publish().play()
    cup.rule("m-1-1", "result", [1, 2]).rule("m-1-2", "result", [1, 2]).finish()
    winner, loser = cup.tournament.by_match["m-1-1"].game.seats
    report = checked(cup.rule("m-1-1", "result", [2, 1]).sign().bundle())
    assert report.flaw is None
    text = "\n".join(soundness(report, None))
    assert f"would now send on #{loser} Player {loser} in place of #{winner} Player {winner}" in text
