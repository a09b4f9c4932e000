"""Events about who takes part."""

from typing import Any

from fairtable_record import Event, Unsound
from fairtable_record.errors import optional, required
from fairtable_record.players import is_bot
from fairtable_tournament_log.state import Entrant, InvalidTransition, Tournament

MOST_ENTRANTS = 2000


def entered(tournament: Tournament, event: Event) -> None:
    """With a `player` they entered themselves; without, a director put them on the roster."""
    data = event.data
    _check_open(tournament)
    if len(tournament.entrants) >= MOST_ENTRANTS:
        raise InvalidTransition("tournament_full", f"a tournament has at most {MOST_ENTRANTS} entrants")
    if required(data, "entrant", int) != len(tournament.entrants) + 1:
        raise Unsound("entrants are numbered in the order in which they came")
    entrant = Entrant(data["entrant"], required(data, "name", str), optional(data, "rating", int))
    if data.get("player") is None:
        entrant.link = 1
    elif tournament.settings.entry != "open":
        raise InvalidTransition("invite_only", "this tournament is by invitation; ask its director for a personal link")
    else:
        _assign_player(tournament, entrant, event)
    tournament.entrants[entrant.number] = entrant
    _seed_if_late(tournament, entrant, event.at)


def claimed(tournament: Tournament, event: Event) -> None:
    entrant = _entrant_in(tournament, event.data)
    if not entrant.link:
        raise InvalidTransition("bad_link", "this entrant has no personal link")
    # A guest has no other way to move to another phone.
    if entrant.claimed and not entrant.guest:
        raise InvalidTransition(
            "link_used", "this link belongs to an account now; sign in, or ask a director for a new one"
        )
    if not entrant.start_number:
        _check_open(tournament)
    _assign_player(tournament, entrant, event)
    entrant.claimed = True
    _seed_if_late(tournament, entrant, event.at)


def link_renewed(tournament: Tournament, event: Event) -> None:
    entrant = _entrant_in(tournament, event.data)
    entrant.link, entrant.claimed = entrant.link + 1, False


def edited(tournament: Tournament, event: Event) -> None:
    entrant = _entrant_in(tournament, event.data)
    entrant.name, entrant.rating = required(event.data, "name", str), optional(event.data, "rating", int)


def checked_in(tournament: Tournament, event: Event) -> None:
    entrant = _entrant_in(tournament, event.data)
    if not entrant.start_number:
        _check_open(tournament)
    entrant.checked_in = True
    _seed_if_late(tournament, entrant, event.at)


def withdrew(tournament: Tournament, event: Event) -> None:
    entrant = _entrant_in(tournament, event.data)
    if entrant.out == "disqualified":
        raise InvalidTransition("disqualified", "this entrant is disqualified")
    entrant.out, entrant.why = "withdrawn", None
    _drop_draft_with(tournament, entrant)


def disqualified(tournament: Tournament, event: Event) -> None:
    entrant = _entrant_in(tournament, event.data)
    entrant.why, entrant.out = required(event.data, "why", str), "disqualified"
    entrant.ejected_by = event.data["by"]["player"]
    _drop_draft_with(tournament, entrant)


def reinstated(tournament: Tournament, event: Event) -> None:
    entrant = _entrant_in(tournament, event.data)
    if entrant.out == "disqualified" and tournament.role_of(event.data["by"]["player"]) != "director":
        raise InvalidTransition("disqualified", "only a director can let a disqualified entrant back in")
    # A bracket follows from who is out, so a return would undo the ties that were given away.
    if not entrant.start_number or tournament.traits.bracket:
        _check_open(tournament)
    entrant.out, entrant.why, entrant.free_at = None, None, event.at
    _seed_if_late(tournament, entrant, event.at)
    _drop_draft_with(tournament, entrant)


def bye_asked(tournament: Tournament, event: Event) -> None:
    entrant, number = _entrant_in(tournament, event.data), _future_round(tournament, event.data)
    if len(entrant.byes) >= tournament.settings.byes and tournament.role_of(event.data["by"]["player"]) != "director":
        raise InvalidTransition(
            "byes_used", f"a player may ask for {tournament.settings.byes} byes here; ask a director"
        )
    entrant.byes.add(number)
    if number == len(tournament.rounds) + 1:
        _drop_draft_with(tournament, entrant)


def bye_dropped(tournament: Tournament, event: Event) -> None:
    entrant, number = _entrant_in(tournament, event.data), _future_round(tournament, event.data)
    entrant.byes.discard(number)
    if number == len(tournament.rounds) + 1:
        _drop_draft_with(tournament, entrant)


def _future_round(tournament: Tournament, data: dict[str, Any]) -> int:
    number = required(data, "round", int)
    if not tournament.traits.byes or not 1 <= number <= tournament.settings.rounds:
        raise InvalidTransition("no_byes", "a bye can be asked for only in a round of a Swiss")
    if number <= len(tournament.rounds):
        raise InvalidTransition("round_paired", f"round {number} is already paired")
    return number


def _entrant_in(tournament: Tournament, data: dict[str, Any]) -> Entrant:
    return tournament.entrant(required(data, "entrant", int))


def _check_open(tournament: Tournament) -> None:
    if not tournament.open_to_entry:
        raise InvalidTransition("entry_closed", "entry to this tournament has closed")


def _assign_player(tournament: Tournament, entrant: Entrant, event: Event) -> None:
    player, guest = event.data["by"]["player"], required(event.data, "guest", bool)
    if tournament.holders.get(player, entrant.number) != entrant.number:
        raise InvalidTransition("already_entered", "you have another entry in this tournament")
    if is_bot(player) and not tournament.settings.bots:
        raise InvalidTransition("no_bots", "this tournament is not open to bots")
    if player in tournament.judges:
        raise InvalidTransition("judged", "whoever has acted as an arbiter in a tournament cannot play in it")
    tournament.holders[player] = entrant.number
    entrant.player, entrant.guest = player, guest
    entrant.checked_in = entrant.checked_in or tournament.status == "running"


def _seed_if_late(tournament: Tournament, entrant: Entrant, at: int) -> None:
    if tournament.status == "running" and not entrant.start_number and tournament.status_of(entrant) == "ready":
        tournament.seeding.append(entrant.number)
        entrant.start_number, entrant.free_at = len(tournament.seeding), at
        _drop_draft_with(tournament, entrant)


def _drop_draft_with(tournament: Tournament, entrant: Entrant) -> None:
    """A draft holds only for the field that it was made for."""
    if entrant.start_number:
        tournament.draft = None
