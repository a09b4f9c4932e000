from fairtable_bots.analysis import Analyst
from fairtable_bots.house_players import House
from fairtable_bots.reactions import Lookout, index
from fairtable_bots.rpc import Bots
from fairtable_bots.worker_process import Thinker
from fairtable_proto.v1.bots_pb2_grpc import add_BotsServiceServicer_to_server
from fairtable_runtime.service import Service, run


async def wire(service: Service) -> None:
    store, engines = service.open_store(index), service.settings.engines
    # Two, so that no amount of analysis keeps a bot from its move.
    playing, judging = Thinker(most_waiting=200), Thinker(most_waiting=50)
    house = House({engine: service.channel(engine) for engine in engines}, playing)
    lookout = Lookout(store, house)
    await lookout.reopen()
    for engine in engines:
        service.follow(engine, store, lookout.wants, lookout.react)
    service.count("waiting_thoughts", lambda: playing.waiting + judging.waiting)
    for duty in (playing.run, judging.run, house.run):
        service.keep_running(duty)
    service.offer(add_BotsServiceServicer_to_server, Bots(Analyst(judging), service.channel("feed")))


if __name__ == "__main__":
    run(wire)
