"""What the appeals about a match mean for who may still change its result. Pure."""

from collections.abc import Iterable
from typing import NamedTuple

from fairtable_record.rulings import DECISIVE
from fairtable_review.disputes.case import Case


class Appeals(NamedTuple):
    against: frozenset[str]
    """Whose rulings were appealed. They have no further say in the match."""
    last_word: str | None
    """Who decided an appeal, or has ruled since. Nobody else changes the result, except a site admin."""


def appeals_in(cases: Iterable[Case]) -> Appeals:
    """`cases` are about one match."""
    cases = list(cases)
    appealed = [case for case in cases if _result_was_appealed(case)]
    against = frozenset(case.rulings[0]["by"]["id"] for case in appealed)
    if not any(case.status == "closed" for case in appealed):
        return Appeals(against, None)
    # Rulings stored without their `seq` are older than all that have one.
    latest = max((r for case in cases for r in case.rulings), key=lambda ruling: (ruling.get("seq", 0), ruling["at"]))
    return Appeals(against, latest["by"]["id"])


def _result_was_appealed(case: Case) -> bool:
    """An appeal about the clocks of a running match says nothing of how that match ends."""
    return not case.of_type("withdrawn") and any(
        not appeal.get("in_play") or any(ruling["kind"] in DECISIVE for ruling in case.rulings)
        for appeal in case.of_type("appealed")
    )
