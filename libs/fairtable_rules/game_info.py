"""What the platform knows of a game: its rules, and each optional member of their class or else its default."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Final

from fairtable_rules.interface import Json, Rules
from fairtable_rules.scoring import general_scoring, read_scoring

METHODS: Final = ("start", "awaiting", "legal", "play", "deal", "time_out", "resign", "view", "preview")
MOST_SEATS: Final = 12

_BANKS: Final = ({"initial": 300, "increment": 3}, {"initial": 180, "increment": 2}, {"initial": 600, "increment": 5})
_TIMES_PER_MOVE: Final = ({"per_move": 60}, {"per_move": 30}, {"per_move": 120})
_WEEK: Final = 7 * 24 * 3600
_MODE: Final = re.compile(r"[A-Za-z0-9_-]{1,32}")


@dataclass(frozen=True, slots=True)
class GameInfo:
    game: str
    """Its entry point's name, such as `four-in-a-row`."""
    module: str
    """What the entry point names. The game's optional parts are found in that package."""
    distribution: str
    """The name that pip knows it by."""
    rules: Rules[Any]
    """The newest version. It has every member of `Rules`, also those that its class leaves out."""
    versions: Mapping[str, Rules[Any]]
    """By id: the newest, and those whose classes it lists as `earlier_versions`."""
    tagline: str
    """One line for the lobby. By default there is none."""
    clocks: tuple[Json, ...]
    """Those on offer, as HTTP takes them. The first is the default."""
    scoring: Json
    """A tournament's default, in points: `places`, `forfeit_win`, `bye`, `requested_bye` and `no_show`."""
    secrets: bool
    """Whether a seat may see what spectators do not. By default, a game with chance is taken to."""


def describe(game: str, rules_class: Any, module: str = "", distribution: str = "") -> GameInfo:
    """Raises `ValueError`, with what the game's author must change."""
    rules = _completed(game, rules_class)
    earlier = [_completed(game, one) for one in getattr(rules, "earlier_versions", ())]
    versions = {one.id: one for one in (rules, *earlier)}
    if len(versions) <= len(earlier):
        raise ValueError("each of `earlier_versions` needs an `id` of its own")
    return GameInfo(
        game=game,
        module=module,
        distribution=distribution,
        rules=rules,
        versions=versions,
        tagline=_member(rules, "tagline", str, ""),
        clocks=_clocks(rules),
        scoring=read_scoring(getattr(rules, "scoring", None) or general_scoring(rules.seat_counts), rules.seat_counts),
        secrets=_member(rules, "secrets", bool, rules.chance),
    )


def _completed(game: str, rules_class: Any) -> Rules[Any]:
    if not isinstance(rules_class, type):
        raise ValueError(f"it must name a class, not a {type(rules_class).__name__}")
    rules: Any = rules_class()
    missing = [name for name in ("id", "seat_counts") if not hasattr(rules, name)]
    if missing := missing + [name for name in METHODS if not callable(getattr(rules, name, None))]:
        raise ValueError(f"{rules_class.__name__} lacks {', '.join(f'`{name}`' for name in missing)}")
    defaults = {
        "title": re.sub("[-_]", " ", game).capitalize(),
        "modes": {"standard": {}},
        # A commitment that is never used does no harm, and any game can be played with a time for each decision.
        "chance": True,
        "time_bank": False,
    }
    if left_out := {name: value for name, value in defaults.items() if not hasattr(rules, name)}:
        rules = type(rules_class.__name__, (rules_class,), left_out | {"__module__": rules_class.__module__})()
    _check(game, rules)
    return rules  # type: ignore[no-any-return]


def _check(game: str, rules: Rules[Any]) -> None:
    if not re.fullmatch(rf"{re.escape(game)}/[0-9]{{1,6}}", _member(rules, "id", str)):
        raise ValueError(f'`id` must be the name of its entry point and a version, as "{game}/1", not "{rules.id}"')
    counts = rules.seat_counts
    sound = isinstance(counts, tuple | list) and all(type(one) is int and 1 <= one <= MOST_SEATS for one in counts)
    if not (sound and counts and len(set(counts)) == len(counts)):
        raise ValueError(f"`seat_counts` must be a tuple of distinct numbers from 1 to {MOST_SEATS}, such as (2,)")
    if not 1 <= len(_member(rules, "title", str)) <= 64:
        raise ValueError("`title` must have 1 to 64 characters")
    for name in ("chance", "time_bank"):
        _member(rules, name, bool)
    modes = _member(rules, "modes", Mapping)
    named = all(isinstance(mode, str) and _MODE.fullmatch(mode) for mode in modes)
    if not (modes and named and all(isinstance(options, Mapping) for options in modes.values())):
        raise ValueError('`modes` must give the options of each mode by a one-word name, as {"standard": {}}')
    json.dumps([dict(options) for options in modes.values()])


def _member(rules: Rules[Any], name: str, kind: type, default: Any = None) -> Any:
    value = getattr(rules, name, default)
    if not isinstance(value, kind):
        raise ValueError(f"`{name}` must be a {kind.__name__}, not a {type(value).__name__}")
    return value


def _clocks(rules: Rules[Any]) -> tuple[Json, ...]:
    clocks = getattr(rules, "clocks", None) or (_BANKS if rules.time_bank else _TIMES_PER_MOVE)
    if not all(_is_clock(clock, rules.time_bank) for clock in clocks):
        raise ValueError(
            'each of `clocks` must be like {"per_move": 30}, or with `time_bank` like {"initial": 300, "increment": 3},'
            " in whole seconds"
        )
    return tuple(dict(clock) for clock in clocks)


def _is_clock(clock: object, time_bank: bool) -> bool:
    if not isinstance(clock, Mapping) or any(type(seconds) is not int for seconds in clock.values()):
        return False
    if clock.keys() == {"initial", "increment"}:
        return time_bank and 1 <= clock["initial"] <= _WEEK and 0 <= clock["increment"] <= 3600
    return clock.keys() == {"per_move"} and 1 <= clock["per_move"] <= _WEEK
