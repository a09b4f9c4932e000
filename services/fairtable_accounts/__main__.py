from fairtable_accounts.identity import bot_accounts, current_names, players
from fairtable_accounts.identity.passwords import Passwords
from fairtable_accounts.ratings import events, match_history
from fairtable_accounts.ratings.projector import RatingProjector
from fairtable_accounts.ratings.reactions import MatchResultHandler
from fairtable_accounts.rpc import AccountsRpc
from fairtable_proto.v1.accounts_pb2_grpc import add_AccountsServiceServicer_to_server
from fairtable_runtime.asyncutil import now
from fairtable_runtime.process import run
from fairtable_runtime.service import Service
from fairtable_runtime.settings import ServiceSettings


async def wire(service: Service[ServiceSettings]) -> None:
    store = service.open_store(
        lambda entry: [
            row for part in (players, bot_accounts, match_history, events, current_names) for row in part.index(entry)
        ]
    )
    passwords = Passwords()
    repository, history, projector = (
        players.PlayerRepository(store, passwords),
        match_history.MatchHistory(store),
        RatingProjector(store),
    )
    results = MatchResultHandler(store)
    engines = [service.consume(engine, store, results.wants, results.react) for engine in service.settings.engines]
    service.add_task(projector.run)
    service.derive((match_history.ENDING_RECEIVED, events.RATINGS_REVISED), step=lambda: projector.step(now()))
    service.add_servicer(
        add_AccountsServiceServicer_to_server,
        AccountsRpc(store, passwords, repository, history, projector, engines),
    )


if __name__ == "__main__":
    run(wire, ServiceSettings)
