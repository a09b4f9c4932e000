"""Any plan of stages, with any mends at random, ends with everybody ranked, and leaves a record that verifies.

The host's own scheduler runs it, on real boards.
"""

import contextlib
import random

import pytest

from fairtable_proto.v1.common_pb2 import Player
from fairtable_tournament_log import schedule, stages
from fairtable_tournament_log.events.director import final_standings
from fairtable_tournament_log.state import InvalidTransition
from fairtable_tournaments import pairings, scheduler
from fairtable_tournaments.live_tournament import UnitOfWork
from fairtable_tournaments.log_usage import LogUsage
from fairtable_tournaments.site_shares import SiteShares
from fairtable_tournaments.standings_cache import next_advance, scoreboard
from fairtable_tournaments.views import boards, standings, teams
from fairtable_tournaments.views import stages as stage_views
from tests.support.bundle_builder import DIRECTOR, BundleBuilder, checked

BY = Player(id=DIRECTOR["player"], name=DIRECTOR["name"])
STEPS, MINUTE = 70, 60_000
SECRET = b"s" * 32
TEAMS = ["Red", "Blue", "Green", None]


class Championship:
    def __init__(self, seed):
        self.dice = dice = random.Random(seed)
        self.game = dice.choice(["boop", "bugrace"])
        terms = self.terms() | {"in_person": True, "rest": MINUTE, "stages": self.later_stages()}
        self.cup = BundleBuilder(0, self.game, secret=SECRET, **terms)
        # One entrant's nonce is enough to prove every seed.
        self.cup.enter(nonce="n", commitment=self.cup.events[0].data["commitment"])
        self.tournament, self.at = self.cup.tournament, self.cup.events[-1].at

    def terms(self, formats=("swiss", "round_robin", "arena")):
        dice = self.dice
        return {
            "format": dice.choice(formats),
            "pacing": dice.choice(["manual", "automatic"]),
            "rounds": dice.randint(1, 2),
            "groups": dice.randint(2, 3),
            "duration": 2 * MINUTE,
        } | dice.choice([{}, {"teams": "apart"}, {"teams": "mixed"}])

    def later_stages(self):
        dice, duels = self.dice, self.game == "boop"
        sizes = sorted((dice.randint(2, 8) for _ in range(dice.choice([1, 1, 2, 3]))), reverse=True)
        later = [self.terms() | {"advance": size} for size in sizes]
        if dice.random() < 0.7:
            later[-1] |= self.terms(["knockout", "double_knockout"][: 1 + duels])
            later[-1] |= {"final_best_of": dice.choice([0, 2]), "third_place": dice.random() < 0.5} if duels else {}
        return later

    @contextlib.asynccontextmanager
    async def work(self):
        """A command, and then the scheduler's pass."""
        work = UnitOfWork(self.tournament, [], LogUsage(), SiteShares([]), None, SECRET)
        work.at = self.at = self.at + 1
        with contextlib.suppress(InvalidTransition):
            yield work
        await scheduler.do_what_is_due(work)
        self.cup.events += work.events
        self.check()

    async def add(self, type, **data):
        async with self.work() as work:
            work.add(type, BY, why="Slip", **data)

    async def enter(self):
        number, team = self.tournament.next_number, self.dice.choice(TEAMS)
        await self.add("entered", entrant=number, name=f"Player {number}", rating=None, team=team)

    async def start(self):
        await self.add("started", seeding=schedule.seeding(self.tournament))

    async def wait(self):
        async with self.work() as work:
            work.at = self.at = self.at + MINUTE

    async def draft(self):
        async with self.work() as work:
            await pairings.draft(work, BY)

    async def publish(self):
        async with self.work() as work:
            pairings.publish(work, BY)

    async def set_result(self, table):
        marks = self.dice.choices([1, 2, 3, None], [4, 4, 2, 1], k=len(table.game.seats))
        places = [mark and 1 + sum(other < mark for other in marks if other) for mark in marks]
        await self.add("result_entered", round=table.game.round, board=table.board, places=places, branch="replay")

    async def go_on(self):
        tournament = self.tournament
        if tournament.status == "entry":
            await self.start()
        elif tournament.waiting:
            for table in list(tournament.waiting):
                await self.set_result(table)
        elif tournament.paused_at:
            await self.add("resumed")
        elif not schedule.waits_for_a_director(tournament):
            await self.wait()
        else:
            await (self.publish() if tournament.draft else self.draft())

    async def amend(self):
        name, value = self.dice.choice(
            [*self.terms().items(), ("duration", 4 * MINUTE), ("stages", self.later_stages()), ("teams", "apart")]
        )
        await self.add("amended", changes={name: value})

    async def step(self):
        tournament, dice = self.tournament, self.dice
        one, other = dice.choices(list(tournament.entrants) or [1], k=2)
        left = next((entrant.number for entrant in tournament.entrants.values() if entrant.out), one)
        table, at_a_cut = tournament.tables and dice.choice(tournament.tables), stages.cut_is_due(tournament)
        board = table and {"round": table.game.round, "board": table.board}
        acts = [
            (25, self.go_on),
            (1 + 5 * at_a_cut, self.draft),
            (1, self.wait),
            (1, self.enter),
            (2, self.amend),
            (2 * bool(table), lambda: self.set_result(table)),
            (bool(table), lambda: self.add("board_reopened", **board, next=None)),
            (3, lambda: self.add("unpublished", round=len(tournament.rounds))),
            (0.5 * bool(tournament.started_at), lambda: self.add("unstarted")),
            (1 + 2 * at_a_cut, lambda: self.add("withdrew", entrant=one)),
            (0.5 + at_a_cut, lambda: self.add("disqualified", entrant=one)),
            (3, lambda: self.add("reinstated", entrant=left)),
            (1, lambda: self.add("team_renamed", old="Green", new=dice.choice(["Red", "Amber", None]))),
            (1 + at_a_cut, lambda: self.add("team_set", entrant=one, team=dice.choice(TEAMS))),
            (0.5, lambda: self.add("removed", entrant=one)),
            (1, lambda: self.add("bye_asked", entrant=one, round=len(tournament.rounds) + 1)),
            (2, lambda: self.add("swapped", first=one, second=other)),
            (1 + 8 * at_a_cut, lambda: self.add("play_off_ordered", stage=tournament.stage.number, terms={})),
            (
                stages.has_play_off_order(tournament),
                lambda: self.add("play_off_called_off", stage=tournament.stage.number),
            ),
            (1, lambda: self.add("paused")),
            (0.3, lambda: self.add("cut_short")),
            (20 * tournament.cut_short, lambda: self.add("reopened")),
        ]
        await dice.choices([act for _, act in acts], [weight for weight, _ in acts])[0]()

    def check(self):
        tournament = self.tournament
        seated = [number for table in tournament.waiting for number in table.game.seats]
        assert len(seated) == len(set(seated))
        if draft := tournament.draft:
            due = stages.next_stage(tournament)
            assert (draft.stage.number, draft.stage.entrants) == (due.number, due.entrants)
            assert draft.stage is tournament.stage or not any(tournament.entrants[n].out for n in due.entrants)

    async def play_to_the_end(self):
        """Without ending it early, unless too few are left."""
        tournament = self.tournament
        while tournament.status == "entry" and len(schedule.seeding(tournament)) < 2:
            await self.enter()
        for _ in range(300):
            if tournament.status == "finished":
                return
            if schedule.reason_to_hold(tournament, self.at) == "too_few":
                await self.add("cut_short")
            await self.go_on()
        raise AssertionError("it does not end")


