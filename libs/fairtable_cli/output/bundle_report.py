"""The check of a bundle in words: the standings, and all that people did by hand."""

import json
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from fairtable_cli.output.format import counted, moment, ruling_outcome
from fairtable_cli.output.record_report import NO_KEY, briefly, restore_rows, signer
from fairtable_pairing.scoresheet import POINT
from fairtable_pairing.standings import tiebreaks_of
from fairtable_record import Event
from fairtable_tournament_log.bundle import Flaw, Report
from fairtable_tournament_log.reducer import MENDS
from fairtable_tournament_log.state import Tournament

LONGEST_NAME, LONGEST_TEXT = 40, 600

_STATUS = {"final": "final: signed off", "finished": "provisional: not signed off", "cancelled": "cancelled"}
_ROUTINE = {
    "entered": "entered",
    "claimed": "opened the personal link of",
    "signed_in": "signed in as the guest",
    "checked_in": "checked in",
}
_TOLD = ("changes", "name", "role", "text", "rating", "round", "board", "places", "order", "in_person")
_WORDS = _ROUTINE | {
    "created": "created the tournament",
    "amended": "changed the settings: {changes}",
    "appointed": "appointed {name} as {role}",
    "dismissed": "dismissed {name}",
    "announced": "announced: {text}",
    "paused": "paused the tournament",
    "resumed": "resumed the tournament",
    "cut_short": "cut the tournament short",
    "signed_off": "signed the standings",
    "cancelled": "cancelled the tournament",
    "link_renewed": "renewed the personal link of {entrant}",
    "edited": "edited {entrant}: name {name}, rating {rating}",
    "withdrew": "withdrew {entrant}",
    "disqualified": "disqualified {entrant}",
    "reinstated": "reinstated {entrant}",
    "bye_asked": "asked for a bye for {entrant} in round {round}",
    "bye_dropped": "dropped the bye of {entrant} in round {round}",
    "started": "started the tournament",
    "paired": "had round {round} paired",
    "swapped": "swapped {first} and {second}",
    "published": "published round {round}",
    "accepted": "agreed to be on the staff",
    "in_person_set": "set {entrant} to play in person: {in_person}",
    "unpublished": "took back round {round}",
    "unstarted": "took back the start",
    "reopened": "reopened the tournament",
    "result_entered": "entered the result {places} for round {round}, board {board}",
    "board_reopened": "took back the result of round {round}, board {board}",
    "removed": "removed {entrant}",
    "merged": "merged {duplicate} into {entrant}",
    "seeded": "seeded by hand: {order}",
    "ruled": "ruled in match {match} ({ruling})",
}


def unsound(flaw: Flaw) -> str:
    if flaw.match is not None:
        return f"NOT SOUND at match {_cut(flaw.match, 70)} seq {flaw.seq}: {flaw.why}"
    # Scripts read the verdict, so it keeps the old word for an event of the tournament log.
    return f"NOT SOUND at {f'minute {flaw.seq}' if flaw.seq else 'the head of the bundle'}: {flaw.why}"


def soundness(report: Report, key: str | None, events: Mapping[str, Event] | None = None) -> Iterator[str]:
    tournament, seal = report.tournament, report.seal
    assert tournament
    assert seal
    settings = tournament.terms
    checked = [counted(seal.seq, "log event"), counted(report.records, "record"), counted(report.events, "event")]
    checked += [counted(len(report.receipts), "receipt")] if report.receipts else []
    about = [settings.rules.id, settings.plan.format.replace("_", " "), counted(len(tournament.rounds), "round")]
    rows = [
        ("Name", _cut(settings.name, LONGEST_TEXT)),
        ("Game", ", ".join([*about, *(["rated"] if tournament.rated else [])])),
        ("Status", _STATUS[tournament.status]),
        ("As of", f"the seal, {moment(seal.at)}"),
        ("Checked", ", ".join(checked)),
        ("Pairings", f"{report.recomputed} recomputed, in {report.pairing_seconds:.2f} s"),
    ]
    for algorithm, made in groupby(report.not_recomputed, lambda pairing: pairing.algorithm):
        where = briefly([f"round {pairing.round} (log event {pairing.seq})" for pairing in made])
        rows.append(("", f"NOT RECOMPUTED, only legal: {where}. This installation has no {_cut(algorithm)}."))
    if report.substituted:
        where = briefly([f"round {pairing.round} (log event {pairing.seq})" for pairing in report.substituted])
        rows.append(("", f"CHANGED VERSION: the tournament began with dutch/1, but the host used dutch/2 for {where}."))
    if mends := [act for act in report.acts if act.type in MENDS]:
        rows.append(("Mends", briefly([f"log event {act.seq} ({act.type.replace('_', ' ')})" for act in mends])))
    rows += _entered_results(tournament)
    if gone := [
        f"{_entrant(tournament, e.data['entrant'])} ({_text(e.data.get('why'))})" for e in report.host_withdrawals
    ]:
        rows.append(("Accounts", f"withdrawn on the host's word: {briefly(gone)}"))
    if report.stops:
        rows.append(("Stopped", "clocks in " + briefly([f"{_cut(e.match, 70)} seq {e.seq}" for e in report.stops])))
    rows += restore_rows(report.restores, report.lost, events or {}, name_matches=True)
    yield f"SOUND: tournament {tournament.id}"
    yield from (f"  {label:<8} {text}" for label, text in (*rows, ("Signer", signer(seal, key))))
    if report.standings:
        yield from ("", *_standings(report, tournament))
    yield from ("", "Manual acts", *_acts(report.acts, tournament))
    if key is None:
        yield from ("", NO_KEY.replace("a record", "a bundle"))


