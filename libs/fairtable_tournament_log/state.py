"""A tournament as it stands after some log event. Only `reducer.apply` changes it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from operator import attrgetter
from typing import Any, Literal, NamedTuple

from fairtable_pairing.formats.interface import Traits
from fairtable_pairing.scoresheet import Bye, Game, Pairing, Sheet
from fairtable_record import Event, Unsound
from fairtable_tournament_log.arrangement import DAY, LEAST_SEATING, Arrangement, Default, RoundDates
from fairtable_tournament_log.names import GivenName, Holder, Renaming
from fairtable_tournament_log.seeds import Seeds
from fairtable_tournament_log.settings import TournamentSettings
from fairtable_tournament_log.stage import PlayOffOrder, Stage, StageSheet
from fairtable_tournament_log.team_names import Spellings, categories_in

Status = Literal["entry", "running", "finished", "final", "cancelled"]
Role = Literal["director", "arbiter", "commentator"]
EntrantStatus = Literal["invited", "entered", "ready", "withdrawn", "disqualified", "waiting", "pending", "declined"]
HELD_BACK = ("waiting", "pending", "declined")
"""The statuses of those who want to play and have not been given a place, the nearest to one first."""
PauseReason = Literal["director", "unpublished", "too_few", "nobody_came", "missed_start"]
RecallReason = Literal["unpublished", "result_entered", "withdrawn", "corrected", "missed"]
Places = tuple[int | None, ...]


class InvalidTransition(Unsound):
    """The log event cannot come next. `reason` is stable."""

    def __init__(self, reason: str, why: str, **params: str) -> None:
        super().__init__(why)
        self.reason, self.params = reason, params


class NeedsUpgrade(InvalidTransition):
    """Only version 2 of the log's rules allows it. An `upgraded` event brings an older log to that."""


class Official(NamedTuple):
    name: str
    role: Role
    accepted: bool = True
    """Until they accept, or act in the role, only the staff see them listed."""


class Recall(NamedTuple):
    """Why a match that nobody had played was taken away from its board."""

    reason: RecallReason
    why: str
    at: int


class Annulment(NamedTuple):
    """Why a match must be annulled in its own record."""

    reason: Literal["branch", "replay"]
    """The game followed from a result that was corrected, or was a replay that is no longer wanted."""
    cause: Event


class EnteredResult(NamedTuple):
    event: Event
    own: bool
    """Whoever entered it had a seat at that board."""


@dataclass(slots=True)
class Entrant:
    number: int
    name: str
    """As it was logged. Readers are shown `Tournament.name_of`."""
    rating: int | None
    link: int = 0
    """How many personal links they have been given."""
    claimed: bool = False
    """Whether the newest link has been opened."""
    player: str | None = None
    guest: bool = False
    checked_in: bool = False
    out: Literal["withdrawn", "disqualified", "waiting", "pending", "declined"] | None = None
    """Why they are not to be paired."""
    why: str | None = None
    ejected_by: str = ""
    """Who put them out of their game too: the director who disqualified them, or `host` for a barred account."""
    locked_out: bool = False
    """Somebody else withdrew them, so only a director can let them back in."""
    turn: int = 0
    """The `seq` at which they last asked for a place. It orders the waiting list."""
    approval: Literal["needed", "given"] | None = None
    let_in: bool = False
    """A director gave them a place out of turn, so no cap takes it away."""
    unconfirmed: bool = False
    """Their line was copied from an earlier evening, and they have yet to say that they are coming."""
    in_person: bool = False
    byes: set[int] = field(default_factory=set)
    start_number: int | None = None
    table: RoundBoard | None = None
    """Where they are to play now."""
    free_at: int = 0
    team: str | None = None
    category: str | None = None
    named_after: Holder | None = None
    """The player whose own name it goes by. None if a director gave it one."""
    named_at: int = 0
    entry_events: list[Event] = field(default_factory=list)
    """Each by which a player or a device came to hold it."""

    @property
    def keys(self) -> list[str]:
        """Those that the log gives for it, the oldest first."""
        return list(dict.fromkeys(key for event in self.entry_events if (key := event.data.get("signer"))))

    @property
    def categories(self) -> tuple[str, ...]:
        return categories_in(self.category)


