"""python -m tools.conformance FOLDER"""

import argparse
import json
import sys
from collections.abc import Callable
from pathlib import Path

from fairtable_rules import Json, RulesError
from tools.conformance import boop, bugrace, pairing, tiebreaks
from tools.conformance.mismatch import Mismatch

CHECKS: dict[str, Callable[[Json], None]] = {
    "boop_games.jsonl": boop.check_game,
    "boop_perft.json": boop.check_perft,
    "bugrace_games.jsonl": bugrace.check_game,
    "tiebreaks.jsonl": tiebreaks.check_tournament,
    "dutch_2026.jsonl": pairing.check_swiss,
    "round_robins.jsonl": pairing.check_round_robin,
}


def read_rows(path: Path) -> list[Json]:
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".jsonl":
        return [json.loads(line) for line in text.splitlines() if line.strip()]
    return list(json.loads(text))


def check_file(path: Path, check: Callable[[Json], None]) -> tuple[bool, str]:
    try:
        rows = read_rows(path)
    except (OSError, ValueError, TypeError) as error:
        return False, f"cannot be read: {error}"
    for number, row in enumerate(rows, 1):
        try:
            check(row)
        except (Mismatch, RulesError) as error:
            return False, f"MISMATCH in row {number}: {error}"
        except (LookupError, TypeError, ValueError) as error:
            return False, f"row {number} is not a vector: {error!r}"
    return (True, f"all {len(rows)} rows agree") if rows else (False, "has no rows")


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.conformance", description="Check the rules on vectors.")
    parser.add_argument("folder", type=Path, help=f"holds {', '.join(CHECKS)}")
    folder = parser.parse_args().folder
    if not folder.is_dir():
        print(f"There is no folder {folder}; name one with `make conformance VECTORS=FOLDER`.", file=sys.stderr)
        return 2
    failed = False
    for name, check in CHECKS.items():
        agrees, verdict = check_file(folder / name, check)
        print(f"{name}: {verdict}", flush=True)
        failed |= not agrees
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
