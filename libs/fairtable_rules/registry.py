"""The installed games: each entry point of the group `fairtable.games` names the class of a game's rules.

A game is imported when it is first asked for. One that cannot be loaded is a `LoadFailure`, and the others run.
"""

import re
from collections import defaultdict
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any, NamedTuple

from fairtable_rules.game_info import GameInfo, describe
from fairtable_rules.interface import Rules, Unreadable
from fairtable_rules.messages import either, shown

GROUP = "fairtable.games"
OWN_DISTRIBUTIONS = ("fairtable", "fairtable-client")
"""Their games come first, and no other package can take those games' names."""
LONGEST_NAME = 28
"""A name goes into those of sockets, database schemas and hosts, which are all short."""
NAME = re.compile(rf"(?!.{{{LONGEST_NAME + 1}}})[a-z0-9]+(?:[-_][a-z0-9]+)*")


class LoadFailure(NamedTuple):
    game: str
    distribution: str
    why: str

    def __str__(self) -> str:
        return f"the game {self.game} of the package {self.distribution} cannot be loaded: {self.why}"


def games() -> tuple[str, ...]:
    """The name of each game that loads, without a version: fairtable's own, and then the others by name."""
    return tuple(game for game in _entries().usable if is_installed(game))


def is_installed(game: str) -> bool:
    return game in _entries().usable and isinstance(_load(game), GameInfo)


def is_built_in(game: str) -> bool:
    return game in _entries().built_in


def load_failures() -> tuple[LoadFailure, ...]:
    usable, refused, _ = _entries()
    return (*refused, *(found for game in usable if isinstance(found := _load(game), LoadFailure)))


def without_version(name: str) -> str:
    """`chess`, given `chess/1` or `chess`."""
    return name.partition("/")[0]


def info_for(name: str) -> GameInfo:
    """Of a game, given its name or the id of one of its versions."""
    game = without_version(name) if isinstance(name, str) else ""
    found = _load(game) if game in _entries().usable else None
    if isinstance(found, GameInfo) and (name == game or name in found.versions):
        return found
    game, choices = shown(name), [f"{one} ({info_for(one).rules.id})" for one in games()]
    advice = f"choose {either(choices)}" if choices else "none is installed"
    raise Unreadable(
        f'there is no game "{game}"; {advice}',
        "unknown_game",
        game=game,
        choices=" ".join(games()),
    )


def rules_for(name: str) -> Rules[Any]:
    """One version of a game (`name/1`), or its newest (`name`)."""
    info = info_for(name)
    return info.versions.get(name, info.rules)


def module_of(game: str) -> str:
    """What the game's entry point names. Its optional parts are found in that package."""
    return info_for(game).module


class _Entries(NamedTuple):
    usable: dict[str, EntryPoint]
    refused: list[LoadFailure]
    built_in: set[str]


@cache
def _entries() -> _Entries:
    found = _Entries({}, [], set())
    # By name and target: two packages that name the same class hold one game.
    rivals: dict[str, dict[str, EntryPoint]] = defaultdict(dict)
    for entry in sorted(entry_points(group=GROUP), key=lambda one: (not _is_own(one), one.name, _distribution(one))):
        if NAME.fullmatch(entry.name):
            rivals[entry.name].setdefault(entry.value, entry)
        else:
            why = f"a name has at most {LONGEST_NAME} characters of a-z and 0-9, with - or _ between words"
            found.refused.append(_failure(entry, why))
    for first, *others in (claims.values() for claims in rivals.values()):
        found.refused.extend(_clash(entry, first) for entry in others)
        # To choose between two strangers could replay one game's stored matches by the other's rules.
        if others and not _is_own(first):
            found.refused.append(_clash(first, others[0]))
        else:
            found.usable[first.name] = first
    found.built_in.update(game for game, entry in found.usable.items() if _is_own(entry))
    return found


@cache
def _load(game: str) -> GameInfo | LoadFailure:
    entry = _entries().usable[game]
    try:
        return describe(game, entry.load(), entry.module, _distribution(entry))
    except (Exception, SystemExit) as error:
        return _failure(entry, str(error) if type(error) is ValueError else f"{type(error).__name__}: {error}")


def _clash(entry: EntryPoint, rival: EntryPoint) -> LoadFailure:
    return _failure(entry, f"the package {_distribution(rival)} has a game of the same name")


def _failure(entry: EntryPoint, why: str) -> LoadFailure:
    return LoadFailure(shown(entry.name), shown(_distribution(entry)), " ".join(why.split())[:300])


def _distribution(entry: EntryPoint) -> str:
    return entry.dist.name if entry.dist else ""


def _is_own(entry: EntryPoint) -> bool:
    return _distribution(entry) in OWN_DISTRIBUTIONS
