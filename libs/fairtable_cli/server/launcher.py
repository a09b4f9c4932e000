"""What /usr/local/bin/fairtable runs. A site's commands get the server's folder, user and settings."""

import signal
import subprocess
import sys
from pathlib import Path

from fairtable_cli.failure import Failure
from fairtable_cli.main import exit_code_of, main
from fairtable_cli.server.machine import SEE_THE_LOG, Machine, command_in
from fairtable_cli.supervisor import RUNNING_FILE

WHILE_RUNNING, WHILE_STOPPED = ("status", "admin"), ("rebuild", "rotate-key", "move")


def launch(machine: Machine, words: list[str]) -> int:
    command, options = words[0] if words else "", {word.partition("=")[0] for word in words}
    if command == "server":
        return main(["server", "--root", str(machine.root), *words[1:]])
    if "--data" in options:
        return main(words)
    if command in ("backup", "restore"):
        return launch(machine, ["server", *words])
    if words == ["up"]:
        raise Failure("systemd runs this server's site: `sudo systemctl start fairtable`; for another, give --data", 2)
    if command not in WHILE_RUNNING + WHILE_STOPPED or options & {"-h", "--help"}:
        return main(words)
    machine.must_be_set_up()
    if command in WHILE_RUNNING and not (machine.data / RUNNING_FILE).exists():
        raise Failure(f"the site is not running; `sudo systemctl start fairtable` starts it, or {SEE_THE_LOG} not")
    # From there, the usual `./data` is the site's.
    whole = [*command_in(machine.program), *words]
    return subprocess.call(whole, cwd=machine.home, env=machine.environment(), **machine.as_site())


if __name__ == "__main__":
    # So that an upgrade whose SSH connection drops starts the site again, as it does on Ctrl-C.
    signal.signal(signal.SIGHUP, signal.default_int_handler)
    sys.exit(exit_code_of(lambda: launch(Machine(Path(sys.argv[1])), sys.argv[2:])))
