"""A game's rules for people: the `rules.LANG.md` of its package, as a tree in which no markup can hide."""

from functools import cache

from fairtable_api.games import GameRules
from fairtable_domain.markup import tree_of
from fairtable_domain.match_settings import game_named
from fairtable_gateway.matches.game_list import described
from fairtable_rules.optional_parts import optional_folder
from fairtable_runtime.rpc import ApiError

MOST_CHARACTERS = 100_000


def rules_text(game: str, language: str) -> GameRules:
    """In that language, or else in English, or else in one that it has."""
    written = described(game_named(game)).files.rules
    if not written:
        raise ApiError("not_found", f"{game} has no rules text")
    return _read(game, next(one for one in (language, "en", min(written)) if one in written))


@cache
def _read(game: str, language: str) -> GameRules:
    folder, name = optional_folder(game, "messages"), f"rules.{language}.md"
    text = (folder / name).read_bytes().decode("utf-8-sig", "replace") if folder else ""
    if len(text) > MOST_CHARACTERS:
        raise ApiError("invalid", f"{game}'s {name} has more than {MOST_CHARACTERS} characters")
    return GameRules(language=language, text=tree_of(text, name))
