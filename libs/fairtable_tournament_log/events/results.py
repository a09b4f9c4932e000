"""Results that a director or arbiter enters by hand. They are that person's word, and are never rated."""

from dataclasses import replace

from fairtable_pairing.formats import format_of
from fairtable_record import Event, Unsound
from fairtable_record.errors import optional
from fairtable_tournament_log import pairing_codec
from fairtable_tournament_log.events import rulings, tables
from fairtable_tournament_log.state import EnteredResult, InvalidTransition, Places, Recall, RoundBoard, Tournament


def result_entered(tournament: Tournament, event: Event) -> None:
    """With `branch`, a bracket's later games are struck out even if they have been played."""
    table, why = board_to_mend(tournament, event.data.get("round"), event.data.get("board")), event.data["why"]
    check_places(table, places := pairing_codec.places_in(event.data, len(table.game.seats)))
    author = event.data["by"]["player"]
    own = tournament.holders.get(author) in table.game.seats
    if own and tournament.role_of(author) != "director":
        raise InvalidTransition("forbidden", "only a director may enter the result of their own game")
    game = replace(table.game, places=places, annulled=False)
    later = rulings.dependents(tournament, table, game)
    if optional(event.data, "branch", str) != "replay":
        if any(dependent.entered and not dependent.match for dependent in later):
            raise played_later()
        for dependent in later:
            tables.recall(tournament, dependent, Recall("corrected", why, event.at))
            dependent.game = rulings.annulled(dependent.game)
    missed = [
        seat
        for seat, before, now in zip(game.seats, table.game.places or places, places, strict=True)
        if now and not before
    ]
    tables.recall(tournament, table, Recall("result_entered", why, event.at))
    rulings.correct(tournament, table, game, later, event)
    tables.forgive_no_shows(tournament, missed)
    table.entered, table.ended_at = EnteredResult(event, own), table.ended_at or event.at
    table.given_away = any(
        place is None and tournament.entrants[seat].out for seat, place in zip(game.seats, places, strict=True)
    )
    run_on_if_unfinished(tournament)


def board_reopened(tournament: Tournament, event: Event) -> None:
    """A forfeit or an entered result is taken back, so that the game is played: in the match `next`, if it has one."""
    table, match = (
        board_to_mend(tournament, event.data.get("round"), event.data.get("board")),
        optional(event.data, "next", str),
    )
    game, players = replace(table.game, places=None, annulled=False), list(table.game.seats)
    if table.game.places is None or len(players) not in tournament.stage_of(table).settings.table_sizes:
        raise InvalidTransition("no_result", "this board has no result to take back")
    if (match is None) != waits_when_reopened(tournament, table) or match in tournament.by_match:
        raise Unsound("a board that is not a real one needs a match of its own")
    for entrant in (tournament.entrants[number] for number in players):
        if entrant.table:
            raise InvalidTransition(
                "player_busy", f"{tournament.name_of(entrant)} is at another board; enter the result instead"
            )
        if entrant.out and (entrant.why != "no_show" or entrant.locked_out):
            raise InvalidTransition(
                "player_out", f"{tournament.name_of(entrant)} is out of the tournament; reinstate them first"
            )
    later_in_tie = (t for t in tournament.tables if t.game.slot == game.slot != "" and t.game.round > game.round)
    if rulings.dependents(tournament, table, game) or any(later_in_tie):
        raise InvalidTransition("bracket_moved_on", "the bracket has moved on; take back the later rounds first")
    tables.recall(tournament, table, Recall("corrected", event.data["why"], event.at))
    tables.forgive_no_shows(tournament, players)
    table.game, table.entered, table.given_away = game, None, False
    tables.play_again(tournament, table, match, players, event)
    tournament.drop_draft()
    tournament.status, tournament.finished_at = "running", 0


def waits_when_reopened(tournament: Tournament, table: RoundBoard) -> bool:
    """For an entered result, or for an agreed time."""
    return tournament.is_in_person(table.game.seats, tournament.stage_of(table)) or tables.is_by_agreement(
        tournament, table
    )


def board_to_mend(tournament: Tournament, round: object, board: object) -> RoundBoard:
    if type(round) is not int or type(board) is not int:
        raise Unsound("a board is named by its `round` and its number, `board`")
    if rulings.out_of_the_bracket(tournament, table := tournament.board(round, board)):
        raise InvalidTransition("superseded", "another game has taken this one's place; change that one")
    return table


def check_places(table: RoundBoard, places: Places) -> None:
    came = sorted(place for place in places if place is not None)
    if len(places) != len(table.game.seats) or any(place != came.index(place) + 1 for place in came):
        detail = "`places`: one for each seat, null for the absent, and the others counted as in 1, 2, 3 or 1, 1, 3"
        raise InvalidTransition("invalid", detail)


def played_later() -> InvalidTransition:
    detail = (
        "later games of the bracket followed from this result and were played; send `branch`: `replay` to annul them"
    )
    return InvalidTransition("branch_needed", detail)


def run_on_if_unfinished(tournament: Tournament) -> None:
    """A change to a finished bracket may leave games to play."""
    tournament.forget_sheet()
    finished = tournament.status == "finished" and tournament.traits.bracket and not tournament.cut_short
    if finished and not format_of(tournament.sheet).is_over(tournament.sheet):
        tournament.status, tournament.finished_at = "running", 0
