"""What is answered about tournaments. The tournaments service builds these, and the gateway passes them on."""

from typing import Any, Literal

from pydantic import BaseModel, Field

from fairtable_api.common import Amount, Clock, Player, is_none
from fairtable_api.matches import Receipt, RecordEvent
from fairtable_api.tournaments.dates import Arrangement, BoardTime, Dates
from fairtable_api.tournaments.event_page import PageSummary
from fairtable_api.tournaments.registration import Registration
from fairtable_api.tournaments.settings import StageTerms, TournamentSettings
from fairtable_pairing.crosstable import Kind
from fairtable_pairing.scoresheet import Format
from fairtable_tournament_log.state import EntrantStatus, PauseReason, Role, Status


class ListedTournament(BaseModel):
    id: str
    name: str
    game: str
    format: Format
    status: Status = Field(
        description="`finished`: play is over, and the standings are provisional until a director signs off."
    )
    rated: bool
    private: bool
    options: dict[str, Any]
    clock: Clock
    starts_at: int | None
    created_at: int
    entrants: int = Field(description="Without those who wait for a place or for approval.")
    round: int = Field(description="The last that was published; 0 before the first.")
    stage: int = Field(default=1, description="The present stage, from 1. The next begins when it is published.")
    stage_formats: list[Format] = Field(default=[], description="Of every stage. Empty without `stages`.")


class Tournaments(BaseModel):
    tournaments: list[ListedTournament]
    invitations: list[str] = Field(description="In your own list, the ids of those whose staff you are asked to join.")
    next: str | None = Field(
        description="Send it as `before` for the next page. A search by name may give a short page early."
    )


class StaffMember(Player):
    role: Role
    founder: bool = Field(description="Whether they are the organiser, who created the tournament.")
    accepted: bool = Field(description="Until they accept, or act in the role, only the staff see them listed.")


class Announcement(BaseModel):
    seq: int
    at: int
    by: Player
    text: str


class Entrant(BaseModel):
    number: int = Field(description="Given on entry, and never changed.")
    name: str
    rating: int | None
    team: str | None = Field(description="Every member has it in the same spelling.")
    category: str | None = Field(description="Several are separated by commas.")
    player: str | None = Field(description="Null until their personal link is opened.")
    status: EntrantStatus = Field(
        description="`invited`: the link is not opened. `entered`: not checked in. `waiting`: on the waiting list."
        " `pending`: a director has yet to approve them. Only the `ready` are paired."
    )
    position: int | None = Field(description="On the waiting list, from 1.")
    checked_in: bool = Field(description="It matters if the tournament has `check_in`, also on the waiting list.")
    approval: Literal["needed", "given"] | None = Field(description="Null if they came in without it.")
    let_in: bool = Field(description="A director gave them their place out of turn.")
    start_number: int | None = Field(description="Their seed, once they are in a tournament that has started.")
    why: str | None = Field(description="Why they are out: `no_show`, or a director's words.")
    byes: list[int] = Field(description="The rounds that they have asked to sit out.")
    link: str | None = Field(description="For directors: the code of their personal link, /t/ID/join#CODE.")
    in_person: bool = Field(description="They play on a real board, whatever the tournament's `in_person` says.")
    locked_out: bool = Field(description="Somebody else withdrew them, so only a director can reinstate them.")
    removable: bool = Field(description="They are in no round that stands, so the entry can be removed.")
    namesakes: list[int] = Field(description="In the list of entrants: up to five others who have the same name.")


class Entrants(BaseModel):
    entrants: list[Entrant]
    counts: dict[str, int] = Field(default={}, description="How many of the whole field have each `status`.")


class TieLabel(BaseModel):
    number: int = Field(description="What the bracket calls the tie, from 1.")
    side: Literal["winners", "losers", "final", "third"] = Field(
        description="`final` is a double knockout's grand final, and `third` the tie for third place."
    )
    stage: int = Field(description="Its column on that side, from 1.")
    stages: int = Field(description="How many that side has.")


class GameOfTie(BaseModel):
    game: int = Field(description="Which game of the tie this is, from 1.")
    best_of: int = Field(description="The most games, but that a tie which is level after them gets one more.")
    score: list[Amount] = Field(description="Before this game, by seat.")


