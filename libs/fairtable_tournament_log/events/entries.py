"""Events about who takes part."""

from typing import Any

from fairtable_pairing.scoresheet import Game
from fairtable_record import Event, Unsound
from fairtable_record.errors import optional, required
from fairtable_record.players import is_bot
from fairtable_tournament_log import drafts
from fairtable_tournament_log.events import rulings, tables
from fairtable_tournament_log.events.results import run_on_if_unfinished
from fairtable_tournament_log.names import Holder
from fairtable_tournament_log.state import Entrant, InvalidTransition, Tournament

MOST_ENTRANTS = 2000


def entered(tournament: Tournament, event: Event) -> None:
    """With a `player` they entered themselves; without, a director put them on the roster."""
    data = event.data
    _check_open(tournament)
    if len(tournament.entrants) >= MOST_ENTRANTS:
        raise InvalidTransition("tournament_full", f"a tournament has at most {MOST_ENTRANTS} entrants")
    if required(data, "entrant", int) != tournament.next_number:
        raise Unsound("entrants are numbered in the order in which they came")
    entrant = Entrant(data["entrant"], required(data, "name", str), optional(data, "rating", int))
    entrant.team, entrant.category = optional(data, "team", str), optional(data, "category", str)
    entrant.named_at = event.at
    if data.get("player") is None:
        entrant.link = 1
    elif tournament.settings.entry != "open":
        raise InvalidTransition("invite_only", "this tournament is by invitation; ask its director for a personal link")
    else:
        _assign_player(tournament, entrant, event)
        entrant.named_after = Holder(data["by"]["player"], entrant.name)
    tournament.entrants[entrant.number] = entrant
    seed_if_late(tournament, entrant, event)


def claimed(tournament: Tournament, event: Event) -> None:
    entrant = entrant_in(tournament, event.data)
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
    seed_if_late(tournament, entrant, event)


def signed_in(tournament: Tournament, event: Event) -> None:
    """The guest who held the entry has signed in to an account, which takes it over."""
    entrant = entrant_in(tournament, event.data)
    if not entrant.guest or tournament.entry_of(event.data["by"]["player"]):
        raise InvalidTransition(
            "already_entered", "only a guest's entry passes to an account, and to one that has none"
        )
    checked_in = entrant.checked_in
    _assign_player(tournament, entrant, event)
    entrant.checked_in = checked_in


def link_renewed(tournament: Tournament, event: Event) -> None:
    entrant = entrant_in(tournament, event.data)
    entrant.link, entrant.claimed = entrant.link + 1, False
    tournament.merged_into = {old: new for old, new in tournament.merged_into.items() if new != entrant.number}


def edited(tournament: Tournament, event: Event) -> None:
    """`corrected` marks a name that is given even if it is the one in the log: its player had taken another."""
    entrant, name = entrant_in(tournament, event.data), required(event.data, "name", str)
    if name != entrant.name or event.data.get("corrected") is True:
        entrant.named_after, entrant.named_at = None, event.at
    entrant.name, entrant.rating = name, optional(event.data, "rating", int)


def checked_in(tournament: Tournament, event: Event) -> None:
    entrant = entrant_in(tournament, event.data)
    if not entrant.start_number:
        _check_open(tournament)
    entrant.checked_in = True
    seed_if_late(tournament, entrant, event)


def in_person_set(tournament: Tournament, event: Event) -> None:
    """For the rounds to come. Someone who is to play on a real board needs no link, and is checked in by this."""
    entrant, in_person = entrant_in(tournament, event.data), required(event.data, "in_person", bool)
    if in_person and not entrant.start_number:
        _check_open(tournament)
    entrant.in_person, entrant.checked_in = in_person, entrant.checked_in or in_person
    seed_if_late(tournament, entrant, event)


def withdrew(tournament: Tournament, event: Event) -> None:
    entrant = entrant_in(tournament, event.data)
    if entrant.out == "disqualified":
        raise InvalidTransition("disqualified", "this entrant is disqualified")
    if (by := event.data.get("by")) is None:
        tournament.require_upgrade("forbidden", "the host withdraws nobody")
    entrant.out, entrant.why = "withdrawn", optional(event.data, "why", str) or None
    entrant.locked_out = by is None or by["player"] != entrant.player
    entrant.ejected_by = "host" if by is None else entrant.ejected_by
    _adjust_draft(tournament, entrant, event)


def disqualified(tournament: Tournament, event: Event) -> None:
    entrant = entrant_in(tournament, event.data)
    entrant.why, entrant.out = required(event.data, "why", str), "disqualified"
    entrant.ejected_by = event.data["by"]["player"]
    # A race goes on for the others, so its places are still to be entered.
    if (table := entrant.table) and table.in_person and len(table.game.seats) == 2:
        tables.stop_playing(tournament, table, event.at)
        tables.give_away(table, [number for number in table.game.seats if number != entrant.number])
    _adjust_draft(tournament, entrant, event)


