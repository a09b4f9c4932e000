"""What a site shows over HTTP, and what a backup of it holds."""

import gzip
import json
import re
from base64 import b64decode
from itertools import product
from urllib.error import HTTPError
from urllib.request import Request, urlopen

# A running match gets the outage back as a new event, so its latest frame moves on. Its earlier frames may not.
MOVING = ("seq", "hash", "at", "cause", "effects", "clocks")
GROWING = ("frames", "leaves")
# The release showed these two by the names that they had sat down with.
RENAMED = [("Renamed", "Polite"), ("Gone", "Closed account")]


def requests(site):
    """Each as the name of the player who asks, and the path."""
    public = ["keys", "matches", "tournaments", "archive", "archive/matches.csv", "log/leaves", "log/checkpoint"]
    yield from (("root", path) for path in [*public, "ratings/boop", "cases"])
    yield "judge", "cases"
    yield from (("judge", f"cases/{case}") for case in site["cases"])
    for name, player in site["players"].items():
        own = ("me", "session", "me/bots", "me/matches", "me/tournaments", "me/cases", "me/export", "queue")
        yield from ((name, path) for path in own)
        yield from (("root", f"players/{player['id']}{part}") for part in ("", "/events", "/matches", "/ratings"))
        # The release took a bot's id for a username, and refused it.
        if name != "bot":
            yield "root", f"archive?player={player['id']}"
    for match in site["finished"]:
        yield from (("root", f"matches/{match}{part}") for part in ("", "/record", "/replay", "/frames", "/cases"))
        yield "root", f"log/leaves?match={match}"
        yield "judge", f"matches/{match}/commentary"
    for match, names in site["running"].items():
        yield from ((name, f"matches/{match}{part}") for name in ("root", *names) for part in ("", "/frames"))
    for tournament in site["tournaments"].values():
        parts = ("", "/entrants", "/standings", "/standings/1", "/rounds/1", "/minutes", "/bundle", "/links.csv")
        yield from (("root", f"tournaments/{tournament}{part}") for part in (*parts, "/export.csv"))


def answer_to(url, path, token):
    try:
        reply = urlopen(Request(f"{url}/api/v1/{path}", headers={"Authorization": f"Bearer {token}"}), timeout=30)
    except HTTPError as refusal:
        return {"refused": [refusal.status, json.load(refusal)["code"]]}
    with reply:
        is_json = reply.headers.get_content_type() == "application/json"
        return json.load(reply) if is_json else reply.read().replace(url.encode(), b"")


def read(url, site):
    answers = {f"{name}: {path}": answer_to(url, path, site["players"][name]["token"]) for name, path in requests(site)}
    for match, names in site["running"].items():
        for name, field in product(("root", *names), MOVING):
            answers[f"{name}: matches/{match}"].pop(field, None)
    # A tag is an opaque hash of the answer, so it changes when an answer gains a field.
    for tournament, field in product(site["tournaments"].values(), ("now", "tag")):
        answers[f"root: tournaments/{tournament}"].pop(field, None)
    for field in ("at", "signature"):
        answers["root: log/checkpoint"].pop(field, None)
    return answers


def differences(old, new, where=""):
    """A new field is no difference, and nor is a later frame or leaf."""
    if isinstance(old, dict) and isinstance(new, dict):
        for name in old:
            if name not in new:
                yield f"{where} {name} is gone"
            else:
                now = new[name][: len(old[name])] if name in GROWING else new[name]
                yield from differences(old[name], now, f"{where} {name}".lstrip())
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, f"{where} {index}")
    elif old != new and not (where.endswith(" name") and (old, new) in RENAMED):
        yield f"{where} was {old!r:.200} and is {new!r:.200}"


def stored_names(backup):
    """The topics, streams, fields, indexes and positions of each store, with ids left out."""
    names = set()
    for file in backup.glob("stores/*.jsonl.gz"):
        store = file.name.partition(".")[0]
        for table, *row in map(json.loads, gzip.decompress(file.read_bytes()).splitlines()):
            if table != "stored_events":
                names.add(f"{store}: {table} {row[0]}")
                continue
            _, stream, _, topic, state = row
            names.add(f"{store}: topic {topic} in {re.sub(r'[^ ]*[0-9][^ ]*', 'ID', stream)}")
            if (body := b64decode(state)).startswith(b'{"'):
                names |= {f"{store}: topic {topic} has {field}" for field in json.loads(body)}
    return names
