"""Events about the tables of a published round."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

from fairtable_record import Event, Unsound
from fairtable_record.errors import list_of, optional, quoted, required
from fairtable_tournament_log import dated, pairing_codec
from fairtable_tournament_log.arrangement import Arrangement
from fairtable_tournament_log.state import Annulment, Recall, RoundBoard, Tournament


def table_opened(tournament: Tournament, event: Event) -> None:
    _running_table(tournament, event).opened = True


def table_replaced(tournament: Tournament, event: Event) -> None:
    """Some racers did not come, and the rest were given a smaller table."""
    table, successor = _running_table(tournament, event), required(event.data, "next", str)
    absent = list_of(event.data, "absent", int)
    if successor in tournament.by_match or not set(absent) < table.players.keys():
        raise Unsound("a table is replaced by a new match, for some of its players")
    del tournament.playing[event.data["match"]]
    if annulment := tournament.annulling.pop(event.data["match"], None):
        tournament.annulling[successor] = annulment
    table.match, table.opened = successor, True
    table.players = {number: player for number, player in table.players.items() if number not in absent}
    start_playing(tournament, table)
    for number in absent:
        _mark_no_show(tournament, table, number)


def result(tournament: Tournament, event: Event) -> None:
    table = _running_table(tournament, event)
    places = pairing_codec.places_in(event.data, len(table.game.seats))
    if dated.is_missed(tournament, table, places):
        raise Unsound("a missed time is scored as a forfeit, but its players may agree on another")
    table.game = replace(table.game, places=places)
    tournament.results[event.data["match"]] = places if any(places) else None
    stop_playing(tournament, table, event.at)
    for number, place in zip(table.game.seats, places, strict=True):
        if place is None and number in table.players:
            _mark_no_show(tournament, table, number)


def forfeited(tournament: Tournament, event: Event) -> None:
    """Some left the tournament before their match began, so the others need not wait for the seating to run out."""
    table, absent = _running_table(tournament, event), set(list_of(event.data, "absent", int))
    if not absent or not all(number in table.players and tournament.entrants[number].out for number in absent):
        raise Unsound("a game is forfeited early only by those of its players who are out of the tournament")
    left, successor = [number for number in table.players if number not in absent], optional(event.data, "next", str)
    enough = len(left) in tournament.stage_of(table).settings.table_sizes
    if (successor is not None) != enough or successor in tournament.by_match:
        raise Unsound("a new table is opened if those who are left can play by themselves, and not otherwise")
    recall(tournament, table, Recall("withdrawn", "", event.at))
    if successor:
        reopen(tournament, table, successor, left)
    else:
        give_away(table, left)


def give_away(table: RoundBoard, left: list[int]) -> None:
    table.game = replace(table.game, places=tuple(1 if number in left else None for number in table.game.seats))
    table.given_away = True


def table_closed(tournament: Tournament, event: Event) -> None:
    """A recalled match has no result now. If its seating ran out first, the smaller table after it is recalled too."""
    match, successor = required(event.data, "match", str), optional(event.data, "next", str)
    if match not in tournament.closing:
        raise Unsound(f"{quoted(match)} is not a recalled match of this tournament")
    why = tournament.closing.pop(match)
    if successor:
        tournament.recalled[successor] = tournament.closing[successor] = why._replace(at=event.at)


def seat_reassigned(tournament: Tournament, event: Event) -> None:
    table, number = _running_table(tournament, event), required(event.data, "entrant", int)
    player = required(event.data, "player", str)
    if number not in table.players:
        raise Unsound("that entrant has no seat at this table")
    table.players[number], table.reassigned_at = player, required(event.data, "seq", int)


def start_playing(tournament: Tournament, table: RoundBoard) -> None:
    if table.match:
        tournament.by_match[table.match] = tournament.playing[table.match] = table
        table.matches.append(table.match)
        table.reassigned_at = 0
    else:
        tournament.waiting.append(table)
    for number in table.players:
        tournament.entrants[number].table = table


def stop_playing(tournament: Tournament, table: RoundBoard, at: int) -> None:
    if table.match:
        del tournament.playing[table.match]
    else:
        tournament.waiting.remove(table)
    table.ended_at = tournament.idle_since = at
    for entrant in (tournament.entrants[number] for number in table.game.seats):
        if entrant.table is table:
            entrant.table, entrant.free_at = None, at + tournament.settings.rest


def is_running(tournament: Tournament, table: RoundBoard) -> bool:
    return table.match in tournament.playing or table in tournament.waiting


def reopen(tournament: Tournament, table: RoundBoard, match: str | None, players: list[int]) -> None:
    """With no match it is a real board, unless it has an arrangement."""
    table.match, table.opened, table.ended_at = match, False, 0
    table.in_person = match is None and table.arrangement is None
    table.players = {number: tournament.entrants[number].player or "" for number in players}
    start_playing(tournament, table)


def is_by_agreement(tournament: Tournament, table: RoundBoard) -> bool:
    """Whether it would wait for an agreed time, if it were to be played again."""
    round, seats = tournament.rounds[table.game.round - 1], table.game.seats
    return round.by_agreement and not tournament.is_in_person(seats, round.stage)


def play_again(tournament: Tournament, table: RoundBoard, match: str | None, players: list[int], event: Event) -> None:
    """Players who agree on their time start afresh, and have time to do so even after the round's deadline."""
    if match is None and is_by_agreement(tournament, table):
        earlier, table.arrangement = table.arrangement, Arrangement(event.seq, event.at)
        if earlier:
            table.arrangement.steps, table.arrangement.extended_to = earlier.steps, earlier.extended_to
        dates = dated.dates_of(tournament, table.game.round)
        dated.give_time(tournament, table, dated.least_deadline(dates, event.at))
        if table.arrangement.extended_to <= event.at:
            table.arrangement.extended_to = 0
    else:
        table.arrangement = None
    reopen(tournament, table, match, players)


