"""What a board is called: its number, its tie in a bracket, and which game of that tie it is."""

from bisect import bisect_left
from collections import defaultdict
from functools import cached_property

from fairtable_api.tournaments import responses as api
from fairtable_pairing.formats.knockout_bracket import draw_of
from fairtable_pairing.formats.knockout_series import settle_duel
from fairtable_pairing.scoresheet import Game
from fairtable_tournament_log.state import RoundBoard, Tournament
from fairtable_tournaments.settings_io import points


class Labels:
    """For one answer. A label tells nothing of its own board's result."""

    def __init__(self, tournament: Tournament) -> None:
        self._tournament = tournament

    def of(self, table: RoundBoard) -> api.BoardLabel:
        tournament, game = self._tournament, table.game
        # Each of an arena's pairings is a round, most of them of one board.
        before = 0 if tournament.traits.in_rounds else bisect_left(tournament.tables, game.round, key=_round_of)
        return api.BoardLabel(
            round=game.round,
            board=table.board,
            table=before + table.board,
            tie=self.ties.get(game.slot) if game.slot else None,
            series=self._series(game) if game.slot and tournament.settings.plan.seats == 2 else None,
        )

    @cached_property
    def ties(self) -> dict[str, api.TieLabel]:
        draw = draw_of(self._tournament.settings.plan, len(self._tournament.seeding))
        stages = {fixture.side: fixture.stage for fixture in draw}
        return {
            fixture.slot: api.TieLabel(
                number=number, side=fixture.side, stage=fixture.stage, stages=stages[fixture.side]
            )
            for number, fixture in enumerate(draw, 1)
        }

    @cached_property
    def _results(self) -> dict[str, list[Game]]:
        by_slot = defaultdict(list)
        for table in self._tournament.tables:
            if table.game.places is not None and not table.game.annulled:
                by_slot[table.game.slot].append(table.game)
        return by_slot

    def _series(self, game: Game) -> api.Series | None:
        best_of, results = self._tournament.settings.plan.best_of, self._results.get(game.slot, ())
        earlier = [one for one in results if one.round < game.round and set(one.seats) == set(game.seats)]
        if best_of == 1 and not earlier:
            return None
        scores = settle_duel(game.seats, earlier, best_of).scores
        return api.Series(game=len(earlier) + 1, best_of=best_of, score=[points(scores[one]) for one in game.seats])


def _round_of(table: RoundBoard) -> int:
    return table.game.round
