"""Written by `make api-types` from the models in fairtable_api. Do not edit."""

from __future__ import annotations

from typing import Any, Literal, NotRequired, TypedDict


class AccountClosure(TypedDict):
    password: str
    """
    Empty for a guest.
    """


class Action(TypedDict):
    step: int
    """
    The decision that it answers.
    """
    action: str
    """
    In the game's notation.
    """
    key: str
    """
    Of your choice. Sent again, it gives the same answer.
    """


class ActionToPreview(TypedDict):
    action: str
    """
    In the game's notation.
    """


class Appointment(TypedDict):
    username: str
    role: Literal['director', 'arbiter', 'commentator']


class Awaited(TypedDict):
    tie: int
    """
    The `number` of the tie that will fill the place.
    """
    outcome: Literal['winner', 'loser', 'place']
    """
    `place` is for a race.
    """
    place: int
    """
    In that tie, from 1.
    """


class BoardResult(TypedDict):
    why: str
    places: list[int | None]
    """
    By seat, counted as in 1, 2, 3 or 1, 1, 3. Null for the absent.
    """
    branch: NotRequired[Literal['replay'] | None]
    """
    Annul a bracket's later games although they were played.
    """
    foreseen: NotRequired[str | None]
    """
    The preview's `token`: refused if the consequences have changed.
    """
    if_waiting: NotRequired[bool | None]
    """
    Refuse if someone has given the board another result meanwhile.
    """


class BoardSeat(TypedDict):
    number: int
    name: str
    before: float
    """
    Points before this round.
    """
    place: int | None
    points: float | None
    """
    Earned at this table; null until it has a result.
    """
    absent: bool


class BotToken(TypedDict):
    id: str
    label: str
    scopes: list[Literal['play', 'tables', 'queue', 'tournaments']]
    created_at: int


class Bye(TypedDict):
    number: int
    name: str
    kind: Literal['pairing', 'requested']
    points: float


class Cancellation(TypedDict):
    at: int
    why: str


class Cell(TypedDict):
    round: int
    kind: Literal['played', 'playing', 'forfeit_win', 'no_show', 'annulled', 'pairing_bye', 'requested_bye', 'absent']
    opponents: list[int]
    """
    Their numbers.
    """
    seat: int | None
    place: int | None
    points: float
    match: str | None


class CheckedReceipt(TypedDict):
    seq: int | None
    verdict: Literal['holds', 'contradicts', 'not_genuine', 'other_match']


class Checkpoint(TypedDict):
    size: int
    root: str
    at: int
    key: str
    signature: str
    """
    On `fairtable-checkpoint-1 {size} {root} {at}`.
    """


class Clock(TypedDict):
    initial: NotRequired[float | None]
    increment: NotRequired[float | None]
    per_move: NotRequired[float | None]


class ConnectionGap(TypedDict):
    kind: Literal['disconnected', 'outage']
    seat: int | None
    start: int
    end: int | None
    """
    Null if they had not come back.
    """


class Credentials(TypedDict):
    cookie: NotRequired[bool | None]
    """
    Put the token in a cookie, and leave it out of the answer.
    """
    username: str
    password: str


class Entrant(TypedDict):
    number: int
    """
    Given on entry, and never changed.
    """
    name: str
    rating: int | None
    team: str | None
    """
    From the roster.
    """
    category: str | None
    """
    From the roster.
    """
    player: str | None
    """
    Null until their personal link is opened.
    """
    status: Literal['invited', 'entered', 'ready', 'withdrawn', 'disqualified']
    """
    `invited`: the link is not opened. `entered`: not checked in. Only the `ready` are paired.
    """
    start_number: int | None
    """
    Their seed, once they are in a tournament that has started.
    """
    why: str | None
    """
    Why they are out: `no_show`, or a director's words.
    """
    byes: list[int]
    """
    The rounds that they have asked to sit out.
    """
    link: str | None
    """
    For directors: the code of their personal link, /t/ID/join#CODE.
    """
    in_person: bool
    """
    They play on a real board, whatever the tournament's `in_person` says.
    """
    locked_out: bool
    """
    Somebody else withdrew them, so only a director can reinstate them.
    """
    removable: bool
    """
    They are in no round that stands, so the entry can be removed.
    """
    namesakes: list[int]
    """
    In the list of entrants: up to five others who have the same name.
    """


class EntrantDetails(TypedDict):
    name: str
    rating: NotRequired[int | None]


class Entrants(TypedDict):
    entrants: list[Entrant]


class EntryRequest(TypedDict):
    link: NotRequired[str | None]
    """
    The code of a personal link.
    """


class Evaluation(TypedDict):
    seq: int
    chances: list[float] | None
    """
    By seat, the share of first place that it can expect.
    """


class EvidenceRequest(TypedDict):
    seat: NotRequired[int | None]
    """
    Absent for the public's. A running match records that you looked.
    """


class Fault(TypedDict):
    seq: int
    why: str


class FrameClosure(TypedDict):
    reason: str
    """
    `unpublished`, `result_entered`, `withdrawn` or `corrected`.
    """
    why: str
    """
    The director's words. They may be empty.
    """


class Game(TypedDict):
    game: str
    rules: str
    title: str
    seats: list[int]
    modes: dict[str, dict[str, Any]]
    chance: bool
    time_bank: bool


class Games(TypedDict):
    games: list[Game]


class Guest(TypedDict):
    id: str
    name: str
    username: None
    roles: list[Literal['admin', 'arbiter', 'organiser']]
    bot: bool
    temporary_password: bool
    """
    An admin reset their password, and they have not changed it yet.
    """
    unnamed: bool
    """
    Their name is a placeholder, such as `Guest`. Ask for one when it matters.
    """
    token: str | None
    """
    Null if it was put in a cookie.
    """


class HostKey(TypedDict):
    key: str
    """
    Ed25519, in hex.
    """


class InPerson(TypedDict):
    in_person: bool


class Invitation(TypedDict):
    number: int
    name: str
    claimed: bool


class IssuedBotToken(TypedDict):
    id: str
    label: str
    scopes: list[Literal['play', 'tables', 'queue', 'tournaments']]
    created_at: int
    token: str
    """
    Shown only now.
    """