class BoardLabel(BaseModel):
    round: int
    shown_round: int = Field(default=0, description="The number to show: `round`, less an earlier arena's pairings.")
    board: int = Field(description="Its place in the round, from 1.")
    table: int = Field(description="The number to show: `board`, but an arena numbers its games from first to last.")
    tie: TieLabel | None = Field(description="In a bracket.")
    group: str | None = Field(default=None, description="Its letter, in a round robin of groups.")
    series: GameOfTie | None = Field(description="In a tie of more than one game.")
    stage: int = Field(default=1, description="The tournament's stage, from 1.")
    play_off: bool = Field(default=False, description="It is a game of a play-off after that stage.")


class RoundLabel(BaseModel):
    stages: list[TieLabel] = Field(description="The first tie of each stage that is played in it.")
    game: int | None = Field(description="Which game of their ties it holds, if they have more than one.")


class Named(BaseModel):
    number: int
    name: str


class Overruled(BaseModel):
    """A ruling changed this match's result and let the later games stand, so the bracket keeps the earlier one."""

    match: str
    seats: list[Named]
    places: list[int | None] | None = Field(description="As its record now has them. Null if it is annulled there.")


class MatchLabels(BaseModel):
    name: str = Field(description="The tournament's.")
    format: Format
    stage_formats: list[Format] = Field(default=[], description="Of every stage. Empty without `stages`.")
    labels: dict[str, BoardLabel] = Field(description="By match, for those that you may know of.")
    overruled: list[Overruled] = Field(default=[], description="Those that count otherwise in the bracket.")


class YourBoard(BoardLabel):
    seat: int = Field(description="Yours, from 0, in the order of the board's `seats` and of `series.score`.")


class YourTable(YourBoard):
    match: str


class TakenBack(BaseModel):
    seq: int
    at: int
    by: Player
    round: int | None = Field(description="The round that was unpublished, or null if the start was taken back.")
    why: str


ByeKind = Literal["pairing", "requested", "walkover", "unpaired"]


class YourBye(BaseModel):
    round: int
    kind: ByeKind = Field(
        description="`pairing`: you were left over. `walkover`: your opponent has left. `unpaired`: you came too late"
        " for the round, or your next tie is not due."
    )


HoldUpReason = Literal["engine_away", "engine_full", "engine_slow", "outage"]


class HoldUp(BaseModel):
    reason: HoldUpReason = Field(
        description="Tables cannot be opened because the game's engine is away, has every table in use, or is slow"
        " for another cause. With `outage`, a start, a round or an arena's end waits for a part of the site."
    )
    tables: int = Field(description="How many have not opened. Under a spectator delay, an entrant's own counts alone.")
    since: int


class Cancellation(BaseModel):
    at: int
    why: str
    by_admin: bool = Field(description="An admin of the site closed it, and not a director.")


class You(BaseModel):
    role: Role | None
    invited: bool = Field(description="You have been given `role`, and have not yet accepted it.")
    board: YourBoard | None = Field(description="Your real board, until its result is entered.")
    arrangement: Arrangement | None = Field(
        default=None, description="If you agree with your opponent on when to play, until the game has a result."
    )
    entrant: Entrant | None
    table: YourTable | None = Field(description="Your table, from when it opens until it has a result. Sit down at it.")
    rank: int | None
    group: str | None = Field(default=None, description="Its letter, in a round robin of groups.")
    group_rank: int | None = None
    points: Amount | None
    eliminated: bool
    bye: YourBye | None = Field(description="You are still in, and have no game in the latest round.")
    done: bool = Field(description="You are still in, but no game is left for you to play.")
    stage: int | None = Field(default=None, description="With `stages`: the furthest that you have reached.")
    qualifies: bool | None = Field(
        default=None, description="Whether you would go through the `cut` as things stand. Null if it is not yours."
    )


class StageProgress(BaseModel):
    number: int = Field(description="From 1.")
    status: Literal["to_come", "playing", "over"]
    terms: StageTerms | None = Field(description="In full, with what it inherits. The first has the tournament's own.")
    format: Format
    entrants: int | None = Field(description="How many play in it, once it has begun.")
    first_round: int | None = Field(description="Once it has begun.")
    rounds: int = Field(description="How many of its own have been published.")
    play_off_rounds: int = Field(description="How many rounds of play-offs have followed those.")


