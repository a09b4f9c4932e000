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
    signer: NotRequired[str | None]
    """
    Your Ed25519 public key, in lower-case hex.
    """
    signature: NotRequired[str | None]
    """
    By `signer`, in lower-case hex.
    """
    seen: NotRequired[str | None]
    """
    With a signature: the latest `hash` that you know.
    """


class ActionToPreview(TypedDict):
    action: str
    """
    In the game's notation.
    """


class AnswersRow(TypedDict):
    number: int
    name: str
    status: Literal['invited', 'entered', 'ready', 'withdrawn', 'disqualified', 'waiting', 'pending', 'declined']
    rating: int | None
    team: str | None
    category: str | None
    answers: dict[str, str | bool]
    """
    By the question's `id`. What was not answered is left out.
    """


class Appointment(TypedDict):
    username: str
    role: Literal['director', 'arbiter', 'commentator']


class AskedName(TypedDict):
    required: bool
    choices: list[str]
    """
    With none, players type it.
    """


class AskedPosition(TypedDict):
    move: int
    """
    Counted from 1, over both players' moves.
    """
    after: float
    """
    Seconds from the start of the turn to the first answer.
    """
    routes: list[Literal['board', 'replay', 'chances', 'computer']]
    advice: list[str]
    """
    The moves advised, turned to fit this game's board.
    """
    played: str | None
    """
    Null if the game ended first.
    """
    followed: bool
    common: bool
    """
    It is an opening, or was analysed before the game began. It is not counted.
    """
    before_public: bool
    """
    The spectator delay still hid the position.
    """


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
    team: NotRequired[str | None]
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


class BoardTime(TypedDict):
    agreed: int | None
    deadline: int | None
    """
    Its round's, unless it was given more time.
    """
    overdue: bool
    """
    It was unplayed at its deadline, and waits for a director or the default.
    """
    defaulted: bool
    """
    Its result is the default's.
    """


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


class CalendarAddress(TypedDict):
    path: str | None
    """
    Of your calendar feed on this site, if you have one. Keep it private.
    """


class Cancellation(TypedDict):
    at: int
    why: str
    by_admin: bool
    """
    An admin of the site closed it, and not a director.
    """


class CategoryMember(TypedDict):
    number: int
    name: str
    rank: int
    """
    In the category.
    """
    overall_rank: int
    points: float


class CategoryStanding(TypedDict):
    name: str
    size: int
    members: list[CategoryMember]
    """
    The best first.
    """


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


class ChatChanges(TypedDict):
    read: NotRequired[int | None]
    """
    The `id` of the last message that you have read.
    """
    muted: NotRequired[bool | None]


class ChatSwitches(TypedDict):
    room: bool
    """
    Entrants may write in the tournament's room.
    """
    tables: bool
    """
    Players may write at its tables.
    """


class CheckedInvitation(TypedDict):
    admin: bool
    """
    Whether it makes the site's first admin.
    """
    expires_at: int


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


class CodesWanted(TypedDict):
    password: str


class ConfirmedEmail(TypedDict):
    username: str


class ConnectionGap(TypedDict):
    kind: Literal['disconnected', 'outage']
    seat: int | None
    start: int
    end: int | None
    """
    Null if they had not come back.
    """


class CorrectedAnswers(TypedDict):
    answers: dict[str, str | bool]
    """
    By the question's `id`: text, a choice, or true for a tick.
    """


class CorrectedEntry(TypedDict):
    evening: str
    """
    The tournament's id.
    """
    entrant: int
    """
    An entrant's `number`.
    """
    name: str


class CountedEvening(TypedDict):
    id: str
    """
    The tournament's. Its bundle is at `tournaments/ID/bundle`.
    """
    name: str
    at: int
    final: bool
    """
    Its standings are signed off.
    """
    seq: int
    """
    The last event of its log that was read.
    """
    hash: str
    """
    Of that event.
    """


class Credentials(TypedDict):
    cookie: NotRequired[bool | None]
    """
    Put the token in a cookie, and leave it out of the answer.
    """
    username: str
    password: str


class Decisions(TypedDict):
    numbers: list[int]
    """
    Of the entrants.
    """
    decision: Literal['approve', 'decline', 'reconsider', 'let_in', 'put_back']
    """
    `reconsider` takes back `approve` or `decline`. `let_in` gives a place out of turn, beyond the cap if need be, and `put_back` takes that back.
    """
    why: NotRequired[str | None]
    """
    It goes into the public log, and to the entrants.
    """


class Device(TypedDict):
    id: str
    browser: str | None
    """
    Null if it is not known.
    """
    system: str | None
    """
    Null if it is not known.
    """
    signed_in_at: int
    current: bool
    """
    It is the one that asks.
    """


class DeviceSignature(TypedDict):
    signer: str
    """
    A key that played in the match before the reset.
    """
    signature: str


class Devices(TypedDict):
    devices: list[Device]
    """
    Up to 100: this one, and then the newest first.
    """
    total: int


class DirectorLine(TypedDict):
    room: str
    """
    A match's id, a tournament's id, or `TOURNAMENT-ENTRANT` for an entrant's line to the director.
    """
    entrant: int
    name: str
    at: int
    """
    When it was last written in.
    """
    unread: int


class DirectorLines(TypedDict):
    lines: list[DirectorLine]
    """
    The unread first, and then the latest.
    """


class Effort(TypedDict):
    number: int
    name: str
    offered: int
    """
    Times that they proposed or accepted, and did not take back.
    """
    came: int
    """
    Agreed times at which they waited in vain.
    """
    missed: int
    default_place: int | None
    """
    What the default would give them now: 1, or null for a loss.
    """


class Entrant(TypedDict):
    number: int
    """
    Given on entry, and never changed.
    """
    name: str
    rating: int | None
    team: str | None
    """
    Every member has it in the same spelling.
    """
    category: str | None
    """
    Several are separated by commas.
    """
    player: str | None
    """
    Null until their personal link is opened.
    """
    status: Literal['invited', 'entered', 'ready', 'withdrawn', 'disqualified', 'waiting', 'pending', 'declined']
    """
    `invited`: the link is not opened. `entered`: not checked in. `waiting`: on the waiting list. `pending`: a director has yet to approve them. Only the `ready` are paired.
    """
    position: int | None
    """
    On the waiting list, from 1.
    """
    checked_in: bool
    """
    It matters if the tournament has `check_in`, also on the waiting list.
    """
    approval: Literal['needed', 'given'] | None
    """
    Null if they came in without it.
    """
    let_in: bool
    """
    A director gave them their place out of turn.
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
    team: NotRequired[str | None]
    """
    Left out, it stays. Empty, they have none.
    """
    category: NotRequired[str | None]
    """
    As `team`. Several are separated by commas.
    """


class EntrantEmail(TypedDict):
    address: NotRequired[str | None]
    """
    Null erases it.
    """


class Entrants(TypedDict):
    entrants: list[Entrant]
    counts: NotRequired[dict[str, int]]
    """
    How many of the whole field have each `status`.
    """


class EntryKey(TypedDict):
    nonce: NotRequired[str | None]
    """
    Random text, drawn after you saw `commitment`: your share in seeds.
    """
    commitment: NotRequired[str | None]
    """
    The tournament's, as you were shown it. `nonce` needs it.
    """
    signer: str
    """
    The public key that signs your moves, in lower-case hex.
    """
    signature: str
    """
    By `signer`, of `fairtable-key-1 {tournament id} {your id} {nonce}`.
    """


class EntryRequest(TypedDict):
    nonce: NotRequired[str | None]
    """
    Random text, drawn after you saw `commitment`: your share in seeds.
    """
    commitment: NotRequired[str | None]
    """
    The tournament's, as you were shown it. `nonce` needs it.
    """
    signer: NotRequired[str | None]
    """
    The public key that signs your moves, in lower-case hex.
    """
    signature: NotRequired[str | None]
    """
    By `signer`, of `fairtable-key-1 {tournament id} {your id} {nonce}`.
    """
    link: NotRequired[str | None]
    """
    The code of a personal link.
    """
    team: NotRequired[str | None]
    """
    If the organiser asks for it. It is public.
    """
    category: NotRequired[str | None]
    """
    If the organiser asks for it. It is public.
    """
    answers: NotRequired[dict[str, str | bool] | None]


class Estimate(TypedDict):
    value: float
    low: float | None
    """
    With `high`, the 95% interval. Null if there are too few moves for one.
    """
    high: float | None
    moves: int
    """
    How many moves are behind it.
    """


class Evaluation(TypedDict):
    seq: int
    chances: list[float] | None
    """
    By seat, the share of first place that it can expect.
    """


class EveningEntry(TypedDict):
    evening: str
    """
    The tournament's id.
    """
    entrant: int
    """
    An entrant's `number`.
    """


class EveningPlacement(TypedDict):
    season: NotRequired[int | None]
    """
    Default: the one that it is in, or else the latest.
    """


class EveningResult(TypedDict):
    evening: str
    entrant: int
    """
    Their number in that evening.
    """
    place: int | None
    """
    Among those who came. Null if they were disqualified.
    """
    shared_by: int
    points: float
    dropped: bool
    """
    It is not among their best evenings.
    """


class EvidenceRequest(TypedDict):
    seat: NotRequired[int | None]
    """
    Absent for the public's. A running match records that you looked.
    """


class ExportedSubscription(TypedDict):
    device: str
    endpoint: str
    browser: str
    system: str
    subscribed_at: int


class Extension(TypedDict):
    deadline: int
    """
    Milliseconds since 1970.
    """
    why: NotRequired[str | None]


class Fault(TypedDict):
    seq: int
    why: str


class FrameClosure(TypedDict):
    reason: str
    """
    `unpublished`, `result_entered`, `withdrawn`, `corrected` or `missed`.
    """
    why: str
    """
    The director's words. They may be empty.
    """


class GameFiles(TypedDict):
    board: str | None
    """
    An ES module.
    """
    styles: str | None
    cover: str | None
    messages: dict[str, str]
    """
    By language.
    """
    rules: dict[str, str]
    """
    The rules for people, by language.
    """


class GameOfTie(TypedDict):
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


class GameWords(TypedDict):
    title: str
    tagline: str
    """
    One line for the lobby. It may be empty.
    """
    modes: dict[str, str]
    """
    The name of each mode.
    """


class Group(TypedDict):
    name: str
    size: int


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


class HeldBack(TypedDict):
    seconds: float
    """
    Until a queue will pair you again.
    """
    why: Literal['missed', 'left']
    """
    You did not sit down in time, or left once matched.
    """
    misses: int
    """
    How many failed ready checks count against you.
    """


class HoldUp(TypedDict):
    reason: Literal['engine_away', 'engine_full', 'engine_slow', 'outage']
    """
    Tables cannot be opened because the game's engine is away, has every table in use, or is slow for another cause. With `outage`, a start, a round or an arena's end waits for a part of the site.
    """
    tables: int
    """
    How many have not opened. Under a spectator delay, an entrant's own counts alone.
    """
    since: int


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
    next_evening: NotRequired[str | None]
    """
    Once this tournament is over: the later evening of its series that the link opens.
    """


class InvitationSecret(TypedDict):
    secret: str
    """
    What follows the link's `#`.
    """


class IssuedBotToken(TypedDict):
    id: str
    label: str
    scopes: list[Literal['play', 'tables', 'queue', 'tournaments']]
    created_at: int
    token: str
    """
    Shown only now.
    """


class IssuedSiteInvitation(TypedDict):
    id: str
    label: str
    uses_left: int
    created_at: int
    expires_at: int
    path: str
    """
    The link, as `/join#SECRET`. It is shown only here.
    """


class LayoutCard(TypedDict):
    label: NotRequired[str]
    """
    A key of the game's messages, or else plain text.
    """
    click: NotRequired[str]
    """
    The piece of an action's text that a click on it stands for.
    """
    marked: NotRequired[bool]
    """
    It stands out, as the last move does.
    """
    seat: NotRequired[int | None]
    """
    Whose it is.
    """
    colour: NotRequired[Literal['red', 'blue', 'green', 'yellow', 'purple'] | None]
    face_down: NotRequired[bool]


class LayoutCards(TypedDict):
    label: NotRequired[str]
    """
    A key of the game's messages, or else plain text.
    """
    seat: NotRequired[int | None]
    """
    Whose it is.
    """
    type: Literal['cards']
    cards: list[LayoutCard]
    stacked: NotRequired[bool]
    """
    Only the last card shows, with the number of cards.
    """


class LayoutCell(TypedDict):
    label: NotRequired[str]
    """
    A key of the game's messages, or else plain text.
    """
    click: NotRequired[str]
    """
    The piece of an action's text that a click on it stands for.
    """
    marked: NotRequired[bool]
    """
    It stands out, as the last move does.
    """
    seat: NotRequired[int | None]
    """
    Whose piece stands here. The label is written on the piece.
    """


class LayoutCounter(TypedDict):
    label: NotRequired[str]
    """
    A key of the game's messages, or else plain text.
    """
    click: NotRequired[str]
    """
    The piece of an action's text that a click on it stands for.
    """
    marked: NotRequired[bool]
    """
    It stands out, as the last move does.
    """
    value: str
    """
    A key of the game's messages, or else plain text.
    """
    seat: NotRequired[int | None]
    """
    Whose it is.
    """


class LayoutCounters(TypedDict):
    label: NotRequired[str]
    """
    A key of the game's messages, or else plain text.
    """
    seat: NotRequired[int | None]
    """
    Whose it is.
    """
    type: Literal['counters']
    counters: list[LayoutCounter]


class LayoutGrid(TypedDict):
    label: NotRequired[str]
    """
    A key of the game's messages, or else plain text.
    """
    seat: NotRequired[int | None]
    """
    Whose it is.
    """
    type: Literal['grid']
    cells: list[list[LayoutCell | None]]
    """
    Rows of one length, from the top. Null is a gap.
    """
    columns: NotRequired[list[str]]
    """
    A label for each column.
    """
    rows: NotRequired[list[str]]
    """
    A label for each row.
    """
    checkered: NotRequired[bool]
    """
    Every other cell is darker, and the top left one is light.
    """


class LayoutSpace(TypedDict):
    label: NotRequired[str]
    """
    A key of the game's messages, or else plain text.
    """
    click: NotRequired[str]
    """
    The piece of an action's text that a click on it stands for.
    """
    marked: NotRequired[bool]
    """
    It stands out, as the last move does.
    """
    seats: NotRequired[list[int]]
    """
    The owner of each piece that stands here.
    """


class LayoutText(TypedDict):
    label: NotRequired[str]
    """
    A key of the game's messages, or else plain text.
    """
    seat: NotRequired[int | None]
    """
    Whose it is.
    """
    type: Literal['text']
    values: NotRequired[dict[str, str]]
    """
    What replaces each `{name}` in the label or its message.
    """


class LayoutTrack(TypedDict):
    label: NotRequired[str]
    """
    A key of the game's messages, or else plain text.
    """
    seat: NotRequired[int | None]
    """
    Whose it is.
    """
    type: Literal['track']
    spaces: list[LayoutSpace]
    """
    From the start to the finish.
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


