"""Events about rounds and their tables."""

from dataclasses import replace
from itertools import combinations

from fairtable_pairing.scoresheet import Game
from fairtable_record import Event, Unsound
from fairtable_record.errors import list_of, quoted, required
from fairtable_tournament_log import pairing_codec, schedule
from fairtable_tournament_log.state import InvalidTransition, Round, RoundBoard, Tournament


def started(tournament: Tournament, event: Event) -> None:
    if tournament.status != "entry":
        raise InvalidTransition("already_started", "the tournament has started")
    if len(seeding := schedule.seeding(tournament)) < 2:
        raise InvalidTransition("too_few", "a tournament starts with two or more entrants who are ready")
    if event.data.get("seeding") != seeding:
        raise Unsound("the seeding is not that of the entrants' ratings")
    tournament.status, tournament.seeding = "running", seeding
    tournament.started_at = tournament.idle_since = event.at
    tournament.paused_at = tournament.paused_for = 0
    for start_number, number in enumerate(seeding, 1):
        entrant = tournament.entrants[number]
        entrant.start_number, entrant.free_at = start_number, event.at


def check_between_rounds(tournament: Tournament) -> None:
    check_running(tournament)
    if tournament.busy:
        raise InvalidTransition(
            "round_running", f"{len(tournament.playing | tournament.replays)} tables have no result yet"
        )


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
    tournament.draft = Round(number, pairing, required(event.data, "seed", int), event.seq)


def swapped(tournament: Tournament, event: Event) -> None:
    draft, free = _draft(tournament), tournament.traits.free_pairing
    first, second = (required(event.data, name, int) for name in ("first", "second"))
    draft.pairing = pairing_codec.swapped(draft.pairing, first, second, across_boards=free)
    draft.seq, draft.swaps = event.seq, draft.swaps + 1
    if free:
        played = ([s for s, p in zip(g.seats, g.places or (), strict=False) if p] for g in tournament.sheet.games)
        met = {pair for seats in played for pair in combinations(sorted(seats), 2)}
        again = sum(pair in met for board in draft.pairing.boards for pair in combinations(sorted(board.seats), 2))
        draft.pairing = replace(draft.pairing, rematches=again)


def published(tournament: Tournament, event: Event) -> None:
    draft, matches = _draft(tournament), list_of(event.data, "matches", str)
    if len(set(matches)) != len(matches) or len(matches) != len(draft.pairing.boards):
        raise Unsound("each board needs a match of its own")
    if any(match in tournament.by_match for match in matches):
        raise Unsound("a match stands for two boards")
    for board, match in zip(draft.pairing.boards, matches, strict=True):
        players = {number: tournament.entrants[number].player or "" for number in board.seats}
        table = RoundBoard(len(draft.tables) + 1, Game(draft.number, board.seats, slot=board.slot), match, players)
        draft.tables.append(table)
        start_playing(tournament, table, match)
    for game in draft.pairing.walkovers:
        draft.tables.append(RoundBoard(len(draft.tables) + 1, game))
    tournament.tables += draft.tables
    tournament.byes += draft.pairing.byes
    tournament.rounds.append(draft)
    tournament.draft, tournament.idle_since = None, event.at


def table_opened(tournament: Tournament, event: Event) -> None:
    _running_table(tournament, event).opened = True


def table_replaced(tournament: Tournament, event: Event) -> None:
    """Some racers did not come, and the rest were given a smaller table."""
    table, successor = _running_table(tournament, event), required(event.data, "next", str)
    absent = list_of(event.data, "absent", int)
    if successor in tournament.by_match or not set(absent) < table.players.keys():
        raise Unsound("a table is replaced by a new match, for some of its players")
    del tournament.playing[event.data["match"]]
    table.match, table.opened = successor, True
    table.players = {number: player for number, player in table.players.items() if number not in absent}
    tournament.by_match[successor] = tournament.playing[successor] = table
    for number in absent:
        _mark_no_show(tournament, number)


def result(tournament: Tournament, event: Event) -> None:
    table = _running_table(tournament, event)
    places = pairing_codec.places_in(event.data, len(table.game.seats))
    table.game = replace(table.game, places=places)
    stop_playing(tournament, table, event.at)
    for number, place in zip(table.game.seats, places, strict=True):
        if place is None and number in table.players:
            _mark_no_show(tournament, number)


def start_playing(tournament: Tournament, table: RoundBoard, match: str) -> None:
    tournament.by_match[match] = tournament.playing[match] = table
    for number in table.players:
        tournament.entrants[number].table = table


def stop_playing(tournament: Tournament, table: RoundBoard, at: int) -> None:
    del tournament.playing[table.match or ""]
    table.ended_at = tournament.idle_since = at
    for entrant in (tournament.entrants[number] for number in table.game.seats):
        if entrant.table is table:
            entrant.table, entrant.free_at = None, at + tournament.settings.rest


def _mark_no_show(tournament: Tournament, number: int) -> None:
    """Otherwise someone who has gone home would hand out a forfeit in every round."""
    entrant = tournament.entrants[number]
    if tournament.traits.open_field and not entrant.out:
        entrant.out, entrant.why = "withdrawn", "no_show"


def _draft(tournament: Tournament) -> Round:
    if tournament.draft is None:
        raise InvalidTransition("no_draft", "there is no draft; pair the round, again if the field has changed")
    return tournament.draft


def _running_table(tournament: Tournament, event: Event) -> RoundBoard:
    if (match := required(event.data, "match", str)) not in tournament.playing:
        raise Unsound(f"{quoted(match)} is not being played in this tournament")
    return tournament.playing[match]
