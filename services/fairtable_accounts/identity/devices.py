"""Where a person is signed in, and signing out from afar."""

from dataclasses import dataclass
from typing import Any

import orjson

from fairtable_accounts.identity.player import TOKEN_ISSUED, Player
from fairtable_accounts.identity.players import PlayerRepository
from fairtable_domain.devices import device_id, hash_of
from fairtable_proto.v1 import accounts_pb2 as pb
from fairtable_runtime.rpc import ApiError
from fairtable_runtime.storage import EventStore

MOST_LISTED = 100


@dataclass
class DevicesRpc:
    store: EventStore
    players: PlayerRepository

    async def ListDevices(self, request: pb.ListDevicesRequest, context: Any) -> pb.ListDevicesResponse:
        player, own = await self._person(request.token), hash_of(request.token)
        issued = [orjson.loads(entry.body) for entry in await self.store.read(player.id) if entry.topic == TOKEN_ISSUED]
        working = [token for token in reversed(issued) if token["hash"] in player.tokens]
        working.sort(key=lambda token: token["hash"] != own)
        devices = (
            pb.Device(
                id=device_id(token["hash"]),
                kind=pb.DeviceKind(browser=token.get("browser"), system=token.get("system")),
                signed_in_at=token["at"],
            )
            for token in working[:MOST_LISTED]
        )
        return pb.ListDevicesResponse(devices=devices, total=len(working))

    async def EndDevices(self, request: pb.EndDevicesRequest, context: Any) -> pb.EndDevicesResponse:
        async with self.players.changing(await self._person(request.token), request.token) as changes:
            if request.HasField("device"):
                for token_hash in changes.player.tokens:
                    if device_id(token_hash) == request.device:
                        changes.revoke_token(token_hash)
            else:
                changes.revoke_tokens(keep=hash_of(request.token))
            await self.players.commit(changes.entries)
        return pb.EndDevicesResponse()

    async def _person(self, token: str) -> Player:
        if (player := await self.players.by_token(token)).owner:
            raise ApiError("forbidden", "a bot has no devices; its owner manages its tokens", "scope")
        return player
