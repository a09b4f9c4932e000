"""What is due when. The host goes by this, and a verifier holds it to it."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple

from fairtable_pairing.formats import format_of
from fairtable_pairing.formats.knockout_apart import seeded_apart
from fairtable_pairing.history import active
from fairtable_pairing.scores import totals
from fairtable_pairing.scoresheet import PairingRequest
from fairtable_tournament_log import capacity, stages
from fairtable_tournament_log.dated import dates_of
from fairtable_tournament_log.state import Entrant, PauseReason, Tournament

ARENA_PATIENCE = 10_000
"""After waiting this long, a player would rather have a rematch or a small table than none."""
LAST_MINUTES = 5 * 60_000
"""People plan for the time of a start or of a round, so only an outage this close to it puts it off."""


class Deadline(NamedTuple):
    kind: Literal["start", "break", "arena", "closing"]
    runs_from: int
    at: int

    def time_lost(self, start: int, end: int) -> int:
        """To an outage. If the deadline fell inside it, all the rest of the outage counts too."""
        return max(0, end - max(start, self.runs_from)) if start < self.at else 0


def seeding(tournament: Tournament) -> list[int]:
    """Those who are ready: as a director seeded them, then by rating, then in the order of entry."""
    return in_seed_order(tournament, capacity.starters(tournament))


def in_seed_order(tournament: Tournament, field: Iterable[Entrant]) -> list[int]:
    return with_teams_apart(tournament, by_hand_first(tournament.hand_seeding, by_rating(field)))


def with_teams_apart(tournament: Tournament, order: list[int]) -> list[int]:
    """A bracket follows from its seeds, so it is they that part team-mates. This is never done to a cut."""
    settings = tournament.event_settings
    if settings.teams != "apart" or not settings.traits.bracket:
        return order
    teams = {number: team for number in order if (team := tournament.entrants[number].team)}
    return seeded_apart(settings.plan, order, teams, set(tournament.hand_seeding))


def by_rating(entrants: Iterable[Entrant]) -> list[int]:
    """The unrated come last."""
    return [entrant.number for entrant in sorted(entrants, key=lambda e: 1 if e.rating is None else -e.rating)]


def by_hand_first(order: Sequence[int], field: Sequence[int]) -> list[int]:
    place = {number: index for index, number in enumerate(order)}
    return sorted(field, key=lambda number: place.get(number, len(place)))


def starts_at(tournament: Tournament) -> int:
    """0 if a director starts it. An outage puts it off."""
    return tournament.event_settings.starts_at and tournament.event_settings.starts_at + tournament.start_delay


def ends_at(tournament: Tournament) -> int | None:
    """Of an arena. A pause or an outage puts it off."""
    stage = tournament.stage
    if stage.traits.length != "duration" or not tournament.started_at or tournament.paused_at or stage.ended_at:
        return None
    return stage.started_at + stage.settings.duration + tournament.paused_for


def in_rounds(tournament: Tournament) -> bool:
    """Whether the next pairing waits for every game. So does the one after an arena that another stage follows."""
    return tournament.traits.in_rounds or bool(tournament.stage.ended_at)


def next_round_at(tournament: Tournament) -> int | None:
    if tournament.paused_at or tournament.busy or tournament.cut_short:
        return None
    if tournament.status == "entry":
        return starts_at(tournament) or None
    if tournament.status != "running" or not in_rounds(tournament) or waits_for_a_director(tournament):
        return None
    return max(rest_ends_at(tournament), next_round_starts_at(tournament))


def waits_for_a_director(tournament: Tournament) -> bool:
    """To pair and publish the next round."""
    return in_rounds(tournament) and stages.next_settings(tournament).pacing == "manual"


def next_round_starts_at(tournament: Tournament) -> int:
    """By its dates, or by the start of the stage that it begins. 0 if it has neither."""
    return max(dates_of(tournament, len(tournament.rounds) + 1).starts_at, stages.next_start(tournament))


def rest_ends_at(tournament: Tournament) -> int:
    return tournament.idle_since + (stages.next_settings(tournament).rest if tournament.rounds else 0)


def deadline(tournament: Tournament) -> Deadline | None:
    """The one that is running, and that an outage puts off."""
    if tournament.status == "running" and not tournament.cut_short and (end := ends_at(tournament)):
        return Deadline("arena", tournament.timed_from, end)
    if (due := next_round_at(tournament)) is None:
        return None
    if tournament.status == "entry":
        return Deadline("start", max(tournament.timed_from, due - LAST_MINUTES), due)
    over = time_is_up(tournament, due)
    return None if over else Deadline("break", max(tournament.idle_since, due - LAST_MINUTES), due)


def closing(tournament: Tournament) -> Deadline | None:
    """Of entry by the public link. An outage puts it off, as it does a start."""
    if not tournament.settings.entry_closes_at or not tournament.open_to_entry:
        return None
    due = tournament.settings.entry_closes_at + tournament.closing_delay
    return Deadline("closing", max(tournament.created.at, tournament.closing_timed_from, due - LAST_MINUTES), due)


def planned_rounds(tournament: Tournament) -> int | None:
    """To the end of the present stage. A schedule's length depends on the field, so it is not known at first."""
    known = tournament.started_at or tournament.traits.length == "rounds"
    planned = format_of(tournament.sheet).planned_rounds(tournament.sheet) if known else None
    return None if planned is None else tournament.stage.rounds_before + planned


