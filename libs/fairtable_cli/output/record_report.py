"""A verdict in words: the result, and all that a sound record may hold which a reader should know of."""

import json
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from fairtable_cli.output.format import counted, duration, moment, outcome, ruling_outcome, seat_names, time_control
from fairtable_cli.output.verdict_parts import parts, warnings
from fairtable_record import CannotCheck, Event, Fault, Match, Seal, Verdict, statements_of
from fairtable_record.fingerprints import names_key
from fairtable_record.keys import Restoration
from fairtable_record.referee import closure_in
from fairtable_record.restore_gaps import Loss

MAX_LISTED = 8
NO_KEY = (
    "No key was given, so the signer is not checked: anyone can seal a record. "
    "Add --key with the fingerprint from your slip or invitation, in quotes."
)
_CLOSED = {
    "unpublished": "The director took back this round",
    "result_entered": "The director entered this board's result",
    "withdrawn": "A player left the tournament before this game began",
    "missed": "A player missed the agreed time, so this match does not count",
    "corrected": "The director corrected a result, and this game is not to be played",
}


def names_in(match: Match) -> list[str]:
    return seat_names([seat.name if seat else None for seat in match.seats])


def unsound(fault: Fault) -> str:
    return f"{'CANNOT CHECK' if isinstance(fault, CannotCheck) else 'NOT SOUND'} at seq {fault.seq}: {fault.why}"


def settings_of(match: Match) -> str:
    settings = match.terms
    clock = {name: ms / 1000 for name, ms in settings.clock.written().items()} if settings.clock else {}
    options = (f"{name}={json.dumps(value)}" for name, value in settings.options.items())
    return ", ".join([settings.rules.id, time_control(**clock), *options, *(["rated"] if settings.rated else [])])


def taken_back(reason: str, why: str) -> str:
    return _CLOSED.get(reason, "The tournament took this match back") + (f": {why}" if why else ".")


def result_of(match: Match) -> str:
    if match.result and (closed := match.result.closed):
        return f"none, on the host's word. {taken_back(closed.reason, closed.why)}"
    result = match.result
    return outcome(result.places, result.reason, names_in(match), match.removal) if result else "none yet"


def soundness(
    verdict: Verdict, key: str | None, events: Mapping[str, Event] | None = None, own_keys: Collection[str] = ()
) -> list[str]:
    """For a record that is sound, or that cannot be checked in full."""
    assert verdict.signatures
    seal, said = verdict.signatures.seal, statements_of(verdict, key is not None, own_keys)
    headline = unsound(verdict.fault) if verdict.fault else f"SOUND: match {seal.match}"
    rows = [("Match", seal.match)] if verdict.fault else _facts(verdict, seal, events or {})
    lines = [f"  {label:<8} {text}" for label, text in (*rows, ("Signer", signer(seal, key)))]
    return [headline, *warnings(said), *lines, *parts(said), *([] if key else ["", NO_KEY])]


def _facts(verdict: Verdict, seal: Seal, events: Mapping[str, Event]) -> list[tuple[str, str]]:
    match = verdict.history[-1]
    actions = sum(step.last.type == "acted" for step in verdict.history)
    checked = [counted(seal.seq, "event"), counted(actions, "action")]
    if match.terms.rules.chance:
        checked.append(counted(match.shuffles, "shuffle"))
    if verdict.receipts:
        checked.append(counted(verdict.receipts, "receipt"))
    noted = [step.last.data.get("key") for step in verdict.history if step.last.type == "restored"]
    return [
        ("Game", settings_of(match)),
        ("Players", ", ".join(names_in(match))),
        ("Result", result_of(match)),
        ("As of", f"the seal, {moment(seal.at)}"),
        ("Checked", ", ".join(checked)),
        *_remarks(verdict.history),
        *restore_rows(
            [s for s in match.successions if isinstance(s, Restoration) and s.new in noted], verdict.lost, events
        ),
    ]