class Leader(TypedDict):
    rating: int
    """
    From 0 to 9999. A newcomer starts from 1500.
    """
    deviation: int
    """
    How unsure it is, on the same scale.
    """
    games: int
    provisional: bool
    id: str
    name: str
    rank: int


class Leaderboard(TypedDict):
    leaders: list[Leader]
    next: str | None
    """
    Send it as `after` for the next page.
    """


class Leaf(TypedDict):
    index: int
    text: str
    """
    What is hashed, in UTF-8. Its first word is its kind.
    """


class Leaves(TypedDict):
    leaves: list[Leaf]


class ListedTournament(TypedDict):
    id: str
    name: str
    game: str
    format: Literal['swiss', 'round_robin', 'knockout', 'double_knockout', 'arena']
    status: Literal['entry', 'running', 'finished', 'final', 'cancelled']
    """
    `finished`: play is over, and the standings are provisional until a director signs off.
    """
    rated: bool
    private: bool
    options: dict[str, Any]
    clock: Clock
    starts_at: int | None
    created_at: int
    entrants: int
    round: int
    """
    The last that was published; 0 before the first.
    """


class Me(TypedDict):
    id: str
    name: str
    username: str | None
    """
    Null for a guest.
    """
    roles: list[Literal['admin', 'arbiter', 'organiser']]
    bot: bool
    temporary_password: bool
    """
    An admin reset their password, and they have not changed it yet.
    """
    unnamed: bool
    """
    Their name is a placeholder, such as `Guest`. Ask for one when it matters.
    """


class Merger(TypedDict):
    why: str
    duplicate: int
    """
    An entrant's `number`.
    """


class MerkleProof(TypedDict):
    proof: list[str]
    """
    Hashes, in the order of RFC 6962.
    """


class Named(TypedDict):
    number: int
    name: str


class NewAnnouncement(TypedDict):
    text: str
    key: NotRequired[str | None]


class NewBan(TypedDict):
    why: str
    """
    The player is told it.
    """


class NewBot(TypedDict):
    username: str


class NewBotToken(TypedDict):
    label: str
    scopes: list[Literal['play', 'tables', 'queue', 'tournaments']]


class NewCase(TypedDict):
    seq: NotRequired[int | None]
    """
    The move that it is about. Default: the latest.
    """
    ground: Literal['clock', 'deck', 'result', 'conduct', 'other']
    text: str
    receipts: NotRequired[list[dict[str, Any]] | None]
    """
    A receipt vouches for all before it, so the latest matter most.
    """
    stop_clocks: NotRequired[bool | None]
    """
    Only in a tournament's running match. Default true.
    """
    key: NotRequired[str | None]


class NewGuest(TypedDict):
    cookie: NotRequired[bool | None]
    """
    Put the token in a cookie, and leave it out of the answer.
    """
    name: str


class NewHouseBot(TypedDict):
    level: Literal['easy', 'medium', 'hard']
    seat: NotRequired[int | None]
    """
    Name one, and sending it again is harmless.
    """


class NewMatch(TypedDict):
    game: str
    seats: int
    options: NotRequired[dict[str, Any] | None]
    """
    The game's table options.
    """
    clock: NotRequired[Clock | None]
    spectator_delay: NotRequired[float | None]
    """
    Seconds.
    """
    private: NotRequired[bool | None]
    """
    Unlisted: the match's id is the invitation.
    """
    reserved: NotRequired[list[str | None] | None]
    """
    By seat: the id of the player it is held for, or null.
    """
    seating: NotRequired[float | None]
    """
    Seconds to wait for the table to fill.
    """
    look: NotRequired[str | None]
    key: NotRequired[str | None]


class NewName(TypedDict):
    name: str


class NewNames(TypedDict):
    name: NotRequired[str | None]
    username: NotRequired[str | None]


class NewPassword(TypedDict):
    old: str
    new: str


class NewRuling(TypedDict):
    kind: Literal['dismiss', 'resume', 'add_time', 'result', 'annul', 'replay']
    places: NotRequired[list[int] | None]
    """
    For `result`.
    """
    branch: NotRequired[Literal['replay', 'stand'] | None]
    """
    In a bracket: whether the games that followed from the old result are played again.
    """
    why: str
    """
    It goes into the public record at once, so it must not give a hand away.
    """
    seats: NotRequired[list[int] | None]
    """
    For `add_time`.
    """
    seconds: NotRequired[float | None]
    """
    For `add_time`.
    """
    foreseen: NotRequired[str | None]
    """
    The `token` of the consequences, if later rounds depend on it.
    """
    key: NotRequired[str | None]
    """
    Ignored: a case takes one ruling, and one more on appeal.
    """


class OpenedMatch(TypedDict):
    id: str
    commitment: str | None


class OptionalReason(TypedDict):
    why: NotRequired[str | None]


class Overruled(TypedDict):
    match: str
    seats: list[Named]
    places: list[int | None] | None
    """
    As its record now has them. Null if it is annulled there.
    """


class Player(TypedDict):
    id: str
    name: str


class PositionAnalysis(TypedDict):
    view: dict[str, Any]
    effects: list[dict[str, Any]]
    legal: list[str]
    to_act: list[int]
    places: list[int] | None
    chances: list[float] | None
    """
    By seat, the share of first place that it can expect.
    """
    best: str | None
    win_in: int | None
    """
    Moves to a forced win; negative if the side to move loses.
    """


class PositionToAnalyse(TypedDict):
    game: str
    position: NotRequired[str | None]
    """
    Absent for the start.
    """
    moves: NotRequired[list[str] | None]


class Preview(TypedDict):
    step: int
    action: str | None
    """
    In canonical form if it is whole.
    """
    view: dict[str, Any]
    effects: list[dict[str, Any]]


class Profile(TypedDict):
    id: str
    name: str
    username: str | None
    """
    Null for a guest.
    """
    roles: list[Literal['admin', 'arbiter', 'organiser']]
    bot: bool
    banned: bool
    closed: bool
    """
    A closed account has no username, and is named `Closed account`.
    """
    since: int
    owner: Player | None
    """
    Of a bot account.
    """


class ProposedResult(TypedDict):
    places: list[int | None]
    """
    By seat, counted as in 1, 2, 3 or 1, 1, 3. Null for the absent.
    """


