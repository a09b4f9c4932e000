"""The check of a bundle in words: the standings, and all that people did by hand."""

import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from fairtable_cli.output.format import counted, duration, moment, ruling_outcome
from fairtable_cli.output.record_report import NO_KEY, briefly, restore_rows, signer
from fairtable_cli.output.verdict_parts import parts, warnings
from fairtable_pairing.scoresheet import POINT
from fairtable_pairing.standings import tiebreaks_of
from fairtable_record import Event
from fairtable_tournament_log import cuts
from fairtable_tournament_log.bundle import Flaw, Report, statements_of
from fairtable_tournament_log.bundle.report import Unchecked
from fairtable_tournament_log.reducer import MENDS
from fairtable_tournament_log.state import Tournament

LONGEST_NAME, LONGEST_TEXT = 40, 600

_STATUS = {"final": "final: signed off", "finished": "provisional: not signed off", "cancelled": "cancelled"}
_SEED_DOUBTS = {
    "no_commitment": "the host had committed to no secret",
    "no_nonce": "no entrant gave a nonce before the start",
    "not_revealed": "the secret is not revealed",
}
_ROUTINE = {
    "entered": "entered",
    "claimed": "opened the personal link of",
    "signed_in": "signed in as the guest",
    "checked_in": "checked in",
}
_TOLD = ("changes", "name", "role", "text", "rating", "round", "board", "places", "order", "in_person", "proposal")
_ENDS = (("from", "starts_at"), ("until", "deadline"))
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
    "key_added": "added another device's key for {entrant}",
    "link_renewed": "renewed the personal link of {entrant}",
    "edited": "edited {entrant}: name {name}, rating {rating}",
    "withdrew": "withdrew {entrant}",
    "disqualified": "disqualified {entrant}",
    "reinstated": "reinstated {entrant}",
    "approved": "approved {entrant}",
    "declined": "declined {entrant}",
    "reconsidered": "took back the decision on {entrant}",
    "let_in": "let {entrant} in out of turn",
    "put_back": "put {entrant} back on the waiting list",
    "bye_asked": "asked for a bye for {entrant} in round {round}",
    "bye_dropped": "dropped the bye of {entrant} in round {round}",
    "started": "started the tournament",
    "paired": "had round {round} paired",
    "play_off_ordered": "ordered a play-off among those level at the line of the cut",
    "play_off_called_off": "called the play-off off",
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
    "dates_set": "set the rounds' dates: {rounds}",
    "extended": "gave round {round}, board {board} until {time}",
    "time_proposed": "proposed {time} for round {round}, board {board}",
    "time_accepted": "accepted the time of log event {proposal}",
    "time_withdrawn": "withdrew the time of log event {proposal}",
    "ruled": "ruled in match {match} ({ruling})",
}


def unsound(flaw: Flaw) -> str:
    verdict = "CANNOT CHECK" if isinstance(flaw, Unchecked) else "NOT SOUND"
    if flaw.match is not None:
        return f"{verdict} at match {_cut(flaw.match, 70)} seq {flaw.seq}: {flaw.why}"
    if not flaw.seq:
        return f"{verdict} at the head of the bundle: {flaw.why}"
    # Scripts read the verdict, so it keeps the old word for an event of the tournament log.
    return f"{verdict} at minute {flaw.seq}: {flaw.why} (event {flaw.seq} of the tournament's log)"


def soundness(
    report: Report, key: str | None, events: Mapping[str, Event] | None = None, own_keys: Collection[str] = ()
) -> Iterator[str]:
    """For a bundle that is sound, or that cannot be checked in full."""
    assert report.seal
    said = statements_of(report, key is not None, own_keys)
    yield unsound(report.flaw) if report.flaw else f"SOUND: tournament {report.seal.match}"
    yield from warnings(said)
    if report.flaw:
        yield f"  {'Signer':<8} {signer(report.seal, key)}"
    else:
        yield from _facts(report, key, events or {})
    yield from parts(said)
    if key is None:
        yield from ("", NO_KEY.replace("a record", "a bundle"))


