import argparse
import asyncio
import shutil
import sys
import tempfile
import traceback
from pathlib import Path

from fairtable_cli.failure import Failure
from fairtable_cli.supervisor.nats_server import find_nats_server
from tools.chaos import isolation, run, scenarios
from tools.chaos.waiting import Broken

SCENARIOS = [*scenarios.DURING_PLAY, "sabotage"]


def main() -> int:
    parser = argparse.ArgumentParser("python -m tools.chaos", description="Breaks a cluster of its own, and checks it.")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--faults", type=int, default=200, help="how many; default 200")
    parser.add_argument("--scenarios", nargs="*", choices=SCENARIOS, default=SCENARIOS, help="default: all")
    parser.add_argument("--logs", type=Path, help="a folder to keep each host's log in")
    asked = parser.parse_args()
    if not 0 <= asked.faults <= 10_000:
        parser.error("--faults is from 0 to 10000")
    if isolation.inside():
        return _hold(asked)
    try:
        # While the packages can still be reached.
        obstacle = isolation.obstacle()
        if not obstacle:
            find_nats_server()
    except Failure as failure:
        obstacle = str(failure)
    if obstacle:
        print(f"chaos cannot run here: {obstacle}", file=sys.stderr)
        return 2
    logs = asked.logs or Path(tempfile.mkdtemp(prefix="fairtable-chaos-"))
    logs.mkdir(parents=True, exist_ok=True)
    try:
        code = isolation.run_inside([*sys.argv[1:], "--logs", str(logs)], 900 + 15 * asked.faults)
    except KeyboardInterrupt:
        code = 130
    if code == 1 or asked.logs:
        print(f"Each host's log is in {logs}")
    else:
        shutil.rmtree(logs)
    return code


def _hold(asked: argparse.Namespace) -> int:
    held = False
    try:
        held = asyncio.run(run.hold(asked.seed, asked.faults, asked.scenarios, asked.logs))
    except* Broken as broken:
        run.say(str(broken.exceptions[0]))
    except* Exception:
        traceback.print_exc()
    print("PASSED" if held else "FAILED")
    return 0 if held else 1


if __name__ == "__main__":
    sys.exit(main())
