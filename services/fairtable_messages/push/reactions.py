"""A subscription belongs to a device, so it follows what the accounts service says of that device."""

from collections.abc import Sequence

from cachetools import TTLCache

from fairtable_messages.push.subscriptions import Subscriptions
from fairtable_proto.v1.facts_pb2 import Fact
from fairtable_runtime.storage import Tracking


class DeviceChanges:
    def __init__(self, subscriptions: Subscriptions) -> None:
        self._subscriptions = subscriptions
        self.just_ended: TTLCache[str, None] = TTLCache(50_000, ttl=600)
        """A request to subscribe may still be on its way from one of these."""

    def wants(self, fact: Fact) -> bool:
        return fact.WhichOneof("what") in ("device_ended", "device_replaced")

    async def react(self, facts: Sequence[Fact], position: Tracking) -> None:
        async with self._subscriptions.editing(position) as edit:
            for fact in facts:
                if fact.HasField("device_ended"):
                    self.just_ended[fact.device_ended.device] = None
                    await edit.remove(fact.device_ended.player, fact.device_ended.device)
                    continue
                replaced = fact.device_replaced
                for subscription in await edit.of(replaced.player):
                    if subscription.device == replaced.device:
                        await edit.remove(replaced.player, replaced.device)
                        if replaced.same_person:
                            moved = subscription.model_copy(update={"device": replaced.new_device})
                            await edit.add(replaced.new_player, moved)