class LinkOwner(TypedDict):
    username: str


class LinkWanted(TypedDict):
    account: str
    """
    A username, or an email address.
    """


class ListedEvening(TypedDict):
    id: str
    """
    The tournament's.
    """
    name: str
    season: int
    status: Literal['entry', 'running', 'finished', 'final', 'cancelled']
    at: int | None
    """
    When it started, or is to. Null if it waits for a director.
    """
    players: int
    """
    How many came, or before the end, how many have entered.
    """
    winners: list[str]
    """
    Up to five, once play is over.
    """
    hidden: bool
    """
    It is private and the series is not. It does not count, and only directors see it.
    """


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
    """
    Without those who wait for a place or for approval.
    """
    round: int
    """
    The last that was published; 0 before the first.
    """
    stage: NotRequired[int]
    """
    The present stage, from 1. The next begins when it is published.
    """
    stage_formats: NotRequired[list[Literal['swiss', 'round_robin', 'knockout', 'double_knockout', 'arena']]]
    """
    Of every stage. Empty without `stages`.
    """


class LockoutCase(TypedDict):
    id: str
    status: Literal['open', 'ruled', 'appealed', 'closed']
    nobody_to_hear: bool


class MailLinks(TypedDict):
    language: NotRequired[str]
    """
    Of the mail.
    """


class MailOffer(TypedDict):
    offered: bool
    """
    Whether this site sends mail.
    """


class MailPreview(TypedDict):
    subject: str
    text: str


class MailToken(TypedDict):
    token: str
    """
    What follows the `#` in the link.
    """