def recall(tournament: Tournament, table: RoundBoard, why: Recall) -> None:
    """Frees the board's players, and takes away its match. A verifier sees that nobody had played in it."""
    if match := table.match:
        recall_match(tournament, match, why)
    if is_running(tournament, table):
        stop_playing(tournament, table, why.at)
    if match:
        table.matches.remove(match)
        table.match = None


def recall_match(tournament: Tournament, match: str, why: Recall) -> None:
    if tournament.annulling.pop(match, None) or _may_count(tournament, match):
        tournament.closing[match] = why
    tournament.recalled[match] = why
    tournament.replays.pop(match, None)
    del tournament.by_match[match]


def annul_match(tournament: Tournament, match: str | None, cause: Event, reason: Literal["branch", "replay"]) -> None:
    """Has the host annul the match in its own record, where ratings and the archive learn of it."""
    if match and _may_count(tournament, match):
        tournament.annulling[match] = Annulment(reason, cause)


def _may_count(tournament: Tournament, match: str) -> bool:
    return match in tournament.playing or tournament.results.get(match) is not None


def forgive_no_shows(tournament: Tournament, numbers: Iterable[int]) -> None:
    for entrant in (tournament.entrants[number] for number in numbers):
        if entrant.out == "withdrawn" and entrant.why == "no_show" and not entrant.locked_out:
            entrant.out = entrant.why = None


def _mark_no_show(tournament: Tournament, table: RoundBoard, number: int) -> None:
    """Otherwise someone who has gone home would hand out a forfeit in every round."""
    entrant = tournament.entrants[number]
    if tournament.traits.open_field and tournament.stage_of(table) is tournament.stage and not entrant.out:
        entrant.out, entrant.why = "withdrawn", "no_show"


def _running_table(tournament: Tournament, event: Event) -> RoundBoard:
    if (match := required(event.data, "match", str)) not in tournament.playing:
        raise Unsound(f"{quoted(match)} is not being played in this tournament")
    return tournament.playing[match]
