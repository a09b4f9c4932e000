from fairtable_feed.commentary import Commentary
from fairtable_feed.frame_store import Reels
from fairtable_feed.reactions import HEARD, Projectionist
from fairtable_feed.rpc import Feed
from fairtable_proto.v1.feed_pb2_grpc import add_FeedServiceServicer_to_server
from fairtable_runtime.service import Service, run


async def wire(service: Service) -> None:
    store = service.open_store()
    reels = Reels(store)
    projectionist = Projectionist(store, reels)
    engines = {
        engine: service.follow(engine, store, projectionist.wants, projectionist.react)
        for engine in service.settings.engines
    }
    service.derive((HEARD,))
    commentary = Commentary({engine: service.channel(engine) for engine in service.settings.engines})
    service.offer(add_FeedServiceServicer_to_server, Feed(reels, engines, commentary))


if __name__ == "__main__":
    run(wire)