def time_is_up(tournament: Tournament, at: int) -> bool:
    """Whether no further round may be paired, whoever is left."""
    return tournament.cut_short or (not stages.following(tournament) and stage_time_is_up(tournament, at))


def stage_time_is_up(tournament: Tournament, at: int) -> bool:
    stage, end = tournament.stage, ends_at(tournament)
    paired = len(tournament.rounds) - stage.rounds_before
    all_played = stage.traits.length == "rounds" and paired >= stage.settings.rounds
    return all_played or bool(stage.ended_at) or (end is not None and at >= end)


def arena_is_over(tournament: Tournament, at: int) -> bool:
    """Whether one that another stage follows has yet to be ended, although its time is up and its games are over."""
    if tournament.status != "running" or in_rounds(tournament) or tournament.busy or tournament.cut_short:
        return False
    return stages.following(tournament) is not None and stage_time_is_up(tournament, at)


def nothing_is_left(tournament: Tournament) -> bool:
    """To pair, by the format's own word."""
    return not stages.following(tournament) and format_of(tournament.sheet).is_over(tournament.sheet)


def reason_to_hold(tournament: Tournament, at: int) -> PauseReason | None:
    """Why it must wait for a director, when it would otherwise start or end by accident."""
    if tournament.status == "entry":
        missed = 0 < starts_at(tournament) <= at and len(seeding(tournament)) < tournament.settings.table_sizes[0]
        return "missed_start" if missed else None
    if tournament.status != "running" or tournament.busy or time_is_up(tournament, at):
        return None
    sheet, planned = tournament.sheet, planned_rounds(tournament)
    if stages.cut_is_due(tournament):
        field = next(stage for stage in reversed(tournament.stages) if not stage.play_off).entrants
        left = sum(not tournament.entrants[number].out for number in field)
        return "too_few" if left < sheet.plan.fewest else None
    rounds_left = planned is not None and len(tournament.rounds) < planned
    first = tournament.rounds[-1] if sheet.rounds == 1 and (rounds_left or tournament.traits.bracket) else None
    if first and first.tables and not first.held and not any(any(game.places or ()) for game in sheet.games):
        return "nobody_came"
    return "too_few" if rounds_left and len(active(sheet)) < sheet.plan.fewest else None


def free(tournament: Tournament) -> list[int]:
    """Of those whom the next round is for."""
    entrants, field = tournament.entrants, stages.next_stage(tournament).entrants
    return [number for number in field if not entrants[number].out and not entrants[number].table]


def pairing_request_at(tournament: Tournament, at: int, seed: int) -> PairingRequest:
    waiting = [tournament.entrants[number] for number in free(tournament)]
    if in_rounds(tournament):
        stage, number = stages.next_stage(tournament), len(tournament.rounds) + 1
        byes = stage.traits.byes and not stage.play_off
        return PairingRequest(seed, frozenset(entrant.number for entrant in waiting if byes and number in entrant.byes))
    # An arena's sheet does not show a game of an earlier stage that is being played again.
    earlier = (
        t for t in (*tournament.playing.values(), *tournament.waiting) if t.game.round <= tournament.stage.rounds_before
    )
    elsewhere = {number for table in earlier for number in table.game.seats}.intersection(tournament.stage.entrants)
    return PairingRequest(
        seed,
        resting=frozenset(entrant.number for entrant in waiting if at < entrant.free_at).union(elsewhere),
        overdue=frozenset(entrant.number for entrant in waiting if at >= entrant.free_at + ARENA_PATIENCE),
    )


def inputs(tournament: Tournament, request: PairingRequest) -> dict[str, Any]:
    """For a pairing's log event. The games so far are inputs too, and stand in the log before it."""
    scores, waiting = totals(stages.next_sheet(tournament)), free(tournament)
    return {
        "entrants": waiting,
        "scores": [scores[number] for number in waiting],
        "resting": sorted(request.resting),
        "overdue": sorted(request.overdue),
    }
