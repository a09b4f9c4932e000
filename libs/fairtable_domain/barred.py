"""Asks the accounts service who is banned or closed now. The ban that a fact tells of may have been lifted since."""

from collections.abc import Iterable

from grpc import aio

from fairtable_proto.v1.accounts_pb2 import Barring, ListBarredRequest
from fairtable_proto.v1.accounts_pb2_grpc import AccountsServiceStub
from fairtable_runtime.rpc import call

ASKED_AT_ONCE = 200
BANNED, CLOSED = "banned", "account_closed"


async def barred_among(accounts: aio.Channel, players: Iterable[str]) -> dict[str, Barring]:
    asked, barred = sorted(players), dict[str, Barring]()
    for start in range(0, len(asked), ASKED_AT_ONCE):
        request = ListBarredRequest(players=asked[start : start + ASKED_AT_ONCE])
        barred |= (await call(AccountsServiceStub(accounts).ListBarred, request, wait_for_ready=False)).barred
    return barred
