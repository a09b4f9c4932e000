"""An event from its roster to its final standings."""

import asyncio
import csv
import io
import json

from fairtable_api.tournaments import responses as answers
from fairtable_api.tournaments.rosters import RosterPreview
from fairtable_cli.terminal.match_view import result_of
from fairtable_files.trf import read_trf
from fairtable_record import verify
from tests.support.tournaments import (
    account,
    beat,
    new_tournament,
    play_round,
    reaches,
    refusal,
    scores,
    sit_together,
    table_of,
    take_part,
)

ROSTER = "Турнир клуба\r\n\r\nИмя;Рейтинг\r\nПолосатый;1500\r\n=SUM(A1);1900\r\nРыжий;\r\n".encode("cp1251")


async def test_a_roster_becomes_a_played_and_signed_event(people):
    tournament, _ = await new_tournament(people, 0, entry="invite", rounds=2)
    assert [row["name"] for row in (await tournament.preview_roster(ROSTER))["rows"]] == [
        "Полосатый",
        "=SUM(A1)",
        "Рыжий",
    ]
    assert await tournament.entrants() == []
    await tournament.import_roster(ROSTER)
    links = await people.http("GET", f"tournaments/{tournament.id}/links.csv", tournament.director)
    players = await people.guests(3)
    for player, (_, link) in zip(
        players, list(csv.reader(io.StringIO(links.body.decode("utf-8-sig"))))[1:], strict=True
    ):
        assert link.startswith(f"{people.url}/t/{tournament.id}/join#")
        player.tournament = player.tournaments[tournament.id]
        player.number = (await player.tournament.enter(link)).my_number

    await tournament.start()
    assert [entrant["start_number"] for entrant in await tournament.entrants()] == [2, 1, 3]
    assert await refusal(tournament.sign_off()) == "not_finished"
    for number in (1, 2):
        await play_round(tournament, players, number)
    await reaches(tournament, lambda state: state.status == "finished")
    assert not (await tournament.standings())["final"]
    await tournament.sign_off()

    standings = await people.onlooker().tournaments[tournament.id].standings()
    assert standings["final"]
    assert await scores(tournament) == {1: 2, 2: 1, 3: 1}
    assert json.loads(await tournament.export("json"))["standings"] == standings["standings"]
    names = [row[2] for row in csv.reader(io.StringIO((await tournament.export("csv")).decode("utf-8-sig")))]
    assert not any(name.startswith("=") for name in names)
    assert any(name.endswith("=SUM(A1)") for name in names)
    assert len(read_trf(await tournament.export("trf")).sheet.games) == 2
    match = standings["standings"][0]["cells"][0]["match"]
    terms = verify(await players[0].record(match)).history[-1].terms
    assert (terms.tournament, terms.round, terms.rated) == (tournament.id, 1, False)
    assert await refusal(players[0].rematch(match)) == "forbidden"
    assert await refusal(tournament.withdraw(1)) == "closed"


async def test_a_roster_with_a_doubtful_line_imports_nothing(people):
    tournament, _ = await new_tournament(people, 1)
    file = b"Name,Rating\nBeetle,1400\nplayer 1,1500\nAnt,strong\n"
    assert [doubt["line"] for doubt in (await tournament.preview_roster(file))["doubts"]] == [3, 4]
    reply = await people.http("POST", f"tournaments/{tournament.id}/roster", tournament.director, data=file)
    assert reply.refusal == (422, "bad_roster")
    assert "line 4" in reply.body["detail"]
    assert len(await tournament.entrants()) == 1


async def test_a_personal_link_follows_a_guest_to_another_phone_but_stays_with_an_account(people):
    tournament, _ = await new_tournament(people, 0, entry="invite")
    await tournament.import_roster(b"Beetle\nAnt\n")
    link, other = (entrant["link"] for entrant in await tournament.entrants())
    phone, second_phone, stranger = (guest.tournaments[tournament.id] for guest in await people.guests(3))
    assert {entrant["link"] for entrant in await phone.entrants()} == {None}
    assert await refusal(stranger.enter()) == "invite_only"
    assert await refusal(stranger.enter(f"2-{link[2:]}")) == "bad_link"

    assert (await phone.enter(link)).my_number == (await second_phone.enter(link)).my_number == 1
    assert (await phone.get()).my_number is None
    assert await refusal(second_phone.enter(other)) == "already_entered"
    await (await account(people)).tournaments[tournament.id].enter(other)
    assert await refusal(stranger.enter(other)) == "link_used"

    await tournament.renew_link(2)
    assert await refusal(stranger.enter(other)) == "bad_link"
    assert (await stranger.enter((await tournament.entrants())[1]["link"])).my_number == 2