class ProposedRuling(TypedDict):
    kind: Literal['dismiss', 'resume', 'add_time', 'result', 'annul', 'replay']
    places: NotRequired[list[int] | None]
    """
    For `result`.
    """
    branch: NotRequired[Literal['replay', 'stand'] | None]
    """
    In a bracket: whether the games that followed from the old result are played again.
    """


class Publication(TypedDict):
    draft: NotRequired[int | None]
    """
    The draft's `seq`: refused if it has changed.
    """


class QueueEntry(TypedDict):
    game: str
    mode: NotRequired[str | None]
    bots: NotRequired[bool | None]
    """
    The unrated queue that admits bot accounts. A bot joins no other.
    """
    clock: NotRequired[Clock | None]


class RatingPoint(TypedDict):
    at: int
    match: str | None
    """
    Null for someone else's private match.
    """
    rating: int
    change: int


class Reason(TypedDict):
    why: str


class Receipt(TypedDict):
    match: str
    seq: int
    hash: str
    key: str
    signature: str


class RecordEvent(TypedDict):
    match: str
    seq: int
    at: int
    type: str
    data: dict[str, Any]
    salt: str
    prev: str
    hash: str


class RecordFindings(TypedDict):
    whole: bool
    """
    False while the match runs: the shuffles and the seal cannot be checked yet.
    """
    fault: Fault | None
    receipts: list[CheckedReceipt]


class Remark(TypedDict):
    seq: int
    seat: int
    kind: Literal['missed_win', 'blunder']
    played: str
    better: str


class Rematch(TypedDict):
    id: str | None
    """
    Its table. `GET` gives null unless it is on offer or being played.
    """
    status: Literal['none', 'offered', 'playing', 'played', 'declined', 'withdrawn', 'expired']
    """
    Of the latest offer.
    """
    table: str | None
    """
    The latest offer's table, whatever became of it.
    """
    by: str | None
    """
    The id of the player who made that offer.
    """
    accepted: bool
    """
    Whether you have sat down.
    """
    seconds_left: float | None
    """
    To sit down, while it is `offered`.
    """
    may_offer: bool
    """
    Whether you can make a new offer.
    """


class ReservedSeats(TypedDict):
    players: list[Player | None]
    """
    By seat. Null if it is held for no known player.
    """
    tournament: str | None
    """
    If set, the names are those that they have in it.
    """


class Roles(TypedDict):
    roles: list[Literal['admin', 'arbiter', 'organiser']]


class RosterChoice(TypedDict):
    name: NotRequired[list[int]]
    """
    The columns of the name, which are joined with spaces.
    """
    rating: NotRequired[int | None]
    team: NotRequired[int | None]
    category: NotRequired[int | None]
    email: NotRequired[int | None]
    """
    Addresses are not stored.
    """
    header: NotRequired[int | None]
    """
    The line of the header.
    """
    encoding: NotRequired[str | None]
    """
    Of a text file: one of the preview's `encodings`.
    """
    leave_out: NotRequired[list[int]]
    """
    Lines that are not to be imported.
    """
    keep: NotRequired[list[int]]
    """
    Lines that only look like notes.
    """


class RosterColumn(TypedDict):
    number: int
    header: str
    """
    Empty if it has none.
    """
    samples: list[str]
    """
    Its first three values.
    """


class RosterLine(TypedDict):
    line: int
    text: str


class RosterProblem(TypedDict):
    line: int | None
    """
    Null if it is about the whole file.
    """
    reason: str
    params: dict[str, str]
    detail: str


class RosterRow(TypedDict):
    line: int
    name: str
    rating: int | None
    team: str | None
    category: str | None


class Scoring(TypedDict):
    places: list[list[float]]
    forfeit_win: float
    bye: float
    requested_bye: float
    no_show: float


class ScoringChanges(TypedDict):
    places: NotRequired[list[list[float]] | None]
    """
    A row for each size of table, such as [[5, 1], [5, 3, 1]]. Ties split them.
    """
    forfeit_win: NotRequired[float | None]
    bye: NotRequired[float | None]
    requested_bye: NotRequired[float | None]
    no_show: NotRequired[float | None]


class SeatRequest(TypedDict):
    nonce: str
    """
    Random text: your share in every shuffle.
    """
    seat: NotRequired[int | None]
    commitment: NotRequired[str | None]
    """
    The one that you were shown.
    """
    look: NotRequired[str | None]


class Seated(TypedDict):
    event: RecordEvent
    receipt: Receipt
    seat: int


class SeatedBot(TypedDict):
    seat: int


class Seeding(TypedDict):
    why: str
    order: list[int]
    """
    The top seed first. Those left out follow by rating.
    """


class Series(TypedDict):
    game: int
    """
    Which game of the tie this is, from 1.
    """
    best_of: int
    """
    The most games, but that a tie which is level after them gets one more.
    """
    score: list[float]
    """
    Before this game, by seat.
    """


class Session(TypedDict):
    player: Me | None


class Shift(TypedDict):
    number: int
    name: str
    rank: tuple[int, int]
    """
    Before and after.
    """
    points: tuple[float, float]


class SignOff(TypedDict):
    despite_cases: NotRequired[bool | None]
    """
    Sign although cases wait for a ruling. The log says so.
    """


class SignedIn(TypedDict):
    id: str
    name: str
    username: str | None
    """
    Null for a guest.
    """
    roles: list[Literal['admin', 'arbiter', 'organiser']]
    bot: bool
    temporary_password: bool
    """
    An admin reset their password, and they have not changed it yet.
    """
    unnamed: bool
    """
    Their name is a placeholder, such as `Guest`. Ask for one when it matters.
    """
    token: str | None
    """
    Null if it was put in a cookie.
    """


class StaffMember(TypedDict):
    id: str
    name: str
    role: Literal['director', 'arbiter', 'commentator']
    founder: bool
    """
    Whether they are the organiser, who created the tournament.
    """
    accepted: bool
    """
    Until they accept, or act in the role, only the staff see them listed.
    """


class Standing(TypedDict):
    number: int
    name: str
    rank: int
    """
    Shared by those whom no tie-break parts.
    """
    start_number: int
    player: str | None
    rating: int | None
    status: Literal['invited', 'entered', 'ready', 'withdrawn', 'disqualified']
    points: float
    tiebreaks: list[float]
    """
    In the order of the answer's `tiebreaks`.
    """
    cells: list[Cell]
    """
    One a round; in an arena or a knockout, one a game.
    """


