"""Tells other services that a browser has changed hands, so that its pushes end or move."""

from fairtable_accounts.identity.player import Player
from fairtable_domain.devices import device_id, hash_of
from fairtable_proto.v1.facts_pb2 import DeviceReplaced, Fact
from fairtable_runtime.asyncutil import now
from fairtable_runtime.storage import EventRecord

DEVICE_REPLACED = "device_replaced"


def device_replaced(former: Player, former_token: str, account: Player, token: str) -> EventRecord:
    replaced = DeviceReplaced(
        player=former.id,
        device=device_id(hash_of(former_token)),
        new_player=account.id,
        new_device=device_id(hash_of(token)),
        same_person=former.id == account.id or not former.username,
    )
    fact = Fact(at=now(), public_at=now(), device_replaced=replaced)
    return EventRecord(f"device {replaced.new_device}", 1, DEVICE_REPLACED, b"", fact)
