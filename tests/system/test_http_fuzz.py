"""schemathesis on every route, as a director who is also an admin. FUZZ_EXAMPLES and FUZZ_SEED make it go deeper."""

import asyncio
import io
import json
import os
import random
from collections import defaultdict
from urllib.parse import urlencode

import requests
import schemathesis
from aiohttp import WSServerHandshakeError
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis.errors import Unsatisfiable
from PIL import Image
from schemathesis import GenerationMode

from tests.support.installed_games import environment_with
from tests.support.people import People, bearer
from tests.support.roles import member
from tests.support.route_crawler import CALLS
from tests.support.tournaments import beat, new_tournament, sit_together

EXAMPLES, SEED = int(os.environ.get("FUZZ_EXAMPLES", "2")), int(os.environ.get("FUZZ_SEED", "7"))
EXAMPLE = "four-in-a-row"
GAMES = ("boop", "bugrace", EXAMPLE)
# They end what the other routes need, so they come last, in this order.
LAST = (
    "delete_chat_message",
    "remove_event_picture",
    "remove_event_page",
    "rule",
    "disqualify",
    "withdraw",
    "resign",
    "abandon",
    "finish",
    "sign_off",
    "cancel",
    "close_table",
    "close_tournament",
    "change_site",
    "sign_out",
)
# It needs a push service, which tests/service/messages/test_push.py has.
UNREACHABLE = {"send_test_push"}
TURNED_AWAY, MOST_THROWS = {401, 404}, 10


async def furnish(platform, people):
    """The director, and real values for the paths: ids by the noun before them."""
    director = await member(platform, people, "Director", "admin", "arbiter", "organiser")
    rival, official = await member(platform, people), await member(platform, people)
    matches = [await director.create_match("boop")]
    for game in ("boop", "bugrace", "boop"):
        matches.append(await director.create_match(game))
        for player in (director, rival):
            await player.sit(matches[-1])
    await rival.resign(matches[-1])
    tournaments, cases, entrants = [], [], []
    Image.new("RGB", (8, 8)).save(picture := io.BytesIO(), "PNG")
    for format in ("swiss", "knockout", "round_robin"):
        settings = {"format": format} | ({"rounds": 3} if format == "swiss" else {})
        tournament, players = await new_tournament(people, 4 if format == "swiss" else 2, director=director, **settings)
        await tournament.appoint(official.username, "arbiter")
        await tournament.page.set_picture(picture.getvalue())
        tournaments.append(tournament.id)
        entrants += players
        if format != "swiss":
            await tournament.start()
            matches.append(await (beat(*players) if format == "knockout" else sit_together(players)))
            cases.append((await players[0].cases.open(matches[-1], "other", "Look at this."))["id"])
    bot = (await people.http("POST", "me/bots", director, {"username": "fuzzed-bot"})).body["id"]
    ids = {"matches": matches, "tournaments": tournaments, "cases": cases, "players": [rival.id, bot], "bots": [bot]}
    said = [
        (await people.http("POST", f"chats/{tournaments[0]}/messages", entrants[0], {"text": "Hello"})).body["id"]
        for _ in range(3)
    ]
    calendar = (await people.http("POST", "me/calendar", rival, {"renew": False})).body["path"]
    series = (await director.tournaments[tournaments[1]].run_weekly(2, "19:00", "Europe/Berlin"))["series"]
    others = {
        "series": [series],
        "evening": tournaments,
        "season": [1, 2],
        "date": [(await director.series[series].get())["weeks"][1]["date"]],
        "correction": [1],
        "chats": tournaments[:1],
        "scope": tournaments[:1],
        "message": said,
        "player": [entrants[3].id, director.id],
        "proposal": [1],
        "secret": [calendar.rpartition("/")[2].removesuffix(".ics")],
        "entrant": [1, 2],
        "round": [1, 2],
        "board": [1, 2],
        "official": [official.id],
        # It alone has a text of its rules.
        "game": [EXAMPLE],
    }
    return director, ids | others


def cases_for(operation, mode):
    cases = []

    @seed(SEED)
    @settings(
        max_examples=EXAMPLES, phases=[Phase.generate], database=None, deadline=None, suppress_health_check=HealthCheck
    )
    @given(operation.as_strategy(generation_mode=mode))
    def collect(case):
        cases.append(case)

    try:
        collect()
    except Unsatisfiable:
        # A route that takes nothing cannot be sent anything wrong.
        assert mode is GenerationMode.NEGATIVE, operation.label
    return cases


