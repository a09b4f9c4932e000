"""What the reducer takes on the host's word, worked out again: pairings, what was due, and the standings."""

import time
from dataclasses import replace

from fairtable_pairing.formats import ALGORITHMS, pair
from fairtable_pairing.formats.swiss import DUTCH_1, DUTCH_2, MATCHING, dutch_for, tries_dutch
from fairtable_pairing.scoresheet import Pairing, PairingRequest, Sheet
from fairtable_pairing.validation import why_illegal
from fairtable_record import Event, Unsound
from fairtable_record.canonical import canonical
from fairtable_record.errors import quoted, required
from fairtable_tournament_log import pairing_codec, reducer, schedule, stages
from fairtable_tournament_log.bundle.report import NotRecomputed, Report, Substituted
from fairtable_tournament_log.bundle.seed_check import SeedCheck
from fairtable_tournament_log.events.director import final_standings
from fairtable_tournament_log.state import Tournament


class Recomputer:
    def __init__(self, tournament: Tournament, report: Report) -> None:
        self._tournament, self._report = tournament, report
        self._seeds = SeedCheck(tournament, report.seeds)
        self._request = PairingRequest(0)
        """Of the latest draft."""

    def apply(self, event: Event) -> None:
        """The reducer goes first where it can, so that nothing costly is done for a log event that is out of order."""
        tournament = self._tournament
        due = self._host_may_act(event.at) if event.type in ("started", "paired", "published") else True
        ended = event.type == "finished" and schedule.time_is_up(tournament, event.at)
        stale = event.type == "published" and tournament.draft and tournament.draft.seq != tournament.last.seq
        if stale and event.seq == tournament.last.seq + 1:
            self._check_legal()
        reducer.apply(tournament, event)
        if not due and event.data.get("by") is None:
            raise Unsound(f"`{event.type}` is put down to the host, but was not due by the settings")
        self._seeds.note(event)
        if event.type == "paired":
            self._check_pairing(event)
        elif event.type == "swapped":
            self._check_legal()
        elif event.type == "finished" and not ended:
            if not schedule.nothing_is_left(tournament):
                raise Unsound("the tournament is said to have finished, but another round was due")
        elif event.type == "signed_off":
            self._check_standings(event.data["standings"])

    def _host_may_act(self, at: int) -> bool:
        tournament = self._tournament
        if not schedule.in_rounds(tournament) and tournament.status == "running":
            return not tournament.paused_at
        return (due := schedule.next_round_at(tournament)) is not None and due <= at

    def _check_pairing(self, event: Event) -> None:
        tournament = self._tournament
        assert tournament.draft
        written = tournament.draft.pairing
        self._request = schedule.pairing_request_at(tournament, event.at, tournament.draft.seed)
        stated = required(event.data, "inputs", dict)
        for name, value in schedule.inputs(tournament, self._request).items():
            if canonical(stated.get(name)) != canonical(value):
                raise Unsound(f"the pairing's input `{name}` is not what the log before it gives")
        sheet, round = stages.next_sheet(tournament), tournament.draft.number
        if lacking := _lacking(sheet, self._request, written):
            self._check_legal()
            self._report.not_recomputed.append(NotRecomputed(event.seq, round, lacking))
            return
        # A host without py4swiss pairs an older tournament by `dutch/2`. That cannot be told from a host that prefers
        # the outcome, so each such round is reported.
        older = sheet.plan.dutch_version == 1
        newer = replace(sheet, plan=replace(sheet.plan, dutch_version=2))
        substituted = older and written.algorithm == DUTCH_2
        if (due := self._pair(newer if substituted else sheet, self._request)) is None:
            raise Unsound("a round is paired, but the tournament was over")
        if due != written:
            substituted = older and written.algorithm == MATCHING and self._pair(newer, self._request) == written
            if not substituted:
                raise Unsound(f"the pairing is not the one that {due.algorithm} gives: {_difference(written, due)}")
        if substituted:
            self._report.substituted.append(Substituted(event.seq, round))
        self._report.recomputed += 1

    def _check_legal(self) -> None:
        assert self._tournament.draft
        request = self._request
        if schedule.in_rounds(self._tournament):
            # Byes may have been asked for since the pairing.
            request = schedule.pairing_request_at(self._tournament, 0, request.seed)
        if why := why_illegal(stages.next_sheet(self._tournament), request, self._tournament.draft.pairing):
            raise Unsound(f"the pairing is not legal: {why}")

    def _check_standings(self, signed: list[object]) -> None:
        due = final_standings(self._tournament)
        for number, (said, row) in enumerate(zip(signed, due, strict=False), 1):
            if canonical(said) != canonical(row):
                raise Unsound(f"row {number} of the signed standings is {quoted(said)}, but the results give {row}")
        if len(signed) != len(due):
            raise Unsound(f"the signed standings have {len(signed)} rows for {len(due)} players")

    def _pair(self, sheet: Sheet, request: PairingRequest) -> Pairing | None:
        started = time.process_time()
        try:
            return pair(sheet, request)
        finally:
            self._report.pairing_seconds += time.process_time() - started


def _lacking(sheet: Sheet, request: PairingRequest, written: Pairing) -> str | None:
    """The algorithm that it would take to repeat the pairing, if that is not at hand."""
    if written.algorithm not in ALGORITHMS:
        return written.algorithm
    named = f"dutch/{sheet.plan.dutch_version}"
    if named == dutch_for(sheet.plan) or (named, written.algorithm) == (DUTCH_1, DUTCH_2):
        return None
    return named if tries_dutch(sheet, request) else None


def _difference(written: Pairing, due: Pairing) -> str:
    for number, (said, board) in enumerate(zip(written.boards, due.boards, strict=False), 1):
        if said.seats != board.seats:
            return f"board {number} seats {list(said.seats)}, not {list(board.seats)}"
    stated = pairing_codec.written(written)
    name, value = next((name, value) for name, value in pairing_codec.written(due).items() if stated[name] != value)
    return f"`{name}` is {quoted(stated[name])}, not {quoted(value)}"
