"""A director mails the personal links: who may, to whom, and how many."""

import secrets
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from fairtable_api.mailing import Mailing, MailingRow, MailingStatus, MailPreview
from fairtable_messages.email.address_book import AddressBook
from fairtable_messages.email.addresses import tidy_address
from fairtable_messages.email.daily_limits import Charge, DailyLimits, Limit
from fairtable_messages.email.link_tokens import LinkTokens
from fairtable_messages.email.roster_book import RosterBook, RosterRow, Rows, follow_entries
from fairtable_messages.email.roster_mail import SEND_WITHIN_MS, RosterMail
from fairtable_messages.email.subscriptions import Subscriptions
from fairtable_pictures.messages import MESSAGES
from fairtable_proto.v1.accounts_pb2 import GetProfileRequest
from fairtable_proto.v1.tournaments_pb2 import Invitee, ListInviteesRequest, ListInviteesResponse, RosterAddress
from fairtable_runtime.asyncutil import now
from fairtable_runtime.rpc import ApiError, call

if TYPE_CHECKING:
    from fairtable_proto.v1.accounts_pb2_grpc import AccountsServiceAsyncStub
    from fairtable_proto.v1.tournaments_pb2_grpc import TournamentsServiceAsyncStub

SECOND_TAP_MS = 60_000


class Allowance(NamedTuple):
    event: Limit
    director: Limit
    mailbox: Limit
    site: Limit


def _allowance(kind: str, event: int, director: int, mailbox: int, site: int) -> Allowance:
    return Allowance(
        Limit(f"{kind} event", "mailed links for one tournament", event, "too_many_links"),
        Limit(f"{kind} director", "mailed links from one director", director, "too_many_links"),
        Limit(f"{kind} mailbox", "mailed links to one address", mailbox, "too_many_to_address"),
        Limit(f"{kind} site", "mailed links from this site", site, "site_mail_used_up"),
    )


# Counted apart, since anybody can direct a tournament and must not use up what approved organisers need.
FOR_ANYONE = _allowance("links", event=100, director=150, mailbox=5, site=1000)
FOR_APPROVED = _allowance("approved links", event=3000, director=5000, mailbox=10, site=20_000)


class Asked(NamedTuple):
    tournament: str
    director: str
    language: str


@dataclass
class _Roster:
    listing: ListInviteesResponse
    rows: Rows
    username: str
    allowance: Allowance
    sender: str
    """The mailbox of the director's confirmed address, if any. Accounts that share it share an allowance."""


