from functools import partial

from fairtable_proto.v1.review_pb2_grpc import add_ReviewServiceServicer_to_server
from fairtable_record.keys import linked_keys
from fairtable_review.archive import wiring as archive
from fairtable_review.disputes import repository as cases
from fairtable_review.disputes.commands import CaseCommands
from fairtable_review.disputes.engine_client import EngineClient
from fairtable_review.disputes.open_case import CaseOpener
from fairtable_review.disputes.permissions import CasePermissions
from fairtable_review.disputes.reactions import RulingHandler
from fairtable_review.disputes.rpc import ReviewRpc
from fairtable_runtime.service import Service, run
from fairtable_runtime.signing_keys import host_key, successions


async def wire(service: Service) -> None:
    store = service.open_store(lambda entry: (*cases.index(entry), *archive.index(entry)))
    docket, engines, data = cases.CaseRepository(store), service.settings.engines, service.settings.data
    await docket.reopen()
    usher = RulingHandler(docket)
    consumers = {engine: service.consume(engine, store, usher.wants, usher.react) for engine in engines}
    tables = EngineClient({engine: service.channel(engine) for engine in engines}, consumers)
    complaints, tournaments = CaseOpener(docket, tables), service.channel("tournaments")
    hearings = CaseCommands(docket, tables, tournaments, linked_keys(host_key(data).public, successions(data)))
    standing = partial(CasePermissions, service.channel("accounts"), tournaments)
    service.add_gauge("waiting_cases", lambda: len(docket.waiting))
    service.add_task(complaints.run)
    service.add_servicer(add_ReviewServiceServicer_to_server, ReviewRpc(docket, tables, complaints, hearings, standing))
    await archive.wire(service, store)


if __name__ == "__main__":
    run(wire)
