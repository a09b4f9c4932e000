"""A tournament's stages, its next cut, and what corrected results do to a cut."""

from collections.abc import Sequence

from fairtable_api.tournaments import responses as api
from fairtable_tournament_log import cuts, stages
from fairtable_tournament_log.state import Tournament
from fairtable_tournaments.settings_io import shown_stage
from fairtable_tournaments.standings_cache import Scoreboard
from fairtable_tournaments.views.boards import named

MOST_LEVEL = 50


def stage_progress(tournament: Tournament) -> list[api.StageProgress]:
    settings, found = tournament.event_settings, []
    for number, planned in enumerate((settings, *settings.stages) if settings.stages else (), 1):
        begun = [stage for stage in tournament.stages if stage.number == number and tournament.started_at]
        own, play_offs = next(iter(begun), None), begun[1:]
        playing = own is tournament.stage and tournament.status == "running" and not stages.cut_is_due(tournament)
        found.append(
            api.StageProgress(
                number=number,
                status="playing" if playing else "over" if own else "to_come",
                terms=shown_stage(planned) if number > 1 else None,
                format=planned.format,
                entrants=len(own.entrants) if own else None,
                first_round=own.first_round if own else None,
                rounds=len(tournament.rounds_of(own)) if own else 0,
                play_off_rounds=sum(len(tournament.rounds_of(play_off)) for play_off in play_offs),
            )
        )
    return found


def cut(tournament: Tournament, scores: Scoreboard) -> api.Cut | None:
    if not scores.advance:
        return None
    table, due = scores.of_stage(number := scores.sheets[-1].stage.number), stages.cut_is_due(tournament)
    withdrawn = scores.sheet.withdrawn
    playing_off = tournament.stage.entrants if tournament.stage.play_off and not due else []
    ties = cuts.ties_at_the_line(list(table.rows.values()), scores.advance, withdrawn) if due or playing_off else []
    level = dict.fromkeys(entrant for tie in (playing_off, *ties) for entrant in tie if entrant not in withdrawn)
    return api.Cut(
        stage=number + 1,
        advance=scores.advance,
        line=max((table.lines[entrant] for entrant, through in scores.qualifies.items() if through), default=0),
        due=due,
        level=_named(tournament, list(level)[:MOST_LEVEL]),
        play_off=stages.play_off_status(tournament),
    )


def cut_changes(tournament: Tournament, scores: Scoreboard) -> list[api.CutChange]:
    return list(filter(None, (change_to_a_made_cut(tournament, scores, number) for number in scores.seeds_again)))


def change_to_a_made_cut(tournament: Tournament, scores: Scoreboard, number: int) -> api.CutChange | None:
    return _change(tournament, number, True, scores.of_stage(number).sheet.entrants, scores.seeds_again[number])


def change_to_the_cut(tournament: Tournament, number: int, old: Scoreboard, new: Scoreboard) -> api.CutChange | None:
    """To stage `number`. Once that has begun, the change is told against those who really went through."""
    if number in new.seeds_again:
        differs = old.seeds_again[number] != new.seeds_again[number]
        return change_to_a_made_cut(tournament, new, number) if differs else None
    before, after = ([entrant for entrant, through in one.qualifies.items() if through] for one in (old, new))
    return _change(tournament, number, False, before, after)


def _change(
    tournament: Tournament, number: int, made: bool, before: Sequence[int], after: Sequence[int]
) -> api.CutChange | None:
    if list(before) == list(after):
        return None
    both = set(before) & set(after)
    return api.CutChange(
        stage=number,
        made=made,
        now_in=_named(tournament, [entrant for entrant in after if entrant not in both]),
        now_out=_named(tournament, [entrant for entrant in before if entrant not in both]),
        reseeded=any(one != other and one in both for one, other in zip(before, after, strict=False)),
    )


def _named(tournament: Tournament, numbers: Sequence[int]) -> list[api.Named]:
    return [api.Named(**named(tournament, number)) for number in numbers]
