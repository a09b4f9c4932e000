"""A series, as the fold of its events. It holds no result: those are read from its evenings."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from fairtable_api.common import Player
from fairtable_api.tournaments.series import SeriesStop
from fairtable_tournaments.series.weekly import Weekly

Data = dict[str, Any]


class Entry(NamedTuple):
    evening: str
    entrant: int

    @property
    def own_line(self) -> str:
        """A roster line is named after the entry with which it began."""
        return f"{self.evening}/{self.entrant}"


class Evening(NamedTuple):
    id: str
    at: int
    """Only to keep the evenings in order."""
    season: int
    week: str = ""
    """Set if it is one of the weekly evenings."""
    key: str = ""


class Season(NamedTuple):
    name: str = ""
    points: tuple[int, ...] = (10, 8, 6, 5, 4, 3, 2, 1)
    best: int = 0
    length: int = 0


class Correction(NamedTuple):
    entries: tuple[Entry, ...]
    """Two are joined. One is parted from the person whom it was taken for."""
    by: Player
    at: int


@dataclass(frozen=True, slots=True)
class Series:
    id: str
    version: int = 0
    name: str = ""
    private: bool = False
    organiser: Player = field(default_factory=lambda: Player(id="", name=""))
    evenings: tuple[Evening, ...] = ()
    lines: Mapping[str, Mapping[str, int]] = field(default_factory=dict)
    """By copy, the entrant number of each line that was copied. They stay when an evening is taken out."""
    seasons: tuple[Season, ...] = (Season(),)
    corrections: Mapping[int, Correction] = field(default_factory=dict)
    weekly: Weekly | None = None
    stopped: SeriesStop | None = None
    settled_weeks: frozenset[str] = frozenset()
    """Those that are skipped, or whose evening has been made."""
    unfinished_copy: tuple[str, str] | None = None
    """A source and its copy, whose page and questions have yet to be copied."""
    unattended: frozenset[str] = frozenset()
    """The evenings in which nobody played, since a director last set the schedule."""

    @property
    def latest(self) -> Evening | None:
        return self.evenings[-1] if self.evenings else None

    def evening(self, id: str) -> Evening | None:
        return next((evening for evening in self.evenings if evening.id == id), None)

    def lines_by_number(self, evening: str) -> dict[int, str]:
        return {number: line for line, number in self.lines.get(evening, {}).items()}


def apply(series: Series, type: str, data: Data) -> Series:
    return replace(series, version=series.version + 1, **_CHANGES[type](series, data))


def _created(series: Series, data: Data) -> Data:
    return {"name": data["name"], "private": data["private"], "organiser": Player(**data["by"])}


def _evening_added(series: Series, data: Data) -> Data:
    added = Evening(data["evening"], data["date"], data["season"], key=data.get("key", ""))
    changes: Data = {"evenings": tuple(sorted((*series.evenings, added), key=lambda evening: evening.at))}
    if "source" in data:
        lines = {line: number for number, line in enumerate(data["lines"], 1)}
        changes |= {"lines": {**series.lines, added.id: lines}, "unfinished_copy": (data["source"], added.id)}
    return changes


def _evening_removed(series: Series, data: Data) -> Data:
    return {"evenings": tuple(evening for evening in series.evenings if evening.id != data["evening"])}


def _evening_moved(series: Series, data: Data) -> Data:
    return _with_evening(series, data["evening"], season=data["season"])


def _week_taken(series: Series, data: Data) -> Data:
    settled = {"settled_weeks": series.settled_weeks | {data["week"]}}
    return _with_evening(series, data["evening"], week=data["week"]) | settled


def _season_set(series: Series, data: Data) -> Data:
    season, number = Season(data["name"], tuple(data["points"]), data["best"], data["length"]), data["season"]
    return {"seasons": (*series.seasons[: number - 1], season, *series.seasons[number:])}


def _season_removed(series: Series, data: Data) -> Data:
    seasons = series.seasons[:-1]
    evenings = (evening._replace(season=min(evening.season, len(seasons))) for evening in series.evenings)
    return {"seasons": seasons, "evenings": tuple(evenings)}


def _corrected(series: Series, data: Data) -> Data:
    correction = Correction(tuple(Entry(*entry) for entry in data["entries"]), Player(**data["by"]), data["at"])
    return {"corrections": {**series.corrections, series.version + 1: correction}}


def _correction_removed(series: Series, data: Data) -> Data:
    return {"corrections": {number: kept for number, kept in series.corrections.items() if number != data["number"]}}


def _with_evening(series: Series, id: str, **changes: Any) -> Data:
    return {"evenings": tuple(each._replace(**changes) if each.id == id else each for each in series.evenings)}


_CHANGES: dict[str, Callable[[Series, Data], Data]] = {
    "created": _created,
    "renamed": lambda _, data: {"name": data["name"]},
    "made_public": lambda *_: {"private": False},
    "evening_added": _evening_added,
    "copy_finished": lambda *_: {"unfinished_copy": None},
    "evening_moved": _evening_moved,
    "evening_removed": _evening_removed,
    "evening_unattended": lambda series, data: {"unattended": series.unattended | {data["evening"]}},
    "weekly_set": lambda _, data: {"weekly": Weekly(**data["weekly"]), "stopped": None, "unattended": frozenset()},
    "stopped": lambda _, data: {"weekly": None, "stopped": SeriesStop(reason=data["reason"], at=data["at"])},
    "week_taken": _week_taken,
    "week_skipped": lambda series, data: {"settled_weeks": series.settled_weeks | {data["week"]}},
    "week_restored": lambda series, data: {"settled_weeks": series.settled_weeks - {data["week"]}},
    "season_set": _season_set,
    "season_removed": _season_removed,
    "corrected": _corrected,
    "correction_removed": _correction_removed,
}
