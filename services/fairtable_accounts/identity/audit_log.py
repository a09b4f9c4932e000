"""All that has happened to an account, for its player and for admins. Only listed fields leave, so no hash does."""

from dataclasses import dataclass
from typing import Any

import orjson

from fairtable_accounts.identity.player import TOKEN_ISSUED, TOKEN_REVOKED
from fairtable_accounts.identity.players import PlayerRepository
from fairtable_accounts.identity.roles import as_admin
from fairtable_proto.v1 import accounts_pb2 as pb
from fairtable_proto.v1 import common_pb2
from fairtable_runtime.storage import EventStore

_DETAILS = ("name", "username", "role", "why")


@dataclass
class AuditLogRpc:
    store: EventStore
    players: PlayerRepository

    async def GetDossier(self, request: pb.GetDossierRequest, context: Any) -> pb.GetDossierResponse:
        if request.reader != request.player:
            async with as_admin(self.players, request.reader, "read another's account"):
                pass
        player, events, tokens = await self.players.by_id(request.player), [], dict[str, pb.TokenDates]()
        for entry in await self.store.read(player.id):
            data = orjson.loads(entry.body)
            if entry.topic == TOKEN_ISSUED:
                tokens[data["hash"]] = pb.TokenDates(
                    issued_at=data["at"], browser=data.get("browser"), system=data.get("system")
                )
            elif entry.topic == TOKEN_REVOKED:
                tokens[data["hash"]].revoked_at = data["at"]
            else:
                actor = await self.players.by_id(by) if (by := data.get("by", player.id)) else None
                details = {} if player.closed else {key: data[key] for key in _DETAILS if data.get(key)}
                named = common_pb2.Player(id=actor.id, name=actor.username or actor.name) if actor else None
                events.append(pb.AccountEvent(kind=entry.topic, at=data["at"], by=named, details=details))
        return pb.GetDossierResponse(events=events, tokens=tokens.values())
