"""Ratings on a real store, fed facts in orders that real engines rarely give."""

import asyncio
import itertools
import random

import pytest
from eventsourcing.persistence import Tracking

from fairtable_accounts.ratings import events, match_history, projector
from fairtable_accounts.ratings.leaderboard import RatingIndex
from fairtable_accounts.ratings.model import Skill, after_match
from fairtable_accounts.ratings.reactions import EndingRecorder
from fairtable_proto.v1.common_pb2 import Player, TableTerms
from fairtable_proto.v1.facts_pb2 import Fact, MatchAdvanced, Table
from fairtable_runtime.asyncutil import now
from fairtable_runtime.storage.event_store import EventStore
from fairtable_runtime.storage.sqlite import SqliteRecorder


def ending(match, at, players, places, *, seq=9, reason="rules", delay=0, game="bugrace", rated=True):
    seated = [Player(id=player, name=player.upper()) for player in players]
    terms = TableTerms(game=game, rated=rated)
    table = Table(match=match, terms=terms, status="over", players=seated, places=places, reason=reason)
    return Fact(at=at, public_at=at + delay, match_advanced=MatchAdvanced(match=match, seq=seq, table=table))


class Ratings:
    def __init__(self, file):
        self.store = EventStore(SqliteRecorder(file), lambda entry: (*match_history.index(entry), *events.index(entry)))
        self.history, self.leaderboard = match_history.MatchHistory(self.store), RatingIndex(self.store)
        self._positions = itertools.count(1)

    async def receive(self, *facts):
        await EndingRecorder(self.store).react(facts, Tracking("engine", next(self._positions)))

    async def step(self, at=None):
        """By a new projector each time, as after a restart."""
        return await projector.RatingProjector(self.store).step(at or now())

    async def ranking(self, at=None, game="bugrace"):
        while await self.step(at):
            pass
        leaders, _ = await self.leaderboard.leaders(game, "", 100)
        return [(leader.player, leader.skill) for _, leader in leaders]


@pytest.fixture
async def ratings(tmp_path):
    opened = Ratings(tmp_path / "accounts.sqlite")
    writing = asyncio.create_task(opened.store.run())
    yield opened
    writing.cancel()


def test_two_racers_who_share_first_place_move_alike():
    for places in set(itertools.permutations([1, 1, 3, 4])):
        moved = after_match([Skill()] * 4, places)
        one, other = (skill for skill, place in zip(moved, places, strict=True) if place == 1)
        assert one == other
        assert one.rating > 1500 > moved[places.index(3)].rating > moved[places.index(4)].rating


def test_a_draw_lifts_the_weaker_player():
    strong, weak = Skill(mu=35), Skill()
    after = after_match([strong, weak], [1, 1])
    assert strong.rating > after[0].rating > after[1].rating > weak.rating


@pytest.mark.parametrize("seed", range(4))
async def test_late_results_and_corrections_end_as_if_all_had_been_right_from_the_start(ratings, monkeypatch, seed):
    monkeypatch.setattr(projector, "PAGE", 4)
    dice, truth = random.Random(seed), {}
    for seq in range(1, 60):
        match = f"m{dice.randrange(35):02}"
        first = (dice.randrange(1, 20), dice.sample("abcdefgh", dice.randint(2, 4)), dice.choice(["x", "y"]), None)
        at, players, game, _ = truth.get(match, first)
        places = [dice.randint(1, len(players)) for _ in players] if dice.random() < 0.8 else []
        received_at, reason = (100 + seq, "ruling") if match in truth else (at, "rules")
        await ratings.receive(ending(match, received_at, players, places, seq=seq, reason=reason, game=game))
        truth[match] = at, players, game, places
        for _ in range(dice.randrange(4)):
            await ratings.step()

    for game in "xy":
        histories = {player: [] for player in "abcdefgh"}
        for match, (at, players, played, places) in sorted(truth.items(), key=lambda item: (item[1][0], item[0])):
            if places and played == game:
                before = [histories[player][-1][2] if histories[player] else Skill() for player in players]
                for player, skill in zip(players, after_match(before, places), strict=True):
                    histories[player].append((match, at, skill))
        rated = [(player, history[-1][2]) for player, history in histories.items() if history]
        assert await ratings.ranking(game=game) == sorted(rated, key=lambda row: (row[1].provisional, -row[1].rating))
        for player, history in histories.items():
            assert [(p.match, p.at, p.after) for p in await ratings.leaderboard.points(game, player, 100)] == history


async def test_forfeits_unrated_and_annulled_matches_do_not_count(ratings):
    await ratings.receive(ending("m1", 1, "ab", [1, 2], reason="forfeit"), ending("m2", 2, "ab", [1, 2], rated=False))
    assert await ratings.ranking() == []
    await ratings.receive(ending("m3", 3, "ab", [1, 2]))
    assert len(await ratings.ranking()) == 2
    await ratings.receive(ending("m3", 4, "ab", [], seq=10, reason="ruling"))
    assert (await ratings.ranking(), await ratings.leaderboard.skill("bugrace", "a")) == ([], None)


async def test_a_correction_is_one_row_of_history_and_waits_for_the_delay(ratings):
    async def rows(own):
        endings = await ratings.history.endings("a", own, "", 10)
        return [(fact.at, list(fact.match_advanced.table.places)) for fact in endings]

    await ratings.receive(ending("m1", 1, "ab", [1, 2]), ending("m1", 2, "ab", [1, 1], seq=10, reason="ruling"))
    assert await rows(own=False) == [(1, [1, 1])]
    drawn, ruling = await ratings.ranking(), ending("m1", now(), "ab", [2, 1], seq=11, reason="ruling", delay=3_600_000)
    await ratings.receive(ruling)
    assert (await rows(own=True), await rows(own=False)) == ([(1, [2, 1])], [(1, [1, 1])])
    assert await ratings.ranking(ruling.public_at - 1) == drawn
    assert [player for player, _ in await ratings.ranking(ruling.public_at)] == ["b", "a"]


async def test_a_new_result_rates_one_match_and_settled_players_come_first(ratings, monkeypatch):
    await ratings.receive(*(ending(f"m{at}", at, "ab", [1, 2]) for at in range(1, 11)), ending("n", 11, "cd", [1, 2]))
    await ratings.ranking()
    rated = []
    monkeypatch.setattr(projector, "after_match", lambda *match: rated.append(match) or after_match(*match))
    await ratings.receive(ending("last", 12, "ac", [1, 2]))
    assert [player for player, _ in await ratings.ranking()] == ["a", "b", "c", "d"]
    assert len(rated) == 1
