"""The admins' resets of a player's password that may bear on a match."""

from collections.abc import Sequence

from grpc import aio

from fairtable_api.common import player_of
from fairtable_api.disputes.responses import PasswordReset
from fairtable_domain.notices import DAY
from fairtable_proto.v1.accounts_pb2 import ListPasswordResetsRequest
from fairtable_proto.v1.accounts_pb2_grpc import AccountsServiceStub
from fairtable_proto.v1.engine_pb2 import InspectResponse
from fairtable_record import Event
from fairtable_runtime.asyncutil import now
from fairtable_runtime.rpc import call

BEFORE_MS = 7 * DAY
"""Whoever has a temporary password can change it, and so keep the account for longer than it lasts."""
AFTER_MS = DAY
"""A reset after the end can keep a player from raising a case."""


def events_in(inspection: InspectResponse) -> list[Event]:
    return [Event.stored(line) for line in inspection.record.splitlines()[: inspection.seq]]


class PasswordResets:
    def __init__(self, accounts: aio.Channel) -> None:
        self._accounts = AccountsServiceStub(accounts)

    async def has_any(self, player: str) -> bool:
        request = ListPasswordResetsRequest(player=player, end=now())
        return bool((await call(self._accounts.ListPasswordResets, request)).resets)

    async def around(self, events: Sequence[Event], player: str) -> list[PasswordReset]:
        """The oldest first."""
        end = next((event.at for event in events if event.type == "ended"), now())
        request = ListPasswordResetsRequest(player=player, start=events[0].at - BEFORE_MS, end=end + AFTER_MS)
        return [
            PasswordReset(player=player, at=reset.at, by=player_of(reset.by) if reset.HasField("by") else None)
            for reset in (await call(self._accounts.ListPasswordResets, request)).resets
        ]