async def test_a_director_reviews_and_swaps_a_round_that_nobody_else_sees(people):
    tournament, players = await new_tournament(people, 5, pacing="manual")
    await tournament.start()
    assert (await tournament.pair()).drafted
    draft = await tournament.round(1)
    assert await refusal(players[0].tournament.round(1)) == "not_found"
    assert [bye["number"] for bye in draft["byes"]] == [5]

    await tournament.swap(5, 2, draft["draft"])
    assert await refusal(tournament.swap(5, 2, draft["draft"])) == "draft_changed"
    assert await refusal(tournament.publish(draft["draft"])) == "draft_changed"
    seq = (await tournament.round(1))["draft"]
    assert (await tournament.publish(seq)).round == (await tournament.publish(seq)).round == 1
    published = await players[0].tournament.round(1)
    assert ([bye["number"] for bye in published["byes"]], published["swaps"]) == ([2], 1)
    assert await refusal(tournament.pair()) == "round_running"
    done = [(logged["type"], logged["by"]["id"]) for logged in (await players[0].tournament.minutes())[:4]]
    assert done == [(type, tournament.director.id) for type in ("published", "swapped", "paired", "started")]


async def test_only_those_who_checked_in_start_and_a_late_entrant_gets_no_free_win(people):
    tournament, players = await new_tournament(people, 3, check_in=True, rounds=2)
    await players[0].tournament.check_in(1)
    assert await refusal(tournament.start()) == "too_few"
    await tournament.check_in(2)
    await tournament.start()
    await players[2].tournament.check_in(3)
    await play_round(tournament, players, 1)
    await reaches(tournament, lambda state: state.round == 2)
    assert [bye["number"] for bye in (await tournament.round(2))["byes"]] == [2]
    assert await refusal((await people.guest()).tournaments[tournament.id].enter()) == "entry_closed"


async def test_a_requested_bye_earns_half_a_point_and_is_limited(people):
    tournament, players = await new_tournament(people, 3, rounds=3)
    await players[0].tournament.ask_for_bye(1, 1)
    assert await refusal(players[0].tournament.ask_for_bye(1, 2)) == "byes_used"
    await tournament.start()
    assert await scores(tournament) == {1: 0.5, 2: 0, 3: 0}
    assert await refusal(players[1].tournament.ask_for_bye(2, 1)) == "round_paired"


async def test_a_no_show_forfeits_is_withdrawn_and_can_come_back(people, clock):
    tournament, (came, late) = await new_tournament(people, 2, seating=30, pacing="manual")
    await tournament.start(), await tournament.pair(), await tournament.publish()
    await came.sit(await table_of(came))
    await clock.advance(30)
    await reaches(tournament, lambda state: not state.playing)
    assert await scores(tournament) == {1: 1, 2: 0}
    assert (await late.tournament.get()).you["entrant"]["why"] == "no_show"
    await late.tournament.reinstate(2)
    await tournament.pair()
    assert (await tournament.round(2))["boards"]


async def test_racers_who_came_play_on_at_a_smaller_table(people, clock):
    tournament, players = await new_tournament(people, 4, "bugrace", seating=30, rounds=1)
    await tournament.start()
    first = await sit_together(players[1:])
    await clock.advance(30)
    await reaches(players[1].tournament, lambda state: state.my_match not in (first, None))
    assert (await players[0].tournament.get()).my_match is None
    await beat(players[3], players[1], players[2])
    assert await scores(tournament) == {1: 0, 2: 1, 3: 3, 4: 5}


async def test_the_disqualified_lose_their_game_and_cannot_let_themselves_back_in(people):
    tournament, players = await new_tournament(people, 2, pacing="manual")
    await tournament.start(), await tournament.pair(), await tournament.publish()
    match = await sit_together(players)
    await tournament.disqualify(1, "Used an engine")
    await reaches(tournament, lambda state: not state.playing)
    assert await scores(tournament) == {1: 0, 2: 1}
    resigned = verify(await players[0].record(match)).history[-2].last
    assert (resigned.data["by"], resigned.data["why"]) == (tournament.director.id, "disqualified")
    ended = await players[1].match(match)
    assert result_of(ended).endswith("by disqualification")
    (archived,) = [found async for found in players[1].archive.search(tournament=tournament.id)]
    assert (ended.reason, ended.removal) == (archived.reason, archived.removal) == ("resignation", "disqualified")
    assert await refusal(players[0].tournament.reinstate(1)) == "disqualified"


async def test_two_who_are_left_play_on_and_one_or_none_wait_for_the_director(people):
    for staying in (2, 1, 0):
        tournament, players = await new_tournament(people, 4)
        await tournament.start(), await tournament.pause()
        await play_round(tournament, players, 1)
        for player in players[staying:]:
            await player.tournament.withdraw(player.number)
        await tournament.resume()
        after = await reaches(tournament, lambda state: state.round == 2 or state.paused)
        assert (after.pause_reason, after.round) == ((None, 2) if staying == 2 else ("too_few", 1))
        assert staying == 2 or (await tournament.finish()).status == "finished"
        assert await scores(tournament) == {1: 1, 2: 1, 3: 0, 4: 0}


async def test_games_that_end_together_close_the_round_once(people):
    tournament, players = await new_tournament(people, 8)
    await tournament.start()
    boards = (await tournament.round(1))["boards"]
    tables = [[players[seat["number"] - 1] for seat in board["seats"]] for board in boards]
    matches = [await sit_together(table) for table in tables]
    await asyncio.gather(*(table[0].resign(match) for table, match in zip(tables, matches, strict=True)))
    await asyncio.gather(*(reaches(p.tournament, lambda t: t.my_match and t.my_match not in matches) for p in players))
    assert ((after := await tournament.get()).round, after.playing) == (2, 4)
    assert [len(await player.my_tables()) for player in players] == [1] * 8


