"""Table options, which come from strangers and may be of any shape."""

from collections.abc import Mapping
from typing import Any

from fairtable_rules.interface import Illegal, Unreadable
from fairtable_rules.messages import either, quoted, shown


def check_names(options: object, known: tuple[str, ...]) -> None:
    if not isinstance(options, Mapping):
        raise wrong_type("options", options, "an object of names and values")
    for name in options:
        if name not in known:
            raise Unreadable(
                f"there is no option {quoted(name)}; use {either(known)}",
                "unknown_option",
                option=shown(name),
                choices=" ".join(known),
            )


def count(options: Mapping[str, Any], name: str, *, default: int, most: int) -> int:
    value = options.get(name, default)
    if type(value) is not int:
        raise wrong_type(name, value, f"a whole number from 1 to {most}")
    if not 1 <= value <= most:
        raise Illegal(
            f"{name} must be from 1 to {most}, not {shown(value)}",
            "option_range",
            option=name,
            value=shown(value),
            least="1",
            most=str(most),
        )
    return value


def choice(options: Mapping[str, Any], name: str, choices: tuple[str, ...]) -> str:
    """The first choice is the default."""
    value = options.get(name, choices[0])
    if not isinstance(value, str):
        raise wrong_type(name, value, either(choices))
    if value not in choices:
        raise Illegal(
            f"{name} must be {either(choices)}, not {quoted(value)}",
            "option_choice",
            option=name,
            value=shown(value),
            choices=" ".join(choices),
        )
    return value


def wrong_type(name: str, value: object, wanted: str) -> Unreadable:
    return Unreadable(f"{name} must be {wanted}, not {quoted(value)}", "option_type", option=name, value=shown(value))
