"""Which log event may follow which, and who may cause it. The host and a verifier both go through here."""

from collections.abc import Callable
from typing import Any

from fairtable_record import Event, Unsound
from fairtable_record.errors import optional, quoted, required
from fairtable_record.event import NO_HASH
from fairtable_record.referee import check_link
from fairtable_rules import RulesError
from fairtable_tournament_log.events import (
    director,
    entries,
    field,
    replays,
    results,
    rounds,
    rulings,
    tables,
    take_back,
)
from fairtable_tournament_log.settings import TournamentSettings
from fairtable_tournament_log.state import InvalidTransition, Official, Tournament

FORMAT = 1
RULES_VERSION = 2
"""Of the rules by which a new log's events may follow one another. An older log is replayed under its own."""
HOST, DIRECTOR, ARBITER, ENTRANT, ANYONE = "host", "director", "arbiter", "entrant", "anyone"
MEMBER = "member"
"""The member of staff whom the event is about."""

_Handlers = dict[str, tuple[Callable[[Tournament, Event], None], set[str]]]
_HANDLERS: _Handlers = {
    "amended": (director.amended, {DIRECTOR}),
    "appointed": (director.appointed, {DIRECTOR}),
    "dismissed": (director.dismissed, {DIRECTOR, MEMBER}),
    "announced": (director.announced, {DIRECTOR, ARBITER}),
    "paused": (director.paused, {DIRECTOR}),
    "resumed": (director.resumed, {DIRECTOR}),
    "cut_short": (director.cut_short, {DIRECTOR}),
    "finished": (director.finished, {HOST}),
    "signed_off": (director.signed_off, {DIRECTOR}),
    "cancelled": (director.cancelled, {DIRECTOR}),
    "entered": (entries.entered, {DIRECTOR, ENTRANT}),
    "claimed": (entries.claimed, {ANYONE}),
    "link_renewed": (entries.link_renewed, {DIRECTOR}),
    "edited": (entries.edited, {DIRECTOR}),
    "checked_in": (entries.checked_in, {DIRECTOR, ENTRANT}),
    "withdrew": (entries.withdrew, {DIRECTOR, ENTRANT, HOST}),
    "disqualified": (entries.disqualified, {DIRECTOR}),
    "reinstated": (entries.reinstated, {DIRECTOR, ENTRANT}),
    "bye_asked": (entries.bye_asked, {DIRECTOR, ENTRANT}),
    "bye_dropped": (entries.bye_dropped, {DIRECTOR, ENTRANT}),
    "started": (rounds.started, {DIRECTOR, HOST}),
    "paired": (rounds.paired, {DIRECTOR, HOST}),
    "swapped": (rounds.swapped, {DIRECTOR}),
    "published": (rounds.published, {DIRECTOR, HOST}),
    "table_opened": (tables.table_opened, {HOST}),
    "table_replaced": (tables.table_replaced, {HOST}),
    "result": (tables.result, {HOST}),
    # Who may rule is the review service's to decide: a site's admin can hear an appeal.
    "ruled": (rulings.ruled, {ANYONE}),
    "replay_opened": (replays.replay_opened, {HOST}),
    "upgraded": (director.upgraded, {HOST}),
}
# What a director puts right. Each has a `why`.
MENDS: _Handlers = {
    "unpublished": (take_back.unpublished, {DIRECTOR}),
    "unstarted": (take_back.unstarted, {DIRECTOR}),
    "reopened": (take_back.reopened, {DIRECTOR}),
    "result_entered": (results.result_entered, {DIRECTOR, ARBITER}),
    "board_reopened": (results.board_reopened, {DIRECTOR, ARBITER}),
    "removed": (field.removed, {DIRECTOR}),
    "merged": (field.merged, {DIRECTOR, ENTRANT}),
    "seeded": (field.seeded, {DIRECTOR}),
}
_SINCE_VERSION_2: _Handlers = MENDS | {
    "held": (director.held, {HOST}),
    "accepted": (director.accepted, {MEMBER}),
    "signed_in": (entries.signed_in, {ANYONE}),
    "in_person_set": (entries.in_person_set, {DIRECTOR}),
    "forfeited": (tables.forfeited, {HOST}),
    "table_closed": (tables.table_closed, {HOST}),
    "seat_reassigned": (tables.seat_reassigned, {HOST}),
}
_HANDLERS |= _SINCE_VERSION_2
_AFTER_THE_CLOSE = (
    *("announced", "appointed", "accepted", "dismissed", "upgraded"),
    *("table_opened", "table_replaced", "table_closed", "seat_reassigned", "result", "ruled"),
)


