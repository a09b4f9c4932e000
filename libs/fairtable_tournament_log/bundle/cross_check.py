"""Holds one record against what the log says of it, event by event."""

from collections import defaultdict
from typing import Any

from fairtable_record import Event, Match
from fairtable_record.canonical import canonical
from fairtable_record.errors import quoted
from fairtable_record.rulings import CARRIED_OVER
from fairtable_tournament_log.bundle.expected_matches import Citation, ExpectedMatch, ExpectedMatches
from fairtable_tournament_log.bundle.report import Flaw

_RESTS_ON = {"table_opened": "created", "seat_reassigned": "reassigned", "ruled": "ruled"}
_RESTS_ON |= dict.fromkeys(("table_replaced", "table_closed", "result", "time_missed"), "ended")
IN_FLIGHT = 5000
"""A move made this many milliseconds before its match was recalled may not have been on disk yet."""


class CrossCheck:
    def __init__(self, expected: ExpectedMatch, expected_matches: ExpectedMatches) -> None:
        self._expected, self._expected_matches = expected, expected_matches
        self._waiting: dict[int, list[Citation]] = defaultdict(list)
        for citation in expected.citations:
            self._waiting[citation.data["seq"]].append(citation)
        self._before: Event | None = None
        self.flaw: Flaw | None = None
        self.stop: Event | None = None

    def check(self, match: Match) -> None:
        """A flaw is kept, not raised: a fault of the record itself is the better thing to name."""
        event = match.last
        if not self.flaw and (why := self._why_not(match, self._waiting.pop(event.seq, []))):
            self.flaw = Flaw(why, event.seq, event.match)
        if event.type == "paused":
            self.stop = self.stop or event
        self._before = event

    def close(self, match: str) -> None:
        if self.flaw:
            raise self.flaw
        for seq, citations in self._waiting.items():
            raise Flaw(
                f"log event {citations[0].log_seq} rests on this event, and the record leaves it out", seq, match
            )

    def _why_not(self, match: Match, citations: list[Citation]) -> str | None:
        event = match.last
        if event.seq == 1 and not self._expected.after_recall and (why := self._wrong_setting(match)):
            return why
        for citation in citations:
            if why := self._misquoted(match, citation):
                return f"log event {citation.log_seq} (`{citation.type}`) {why}"
        if len(citations) > 1:
            return f"log events {citations[0].log_seq} and {citations[1].log_seq} both rest on this event"
        recall = self._expected_matches.tournament.recalled.get(event.match)
        if recall and match.last_was_play and event.at < recall.at - IN_FLIGHT:
            return "the log takes this match back as unplayed, but it had been played"
        if event.type == "reassigned":
            entrants = list(self._expected.table.players)
            held = (entrants[event.data["seat"]], event.data["player"]) in self._expected_matches.holders
            return None if held or recall else "the seat is given to someone who never held that entry"
        # What is ruled in a recalled match counts for nothing.
        if event.type == "ruled" and not recall:
            if event.data["by"] in self._expected_matches.tournament.holders:
                return f"the ruling is by {quoted(event.data['by'])}, who is an entrant"
            return None if citations else "this ruling is missing from the log"
        if event.type == "clock_adjusted" and event.data["why"] != "outage":
            return None if self._was_ordered(match) else "time is added that no ruling gave"
        if event.type == "resigned" and (by := event.data.get("by", "player")) != "player":
            entrant = list(self._expected.table.players)[event.data["seat"]]
            if not isinstance(by, str) or (entrant, by) not in self._expected_matches.ejections:
                return f"entrant {entrant} is put out by {quoted(by)}, who did not disqualify them in the log"
        return None

    def _wrong_setting(self, match: Match) -> str | None:
        tournament, expected, written = self._expected_matches.tournament, self._expected, match.created.data
        settings = expected.settings
        due: dict[str, Any] = {
            "tournament": tournament.id,
            "round": expected.table.game.round,
            "rules": settings.rules.id,
            "options": settings.options,
            "clock": settings.clock.written(),
            "seats": len(expected.table.players),
            "reserved": list(expected.table.players.values()),
            "rated": tournament.rated_under(settings),
            "private": settings.private,
            "spectator_delay": settings.spectator_delay,
            "seating": settings.seating,
        } | ({} if expected.follows is None else {"follows": expected.follows})
        found = written | {"private": match.terms.private, "spectator_delay": match.terms.spectator_delay}
        for name, value in due.items():
            if canonical(found.get(name)) != canonical(value):
                table = f"its table in log event {expected.log_seq}"
                return f"`{name}` is {quoted(found.get(name))}, but {table} has {quoted(value)}"
        return None

    def _misquoted(self, match: Match, citation: Citation) -> str | None:
        event, said = match.last, citation.data
        if said["hash"] != event.hash:
            return "gives another hash for this event: the two tell different histories"
        annulled_later = citation.type == "table_closed" and event.type == "ruled" and match.result
        if event.type != _RESTS_ON[citation.type] and not annulled_later:
            return f"rests on this event, which is `{event.type}`"
        table, seated = self._expected.table, [seat is not None for seat in match.seats]
        due: dict[str, Any] = {}
        if citation.type == "ruled":
            places = event.data.get("places")
            said = said | {"by": said["by"] and said["by"]["player"], "branch": said.get("branch") or None}
            due = {name: event.data.get(name) or None for name in ("by", "kind", "branch")}
            due |= {"why": event.data["why"], "places": places and table.places_from(seated, places)}
        elif match.result and citation.type == "table_replaced":
            absent = [entrant for entrant, came in zip(table.players, seated, strict=True) if not came]
            due = {"next": match.result.next, "absent": absent}
        elif match.result and citation.type == "table_closed":
            due = {"next": match.result.next}
        elif citation.type == "seat_reassigned":
            due = {"entrant": list(table.players)[event.data["seat"]], "player": event.data["player"]}
        elif match.result and citation.type == "time_missed":
            if match.result.reason == "ruling" or (
                match.result.places if match.full else event.at < match.seating_deadline
            ):
                return "says that a time was missed, but the match was played, or was stopped before its time"
            due = {"came": [entrant for entrant, came in zip(table.players, seated, strict=True) if came]}
        elif match.result and citation.type == "result":
            if match.result.reason == "forfeit" and match.terms.can_go_on_with(sum(seated)):
                return "scores a table whose players were due a smaller one"
            if match.result.reason == "ruling" or (not match.full and event.at < match.seating_deadline):
                return "scores a match that was stopped before its time"
            due = {"places": table.places_from(seated, match.result.places)}
        for name, value in due.items():
            if canonical(said.get(name)) != canonical(value):
                shown = list(value) if isinstance(value, tuple) else value
                return f"has `{name}` as {quoted(said.get(name))}, but the record gives {quoted(shown)}"
        return None

    def _was_ordered(self, match: Match) -> bool:
        added, ruling = match.last, self._before
        if added.data["why"] == CARRIED_OVER:
            return min(match.time_owed, default=-1) >= 0
        if ruling is None or ruling.type != "ruled" or ruling.data["kind"] != "add_time":
            return False
        return all(ruling.data.get(name) == added.data[name] for name in ("by", "seats", "ms"))
