"""Two deals that differ only in what a viewer may not see look the same to that viewer, byte for byte."""

import json

import pytest

from fairtable_cli import boards
from fairtable_domain.frames import frame, open_frame
from fairtable_pictures.png import draw_frame
from tests.support.games.high_card import DECK
from tests.support.installed_games import installed
from tests.support.record_builder import RecordBuilder


@pytest.fixture(params=["high-card", "plain-high-card"])
def two_deals(request, tmp_path):
    """Seat 0 has the same hand in both. Seat 1 has another, and has chosen a card from it."""
    with installed(tmp_path, request.param):
        match = RecordBuilder(request.param, 3).match
        rules = match.terms.rules
        dealt = [rules.deal(rules.start(3, {}), deck) for deck in (DECK, DECK[:3] + DECK[:2:-1])]
        yield [match._replace(state=rules.play(state, 1, rules.legal(state, 1)[0]).state) for state in dealt]


def in_terminal(sent):
    seen = json.loads(sent)
    return boards.draw(seen["game"], seen["view"], ["Ann", "Bob", "Cy"], seen["you"], seen.get("layout"))


def in_picture(sent):
    return draw_frame(json.loads(sent), "en", scale=0.3).tobytes()


@pytest.mark.parametrize("shown", [bytes, in_terminal, in_picture])
def test_only_its_holder_and_a_replay_see_a_hand(two_deals, shown):
    one, other = two_deals
    for viewer in (None, 0):
        assert shown(frame(one, viewer)) == shown(frame(other, viewer))
    assert shown(frame(one, 1)) != shown(frame(other, 1))
    assert shown(open_frame(one)) != shown(open_frame(other))