def cases_until_reached(operation, statuses):
    """The ids that the dice choose may not belong together, so a route that was not found is given more throws."""
    for _ in range(MOST_THROWS):
        for mode in GenerationMode:
            yield from cases_for(operation, mode)
        if statuses - TURNED_AWAY:
            return


def make_real(case, real, dice):
    """Some of what was made up is left in."""
    noun = case.path.partition("/{id}")[0].rpartition("/")[2]
    for name in case.path_parameters or {}:
        if (values := real.get(noun if name == "id" else name)) and dice.random() < 0.9:
            case.path_parameters[name] = dice.choice(values)
    crawled = CALLS.get(f"{case.method.upper()} {case.path.removeprefix('/api/v1/')}")
    if isinstance(case.body, dict):
        sound = {"game": dice.choice(GAMES), "seats": 2, "name": "Orange", "password": "long enough"}
        sound |= {"username": f"player{dice.randrange(9)}"} | (crawled if isinstance(crawled, dict) else {})
        case.body |= {name: value for name, value in sound.items() if name in case.body and dice.random() < 0.6}
    elif isinstance(crawled, bytes) and isinstance(case.body, bytes) and dice.random() < 0.5:
        case.body = crawled + case.body
    if isinstance(wait := (case.query or {}).get("wait"), int | float) and 0.05 < wait <= 25:
        case.query["wait"] = 0.05


def fuzz(url, director, real):
    dice, statuses, faults = random.Random(SEED), defaultdict(set), []
    with requests.Session() as session:
        session.trust_env = False
        schema = schemathesis.openapi.from_dict(session.get(f"{url}/openapi.json", timeout=60).json())
        operations = {each.ok().definition.raw["operationId"]: each.ok() for each in schema.get_all_operations()}
        for name in sorted(operations, key=lambda name: LAST.index(name) if name in LAST else -1):
            for case in cases_until_reached(operations[name], statuses[name]):
                make_real(case, real, dice)
                sent = case.as_transport_kwargs(base_url=url)
                sent["headers"] = {k: v for k, v in sent["headers"].items() if k.lower() != "authorization"}
                sent["headers"] |= bearer(director)
                with session.request(**sent, stream=True, timeout=60, allow_redirects=False) as reply:
                    # A stream has no end. What goes wrong after its headers shows in the log.
                    said = "" if "event-stream" in reply.headers.get("Content-Type", "") else reply.content[:300]
                session.cookies.clear()
                statuses[name].add(reply.status_code)
                faults += [(case.method, reply.url, case.body, said)] if reply.status_code >= 500 else []
    assert all(statuses[name] for name in operations)
    return statuses, faults


async def fuzz_sockets(people, director, real):
    """OpenAPI cannot describe them, so they get the queries of their event streams, and the bodies of `act`."""
    schema = schemathesis.openapi.from_dict((await people.http("GET", "/openapi.json")).body)

    def made_up(path, method):
        return [case for mode in GenerationMode for case in cases_for(schema[f"/api/v1/{path}"][method], mode)]

    for stream, path in (
        ("matches/{id}/feed", f"matches/{real['matches'][1]}/ws"),
        ("tournaments/{id}/broadcast", f"tournaments/{real['tournaments'][-1]}/broadcast/ws"),
    ):
        for case in made_up(stream, "GET"):
            address = f"{people.url}/api/v1/{path}?{urlencode(case.query or {}, doseq=True, errors='replace')}"
            try:
                await (await people.session.ws_connect(address, headers=bearer(director))).close()
            except WSServerHandshakeError as refused:
                assert refused.status < 500, address
    for match in real["matches"][1:3]:
        async with people.socket(match, director) as socket:
            for case in made_up("matches/{id}/actions", "POST"):
                await socket.send_str(json.dumps(case.body, default=repr))
                while (answer := await socket.receive_json())["type"] == "frame":
                    pass
                assert answer.get("status", 200) < 500, (case.body, answer)


async def test_no_route_answers_5xx(own_platform, tmp_path):
    platform = own_platform("--no-limits", **environment_with(tmp_path / "games", EXAMPLE))
    async with People(platform.url) as people:
        director, real = await furnish(platform, people)
        await fuzz_sockets(people, director, real)
        statuses, faults = await asyncio.to_thread(fuzz, platform.url, director, real)
    assert faults == []
    unreached = {name for name, seen in statuses.items() if seen <= TURNED_AWAY} - UNREACHABLE
    served = [name for name, seen in statuses.items() if min(seen) < 300]
    assert not unreached, " ".join(unreached)
    assert len(served) > len(statuses) / 2, statuses.keys() - served
