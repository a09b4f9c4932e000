"""Requests for password links. They are worked off after their answer, so its time cannot tell who has an address."""

from fairtable_gateway.http.dependencies import Backends
from fairtable_proto.v1.accounts_pb2 import FindPlayerRequest, IssuePasswordLinkRequest, WithdrawPasswordLinkRequest
from fairtable_proto.v1.email_pb2 import FindAddressOwnersRequest, GetAddressRequest, MailPasswordLinkRequest
from fairtable_runtime.asyncutil import BatchQueue
from fairtable_runtime.retries import report_if_permanent
from fairtable_runtime.rpc import ApiError, call

MOST_WAITING = 2000
PAGE = "/account/reset"


async def address_stamp(backends: Backends, player: str) -> str:
    """It changes when their address does. Empty if they have none."""
    return (await call(backends.email.GetAddress, GetAddressRequest(player=player))).own.stamp


class LinkRequests:
    def __init__(self, backends: Backends) -> None:
        self._backends = backends
        self._waiting: BatchQueue[str] = BatchQueue(MOST_WAITING)

    def add(self, account: str) -> None:
        if not self._waiting.put(account):
            raise ApiError("full", "too many password links are waiting to be sent; try again in a moment")

    async def run(self) -> None:
        while True:
            for account in await self._waiting.take(1):
                try:
                    for player in await self._players_named(account):
                        await self._mail_link(player)
                except ApiError as error:
                    if error.code != "no_such_player":
                        report_if_permanent("mail a password link", error)

    async def _players_named(self, account: str) -> list[str]:
        if "@" in account:
            owners = await call(self._backends.email.FindAddressOwners, FindAddressOwnersRequest(address=account))
            return list(owners.players)
        return [(await call(self._backends.accounts.FindPlayer, FindPlayerRequest(username=account))).player.id]

    async def _mail_link(self, player: str) -> None:
        accounts = self._backends.accounts
        if not (stamp := await address_stamp(self._backends, player)):
            return
        link = await call(accounts.IssuePasswordLink, IssuePasswordLinkRequest(player=player, address_stamp=stamp))
        if not link.secret:
            return
        # A browser does not send the fragment, so no proxy can log it.
        mail = MailPasswordLinkRequest(player=player, path=f"{PAGE}#{link.secret}", expires_at=link.expires_at)
        queued = False
        try:
            queued = (await call(self._backends.email.MailPasswordLink, mail)).queued
        finally:
            # Or it would count as one that the player has, and hold back the next.
            if not queued:
                await call(accounts.WithdrawPasswordLink, WithdrawPasswordLinkRequest(secret=link.secret))
