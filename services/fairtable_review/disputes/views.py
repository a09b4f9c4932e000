"""A case as one reader may see it."""

from fairtable_review.disputes.case import Case, Json
from fairtable_review.disputes.permissions import CasePermissions

_LISTED = ("match", "game", "tournament", "round", "players", "seq", "ground")
_OF_A_STEP = ("type", "at", "by", "text", "seat", "kind", "places", "seats", "seconds", "branch", "next")


def listed(case: Case) -> Json:
    complaint = case.complaint
    return {name: complaint[name] for name in _LISTED} | {
        "id": case.id,
        "claimant": complaint["by"],
        "status": case.status,
        "raised_at": complaint["at"],
        "clocks_stopped": case.clocks_stopped,
        "arbiter": case.arbiter,
    }


async def whole(case: Case, permissions: CasePermissions, match_status: str, arbiter_wait: int) -> Json:
    party = permissions.reader in case.parties
    # A player's words may tell of their hand, so their rivals read them only afterwards.
    rivals = case.parties - {permissions.reader} if party and match_status in ("playing", "paused") else set()
    return listed(case) | {
        "steps": [_step(step, rivals) for step in case.steps if step["type"] != "released"],
        "match_status": match_status,
        "lapses_at": case.lapses_at(arbiter_wait),
        "not_stopped": case.complaint["not_stopped"],
        "may_rule": await permissions.may_rule(case),
        "may_appeal": party and case.status == "ruled",
        "may_speak": case.waiting,
    }


def _step(step: Json, rivals: set[str]) -> Json:
    withheld = step["by"] and step["by"]["id"] in rivals
    return {name: None if withheld and name == "text" else step.get(name) for name in _OF_A_STEP}
