"""A mail's text, and the message that carries it."""

import re
import unicodedata
from datetime import UTC, datetime
from email import policy
from email.headerregistry import Address
from email.message import EmailMessage
from email.utils import format_datetime, make_msgid
from urllib.parse import urlsplit

from pydantic import BaseModel

from fairtable_runtime.asyncutil import now
from fairtable_runtime.mail_settings import UNNAMED_SENDER


class _Policy(policy.EmailPolicy):
    def fold_binary(self, name: str, value: str) -> bytes:
        # The library would write a long link as encoded words, which no mail program reads in this header.
        if name == "List-Unsubscribe":
            return f"{name}: {value}{self.linesep}".encode("ascii")
        return super().fold_binary(name, value)


_POLICY = _Policy(linesep="\r\n", cte_type="7bit")


class Letter(BaseModel):
    to: str
    language: str
    subject: str
    text: str
    unsubscribe: str = ""
    """The link that stops such mail."""

    def message(self, sender: Address) -> EmailMessage:
        mail = EmailMessage(_POLICY)
        mail["From"], mail["To"] = sender, Address(addr_spec=self.to)
        mail["Subject"] = _without_encoded_words(self.subject)
        mail["Date"] = format_datetime(datetime.fromtimestamp(now() // 1000, UTC))
        mail["Message-ID"] = make_msgid(domain=sender.domain)
        mail["Auto-Submitted"] = "auto-generated"
        if self.unsubscribe:
            mail["List-Unsubscribe"] = f"<{self.unsubscribe}>"
            mail["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
        mail.set_content(self.text, cte="quoted-printable")
        mail["Content-Language"] = self.language
        return mail


def site_in_words(site_url: str, name: str) -> str:
    """With its address, since any site could take the name."""
    host = urlsplit(site_url).netloc
    return f"{name} ({host})" if name else host


def sender_for(site_name: str, sender: Address) -> Address:
    """A name that the operator gave the sender comes first."""
    if site_name and sender.display_name == UNNAMED_SENDER:
        return Address(_without_encoded_words(site_name), sender.username, sender.domain)
    return sender


def _without_encoded_words(text: str) -> str:
    # The library would decode `=?utf-8?q?=0A?=` in a name to a line break.
    return " ".join(text.replace("=?", "= ?").split())


def without_links(name: str) -> str:
    """A name for a mail to a stranger, in which no mail program finds a site, an address or a number to call."""
    name = "".join(c for c in unicodedata.normalize("NFKC", name) if unicodedata.category(c) != "Cf")
    name = re.sub(r"\+?(?<!\d)(?<!\d:)\d(?:[ ().-]{0,2}\d){8,}|\d+(?:\.\d+){3}", "…", " ".join(name.split()))
    name = re.sub(r":/+|@|\\\\", " ", name)
    return re.sub(r"[.。](?=[^\s\d.,)])|:(?=[^\s\d])", r"\g<0> ", name)
