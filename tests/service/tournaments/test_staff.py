"""Only a tournament's own staff can direct it."""

import asyncio
import re

from fairtable_tournaments import staff_invitations
from tests.support.platform import until
from tests.support.roles import member
from tests.support.tournaments import account, new_tournament, refusal, take_part

BODIES = {
    "amend_tournament": {"name": "Mine now"},
    "edit_entrant": {"name": "Someone else"},
    "decide_entries": {"numbers": [2], "decision": "let_in"},
    "set_questions": {},
    "correct_answers": {"answers": {}},
    "disqualify": {"why": "No reason"},
    "swap_entrants": {"first": 1, "second": 2},
    "cancel_tournament": {"why": "No reason"},
    "set_in_person": {"in_person": True},
    "set_result": {"places": [1, 2], "why": "No reason"},
    "preview_result": {"places": [1, 2]},
    "merge_entrants": {"duplicate": 3, "why": "No reason"},
    "seed_entrants": {"order": [2, 1], "why": "No reason"},
    **{name: {"why": "No reason"} for name in ("reopen_tournament", "reopen_board", "remove_entrant")},
    "close_tournament": {"why": "No reason"},
    **{name: {"old": "Red", "new": "Blue"} for name in ("rename_team", "rename_category")},
    "set_dates": {"rounds": [{"round": 1, "deadline": 2**42}]},
    "extend_board": {"deadline": 2**42},
    "edit_event_page": {"prizes": "None"},
    "announce": {"text": "Go home"},
    "appoint": {"username": "nobody", "role": "director"},
}
FOR_ARBITERS = {
    "list_answers",
    "export_answers",
    "announce",
    "set_result",
    "preview_result",
    "reopen_board",
    "accept_staff_role",
    "dismiss",
    "extend_board",
}
FOR_ANYONE = {"create_tournament", "enter", "add_entry_key", "read_invitation"}
FOR_A_BOARDS_PLAYERS = {"propose_time", "accept_time", "withdraw_time"}
# tests/service/email/test_mailing.py tries these on a site that sends mail.
NEED_MAIL = {"set_entrant_email", "mail_links", "mail_link", "import_addresses"}


async def test_no_route_lets_a_player_or_another_events_director_direct(people):
    tournament, players = await new_tournament(people, 4, pacing="manual")
    other, _ = await new_tournament(people, 0)
    arbiter = await account(people, "Arbiter")
    await tournament.appoint(arbiter.id, "arbiter")
    await tournament.start(), await tournament.pair()
    before = await tournament.minutes()
    tried = set()
    for path, methods in (await people.http("GET", "/openapi.json")).body["paths"].items():
        for method, route in methods.items():
            name = route["operationId"]
            directs = "direction" in route["tags"] or (method != "get" and "/tournaments" in path)
            if not directs or name in FOR_ANYONE | FOR_A_BOARDS_PLAYERS | NEED_MAIL:
                continue
            tried.add(name)
            address = re.sub(r"\{\w+\}", "2", path.replace("{id}", tournament.id).replace("{official}", arbiter.id))
            assert (await people.http(method, address, None, BODIES.get(name))).refusal == (401, "no_token"), name
            for who in [players[0], other.director] + [arbiter] * (name not in FOR_ARBITERS):
                assert (await people.http(method, address, who, BODIES.get(name))).refusal == (403, "forbidden"), name
    assert tried > {*BODIES, "import_roster", "export_links", "withdraw", "sign_off"}
    assert await refusal(arbiter.tournaments[tournament.id].dismiss(tournament.director.id)) == "forbidden"
    assert await tournament.minutes() == before


async def test_a_co_director_directs_until_dismissed_and_the_organiser_stays(people):
    tournament, _ = await new_tournament(people, 2)
    deputy = await account(people, "Deputy")
    theirs = deputy.tournaments[tournament.id]
    await tournament.appoint(deputy.id.upper(), "director")
    assert (await theirs.pause()).paused
    assert [found["id"] for found in await deputy.tournaments.mine()] == [tournament.id]
    assert await refusal(theirs.dismiss(tournament.director.id)) == "founder"
    await tournament.dismiss(deputy.id)
    assert await refusal(theirs.resume()) == "forbidden"
    assert await deputy.tournaments.mine() == []


async def test_a_guest_cannot_create_a_tournament_and_one_key_creates_one(people):
    assert await refusal((await people.guest()).tournaments.create("Mine", "boop")) == "no_account"
    tournaments = (await account(people)).tournaments
    first, again = [await tournaments.create("Mine", "boop", key="k", private=True) for _ in range(2)]
    assert first.id == again.id
    assert await refusal(tournaments.create("Another", "boop", key="k")) == "key_reused"
    assert first.id not in [found["id"] for found in await tournaments.public()]


