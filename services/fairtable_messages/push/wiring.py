"""Push's part of the service's wiring."""

from fairtable_messages.delivery.delivery import Delivery
from fairtable_messages.personal_data import PersonalData
from fairtable_messages.push.allow_list import AllowList
from fairtable_messages.push.channel import PushChannel
from fairtable_messages.push.keys import SiteKey
from fairtable_messages.push.reactions import DeviceChanges
from fairtable_messages.push.rpc import PushRpc
from fairtable_messages.push.subscriptions import Subscriptions
from fairtable_messages.settings import MessagesSettings
from fairtable_proto.v1.push_pb2_grpc import add_PushServiceServicer_to_server
from fairtable_runtime.service import Service
from fairtable_runtime.storage import EventStore


def wire(
    service: Service[MessagesSettings], store: EventStore, personal_data: PersonalData, delivery: Delivery
) -> None:
    subscriptions, allowed, key = Subscriptions(store), AllowList(service.settings.push_endpoints), SiteKey(store)
    service.on_startup(key.load_or_make)
    personal_data.add("push_subscriptions", subscriptions)
    devices = DeviceChanges(subscriptions)
    accounts = service.consume("accounts", store, devices.wants, devices.react, group="push")
    channel = PushChannel(subscriptions, allowed, key, service.settings.site_url, accounts)
    delivery.add_channel(channel)
    service.add_task(channel.close_at_the_end)
    servicer = PushRpc(subscriptions, allowed, key, channel, delivery.preferences, devices, accounts)
    service.add_servicer(add_PushServiceServicer_to_server, servicer)
