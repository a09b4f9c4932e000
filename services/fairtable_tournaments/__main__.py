from fairtable_proto.v1.tournaments_pb2_grpc import add_TournamentsServiceServicer_to_server
from fairtable_runtime.service import Service, run
from fairtable_runtime.signing_keys import host_key
from fairtable_tournaments.reactions import Results
from fairtable_tournaments.repository import Programme, index
from fairtable_tournaments.rpc import Tournaments
from fairtable_tournaments.scheduler import Secretary


async def wire(service: Service) -> None:
    store = service.open_store(index)
    programme = Programme(store, host_key(service.settings.data))
    await programme.reopen()
    results = Results(store, programme)
    followers = {e: service.follow(e, store, results.wants, results.react) for e in service.settings.engines}
    engines = {engine: service.channel(engine) for engine in service.settings.engines}
    service.keep_running(Secretary(programme, engines).run)
    service.count("open_tournaments", lambda: len(programme.open))
    service.publish(store)
    accounts = service.channel("accounts")
    service.offer(add_TournamentsServiceServicer_to_server, Tournaments(programme, accounts, followers))


if __name__ == "__main__":
    run(wire)
