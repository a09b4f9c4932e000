"""A knockout's bracket, worked out afresh from its games, so that a corrected result flows through it."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from fairtable_pairing.formats.knockout_seeding import (
    GRAND_FINAL,
    RESET,
    THIRD_PLACE,
    Fixture,
    Side,
    duel_draw,
    race_draw,
)
from fairtable_pairing.formats.knockout_tie import TieOutcome, settle_duel, settle_race
from fairtable_pairing.scoresheet import Format, Game, Plan, Sheet

KNOCKOUTS = ("knockout", "double_knockout")


@dataclass(frozen=True, slots=True)
class Contender:
    entrant: int | None
    """None while the source is undecided, and for good if it sent nobody or the seed is empty."""
    source: str | None
    """The slot of the tie that they come from, or None for a seed."""
    score: int
    advances: bool


@dataclass(frozen=True, slots=True)
class Tie:
    slot: str
    side: Side
    """Only a double knockout has a `final` side: the grand final, and its reset while one is possible.

    The side `third` is the one tie for third place.
    """
    stage: int
    decided: bool
    by_seed: bool
    """It ended level, and went to the higher seed."""
    contenders: tuple[Contender, ...]


@dataclass(frozen=True, slots=True)
class _Progress:
    tie: Tie
    outcome: TieOutcome
    depth: int
    """The longest chain of ties that leads to it. Ties of one depth are played side by side."""


def draw_of(format: Format, seats: int, size: int, third_place: bool = False) -> list[Fixture]:
    """The empty bracket for a field of that size."""
    if format not in KNOCKOUTS or size < 2:
        return []
    if seats > 2:
        return race_draw(size, seats)
    return duel_draw(size, double=format == "double_knockout", third_place=third_place)


def best_of(plan: Plan, draw: Sequence[Fixture], slot: str) -> int:
    """The games of that tie. A grand final that is reset has two ties of the final's length."""
    is_final = slot in (GRAND_FINAL, draw[-1].slot)
    return plan.final_best_of if is_final and plan.final_best_of else plan.best_of


def final_has_begun(sheet: Sheet) -> bool:
    """Whether a game of the final, or for third place, has been published."""
    draw = draw_of(sheet.plan.format, sheet.plan.seats, len(sheet.entrants))
    return bool(draw) and any(game.slot in (GRAND_FINAL, THIRD_PLACE, draw[-1].slot) for game in sheet.games)


def bracket(sheet: Sheet) -> list[Tie]:
    """Every tie, played or not: by side, then by stage, then from the top down."""
    return [progress.tie for progress in _progress(sheet)]


def open_ties(sheet: Sheet) -> dict[str, tuple[int, ...]]:
    """Who is due to play now, by slot. A stage waits for the one before it, so nobody runs ahead of their rivals."""
    undecided = [progress for progress in _progress(sheet) if not progress.tie.decided]
    depth = min((progress.depth for progress in undecided), default=0)
    return {progress.tie.slot: progress.outcome.to_play for progress in undecided if progress.depth == depth}


def finishing_order(sheet: Sheet) -> dict[int, int]:
    """Those who went out at the same stage share a rank, and those who are still in share the first."""
    exits = _exits(_progress(sheet), sheet.plan.seats)
    order, still_in = sorted(exits.values()), len(sheet.entrants) - len(exits)
    return {one: 1 + still_in + bisect_left(order, exits[one]) if one in exits else 1 for one in sheet.entrants}


def eliminated(sheet: Sheet) -> frozenset[int]:
    """Those who have no tie left to play, but for the winner."""
    ties = _progress(sheet)
    waiting = {one.entrant for progress in ties if not progress.tie.decided for one in progress.tie.contenders}
    return frozenset(_exits(ties, sheet.plan.seats).keys() - waiting)


def _exits(ties: list[_Progress], seats: int) -> dict[int, tuple[int, int]]:
    """For each who can no longer come first, a key that sorts the better finish first."""
    latest = {one.entrant: (progress, one) for progress in ties for one in progress.tie.contenders}
    exits = {}
    for entrant, (progress, contender) in latest.items():
        if entrant is None:
            continue
        if progress.tie.slot == THIRD_PLACE:
            # It is played beside the final, but ranks as the semi-finals do.
            exits[entrant] = (1 - progress.depth, -contender.advances)
        elif progress.tie.decided and not contender.advances:
            place = progress.outcome.places.get(entrant, seats + 1) if progress is ties[-1] else 0
            exits[entrant] = (-progress.depth, place)
    return exits


def _progress(sheet: Sheet) -> list[_Progress]:
    plan = sheet.plan
    if not (draw := draw_of(plan.format, plan.seats, len(sheet.entrants), plan.third_place)):
        return []
    seeds = {entrant: seed for seed, entrant in enumerate(sheet.entrants)}
    games: dict[str, list[Game]] = defaultdict(list)
    for game in sheet.games:
        if not game.annulled:
            games[game.slot].append(game)

    done: dict[str, _Progress] = {}
    for fixture in draw:
        if fixture.slot == RESET and not _may_reset(done[GRAND_FINAL].tie):
            break
        arrivals = _arrivals(sheet, fixture, done)
        players = sorted((entrant for entrant in arrivals if entrant is not None), key=seeds.__getitem__)
        earlier = [done[source.slot] for source in fixture.sources if source.slot]
        going_on = 2 if plan.seats > 2 and fixture is not draw[-1] else 1
        if not all(one.tie.decided for one in earlier):
            outcome = TieOutcome()
        elif plan.seats > 2:
            outcome = settle_race(players, games[fixture.slot], going_on, plan.scoring)
        else:
            outcome = settle_duel(players, games[fixture.slot], best_of(plan, draw, fixture.slot))
        through = (outcome.order or ())[:going_on]
        contenders = tuple(
            Contender(one, source.slot, 0 if one is None else outcome.scores.get(one, 0), one in through)
            for one, source in zip(arrivals, fixture.sources, strict=True)
        )
        tie = Tie(fixture.slot, fixture.side, fixture.stage, outcome.order is not None, outcome.by_seed, contenders)
        done[fixture.slot] = _Progress(tie, outcome, 1 + max((one.depth for one in earlier), default=0))
    return list(done.values())


def _arrivals(sheet: Sheet, fixture: Fixture, done: dict[str, _Progress]) -> list[int | None]:
    orders = (
        sheet.entrants if source.slot is None else done[source.slot].outcome.order or () for source in fixture.sources
    )
    return [
        order[source.index] if source.index < len(order) else None
        for source, order in zip(fixture.sources, orders, strict=True)
    ]


def _may_reset(final: Tie) -> bool:
    """Nobody goes out on one defeat, so the unbeaten finalist who loses gets a second tie."""
    unbeaten, challenger = final.contenders
    return not final.decided or (challenger.advances and unbeaten.entrant is not None)