class Standings(TypedDict):
    final: bool
    tiebreaks: list[str]
    """
    Of `buchholz_cut1`, `buchholz`, `sonneborn_berger`, `direct_encounter`, `wins`, `first_places`, `opponents_mean`, `games` (fewer is better).
    """
    standings: list[Standing]


class Statement(TypedDict):
    text: str
    key: NotRequired[str | None]


class StepsRead(TypedDict):
    steps: NotRequired[int | None]
    """
    How many of its `steps` you have seen. Default: all.
    """


class Succession(TypedDict):
    old: str
    new: str
    at: int
    old_signature: str
    """
    Each key signs `fairtable-succession-1 {old} {new} {at}`.
    """
    new_signature: str
    since: NotRequired[int | None]
    """
    Only in a restore: when its backup was made.
    """
    forsaken: NotRequired[list[Succession] | None]
    """
    Only in a restore: the changes of key that it lost.
    """
    declaration: NotRequired[str | None]
    """
    The new key on `fairtable-restore-1 {old} {new} {at} {since}`.
    """


class Swap(TypedDict):
    first: int
    """
    An entrant's `number`.
    """
    second: int
    """
    An entrant's `number`.
    """
    draft: NotRequired[int | None]
    """
    The draft's `seq`: refused if it has changed.
    """


class TakenBack(TypedDict):
    seq: int
    at: int
    by: Player
    round: int | None
    """
    The round that was unpublished, or null if the start was taken back.
    """
    why: str


class TemporaryPassword(TypedDict):
    password: str
    expires_at: int
    """
    After this it no longer signs in.
    """


class Ticket(TypedDict):
    status: Literal['none', 'waiting', 'matched', 'missed']
    game: str | None
    mode: str | None
    clock: Clock | None
    bots: bool
    since: int | None
    waiting: int
    """
    How many wait in this queue.
    """
    match: str | None
    """
    Where a seat is held: sit down to pass the ready check.
    """


class TieLabel(TypedDict):
    number: int
    """
    What the bracket calls the tie, from 1.
    """
    side: Literal['winners', 'losers', 'final']
    stage: int
    """
    Its column on that side, from 1.
    """
    stages: int
    """
    How many that side has.
    """


class TiebreakTerm(TypedDict):
    round: int
    opponent: Named | None
    basis: Literal['opponent', 'adjusted', 'dummy', 'result']
    """
    `score` is the opponent's own, or theirs with unplayed last rounds as draws, or that of the dummy who stands in for your unplayed round. `result`: only your own result counts.
    """
    score: float
    value: float
    """
    What it adds, unless it is cut.
    """
    cut: bool


class TimedEvent(TypedDict):
    seq: int
    at: int
    """
    When it reached the engine.
    """
    type: str
    seat: int | None
    by: str | None
    """
    `player`, `clock`, `host`, or an official's id.
    """
    why: str | None
    took: int | None
    """
    Milliseconds since the decision opened, for an action.
    """


class TokenDates(TypedDict):
    issued_at: int
    revoked_at: int | None


class Tournaments(TypedDict):
    tournaments: list[ListedTournament]
    invitations: list[str]
    """
    In your own list, the ids of those whose staff you are asked to join.
    """
    next: str | None
    """
    Send it as `before` for the next page. A search by name may give a short page early.
    """


class Unpublication(TypedDict):
    why: NotRequired[str | None]
    round: NotRequired[int | None]
    """
    The round that you mean, so that asking twice takes back only one.
    """


class ViewerCount(TypedDict):
    viewers: int


class YourBoard(TypedDict):
    round: int
    board: int
    """
    Its place in the round, from 1.
    """
    table: int
    """
    The number to show: `board`, but an arena numbers its games from first to last.
    """
    tie: TieLabel | None
    """
    In a bracket.
    """
    series: Series | None
    """
    In a tie of more than one game.
    """
    seat: int
    """
    Yours, from 0, in the order of the board's `seats` and of `series.score`.
    """


class YourBye(TypedDict):
    round: int
    kind: Literal['pairing', 'requested', 'walkover', 'unpaired']
    """
    `pairing`: you were left over. `walkover`: your opponent has left. `unpaired`: you came too late for the round, or your next tie is not due.
    """


class YourTable(TypedDict):
    round: int
    board: int
    """
    Its place in the round, from 1.
    """
    table: int
    """
    The number to show: `board`, but an arena numbers its games from first to last.
    """
    tie: TieLabel | None
    """
    In a bracket.
    """
    series: Series | None
    """
    In a tie of more than one game.
    """
    seat: int
    """
    Yours, from 0, in the order of the board's `seats` and of `series.score`.
    """
    match: str


class Problem(TypedDict):
    type: str
    title: str
    status: int
    code: str
    """
    Stable: match on this.
    """
    detail: str
    reason: NotRequired[str | None]
    """
    A finer code, where there is one.
    """
    params: NotRequired[dict[str, str] | None]
    """
    The values that `detail` mentions.
    """


class AccountEvent(TypedDict):
    kind: str
    at: int
    by: Player | None
    """
    Null for the host's own command.
    """
    details: dict[str, str]
    """
    Those of `name`, `username`, `role` and `why` that it has.
    """


class AccountEvents(TypedDict):
    events: list[AccountEvent]
    """
    Oldest first.
    """


class Acknowledgement(TypedDict):
    event: RecordEvent
    receipt: Receipt


class Acted(TypedDict):
    event: RecordEvent
    receipt: Receipt
    action: str
    """
    In canonical form.
    """


