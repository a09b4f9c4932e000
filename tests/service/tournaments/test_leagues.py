"""Rounds with dates, played over weeks on the injected clock."""

import io
from unittest.mock import patch

import pytest
from icalendar import Calendar

from fairtable_cli.output.bundle_report import soundness
from fairtable_runtime.asyncutil import now
from fairtable_tournament_log import state as log_state
from fairtable_tournament_log.bundle import verify_bundle
from fairtable_tournaments.scheduler import Scheduler
from tests.support.cases import ruled
from tests.support.leagues import (
    DAY,
    HOUR,
    MINUTE,
    WEEK,
    agree,
    arrangement_of,
    board_of,
    jump_to,
    new_league,
    pairs_in,
    places_in,
    propose,
)
from tests.support.limits import stated
from tests.support.platform import until
from tests.support.roles import PASSWORD
from tests.support.tournaments import account, beat, new_tournament, reaches, refusal, scores, table_of, verified


@pytest.fixture
def short_seating(monkeypatch, clock):
    """The engine's clock is run second by second, so a quarter of an hour would take too long."""
    monkeypatch.setattr(log_state, "LEAST_SEATING", 0)
    clock.freeze()
    return {"seating": 4}


async def restart_at(platform, time):
    await platform.kill()
    await jump_to(platform.clock, time)
    await platform.start()


async def is_told(player, *kinds):
    """Waits until these are the notices that hold, but for those of tables."""

    async def holding():
        notices = await player.inbox.notices()
        held = sorted(one["kind"] for one in notices if one["state"] == "current" and one["kind"] != "table_ready")
        return held == sorted(kinds)

    await until(holding)


async def wait_in_vain(clock, player):
    match = await table_of(player)
    await player.sit(match)
    await clock.advance(5)
    await arrangement_of(player, "open")
    return match


async def test_a_league_of_three_weeks_runs_across_restarts_and_its_bundle_verifies(
    platform, people, clock, short_seating
):
    league, players = await new_tournament(people, 4, format="round_robin", **short_seating)
    first = now() + DAY
    await league.set_dates({n + 1: (first + n * WEEK, first + n * WEEK + 6 * DAY) for n in range(3)})

    # Week 1: it starts by itself. One game is played at an agreed time, and one at once.
    await jump_to(clock, first)
    (ann, bob), (cat, dan) = await pairs_in(league, players, 1)
    seen = await propose(ann, first + DAY)
    counter = await propose(bob, first + 2 * DAY)
    assert await refusal(bob.tournament.accept_time(1, 1, seen)) == "proposal_changed"
    assert await refusal(cat.tournament.accept_time(1, 1, counter)) == "forbidden"
    await ann.tournament.accept_time(1, 1, counter)
    await agree(cat, dan, None)
    await beat(cat, dan)
    await restart_at(platform, first + 2 * DAY - MINUTE)
    assert (await arrangement_of(ann))["status"] == "agreed"
    await clock.jump(60)
    await beat(ann, bob)
    waiting = await reaches(league, lambda state: not state.playing)
    assert (waiting.round, waiting.next_round_at) == (1, first + WEEK)

    # Week 2: a no-show, who loses by default. At the other board nobody does anything, and the director decides.
    await restart_at(platform, first + WEEK + HOUR)
    put_off = await reaches(league, lambda state: state.next_round_at > first + WEEK + HOUR)
    await jump_to(clock, put_off.next_round_at)
    (keen, absent), _ = await pairs_in(league, players, 2)
    await agree(absent, keen, first + WEEK + DAY)
    await jump_to(clock, first + WEEK + DAY)
    missed = await wait_in_vain(clock, keen)
    assert await places_in(league, 2) == [[None, None]] * 2
    await jump_to(clock, first + WEEK + 6 * DAY)
    await reaches(league, lambda state: state.overdue == 2)
    efforts = [[(s["offered"], s["came"], s["missed"]) for s in one["seats"]] for one in await league.arrangements()]
    assert sorted(efforts) == [[(0, 0, 0), (0, 0, 0)], [(1, 1, 0), (1, 0, 1)]]
    assert await refusal(propose(absent, None)) == "deadline_passed"
    await league.set_result(2, 2, [1, 1], "Both were ill")
    await restart_at(platform, first + 2 * WEEK + MINUTE)

    # Week 3: one game gets more time, and is played in it. In the other only one player proposes.
    (late, later), (silent, proposer) = await pairs_in(league, players, 3)
    assert await places_in(league, 2) == [[1, None], [1, 1]]
    assert (await keen.match(missed)).places is None
    await propose(proposer, first + 2 * WEEK + DAY)
    await jump_to(clock, first + 2 * WEEK + 6 * DAY)
    await reaches(league, lambda state: state.overdue == 2)
    await league.extend(3, 1, first + 4 * WEEK, "Holidays")
    await jump_to(clock, first + 3 * WEEK + DAY)
    await agree(late, later, None)
    await beat(later, late)
    await reaches(league, lambda state: state.over)
    assert await places_in(league, 3) == [[2, 1], [None, 1]]
    assert (await silent.tournament.get()).you["entrant"]["status"] == "ready"

    await league.sign_off()
    bundle, key = await league.bundle(), await league.director.host_key()
    report = verify_bundle(io.BytesIO(bundle), key)
    assert (report.flaw, report.records, bundle[:11]) == (None, 4, b'{"bundle":2')
    assert {row.entrant: row.points / 1200 for row in report.standings} == await scores(league)
    printed = "\n".join(soundness(report, key))
    assert "who proposed and who came: round 2 board 1" in printed
    assert "proposed to play at once for round 1, board 2" in printed
    tampered = bundle.replace(b'"came":[%d]' % keen.number, b'"came":[%d]' % absent.number)
    assert verify_bundle(io.BytesIO(tampered), key).flaw