def _facts(report: Report, key: str | None, events: Mapping[str, Event]) -> Iterator[str]:
    tournament, seal = report.tournament, report.seal
    assert tournament
    assert seal
    settings = tournament.terms
    checked = [counted(seal.seq, "log event"), counted(report.records, "record"), counted(report.events, "event")]
    checked += [counted(len(report.receipts), "receipt")] if report.receipts else []
    formats = " then ".join(stage.format.replace("_", " ") for stage in (settings, *settings.stages))
    about = [settings.rules.id, formats, counted(len(tournament.rounds), "round")]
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
    if why := report.seeds.why:
        rows.append(("Seeds", f"not all proved: {_SEED_DOUBTS[why]}"))
    if rounds := [f"round {round}" for round in report.seeds.after_reopening]:
        rows.append(("Seeds", f"from a new secret, since the tournament had finished before: {briefly(rounds)}"))
    rows += _cuts(tournament)
    if mends := [act for act in report.acts if act.type in MENDS]:
        rows.append(("Mends", briefly([f"log event {act.seq} ({act.type.replace('_', ' ')})" for act in mends])))
    rows += _entered_results(tournament)
    if defaults := [t for t in tournament.tables if t.arrangement and t.arrangement.defaulted and not t.entered]:
        boards = briefly([f"round {table.game.round} board {table.board}" for table in defaults])
        rows.append(("Defaults", f"unplayed at the deadline, and scored by who proposed and who came: {boards}"))
    if gone := [
        f"{_entrant(tournament, e.data['entrant'])} ({_text(e.data.get('why'))})" for e in report.host_withdrawals
    ]:
        rows.append(("Accounts", f"withdrawn on the host's word: {briefly(gone)}"))
    if outages := [f"log event {e.seq} ({duration(e.data['ms'] / 1000)} given back)" for e in tournament.outages]:
        rows.append(("Outages", briefly(outages)))
    if report.stops:
        rows.append(("Stopped", "clocks in " + briefly([f"{_cut(e.match, 70)} seq {e.seq}" for e in report.stops])))
    rows += restore_rows(report.restores, report.lost, events, name_matches=True)
    yield from (f"  {label:<8} {text}" for label, text in (*rows, ("Signer", signer(seal, key))))
    if report.standings:
        yield from ("", *_standings(report, tournament))
    yield from ("", "Manual acts", *_acts(report.acts, tournament))


def _cuts(tournament: Tournament) -> Iterator[tuple[str, str]]:
    sheets = tournament.sheets
    for stage in tournament.stages[1:]:
        seeds = _entrants(tournament, stage.entrants)
        if stage.play_off:
            yield "Play-off", f"after stage {stage.number}, from round {stage.first_round}: {seeds}"
            continue
        yield "Cut", f"to stage {stage.number}, from round {stage.first_round}, recomputed. By seed: {seeds}"
        if (again := cuts.seeds_again(sheets, stage)) != stage.entrants:
            now_in = _entrants(tournament, [number for number in again if number not in stage.entrants])
            now_out = _entrants(tournament, [number for number in stage.entrants if number not in again])
            change = f"send on {now_in} in place of {now_out}" if now_in else "give other seeds"
            yield "", f"CORRECTED SINCE: the results would now {change}. The games stand."


def _entrants(tournament: Tournament, numbers: Sequence[int]) -> str:
    return briefly([_entrant(tournament, number) for number in numbers])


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
    grouped = any(row.group for row in report.standings)
    columns += ["In group"] if grouped else []
    furthest = {number: stage.number for stage in tournament.stages for number in stage.entrants}
    columns += ["Stage"] if tournament.stage.number > 1 else []
    yield "Standings"
    yield "  " + "  ".join([*columns, "Entrant"])
    for row in report.standings:
        figures = [f"{figure:.10g}" for figure in (row.rank, round(row.points / POINT, 4), *row.tiebreaks)]
        figures += [f"{row.group}{row.group_rank}" if row.group else ""] if grouped else []
        figures += [str(furthest[row.entrant])] if tournament.stage.number > 1 else []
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
            who = f"{author} {did}" if author else f"{counted(len(same), 'entrant')} {did} by themselves:"
            yield f"  {where}: {who} {whom}"


def _author(act: Event) -> str:
    """With the id, since anybody can take any name."""
    return f"{_cut(act.data['by']['name'])} [{_cut(act.data['by']['player'])}]"


def _description(act: Event, tournament: Tournament) -> str:
    data = act.data
    told = {name: _text(data.get(name)) for name in _TOLD}
    told |= {name: _entrant(tournament, data.get(name)) for name in ("entrant", "duplicate", "first", "second")}
    told |= {"match": _text(data.get("match")), "ruling": _ruling(data, tournament) if act.type == "ruled" else ""}
    time = data.get("time") if act.type == "time_proposed" else data["deadline"] if act.type == "extended" else None
    told |= {
        "time": moment(time) if time else "to play at once",
        "rounds": _dates(data) if act.type == "dates_set" else "",
    }
    words = _WORDS[act.type].format_map(told) if act.type in _WORDS else act.type.replace("_", " ")
    return f"{words}: {_text(data['why'])}" if data.get("why") else words


def _dates(data: Mapping[str, Any]) -> str:
    rounds = [
        f"round {row['round']} "
        + (" ".join(f"{word} {moment(row[name])}" for word, name in _ENDS if row[name]) or "has none")
        for row in data["rounds"]
    ]
    return "; ".join([*rounds, *(f"{name} {_text(data[name])}" for name in ("default", "grace") if name in data)])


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
