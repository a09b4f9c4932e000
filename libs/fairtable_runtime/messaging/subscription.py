"""What a service does with one producer's facts, and the dead letters: those that it can never handle."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from eventsourcing.persistence import Tracking

from fairtable_proto.v1.facts_pb2 import Fact
from fairtable_runtime.rpc.errors import Retryable
from fairtable_runtime.storage.event_store import DEAD_LETTER, EventRecord, EventStore

log = logging.getLogger(__name__)

Reaction = Callable[[Sequence[Fact], Tracking], Awaitable[None]]
"""Commits the position together with its effect. If it raises `Retryable`, it is given the facts again."""


class Subscription(NamedTuple):
    producer: str
    wanted: Callable[[Fact], bool]
    react: Reaction
    group: str = ""
    """Keeps the position apart from that of another subscription to the same producer."""
    every_move: bool = False
    """Whether it needs the facts that are for spectators only."""

    @property
    def name(self) -> str:
        """What its position is stored under."""
        return f"{self.producer} {self.group}".strip()

    async def deliver(self, store: EventStore, facts: Sequence[Fact], reached: int) -> int:
        """A fact that fails for good must not hold up those behind it. Returns how many became dead letters."""
        try:
            await self.react(facts, Tracking(self.name, reached))
            return 0
        except Retryable:
            raise
        except Exception as error:
            if len(facts) == 1:
                await self._add_dead_letter(store, facts[0], reached, error)
                return 1
        failed = 0
        for fact in facts:
            # The reaction may have committed some before it failed.
            if fact.position > await store.position(self.name):
                failed += await self.deliver(store, [fact], fact.position)
        return failed

    async def count_dead_letters(self, store: EventStore) -> int:
        last = await store.read(f"{DEAD_LETTER} {self.name}", limit=1, desc=True)
        return last[0].version if last else 0

    async def _add_dead_letter(self, store: EventStore, fact: Fact, reached: int, error: Exception) -> None:
        log.error("fact %d of %s cannot be handled, and is set aside", fact.position, self.producer, exc_info=error)
        number = await self.count_dead_letters(store) + 1
        letter = EventRecord(f"{DEAD_LETTER} {self.name}", number, DEAD_LETTER, fact.SerializeToString())
        passed = reached <= await store.position(self.name)
        await store.commit([letter], None if passed else Tracking(self.name, reached))
