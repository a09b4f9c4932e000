from fairtable_domain.renamings import Renamings
from fairtable_proto.v1.tournaments_pb2_grpc import add_TournamentsServiceServicer_to_server
from fairtable_runtime.process import run
from fairtable_runtime.service import Service
from fairtable_runtime.settings import ServiceSettings
from fairtable_runtime.signing_keys import host_key
from fairtable_tournaments.barred_accounts import BarredAccountHandler
from fairtable_tournaments.engine_client import EngineClient
from fairtable_tournaments.listing.pages import TournamentLists
from fairtable_tournaments.reactions import MatchResultHandler
from fairtable_tournaments.repository import TournamentRepository, index
from fairtable_tournaments.rpc import TournamentsRpc
from fairtable_tournaments.scheduler import Scheduler
from fairtable_tournaments.signed_in_guests import SignedInGuests


async def wire(service: Service[ServiceSettings]) -> None:
    store = service.open_store(index)
    accounts = service.channel("accounts")
    renamings = Renamings(accounts)
    repository = TournamentRepository(
        store, host_key(service.settings), service.settings.open_engines, renamings.by_player
    )
    await repository.reopen()
    service.add_task(lambda: renamings.follow(repository.hear_of_renamings))
    results = MatchResultHandler(store, repository)
    consumers = {e: service.consume(e, store, results.wants, results.react) for e in service.settings.engines}
    engines = EngineClient({engine: service.channel(engine) for engine in service.settings.engines})
    lists = TournamentLists(store, repository)
    service.add_task(lists.catch_up)
    service.add_gauge("open_tournaments", lambda: len(repository.open))
    service.publish(store)
    barred = BarredAccountHandler(store, repository, accounts)
    service.consume("accounts", store, barred.wants, barred.react)
    service.add_task(barred.run)
    guests = SignedInGuests(store, repository, engines)
    service.consume("accounts", store, guests.wants, guests.react, group="guests")
    service.add_task(Scheduler(repository, engines, barred).run)
    servicer = TournamentsRpc(repository, lists, accounts, service.channel("review"), engines, consumers)
    service.add_servicer(add_TournamentsServiceServicer_to_server, servicer)


if __name__ == "__main__":
    run(wire, ServiceSettings)
