"""A banned or closed account is withdrawn, and holds nobody up."""

from unittest.mock import AsyncMock

import pytest

from fairtable_accounts.identity.player import PlayerChanges
from fairtable_proto.v1.facts_pb2 import FactBatch
from fairtable_record import Event
from fairtable_tournaments import repository
from fairtable_tournaments.barred_accounts import BarredAccountHandler
from tests.support.platform import until
from tests.support.roles import PASSWORD, member
from tests.support.tournaments import beat, new_tournament, reaches, refusal, scores, table_of, verified


async def states(tournament):
    return [(entrant["status"], entrant["why"]) for entrant in await tournament.entrants()]


async def withdrawn(tournament, number):
    async def is_out():
        return (await states(tournament))[number - 1][0] == "withdrawn"

    await until(is_out)


@pytest.mark.parametrize("why", ["banned", "account_closed"])
async def test_the_opponent_wins_by_forfeit_at_once(platform, people, why):
    admin = await member(platform, people, "Admin", "admin")
    tournament, (stays, goes) = await new_tournament(people, 2, rounds=1, seating=3600)
    await tournament.start()
    await stays.sit(await table_of(stays))
    await (admin.admin.ban(goes.id, "A private reason") if why == "banned" else goes.close_account())
    await reaches(tournament, lambda state: state.over)
    assert await states(tournament) == [("ready", None), ("withdrawn", why)]
    assert await scores(tournament) == {1: 1, 2: 0}
    sent = [message for producer, message in platform.bus.messages if producer == "accounts"]
    facts = [fact for message in sent for fact in FactBatch.FromString(message).facts]
    (fact,) = [fact for fact in facts if fact.HasField("account_barred")]
    assert list(fact.account_barred.players) == [goes.id]
    assert not any(b"private" in message or admin.id.encode() in message for message in sent)
    await verified(tournament)


async def test_a_bot_is_withdrawn_with_its_owner(platform, people):
    admin, owner = await member(platform, people, "Admin", "admin"), await member(platform, people)
    tournament, _ = await new_tournament(people, 0, bots=True)
    bot = await owner.bots.create("club-bot")
    token = (await owner.bots.issue_token(bot, "Club", ["tournaments"]))["token"]
    async with type(owner)(owner.url, token) as client:
        await client.tournaments[tournament.id].enter()
    await admin.admin.ban(owner.id, "Rude")
    await withdrawn(tournament, 1)


@pytest.mark.parametrize("unbanned", [False, True])
async def test_a_fact_heard_again_does_not_undo_a_reinstatement(platform, people, monkeypatch, unbanned):
    heard, react = [], BarredAccountHandler.react

    async def hear_all_again(self, facts, position):
        heard.extend(facts)
        await react(self, heard, position)

    monkeypatch.setattr(BarredAccountHandler, "react", hear_all_again)
    await platform.restart("tournaments")
    admin = await member(platform, people, "Admin", "admin")
    tournament, (player, other) = await new_tournament(people, 2)
    await admin.admin.ban(player.id, "Rude")
    await withdrawn(tournament, 1)
    if unbanned:
        await admin.admin.unban(player.id)
    await tournament.reinstate(1)
    await other.close_account()
    await withdrawn(tournament, 2)
    assert (len(heard), (await states(tournament))[0]) == (2, ("ready", None))


async def test_an_account_closed_before_there_were_facts_is_caught(platform, people, monkeypatch):
    class OlderEvent(Event):
        @staticmethod
        def first(id, at, data):
            return Event.first(id, at, {name: value for name, value in data.items() if name != "rules_version"})

    with monkeypatch.context() as older:
        older.setattr(repository, "Event", OlderEvent)
        older.setattr(PlayerChanges, "bar", PlayerChanges.add)
        older.setattr(BarredAccountHandler, "check", AsyncMock(return_value=True))
        tournament, (_, goes) = await new_tournament(people, 2)
        await goes.close_account()
        assert (await states(tournament))[1] == ("ready", None)
    await platform.restart("tournaments")
    await withdrawn(tournament, 2)
    assert await states(tournament) == [("ready", None), ("withdrawn", "account_closed")]


async def test_a_director_whose_account_is_closed_does_not_block_an_appeal(platform, people):
    admin, second = await member(platform, people, "Admin", "admin"), await member(platform, people)
    tournament, players = await new_tournament(people, 2, rounds=1)
    await tournament.appoint(second.username, "director")
    await second.tournaments[tournament.id].announce("Welcome")
    await tournament.start()
    case = (await players[1].cases.open(await beat(*players), "other", "I slipped"))["id"]
    await tournament.director.cases.rule(case, "dismiss", "It stands")
    await players[1].cases.appeal(case, "Please look again")
    assert await refusal(admin.cases.get(case)) == "no_such_case"
    await second.close_account(PASSWORD)
    assert (await admin.cases.rule(case, "dismiss", "It stands"))["status"] == "closed"


@pytest.mark.parametrize("started", [False, True])
async def test_a_seat_that_they_have_taken_is_lost_at_once(platform, people, started):
    admin = await member(platform, people, "Admin", "admin")
    tournament, (stays, goes) = await new_tournament(people, 2, rounds=1, seating=3600)
    await tournament.start()
    await goes.sit(match := await table_of(goes))
    if started:
        await stays.sit(match)
    await admin.admin.ban(goes.id, "Rude")
    await reaches(tournament, lambda state: state.over)
    assert await scores(tournament) == {1: 1, 2: 0}
    assert (await stays.match(match)).removal == ("banned" if started else None)
    await verified(tournament)


async def test_an_account_barred_while_the_tournament_was_over_is_withdrawn_when_it_goes_on(platform, people):
    tournament, players = await new_tournament(people, 4, rounds=2, pacing="manual")
    await tournament.start()
    await tournament.finish()
    await reaches(tournament, lambda state: state.over)
    await players[3].close_account()
    assert (await states(tournament))[3] == ("ready", None)
    await tournament.reopen("Too soon")
    await withdrawn(tournament, 4)
