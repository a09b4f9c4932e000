"""A game that is played again after a ruling, and the later ruling that makes the first game count after all."""

from fairtable_pairing.formats.knockout_bracket import bracket
from fairtable_record import Event, Unsound
from fairtable_record.errors import optional, required
from fairtable_tournament_log.events import tables
from fairtable_tournament_log.state import RoundBoard, Tournament


def replay_opened(tournament: Tournament, event: Event) -> None:
    match, successor = required(event.data, "match", str), optional(event.data, "next", str)
    table = tournament.replays.get(match)
    if table is None or successor in tournament.by_match or not can_replay(tournament, table):
        raise Unsound("a replay needs a ruling, a match of its own, and players who are free")
    if (successor is None) != tables.is_by_agreement(tournament, table):
        raise Unsound("a replay has a match at once, unless its players agree on their time")
    del tournament.replays[match]
    table.replays, table.set_aside[match] = match, table.players
    tables.play_again(tournament, table, successor, list(table.players), event)


def can_replay(tournament: Tournament, table: RoundBoard) -> bool:
    return tournament.status == "running" and not any(tournament.entrants[number].table for number in table.players)


def can_restore(tournament: Tournament, match: str, kind: str) -> bool:
    """Whether that kind of ruling can give a superseded match its place back."""
    table = tournament.by_match[match]
    if not tournament.is_in_bracket(table):
        return kind in ("result", "annul") and match in table.set_aside
    return kind == "result" and table.match == match and not table.struck_by and in_its_tie(tournament, table)


def in_its_tie(tournament: Tournament, table: RoundBoard) -> bool:
    """Whether the bracket still sends the board's players to it."""
    ties = (tie for tie in bracket(tournament.sheet) if tie.slot == table.game.slot)
    return set(table.game.seats) <= {contender.entrant for tie in ties for contender in tie.contenders}


def replay_in_bracket(tournament: Tournament, table: RoundBoard) -> RoundBoard | None:
    """A bracket replays an annulled game on a new board: the first of that tie to be paired since."""
    since = (other for round in tournament.rounds if round.seq > table.annulled_seq > 0 for other in round.tables)
    same_tie = (other for other in since if other.game.slot == table.game.slot and len(other.game.seats) > 1)
    return next((other for other in same_tie if not other.game.annulled), None)


def restore(tournament: Tournament, table: RoundBoard, match: str, event: Event) -> None:
    """Outside a bracket the replay had the same board, which goes back to the first match."""
    tables.annul_match(tournament, table.match, event, "replay")
    tournament.replays.pop(table.match or "", None)
    if tables.is_running(tournament, table):
        tables.stop_playing(tournament, table, event.at)
    players, places = table.set_aside[match], dict(zip(table.game.seats, table.game.places or (), strict=False))
    tables.forgive_no_shows(tournament, (n for n in players if n not in table.players or places.get(n, 1) is None))
    while table.set_aside.popitem()[0] != match:
        pass
    table.matches.remove(match)
    table.matches.append(match)
    table.match, table.players, table.replays = match, players, next(reversed(table.set_aside), None)
    table.entered, table.given_away, table.in_person = None, False, False
