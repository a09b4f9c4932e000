"""A server's files under a scratch root. Its user is the tests' own, and its `systemctl` only notes what it is told."""

import os
import re
import shlex
import subprocess

from fairtable_cli.server.machine import Machine
from fairtable_cli.supervisor.locks_and_ports import free_inner_ports

OTHER_SITE = "http://blog.example.org {\n\trespond blog\n}\n"


class ScratchServer(Machine):
    def __init__(self, root):
        super().__init__(root)
        (self.port,) = free_inner_ports(1)
        self.setup = ("server", "setup", "--root", root, "--port", self.port)
        (root / "run/systemd/system").mkdir(parents=True)
        self.write("etc/passwd", f"fairtable:x:{os.getuid()}:{os.getgid()}::/:/usr/sbin/nologin\n")
        self.write("etc/group", f"fairtable:x:{os.getgid()}:\n")
        self.write("etc/caddy/Caddyfile", OTHER_SITE)
        self.write("usr/bin/systemctl", f'#!/bin/sh\necho "$*" >>{root}/told\n[ ! -e "{root}/fails $*" ]\n').chmod(
            0o755
        )

    def write(self, name, text):
        (file := self.root / name).parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
        return file

    def told(self):
        """What `systemctl` has been told since this was last asked."""
        lines = (file := self.root / "told").read_text().splitlines()
        file.write_text("")
        return lines

    def files(self):
        return {file: file.read_bytes() for file in self.root.rglob("*") if file.is_file() and file.name != "told"}

    def command_of(self, unit):
        line = re.search("^ExecStart=(.*)", (self.units / unit).read_text(), re.MULTILINE)[1]
        return shlex.split(re.sub(r"\$\{(\w+)}", lambda found: self.environment()[found[1]], line))

    def sudo(self, *words):
        """The exit status of `sudo fairtable`, and all that it said."""
        done = subprocess.run([self.launcher, *words], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        return done.returncode, done.stdout
