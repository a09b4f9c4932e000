"""Calls every route there is. One that is not described here fails the crawl: say how it is called."""

import asyncio
import io
import json
import re
import zipfile
from contextlib import suppress
from itertools import product

import aiohttp

from tests.support.people import bearer

WHY, TEXT = {"why": "A reason."}, {"text": "Some words."}
ELSEWHERE = {}
"""The body for a route that would make something new, and that names no match: it is refused as incomplete."""

_READS = """
    /healthz /readyz /readyz?all=true players/{id}/events me/export games key keys session me me/matches
    me/tournaments me/cases me/bots me/stream me/calls queue cases
    cases/{id} matches matches?status=playing matches?status=seating matches/{id} matches/{id}/rematch
    matches/{id}/record matches/{id}/replay matches/{id}/feed matches/{id}/feed?after=6 matches/{id}/frames
    matches/{id}/frames?after=5&limit=1 matches/{id}/viewers matches/{id}/commentary matches/{id}/cases
    matches/{id}/evaluation matches/{id}/evaluation?seq=5 matches/{id}/analysis matches/{id}/preview.png
    matches/{id}/reserved
    matches/{id}/replay.gif players/{id} players/{id}/matches players/{id}/ratings ratings/{game} tournaments
    tournaments/{id} tournaments/{id}/entrants tournaments/{id}/rounds/{round} tournaments/{id}/boards
    tournaments/{id}/standings tournaments/{id}/standings/{entrant} tournaments/{id}/bracket tournaments/{id}/minutes
    tournaments/{id}/labels tournaments?name=club&status=final
    tournaments/{id}/export.{kind} tournaments/{id}/links.csv tournaments/{id}/bundle tournaments/{id}/broadcast
    tournaments/{id}/broadcast?follow=entrant:1 tournaments/{id}/broadcast/standings archive archive/matches.csv
    archive/names?player=Player%201&tournament=club
    archive/records.zip log/checkpoint log/leaves log/inclusion?index=0&size=1 log/consistency?old=1&size=2
"""
SOCKETS = ["matches/{id}/ws", "matches/{id}/ws?after=6", "tournaments/{id}/broadcast/ws", "live/ws"]
_ENTRANT = "tournaments/{id}/entrants/{entrant}"
_BOARD = "tournaments/{id}/rounds/{round}/boards/1"
WRITES = {
    **{f"POST {path}": ELSEWHERE for path in ("matches", "guests", "accounts", "sessions", "me/password", "queue")},
    **{f"POST {path}": ELSEWHERE for path in ("replays", "tournaments", "me/bots", "me/bots/{id}/tokens")},
    **{f"POST matches/{{id}}/{verb}": None for verb in ("resign", "abandon", "rematch")},
    **{f"POST tournaments/{{id}}/{verb}": None for verb in ("start", "pair", "pause", "resume", "finish", "sign-off")},
    **{f"POST {_ENTRANT}/{verb}": None for verb in ("check-in", "withdraw", "reinstate", "link")},
    **dict.fromkeys(["DELETE queue", "DELETE sessions", "DELETE me/bots/{id}/tokens/{token}", "POST cases/{id}/take"]),
    **dict.fromkeys(["PUT players/{id}/roles/{role}", "DELETE players/{id}/roles/{role}"]),
    **dict.fromkeys([f"PUT {_ENTRANT}/byes/{{round}}", f"DELETE {_ENTRANT}/byes/{{round}}"]),
    **dict.fromkeys(["DELETE players/{id}/ban", "POST players/{id}/password"]),
    "PUT players/{id}/ban": WHY,
    "PATCH players/{id}": {"name": "Beetle"},
    "PATCH me": ELSEWHERE,
    "POST me/close": ELSEWHERE,
    "POST replays/analysis": ELSEWHERE,
    "POST analysis": {"game": "boop", "moves": ["ka1", "ka1"]},
    "POST matches/{id}/seats": {"nonce": "n"},
    "POST matches/{id}/actions": {"step": 0, "action": "kc3", "key": "k"},
    "POST matches/{id}/preview": {"action": "kc3"},
    "POST matches/{id}/bots": {"level": "easy"},
    "POST matches/{id}/cases": {"ground": "other", "seq": 5} | TEXT,
    "PATCH tournaments/{id}": {"name": "Another name"},
    "POST tournaments/{id}/entrants": {},
    "POST tournaments/{id}/invitation": {"link": "1.unknown"},
    "POST tournaments/{id}/roster": b"name\nBeetle\n",
    "POST tournaments/{id}/roster/preview": b"name\nBeetle\n",
    "POST tournaments/{id}/swap": {"first": 1, "second": 2},
    "POST tournaments/{id}/publish": {},
    "POST tournaments/{id}/cancel": WHY,
    "POST tournaments/{id}/announcements": TEXT,
    "POST tournaments/{id}/staff": {"username": "nobody", "role": "arbiter"},
    "DELETE tournaments/{id}/staff/{official}": None,
    f"PUT {_ENTRANT}": {"name": "Beetle"},
    f"POST {_ENTRANT}/disqualify": WHY,
    **dict.fromkeys(f"POST tournaments/{{id}}/{verb}" for verb in ("unpublish", "unstart", "staff/accept")),
    **dict.fromkeys(["POST tournaments/{id}/reopen", f"POST {_BOARD}/reopen", f"POST {_ENTRANT}/remove"], WHY),
    "PUT tournaments/{id}/seeding": {"order": [2, 1]} | WHY,
    f"PUT {_ENTRANT}/in-person": {"in_person": True},
    f"POST {_ENTRANT}/merge": {"duplicate": 2} | WHY,
    f"PUT {_BOARD}/result": {"places": [2, 1]} | WHY,
    f"POST {_BOARD}/result/preview": {"places": [2, 1]},
    "POST cases/{id}/statements": TEXT,
    "POST cases/{id}/appeal": TEXT,
    "POST cases/{id}/read": {},
    "POST cases/{id}/evidence": {},
    "POST cases/{id}/consequences": {"kind": "annul"},
    "POST cases/{id}/rulings": {"kind": "annul"} | WHY,
}
CALLS = {f"GET {path}": None for path in _READS.split()} | {f"WS {path}": None for path in SOCKETS} | WRITES
QUIET = 0.3
"""How long a stream is listened to for more than it owes. Too short could miss a leak, but never invent one."""
_JSON = ("application/json", "application/problem+json")
_HEADERS_OF_THE_MOMENT = ("date", "content-length")
_OF_THE_MOMENT = ("now", "cursor", "viewers")