class MailingRow(TypedDict):
    number: int
    name: str
    address: str | None
    status: Literal['no_address', 'invalid', 'unsent', 'queued', 'sent', 'renewed', 'failed', 'refused', 'opted_out']
    """
    `sent`: the mail server took it. `renewed`: the link has changed since. `refused`: there is no such mailbox. `opted_out`: its owner wants no mail from directors.
    """
    sent_at: int | None
    opened: bool
    """
    Whether their newest link has been opened.
    """
    due: bool
    """
    Whether sending to all includes them.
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


class NameChange(TypedDict):
    old: str
    """
    In any letter case and spacing.
    """
    new: str
    """
    A name that is in use joins the two. An empty one removes it.
    """


class Named(TypedDict):
    number: int
    name: str


class NewAccount(TypedDict):
    cookie: NotRequired[bool | None]
    """
    Put the token in a cookie, and leave it out of the answer.
    """
    username: str
    password: str
    invitation: NotRequired[str | None]
    """
    The secret of an invitation, or of the first admin's link. Needed while sign-ups are closed.
    """


class NewAnnouncement(TypedDict):
    text: str
    key: NotRequired[str | None]


class NewAskedName(TypedDict):
    required: NotRequired[bool | None]
    choices: NotRequired[list[str] | None]
    """
    With none, players type it.
    """


class NewBan(TypedDict):
    why: str
    """
    The player is told it.
    """


class NewBlock(TypedDict):
    player: str


class NewBot(TypedDict):
    username: str


class NewBotToken(TypedDict):
    label: str
    scopes: NotRequired[list[Literal['play', 'tables', 'queue', 'tournaments']]]
    """
    By default, `play` and `tournaments`.
    """


class NewCalendarAddress(TypedDict):
    renew: bool
    """
    Whether an address that you have stops working, and a new one takes its place.
    """


class NewCase(TypedDict):
    seq: NotRequired[int | None]
    """
    The move that it is about. Default: the latest.
    """
    text: str
    receipts: NotRequired[list[dict[str, Any]] | None]
    """
    A receipt vouches for all before it, so the latest matter most.
    """
    stop_clocks: NotRequired[bool | None]
    """
    Only in a tournament's running match. Default true.
    """
    ground: Literal['clock', 'deck', 'result', 'conduct', 'other', 'impersonation']
    key: NotRequired[str | None]


class NewChatMessage(TypedDict):
    text: str
    key: NotRequired[str | None]


class NewCorrection(TypedDict):
    kind: Literal['join', 'part']
    """
    `join`: two entries are one person's. `part`: one entry is not the person that it was taken for.
    """
    entries: list[EveningEntry]


class NewEmail(TypedDict):
    address: str
    password: str
    language: NotRequired[str | None]
    """
    Of your mail and pushes from now on, such as `ru`.
    """


class NewHouseBot(TypedDict):
    level: Literal['easy', 'medium', 'hard']
    seat: NotRequired[int | None]
    """
    Name one, and sending it again is harmless.
    """


class NewLockoutCase(TypedDict):
    signer: str
    """
    A key that played in the match before the reset.
    """
    signature: str
    seq: NotRequired[int | None]
    """
    The move that it is about. Default: the latest.
    """
    text: str
    receipts: NotRequired[list[dict[str, Any]] | None]
    """
    A receipt vouches for all before it, so the latest matter most.
    """
    stop_clocks: NotRequired[bool | None]
    """
    Only in a tournament's running match. Default true.
    """
    key: str
    """
    Of your choice. Sent again, it gives the same answer.
    """


class NewMatch(TypedDict):
    game: str
    """
    Its name in `GET games`.
    """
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


class NewProposal(TypedDict):
    time: NotRequired[int | None]
    """
    Leave it out to offer to play now.
    """


class NewQuestion(TypedDict):
    label: str
    kind: Literal['text', 'choice', 'tick']
    required: NotRequired[bool | None]
    """
    A tick box that is required must be ticked.
    """
    choices: NotRequired[list[str] | None]
    """
    Two or more, for a `choice`.
    """
    id: NotRequired[str | None]
    """
    Passed over, so that you can send back the questions that you read.
    """


class NewRoundDates(TypedDict):
    round: int
    starts_at: NotRequired[int | None]
    deadline: NotRequired[int | None]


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


class NewSilence(TypedDict):
    seconds: int


class NewSiteInvitation(TypedDict):
    label: NotRequired[str]
    """
    Your note of whom it is for.
    """
    uses: NotRequired[int]
    """
    How many accounts it opens.
    """


class NextEvening(TypedDict):
    series: str
    evening: str
    """
    The tournament that comes next: the copy, or the one that had yet to start.
    """


class NoticePreferences(TypedDict):
    push: dict[
        Literal[
            'table_ready',
            'bye',
            'qualified',
            'not_qualified',
            'play_off',
            'your_turn',
            'little_time',
            'event_starting',
            'event_cancelled',
            'next_evening',
            'series_stopped',
            'announcement',
            'page_removed',
            'entry',
            'approval_needed',
            'challenge',
            'case',
            'ruling',
            'round_opened',
            'time_proposed',
            'time_agreed',
            'game_soon',
            'time_needed',
            'deadline_soon',
            'deadline_passed',
            'dates_changed',
            'game_decided',
            'director_message',
            'chat_report',
            'silenced',
        ],
        bool,
    ]
    """
    Whether each kind of notice comes this way.
    """
    email: dict[
        Literal[
            'table_ready',
            'bye',
            'qualified',
            'not_qualified',
            'play_off',
            'your_turn',
            'little_time',
            'event_starting',
            'event_cancelled',
            'next_evening',
            'series_stopped',
            'announcement',
            'page_removed',
            'entry',
            'approval_needed',
            'challenge',
            'case',
            'ruling',
            'round_opened',
            'time_proposed',
            'time_agreed',
            'game_soon',
            'time_needed',
            'deadline_soon',
            'deadline_passed',
            'dates_changed',
            'game_decided',
            'director_message',
            'chat_report',
            'silenced',
        ],
        bool,
    ]
    """
    Whether each kind of notice comes this way.
    """
    language: str | None
    """
    Of pushes and mail, such as `ru`. Until it is set, they are in English.
    """
    time_zone: str | None
    """
    Such as `Europe/Berlin`. Until it is set, their times are in UTC.
    """


class OpenedMatch(TypedDict):
    id: str
    commitment: str | None


class Opponent(TypedDict):
    number: int
    name: str
    line: int


class OptionalReason(TypedDict):
    why: NotRequired[str | None]


class Overruled(TypedDict):
    match: str
    seats: list[Named]
    places: list[int | None] | None
    """
    As its record now has them. Null if it is annulled there.
    """


class OwnAnswer(TypedDict):
    question: str
    answer: str | bool


class OwnAnswers(TypedDict):
    tournament: str
    entrant: int
    answers: list[OwnAnswer]


class OwnEmail(TypedDict):
    offered: bool
    """
    Whether this site sends mail.
    """
    address: str | None
    """
    Confirmed.
    """
    refused: bool
    """
    Its mail server has no such mailbox. Nothing is sent until you set it again.
    """
    unsubscribed: bool
    """
    No notices come by mail. Mail about your password still does.
    """
    pending: str | None
    """
    An address that waits to be confirmed.
    """
    pending_failed: bool
    """
    The confirmation link could not be delivered.
    """
    pending_expires_at: int | None


class PageChanges(TypedDict):
    description: NotRequired[str | None]
    prizes: NotRequired[str | None]
    schedule: NotRequired[str | None]
    """
    Shown beside the tournament's own times.
    """
    contact: NotRequired[str | None]
    picture_alt: NotRequired[str | None]
    """
    For those who cannot see the picture.
    """
    revision: NotRequired[str | None]
    """
    The one that you edited. If it is not the latest, 409 `stale`.
    """


class PagePicture(TypedDict):
    path: str
    """
    Of a JPEG on this site. It changes with the picture.
    """
    width: int
    height: int
    alt: str


class PageSummary(TypedDict):
    tag: str
    """
    Changes whenever the page does. Fetch the page only then.
    """
    picture: PagePicture | None


class PageTexts(TypedDict):
    description: str
    prizes: str
    schedule: str
    contact: str
    picture_alt: str


class PasswordByCode(TypedDict):
    cookie: NotRequired[bool | None]
    """
    Put the token in a cookie, and leave it out of the answer.
    """
    username: str
    code: str
    """
    In any case, with or without spaces and dashes.
    """
    password: str
    """
    The new one.
    """


class PasswordByLink(TypedDict):
    cookie: NotRequired[bool | None]
    """
    Put the token in a cookie, and leave it out of the answer.
    """
    secret: str
    """
    What follows the `#` in the link.
    """
    password: str
    """
    The new one.
    """


class PasswordLink(TypedDict):
    secret: str
    """
    What follows the `#` in the link.
    """


class PersonalLink(TypedDict):
    tournament: str
    link: str
    """
    What follows the link's `#`.
    """


class PlayFigures(TypedDict):
    games: int
    moves: int
    """
    All of the player's moves, counted or not.
    """
    agreement: Estimate | None
    """
    The share of moves that were the computer's choice, or as good.
    """
    given_away: Estimate | None
    """
    The mean chance of winning that a move lost, from 0 to 1.
    """
    seconds: Estimate | None
    """
    The median time for a move, in games with this game's clock.
    """


class PlayOff(TypedDict):
    why: NotRequired[str | None]
    clock: NotRequired[Clock | None]
    """
    Left out, it has the clock of the stage that it follows.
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
    """
    Its name in `GET games`.
    """
    position: NotRequired[str | None]
    """
    Absent for the start.
    """
    moves: NotRequired[list[str] | None]


class PreferenceChanges(TypedDict):
    push: NotRequired[
        dict[
            Literal[
                'table_ready',
                'bye',
                'qualified',
                'not_qualified',
                'play_off',
                'your_turn',
                'little_time',
                'event_starting',
                'event_cancelled',
                'next_evening',
                'series_stopped',
                'announcement',
                'page_removed',
                'entry',
                'approval_needed',
                'challenge',
                'case',
                'ruling',
                'round_opened',
                'time_proposed',
                'time_agreed',
                'game_soon',
                'time_needed',
                'deadline_soon',
                'deadline_passed',
                'dates_changed',
                'game_decided',
                'director_message',
                'chat_report',
                'silenced',
            ],
            bool,
        ]
    ]
    """
    Whether each kind of notice comes this way.
    """
    email: NotRequired[
        dict[
            Literal[
                'table_ready',
                'bye',
                'qualified',
                'not_qualified',
                'play_off',
                'your_turn',
                'little_time',
                'event_starting',
                'event_cancelled',
                'next_evening',
                'series_stopped',
                'announcement',
                'page_removed',
                'entry',
                'approval_needed',
                'challenge',
                'case',
                'ruling',
                'round_opened',
                'time_proposed',
                'time_agreed',
                'game_soon',
                'time_needed',
                'deadline_soon',
                'deadline_passed',
                'dates_changed',
                'game_decided',
                'director_message',
                'chat_report',
                'silenced',
            ],
            bool,
        ]
    ]
    """
    Whether each kind of notice comes this way.
    """
    language: NotRequired[str | None]
    time_zone: NotRequired[str | None]


class Preview(TypedDict):
    step: int
    action: str | None
    """
    In canonical form if it is whole.
    """
    view: dict[str, Any]
    effects: list[dict[str, Any]]
    layout: NotRequired[list[LayoutGrid | LayoutCards | LayoutTrack | LayoutCounters | LayoutText] | None]
    """
    `view` in common parts, from top to bottom. Present only if the game describes it so.
    """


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


class Proposal(TypedDict):
    id: int
    """
    By which it is accepted or withdrawn.
    """
    entrant: int
    """
    Who made it.
    """
    time: int
    now: bool
    """
    It is an offer to play at once, made at `time`.
    """
    open_until: int
    """
    It can be accepted until then.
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


class PushKeys(TypedDict):
    p256dh: str
    """
    An uncompressed P-256 point, in base64url.
    """
    auth: str
    """
    16 bytes, in base64url.
    """


class PushSubscription(TypedDict):
    device: str
    """
    Its id in `me/devices`.
    """
    browser: str | None
    system: str | None
    subscribed_at: int
    current: bool
    """
    Whether it is that of the device that asks.
    """


class PushSubscriptions(TypedDict):
    key: str
    """
    The site's `applicationServerKey`, in base64url.
    """
    subscriptions: list[PushSubscription]
    """
    The oldest first.
    """


class Question(TypedDict):
    id: str
    """
    It follows from `label` and `kind`, so a reworded question is a new one.
    """
    label: str
    kind: Literal['text', 'choice', 'tick']
    required: bool
    choices: list[str]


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


class ReadNotices(TypedDict):
    ids: NotRequired[list[str]]
    upto: NotRequired[int]
    """
    Also every notice whose `number` is no higher.
    """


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


class RecoveryCodeCount(TypedDict):
    left: int
    made_at: int | None
    """
    Of the latest set. Null if there has been none.
    """


class RecoveryCodes(TypedDict):
    codes: list[str]


class Registration(TypedDict):
    free_places: int | None
    """
    Null if there is no `max_entrants`.
    """
    waiting: int
    """
    How many are on the waiting list.
    """
    pending: int
    """
    For staff: how many await a director's approval.
    """
    closes_at: int | None
    """
    `entry_closes_at`, and later by the time that outages took.
    """
    questions: str | None
    """
    Set if something is asked on entry. It changes when the questions do.
    """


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


class Resignation(TypedDict):
    signer: NotRequired[str | None]
    """
    Your Ed25519 public key, in lower-case hex.
    """
    signature: NotRequired[str | None]
    """
    By `signer`, in lower-case hex.
    """
    seen: NotRequired[str | None]
    """
    With a signature: the latest `hash` that you know.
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
    Kept apart from the log, and only if the site sends mail.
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


class RoundDates(TypedDict):
    round: int
    starts_at: int | None
    """
    It is not published before this.
    """
    deadline: int | None
    """
    With one, a live game's players agree on when to play it.
    """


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


class Season(TypedDict):
    number: int
    name: str | None
    points: list[int]
    """
    By place. The last is also for every place below.
    """
    best: int
    """
    How many of a person's evenings count. 0 is all.
    """
    length: int
    """
    After this many evenings the next season begins. With 0, a director ends it.
    """


class SeasonChanges(TypedDict):
    name: NotRequired[str | None]
    """
    Empty for none.
    """
    points: NotRequired[list[int] | None]
    """
    By place. The last is also for every place below.
    """
    best: NotRequired[int | None]
    """
    How many evenings count. 0 is all.
    """
    length: NotRequired[int | None]
    """
    In evenings. With 0, a director ends it.
    """


class SeasonRow(TypedDict):
    rank: int
    """
    Equal points share it.
    """
    name: str
    """
    As in the latest evening that they played.
    """
    player: str | None
    """
    Who held that entry.
    """
    points: float
    results: list[EveningResult]
    """
    For the evenings that they came to.
    """


class SeatFairPlay(TypedDict):
    seat: int
    this_game: PlayFigures
    earlier_games: PlayFigures
    turns: int
    """
    The player's turns after the opening.
    """
    asked: list[AskedPosition]
    followed: Estimate | None
    """
    The share of advised positions in which the advice was played.
    """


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
    signer: NotRequired[str | None]
    """
    Your Ed25519 public key, in lower-case hex.
    """
    signature: NotRequired[str | None]
    """
    By `signer`, in lower-case hex.
    """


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


