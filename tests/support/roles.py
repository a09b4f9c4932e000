"""Accounts and the site's roles on a test platform, without the cost of starting `fairtable admin`."""

import secrets

from fairtable_proto.v1.accounts_pb2 import SetRoleRequest
from fairtable_proto.v1.accounts_pb2_grpc import AccountsServiceStub
from tests.support.rpc import call_service

PASSWORD = "three cats in a row"


async def grant(platform, player_id, role, held=True):
    request = SetRoleRequest(player=player_id, role=role, held=held)
    await call_service(platform, "accounts", AccountsServiceStub, "SetRole", request)


async def member(platform, people, name="Member", *roles):
    """A client with an account, its `id` and `username`, and these roles."""
    client = await people.guest(name)
    client.username = f"member-{secrets.token_hex(5)}"
    opened = await people.http("POST", "accounts", client, {"username": client.username, "password": PASSWORD})
    assert opened.status == 201, opened
    for role in roles:
        await grant(platform, client.id, role)
    return client