class Amendment(TypedDict):
    format: NotRequired[Literal['swiss', 'round_robin', 'knockout', 'double_knockout', 'arena'] | None]
    """
    Races have no round robin or double knockout. Default `"swiss"`. It cannot be changed while a round stands.
    """
    rounds: NotRequired[int | None]
    """
    Of a Swiss. Default `5`.
    """
    cycles: NotRequired[int | None]
    """
    Of a round robin. Default `1`.
    """
    best_of: NotRequired[int | None]
    """
    Games in each tie of a knockout of duels. Default `1`. It cannot be changed while a round stands.
    """
    duration: NotRequired[float | None]
    """
    Of an arena. Default `3600` seconds.
    """
    starts_at: NotRequired[int | None]
    """
    Milliseconds since 1970. With 0, a director starts it. Default `0`.
    """
    entry: NotRequired[Literal['open', 'invite'] | None]
    """
    With `invite`, only a personal link admits a player. Default `"open"`.
    """
    pacing: NotRequired[Literal['automatic', 'manual'] | None]
    """
    With `manual`, a director pairs, reviews and publishes each round. An arena is automatic. Default `"automatic"`.
    """
    in_person: NotRequired[bool | None]
    """
    Everyone plays on real boards, and a director or arbiter enters the results. Default `false`.
    """
    rated: NotRequired[bool | None]
    """
    It is rated only if its organiser is approved, too. Default `true`. It cannot be changed while a round stands.
    """
    check_in: NotRequired[bool | None]
    """
    Only those who have checked in are paired. Default `false`.
    """
    late_entry: NotRequired[bool | None]
    """
    Into a running Swiss or arena. Default `true`.
    """
    private: NotRequired[bool | None]
    """
    It is unlisted, and so are its matches. Default `false`.
    """
    bots: NotRequired[bool | None]
    """
    Bot accounts may enter. Default `false`.
    """
    commentary: NotRequired[bool | None]
    """
    Its commentators see every hand of a race's finished rounds. Default `false`.
    """
    rest: NotRequired[float | None]
    """
    Between rounds; 5 in an arena. Default `30` seconds.
    """
    seating: NotRequired[float | None]
    """
    To sit down or forfeit. Default `120` seconds.
    """
    byes: NotRequired[int | None]
    """
    How many a player may ask for in a Swiss. Default `1`.
    """
    spectator_delay: NotRequired[float | None]
    """
    How far spectators are kept behind. Default `0` seconds.
    """
    name: NotRequired[str | None]
    options: NotRequired[dict[str, Any] | None]
    """
    The game's table options, such as `mode`.
    """
    clock: NotRequired[Clock | None]
    """
    Default 5+3, or 60 s a decision in a game with no bank.
    """
    scoring: NotRequired[ScoringChanges | None]
    why: NotRequired[str | None]


class Announcement(TypedDict):
    seq: int
    at: int
    by: Player
    text: str


class ArchivedMatch(TypedDict):
    id: str
    game: str
    players: list[Player]
    """
    By seat. Someone who did not turn up has an empty name.
    """
    places: list[int] | None
    """
    Null if it was annulled.
    """
    reason: str
    """
    As in the record, or `ruling` after a correction.
    """
    removal: NotRequired[str | None]
    """
    As in a frame.
    """
    ended_at: int
    private: bool
    rated: bool
    tournament: str | None
    round: int | None


class BoardLabel(TypedDict):
    round: int
    board: int
    """
    Its place in the round, from 1.
    """
    table: int
    """
    The number to show: `board`, but an arena numbers its games from first to last.
    """
    tie: TieLabel | None
    """
    In a bracket.
    """
    series: Series | None
    """
    In a tie of more than one game.
    """


class Bot(TypedDict):
    id: str
    name: str
    username: str
    tokens: list[BotToken]


class Bots(TypedDict):
    bots: list[Bot]


class Call(TypedDict):
    id: str
    """
    The same for as long as it says the same thing.
    """
    kind: Literal['table_ready', 'your_turn', 'missed', 'cancelled', 'paused', 'case', 'bye']
    game: str
    match: str | None
    """
    Null for a real board, and for news of a whole tournament.
    """
    tournament: str | None
    tournament_name: str | None
    round: int | None
    table: int | None
    """
    The table's number in its tournament.
    """
    deadline: int | None
    """
    When your seat is forfeited, or your clock runs out.
    """
    players: list[Player]
    """
    Who invites you, whom you are playing, or who raised the case, which may be you.
    """
    case: str | None
    news: Literal['raised', 'said', 'ruled', 'appealed'] | None
    """
    What someone else last did in the case.
    """
    bye: Literal['pairing', 'requested', 'walkover', 'unpaired'] | None
    pause_reason: Literal['director', 'unpublished', 'too_few', 'nobody_came', 'missed_start'] | None
    why: str | None
    """
    A director's words on a pause or a cancellation.
    """


class CaseStep(TypedDict):
    type: Literal['raised', 'stopped', 'taken', 'said', 'looked', 'ruled', 'appealed', 'lapsed']
    """
    `stopped`: the clocks. `lapsed`: no ruling came in time, and the host started them again.
    """
    at: int
    by: Player | None
    text: str | None
    """
    Null where there is none, or it is another player's and the match runs.
    """
    seat: int | None
    """
    Whose view was `looked` at.
    """
    kind: Literal['dismiss', 'resume', 'add_time', 'result', 'annul', 'replay'] | None
    places: list[int] | None
    seats: list[int] | None
    seconds: float | None
    branch: Literal['replay', 'stand'] | None
    next: str | None
    """
    The match that replays it, outside a tournament.
    """


class Contender(TypedDict):
    entrant: Named | None
    """
    Null while not known, or if nobody comes.
    """
    seed: int | None
    source: str | None
    """
    The slot that they come from.
    """
    waits_for: Awaited | None
    """
    Set while that tie is undecided.
    """
    score: float
    advances: bool


class Dependent(TypedDict):
    round: int
    slot: str
    match: str | None
    running: bool
    entrants: list[Named]


class EnteredResult(TypedDict):
    by: Player
    why: str
    own: bool
    """
    Whoever entered it had a seat at this board.
    """


class FrameRuling(TypedDict):
    kind: str
    """
    A ruling's, or `look`: the arbiter saw a seat's hidden view.
    """
    by: str
    """
    The arbiter's name.
    """
    arbiter: NotRequired[Player | None]
    """
    Null if the host ruled.
    """
    why: str
    seats: list[int] | None
    """
    Who was given time, or whose view was seen.
    """
    places: NotRequired[list[int] | None]
    """
    For `result`: what it was set to, by seat.
    """
    seconds: NotRequired[float | None]
    """
    For `add_time`.
    """


