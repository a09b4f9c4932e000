"""All that has happened to an account, for its player and for admins. Only listed fields leave, so no hash does."""

import orjson

from fairtable_accounts.identity.player import TOKEN_ISSUED, TOKEN_REVOKED
from fairtable_accounts.identity.players import PlayerRepository
from fairtable_proto.v1 import accounts_pb2 as pb
from fairtable_proto.v1.common_pb2 import Player
from fairtable_runtime.storage.event_store import EventStore

_DETAILS = ("name", "username", "role", "why")


async def audit_log(store: EventStore, players: PlayerRepository, id: str, reader: str) -> pb.GetDossierResponse:
    if reader != id:
        async with players.as_admin(reader, "read another's account"):
            pass
    player, events, tokens = await players.player(id), [], dict[str, pb.TokenDates]()
    for entry in await store.read(id):
        data = orjson.loads(entry.body)
        if entry.topic == TOKEN_ISSUED:
            tokens[data["hash"]] = pb.TokenDates(issued_at=data["at"])
        elif entry.topic == TOKEN_REVOKED:
            tokens[data["hash"]].revoked_at = data["at"]
        else:
            actor = await players.player(by) if (by := data.get("by", id)) else None
            details = {} if player.closed else {key: data[key] for key in _DETAILS if data.get(key)}
            named = Player(id=actor.id, name=actor.username or actor.name) if actor else None
            events.append(pb.AccountEvent(kind=entry.topic, at=data["at"], by=named, details=details))
    return pb.GetDossierResponse(events=events, tokens=tokens.values())
