import asyncio
import re
from html import unescape

import aiohttp
import pytest

from fairtable_gateway.webapp import static_files

pytestmark = pytest.mark.services("gateway")
HTML = {"Accept": "text/html,*/*"}


@pytest.mark.parametrize(
    "path",
    ["/", "/m/x", "/m/x/replay", "/replay", "/rules/boop", "/account", "/p/x", "/ratings", "/t", "/t/x", "/t/x/join"],
)
async def test_every_address_of_the_page_gives_its_document(people, path):
    reply = await people.http("GET", path)
    assert (reply.status, reply.headers["Content-Type"]) == (200, "text/html; charset=utf-8")
    assert reply.body == (static_files.FOLDER / "index.html").read_bytes()


@pytest.mark.parametrize(
    ("name", "kind"), [("app.js", "text/javascript"), ("app.css", "text/css"), ("icon.svg", "image/svg+xml")]
)
async def test_assets_are_compressed_and_revalidated(people, name, kind):
    reply = await people.http("GET", f"/{name}")
    assert reply.body == (static_files.FOLDER / name).read_bytes()
    assert reply.headers["Content-Type"].startswith(kind)
    assert (reply.headers["Content-Encoding"], reply.headers["Cache-Control"]) == ("gzip", "no-cache")
    again = await people.http("GET", f"/{name}", headers={"If-None-Match": reply.headers["ETag"]})
    assert (again.status, again.body) == (304, b"")
    for refusal in ("identity", "gzip;q=0"):
        plain = await people.http("GET", f"/{name}", headers={"Accept-Encoding": refusal})
        assert (plain.body, plain.headers.get("Content-Encoding")) == (reply.body, None)


async def test_every_chunk_that_the_script_names_is_served_for_good_and_no_other_is_kept(people):
    kept = {file.name: file.read_bytes() for file in (static_files.FOLDER / "chunks").iterdir()}
    script = b"".join([(static_files.FOLDER / "app.js").read_bytes(), *kept.values()]).decode()
    assert set(re.findall(r'"\./(?:chunks/)?([\w-]+\.js)"', script)) == set(kept) != set()
    for name, content in kept.items():
        reply = await people.http("GET", f"/chunks/{name}")
        assert (reply.body, reply.headers["Content-Encoding"]) == (content, "gzip")
        assert reply.headers["Content-Type"].startswith("text/javascript")
        assert "immutable" in reply.headers["Cache-Control"]


@pytest.mark.parametrize("name", ["Match-00000000.js", "..%2Fapp.js", "%00", "x" * 300 + "-00000000.js"])
async def test_a_chunk_that_is_not_in_the_build_is_not_found(people, name):
    assert (await people.http("GET", f"/chunks/{name}")).refusal == (404, "not_found")


async def test_a_wrong_address_gives_people_the_page_and_programs_a_problem(people):
    lost = await people.http("GET", "/nowhere", headers=HTML)
    assert (lost.status, lost.body) == (404, (await people.http("GET", "/")).body)
    assert (await people.http("GET", "/nowhere")).refusal == (404, "not_found")
    assert (await people.http("GET", "nowhere", headers=HTML)).refusal == (404, "not_found")
    assert (await people.http("POST", "/nowhere", headers=HTML)).refusal == (404, "not_found")
    with pytest.raises(aiohttp.WSServerHandshakeError, match="404"):
        await people.session.ws_connect(f"{people.url}/nowhere")


@pytest.mark.parametrize("path", ["/", "/app.js", "/healthz", "games", "me", "nowhere"])
async def test_every_answer_has_the_strict_policy(people, path):
    headers = (await people.http("GET", path)).headers
    assert dict(rule.split(" ") for rule in headers["Content-Security-Policy"].split("; ")) == {
        **dict.fromkeys(("default-src", "base-uri", "frame-ancestors"), "'none'"),
        **dict.fromkeys(("script-src", "style-src", "img-src", "connect-src", "form-action"), "'self'"),
        **dict.fromkeys(("manifest-src", "worker-src"), "'self'"),
    }
    assert headers["Referrer-Policy"] == "same-origin"


@pytest.mark.parametrize(
    ("path", "framers"),
    [("/embed/x", "*"), ("/overlay/x/board", "*"), ("/embed/x/y", "'none'"), ("/t/x/watch", "'none'")],
)
async def test_only_embeds_and_overlays_may_be_framed(people, path, framers):
    policy = (await people.http("GET", path, headers=HTML)).headers["Content-Security-Policy"]
    assert policy.endswith(f"frame-ancestors {framers}")
    assert "script-src 'self';" in policy


async def preview_of(people, path, who=None):
    document = (await people.http("GET", path, who)).body.decode()
    return {name: unescape(text) for name, text in re.findall(r'"((?:og|twitter):\w+)" content="([^"<>]*)">', document)}


@pytest.mark.services()
async def test_a_link_to_a_match_has_a_preview_in_which_names_stay_text(people):
    players = [await people.guest(name) for name in ('"><script>&amp;', "Жук")]
    match = await players[0].create_match("boop", 2, spectator_delay=600)
    for player in players:
        await player.sit(match)
    async with asyncio.timeout(30):
        while "Жук" not in (tags := await preview_of(people, f"/m/{match}")).get("og:title", ""):
            await asyncio.sleep(0.05)
    assert tags["og:title"] == tags["twitter:title"] == '"><script>&amp; \N{EN DASH} Жук · boop.'
    assert tags["og:image"] == tags["twitter:image"] == f"{people.url}/api/v1/matches/{match}/preview.png"
    assert tags["og:description"] == "Watch this game of boop. move by move."
    russian = await preview_of(people, f"/m/{match}?lang=ru")
    assert (russian["og:image"], "партию" in russian["og:description"]) == (f"{tags['og:image']}?lang=ru", True)
    assert await preview_of(people, f"/m/{match}?lang=xx") == tags

    await players[1].resign(match)
    after = await preview_of(people, f"/m/{match}/replay", players[0])
    assert after == tags | {"og:url": f"{people.url}/m/{match}/replay"}
