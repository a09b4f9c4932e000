from functools import partial
from typing import cast

from fairtable_domain.match_ids import game_of
from fairtable_engine.barred_players import BarredPlayers
from fairtable_engine.command_handler import CommandHandler
from fairtable_engine.dealer_client import DealerClient
from fairtable_engine.gateways.outages import OutageTracker
from fairtable_engine.gateways.presence import PresenceLog
from fairtable_engine.idle_matches import IdleMatches
from fairtable_engine.match_repository import MatchRepository
from fairtable_engine.reactions import TableOpener
from fairtable_engine.restore_notices import record_restores
from fairtable_engine.rpc import EngineRpc
from fairtable_engine.signed_in_guests import SignedInGuests
from fairtable_engine.signer import Signer
from fairtable_engine.storage import index
from fairtable_engine.without_game import EngineWithoutGameRpc
from fairtable_proto.v1.engine_pb2_grpc import EngineServiceServicer, add_EngineServiceServicer_to_server
from fairtable_rules import is_installed
from fairtable_runtime.process import run
from fairtable_runtime.service import Service
from fairtable_runtime.settings import ServiceSettings
from fairtable_runtime.signing_keys import RESTORED, check_restored, host_key, successions


async def wire(service: Service[ServiceSettings]) -> None:
    name = service.settings.name
    store = service.open_store(index, compressed=True)
    signer = Signer(host_key(service.settings), successions(service.settings))
    check_restored(await store.position(RESTORED), signer.successions)
    service.publish(store)
    if not is_installed(game := game_of(name)):
        service.report_missing_game(game)
        servicer = cast(EngineServiceServicer, EngineWithoutGameRpc(game, store, signer))
        service.add_servicer(add_EngineServiceServicer_to_server, servicer)
        return
    dealer = DealerClient(service.channel("dealer"))
    matches = MatchRepository(store, dealer, signer, service.report_game_trouble)
    handler = CommandHandler(matches, dealer, service.outages)
    outages = OutageTracker(store, matches, handler, service.outages)
    opener = TableOpener(name, matches, handler, outages)
    await matches.load_live_matches()
    await outages.load()
    service.on_startup(partial(matches.record_key_changes, then=partial(record_restores, matches)))
    service.add_task(matches.load_slow_matches)
    service.add_task(outages.run)
    service.add_task(IdleMatches(matches, handler).run)
    service.add_gauge("open_matches", lambda: len(matches.open))
    service.report_deadlines(matches.deadline_is_near)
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
