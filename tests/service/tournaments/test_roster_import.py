"""A roster's questions and answers, through the API."""

import pytest

from tests.support.tournaments import new_tournament, refusal

FILE = b"""Mail;Given;Family;Elo;DWZ;Team;Group
ida@example.org;Ida;Moss;1710;1650;West;U12
tom@example.org;Tom;Reed;1420;1390;;
pat@example.org;Pat;Lee;1300;1200;East;U10
"""


async def test_nothing_is_imported_until_the_questions_are_answered(people):
    tournament, _ = await new_tournament(people, 0)
    preview = await tournament.preview_roster(FILE)
    assert [doubt["reason"] for doubt in preview["doubts"]] == ["which_name", "which_rating"]
    assert preview["file_columns"][1] == {"number": 2, "header": "Given", "samples": ["Ida", "Tom", "Pat"]}
    guessed = [preview["choice"][key] for key in ("email", "team", "category", "header", "encoding")]
    assert guessed == [1, 6, 7, 1, "utf-8"]
    assert await refusal(tournament.import_roster(FILE)) == "bad_roster"
    assert await refusal(tournament.import_roster(FILE, name=[1], rating=5)) == "bad_roster"
    assert await tournament.entrants() == []

    await tournament.import_roster(FILE, **preview["choice"] | {"name": [3, 2], "rating": 5, "leave_out": [4]})
    assert [(one["name"], one["rating"], one["team"], one["category"]) for one in await tournament.entrants()] == [
        ("Moss Ida", 1650, "West", "U12"),
        ("Reed Tom", 1390, None, None),
    ]


async def test_no_address_is_stored_or_logged(platform, people, caplog):
    tournament, _ = await new_tournament(people, 0)
    assert await refusal(tournament.import_roster(FILE, name=[2], rating=0, team=1)) == "bad_roster"
    await tournament.import_roster(FILE, name=[2, 3], rating=0)
    stored = platform.stored_bytes()
    assert b"Ida Moss" in stored
    assert b"example.org" not in stored + caplog.text.encode()


async def test_a_choice_that_cannot_be_meant_is_refused(people):
    tournament, _ = await new_tournament(people, 0)
    assert await refusal(tournament.preview_roster(FILE, rating=-1)) == "invalid"
    with pytest.raises(TypeError, match="names"):
        await tournament.preview_roster(FILE, names=[2])
