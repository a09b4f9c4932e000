"""`fairtable status`: asks each service of a running platform how it is."""

import argparse
import asyncio
import json
import time
from pathlib import Path

from google.protobuf.json_format import MessageToDict

from fairtable_cli.output.printing import say
from fairtable_cli.supervisor import admin_client
from fairtable_proto.v1.status_pb2 import GetStatusRequest, GetStatusResponse
from fairtable_proto.v1.status_pb2_grpc import StatusServiceStub
from fairtable_runtime.rpc import ApiError, call

FAR_BEHIND = 10_000
Statuses = dict[str, GetStatusResponse | str]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--data", type=Path, default=Path("data"), metavar="DIR", help="default: ./data")
    parser.add_argument("--json", action="store_true", help="for programs")
    parser.epilog = "Exit status: 0 if all is well, 1 if not."


def run(arguments: argparse.Namespace) -> int:
    statuses = asyncio.run(_ask_all(arguments.data))
    problems = {name: _problems(status, statuses) for name, status in statuses.items()}
    if arguments.json:
        known = {
            n: MessageToDict(s, preserving_proto_field_name=True) for n, s in statuses.items() if not isinstance(s, str)
        }
        print(
            json.dumps({name: known.get(name, {}) | {"troubles": found} for name, found in problems.items()}, indent=2)
        )
    else:
        width = max(map(len, statuses))
        for name, status in statuses.items():
            verdict = "TROUBLE" if problems[name] else "ok"
            say(f"{name:<{width}}  {verdict:<7}  {'; '.join(problems[name] + _details(status))}")
    return int(any(problems.values()))


async def _ask_all(data: Path) -> Statuses:
    async def ask(name: str) -> GetStatusResponse | str:
        async with admin_client.channel(data, name) as channel:
            try:
                return await call(StatusServiceStub(channel).GetStatus, GetStatusRequest(), 3)
            except ApiError as refused:
                return "not answering" if refused.code == "unavailable" else refused.detail

    names = list(admin_client.addresses(data))
    return dict(zip(names, await asyncio.gather(*map(ask, names)), strict=True))


def _problems(status: GetStatusResponse | str, others: Statuses) -> list[str]:
    if isinstance(status, str):
        return [status]
    found = ["its store is failing"] * status.store_failing + ["cannot reach NATS"] * status.bus_away
    for following in status.following:
        producer = others.get(following.producer)
        if following.cut_off:
            found.append(f"cannot follow {following.producer}")
        if isinstance(producer, GetStatusResponse) and (behind := producer.log_end - following.position) > FAR_BEHIND:
            found.append(f"{behind:,} events behind {following.producer}")
        if following.set_aside:
            found.append(f"has set aside {following.set_aside} of {following.producer}'s facts")
    return list(dict.fromkeys(found))


def _details(status: GetStatusResponse | str) -> list[str]:
    if isinstance(status, str):
        return []
    uptime = max(0, int(time.time() - status.since / 1000) // 60)
    held = [f"{count:,} {what.replace('_', ' ')}" for what, count in sorted(status.counts.items())]
    events = [f"{status.log_end:,} events"] if status.log_end else []
    return [", ".join([f"{status.version} for {uptime // 60}:{uptime % 60:02}", *events, *held])]
