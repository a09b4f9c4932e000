"""How many watch, over all gateways. Nothing is stored: each repeats its whole count every second."""

from collections.abc import Iterable, Mapping

STALE_MS = 5000
"""A gateway that is silent for this long has lost its viewers."""


class ViewerTotals:
    def __init__(self) -> None:
        self._reports: dict[str, tuple[int, Mapping[str, int]]] = {}

    def report(self, gateway: str, viewers: Mapping[str, int], at: int) -> None:
        self._reports[gateway] = at, viewers

    def totals(self, ids: Iterable[str], at: int) -> dict[str, int]:
        self._reports = {gateway: report for gateway, report in self._reports.items() if at - report[0] < STALE_MS}
        return {id: sum(viewers.get(id, 0) for _, viewers in self._reports.values()) for id in ids}
