"""What the engine signs. No signature leaves it before its event is on disk."""

from collections.abc import Sequence
from typing import Any

import orjson

from fairtable_engine.live_match import LiveMatch
from fairtable_record import Event, HostKey, Match, Succession


class Signer:
    def __init__(self, key: HostKey, successions: Sequence[Succession] = ()) -> None:
        self.key, self.successions = key, successions

    def answer(self, event: Event, **fields: Any) -> bytes:
        return orjson.dumps({**fields, "event": event, "receipt": self.key.receipt(event)})

    def seal(self, match: Match) -> bytes:
        """Empty unless the record is complete. Dated by the last event, it is the same whenever it is made."""
        return orjson.dumps(self.key.seal(match.last, match.last.at)) if match.complete else b""

    def record(self, live: LiveMatch) -> bytes:
        return b"\n".join([*(event.line() for event in live.events), live.seal, b""])

    def successions_since_seal(self, live: LiveMatch) -> Sequence[Succession]:
        if not (self.successions and live.match.complete):
            return ()
        return self.successions_since(orjson.loads(live.seal)["key"])

    def successions_since(self, key: str) -> Sequence[Succession]:
        return next((self.successions[n:] for n, s in enumerate(self.successions) if s.old == key), ())
