"""`fairtable up`: starts everything, restarts what dies, and leaves nothing running."""

import argparse
import signal
import threading
from pathlib import Path

from fairtable_cli.supervisor import first_admin
from fairtable_cli.supervisor.stop_request import request_stop
from fairtable_cli.supervisor.supervisor import Supervisor
from fairtable_cli.supervisor.systemd import notify_ready
from fairtable_rules import games


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--data", type=Path, default=Path("data"), metavar="DIR", help="default: ./data")
    parser.add_argument("--port", type=int, default=8000, metavar="N", help="default: 8000; 0 takes a free one")
    parser.add_argument(
        "--host", default="127.0.0.1", help="the gateway's address; 0.0.0.0 lets other machines in (default: loopback)"
    )
    parser.add_argument("--no-limits", action="store_true", help="lift the rate limits, for load tests")


def run(arguments: argparse.Namespace) -> int:
    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if number != signal.SIGHUP or signal.getsignal(number) is not signal.SIG_IGN:  # `nohup` ignores it
            signal.signal(number, lambda *_: request_stop(stop))
    with Supervisor(arguments.data, arguments.port, arguments.host, arguments.no_limits) as supervisor:
        if supervisor.wait_until_ready(stop):
            announcement = first_admin.announcement(supervisor.data, supervisor.site_url)
            server = "" if supervisor.url == "http://127.0.0.1:8000" else f" --server {supervisor.url}"
            print(f"fairtable is ready at {supervisor.url}")
            print("  Open that address in a browser, or stay in the terminal:")
            print(f"  play:  fairtable play {next(iter(games()), 'GAME')} --name NAME{server}")
            print(f"  watch: fairtable watch{server}")
            print(f"  Its data is in {supervisor.data}. Ctrl-C stops it.", *announcement, sep="\n  ", flush=True)
            notify_ready()
            supervisor.keep_running(stop)
    return 0
