"""Where a round puts an entrant: at which table, or why at none."""

from bisect import bisect_left

from fairtable_api.tournaments.responses import ByeKind
from fairtable_tournament_log.state import Entrant, RoundBoard, Tournament


def table_number(tournament: Tournament, table: RoundBoard) -> int:
    """Each of an arena's pairings is a round, most of them of one board, so its tables are numbered on."""
    if (stage := tournament.stage_of(table)).traits.in_rounds:
        return table.board
    earlier = bisect_left(tournament.tables, table.game.round, key=lambda each: each.game.round)
    return earlier - stage.tables_before + table.board


def bye_kind(tournament: Tournament, entrant: Entrant) -> ByeKind | None:
    round, number = tournament.rounds[-1], entrant.number
    if number not in round.stage.entrants or any(number in board.seats for board in round.pairing.boards):
        return None
    walkover = next((game for game in round.pairing.walkovers if number in game.seats), None)
    if walkover and walkover.places and walkover.places[walkover.seats.index(number)]:
        return "walkover"
    if given := next((bye for bye in round.pairing.byes if bye.entrant == number), None):
        return given.kind
    # These formats score no bye, so their pairings name none.
    left_over = tournament.traits.all_play_all or (
        tournament.traits.bracket and round.number == round.stage.first_round
    )
    return "pairing" if left_over and not walkover else "unpaired"
