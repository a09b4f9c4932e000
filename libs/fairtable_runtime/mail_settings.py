"""The operator's SMTP server. `fairtable up` checks these settings, and the messages service uses them."""

from contextlib import suppress
from dataclasses import dataclass, field
from email.headerregistry import Address
from email.policy import default
from ipaddress import ip_address
from pathlib import Path
from typing import Literal
from urllib.parse import unquote, urlsplit

from pydantic import SecretStr

from fairtable_runtime.settings import SiteSettings

UNNAMED_SENDER = "fairtable"
_FORM = "write it as smtp://USER:PASSWORD@HOST:587 or smtps://USER:PASSWORD@HOST:465, with the password percent-encoded"


@dataclass(frozen=True)
class MailServer:
    host: str
    port: int
    encryption: Literal["tls", "starttls", "none"]
    username: str | None
    password: str | None = field(repr=False)
    sender: Address


class MailSettings(SiteSettings):
    smtp_url: SecretStr | None = None
    smtp_url_file: Path | None = None
    mail_from: str = ""

    def mail_server(self) -> MailServer | None:
        """None if the site sends no mail. No refusal quotes the URL, which holds a password."""
        if not (written := self.secret("smtp_url")):
            return None
        try:
            url = urlsplit(written)
            port = url.port or (465 if url.scheme == "smtps" else 587)
        except ValueError:
            raise SystemExit(f"FAIRTABLE_SMTP_URL cannot be read; {_FORM}") from None
        if url.scheme not in ("smtp", "smtps") or not url.hostname or url.path.strip("/") or url.fragment:
            raise SystemExit(f"FAIRTABLE_SMTP_URL cannot be read; {_FORM}")
        if url.query and (url.scheme == "smtps" or url.query not in ("starttls=yes", "starttls=no")):
            raise SystemExit("the only option of FAIRTABLE_SMTP_URL is ?starttls=yes or ?starttls=no, with smtp://")
        local = _is_loopback(url.hostname)
        clear = url.scheme == "smtp" and (url.query == "starttls=no" if url.query else local)
        if clear and url.username and not local:
            raise SystemExit("FAIRTABLE_SMTP_URL would send its password unencrypted; remove ?starttls=no")
        if not self.site_url:
            raise SystemExit(
                "FAIRTABLE_SMTP_URL is set, so links in mail need FAIRTABLE_SITE_URL, such as https://play.example.org"
            )
        return MailServer(
            host=url.hostname,
            port=port,
            encryption="none" if clear else "tls" if url.scheme == "smtps" else "starttls",
            username=unquote(url.username) if url.username else None,
            password=unquote(url.password) if url.password else None,
            sender=self._sender(),
        )

    def _sender(self) -> Address:
        # The standard library's parser fails in several ways on what is no address.
        with suppress(ValueError, IndexError, AttributeError):
            header = default.header_factory("From", self.mail_from)
            (sender,) = header.addresses
            if not header.defects and sender.domain and sender.addr_spec.isascii():
                return Address(sender.display_name or UNNAMED_SENDER, sender.username, sender.domain)
        raise SystemExit(
            f"FAIRTABLE_MAIL_FROM is {self.mail_from!r}; mail needs one sender, such as 'Club <play@example.org>'"
        )


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