async def test_absurd_settings_are_refused_by_name(people):
    director = await account(people)
    for settings, said in [
        ({"game": "chess"}, "chess"),
        ({"name": " "}, "empty"),
        ({"rounds": 0}, "rounds"),
        ({"options": {"max_moves": 1.5}}, "max_moves"),
        ({"scoring": {"bye": 0.333}}, "hundredths"),
        ({"scoring": {"places": [[3, 2, 1]]}}, "each size"),
        ({"game": "bugrace", "format": "double_knockout"}, "Swiss"),
        ({"game": "bugrace", "clock": {"initial": 60}}, "bank"),
    ]:
        reply = await people.http("POST", "tournaments", director, {"name": "Cup", "game": "boop"} | settings)
        assert (reply.status, said in reply.body["detail"]) == (422, True), reply.body
    assert await director.tournaments.mine() == []
    assert await refusal(director.tournaments["t" + "0" * 24].get()) == "no_such_tournament"


async def test_only_an_approved_organisers_tournament_moves_ratings(platform, people):
    for roles, rated in [((), False), (("organiser",), True)]:
        tournament, players = await new_tournament(
            people, 2, director=await member(platform, people, "Director", *roles), rounds=1
        )
        assert (await tournament.start()).rated == rated
        await asyncio.gather(*map(take_part, players))
        match = (await tournament.boards())[0]["match"]
        assert (await players[0].match(match)).rated == rated
    await until(lambda: players[0].ratings.of(players[0].id))


async def test_an_approved_organisers_unrated_tournament_moves_no_rating(platform, people):
    director, fields = await member(platform, people, "Director", "organiser"), {}
    for rated in (False, True):
        tournament, fields[rated] = await new_tournament(people, 2, director=director, rounds=1, rated=rated)
        assert (await tournament.start()).rated == rated
        await asyncio.gather(*map(take_part, fields[rated]))
    # Results are rated in order, so by now the earlier one has been passed over.
    await until(lambda: director.ratings.of(fields[True][0].id))
    assert not any([await director.ratings.of(player.id) for player in fields[False]])


async def test_nobody_is_listed_as_staff_unasked_and_anyone_can_step_down(people):
    tournament, (player,) = await new_tournament(people, 1)
    helper = await account(people, "Helper")
    theirs, at = helper.tournaments[tournament.id], f"tournaments/{tournament.id}"

    async def listed(reader):
        return [(member["name"], member["accepted"]) for member in (await people.http("GET", at, reader)).body["staff"]]

    await tournament.appoint(helper.id, "arbiter")
    assert await listed(player) == [("Director", True)]
    assert await listed(tournament.director) == [("Director", True), ("Helper", False)]
    assert (await theirs.get()).you["invited"]
    assert (await people.http("GET", "me/tournaments", helper)).body["invitations"] == [tournament.id]
    assert not (await theirs.accept_role()).you["invited"]
    assert (await people.http("GET", "me/tournaments", helper)).body["invitations"] == []
    assert await listed(player) == [("Director", True), ("Helper", True)]
    for _ in range(2):
        assert (await theirs.dismiss(helper.id)).you["role"] is None
    await tournament.appoint(helper.id, "director")
    await theirs.announce("Acting in the role accepts it")
    assert await listed(player) == [("Director", True), ("Helper", True)]
    await theirs.dismiss(helper.id)
    assert await refusal(tournament.appoint(helper.id, "arbiter")) == "declined"


async def test_an_organiser_cannot_pile_invitations_on_anyone_and_declining_sticks(
    platform, people, clock, monkeypatch
):
    organiser, asked, other = [await account(people) for _ in range(3)]
    events = [await organiser.tournaments.create("Cup", "boop") for _ in range(6)]
    await asyncio.gather(*(event.appoint(asked.id, "arbiter") for event in events[:5]))
    assert await refusal(events[5].appoint(asked.id, "arbiter")) == "too_many_invitations"
    monkeypatch.setattr(staff_invitations, "MOST_IN_ALL", 6)
    await events[0].appoint(other.id, "arbiter")
    assert await refusal(events[1].appoint(other.id, "arbiter")) == "too_many_invitations"

    for event in events[:2]:
        await asked.tournaments[event.id].dismiss(asked.id)
    await events[0].appoint(asked.id, "arbiter")
    await asked.tournaments[events[0].id].dismiss(asked.id)
    for event in events[:5]:
        await event.cancel("To start afresh")
    await platform.restart("tournaments")
    assert await refusal(events[5].appoint(asked.id, "arbiter")) == "staff_invitations_declined"
    assert (await people.http("GET", "me/tournaments", asked)).body["tournaments"] == []
    await clock.jump(7 * 24 * 3600)
    await events[5].appoint(asked.id, "arbiter")
