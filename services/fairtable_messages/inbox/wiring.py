"""The inbox's part of the service's wiring."""

from collections.abc import Iterator

from fairtable_domain.renamings import Renamings
from fairtable_messages.chat.blocks import BlockStore
from fairtable_messages.inbox import entries, matches, names
from fairtable_messages.inbox.inbox import Inbox
from fairtable_messages.inbox.producers import Producers
from fairtable_messages.inbox.reactions import InboxReactions
from fairtable_messages.inbox.reading import InboxReading
from fairtable_messages.inbox.rpc import InboxRpc
from fairtable_messages.inbox.upkeep import Upkeep
from fairtable_messages.personal_data import PersonalData
from fairtable_proto.v1.inbox_pb2_grpc import add_InboxServiceServicer_to_server
from fairtable_runtime.service import Service
from fairtable_runtime.settings import ServiceSettings
from fairtable_runtime.storage import EventRecord, EventStore, IndexRow

CONSUMER_GROUP = "inbox"


def index(record: EventRecord) -> Iterator[IndexRow]:
    yield from entries.index(record)
    yield from names.index(record)


def wire(service: Service[ServiceSettings], store: EventStore, personal_data: PersonalData) -> Inbox:
    """Nothing here is derived: a rebuild that read the facts again would forget what was read and what was sent."""
    renamings, engines = Renamings(service.channel("accounts")), service.settings.engines
    notice_names = names.NoticeNames(store, renamings.by_player)
    producers = Producers({engine: service.channel(engine) for engine in engines})
    inbox = Inbox(store, notice_names)
    reactions = InboxReactions(inbox, notice_names, producers, BlockStore(store))
    for producer, wanted, react in (
        *((engine, matches.is_wanted, reactions.follow_matches) for engine in engines),
        ("tournaments", reactions.wants_notices, reactions.take_notices),
        ("review", reactions.wants_notices, reactions.take_notices),
        ("accounts", reactions.wants_sign_ins, reactions.pass_to_accounts),
    ):
        producers.consumers[producer] = service.consume(producer, store, wanted, react, CONSUMER_GROUP)
    reading, upkeep = InboxReading(store, inbox, notice_names), Upkeep(store, inbox, producers)
    service.add_task(upkeep.run)
    service.add_task(lambda: renamings.follow(lambda _: None))
    service.add_servicer(add_InboxServiceServicer_to_server, InboxRpc(inbox, reading, producers, upkeep))
    personal_data.add("inbox", reading)
    return inbox
