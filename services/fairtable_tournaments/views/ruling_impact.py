"""What a ruling would change, for the arbiter to see first."""

import asyncio
from dataclasses import replace
from typing import Any

import orjson

from fairtable_api.disputes.responses import Consequences, Dependent, Shift
from fairtable_api.tournaments.responses import Named
from fairtable_domain.errors import no_such_match
from fairtable_pairing.scoresheet import Game
from fairtable_proto.v1.common_pb2 import Ruling
from fairtable_runtime.rpc.errors import ApiError
from fairtable_tournament_log.events import replays, rulings
from fairtable_tournament_log.events.tables import is_running
from fairtable_tournament_log.state import RoundBoard, Tournament
from fairtable_tournaments.settings_io import points
from fairtable_tournaments.standings_cache import next_advance, scoreboard
from fairtable_tournaments.views import tag_of
from fairtable_tournaments.views.boards import named
from fairtable_tournaments.views.stages import change_to_the_cut


def ruling_data(tournament: Tournament, match: str, ruling: Ruling) -> dict[str, Any]:
    """As the log has it: places are by the table's seats, of which the match may have fewer."""
    table = tournament.by_match[match]
    table = replace(table, players=table.set_aside.get(match, table.players))
    whole = ruling.kind == "result" and len(ruling.places) == len(table.players)
    places = list(table.places_from([True] * len(table.players), ruling.places)) if whole else None
    kind = ruling.kind if whole or ruling.kind != "result" else "annul"
    restores = rulings.superseded(tournament, match) and replays.can_restore(tournament, match, kind)
    return {"kind": kind, "places": places, "branch": ruling.branch or None} | ({"restores": True} if restores else {})


async def consequences(tournament: Tournament, match: str, ruling: Ruling, on_appeal: bool) -> Consequences:
    if match in tournament.recalled:
        raise _superseded()
    if match not in tournament.by_match:
        raise no_such_match()
    table, data = tournament.by_match[match], ruling_data(tournament, match, ruling)
    restores = on_appeal and "restores" in data
    if rulings.superseded(tournament, match) and not restores:
        raise _superseded()
    check_in_its_tie(tournament, table)
    game, proposal = rulings.corrected(tournament, table, data), [ruling.kind, list(ruling.places)]
    replay = replays.replay_in_bracket(tournament, table) if restores else None
    found = await consequences_of(tournament, table, game, proposal, ruling.branch == "stand", replay)
    if restores and (replayed_at := replay if tournament.is_in_bracket(table) else table):
        found.replay = replayed_at.match
    return found


def check_in_its_tie(tournament: Tournament, table: RoundBoard) -> None:
    """An annulled game cannot count again once its players are no longer due to meet."""
    if tournament.is_in_bracket(table) and table.game.annulled and not replays.in_its_tie(tournament, table):
        raise _superseded()


def _superseded() -> ApiError:
    return ApiError("not_now", "another match has taken this one's place; rule on that one", "superseded")


async def consequences_of(
    tournament: Tournament,
    table: RoundBoard,
    game: Game,
    proposal: list[Any],
    branch_stands: bool = False,
    replay: RoundBoard | None = None,
) -> Consequences:
    """Of giving the board that game. The token changes with the `proposal`, and with what depends on the result."""
    later = rulings.dependents(tournament, table, game, replay)
    games = {id(table): game} | {id(t): replace(t.game, annulled=True) for t in (*later, replay) if t}
    stage, sheets, advance = tournament.stage_of(table), tournament.sheets, next_advance(tournament)
    sheet = rulings.sheet_with(tournament, stage, {} if later and branch_stands else games)
    changed = [one._replace(sheet=sheet) if one.stage is stage else one for one in sheets]
    # A schedule's rounds follow from no result, but those of the stages after it do.
    paired_since = game.round if stage.traits.free_pairing else stage.rounds_before + sheet.rounds
    by_standings = table.game.places is not None and not stage.traits.bracket
    later_rounds = len(tournament.rounds) - paired_since if by_standings else len({t.game.round for t in later})
    dependents = [
        Dependent(
            round=dependent.game.round,
            slot=dependent.game.slot,
            match=dependent.match,
            running=is_running(tournament, dependent),
            entrants=[Named(**named(tournament, number)) for number in dependent.game.seats],
        )
        for dependent in later
    ]
    seen = [*proposal, later_rounds, [dependent.match for dependent in later]]
    before, after = [await asyncio.to_thread(scoreboard, each, advance) for each in (sheets, changed)]
    return Consequences(
        token=tag_of(orjson.dumps(seen)),
        rated=tournament.rated_under(tournament.settings_of(table)),
        later_rounds=later_rounds,
        dependents=dependents,
        shifts=[
            Shift(
                **named(tournament, number), rank=(old.rank, new.rank), points=(points(old.points), points(new.points))
            )
            for number, new in after.rows.items()
            if ((old := before.rows[number]).rank, old.points) != (new.rank, new.points)
        ],
        cut=change_to_the_cut(tournament, stage.number + 1, before, after),
        reopens=tournament.status == "final",
    )
