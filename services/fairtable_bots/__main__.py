from fairtable_bots.analysis import Analyser
from fairtable_bots.fair_play.position_notes import PositionNotes
from fairtable_bots.fair_play.report import FairPlayReports
from fairtable_bots.house_players import HousePlayers
from fairtable_bots.reactions import BotSeatHandler, index
from fairtable_bots.rpc import BotsRpc
from fairtable_bots.worker_process import MOST_MOVES_WAITING, MOST_POSITIONS_WAITING, WorkerProcess
from fairtable_proto.v1.bots_pb2_grpc import add_BotsServiceServicer_to_server
from fairtable_runtime.process import run
from fairtable_runtime.service import Service
from fairtable_runtime.settings import ServiceSettings


async def wire(service: Service[ServiceSettings]) -> None:
    store, engines = service.open_store(index), service.settings.engines
    # Two, so that no amount of analysis keeps a bot from its move.
    playing, analysing = WorkerProcess(MOST_MOVES_WAITING), WorkerProcess(MOST_POSITIONS_WAITING)
    notes = PositionNotes(store)
    await notes.load()
    house = HousePlayers({engine: service.channel(engine) for engine in engines}, playing, notes)
    seats = BotSeatHandler(store, house)
    await seats.load()
    for engine in engines:
        service.consume(engine, store, seats.wants, seats.react)
    service.add_gauge("waiting_thoughts", lambda: playing.waiting + analysing.waiting)
    for task in (playing.run, analysing.run, house.run, notes.run):
        service.add_task(task)
    analyser = Analyser(analysing, notes)
    reports = FairPlayReports(analysing, analyser.match_shares, notes)
    service.add_servicer(add_BotsServiceServicer_to_server, BotsRpc(analyser, reports, service.channel("feed")))


if __name__ == "__main__":
    run(wire, ServiceSettings)
