from fairtable_matchmaking.account_changes import AccountChanges
from fairtable_matchmaking.lobby import Lobby
from fairtable_matchmaking.queues import Queues, index
from fairtable_matchmaking.reactions import ReadyCheck
from fairtable_matchmaking.rpc import MatchmakingRpc
from fairtable_matchmaking.settings import MatchmakingSettings
from fairtable_proto.v1.matchmaking_pb2_grpc import add_MatchmakingServiceServicer_to_server
from fairtable_runtime.process import run
from fairtable_runtime.service import Service


async def wire(service: Service[MatchmakingSettings]) -> None:
    store = service.open_store(index)
    lobby = Lobby()
    queues = Queues(store, service.settings, lobby, service.outages)
    await queues.load()
    await lobby.load(store)
    ready_check = ReadyCheck(queues, lobby)
    engines = {
        name: service.consume(name, store, ready_check.wants, ready_check.react) for name in service.settings.engines
    }
    accounts = AccountChanges(queues)
    service.consume("accounts", store, accounts.wants, accounts.react)
    service.add_task(queues.run)
    service.add_gauge("queued_players", lambda: len(queues.queued))
    service.report_deadlines(lambda: bool(queues.queued))
    service.publish(store)
    service.add_servicer(add_MatchmakingServiceServicer_to_server, MatchmakingRpc(queues, lobby, engines))


if __name__ == "__main__":
    run(wire, MatchmakingSettings)
