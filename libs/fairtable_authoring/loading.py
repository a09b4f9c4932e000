"""Loads a game as the platform does, and says what stands in the way."""

import json
from importlib.metadata import entry_points
from typing import get_args

from fairtable_authoring.guard import Broken, Stuck, Watchdog, guarded, trace_of
from fairtable_rules import Unreadable
from fairtable_rules.messages import quoted
from fairtable_rules.optional_parts import ModuleName, optional_folder, optional_module
from fairtable_rules.registry import GROUP, info_for, load_failures, without_version

LONGEST_IMPORT = 20.0


def check_loading(name: str, watchdog: Watchdog) -> list[str]:
    """Raises `Broken`. Returns notes on what could not be loaded here, through no fault of the game."""
    game, longest_call = without_version(name), watchdog.longest_call
    watchdog.longest_call = LONGEST_IMPORT
    try:
        guarded(watchdog, _load_rules, name, game)
        _check_messages(game)
        return [note for module in get_args(ModuleName) if (note := guarded(watchdog, _import, game, module))]
    except Broken:
        raise
    except Stuck as error:
        raise Broken(f"It has not been imported after {LONGEST_IMPORT:g} seconds.", trace=trace_of(error)) from None
    except (Exception, SystemExit) as error:
        raise Broken(f"To load it raises {type(error).__name__}: {error}", trace=trace_of(error)) from None
    finally:
        watchdog.longest_call = longest_call


def _load_rules(name: str, game: str) -> None:
    entries = entry_points(group=GROUP)
    if game not in entries.names:
        raise Broken(
            f"No game {quoted(game)} is installed; there are {', '.join(sorted(entries.names))}. In the game's folder,"
            " run `pip install --editable .`, and run it again after any change to pyproject.toml."
        )
    entry = entries[game]
    try:
        # The registry keeps only an error's text, and the author needs its traceback.
        loaded = entry.load()
    except (ModuleNotFoundError, AttributeError) as error:
        if trace_of(error):
            raise
        why = f"Its entry point in pyproject.toml names {entry.value}, which is not there: {error}."
        raise Broken(f"{why} After a change to pyproject.toml, run `pip install --editable .` again.") from None
    if isinstance(loaded, type):
        loaded()
    try:
        info_for(name)
    except Unreadable as error:
        why = next((failure.why for failure in load_failures() if failure.game == game), str(error))
        raise Broken(f"It cannot be used: {why}.") from None


def _check_messages(game: str) -> None:
    folder = optional_folder(game, "messages")
    for file in folder.iterdir() if folder else ():
        try:
            text = file.read_text(encoding="utf-8") if file.name.endswith((".json", ".md")) else ""
            messages = json.loads(text) if file.name.endswith(".json") else {}
        except ValueError as error:
            raise Broken(f"messages/{file.name} cannot be read: {error}") from None
        if not (isinstance(messages, dict) and all(isinstance(message, str) for message in messages.values())):
            raise Broken(f'messages/{file.name} must be one flat object of texts, such as {{"title": "Go"}}.')


def _import(game: str, module: ModuleName) -> str | None:
    try:
        optional_module(game, module)
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] == info_for(game).module.partition(".")[0]:
            raise
        return f"its module `{module}` was not loaded, since {error.name} is not installed here. A site needs it."
    return None