class SeriesChanges(TypedDict):
    name: NotRequired[str | None]
    private: NotRequired[Literal[False] | None]
    """
    A public series cannot become private: its id is known.
    """


class SeriesStop(TypedDict):
    reason: Literal['director', 'unattended', 'organiser_gone', 'too_many_open', 'cannot_copy', 'closed_by_admin']
    """
    `unattended`: nobody played in three evenings in a row. `organiser_gone`: their account is banned or closed. `too_many_open`: they have no room for another tournament.
    """
    at: int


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


class SignerRun(TypedDict):
    signer: str | None
    """
    A public key, or null if they were not signed.
    """
    seq: int
    """
    Of the first of them.
    """
    type: Literal['seated', 'acted', 'resigned']
    move: int
    """
    The seat's moves so far: 0 at sitting down, and 1 at its first move.
    """
    last_seq: int
    last_type: Literal['seated', 'acted', 'resigned']
    last_move: int


class Silence(TypedDict):
    player: Player
    until: int


class SiteChanges(TypedDict):
    name: NotRequired[str | None]
    contact: NotRequired[str | None]
    privacy: NotRequired[str | None]
    guests_open: NotRequired[bool | None]
    signups_open: NotRequired[bool | None]


class SiteInvitation(TypedDict):
    id: str
    label: str
    uses_left: int
    created_at: int
    expires_at: int


class SiteInvitations(TypedDict):
    invitations: list[SiteInvitation]
    """
    Those that work, the newest first.
    """


class SiteTexts(TypedDict):
    contact: str
    privacy: str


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


class StageTerms(TypedDict):
    format: NotRequired[Literal['swiss', 'round_robin', 'knockout', 'double_knockout', 'arena'] | None]
    """
    As the tournament's own `format`.
    """
    rounds: NotRequired[int | None]
    """
    As the tournament's own `rounds`.
    """
    cycles: NotRequired[int | None]
    """
    As the tournament's own `cycles`.
    """
    groups: NotRequired[int | None]
    """
    As the tournament's own `groups`.
    """
    best_of: NotRequired[int | None]
    """
    As the tournament's own `best_of`.
    """
    final_best_of: NotRequired[int | None]
    """
    As the tournament's own `final_best_of`.
    """
    third_place: NotRequired[bool | None]
    """
    As the tournament's own `third_place`.
    """
    duration: NotRequired[float | None]
    """
    As the tournament's own `duration`.
    """
    starts_at: NotRequired[int | None]
    """
    As the tournament's own `starts_at`.
    """
    pacing: NotRequired[Literal['automatic', 'manual'] | None]
    """
    As the tournament's own `pacing`.
    """
    in_person: NotRequired[bool | None]
    """
    As the tournament's own `in_person`.
    """
    rest: NotRequired[float | None]
    """
    As the tournament's own `rest`.
    """
    seating: NotRequired[float | None]
    """
    As the tournament's own `seating`.
    """
    teams: NotRequired[Literal['mixed', 'apart'] | None]
    """
    As the tournament's own `teams`.
    """
    advance: int
    """
    How many go through to it from the stage before.
    """
    clock: NotRequired[Clock | None]


class Standing(TypedDict):
    number: int
    name: str
    rank: int
    """
    Shared by those whom no tie-break parts.
    """
    group: NotRequired[str | None]
    """
    Its letter, in a round robin of groups.
    """
    group_rank: NotRequired[int | None]
    """
    In that group. It is shared as `rank` is.
    """
    start_number: int
    player: str | None
    rating: int | None
    team: NotRequired[str | None]
    category: NotRequired[str | None]
    status: Literal['invited', 'entered', 'ready', 'withdrawn', 'disqualified', 'waiting', 'pending', 'declined']
    points: float
    tiebreaks: list[float]
    """
    In the order of the answer's `tiebreaks`.
    """
    cells: list[Cell]
    """
    One a round; in an arena or a knockout, one a game.
    """
    stage: NotRequired[int]
    """
    The furthest stage that they have reached.
    """
    qualifies: NotRequired[bool | None]
    """
    Whether they would go through the next cut as things stand, if it is theirs.
    """


class Standings(TypedDict):
    final: bool
    tiebreaks: list[str]
    """
    Of `buchholz_cut1`, `buchholz`, `sonneborn_berger`, `direct_encounter`, `wins`, `first_places`, `opponents_mean`, `games` (fewer is better).
    """
    standings: list[Standing]


class StandingsRow(TypedDict):
    number: int
    name: str
    rank: int
    """
    Shared by those whom no tie-break parts.
    """
    group: NotRequired[str | None]
    """
    Its letter, in a round robin of groups.
    """
    group_rank: NotRequired[int | None]
    """
    In that group. It is shared as `rank` is.
    """
    start_number: int
    player: str | None
    rating: int | None
    team: NotRequired[str | None]
    category: NotRequired[str | None]
    status: Literal['invited', 'entered', 'ready', 'withdrawn', 'disqualified', 'waiting', 'pending', 'declined']
    points: float
    tiebreaks: list[float]
    """
    In the order of the answer's `tiebreaks`.
    """
    cells: list[Cell]
    """
    One a round; in an arena or a knockout, one a game.
    """
    stage: NotRequired[int]
    """
    The furthest stage that they have reached.
    """
    qualifies: NotRequired[bool | None]
    """
    Whether they would go through the next cut as things stand, if it is theirs.
    """
    category_rank: NotRequired[int | None]
    """
    In the `category` asked for.
    """
    line: int
    """
    Its line in the whole table, from 1. No two rows share one.
    """


class Statement(TypedDict):
    text: str
    key: NotRequired[str | None]


class Step(TypedDict):
    seq: int
    at: int
    type: Literal[
        'time_proposed',
        'time_accepted',
        'time_withdrawn',
        'table_called',
        'time_lapsed',
        'time_missed',
        'extended',
        'overdue',
        'defaulted',
    ]
    entrant: int | None
    """
    The player who did it.
    """
    time: int | None
    """
    The time that it is about, or the new deadline. Null for playing at once.
    """
    came: list[int]
    """
    For `time_missed`.
    """


class StepsRead(TypedDict):
    steps: NotRequired[int | None]
    """
    How many of its `steps` you have seen. Default: all.
    """


class Subscription(TypedDict):
    kind: Literal['notices', 'invitations']
    """
    An account's notices, or directors' personal links.
    """
    subscribed: bool


class SubscriptionChange(TypedDict):
    subscribed: bool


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


class SwitchChanges(TypedDict):
    room: NotRequired[bool | None]
    tables: NotRequired[bool | None]


class TakenBack(TypedDict):
    seq: int
    at: int
    by: Player
    round: int | None
    """
    The round that was unpublished, or null if the start was taken back.
    """
    why: str


class TeamMember(TypedDict):
    number: int
    name: str
    points: float
    """
    In a tournament with stages, those of the first stage.
    """
    rank: int | None
    """
    In the whole tournament. Null before the start.
    """
    counts: bool
    """
    Their points are in the team's.
    """


class TeamStanding(TypedDict):
    name: str
    rank: int | None
    """
    Null before the start. Shared by those whom the tie-break does not part.
    """
    points: float
    size: int
    counted: int
    """
    How many of its members count. They come first.
    """
    members: list[TeamMember]
    """
    The best first. `members` in the query leaves some out.
    """


class TeamStandings(TypedDict):
    final: bool
    best: int
    """
    How many players count for a team: `team_best`, or its default for this field.
    """
    total: int
    """
    How many teams there are.
    """
    teams: list[TeamStanding]


class TemporaryPassword(TypedDict):
    password: str
    expires_at: int
    """
    After this it no longer signs in.
    """


class TextChanges(TypedDict):
    description: NotRequired[str | None]
    prizes: NotRequired[str | None]
    schedule: NotRequired[str | None]
    """
    Shown beside the tournament's own times.
    """
    contact: NotRequired[str | None]
    picture_alt: NotRequired[str | None]
    """
    For those who cannot see the picture.
    """


class TextNode(TypedDict):
    type: Literal[
        'paragraph',
        'heading',
        'bullet_list',
        'ordered_list',
        'list_item',
        'blockquote',
        'rule',
        'text',
        'break',
        'strong',
        'emphasis',
        'strikethrough',
        'code',
        'link',
    ]
    text: NotRequired[str | None]
    """
    Of `text` and `code`. It is never markup.
    """
    href: NotRequired[str | None]
    """
    Of a `link`: http, https or mailto.
    """
    start: NotRequired[int | None]
    """
    Of an `ordered_list`, unless it is 1.
    """
    children: NotRequired[list[TextNode]]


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
    held_back: HeldBack | None
    """
    After a failed ready check. You may wait in a queue meanwhile.
    """


class TieLabel(TypedDict):
    number: int
    """
    What the bracket calls the tie, from 1.
    """
    side: Literal['winners', 'losers', 'final', 'third']
    """
    `final` is a double knockout's grand final, and `third` the tie for third place.
    """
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
    browser: str | None
    system: str | None


class TournamentSettings(TypedDict):
    format: Literal['swiss', 'round_robin', 'knockout', 'double_knockout', 'arena']
    rounds: int
    cycles: int
    groups: int
    best_of: int
    final_best_of: int
    third_place: bool
    duration: float
    starts_at: int | None
    entry: Literal['open', 'invite']
    max_entrants: int
    entry_closes_at: int
    approval: bool
    accounts_only: bool
    min_rating: int
    max_rating: int
    admit_unrated: bool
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
    teams: Literal['mixed', 'apart']
    team_best: int
    spectator_delay: float
    name: str
    options: dict[str, Any]
    clock: Clock
    scoring: Scoring
    stages: list[StageTerms]
    """
    As they were given. The other settings are the first stage's.
    """


class TournamentTemplate(TypedDict):
    id: Literal['club_night', 'championship', 'slow_league']
    settings: TournamentSettings


class TournamentTemplates(TypedDict):
    game: str
    defaults: TournamentSettings
    """
    What a tournament has if it is given only a name and a game.
    """
    formats: dict[str, dict[str, Any]]
    """
    Each format that the game can have, with the defaults that are different in it.
    """
    templates: list[TournamentTemplate]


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


class Trouble(TypedDict):
    kind: Literal['not_answering', 'store', 'bus', 'mail', 'game', 'clock', 'cut_off', 'behind', 'set_aside']
    detail: str
    """
    In English, as `fairtable status` says it.
    """


class Unpublication(TypedDict):
    why: NotRequired[str | None]
    round: NotRequired[int | None]
    """
    The round that you mean, so that asking twice takes back only one.
    """


class ViewerCount(TypedDict):
    viewers: int


class Week(TypedDict):
    date: str
    """
    In the series' time zone.
    """
    starts_at: int
    skipped: bool
    made: bool
    """
    Its evening has been made, so skipping the week cancels that.
    """


