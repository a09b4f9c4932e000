"""How many tournaments and tables one organiser may have, and how many are kept for approved organisers."""

from collections import Counter
from collections.abc import Sequence

from fairtable_domain.match_ids import game_of
from fairtable_domain.shares import Ceiling, no_room
from fairtable_domain.slow_games import is_slow
from fairtable_runtime.rpc.errors import ApiError
from fairtable_tournament_log import schedule, stages
from fairtable_tournament_log.state import Tournament

MOST_OPEN, MOST_KEPT, FEW_TOURNAMENTS = 50, 200, 5
"""Of one organiser. A closed tournament is kept in memory until its games and its spectator delay have run out."""
FOR_ACCOUNTS, FOR_APPROVED = Ceiling(3000, 4000), Ceiling(5000, 5000)
TABLES_AN_ORGANISER, TABLES_AN_ENGINE = 5000, 7000
"""Of organisers who are not approved. Anybody can be one, so together they must leave some of each engine's tables."""


class SiteShares:
    """It follows from the tournaments in memory alone, so loading them after a restart brings it back."""

    def __init__(self, open_engines: Sequence[str]) -> None:
        self._engines = Counter(map(game_of, open_engines))
        self._kept: dict[str, dict[str, Tournament]] = {}
        """By organiser and id."""
        self._tables: dict[str, int] = {}
        self._room_of: dict[str, tuple[str, bool]] = {}
        self._tables_in: Counter[tuple[str, bool]] = Counter()
        """By game, and by whether they are slow: those have room of their own in an engine."""

    def keep(self, tournament: Tournament) -> None:
        self._kept.setdefault(tournament.organiser, {})[tournament.id] = tournament

    def release(self, tournament: Tournament) -> None:
        own = self._kept.get(tournament.organiser, {})
        if own.pop(tournament.id, None) and not own:
            del self._kept[tournament.organiser]

    def check_new_tournament(self, organiser: str, approved: bool, kept_in_all: int) -> None:
        own = self._kept.get(organiser, {})
        if (count := sum(not tournament.closed for tournament in own.values())) >= MOST_OPEN:
            detail = f"you have {count} open tournaments; sign one off or cancel it"
            raise ApiError("not_now", detail, "too_many", {"tournaments": str(count)})
        if len(own) >= MOST_KEPT:
            detail = f"{len(own)} of your tournaments are open, or still have games or a spectator delay running"
            raise ApiError("not_now", f"{detail}; wait for one to end", "too_many_ending")
        if (FOR_APPROVED if approved else FOR_ACCOUNTS).is_reached(kept_in_all, len(own) >= FEW_TOURNAMENTS):
            raise no_room("tournament", has_account=True)

    def count_tables(self, tournament: Tournament) -> None:
        tables = 0 if tournament.approved else len(tournament.playing)
        if before := self._tables.pop(tournament.id, 0):
            self._tables_in[self._room_of.pop(tournament.id)] -= before
        if tables:
            self._tables[tournament.id], self._room_of[tournament.id] = tables, (room := _room(tournament))
            self._tables_in[room] += tables

    def has_tables_for(self, tournament: Tournament) -> bool:
        """For all its players who are not at one."""
        if tournament.approved or stages.next_settings(tournament).in_person:
            return True
        game = tournament.settings.game
        more = len(tournament.playing) + len(schedule.free(tournament)) // 2 - self._tables.get(tournament.id, 0)
        own = sum(self._tables.get(id, 0) for id in self._kept.get(tournament.organiser, ()))
        shared = TABLES_AN_ENGINE * max(1, self._engines[game])
        return own + more <= TABLES_AN_ORGANISER and self._tables_in[_room(tournament)] + more <= shared


def _room(tournament: Tournament) -> tuple[str, bool]:
    return tournament.settings.game, is_slow(tournament.settings.clock)
