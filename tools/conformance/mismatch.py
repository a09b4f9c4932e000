"""Where the rules and a vector part ways."""

from typing import Any

from fairtable_rules import Played, Rules, RulesError


class Mismatch(Exception):
    pass


def expect(what: str, got: object, wanted: object) -> None:
    if got != wanted:
        raise Mismatch(f"{what}: the rules give {got!r}, the vector {wanted!r}")


def play(rules: Rules[Any], state: Any, seat: int, action: str, where: str) -> Played[Any]:
    """Vectors hold actions in canonical form, so the rules must give the same text back."""
    try:
        played = rules.play(state, seat, action)
    except RulesError as error:
        raise Mismatch(f"{where}: the rules refuse {action!r}: {error}") from error
    expect(f"{where}, canonical form", played.action, action)
    return played