def from_created(event: Event) -> Tournament:
    data = event.data
    if (event.seq, event.type, event.prev) != (1, "created", NO_HASH):
        raise Unsound("a tournament's log must begin with `created`, at seq 1 and with a `prev` of zeros")
    if required(data, "format", int) != FORMAT:
        raise Unsound(f"format {data['format']} is not known; a newer fairtable may read it")
    if (organiser := _author(data)) is None:
        raise Unsound("a tournament is created by someone")
    required(data, "approved", bool)
    try:
        settings = TournamentSettings.read(required(data, "terms", dict))
    except RulesError as error:
        raise Unsound(str(error)) from None
    if (version := optional(data, "rules_version", int) or 1) not in range(1, RULES_VERSION + 1):
        raise Unsound(f"version {version} of a log's rules is not known; a newer fairtable may read it")
    staff = {organiser: Official(data["by"]["name"], "director")}
    return Tournament(event, event, data["terms"], settings, staff, version)


def apply(tournament: Tournament, event: Event) -> None:
    """Raises `Unsound`, and changes nothing, if the log event cannot come next."""
    check_link(tournament.last, event)
    if event.type not in _HANDLERS:
        raise Unsound(f"a log event of type {quoted(event.type)} is not known here")
    check_right(tournament, event.type, event.data)
    if tournament.closed and event.type not in _AFTER_THE_CLOSE:
        raise InvalidTransition("closed", f"the tournament is {tournament.status}")
    if event.type in _SINCE_VERSION_2:
        tournament.require_upgrade(why=f"a log event of type {quoted(event.type)} is not known to this log's rules")
    if event.type in MENDS:
        required(event.data, "why", str)
    try:
        _HANDLERS[event.type][0](tournament, event)
    except RulesError as error:
        raise Unsound(str(error)) from None
    author = _author(event.data) or ""
    if author in tournament.staff and (event.type == "ruled" or not _HANDLERS[event.type][1] & {ENTRANT, ANYONE}):
        tournament.staff[author] = tournament.staff[author]._replace(accepted=True)
    tournament.advance_to(event)


def check_right(tournament: Tournament, type: str, data: dict[str, Any]) -> None:
    rights, author = _HANDLERS[type][1], _author(data)
    held: set[str] = {HOST} if author is None else {ANYONE, tournament.role_of(author) or ANYONE}
    if type == "entered" and data.get("player") is not None:
        held = {ENTRANT} if author == data["player"] else set()
    elif author and (own := tournament.entry_of(author)) and own.number in _entrants_named(type, data):
        held.add(ENTRANT)
    if author in tournament.staff and author == data.get("player"):
        held.add(MEMBER)
    if not rights & held:
        whose = "its directors and the entrant" if ENTRANT in rights else "its directors"
        raise InvalidTransition(
            "forbidden", f"in this tournament that is for {'the host' if rights == {HOST} else whose}"
        )


def _entrants_named(type: str, data: dict[str, Any]) -> list[object]:
    return [data.get("entrant"), data.get("duplicate") if type == "merged" else None]


def _author(data: dict[str, Any]) -> str | None:
    """None is the host, acting by itself."""
    if (by := optional(data, "by", dict)) is None:
        return None
    required(by, "name", str)
    return required(by, "player", str)
