"""What a slow clock means for a tournament's other settings. It applies to new commands, so old logs stay valid."""

from typing import Any

from fairtable_domain.slow_games import slow_move_ms
from fairtable_pairing.formats import FORMATS
from fairtable_record import Clock
from fairtable_runtime.rpc.errors import ApiError
from fairtable_tournament_log.settings import SETTINGS


def fit_to_pace(current: dict[str, Any], asked: dict[str, Any]) -> dict[str, Any]:
    """What was asked for, with a time to sit down that follows a new clock, unless that was asked for too."""
    wanted = current | asked
    before, after = _slow_move_ms(current), _slow_move_ms(wanted)
    if (
        after
        and not FORMATS[wanted["format"]].traits.in_rounds
        and (before, current["format"]) != (after, wanted["format"])
    ):
        detail = "an arena pairs those who are here now, so its clock cannot be slow; choose a format with rounds"
        raise ApiError("bad_tournament", detail, "slow_arena")
    if before == after:
        return asked
    seating = current["seating"]
    return {"seating": (after or SETTINGS["seating"].default) if seating == before else max(seating, after)} | asked


def fit_stages_to_pace(written: dict[str, Any]) -> list[dict[str, Any]]:
    """Its later stages, each with a time to sit down that follows its own clock."""
    before, fitted = written, []
    for terms in written["stages"]:
        fitted.append(fit_to_pace(before, terms))
        before = before | fitted[-1]
    return fitted


def _slow_move_ms(settings: dict[str, Any]) -> int:
    return slow_move_ms(Clock(per_move=settings["clock"].get("per_move", 0)))
