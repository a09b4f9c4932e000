"""Holds the finished records and the log of seals against what everybody was told."""

import asyncio
import io
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from fairtable_cli.auditing.auditor import AuditFailed, Auditor
from fairtable_cli.auditing.chains import Chain, chains_in
from fairtable_client import Client
from fairtable_record import Event, verify
from fairtable_tournament_log.bundle import verify_bundle
from tools.chaos.observations import Observations
from tools.chaos.waiting import TIMEOUT_SECONDS

LOST, DOUBLED, FORKED, FLAGGED, UNSOUND = "lost", "doubled", "two histories", "lost on time", "does not verify"


@dataclass
class CheckResult:
    findings: list[tuple[str, str]] = field(default_factory=list)
    matches: int = 0
    given_back: list[int] = field(default_factory=list)
    """The milliseconds of each outage in a record."""


async def check(observed: Observations, client: Client) -> CheckResult:
    result = CheckResult([(FORKED, skip) for skip in observed.skips])
    key, chains = await client.host_key(), list[Chain]()
    matches = {*observed.hashes, *observed.answers}
    for tournament, bundle in observed.bundles.items():
        if flaw := verify_bundle(io.BytesIO(bundle), key).flaw:
            result.findings.append((UNSOUND, f"the bundle of {tournament}: {flaw}"))
        # Among these is any table that no player ever reached.
        bundled = [chain for chain in chains_in(io.BytesIO(bundle)) if not chain.is_tournament]
        chains += bundled
        matches |= {chain.seal.match for chain in bundled}
    for match in sorted(matches):
        record = await client.record(match)
        if fault := (verdict := verify(record, key)).fault:
            result.findings.append((UNSOUND, f"{match}: {fault}"))
            continue
        events = [step.last for step in verdict.history]
        result.findings += [(kind, f"{match}: {what}") for kind, what in judge(events, observed)]
        result.given_back += [event.data["ms"] for event in events if event.type == "clock_adjusted"]
        result.matches += 1
        chains += chains_in(io.BytesIO(record))
    try:
        await _audit(client, observed, chains, key)
    except AuditFailed as failed:
        result.findings.append((FORKED, f"the log of seals: {failed}"))
    return result


def judge(events: list[Event], observed: Observations) -> Iterator[tuple[str, str]]:
    match, written = events[0].match, {(event.seq, event.hash) for event in events}
    for answer in observed.answers[match]:
        if (answer.receipt.seq, answer.receipt.hash) not in written:
            yield LOST, f"event {answer.receipt.seq} has a receipt, and is not in the record"
    for seq, _ in sorted(observed.hashes[match] - written):
        yield FORKED, f"somebody saw another event {seq}"
    moves = [event.data for event in events if event.type == "acted" and "key" in event.data]
    for (seat, key), count in Counter((move["seat"], move["key"]) for move in moves).items():
        if count > 1:
            yield DOUBLED, f"seat {seat}'s move {key} is there {count} times"
    # These players always turn up and answer at once, so any flag or forfeit is the host's doing.
    for event in events:
        if event.data.get("by") == "clock" or event.data.get("reason") == "forfeit" or _nobody_came(event):
            when = time.strftime("%X", time.localtime(event.at / 1000))
            yield FLAGGED, f"event {event.seq}, at {when}, is {event.type} {event.data}"


def _nobody_came(event: Event) -> bool:
    return event.data.get("reason") == "abandoned" and not event.data.get("by")


async def _audit(client: Client, observed: Observations, chains: list[Chain], key: str) -> None:
    deadline = time.monotonic() + TIMEOUT_SECONDS / 2
    while True:
        auditor = Auditor(client, shown := await client.archive.checkpoint())
        logged = await auditor.seals_of(chains)
        if all(logged.values()) or time.monotonic() > deadline:
            break
        await asyncio.sleep(0.25)
    if shown.key != key:
        raise AuditFailed("it is signed with another key")
    for earlier in observed.checkpoints:
        await auditor.compare(earlier, "a checkpoint that was shown during the run")
    for chain in chains:
        await auditor.locate(chain, logged)
