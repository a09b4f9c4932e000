"""`fairtable duel`."""

import json
import sys
from pathlib import Path

import pytest

from fairtable_cli.commands.duel import interval
from fairtable_cli.main import main

BOTS = """
import json
from fairtable_client import Frame

def first(frame):
    return frame.legal[0]

async def diarist(frame):
    assert isinstance(frame, Frame) and frame.my_turn and all(frame.bots)
    with open("diary", "a") as diary:
        print(json.dumps([frame.id, frame.you, frame.view]), file=diary)
    return frame.legal[-1]

def stubborn(frame):
    return "kc3" if frame.view["moves"] else "kz9"

def silent(frame):
    pass

def clumsy(frame):
    return 1 / 0 if frame.id == "duel-2" else frame.legal[0]
"""


@pytest.fixture
def duel(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    Path("my_bots.py").write_text(BOTS)
    Path("broken.py").write_text("def choose(:")
    Path("eager.py").write_text("import asyncio\nasyncio.run(asyncio.sleep(0))")
    return lambda words: (main(["duel", *words.split()]), *capsys.readouterr())


def test_the_stronger_bot_is_named_and_a_seed_repeats_the_duel(duel):
    status, out, err = duel("bugrace random medium --games 12 --mode expert --seed 3")
    assert (status, err, out.splitlines()[-1]) == (0, "", "medium is stronger.")
    assert "95% confidence interval" in out
    assert duel("bugrace random medium --games 12 --mode expert --seed 3")[1] == out


def test_seats_alternate_over_the_same_deal_and_a_bot_sees_only_its_own(duel):
    assert duel("bugrace my_bots.py:diarist my_bots:diarist --games 4")[0] == 0
    packs = {}
    for game, seat, view in map(json.loads, Path("diary").read_text().splitlines()):
        assert "seats" not in view
        packs.setdefault((game, seat), view["pack"])
    assert packs["duel-1", 0] == packs["duel-2", 0] != packs["duel-3", 0]
    Path("diary").unlink()
    duel("bugrace my_bots.py:diarist random --games 2")
    seats = {tuple(json.loads(line)[:2]) for line in Path("diary").read_text().splitlines()}
    assert seats == {("duel-1", 0), ("duel-2", 1)}


def test_bots_that_repeat_one_game_are_warned_of(duel):
    out = duel("boop my_bots.py:first my_bots.py:first --games 4")[1]
    assert "my_bots.py:first 2, my_bots.py:first 2" in out
    assert "Only 2 games differed" in out


def test_the_interval_is_wilsons():
    assert interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


def test_a_crash_names_its_line_and_keeps_the_score_so_far(duel):
    status, out, err = duel("bugrace my_bots.py:clumsy random")
    assert (status, out.startswith("Bug Race, 1 game:")) == (1, True)
    assert "game 2, step 0: my_bots.py:clumsy in seat 1 crashed: ZeroDivisionError" in err
    assert "(my_bots.py line 21)" in err


@pytest.mark.parametrize(
    ("words", "status", "complaint"),
    [
        ("boop my_bots.py:stubborn random", 1, "in seat 0 made the illegal move 'kz9'"),
        ("boop random my_bots.py:silent", 1, "in seat 1 returned None"),
        ("chess random random", 2, 'there is no game "chess"'),
        ("boop random clever", 2, 'there is no bot "clever"; choose easy'),
        ("boop random lost.py:choose", 2, "cannot read lost.py"),
        ("boop random eager.py:choose", 2, "eager.py starts itself"),
        ("boop random lost:choose", 2, "No module named 'lost'"),
        ("boop random broken.py:choose", 2, "cannot load broken.py: SyntaxError"),
        ("boop random my_bots.py:frist", 2, 'no function "frist"; it has clumsy'),
        ("bugrace random random --mode hard", 2, "choose family or expert"),
        ("bugrace random random --seats 5", 2, "--seats must be 2, 3 or 4 for Bug Race"),
        ("boop random random --games 0", 2, "--games must be"),
        ("boop random random --seconds nan", 2, "--seconds must be"),
    ],
)
def test_what_goes_wrong_is_said_in_one_line(duel, words, status, complaint):
    result, out, err = duel(words)
    assert (result, out, err.count("\n")) == (status, "", 1)
    assert complaint in err
