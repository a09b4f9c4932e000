"""Results, clocks and times in words."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from fairtable_record.rulings import CLOSED_BY_ADMIN, IDLE

_HOW = {"time": " on time", "resignation": " by resignation", "forfeit": " by forfeit", "ruling": " by a ruling"}
_REMOVALS = {
    "disqualified": " by disqualification",
    "banned": " after a ban",
    "account_closed": " after an account was closed",
}
_ANNULMENTS = {
    IDLE: "no result: annulled, because a move was never made",
    CLOSED_BY_ADMIN: "no result: an admin of the site closed the table",
}
_RULINGS = {
    "dismiss": "the claim is dismissed",
    "resume": "play goes on",
    "add_time": "time is added",
    "result": "the result is set",
    "annul": "the match is annulled",
    "replay": "the match is to be played again",
    "look": "the arbiter looked at a player's view",
}
_DAY = 24 * 3600
_ENDINGS = {1: "st", 2: "nd", 3: "rd"}


def outcome(places: Sequence[int] | None, reason: str | None, names: Sequence[str], removal: str | None = None) -> str:
    if not places and reason == "ruling":
        return _ANNULMENTS.get(removal or "", "no result, by a ruling")
    if not places:
        return "no result: the table was abandoned"
    how = _HOW.get(reason or "", "")
    if reason == "resignation" and removal:
        how = _REMOVALS.get(removal, " by a player's removal")
    ranking = sorted(zip(places, names, strict=False), key=lambda entry: entry[0])
    if sorted(places) == [1, 2]:
        return f"{ranking[0][1]} beats {ranking[1][1]}{how}"
    if list(places) == [1, 1]:
        return f"{names[0]} and {names[1]} draw{how}"
    return ", ".join(f"{place}{_ENDINGS.get(place, 'th')} {name}" for place, name in ranking) + (how and f",{how}")


def ruling_outcome(kind: str, places: Sequence[int] | None, names: Sequence[str]) -> str:
    if kind == "result" and places:
        return f"the result is set: {outcome(places, None, names)}"
    return _RULINGS.get(kind, kind)


def seat_names(names: Sequence[str | None]) -> list[str]:
    """Guests choose their names freely, so two may share one."""
    return [
        f"Seat {seat}" if not name else f"{name} (seat {seat})" if names.count(name) > 1 else name
        for seat, name in enumerate(names)
    ]


def duration(seconds: float) -> str:
    """Such as `90 s`, `1 h 30 min` or `3 days`."""
    if seconds < 120:
        return f"{seconds:g} s"
    if not seconds % _DAY:
        return counted(int(seconds // _DAY), "day")
    parts, left = [], round(seconds)
    for unit, size in ("d", _DAY), ("h", 3600), ("min", 60), ("s", 1):
        count, left = divmod(left, size)
        parts += [f"{count} {unit}"] if count else []
    return " ".join(parts)


def clock_text(ms: float) -> str:
    minutes, seconds = divmod(int(max(0, ms) + 999) // 1000, 60)
    if minutes >= 60:
        return duration((minutes // 60 * 60 if minutes >= 24 * 60 else minutes) * 60)
    return f"{minutes}:{seconds:02}"


def clocks_line(clocks: Sequence[float], names: Sequence[str]) -> str:
    return " · ".join(f"{name} {clock_text(ms)}" for name, ms in zip(names, clocks, strict=False))


def time_control(initial: float = 0, increment: float = 0, per_move: float = 0) -> str:
    """From seconds."""
    if per_move:
        return f"{duration(per_move)} a move"
    bank = f"{initial / 60:g} min" if initial < 3600 else duration(initial)
    return f"{bank} + {duration(increment)}" if initial else "no clock"


def moment(ms: int) -> str:
    try:
        return f"{datetime(1970, 1, 1, tzinfo=UTC) + timedelta(milliseconds=ms):%Y-%m-%d %H:%M:%S} UTC"
    except OverflowError:
        return f"{ms} ms after 1970"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
