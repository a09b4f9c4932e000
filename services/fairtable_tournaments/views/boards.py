"""Who sits where: a round, the boards in play, and a bracket."""

import heapq
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from fairtable_api.tournaments import responses as api
from fairtable_pairing.scores import earned, earned_by_bye
from fairtable_pairing.scoresheet import Game
from fairtable_pairing.teams import could_be_parted, mate_pairs
from fairtable_runtime.rpc.errors import ApiError
from fairtable_tournament_log.state import Round, RoundBoard, Tournament
from fairtable_tournaments.live_tournament import LiveTournament
from fairtable_tournaments.settings_io import points
from fairtable_tournaments.standings_cache import Scoreboard
from fairtable_tournaments.views import author_of
from fairtable_tournaments.views.dates import board_time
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
        games = [Game(number, board.seats, slot=board.slot) for board in draft.pairing.boards]
        games += [replace(game, round=number) for game in draft.pairing.walkovers]
        tables = [RoundBoard(board, game) for board, game in enumerate(games, 1)]
        for table, board in zip(tables, draft.pairing.boards, strict=False):
            table.in_person = tournament.is_in_person(board.seats, draft.stage)
        return _round(tournament, scores, draft, tables)
    if not 1 <= number <= len(tournament.rounds):
        raise ApiError("not_found", f"round {number} has not been published")
    published = tournament.rounds[number - 1]
    return _round(tournament, scores, published, published.tables)


def latest(tournament: Tournament, scores: Scoreboard, stage: int = 0) -> api.Boards:
    tables = playing_and_ended(tournament, MOST_BOARDS, stage)[:MOST_BOARDS]
    return api.Boards(boards=boards_of(tournament, scores, tables))


def playing_and_ended(tournament: Tournament, most_ended: int, stage: int = 0) -> list[RoundBoard]:
    """With a `stage`, only its own, without those of its play-offs."""

    def wanted(table: RoundBoard) -> bool:
        return not stage or ((own := tournament.stage_of(table)).number == stage and not own.play_off)

    ended = (table for table in tournament.tables if table.ended_at and wanted(table))
    playing = filter(wanted, (*tournament.playing.values(), *tournament.waiting))
    return [*playing, *heapq.nlargest(most_ended, ended, key=lambda table: table.ended_at)]


def _round(tournament: Tournament, scores: Scoreboard, round: Round, tables: list[RoundBoard]) -> api.Round:
    scoring, seated = tournament.settings.scoring, {number for table in tables for number in table.game.seats}
    stage = round.stage
    free = [number for number in stage.entrants if number not in seated] if stage.traits.all_play_all else []
    begins = round.number == stage.first_round and not stage.is_first
    return api.Round(
        round=round.number,
        draft=round.seq if round is tournament.draft else None,
        algorithm=round.pairing.algorithm,
        seed=round.seed,
        rematches=round.pairing.rematches,
        **_team_mates(tournament, round),
        swaps=round.swaps,
        adjusted_for=[api.Named(**named(tournament, number)) for number in round.adjusted_for],
        boards=boards_of(tournament, scores, tables),
        total=len(tables),
        byes=[
            api.Bye(**named(tournament, bye.entrant), kind=bye.kind, points=points(earned_by_bye(bye, scoring)))
            for bye in round.pairing.byes
        ],
        free=api.Named(**named(tournament, free[0])) if free else None,
        all_free=[api.Named(**named(tournament, number)) for number in free],
        stage=stage.number,
        play_off=stage.play_off is not None,
        qualifiers=[api.Named(**named(tournament, number)) for number in stage.entrants] if begins else [],
    )


def _team_mates(tournament: Tournament, round: Round) -> dict[str, Any]:
    """The fields of `Round` about them. Where a schedule or a result decides who meets, nothing was avoidable."""
    teams = tournament.teams_apart(round.stage) if round is tournament.draft else round.teams
    tables, traits = round.pairing.tables, round.stage.traits
    by_hand = traits.free_pairing or (traits.bracket and round.number == 1 and bool(tournament.hand_seeding))
    return {
        "team_mates": sum(mate_pairs(table, teams) > 0 for table in tables),
        "team_mates_avoidable": by_hand and could_be_parted(tables, teams),
    }


def _team_of(tournament: Tournament, number: int) -> str | None:
    return entrant.team if (entrant := tournament.entrants.get(number)) else None


def boards_of(tournament: Tournament, scores: Scoreboard, tables: Iterable[RoundBoard]) -> list[api.Board]:
    labels = Labels(tournament)
    return [_board(tournament, scores, table, labels.of(table)) for table in tables]


def _board(tournament: Tournament, scores: Scoreboard, table: RoundBoard, label: api.BoardLabel) -> api.Board:
    game, entered = table.game, table.entered
    earlier = range(tournament.stage_of(table).first_round, game.round)
    over, gains = game.places is not None, earned(game, tournament.settings.scoring)
    return api.Board(
        **dict(label),
        match=table.match,
        replays=table.replays,
        slot=game.slot or None,
        status="annulled" if game.annulled else "over" if over else "playing" if table.players else "draft",
        in_person=table.in_person,
        time=board_time(tournament, table),
        overruled=overruled(tournament, table),
        entered=entered
        and api.EnteredResult(by=author_of(entered.event), why=entered.event.data["why"], own=entered.own),
        seats=[
            api.BoardSeat(
                **named(tournament, number),
                team=_team_of(tournament, number),
                before=points(sum(cell.points for cell in scores.cells.get(number, ()) if cell.round in earlier)),
                place=game.places[seat] if game.places else None,
                points=points(gains[seat]) if over else None,
                absent=game.places[seat] is None if game.places else bool(table.match) and number not in table.players,
            )
            for seat, number in enumerate(game.seats)
        ],
    )
