from fairtable_accounts.identity import current_names, older_names, players, roles
from fairtable_accounts.identity.passwords import Passwords
from fairtable_accounts.ratings import events, match_history
from fairtable_accounts.ratings.leaderboard import RatingIndex
from fairtable_accounts.ratings.projector import RatingProjector
from fairtable_accounts.ratings.reactions import EndingRecorder
from fairtable_accounts.recovery import links
from fairtable_accounts.rpc import AccountsRpc
from fairtable_accounts.site import admin_log, invitations, player_search
from fairtable_accounts.site.rpc import SiteRpc
from fairtable_accounts.site.settings import SiteRepository
from fairtable_domain.site_games import games_with_data
from fairtable_proto.v1.accounts_pb2_grpc import add_AccountsServiceServicer_to_server
from fairtable_proto.v1.site_pb2_grpc import add_SiteServiceServicer_to_server
from fairtable_runtime.asyncutil import now
from fairtable_runtime.process import run
from fairtable_runtime.service import Service
from fairtable_runtime.settings import ServiceSettings


async def wire(service: Service[ServiceSettings]) -> None:
    indexed = (players, roles, match_history, events, current_names, links, invitations, player_search, admin_log)
    store = service.open_store(lambda entry: [row for part in indexed for row in part.index(entry)])
    results, projector = EndingRecorder(store), RatingProjector(store)
    engines = [service.consume(engine, store, results.wants, results.react) for engine in service.settings.engines]
    service.add_task(projector.projection.run)
    service.derive((match_history.ENDING_RECEIVED, events.RATINGS_REVISED), step=lambda: projector.step(now()))
    service.publish(store)
    repository = players.PlayerRepository(store)
    service.add_task(lambda: older_names.catch_up(store, repository))
    site, site_invitations = SiteRepository(store), invitations.Invitations(store)
    service.on_startup(site.load)
    site_servicer = SiteRpc(store, repository, site, site_invitations, admin_log.AdminLog(store, repository))
    service.add_servicer(add_SiteServiceServicer_to_server, site_servicer)
    servicer = AccountsRpc(
        store=store,
        players=repository,
        passwords=Passwords(),
        site=site,
        invitations=site_invitations,
        leaderboard=RatingIndex(store),
        history=match_history.MatchHistory(store),
        projector=projector,
        engines=engines,
        games=games_with_data(service.settings.engines),
    )
    service.add_servicer(add_AccountsServiceServicer_to_server, servicer)


if __name__ == "__main__":
    run(wire, ServiceSettings)
