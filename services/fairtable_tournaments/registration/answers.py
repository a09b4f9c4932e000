"""Entrants' answers, as erasable rows. A tournament's rows change only under its lock."""

from collections.abc import Sequence

from pydantic import BaseModel

from fairtable_api.tournaments.registration import Answer
from fairtable_record import Event
from fairtable_runtime.storage import EventStore, IndexRow
from fairtable_runtime.storage.event_store import LAST_KEY
from fairtable_runtime.storage.recorder import ERASABLE
from fairtable_tournament_log.state import Tournament
from fairtable_tournaments.views import as_json

ANSWERS, BY_PLAYER = ERASABLE + "answers", ERASABLE + "answers by player"


class StoredAnswers(BaseModel):
    answers: dict[str, Answer] = {}
    """By the question's id."""
    holder: str = ""
    """Who has the entry."""
    authors: list[str] = []
    """Who wrote them, which differs once the entry has changed hands. They go when any of these accounts closes."""

    @property
    def players(self) -> set[str]:
        return {self.holder, *self.authors} - {""} if self.answers else set()


async def read_answers(store: EventStore, tournament: str, entrant: int) -> StoredAnswers:
    stored = await store.get(ANSWERS, _key(tournament, entrant))
    return StoredAnswers.model_validate_json(stored) if stored else StoredAnswers()


async def all_answers(store: EventStore, tournament: str) -> dict[int, StoredAnswers]:
    rows = await store.scan(ANSWERS, f"{tournament} ", f"{tournament} {LAST_KEY}")
    return {int(key.split()[1]): StoredAnswers.model_validate_json(stored) for key, stored in rows}


async def entries_of(store: EventStore, player: str) -> list[tuple[str, int]]:
    """The tournament and the number of each entry whose answers they hold or wrote."""
    keys = (key.split() for key, _ in await store.scan(BY_PLAYER, f"{player} ", f"{player} {LAST_KEY}"))
    return [(tournament, int(entrant)) for _, tournament, entrant in keys]


def changed_rows(tournament: str, entrant: int, before: StoredAnswers, after: StoredAnswers) -> list[IndexRow]:
    if before == after or not (before.answers or after.answers):
        return []
    key = _key(tournament, entrant)
    return [
        IndexRow(ANSWERS, key, as_json(after) if after.answers else None),
        *(IndexRow(BY_PLAYER, f"{player} {key}", None) for player in before.players - after.players),
        *(IndexRow(BY_PLAYER, f"{player} {key}", b"") for player in after.players - before.players),
    ]


async def rows_following(store: EventStore, tournament: Tournament, events: Sequence[Event]) -> list[IndexRow]:
    """Answers go with an entry that changes hands, is merged or is removed. No command does more than one of those."""
    moves = (event for event in events if event.type in ("claimed", "signed_in", "merged", "removed"))
    if (event := next(moves, None)) is None:
        return []
    id, number, rows = tournament.id, event.data["entrant"], list[IndexRow]()
    before, duplicate = await read_answers(store, id, number), StoredAnswers()
    if event.type == "removed":
        return changed_rows(id, number, before, StoredAnswers())
    if event.type == "merged":
        duplicate = await read_answers(store, id, event.data["duplicate"])
        rows += changed_rows(id, event.data["duplicate"], duplicate, StoredAnswers())
    holder = tournament.entrants[number].player or ""
    # Where both entries have an answer, the one from whoever has the entry now counts.
    other, own = (before, duplicate) if duplicate.holder == holder else (duplicate, before)
    after = StoredAnswers(
        answers=other.answers | own.answers, holder=holder, authors=sorted({*other.authors, *own.authors})
    )
    return rows + changed_rows(id, number, before, after)


def _key(tournament: str, entrant: int) -> str:
    return f"{tournament} {entrant:04}"
