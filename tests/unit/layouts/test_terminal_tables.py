"""The terminal's table for a game that has no board of its own, or a faulty one."""

import argparse
from textwrap import dedent
from types import SimpleNamespace

import pytest

from fairtable_boop import terminal as boop
from fairtable_cli.boards import draw, tell
from fairtable_cli.commands import replay
from fairtable_cli.failure import Failure
from fairtable_cli.terminal import menu, options
from fairtable_rules.layout import Card, Cards, Cell, Counters, Grid, Text, Track
from fairtable_rules.layout_json import layout_json
from tests.support.installed_games import installed
from tests.support.record_builder import RecordBuilder

NAMES = ["Ann", "Bob"]


def picture(text):
    return dedent(text).strip("\n")


def drawn(*parts):
    return draw("other", {}, NAMES, you=0, layout=layout_json(parts, seats=2))


def turn(*legal, game="other"):
    return SimpleNamespace(game=game, legal=list(legal))


def test_a_plain_view():
    view = {"board": ["x.o", ".x.", "o.."], "dice": [[1, None], [10, 2]], "last_bid": None, "seats": [{"out": True}]}
    assert draw("other", view, NAMES, you=1) == picture("""
        seat 0: Ann · seat 1: Bob (you)

          board     x.o
                    .x.
                    o..
          dice      1  ·
                    10 2
          last bid  -
          seats
            0
              out   yes""")


def test_every_part_of_a_layout():
    assert drawn(
        Grid([[Cell(0, marked=True), Cell()], [None, Cell(1)]], columns="ab", rows=[2, 1]),
        Cards([Card("7", colour="red"), Card("Q", seat=1), Card()], "Hand", seat=0),
        Cards([Card()] * 3, "Pile", stacked=True),
        Track.race([2, 0], finish=2),
        Counters.by_seat([1, 0], "Score"),
        Text("bids {n}", {"n": 2}, seat=1),
    ) == picture("""
        X Ann (you) · O Bob

          ┌──────┐
        2 │(X) · │
        1 │    O │
          └──────┘
            a  b
        Ann · Hand: [7 red] [O:Q] [??]
        Pile: [??] x 3
         O  · (X)
         0  1  2
        Score: Ann 1, Bob 0
        Bob · bids 2""")


def test_the_largest_grid_and_long_rows_fit_eighty_columns():
    grid = Grid([[Cell(0, marked=x == 5) for x in range(26)]] * 26, rows=range(26))
    board = drawn(grid, Track.race([3, 99], finish=99), Cards([Card("10H")] * 52))
    assert max(map(len, board.splitlines())) <= 80
    assert (board.count("(X)"), board.count("[10H]")) == (26, 52)


def test_any_effect_is_told():
    effects = [
        {"type": "moved", "seat": 0, "action": "e2-e4"},
        {"type": "moved", "seat": 1},
        {"type": "took_trick", "seat": 1, "cards": ["7H", "9H"]},
        {"type": "dealt", "seat": "all"},
    ]
    told = ["Ann plays e2-e4.", "Bob has moved.", "Bob: took trick (cards (7H, 9H)).", "Dealt (seat all)."]
    assert tell("other", effects, NAMES) == told


def test_a_games_text_cannot_steer_the_terminal_or_forge_a_line(monkeypatch):
    text, safe = "\x1b[2J\rResult", "?[2J?Result"
    monkeypatch.setattr(boop, "draw", lambda *_: [f"{text}\n"])
    assert draw("boop", {}, NAMES) == f"{safe}?"
    assert drawn(Text(f"{text}\n")).endswith(f"\n{safe}?")
    assert draw("other", {text: 1}, NAMES).endswith(f"{safe}  1")
    assert tell("other", [{"type": "moved", "seat": 0, "action": text}], NAMES) == [f"Ann plays {safe}."]


def test_a_faulty_board_leaves_the_plain_table(monkeypatch):
    for member in ("draw", "tell", "menu", "action_in"):
        monkeypatch.setattr(boop, member, lambda *_: 1 / 0, raising=False)
    first, *_, last = draw("boop", {"moves": 3}, NAMES).splitlines()
    assert (first, last) == ("The board of boop cannot be drawn (ZeroDivisionError: division by zero).", "  moves  3")
    assert tell("boop", [{"type": "placed", "seat": 0}], NAMES) == ["Ann: placed."]
    assert menu.action_in("kc3", turn("kc3", game="boop")) == "kc3"
    assert draw("other", {"moves": 3}, NAMES, layout=[{"type": "grid"}]).endswith("moves  3")


def test_moves_are_numbered_unless_one_is_a_number():
    assert menu.menu(turn("draw", "pass")) == [" 1) draw   2) pass"]
    assert menu.action_in("2", turn("draw", "pass")) == "pass"
    assert menu.menu(turn("2", "3")) == ["2  3"]
    assert menu.action_in("1", turn("2", "3")) == "1"


def test_a_long_menu_leaves_room_for_the_board():
    many = turn(*(f"place {number}" for number in range(900)))
    assert menu.menu(many)[menu.MOST_MENU_LINES - 1 :] == ["… `moves` lists all 900."]
    assert menu.listing(many)[-1].endswith("900) place 899")


def test_a_game_may_have_its_own_short_way_to_type_a_move():
    expert = turn(*(f"run L1L2 R1R2 L3R3 {last}" for last in "ABCDEFG"), game="bugrace")
    assert menu.menu(expert)[0].startswith("a) L1L2  b) R1R2")
    assert "such as abcd" in menu.question(expert)
    assert menu.action_in("cb", expert) == "run L3R3 R1R2"
    assert menu.menu(turn("kc3", game="boop")) == []


def test_a_game_with_hyphens_is_told_from_a_match(tmp_path):
    def read(what):
        flags = dict.fromkeys(("new", "mode", "clock", "seats", "private"))
        return options.read(argparse.Namespace(what=what, option=[], **flags))

    with installed(tmp_path, "four-in-a-row"):
        assert read("four-in-a-row").game == read("Four in a Row").game == "four-in-a-row"
        assert read(f"four-in-a-row-0-{'a' * 24}") is None
        with pytest.raises(Failure, match="four-in-a-row"):
            read("four-in-a-ro")


def test_a_replay_draws_the_layout(tmp_path, capsys):
    with installed(tmp_path, "four-in-a-row"):
        (file := tmp_path / "match.jsonl").write_bytes(RecordBuilder("four-in-a-row").play().record())
        assert replay.run(argparse.Namespace(file=file)) == 0
    printed = capsys.readouterr().out
    assert "Player 0 plays " in printed
    assert printed.count("(X)") + printed.count("(O)") == 4