class Weekly(TypedDict):
    day: int
    """
    1 is Monday, and 7 is Sunday.
    """
    time: str
    """
    On the wall clock.
    """
    time_zone: str
    """
    A name from the IANA database.
    """


class Winners(TypedDict):
    final: bool
    overall: list[Named]
    teams: list[str]
    categories: list[CategoryStanding]
    """
    Each with only its winners as `members`.
    """


class YourBoard(TypedDict):
    round: int
    shown_round: NotRequired[int]
    """
    The number to show: `round`, less an earlier arena's pairings.
    """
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
    group: NotRequired[str | None]
    """
    Its letter, in a round robin of groups.
    """
    series: GameOfTie | None
    """
    In a tie of more than one game.
    """
    stage: NotRequired[int]
    """
    The tournament's stage, from 1.
    """
    play_off: NotRequired[bool]
    """
    It is a game of a play-off after that stage.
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
    shown_round: NotRequired[int]
    """
    The number to show: `round`, less an earlier arena's pairings.
    """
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
    group: NotRequired[str | None]
    """
    Its letter, in a round robin of groups.
    """
    series: GameOfTie | None
    """
    In a tie of more than one game.
    """
    stage: NotRequired[int]
    """
    The tournament's stage, from 1.
    """
    play_off: NotRequired[bool]
    """
    It is a game of a play-off after that stage.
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


class AdminEvent(TypedDict):
    kind: Literal[
        'role_granted',
        'role_revoked',
        'banned',
        'unbanned',
        'renamed',
        'password_reset',
        'site_changed',
        'invitation_made',
        'invitation_revoked',
        'table_closed',
        'tournament_closed',
        'page_removed',
    ]
    at: int
    by: Player | None
    """
    Null for the host's own command, and for the first admin's link.
    """
    player: Player | None
    """
    To whom it was done, if to a player.
    """
    details: dict[str, str]
    """
    Those of `name`, `username`, `role`, `why`, `label`, `match` and `tournament` that it has. `site_changed` has each setting that changed, with `true` or `false` for a switch and `changed` for a text.
    """


class AdminEvents(TypedDict):
    events: list[AdminEvent]
    """
    The newest first.
    """
    next: str | None
    """
    Send it as `before` for the next page.
    """


class Amendment(TypedDict):
    format: NotRequired[Literal['swiss', 'round_robin', 'knockout', 'double_knockout', 'arena'] | None]
    """
    `GET games` lists those that suit each game. Default `"swiss"`. It cannot be changed while a round stands.
    """
    rounds: NotRequired[int | None]
    """
    Of a Swiss. Default `5`.
    """
    cycles: NotRequired[int | None]
    """
    Of a round robin. Default `1`.
    """
    groups: NotRequired[int | None]
    """
    Of a round robin. There are fewer if one would lack two players, and more if one would have over 16 racers. Default `1`. It cannot be changed while a round stands.
    """
    best_of: NotRequired[int | None]
    """
    Games in each tie of a knockout of duels. Default `1`. It cannot be changed while a round stands.
    """
    final_best_of: NotRequired[int | None]
    """
    Games in the final; with 0, `best_of`. It can be changed until the final begins. Default `0`.
    """
    third_place: NotRequired[bool | None]
    """
    In a single knockout of duels, the losers of the semi-finals play for third place. It can be changed until the final begins. Default `false`.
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
    max_entrants: NotRequired[int | None]
    """
    Those beyond it wait, and move up in order. 0 is no cap. Default `0`.
    """
    entry_closes_at: NotRequired[int | None]
    """
    Milliseconds since 1970. From then on only a director adds players. 0 is never. Default `0`.
    """
    approval: NotRequired[bool | None]
    """
    A director approves each player who enters by the public link. Default `false`.
    """
    accounts_only: NotRequired[bool | None]
    """
    Guests cannot enter by the public link. Default `false`.
    """
    min_rating: NotRequired[int | None]
    """
    To enter by the public link. 0 is no limit. Default `0`.
    """
    max_rating: NotRequired[int | None]
    """
    To enter by the public link. 0 is no limit. Default `0`.
    """
    admit_unrated: NotRequired[bool | None]
    """
    Players with no rating may enter despite `min_rating` and `max_rating`. Default `false`.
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
    Its commentators see every hand of a match's finished rounds. Default `false`.
    """
    rest: NotRequired[float | None]
    """
    Between rounds; 5 in an arena. Default `30` seconds.
    """
    seating: NotRequired[float | None]
    """
    To sit down or forfeit; with a slow clock, a move's time. Default `120` seconds.
    """
    byes: NotRequired[int | None]
    """
    How many a player may ask for in a Swiss. Default `1`.
    """
    teams: NotRequired[Literal['mixed', 'apart'] | None]
    """
    With `apart`, team-mates meet only when no other pairing is left. Default `"mixed"`.
    """
    team_best: NotRequired[int | None]
    """
    How many of a team's best players count for it. With 0, as many as the smallest team has. Default `0`.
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
    stages: NotRequired[list[StageTerms] | None]
    """
    All that follows the first stage. `[]` is nothing.
    """
    why: NotRequired[str | None]


class Announcement(TypedDict):
    seq: int
    at: int
    by: Player
    text: str


class Answers(TypedDict):
    questions: list[Question]
    earlier: list[Question]
    """
    Those that were answered, and are no longer asked in those words.
    """
    rows: list[AnswersRow]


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


class Arrangement(TypedDict):
    round: int
    board: int
    status: Literal['open', 'agreed', 'playing', 'overdue', 'over']
    match: str | None
    seats: list[Effort]
    proposal: Proposal | None
    """
    The one that waits for an answer.
    """
    agreed: Proposal | None
    """
    It stands until another is accepted, or a player withdraws it.
    """
    deadline: int | None
    default_at: int | None
    """
    When the default applies. Null while the game would wait for a director.
    """
    steps: list[Step]
    """
    The latest 50, oldest first.
    """


class Arrangements(TypedDict):
    arrangements: list[Arrangement]


class Blocks(TypedDict):
    players: list[Player]


class BoardLabel(TypedDict):
    round: int
    shown_round: NotRequired[int]
    """
    The number to show: `round`, less an earlier arena's pairings.
    """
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
    group: NotRequired[str | None]
    """
    Its letter, in a round robin of groups.
    """
    series: GameOfTie | None
    """
    In a tie of more than one game.
    """
    stage: NotRequired[int]
    """
    The tournament's stage, from 1.
    """
    play_off: NotRequired[bool]
    """
    It is a game of a play-off after that stage.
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
    slow: bool
    """
    It is to a slow game, so you need not come at once.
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
    type: Literal['raised', 'stopped', 'taken', 'said', 'looked', 'ruled', 'appealed', 'lapsed', 'withdrawn']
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


class ChatMessage(TypedDict):
    id: int
    """
    Rises within its room.
    """
    room: str
    """
    A match's id, a tournament's id, or `TOURNAMENT-ENTRANT` for an entrant's line to the director.
    """
    tournament: str | None
    at: int
    author: Player
    member: str
    """
    The author's seat, entry or place on the staff. It outlasts a change of hands.
    """
    role: Literal['director', 'arbiter', 'commentator'] | None
    """
    The author's office in the tournament, when they wrote it.
    """
    text: str


class ChatReport(TypedDict):
    room: str
    """
    A match's id, a tournament's id, or `TOURNAMENT-ENTRANT` for an entrant's line to the director.
    """
    kind: Literal['table', 'tournament', 'line']
    tournament: str | None
    message: int
    at: int
    """
    When the message was written.
    """
    author: Player
    text: str | None
    """
    Null once its author has deleted it.
    """
    reporters: int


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


class Correction(TypedDict):
    number: int
    kind: Literal['join', 'part']
    entries: list[CorrectedEntry | None]
    """
    Null for one whose evening is not shown.
    """
    holds: bool
    """
    A join does not while its two people have both played in one evening.
    """
    by: Player
    at: int


class Cut(TypedDict):
    stage: int
    """
    The stage that it leads to.
    """
    advance: int
    line: int
    """
    The line of the last who would go through. Those above who have left do not.
    """
    due: bool
    """
    The stage's games are over, so the next round begins a play-off or the next stage.
    """
    level: list[Named]
    """
    Once it is `due`, and in a play-off: the first 50 of those who finished level across the line.
    """
    play_off: Literal['ordered', 'playing'] | None
    """
    `ordered`: whoever is level at the line when the cut is due plays off. It can be called off.
    """


class CutChange(TypedDict):
    stage: int
    """
    The stage that it leads to.
    """
    made: bool
    """
    That stage has begun, and keeps its players unless its rounds are taken back.
    """
    now_in: list[Named]
    now_out: list[Named]
    reseeded: bool
    """
    Some who go through either way would have another seed.
    """


class DateChanges(TypedDict):
    rounds: NotRequired[list[NewRoundDates]]
    default: NotRequired[Literal['forfeit', 'director'] | None]
    """
    For a game that is unplayed at its deadline. With `forfeit`, whoever came to more agreed times wins, or else the only one who proposed or accepted a time. Otherwise both lose, or in a bracket the higher seed goes on. With `director`, the game waits for a director. At first it is `forfeit`.
    """
    grace: NotRequired[float | None]
    """
    Seconds that a director has after a deadline, before the default applies. At first it is a day.
    """
    why: NotRequired[str | None]


class Dates(TypedDict):
    rounds: list[RoundDates]
    default: Literal['forfeit', 'director']
    """
    For a game that is unplayed at its deadline. With `forfeit`, whoever came to more agreed times wins, or else the only one who proposed or accepted a time. Otherwise both lose, or in a bracket the higher seed goes on. With `director`, the game waits for a director.
    """
    grace: float
    """
    Seconds that a director has after a deadline, before the default applies.
    """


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


class EntryForm(TypedDict):
    questions: list[Question]
    team: AskedName | None
    category: AskedName | None


class EntryReceipt(TypedDict):
    event: RecordEvent | None
    """
    The log's event for your entry, or for your key if you sent one.
    """
    receipt: Receipt | None
    """
    Both are null until a spectator delay has passed that event, and if the log did not take your key.
    """


class EveningLinks(TypedDict):
    next: ListedEvening | None
    """
    A later evening that is to come or under way, if you may know of it.
    """
    yours: Named | None
    """
    Your line on this evening's roster, which entering would give you.
    """
    is_copied_next: bool
    """
    For directors: the next weekly evening will be a copy of this one.
    """


