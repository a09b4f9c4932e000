"""Pairing seeds that the host cannot draw again. docs/reference/bundle.md has the derivation."""

import hashlib
import hmac
from collections.abc import Sequence
from dataclasses import dataclass, field

from fairtable_record import Event
from fairtable_record.canonical import canonical

SECRETS = 256
"""Of one tournament. Each is the hash of the next, so revealing one commits the host to a new one, which it had to
choose before it saw any nonce."""
REVEALING = ("finished", "cancelled")


def secret_at(last_secret: bytes, index: int) -> bytes:
    """The secret that is in force once `index` of them have been revealed."""
    secret = last_secret
    for _ in range(SECRETS - 1 - index):
        secret = hashlib.sha256(secret).digest()
    return secret


def seed_key(secret: bytes, tournament: str, nonces: Sequence[str]) -> bytes:
    return hmac.digest(secret, canonical([tournament, list(nonces)]), "sha256")


def round_seed(key: bytes, round: int) -> int:
    return int.from_bytes(hmac.digest(key, f"round {round}".encode(), "sha256")[:6])


@dataclass(slots=True)
class Seeds:
    """What the log says of them. A verifier can check it only once the secret is revealed."""

    commitment: str | None = None
    """The one in `created`. An older log has none."""
    nonces: list[str] = field(default_factory=list)
    """Every one from before the first start. Removing an entry leaves its nonce, or that would be a second draw."""
    nonces_fixed: bool = False
    revealed: int = 0
    by_round: dict[int, int] = field(default_factory=dict)
    """The seed of each round's first draft. It keeps that, also under a later secret."""

    @property
    def committed(self) -> bool:
        """Whether a secret is in force."""
        return self.commitment is not None and self.revealed < SECRETS

    def note(self, event: Event) -> None:
        """After the event's handler has accepted it."""
        if self.commitment is None:
            return
        if event.type == "started":
            self.nonces_fixed = True
        elif event.type == "paired":
            self.by_round.setdefault(event.data["round"], event.data["seed"])
        elif event.type in REVEALING:
            self.revealed += event.data.get("secret") is not None

    def add_nonce(self, nonce: str) -> None:
        if not self.nonces_fixed:
            self.nonces.append(nonce)
