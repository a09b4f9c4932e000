"""`fairtable status`: asks each service of a running platform how it is, and checks what the site needs."""

import argparse
import asyncio
import json
import time
from pathlib import Path

from google.protobuf.json_format import MessageToDict

from fairtable_cli.checks.site import check_site
from fairtable_cli.output.printing import say
from fairtable_cli.supervisor import admin_client
from fairtable_proto.v1.status_pb2 import GetStatusRequest, GetStatusResponse
from fairtable_proto.v1.status_pb2_grpc import StatusServiceStub
from fairtable_runtime.asyncutil import detach
from fairtable_runtime.observability.troubles import troubles_of
from fairtable_runtime.rpc import ApiError, call

LOOK_SECONDS, IDLE_SECONDS, MOST_SECONDS = 0.25, 3, 60
Statuses = dict[str, GetStatusResponse | str]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--data", type=Path, default=Path("data"), metavar="DIR", help="default: ./data")
    parser.add_argument("--json", action="store_true", help="for programs: the services alone")
    parser.add_argument("--checks", action="store_true", help="with --json: the services and the other checks")
    parser.epilog = "Exit status: 0 if all is well, 1 if not."


def run(arguments: argparse.Namespace) -> int:
    statuses = asyncio.run(_ask_all(arguments.data))
    problems = {name: [*troubles_of(status, statuses)] for name, status in statuses.items()}
    # Programs take each key of plain `--json` for a service, and its exit status for theirs.
    checks = check_site(arguments.data, statuses.get("messages")) if arguments.checks or not arguments.json else {}
    if arguments.json:
        known = {
            n: MessageToDict(s, preserving_proto_field_name=True) for n, s in statuses.items() if not isinstance(s, str)
        }
        services = {name: known.get(name, {}) | {"troubles": found} for name, found in problems.items()}
        findings = {name: {"ok": not found.cure, **found._asdict()} for name, found in checks.items()}
        print(json.dumps({"services": services, "checks": findings} if arguments.checks else services, indent=2))
    else:
        rows = [(name, bool(problems[name]), problems[name] + _details(status)) for name, status in statuses.items()]
        rows += [(name, bool(found.cure), [*filter(None, found)]) for name, found in checks.items()]
        width = max(len(name) for name, _, _ in rows)
        for name, troubled, words in rows:
            say(f"{name:<{width}}  {'TROUBLE' if troubled else 'ok':<7}  {'; '.join(words)}")
    return int(any(problems.values()) or any(found.cure for found in checks.values()))


async def _ask_all(data: Path) -> Statuses:
    async def ask(name: str) -> GetStatusResponse | str:
        async with admin_client.channel(data, name) as channel:
            asking = detach(call(StatusServiceStub(channel).GetStatus, GetStatusRequest(), MOST_SECONDS))
            idle = 0.0
            # Time in which a service waits for a core is not held against it.
            while not (await asyncio.wait([asking], timeout=LOOK_SECONDS))[0]:
                idle += 0 if admin_client.is_waiting_for_a_core(data, name) else LOOK_SECONDS
                if idle >= IDLE_SECONDS:
                    asking.cancel()
                    return "not answering"
            try:
                return asking.result()
            except ApiError as refused:
                return "not answering" if refused.code == "unavailable" else refused.detail

    names = list(admin_client.addresses(data))
    return dict(zip(names, await asyncio.gather(*map(ask, names)), strict=True))


def _details(status: GetStatusResponse | str) -> list[str]:
    if isinstance(status, str):
        return []
    uptime = max(0, int(time.time() - (status.since + status.clock_difference_ms) / 1000) // 60)
    held = [f"{count:,} {what.replace('_', ' ')}" for what, count in sorted(status.counts.items())]
    events = [f"{status.log_end:,} events"] if status.log_end else []
    missing = [f"the game {status.missing_game} is not installed"] if status.missing_game else []
    return [*missing, ", ".join([f"{status.version} for {uptime // 60}:{uptime % 60:02}", *events, *held])]