class Cut(BaseModel):
    """The next one, as the standings of the present stage give it now."""

    stage: int = Field(description="The stage that it leads to.")
    advance: int
    line: int = Field(description="The line of the last who would go through. Those above who have left do not.")
    due: bool = Field(description="The stage's games are over, so the next round begins a play-off or the next stage.")
    level: list[Named] = Field(
        description="Once it is `due`, and in a play-off: the first 50 of those who finished level across the line."
    )
    play_off: Literal["ordered", "playing"] | None = Field(
        description="`ordered`: whoever is level at the line when the cut is due plays off. It can be called off."
    )


class CutChange(BaseModel):
    """How a cut comes out otherwise by corrected results."""

    stage: int = Field(description="The stage that it leads to.")
    made: bool = Field(description="That stage has begun, and keeps its players unless its rounds are taken back.")
    now_in: list[Named]
    now_out: list[Named]
    reseeded: bool = Field(description="Some who go through either way would have another seed.")


class Progress(BaseModel):
    paused: bool
    pause_reason: PauseReason | None = Field(
        description="But for `director`, the host paused it to wait for one: a round was `unpublished`, `too_few` are"
        " left, `nobody_came` to the first round, or too few were ready at the start time (`missed_start`)."
    )
    planned_rounds: int | None = Field(
        description="Of a Swiss, or a round robin that has started. It counts the rounds of earlier stages too."
    )
    next_round_at: int | None = Field(description="When the next round starts by itself, if that is known.")
    ends_at: int | None = Field(description="When an arena stops pairing.")
    round_labels: list[RoundLabel] = Field(description="In a bracket, one for each of its published rounds.")
    stage_progress: list[StageProgress] = Field(description="Every stage. Empty without `stages`.")


class Tournament(ListedTournament, Progress, TournamentSettings):
    stage: int = Field(description="The present stage, from 1. The next begins when it is published.")
    tag: str = Field(description="Changes whenever this answer does. Send it as `unless` to wait for that.")
    seq: int = Field(description="The last event of the log that you are shown. Fetch the rest when it changes.")
    names: str = Field(description="Changes when someone in it is renamed. Fetch the rest then, too.")
    file_name: str = Field(description="What its downloads are saved as, before their endings.")
    now: int = Field(description="The server's time.")
    open_to_entry: bool = Field(description="Whether someone could still come in, by link if `entry` is `invite`.")
    registration: Registration
    playing: int = Field(description="Tables with no result yet.")
    dates: Dates | None = Field(description="Null unless a round has, or has had, dates.")
    overdue: int = Field(description="Games that were unplayed at their deadline, and wait for a decision.")
    drafted: bool = Field(description="For staff: round `round` + 1 is paired, and waits to be published.")
    draft_dropped: bool = Field(description="For staff: a change made the last draft void, so pair the round again.")
    no_room: Literal["log", "tables"] | None = Field(
        description="For staff: no round can start, since its `log` is full or other tournaments hold the `tables`."
    )
    ended_early: bool = Field(description="A director has stopped further rounds. Reopening it undoes that.")
    taken_back: TakenBack | None = Field(description="What a director took back, until the next round is published.")
    cancellation: Cancellation | None = Field(description="An entrant is told of it with no spectator delay.")
    hold_up: HoldUp | None = Field(description="Why the host cannot go on. It costs no player anything.")
    restored_at: int | None = Field(
        description="When the site was last restored from a backup, which may open a finished game again."
    )
    approved: bool = Field(description="Its organiser was approved when creating it, so it can be `rated`.")
    commitment: str | None = Field(
        description="To the secret behind the pairings' seeds. Quote it with your `nonce`. Null in older tournaments."
    )
    in_series: bool = Field(description="It is an evening of a series.")
    series: str | None = Field(description="That series' id. A public evening gives a private one's only to directors.")
    page: PageSummary | None = Field(description="Null unless its directors have written a page for it.")
    has_teams: bool = Field(default=False, description="Some entrant has a team, so `teams` has standings.")
    has_categories: bool = False
    hand_seeding: list[int] = Field(description="The entrants whom a director has seeded by hand, the top seed first.")
    cut: Cut | None = Field(description="While it is running, and a stage is still to come.")
    cut_changes: list[CutChange] = Field(description="Each cut that was made on a result since corrected.")
    staff: list[StaffMember]
    announcements: list[Announcement] = Field(description="The newest 20, newest first.")
    you: You | None = Field(description="Null with no token.")


