from fairtable_domain.renamings import Renamings
from fairtable_proto.v1.pages_pb2_grpc import add_PagesServiceServicer_to_server
from fairtable_proto.v1.tournaments_pb2_grpc import add_TournamentsServiceServicer_to_server
from fairtable_runtime.process import run
from fairtable_runtime.service import Service
from fairtable_runtime.settings import ServiceSettings
from fairtable_runtime.signing_keys import host_key
from fairtable_runtime.storage.scrubber import scrub
from fairtable_tournaments.barred_accounts import BarredAccountHandler
from fairtable_tournaments.calendars.addresses import CalendarAddresses
from fairtable_tournaments.engine_client import EngineClient
from fairtable_tournaments.event_page.pages import EventPages
from fairtable_tournaments.event_page.rpc import PagesRpc
from fairtable_tournaments.listing.pages import TournamentLists
from fairtable_tournaments.outages import TournamentOutages
from fairtable_tournaments.reactions import MatchResultHandler
from fairtable_tournaments.registration.personal_data import AnswersHandler
from fairtable_tournaments.repository import TournamentRepository, index
from fairtable_tournaments.rpc import TournamentsRpc
from fairtable_tournaments.scheduler import Scheduler, is_counting_down
from fairtable_tournaments.series.guest_accounts import GuestAccounts
from fairtable_tournaments.series.repository import SeriesRepository
from fairtable_tournaments.series.wiring import wire_series
from fairtable_tournaments.signed_in_guests import SignedInGuests


async def wire(service: Service[ServiceSettings]) -> None:
    store = service.open_store(index)
    accounts = service.channel("accounts")
    renamings = Renamings(accounts)
    outages = TournamentOutages(store, service.outages, service.settings.open_engines)
    repository = TournamentRepository(
        store, host_key(service.settings), service.settings.open_engines, renamings.by_player, outages
    )
    await repository.reopen()
    await outages.load()
    service.add_task(outages.run)
    service.add_task(lambda: renamings.follow(repository.hear_of_renamings))
    results = MatchResultHandler(store, repository)
    consumers = {e: service.consume(e, store, results.wants, results.react) for e in service.settings.engines}
    engines = EngineClient({engine: service.channel(engine) for engine in service.settings.engines})
    lists = TournamentLists(store, repository)
    service.add_task(lists.catch_up)
    service.add_gauge("open_tournaments", lambda: len(repository.open))
    service.report_deadlines(lambda: any(is_counting_down(each.live) for each in repository.open.values()))
    service.publish(store)
    service.add_task(lambda: scrub(store))
    barred = BarredAccountHandler(store, repository, accounts)
    service.consume("accounts", store, barred.wants, barred.react)
    pages = EventPages(store, repository, accounts)
    service.consume("accounts", store, pages.wants, pages.react, group="pages")
    service.add_servicer(add_PagesServiceServicer_to_server, PagesRpc(repository, pages, accounts))
    calendars = CalendarAddresses(store)
    guest_accounts = GuestAccounts(store)
    await guest_accounts.load()
    series = SeriesRepository(store, repository, guest_accounts.by_guest)
    regulars = wire_series(service, series, pages, renamings.by_player)
    guests = SignedInGuests(store, repository, engines, calendars, guest_accounts)
    service.consume("accounts", store, guests.wants, guests.react, group="guests")
    answers = AnswersHandler(repository, accounts)
    service.consume("accounts", store, answers.wants, answers.react, group="answers")
    service.add_task(Scheduler(repository, engines, barred).run)
    servicer = TournamentsRpc(
        repository, lists, calendars, regulars, accounts, service.channel("review"), engines, consumers
    )
    service.add_servicer(add_TournamentsServiceServicer_to_server, servicer)


if __name__ == "__main__":
    run(wire, ServiceSettings)
