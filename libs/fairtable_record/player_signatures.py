"""A player's signature on entering, sitting down, acting or resigning: what is signed, and how it is checked."""

import os
from collections.abc import Container, Mapping
from typing import Any, Self

from fairtable_record.errors import Unsound, hex_bytes, optional, required
from fairtable_record.signing import SigningKey, holds

SIGNED_TYPES = ("seated", "acted", "resigned")


class BadSignature(Unsound):
    """The signature is malformed, or is not the signer's for this event."""


class UnknownHistory(Unsound):
    """`seen` is the hash of no earlier event."""


def entry_text(tournament: str, player: str, nonce: str) -> str:
    return f"fairtable-key-1 {tournament} {player} {nonce}"


def sit_text(match: str, player: str, nonce: str) -> str:
    return f"fairtable-sit-1 {match} {player} {nonce}"


def act_text(match: str, seat: int, step: int, seen: str, action: str) -> str:
    return f"fairtable-act-1 {match} {seat} {step} {seen} {action}"


def resign_text(match: str, seat: int, seen: str) -> str:
    return f"fairtable-resign-1 {match} {seat} {seen}"


class PlayerKey(SigningKey):
    """One device's key. Each method gives the fields to add to a request, which are also those of its event."""

    @classmethod
    def generate(cls) -> Self:
        return cls(os.urandom(32))

    def enter(self, tournament: str, player: str, nonce: str = "") -> dict[str, str]:
        return self._fields(entry_text(tournament, player, nonce))

    def sit(self, match: str, player: str, nonce: str) -> dict[str, str]:
        return self._fields(sit_text(match, player, nonce))

    def act(self, match: str, seat: int, step: int, seen: str, action: str) -> dict[str, str]:
        return self._fields(act_text(match, seat, step, seen, action)) | {"seen": seen}

    def resign(self, match: str, seat: int, seen: str) -> dict[str, str]:
        return self._fields(resign_text(match, seat, seen)) | {"seen": seen}

    def _fields(self, text: str) -> dict[str, str]:
        return {"signer": self.public, "signature": self.sign(text)}


def check_signature(match: str, type: str, data: Mapping[str, Any], earlier: Container[str]) -> None:
    """Raises `BadSignature` or `UnknownHistory`. `earlier` holds the hashes of the events before this one.

    It needs no rules, so it also serves for a game that is not known. An unsigned event passes.
    """
    if type not in SIGNED_TYPES:
        return
    try:
        seen = hex_bytes(data, "seen", 32) if type != "seated" and data.get("seen") is not None else None
        if data.get("signer") is not None or data.get("signature") is not None:
            check_all_given(type, data)
            _check_holds(_text(match, type, data), data)
    except Unsound as error:
        raise BadSignature(str(error)) from None
    if seen and seen not in earlier:
        raise UnknownHistory("`seen` is not the hash of an earlier event: the player saw another history")


def check_entry_signature(tournament: str, player: str, data: Mapping[str, Any]) -> None:
    """Raises `BadSignature`. Or a rival could enter with your key, and their moves would seem forged."""
    if data.get("signer") is None and data.get("signature") is None:
        return
    try:
        _check_holds(entry_text(tournament, player, optional(data, "nonce", str) or ""), data)
    except Unsound as error:
        raise BadSignature(str(error)) from None


def _check_holds(text: str, data: Mapping[str, Any]) -> None:
    signer, signature = hex_bytes(data, "signer", 32), hex_bytes(data, "signature", 64)
    if not holds(text, signer, signature):
        raise Unsound(f"the player's signature does not hold: key {signer} did not sign this")


def check_all_given(type: str, data: Mapping[str, Any]) -> None:
    names = ("signer", "signature") if type == "seated" else ("signer", "signature", "seen")
    if missing := [f"`{name}`" for name in names if data.get(name) is None]:
        raise BadSignature(f"the player's signature is not whole: it lacks {' and '.join(missing)}")


def _text(match: str, type: str, data: Mapping[str, Any]) -> str:
    if type == "seated":
        return sit_text(match, required(data, "player", str), required(data, "nonce", str))
    seat = required(data, "seat", int)
    if type == "resigned":
        return resign_text(match, seat, data["seen"])
    action = optional(data, "sent", str) or required(data, "action", str)
    return act_text(match, seat, required(data, "step", int), data["seen"], action)
