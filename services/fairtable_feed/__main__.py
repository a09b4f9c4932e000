from fairtable_feed.commentary import Commentary
from fairtable_feed.frame_store import FrameStore
from fairtable_feed.reactions import FRAME_STORED, FrameRecorder
from fairtable_feed.rpc import FeedRpc
from fairtable_proto.v1.feed_pb2_grpc import add_FeedServiceServicer_to_server
from fairtable_runtime.process import run
from fairtable_runtime.service import Service
from fairtable_runtime.settings import ServiceSettings


async def wire(service: Service[ServiceSettings]) -> None:
    store = service.open_store(compressed=True)
    frames = FrameStore(store)
    recorder = FrameRecorder(store, frames)
    engines = {
        engine: service.consume(engine, store, recorder.wants, recorder.react, every_move=True)
        for engine in service.settings.engines
    }
    service.derive((FRAME_STORED,))
    commentary = Commentary({engine: service.channel(engine) for engine in service.settings.engines})
    service.add_servicer(add_FeedServiceServicer_to_server, FeedRpc(frames, engines, commentary))


if __name__ == "__main__":
    run(wire, ServiceSettings)
