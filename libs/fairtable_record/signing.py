"""The host's two signatures: a receipt for one event, and a seal for a whole record."""

from __future__ import annotations

from dataclasses import dataclass, fields
from typing import Any

from nacl.bindings import crypto_sign, crypto_sign_BYTES, crypto_sign_seed_keypair
from nacl.exceptions import CryptoError
from nacl.signing import VerifyKey

from fairtable_record.canonical import why_not_canonical
from fairtable_record.errors import Unsound, hex_bytes, quoted, required
from fairtable_record.event import Event


@dataclass(frozen=True, slots=True)
class Receipt:
    """The host's word that this event is on its disk."""

    match: str
    seq: int
    hash: str
    key: str
    signature: str

    @classmethod
    def checked(cls, line: dict[str, Any]) -> Receipt:
        receipt = cls(**_signed_fields(line))
        _check(_receipt_text(receipt), receipt, "receipt")
        return receipt


@dataclass(frozen=True, slots=True)
class Seal:
    """The host's word that at this time the record ended with this event."""

    match: str
    seq: int
    hash: str
    at: int
    key: str
    signature: str

    @classmethod
    def checked(cls, line: dict[str, Any]) -> Seal:
        seal = cls(**_signed_fields(line), at=required(line, "at", int))
        if unsigned := line.keys() - {field.name for field in fields(cls)}:
            raise Unsound(f"the seal holds {quoted(min(unsigned))}, which its signature does not cover")
        _check(_seal_text(seal, seal.at), seal, "seal")
        return seal


class SigningKey:
    """An Ed25519 key, made from its 32-byte seed."""

    def __init__(self, seed: bytes) -> None:
        public, self._secret = crypto_sign_seed_keypair(seed)
        self.public = public.hex()

    def sign(self, text: str) -> str:
        return crypto_sign(text.encode(), self._secret)[:crypto_sign_BYTES].hex()


class HostKey(SigningKey):
    def receipt(self, event: Event) -> Receipt:
        return Receipt(event.match, event.seq, event.hash, self.public, self.sign(_receipt_text(event)))

    def seal(self, last: Event, at: int) -> Seal:
        return Seal(last.match, last.seq, last.hash, at, self.public, self.sign(_seal_text(last, at)))


def holds(text: str, key: str, signature: str) -> bool:
    """Whether the key signed the text. Both are in hex; anything malformed does not hold."""
    try:
        VerifyKey(bytes.fromhex(key)).verify(text.encode(), bytes.fromhex(signature))
    except (CryptoError, ValueError):
        return False
    return True


def _receipt_text(of: Event | Receipt) -> str:
    return f"fairtable-receipt-1 {of.match} {of.seq} {of.hash}"


def _seal_text(of: Event | Seal, at: int) -> str:
    return f"fairtable-seal-1 {of.match} {of.seq} {of.hash} {at}"


def _signed_fields(line: dict[str, Any]) -> dict[str, Any]:
    if why := why_not_canonical(line):
        raise Unsound(why)
    return {
        "match": required(line, "match", str),
        "seq": required(line, "seq", int),
        "hash": hex_bytes(line, "hash", 32),
        "key": hex_bytes(line, "key", 32),
        "signature": hex_bytes(line, "signature", 64),
    }


def _check(text: str, signed: Receipt | Seal, what: str) -> None:
    if not holds(text, signed.key, signed.signature):
        raise Unsound(f"the {what}'s signature does not hold")