@dataclass
class RosterMailing:
    book: RosterBook
    mail: RosterMail
    addresses: AddressBook
    subscriptions: Subscriptions
    limits: DailyLimits
    tokens: LinkTokens
    accounts: "AccountsServiceAsyncStub"
    tournaments: "TournamentsServiceAsyncStub"

    async def read(self, asked: Asked) -> Mailing:
        async with self._open(asked) as roster:
            return await self._view(asked, roster)

    async def set_addresses(self, asked: Asked, given: Iterable[RosterAddress], from_file: bool) -> Mailing:
        """What a file has in place of an address is kept, for the director to correct."""
        async with self._open(asked) as roster:
            for one in given:
                if not from_file:
                    _check_invitee(roster, one.entrant)
                try:
                    row = RosterRow(address=tidy_address(one.address) if one.address else "")
                except ApiError:
                    if not from_file:
                        raise
                    row = RosterRow(address=one.address, state="invalid")
                old = roster.rows.get(one.entrant)
                if not row.address:
                    roster.rows.pop(one.entrant, None)
                # A file that is read again must not undo a correction with the mistake.
                elif not old or (old.address != row.address and (row.state != "invalid" or old.state == "invalid")):
                    roster.rows[one.entrant] = row
            follow_entries(roster.rows, roster.listing)
            return await self._view(asked, roster)

    async def send(self, asked: Asked, entrant: int) -> Mailing:
        """To one entrant, or with 0 to all who are due. It sends as many as the limits allow."""
        async with self._open(asked) as roster:
            if not roster.sender:
                raise ApiError("forbidden", "confirm an email address of your own first", "confirm_address_first")
            view = await self._view(asked, roster)
            if entrant:
                _check_invitee(roster, entrant)
                wanted = [row.number for row in view.rows if row.number == entrant and _is_sent_again(row)]
            else:
                wanted = [row.number for row in view.rows if row.due]
            if taken := await self._within_limits(asked, roster, wanted):
                job = secrets.token_hex(8)
                await self.mail.add(asked.tournament, asked.director, asked.language, job, taken)
                for number in taken:
                    roster.rows[number] = RosterRow(
                        address=roster.rows[number].address, state="queued", job=job, at=now()
                    )
            return await self._view(asked, roster)

    async def _within_limits(self, asked: Asked, roster: _Roster, wanted: list[int]) -> list[int]:
        taken, refusal, counts = [], None, []
        for number in wanted:
            mailbox = roster.allowance.mailbox, self.tokens.mailbox(roster.rows[number].address)
            charges = [*_shared_charges(asked, roster), mailbox]
            try:
                for charge in charges:
                    self.limits.check(*charge)
            except ApiError as error:
                refusal = error
                continue
            counts += self.limits.count(charges)
            taken.append(number)
        if refusal and not taken:
            raise refusal
        await self.limits.save(counts)
        return taken

    @asynccontextmanager
    async def _open(self, asked: Asked) -> AsyncIterator[_Roster]:
        if asked.language not in MESSAGES:
            raise ApiError("invalid", f"language: the site speaks {', '.join(MESSAGES)}")
        profile = await call(self.accounts.GetProfile, GetProfileRequest(player=asked.director))
        own = (await self.addresses.of(asked.director)).working_address
        async with self.book.changing(asked.tournament) as rows:
            # Under the lock, or an older listing could drop the addresses of a roster that was just imported.
            listing = await call(self.tournaments.ListInvitees, ListInviteesRequest(tournament=asked.tournament))
            if asked.director not in listing.directors:
                raise ApiError("forbidden", "in this tournament that is for its directors")
            follow_entries(rows, listing)
            approved = listing.approved or {"admin", "organiser"} & set(profile.roles)
            allowance = FOR_APPROVED if approved else FOR_ANYONE
            yield _Roster(listing, rows, profile.username, allowance, own and self.tokens.mailbox(own))

    async def _view(self, asked: Asked, roster: _Roster) -> Mailing:
        opted_out = await self.subscriptions.opted_out([row.address for row in roster.rows.values()])
        invitees = [] if roster.listing.over else roster.listing.invitees
        rows = [_row_view(invitee, roster.rows.get(invitee.number), opted_out) for invitee in invitees]
        name = next((row.name for row in rows if row.due), rows[0].name if rows else "…")
        link = f"/t/{asked.tournament}/join#…"
        subject, text = self.mail.words(asked.language, roster.listing, roster.username, name, link, "…")
        return Mailing(
            rows=rows,
            may_send=bool(roster.sender),
            left_today=min(self.limits.left(*charge) for charge in _shared_charges(asked, roster)),
            preview=MailPreview(subject=subject, text=text),
        )


def _shared_charges(asked: Asked, roster: _Roster) -> list[Charge]:
    allowance = roster.allowance
    # By account as well, or a new address would bring a new allowance.
    directors = [(allowance.director, who) for who in (asked.director, roster.sender) if who]
    return [(allowance.event, asked.tournament), *directors, (allowance.site, "")]


def _check_invitee(roster: _Roster, entrant: int) -> None:
    if roster.listing.over:
        raise ApiError("not_now", "this tournament is over, and its addresses are erased", "mailing_over")
    if all(invitee.number != entrant for invitee in roster.listing.invitees):
        raise ApiError("no_such_entrant", f"there is no entrant {entrant} with a personal link")


def _is_sent_again(row: MailingRow) -> bool:
    """False for a second tap."""
    if row.status in ("no_address", "invalid", "opted_out"):
        raise ApiError("not_now", "this entrant has no address that the link can go to", "no_usable_address")
    return row.status != "queued" and not (row.status == "sent" and now() < (row.sent_at or 0) + SECOND_TAP_MS)


def _row_view(invitee: Invitee, row: RosterRow | None, opted_out: set[str]) -> MailingRow:
    status: MailingStatus = row.state if row else "no_address"
    if row and row.address in opted_out:
        status = "opted_out"
    elif row and status == "queued" and row.at + SEND_WITHIN_MS < now():
        status = "failed"
    elif row and status == "sent" and row.link != invitee.link:
        status = "renewed"
    return MailingRow(
        number=invitee.number,
        name=invitee.name,
        address=row.address if row else None,
        status=status,
        sent_at=row.at if row and row.state == "sent" else None,
        opened=invitee.claimed,
        due=status in ("unsent", "failed", "renewed") and not invitee.claimed and not invitee.out,
    )