class EventSeries(TypedDict):
    id: str
    name: str
    private: bool
    """
    It shows its private evenings, and no public one links to it.
    """
    organiser: Player
    directs: bool
    """
    You are its organiser, or a director of its latest evening.
    """
    weekly: Weekly | None
    stopped: SeriesStop | None
    """
    Why it is no longer weekly.
    """
    weeks: list[Week]
    """
    The next few, if it is weekly.
    """
    next_made_at: int | None
    """
    When the site will make another evening.
    """
    copied_from: str | None
    """
    The evening from which the site will copy that one.
    """
    seasons: list[Season]
    evenings: list[ListedEvening]
    """
    The earliest comes first.
    """
    yours: list[EveningEntry]
    """
    Your entries in the evenings that are over.
    """


class FairPlay(TypedDict):
    ready: bool
    """
    False while the computer is still at work. The lists are then empty; ask again.
    """
    seats: list[SeatFairPlay]
    incomplete: list[Literal['board', 'replay', 'chances', 'computer']]
    """
    The routes whose notes may lack some of this game's time.
    """


class FormattedTexts(TypedDict):
    description: list[TextNode]
    prizes: list[TextNode]
    schedule: list[TextNode]
    contact: list[TextNode]


class FoundPlayer(TypedDict):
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
    ban: str | None
    """
    Why they, or a bot's owner, are banned.
    """


class FoundPlayers(TypedDict):
    players: list[FoundPlayer]
    """
    Those found by their username, and then those found by their name.
    """
    next: str | None
    """
    Send it as `after` for the next page. A page may be short and have one.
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


class Game(TypedDict):
    game: str
    rules: str
    versions: list[str]
    """
    The id of every version of its rules that this site can replay.
    """
    title: str
    seats: list[int]
    modes: dict[str, dict[str, Any]]
    chance: bool
    time_bank: bool
    words: dict[str, GameWords]
    """
    By language. `en` is always there, and stands in for any other.
    """
    clocks: list[Clock]
    """
    Those on offer. The first is the default.
    """
    scoring: Scoring
    """
    A tournament's default.
    """
    formats: dict[str, list[int]]
    """
    The tournament formats that suit, each with its table sizes.
    """
    secrets: bool
    """
    Whether a seat may see what spectators do not.
    """
    layout: bool
    """
    Whether its frames carry a `layout`.
    """
    evaluation: bool
    """
    Whether it has a computer player of its own, to estimate who will win.
    """
    analysis: bool
    """
    Whether the computer can analyse its positions.
    """
    fair_play: bool
    """
    Whether a case about it has fair-play evidence.
    """
    files: GameFiles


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


class GameRules(TypedDict):
    language: str
    """
    The one that was asked for, if the game has its rules in it.
    """
    text: list[TextNode]


class Games(TypedDict):
    games: list[Game]


class HostKeys(TypedDict):
    key: str
    """
    Ed25519, in hex.
    """
    successions: list[Succession]
    """
    Oldest first.
    """


class InboxNotice(TypedDict):
    id: str
    """
    Names its cause. A player gets one notice for each.
    """
    kind: Literal[
        'table_ready',
        'bye',
        'qualified',
        'not_qualified',
        'play_off',
        'your_turn',
        'little_time',
        'event_starting',
        'event_cancelled',
        'next_evening',
        'series_stopped',
        'announcement',
        'page_removed',
        'entry',
        'approval_needed',
        'challenge',
        'case',
        'ruling',
        'round_opened',
        'time_proposed',
        'time_agreed',
        'game_soon',
        'time_needed',
        'deadline_soon',
        'deadline_passed',
        'dates_changed',
        'game_decided',
        'director_message',
        'chat_report',
        'silenced',
    ]
    at: int
    link: str
    """
    The page to go to, as a path on this site.
    """
    game: str | None
    match: str | None
    tournament: str | None
    tournament_name: str | None
    round: int | None
    table: int | None
    case: str | None
    players: list[Player]
    """
    Who challenges you, or whom you are playing.
    """
    time: int | None
    """
    When the event or the game starts, or the time proposed.
    """
    deadline: int | None
    """
    When your seat is forfeited, or your time runs out.
    """
    check_in: bool
    """
    You must check in to play in the event that is starting.
    """
    bye: Literal['pairing', 'requested', 'walkover', 'unpaired'] | None
    entry: Literal['moved_up', 'approved', 'waiting', 'pending', 'declined', 'started_without_you'] | None
    """
    What has become of your entry.
    """
    news: Literal['raised', 'said', 'ruled', 'appealed'] | None
    """
    What someone else did in the case.
    """
    text: str | None
    """
    A director's words in an announcement or a decision.
    """
    number: int
    """
    Its place in your inbox. A newer notice has a higher one.
    """
    state: Literal['current', 'done', 'stale']
    """
    `done`: you did what it asked. `stale`: it no longer holds.
    """
    read: bool


class InboxPage(TypedDict):
    notices: list[InboxNotice]
    """
    The newest comes first.
    """
    unread: int
    """
    How many notices of the whole inbox are current and unread.
    """
    next: int | None
    """
    Send it as `before` for the next page. Null on the last.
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
    ground: Literal['clock', 'deck', 'result', 'conduct', 'other', 'impersonation']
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
    deadlines: NotRequired[list[int | None] | None]
    """
    Only for a slow game of your own. By seat: when its time to sit down or to move runs out.
    """


class ListedTables(TypedDict):
    matches: list[ListedTable]
    next: int | None
    """
    The next page's `offset`, if there is one.
    """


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
    The entries that are not listed to you, which events may still name.
    """


class Mailing(TypedDict):
    rows: list[MailingRow]
    """
    Each entrant who has a personal link. None once play is over.
    """
    may_send: bool
    """
    Whether you have a confirmed address of your own.
    """
    left_today: int
    """
    How many more mails the limits allow.
    """
    preview: MailPreview


class MatchAnalysis(TypedDict):
    points: list[Evaluation]
    remarks: list[Remark]


class MatchLabels(TypedDict):
    name: str
    """
    The tournament's.
    """
    format: Literal['swiss', 'round_robin', 'knockout', 'double_knockout', 'arena']
    stage_formats: NotRequired[list[Literal['swiss', 'round_robin', 'knockout', 'double_knockout', 'arena']]]
    """
    Of every stage. Empty without `stages`.
    """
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


class NewEntryForm(TypedDict):
    questions: NotRequired[list[NewQuestion] | None]
    team: NotRequired[NewAskedName | None]
    """
    Null not to ask for it.
    """
    category: NotRequired[NewAskedName | None]
    """
    Null not to ask for it.
    """
    erase: NotRequired[list[str] | None]
    """
    The ids of questions that are no longer asked. Their answers are erased.
    """


class NewGuest(TypedDict):
    cookie: NotRequired[bool | None]
    """
    Put the token in a cookie, and leave it out of the answer.
    """
    name: str
    personal_link: NotRequired[PersonalLink | None]
    """
    It lets a guest into a site that is closed to guests, if the organiser is approved or an admin.
    """


class NewPushSubscription(TypedDict):
    endpoint: str
    keys: PushKeys
    expirationTime: NotRequired[float | None]
    """
    Passed over.
    """


class NewTournament(TypedDict):
    format: NotRequired[Literal['swiss', 'round_robin', 'knockout', 'double_knockout', 'arena'] | None]
    """
    `GET games` lists those that suit each game. Default `"swiss"`. It cannot be changed while a round stands.
    """
    rounds: NotRequired[int | None]
    """
    Of a Swiss. Default `5`.
    """
    cycles: NotRequired[int | None]
    """
    Of a round robin. Default `1`.
    """
    groups: NotRequired[int | None]
    """
    Of a round robin. There are fewer if one would lack two players, and more if one would have over 16 racers. Default `1`. It cannot be changed while a round stands.
    """
    best_of: NotRequired[int | None]
    """
    Games in each tie of a knockout of duels. Default `1`. It cannot be changed while a round stands.
    """
    final_best_of: NotRequired[int | None]
    """
    Games in the final; with 0, `best_of`. It can be changed until the final begins. Default `0`.
    """
    third_place: NotRequired[bool | None]
    """
    In a single knockout of duels, the losers of the semi-finals play for third place. It can be changed until the final begins. Default `false`.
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
    max_entrants: NotRequired[int | None]
    """
    Those beyond it wait, and move up in order. 0 is no cap. Default `0`.
    """
    entry_closes_at: NotRequired[int | None]
    """
    Milliseconds since 1970. From then on only a director adds players. 0 is never. Default `0`.
    """
    approval: NotRequired[bool | None]
    """
    A director approves each player who enters by the public link. Default `false`.
    """
    accounts_only: NotRequired[bool | None]
    """
    Guests cannot enter by the public link. Default `false`.
    """
    min_rating: NotRequired[int | None]
    """
    To enter by the public link. 0 is no limit. Default `0`.
    """
    max_rating: NotRequired[int | None]
    """
    To enter by the public link. 0 is no limit. Default `0`.
    """
    admit_unrated: NotRequired[bool | None]
    """
    Players with no rating may enter despite `min_rating` and `max_rating`. Default `false`.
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
    Its commentators see every hand of a match's finished rounds. Default `false`.
    """
    rest: NotRequired[float | None]
    """
    Between rounds; 5 in an arena. Default `30` seconds.
    """
    seating: NotRequired[float | None]
    """
    To sit down or forfeit; with a slow clock, a move's time. Default `120` seconds.
    """
    byes: NotRequired[int | None]
    """
    How many a player may ask for in a Swiss. Default `1`.
    """
    teams: NotRequired[Literal['mixed', 'apart'] | None]
    """
    With `apart`, team-mates meet only when no other pairing is left. Default `"mixed"`.
    """
    team_best: NotRequired[int | None]
    """
    How many of a team's best players count for it. With 0, as many as the smallest team has. Default `0`.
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
    stages: NotRequired[list[StageTerms] | None]
    """
    All that follows the first stage. `[]` is nothing.
    """
    game: str
    """
    Its name in `GET games`.
    """
    template: NotRequired[Literal['club_night', 'championship', 'slow_league'] | None]
    """
    Its settings take the place of the defaults.
    """
    key: NotRequired[str | None]


class PasswordReset(TypedDict):
    player: str
    """
    Whose password it was, by id.
    """
    at: int
    by: Player | None
    """
    The admin, or null if the host used the command.
    """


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


class PlayerSignatures(TypedDict):
    seat: int
    player: Player
    house_bot: bool
    """
    House bots are the host, and do not sign.
    """
    signed_throughout: bool
    """
    With one key.
    """
    keys: list[str]
    """
    In the order of their first use.
    """
    key_changes: list[SignerRun]
    unsigned: list[SignerRun]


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
    cut: NotRequired[CutChange | None]
    """
    If the cut after this game's stage would then differ.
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


class RunAgain(TypedDict):
    starts_at: NotRequired[int | None]
    """
    For one copy. Milliseconds since 1970.
    """
    time_zone: NotRequired[str | None]
    """
    With `starts_at`: the zone in which other times keep their hour.
    """
    weekly: NotRequired[Weekly | None]
    key: NotRequired[str | None]


