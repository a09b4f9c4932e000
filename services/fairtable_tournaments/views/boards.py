"""Who sits where: a round, the boards in play, and a bracket."""

import heapq
from collections import defaultdict
from typing import Any

from fairtable_pairing.formats.knockout_bracket import bracket as bracket_of
from fairtable_pairing.scores import earned, earned_by_bye
from fairtable_pairing.scoresheet import Game
from fairtable_runtime.rpc.errors import ApiError
from fairtable_tournament_log.state import Round, RoundBoard, Tournament
from fairtable_tournaments.settings_io import points
from fairtable_tournaments.standings_cache import Scoreboard

Json = dict[str, Any]
MOST_BOARDS = 200


def named(tournament: Tournament, number: int) -> Json:
    return {"number": number, "name": tournament.entrants[number].name}


def round_numbered(tournament: Tournament, scores: Scoreboard, number: int, for_staff: bool) -> Json:
    if for_staff and (draft := tournament.draft) and number == draft.number:
        games = [*(Game(number, b.seats, slot=b.slot) for b in draft.pairing.boards), *draft.pairing.walkovers]
        tables = [RoundBoard(board, game) for board, game in enumerate(games, 1)]
        return _round(tournament, scores, draft, tables) | {"draft": draft.seq}
    if not 1 <= number <= len(tournament.rounds):
        raise ApiError("not_found", f"round {number} has not been published")
    published = tournament.rounds[number - 1]
    return _round(tournament, scores, published, published.tables) | {"draft": None}


def latest(tournament: Tournament, scores: Scoreboard) -> Json:
    ended = heapq.nlargest(MOST_BOARDS, (t for t in tournament.tables if t.ended_at), key=lambda t: t.ended_at)
    tables = [*tournament.playing.values(), *ended][:MOST_BOARDS]
    return {"boards": [board_of(tournament, scores, table) for table in tables]}


def bracket(tournament: Tournament) -> Json:
    matches: dict[str, list[str]] = defaultdict(list)
    for table in tournament.tables:
        matches[table.game.slot] += [table.match] if table.match else []
    ties = [
        {
            "slot": tie.slot,
            "side": tie.side,
            "stage": tie.stage,
            "decided": tie.decided,
            "by_seed": tie.by_seed,
            "contenders": [
                {
                    "entrant": one.entrant and named(tournament, one.entrant),
                    "seed": one.entrant and tournament.entrants[one.entrant].start_number,
                    "source": one.source,
                    "score": points(one.score),
                    "advances": one.advances,
                }
                for one in tie.contenders
            ],
            "matches": matches[tie.slot],
        }
        for tie in (bracket_of(tournament.sheet) if tournament.started_at else ())
    ]
    return {"ties": ties}


def _round(tournament: Tournament, scores: Scoreboard, round: Round, tables: list[RoundBoard]) -> Json:
    scoring = tournament.settings.scoring
    return {
        "round": round.number,
        "algorithm": round.pairing.algorithm,
        "seed": round.seed,
        "rematches": round.pairing.rematches,
        "swaps": round.swaps,
        "boards": [board_of(tournament, scores, table) for table in tables],
        "byes": [
            named(tournament, bye.entrant) | {"kind": bye.kind, "points": points(earned_by_bye(bye, scoring))}
            for bye in round.pairing.byes
        ],
    }


def board_of(tournament: Tournament, scores: Scoreboard, table: RoundBoard) -> Json:
    game = table.game
    over, gains = game.places is not None, earned(game, tournament.settings.scoring)
    seats = [
        named(tournament, number)
        | {
            "before": points(sum(cell.points for cell in scores.cells.get(number, ()) if cell.round < game.round)),
            "place": game.places[seat] if game.places else None,
            "points": points(gains[seat]) if over else None,
            "absent": game.places[seat] is None if game.places else bool(table.match) and number not in table.players,
        }
        for seat, number in enumerate(game.seats)
    ]
    status = "annulled" if game.annulled else "over" if over else "playing" if table.match else "draft"
    place = {"round": game.round, "board": table.board, "match": table.match, "slot": game.slot or None}
    return place | {"replays": table.replays, "status": status, "seats": seats}