class GameRating(TypedDict):
    rating: int
    """
    From 0 to 9999. A newcomer starts from 1500.
    """
    deviation: int
    """
    How unsure it is, on the same scale.
    """
    games: int
    provisional: bool
    game: str
    history: list[RatingPoint]
    """
    The latest points, the oldest first.
    """


class HostKeys(TypedDict):
    key: str
    """
    Ed25519, in hex.
    """
    successions: list[Succession]
    """
    Oldest first.
    """


class ListedCase(TypedDict):
    id: str
    match: str
    game: str
    tournament: str | None
    round: int | None
    players: list[Player | None]
    """
    By seat. The name is empty if they never sat down.
    """
    claimant: Player
    seq: int
    ground: Literal['clock', 'deck', 'result', 'conduct', 'other']
    status: Literal['open', 'ruled', 'appealed', 'closed']
    """
    `closed`: the appeal is decided.
    """
    raised_at: int
    clocks_stopped: bool
    arbiter: Player | None
    """
    Who has taken it up.
    """
    unread: bool
    """
    It is about your match, and someone has added to it since you marked it read.
    """


class ListedTable(TypedDict):
    id: str
    game: str
    status: Literal['seating', 'playing', 'paused', 'over', 'abandoned']
    options: dict[str, Any]
    clock: Clock | None
    private: bool
    rated: bool
    tournament: str | None
    round: int | None
    spectator_delay: float
    players: list[Player | None]
    bots: list[bool]
    """
    By seat.
    """
    reserved: list[str | None] | None
    created_at: int
    creator: Player | None


class ListedTables(TypedDict):
    matches: list[ListedTable]


class LogEvent(TypedDict):
    seq: int
    at: int
    type: str
    by: Player | None
    """
    Null if the host did it by itself.
    """
    data: dict[str, Any]
    entrants: list[int] | None
    """
    For `ruled`: the table's entrants, in the order of its `places`.
    """


class LogEvents(TypedDict):
    minutes: list[LogEvent]
    """
    The newest first.
    """
    removed: list[Named]
    """
    The entries that were removed or merged, which events may still name.
    """


class MatchAnalysis(TypedDict):
    points: list[Evaluation]
    remarks: list[Remark]


class MatchLabels(TypedDict):
    name: str
    """
    The tournament's.
    """
    format: Literal['swiss', 'round_robin', 'knockout', 'double_knockout', 'arena']
    labels: dict[str, BoardLabel]
    """
    By match, for those that you may know of.
    """
    overruled: NotRequired[list[Overruled]]
    """
    Those that count otherwise in the bracket.
    """


class MyCalls(TypedDict):
    calls: list[Call]
    """
    The most urgent comes first.
    """
    official: bool
    """
    You hold an office of the site or of an open tournament, so cases may come.
    """
    player: str | None
    """
    Whose they are. Null on a connection with no token that works.
    """
    name: str | None
    """
    What that player is called now.
    """
    now: int
    """
    The server's time.
    """


class NamedPlayer(TypedDict):
    id: str
    name: str
    username: str | None
    """
    Null for a guest.
    """
    last_match: ArchivedMatch | None
    """
    To tell namesakes apart.
    """


class NewTournament(TypedDict):
    format: NotRequired[Literal['swiss', 'round_robin', 'knockout', 'double_knockout', 'arena'] | None]
    """
    Races have no round robin or double knockout. Default `"swiss"`. It cannot be changed while a round stands.
    """
    rounds: NotRequired[int | None]
    """
    Of a Swiss. Default `5`.
    """
    cycles: NotRequired[int | None]
    """
    Of a round robin. Default `1`.
    """
    best_of: NotRequired[int | None]
    """
    Games in each tie of a knockout of duels. Default `1`. It cannot be changed while a round stands.
    """
    duration: NotRequired[float | None]
    """
    Of an arena. Default `3600` seconds.
    """
    starts_at: NotRequired[int | None]
    """
    Milliseconds since 1970. With 0, a director starts it. Default `0`.
    """
    entry: NotRequired[Literal['open', 'invite'] | None]
    """
    With `invite`, only a personal link admits a player. Default `"open"`.
    """
    pacing: NotRequired[Literal['automatic', 'manual'] | None]
    """
    With `manual`, a director pairs, reviews and publishes each round. An arena is automatic. Default `"automatic"`.
    """
    in_person: NotRequired[bool | None]
    """
    Everyone plays on real boards, and a director or arbiter enters the results. Default `false`.
    """
    rated: NotRequired[bool | None]
    """
    It is rated only if its organiser is approved, too. Default `true`. It cannot be changed while a round stands.
    """
    check_in: NotRequired[bool | None]
    """
    Only those who have checked in are paired. Default `false`.
    """
    late_entry: NotRequired[bool | None]
    """
    Into a running Swiss or arena. Default `true`.
    """
    private: NotRequired[bool | None]
    """
    It is unlisted, and so are its matches. Default `false`.
    """
    bots: NotRequired[bool | None]
    """
    Bot accounts may enter. Default `false`.
    """
    commentary: NotRequired[bool | None]
    """
    Its commentators see every hand of a race's finished rounds. Default `false`.
    """
    rest: NotRequired[float | None]
    """
    Between rounds; 5 in an arena. Default `30` seconds.
    """
    seating: NotRequired[float | None]
    """
    To sit down or forfeit. Default `120` seconds.
    """
    byes: NotRequired[int | None]
    """
    How many a player may ask for in a Swiss. Default `1`.
    """
    spectator_delay: NotRequired[float | None]
    """
    How far spectators are kept behind. Default `0` seconds.
    """
    name: str
    options: NotRequired[dict[str, Any] | None]
    """
    The game's table options, such as `mode`.
    """
    clock: NotRequired[Clock | None]
    """
    Default 5+3, or 60 s a decision in a game with no bank.
    """
    scoring: NotRequired[ScoringChanges | None]
    game: str
    key: NotRequired[str | None]


class PastMatch(TypedDict):
    id: str
    game: str
    players: list[Player]
    places: list[int] | None
    reason: str
    ended_at: int
    private: bool
    rating_change: int | None
    """
    Null if it does not count, or is not public yet.
    """


class PastMatches(TypedDict):
    matches: list[PastMatch]
    next: str | None
    """
    Send it as `before` for the next page.
    """


