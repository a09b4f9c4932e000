"""A tournament keeps the versions of FIDE's rules that it was created with."""

import sys
from dataclasses import replace

import pytest

from fairtable_pairing.formats import pair
from fairtable_pairing.scoresheet import PairingRequest
from fairtable_record import Unsound
from tests.support.bundle_builder import DIRECTOR, BundleBuilder, checked


def algorithms(cup):
    return [event.data["algorithm"] for event in cup.events if event.type == "paired"]


@pytest.mark.parametrize(("first_versions", "version"), [(True, 1), (False, 2)])
def test_rounds_are_paired_and_recomputed_by_the_versions_of_the_log(first_versions, version):
    if first_versions:
        pytest.importorskip("py4swiss")
    cup = BundleBuilder(5, first_versions=first_versions).finish().sign()
    report = checked(cup.bundle())
    assert algorithms(cup) == [f"dutch/{version}"] * 2
    assert report.tournament.sheet.plan.tiebreak_version == version
    assert (report.flaw, report.recomputed, report.not_recomputed, report.substituted) == (None, 2, [], [])


def test_neither_an_amendment_nor_an_upgrade_changes_the_versions():
    cup = BundleBuilder(first_versions=True).add("upgraded", rules_version=2)
    with pytest.raises(Unsound, match="keeps the `versions`"):
        cup.add("amended", DIRECTOR, changes={"versions": {"dutch": 2, "tiebreaks": 2}})
    assert cup.add("amended", DIRECTOR, changes={"rounds": 3}).tournament.settings.versions == (1, 1)


@pytest.mark.parametrize(("game", "terms"), [("bugrace", {"format": "round_robin"}), ("boop", {"cycles": 3})])
def test_the_first_rules_still_refuse_the_round_robins_that_came_later(game, terms):
    with pytest.raises(Unsound, match="has no round robin"):
        BundleBuilder(game=game, **terms)
    cup = BundleBuilder(game=game)
    with pytest.raises(Unsound, match="no such round robin"):
        cup.add("amended", DIRECTOR, changes=terms)
    cup.add("upgraded", rules_version=2).add("amended", DIRECTOR, changes=terms)
    assert cup.tournament.written_settings.items() >= terms.items()


def test_a_new_tournament_cannot_go_back_to_the_old_pairing():
    cup = BundleBuilder().start().pair(algorithm="dutch/1").publish().finish()
    assert "not the one that dutch/2 gives" in checked(cup.bundle()).flaw.why


def test_without_py4swiss_an_old_round_is_not_recomputed(monkeypatch):
    pytest.importorskip("py4swiss")
    cup = BundleBuilder(first_versions=True).finish()
    monkeypatch.setitem(sys.modules, "py4swiss", None)
    report = checked(cup.bundle())
    assert (report.flaw, report.recomputed) == (None, 0)
    assert [(each.round, each.algorithm) for each in report.not_recomputed] == [(1, "dutch/1"), (2, "dutch/1")]


def test_without_py4swiss_an_old_tournament_goes_on_and_the_verifier_reports_it(monkeypatch):
    pytest.importorskip("py4swiss")
    cup = BundleBuilder(5, first_versions=True).start().pair().publish()
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "py4swiss", None)
        changed = [(cup.finish().seq_of("paired", 1), 2)]
        assert checked(cup.bundle()).substituted == changed
    assert algorithms(cup) == ["dutch/1", "dutch/2"]
    report = checked(cup.bundle())
    assert (report.flaw, report.recomputed, report.substituted) == (None, 2, changed)


def test_naming_the_new_version_does_not_excuse_a_forged_round_of_an_old_tournament():
    cup = BundleBuilder(first_versions=True).start()
    boards = pair(cup.tournament.sheet, PairingRequest(7)).boards
    turned = tuple(replace(board, seats=board.seats[::-1]) for board in boards)
    cup.pair(algorithm="dutch/2", boards=turned).publish().finish()
    assert "not the one that dutch/2 gives" in checked(cup.bundle()).flaw.why


def test_the_rounds_of_a_later_version_are_not_recomputed():
    report = checked(BundleBuilder(versions={"dutch": 9, "tiebreaks": 2}).finish().bundle())
    assert (report.flaw, [each.algorithm for each in report.not_recomputed]) == (None, ["dutch/9"] * 2)
