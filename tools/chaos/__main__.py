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
from tools.chaos.waiting import PromiseBroken

SCENARIOS = [*scenarios.DURING_PLAY, "sabotage"]


def main() -> int:
    parser = argparse.ArgumentParser("python -m tools.chaos", description="Breaks a cluster of its own, and checks it.")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--faults", type=int, default=200, help="how many; default 200")
    parser.add_argument("--scenarios", nargs="*", choices=SCENARIOS, default=SCENARIOS, help="default: all")
    parser.add_argument("--logs", type=Path, help="a folder to keep each host's log in")
    arguments = parser.parse_args()
    if not 0 <= arguments.faults <= 10_000:
        parser.error("--faults is from 0 to 10000")
    if isolation.inside():
        return _run(arguments)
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
    logs = arguments.logs or Path(tempfile.mkdtemp(prefix="fairtable-chaos-"))
    logs.mkdir(parents=True, exist_ok=True)
    try:
        code = isolation.run_inside([*sys.argv[1:], "--logs", str(logs)], 900 + 15 * arguments.faults)
    except KeyboardInterrupt:
        code = 130
    if code == 1 or arguments.logs:
        print(f"Each host's log is in {logs}")
    else:
        shutil.rmtree(logs)
    return code


def _run(arguments: argparse.Namespace) -> int:
    held = False
    try:
        held = asyncio.run(run.run_once(arguments.seed, arguments.faults, arguments.scenarios, arguments.logs))
    except* PromiseBroken as failures:
        run.say(str(failures.exceptions[0]))
    except* Exception:
        traceback.print_exc()
    print("PASSED" if held else "FAILED")
    return 0 if held else 1


if __name__ == "__main__":
    sys.exit(main())
