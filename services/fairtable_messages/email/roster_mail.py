"""The queue of personal links on their way to a roster's addresses."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from fairtable_messages.delivery.send_queue import Job, NotWanted, Send, SendQueue
from fairtable_messages.delivery.wording import say
from fairtable_messages.email.letters import Letter, without_links
from fairtable_messages.email.roster_book import RosterBook, State
from fairtable_messages.email.smtp import NoMailbox, SmtpClient, is_last_attempt
from fairtable_messages.email.subscriptions import Subscriptions
from fairtable_proto.v1.accounts_pb2 import GetProfileRequest
from fairtable_proto.v1.tournaments_pb2 import ListInviteesRequest, ListInviteesResponse
from fairtable_record.fingerprints import fingerprint
from fairtable_runtime.asyncutil import now
from fairtable_runtime.rpc import call

if TYPE_CHECKING:
    from fairtable_proto.v1.accounts_pb2_grpc import AccountsServiceAsyncStub
    from fairtable_proto.v1.tournaments_pb2_grpc import TournamentsServiceAsyncStub

SEND_WITHIN_MS = 6 * 3600 * 1000


class RosterMail:
    """A job holds no address and no link. Both are read when it is sent, so a correction meanwhile counts."""

    def __init__(
        self,
        book: RosterBook,
        subscriptions: Subscriptions,
        smtp: SmtpClient,
        accounts: "AccountsServiceAsyncStub",
        tournaments: "TournamentsServiceAsyncStub",
        open_queue: Callable[[Send], SendQueue],
        site_in_words: Callable[[], str],
    ) -> None:
        self._book, self._subscriptions, self._smtp = book, subscriptions, smtp
        self._accounts, self._tournaments, self._site_in_words = accounts, tournaments, site_in_words
        self._queue = open_queue(self._send)

    async def add(self, tournament: str, director: str, language: str, job: str, entrants: Sequence[int]) -> None:
        """One for which the queue has no room shows as failed once its time is up."""
        due, expires = now(), now() + SEND_WITHIN_MS
        await self._queue.add(
            Job(id=job, player=director, target=f"{tournament} {entrant}", body=language, due=due, expires=expires)
            for entrant in entrants
        )

    def words(
        self, language: str, listing: ListInviteesResponse, director: str, name: str, link: str, stop: str
    ) -> tuple[str, str]:
        """The subject and the text. The subject has nothing in it that a director chose."""
        names = {"tournament": listing.name, "director": director, "name": name}
        words = {key: without_links(value) for key, value in names.items()}
        site, join = self._site_in_words(), self._subscriptions.site_url + link
        return (
            say(language, "mail.invitation.subject", site=site),
            say(
                language,
                "mail.invitation.text",
                site=site,
                link=join,
                unsubscribe=stop,
                fingerprint=fingerprint(listing.host_key),
                **words,
            ),
        )

    async def _send(self, jobs: Sequence[Job]) -> None:
        (job,) = jobs
        tournament, number = job.target.split()
        entrant = int(number)
        async with self._book.changing(tournament, entrant) as rows:
            if not (row := rows.get(entrant)) or (row.state, row.job) != ("queued", job.id):
                raise NotWanted

        async def settle(state: State, link: int = 0) -> None:
            async with self._book.changing(tournament, entrant) as rows:
                if (present := rows.get(entrant)) and present.job == job.id:
                    present.state, present.link = state, link

        try:
            letter, link = await self._letter(job, tournament, entrant, row.address)
            await self._smtp.send(letter)
        except NotWanted:
            await settle("unsent")
            raise
        except Exception as error:
            if is_last_attempt(job, error):
                await settle("refused" if isinstance(error, NoMailbox) else "failed")
            raise
        await settle("sent", link)

    async def _letter(self, job: Job, tournament: str, entrant: int, to: str) -> tuple[Letter, int]:
        listing = await call(
            self._tournaments.ListInvitees, ListInviteesRequest(tournament=tournament, entrant=entrant)
        )
        director = await call(self._accounts.GetProfile, GetProfileRequest(player=job.player))
        # So a ban stops what a director has queued.
        may_send = job.player in listing.directors and not director.banned and not director.closed
        if not may_send or listing.over or not listing.invitees or await self._subscriptions.opted_out([to]):
            raise NotWanted
        (invitee,), stop = listing.invitees, self._subscriptions.link_for_invitations(to)
        link = f"/t/{tournament}/join#{invitee.code}"
        subject, text = self.words(job.body, listing, director.username, invitee.name, link, stop)
        return Letter(to=to, language=job.body, subject=subject, text=text, unsubscribe=stop), invitee.link
