"""Why an entrant is not playing: a bye, a pause, a hold-up or a cancellation."""

from fairtable_api.tournaments import responses as api
from fairtable_record import Event
from fairtable_tournament_log import schedule, stages
from fairtable_tournament_log.state import Entrant, Tournament
from fairtable_tournaments.live_tournament import LiveTournament
from fairtable_tournaments.placement import bye_kind


def bye_of(loaded: LiveTournament, reader: str) -> api.YourBye | None:
    """It lasts until the reader may know that play is over, so its end tells nothing of a delayed game."""
    live, seen, entrant = loaded.live, loaded.seen_by(reader), loaded.live.entry_of(reader)
    over = live.status == "cancelled" or seen.status != "running"
    if over or not (entrant and entrant.start_number and live.rounds and live.traits.in_rounds):
        return None
    kind = None if entrant.out or entrant.table else bye_kind(live, entrant)
    # Someone who comes in between two rounds is missing nothing.
    if kind == "unpaired" and not seen.busy and len(seen.rounds) == len(live.rounds):
        return None
    return api.YourBye(round=len(live.rounds), kind=kind) if kind else None


def has_missed_a_game(loaded: LiveTournament, reader: str) -> bool:
    """They were withdrawn for it, and can come back in, for as long as they may think that play goes on."""
    entrant = loaded.live.entry_of(reader)
    if not entrant or (entrant.out, entrant.why) != ("withdrawn", "no_show") or entrant.locked_out:
        return False
    return loaded.live.status != "cancelled" and loaded.seen_by(reader).status in ("entry", "running")


def is_done(tournament: Tournament, entrant: Entrant) -> bool:
    planned = schedule.planned_rounds(tournament)
    all_paired = planned is not None and 0 < planned <= len(tournament.rounds)
    last = tournament.cut_short or (all_paired and not stages.following(tournament))
    return last and not entrant.out and not entrant.table


def why_paused(tournament: Tournament) -> str | None:
    """What the staff have announced since, or else why they took the round back."""
    if not tournament.paused_at:
        return None
    if tournament.announcements and (latest := tournament.announcements[-1]).at >= tournament.paused_at:
        return str(latest.data["text"])
    taken_back = tournament.taken_back[-1:] if tournament.pause_reason == "unpublished" else []
    return next((event.data["why"] for event in taken_back), None) or None


def hold_up(loaded: LiveTournament, reader: str) -> api.HoldUp | None:
    """It tells that a round is over, so under a spectator delay it is only for those who know that."""
    found, entrant = loaded.hold_up, loaded.live.entry_of(reader)
    if not found or loaded.seen_by(reader) is loaded.live or (entrant and not found.tables):
        return found
    waits = entrant and entrant.table and entrant.table.match and not entrant.table.opened
    return found.model_copy(update={"tables": 1}) if waits else None


def closing_by_admin(loaded: LiveTournament) -> Event | None:
    cancellations = (event for event in reversed(loaded.events) if event.type == "cancelled")
    event = next(cancellations) if loaded.live.status == "cancelled" else None
    return event if event and "admin" in event.data else None


def cancellation(loaded: LiveTournament, known: Tournament) -> api.Cancellation | None:
    if known.status != "cancelled":
        return None
    event = next(event for event in reversed(loaded.events) if event.type == "cancelled")
    return api.Cancellation(at=event.at, why=event.data["why"], by_admin="admin" in event.data)