def _entered_results(tournament: Tournament) -> Iterator[tuple[str, str]]:
    entered = [(f"round {t.game.round} board {t.board}", t.entered.own) for t in tournament.tables if t.entered]
    if entered:
        boards = briefly([board for board, _ in entered])
        yield "Entered", f"{counted(len(entered), 'result')} on a director's word, with no record to prove it: {boards}"
    if own := [board for board, own in entered if own]:
        yield "", f"Entered by a director who played in that game, as their own result: {briefly(own)}"


def _standings(report: Report, tournament: Tournament) -> Iterator[str]:
    """Names come last, so that none can pass for a score or push a column aside."""
    columns = ["Rank", "Points", *(name.replace("_", " ").capitalize() for name in tiebreaks_of(tournament.terms.plan))]
    yield "Standings"
    yield "  " + "  ".join([*columns, "Entrant"])
    for row in report.standings:
        figures = (f"{figure:.10g}" for figure in (row.rank, round(row.points / POINT, 4), *row.tiebreaks))
        cells = (figure.rjust(len(column)) for figure, column in zip(figures, columns, strict=True))
        out = tournament.entrants[row.entrant].out
        yield "  " + "  ".join([*cells, _entrant(tournament, row.entrant) + (f" ({out})" if out else "")])


def _acts(acts: Sequence[Event], tournament: Tournament) -> Iterator[str]:
    """Entries, links and check-ins are told once for each run of them: a roster would fill the screen."""
    for routine, run in groupby(acts, lambda act: act.type in _ROUTINE):
        if not routine:
            yield from (f"  log event {act.seq}: {_author(act)} {_description(act, tournament)}" for act in run)
            continue
        alike: dict[tuple[str, str], list[Event]] = {}
        for act in run:
            own = tournament.holders.get(act.data["by"]["player"]) == act.data["entrant"]
            alike.setdefault((act.type, "" if own else _author(act)), []).append(act)
        for (type, author), same in alike.items():
            where = f"log event {same[0].seq}" if len(same) == 1 else f"log events {same[0].seq} to {same[-1].seq}"
            whom = briefly([_entrant(tournament, act.data["entrant"]) for act in same])
            did = _ROUTINE[type] if author else _ROUTINE[type].replace("the personal link of", "a personal link")
            who = f"{author} {did}" if author else f"{counted(len(same), 'entrant')} {did} in person:"
            yield f"  {where}: {who} {whom}"


def _author(act: Event) -> str:
    """With the id, since anybody can take any name."""
    return f"{_cut(act.data['by']['name'])} [{_cut(act.data['by']['player'])}]"


def _description(act: Event, tournament: Tournament) -> str:
    data = act.data
    told = {name: _text(data.get(name)) for name in _TOLD}
    told |= {name: _entrant(tournament, data.get(name)) for name in ("entrant", "duplicate", "first", "second")}
    told |= {"match": _text(data.get("match")), "ruling": _ruling(data, tournament) if act.type == "ruled" else ""}
    words = _WORDS[act.type].format_map(told) if act.type in _WORDS else act.type.replace("_", " ")
    return f"{words}: {_text(data['why'])}" if data.get("why") else words


def _ruling(data: Mapping[str, Any], tournament: Tournament) -> str:
    table, kind = tournament.by_match.get(data["match"]), _text(data["kind"])
    if not table or kind != "result":
        words = ruling_outcome(kind, None, ())
    else:
        came = [(place, number) for place, number in zip(data["places"], table.game.seats, strict=True) if place]
        words = ruling_outcome(kind, [place for place, _ in came], [_entrant(tournament, number) for _, number in came])
    return f"{words}, branch {_text(data['branch'])}" if data.get("branch") else words


def _entrant(tournament: Tournament, number: object) -> str:
    entrant = (tournament.entrants.get(number) or tournament.removed.get(number)) if isinstance(number, int) else None
    return f"#{number} {_cut(entrant.name)}" if entrant else "nobody"


def _text(value: object) -> str:
    return _cut(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False), LONGEST_TEXT)


def _cut(text: str, longest: int = LONGEST_NAME) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"
