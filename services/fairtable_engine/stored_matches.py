"""What can be said of a match from the store alone, without its game's rules."""

from fairtable_domain.errors import game_not_installed, no_such_match
from fairtable_engine.storage import seal_stream
from fairtable_proto.v1.engine_pb2 import InspectResponse
from fairtable_record import Event
from fairtable_runtime.asyncutil import now
from fairtable_runtime.storage import EventStore


async def sealed_record(store: EventStore, match_id: str) -> bytes:
    """As it was last sealed before its spectator delay, for players and spectators alike."""
    entries = await store.read(match_id)
    if not entries or entries[0].topic != "created":
        raise no_such_match()
    created = Event.stored(entries[0].body).data
    until = now() - created.get("spectator_delay", 0)
    for seal in await store.read(seal_stream(match_id), desc=True):
        if Event.stored(entries[seal.version - 1].body).at <= until:
            return b"\n".join([*(entry.body for entry in entries[: seal.version]), seal.body, b""])
    raise game_not_installed(created["rules"])


async def last_inspection(store: EventStore, match_id: str) -> InspectResponse:
    """Its table as other services were last told of it. A match that has started is taken to have been played."""
    told = [fact.match_advanced for fact in await store.read_facts(match_id)]
    if not (tables := [news.table for news in told if news.HasField("table")]):
        raise no_such_match()
    return InspectResponse(table=tables[-1], seq=told[-1].seq, played=all(seat.id for seat in tables[-1].players))
