from fairtable_dealer.rpc import DealerRpc
from fairtable_proto.v1.dealer_pb2_grpc import add_DealerServiceServicer_to_server
from fairtable_runtime.process import run
from fairtable_runtime.service import Service
from fairtable_runtime.settings import ServiceSettings


async def wire(service: Service[ServiceSettings]) -> None:
    service.add_servicer(add_DealerServiceServicer_to_server, DealerRpc(service.open_store()))


if __name__ == "__main__":
    run(wire, ServiceSettings)
