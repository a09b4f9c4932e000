"""The shapes of answers about tournaments, for the OpenAPI schema. A test holds real answers to them."""

from typing import Any, Literal

from pydantic import BaseModel, Field

from fairtable_api.common import Clock, Player
from fairtable_api.tournaments.requests import Format, Role


class Scoring(BaseModel):
    places: list[list[float]]
    forfeit_win: float
    bye: float
    requested_bye: float
    no_show: float


class ListedTournament(BaseModel):
    id: str
    name: str
    game: str
    format: Format
    status: Literal["entry", "running", "finished", "final", "cancelled"] = Field(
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


class Staff(Player):
    role: Role
    founder: bool


class Announcement(BaseModel):
    seq: int
    at: int
    by: Player
    text: str


class Entrant(BaseModel):
    number: int = Field(description="Given on entry, and never changed.")
    name: str
    rating: int | None
    player: str | None = Field(description="Null until their personal link is opened.")
    status: Literal["invited", "entered", "ready", "withdrawn", "disqualified"] = Field(
        description="`invited`: the link is not opened. `entered`: not checked in. Only the `ready` are paired."
    )
    start_number: int | None = Field(description="Their seed, once they are in a tournament that has started.")
    why: str | None = Field(description="Why they are out: `no_show`, or a director's words.")
    byes: list[int] = Field(description="The rounds that they have asked to sit out.")
    link: str | None = Field(description="For directors: the code of their personal link, /t/ID/join#CODE.")


class Entrants(BaseModel):
    entrants: list[Entrant]


class Seat(BaseModel):
    match: str
    round: int
    board: int


class You(BaseModel):
    role: Role | None
    entrant: Entrant | None
    table: Seat | None = Field(description="Your table, from when it opens until it has a result. Sit down at it.")
    rank: int | None
    points: float | None
    eliminated: bool


class Tournament(ListedTournament):
    tag: str = Field(description="Changes whenever this answer does. Send it as `unless` to wait for that.")
    seq: int = Field(description="The last event of the minutes that you are shown. Fetch the rest when it changes.")
    now: int = Field(description="The server's time.")
    rounds: int
    cycles: int
    best_of: int
    duration: float
    entry: Literal["open", "invite"]
    check_in: bool
    late_entry: bool
    byes: int
    pacing: Literal["automatic", "manual"]
    rest: float
    seating: float
    scoring: Scoring
    spectator_delay: float
    bots: bool
    commentary: bool
    paused: bool
    open_to_entry: bool = Field(description="Whether someone could still come in, by link if `entry` is `invite`.")
    planned_rounds: int | None = Field(description="Of a Swiss, or a round robin that has started.")
    next_round_at: int | None = Field(description="When the next round starts by itself, if that is known.")
    ends_at: int | None = Field(description="When an arena stops pairing.")
    playing: int = Field(description="Tables with no result yet.")
    drafted: bool = Field(description="For staff: round `round` + 1 is paired, and waits to be published.")
    staff: list[Staff]
    announcements: list[Announcement] = Field(description="The newest 20, newest first.")
    you: You | None = Field(description="Null with no token.")


class Named(BaseModel):
    number: int
    name: str


class Sitter(Named):
    before: float = Field(description="Points before this round.")
    place: int | None
    points: float | None = Field(description="Earned at this table; null until it has a result.")
    absent: bool


class Board(BaseModel):
    round: int
    board: int
    match: str | None = Field(description="Null in a draft, and for a walkover.")
    replays: str | None = Field(description="The match that a ruling set aside for this one.")
    slot: str | None = Field(description="Its tie in the bracket.")
    status: Literal["draft", "playing", "over", "annulled"]
    seats: list[Sitter]


class Bye(Named):
    kind: Literal["pairing", "requested"]
    points: float


class Round(BaseModel):
    round: int
    draft: int | None = Field(description="If it is not yet published, the `seq` of its last change.")
    algorithm: str
    seed: int
    rematches: int = Field(description="Pairs who meet again.")
    swaps: int = Field(description="Changes that a director made by hand.")
    boards: list[Board]
    byes: list[Bye]


class Boards(BaseModel):
    boards: list[Board]


Kind = Literal["played", "playing", "forfeit_win", "no_show", "annulled", "pairing_bye", "requested_bye", "absent"]


class Cell(BaseModel):
    round: int
    kind: Kind
    opponents: list[int] = Field(description="Their numbers.")
    seat: int | None
    place: int | None
    points: float
    match: str | None


class Standing(Named):
    rank: int = Field(description="Shared by those whom no tie-break parts.")
    start_number: int
    player: str | None
    rating: int | None
    status: str
    points: float
    tiebreaks: list[float] = Field(description="In the order of the answer's `tiebreaks`.")
    cells: list[Cell] = Field(description="One a round; in an arena or a knockout, one a game.")


class Standings(BaseModel):
    final: bool
    tiebreaks: list[str] = Field(
        description="Of `buchholz_cut1`, `buchholz`, `sonneborn_berger`, `direct_encounter`, `wins`, `first_places`,"
        " `opponents_mean`, `games` (fewer is better)."
    )
    standings: list[Standing]


class Term(BaseModel):
    round: int
    opponent: Named | None
    basis: Literal["opponent", "adjusted", "dummy", "result"] = Field(
        description="`score` is the opponent's own, or theirs with unplayed last rounds as draws, or that of the"
        " dummy who stands in for your unplayed round. `result`: only your own result counts."
    )
    score: float
    value: float = Field(description="What it adds, unless it is cut.")
    cut: bool


class TieBreak(BaseModel):
    name: str
    value: float
    terms: list[Term]


class Working(Named):
    rank: int
    points: float
    tiebreaks: list[TieBreak]


class Contender(BaseModel):
    entrant: Named | None = Field(description="Null while not known, or if nobody comes.")
    seed: int | None
    source: str | None = Field(description="The slot that they come from.")
    score: float
    advances: bool


class Tie(BaseModel):
    slot: str
    side: Literal["winners", "losers", "final"]
    stage: int = Field(description="Its column on that side, from 1.")
    decided: bool
    by_seed: bool = Field(description="It was level, and the higher seed went through.")
    contenders: list[Contender]
    matches: list[str]


class Bracket(BaseModel):
    ties: list[Tie] = Field(description="In each stage, from the top of the picture down.")


class Minute(BaseModel):
    seq: int
    at: int
    type: str
    by: Player | None = Field(description="Null if the host did it by itself.")
    data: dict[str, Any]


class Minutes(BaseModel):
    minutes: list[Minute] = Field(description="The newest first.")


class RosterRow(BaseModel):
    line: int
    name: str
    rating: int | None


class Doubt(BaseModel):
    line: int | None = Field(description="Null if it is about the whole file.")
    reason: str
    params: dict[str, str]
    detail: str


class Roster(BaseModel):
    rows: list[RosterRow]
    doubts: list[Doubt] = Field(description="While there is any, nothing is imported.")
    skipped: list[Doubt] = Field(description="Lines that were passed over, such as a title or a total.")
    columns: dict[str, list[str]] = Field(description="The headers that were taken for `name` and for `rating`.")


class Invitation(Named):
    claimed: bool
