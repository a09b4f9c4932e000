from functools import partial

from fairtable_engine.barred_players import BarredPlayers
from fairtable_engine.command_handler import CommandHandler
from fairtable_engine.dealer_client import DealerClient
from fairtable_engine.gateways.outages import OutageTracker
from fairtable_engine.gateways.presence import PresenceLog
from fairtable_engine.match_repository import MatchRepository
from fairtable_engine.reactions import TableOpener
from fairtable_engine.restore_notices import record_restores
from fairtable_engine.rpc import EngineRpc
from fairtable_engine.signed_in_guests import SignedInGuests
from fairtable_engine.signer import Signer
from fairtable_engine.storage import index
from fairtable_proto.v1.engine_pb2_grpc import add_EngineServiceServicer_to_server
from fairtable_runtime.process import run
from fairtable_runtime.service import Service
from fairtable_runtime.settings import ServiceSettings
from fairtable_runtime.signing_keys import RESTORED, check_restored, host_key, successions


async def wire(service: Service[ServiceSettings]) -> None:
    name = service.settings.name
    store = service.open_store(index)
    dealer = DealerClient(service.channel("dealer"))
    signer = Signer(host_key(service.settings), successions(service.settings))
    check_restored(await store.position(RESTORED), signer.successions)
    matches = MatchRepository(store, dealer, signer)
    handler = CommandHandler(matches, dealer)
    outages = OutageTracker(store, matches, handler)
    opener = TableOpener(name, matches)
    await matches.load_open_matches()
    await outages.load()
    service.on_startup(matches.record_key_changes)
    service.on_startup(partial(record_restores, matches))
    service.add_task(outages.run)
    service.add_gauge("open_matches", lambda: len(matches.open))
    service.publish(store)
    for requester in ("matchmaking", "tournaments"):
        service.consume(requester, store, opener.wants, opener.react)
    barred = BarredPlayers(store, matches, handler, outages, service.channel("accounts"))
    service.consume("accounts", store, barred.wants, barred.react)
    service.add_task(barred.run)
    guests = SignedInGuests(store, matches, handler, outages)
    service.consume("accounts", store, guests.wants, guests.react, group="guests")
    engine = EngineRpc(name, matches, handler, outages, signer, PresenceLog(store), barred)
    service.add_servicer(add_EngineServiceServicer_to_server, engine)


if __name__ == "__main__":
    run(wire, ServiceSettings)
