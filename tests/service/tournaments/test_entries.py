"""Entries follow people, and a director can put the list right."""

import pytest

from tests.support.tournaments import (
    beat,
    new_tournament,
    play_round,
    reaches,
    refusal,
    scores,
    seats_in,
    table_of,
    verified,
)


async def link_of(tournament, name):
    await tournament.import_roster(f"Name,Rating\n{name},1800".encode())
    return (await tournament.entrants())[-1]["link"]


async def names(tournament):
    return [(entrant["number"], entrant["name"]) for entrant in await tournament.entrants()]


@pytest.mark.parametrize("leave", [lambda t: t.withdraw(2), lambda t: t.disqualify(2, "Rude")])
async def test_whoever_is_out_before_sitting_forfeits_at_once(people, leave):
    tournament, players = await new_tournament(people, 2, rounds=1, seating=3600)
    await tournament.start()
    await players[0].sit(await table_of(players[0]))
    await leave(tournament)
    await reaches(tournament, lambda state: state.over)
    assert await scores(tournament) == {1: 1, 2: 0}
    await verified(tournament)


async def test_the_racers_who_are_left_get_a_smaller_table_at_once(people):
    tournament, players = await new_tournament(people, 3, "bugrace", rounds=1, seating=3600)
    await tournament.start()
    first = await table_of(players[0])
    await tournament.withdraw(3)
    await reaches(players[0].tournament, lambda state: state.my_match not in (None, first))
    await beat(*players[:2])
    assert await scores(tournament) == {1: 5, 2: 1, 3: 0}
    await verified(tournament)


async def test_a_directors_withdrawal_is_not_undone_by_the_player(people):
    tournament, (player, _) = await new_tournament(people, 2)
    await player.tournament.withdraw(1), await tournament.withdraw(1, "Has not paid")
    await player.tournament.withdraw(1)
    assert await refusal(player.tournament.reinstate(1)) == "director_withdrew"
    await tournament.reinstate(1), await player.tournament.withdraw(1)
    assert (await player.tournament.reinstate(1)).you["entrant"]["status"] == "ready"


@pytest.mark.parametrize("played_first", [False, True])
async def test_a_personal_link_absorbs_the_entry_made_by_the_public_link(people, played_first):
    tournament, players = await new_tournament(people, 2, rounds=2, pacing="manual")
    link = await link_of(tournament, "Ann Orange")
    if played_first:
        await tournament.start(), await tournament.pair(), await tournament.publish()
        await beat(*players)
    for _ in range(2):
        number = (await players[0].tournament.enter(link)).my_number
    assert sorted(await names(tournament)) == sorted([(2, "Player 2"), (number, "Ann Orange")])
    assert number == (1 if played_first else 3)
    phone = await people.guest("Phone")
    assert (await phone.tournaments[tournament.id].enter(link)).my_number == number
    await tournament.start()
    await verified(tournament)


async def test_someone_who_opened_a_friends_link_is_freed_by_renewing_it(people):
    tournament, _ = await new_tournament(people, 0)
    own, friends = await link_of(tournament, "Orange"), await link_of(tournament, "Grey")
    orange = (await people.guest()).tournaments[tournament.id]
    await orange.enter(friends)
    assert await refusal(orange.enter(own)) == "already_entered"
    await tournament.renew_link(2)
    assert (await orange.enter(own)).my_number == 1
    assert [entrant["status"] for entrant in await tournament.entrants()] == ["ready", "invited"]


@pytest.mark.parametrize("game", ["boop", "bugrace"])
@pytest.mark.parametrize("had_sat", [False, True])
async def test_the_held_seat_follows_the_entry_to_a_second_browser(people, game, had_sat):
    tournament, (rival,) = await new_tournament(people, 1, game, rounds=1)
    link, (first, second) = await link_of(tournament, "Orange"), await people.guests(2)
    first.tournament, second.tournament = first.tournaments[tournament.id], second.tournaments[tournament.id]
    await first.tournament.enter(link)
    await tournament.start()
    match = await table_of(first)
    await rival.sit(match)
    if had_sat:
        await first.sit(match)
    await second.tournament.enter(link)
    assert await table_of(second) == match
    assert (await second.match(match)).you is not None or not had_sat
    assert await refusal(first.resign(match)) == "not_seated"
    if not had_sat:
        await second.sit(match)
    await rival.resign(match)
    assert (await verified(tournament)).standings[0].entrant == 2


async def test_namesakes_are_pointed_out_and_merged(people):
    tournament, _ = await new_tournament(people, 1)
    await link_of(tournament, '"Orange, Ann"')
    ann = (await people.guest("ann orange")).tournaments[tournament.id]
    await ann.enter()
    assert [entrant["namesakes"] for entrant in await tournament.entrants()] == [[], [3], [2]]
    for _ in range(2):
        await tournament.merge(2, 3, "The same person")
    mine = (await ann.get()).you["entrant"]
    assert (mine["number"], mine["name"], mine["rating"], mine["status"]) == (2, "Orange, Ann", 1800, "ready")


async def test_an_entry_is_removed_until_it_is_in_a_round(people):
    tournament, players = await new_tournament(people, 3, pacing="manual")
    await tournament.start(), await tournament.pair()
    for _ in range(2):
        await tournament.remove(1, "A test entry")
    assert [(e["number"], e["start_number"]) for e in await tournament.entrants()] == [(2, 1), (3, 2)]
    await tournament.publish()
    assert await refusal(tournament.remove(2, "Gone")) == "has_played"
    assert (await players[0].tournament.enter()).my_number == 4
    await tournament.unpublish()
    await verified(tournament)


async def test_seeds_by_hand_and_a_swap_in_the_first_round_of_a_knockout(people):
    tournament, players = await new_tournament(people, 5, format="knockout", pacing="manual")
    await tournament.seed([5, 4], "Last year's finalists")
    await tournament.start(), await tournament.pair()
    assert await seats_in(tournament, 1) == [[2, 3]]
    await tournament.swap(5, 2, (await tournament.round(1))["draft"])
    assert await seats_in(tournament, 1) == [[5, 3]]
    await tournament.publish()
    assert await refusal(tournament.seed([1], "Too late")) == "round_stands"
    await play_round(tournament, players, 1)
    await verified(tournament)
