"""A ban or a closing ends the player's tables, games and place in a queue."""

import pytest

from fairtable_accounts.identity.player import PlayerChanges
from fairtable_cli.output.record_report import intervention
from fairtable_record import verify
from tests.support.platform import until
from tests.support.roles import member

ENGINE = "engine-boop-0"


@pytest.fixture
async def admin(platform, people):
    return await member(platform, people, "Admin", "admin")


async def ended(client, match):
    return [frame async for frame in client.frames(match)][-1]


@pytest.mark.parametrize("why", ["banned", "account_closed"])
async def test_their_games_tables_and_queue_end_and_the_others_are_told_why(people, admin, why):
    game, (stays, goes) = await people.table()
    opened, joined = await goes.create_match("boop"), await stays.create_match("bugrace", 3)
    held = await stays.create_match("boop", reserved=[stays.id, goes.id])
    hosted, untouched = await goes.create_match("boop"), await stays.create_match("boop")
    for match, player in [(joined, goes), (held, stays), (hosted, stays), (hosted, admin)]:
        await player.sit(match)
    await goes.join_queue("bugrace")
    await stays.join_queue("bugrace")

    await (admin.admin.ban(goes.id, "A private reason") if why == "banned" else goes.close_account())

    result = await ended(stays, game)
    assert (result.places, result.reason, result.removal) == ([1, 2], "resignation", why)
    history = verify(await stays.record(game)).history
    assert intervention(history[-2], ["Stays", "Goes"]) == f"Goes was put out by the host: {why}"
    for match in (opened, joined, held):
        closed = await ended(stays, match)
        assert (closed.status, closed.places, closed.unplayed) == ("abandoned", None, why)
    for match in (game, opened, joined, held):
        assert verify(record := await stays.record(match)).sound and b"private reason" not in record
    assert {table.id for table in await stays.tables()} == {hosted, untouched}

    async def alone():
        return (await stays.ticket()).waiting == 1

    await until(alone)


async def test_a_race_goes_on_without_them_and_their_bot(platform, people, admin):
    owner, racers = await member(platform, people), await people.guests(2)
    bot = people.onlooker(
        (await owner.bots.issue_token(await owner.bots.create("club-bot"), "Club", ["play"]))["token"]
    )
    match = await owner.create_match("bugrace", 4, private=True)
    for player in (*racers, owner, bot):
        await player.sit(match)
    await admin.admin.ban(owner.id, "Rude")
    async for frame in racers[0].frames(match):
        if frame.removal and list(frame.to_act) == [0, 1]:
            break
    assert frame.status == "playing"


async def test_whoever_was_paired_with_them_keeps_their_place_in_the_queue(people, admin):
    stays, goes = await people.guests(2)
    await stays.join_queue("boop")
    await goes.join_queue("boop")
    match = (await stays.ticket(5)).match
    await admin.admin.ban(goes.id, "Rude")
    assert (await ended(stays, match)).unplayed == "banned"
    ticket = await stays.ticket()
    assert ticket.status == "waiting"


async def test_an_engine_that_was_down_ends_the_games_only_of_those_who_are_still_banned(platform, people, admin):
    (spared, (_, pardoned)), (lost, (stays, banned)) = await people.table(), await people.table()
    await platform.kill(ENGINE)
    await admin.admin.ban(pardoned.id, "A mistake")
    await admin.admin.unban(pardoned.id)
    await admin.admin.ban(banned.id, "Rude")
    await platform.start(ENGINE)
    assert (await ended(stays, lost)).removal == "banned"
    assert (await pardoned.match(spared)).status == "playing"


async def test_a_ban_from_before_there_were_facts_is_caught_at_the_next_start(platform, people, admin, monkeypatch):
    match, (stays, goes) = await people.table()
    monkeypatch.setattr(PlayerChanges, "bar", lambda changes, topic, bots, **data: changes.add(topic, **data))
    await admin.admin.ban(goes.id, "Rude")
    await platform.restart(ENGINE)
    assert (await ended(stays, match)).removal == "banned"
