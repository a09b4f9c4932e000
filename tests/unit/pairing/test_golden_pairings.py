"""Verifiers repeat old pairings. If one of these changes, give the algorithm a new version, not a new golden."""

import subprocess
import sys
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

import pytest

from fairtable_pairing.formats import ALGORITHMS, pair
from fairtable_pairing.formats.knockout_apart import seeded_apart
from fairtable_pairing.history import lot
from fairtable_pairing.scoresheet import Scoring
from tests.unit.pairing.simulation import CALL, event, publish

GOLDEN = Path(__file__).with_name("golden_pairings.txt")
GOLDEN_DUTCH_2 = GOLDEN.with_stem("golden_dutch_2")
ENGINES = {"gacrux", "py4swiss", "rustworkx"}
EVENTS = [
    event("swiss", 13, rounds=5),
    event("swiss", 5, rounds=7),
    event("swiss", 301, rounds=4),
    event("swiss", 14, 4, rounds=4),
    event("round_robin", 5, cycles=2),
    event("double_knockout", 11),
    event("knockout", 18, 4),
    event("arena", 7),
    event("arena", 13, 4),
]
DUTCH_2_EVENTS = [*EVENTS[:2], event("swiss", 40, rounds=9), event("swiss", 17, rounds=9)]
GROUP_EVENTS = [
    event("round_robin", 9, groups=2, cycles=2),
    replace(event("round_robin", 14, groups=4), teams={entrant: "abc"[entrant % 3] for entrant in range(2, 15)}),
    event("round_robin", 7, 4, groups=2, cycles=4),
    *(event("round_robin", racers, 4, groups=2) for racers in range(11, 32, 4)),
    event("knockout", 6, third_place=True, final_best_of=3),
]
TEAM_EVENTS = [
    replace(sheet, teams={entrant: letters[entrant % len(letters)] for entrant in sheet.entrants})
    for sheet, letters in (
        (event("swiss", 13, rounds=5), "abc"),
        (event("swiss", 10, rounds=6), "aab"),
        (event("swiss", 151, rounds=4), "aabb"),
        (event("swiss", 14, 4, rounds=4), "aabc"),
        (event("round_robin", 5, cycles=2), "ab"),
        (event("round_robin", 9, 4), "ab"),
        (event("arena", 7), "ab"),
        (event("arena", 13, 4), "aabc"),
    )
]
SIZED_EVENTS = [
    replace(
        event(format, players, sizes[-1], rounds=4, sizes=sizes, scoring=scoring),
        teams={entrant: letters[entrant % len(letters)] for entrant in range(1, players + 1) if letters},
    )
    for format in ("swiss", "arena")
    for players, sizes, letters in ((11, (4,), ""), (10, (2, 3), "aab"), (13, (5, 6), ""))
    for scoring in [Scoring({size: tuple(range(60 * size, 0, -60)) for size in sizes}, 0, 120, 0)]
]


def result(board):
    times = [lot(0, entrant, *board.seats) % 5 for entrant in board.seats]
    return tuple(1 + sum(other < time for other in times) for time in times)


def playthrough(events):
    for sheet in events:
        yield f"# {sheet.plan.format}, {len(sheet.entrants)} players, {sheet.plan.seats} seats"
        while sheet.rounds < 12 and (pairing := pair(sheet, CALL)):
            seats = " ".join("-".join(map(str, board.seats)) for board in pairing.boards)
            shown = seats if len(seats) < 100 else sha256(seats.encode()).hexdigest()
            yield " ".join([pairing.algorithm, shown, *(f"bye {bye.entrant}" for bye in pairing.byes)])
            sheet = publish(sheet, pairing, result)


def test_each_first_version_gives_the_pairings_that_it_always_gave():
    pytest.importorskip("py4swiss")
    events = [replace(sheet, plan=replace(sheet.plan, dutch_version=1)) for sheet in EVENTS]
    assert list(playthrough(events)) == GOLDEN.read_text().splitlines()


def test_the_second_dutch_version_gives_the_pairings_that_it_always_gave():
    assert list(playthrough(DUTCH_2_EVENTS)) == GOLDEN_DUTCH_2.read_text().splitlines()


def test_groups_race_schedules_and_finals_give_the_pairings_that_they_always_gave():
    assert list(playthrough(GROUP_EVENTS)) == GOLDEN.with_stem("golden_groups").read_text().splitlines()


def test_teams_give_the_pairings_and_the_seeds_that_they_always_gave():
    assert list(playthrough(TEAM_EVENTS)) == GOLDEN.with_stem("golden_teams").read_text().splitlines()
    teams = dict(enumerate("abcabcabcacb", 1))
    assert seeded_apart(event("knockout", 12).plan, range(1, 13), teams) == [1, 2, 3, 4, 5, 6, 7, 8, 9, 12, 10, 11]
    assert seeded_apart(event("knockout", 12, 4).plan, range(1, 13), teams | {6: "a", 8: "c"}) == [
        1,
        2,
        3,
        5,
        4,
        6,
        8,
        7,
        9,
        10,
        11,
        12,
    ]


def test_other_sizes_of_table_give_the_pairings_that_they_always_gave():
    assert list(playthrough(SIZED_EVENTS)) == GOLDEN.with_stem("golden_sizes").read_text().splitlines()


def test_every_version_is_pinned():
    lines = [line for file in GOLDEN.parent.glob("golden_*.txt") for line in file.read_text().splitlines()]
    assert {line.split()[0] for line in lines} == {"#", *ALGORITHMS}


def test_importing_the_formats_loads_no_engine():
    script = f"import sys, fairtable_pairing.validation; sys.exit(bool({ENGINES} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", script], timeout=60).returncode == 0
