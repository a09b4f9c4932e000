"""Events that start a tournament, and pair and publish its rounds."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from fairtable_pairing.scoresheet import Game
from fairtable_record import Event, Unsound
from fairtable_record.canonical import canonical
from fairtable_record.errors import quoted, required
from fairtable_tournament_log import dated, drafts, pairing_codec, schedule, stages
from fairtable_tournament_log.arrangement import Arrangement
from fairtable_tournament_log.events import tables
from fairtable_tournament_log.stage import Stage
from fairtable_tournament_log.state import InvalidTransition, Round, RoundBoard, Tournament


def started(tournament: Tournament, event: Event) -> None:
    if tournament.status != "entry":
        raise InvalidTransition("already_started", "the tournament has started")
    if len(seeding := schedule.seeding(tournament)) < (least := tournament.settings.table_sizes[0]):
        detail = f"a tournament starts with {'two' if least == 2 else least} or more entrants who are ready"
        raise InvalidTransition("too_few", detail)
    if event.data.get("seeding") != seeding:
        raise Unsound("the seeding is not that of the entrants' ratings")
    tournament.status = "running"
    set_seeding(tournament, seeding)
    tournament.started_at = tournament.stage.started_at = tournament.idle_since = tournament.timed_from = event.at
    tournament.paused_at = tournament.paused_for = 0
    for number in seeding:
        # Some may have been waiting until now.
        tournament.entrants[number].out, tournament.entrants[number].free_at = None, event.at


def check_between_rounds(tournament: Tournament) -> None:
    check_running(tournament)
    if tournament.busy:
        count = len(tournament.playing | tournament.replays) + len(tournament.waiting)
        raise InvalidTransition("round_running", f"{count} tables have no result yet")


def check_running(tournament: Tournament) -> None:
    if tournament.status != "running":
        raise InvalidTransition("not_running", "the tournament is not running")


def paired(tournament: Tournament, event: Event) -> None:
    (check_between_rounds if schedule.in_rounds(tournament) else check_running)(tournament)
    number, stage = len(tournament.rounds) + 1, stages.next_stage(tournament)
    over = tournament.cut_short or (stage is tournament.stage and schedule.stage_time_is_up(tournament, event.at))
    if required(event.data, "round", int) != number or over:
        raise Unsound(f"round {event.data['round']} is not due")
    _check_cut(tournament, stage, event)
    pairing = pairing_codec.read(event.data, number - stage.rounds_before)
    named = [seat for board in pairing.boards for seat in board.seats]
    named += [seat for game in pairing.walkovers for seat in game.seats]
    named += [bye.entrant for bye in pairing.byes]
    if len(set(named)) != len(named) or not set(named) <= set(stage.entrants):
        raise Unsound("the pairing names someone twice, or someone who is not in the tournament or its stage")
    if any(len(board.seats) not in stage.settings.table_sizes for board in pairing.boards):
        raise Unsound("the pairing has a table of a size that the game is not played at")
    tournament.draft = Round(number, pairing, required(event.data, "seed", int), event.seq, stage.settings, stage)
    tournament.draft_dropped = False


def swapped(tournament: Tournament, event: Event) -> None:
    draft = required_draft(tournament)
    free = draft.stage.traits.free_pairing
    first, second = (required(event.data, name, int) for name in ("first", "second"))
    one_board = any(first in board.seats and second in board.seats for board in draft.pairing.boards)
    if tournament.traits.bracket and not tournament.rounds and not one_board:
        tournament.require_upgrade("no_swap", "only two seats of one board can be swapped")
        if first == second or not {first, second} <= set(tournament.seeding):
            raise InvalidTransition("no_swap", "choose two entrants who are in the bracket")
        # The bracket follows from the seeds, so it is they that change places.
        tournament.hand_seeding = [{first: second, second: first}.get(n, n) for n in tournament.seeding]
        set_seeding(tournament, tournament.hand_seeding)
        drafts.adjust(tournament, event)
    else:
        draft.pairing = pairing_codec.swapped(draft.pairing, first, second, across_boards=free)
    draft.seq, draft.swaps = event.seq, draft.swaps + 1
    if free:
        draft.pairing = drafts.with_rematches(tournament.sheet_of(draft.stage), draft.pairing)


def published(tournament: Tournament, event: Event) -> None:
    """`matches` has a match for each board, or null for a real board and one whose players agree on their time."""
    draft, matches = required_draft(tournament), required(event.data, "matches", list)
    dates, by_agreement = dated.dates_of(tournament, draft.number), dated.is_by_agreement(tournament)
    if event.at < dates.starts_at:
        detail = f"round {draft.number} has a later start; change its dates to publish it now"
        raise InvalidTransition("before_its_start", detail, round=str(draft.number))
    if event.at < stages.next_start(tournament):
        detail = f"stage {draft.stage.number} has a later start; change that to publish its first round now"
        raise InvalidTransition("before_its_stage", detail, stage=str(draft.stage.number))
    _check_cut(tournament, draft.stage, event)
    due = [
        type(None) if by_agreement or tournament.is_in_person(board.seats, draft.stage) else str
        for board in draft.pairing.boards
    ]
    online = [match for match in matches if match is not None]
    if list(map(type, matches)) != due or len(set(online)) != len(online) or "" in online:
        raise Unsound("each board needs a match of its own")
    if any(match in tournament.by_match for match in online):
        raise Unsound("a match stands for two boards")
    for board, match in zip(draft.pairing.boards, matches, strict=True):
        draft.tables.append(RoundBoard(len(draft.tables) + 1, Game(draft.number, board.seats, slot=board.slot)))
        if by_agreement and not tournament.is_in_person(board.seats, draft.stage):
            draft.tables[-1].arrangement = Arrangement(event.seq, event.at)
        tables.reopen(tournament, draft.tables[-1], match, list(board.seats))
    for game in draft.pairing.walkovers:
        draft.tables.append(RoundBoard(len(draft.tables) + 1, replace(game, round=draft.number), given_away=True))
    if draft.stage is not tournament.stage:
        tournament.stages.append(draft.stage)
        draft.stage.started_at = tournament.timed_from = event.at
        # An arena's time runs from now, and stands still only for what is left of a pause.
        tournament.paused_for = (tournament.paused_at or event.at) - event.at
    tournament.tables += draft.tables
    draft.teams = tournament.teams_apart(draft.stage) if draft.stage.traits.in_rounds else {}
    tournament.rounds.append(draft)
    draft.settings, tournament.draft, tournament.idle_since = tournament.settings, None, event.at
    draft.by_agreement = by_agreement
    if (least := dated.least_deadline(dates, event.at)) > dates.deadline:
        tournament.dates[draft.number] = dates._replace(deadline=least, set_at=event.at, seq=event.seq)
    # The host paused it only to wait for this.
    if tournament.paused_at and tournament.pause_reason != "director":
        tournament.resume(event.at)


def arena_ended(tournament: Tournament, event: Event) -> None:
    """The break before the next stage runs from now."""
    if not schedule.arena_is_over(tournament, event.at):
        raise Unsound("an arena ends when its time is up and its games are over, if another stage follows")
    tournament.stage.ended_at = tournament.idle_since = event.at
    tournament.draft = None


def written_cut(tournament: Tournament, stage: Stage) -> dict[str, Any]:
    """What `paired` and `published` say of the stage or the play-off that their round begins."""
    if stage is tournament.stage:
        return {}
    return {"stage": stage.number, "play_off": stage.play_off is not None, "qualifiers": list(stage.entrants)}


def _check_cut(tournament: Tournament, stage: Stage, event: Event) -> None:
    due = written_cut(tournament, stage)
    for name in ("stage", "play_off", "qualifiers"):
        if canonical(said := event.data.get(name)) != canonical(due.get(name)):
            raise Unsound(f"the cut has `{name}` as {quoted(said)}, but the standings give {quoted(due.get(name))}")


def set_seeding(tournament: Tournament, seeding: Sequence[int]) -> None:
    tournament.stages[0].entrants, places = list(seeding), {number: place for place, number in enumerate(seeding, 1)}
    for entrant in tournament.entrants.values():
        entrant.start_number = places.get(entrant.number)


def required_draft(tournament: Tournament) -> Round:
    if tournament.draft is None:
        raise InvalidTransition("no_draft", "there is no draft; pair the round, again if the field has changed")
    return tournament.draft
