"""TLS between the services and to the bus, if the settings name certificates. Both ends show one."""

from __future__ import annotations

import os
import ssl
from dataclasses import dataclass
from pathlib import Path

import grpc

BUS_NAME = "nats"
"""What every NATS node's certificate names. A service's names its kind, so neither depends on where it runs."""


@dataclass(frozen=True, slots=True)
class Tls:
    authority: Path
    certificate: Path
    key: Path

    @classmethod
    def checked(cls, *files: Path | None) -> Tls:
        for name, file in zip(("CA", "CERT", "KEY"), files, strict=True):
            if not file or not os.access(file, os.R_OK):
                raise SystemExit(f"TLS needs FAIRTABLE_TLS_{name}_FILE to name a file that can be read")
        tls = cls(*filter(None, files))
        try:
            # gRPC would say only that it cannot listen, or nothing at all.
            tls.for_bus()
        except OSError:
            raise SystemExit(
                f"TLS needs a certificate in {tls.authority}, another in {tls.certificate}, and its key in {tls.key}"
            ) from None
        return tls

    def for_channel(self) -> grpc.ChannelCredentials:
        return grpc.ssl_channel_credentials(
            *(file.read_bytes() for file in (self.authority, self.key, self.certificate))
        )

    def for_server(self) -> grpc.ServerCredentials:
        own = [(self.key.read_bytes(), self.certificate.read_bytes())]
        return grpc.ssl_server_credentials(own, self.authority.read_bytes(), require_client_auth=True)

    def for_bus(self) -> ssl.SSLContext:
        context = ssl.create_default_context(cafile=self.authority)
        context.load_cert_chain(self.certificate, self.key)
        return context
