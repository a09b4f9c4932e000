"""The rating events. Each lists the rows that it changes, so the indexes can be rebuilt without the model."""

from collections.abc import Iterator
from typing import NamedTuple

import orjson

from fairtable_accounts.ratings.leaderboard import LEADERS, PLAYER_RATINGS, POINTS, PlayerRating, RatingChange
from fairtable_accounts.ratings.match_history import ENDING_RECEIVED, cursor_of
from fairtable_proto.v1.facts_pb2 import Fact
from fairtable_runtime.storage import EventRecord, IndexRow

STREAM, RATINGS_REVISED = "rating ledger", "ratings_revised"
DUE = "rating_due"
"""Endings and corrections that have not been counted yet, by the time when they may be."""
RESULTS = "rating_results"
"""Each rated match as the public last knew it, by game and cursor."""
STALE = "rating_stale"
"""The results from which ratings must be worked out again."""


class RatedResult(NamedTuple):
    game: str
    cursor: str
    """Sorts by end time, then by match id."""
    match: str
    at: int
    private: bool
    players: dict[str, str]
    """Their names by id, in the order of seats."""
    places: list[int]
    """Empty if it does not count."""

    @property
    def key(self) -> str:
        return f"{self.game} {self.cursor}"


def result_of(ending: Fact) -> RatedResult:
    table = ending.match_advanced.table
    players = {player.id: player.name for player in table.players}
    places = [] if table.reason == "forfeit" else list(table.places)
    return RatedResult(
        table.terms.game, cursor_of(ending), table.match, ending.at, table.terms.private, players, places
    )


def index(entry: EventRecord) -> Iterator[IndexRow]:
    if entry.topic == ENDING_RECEIVED:
        ending = Fact.FromString(entry.body)
        if ending.match_advanced.table.terms.rated:
            yield IndexRow(DUE, f"{ending.public_at:015} {entry.stream} {entry.version:010}", entry.body)
    elif entry.topic == RATINGS_REVISED:
        for index_name, key, value in orjson.loads(entry.body):
            yield IndexRow(index_name, key, None if value is None else orjson.dumps(value))


class Revision:
    """The changes of one commit."""

    def __init__(self) -> None:
        self._rows: list[tuple[str, str, object]] = []

    def count(self, due: str, result: RatedResult) -> None:
        self._rows += [(DUE, due, None), (RESULTS, result.key, result)]
        self.set_stale(result.key, True)

    def set_stale(self, key: str, stale: bool) -> None:
        self._rows.append((STALE, key, stale or None))

    def set_point(self, result: RatedResult, player: str, point: RatingChange | None) -> None:
        self._rows.append((POINTS, f"{result.game} {player} {result.cursor}", point))

    def set_rating(self, game: str, old: PlayerRating | None, new: PlayerRating) -> None:
        self._rows.append((PLAYER_RATINGS, f"{game} {new.player}", new))
        if old:
            self._rows.append((LEADERS, f"{game} {old.sort_key}", None))
        if new.skill.games:
            self._rows.append((LEADERS, f"{game} {new.sort_key}", new))

    def entry(self, version: int) -> EventRecord:
        return EventRecord(STREAM, version, RATINGS_REVISED, orjson.dumps(self._rows, default=list))