def unknown_routes(schema):
    routes = {f"{m.upper()} {p.removeprefix('/api/v1/')}" for p, methods in schema["paths"].items() for m in methods}
    routes = {route.replace("{board}", "1") for route in routes}
    return routes - {call.partition("?")[0] for call in CALLS}


async def crawl(people, viewers, names, calls=CALLS):
    """Every answer, by viewer, call and address. `names` has the values for each {placeholder}; ids by their noun."""
    room = asyncio.Semaphore(8)

    async def answer(viewer, call, path):
        method, who, body = call.split()[0], viewers[viewer], CALLS[call]
        address = people.url + (path if path.startswith("/") else f"/api/v1/{path}")
        # Signing out would end the crawl.
        headers = bearer(None if call == "DELETE sessions" else who)
        if method == "WS":
            async with people.session.ws_connect(address, headers=headers) as socket:
                return await _listen(socket.receive_json, _owed(path))
        sent = {"data": body} if isinstance(body, bytes) else {"json": body}
        async with room:
            reply = await people.session.request(method, address, headers=headers, **sent)
        async with reply:
            if reply.content_type == "text/event-stream":
                return await _listen(lambda: _event(reply), _owed(path))
            content = await reply.read()
            told = {name: value for name, value in reply.headers.items() if name.lower() not in _HEADERS_OF_THE_MOMENT}
            return reply.status, told, _read(content, reply.content_type, path)

    asked = [(viewer, call, path) for viewer in viewers for call in calls for path in _paths(call.split()[1], names)]
    return dict(zip(asked, await asyncio.gather(*(answer(*each) for each in asked)), strict=True))


def _read(content, kind, path):
    """Without the time at which the answer was made."""
    if kind == "application/zip":
        with zipfile.ZipFile(io.BytesIO(content)) as files:
            return {name: files.read(name) for name in files.namelist()}
    if not content or kind not in _JSON:
        return content
    body = _steady(json.loads(content))
    return body | {"at": None, "signature": None} if path == "log/checkpoint" else body


def _paths(template, names):
    template = re.sub(r"(\w+)/\{id\}", r"\1/{\1}", template)
    holes = re.findall(r"\{(\w+)\}", template)
    return [template.format(**dict(zip(holes, each, strict=True))) for each in product(*(names[h] for h in holes))]


def _owed(path):
    """A table's three frames of seating, or a broadcast's snapshot."""
    return (
        1
        if "broadcast" in path or path == "live/ws"
        else 3
        if path.startswith("matches") and "after" not in path
        else 0
    )


async def _event(reply):
    while line := await reply.content.readline():
        if line.startswith(b"data: "):
            return json.loads(line[6:])
    raise EOFError


async def _listen(receive, owed):
    heard = [await receive() for _ in range(owed)]
    with suppress(TimeoutError, aiohttp.ClientError):
        async with asyncio.timeout(QUIET):
            try:
                while True:
                    heard.append(await receive())
            except EOFError:
                heard.append({"type": "the end"})
    return [_steady(message) for message in heard if message.get("type") != "viewers" and not _first_turn(message)]


def _first_turn(message):
    """The viewer's own, which `me/stream` owes only to some, and so may send after we have stopped listening."""
    return message.get("type") == "turn" and message["frame"]["you"] is not None and message["frame"]["seq"] == 3


def _steady(body):
    return {name: body[name] for name in body if name not in _OF_THE_MOMENT} if isinstance(body, dict) else body


def differences(before, after):
    return {asked: (before[asked], answer) for asked, answer in after.items() if answer != before[asked]}