def restore_rows(
    restores: Iterable[Restoration], lost: Sequence[Loss], events: Mapping[str, Event], name_matches: bool = False
) -> Iterator[tuple[str, str]]:
    """`events` are those that came with the receipts, by hash."""

    def told(loss: Loss) -> str:
        receipt, event = loss.receipt, events.get(loss.receipt.hash)
        what = f" ({event.data.get('action', event.type)}, {moment(event.at)})" if event else ""
        return f"{f'{receipt.match} ' if name_matches else ''}seq {receipt.seq}{what}"

    for restore in dict.fromkeys([*restores, *(loss.restoration for loss in lost)]):
        yield (
            "Restored",
            f"the host declared a restore at {moment(restore.at)}, from a backup of {moment(restore.since)}",
        )
        if its := [told(loss) for loss in lost if loss.restoration == restore]:
            yield "Lost", f"{counted(len(its), 'receipt')} for events after that backup: {briefly(its)}"
    if lost:
        yield "", "That is a declared loss, not a hidden change. That the restore was needed is the host's word."


def signer(seal: Seal, key: str | None) -> str:
    if key is None:
        return seal.key
    return f"{seal.key}, {'the key given' if names_key(key, seal.key) else 'linked to the key given by succession'}"


def intervention(match: Match, names: Sequence[str]) -> str | None:
    """What the host or an arbiter did in the last event, if anything."""
    event, data = match.last, match.last.data
    if event.type == "reassigned":
        unrated = "; the match is therefore not rated" if match.full and match.created.data.get("rated") else ""
        return f"seat {data['seat']} passed to {data['name']} ({data['player']}), on the host's word{unrated}"
    if event.type == "resigned" and data.get("by") == "host":
        return f"{names[data['seat']]} was put out by the host: {match.removal}"
    if event.type == "ruled" and data["kind"] == "annul" and data["by"] == "host" and closure_in(data):
        return "the host closed the table for its tournament"
    if event.type not in ("clock_adjusted", "ruled", "paused", "resumed", "restored"):
        return None
    if event.type == "restored" and type(since := data.get("from")) is int:
        return f"restored from a backup of {moment(since)}; later moves were lost"
    what = event.type
    if event.type == "clock_adjusted":
        whom = ", ".join(names[seat] for seat in data["seats"]) if match.full else "the seating deadline"
        what = f"{duration(data['ms'] / 1000)} added for {whom or 'nobody'}"
    elif event.type == "ruled":
        what = f"ruling ({ruling_outcome(data['kind'], data.get('places'), names)})"
    return f"{what} by {data['by']}: {data['why']}"


def _remarks(history: Sequence[Match]) -> Iterator[tuple[str, str]]:
    names = names_in(history[-1])
    outages, by_clock, others = [], [], []
    for match in history:
        event, data = match.last, match.last.data
        if event.type == "clock_adjusted" and data["why"] == "outage":
            outages.append(f"seq {event.seq} ({duration(data['ms'] / 1000)} given back)")
        elif event.type == "acted" and data["by"] == "clock":
            by_clock.append(f"seq {event.seq} ({names[data['seat']]})")
        elif event.type == "timed_out":
            others.append(("Flag", f"seq {event.seq}: {names[data['seat']]} ran out of time"))
        elif event.type == "resigned" and data.get("by", "player") != "player":
            others.append(("Ejected", f"seq {event.seq}: {names[data['seat']]} by {data['by']}: {data.get('why')}"))
        elif event.type == "resigned":
            others.append(("Resigned", f"seq {event.seq}: {names[data['seat']]}"))
        elif told := intervention(match, names):
            others.append(("Ruling" if told.startswith("ruling") else "Note", f"seq {event.seq}: {told}"))
    if outages:
        yield "Outages", briefly(outages)
    if by_clock:
        yield "Clock", f"played {counted(len(by_clock), 'move')}: {briefly(by_clock)}"
    yield from others


def briefly(items: Sequence[str]) -> str:
    more = len(items) - MAX_LISTED
    return ", ".join(items[:MAX_LISTED]) + (f" and {more} more" if more > 0 else "")
