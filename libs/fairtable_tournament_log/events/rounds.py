"""Events that start a tournament, and pair and publish its rounds."""

from collections.abc import Sequence

from fairtable_pairing.scoresheet import Board, Game
from fairtable_record import Event, Unsound
from fairtable_record.errors import required
from fairtable_tournament_log import drafts, pairing_codec, schedule
from fairtable_tournament_log.events import tables
from fairtable_tournament_log.state import InvalidTransition, Round, RoundBoard, Tournament


def started(tournament: Tournament, event: Event) -> None:
    if tournament.status != "entry":
        raise InvalidTransition("already_started", "the tournament has started")
    if len(seeding := schedule.seeding(tournament)) < 2:
        raise InvalidTransition("too_few", "a tournament starts with two or more entrants who are ready")
    if event.data.get("seeding") != seeding:
        raise Unsound("the seeding is not that of the entrants' ratings")
    tournament.status = "running"
    set_seeding(tournament, seeding)
    tournament.started_at = tournament.idle_since = event.at
    tournament.paused_at = tournament.paused_for = 0
    for number in seeding:
        tournament.entrants[number].free_at = event.at


def check_between_rounds(tournament: Tournament) -> None:
    check_running(tournament)
    if tournament.busy:
        count = len(tournament.playing | tournament.replays) + len(tournament.waiting)
        raise InvalidTransition("round_running", f"{count} tables have no result yet")


def check_running(tournament: Tournament) -> None:
    if tournament.status != "running":
        raise InvalidTransition("not_running", "the tournament is not running")


def paired(tournament: Tournament, event: Event) -> None:
    (check_between_rounds if tournament.traits.in_rounds else check_running)(tournament)
    number = len(tournament.rounds) + 1
    if required(event.data, "round", int) != number or schedule.time_is_up(tournament, event.at):
        raise Unsound(f"round {event.data['round']} is not due")
    pairing = pairing_codec.read(event.data, number)
    named = [seat for board in pairing.boards for seat in board.seats]
    named += [seat for game in pairing.walkovers for seat in game.seats]
    named += [bye.entrant for bye in pairing.byes]
    if len(set(named)) != len(named) or not set(named) <= set(tournament.seeding):
        raise Unsound("the pairing names someone twice, or someone who is not in the tournament")
    if any(len(board.seats) not in tournament.settings.rules.seat_counts for board in pairing.boards):
        raise Unsound("the pairing has a table of a size that the game is not played at")
    tournament.draft = Round(number, pairing, required(event.data, "seed", int), event.seq, tournament.settings)
    tournament.draft_dropped = False


def swapped(tournament: Tournament, event: Event) -> None:
    draft, free = _draft(tournament), tournament.traits.free_pairing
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
        draft.pairing = drafts.with_rematches(tournament.sheet, draft.pairing)


def published(tournament: Tournament, event: Event) -> None:
    """`matches` has a match for each board, or null for a real board."""
    draft, matches = _draft(tournament), required(event.data, "matches", list)
    due = [type(None) if is_in_person(tournament, board) else str for board in draft.pairing.boards]
    online = [match for match in matches if match is not None]
    if list(map(type, matches)) != due or len(set(online)) != len(online) or "" in online:
        raise Unsound("each board needs a match of its own")
    if any(match in tournament.by_match for match in online):
        raise Unsound("a match stands for two boards")
    for board, match in zip(draft.pairing.boards, matches, strict=True):
        draft.tables.append(RoundBoard(len(draft.tables) + 1, Game(draft.number, board.seats, slot=board.slot)))
        tables.reopen(tournament, draft.tables[-1], match, list(board.seats))
    for game in draft.pairing.walkovers:
        draft.tables.append(RoundBoard(len(draft.tables) + 1, game, given_away=True))
    tournament.tables += draft.tables
    tournament.byes += draft.pairing.byes
    tournament.rounds.append(draft)
    draft.settings, tournament.draft, tournament.idle_since = tournament.settings, None, event.at
    # The host paused it only to wait for this.
    if tournament.paused_at and tournament.pause_reason != "director":
        tournament.resume(event.at)


def is_in_person(tournament: Tournament, board: Board) -> bool:
    return any(map(tournament.plays_in_person, board.seats))


def set_seeding(tournament: Tournament, seeding: Sequence[int]) -> None:
    tournament.seeding, places = list(seeding), {number: place for place, number in enumerate(seeding, 1)}
    for entrant in tournament.entrants.values():
        entrant.start_number = places.get(entrant.number)


def _draft(tournament: Tournament) -> Round:
    if tournament.draft is None:
        raise InvalidTransition("no_draft", "there is no draft; pair the round, again if the field has changed")
    return tournament.draft