def reinstated(tournament: Tournament, event: Event) -> None:
    entrant = entrant_in(tournament, event.data)
    if entrant.out == "disqualified" and tournament.role_of(event.data["by"]["player"]) != "director":
        raise InvalidTransition("disqualified", "only a director can let a disqualified entrant back in")
    if not entrant.start_number:
        _check_open(tournament)
    elif tournament.traits.bracket:
        tournament.require_upgrade("entry_closed", "entry to this tournament has closed")
        _take_back_walkovers(tournament, entrant, event)
    entrant.out, entrant.why, entrant.locked_out, entrant.free_at = None, None, False, event.at
    entrant.ejected_by = ""
    run_on_if_unfinished(tournament)
    seed_if_late(tournament, entrant, event)
    _adjust_draft(tournament, entrant, event)


def bye_asked(tournament: Tournament, event: Event) -> None:
    entrant, number = entrant_in(tournament, event.data), _future_round(tournament, event.data)
    if len(entrant.byes) >= tournament.settings.byes and tournament.role_of(event.data["by"]["player"]) != "director":
        raise InvalidTransition(
            "byes_used", f"a player may ask for {tournament.settings.byes} byes here; ask a director"
        )
    entrant.byes.add(number)
    if number == len(tournament.rounds) + 1:
        _adjust_draft(tournament, entrant, event)


def bye_dropped(tournament: Tournament, event: Event) -> None:
    entrant, number = entrant_in(tournament, event.data), _future_round(tournament, event.data)
    entrant.byes.discard(number)
    if number == len(tournament.rounds) + 1:
        _adjust_draft(tournament, entrant, event)


def _future_round(tournament: Tournament, data: dict[str, Any]) -> int:
    number = required(data, "round", int)
    if not tournament.traits.byes or not 1 <= number <= tournament.settings.rounds:
        raise InvalidTransition("no_byes", "a bye can be asked for only in a round of a Swiss")
    if number <= len(tournament.rounds):
        raise InvalidTransition("round_paired", f"round {number} is already paired")
    return number


def entrant_in(tournament: Tournament, data: dict[str, Any]) -> Entrant:
    return tournament.entrant(required(data, "entrant", int))


def _check_open(tournament: Tournament) -> None:
    if not tournament.open_to_entry:
        raise InvalidTransition("entry_closed", "entry to this tournament has closed")


def _assign_player(tournament: Tournament, entrant: Entrant, event: Event) -> None:
    player, guest = event.data["by"]["player"], required(event.data, "guest", bool)
    if tournament.holders.get(player, entrant.number) != entrant.number:
        tournament.require_upgrade("already_entered", "you have another entry in this tournament")
        # Someone who opened the wrong link is free again once a director has renewed it.
        if (other := tournament.entry_of(player)) and (other.claimed or not other.link or other.table):
            raise InvalidTransition("already_entered", "you have another entry in this tournament")
    if is_bot(player) and not tournament.settings.bots:
        raise InvalidTransition("no_bots", "this tournament is not open to bots")
    if player in tournament.judges:
        raise InvalidTransition("judged", "whoever has acted as an arbiter in a tournament cannot play in it")
    if (other := tournament.entry_of(player)) and other is not entrant:
        other.player = None
    if entrant.named_after:
        entrant.named_after = Holder(player, event.data["by"]["name"])
    elif entrant.player is None:
        # What an admin did to their name before now was not about this entry's.
        entrant.named_at = event.at
    tournament.holders[player] = entrant.number
    entrant.player, entrant.guest = player, guest
    entrant.checked_in = entrant.checked_in or tournament.status == "running"


def seed_if_late(tournament: Tournament, entrant: Entrant, event: Event) -> None:
    if tournament.status == "running" and not entrant.start_number and tournament.status_of(entrant) == "ready":
        tournament.seeding.append(entrant.number)
        entrant.start_number, entrant.free_at = len(tournament.seeding), event.at
        _adjust_draft(tournament, entrant, event)


def _take_back_walkovers(tournament: Tournament, entrant: Entrant, event: Event) -> None:
    """The bracket then pairs those ties again."""
    given = [t for t in tournament.tables if t.given_away and not t.game.annulled and _missed(t.game, entrant.number)]
    if given and tournament.role_of(event.data["by"]["player"]) != "director":
        raise InvalidTransition("tie_given_away", "your tie has been given away; ask a director")
    for table in given:
        game = table.game
        rivals = (t for t in tournament.tables if t.game.slot == game.slot and t not in given and not t.game.annulled)
        later = [t for t in rulings.dependents(tournament, table, rulings.annulled(game)) if t not in given]
        if later := later + [t for t in rivals if t.game.round >= game.round]:
            round = str(min(t.game.round for t in later))
            detail = f"the bracket has moved on without them; take back the rounds from {round} on first"
            raise InvalidTransition("bracket_moved_on", detail, round=round)
    for table in given:
        table.game = rulings.annulled(table.game)


def _missed(game: Game, number: int) -> bool:
    return number in game.seats and game.places is not None and game.places[game.seats.index(number)] is None


def _adjust_draft(tournament: Tournament, entrant: Entrant, event: Event) -> None:
    if entrant.start_number:
        drafts.adjust(tournament, event, entrant.number)
