"""Which gateways are alive. While one is missing, the players behind it cannot move, although the others can."""

MAX_SILENCE_MS = 1500
"""Gateways send ten messages a second, unless they rest. A silence this long is an outage."""
GRACE_MS = 15_000
"""How long a missing gateway is waited for. By then a proxy has led its players to another."""


class GatewayLiveness:
    def __init__(self, expected: int = 0) -> None:
        self.expected = expected
        self._connected_at: dict[object, int] = {}
        self._last_seen: dict[object, int] = {}
        self._unchecked_since: dict[object, int] = {}
        """Of the gateways that are alive, but cannot check somebody's token."""
        self._all_seen_at = self._missed_at = 0

    def mark_alive(self, stream: object, at: int, unchecked_ms: int = 0, rest_ms: int = 0) -> None:
        self._connected_at.setdefault(stream, at)
        self._last_seen[stream] = at + rest_ms
        if unchecked_ms:
            self._unchecked_since[stream] = at - unchecked_ms
        else:
            self._unchecked_since.pop(stream, None)

    def remove(self, stream: object) -> None:
        del self._connected_at[stream], self._last_seen[stream]
        self._unchecked_since.pop(stream, None)

    @property
    def empty(self) -> bool:
        return not self._last_seen

    def restart_grace(self) -> None:
        """After a time in which no gateway was alive, the wait for each begins again."""
        self._missed_at = 0

    def missing_since(self, at: int) -> int | None:
        """From when some players have had no gateway that lets them move."""
        present = {stream: seen for stream, seen in self._last_seen.items() if at - seen <= MAX_SILENCE_MS}
        unchecked = [since for stream, since in self._unchecked_since.items() if stream in present]
        return min(filter(None, [self._silent_since(present, at), *unchecked]), default=None)

    def _silent_since(self, present: dict[object, int], at: int) -> int | None:
        # A stream that has only just opened may be replacing one that is about to close.
        settled = sum(min(seen, at) - self._connected_at[stream] > MAX_SILENCE_MS for stream, seen in present.items())
        self.expected = max(self.expected, settled)
        if len(present) < self.expected:
            self._missed_at = self._missed_at or at
            if at - self._missed_at < GRACE_MS:
                return self._all_seen_at or self._missed_at
            self.expected = len(present)
        self._all_seen_at, self._missed_at = min([at, *present.values()]), 0
        return None
