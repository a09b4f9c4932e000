"""A guest who signs in keeps what they have not finished."""

import pytest

from fairtable_record import verify
from tests.support.platform import until
from tests.support.roles import PASSWORD, member
from tests.support.tournaments import new_tournament, reaches, refusal, scores, table_of, verified


@pytest.fixture
async def account(platform, people):
    return await member(platform, people, "Anna")


async def test_seats_and_a_place_in_the_queue_are_the_accounts_by_the_time_it_is_signed_in(people, account):
    game, (guest, rival) = await people.table()
    await guest.sit(opened := await guest.create_match("bugrace", 3))
    held = await rival.create_match("boop", reserved=[rival.id, guest.id])
    await guest.join_queue("bugrace")
    former = people.onlooker(guest.token)

    await guest.sign_in(account.username, PASSWORD)

    await guest.act(game, 0, "kc3")
    assert (await rival.match(game)).players[0].id == account.id
    assert await refusal(former.resign(game)) == "not_seated"
    assert {table.id for table in await guest.my_tables()} == {game, opened, held}
    assert await former.my_tables() == []
    assert await guest.sit(held) == 1
    assert ((ticket := await guest.ticket()).status, ticket.waiting) == ("waiting", 1)
    await rival.resign(game)
    assert verify(await guest.record(game)).sound
    assert [match.id async for match in guest.past_matches(account.id)] == [game]


async def test_a_tournament_entry_and_its_game_pass_too(people, account):
    tournament, (guest, rival) = await new_tournament(people, 2, rounds=1)
    await tournament.start()
    await guest.sit(match := await table_of(guest))
    await rival.sit(match)

    await guest.sign_in(account.username, PASSWORD)

    assert (await guest.match(match)).you is not None
    await rival.resign(match)
    await reaches(tournament, lambda state: state.over)
    assert await scores(tournament) == {1: 1, 2: 0}
    assert (await tournament.entrants())[0]["player"] == account.id
    await verified(tournament)


async def test_what_the_account_has_a_part_in_already_stays_with_the_guest(people, account):
    tournament, (guest,) = await new_tournament(people, 1)
    await account.tournaments[tournament.id].enter()
    await guest.sit(match := await guest.create_match("boop"))
    await account.sit(match)
    await guest.sign_in(account.username, PASSWORD)
    assert [player.id for player in (await account.match(match)).players] == [guest.id, account.id]
    assert [entrant["player"] for entrant in await tournament.entrants()] == [guest.id, account.id]


async def test_nothing_passes_from_an_account_or_with_a_wrong_password(people, account):
    match, (guest, rival) = await people.table()
    assert await refusal(guest.sign_in(account.username, "not the password")) == "wrong_password"
    await rival.create_account("rival", PASSWORD)
    assert (await rival.match(match)).you == 1
    await rival.sign_in(account.username, PASSWORD)
    assert [player.id for player in (await guest.match(match)).players] == [guest.id, rival.id]


async def test_an_engine_that_was_down_passes_the_seat_when_it_is_back(platform, people, account):
    match, (guest, _) = await people.table()
    await platform.kill("engine-boop-0")
    await guest.sign_in(account.username, PASSWORD)
    await platform.start("engine-boop-0")

    async def seated():
        return (await guest.match(match)).you == 0

    await until(seated)


async def test_signing_out_leaves_the_queue_but_keeps_the_game(people, account):
    rival = await people.guest()
    await account.sit(match := await account.create_match("boop"))
    await rival.sit(match)
    await account.join_queue("bugrace")
    await account.sign_out()
    await account.sign_in(account.username, PASSWORD)

    async def has_left_the_queue():
        return (await account.ticket()).status == "none"

    await until(has_left_the_queue)
    assert (await account.match(match)).my_turn