@pytest.mark.services("gateway", "accounts", "matchmaking", "feed", "engine-boop-0", "tournaments", "messages")
async def test_each_step_is_told_to_whoever_must_act_and_only_while_it_holds(people, clock):
    league, (ann, bob) = await new_league(people, 2, weeks=2)
    await is_told(bob, "dates_changed", "round_opened")
    proposal = await propose(ann, league.first + DAY)
    await is_told(bob, "dates_changed", "time_proposed")
    await bob.tournament.accept_time(1, 1, proposal)
    await is_told(bob, "dates_changed")
    await jump_to(clock, league.first + DAY - 20 * MINUTE)
    await is_told(ann, "dates_changed", "time_agreed", "game_soon")
    await bob.tournament.withdraw_time(1, 1, proposal)
    await is_told(ann, "dates_changed", "time_needed")
    await jump_to(clock, league.first + 5 * DAY)
    await is_told(bob, "dates_changed", "deadline_soon")
    await is_told(league.director)
    await jump_to(clock, league.first + 6 * DAY)
    await is_told(league.director, "deadline_passed")
    await is_told(bob, "dates_changed", "deadline_passed")

    # The next round is played on one evening.
    await league.set_dates({2: (league.first + WEEK, None)})
    await league.set_result(1, 1, [1, 1], "Agreed")
    await is_told(league.director)
    await jump_to(clock, league.first + WEEK - 20 * MINUTE)
    await is_told(ann, "dates_changed", "game_decided", "game_soon")


async def test_an_outage_at_an_agreed_time_or_a_deadline_costs_nobody_a_game(platform, people, clock):
    league, (ann, bob) = await new_league(people, 2)
    await agree(ann, bob, league.first + 6 * DAY - HOUR)
    await platform.kill("gateway")
    await jump_to(clock, league.first + 6 * DAY - HOUR)
    await clock.advance(1)
    await jump_to(clock, league.first + 9 * DAY)
    await platform.start()
    lapsed = await arrangement_of(ann, "open")
    assert [step["type"] for step in lapsed["steps"]] == ["time_proposed", "time_accepted", "time_lapsed"]
    assert lapsed["deadline"] >= league.first + 10 * DAY

    await restart_at(platform, league.first + 20 * DAY)
    assert (await arrangement_of(ann, "overdue"))["default_at"] >= league.first + 21 * DAY


