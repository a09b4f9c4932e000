"""What a board is called: its number, its group or its tie in a bracket, and which game of that tie it is."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property, lru_cache

from fairtable_api.tournaments import responses as api
from fairtable_pairing.formats.knockout_bracket import best_of, draw_of
from fairtable_pairing.formats.knockout_seeding import Fixture
from fairtable_pairing.formats.knockout_tie import settle_duel
from fairtable_pairing.groups import group_names
from fairtable_pairing.scoresheet import Format, Game
from fairtable_tournament_log.stage import Stage
from fairtable_tournament_log.state import RoundBoard, Tournament
from fairtable_tournaments.live_tournament import LiveTournament
from fairtable_tournaments.placement import table_number
from fairtable_tournaments.settings_io import points
from fairtable_tournaments.views.listed import stage_formats


class Labels:
    """For one answer. A label tells nothing of its own board's result."""

    def __init__(self, tournament: Tournament) -> None:
        self._tournament = tournament
        self._groups: dict[Stage, dict[int, str]] = {}

    def of(self, table: RoundBoard) -> api.BoardLabel:
        tournament, game = self._tournament, table.game
        stage = tournament.stage_of(table)
        in_duel_tie = game.slot and stage.settings.plan.seats == 2 and not table.struck_by
        return api.BoardLabel(
            round=game.round,
            shown_round=tournament.shown_round(game.round),
            board=table.board,
            table=table_number(tournament, table),
            tie=_draw_of(stage)[1].get(game.slot) if game.slot else None,
            group=self._groups_in(stage).get(game.seats[0]),
            series=self._game_of_tie(stage, game) if in_duel_tie else None,
            stage=stage.number,
            play_off=stage.play_off is not None,
        )

    def rounds(self) -> list[api.RoundLabel]:
        tournament, found = self._tournament, []
        for round in tournament.rounds_of(tournament.stage) if tournament.traits.bracket else ():
            ties = [self.ties[table.game.slot] for table in round.tables if table.game.slot in self.ties]
            stages = {(tie.side, tie.stage): tie for tie in reversed(ties)}
            first = self.of(round.tables[0]).series if round.tables else None
            found.append(api.RoundLabel(stages=[*reversed(stages.values())], game=first.game if first else None))
        return found

    @cached_property
    def ties(self) -> dict[str, api.TieLabel]:
        return _draw_of(self._tournament.stage)[1]

    def _groups_in(self, stage: Stage) -> dict[int, str]:
        if stage not in self._groups:
            self._groups[stage] = group_names(self._tournament.sheet_of(stage)) if stage.traits.all_play_all else {}
        return self._groups[stage]

    @cached_property
    def _results(self) -> dict[str, list[Game]]:
        by_slot = defaultdict(list)
        for table in self._tournament.tables:
            if table.game.places is not None and not table.game.annulled:
                by_slot[table.game.slot].append(table.game)
        return by_slot

    def _game_of_tie(self, stage: Stage, game: Game) -> api.GameOfTie | None:
        most = best_of(stage.settings.plan, _draw_of(stage)[0], game.slot)
        results = self._results.get(game.slot, ())
        earlier = [one for one in results if one.round < game.round and set(one.seats) == set(game.seats)]
        if most == 1 and not earlier:
            return None
        scores = settle_duel(game.seats, earlier, most).scores
        return api.GameOfTie(game=len(earlier) + 1, best_of=most, score=[points(scores[one]) for one in game.seats])


def of_matches(loaded: LiveTournament, reader: str, matches: Iterable[str]) -> api.MatchLabels:
    """A player may know what their own match is called before the spectator delay has passed."""
    live, seen, entrant = loaded.live, loaded.seen_by(reader), loaded.live.entry_of(reader)
    live_labels, seen_labels, found = Labels(live), Labels(seen), {}
    for match in matches:
        if entrant and (own := live.by_match.get(match)) and entrant.number in own.game.seats:
            found[match] = live_labels.of(own)
        elif table := seen.by_match.get(match):
            found[match] = seen_labels.of(table)
    return api.MatchLabels(
        name=seen.settings.name, format=seen.event_settings.format, stage_formats=stage_formats(seen), labels=found
    )


def _draw_of(stage: Stage) -> tuple[list[Fixture], dict[str, api.TieLabel]]:
    plan = stage.settings.plan
    return _labelled_draw(plan.format, plan.seats, len(stage.entrants), plan.third_place)


@lru_cache(32)
def _labelled_draw(
    format: Format, seats: int, size: int, third_place: bool
) -> tuple[list[Fixture], dict[str, api.TieLabel]]:
    draw = draw_of(format, seats, size, third_place)
    stages = {fixture.side: fixture.stage for fixture in draw}
    return draw, {
        fixture.slot: api.TieLabel(number=number, side=fixture.side, stage=fixture.stage, stages=stages[fixture.side])
        for number, fixture in enumerate(draw, 1)
    }
