"""A tournament as it stands after some log event. Only `reducer.apply` changes it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any, Literal, NamedTuple

from fairtable_pairing.formats.interface import Traits
from fairtable_pairing.scoresheet import Bye, Game, Pairing, Sheet
from fairtable_record import Event, Unsound
from fairtable_tournament_log.settings import TournamentSettings

Status = Literal["entry", "running", "finished", "final", "cancelled"]
Role = Literal["director", "arbiter", "commentator"]
EntrantStatus = Literal["invited", "entered", "ready", "withdrawn", "disqualified"]
Places = tuple[int | None, ...]


class InvalidTransition(Unsound):
    """The log event cannot come next. `reason` is stable."""

    def __init__(self, reason: str, why: str) -> None:
        super().__init__(why)
        self.reason = reason


class Official(NamedTuple):
    name: str
    role: Role


@dataclass(slots=True)
class Entrant:
    number: int
    name: str
    rating: int | None
    link: int = 0
    """How many personal links they have been given."""
    claimed: bool = False
    """Whether the newest link has been opened."""
    player: str | None = None
    guest: bool = False
    checked_in: bool = False
    out: Literal["withdrawn", "disqualified"] | None = None
    why: str | None = None
    ejected_by: str = ""
    byes: set[int] = field(default_factory=set)
    start_number: int | None = None
    table: RoundBoard | None = None
    """Where they are to play now."""
    free_at: int = 0


@dataclass(slots=True)
class RoundBoard:
    board: int
    game: Game
    match: str | None = None
    """None for a walkover."""
    players: dict[int, str] = field(default_factory=dict)
    """By entrant, in the order of the match's seats: whom a seat is held for. The absent drop out of it."""
    opened: bool = False
    ended_at: int = 0
    replays: str | None = None
    """The match that a ruling set aside for this one."""
    struck_by: dict[str, str] | None = None
    """The arbiter whose ruling on an earlier tie took it out of the bracket."""

    def places_from(self, seated: Sequence[bool], places: Sequence[int] | None) -> Places:
        """The match's result, by the table's first seats: its own may be fewer."""
        came = {entrant: seat for seat, entrant in enumerate(self.players) if seated[seat]}
        return tuple(places[came[entrant]] if places and entrant in came else None for entrant in self.game.seats)


@dataclass(slots=True)
class Round:
    number: int
    pairing: Pairing
    seed: int
    seq: int
    """Of the log event that last changed the pairing."""
    swaps: int = 0
    tables: list[RoundBoard] = field(default_factory=list)


@dataclass(slots=True)
class Tournament:
    created: Event
    last: Event
    written_settings: dict[str, Any]
    settings: TournamentSettings
    staff: dict[str, Official]
    status: Status = "entry"
    entrants: dict[int, Entrant] = field(default_factory=dict)
    holders: dict[str, int] = field(default_factory=dict)
    """Everyone who has ever held an entry, and its number."""
    seeding: list[int] = field(default_factory=list)
    rounds: list[Round] = field(default_factory=list)
    draft: Round | None = None
    tables: list[RoundBoard] = field(default_factory=list)
    by_match: dict[str, RoundBoard] = field(default_factory=dict)
    playing: dict[str, RoundBoard] = field(default_factory=dict)
    replays: dict[str, RoundBoard] = field(default_factory=dict)
    """Ordered by a ruling, and waiting for their players to be free."""
    rulings: dict[str, int] = field(default_factory=dict)
    """By match, the `seq` of its last ruling."""
    judges: set[str] = field(default_factory=set)
    byes: list[Bye] = field(default_factory=list)
    announcements: list[Event] = field(default_factory=list)
    started_at: int = 0
    paused_at: int = 0
    paused_for: int = 0
    idle_since: int = 0
    """When the last table was cleared, or play was resumed."""
    cut_short: bool = False
    finished_at: int = 0
    _sheet: Sheet | None = None

    @property
    def id(self) -> str:
        return self.last.match

    @property
    def organiser(self) -> str:
        return str(self.created.data["by"]["player"])

    @property
    def traits(self) -> Traits:
        return self.settings.traits

    @property
    def rated(self) -> bool:
        return self.created.data["approved"] is True and not self.settings.options.get("position")

    @property
    def closed(self) -> bool:
        return self.status in ("final", "cancelled")

    @property
    def busy(self) -> bool:
        return bool(self.playing or self.replays)

    @property
    def at_rest(self) -> bool:
        """Whether the log is whole, and so can be sealed."""
        return self.status not in ("entry", "running") and not self.playing

    @property
    def open_to_entry(self) -> bool:
        late = self.status == "running" and self.settings.late_entry and self.traits.open_field and not self.cut_short
        more_rounds = not self.traits.in_rounds or len(self.rounds) < self.settings.rounds
        return self.status == "entry" or (late and more_rounds and not self.finished_at)

    @property
    def sheet(self) -> Sheet:
        if self._sheet is None:
            out = {number: why for number in self.seeding if (why := self.entrants[number].out)}
            self._sheet = Sheet(
                plan=self.settings.plan,
                entrants=tuple(self.seeding),
                rounds=len(self.rounds),
                games=tuple(table.game for table in self.tables),
                byes=tuple(self.byes),
                withdrawn=frozenset(out),
                disqualified=frozenset(number for number, why in out.items() if why == "disqualified"),
            )
        return self._sheet

    def role_of(self, player: str) -> Role | None:
        return self.staff[player].role if player in self.staff else None

    def is_official(self, player: str) -> bool:
        """A commentator is on the staff list, but is kept behind by the delay like anyone."""
        return self.role_of(player) in ("director", "arbiter")

    def entrant(self, number: int) -> Entrant:
        if number not in self.entrants:
            raise InvalidTransition("no_such_entrant", f"there is no entrant {number}")
        return self.entrants[number]

    def entry_of(self, player: str) -> Entrant | None:
        entrant = self.entrants.get(self.holders.get(player, 0))
        return entrant if entrant and entrant.player == player else None

    def status_of(self, entrant: Entrant) -> EntrantStatus:
        if entrant.out or not entrant.player:
            return entrant.out or "invited"
        return "ready" if entrant.checked_in or not self.settings.check_in else "entered"

    def advance_to(self, event: Event) -> None:
        self.last, self._sheet = event, None

    # Earlier names, kept for programs that read a verified tournament.
    founder = organiser
    terms, written_terms = property(attrgetter("settings")), property(attrgetter("written_settings"))