@dataclass(slots=True, eq=False)
class RoundBoard:
    board: int
    game: Game
    match: str | None = None
    """None for a walkover, a real board, a result that was entered by hand, or until an agreed time has come."""
    players: dict[int, str] = field(default_factory=dict)
    """By entrant, in the order of the match's seats: whom a seat is held for. The absent drop out of it."""
    opened: bool = False
    ended_at: int = 0
    replays: str | None = None
    """The match that a ruling set aside for this one."""
    set_aside: dict[str, dict[int, str]] = field(default_factory=dict)
    """Each match that a replay has replaced here, with its `players`. The oldest comes first."""
    annulled_seq: int = 0
    """Of the log event at which a ruling on its own match annulled it."""
    struck_by: dict[str, str] | None = None
    """The arbiter whose ruling on an earlier game took it out of the bracket."""
    matches: list[str] = field(default_factory=list)
    """Every match that it has had and that was not recalled, the present one last."""
    reassigned_at: int = 0
    """The `seq` at which a seat of its match last changed hands."""
    in_person: bool = False
    entered: EnteredResult | None = None
    given_away: bool = False
    """Its result follows from a withdrawal alone."""
    arrangement: Arrangement | None = None
    """Set if its players agree on when to play."""

    @property
    def counted(self) -> Places | None:
        """Its places, if they count for anybody."""
        return self.game.places if any(self.game.places or ()) and not self.game.annulled else None

    def places_from(self, seated: Sequence[bool], places: Sequence[int] | None) -> Places:
        """The match's result, by the table's first seats: its own may be fewer."""
        came = {entrant: seat for seat, entrant in enumerate(self.players) if seated[seat]}
        return tuple(places[came[entrant]] if places and entrant in came else None for entrant in self.game.seats)


@dataclass(slots=True)
class Round:
    number: int
    pairing: Pairing
    """Its byes and walkovers have the number that the round has in its stage."""
    seed: int
    seq: int
    """Of the log event that last changed the pairing."""
    settings: TournamentSettings
    """As they were when it was published."""
    stage: Stage
    """A draft's may be the next, which begins when the draft is published."""
    swaps: int = 0
    adjusted_for: list[int] = field(default_factory=list)
    """The entrants whose coming or going changed the draft."""
    held: bool = False
    """The host has paused the tournament once already because nobody came to it."""
    by_agreement: bool = False
    """Its tables open at the times that their players agree on."""
    teams: Mapping[int, str] = field(default_factory=dict)
    """Those that were kept apart when it was published. An arena has too many rounds to keep them."""
    tables: list[RoundBoard] = field(default_factory=list)


