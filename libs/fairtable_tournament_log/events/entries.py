"""Events about who takes part."""

from typing import Any

from fairtable_pairing.scoresheet import Game
from fairtable_record import Event, Unsound
from fairtable_record.errors import optional, required
from fairtable_record.players import is_bot
from fairtable_tournament_log import capacity, drafts
from fairtable_tournament_log.eligibility import check_eligible
from fairtable_tournament_log.events import entry_keys, rulings, tables
from fairtable_tournament_log.events.results import run_on_if_unfinished
from fairtable_tournament_log.names import Holder
from fairtable_tournament_log.state import HELD_BACK, Entrant, InvalidTransition, Tournament
from fairtable_tournament_log.team_names import categories_in

MOST_ENTRANTS = 2000


def entered(tournament: Tournament, event: Event) -> None:
    """With a `player` they entered themselves; without, a director put them on the roster."""
    data = event.data
    check_open(tournament)
    if len(tournament.entrants) >= MOST_ENTRANTS:
        raise InvalidTransition("tournament_full", f"a tournament has at most {MOST_ENTRANTS} entrants")
    if required(data, "entrant", int) != tournament.next_number:
        raise Unsound("entrants are numbered in the order in which they came")
    entrant = Entrant(data["entrant"], required(data, "name", str), optional(data, "rating", int))
    team, category = optional(data, "team", str), optional(data, "category", str)
    entrant.named_at = event.at
    if data.get("player") is None:
        entrant.link = 1
        if optional(data, "copied", bool):
            _mark_as_copied(tournament, entrant, event)
    else:
        check_may_enter(tournament, data["player"], required(data, "guest", bool), entrant.rating)
        if tournament.settings.approval and tournament.role_of(data["player"]) != "director":
            entrant.approval = "needed"
        _assign_player(tournament, entrant, event)
        entrant.named_after = Holder(data["by"]["player"], entrant.name)
    if not entrant.unconfirmed:
        _apply_for_place(tournament, entrant, event)
    entrant.team = tournament.team_spellings.of(team)
    entrant.category = tournament.category_spellings.of_all(categories_in(category))
    tournament.entrants[entrant.number] = entrant
    seed_if_late(tournament, entrant, event)


def _mark_as_copied(tournament: Tournament, entrant: Entrant, event: Event) -> None:
    """A line from an earlier evening of a series. One that went by its player's own name still does."""
    tournament.require_upgrade()
    if player := optional(event.data, "named_after", str):
        entrant.named_after = Holder(player, entrant.name)
    entrant.unconfirmed = True


def confirm(tournament: Tournament, entrant: Entrant, event: Event) -> None:
    """Whoever's line was copied asks for a place only now."""
    if entrant.unconfirmed and not entrant.out:
        capacity.take_turn(tournament, entrant, event)
    entrant.unconfirmed = False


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
        check_open(tournament)
    rating = optional(event.data, "rating", int) if entrant.unconfirmed else None
    _assign_player(tournament, entrant, event)
    entrant.claimed, entrant.rating = True, entrant.rating if rating is None else rating
    confirm(tournament, entrant, event)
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
        check_open(tournament)
    entrant.checked_in = True
    confirm(tournament, entrant, event)
    seed_if_late(tournament, entrant, event)


def in_person_set(tournament: Tournament, event: Event) -> None:
    """For the rounds to come. Someone who is to play on a real board needs no link, and is checked in by this."""
    entrant, in_person = entrant_in(tournament, event.data), required(event.data, "in_person", bool)
    if in_person and not entrant.start_number:
        check_open(tournament)
    entrant.in_person, entrant.checked_in = in_person, entrant.checked_in or in_person
    if in_person:
        confirm(tournament, entrant, event)
    seed_if_late(tournament, entrant, event)