async def held(seed):
    event = Championship(seed)
    for _ in range(event.dice.randint(2, 11)):
        await event.enter()
    for _ in range(STEPS):
        await event.step()
    await event.play_to_the_end()
    await event.add("signed_off", standings=final_standings(event.tournament))
    return event


@pytest.mark.parametrize("seed", range(40))
async def test_it_ends_with_everybody_ranked_and_its_record_verifies(seed):
    event = await held(seed)
    report = checked(event.cup.bundle())
    assert report.flaw is None
    assert (report.seeds.proved, report.seeds.hosts_word) == (sum(e.type == "paired" for e in event.cup.events), 0)
    tournament = report.tournament
    assert tournament.status == "final"
    assert tournament.cut_short or tournament.stage.number == len(tournament.event_settings.stages) + 1

    scores = scoreboard(tournament.sheets, next_advance(tournament))
    rows = standings.standings(tournament, scores).standings
    assert sorted(row.number for row in rows) == sorted(tournament.seeding)
    merits = [(row.status == "disqualified", -row.stage, row.rank) for row in rows]
    assert merits == sorted(merits)
    assert all(row.points == pytest.approx(sum(cell.points for cell in row.cells), abs=0.01) for row in rows)
    assert sum(stage.rounds + stage.play_off_rounds for stage in stage_views.stage_progress(tournament)) == len(
        tournament.rounds
    )
    ranked = [member.number for team in teams.teams(tournament, scores).teams for member in team.members]
    assert sorted(ranked) == sorted(row.number for row in rows if row.team)
    for round in tournament.rounds:
        assert boards.round_numbered(tournament, scores, round.number, False).stage == round.stage.number
