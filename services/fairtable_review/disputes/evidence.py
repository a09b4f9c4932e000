"""What an arbiter is shown of a match. It is built from views, so the pile and the secret never get in. Pure."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import pairwise

import orjson

from fairtable_api.common import Player
from fairtable_api.disputes.responses import (
    CheckedReceipt,
    ConnectionGap,
    Evidence,
    PasswordReset,
    PlayerSignatures,
    RecordFindings,
    TimedEvent,
)
from fairtable_api.matches import Fault, SignerRun
from fairtable_domain.frames import frame
from fairtable_proto.v1.engine_pb2 import InspectResponse, Presence
from fairtable_record import Match, Receipt, Unsound, signing_of, verify
from fairtable_record.players import is_house_bot
from fairtable_review.disputes.case import Json


def evidence(
    inspection: InspectResponse,
    seat: int | None,
    receipts: list[Json],
    host_keys: set[str],
    resets: list[PasswordReset],
) -> bytes:
    verdict = verify(inspection.record)
    history = verdict.history
    whole = bool(history) and history[-1].complete
    # A running match has no seal, which is no fault of its events.
    unfinished = not whole and len(history) == inspection.seq
    findings = RecordFindings(
        whole=whole,
        fault=Fault(seq=verdict.fault.seq, why=verdict.fault.why) if verdict.fault and not unfinished else None,
        receipts=[_check_receipt(receipt, history, host_keys) for receipt in receipts],
    )
    gaps = sorted([*_outages(history), *_disconnections(inspection.presence)], key=lambda gap: gap.start)
    answer = Evidence(
        seat=seat,
        frames=[],
        moments=[*_timed_events(history)],
        gaps=gaps,
        findings=findings,
        signatures=[*_signatures(history)],
        resets=resets,
    )
    # Frames travel as bytes, so that the arbiter gets exactly what the seat was sent.
    return orjson.dumps(answer.model_dump() | {"frames": [orjson.Fragment(frame(match, seat)) for match in history]})


def _timed_events(history: Sequence[Match]) -> Iterator[TimedEvent]:
    opened_at, before = 0, None
    for match in history:
        event, data = match.last, match.last.data
        took = event.at - opened_at if event.type in ("acted", "timed_out") else None
        details = {name: data.get(name) for name in ("seat", "by", "why")}
        yield TimedEvent(seq=event.seq, at=event.at, type=event.type, took=took, **details)
        if before is None or (before.step, before.shuffles, before.full) != (match.step, match.shuffles, match.full):
            opened_at = event.at
        before = match


def _signatures(history: Sequence[Match]) -> Iterator[PlayerSignatures]:
    for signing in signing_of(match.last for match in history):
        yield PlayerSignatures(
            seat=signing.seat,
            player=Player(id=signing.player, name=signing.name),
            house_bot=is_house_bot(signing.player),
            signed_throughout=signing.signed_throughout,
            keys=signing.keys,
            key_changes=[SignerRun(**asdict(run)) for run in signing.key_changes],
            unsigned=[SignerRun(**asdict(run)) for run in signing.unsigned],
        )


def _outages(history: Sequence[Match]) -> Iterator[ConnectionGap]:
    for event in (match.last for match in history):
        if event.type == "clock_adjusted" and event.data["why"] == "outage":
            yield ConnectionGap(kind="outage", seat=None, start=event.data["from"], end=event.data["to"])


def _disconnections(changes: Sequence[Presence]) -> Iterator[ConnectionGap]:
    for seat in {change.seat for change in changes}:
        for change, following in pairwise([*(change for change in changes if change.seat == seat), None]):
            if change and not change.connected:
                yield ConnectionGap(
                    kind="disconnected", seat=seat, start=change.at, end=following.at if following else None
                )


def _check_receipt(line: Json, history: Sequence[Match], host_keys: set[str]) -> CheckedReceipt:
    try:
        receipt = Receipt.checked(line["receipt"] if isinstance(line.get("receipt"), dict) else line)
    except Unsound:
        return CheckedReceipt(seq=None, verdict="not_genuine")
    if receipt.key not in host_keys:
        return CheckedReceipt(seq=receipt.seq, verdict="not_genuine")
    if receipt.match != history[0].id:
        return CheckedReceipt(seq=receipt.seq, verdict="other_match")
    holds = 1 <= receipt.seq <= len(history) and history[receipt.seq - 1].last.hash == receipt.hash
    return CheckedReceipt(seq=receipt.seq, verdict="holds" if holds else "contradicts")
