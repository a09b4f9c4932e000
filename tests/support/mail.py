"""A real SMTP server on loopback, which a test can make refuse, fail or hang."""

import asyncio
import re
from datetime import UTC, datetime, timedelta
from email import message_from_bytes, policy

from aiosmtpd.smtp import SMTP
from cryptography import x509
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from tests.support.platform import until

SITE_URL = "https://play.example.org"
SENDER = "Boop Club <play@example.org>"


class MailServer:
    """Use it as `async with`, and give its `environment` to a platform before the messages service starts."""

    def __init__(self, **options):
        self.mails = []
        """Each that it took, as an `EmailMessage`."""
        self.attempts = []
        """Each recipient that it was offered, whatever it answered."""
        self.refused = set()
        """Addresses for which it has no mailbox."""
        self.answer = None
        """If set, what it says to every recipient, such as `451 4.3.0 Try later`."""
        self.hangs, self.takes_seconds = False, 0
        self._options, self._taken, self._sessions = options, set(), []

    async def __aenter__(self):
        self._server = await asyncio.get_running_loop().create_server(self._session, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_):
        self._server.close()
        for session in self._sessions:
            if session.transport:
                session.transport.close()
        await asyncio.sleep(0)

    def _session(self):
        self._sessions.append(SMTP(self, hostname="mail.example.org", **self._options))
        return self._sessions[-1]

    @property
    def environment(self):
        return {
            "FAIRTABLE_SMTP_URL": f"smtp://127.0.0.1:{self.port}",
            "FAIRTABLE_MAIL_FROM": SENDER,
            "FAIRTABLE_SITE_URL": SITE_URL,
        }

    async def handle_RCPT(self, server, session, envelope, address, options):
        self.attempts.append(address)
        await asyncio.sleep(self.takes_seconds)
        if self.hangs:
            await asyncio.Event().wait()
        if address in self.refused:
            # As real servers do, it quotes the address.
            return f"550 5.1.1 <{address}>: no such user"
        if self.answer:
            return f"{self.answer} <{address}>"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        mail = message_from_bytes(envelope.content, policy=policy.default)
        mail.recipients, mail.raw = envelope.rcpt_tos, envelope.content
        self.mails.append(mail)
        return "250 OK"

    def to(self, address):
        return [mail for mail in self.mails if address in mail.recipients]

    async def next_to(self, address):
        """Waits for a mail to that address which this has not given before."""

        def fresh():
            return [mail for mail in self.to(address) if id(mail) not in self._taken]

        async def has_come():
            return bool(fresh())

        await until(has_come)
        self._taken.add(id(mail := fresh()[0]))
        return mail


def links_in(mail):
    return re.findall(r"https?://\S+", mail.get_content())


async def confirm_address(people, mail_server, account, address, password, language="en"):
    """Gives a signed-in account that address, as its player would."""
    body = {"address": address, "password": password, "language": language}
    assert (reply := await people.http("PUT", "me/email", account, body)).status == 200, reply
    token = links_in(await mail_server.next_to(address))[0].partition("#")[2]
    assert (reply := await people.http("POST", "email/confirm", body={"token": token})).status == 200, reply


def certificate_for_localhost(folder):
    """A file with a self-signed certificate and its key."""
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=localhost")
    today = datetime.now(UTC)
    draft = x509.CertificateBuilder(name, name, key.public_key(), 1, today - timedelta(1), today + timedelta(1))
    signed = draft.add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), False).sign(key, SHA256())
    file = folder / "localhost.pem"
    file.write_bytes(
        signed.public_bytes(Encoding.PEM) + key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    )
    return file
