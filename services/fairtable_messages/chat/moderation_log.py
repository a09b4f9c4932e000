"""What moderators have done, as events that hold no text, and the switches and silences that follow from them."""

import secrets
from collections.abc import Iterator

import orjson

from fairtable_api.chat import ChatSwitches
from fairtable_messages.chat.rooms import TournamentPeople
from fairtable_runtime.asyncutil import now
from fairtable_runtime.storage import LAST_KEY, EventRecord, EventStore, IndexRow

SWITCHED, SILENCED = "chat_switched", "chat_silenced"
DELETED, DISMISSED = "chat_message_deleted", "chat_report_dismissed"
SWITCHES = "chat_switches"
"""By tournament and switch."""
SILENCES = "chat_silences"
"""By scope, then a tournament's member key or, for the site, a player: when it ends."""


def event(topic: str, by: str, **data: object) -> EventRecord:
    return EventRecord(f"chat {secrets.token_hex(12)}", 1, topic, orjson.dumps({"at": now(), "by": by} | data))


def index(record: EventRecord) -> Iterator[IndexRow]:
    if record.topic == SWITCHED:
        data = orjson.loads(record.body)
        for switch, on in data["switches"].items():
            yield IndexRow(SWITCHES, f"{data['tournament']} {switch}", orjson.dumps(on))
    elif record.topic == SILENCED:
        data = orjson.loads(record.body)
        yield IndexRow(SILENCES, f"{data['scope']} {data['whom']}", b"%d" % data["until"] if data["until"] else None)


class ModerationLog:
    def __init__(self, store: EventStore) -> None:
        self._store = store

    async def add(self, record: EventRecord) -> None:
        await self._store.commit([record])

    async def switches(self, tournament: TournamentPeople) -> ChatSwitches:
        rows = await self._store.scan(SWITCHES, f"{tournament.id} ", f"{tournament.id} {LAST_KEY}")
        # Three or more who can talk can gang up on the leader, or show each other their hands.
        defaults = {"room": True, "tables": not tournament.race}
        return ChatSwitches(**defaults | {key.split()[1]: orjson.loads(on) for key, on in rows})

    async def silenced_until(self, scope: str, whom: str) -> int:
        """Zero if they are not silenced."""
        until = int(await self._store.get(SILENCES, f"{scope} {whom}") or 0)
        return until if until > now() else 0

    async def silences(self, scope: str) -> dict[str, int]:
        rows = await self._store.scan(SILENCES, f"{scope} ", f"{scope} {LAST_KEY}")
        return {key.split()[1]: int(until) for key, until in rows if int(until) > now()}
