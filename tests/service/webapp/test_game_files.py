"""The files that a game's package brings for the page."""

import pytest

from fairtable_gateway.webapp.static_files import FOLDER
from tests.support.installed_games import ROOT

PACKAGE = ROOT / "tests/support/games/take_away"


@pytest.mark.services("gateway")
@pytest.mark.games("take-away", "four-in-a-row")
async def test_a_games_files_are_served_like_the_page_and_nothing_else_of_its_package_is(people):
    games = {game["game"]: game for game in (await people.http("GET", "games")).body["games"]}
    assert [games[name]["evaluation"] for name in ("boop", "bugrace", "take-away")] == [True, True, False]
    files, kit = games["take-away"]["files"], await people.http("GET", "/kit.js")
    for address, kind in (
        (files["board"], "text/javascript"),
        (files["styles"], "text/css"),
        (files["messages"]["ru"], "application/json"),
    ):
        reply = await people.http("GET", address)
        assert reply.headers["Content-Type"].startswith(kind)
        assert (reply.headers["Content-Encoding"], reply.headers["Cache-Control"]) == ("gzip", "no-cache")
        for name in "Content-Security-Policy", "Cache-Control":
            assert reply.headers.getall(name) == [kit.headers[name]]
        assert (await people.http("GET", address, headers={"If-None-Match": reply.headers["ETag"]})).status == 304
    assert (await people.http("GET", files["board"])).body == (PACKAGE / "page/board.js").read_bytes()

    [policy] = (await people.http("GET", files["cover"])).headers.getall("Content-Security-Policy")
    assert {"default-src 'none'", "sandbox"} <= set(policy.split("; "))
    assert "script-src" not in policy

    for path in (
        "take-away/__init__.py",
        "take-away/page/..%2F__init__.py",
        "take-away/page/..%2Fmessages%2Fen.json",
        "take-away/page/%00.js",
        "take-away/page",
        "boop/web/board.css",
        "four-in-a-row/page/board.js",
        "chess/page/board.js",
    ):
        assert (await people.http("GET", f"/game-files/{path}")).refusal == (404, "not_found"), path


def test_the_pages_own_files_hold_no_games_board_styles_or_messages():
    page = "".join(file.read_text("utf-8") for file in FOLDER.rglob("*") if file.suffix in (".js", ".css"))
    for folder, sign in ("boop", "boop-bed"), ("bugrace", "race-lane"):
        for built in "board.js", "board.css":
            assert sign in (ROOT / f"games/fairtable_{folder}/page/{built}").read_text("utf-8")
        assert sign not in page
        assert f'"{folder}.' not in page
