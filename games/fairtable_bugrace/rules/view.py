"""What each viewer may see of a race. Nothing here reads the pile but to count it."""

from fairtable_bugrace.rules.state import Race
from fairtable_rules.interface import ALL, Json, Viewer
from fairtable_rules.seats import check_seat


def view_of(race: Race, viewer: Viewer) -> Json:
    if viewer is None:
        return _public(race)
    if viewer is ALL:
        return _public(race) | {"seats": [racer.secrets() for racer in race.racers]}
    check_seat(viewer, len(race.racers))
    return _public(race) | race.racers[viewer].secrets()


def _public(race: Race) -> Json:
    return {
        "mode": race.table.mode,
        "track": race.table.track,
        "round": race.round,
        "max_rounds": race.table.max_rounds,
        "phase": race.phase,
        "passing": race.passing,
        "bugs": [str(racer.bug) for racer in race.racers],
        "chosen": [seat for seat in race.racing if race.racers[seat].has_chosen],
        "finished": race.finished,
        "retired": list(race.retired),
        "pile": len(race.pile),
        "runs": list(race.revealed),
    }
