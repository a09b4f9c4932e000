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
    me/inbox site admin/players admin/players?search=a&only=guest admin/events admin/services admin/invitations
    cases/{id} matches matches?status=playing matches?status=seating matches/{id} matches/{id}/rematch
    matches/{id}/record matches/{id}/replay matches/{id}/feed matches/{id}/feed?after=6 matches/{id}/frames
    matches/{id}/frames?after=5&limit=1 matches/{id}/viewers matches/{id}/commentary matches/{id}/cases
    matches/{id}/evaluation matches/{id}/evaluation?seq=5 matches/{id}/analysis matches/{id}/preview.png
    cases/{id}/fair-play
    games/{game}/rules me/push me/notice-preferences
    matches/{id}/reserved me/devices me/recovery-codes
    matches/{id}/chat chats/{id} cases/{id}/chat tournaments/{id}/lines moderation/{scope} me/blocks
    email me/email email/subscriptions/{token} tournaments/{id}/mailing
    matches/{id}/replay.gif players/{id} players/{id}/matches players/{id}/ratings ratings/{game} tournaments
    tournaments/{id} tournaments/{id}/entrants tournaments/{id}/rounds/{round} tournaments/{id}/boards
    tournaments/{id}/standings tournaments/{id}/standings/{entrant} tournaments/{id}/bracket tournaments/{id}/minutes
    tournaments/{id}/standings/page tournaments/{id}/standings/page?limit=1&entrant=2&cells=true
    tournaments/{id}/arrangements tournaments/{id}/arrangements?round=1 tournaments/{id}/calendar.ics
    tournament-templates?game=boop tournaments/{id}/page tournaments/{id}/page/picture
    tournaments/{id}/questions tournaments/{id}/answers tournaments/{id}/answers.csv
    tournaments/{id}/entrants/{entrant}/answers
    me/calendar calendars/unknown.ics
    tournaments/{id}/evening series/{id} series/{id}/seasons/{season} series/{id}/seasons/{season}/export.csv
    tournaments/{id}/teams tournaments/{id}/winners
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
    **{f"POST matches/{{id}}/{verb}": None for verb in ("resign", "abandon", "reopen", "rematch")},
    **{f"POST tournaments/{{id}}/{verb}": None for verb in ("start", "pair", "pause", "resume", "finish", "sign-off")},
    **{f"POST {_ENTRANT}/{verb}": None for verb in ("check-in", "withdraw", "reinstate", "link")},
    **dict.fromkeys(["DELETE queue", "DELETE sessions", "DELETE me/bots/{id}/tokens/{token}", "POST cases/{id}/take"]),
    **dict.fromkeys(["PUT players/{id}/roles/{role}", "DELETE players/{id}/roles/{role}"]),
    **dict.fromkeys([f"PUT {_ENTRANT}/byes/{{round}}", f"DELETE {_ENTRANT}/byes/{{round}}"]),
    **dict.fromkeys(["DELETE players/{id}/ban", "POST players/{id}/password"]),
    **dict.fromkeys(["POST me/devices/end-others", "DELETE me/devices/{device}"]),
    **{f"POST {path}": ELSEWHERE for path in ("me/recovery-codes", "recovery-codes/use")},
    **{f"POST password-links{verb}": ELSEWHERE for verb in ("", "/check", "/use")},
    "PUT players/{id}/ban": WHY,
    **dict.fromkeys(["POST admin/matches/{id}/close", "POST admin/tournaments/{id}/close"], WHY),
    **{f"POST invitations/{verb}": {"secret": "unknown"} for verb in ("check", "use")},
    "POST admin/invitations": {},
    "DELETE admin/invitations/unknown": None,
    "PATCH site": {},
    "PATCH players/{id}": {"name": "Beetle"},
    "PATCH me": ELSEWHERE,
    "POST me/close": ELSEWHERE,
    **dict.fromkeys(
        ["PUT me/email", "PATCH me/email", "POST email/confirm", "PUT email/subscriptions/{token}"], ELSEWHERE
    ),
    **dict.fromkeys(["DELETE me/email", "DELETE me/email/pending", "POST me/email/resend"]),
    "POST me/inbox/read": {},
    "POST replays/analysis": ELSEWHERE,
    "PUT me/push": ELSEWHERE,
    "PATCH me/notice-preferences": {},
    **dict.fromkeys(["DELETE me/push/{device}", "POST me/push/{device}/test"]),
    "POST analysis": {"game": "boop", "moves": ["ka1", "ka1"]},
    "POST matches/{id}/seats": {"nonce": "n"},
    "POST matches/{id}/actions": {"step": 0, "action": "kc3", "key": "k"},
    "POST matches/{id}/preview": {"action": "kc3"},
    "POST matches/{id}/bots": {"level": "easy"},
    "POST matches/{id}/cases": {"ground": "other", "seq": 5} | TEXT,
    "POST matches/{id}/lockout": {"signer": "0" * 64, "signature": "0" * 128},
    "POST matches/{id}/lockout/cases": {"signer": "0" * 64, "signature": "0" * 128, "key": "k"} | TEXT,
    "POST matches/{id}/chat": TEXT,
    "POST chats/{id}/messages": TEXT | {"key": "k"},
    "PATCH chats/{id}": {},
    **dict.fromkeys(["DELETE chats/{id}/messages/{message}", "DELETE me/blocks/{player}"]),
    **dict.fromkeys(f"{method} chats/{{id}}/messages/{{message}}/report" for method in ("POST", "DELETE")),
    "POST me/blocks": ELSEWHERE,
    "PATCH moderation/{scope}/switches": {"room": False},
    "PUT moderation/{scope}/silences/{player}": {"seconds": 600},
    "DELETE moderation/{scope}/silences/{player}": None,
    "PATCH tournaments/{id}": {"name": "Another name"},
    "POST tournaments/{id}/entrants": {},
    "POST tournaments/{id}/entrants/me/keys": {"signer": "ab" * 32, "signature": "ab" * 64},
    "POST tournaments/{id}/decisions": {"numbers": [1], "decision": "let_in"},
    "PUT tournaments/{id}/questions": {},
    f"PUT {_ENTRANT}/answers": {"answers": {}},
    "POST tournaments/{id}/invitation": {"link": "1.unknown"},
    "POST tournaments/{id}/roster": b"name\nBeetle\n",
    "POST tournaments/{id}/roster/preview": b"name\nBeetle\n",
    "POST tournaments/{id}/roster/addresses": b"name\nBeetle\n",
    **dict.fromkeys(["POST tournaments/{id}/mailing", f"POST {_ENTRANT}/email/send"], ELSEWHERE),
    f"PUT {_ENTRANT}/email": {"address": None},
    "POST tournaments/{id}/swap": {"first": 1, "second": 2},
    "POST tournaments/{id}/publish": {},
    "POST tournaments/{id}/play-off": {},
    "DELETE tournaments/{id}/play-off": None,
    "POST tournaments/{id}/cancel": WHY,
    "POST tournaments/{id}/announcements": TEXT,
    "POST tournaments/{id}/staff": {"username": "nobody", "role": "arbiter"},
    "DELETE tournaments/{id}/staff/{official}": None,
    f"PUT {_ENTRANT}": {"name": "Beetle"},
    f"POST {_ENTRANT}/disqualify": WHY,
    **dict.fromkeys(f"POST tournaments/{{id}}/{verb}" for verb in ("unpublish", "unstart", "staff/accept")),
    **dict.fromkeys(["POST tournaments/{id}/reopen", f"POST {_BOARD}/reopen", f"POST {_ENTRANT}/remove"], WHY),
    **{f"POST tournaments/{{id}}/{kind}/rename": {"old": "Red", "new": "Blue"} for kind in ("teams", "categories")},
    "PUT tournaments/{id}/seeding": {"order": [2, 1]} | WHY,
    f"PUT {_ENTRANT}/in-person": {"in_person": True},
    f"POST {_ENTRANT}/merge": {"duplicate": 2} | WHY,
    "PATCH tournaments/{id}/dates": {"rounds": [{"round": 1, "deadline": 2**42}]},
    "PATCH tournaments/{id}/page": {"prizes": "A cup."},
    "PUT tournaments/{id}/page/picture": b"GIF89a",
    **dict.fromkeys(["DELETE tournaments/{id}/page", "DELETE tournaments/{id}/page/picture"]),
    "POST page-previews": {"prizes": "A cup."},
    "POST tournaments/{id}/again": {},
    "PATCH series/{id}": {"name": "Another name"},
    "PUT series/{id}/weekly": {"day": 2, "time": "19:00", "time_zone": "Europe/Berlin"},
    **dict.fromkeys(["DELETE series/{id}/weekly", "DELETE series/{id}/corrections/{correction}"]),
    **dict.fromkeys(
        f"{method} series/{{id}}/{part}"
        for method in ("PUT", "DELETE")
        for part in ("skips/{date}", "evenings/{evening}", "seasons/{season}")
    ),
    "POST series/{id}/corrections": {"kind": "part", "entries": [{"evening": "none", "entrant": 1}]},
    "POST me/calendar": ELSEWHERE,
    "DELETE me/calendar": None,
    f"PUT {_BOARD}/deadline": {"deadline": 2**42},
    f"POST {_BOARD}/proposals": {},
    **dict.fromkeys([f"POST {_BOARD}/proposals/1/accept", f"DELETE {_BOARD}/proposals/1"]),
    f"PUT {_BOARD}/result": {"places": [2, 1]} | WHY,
    f"POST {_BOARD}/result/preview": {"places": [2, 1]},
    "POST cases/{id}/statements": TEXT,
    "POST cases/{id}/appeal": TEXT,
    "POST cases/{id}/withdraw": None,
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
    routes = {re.sub("{secret}|{invitation}", "unknown", re.sub("{board}|{proposal}", "1", route)) for route in routes}
    return routes - {call.partition("?")[0] for call in CALLS}


async def crawl(people, viewers, names, calls=CALLS):
    """Every answer, by viewer, call and address. `names` has the values for each {placeholder}; ids by their noun."""
    room = asyncio.Semaphore(8)

    async def answer(viewer, call, path):
        method, who, body = call.split()[0], viewers[viewer], CALLS[call]
        address = people.url + (path if path.startswith("/") else f"/api/v1/{path}")
        # Signing out would end the crawl.
        headers = bearer(None if call in ("DELETE sessions", "POST me/devices/end-others") else who)
        if method == "WS":
            async with people.session.ws_connect(address, headers=headers) as socket:
                if path == "live/ws":
                    # The calls and a player's inbox come from different services, in either order.
                    return sorted(await _listen(socket.receive_json, 2 if who else 1), key=lambda each: each["type"])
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
    return 1 if "broadcast" in path else 3 if path.startswith("matches") and "after" not in path else 0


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