class EntryReceipt(BaseModel):
    event: RecordEvent | None = Field(description="The log's event for your entry, or for your key if you sent one.")
    receipt: Receipt | None = Field(
        description="Both are null until a spectator delay has passed that event, and if the log did not take your key."
    )


class Entered(Tournament, EntryReceipt):
    pass


class ImportedRoster(Tournament):
    addresses_not_kept: bool = Field(
        description="An outage kept the file's email addresses from being stored. Send it to `roster/addresses`."
    )


class BoardSeat(Named):
    team: str | None = Field(default=None, exclude_if=is_none)
    before: Amount = Field(description="Points before this round.")
    place: int | None
    points: Amount | None = Field(description="Earned at this table; null until it has a result.")
    absent: bool


class EnteredResult(BaseModel):
    by: Player
    why: str
    own: bool = Field(description="Whoever entered it had a seat at this board.")


class Board(BoardLabel):
    match: str | None = Field(
        description="Null in a draft, on a real board, until an agreed time, and for a result that needed no match."
    )
    replays: str | None = Field(description="The match that a ruling set aside for this one.")
    slot: str | None = Field(description="Its tie in the bracket.")
    status: Literal["draft", "playing", "over", "annulled"]
    in_person: bool = Field(description="It is played on a real board, and waits for an entered result.")
    time: BoardTime | None = Field(default=None, description="Set if its players agree on when to play.")
    entered: EnteredResult | None = Field(description="Set if its result was entered by hand. That is never rated.")
    overruled: Overruled | None = Field(default=None, description="Set if its match has another result than `seats`.")
    seats: list[BoardSeat]


class BroadcastTournament(ListedTournament, Progress):
    spectator_delay: Amount
    commentary: bool
    has_teams: bool = False


class BroadcastView(BaseModel):
    tournament: BroadcastTournament
    boards: list[Board]
    standings: str = Field(description="Changes whenever the standings do.")
    tag: str = Field(description="Changes whenever this view does.")


class Bye(Named):
    kind: Literal["pairing", "requested"]
    points: Amount


class Round(BaseModel):
    round: int
    draft: int | None = Field(description="If it is not yet published, the `seq` of its last change.")
    algorithm: str
    seed: int
    rematches: int = Field(description="Pairs who meet again.")
    team_mates: int = Field(default=0, description="If they are to be kept apart, the tables at which some meet.")
    team_mates_avoidable: bool = Field(default=False, description="Fewer would meet but for changes made by hand.")
    swaps: int = Field(description="Changes that a director made by hand.")
    adjusted_for: list[Named] = Field(description="Those whose coming or going changed the draft after its pairing.")
    boards: list[Board]
    total: int = Field(default=0, description="How many boards it has. A `limit` leaves some out.")
    byes: list[Bye]
    free: Named | None = Field(description="The first of `all_free`.")
    all_free: list[Named] = Field(default=[], description="Those who have no game in this round of a round robin.")
    stage: int = Field(default=1, description="From 1.")
    play_off: bool = Field(default=False, description="It is a round of a play-off after that stage.")
    qualifiers: list[Named] = Field(
        default=[], description="If it begins a later stage or a play-off: who is in that, the top seed first."
    )


class Boards(BaseModel):
    boards: list[Board]


class Cell(BaseModel):
    round: int
    kind: Kind
    opponents: list[int] = Field(description="Their numbers.")
    seat: int | None
    place: int | None
    points: Amount
    match: str | None


class Standing(Named):
    rank: int = Field(description="Shared by those whom no tie-break parts.")
    group: str | None = Field(default=None, description="Its letter, in a round robin of groups.")
    group_rank: int | None = Field(default=None, description="In that group. It is shared as `rank` is.")
    start_number: int
    player: str | None
    rating: int | None
    team: str | None = Field(default=None, exclude_if=is_none)
    category: str | None = Field(default=None, exclude_if=is_none)
    status: EntrantStatus
    points: Amount
    tiebreaks: list[float] = Field(description="In the order of the answer's `tiebreaks`.")
    cells: list[Cell] = Field(description="One a round; in an arena or a knockout, one a game.")
    stage: int = Field(default=1, description="The furthest stage that they have reached.")
    qualifies: bool | None = Field(
        default=None, description="Whether they would go through the next cut as things stand, if it is theirs."
    )


