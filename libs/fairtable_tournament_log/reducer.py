"""Which log event may follow which, and who may cause it. The host and a verifier both go through here."""

from collections.abc import Callable
from typing import Any

from fairtable_record import Event, Unsound
from fairtable_record.errors import optional, quoted, required
from fairtable_record.event import NO_HASH
from fairtable_record.referee import check_link
from fairtable_rules import RulesError
from fairtable_tournament_log.events import director, entries, rounds, rulings
from fairtable_tournament_log.settings import TournamentSettings
from fairtable_tournament_log.state import InvalidTransition, Official, Tournament

FORMAT = 1
HOST, DIRECTOR, ARBITER, ENTRANT, ANYONE = "host", "director", "arbiter", "entrant", "anyone"

_HANDLERS: dict[str, tuple[Callable[[Tournament, Event], None], set[str]]] = {
    "amended": (director.amended, {DIRECTOR}),
    "appointed": (director.appointed, {DIRECTOR}),
    "dismissed": (director.dismissed, {DIRECTOR}),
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
    "withdrew": (entries.withdrew, {DIRECTOR, ENTRANT}),
    "disqualified": (entries.disqualified, {DIRECTOR}),
    "reinstated": (entries.reinstated, {DIRECTOR, ENTRANT}),
    "bye_asked": (entries.bye_asked, {DIRECTOR, ENTRANT}),
    "bye_dropped": (entries.bye_dropped, {DIRECTOR, ENTRANT}),
    "started": (rounds.started, {DIRECTOR, HOST}),
    "paired": (rounds.paired, {DIRECTOR, HOST}),
    "swapped": (rounds.swapped, {DIRECTOR}),
    "published": (rounds.published, {DIRECTOR, HOST}),
    "table_opened": (rounds.table_opened, {HOST}),
    "table_replaced": (rounds.table_replaced, {HOST}),
    "result": (rounds.result, {HOST}),
    # Who may rule is the review service's to decide: a site's admin can hear an appeal.
    "ruled": (rulings.ruled, {ANYONE}),
    "replay_opened": (rulings.replay_opened, {HOST}),
}
_AFTER_THE_CLOSE = ("announced", "appointed", "dismissed", "table_opened", "table_replaced", "result", "ruled")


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
    return Tournament(event, event, data["terms"], settings, {organiser: Official(data["by"]["name"], "director")})


def apply(tournament: Tournament, event: Event) -> None:
    """Raises `Unsound`, and changes nothing, if the log event cannot come next."""
    check_link(tournament.last, event)
    if event.type not in _HANDLERS:
        raise Unsound(f"a log event of type {quoted(event.type)} is not known here")
    check_right(tournament, event.type, event.data)
    if tournament.closed and event.type not in _AFTER_THE_CLOSE:
        raise InvalidTransition("closed", f"the tournament is {tournament.status}")
    try:
        _HANDLERS[event.type][0](tournament, event)
    except RulesError as error:
        raise Unsound(str(error)) from None
    tournament.advance_to(event)


def check_right(tournament: Tournament, type: str, data: dict[str, Any]) -> None:
    rights, author = _HANDLERS[type][1], _author(data)
    held: set[str] = {HOST} if author is None else {ANYONE, tournament.role_of(author) or ANYONE}
    if type == "entered" and data.get("player") is not None:
        held = {ENTRANT} if author == data["player"] else set()
    elif author and (own := tournament.entry_of(author)) and own.number == data.get("entrant"):
        held.add(ENTRANT)
    if not rights & held:
        whose = "its directors and the entrant" if ENTRANT in rights else "its directors"
        raise InvalidTransition(
            "forbidden", f"in this tournament that is for {'the host' if rights == {HOST} else whose}"
        )


def _author(data: dict[str, Any]) -> str | None:
    """None is the host, acting by itself."""
    if (by := optional(data, "by", dict)) is None:
        return None
    required(by, "name", str)
    return required(by, "player", str)
