"""The standings of teams and of categories, which follow from those of the players."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from fairtable_pairing.formats.team_match import team_match
from fairtable_pairing.scoresheet import Sheet
from fairtable_pairing.teams import Teams, members


@dataclass(frozen=True, slots=True)
class TeamStanding:
    team: str
    rank: int
    """Shared by those whom the tie-break does not part."""
    points: int
    """In units of `POINT`."""
    members: tuple[int, ...]
    """The best first."""
    counted: int
    """How many of them count."""


def fair_count(sheet: Sheet, sizes: Collection[int]) -> int:
    """How many count for a team by default: as many as the smallest has, so that numbers alone win nothing."""
    if (match := team_match(sheet)) and len(match.larger) > len(match.smaller):
        # The smaller team makes up for its numbers by playing more games each.
        return max(sizes, default=0)
    # Someone who came alone does not turn a contest of clubs into one of their best players.
    several = [size for size in sizes if size > 1]
    return min(several if len(several) > 1 else sizes, default=0)


def team_standings(
    teams: Teams, points: Mapping[int, int], ranks: Mapping[int, int], best: int, disqualified: Collection[int] = ()
) -> list[TeamStanding]:
    """In rank order. Of teams level on points, the one whose best player ranks higher leads, then its next best."""
    merits, line_ups = (
        {},
        members(sorted(ranks, key=lambda one: (one in disqualified, -points[one], ranks[one])), teams),
    )
    counted = {team: [one for one in all[:best] if one not in disqualified] for team, all in line_ups.items()}
    for team, own in counted.items():
        # A player who is missing ranks below everybody.
        merits[team] = (-sum(points[one] for one in own), *sorted(ranks[one] for one in own), len(ranks) + 1)
    first: dict[tuple[int, ...], int] = {}
    return [
        TeamStanding(
            team, first.setdefault(merits[team], place), -merits[team][0], tuple(line_ups[team]), len(counted[team])
        )
        for place, team in enumerate(sorted(merits, key=merits.__getitem__), 1)
    ]


def ranks_among(chosen: Iterable[int], ranks: Mapping[int, int]) -> dict[int, int]:
    """A category's standings, the best first. Those who share a rank overall share one here."""
    first: dict[int, int] = {}
    ordered = enumerate(sorted(chosen, key=ranks.__getitem__), 1)
    return {one: first.setdefault(ranks[one], place) for place, one in ordered}
