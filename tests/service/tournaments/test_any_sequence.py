"""Every director's act, mixed at random with results and no-shows, leaves a tournament that ends and verifies."""

import random
from collections import Counter

import pytest

from fairtable_client import Problem
from tests.support.tournaments import new_tournament, verified

STEPS = 60
KINDS = [("boop", format) for format in ("swiss", "round_robin", "knockout", "double_knockout", "arena")]
KINDS += [("bugrace", format) for format in ("swiss", "round_robin", "knockout", "arena")]
FIRST_STAGES = [("boop", "round_robin"), ("boop", "arena"), ("bugrace", "swiss"), ("bugrace", "arena")]


class Evening:
    def __init__(self, tournament, players, people, clock, seed):
        self.tournament, self.players, self.people, self.clock = tournament, players, people, clock
        self.dice, self.done = random.Random(seed), Counter()

    async def step(self):
        t, dice = self.tournament, self.dice
        state, entrants = await t.get(), await t.entrants()
        one, other = (dice.choice(entrants)["number"] if entrants else 1 for _ in range(2))
        acts = {
            "start": (30 if state.status == "entry" else 0, t.start),
            "next round": (6, self.next_round),
            "draft and swap": (4, lambda: self.draft_and_swap(one, other)),
            "play": (6, lambda: self.at_a_table(state.round)),
            "no-show": (1, lambda: self.clock.advance(3)),
            "set result": (7, lambda: self.set_result(dice.choice([state.round] * 3 + [max(1, state.round - 1)]))),
            "reopen board": (2, lambda: t.reopen_board(state.round, dice.randint(1, 2), "Slip")),
            "unpublish": (1.5, t.unpublish),
            "unstart": (1, t.unstart),
            "pause": (1, t.pause),
            "resume": (4, t.resume),
            "finish": (0.6, t.finish),
            "reopen": (20 if state.over else 0, lambda: t.reopen("Slip")),
            "amend": (2, lambda: t.amend(**dice.choice(self.changes(state.game)))),
            "withdraw": (1.5, lambda: t.withdraw(one)),
            "disqualify": (0.5, lambda: t.disqualify(one, "Slip")),
            "reinstate": (
                4,
                lambda: t.reinstate(next((e["number"] for e in entrants if e["why"] or e["locked_out"]), one)),
            ),
            "bye": (1, lambda: t.ask_for_bye(one, state.round + 1, dice.random() < 0.7)),
            "in person": (1, lambda: t.set_in_person(one, dice.random() < 0.7)),
            "remove": (0.5, lambda: t.remove(one, "Slip")),
            "merge": (0.5, lambda: t.merge(one, other, "Slip")),
            "seed": (1, lambda: t.seed([one], "Slip")),
            "new phone": (1, lambda: self.new_phone(one)),
            "enter": (1, self.enter),
            "play-off": (4 if state.cut else 0, dice.choice([t.order_play_off] * 3 + [t.call_off_play_off])),
            "go on": (25 if state.stage_progress else 0, self.go_on),
            "old result": (3 if state.stage > 1 else 0, lambda: self.set_result(1)),
        }
        (name,) = dice.choices(list(acts), [weight for weight, _ in acts.values()])
        try:
            await acts[name][1]()
            self.done[name] += 1
        except Problem as problem:
            unfit = name == "amend" and "no stage can follow it" in str(problem)
            assert 400 <= problem.status < 500 and (unfit or problem.code != "bad_tournament"), (name, problem)
        seated = [
            seat["number"]
            for board in await t.boards()
            if board["status"] == "playing"
            for seat in board["seats"]
            if not seat["absent"]
        ]
        assert len(seated) == len(set(seated)), name

    def changes(self, game):
        formats = [format for played, format in KINDS if played == game]
        return [
            {"clock": {"per_move": self.dice.randint(600, 900)}},
            {"rounds": self.dice.randint(1, 6)},
            {"cycles": self.dice.randint(1, 2)},
            {"groups": self.dice.randint(1, 3), "third_place": self.dice.random() < 0.5},
            {"format": self.dice.choice(formats)},
            {"pacing": self.dice.choice(["manual", "automatic"])},
            {"in_person": self.dice.random() < 0.3},
            {"check_in": self.dice.random() < 0.3},
            {"private": self.dice.random() < 0.5},
        ]

    async def draft_and_swap(self, one, other):
        if not (state := await self.tournament.get()).drafted:
            await self.tournament.pause()
            await self.clear_the_boards()
            await self.tournament.pair()
        boards = (await self.tournament.round(state.round + 1))["boards"]
        if boards and self.dice.random() < 0.4:
            one, other = (seat["number"] for seat in (boards[0]["seats"] * 2)[:2])
        await self.tournament.swap(one, other, None)

    async def clear_the_boards(self):
        for board in await self.tournament.boards():
            if board["status"] == "playing":
                places = self.dice.sample(range(1, len(board["seats"]) + 1), len(board["seats"]))
                await self.tournament.set_result(board["round"], board["board"], places, "Slip", "replay")

    async def next_round(self):
        if not (await self.tournament.get()).drafted:
            await self.tournament.pair()
        await self.tournament.publish()

    async def go_on(self):
        await self.at_a_table(0)
        await self.clear_the_boards()
        await self.clock.advance(1)
        await self.next_round()

    async def set_result(self, round):
        for board in (await self.tournament.round(round))["boards"]:
            if self.dice.random() < (0.9 if board["status"] == "playing" else 0.25):
                marks = [self.dice.choice([1, 2, 3, 4, 5, None]) for _ in board["seats"]]
                places = [mark and 1 + sum(other < mark for other in marks if other) for mark in marks]
                await self.tournament.set_result(
                    round, board["board"], places, "Slip", self.dice.choice([None, "replay"])
                )

    async def at_a_table(self, round):
        await self.clock.advance(0.3)
        seats = {}
        for player in self.players:
            if match := (await player.tournament.get()).my_match:
                seats.setdefault(match, []).append(player)
        for match, players in seats.items():
            for player in players[: None if self.dice.random() < 0.8 else -1]:
                await player.sit(match)
            for player in self.dice.sample(players, len(players))[self.dice.choice([1, 1, 1, 4]) :]:
                await player.resign(match)

    async def new_phone(self, number):
        await self.tournament.renew_link(number)
        await self.enter(next(e["link"] for e in await self.tournament.entrants() if e["number"] == number))

    async def enter(self, link=None):
        self.players.append(player := await self.people.guest(f"Late {len(self.players)}"))
        player.tournament = player.tournaments[self.tournament.id]
        await player.tournament.enter(link)

    async def bring_to_an_end(self):
        t = self.tournament
        while len([e for e in await t.entrants() if e["status"] == "ready"]) < 2 and (await t.get()).status == "entry":
            await t.amend(check_in=False), await self.enter()
        await t.start(), await t.finish()
        for _ in range(20):
            if (await t.get()).over:
                return
            await self.clear_the_boards()
            await t.finish(), await self.clock.advance(0.3)
        raise AssertionError("it could not be ended")