def withdrew(tournament: Tournament, event: Event) -> None:
    entrant = entrant_in(tournament, event.data)
    if entrant.out == "disqualified":
        raise InvalidTransition("disqualified", "this entrant is disqualified")
    if entrant.out == "declined":
        raise InvalidTransition("entry_declined", "a director has declined this entry")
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
    """Whoever gave up their place goes to the back of the waiting list."""
    entrant, by_director = (
        entrant_in(tournament, event.data),
        tournament.role_of(event.data["by"]["player"]) == "director",
    )
    if entrant.out == "disqualified" and not by_director:
        raise InvalidTransition("disqualified", "only a director can let a disqualified entrant back in")
    if entrant.out == "declined":
        raise InvalidTransition("entry_declined", "a director has declined this entry")
    if entrant.out in HELD_BACK:
        raise InvalidTransition("entry_changed", "this entrant has not withdrawn", name=tournament.name_of(entrant))
    if not entrant.start_number:
        check_open(tournament)
    elif tournament.traits.bracket:
        tournament.require_upgrade("entry_closed", "entry to this tournament has closed")
        _take_back_walkovers(tournament, entrant, event)
    if by_director or not tournament.settings.approval:
        entrant.approval = entrant.approval and "given"
    if entrant.out and tournament.open_to_entry and not capacity.is_expected_back(tournament, entrant):
        _apply_for_place(tournament, entrant, event)
    else:
        entrant.out = None
    entrant.why, entrant.locked_out, entrant.ejected_by = None, False, ""
    run_on_if_unfinished(tournament)
    bring_in(tournament, entrant, event)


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
    stage = tournament.stage
    if not stage.traits.byes or stage.play_off or not 1 <= number <= stage.rounds_before + stage.settings.rounds:
        raise InvalidTransition("no_byes", "a bye can be asked for only in a round of a Swiss")
    if number <= len(tournament.rounds):
        raise InvalidTransition("round_paired", f"round {number} is already paired")
    return number


def entrant_in(tournament: Tournament, data: dict[str, Any]) -> Entrant:
    return tournament.entrant(required(data, "entrant", int))


def check_open(tournament: Tournament) -> None:
    if not tournament.open_to_entry:
        raise InvalidTransition("entry_closed", "entry to this tournament has closed")


def check_may_enter(tournament: Tournament, player: str, guest: bool, rating: int | None) -> None:
    """By the public link."""
    check_open(tournament)
    if tournament.settings.entry != "open":
        raise InvalidTransition("invite_only", "this tournament is by invitation; ask its director for a personal link")
    if tournament.role_of(player) != "director":
        check_eligible(tournament.settings, guest, rating)


def _assign_player(tournament: Tournament, entrant: Entrant, event: Event) -> None:
    player, guest = event.data["by"]["player"], required(event.data, "guest", bool)
    entry_keys.check_device(tournament, event)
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
    entry_keys.note_device(tournament, entrant, event)


def _apply_for_place(tournament: Tournament, entrant: Entrant, event: Event) -> None:
    capacity.take_turn(tournament, entrant, event)
    if entrant.approval == "needed":
        entrant.out = "pending"


def bring_in(tournament: Tournament, entrant: Entrant, event: Event) -> None:
    """For someone who may just have been given a place."""
    entrant.free_at = event.at
    seed_if_late(tournament, entrant, event)
    _adjust_draft(tournament, entrant, event)


def seed_if_late(tournament: Tournament, entrant: Entrant, event: Event) -> None:
    """The place of someone who was not ready at the start may have gone to another."""
    if tournament.status == "running" and not entrant.start_number and tournament.status_of(entrant) == "ready":
        if not entrant.let_in and capacity.free_places(tournament) <= 0:
            capacity.take_turn(tournament, entrant, event)
            return
        tournament.seeding.append(entrant.number)
        entrant.start_number, entrant.free_at = len(tournament.seeding), event.at
        _adjust_draft(tournament, entrant, event)


def _take_back_walkovers(tournament: Tournament, entrant: Entrant, event: Event) -> None:
    """The bracket then pairs those ties again."""
    in_bracket = tournament.tables[tournament.stage.tables_before :]
    given = [t for t in in_bracket if t.given_away and not t.game.annulled and _missed(t.game, entrant.number)]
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
