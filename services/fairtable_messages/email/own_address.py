"""What a player does with their address, and the mail that guards their account."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from fairtable_api.delivery import PreferenceChanges
from fairtable_messages.delivery.preferences import PreferenceStore
from fairtable_messages.delivery.wording import say, time_in_words
from fairtable_messages.email.account_mail import AccountMail
from fairtable_messages.email.address_book import AddressBook, Entry, Pending
from fairtable_messages.email.addresses import tidy_address
from fairtable_messages.email.daily_limits import DAY_MS, DailyLimits, Limit
from fairtable_messages.email.letters import Letter, without_links
from fairtable_messages.email.link_tokens import LinkTokens, subject_of
from fairtable_proto.v1.accounts_pb2 import GetProfileRequest
from fairtable_runtime.asyncutil import now
from fairtable_runtime.rpc import ApiError, call

if TYPE_CHECKING:
    from fairtable_proto.v1.accounts_pb2_grpc import AccountsServiceAsyncStub

CONFIRM_WITHIN_MS, SECOND_TAP_MS = DAY_MS, 60_000
CONFIRMATIONS = Limit("confirmations", "confirmation mails for one account", 5, "too_many_confirmations")
CONFIRMATIONS_TO_A_MAILBOX = Limit("confirmations_to_a_mailbox", "confirmation mails to one address", 10)
CONFIRMATIONS_IN_ALL = Limit("site_confirmations", "confirmation mails from this site", 3000, "site_mail_used_up")
PASSWORD_LINKS = Limit("password_links", "password links for one account", 10)
WARNINGS = Limit("warnings", "mails about changes to one account", 10)


@dataclass
class OwnAddress:
    book: AddressBook
    mail: AccountMail
    limits: DailyLimits
    tokens: LinkTokens
    preferences: PreferenceStore
    accounts: "AccountsServiceAsyncStub"
    site_url: str
    site_in_words: Callable[[], str]

    async def set(self, player: str, written: str, language: str) -> None:
        address = tidy_address(written)
        if language:
            await self.preferences.change(player, PreferenceChanges(language=language))
        async with self.book.changing(player) as entry:
            if address == entry.working_address:
                entry.pending = None
                return
            if not entry.pending or entry.pending.address != address:
                entry.pending = Pending(address=address, nonce=secrets.token_hex(16))
            await self._ask_to_confirm(player, entry.pending)

    async def resend(self, player: str) -> None:
        async with self.book.changing(player) as entry:
            if not entry.pending:
                raise ApiError("not_now", "no address is waiting to be confirmed", "nothing_to_confirm")
            await self._ask_to_confirm(player, entry.pending)

    async def _ask_to_confirm(self, player: str, pending: Pending) -> None:
        if now() < pending.asked_at + SECOND_TAP_MS and not pending.failed:
            return
        expires, mailbox = now() + CONFIRM_WITHIN_MS, self.tokens.mailbox(pending.address)
        link = f"{self.site_url}/email/confirm#{self.tokens.issue(player, 'confirm', pending.address, pending.nonce)}"
        letter = await self._letter(player, pending.address, "confirm", link, expires)
        self.limits.check(CONFIRMATIONS, player)
        self.limits.check(CONFIRMATIONS_IN_ALL)
        pending.asked_at, pending.expires_at, pending.failed = now(), expires, False
        # Unsaid, since a refusal would tell that other accounts have asked for this address.
        if not self.limits.left(CONFIRMATIONS_TO_A_MAILBOX, mailbox):
            await self.limits.spend([(CONFIRMATIONS, player)])
            return
        await self.limits.spend(
            [(CONFIRMATIONS, player), (CONFIRMATIONS_TO_A_MAILBOX, mailbox), (CONFIRMATIONS_IN_ALL, "")]
        )
        await self.mail.add(player, "pending", letter, expires)

    async def confirm(self, token: str) -> str:
        """Gives the account's username."""
        async with self.book.changing(player := subject_of(token)) as entry:
            if entry.address and self.tokens.holds(token, "confirm", entry.address, entry.nonce):
                return await self._username(player)
            pending = entry.pending
            if not pending or not self.tokens.holds(token, "confirm", pending.address, pending.nonce):
                raise _dead_link()
            if pending.expires_at <= now():
                raise _dead_link()
            username = await self._username(player)
            if entry.address.lower() != pending.address.lower():
                await self._warn(player, entry, "changed")
            entry.address, entry.nonce, entry.pending = pending.address, pending.nonce, None
            entry.refused = entry.unsubscribed = False
            return username

    async def warn_of_removal(self, player: str, entry: Entry) -> None:
        # Nothing may keep a player from erasing their address.
        with suppress(ApiError):
            await self._warn(player, entry, "removed")

    async def mail_password_link(self, player: str, path: str, expires: int) -> bool:
        if not (address := (await self.book.of(player)).working_address):
            return False
        letter = await self._letter(player, address, "passwordLink", self.site_url + path, expires)
        if not self.limits.left(PASSWORD_LINKS, player):
            return False
        await self.limits.spend([(PASSWORD_LINKS, player)])
        await self.mail.add(player, "confirmed", letter, expires)
        return True

    async def mail_password_changed(self, player: str) -> None:
        async with self.book.changing(player) as entry:
            # Whoever knew the old password may have asked for it, to take the account back later.
            entry.pending = None
        await self._warn(player, entry, "passwordChanged")

    async def _warn(self, player: str, entry: Entry, what: str) -> None:
        if entry.working_address:
            letter = await self._letter(player, entry.address, what, f"{self.site_url}/account", now())
            if self.limits.left(WARNINGS, player):
                await self.limits.spend([(WARNINGS, player)])
                await self.mail.add(player, "former", letter, now() + DAY_MS)

    async def _letter(self, player: str, to: str, what: str, link: str, time: int) -> Letter:
        reader, username = await self.preferences.of(player), await self._username(player)
        words = {
            "site": self.site_in_words(),
            # A confirmation may reach a stranger, and a username may be a web address.
            "username": without_links(username) if what == "confirm" else username,
            "link": link,
            "time": time_in_words(time, reader),
        }
        subject, text = (say(reader.language, f"mail.{what}.{part}", **words) for part in ("subject", "text"))
        return Letter(to=to, language=reader.language, subject=subject, text=text)

    async def _username(self, player: str) -> str:
        profile = await call(self.accounts.GetProfile, GetProfileRequest(player=player))
        if profile.closed or not profile.username:
            raise ApiError("no_account", "an address needs an account; POST /api/v1/accounts opens one")
        return profile.username


def _dead_link() -> ApiError:
    return ApiError("not_now", "this link has expired or was replaced; ask for a new one", "dead_mail_link")
