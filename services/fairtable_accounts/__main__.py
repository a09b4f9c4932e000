from fairtable_accounts.identity import bot_accounts, current_names, players
from fairtable_accounts.identity.passwords import Passwords
from fairtable_accounts.ratings import events, match_history
from fairtable_accounts.ratings.projector import Rater
from fairtable_accounts.ratings.reactions import Chronicler
from fairtable_accounts.rpc import Accounts
from fairtable_proto.v1.accounts_pb2_grpc import add_AccountsServiceServicer_to_server
from fairtable_runtime.asyncutil import now
from fairtable_runtime.service import Service, run


async def wire(service: Service) -> None:
    store = service.open_store(
        lambda entry: [
            row for part in (players, bot_accounts, match_history, events, current_names) for row in part.index(entry)
        ]
    )
    passwords = Passwords()
    repository, past, rater = players.Register(store, passwords), match_history.History(store), Rater(store)
    chronicler = Chronicler(store)
    engines = [service.follow(engine, store, chronicler.wants, chronicler.react) for engine in service.settings.engines]
    service.keep_running(rater.run)
    service.derive((match_history.ENDING_HEARD, events.RATINGS_REVISED), step=lambda: rater.step(now()))
    service.offer(
        add_AccountsServiceServicer_to_server,
        Accounts(store, passwords, repository, past, rater, engines),
    )


if __name__ == "__main__":
    run(wire)
