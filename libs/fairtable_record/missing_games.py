"""What a verifier says of a game that it lacks."""

import re
from typing import Any

from fairtable_record.errors import Unknown, quoted
from fairtable_rules import info_for, is_installed
from fairtable_rules.registry import NAME, is_built_in, load_failures, without_version

_PACKAGE = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,63}")


def package_field(rules_id: str) -> dict[str, str]:
    """For the data of a `created`, so that its reader can be told what to install. Built-in games need none."""
    game = without_version(rules_id)
    return {} if is_built_in(game) else {"package": info_for(game).distribution}


def missing_game(rules_id: str, created: dict[str, Any]) -> Unknown:
    """Anyone can write a file, so this gives no command to paste, and repeats only a well-formed name."""
    game, package = without_version(rules_id), created.get("package")
    failure = next((failure for failure in load_failures() if failure.game == game), None)
    if is_installed(game):
        info = info_for(game)
        why = f"it is {quoted(rules_id)}, but {info.rules.id} is installed; try another release of {info.distribution}"
    elif failure:
        why = str(failure)
    elif not NAME.fullmatch(game):
        why = f"no game can be called {quoted(rules_id)}"
    else:
        named = isinstance(package, str) and _PACKAGE.fullmatch(package)
        which = f"its package, which the file calls {package}," if named else "its package (the host can name it)"
        why = (
            f"the game {game} is not installed here; install {which} beside fairtable, and check again."
            " A package runs code, so take it only from a source that you trust"
        )
    return Unknown(why, "game", quoted(rules_id))
