from fairtable_accounts.identity import current_names, older_names, players, roles
from fairtable_accounts.identity.passwords import Passwords
from fairtable_accounts.ratings import events, match_history
from fairtable_accounts.ratings.leaderboard import RatingIndex
from fairtable_accounts.ratings.projector import RatingProjector
from fairtable_accounts.ratings.reactions import EndingRecorder
from fairtable_accounts.rpc import AccountsRpc
from fairtable_proto.v1.accounts_pb2_grpc import add_AccountsServiceServicer_to_server
from fairtable_runtime.asyncutil import now
from fairtable_runtime.process import run
from fairtable_runtime.service import Service
from fairtable_runtime.settings import ServiceSettings


async def wire(service: Service[ServiceSettings]) -> None:
    indexed = (players, roles, match_history, events, current_names)
    store = service.open_store(lambda entry: [row for part in indexed for row in part.index(entry)])
    results, projector = EndingRecorder(store), RatingProjector(store)
    engines = [service.consume(engine, store, results.wants, results.react) for engine in service.settings.engines]
    service.add_task(projector.run)
    service.derive((match_history.ENDING_RECEIVED, events.RATINGS_REVISED), step=lambda: projector.step(now()))
    service.publish(store)
    repository = players.PlayerRepository(store)
    service.add_task(lambda: older_names.catch_up(store, repository))
    servicer = AccountsRpc(
        store=store,
        players=repository,
        passwords=Passwords(),
        leaderboard=RatingIndex(store),
        history=match_history.MatchHistory(store),
        projector=projector,
        engines=engines,
    )
    service.add_servicer(add_AccountsServiceServicer_to_server, servicer)


if __name__ == "__main__":
    run(wire, ServiceSettings)