class Ratings(TypedDict):
    ratings: list[GameRating]


class ResultPreview(TypedDict):
    token: str
    """
    Send it as `foreseen` with the ruling.
    """
    rated: bool
    later_rounds: int
    """
    Rounds paired since, on the old result. Outside a bracket they stand.
    """
    dependents: list[Dependent]
    """
    A bracket's later games. If there are any, choose a `branch`.
    """
    shifts: list[Shift]
    reopens: bool
    """
    The standings were final, and will need signing again.
    """
    replay: NotRequired[str | None]
    """
    The replay of this match, which the ruling would annul.
    """
    played: bool
    """
    The board's match was played, so the result becomes a ruling in its record.
    """
    branch_needed: bool
    """
    Some of the `dependents` were played, so send `branch`.
    """


class RosterPreview(TypedDict):
    rows: list[RosterRow]
    doubts: list[RosterProblem]
    """
    Questions and problems. While there is any, nothing is imported.
    """
    skipped: list[RosterProblem]
    """
    Lines that were passed over, such as a title or a total.
    """
    columns: dict[str, list[str]]
    """
    The headers that were taken for `name` and for `rating`.
    """
    choice: RosterChoice
    """
    How the file was read: what you gave, with the guesses filled in.
    """
    file_columns: list[RosterColumn]
    first_lines: list[RosterLine]
    """
    Those that could be the header.
    """
    encodings: list[str]
    """
    Those that can be chosen. None for a workbook.
    """


class RoundLabel(TypedDict):
    stages: list[TieLabel]
    """
    The first tie of each stage that is played in it.
    """
    game: int | None
    """
    Which game of their ties it holds, if they have more than one.
    """


class Tie(TypedDict):
    number: int
    """
    What the bracket calls the tie, from 1.
    """
    side: Literal['winners', 'losers', 'final']
    stage: int
    """
    Its column on that side, from 1.
    """
    stages: int
    """
    How many that side has.
    """
    slot: str
    decided: bool
    by_seed: bool
    """
    It was level, and the higher seed went through.
    """
    contenders: list[Contender]
    matches: list[str]
    overruled: NotRequired[list[Overruled]]
    """
    Its games whose own records have another result.
    """


class TiebreakAgain(TypedDict):
    value: float
    terms: list[TiebreakTerm]


class You(TypedDict):
    role: Literal['director', 'arbiter', 'commentator'] | None
    invited: bool
    """
    You have been given `role`, and have not yet accepted it.
    """
    board: YourBoard | None
    """
    Your real board, until its result is entered.
    """
    entrant: Entrant | None
    table: YourTable | None
    """
    Your table, from when it opens until it has a result. Sit down at it.
    """
    rank: int | None
    points: float | None
    eliminated: bool
    bye: YourBye | None
    """
    You are still in, and have no game in the latest round.
    """
    done: bool
    """
    You are still in, but no game is left for you to play.
    """


class ArchiveNames(TypedDict):
    players: list[NamedPlayer]
    """
    The latest to have played first.
    """
    tournaments: list[ListedTournament]
    """
    The newest first.
    """


class ArchivePage(TypedDict):
    matches: list[ArchivedMatch]
    next: str | None
    """
    Send it as `before` for the next page.
    """


class Board(TypedDict):
    round: int
    board: int
    """
    Its place in the round, from 1.
    """
    table: int
    """
    The number to show: `board`, but an arena numbers its games from first to last.
    """
    tie: TieLabel | None
    """
    In a bracket.
    """
    series: Series | None
    """
    In a tie of more than one game.
    """
    match: str | None
    """
    Null in a draft, on a real board, and for a result that needed no match.
    """
    replays: str | None
    """
    The match that a ruling set aside for this one.
    """
    slot: str | None
    """
    Its tie in the bracket.
    """
    status: Literal['draft', 'playing', 'over', 'annulled']
    in_person: bool
    """
    It is played on a real board, and waits for an entered result.
    """
    entered: EnteredResult | None
    """
    Set if its result was entered by hand. That is never rated.
    """
    overruled: NotRequired[Overruled | None]
    """
    Set if its match has another result than `seats`.
    """
    seats: list[BoardSeat]


class Boards(TypedDict):
    boards: list[Board]


class Bracket(TypedDict):
    ties: list[Tie]
    """
    In each stage, from the top of the picture down.
    """


class Case(TypedDict):
    id: str
    match: str
    game: str
    tournament: str | None
    round: int | None
    players: list[Player | None]
    """
    By seat. The name is empty if they never sat down.
    """
    claimant: Player
    seq: int
    ground: Literal['clock', 'deck', 'result', 'conduct', 'other']
    status: Literal['open', 'ruled', 'appealed', 'closed']
    """
    `closed`: the appeal is decided.
    """
    raised_at: int
    clocks_stopped: bool
    arbiter: Player | None
    """
    Who has taken it up.
    """
    unread: bool
    """
    It is about your match, and someone has added to it since you marked it read.
    """
    steps: list[CaseStep]
    match_status: Literal['seating', 'playing', 'paused', 'over', 'abandoned']
    lapses_at: int | None
    """
    When the clocks start again, unless an arbiter acts in the case first.
    """
    not_stopped: Literal['limit', 'no_arbiter'] | None
    """
    Why the call did not stop the clocks.
    """
    nobody_to_hear: bool
    """
    It waits, and at present nobody may rule on it.
    """
    may_rule: bool
    may_appeal: bool
    may_speak: bool


class Cases(TypedDict):
    cases: list[ListedCase]


class Consequences(TypedDict):
    token: str
    """
    Send it as `foreseen` with the ruling.
    """
    rated: bool
    later_rounds: int
    """
    Rounds paired since, on the old result. Outside a bracket they stand.
    """
    dependents: list[Dependent]
    """
    A bracket's later games. If there are any, choose a `branch`.
    """
    shifts: list[Shift]
    reopens: bool
    """
    The standings were final, and will need signing again.
    """
    replay: NotRequired[str | None]
    """
    The replay of this match, which the ruling would annul.
    """