class Standings(BaseModel):
    final: bool
    tiebreaks: list[str] = Field(
        description="Of `buchholz_cut1`, `buchholz`, `sonneborn_berger`, `direct_encounter`, `wins`, `first_places`,"
        " `opponents_mean`, `games` (fewer is better)."
    )
    standings: list[Standing]


class StandingsRow(Standing):
    category_rank: int | None = Field(default=None, exclude_if=is_none, description="In the `category` asked for.")
    line: int = Field(description="Its line in the whole table, from 1. No two rows share one.")


class Opponent(Named):
    line: int


class Group(BaseModel):
    name: str
    size: int


class StandingsPage(BaseModel):
    final: bool
    tiebreaks: list[str] = Field(description="As in the whole standings.")
    total: int = Field(description="The rows of the whole table.")
    found: int = Field(description="Those of them that fit `name` and `category`.")
    rows: list[StandingsRow] = Field(description="Their `cells` are empty unless you ask for them.")
    own: StandingsRow | None = Field(description="The row of `entrant`, or else yours, whether or not it is in `rows`.")
    opponents: list[Opponent] = Field(description="Everyone whom the `cells` name.")
    categories: list[str] = Field(default=[], description="Those that its players are in: the 100 largest.")
    groups: list[Group] = Field(default=[], description="Of a round robin that is played in groups.")


class TiebreakTerm(BaseModel):
    round: int
    opponent: Named | None
    basis: Literal["opponent", "adjusted", "dummy", "result"] = Field(
        description="`score` is the opponent's own, or theirs with unplayed last rounds as draws, or that of the"
        " dummy who stands in for your unplayed round. `result`: only your own result counts."
    )
    score: float
    value: float = Field(description="What it adds, unless it is cut.")
    cut: bool


class TiebreakAgain(BaseModel):
    value: float
    terms: list[TiebreakTerm]


class Tiebreak(BaseModel):
    name: str
    value: float
    terms: list[TiebreakTerm]
    again: list[TiebreakAgain] = Field(
        description="Each further time that direct encounter was applied, to those whom it left level."
        " These rank before the next tie-break."
    )


class TiebreakWorking(Named):
    rank: int
    points: Amount
    tiebreaks: list[Tiebreak]


class Awaited(BaseModel):
    tie: int = Field(description="The `number` of the tie that will fill the place.")
    outcome: Literal["winner", "loser", "place"] = Field(description="`place` is for a race.")
    place: int = Field(description="In that tie, from 1.")


class Contender(BaseModel):
    entrant: Named | None = Field(description="Null while not known, or if nobody comes.")
    seed: int | None
    source: str | None = Field(description="The slot that they come from.")
    waits_for: Awaited | None = Field(description="Set while that tie is undecided.")
    score: Amount
    advances: bool


class Tie(TieLabel):
    slot: str
    best_of: int = Field(description="Its most games, but for one more if it is level after them.")
    decided: bool
    by_seed: bool = Field(description="It was level, and the higher seed went through.")
    contenders: list[Contender]
    matches: list[str]
    overruled: list[Overruled] = Field(default=[], description="Its games whose own records have another result.")


class Bracket(BaseModel):
    ties: list[Tie] = Field(description="In each stage, from the top of the picture down.")


class LogEvent(BaseModel):
    seq: int
    at: int
    type: str
    by: Player | None = Field(description="Null if the host did it by itself.")
    data: dict[str, Any]
    entrants: list[int] | None = Field(description="For `ruled`: the table's entrants, in the order of its `places`.")


class LogEvents(BaseModel):
    minutes: list[LogEvent] = Field(description="The newest first.")
    removed: list[Named] = Field(description="The entries that are not listed to you, which events may still name.")


class Invitation(Named):
    claimed: bool
    next_evening: str | None = Field(
        default=None, description="Once this tournament is over: the later evening of its series that the link opens."
    )