@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.system)])
@pytest.mark.parametrize(("game", "format"), KINDS)
async def test_a_tournament_always_ends_and_its_bundle_verifies(people, clock, game, format, seed):
    pacing, size = ("manual", "automatic")[seed % 2], 5 + seed % 3
    settings = {"format": format, "pacing": pacing, "rounds": 4, "seating": 2, "clock": {"per_move": 600}}
    settings |= {"groups": 2 - seed % 2, "third_place": True, "final_best_of": 2 if game == "boop" else 0}
    tournament, players = await new_tournament(people, size, game, **settings)
    evening = Evening(tournament, players, people, clock, f"{game} {format} {seed}")
    for _ in range(STEPS):
        await evening.step()
    await evening.bring_to_an_end()
    await tournament.sign_off()
    report = await verified(tournament)
    assert report.tournament.status == "final"
    assert len(evening.done) >= 8


@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.system)])
@pytest.mark.parametrize(
    ("game", "format"),
    [("boop", "swiss"), *(pytest.param(*kind, marks=pytest.mark.system) for kind in FIRST_STAGES)],
)
async def test_so_does_one_in_stages(people, clock, game, format, seed):
    """tests/unit/tournaments/test_any_stages.py tries far more plans, but with no matches."""
    stages = [{"advance": 4, "format": "knockout", "clock": {"per_move": 700}}]
    settings = {"format": format, "pacing": ("manual", "automatic")[seed % 2], "rounds": 2, "groups": 2, "duration": 4}
    tournament, players = await new_tournament(
        people, 6, game, **settings, seating=2, clock={"per_move": 600}, stages=stages
    )
    evening = Evening(tournament, players, people, clock, f"{game} {format} {seed} in stages")
    for _ in range(STEPS // 2):
        await evening.step()
    await evening.bring_to_an_end()
    await tournament.sign_off()
    assert (await verified(tournament)).tournament.status == "final"
