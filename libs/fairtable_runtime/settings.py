"""The settings that services share with each other and with the operator's commands."""

import json
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from pydantic import AliasChoices, Field, HttpUrl, SecretStr, field_validator

from fairtable_runtime.environment import Flag, Seconds, Settings, Words, split_list, variable
from fairtable_runtime.rpc.service_auth import CallerKeys, ServiceCredentials, callers_file, kind_of, pass_file
from fairtable_runtime.rpc.tls import Tls


class SiteSettings(Settings):
    """Where things are. A secret's file is read when the secret is needed, since few may read them all."""

    data: Path = Path("data")
    peers: dict[str, str] = Field(default={})
    """The address of each service, by name."""
    nats: Words = Field(default=[], repr=False)
    site_url: str = ""
    """Where people reach the site. Links in mail are built from it, and never from a request's `Host`."""
    metrics: str = ""
    stop_seconds: Seconds = Field(default=10, gt=0, le=3600)
    store: SecretStr | None = None
    store_file: Path | None = None
    pass_: SecretStr | None = None
    pass_file: Path | None = None
    callers: SecretStr | None = None
    callers_file: Path | None = None
    signing_key: SecretStr | None = None
    signing_key_file: Path | None = None
    successions_file: Path | None = None
    tls_ca_file: Path | None = None
    tls_cert_file: Path | None = None
    tls_key_file: Path | None = None

    @field_validator("peers", mode="before")
    @classmethod
    def _split_peers(cls, value: Any) -> Any:
        if not isinstance(value, str):
            return value
        peers = {name: address for name, _, address in (peer.partition("=") for peer in split_list(value))}
        if bad := [name for name, address in peers.items() if not address]:
            raise ValueError(f"each peer is written NAME=HOST:PORT, and {bad[0]!r} is not")
        return peers

    @field_validator("site_url")
    @classmethod
    def _check_site_url(cls, value: str) -> str:
        if not value:
            return value
        url = HttpUrl(value)
        if url.username or url.password or url.path != "/" or url.query is not None or url.fragment is not None:
            raise ValueError("it must have only a scheme, a host and perhaps a port, as in https://play.example.org")
        return str(url).rstrip("/")

    @cached_property
    def tls(self) -> Tls | None:
        files = self.tls_ca_file, self.tls_cert_file, self.tls_key_file
        return Tls.checked(*files) if any(files) else None

    def credentials_of(self, kind: str) -> ServiceCredentials:
        return ServiceCredentials(kind, self.seed("pass_", pass_file(self.data / "keys", kind)))

    def secret(self, field: str, usual: Path | None = None) -> str:
        """From the variable, else from the file that its `_FILE` twin names, else from the usual file."""
        if value := getattr(self, field):
            return str(value.get_secret_value())
        file: Path | None = getattr(self, f"{field.rstrip('_')}_file") or usual
        try:
            text = file.read_text().strip() if file else ""
        except (OSError, UnicodeDecodeError) as error:
            if file is not usual or not isinstance(error, FileNotFoundError):
                raise SystemExit(f"{file} cannot be read: {getattr(error, 'strerror', 'it is not text')}") from None
            text = ""
        if usual and not text:
            name = variable(field)
            raise SystemExit(f"{usual} is missing or empty, and neither {name} nor {name}_FILE is set")
        return text

    def seed(self, field: str, usual: Path) -> bytes:
        try:
            found = bytes.fromhex(self.secret(field, usual))
        except ValueError:
            found = b""
        if len(found) != 32:
            raise SystemExit(f"{variable(field)}, or {usual}, is damaged: it must hold 64 hex digits")
        return found


class ServiceSettings(SiteSettings):
    """A service that has settings of its own adds them in a subclass, in its `settings.py`."""

    name: str
    listen: str
    peers: dict[str, str]
    nats: Words = Field(repr=False)
    closed_shards: Words = Field(default=[])
    rebuild: Flag = False
    ping_seconds: Seconds = Field(default=2, ge=1, le=3600)
    """Pings notice a peer whose machine has silently gone. They are most of what a site at rest does."""
    log_format: Literal["text", "json"] = "text"
    # Below `info`, libraries log whole messages, hands and all.
    log_level: Literal["info", "warning", "error"] = "warning"
    trace_collector: str = Field(
        default="", validation_alias=AliasChoices("OTEL_EXPORTER_OTLP_ENDPOINT", "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT")
    )

    @property
    def seconds_to_stop(self) -> float:
        """From SIGTERM until the process ends, whatever it still waits for."""
        return self.stop_seconds

    @property
    def engines(self) -> list[str]:
        return sorted(name for name in self.peers if name.startswith("engine-"))

    @property
    def open_engines(self) -> list[str]:
        """Those that take new matches."""
        return [engine for engine in self.engines if engine not in self.closed_shards]

    @cached_property
    def credentials(self) -> ServiceCredentials:
        return self.credentials_of(kind_of(self.name))

    def caller_keys(self) -> CallerKeys:
        try:
            return CallerKeys(dict(json.loads(self.secret("callers", callers_file(self.data / "keys")))))
        except (ValueError, TypeError):
            raise SystemExit("FAIRTABLE_CALLERS is not the list of keys that `fairtable secrets` wrote") from None
