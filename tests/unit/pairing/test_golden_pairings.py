"""Verifiers repeat old pairings. If one of these changes, give the algorithm a new version, not a new golden."""

import subprocess
import sys
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

import pytest

from fairtable_pairing.formats import ALGORITHMS, pair
from fairtable_pairing.history import lot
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


def test_every_version_is_pinned():
    lines = (GOLDEN.read_text() + GOLDEN_DUTCH_2.read_text()).splitlines()
    assert {line.split()[0] for line in lines} == {"#", *ALGORITHMS}


def test_importing_the_formats_loads_no_engine():
    script = f"import sys, fairtable_pairing.validation; sys.exit(bool({ENGINES} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", script], timeout=60).returncode == 0
