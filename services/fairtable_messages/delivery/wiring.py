"""Delivery's part of the service's wiring."""

from fairtable_messages.delivery.delivery import Delivery
from fairtable_messages.inbox.inbox import Inbox
from fairtable_messages.personal_data import PersonalData
from fairtable_runtime.service import Service
from fairtable_runtime.settings import ServiceSettings
from fairtable_runtime.storage import EventStore


def wire(service: Service[ServiceSettings], store: EventStore, personal_data: PersonalData, inbox: Inbox) -> Delivery:
    delivery = Delivery(service, store, inbox)
    personal_data.add("notice_preferences", delivery)
    personal_data.on_sign_in(delivery.preferences.hand_over)
    return delivery
