from functools import partial

from fairtable_engine.command_handler import CommandHandler
from fairtable_engine.dealer_client import DealerClient
from fairtable_engine.gateways.outages import OutageTracker
from fairtable_engine.gateways.presence import PresenceLog
from fairtable_engine.match_repository import MatchRepository
from fairtable_engine.reactions import TableOpener
from fairtable_engine.restore_notices import declare_restores
from fairtable_engine.rpc import EngineRpc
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
    notary = Signer(host_key(service.settings), successions(service.settings))
    check_restored(await store.position(RESTORED), notary.successions)
    hall = MatchRepository(store, dealer, notary)
    steward = CommandHandler(hall, dealer)
    timekeeper = OutageTracker(store, hall, steward)
    opener = TableOpener(name, hall)
    await hall.reopen()
    await timekeeper.recall()
    service.on_startup(hall.carry_successions)
    service.on_startup(partial(declare_restores, hall))
    service.add_task(timekeeper.run)
    service.add_gauge("open_matches", lambda: len(hall.open))
    service.publish(store)
    for requester in ("matchmaking", "tournaments"):
        service.consume(requester, store, opener.wants, opener.react)
    engine = EngineRpc(name, hall, steward, timekeeper, notary, PresenceLog(store))
    service.add_servicer(add_EngineServiceServicer_to_server, engine)


if __name__ == "__main__":
    run(wire, ServiceSettings)