async def test_a_scheduled_round_robin_starts_and_ends_by_itself(people):
    tournament, players = await new_tournament(people, 4, format="round_robin")
    await tournament.amend(starts_at=1)
    await asyncio.gather(*map(take_part, players))
    rows = (await tournament.standings())["standings"]
    assert [sorted(cell["opponents"][0] for cell in row["cells"]) for row in rows] == [
        [other for other in (1, 2, 3, 4) if other != row["number"]] for row in rows
    ]


async def test_a_knockout_has_a_bracket_and_a_winner(people):
    tournament, players = await new_tournament(people, 3, format="knockout")
    await tournament.start()
    assert await refusal((await people.guest()).tournaments[tournament.id].enter()) == "entry_closed"
    for number in (1, 2):
        await play_round(tournament, players, number, winner=max)
    await reaches(tournament, lambda state: state.over)
    assert [row["number"] for row in (await tournament.standings())["standings"]] == [3, 1, 2]
    assert [one["entrant"]["number"] for one in (await tournament.bracket())[-1]["contenders"] if one["advances"]] == [
        3
    ]
    assert (await players[1].tournament.get()).you["eliminated"]


async def test_an_arena_pairs_whoever_is_free_until_its_time_is_up(people, clock):
    tournament, players = await new_tournament(people, 2, format="arena", duration=600)
    await tournament.start()
    for _ in range(2):
        await beat(*players)
    await table_of(players[0])
    assert (await tournament.finish()).status == "running"
    await beat(*reversed(players))
    await reaches(tournament, lambda state: state.over)
    assert await scores(tournament) == {1: 2, 2: 1}

    brief, players = await new_tournament(people, 2, format="arena", duration=3600)
    await brief.start()
    await sit_together(players)
    await clock.jump(3600)
    await asyncio.gather(*map(take_part, players))
    assert (await brief.get()).status == "finished"


async def test_a_director_changes_the_scoring_but_not_the_format_of_a_running_event(people):
    tournament, players = await new_tournament(people, 2, rounds=1)
    await tournament.start()
    await beat(*players)
    await tournament.amend(scoring={"places": [[3, 0.25]]})
    assert await scores(tournament) == {1: 3, 2: 0.25}
    assert await refusal(tournament.amend(format="arena")) == "fixed_term"
    assert await refusal(tournament.amend(scoring={"places": [[0, 1]]})) == "bad_tournament"


async def test_the_public_is_kept_behind_while_entrants_are_called_at_once(people):
    tournament, players = await new_tournament(people, 2, spectator_delay=3600)
    await tournament.start()
    first = await beat(*players)
    await tournament.announce("Tea is served")
    second = await table_of(players[0])
    assert await scores(tournament) == {1: 1, 2: 0}
    assert (await players[1].tournament.get()).announcements[0]["text"] == "Tea is served"
    for reader in (people.onlooker().tournaments[tournament.id], players[1].tournament):
        assert ((await reader.get()).round, await scores(reader), await reader.boards()) == (0, {1: 0, 2: 0}, [])
        assert first.encode() not in await reader.export("json")
    await sit_together(players)
    assert second not in [table.id for table in await people.onlooker().tables()]


async def test_answers_have_exactly_the_fields_that_openapi_describes(people):
    tournament, players = await new_tournament(people, 3, format="knockout")
    await tournament.import_roster(b"Beetle")
    await tournament.start(), await tournament.announce("Welcome")
    await play_round(tournament, players, 1)
    await table_of(players[0])
    swiss, others = await new_tournament(people, 3, rounds=1)
    await swiss.start()
    await play_round(swiss, others, 1)
    link, at = (await tournament.entrants())[-1]["link"], f"tournaments/{tournament.id}"
    for model, reply in [
        (answers.Tournaments, await people.http("GET", "tournaments")),
        (answers.Tournaments, await people.http("GET", "me/tournaments", players[0])),
        (answers.Tournament, await people.http("GET", at, players[0])),
        (answers.Entrants, await people.http("GET", f"{at}/entrants")),
        (answers.Boards, await people.http("GET", f"{at}/boards")),
        (answers.Bracket, await people.http("GET", f"{at}/bracket")),
        (answers.LogEvents, await people.http("GET", f"{at}/minutes")),
        (answers.Invitation, await people.http("POST", f"{at}/invitation", body={"link": link})),
        (
            RosterPreview,
            await people.http("POST", f"{at}/roster/preview", tournament.director, data=ROSTER + b"Beetle;1"),
        ),
        (answers.Round, await people.http("GET", f"tournaments/{swiss.id}/rounds/1")),
        (answers.Standings, await people.http("GET", f"tournaments/{swiss.id}/standings")),
        (answers.TiebreakWorking, await people.http("GET", f"tournaments/{swiss.id}/standings/1")),
    ]:
        assert model.model_validate(reply.body).model_dump(exclude_unset=True) == reply.body
