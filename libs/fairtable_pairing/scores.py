"""What games and byes earn, in units of `POINT`."""

from __future__ import annotations

from fairtable_pairing.scoresheet import Bye, Game, Scoring, Sheet


def earned(game: Game, scoring: Scoring) -> tuple[int, ...]:
    """By seat. A game that is unfinished or annulled earns nothing."""
    if game.places is None or game.annulled:
        return (0,) * len(game.seats)
    if game.points is not None:
        return game.points
    if scoring.draw is not None and game.places == (1, 1):
        return scoring.draw, scoring.draw
    present = sorted(place for place in game.places if place is not None)
    prizes = scoring.places.get(len(present)) or _prizes_of_too_few(present, scoring)

    def share(place: int) -> int:
        ahead, level = present.index(place), present.count(place)
        return sum(prizes[ahead : ahead + level]) // level

    return tuple(scoring.no_show if place is None else share(place) for place in game.places)


def _prizes_of_too_few(present: list[int], scoring: Scoring) -> tuple[int, ...]:
    """The game is not for so many, so they win by forfeit. If a director ranks them, they take the best places."""
    if len(set(present)) < 2:
        return (scoring.forfeit_win,) * len(present)
    return scoring.places[min(size for size in scoring.places if size > len(present))]


def earned_by_bye(bye: Bye, scoring: Scoring) -> int:
    if bye.points is not None:
        return bye.points
    return scoring.bye if bye.kind == "pairing" else scoring.requested_bye


def totals(sheet: Sheet) -> dict[int, int]:
    """By entrant, the top seed first."""
    scoring = sheet.plan.scoring
    points = dict.fromkeys(sheet.entrants, 0)
    for game in sheet.games:
        for entrant, gain in zip(game.seats, earned(game, scoring), strict=True):
            points[entrant] += gain
    for bye in sheet.byes:
        points[bye.entrant] += earned_by_bye(bye, scoring)
    return points
