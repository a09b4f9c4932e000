import argparse
import shutil
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import uvloop

from fairtable_cli.failure import Failure
from fairtable_cli.supervisor.nats_server import find_nats_server
from tools.chaos import isolation, output, run, scenarios
from tools.chaos.waiting import PromiseBroken, first_of

SCENARIOS = [*scenarios.DURING_PLAY, "sabotage"]


def main() -> int:
    parser = argparse.ArgumentParser("python -m tools.chaos", description="Breaks a cluster of its own, and checks it.")
    parser.add_argument("--seed", type=int, nargs="+", default=[1], help="each seed has a cluster of its own")
    parser.add_argument("--faults", type=int, default=200, help="how many for each seed; default 200")
    parser.add_argument("--jobs", type=int, default=1, help="how many seeds are run side by side; default 1")
    parser.add_argument(
        "--scenarios", nargs="*", choices=SCENARIOS, default=SCENARIOS, help="played with the first seed; default: all"
    )
    parser.add_argument("--logs", type=Path, help="a folder to keep each host's log in")
    arguments = parser.parse_args()
    if not 0 <= arguments.faults <= 10_000:
        parser.error("--faults is from 0 to 10000")
    if arguments.jobs < 1:
        parser.error("--jobs is at least 1")
    if len(set(arguments.seed)) < len(arguments.seed):
        parser.error("--seed names a seed twice")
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
    code = _run_seeds(arguments, logs)
    if code == 1 or arguments.logs:
        print(f"Each host's log is in {logs}")
    else:
        shutil.rmtree(logs)
    return code


def _run_seeds(arguments: argparse.Namespace, logs: Path) -> int:
    seeds: list[int] = arguments.seed

    def passes(seed: int) -> bool:
        folder = logs / f"seed-{seed}" if len(seeds) > 1 else logs
        folder.mkdir(parents=True, exist_ok=True)
        chosen = arguments.scenarios if seed == seeds[0] else []
        own = [f"--seed={seed}", f"--faults={arguments.faults}", f"--logs={folder}", "--scenarios", *chosen]
        return isolation.run_inside(own, 1200 + 15 * arguments.faults) == 0

    with ThreadPoolExecutor(arguments.jobs) as pool:
        try:
            failed = [seed for seed, passed in zip(seeds, pool.map(passes, seeds), strict=True) if not passed]
        except KeyboardInterrupt:
            pool.shutdown(wait=False, cancel_futures=True)
            isolation.end_all()
            return 130
    print(f"FAILED: seed {', '.join(map(str, failed))}" if failed else "PASSED")
    return 1 if failed else 0


def _run(arguments: argparse.Namespace) -> int:
    (seed,), held = arguments.seed, False
    output.start(seed, arguments.logs)
    try:
        held = uvloop.run(run.run_once(seed, arguments.faults, arguments.scenarios, arguments.logs))
    except* PromiseBroken as failures:
        output.log.info("%s", first_of(failures))
    except* Exception as failures:
        output.log.error("the run broke off", exc_info=first_of(failures))
    output.log.info("every promise held" if held else "failed")
    return 0 if held else 1


if __name__ == "__main__":
    sys.exit(main())
