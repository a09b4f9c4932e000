"""Verifiers repeat old pairings. If one of these changes, give the algorithm a new version, not a new golden."""

import subprocess
import sys
from hashlib import sha256
from pathlib import Path

from fairtable_pairing.formats import ALGORITHMS, pair
from fairtable_pairing.history import lot
from tests.unit.pairing.simulation import CALL, event, publish

GOLDEN = Path(__file__).with_name("golden_pairings.txt")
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


def result(board):
    times = [lot(0, entrant, *board.seats) % 5 for entrant in board.seats]
    return tuple(1 + sum(other < time for other in times) for time in times)


def playthrough():
    for sheet in EVENTS:
        yield f"# {sheet.plan.format}, {len(sheet.entrants)} players, {sheet.plan.seats} seats"
        while sheet.rounds < 12 and (pairing := pair(sheet, CALL)):
            seats = " ".join("-".join(map(str, board.seats)) for board in pairing.boards)
            shown = seats if len(seats) < 100 else sha256(seats.encode()).hexdigest()
            yield " ".join([pairing.algorithm, shown, *(f"bye {bye.entrant}" for bye in pairing.byes)])
            sheet = publish(sheet, pairing, result)


def test_each_version_gives_the_pairings_that_it_always_gave():
    lines = GOLDEN.read_text().splitlines()
    assert list(playthrough()) == lines
    assert {line.split()[0] for line in lines} == {"#", *ALGORITHMS}


def test_importing_the_formats_loads_no_engine():
    script = "import sys, fairtable_pairing.validation; sys.exit(bool({'py4swiss', 'rustworkx'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", script], timeout=60).returncode == 0
