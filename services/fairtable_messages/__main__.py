from fairtable_messages.chat import moderation_log
from fairtable_messages.chat.wiring import wire_chat
from fairtable_messages.delivery import wiring as delivery_wiring
from fairtable_messages.email import wiring as email_wiring
from fairtable_messages.inbox import wiring as inbox_wiring
from fairtable_messages.personal_data import wire_personal_data
from fairtable_messages.push import wiring as push_wiring
from fairtable_messages.settings import MessagesSettings
from fairtable_runtime.process import run
from fairtable_runtime.service import Service


async def wire(service: Service[MessagesSettings]) -> None:
    store = service.open_store(lambda record: (*inbox_wiring.index(record), *moderation_log.index(record)))
    personal_data = await wire_personal_data(service, store)
    inbox = inbox_wiring.wire(service, store, personal_data)
    delivery = delivery_wiring.wire(service, store, personal_data, inbox)
    email_wiring.wire(service, store, personal_data, delivery)
    wire_chat(service, store, inbox, personal_data)
    push_wiring.wire(service, store, personal_data, delivery)


if __name__ == "__main__":
    run(wire, MessagesSettings)
