"""Who sits where: a round, the boards in play, and a bracket."""

import heapq
from collections.abc import Iterable
from typing import Any

from fairtable_api.tournaments import responses as api
from fairtable_pairing.scores import earned, earned_by_bye
from fairtable_pairing.scoresheet import Game
from fairtable_runtime.rpc.errors import ApiError
from fairtable_tournament_log.events.rounds import is_in_person
from fairtable_tournament_log.state import Round, RoundBoard, Tournament
from fairtable_tournaments.live_tournament import LiveTournament
from fairtable_tournaments.settings_io import points
from fairtable_tournaments.standings_cache import Scoreboard
from fairtable_tournaments.views import author_of
from fairtable_tournaments.views.labels import Labels

MOST_BOARDS = 200


def named(tournament: Tournament, number: int) -> dict[str, Any]:
    """The fields of `Named`."""
    return {"number": number, "name": tournament.name_of(tournament.entrants.get(number) or tournament.removed[number])}


def overruled(tournament: Tournament, table: RoundBoard) -> api.Overruled | None:
    if not (table.match and tournament.is_overruled(table)):
        return None
    seats, places = [api.Named(**named(tournament, n)) for n in table.game.seats], tournament.results[table.match]
    return api.Overruled(match=table.match, seats=seats, places=list(places) if places else None)


def overruled_among(loaded: LiveTournament, reader: str, matches: Iterable[str]) -> list[api.Overruled]:
    """A player hears of a ruling on their own match at once, so they are told at once what it leaves standing."""
    entrant, found = loaded.live.entry_of(reader), []
    for match in matches:
        own = entrant and (table := loaded.live.by_match.get(match)) and entrant.number in table.game.seats
        seen = loaded.live if own else loaded.seen_by(reader)
        if (table := seen.by_match.get(match)) and table.match == match:
            found.append(overruled(seen, table))
    return [note for note in found if note]


def round_numbered(tournament: Tournament, scores: Scoreboard, number: int, for_staff: bool) -> api.Round:
    if for_staff and (draft := tournament.draft) and number == draft.number:
        games = [*(Game(number, b.seats, slot=b.slot) for b in draft.pairing.boards), *draft.pairing.walkovers]
        tables = [RoundBoard(board, game) for board, game in enumerate(games, 1)]
        for table, board in zip(tables, draft.pairing.boards, strict=False):
            table.in_person = is_in_person(tournament, board)
        return _round(tournament, scores, draft, tables)
    if not 1 <= number <= len(tournament.rounds):
        raise ApiError("not_found", f"round {number} has not been published")
    published = tournament.rounds[number - 1]
    return _round(tournament, scores, published, published.tables)


def latest(tournament: Tournament, scores: Scoreboard) -> api.Boards:
    tables = playing_and_ended(tournament, MOST_BOARDS)[:MOST_BOARDS]
    return api.Boards(boards=boards_of(tournament, scores, tables))


def playing_and_ended(tournament: Tournament, most_ended: int) -> list[RoundBoard]:
    ended = heapq.nlargest(most_ended, (t for t in tournament.tables if t.ended_at), key=lambda t: t.ended_at)
    return [*tournament.playing.values(), *tournament.waiting, *ended]


def _round(tournament: Tournament, scores: Scoreboard, round: Round, tables: list[RoundBoard]) -> api.Round:
    scoring, seated = tournament.settings.scoring, {number for table in tables for number in table.game.seats}
    free = [number for number in tournament.seeding if number not in seated] if tournament.traits.all_play_all else []
    return api.Round(
        round=round.number,
        draft=round.seq if round is tournament.draft else None,
        algorithm=round.pairing.algorithm,
        seed=round.seed,
        rematches=round.pairing.rematches,
        swaps=round.swaps,
        adjusted_for=[api.Named(**named(tournament, number)) for number in round.adjusted_for],
        boards=boards_of(tournament, scores, tables),
        byes=[
            api.Bye(**named(tournament, bye.entrant), kind=bye.kind, points=points(earned_by_bye(bye, scoring)))
            for bye in round.pairing.byes
        ],
        free=api.Named(**named(tournament, free[0])) if free else None,
    )


def boards_of(tournament: Tournament, scores: Scoreboard, tables: Iterable[RoundBoard]) -> list[api.Board]:
    labels = Labels(tournament)
    return [_board(tournament, scores, table, labels.of(table)) for table in tables]


def _board(tournament: Tournament, scores: Scoreboard, table: RoundBoard, label: api.BoardLabel) -> api.Board:
    game, entered = table.game, table.entered
    over, gains = game.places is not None, earned(game, tournament.settings.scoring)
    return api.Board(
        **dict(label),
        match=table.match,
        replays=table.replays,
        slot=game.slot or None,
        status="annulled" if game.annulled else "over" if over else "playing" if table.players else "draft",
        in_person=table.in_person,
        overruled=overruled(tournament, table),
        entered=entered
        and api.EnteredResult(by=author_of(entered.event), why=entered.event.data["why"], own=entered.own),
        seats=[
            api.BoardSeat(
                **named(tournament, number),
                before=points(sum(cell.points for cell in scores.cells.get(number, ()) if cell.round < game.round)),
                place=game.places[seat] if game.places else None,
                points=points(gains[seat]) if over else None,
                absent=game.places[seat] is None if game.places else bool(table.match) and number not in table.players,
            )
            for seat, number in enumerate(game.seats)
        ],
    )
