"""The queue of mail about an account itself: its address and its password."""

import secrets
from collections.abc import Callable, Sequence
from typing import Literal

from nacl.exceptions import CryptoError
from nacl.secret import SecretBox
from pydantic import BaseModel

from fairtable_messages.delivery.send_queue import Job, NotWanted, Send, SendQueue, Undeliverable
from fairtable_messages.email.address_book import AddressBook
from fairtable_messages.email.letters import Letter
from fairtable_messages.email.smtp import NoMailbox, SmtpClient, is_last_attempt
from fairtable_runtime.asyncutil import now
from fairtable_runtime.rpc.errors import unavailable

Recipient = Literal["pending", "confirmed", "former"]
"""Which of the account's addresses a mail is for. It is dropped if the address is no longer that."""


class _Queued(BaseModel):
    recipient: Recipient
    letter: Letter


class AccountMail:
    def __init__(
        self, book: AddressBook, smtp: SmtpClient, key: bytes, open_queue: Callable[[Send], SendQueue]
    ) -> None:
        """A waiting mail may hold a link that opens the account. So it is encrypted, by a key that no store has."""
        self._book, self._smtp, self._box = book, smtp, SecretBox(key)
        self._queue = open_queue(self._send)

    async def add(self, player: str, recipient: Recipient, letter: Letter, expires: int) -> None:
        body = self._box.encrypt(_Queued(recipient=recipient, letter=letter).model_dump_json().encode()).hex()
        job = Job(id=secrets.token_hex(8), player=player, target=player, body=body, due=now(), expires=expires)
        if await self._queue.add([job]):
            raise unavailable("the mail server")

    async def _send(self, jobs: Sequence[Job]) -> None:
        (job,) = jobs
        try:
            queued = _Queued.model_validate_json(self._box.decrypt(bytes.fromhex(job.body)))
        except CryptoError:
            raise Undeliverable("it was queued under another pass") from None
        # By the lock, since a mail is queued just before its entry is written.
        async with self._book.changing(job.player) as entry:
            pending = entry.pending.address if entry.pending else ""
        to = queued.letter.to
        if to != {"pending": pending, "confirmed": entry.working_address, "former": to}[queued.recipient]:
            raise NotWanted
        try:
            await self._smtp.send(queued.letter)
        except Exception as error:
            if isinstance(error, NoMailbox):
                await self._book.note_refusal(job.player, to)
            if queued.recipient == "pending" and is_last_attempt(job, error):
                async with self._book.changing(job.player) as entry:
                    if entry.pending and entry.pending.address == to:
                        entry.pending.failed = True
            raise
