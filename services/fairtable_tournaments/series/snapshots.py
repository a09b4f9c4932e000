"""What a series needs of one evening, as the public sees it. It is small, so an old evening's log need not be kept."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from fairtable_tournament_log import season
from fairtable_tournament_log.names import GivenName, Holder, Renaming
from fairtable_tournament_log.state import Entrant, Status
from fairtable_tournaments.live_tournament import LiveTournament

WITH_STANDINGS: tuple[Status, ...] = ("finished", "final")


class EntrySnapshot(NamedTuple):
    name: Holder | GivenName
    player: str | None
    guest: bool
    link: int
    """How many personal links it has been given."""
    confirmed: bool
    """It is not merely a line that was copied."""

    def shown_name(self, renamings: Mapping[str, Renaming]) -> str:
        if isinstance(self.name, Holder):
            return renamings.get(self.name.player, self.name).name
        return self.name.unless_overruled(renamings.get(self.player or ""))


@dataclass(frozen=True, slots=True, eq=False)
class Snapshot:
    id: str
    seq: int
    hash: str
    name: str
    private: bool
    status: Status
    at: int
    """When it started, or is to. 0 if it waits for a director."""
    entries: Mapping[int, EntrySnapshot]
    finishes: Mapping[int, season.Finish]
    """Empty until play is over."""
    merges: tuple[tuple[int, int], ...]
    """Each entry that was kept, and the duplicate that went into it."""
    secret: bytes

    @property
    def is_over(self) -> bool:
        return self.status not in ("entry", "running")

    def is_current(self, loaded: LiveTournament) -> bool:
        return (self.seq, self.private) == (loaded.public.last.seq, _is_private(loaded))


async def snapshot_of(loaded: LiveTournament) -> Snapshot:
    finishes: dict[int, season.Finish] = {}
    while (seen := loaded.public).status in WITH_STANDINGS:
        # A correction may come while the standings are worked out.
        if (scores := await loaded.scores_of(seen)).seq == seen.last.seq:
            finishes = season.finishes(seen, scores.rows.values())
            break
    merged = (event.data for event in loaded.events[: seen.last.seq] if event.type == "merged")
    return Snapshot(
        id=seen.id,
        seq=seen.last.seq,
        hash=seen.last.hash,
        name=seen.settings.name,
        private=_is_private(loaded),
        status=seen.status,
        at=seen.started_at or seen.written_settings["starts_at"],
        entries={number: _entry(entrant) for number, entrant in seen.entrants.items()},
        finishes=finishes,
        merges=tuple((data["entrant"], data["duplicate"]) for data in merged),
        secret=loaded.secret,
    )


def _is_private(loaded: LiveTournament) -> bool:
    """An evening is hidden as soon as a director says so, whatever its delay."""
    return loaded.live.settings.private or loaded.public.settings.private


def _entry(entrant: Entrant) -> EntrySnapshot:
    name = entrant.named_after or GivenName(entrant.name, entrant.named_at)
    return EntrySnapshot(name, entrant.player, entrant.guest, entrant.link, not entrant.unconfirmed)
