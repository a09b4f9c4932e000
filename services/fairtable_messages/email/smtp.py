"""Hands a mail to the operator's SMTP server, and keeps count of how that goes."""

import asyncio
import logging
import re
import ssl
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

import aiosmtplib

from fairtable_messages.delivery.send_queue import Job, Limits, TryLater, Undeliverable
from fairtable_messages.email.letters import Letter, sender_for
from fairtable_runtime.asyncutil import Notifier
from fairtable_runtime.mail_settings import MailServer
from fairtable_runtime.observability.logs import in_words

SEND_SECONDS, RECHECK_SECONDS = 30, 60
SENDING = Limits(at_once=4, attempt_seconds=2 * SEND_SECONDS, retry_seconds=(60, 300, 900, 3600, 4 * 3600))

# RFC 3463. 5.1.7 and 5.1.8 are about the sender, though many servers say them only after the recipient.
_NO_MAILBOX = re.compile(r"5\.1\.([0-36]|10)|5\.2\.1")
_ENHANCED_CODE = re.compile(r"[245]\.\d{1,3}\.\d{1,3}\b")

log = logging.getLogger(__name__)


class NoMailbox(Undeliverable):
    """No later mail to this address would arrive either."""


class SmtpClient:
    def __init__(self, server: MailServer, site_name: Callable[[], str] = str) -> None:
        self._server, self._site_name = server, site_name
        self._tls = None if server.encryption == "none" else ssl.create_default_context()
        self._unreachable = Notifier()
        self._reached = False
        self.sent = self.failed = 0
        self.trouble = ""
        """Why the last mail did not go, unless its address was the cause."""

    async def send(self, letter: Letter) -> None:
        """It raises what a `SendQueue` expects."""
        mail = letter.message(sender_for(self._site_name(), self._server.sender))
        try:
            async with self._connection() as connection:
                await connection.sendmail(self._server.sender.addr_spec, [letter.to], mail.as_bytes())
        except (aiosmtplib.SMTPException, OSError) as error:
            self.failed += 1
            raise self._failure(error) from None
        self.sent += 1
        self._report("")

    async def watch(self) -> None:
        """So that the operator sees a wrong setting before any mail is due, and sees an outage end."""
        while True:
            if not self._reached:
                try:
                    async with self._connection():
                        self._report("")
                except (aiosmtplib.SMTPException, OSError) as error:
                    self._report(_explained(error))
            if self._reached:
                await self._unreachable.wait()
            await asyncio.sleep(RECHECK_SECONDS)

    @asynccontextmanager
    async def _connection(self) -> AsyncIterator[aiosmtplib.SMTP]:
        server, reached = self._server, False
        connection = aiosmtplib.SMTP(
            hostname=server.host,
            port=server.port,
            username=server.username,
            password=server.password,
            local_hostname=server.sender.domain,
            use_tls=server.encryption == "tls",
            start_tls=server.encryption == "starttls",
            tls_context=self._tls,
            # Its own deadlines use `wait_for`, which can swallow a cancellation.
            timeout=None,
        )
        try:
            async with asyncio.timeout(SEND_SECONDS):
                await connection.connect()
                reached = True
                yield connection
        finally:
            # With no QUIT, a server that hangs after taking the mail cannot cause it to be sent again.
            connection.close()
            self._reached = reached
            if not reached:
                self._unreachable.notify()

    def _failure(self, error: Exception) -> Exception:
        if isinstance(error, aiosmtplib.SMTPRecipientsRefused):
            error = error.recipients[0]
        why = _explained(error)
        if isinstance(error, aiosmtplib.SMTPRecipientRefused) and _has_no_mailbox(error):
            return NoMailbox(why)
        # A full mailbox is no trouble of the site's.
        if not (isinstance(error, aiosmtplib.SMTPResponseException) and _enhanced_code(error)[2:] == "2.2"):
            self._report(why)
        # The operator can mend a wrong password or sender, so those are tried again.
        if isinstance(error, aiosmtplib.SMTPRecipientRefused | aiosmtplib.SMTPDataError) and error.code >= 500:
            return Undeliverable(why)
        return TryLater(why)

    def _report(self, trouble: str) -> None:
        if trouble and trouble != self.trouble:
            log.warning("cannot send mail: %s", trouble)
        elif self.trouble and not trouble:
            log.warning("the mail server answers again")
        self.trouble = trouble


def is_last_attempt(job: Job, error: Exception) -> bool:
    return isinstance(error, Undeliverable) or job.failures >= len(SENDING.retry_seconds)


def _has_no_mailbox(error: aiosmtplib.SMTPRecipientRefused) -> bool:
    """A refusal to relay is the operator's to mend, and must not be held against every player's address."""
    if enhanced := _enhanced_code(error):
        return bool(_NO_MAILBOX.fullmatch(enhanced))
    return error.code in (550, 551, 553) and not re.search("relay|auth|sender", error.message, re.IGNORECASE)


def _explained(error: BaseException) -> str:
    """Never in the server's own words, which often quote the address."""
    if isinstance(error, aiosmtplib.SMTPResponseException):
        what = {
            aiosmtplib.SMTPAuthenticationError: "the username or the password",
            aiosmtplib.SMTPSenderRefused: "the sender",
            aiosmtplib.SMTPRecipientRefused: "a recipient",
            aiosmtplib.SMTPDataError: "a mail's content",
        }.get(type(error), "the connection")
        return f"the mail server refused {what} ({_codes(error)})"
    cause = error.__cause__ if isinstance(error.__cause__, OSError) else error
    if isinstance(cause, ssl.SSLCertVerificationError):
        return f"the mail server's certificate is not trusted: {cause.verify_message}"
    if isinstance(cause, ssl.SSLError):
        return "TLS with the mail server failed; smtps:// is for port 465, and smtp:// for 587"
    if isinstance(error, aiosmtplib.SMTPServerDisconnected):
        return "the mail server closed the connection"
    if isinstance(cause, OSError):
        return f"the mail server cannot be reached: {in_words(cause)}"
    # The library's own words, such as that the server offers no STARTTLS.
    return str(error)


def _enhanced_code(error: aiosmtplib.SMTPResponseException) -> str:
    return found[0] if (found := _ENHANCED_CODE.match(error.message)) else ""


def _codes(error: aiosmtplib.SMTPResponseException) -> str:
    return f"{error.code} {_enhanced_code(error)}".strip()
