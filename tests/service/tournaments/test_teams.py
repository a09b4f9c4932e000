"""A match between two cafés, from the roster to the winners."""

import csv
import io
import json

import pytest

from fairtable_files.roster import read_roster
from fairtable_files.trf import read_trf
from tests.support.tournaments import new_tournament, reaches, refusal, verified

pytestmark = pytest.mark.services("accounts", "tournaments", "gateway", "review", "engine-boop-0")

ROSTER = b"""Name,Team,Category
Ant,Red Cafe,Junior
Bee,Blue Cafe,
Cicada,red  cafe,"junior, Women"
Dragonfly,Blue Cafe,Women
Earwig,Red Cafe,
Firefly,Red Cafe,
"""


async def enter_results(tournament, number):
    """The lower number wins."""
    for board in (await tournament.round(number))["boards"]:
        first, second = (seat["number"] for seat in board["seats"])
        await tournament.set_result(number, board["board"], [1, 2] if first < second else [2, 1], "From the slip")


async def test_teams_are_kept_apart_edited_ranked_and_exported(people):
    tournament, _ = await new_tournament(people, 0, teams="apart", rounds=3, pacing="manual", in_person=True)
    await tournament.import_roster(ROSTER)
    line_ups = (await tournament.team_standings())["teams"]
    assert [(team["name"], team["size"], team["rank"]) for team in line_ups] == [
        ("Blue Cafe", 2, None),
        ("Red Cafe", 4, None),
    ]

    async def team_mates():
        draft = await tournament.round(1)
        return draft["team_mates"], draft["team_mates_avoidable"]

    await tournament.start(), await tournament.pair()
    assert await team_mates() == (1, False)
    await tournament.edit(6, "Firefly", team="BLUE CAFE")
    assert await team_mates() == (0, False)
    await tournament.swap(*await two_rivals_from_two_boards(tournament))
    assert await team_mates() == (2, True)

    for number in (1, 2, 3):
        await tournament.pair(), await tournament.publish()
        boards = (await tournament.round(number))["boards"]
        assert all(len({seat["team"] for seat in board["seats"]}) == 2 for board in boards)
        await enter_results(tournament, number)
        # The same request again is harmless.
        await tournament.rename_team("red cafe", "=Rouge")
    assert await refusal(tournament.rename_category("Seniors", "Veterans")) == "not_found"
    assert await refusal(tournament.rename_category("Women", "Girls, Women")) == "one_category"
    assert await refusal(tournament.edit(1, "Ant", team="x" * 65)) == "name_too_long"

    def scored(standings):
        return [
            (team["name"], team["points"], [one["counts"] for one in team["members"]]) for team in standings["teams"]
        ]

    assert scored(await tournament.team_standings()) == [("=Rouge", 6, [True] * 3), ("Blue Cafe", 3, [True] * 3)]
    await tournament.amend(team_best=2, why="As announced")
    assert scored(await tournament.team_standings(1)) == [("Blue Cafe", 3, [True, True, False])]
    women = await tournament.category_standings("women")
    assert [(row["name"], row["category_rank"]) for row in women] == [("Cicada", 1), ("Dragonfly", 2)]
    winners = await tournament.winners()
    assert ([one["name"] for one in winners["overall"]], winners["teams"]) == (["Ant"], ["=Rouge"])
    assert {one["name"]: one["members"][0]["name"] for one in winners["categories"]} == {
        "Junior": "Ant",
        "Women": "Cicada",
    }

    spreadsheet = await tournament.export("csv")
    cicada = next(
        row for row in csv.DictReader(io.StringIO(spreadsheet.decode("utf-8-sig"))) if row["Name"] == "Cicada"
    )
    wanted = {"Team": "'=Rouge", "Team rank": "1", "Team points": "5", "Rank in Junior": "2", "Rank in Women": "1"}
    assert wanted.items() <= cicada.items()
    again = read_roster(spreadsheet)
    assert (again.problems, again.rows[0].team, again.rows[0].category) == ((), "=Rouge", "Junior")
    trf = await tournament.export("trf")
    assert {"082 2", f"013 {'=Rouge':32}   1    3    5", "### 3 is in Junior, Women"} <= set(trf.decode().splitlines())
    assert read_trf(trf).warnings == ()
    exported = json.loads(await tournament.export("json"))
    assert (exported["teams"]["best"], [one["size"] for one in exported["categories"]]) == (2, [2, 2])
    assert (await verified(tournament)).not_recomputed == []


async def two_rivals_from_two_boards(tournament):
    draft = await tournament.round(1)
    one, others = draft["boards"][0]["seats"][0], draft["boards"][1]["seats"]
    return one["number"], next(seat["number"] for seat in others if seat["team"] != one["team"]), draft["draft"]


async def test_a_renamed_team_is_renamed_in_the_entry_form_too(people):
    tournament, _ = await new_tournament(people, 0)
    await tournament.set_questions(team={"required": True, "choices": ["Red", "Blue"]})
    first, second = [(await people.guest(name)).tournaments[tournament.id] for name in ("Ant", "Bee")]
    await first.enter(team="red")
    await tournament.rename_team("Red", "Rouge")
    assert await refusal(second.enter(team="Red")) == "team_needed"
    await second.enter(team="rouge")
    assert [(team["name"], team["size"]) for team in (await first.team_standings())["teams"]] == [("Rouge", 2)]


async def test_the_public_sees_team_standings_and_winners_only_after_the_delay(people, clock):
    tournament, _ = await new_tournament(people, 0, rounds=1, in_person=True, spectator_delay=600)
    await tournament.import_roster(ROSTER)
    await tournament.start()
    await reaches(tournament, lambda state: state.round == 1)
    public = (await people.guest("Spectator")).tournaments[tournament.id]
    before = await public.team_standings(), await public.winners(), await public.category_standings("Junior")
    await enter_results(tournament, 1)
    await tournament.rename_team("Red Cafe", "Rouge")
    assert before == (await public.team_standings(), await public.winners(), await public.category_standings("Junior"))
    await clock.jump(601)
    assert (await public.winners())["teams"] == ["Rouge"]
    trf = (await public.export("trf")).decode()
    assert ("### 1 plays for Rouge" in trf, "\n013" in trf) == (True, False)
