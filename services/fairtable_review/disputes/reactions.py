"""Adds steps to cases when the engine reports a ruling, a reassigned seat, or the end of a match."""

from collections.abc import Sequence

from fairtable_domain.match_settings import in_seconds
from fairtable_proto.v1.facts_pb2 import Fact
from fairtable_review.disputes.case import Json
from fairtable_review.disputes.open_case import players_of
from fairtable_review.disputes.repository import CaseRepository
from fairtable_runtime.storage import Tracking

_STEP_TYPES = {"pause": "stopped", "lapse": "lapsed", "look": "looked"}


class RulingHandler:
    def __init__(self, cases: CaseRepository) -> None:
        self._cases = cases

    def wants(self, fact: Fact) -> bool:
        advanced = fact.match_advanced
        disputed = (case.match == advanced.match for case in self._cases.waiting.values())
        return advanced.HasField("ruling") or advanced.reassigned or (advanced.table.status == "over" and any(disputed))

    async def react(self, facts: Sequence[Fact], position: Tracking) -> None:
        steps: list[tuple[str, Json]] = []
        for fact in facts:
            advanced = fact.match_advanced
            if advanced.reassigned:
                moved = {"type": "reassigned", "at": fact.at, "by": None, "players": players_of(advanced.table)}
                steps += [(case.id, moved) for case in await self._cases.listed_under(advanced.match)]
                continue
            if advanced.ruling.case:
                steps.append((advanced.ruling.case, _step(fact)))
            if advanced.ruling.kind not in ("pause", "look"):
                # The match has ended, or another case has started its clocks again.
                held = [c for c in self._cases.waiting.values() if c.match == advanced.match and c.clocks_stopped]
                released = {"type": "released", "at": fact.at, "by": None}
                steps += [(case.id, released) for case in held if case.id != advanced.ruling.case]
        await self._cases.add(steps, position)


def _step(fact: Fact) -> Json:
    ruling = fact.match_advanced.ruling
    by = {"id": ruling.by.id, "name": ruling.by.name} if ruling.by.id else None
    if type := _STEP_TYPES.get(ruling.kind):
        return {"type": type, "at": fact.at, "by": by, "seat": next(iter(ruling.seats), None)}
    return {
        "type": "ruled",
        "at": fact.at,
        "by": by,
        "seq": fact.match_advanced.seq,
        "text": ruling.why,
        "kind": ruling.kind,
        "places": list(ruling.places) or None,
        "seats": list(ruling.seats) or None,
        "seconds": in_seconds(ruling.ms) or None,
        "branch": ruling.branch or None,
        "next": ruling.next or None,
    }
