"""What a table may be opened with. The engine and the queues refuse the same things in the same words."""

from typing import Any

from fairtable_domain.errors import refused_by_rules
from fairtable_proto.v1.common_pb2 import Clock
from fairtable_record.settings import LOOK
from fairtable_rules import Rules, RulesError, rules_for
from fairtable_rules.registry import without_version
from fairtable_runtime.rpc import ApiError


def rules_named(game: str) -> Rules[Any]:
    try:
        return rules_for(game)
    except RulesError as error:
        raise refused_by_rules("bad_table", error) from None


def game_named(game: str) -> str:
    """The game of some version of its rules: `chess` for `chess/1`."""
    return without_version(rules_named(game).id)


def check_clock(rules: Rules[Any], clock: Clock) -> None:
    if clock.per_move_ms and (clock.initial_ms or clock.increment_ms):
        raise ApiError("bad_table", "a clock has either `per_move`, or `initial` and `increment`")
    if clock.increment_ms and not clock.initial_ms:
        raise ApiError("bad_table", "a clock with an `increment` needs an `initial` time")
    if clock.initial_ms and not rules.time_bank:
        detail = f'{rules.title} gives a time for each decision, never a bank: use {{"per_move": 30}}'
        raise ApiError("bad_table", detail, "no_time_bank")


def in_seconds(ms: int) -> float:
    return ms / 1000 if ms % 1000 else ms // 1000


def look_field(look: str) -> dict[str, str]:
    """For an event's data. No look, no field."""
    if look and not LOOK.fullmatch(look):
        raise ApiError("invalid", "`look`: it has at most 32 characters of a-z, 0-9 and -")
    return {"look": look} if look else {}
