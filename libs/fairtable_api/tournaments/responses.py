"""What is answered about tournaments. The tournaments service builds these, and the gateway passes them on."""

from typing import Any, Literal

from pydantic import BaseModel, Field

from fairtable_api.common import Amount, Clock, Player
from fairtable_api.tournaments.settings import TournamentSettings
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
    entrants: int
    round: int = Field(description="The last that was published; 0 before the first.")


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
    team: str | None = Field(description="From the roster.")
    category: str | None = Field(description="From the roster.")
    player: str | None = Field(description="Null until their personal link is opened.")
    status: EntrantStatus = Field(
        description="`invited`: the link is not opened. `entered`: not checked in. Only the `ready` are paired."
    )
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


class TieLabel(BaseModel):
    number: int = Field(description="What the bracket calls the tie, from 1.")
    side: Literal["winners", "losers", "final"]
    stage: int = Field(description="Its column on that side, from 1.")
    stages: int = Field(description="How many that side has.")


class Series(BaseModel):
    game: int = Field(description="Which game of the tie this is, from 1.")
    best_of: int = Field(description="The most games, but that a tie which is level after them gets one more.")
    score: list[Amount] = Field(description="Before this game, by seat.")


class BoardLabel(BaseModel):
    round: int
    board: int = Field(description="Its place in the round, from 1.")
    table: int = Field(description="The number to show: `board`, but an arena numbers its games from first to last.")
    tie: TieLabel | None = Field(description="In a bracket.")
    series: Series | None = Field(description="In a tie of more than one game.")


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


class Cancellation(BaseModel):
    at: int
    why: str


class You(BaseModel):
    role: Role | None
    invited: bool = Field(description="You have been given `role`, and have not yet accepted it.")
    board: YourBoard | None = Field(description="Your real board, until its result is entered.")
    entrant: Entrant | None
    table: YourTable | None = Field(description="Your table, from when it opens until it has a result. Sit down at it.")
    rank: int | None
    points: Amount | None
    eliminated: bool
    bye: YourBye | None = Field(description="You are still in, and have no game in the latest round.")
    done: bool = Field(description="You are still in, but no game is left for you to play.")


class Progress(BaseModel):
    paused: bool
    pause_reason: PauseReason | None = Field(
        description="But for `director`, the host paused it to wait for one: a round was `unpublished`, `too_few` are"
        " left, `nobody_came` to the first round, or too few were ready at the start time (`missed_start`)."
    )
    planned_rounds: int | None = Field(description="Of a Swiss, or a round robin that has started.")
    next_round_at: int | None = Field(description="When the next round starts by itself, if that is known.")
    ends_at: int | None = Field(description="When an arena stops pairing.")
    round_labels: list[RoundLabel] = Field(description="In a bracket, one for each published round.")


class Tournament(ListedTournament, Progress, TournamentSettings):
    tag: str = Field(description="Changes whenever this answer does. Send it as `unless` to wait for that.")
    seq: int = Field(description="The last event of the log that you are shown. Fetch the rest when it changes.")
    names: str = Field(description="Changes when someone in it is renamed. Fetch the rest then, too.")
    file_name: str = Field(description="What its downloads are saved as, before their endings.")
    now: int = Field(description="The server's time.")
    open_to_entry: bool = Field(description="Whether someone could still come in, by link if `entry` is `invite`.")
    playing: int = Field(description="Tables with no result yet.")
    drafted: bool = Field(description="For staff: round `round` + 1 is paired, and waits to be published.")
    draft_dropped: bool = Field(description="For staff: a change made the last draft void, so pair the round again.")
    ended_early: bool = Field(description="A director has stopped further rounds. Reopening it undoes that.")
    taken_back: TakenBack | None = Field(description="What a director took back, until the next round is published.")
    cancellation: Cancellation | None = Field(description="An entrant is told of it with no spectator delay.")
    approved: bool = Field(description="Its organiser was approved when creating it, so it can be `rated`.")
    hand_seeding: list[int] = Field(description="The entrants whom a director has seeded by hand, the top seed first.")
    staff: list[StaffMember]
    announcements: list[Announcement] = Field(description="The newest 20, newest first.")
    you: You | None = Field(description="Null with no token.")


class BoardSeat(Named):
    before: Amount = Field(description="Points before this round.")
    place: int | None
    points: Amount | None = Field(description="Earned at this table; null until it has a result.")
    absent: bool


class EnteredResult(BaseModel):
    by: Player
    why: str
    own: bool = Field(description="Whoever entered it had a seat at this board.")


class Board(BoardLabel):
    match: str | None = Field(description="Null in a draft, on a real board, and for a result that needed no match.")
    replays: str | None = Field(description="The match that a ruling set aside for this one.")
    slot: str | None = Field(description="Its tie in the bracket.")
    status: Literal["draft", "playing", "over", "annulled"]
    in_person: bool = Field(description="It is played on a real board, and waits for an entered result.")
    entered: EnteredResult | None = Field(description="Set if its result was entered by hand. That is never rated.")
    overruled: Overruled | None = Field(default=None, description="Set if its match has another result than `seats`.")
    seats: list[BoardSeat]


class BroadcastTournament(ListedTournament, Progress):
    spectator_delay: Amount
    commentary: bool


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
    swaps: int = Field(description="Changes that a director made by hand.")
    adjusted_for: list[Named] = Field(description="Those whose coming or going changed the draft after its pairing.")
    boards: list[Board]
    byes: list[Bye]
    free: Named | None = Field(description="Who has no game, in a round robin of an odd number.")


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
    start_number: int
    player: str | None
    rating: int | None
    status: EntrantStatus
    points: Amount
    tiebreaks: list[float] = Field(description="In the order of the answer's `tiebreaks`.")
    cells: list[Cell] = Field(description="One a round; in an arena or a knockout, one a game.")


class Standings(BaseModel):
    final: bool
    tiebreaks: list[str] = Field(
        description="Of `buchholz_cut1`, `buchholz`, `sonneborn_berger`, `direct_encounter`, `wins`, `first_places`,"
        " `opponents_mean`, `games` (fewer is better)."
    )
    standings: list[Standing]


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
    removed: list[Named] = Field(description="The entries that were removed or merged, which events may still name.")


class Invitation(Named):
    claimed: bool
