"""One match's secret, and the nonces that its first shuffle fixed."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from fairtable_runtime.rpc import ApiError

DRAWN, NONCES_FIXED, REVEALED = "secret_drawn", "shoe_cut", "secret_revealed"


@dataclass(frozen=True, slots=True)
class MatchSecret:
    version: int = 0
    secret: bytes = b""
    nonces: tuple[str, ...] | None = None
    revealed: bool = False

    def after(self, topic: str, data: dict[str, Any]) -> MatchSecret:
        state = replace(self, version=self.version + 1)
        if topic == DRAWN:
            return replace(state, secret=bytes.fromhex(data["secret"]))
        if topic == NONCES_FIXED:
            return replace(state, nonces=tuple(data["nonces"]))
        return replace(state, revealed=True)

    def check_shuffle(self, nonces: tuple[str, ...]) -> None:
        if self.revealed:
            raise ApiError("match_over", "the secret is revealed, so nothing more is shuffled")
        # Otherwise a caller could try nonces until it liked the deal.
        if self.nonces not in (None, nonces):
            raise ApiError("forbidden", "this match was first shuffled with other nonces")
