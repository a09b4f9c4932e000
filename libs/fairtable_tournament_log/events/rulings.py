"""Events about rulings. A result is never rewritten: a later log event takes its place."""

from dataclasses import replace
from typing import Any

from fairtable_pairing.formats.knockout_bracket import bracket
from fairtable_pairing.scoresheet import Game, Sheet
from fairtable_record import Event, Unsound
from fairtable_record.errors import optional, quoted, required
from fairtable_record.rulings import DECISIVE
from fairtable_tournament_log import pairing_codec
from fairtable_tournament_log.events import replays, tables
from fairtable_tournament_log.stage import Stage
from fairtable_tournament_log.state import RoundBoard, Tournament


def ruled(tournament: Tournament, event: Event) -> None:
    data = event.data
    match, kind = required(data, "match", str), required(data, "kind", str)
    required(data, "why", str)
    if (table := tournament.by_match.get(match)) is None:
        raise Unsound(f"{quoted(match)} is not a match of this tournament")
    if required(data, "seq", int) <= tournament.rulings.get(match, 0):
        raise Unsound("a match's rulings are logged once each, and in order")
    stands, game = optional(data, "branch", str) == "stand", corrected(tournament, table, data)
    if restores := optional(data, "restores", bool):
        tournament.require_upgrade()
        if not (superseded(tournament, match) and replays.can_restore(tournament, match, kind)):
            raise Unsound("this ruling cannot make the match count again")
    tournament.judges.add(data["by"]["player"])
    tournament.rulings[match] = data["seq"]
    if kind not in DECISIVE:
        return
    tournament.results[match] = game.places if kind == "result" else None
    tournament.annulling.pop(match, None)
    if restores:
        _restore(tournament, table, game, event)
    elif superseded(tournament, match):
        if kind == "result":
            tables.annul_match(tournament, match, event, "branch" if table.struck_by else "replay")
    else:
        later = dependents(tournament, table, game)
        if not (later and stands):
            correct(tournament, table, game, later, event)
    if match in tournament.playing:
        table.game = table.game if table.game is game else annulled(table.game)
        tables.stop_playing(tournament, table, event.at)
    if tournament.status in ("finished", "final"):
        more_to_play = tournament.replays or tournament.is_in_bracket(table)
        tournament.status = "running" if more_to_play else "finished"


def _restore(tournament: Tournament, table: RoundBoard, game: Game, event: Event) -> None:
    """The match counts again, and its replay no longer does."""
    if not tournament.is_in_bracket(table):
        replays.restore(tournament, table, event.data["match"], event)
        correct(tournament, table, game, [], event)
        return
    replay = replays.replay_in_bracket(tournament, table)
    later = dependents(tournament, table, game, replay)
    if not (later and event.data.get("branch") == "stand"):
        correct(tournament, table, game, [*later, replay] if replay else later, event)
    tables.annul_match(tournament, replay.match if replay else None, event, "replay")


def superseded(tournament: Tournament, match: str) -> bool:
    """Whether another match has taken this one's place, so that its result no longer counts."""
    table = tournament.by_match[match]
    return table.match != match or out_of_the_bracket(tournament, table)


def out_of_the_bracket(tournament: Tournament, table: RoundBoard) -> bool:
    if table.struck_by:
        return True
    game = table.game
    return game.annulled and any(
        t.game.slot == game.slot != "" and t.game.round > game.round for t in tournament.tables
    )


def corrected(tournament: Tournament, table: RoundBoard, ruling: dict[str, Any]) -> Game:
    """The table's game as the ruling would leave it."""
    if ruling["kind"] == "result":
        return replace(table.game, places=pairing_codec.places_in(ruling, len(table.game.seats)), annulled=False)
    # A bracket pairs an annulled game again by itself.
    if ruling["kind"] == "replay" and not tournament.is_in_bracket(table):
        return replace(table.game, places=None, annulled=False)
    return annulled(table.game)


def dependents(
    tournament: Tournament, table: RoundBoard, game: Game, replay: RoundBoard | None = None
) -> list[RoundBoard]:
    """A bracket's later games that would have had other players, if `game` counted and its `replay` did not."""
    if not tournament.is_in_bracket(table):
        return []
    games = {id(table): game} | ({id(replay): annulled(replay.game)} if replay else {})
    before, after = _contenders(tournament.sheet), _contenders(sheet_with(tournament, tournament.stage, games))
    return [t for t in tournament.tables if not t.game.annulled and before.get(t.game.slot) != after.get(t.game.slot)]


def sheet_with(tournament: Tournament, stage: Stage, games: dict[int, Game]) -> Sheet:
    """`games` are by the `id` of their tables."""
    sheet = tournament.sheet_of(stage)
    own = zip(tournament.tables[stage.tables_before :], sheet.games, strict=False)
    changed = (replace(games[id(table)], round=game.round) if id(table) in games else game for table, game in own)
    return replace(sheet, games=tuple(changed))


def correct(tournament: Tournament, table: RoundBoard, game: Game, later: list[RoundBoard], event: Event) -> None:
    table.game, table.annulled_seq = game, (table.annulled_seq or event.seq) if game.annulled else 0
    tournament.drop_draft()
    tournament.replays.pop(table.match or "", None)
    for dependent in later:
        # One that is still running keeps no places until its match has been stopped.
        dependent.game, dependent.struck_by = replace(dependent.game, annulled=True), event.data["by"]
        tables.annul_match(tournament, dependent.match, event, "branch")
        if dependent in tournament.waiting:
            dependent.game = annulled(dependent.game)
            tables.stop_playing(tournament, dependent, event.at)
    if game.places is None and table.match:
        tournament.replays[table.match] = table
        tables.forgive_no_shows(tournament, table.players)


def annulled(game: Game) -> Game:
    return replace(game, places=game.places or (None,) * len(game.seats), annulled=True)


def _contenders(sheet: Sheet) -> dict[str, set[int | None]]:
    return {tie.slot: {one.entrant for one in tie.contenders} for tie in bracket(sheet)}
