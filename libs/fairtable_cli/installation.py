"""Which package the command came in, and which commands can run with it on this system."""

import sys
from importlib.metadata import distributions
from importlib.util import find_spec

PLATFORM, CLIENT = "fairtable", "fairtable-client"
CLIENT_COMMANDS = ("play", "watch", "verify", "replay", "standings", "season", "audit", "new-game", "check-game")
"""They run on every system, with either package."""

_WITH_HOUSE_BOTS = ("up", "demo", "duel")


def versions() -> dict[str, str]:
    """Of each of the two packages that is installed."""
    return {name: found.version for name in (PLATFORM, CLIENT) for found in distributions(name=name)}


def why_not(command: str, installed: dict[str, str]) -> str | None:
    """Why the command cannot run here, and the way out."""
    if len(set(installed.values())) > 1:
        return (
            f"{PLATFORM} {installed[PLATFORM]} and {CLIENT} {installed[CLIENT]} have overwritten each other's files;"
            f" run `pip uninstall {PLATFORM} {CLIENT}`, and install one of them again"
        )
    if command in CLIENT_COMMANDS:
        return None
    if sys.platform == "win32" and command != "duel":
        return f"`{command}` does not run on Windows; a site needs Linux or macOS, so use WSL or the containers"
    if PLATFORM not in installed:
        return (
            f"`{command}` needs the whole platform, and only {CLIENT} is installed; run `pip uninstall {CLIENT}`,"
            " and then `pip install git+URL` with the repository's URL, or `pip install .` in a copy of it"
        )
    if command in _WITH_HOUSE_BOTS and not find_spec("numba"):
        return f"`{command}` needs numba, which is not installed; on an Intel Mac it needs Python 3.13 or earlier"
    return None