class SeasonTable(TypedDict):
    number: int
    name: str | None
    points: list[int]
    """
    By place. The last is also for every place below.
    """
    best: int
    """
    How many of a person's evenings count. 0 is all.
    """
    length: int
    """
    After this many evenings the next season begins. With 0, a director ends it.
    """
    series: str
    final: bool
    """
    The season is over, and all its evenings are signed off.
    """
    evenings: list[CountedEvening]
    """
    Those that the table follows from.
    """
    rows: list[SeasonRow]
    corrections: list[Correction]
    """
    What directors have said about who is who, in any season.
    """


class ServiceState(TypedDict):
    name: str
    troubles: list[Trouble]
    """
    Empty if all is well.
    """
    version: str | None
    """
    Null if it does not answer, and for the dealer, who tells gateways nothing.
    """
    since: int | None
    """
    When it began to serve.
    """
    events: int
    """
    How many are in its store.
    """
    counts: dict[str, int]
    """
    What it holds, such as `open_matches`.
    """
    missing_game: str | None
    """
    The game of this engine, if that is not installed.
    """


class ServiceStates(TypedDict):
    services: list[ServiceState]


class Site(TypedDict):
    name: str | None
    """
    Null until an admin names the site.
    """
    contact: list[TextNode]
    """
    How to reach its admins. Empty if they have not said.
    """
    has_privacy: bool
    """
    Whether `GET site` has a privacy notice.
    """
    guests_open: bool
    """
    Whether anyone can become a guest.
    """
    signups_open: bool
    """
    Whether anyone can open an account, with no invitation.
    """
    privacy: list[TextNode]
    """
    The privacy notice. Empty if there is none.
    """
    texts: SiteTexts
    """
    The Markdown, as it was written.
    """


class SiteSummary(TypedDict):
    name: str | None
    """
    Null until an admin names the site.
    """
    contact: list[TextNode]
    """
    How to reach its admins. Empty if they have not said.
    """
    has_privacy: bool
    """
    Whether `GET site` has a privacy notice.
    """
    guests_open: bool
    """
    Whether anyone can become a guest.
    """
    signups_open: bool
    """
    Whether anyone can open an account, with no invitation.
    """


class StageProgress(TypedDict):
    number: int
    """
    From 1.
    """
    status: Literal['to_come', 'playing', 'over']
    terms: StageTerms | None
    """
    In full, with what it inherits. The first has the tournament's own.
    """
    format: Literal['swiss', 'round_robin', 'knockout', 'double_knockout', 'arena']
    entrants: int | None
    """
    How many play in it, once it has begun.
    """
    first_round: int | None
    """
    Once it has begun.
    """
    rounds: int
    """
    How many of its own have been published.
    """
    play_off_rounds: int
    """
    How many rounds of play-offs have followed those.
    """


class StandingsPage(TypedDict):
    final: bool
    tiebreaks: list[str]
    """
    As in the whole standings.
    """
    total: int
    """
    The rows of the whole table.
    """
    found: int
    """
    Those of them that fit `name` and `category`.
    """
    rows: list[StandingsRow]
    """
    Their `cells` are empty unless you ask for them.
    """
    own: StandingsRow | None
    """
    The row of `entrant`, or else yours, whether or not it is in `rows`.
    """
    opponents: list[Opponent]
    """
    Everyone whom the `cells` name.
    """
    categories: NotRequired[list[str]]
    """
    Those that its players are in: the 100 largest.
    """
    groups: NotRequired[list[Group]]
    """
    Of a round robin that is played in groups.
    """


class Tie(TypedDict):
    number: int
    """
    What the bracket calls the tie, from 1.
    """
    side: Literal['winners', 'losers', 'final', 'third']
    """
    `final` is a double knockout's grand final, and `third` the tie for third place.
    """
    stage: int
    """
    Its column on that side, from 1.
    """
    stages: int
    """
    How many that side has.
    """
    slot: str
    best_of: int
    """
    Its most games, but for one more if it is level after them.
    """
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
    arrangement: NotRequired[Arrangement | None]
    """
    If you agree with your opponent on when to play, until the game has a result.
    """
    entrant: Entrant | None
    table: YourTable | None
    """
    Your table, from when it opens until it has a result. Sit down at it.
    """
    rank: int | None
    group: NotRequired[str | None]
    """
    Its letter, in a round robin of groups.
    """
    group_rank: NotRequired[int | None]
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
    stage: NotRequired[int | None]
    """
    With `stages`: the furthest that you have reached.
    """
    qualifies: NotRequired[bool | None]
    """
    Whether you would go through the `cut` as things stand. Null if it is not yours.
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
    shown_round: NotRequired[int]
    """
    The number to show: `round`, less an earlier arena's pairings.
    """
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
    group: NotRequired[str | None]
    """
    Its letter, in a round robin of groups.
    """
    series: GameOfTie | None
    """
    In a tie of more than one game.
    """
    stage: NotRequired[int]
    """
    The tournament's stage, from 1.
    """
    play_off: NotRequired[bool]
    """
    It is a game of a play-off after that stage.
    """
    match: str | None
    """
    Null in a draft, on a real board, until an agreed time, and for a result that needed no match.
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
    time: NotRequired[BoardTime | None]
    """
    Set if its players agree on when to play.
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
    ground: Literal['clock', 'deck', 'result', 'conduct', 'other', 'impersonation']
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
    may_withdraw: bool
    """
    It waits, and you raised it or appealed it.
    """
    signer: NotRequired[str | None]
    """
    The key that raised it, if its claimant was locked out.
    """
    resets: NotRequired[list[PasswordReset]]
    """
    Of your own password around the match, in a case of `impersonation` that you raised.
    """


class CaseChat(TypedDict):
    messages: list[ChatMessage]
    """
    Oldest first.
    """


class Cases(TypedDict):
    cases: list[ListedCase]


class Chat(TypedDict):
    room: str
    """
    A match's id, a tournament's id, or `TOURNAMENT-ENTRANT` for an entrant's line to the director.
    """
    kind: Literal['table', 'tournament', 'line']
    messages: list[ChatMessage]
    """
    The latest 100, oldest first.
    """
    earlier: bool
    """
    There are more. Send the first one's `id` as `before`.
    """
    hidden: int
    """
    How many messages are left out because you have blocked their authors.
    """
    unread: int
    member: str
    """
    Yours. A message that has the same is your own.
    """
    muted: bool
    off: bool
    """
    The staff have turned this chat off.
    """
    silenced_until: int | None
    may_write: bool
    may_moderate: bool


class ChatData(TypedDict):
    messages: list[ChatMessage]
    """
    Those that you wrote.
    """
    blocked: list[Player]


class ChatModeration(TypedDict):
    tournament: str | None
    """
    Null for the site.
    """
    switches: ChatSwitches | None
    """
    The site has none.
    """
    reports: list[ChatReport]
    """
    The oldest 100 of those that wait.
    """
    waiting: int
    silences: list[Silence]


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
    cut: NotRequired[CutChange | None]
    """
    If the cut after this game's stage would then differ.
    """


class Entered(TypedDict):
    event: RecordEvent | None
    """
    The log's event for your entry, or for your key if you sent one.
    """
    receipt: Receipt | None
    """
    Both are null until a spectator delay has passed that event, and if the log did not take your key.
    """
    format: Literal['swiss', 'round_robin', 'knockout', 'double_knockout', 'arena']
    rounds: int
    cycles: int
    groups: int
    best_of: int
    final_best_of: int
    third_place: bool
    duration: float
    starts_at: int | None
    entry: Literal['open', 'invite']
    max_entrants: int
    entry_closes_at: int
    approval: bool
    accounts_only: bool
    min_rating: int
    max_rating: int
    admit_unrated: bool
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
    teams: Literal['mixed', 'apart']
    team_best: int
    spectator_delay: float
    name: str
    options: dict[str, Any]
    clock: Clock
    scoring: Scoring
    stages: list[StageTerms]
    """
    As they were given. The other settings are the first stage's.
    """
    paused: bool
    pause_reason: Literal['director', 'unpublished', 'too_few', 'nobody_came', 'missed_start'] | None
    """
    But for `director`, the host paused it to wait for one: a round was `unpublished`, `too_few` are left, `nobody_came` to the first round, or too few were ready at the start time (`missed_start`).
    """
    planned_rounds: int | None
    """
    Of a Swiss, or a round robin that has started. It counts the rounds of earlier stages too.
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
    In a bracket, one for each of its published rounds.
    """
    stage_progress: list[StageProgress]
    """
    Every stage. Empty without `stages`.
    """
    id: str
    game: str
    status: Literal['entry', 'running', 'finished', 'final', 'cancelled']
    """
    `finished`: play is over, and the standings are provisional until a director signs off.
    """
    created_at: int
    entrants: int
    """
    Without those who wait for a place or for approval.
    """
    round: int
    """
    The last that was published; 0 before the first.
    """
    stage: int
    """
    The present stage, from 1. The next begins when it is published.
    """
    stage_formats: NotRequired[list[Literal['swiss', 'round_robin', 'knockout', 'double_knockout', 'arena']]]
    """
    Of every stage. Empty without `stages`.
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
    registration: Registration
    playing: int
    """
    Tables with no result yet.
    """
    dates: Dates | None
    """
    Null unless a round has, or has had, dates.
    """
    overdue: int
    """
    Games that were unplayed at their deadline, and wait for a decision.
    """
    drafted: bool
    """
    For staff: round `round` + 1 is paired, and waits to be published.
    """
    draft_dropped: bool
    """
    For staff: a change made the last draft void, so pair the round again.
    """
    no_room: Literal['log', 'tables'] | None
    """
    For staff: no round can start, since its `log` is full or other tournaments hold the `tables`.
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
    hold_up: HoldUp | None
    """
    Why the host cannot go on. It costs no player anything.
    """
    restored_at: int | None
    """
    When the site was last restored from a backup, which may open a finished game again.
    """
    approved: bool
    """
    Its organiser was approved when creating it, so it can be `rated`.
    """
    commitment: str | None
    """
    To the secret behind the pairings' seeds. Quote it with your `nonce`. Null in older tournaments.
    """
    in_series: bool
    """
    It is an evening of a series.
    """
    series: str | None
    """
    That series' id. A public evening gives a private one's only to directors.
    """
    page: PageSummary | None
    """
    Null unless its directors have written a page for it.
    """
    has_teams: NotRequired[bool]
    """
    Some entrant has a team, so `teams` has standings.
    """
    has_categories: NotRequired[bool]
    hand_seeding: list[int]
    """
    The entrants whom a director has seeded by hand, the top seed first.
    """
    cut: Cut | None
    """
    While it is running, and a stage is still to come.
    """
    cut_changes: list[CutChange]
    """
    Each cut that was made on a result since corrected.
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


