"""Events that mend the list of entrants: removing an entry, merging two, and seeding by hand."""

from fairtable_record import Event
from fairtable_record.errors import list_of, optional, required
from fairtable_tournament_log import drafts, schedule
from fairtable_tournament_log.events.entries import confirm, entrant_in, seed_if_late
from fairtable_tournament_log.events.rounds import set_seeding
from fairtable_tournament_log.events.take_back import check_no_round_stands
from fairtable_tournament_log.names import Holder
from fairtable_tournament_log.state import HELD_BACK, Entrant, InvalidTransition, Tournament


def removed(tournament: Tournament, event: Event) -> None:
    entrant = entrant_in(tournament, event.data)
    _check_removable(tournament, entrant)
    _remove(tournament, entrant, [number for number in tournament.seeding if number != entrant.number], event)


def merged(tournament: Tournament, event: Event) -> None:
    """The `duplicate` goes. The entry that stays takes its player, if it had none or that player asks."""
    kept, duplicate = entrant_in(tournament, event.data), tournament.entrant(required(event.data, "duplicate", int))
    name, rating, author = (
        required(event.data, "name", str),
        optional(event.data, "rating", int),
        event.data["by"]["player"],
    )
    if kept is duplicate:
        raise InvalidTransition("invalid", "an entry cannot be merged with itself")
    if tournament.role_of(author) != "director":
        _check_own_merge(author, kept, duplicate)
    _check_removable(tournament, duplicate)
    takes_player = duplicate.player and (not kept.player or author == duplicate.player)
    # The duplicate's place in the seeding goes to the entry that stays, unless that has one.
    seeding = list(
        dict.fromkeys(kept.number if n == duplicate.number and not kept.start_number else n for n in tournament.seeding)
    )
    kept.name, kept.rating, kept.checked_in = name, rating, kept.checked_in or duplicate.checked_in
    kept.team, kept.category = kept.team or duplicate.team, kept.category or duplicate.category
    kept.byes |= duplicate.byes
    if not duplicate.unconfirmed:
        confirm(tournament, kept, event)
        _keep_better_turn(kept, duplicate)
    if takes_player and duplicate.player:
        kept.player, kept.guest, kept.claimed = duplicate.player, duplicate.guest, True
        tournament.holders[duplicate.player] = kept.number
        kept.entry_events = sorted(kept.entry_events + duplicate.entry_events, key=lambda each: each.seq)
    # It goes on following its player's own name only if no director's name, or other player's, came into it.
    own = Holder(kept.player or "", name)
    follows = kept.named_after and duplicate.named_after and own in (kept.named_after, duplicate.named_after)
    kept.named_after, kept.named_at = own if follows else None, event.at
    if duplicate.link:
        kept.link, kept.claimed = kept.link or 1, kept.claimed or bool(kept.player)
    _remove(tournament, duplicate, [number for number in seeding if number != duplicate.number], event)
    tournament.merged_into[duplicate.number] = kept.number
    if tournament.open_to_entry:
        seed_if_late(tournament, kept, event)


def seeded(tournament: Tournament, event: Event) -> None:
    """Those in `order` come first, and the others follow by rating."""
    order = [tournament.entrant(number).number for number in list_of(event.data, "order", int)]
    if len(set(order)) != len(order):
        raise InvalidTransition("invalid", "`order` names an entrant twice")
    check_no_round_stands(tournament)
    tournament.hand_seeding = order
    seed_again(tournament)
    tournament.drop_draft()


def seed_again(tournament: Tournament) -> None:
    field = (tournament.entrants[number] for number in sorted(tournament.seeding))
    set_seeding(tournament, schedule.in_seed_order(tournament, field))


def paired_entrants(tournament: Tournament) -> set[int]:
    """Those who are in a round that stands. A schedule or a bracket holds everyone who started."""
    if tournament.rounds and not tournament.event_settings.traits.open_field:
        return set(tournament.seeding)
    seated = {seat for table in tournament.tables for seat in table.game.seats}
    return seated.union((bye.entrant for bye in tournament.byes), *(stage.entrants for stage in tournament.stages[1:]))


def _keep_better_turn(kept: Entrant, duplicate: Entrant) -> None:
    """A place is better than the waiting list, and that than no approval. A withdrawal stays as it is."""
    order = (None, *HELD_BACK)
    if kept.out in order and duplicate.out in order and not kept.start_number:
        best = min(kept, duplicate, key=lambda entry: (order.index(entry.out), not entry.let_in, entry.turn))
        kept.out, kept.turn, kept.approval, kept.let_in = best.out, best.turn, best.approval, best.let_in


def _check_removable(tournament: Tournament, entrant: Entrant) -> None:
    if entrant.number in paired_entrants(tournament):
        name = tournament.name_of(entrant)
        detail = f"{name} is in a round that stands; withdraw them instead, or take the round back"
        raise InvalidTransition("has_played", detail, name=name)


def _check_own_merge(author: str, *entries: Entrant) -> None:
    """A player who entered by the public link may join that entry to the one that their personal link names."""
    own, other = sorted(entries, key=lambda entry: entry.player != author)
    if own.player != author or own.link or not other.link or (other.claimed and not other.guest):
        raise InvalidTransition("already_entered", "you have another entry in this tournament")
    if any(entry.out == "disqualified" or entry.locked_out for entry in entries):
        raise InvalidTransition("director_withdrew", "a director has taken one of these entries out; ask them")


def _remove(tournament: Tournament, entrant: Entrant, seeding: list[int], event: Event) -> None:
    tournament.removed[entrant.number] = tournament.entrants.pop(entrant.number)
    tournament.holders = {player: n for player, n in tournament.holders.items() if n != entrant.number}
    tournament.merged_into = {old: new for old, new in tournament.merged_into.items() if new != entrant.number}
    if seeding != tournament.seeding:
        set_seeding(tournament, schedule.with_teams_apart(tournament, seeding))
        drafts.adjust(tournament, event, entrant.number)
