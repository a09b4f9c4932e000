"""After any mix of rulings, appeals, renamings and bans, a result and a name are the same wherever they are shown."""

import random
from collections import Counter
from functools import partial
from itertools import count

import pytest

from fairtable_client import Problem
from tests.support.agreement import Agreement
from tests.support.cases import appealed, ruled
from tests.support.platform import until
from tests.support.rated import rated_win
from tests.support.roles import member
from tests.support.tournaments import new_tournament, reaches, verified

SEATING = 600


class Evening:
    def __init__(self, platform, people, seed):
        self.platform, self.people, self.dice, self.done = platform, people, random.Random(seed), Counter()
        self.played, self.appealable, self.banned = [], [], []
        self.casual = {}
        """By match outside the tournament, whether it is a replay."""

    async def start(self, size, game, format):
        self.director = await member(self.platform, self.people, "Director", "organiser", "admin")
        self.arbiter = await member(self.platform, self.people, "Arbiter", "arbiter")
        settings = {"format": format, "rounds": 3, "seating": SEATING, "clock": {"per_move": 900}}
        self.tournament, self.players = await new_tournament(self.people, size, game, self.director, **settings)
        await self.tournament.appoint(self.arbiter.username, "arbiter")
        await self.tournament.start()
        self.agreement = Agreement(self.platform, self.people, self.tournament, self.players, self.casual)

    @property
    def present(self):
        return [player for player in self.players if player not in self.banned]

    async def act(self, act):
        await self.settle()
        try:
            self.done[await act() or act.__name__] += 1
        except Problem as problem:
            assert 400 <= problem.status < 500 and problem.code != "bad_tournament", (act.__name__, problem)

    async def settle(self):
        """Lets the host do what the last act set going."""
        await self.platform.clock.advance(0.3)
        state = await reaches(self.tournament, lambda state: state.playing or state.paused or state.over)
        for match in (board["match"] for board in await self.tournament.boards() if state.playing and board["match"]):
            await until(partial(self.has_opened, match))

    async def has_opened(self, match):
        return (await self.people.http("GET", f"matches/{match}")).status == 200

    async def play(self, finishing=0.85):
        for match in [*(board["match"] for board in await self.tournament.boards() if board["match"]), *self.casual]:
            reply = await self.people.http("GET", f"matches/{match}")
            if reply.status == 200 and reply.body["status"] in ("seating", "playing"):
                players = [player for player in self.present if player.id in reply.body["reserved"]]
                for player in players:
                    await player.sit(match)
                self.played += [] if (match, players) in self.played else [(match, players)]
                if self.dice.random() < finishing:
                    for player in self.dice.sample(players, len(players))[1:]:
                        await player.resign(match)

    async def play_casually(self):
        players = self.dice.sample(self.present, 2)
        self.casual[match := await rated_win(self.platform, *players)] = False
        self.played.append((match, players))

    async def rule(self):
        counting = {board["match"] for board in await self.tournament.boards() if board["status"] != "annulled"}
        weights = [6 if match in counting else 2 if match in self.casual else 1 for match, _ in self.played]
        ((match, players),) = self.dice.choices(self.played, weights)
        case = await self.one_of(players).cases.open(match, "result", "That is not what happened.")
        kind = await self.decide(self.arbiter, case, players)
        self.appealable.append((case, players))
        return f"rule {kind}"

    async def appeal(self):
        if not self.appealable:
            return "nothing"
        case, players = self.appealable.pop(self.dice.randrange(len(self.appealable)))
        await self.one_of(players).cases.appeal(case["id"], "Look again.")
        return f"appeal {await self.decide(self.director, case, players)}"

    async def decide(self, judge, case, players):
        kind = self.dice.choice(["result", "result", "result", "annul", "replay", "replay", "dismiss"])
        places = self.places(len(players)) if kind == "result" else None
        try:
            token = (await judge.cases.consequences(case["id"], kind, places))["token"]
            details = {"places": places, "foreseen": token, "branch": self.dice.choice(["replay", "replay", "stand"])}
            decided = await judge.cases.rule(case["id"], kind, "So the evidence shows.", **details)
        except Problem:
            await judge.cases.rule(case["id"], "dismiss", "It is too late.")
            raise
        self.casual |= {step["next"]: True for step in decided["steps"] if step["next"]}
        return kind

    async def correct(self):
        board = self.dice.choice(sorted(await self.tournament.boards(), key=lambda b: (b["round"], b["board"])))
        await self.tournament.set_result(
            board["round"], board["board"], self.places(len(board["seats"])), "Slip", "replay"
        )

    async def rename(self):
        player, name = self.dice.choice(self.players), f"Renamed {self.dice.randrange(1000)}"
        by_themselves = player in self.present and self.dice.random() < 0.5
        await (player.rename(name) if by_themselves else self.director.admin.rename(player.id, name=name))

    async def ban(self):
        if len(self.present) > 3:
            self.banned.append(player := self.dice.choice(self.present))
            await self.director.admin.ban(player.id, "Abuse")

    def one_of(self, players):
        return self.dice.choice([player for player in players if player in self.present] or players)

    def places(self, seats):
        marks = [self.dice.randrange(12) for _ in range(seats)]
        return [1 + sum(other < mark for other in marks) for mark in marks]

    async def open(self):
        """Chance seldom reverses a game that a finished one followed from, or a replay, so each evening begins so."""
        for round in (1, 2):
            await reaches(self.tournament, lambda state, round=round: state.round == round)
            await self.settle()
            await self.play(finishing=1)
        match, players = self.played[0]
        places = [len(players) + 1 - place for place in (await players[0].match(match)).places]
        case = await ruled(self.arbiter, players[0], match, "result", places=places, branch="replay")
        self.appealable.append((case, players))

        await self.play_casually()
        match, (winner, loser) = self.played[-1]
        case = await ruled(self.arbiter, loser, match, "replay")
        self.casual[(await loser.match(match)).next] = True
        await appealed(self.director, winner, case, "result", places=[1, 2])

    async def run(self, hours):
        """Each hour has every kind of act, in an order of its own. Some are refused, so more hours may be needed."""
        await self.open()
        await self.agreement.reached()
        for hour in count(1):
            acts = [*[self.play, self.rule] * 4, *[self.appeal] * 3, self.play_casually, self.correct, self.rename]
            acts += [self.ban] if hour >= hours else []
            for act in self.dice.sample(acts, len(acts)):
                await self.act(act)
            await self.agreement.reached()
            if hour >= hours and {"rule result", "rule replay", "appeal result", "rename", "ban"} <= set(self.done):
                return

    async def end(self):
        await self.tournament.finish()
        for _ in range(30):
            if (await self.tournament.get()).over:
                return await verified(self.tournament)
            await self.act(self.play)
        raise AssertionError("it could not be ended")


async def check_evening(platform, people, rebuild, game, format, seed, hours):
    evening = Evening(platform, people, f"{game} {format} {seed}")
    await evening.start(4 + 2 * (seed % 2) if game == "boop" else 8, game, format)
    await evening.run(hours)
    await evening.end()
    before = await evening.agreement.reached()

    await platform.stop()
    await rebuild()
    await platform.start()
    assert await evening.agreement.reached() == before


async def test_all_agree_after_random_rulings_appeals_renamings_and_bans_and_after_a_rebuild(platform, people):
    await check_evening(platform, people, platform.rebuild, "boop", "knockout", 0, hours=2)


@pytest.mark.system
@pytest.mark.parametrize(
    ("game", "format"),
    [("boop", "swiss"), ("boop", "double_knockout"), ("bugrace", "knockout")],
)
async def test_all_agree_after_a_longer_evening_and_the_command_that_rebuilds(
    platform, people, fairtable, monkeypatch, game, format
):
    async def rebuild():
        monkeypatch.setenv("FAIRTABLE_STORE", platform.stores.url)
        status, said = await fairtable("rebuild", "--data", platform.data)
        assert status == 0, said

    await check_evening(platform, people, rebuild, game, format, 1, hours=3)
