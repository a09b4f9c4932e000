"""What a board is called: its number, its tie in a bracket, and which game of that tie it is."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property, lru_cache

from fairtable_api.tournaments import responses as api
from fairtable_pairing.formats.knockout_bracket import draw_of
from fairtable_pairing.formats.knockout_series import settle_duel
from fairtable_pairing.scoresheet import Format, Game
from fairtable_tournament_log.state import RoundBoard, Tournament
from fairtable_tournaments.live_tournament import LiveTournament
from fairtable_tournaments.settings_io import points


class Labels:
    """For one answer. A label tells nothing of its own board's result."""

    def __init__(self, tournament: Tournament) -> None:
        self._tournament = tournament

    def of(self, table: RoundBoard) -> api.BoardLabel:
        tournament, game = self._tournament, table.game
        # Each of an arena's pairings is a round, most of them of one board.
        before = 0 if tournament.traits.in_rounds else bisect_left(tournament.tables, game.round, key=_round_of)
        in_series = game.slot and tournament.settings.plan.seats == 2 and not table.struck_by
        return api.BoardLabel(
            round=game.round,
            board=table.board,
            table=before + table.board,
            tie=self.ties.get(game.slot) if game.slot else None,
            series=self._series(game) if in_series else None,
        )

    def rounds(self) -> list[api.RoundLabel]:
        found = []
        for round in self._tournament.rounds if self._tournament.traits.bracket else ():
            ties = [self.ties[table.game.slot] for table in round.tables if table.game.slot in self.ties]
            stages = {(tie.side, tie.stage): tie for tie in reversed(ties)}
            series = self.of(round.tables[0]).series if round.tables else None
            found.append(api.RoundLabel(stages=[*reversed(stages.values())], game=series.game if series else None))
        return found

    @cached_property
    def ties(self) -> dict[str, api.TieLabel]:
        plan = self._tournament.settings.plan
        return _ties(plan.format, plan.seats, len(self._tournament.seeding))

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


def of_matches(loaded: LiveTournament, reader: str, matches: Iterable[str]) -> api.MatchLabels:
    """A player may know what their own match is called before the spectator delay has passed."""
    live, seen, entrant = loaded.live, loaded.seen_by(reader), loaded.live.entry_of(reader)
    live_labels, seen_labels, found = Labels(live), Labels(seen), {}
    for match in matches:
        if entrant and (own := live.by_match.get(match)) and entrant.number in own.game.seats:
            found[match] = live_labels.of(own)
        elif table := seen.by_match.get(match):
            found[match] = seen_labels.of(table)
    return api.MatchLabels(name=seen.settings.name, format=seen.settings.plan.format, labels=found)


@lru_cache(32)
def _ties(format: Format, seats: int, size: int) -> dict[str, api.TieLabel]:
    draw = draw_of(format, seats, size)
    stages = {fixture.side: fixture.stage for fixture in draw}
    return {
        fixture.slot: api.TieLabel(number=number, side=fixture.side, stage=fixture.stage, stages=stages[fixture.side])
        for number, fixture in enumerate(draw, 1)
    }


def _round_of(table: RoundBoard) -> int:
    return table.game.round
