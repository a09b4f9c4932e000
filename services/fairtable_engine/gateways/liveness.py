"""Which gateways are heard. While one is missing, the players behind it cannot move, although the others can."""

SILENCE = 1500
"""Gateways speak ten times a second. A silence of this many milliseconds is an outage."""
GRACE = 15_000
"""How long a missing gateway is waited for. By then a proxy has led its players to another."""


class GatewayLiveness:
    def __init__(self, expected: int = 0) -> None:
        self.expected = expected
        self._linked: dict[object, int] = {}
        self._heard: dict[object, int] = {}
        self._all_heard = self._missed_at = 0

    def hear(self, link: object, at: int) -> None:
        self._linked.setdefault(link, at)
        self._heard[link] = at

    def lose(self, link: object) -> None:
        del self._linked[link], self._heard[link]

    @property
    def empty(self) -> bool:
        return not self._heard

    def excuse(self) -> None:
        """After a time in which no gateway was heard, the wait for each begins afresh."""
        self._missed_at = 0

    def missing_since(self, at: int) -> int | None:
        present = {link: heard for link, heard in self._heard.items() if at - heard <= SILENCE}
        # A link that has only just come may be replacing one that is about to close.
        self.expected = max(self.expected, sum(heard - self._linked[link] > SILENCE for link, heard in present.items()))
        if len(present) < self.expected:
            self._missed_at = self._missed_at or at
            if at - self._missed_at < GRACE:
                return self._all_heard or self._missed_at
            self.expected = len(present)
        self._all_heard, self._missed_at = min(present.values(), default=at), 0
        return None
