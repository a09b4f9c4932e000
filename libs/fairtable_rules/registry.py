"""Every published version of every game."""

from typing import Any

from fairtable_rules.boop import Boop
from fairtable_rules.bugrace import BugRace
from fairtable_rules.interface import Rules, Unreadable
from fairtable_rules.messages import either, shown

# Oldest first, so that a game's bare name ends up meaning its newest version.
_PUBLISHED: tuple[Rules[Any], ...] = (
    Boop(),
    BugRace(),
)

_NEWEST = {rules.id.partition("/")[0]: rules for rules in _PUBLISHED}
_BY_NAME = _NEWEST | {rules.id: rules for rules in _PUBLISHED}


def games() -> tuple[str, ...]:
    """The name of each game, without a version."""
    return tuple(_NEWEST)


def rules_for(name: str) -> Rules[Any]:
    """One version of a game (`boop/1`), or its newest (`boop`)."""
    if isinstance(name, str) and name in _BY_NAME:
        return _BY_NAME[name]
    game = shown(name)
    choices = [f"{bare} ({rules.id})" for bare, rules in _NEWEST.items()]
    raise Unreadable(
        f'there is no game "{game}"; choose {either(choices)}',
        "unknown_game",
        game=game,
        choices=" ".join(_NEWEST),
    )
