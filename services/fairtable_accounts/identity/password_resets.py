"""When admins reset a player's password. Whoever does that can act in the player's name, so arbiters are told."""

from dataclasses import dataclass
from typing import Any

import orjson

from fairtable_accounts.identity.player import PASSWORD_RESET
from fairtable_accounts.identity.players import PlayerRepository
from fairtable_proto.v1 import accounts_pb2 as pb
from fairtable_runtime.storage import EventStore

MOST_LISTED = 100


@dataclass
class PasswordResetsRpc:
    store: EventStore
    players: PlayerRepository

    async def ListPasswordResets(
        self, request: pb.ListPasswordResetsRequest, context: Any
    ) -> pb.ListPasswordResetsResponse:
        entries = await self.store.read(request.player)
        resets = [orjson.loads(entry.body) for entry in entries if entry.topic == PASSWORD_RESET]
        answer = pb.ListPasswordResetsResponse()
        for reset in [reset for reset in resets if request.start <= reset["at"] <= request.end][-MOST_LISTED:]:
            admin = (await self.players.by_id(reset["by"])).message() if reset["by"] else None
            answer.resets.add(kind=PASSWORD_RESET, at=reset["at"], by=admin)
        return answer
