"""Tells systemd that the site is ready, so that `systemctl start` waits for that and reports a failure."""

import socket
from contextlib import suppress

from pydantic import Field

from fairtable_runtime.environment import Settings


class SystemdSettings(Settings):
    notify_socket: str = Field(default="", validation_alias="NOTIFY_SOCKET")


def notify_ready() -> None:
    if address := SystemdSettings.from_environment().notify_socket:
        # The variable may be left over from a unit that is not ours.
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
            systemd.sendto(b"READY=1", "\0" + address[1:] if address.startswith("@") else address)