class EventPage(TypedDict):
    revision: str
    """
    Changes with the `texts`.
    """
    texts: PageTexts
    """
    As they were typed.
    """
    formatted: FormattedTexts
    picture: PagePicture | None
    removed_at: int | None
    """
    When an admin removed the page, until a director writes it again.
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
    signers: NotRequired[list[SignerRun] | None]
    """
    Present only with `you`: who signed what was done for your seat. The latest 16, in order.
    """
    legal: list[str]
    view: dict[str, Any]
    effects: list[dict[str, Any]]
    layout: NotRequired[list[LayoutGrid | LayoutCards | LayoutTrack | LayoutCounters | LayoutText] | None]
    """
    `view` in common parts, from top to bottom. Present only if the game describes it so.
    """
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
    Present only if the latest resignation was made for its player: why, such as `disqualified`. It is `idle` if the host annulled the game because nobody moved, and `closed_by_admin` if an admin did.
    """


class FramePage(TypedDict):
    frames: list[Frame]
    more: bool
    """
    Ask again, after the last of these.
    """


class ImportedRoster(TypedDict):
    format: Literal['swiss', 'round_robin', 'knockout', 'double_knockout', 'arena']
    rounds: int
    cycles: int
    groups: int
    best_of: int
    final_best_of: int
    third_place: bool
    duration: float
    starts_at: int | None
    entry: Literal['open', 'invite']
    max_entrants: int
    entry_closes_at: int
    approval: bool
    accounts_only: bool
    min_rating: int
    max_rating: int
    admit_unrated: bool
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
    teams: Literal['mixed', 'apart']
    team_best: int
    spectator_delay: float
    name: str
    options: dict[str, Any]
    clock: Clock
    scoring: Scoring
    stages: list[StageTerms]
    """
    As they were given. The other settings are the first stage's.
    """
    paused: bool
    pause_reason: Literal['director', 'unpublished', 'too_few', 'nobody_came', 'missed_start'] | None
    """
    But for `director`, the host paused it to wait for one: a round was `unpublished`, `too_few` are left, `nobody_came` to the first round, or too few were ready at the start time (`missed_start`).
    """
    planned_rounds: int | None
    """
    Of a Swiss, or a round robin that has started. It counts the rounds of earlier stages too.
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
    In a bracket, one for each of its published rounds.
    """
    stage_progress: list[StageProgress]
    """
    Every stage. Empty without `stages`.
    """
    id: str
    game: str
    status: Literal['entry', 'running', 'finished', 'final', 'cancelled']
    """
    `finished`: play is over, and the standings are provisional until a director signs off.
    """
    created_at: int
    entrants: int
    """
    Without those who wait for a place or for approval.
    """
    round: int
    """
    The last that was published; 0 before the first.
    """
    stage: int
    """
    The present stage, from 1. The next begins when it is published.
    """
    stage_formats: NotRequired[list[Literal['swiss', 'round_robin', 'knockout', 'double_knockout', 'arena']]]
    """
    Of every stage. Empty without `stages`.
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
    registration: Registration
    playing: int
    """
    Tables with no result yet.
    """
    dates: Dates | None
    """
    Null unless a round has, or has had, dates.
    """
    overdue: int
    """
    Games that were unplayed at their deadline, and wait for a decision.
    """
    drafted: bool
    """
    For staff: round `round` + 1 is paired, and waits to be published.
    """
    draft_dropped: bool
    """
    For staff: a change made the last draft void, so pair the round again.
    """
    no_room: Literal['log', 'tables'] | None
    """
    For staff: no round can start, since its `log` is full or other tournaments hold the `tables`.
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
    hold_up: HoldUp | None
    """
    Why the host cannot go on. It costs no player anything.
    """
    restored_at: int | None
    """
    When the site was last restored from a backup, which may open a finished game again.
    """
    approved: bool
    """
    Its organiser was approved when creating it, so it can be `rated`.
    """
    commitment: str | None
    """
    To the secret behind the pairings' seeds. Quote it with your `nonce`. Null in older tournaments.
    """
    in_series: bool
    """
    It is an evening of a series.
    """
    series: str | None
    """
    That series' id. A public evening gives a private one's only to directors.
    """
    page: PageSummary | None
    """
    Null unless its directors have written a page for it.
    """
    has_teams: NotRequired[bool]
    """
    Some entrant has a team, so `teams` has standings.
    """
    has_categories: NotRequired[bool]
    hand_seeding: list[int]
    """
    The entrants whom a director has seeded by hand, the top seed first.
    """
    cut: Cut | None
    """
    While it is running, and a stage is still to come.
    """
    cut_changes: list[CutChange]
    """
    Each cut that was made on a result since corrected.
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
    addresses_not_kept: bool
    """
    An outage kept the file's email addresses from being stored. Send it to `roster/addresses`.
    """


class Lockout(TypedDict):
    resets: list[PasswordReset]
    signers: list[SignerRun]
    """
    Who signed what was done in your name, in order.
    """
    case: LockoutCase | None
    """
    The latest that this key has raised about the match.
    """


class PersonalData(TypedDict):
    profile: Profile
    events: list[AccountEvent]
    """
    Oldest first.
    """
    tokens: list[TokenDates]
    recovery_codes: RecoveryCodeCount
    bots: list[Bot]
    ratings: list[GameRating]
    matches: list[PastMatch]
    tournaments: list[ListedTournament]
    answers: list[OwnAnswers]
    """
    To organisers' questions.
    """
    cases: list[Case]
    at_limit: list[str]
    """
    The parts that reached their limit, and so may lack their oldest.
    """
    inbox: NotRequired[InboxPage | None]
    notice_preferences: NotRequired[NoticePreferences | None]
    push_subscriptions: NotRequired[list[ExportedSubscription] | None]
    email: NotRequired[OwnEmail | None]
    chat: NotRequired[ChatData | None]


class Replay(TypedDict):
    frames: list[Frame]
    """
    One for each event that holds, with every hand shown.
    """
    sound: bool
    cannot_check: bool
    """
    The chain and the signatures hold, but `fault` names a game, version or event that is not known.
    """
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
    team_mates: NotRequired[int]
    """
    If they are to be kept apart, the tables at which some meet.
    """
    team_mates_avoidable: NotRequired[bool]
    """
    Fewer would meet but for changes made by hand.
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
    total: NotRequired[int]
    """
    How many boards it has. A `limit` leaves some out.
    """
    byes: list[Bye]
    free: Named | None
    """
    The first of `all_free`.
    """
    all_free: NotRequired[list[Named]]
    """
    Those who have no game in this round of a round robin.
    """
    stage: NotRequired[int]
    """
    From 1.
    """
    play_off: NotRequired[bool]
    """
    It is a round of a play-off after that stage.
    """
    qualifiers: NotRequired[list[Named]]
    """
    If it begins a later stage or a play-off: who is in that, the top seed first.
    """


class Session(TypedDict):
    player: Me | None
    site: NotRequired[SiteSummary | None]
    """
    Absent while the site has no name or texts, and is open to all.
    """
    ban: NotRequired[str | None]
    """
    The reason, if the caller is banned.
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
    groups: int
    best_of: int
    final_best_of: int
    third_place: bool
    duration: float
    starts_at: int | None
    entry: Literal['open', 'invite']
    max_entrants: int
    entry_closes_at: int
    approval: bool
    accounts_only: bool
    min_rating: int
    max_rating: int
    admit_unrated: bool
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
    teams: Literal['mixed', 'apart']
    team_best: int
    spectator_delay: float
    name: str
    options: dict[str, Any]
    clock: Clock
    scoring: Scoring
    stages: list[StageTerms]
    """
    As they were given. The other settings are the first stage's.
    """
    paused: bool
    pause_reason: Literal['director', 'unpublished', 'too_few', 'nobody_came', 'missed_start'] | None
    """
    But for `director`, the host paused it to wait for one: a round was `unpublished`, `too_few` are left, `nobody_came` to the first round, or too few were ready at the start time (`missed_start`).
    """
    planned_rounds: int | None
    """
    Of a Swiss, or a round robin that has started. It counts the rounds of earlier stages too.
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
    In a bracket, one for each of its published rounds.
    """
    stage_progress: list[StageProgress]
    """
    Every stage. Empty without `stages`.
    """
    id: str
    game: str
    status: Literal['entry', 'running', 'finished', 'final', 'cancelled']
    """
    `finished`: play is over, and the standings are provisional until a director signs off.
    """
    created_at: int
    entrants: int
    """
    Without those who wait for a place or for approval.
    """
    round: int
    """
    The last that was published; 0 before the first.
    """
    stage: int
    """
    The present stage, from 1. The next begins when it is published.
    """
    stage_formats: NotRequired[list[Literal['swiss', 'round_robin', 'knockout', 'double_knockout', 'arena']]]
    """
    Of every stage. Empty without `stages`.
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
    registration: Registration
    playing: int
    """
    Tables with no result yet.
    """
    dates: Dates | None
    """
    Null unless a round has, or has had, dates.
    """
    overdue: int
    """
    Games that were unplayed at their deadline, and wait for a decision.
    """
    drafted: bool
    """
    For staff: round `round` + 1 is paired, and waits to be published.
    """
    draft_dropped: bool
    """
    For staff: a change made the last draft void, so pair the round again.
    """
    no_room: Literal['log', 'tables'] | None
    """
    For staff: no round can start, since its `log` is full or other tournaments hold the `tables`.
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
    hold_up: HoldUp | None
    """
    Why the host cannot go on. It costs no player anything.
    """
    restored_at: int | None
    """
    When the site was last restored from a backup, which may open a finished game again.
    """
    approved: bool
    """
    Its organiser was approved when creating it, so it can be `rated`.
    """
    commitment: str | None
    """
    To the secret behind the pairings' seeds. Quote it with your `nonce`. Null in older tournaments.
    """
    in_series: bool
    """
    It is an evening of a series.
    """
    series: str | None
    """
    That series' id. A public evening gives a private one's only to directors.
    """
    page: PageSummary | None
    """
    Null unless its directors have written a page for it.
    """
    has_teams: NotRequired[bool]
    """
    Some entrant has a team, so `teams` has standings.
    """
    has_categories: NotRequired[bool]
    hand_seeding: list[int]
    """
    The entrants whom a director has seeded by hand, the top seed first.
    """
    cut: Cut | None
    """
    While it is running, and a stage is still to come.
    """
    cut_changes: list[CutChange]
    """
    Each cut that was made on a result since corrected.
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
    signatures: NotRequired[list[PlayerSignatures]]
    """
    For each player who has had a seat.
    """
    resets: NotRequired[list[PasswordReset]]
    """
    Of the players' passwords, by admins, around the match.
    """
