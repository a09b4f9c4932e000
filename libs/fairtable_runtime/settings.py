"""A service's settings, all from `FAIRTABLE_*` variables. docs/operators/settings.md lists them."""

from __future__ import annotations

import json
import os
from dataclasses import dataclass
from pathlib import Path

from fairtable_runtime.rpc.service_auth import CallerKeys, ServiceCredentials, callers_file, kind_of, pass_file
from fairtable_runtime.rpc.tls import Tls


@dataclass(frozen=True, slots=True)
class Settings:
    name: str
    data: Path
    listen: str
    peers: dict[str, str]
    """The address of each service, by name."""
    nats: list[str]
    credentials: ServiceCredentials
    callers: CallerKeys
    tls: Tls | None

    @classmethod
    def from_environment(cls) -> Settings:
        name, data = _required("NAME"), Path(os.environ.get("FAIRTABLE_DATA", "data"))
        try:
            callers = CallerKeys(dict(json.loads(required_secret("CALLERS", callers_file(data / "keys")))))
        except (ValueError, TypeError):
            raise SystemExit("FAIRTABLE_CALLERS is not the list of keys that `fairtable secrets` wrote") from None
        return cls(
            name=name,
            data=data,
            listen=_required("LISTEN"),
            peers=peers_in_environment(),
            nats=_required("NATS").replace(",", " ").split(),
            credentials=credentials_of(kind_of(name), data),
            callers=callers,
            tls=Tls.from_environment(),
        )

    @property
    def engines(self) -> list[str]:
        return sorted(name for name in self.peers if name.startswith("engine-"))


def peers_in_environment() -> dict[str, str]:
    peers = [peer.partition("=") for peer in _required("PEERS").replace(",", " ").split()]
    if bad := next((name for name, _, address in peers if not address), None):
        raise SystemExit(f"FAIRTABLE_PEERS holds {bad!r}; each peer is written NAME=HOST:PORT")
    return {name: address for name, _, address in peers}


def credentials_of(kind: str, data: Path) -> ServiceCredentials:
    return ServiceCredentials(kind, seed("PASS", pass_file(data / "keys", kind)))


def signing_key_file(data: Path) -> Path:
    return data / "keys" / "signing.key"


def successions_file(data: Path) -> Path:
    return Path(os.environ.get("FAIRTABLE_SUCCESSIONS_FILE") or data / "keys" / "successions.json")


def secret(name: str, usual: Path | None = None) -> str | None:
    """From the variable, else from the file that its `_FILE` twin names, else from the usual file if it is there."""
    if value := os.environ.get(f"FAIRTABLE_{name}"):
        return value
    named = os.environ.get(f"FAIRTABLE_{name}_FILE")
    if (file := Path(named) if named else usual) is None:
        return None
    try:
        return file.read_text().strip()
    except (OSError, UnicodeDecodeError) as error:
        if named or not isinstance(error, FileNotFoundError):
            raise SystemExit(f"{file} cannot be read: {getattr(error, 'strerror', 'it is not text')}") from None
        return None


def required_secret(name: str, usual: Path) -> str:
    if value := secret(name, usual):
        return value
    raise SystemExit(f"{usual} is missing or empty, and neither FAIRTABLE_{name} nor FAIRTABLE_{name}_FILE is set")


def seed(name: str, usual: Path) -> bytes:
    try:
        found = bytes.fromhex(required_secret(name, usual))
    except ValueError:
        found = b""
    if len(found) != 32:
        raise SystemExit(f"FAIRTABLE_{name}, or {usual}, is damaged: it must hold 64 hex digits")
    return found


def milliseconds(name: str, default_seconds: float) -> int:
    text = os.environ.get(f"FAIRTABLE_{name}_SECONDS", str(default_seconds))
    try:
        return round(float(text) * 1000)
    except (ValueError, OverflowError):
        raise SystemExit(f"FAIRTABLE_{name}_SECONDS is {text!r}, which is not a number") from None


def _required(name: str) -> str:
    if value := os.environ.get(f"FAIRTABLE_{name}"):
        return value
    raise SystemExit(f"FAIRTABLE_{name} is not set; `fairtable up` starts every service with its settings")
