"""Installs a game for one test as pip would, but with no pip: a folder with a `.dist-info`, put on the path.

A service test says `@pytest.mark.games("four-in-a-row")`. A unit test says `with installed(tmp_path, NAME):`.
A real platform or command is given `**environment_with(tmp_path, NAME)`.
"""

import importlib
import os
import sys
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

ROOT = Path(__file__).parents[2]
KNOWN = {
    "four-in-a-row": (ROOT / "examples/four-in-a-row", "four_in_a_row:FourInARow"),
    "high-card": (ROOT / "tests/support/games", "high_card:HighCard"),
    "take-away": (ROOT / "tests/support/games", "take_away:TakeAway"),
    "plain-high-card": (ROOT / "tests/support/games", "high_card:PlainHighCard"),
    "hop": (ROOT / "tests/support/games", "hop:Hop"),
}
"""By name, a game's folder and its entry point."""


def write_distribution(folder, distribution, entry_points):
    """`entry_points` is {NAME: "module:Class"}."""
    info = folder / f"{distribution.replace('-', '_')}-1.0.dist-info"
    info.mkdir(parents=True, exist_ok=True)
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {distribution}\nVersion: 1.0\n")
    lines = "".join(f"{name} = {target}\n" for name, target in entry_points.items())
    (info / "entry_points.txt").write_text(f"[fairtable.games]\n{lines}")


def _paths(folder, games):
    """Each game is a known name, or "NAME = module:Class" for a module in `folder` or one that tests can import."""
    paths = [folder]
    for game in games:
        name, _, target = game.partition(" = ")
        if not target:
            source, target = KNOWN[name]
            paths.append(source)
        # A folder of its own, so that a later call with the same `folder` can leave this game out.
        paths.append(folder / "installed" / name)
        write_distribution(paths[-1], name, {name: target})
    return [str(path) for path in paths]


def environment_with(folder, *games):
    return {"PYTHONPATH": os.pathsep.join([*_paths(folder, games), str(ROOT)])}


@contextmanager
def installed(folder, *games):
    """In this process, and in those that it starts. A running platform notices only when it is started again."""
    paths = _paths(folder, games)
    inherited = os.pathsep.join(filter(None, [*paths, os.environ.get("PYTHONPATH"), str(ROOT)]))
    try:
        with patch.object(sys, "path", [*paths, *sys.path]), patch.dict(os.environ, PYTHONPATH=inherited):
            forget_games()
            yield
    finally:
        forget_games()


def forget_games():
    """As a restart would: it empties the registry, and every cached function whose first parameter is `game`."""
    importlib.invalidate_caches()
    for name, module in list(sys.modules.items()):
        for cached in list(vars(module).values()) if name.startswith("fairtable_") else ():
            if type(cached).__name__ == "_lru_cache_wrapper":
                parameters = getattr(getattr(cached.__wrapped__, "__code__", None), "co_varnames", ())
                if name == "fairtable_rules.registry" or parameters[:1] == ("game",):
                    cached.cache_clear()
