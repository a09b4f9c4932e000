"""How long a player who fails the ready check is held back. Pure."""

from typing import Literal, NamedTuple

HOLD_SECONDS = (5, 30, 120, 600, 1800)
FORGIVEN_AFTER_MS = 3600 * 1000
"""One miss is forgiven for each such span after the latest hold."""

Why = Literal["missed", "left"]


class Hold(NamedTuple):
    misses: int = 0
    until: int = 0
    why: Why = "missed"

    def misses_at(self, at: int) -> int:
        return max(0, self.misses - max(0, at - self.until) // FORGIVEN_AFTER_MS)

    def after_miss(self, at: int, why: Why) -> "Hold":
        misses = min(self.misses_at(at) + 1, len(HOLD_SECONDS))
        return Hold(misses, at + 1000 * HOLD_SECONDS[misses - 1], why)

    def joined_with(self, other: "Hold", at: int) -> "Hold":
        """For an account that a guest has signed in to. The misses of both count."""
        misses = min(self.misses_at(at) + other.misses_at(at), len(HOLD_SECONDS))
        later = max(self, other, key=lambda hold: hold.until)
        return Hold(misses, max(later.until, at), later.why)
