"""Who is calling. Each kind of service has a key of its own, and knows the others' public ones.

A pass is a caller's signed credential. It is good for one API only, so a service that receives one
cannot use it to call a third.
"""

import hashlib
import hmac
import json
from functools import cache
from pathlib import Path

from fairtable_record import HostKey
from fairtable_record.signing import holds
from fairtable_runtime.secret_files import secret_in, write_durably

PASS_HEADER = "fairtable-pass"
KINDS = (
    "gateway",
    "accounts",
    "matchmaking",
    "dealer",
    "engine",
    "feed",
    "tournaments",
    "review",
    "bots",
    "messages",
    "operator",
)


def kind_of(name: str) -> str:
    return name.partition("-")[0]


class ServiceCredentials:
    def __init__(self, kind: str, seed: bytes) -> None:
        self.kind, self._key = kind, HostKey(seed)
        self.bus_password = hmac.digest(seed, b"fairtable-bus-1", hashlib.sha256).hex()
        self.metadata_for = cache(self._metadata_for)

    def _metadata_for(self, api: str) -> tuple[tuple[str, str], ...]:
        """The metadata of a call. `api` is the name of the proto file, such as `dealer`."""
        return ((PASS_HEADER, f"{self.kind} {self._key.sign(_text(self.kind, api))}"),)


class CallerKeys:
    def __init__(self, keys: dict[str, str]) -> None:
        self._keys, self._seen = keys, dict[str, str]()

    def authenticate(self, header: str, api: str) -> str | None:
        kind, _, signature = header.partition(" ")
        text = _text(kind, api)
        if not hmac.compare_digest(self._seen.get(text, "-").encode(), signature.encode()) or text not in self._seen:
            try:
                if kind not in self._keys or not holds(text, self._keys[kind], signature):
                    return None
            except ValueError:
                return None
            self._seen[text] = signature
        return kind


def pass_file(keys: Path, kind: str) -> Path:
    return keys / f"{kind}.pass"


def callers_file(keys: Path) -> Path:
    return keys / "callers.json"


def issue_credentials(keys: Path) -> dict[str, ServiceCredentials]:
    """Draws those that the folder lacks."""
    seeds = {kind: secret_in(pass_file(keys, kind)) for kind in KINDS}
    public = json.dumps({kind: HostKey(seed).public for kind, seed in seeds.items()}, indent=2).encode()
    if not callers_file(keys).exists() or callers_file(keys).read_bytes() != public:
        write_durably(callers_file(keys), public)
    return {kind: ServiceCredentials(kind, seed) for kind, seed in seeds.items()}


def _text(kind: str, api: str) -> str:
    return f"fairtable-pass-1 {kind} {api}"
