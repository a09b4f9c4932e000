"""Nobody fills a tournament's log, or takes the room of other organisers."""

import pytest

from fairtable_domain.shares import Ceiling
from fairtable_engine import rulings
from fairtable_gateway.tournaments import bundle_routes
from fairtable_tournaments import log_usage, site_shares
from tests.support.roles import grant
from tests.support.tournaments import account, beat, new_tournament, reaches, refusal, sit_together, verified


async def test_an_entrant_at_their_cap_can_still_withdraw(people, platform, monkeypatch):
    monkeypatch.setattr(log_usage, "FOR_AN_ENTRY", 1500)
    monkeypatch.setattr(bundle_routes, "EVENTS_AT_ONCE", 3)
    tournament, (noisy, *others) = await new_tournament(people, 3, rounds=1)
    await noisy.tournament.withdraw(1)
    await noisy.tournament.reinstate(1)
    await noisy.tournament.withdraw(1)
    await platform.restart("tournaments")
    assert await refusal(noisy.tournament.reinstate(1)) == "entry_share_used"
    await tournament.reinstate(1)
    path = f"tournaments/{tournament.id}/entrants/1/withdraw"
    assert (await people.http("POST", path, noisy, {"why": "x" * 1000})).status == 200
    assert (await tournament.minutes())[0]["data"] == {"entrant": 1}
    await tournament.start()
    await beat(*others)
    assert (await verified(tournament)).records == 1


async def test_fresh_guests_renew_no_allowance(people, monkeypatch):
    for name, most in {"FOR_AN_ENTRY": 0, "FOR_A_NEW_LINK": 900, "MOST_LINKS": 2}.items():
        monkeypatch.setattr(log_usage, name, most)
    tournament, _ = await new_tournament(people, 0)
    await tournament.import_roster(b"Name\nAda\n")
    guests = [guest.tournaments[tournament.id] for guest in await people.guests(3)]

    async def link():
        return (await tournament.entrants())[0]["link"]

    for guest in guests[:2]:
        await guest.enter(await link())
    assert await refusal(guests[2].enter(await link())) == "entry_share_used"
    await tournament.renew_link(1)
    await guests[2].enter(await link())
    assert await refusal(tournament.renew_link(1)) == "too_many_links"

    monkeypatch.setattr(log_usage, "FOR_AN_ENTRY", 1000)
    monkeypatch.setattr(log_usage, "MOST_ENTRIES", 2)
    await guests[0].enter()
    await tournament.remove(2, "Not a member")
    assert await refusal(guests[1].enter()) == "tournament_full"


async def test_staff_have_a_share_each_and_one_together(people, monkeypatch):
    monkeypatch.setattr(log_usage, "FOR_AN_OFFICIAL", 1000)
    monkeypatch.setattr(log_usage, "FOR_ALL_STAFF", 1500)
    tournament, players = await new_tournament(people, 2)
    first, second = staff = [await account(people), await account(people)]
    for member in staff:
        await tournament.appoint(member.id, "arbiter")
    await tournament.start()
    case = (await players[0].cases.open(await sit_together(players), "conduct", "Coaching"))["id"]
    await first.tournaments[tournament.id].announce("x" * 1000)
    assert await refusal(first.tournaments[tournament.id].announce("More")) == "staff_share_used"
    assert await refusal(first.cases.evidence(case, 0)) == "staff_share_used"
    await second.cases.evidence(case, 0)
    assert await refusal(second.cases.rule(case, "dismiss", "No")) == "staff_share_used"
    await tournament.director.cases.rule(case, "dismiss", "No")


@pytest.mark.parametrize("cap", ["FOR_THE_ORGANISER", "FULL_LOG"])
async def test_a_director_at_a_cap_can_finish_or_cancel(people, monkeypatch, cap):
    tournament, players = await new_tournament(people, 2, in_person=True)
    unwanted, _ = await new_tournament(people, 0, director=tournament.director)
    await tournament.start()
    await tournament.pause()
    monkeypatch.setattr(log_usage, cap, 0)
    reason = "log_full" if cap == "FULL_LOG" else "staff_share_used"
    assert await refusal(tournament.announce("Hello")) == await refusal(tournament.resume()) == reason
    assert await refusal(tournament.withdraw(1)) == reason
    await players[0].tournament.withdraw(1)
    await tournament.finish()
    await tournament.resume()
    await tournament.set_result(1, 1, [1, 2], "From the slip")
    assert await refusal(tournament.set_result(1, 1, [2, 1], "Again")) == reason
    await verified(tournament)
    assert (await tournament.sign_off()).status == "final"
    assert (await unwanted.cancel("No room")).status == "cancelled"


@pytest.mark.parametrize("cap", ["FULL_LOG", "FULL_RECORDS"])
async def test_a_full_arena_pairs_nobody_and_its_director_is_told(people, clock, monkeypatch, cap):
    tournament, players = await new_tournament(people, 2, format="arena")
    await tournament.start()
    match = await sit_together(players)
    monkeypatch.setattr(log_usage, cap, 4)
    await players[0].resign(match)
    await reaches(tournament, lambda state: not state.playing)
    await clock.advance(1)
    assert ((await tournament.get()).no_room, (await players[0].tournament.get()).no_room) == ("log", None)
    assert (await verified(tournament)).records == 1


async def test_a_played_result_is_corrected_only_so_often(people, monkeypatch):
    monkeypatch.setattr(rulings, "MOST_CORRECTIONS", 1)
    tournament, players = await new_tournament(people, 2, rounds=1)
    await tournament.start()
    await beat(*players)
    await tournament.set_result(1, 1, [1, 1], "A draw")
    assert await refusal(tournament.set_result(1, 1, [1, 2], "A win")) == "too_many_corrections"


async def test_organisers_leave_room_for_others_and_for_the_approved(people, platform, monkeypatch):
    limits = {"MOST_OPEN": 2, "FEW_TOURNAMENTS": 1, "FOR_ACCOUNTS": Ceiling(2, 3), "FOR_APPROVED": Ceiling(4, 4)}
    for name, most in limits.items():
        monkeypatch.setattr(site_shares, name, most)
    busy, modest, late, approved = [await account(people) for _ in range(4)]
    await grant(platform, approved.id, "organiser")

    async def create(who):
        return await people.http("POST", "tournaments", who, {"name": "Cup", "game": "boop"})

    first, _ = await create(busy), await create(busy)
    await platform.restart("tournaments")
    assert (await create(busy)).body["params"] == {"tournaments": "2"}
    statuses = [(await create(who)).status for who in (modest, modest, late, approved, approved)]
    assert statuses == [201, 503, 503, 201, 503]
    await busy.tournaments[first.body["id"]].cancel("Not needed")
    assert [(await create(who)).status for who in (busy, approved)] == [503, 201]


@pytest.mark.parametrize("cap", ["TABLES_AN_ORGANISER", "TABLES_AN_ENGINE"])
async def test_a_round_waits_for_tables_unless_its_organiser_is_approved(people, platform, monkeypatch, cap):
    monkeypatch.setattr(site_shares, cap, 1)
    first, players = await new_tournament(people, 2, rounds=1)
    second, _ = await new_tournament(people, 2, director=first.director if cap == "TABLES_AN_ORGANISER" else None)
    await grant(platform, first.director.id, "organiser")
    approved, _ = await new_tournament(people, 2, director=first.director)
    states = [await tournament.start() for tournament in (first, second, approved)]
    assert [(state.playing, state.no_room) for state in states] == [(1, None), (0, "tables"), (1, None)]
    await beat(*players)
    await reaches(second, lambda state: state.playing)
