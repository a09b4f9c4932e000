"""Which log event may follow which, and who may cause it. The host and a verifier both go through here."""

from collections.abc import Callable
from typing import Any

from fairtable_record import Event, Unsound
from fairtable_record.errors import Unknown, hex_bytes, optional, quoted, required, unknown_version
from fairtable_record.event import NO_HASH
from fairtable_record.missing_games import missing_game
from fairtable_record.referee import check_link
from fairtable_rules import RulesError
from fairtable_tournament_log.absent_rules import AbsentRules
from fairtable_tournament_log.events import (
    dates,
    director,
    entries,
    entry_keys,
    field,
    outages,
    play_offs,
    registration,
    replays,
    results,
    rounds,
    rulings,
    tables,
    take_back,
    teams,
    times,
)
from fairtable_tournament_log.seeds import Seeds
from fairtable_tournament_log.settings import TournamentSettings
from fairtable_tournament_log.stage import Stage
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
    "cancelled": (director.cancelled, {DIRECTOR, HOST}),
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
    "outage": (outages.outage, {HOST}),
    "held": (director.held, {HOST}),
    "arena_ended": (rounds.arena_ended, {HOST}),
    "play_off_ordered": (play_offs.play_off_ordered, {DIRECTOR}),
    "play_off_called_off": (play_offs.play_off_called_off, {DIRECTOR}),
    "accepted": (director.accepted, {MEMBER}),
    "signed_in": (entries.signed_in, {ANYONE}),
    "key_added": (entry_keys.key_added, {ENTRANT}),
    "in_person_set": (entries.in_person_set, {DIRECTOR}),
    "team_set": (teams.team_set, {DIRECTOR}),
    "category_set": (teams.category_set, {DIRECTOR}),
    "team_renamed": (teams.team_renamed, {DIRECTOR}),
    "category_renamed": (teams.category_renamed, {DIRECTOR}),
    "approved": (registration.approved, {DIRECTOR}),
    "declined": (registration.declined, {DIRECTOR}),
    "reconsidered": (registration.reconsidered, {DIRECTOR}),
    "let_in": (registration.let_in, {DIRECTOR}),
    "put_back": (registration.put_back, {DIRECTOR}),
    "forfeited": (tables.forfeited, {HOST}),
    "table_closed": (tables.table_closed, {HOST}),
    "seat_reassigned": (tables.seat_reassigned, {HOST}),
    "dates_set": (dates.dates_set, {DIRECTOR}),
    "extended": (dates.extended, {DIRECTOR, ARBITER}),
    "overdue": (dates.overdue, {HOST}),
    "defaulted": (dates.defaulted, {HOST}),
    "time_proposed": (times.time_proposed, {ENTRANT}),
    "time_accepted": (times.time_accepted, {ENTRANT}),
    "time_withdrawn": (times.time_withdrawn, {ENTRANT}),
    "table_called": (times.table_called, {HOST}),
    "time_lapsed": (times.time_lapsed, {HOST}),
    "time_missed": (times.time_missed, {HOST}),
}
_HANDLERS |= _SINCE_VERSION_2
_AFTER_THE_CLOSE = (
    *("announced", "appointed", "accepted", "dismissed", "upgraded"),
    *("table_opened", "table_replaced", "table_closed", "seat_reassigned", "result", "ruled"),
)


def from_stored(created: Event) -> Tournament:
    """For the host's own log, which must open even if its game is gone, or no longer takes its settings."""
    try:
        return from_created(created)
    except Unsound:
        return from_created(created, AbsentRules(created.data["terms"]))


def from_created(event: Event, absent: AbsentRules | None = None) -> Tournament:
    data = event.data
    if (event.seq, event.type, event.prev) != (1, "created", NO_HASH):
        raise Unsound("a tournament's log must begin with `created`, at seq 1 and with a `prev` of zeros")
    if required(data, "format", int) != FORMAT:
        raise unknown_version(f"format {data['format']}")
    if (version := optional(data, "rules_version", int) or 1) not in range(1, RULES_VERSION + 1):
        raise unknown_version(f"version {version} of a log's rules")
    if (organiser := _author(data)) is None:
        raise Unsound("a tournament is created by someone")
    required(data, "approved", bool)
    try:
        settings = TournamentSettings.read(required(data, "terms", dict), absent)
    except RulesError as error:
        if error.reason == "unknown_game":
            raise missing_game(data["terms"]["rules"], data) from None
        raise Unsound(str(error)) from None
    if version < 2 and settings.has_later_schedule:
        raise Unsound("version 1 of a log's rules has no round robin of races, or of more than two cycles")
    if settings.stages and version < 2:
        raise Unsound("`stages` is not a setting of this log's rules")
    staff = {organiser: Official(data["by"]["name"], "director")}
    return Tournament(
        event,
        event,
        data["terms"],
        [Stage(settings)],
        staff,
        version,
        seeds=Seeds(None if data.get("commitment") is None else hex_bytes(data, "commitment", 32)),
        timed_from=event.at,
        ever_limited=settings.limits_entry,
    )


def apply(tournament: Tournament, event: Event) -> None:
    """Raises `Unsound`, and changes nothing, if the log event cannot come next."""
    check_link(tournament.last, event)
    if event.type not in _HANDLERS:
        why = f"a log event of type {quoted(event.type)} is not known here"
        raise Unsound(why) if event.type == "created" else Unknown(why, "event", quoted(event.type))
    if event.type == "upgraded" and (version := required(event.data, "rules_version", int)) > RULES_VERSION:
        raise unknown_version(f"version {version} of a log's rules")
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
    tournament.seeds.note(event)
    # The many events that are the host's alone free no place, and nor does a new entry.
    if tournament.ever_limited and _HANDLERS[event.type][1] != {HOST} and event.type != "entered":
        registration.fit_to_settings(tournament, event)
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
        own_words = "the entry's own player" if type == "key_added" else "the board's own players"
        whose = "the host" if rights == {HOST} else own_words if rights == {ENTRANT} else whose
        raise InvalidTransition("forbidden", f"in this tournament that is for {whose}")


def _entrants_named(type: str, data: dict[str, Any]) -> list[object]:
    return [data.get("entrant"), data.get("duplicate") if type == "merged" else None]


def _author(data: dict[str, Any]) -> str | None:
    """None is the host, acting by itself."""
    if (by := optional(data, "by", dict)) is None:
        return None
    required(by, "name", str)
    return required(by, "player", str)
