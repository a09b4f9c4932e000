from functools import partial

from fairtable_proto.v1.review_pb2_grpc import add_ReviewServiceServicer_to_server
from fairtable_record.keys import linked_keys
from fairtable_review.archive import wiring as archive
from fairtable_review.archive.match_index import MatchIndex
from fairtable_review.disputes import repository
from fairtable_review.disputes.commands import CaseCommands
from fairtable_review.disputes.deprecated_rpc import ReviewRpcWithAdapters
from fairtable_review.disputes.engine_client import EngineClient
from fairtable_review.disputes.fair_play import FairPlayEvidence
from fairtable_review.disputes.lockouts import Lockouts
from fairtable_review.disputes.open_case import CaseOpener
from fairtable_review.disputes.password_resets import PasswordResets
from fairtable_review.disputes.permissions import CasePermissions
from fairtable_review.disputes.reactions import RulingHandler
from fairtable_review.settings import ReviewSettings
from fairtable_runtime.environment import milliseconds
from fairtable_runtime.process import run
from fairtable_runtime.service import Service
from fairtable_runtime.signing_keys import host_key, successions


async def wire(service: Service[ReviewSettings]) -> None:
    store = service.open_store(lambda entry: (*repository.index(entry), *archive.index(entry)))
    cases, settings, tournaments = repository.CaseRepository(store), service.settings, service.channel("tournaments")
    await cases.load_waiting()
    handler = RulingHandler(cases)
    consumers = {name: service.consume(name, store, handler.wants, handler.react) for name in settings.engines}
    engines = EngineClient({name: service.channel(name) for name in settings.engines}, consumers)
    resets = PasswordResets(service.channel("accounts"))
    opener = CaseOpener(cases, engines, milliseconds(settings.arbiter_seconds), service.outages, resets)
    host_keys = linked_keys(host_key(settings).public, successions(settings))
    commands = CaseCommands(cases, engines, tournaments, host_keys, resets)
    permissions_of = partial(CasePermissions, cases, service.channel("accounts"), tournaments)
    fair_play = FairPlayEvidence(engines, MatchIndex(store), service.channel("bots"))
    lockouts = Lockouts(cases, engines, opener, resets, permissions_of)
    servicer = ReviewRpcWithAdapters(cases, engines, opener, commands, permissions_of, lockouts, fair_play)
    service.add_gauge("waiting_cases", lambda: len(cases.waiting))
    service.report_deadlines(lambda: any(case.clocks_stopped and not case.slow for case in cases.waiting.values()))
    service.add_task(opener.run)
    service.publish(store)
    service.add_servicer(add_ReviewServiceServicer_to_server, servicer)
    await archive.wire(service, store)


if __name__ == "__main__":
    run(wire, ReviewSettings)