@dataclass(slots=True)
class Tournament:
    created: Event
    last: Event
    written_settings: dict[str, Any]
    stages: list[Stage]
    """Those that have begun, and their play-offs. The present one comes last."""
    staff: dict[str, Official]
    rules_version: int = 1
    status: Status = "entry"
    entrants: dict[int, Entrant] = field(default_factory=dict)
    holders: dict[str, int] = field(default_factory=dict)
    """Everyone who has ever held an entry, and its number."""
    removed: dict[int, Entrant] = field(default_factory=dict)
    merged_into: dict[int, int] = field(default_factory=dict)
    """By removed duplicate, the entry that its personal link now opens."""
    hand_seeding: list[int] = field(default_factory=list)
    seeds: Seeds = field(default_factory=Seeds)
    team_spellings: Spellings = field(default_factory=Spellings)
    category_spellings: Spellings = field(default_factory=Spellings)
    play_off: PlayOffOrder | None = None
    """The latest, unless it was called off."""
    rounds: list[Round] = field(default_factory=list)
    draft: Round | None = None
    draft_dropped: bool = False
    """A draft could not be kept, and none has been made since."""
    tables: list[RoundBoard] = field(default_factory=list)
    waiting: list[RoundBoard] = field(default_factory=list)
    """Boards with neither a match nor a result: real ones, and those whose agreed time has yet to come."""
    dates: dict[int, RoundDates] = field(default_factory=dict)
    """By round."""
    removed_dates: dict[int, RoundDates] = field(default_factory=dict)
    dates_seq: int = 0
    """Of the latest `dates_set`."""
    default: Default = "forfeit"
    grace: int = DAY
    """How long after a deadline a director has to decide, before the default applies."""
    recalled: dict[str, Recall] = field(default_factory=dict)
    closing: dict[str, Recall] = field(default_factory=dict)
    """The recalled matches whose records do not say so yet."""
    annulling: dict[str, Annulment] = field(default_factory=dict)
    """The matches that no longer count, and whose records do not say so yet."""
    results: dict[str, Places | None] = field(default_factory=dict)
    """What each ended match's own record says, by its board's seats. None is no result."""
    taken_back: list[Event] = field(default_factory=list)
    """Each `unpublished` and `unstarted`."""
    declined: Counter[str] = field(default_factory=Counter)
    """How often each player has left the staff by their own choice."""
    by_match: dict[str, RoundBoard] = field(default_factory=dict)
    playing: dict[str, RoundBoard] = field(default_factory=dict)
    replays: dict[str, RoundBoard] = field(default_factory=dict)
    """Ordered by a ruling, and waiting for their players to be free."""
    rulings: dict[str, int] = field(default_factory=dict)
    """By match, the `seq` of its last ruling."""
    judges: set[str] = field(default_factory=set)
    announcements: list[Event] = field(default_factory=list)
    started_at: int = 0
    paused_at: int = 0
    pause_reason: PauseReason = "director"
    paused_for: int = 0
    idle_since: int = 0
    """When the last table was cleared, or play was resumed. An outage in the break moves it on."""
    start_delay: int = 0
    """By how much outages have put off the scheduled start."""
    ever_limited: bool = False
    """It has had a cap or approval. In any other, nobody is held back, which spares each event a look at everyone."""
    closing_delay: int = 0
    """By how much outages have put off the closing of entry."""
    closing_timed_from: int = 0
    """As `timed_from`, for the closing of entry."""
    timed_from: int = 0
    """No outage from before this time is given back: the deadline was set, or an earlier outage ended, only then."""
    outages: list[Event] = field(default_factory=list)
    cut_short: bool = False
    finished_at: int = 0
    _sheet: Sheet | None = None
    next_stage: Stage | None = field(default=None, compare=False, repr=False)
    """Kept for `stages.next_stage` for as long as the sheet is."""
    renamings: Mapping[str, Renaming] = field(default_factory=dict, compare=False, repr=False)
    """By player, what the host knows of their names now. It is for showing, and no rule depends on it."""

    @property
    def id(self) -> str:
        return self.last.match

    @property
    def organiser(self) -> str:
        return str(self.created.data["by"]["player"])

    @property
    def stage(self) -> Stage:
        return self.stages[-1]

    @property
    def settings(self) -> TournamentSettings:
        """Those in force, which are the present stage's."""
        return self.stages[-1].settings

    @property
    def event_settings(self) -> TournamentSettings:
        """As a director gives them: the first stage's, with the later `stages`."""
        return self.stages[0].settings

    @property
    def seeding(self) -> list[int]:
        """The whole field, by start number."""
        return self.stages[0].entrants

    @property
    def byes(self) -> list[Bye]:
        return [replace(bye, round=round.number) for round in self.rounds for bye in round.pairing.byes]

    @property
    def traits(self) -> Traits:
        return self.settings.traits

    @property
    def rated(self) -> bool:
        return self.rated_under(self.settings)

    @property
    def approved(self) -> bool:
        return self.created.data["approved"] is True

    @property
    def has_teams(self) -> bool:
        return bool(self.team_spellings) and any(entrant.team for entrant in self.entrants.values())

    @property
    def has_categories(self) -> bool:
        return bool(self.category_spellings) and any(entrant.category for entrant in self.entrants.values())

    @property
    def next_number(self) -> int:
        return len(self.entrants) + len(self.removed) + 1

    @property
    def closed(self) -> bool:
        return self.status in ("final", "cancelled")

    @property
    def busy(self) -> bool:
        return bool(self.playing or self.waiting or self.replays)

    @property
    def at_rest(self) -> bool:
        """Whether the log is whole, and so can be sealed."""
        tables_open = self.playing or self.closing.keys() - self.results.keys()
        return self.status not in ("entry", "running") and not tables_open

    @property
    def has_orders(self) -> bool:
        """Whether a record has yet to be brought in line. An annulment would undo a sign-off, so none follows one."""
        return bool(self.closing or (self.annulling and self.status != "final"))

    @property
    def open_to_entry(self) -> bool:
        late = self.status == "running" and self.settings.late_entry and self.traits.open_field and not self.cut_short
        more_rounds = not self.traits.in_rounds or len(self.rounds) < self.settings.rounds
        first_stage_goes_on = more_rounds and self.stage.is_first and not self.stage.ended_at
        return self.status == "entry" or (late and first_stage_goes_on and not self.finished_at)

    @property
    def sheet(self) -> Sheet:
        """The present stage's."""
        if self._sheet is None:
            self._sheet = self._make_sheet(self.stage)
        return self._sheet

    @property
    def sheets(self) -> tuple[StageSheet, ...]:
        return tuple(StageSheet(stage, self.sheet_of(stage)) for stage in self.stages)

    def sheet_of(self, stage: Stage) -> Sheet:
        return self.sheet if stage is self.stage else self._make_sheet(stage)

    def _make_sheet(self, stage: Stage) -> Sheet:
        out = {number: why for number in stage.entrants if (why := self.entrants[number].out)}
        rounds, before = self.rounds_of(stage), stage.rounds_before
        games = (table.game for round in rounds for table in round.tables)
        return Sheet(
            plan=stage.settings.plan,
            entrants=tuple(stage.entrants),
            rounds=len(rounds),
            games=tuple(replace(game, round=game.round - before) for game in games) if before else tuple(games),
            byes=tuple(bye for round in rounds for bye in round.pairing.byes),
            withdrawn=frozenset(out),
            disqualified=frozenset(number for number, why in out.items() if why == "disqualified"),
            teams=self.teams_apart(stage),
        )

    def teams_apart(self, stage: Stage) -> Mapping[int, str]:
        """By entrant, the teams that the stage's pairing looks at."""
        if not stage.traits.open_field:
            # A schedule is drawn once, and a cut alone seeds one, unless the stage's own terms say otherwise.
            first = self.rounds[stage.rounds_before : stage.first_round]
            if first and first[0].stage is stage:
                return first[0].teams
            if not stage.is_first and "teams" not in stage.settings.own_terms:
                return {}
        if stage.settings.teams != "apart" or stage.play_off:
            return {}
        return {number: team for number in stage.entrants if (team := self.entrants[number].team)}

    def rounds_of(self, stage: Stage) -> list[Round]:
        return [round for round in self.rounds[stage.rounds_before :] if round.stage is stage]

    def shown_round(self, number: int) -> int:
        """The number that people know it by: they do not count the pairings of an arena before it."""
        ends = [*(stage.rounds_before for stage in self.stages[1:]), len(self.rounds)]
        over = [(stage, end) for stage, end in zip(self.stages, ends, strict=True) if end < number]
        return number - sum(end - stage.rounds_before for stage, end in over if not stage.traits.in_rounds)

    def stage_of(self, table: RoundBoard) -> Stage:
        """The board may be one of the draft."""
        round = table.game.round
        return self.draft.stage if self.draft and round == self.draft.number else self.rounds[round - 1].stage

    def rated_under(self, settings: TournamentSettings) -> bool:
        return self.approved and settings.rated and not settings.options.get("position")

    def settings_of(self, table: RoundBoard) -> TournamentSettings:
        """A table that opens late has its round's settings, and the present time to sit down."""
        seating = max(self.stage_of(table).settings.seating, LEAST_SEATING if table.arrangement else 0)
        return replace(self.rounds[table.game.round - 1].settings, seating=seating)

    def is_in_bracket(self, table: RoundBoard) -> bool:
        """No stage follows a bracket, so its sheet is then the present one."""
        return self.stage_of(table).traits.bracket

    def board(self, round: int, board: int) -> RoundBoard:
        if not (1 <= round <= len(self.rounds) and 1 <= board <= len(self.rounds[round - 1].tables)):
            raise InvalidTransition("not_found", f"no board {board} of round {round} has been published")
        return self.rounds[round - 1].tables[board - 1]

    def is_overruled(self, table: RoundBoard) -> bool:
        """Whether a ruling changed its match's result, and left the bracket as it was."""
        match = table.match or ""
        return match in self.results and match not in self.annulling and self.results[match] != table.counted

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

    def name_of(self, entrant: Entrant) -> str:
        if holder := entrant.named_after:
            return self.renamings.get(holder.player, holder).name
        return GivenName(entrant.name, entrant.named_at).unless_overruled(self.renamings.get(entrant.player or ""))

    def status_of(self, entrant: Entrant) -> EntrantStatus:
        return entrant.out or self.readiness(entrant)

    def readiness(self, entrant: Entrant) -> Literal["invited", "entered", "ready"]:
        """The status that they have, or would have with a place."""
        needs_no_link = entrant.in_person or (self.event_settings.in_person and not entrant.unconfirmed)
        if not (entrant.player or needs_no_link or entrant.start_number):
            return "invited"
        return "ready" if entrant.checked_in or entrant.start_number or not self.settings.check_in else "entered"

    def is_in_person(self, seats: Sequence[int], stage: Stage) -> bool:
        entrants = (self.entrants[number] for number in seats)
        return stage.settings.in_person or any(entrant.in_person or not entrant.player for entrant in entrants)

    def require_upgrade(self, reason: str = "old_rules", why: str = "this log's rules do not allow that") -> None:
        if self.rules_version < 2:
            raise NeedsUpgrade(reason, why)

    def pause(self, at: int, reason: PauseReason) -> None:
        self.pause_reason = self.pause_reason if self.paused_at and reason == "director" else reason
        self.paused_at = self.paused_at or at

    def resume(self, at: int) -> None:
        self.paused_for += at - (self.paused_at or at)
        self.paused_at, self.idle_since, self.timed_from = 0, at, at

    def drop_draft(self) -> None:
        self.draft, self.draft_dropped = None, self.draft_dropped or self.draft is not None

    def forget_sheet(self) -> None:
        """For a handler that reads the sheet after changing what it is made from."""
        self._sheet = self.next_stage = None

    def advance_to(self, event: Event) -> None:
        self.last = event
        self.forget_sheet()

    # Earlier names, kept for programs that read a verified tournament.
    founder = organiser
    terms, written_terms = property(attrgetter("event_settings")), property(attrgetter("written_settings"))
