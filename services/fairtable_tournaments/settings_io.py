"""Settings between HTTP, which has seconds and points, and the log, which have only whole numbers."""

from typing import Any

from fairtable_domain.display_names import tidy_name
from fairtable_domain.match_settings import in_seconds, rules_named
from fairtable_pairing.scoresheet import POINT
from fairtable_runtime.rpc.errors import ApiError
from fairtable_tournament_log.settings import default_settings

_DURATIONS = ("duration", "rest", "seating", "spectator_delay")


def points(units: int) -> float:
    return round(units / POINT, 4) if units % POINT else units // POINT


def initial_settings(game: str, asked: dict[str, Any]) -> dict[str, Any]:
    defaults = default_settings(rules_named(game), asked.get("format", "swiss"))
    return defaults | changes_to(defaults, asked)


def changes_to(written: dict[str, Any], asked: dict[str, Any]) -> dict[str, Any]:
    """Only what differs, so that a form may send every field."""
    wanted = asked | {name: round(asked[name] * 1000) for name in _DURATIONS if name in asked}
    if "name" in asked:
        wanted["name"] = tidy_name(asked["name"])
    if "clock" in asked:
        clock = {name: round(seconds * 1000) for name, seconds in asked["clock"].items()}
        wanted["clock"] = clock if "per_move" in clock else {"increment": 0} | clock
    if "scoring" in asked:
        scoring = {name: _in_units(value) for name, value in asked["scoring"].items()}
        rows = {len(row): row for row in written["scoring"]["places"] + scoring.get("places", [])}
        wanted["scoring"] = written["scoring"] | scoring | {"places": [rows[size] for size in sorted(rows)]}
    return {name: value for name, value in wanted.items() if written.get(name) != value}


def shown_settings(written: dict[str, Any]) -> dict[str, Any]:
    scoring = written["scoring"]
    awards = {name: points(units) for name, units in scoring.items() if name != "places"}
    return (
        {name: value for name, value in written.items() if name != "rules"}
        | {name: in_seconds(written[name]) for name in _DURATIONS}
        | {
            "clock": {name: in_seconds(ms) for name, ms in written["clock"].items()},
            "scoring": awards | {"places": [[points(units) for units in row] for row in scoring["places"]]},
            "starts_at": written["starts_at"] or None,
        }
    )


def _in_units(value: Any) -> Any:
    if isinstance(value, list):
        return [_in_units(item) for item in value]
    if abs(value * 100 - round(value * 100)) > 1e-6:
        raise ApiError("bad_tournament", f"a score is in whole hundredths, which {value} is not")
    return round(value * 100) * (POINT // 100)
