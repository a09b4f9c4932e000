"""Whether an engine is past its capacity. That depends on the machine, so it is judged by how long moves wait."""

from fairtable_runtime.rpc import ApiError

MOVES, WITHIN, MEAN_WAIT = 200, 2.0, 0.2
"""So many moves in so many seconds that waited so long. Fewer are a hiccup, which turning people away cannot cure."""
HOLD = 3


class LoadShedder:
    def __init__(self) -> None:
        self._moves, self._waited, self._since, self._until = 0, 0.0, 0.0, 0.0

    def record(self, waited: float, at: float) -> None:
        if at - self._since > WITHIN:
            self._moves, self._waited, self._since = 0, 0.0, at
        self._moves, self._waited = self._moves + 1, self._waited + waited
        if self._moves == MOVES:
            if self._waited > MOVES * MEAN_WAIT:
                self._until = at + HOLD
            self._moves, self._waited, self._since = 0, 0.0, at

    def check_room(self, at: float) -> None:
        if at < self._until:
            detail = "the matches under way need all that the host has; try again shortly"
            raise ApiError("full", detail, params={"seconds": str(HOLD)})
