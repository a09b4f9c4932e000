"""Where a tournament stands in the lists. A closed one is indexed, so that listing it does not read its log."""

import unicodedata
from collections.abc import Iterator
from itertools import product
from typing import Any

import orjson

from fairtable_runtime.storage.event_store import EventRecord
from fairtable_runtime.storage.recorder import IndexRow
from fairtable_tournament_log.state import Tournament
from fairtable_tournaments.views.listed import listed

LISTS, SUMMARIES, WITHHELD = "lists", "list_summaries", "withheld_closings"
CANCELLED = "cancelled_by_player"
LISTED = "listed"
PUBLIC = "public"
_FIRST = {"running": 2, "entry": 1}


def cursor_of(tournament: Tournament, lift: int = 0) -> str:
    """A list runs from the highest cursor down. Each step of `lift` puts one that is not over above all with fewer."""
    rank = _FIRST[tournament.status] + lift * len(_FIRST) if is_ahead(tournament) else 0
    return f"{rank}-{tournament.finished_at or tournament.created.at:015}-{tournament.id}"


def is_ahead(tournament: Tournament) -> bool:
    return tournament.status in _FIRST


def is_public(tournament: Tournament) -> bool:
    return not tournament.settings.private and tournament.status != "cancelled"


def searchable(name: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", name).casefold() if not unicodedata.combining(c))


def prefix_of(audience: str, game: str, status: str) -> str:
    """Each choice of filters has rows of its own, so a list never reads past what it leaves out."""
    return f"{audience} {game or '*'} {status or '*'} "


def records(before: Tournament | None, after: Tournament) -> list[EventRecord]:
    """For the commit that closes a tournament, changes a closed one, or opens it again."""
    old, new = before and _entry(before), _entry(after)
    if old == new:
        return []
    delay = after.settings.spectator_delay
    body = {"id": after.id, "old": old, "new": new, "public_at": delay and after.last.at + delay}
    if before and before.status != after.status == "cancelled":
        body["cancelled_at"] = after.last.at
    return [EventRecord(f"listing {after.id}", after.last.seq, LISTED, orjson.dumps(body))]


def rows(record: EventRecord) -> Iterator[IndexRow]:
    if record.topic == LISTED:
        change = orjson.loads(record.body)
        id, old, new = change["id"], change["old"], change["new"]
        found: dict[str, bytes | None] = dict.fromkeys(_keys(old)) if old else {}
        found |= dict.fromkeys(_keys(new), searchable(new["summary"]["name"]).encode()) if new else {}
        yield from (IndexRow(LISTS, key, name) for key, name in found.items())
        yield IndexRow(SUMMARIES, id, new and orjson.dumps(new["summary"]))
        if at := change.get("cancelled_at"):
            yield from (IndexRow(CANCELLED, f"{player} {at:015} {id}", id.encode()) for player in new["audiences"])
        if change["public_at"]:
            yield IndexRow(WITHHELD, f"{change['public_at']:015} {id}", id.encode())


def _entry(tournament: Tournament) -> dict[str, Any] | None:
    if not tournament.closed:
        return None
    # An invitation that was never accepted ends with its tournament.
    staff = (player for player, member in tournament.staff.items() if member.accepted)
    players = {*staff, *(entrant.player for entrant in tournament.entrants.values() if entrant.player)}
    return {
        "cursor": cursor_of(tournament),
        "audiences": sorted(players) + [PUBLIC] * is_public(tournament),
        "summary": listed(tournament).model_dump(mode="json"),
    }


def _keys(entry: dict[str, Any]) -> list[str]:
    filters = product(entry["audiences"], ("", entry["summary"]["game"]), ("", entry["summary"]["status"]))
    return [prefix_of(*chosen) + entry["cursor"] for chosen in filters]