class Frame(TypedDict):
    id: str
    game: str
    status: Literal['seating', 'playing', 'paused', 'over', 'abandoned']
    options: dict[str, Any]
    clock: Clock | None
    private: bool
    rated: bool
    tournament: str | None
    round: int | None
    spectator_delay: float
    players: list[Player | None]
    bots: list[bool]
    """
    By seat.
    """
    reserved: list[str | None] | None
    type: Literal['frame']
    seq: int
    hash: str
    at: int
    """
    The moment that `clocks` were read, in milliseconds since 1970.
    """
    cause: str
    """
    The type of the event at `seq`.
    """
    rules: str
    commitment: str | None
    creator: str | None
    seating_deadline: int | None
    look: str | None
    looks: list[str | None]
    """
    By seat.
    """
    step: int
    to_act: list[int]
    you: int | None
    legal: list[str]
    view: dict[str, Any]
    effects: list[dict[str, Any]]
    clocks: list[int] | None
    """
    Milliseconds left, by seat.
    """
    places: list[int] | None
    reason: str | None
    next: str | None
    """
    The match that those who turned up were given instead.
    """
    ruling: FrameRuling | None
    """
    Set if the event at `seq` is one.
    """
    complete: bool
    """
    The record is ready.
    """
    closed: NotRequired[FrameClosure | None]
    """
    Present only once its tournament has taken the match back.
    """
    unplayed: NotRequired[str | None]
    """
    Present only if the record says why the table was closed before it filled, such as `banned`.
    """
    removal: NotRequired[str | None]
    """
    Present only if the latest resignation was made for its player: why, such as `disqualified`.
    """


class FramePage(TypedDict):
    frames: list[Frame]
    more: bool
    """
    Ask again, after the last of these.
    """


class PersonalData(TypedDict):
    profile: Profile
    events: list[AccountEvent]
    """
    Oldest first.
    """
    tokens: list[TokenDates]
    bots: list[Bot]
    ratings: list[GameRating]
    matches: list[PastMatch]
    tournaments: list[ListedTournament]
    cases: list[Case]
    at_limit: list[str]
    """
    The parts that reached their limit, and so may lack their oldest.
    """


class Replay(TypedDict):
    frames: list[Frame]
    """
    One for each event that holds, with every hand shown.
    """
    sound: bool
    fault: Fault | None
    key: str | None
    """
    The key that sealed a sound record. Compare it with the host's.
    """


class Round(TypedDict):
    round: int
    draft: int | None
    """
    If it is not yet published, the `seq` of its last change.
    """
    algorithm: str
    seed: int
    rematches: int
    """
    Pairs who meet again.
    """
    swaps: int
    """
    Changes that a director made by hand.
    """
    adjusted_for: list[Named]
    """
    Those whose coming or going changed the draft after its pairing.
    """
    boards: list[Board]
    byes: list[Bye]
    free: Named | None
    """
    Who has no game, in a round robin of an odd number.
    """


class Tiebreak(TypedDict):
    name: str
    value: float
    terms: list[TiebreakTerm]
    again: list[TiebreakAgain]
    """
    Each further time that direct encounter was applied, to those whom it left level. These rank before the next tie-break.
    """


class TiebreakWorking(TypedDict):
    number: int
    name: str
    rank: int
    points: float
    tiebreaks: list[Tiebreak]


class Tournament(TypedDict):
    format: Literal['swiss', 'round_robin', 'knockout', 'double_knockout', 'arena']
    rounds: int
    cycles: int
    best_of: int
    duration: float
    starts_at: int | None
    entry: Literal['open', 'invite']
    pacing: Literal['automatic', 'manual']
    in_person: bool
    rated: bool
    check_in: bool
    late_entry: bool
    private: bool
    bots: bool
    commentary: bool
    rest: float
    seating: float
    byes: int
    spectator_delay: float
    name: str
    options: dict[str, Any]
    clock: Clock
    scoring: Scoring
    paused: bool
    pause_reason: Literal['director', 'unpublished', 'too_few', 'nobody_came', 'missed_start'] | None
    """
    But for `director`, the host paused it to wait for one: a round was `unpublished`, `too_few` are left, `nobody_came` to the first round, or too few were ready at the start time (`missed_start`).
    """
    planned_rounds: int | None
    """
    Of a Swiss, or a round robin that has started.
    """
    next_round_at: int | None
    """
    When the next round starts by itself, if that is known.
    """
    ends_at: int | None
    """
    When an arena stops pairing.
    """
    round_labels: list[RoundLabel]
    """
    In a bracket, one for each published round.
    """
    id: str
    game: str
    status: Literal['entry', 'running', 'finished', 'final', 'cancelled']
    """
    `finished`: play is over, and the standings are provisional until a director signs off.
    """
    created_at: int
    entrants: int
    round: int
    """
    The last that was published; 0 before the first.
    """
    tag: str
    """
    Changes whenever this answer does. Send it as `unless` to wait for that.
    """
    seq: int
    """
    The last event of the log that you are shown. Fetch the rest when it changes.
    """
    names: str
    """
    Changes when someone in it is renamed. Fetch the rest then, too.
    """
    file_name: str
    """
    What its downloads are saved as, before their endings.
    """
    now: int
    """
    The server's time.
    """
    open_to_entry: bool
    """
    Whether someone could still come in, by link if `entry` is `invite`.
    """
    playing: int
    """
    Tables with no result yet.
    """
    drafted: bool
    """
    For staff: round `round` + 1 is paired, and waits to be published.
    """
    draft_dropped: bool
    """
    For staff: a change made the last draft void, so pair the round again.
    """
    ended_early: bool
    """
    A director has stopped further rounds. Reopening it undoes that.
    """
    taken_back: TakenBack | None
    """
    What a director took back, until the next round is published.
    """
    cancellation: Cancellation | None
    """
    An entrant is told of it with no spectator delay.
    """
    approved: bool
    """
    Its organiser was approved when creating it, so it can be `rated`.
    """
    hand_seeding: list[int]
    """
    The entrants whom a director has seeded by hand, the top seed first.
    """
    staff: list[StaffMember]
    announcements: list[Announcement]
    """
    The newest 20, newest first.
    """
    you: You | None
    """
    Null with no token.
    """


class Evidence(TypedDict):
    seat: int | None
    frames: list[Frame]
    """
    One for each event, as that seat was sent it, with every clock.
    """
    moments: list[TimedEvent]
    gaps: list[ConnectionGap]
    findings: RecordFindings
