"""The files that make a server, from `templates/`."""

from pathlib import Path
from string import Template
from typing import NamedTuple

from fairtable_cli.server.machine import BACKUP, SITE, TIMER, USER, Machine, command_in
from fairtable_cli.supervisor.nats_server import installed_nats_server
from fairtable_runtime.secret_files import write_durably

MARK = "# Written by `fairtable server setup`"
_SYSTEM_PATH = ("/usr/local/sbin", "/usr/local/bin", "/usr/sbin", "/usr/bin")


class File(NamedTuple):
    path: Path
    purpose: str
    text: str
    mode: int = 0o644

    @property
    def is_current(self) -> bool:
        return self.path.exists() and self.path.read_text() == self.text

    @property
    def is_foreign(self) -> bool:
        return self.path.exists() and MARK.encode() not in self.path.read_bytes()

    def write(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        write_durably(self.path, self.text.encode(), self.mode)


def generated_files(machine: Machine, domain: str, port: int) -> list[File]:
    """Each run of the set-up writes these afresh."""
    nats = installed_nats_server()
    values = vars(machine) | {
        "mark": f"{MARK}, which will overwrite any change.",
        "domain": domain,
        "port": port,
        "user": USER,
        "command": " ".join(command_in(machine.program)),
        "path": ":".join(dict.fromkeys([*([str(nats.parent)] if nats else []), *_SYSTEM_PATH])),
    }
    values["confinement"] = _filled("confinement", values).rstrip()
    return [
        File(machine.proxy_file, f"has Caddy serve {domain}", _filled("Caddyfile", values)),
        File(machine.user_file, f"makes the user {USER}", _filled("sysusers.conf", values)),
        File(machine.defaults, "tells the site its address and folders", _filled("defaults.env", values)),
        File(machine.units / SITE, "runs the site", _filled(SITE, values)),
        File(machine.units / BACKUP, f"backs it up into {machine.backups}", _filled(BACKUP, values)),
        File(machine.units / TIMER, "does that every night", _filled(TIMER, values)),
        File(machine.launcher, "points `sudo fairtable` at the site", _filled("launcher.sh", values), 0o755),
    ]


def settings_file(machine: Machine) -> File:
    """Written once, and then the operator's."""
    return File(machine.settings, "is for your own settings, such as mail", _filled("settings.env", {}), 0o600)


def _filled(name: str, values: dict[str, object]) -> str:
    return Template((Path(__file__).with_name("templates") / f"{name}.in").read_text()).substitute(values)
