"""The hashes of a match's events so far, which a player's `seen` must be among."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import islice


@dataclass(frozen=True, slots=True)
class EventHashes:
    """Immutable to its holder. A match's states all share one table, and each sees only its first `count` rows."""

    count: int = 0
    _places: dict[str, int] = field(default_factory=dict, compare=False, repr=False)

    def __contains__(self, hash: object) -> bool:
        return isinstance(hash, str) and self._places.get(hash, self.count) < self.count

    def and_then(self, hash: str) -> EventHashes:
        places = self._places
        if not self.count or len(places) > self.count:
            # Another event has followed this state already, such as one whose commit failed.
            places = dict(islice(places.items(), self.count))
        places[hash] = self.count
        return EventHashes(self.count + 1, places)
