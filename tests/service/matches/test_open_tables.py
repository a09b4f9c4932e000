"""A table stays its creator's, and nobody can pile invitations on another player."""

import asyncio

import pytest

from fairtable_engine import invitations
from fairtable_matchmaking import lobby
from fairtable_record import verify
from tests.support.people import events_of
from tests.support.tournaments import refusal


async def test_a_table_that_a_stranger_leaves_opens_again_without_them(people):
    host, leaver, other, newcomer = await people.guests(4)
    match = await host.create_match("bugrace", 4, options={"mode": "expert"})
    for player in (other, host, leaver):
        await player.sit(match)
    assert await refusal(leaver.seat_bot(match, "easy", 3)) == "forbidden"
    assert await leaver.abandon(match) == await leaver.abandon(match)

    last = [frame async for frame in host.frames(match)][-1]
    assert last.unplayed == "left"
    (table,) = await newcomer.tables()
    assert (table.id, table.options, table.reserved) == (last.next, {"mode": "expert"}, [None, host.id, None, None])
    assert await refusal(leaver.sit(table.id)) == "kept_out"
    assert verify(await host.record(match)).sound
    await newcomer.sit(table.id)
    await host.abandon(table.id)
    assert await newcomer.tables() == []


async def test_its_creator_can_open_a_table_again_if_a_stranger_never_moves(people, clock):
    host, idler, newcomer = await people.guests(3)
    await host.sit(match := await host.create_match("boop"))
    await idler.sit(match)
    await host.act(match, 0, "kc3")
    assert await refusal(host.reopen(match)) == "first_move_awaited"
    await clock.advance(20)
    assert await refusal(idler.reopen(match)) == "forbidden"
    table = await host.reopen(match)
    assert table == await host.reopen(match)

    assert ((last := await idler.match(match)).status, last.places, last.next) == ("over", None, table)
    assert last.removal == "idle"
    assert verify(record := await host.record(match)).sound
    assert [event["type"] for event in events_of(record)][-2:] == ["ruled", "ended"]
    assert await refusal(idler.sit(table)) == "kept_out"
    await newcomer.sit(table)
    assert [(call["kind"], call["match"]) for call in await host.calls()] == [("table_ready", table)]
    await host.sit(table)
    await host.act(table, 0, "kc3")
    await newcomer.act(table, 1, "ka1")
    assert await refusal(host.reopen(table)) == "under_way"


async def test_a_strangers_resignation_stands_and_the_table_still_opens_again(people):
    host, quitter = await people.guests(2)
    await host.sit(match := await host.create_match("boop"))
    await quitter.sit(match)
    await quitter.resign(match)
    assert await refusal(quitter.sit(await host.reopen(match))) == "kept_out"
    assert (await host.match(match)).places == [1, 2]


def challenge(sender, invitee):
    return sender.create_match("boop", reserved=[sender.id, invitee.id])


async def test_only_so_many_challenges_and_rematches_can_wait(people, monkeypatch):
    played, (sender, invitee) = await people.table()
    await invitee.resign(played)
    sent = await asyncio.gather(*(challenge(sender, invitee) for _ in range(6)), return_exceptions=True)
    assert [one.code for one in sent if isinstance(one, Exception)] == ["too_many_invitations"]
    assert await refusal(sender.rematch(played)) == "too_many_invitations"
    monkeypatch.setattr(invitations, "MOST_IN_ALL", 6)
    await challenge(sender, other := await people.guest())
    assert await refusal(challenge(sender, other)) == "too_many_invitations"


async def test_invitations_that_are_withdrawn_count_until_one_is_accepted(people, monkeypatch):
    monkeypatch.setattr(invitations, "MOST_UNANSWERED", 2)
    sender, invitee = await people.guests(2)
    await sender.abandon(await challenge(sender, invitee))
    match = await challenge(sender, invitee)
    assert await refusal(challenge(sender, invitee)) == "invitations_unanswered"
    await invitee.sit(match)
    await challenge(sender, invitee)


@pytest.mark.parametrize("undone_by", ["time", "an invitation back"])
async def test_declining_sticks(platform, people, clock, undone_by):
    sender, invitee = await people.guests(2)
    for _ in range(3):
        await invitee.abandon(match := await challenge(sender, invitee))
    assert (await sender.match(match)).unplayed == "invitation_declined"
    await platform.restart("engine-boop-0")
    assert await refusal(challenge(sender, invitee)) == "invitations_declined"
    await (clock.jump(24 * 3600) if undone_by == "time" else challenge(invitee, sender))
    await challenge(sender, invitee)


async def test_a_crowds_invitations_push_no_game_out_of_a_players_list_or_calls(people, monkeypatch):
    monkeypatch.setattr(lobby, "MOST_INVITATIONS_SHOWN", 2)
    game, (player, _) = await people.table()
    friend, noisy = await people.guests(2)
    sent = [await challenge(sender, player) for sender in (friend, noisy, noisy, noisy)]
    assert [table.id for table in await player.my_tables()] == [sent[3], sent[0], game]
    assert {call["match"] for call in await player.calls()} == {sent[3], sent[0], game}
    assert {table.id async for table in player.all_tables(mine=True)} == {*sent, game}
