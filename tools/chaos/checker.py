"""Holds the finished records and the log of seals against what everybody was told."""

import asyncio
import io
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from fairtable_cli.auditing.auditor import AuditFailed, Auditor
from fairtable_cli.auditing.chains import Chain, chains_in
from fairtable_client import Client, Problem
from fairtable_record import Event, verify
from fairtable_tournament_log.bundle import verify_bundle
from tools.chaos.observations import Observations
from tools.chaos.output import log
from tools.chaos.waiting import TIMEOUT_SECONDS

LOST, DOUBLED, FORKED, FLAGGED, UNSOUND = "lost", "doubled", "two histories", "lost on time", "does not verify"
EARLY, UNSERVED, LET_THROUGH = "early", "not served", "let through"
LEEWAY = 0.1
"""Seconds by which two hosts may disagree about a wait."""


@dataclass
class CheckResult:
    findings: list[tuple[str, str]] = field(default_factory=list)
    matches: int = 0
    given_back: list[int] = field(default_factory=list)
    """The milliseconds of each outage in a record."""


async def check(observed: Observations, client: Client) -> CheckResult:
    result = CheckResult(list(judge_clients(observed)))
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
        try:
            record = await client.record(match)
        except Problem as problem:
            result.findings.append((UNSOUND, f"{match} has no record: {problem}"))
            continue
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


def judge_clients(observed: Observations) -> Iterator[tuple[str, str]]:
    """What the clients found out without any record."""
    yield from ((FORKED, skip) for skip in observed.skips)
    yield from ((UNSERVED, what) for what in observed.unserved)
    yield from ((LET_THROUGH, what) for what in sorted(observed.let_through))
    for what, seconds, least in observed.waits:
        if seconds < least - LEEWAY:
            yield EARLY, f"{what} came {seconds:.1f} s after the move, and was due after {least:g} s"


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
    # Honest players always turn up and answer at once, so any flag or forfeit of theirs is the host's doing.
    seated = {event.data["player"] for event in events if event.type == "seated"}
    absent = set(events[0].data.get("reserved", ())) - seated
    only_troublemakers_missed = absent and absent <= observed.troublemakers
    for event in events:
        flag_fell = event.data.get("by") == "clock" and event.data["seat"] != observed.idle_seats.get(match)
        missed = event.data.get("reason") == "forfeit" or _nobody_came(event)
        if flag_fell or (missed and not only_troublemakers_missed):
            log.info("%s, of the tournament %s, went so:", match, events[0].data.get("tournament"))
            for earlier in events[: event.seq]:
                log.info(
                    "  %s %s %s", _when(earlier), earlier.type, earlier.data.get("ms", earlier.data.get("seat", ""))
                )
            yield FLAGGED, f"event {event.seq}, at {_when(event)}, is {event.type} {event.data}"


def _when(event: Event) -> str:
    return time.strftime("%X", time.localtime(event.at / 1000))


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
