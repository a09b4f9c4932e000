"""What a layout may hold, and how frames carry it."""

import json
import re

import pytest
from pydantic import TypeAdapter

from fairtable_api.layout import Layout
from fairtable_domain import layouts
from fairtable_domain.frames import frame, open_frame
from fairtable_rules import layout as parts
from fairtable_rules.game_words import Words, title_of
from fairtable_rules.layout import Card, Cards, Cell, Counters, Grid, Space, Text, Track
from fairtable_rules.layout_json import LayoutError, layout_json
from tests.support.installed_games import installed
from tests.support.limits import DOCS, stated
from tests.support.record_builder import RecordBuilder

PAGE = "reference/layout.md"


def test_every_part_is_written_as_the_api_describes_it():
    written = layout_json(
        [
            Grid([[Cell(0, "K", click="a1", marked=True), Cell(), None]], columns="abc", rows=[1], checkered=True),
            Cards([Card(0, colour="red", seat=1), Card(click=2)], "Pile", stacked=True),
            Track.race([-1, 9], finish=1),
            Counters.by_seat([0, 3], "Score"),
            Text("{n} to go", {"n": 2}, seat=0),
        ],
        seats=2,
    )
    king = {"seat": 0, "label": "K", "click": "a1", "marked": True}
    cards = [{"label": "0", "colour": "red", "seat": 1}, {"click": "2", "face_down": True}]
    assert written == [
        {"type": "grid", "cells": [[king, {}, None]], "columns": ["a", "b", "c"], "rows": ["1"], "checkered": True},
        {"type": "cards", "cards": cards, "label": "Pile", "stacked": True},
        {"type": "track", "spaces": [{"label": "0", "seats": [0]}, {"label": "1", "seats": [1], "marked": True}]},
        {"type": "counters", "counters": [{"seat": 0, "value": "0"}, {"seat": 1, "value": "3"}], "label": "Score"},
        {"type": "text", "label": "{n} to go", "values": {"n": "2"}, "seat": 0},
    ]
    api = TypeAdapter(Layout)
    assert api.dump_python(api.validate_python(written), exclude_unset=True) == written


@pytest.mark.parametrize(
    ("layout", "why"),
    [
        (Text("alone"), "a layout is a list, not Text"),
        ([Cell()], "a part is a Grid, Cards, Track, Counters or Text, not Cell"),
        ([Grid([[Cell()], []])], "all of one length"),
        ([Grid(["xo"])], 'a cell is a Cell, not "x"'),
        ([Grid([[Cell("x")]])], 'there is no seat "x"'),
        ([Grid([[Cell()]], columns="ab")], "1 columns, but 2 labels"),
        ([Track([Space([2])])], "there is no seat 2; the seats are 0 to 1"),
        ([Cards([Card("7", colour="url(x)")])], "a card's colour is red"),
        ([Counters.by_seat([1.5])], "text or a whole number, not 1.5"),
    ],
)
def test_a_mistake_is_named(layout, why):
    with pytest.raises(LayoutError, match=why):
        layout_json(layout, seats=2)


@pytest.mark.parametrize(
    ("limit", "of_size"),
    [
        (stated("Parts", page=PAGE), lambda size: [Text("")] * size),
        (stated("Rows or columns", page=PAGE), lambda size: [Grid([[Cell()] * size] * size)]),
        (stated("Cells, cards", page=PAGE), lambda size: [Cards([Card()] * (size - 2)), Track([Space([0])])]),
        (stated("Characters in one", page=PAGE), lambda size: [Text("x" * size)]),
        (stated("Characters in all", page=PAGE), lambda size: [Cards([Card("x" * 10)] * 799, "x" * (size - 7990))]),
    ],
)
def test_the_stated_limits(limit, of_size):
    assert layout_json(of_size(*limit), seats=2)
    with pytest.raises(LayoutError, match="at most"):
        layout_json(of_size(limit[0] + 1), seats=2)


def test_the_examples_in_the_reference_work():
    view = {"rows": [[0] * 7], "pieces": {"a1": [0, "♜"]}, "last": ["a1"], "pile": 2, "held": [1, 1], "hand": ["7H"]}
    examples = re.findall(r"^def layout.*?(?=```)", (DOCS / PAGE).read_text("utf-8"), re.DOTALL | re.MULTILINE)
    assert len(examples) == 4
    for example in examples:
        exec(example, names := dict(vars(parts)))
        assert layout_json(names["layout"](None, view | {"positions": [1, 2], "coins": [0, 5]}), seats=2)


def test_a_game_without_a_layout_has_no_such_field():
    match = RecordBuilder().match
    assert b"layout" not in frame(match, 0) + frame(match, None) + open_frame(match)


def spoiling(self, view):
    view["columns"].clear()
    raise KeyError("rows")


@pytest.mark.parametrize("faulty", [spoiling, lambda *_: [Text("")] * 99, lambda *_: [Text("\ud800")]])
def test_a_faulty_layout_is_left_out_and_logged_once(faulty, tmp_path, monkeypatch, caplog):
    with installed(tmp_path, "four-in-a-row"):
        match = RecordBuilder("four-in-a-row").play(3).match
        sound = json.loads(frame(match, 1))
        assert sound.pop("layout")
        monkeypatch.setattr("four_in_a_row.FourInARow.layout", faulty)
        monkeypatch.setattr(layouts, "_reported", set())
        assert json.loads(frame(match, 1)) == json.loads(frame(match, 1)) == sound
    assert ["layout of four-in-a-row/1 failed" in message for message in caplog.messages] == [True]


def test_a_label_is_a_message_or_plain_text():
    cards = "{n, plural, =0 {нет карт} one {# карта} few {# карты} many {# карт} other {# карты}}"
    words = Words({"cards": cards, "hearts": "червы", "side": "{s, select, x {#1 {n}} other {нолик}}"}, "ru")
    said = [words.say("cards", {"n": str(n)}) for n in (0, 1, 3, 11, 21, 25)]
    assert said == ["нет карт", "1 карта", "3 карты", "11 карт", "21 карта", "25 карт"]
    assert words.say("side", {"s": "x", "n": "hearts"}) == "#1 червы"
    assert words.say("} {a} {a.__class__} {", {"a": "{a}"}) == "} {a} {a.__class__} {"


def test_a_faulty_file_of_messages_costs_only_its_own_words(tmp_path):
    (messages := tmp_path / "garbled/messages").mkdir(parents=True)
    (messages.parent / "__init__.py").write_text(
        "from four_in_a_row import FourInARow\nclass Game(FourInARow):\n    id = 'garbled/1'\n"
    )
    (messages / "en.json").write_text('{"title": "Garbled"}')
    (messages / "ru.json").write_text('{"title": ')
    with installed(tmp_path, "four-in-a-row", "garbled = garbled:Game"), pytest.warns(match="ru.json of garbled"):
        assert title_of("garbled", "ru") == "Garbled"