async def test_a_waiting_league_is_not_looked_at_and_proposals_are_private_and_bounded(people, clock):
    league, players = await new_league(people, 4, format="knockout")
    (ann, bob), (cat, dan) = await pairs_in(league, players, 1)
    for number in range(*stated("Times that one player proposes")):
        last = await propose(ann, league.first + DAY + number)
    assert await refusal(propose(ann, league.first + 2 * DAY)) == "too_many_proposals"
    assert await refusal(ann.tournament.accept_time(1, 1, last)) == "own_proposal"
    assert await refusal(propose(bob, league.first + WEEK)) == "after_deadline"
    for _ in range(2):
        await bob.tournament.accept_time(1, 1, last)

    async def types_seen_by(tournament):
        return {event["type"] for event in await tournament.minutes()} & {"time_proposed", "time_accepted"}

    assert [len(await types_seen_by(one)) for one in (league, ann.tournament, cat.tournament)] == [2, 2, 0]
    assert [one["board"] for one in await cat.tournament.arrangements()] == [2]
    assert (await cat.tournament.round(1))["boards"][0]["time"]["agreed"] == league.first + DAY + 9
    assert (await people.http("GET", "me/calls", cat)).body["calls"] == []

    await clock.advance(1)
    with patch.object(Scheduler, "_pass", autospec=True, side_effect=Scheduler._pass) as passes:
        await clock.jump(20 * 3600)
        await clock.advance(6)
        assert passes.call_count == 0

    # Somebody must go on: the one who is left, and the higher seed of two who did nothing.
    await ann.tournament.withdraw(ann.number)
    await jump_to(clock, league.first + 6 * DAY)
    await arrangement_of(dan, "overdue")
    await clock.jump(24 * 3600)
    assert await pairs_in(league, players, 2) in ([[bob, cat]], [[cat, bob]])
    # The final has no dates, and its table must not open while its players sleep.
    assert (await arrangement_of(bob))["deadline"] is None


async def test_a_default_a_round_and_a_played_game_can_each_be_taken_back(people, clock):
    league, (ann, bob) = await new_league(people, 2)
    await league.set_dates(grace=0)
    await propose(ann, league.first + DAY)
    await league.unpublish("Too soon")
    assert (await ann.tournament.get()).my_arrangement is None
    await league.resume()
    await propose(bob, league.first + DAY)
    await jump_to(clock, league.first + 6 * DAY)
    await reaches(league, lambda state: state.over)
    assert await scores(league) == {ann.number: 0, bob.number: 1}

    await league.reopen_board(1, 1, "Ann was in hospital")
    assert (await arrangement_of(ann, "open"))["deadline"] > now() + 2 * DAY
    await agree(ann, bob, None)
    match = await beat(ann, bob)
    await ruled(league.director, bob, match, "replay")
    assert (await arrangement_of(ann, "open"))["match"] is None
    await agree(bob, ann, None)
    await beat(bob, ann)
    assert (await verified(league)).records == 2
    assert await scores(league) == {ann.number: 0, bob.number: 1}


async def test_calendars_follow_the_dates_and_the_agreed_times(people):
    league, (ann, bob) = await new_league(people, 2, weeks=2)
    await league.amend(name='<b>Cup</b>; "A, B" \\n END:VEVENT')
    path = await ann.tournaments.calendar_path()

    async def fetch(path):
        async with people.session.get(people.url + path) as answer:
            return answer.status, await answer.read()

    def entries(content):
        return {event["uid"].split("-")[1] + event["uid"][-11]: event for event in Calendar.from_ical(content).events}

    async def own(name):
        return entries((await fetch(path))[1]).get(name)

    proposal = await propose(bob, league.first + DAY)
    assert await own("game1") is None
    await ann.tournament.accept_time(*await board_of(ann), proposal)
    agreed = await own("game1")
    assert agreed["summary"] == 'Game with Player 2 (<b>Cup</b>; "A, B" \\n END:VEVENT, round 1)'
    assert entries(await league.calendar()).keys() == {"round1", "round2"}

    # The guest signs in, and their game and their calendar go with them.
    await ann.sign_in((await account(people, "Ann")).id, PASSWORD)
    proposal = await agree(ann, bob, league.first + 2 * DAY)
    moved = await own("game1")
    assert (moved["uid"], moved.start.timestamp()) == (agreed["uid"], (league.first + 2 * DAY) // 1000)
    await bob.tournament.withdraw_time(1, 1, proposal)
    await league.set_dates({2: (None, None)})
    called_off = await own("game1")
    assert [called_off["status"], (await own("round2"))["status"]] == ["CANCELLED"] * 2
    assert agreed["sequence"] < moved["sequence"] < called_off["sequence"]

    assert await ann.tournaments.calendar_path() == path
    renewed = await ann.tournaments.calendar_path(renew=True)
    assert [(await fetch(one))[0] for one in (path, renewed)] == [404, 200]
    await ann.tournaments.end_calendar()
    assert (await fetch(renewed))[0] == 404
