"""A service's part of `fairtable rebuild`. The platform is stopped, so facts come straight from their stores."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Sequence
from typing import NamedTuple

from fairtable_runtime.messaging.subscription import Subscription
from fairtable_runtime.storage.entries import unpacked
from fairtable_runtime.storage.event_store import PAGE_EVENTS, EventStore
from fairtable_runtime.storage.locations import StoreLocations
from fairtable_runtime.storage.recorder import Recorder

Step = Callable[[], Awaitable[bool]]
"""Makes one commit, and says whether there was anything to do."""


class Derivation(NamedTuple):
    topics: Collection[str] = ()
    group: str | None = None
    step: Step | None = None


async def rebuild(
    store: EventStore, stores: StoreLocations, subscriptions: Sequence[Subscription], derivation: Derivation
) -> str:
    """Cut short anywhere, it leaves a store that is whole and only behind, which a running service makes up for."""
    sources = [source for source in subscriptions if source.group == derivation.group]
    present = stores.names()
    logs = {source: stores.open(source.producer) for source in sources if source.producer in present}
    ends = {source: log.max_notification_id() or 0 for source, log in logs.items()}
    # What was consumed from a store that has since been lost, or put back to an earlier day, is the only copy.
    lost = [s.producer for s in sources if await store.position(s.name) > ends.get(s, 0)]
    if lost:
        events = await store.reindex()
        return f"indexes from {events} events; kept its copy of facts that {', '.join(lost)} no longer holds"
    events = await store.reindex(derivation.topics, [source.name for source in sources])
    writer = asyncio.create_task(store.run())
    count = sum([await _replay(store, source, log) for source, log in logs.items()])
    while derivation.step and await derivation.step():
        pass
    writer.cancel()
    return f"indexes from {events} events" + (f", and {count} facts read again" if sources else "")


async def _replay(store: EventStore, source: Subscription, log: Recorder) -> int:
    count = reached = 0
    while page := log.select_notifications(reached + 1, PAGE_EVENTS):
        facts, reached = [], page[-1].id
        for event in page:
            if (stored := unpacked(event.state)).HasField("fact"):
                stored.fact.position = event.id
                facts.append(stored.fact)
        if facts := [fact for fact in facts if source.wanted(fact)]:
            await source.deliver(store, facts, reached)
            count += len(facts)
    return count
