"""What a calendar shows of a tournament."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from fairtable_tournament_log.arrangement import HOUR, RoundDates
from fairtable_tournament_log.settings import TournamentSettings
from fairtable_tournament_log.state import Entrant, RoundBoard, Tournament


class Entry(NamedTuple):
    key: str
    """The same for as long as the entry is about the same thing, wherever it is moved."""
    title: str
    start: int
    end: int
    version: int
    """Rises with each change."""
    cancelled: bool = False
    busy: bool = True


def public_entries(tournament: Tournament, words: Mapping[str, str]) -> Iterator[Entry]:
    """Its start, its stages' starts, and its rounds' dates."""
    settings, first = tournament.event_settings, tournament.dates.get(1)
    if settings.starts_at and not (first and first.starts_at == settings.starts_at):
        yield _start("start", settings.name, settings, tournament.last.seq)
    over = tournament.status in ("finished", "final") or tournament.cut_short
    for number, stage in enumerate(settings.stages, 2):
        if stage.starts_at:
            name = words["calendar.stage"].format(tournament=settings.name, number=number)
            entry = _start(f"stage-{number}", name, stage, tournament.last.seq)
            yield entry._replace(cancelled=over and number > tournament.stage.number)
    for number, dates in sorted((tournament.removed_dates | tournament.dates).items()):
        never_played = over and number > len(tournament.rounds)
        entry = _round(tournament, number, dates, words)
        yield entry._replace(
            version=entry.version + never_played, cancelled=never_played or number not in tournament.dates
        )


def _start(key: str, title: str, stage: TournamentSettings, version: int) -> Entry:
    length = HOUR if stage.traits.in_rounds else stage.duration
    return Entry(key, title, stage.starts_at, stage.starts_at + length, version)


def _round(tournament: Tournament, number: int, dates: RoundDates, words: Mapping[str, str]) -> Entry:
    title = words["calendar.round" if dates.starts_at else "calendar.deadline"]
    start = dates.starts_at or dates.deadline
    end = dates.deadline or start + HOUR
    name = title.format(tournament=tournament.settings.name, number=tournament.shown_round(number))
    return Entry(f"round-{number}", name, start, end, dates.seq, busy=not dates.deadline)


def own_games(tournament: Tournament, entrant: Entrant, words: Mapping[str, str]) -> Iterator[Entry]:
    """Each at the time that was last agreed. It is cancelled if the game will not be played then."""
    for table in tournament.tables:
        if table.arrangement and entrant.number in table.game.seats and (time := _last_agreed(table)):
            arrangement, round = table.arrangement, tournament.rounds[table.game.round - 1]
            (opponent,) = (tournament.entrants[number] for number in table.game.seats if number != entrant.number)
            names = {"tournament": tournament.settings.name, "name": tournament.name_of(opponent)}
            decided = table.match is None and table.game.places is not None
            yield Entry(
                f"game-{round.seq}-{table.board}",
                words["calendar.game"].format(**names, number=tournament.shown_round(round.number)),
                time,
                time + HOUR,
                max(arrangement.seq, arrangement.steps[-1].seq) + decided,
                cancelled=decided or not arrangement.agreed,
            )


def _last_agreed(table: RoundBoard) -> int:
    """0 if none was."""
    steps = table.arrangement.steps if table.arrangement else []
    accepted = [step for step in steps if step.type == "time_accepted"]
    proposals = (step for step in steps if accepted and step.seq == accepted[-1].data["proposal"])
    return next((step.data["time"] or accepted[-1].at for step in proposals), 0)
