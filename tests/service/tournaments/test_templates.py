"""What the server says that a new tournament would be, and what it then creates."""

import pytest

from tests.support.tournaments import account, refusal

pytestmark = pytest.mark.services("accounts", "tournaments", "gateway")

DAY = 86_400


async def test_a_tournament_has_the_settings_that_were_offered_under_the_organisers_own(people):
    director = await account(people)

    async def created(game, **asked):
        tournament = await director.tournaments.create("Cup", game, **asked)
        return (await people.http("GET", f"tournaments/{tournament.id}")).body | {"name": "", "rated": True}

    for game in ("boop", "bugrace"):
        offer = await people.onlooker().tournaments.templates(game)
        assert offer["defaults"].items() <= (await created(game)).items()
        assert ("double_knockout" in offer["formats"]) == (game == "boop")
        for format, differences in offer["formats"].items():
            assert (offer["defaults"] | differences).items() <= (await created(game, format=format)).items()
        for template in offer["templates"]:
            assert template["settings"].items() <= (await created(game, template=template["id"])).items()

    short = await created("boop", template="championship", rounds=3, max_entrants=0)
    assert (short["rounds"], short["max_entrants"], short["stages"][0]["advance"]) == (3, 0, 8)
    assert (await created("boop", template="championship", stages=[]))["stages"] == []
    assert (await created("boop", template="slow_league"))["seating"] == DAY
    assert (await created("boop", template="slow_league", clock={"initial": 60}))["seating"] == 120
    assert await refusal(created("boop", template="party")) == "invalid"
    assert "chess" in (await people.http("GET", "tournament-templates?game=chess")).body["detail"]
