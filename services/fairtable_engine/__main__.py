from functools import partial

from fairtable_engine.command_handler import Steward
from fairtable_engine.dealer_client import Dealer
from fairtable_engine.gateways.outages import Timekeeper
from fairtable_engine.gateways.presence import Doorkeeper
from fairtable_engine.match_repository import Hall
from fairtable_engine.reactions import TableOpener
from fairtable_engine.restore_notices import declare_restores
from fairtable_engine.rpc import Engine
from fairtable_engine.signer import Notary
from fairtable_engine.storage import index
from fairtable_proto.v1.engine_pb2_grpc import add_EngineServiceServicer_to_server
from fairtable_runtime.service import Service, run
from fairtable_runtime.signing_keys import RESTORED, check_restored, host_key, successions


async def wire(service: Service) -> None:
    name = service.settings.name
    store = service.open_store(index)
    dealer = Dealer(service.channel("dealer"))
    notary = Notary(host_key(service.settings.data), successions(service.settings.data))
    check_restored(await store.position(RESTORED), notary.successions)
    hall = Hall(store, dealer, notary)
    steward = Steward(hall, dealer)
    timekeeper = Timekeeper(store, hall, steward)
    opener = TableOpener(name, hall)
    await hall.reopen()
    await timekeeper.recall()
    service.before_serving(hall.carry_successions)
    service.before_serving(partial(declare_restores, hall))
    service.keep_running(timekeeper.run)
    service.count("open_matches", lambda: len(hall.open))
    service.publish(store)
    for requester in ("matchmaking", "tournaments"):
        service.follow(requester, store, opener.wants, opener.react)
    engine = Engine(name, hall, steward, timekeeper, notary, Doorkeeper(store))
    service.offer(add_EngineServiceServicer_to_server, engine)


if __name__ == "__main__":
    run(wire)
