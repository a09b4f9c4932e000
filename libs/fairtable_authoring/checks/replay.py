"""A game is written as a host would write it, by the engine's own reducer, and given to the verifier."""

import hashlib
from collections.abc import Iterator
from typing import Any

import orjson

from fairtable_authoring.guard import Broken, Refusal
from fairtable_authoring.job import Call
from fairtable_authoring.playthrough import LONGEST_GAME, Playthrough
from fairtable_authoring.quoting import both, brief, written
from fairtable_record import FORMAT, Event, HostKey, Match, advance, check_lines, commitment_to, shuffled
from fairtable_record.reading import json_lines
from fairtable_rules import TIMED_OUT, Over, Shuffle

_HOST = HostKey(bytes(32))
_PER_MOVE = 30_000


def check(game: Playthrough) -> None:
    for state, _ in game.walk():
        if game.reached < len(game.calls) and (call := game.calls[game.reached])[0] == "play":
            game.reached += 1
            _check_canonical(game, state, *call[1:])
    game.reached = len(game.calls)
    match, record = _Host(game).write()
    verdict = game.guard.run(lambda: "The verifier", check_lines, json_lines(record), None, (), (), game.guard.pulse)
    if verdict.fault:
        raise Broken(f"The verifier refuses an honest record at event {verdict.fault.seq}: {verdict.fault.why}")
    if (replayed := verdict.match.state) != match.state:
        raise Broken(f"The record replays to another state than the game came to.\n{both(match.state, replayed)}")


def _check_canonical(game: Playthrough, state: Any, seat: int, text: str) -> None:
    played, call = game.answers[game.reached - 1], written("play", state, seat, text)
    if not isinstance(played.action, str):
        raise Broken(f"The action of {call} goes into the record, so it must be text, not {brief(played.action)}.")
    if played.action != text and (again := game.guard.attempt("play", state, seat, played.action)) != played:
        outcome = f"is refused: {again.message}" if isinstance(again, Refusal) else "has another outcome."
        raise Broken(f"{call} writes {brief(played.action)} into the record, but to play that {outcome}")


class _Host:
    """Follows the game's calls. Its shuffles are the real ones, so where a call no longer fits it picks another."""

    def __init__(self, game: Playthrough) -> None:
        self._game, self._rules, self._dice = game, game.guard.rules, game.dice("replay")
        self._secret = hashlib.sha256(repr(game.calls).encode()).digest()
        self._calls: Iterator[Call] = (call for call in game.calls if call[0] != "deal")
        self._commitment = {"commitment": commitment_to(self._secret)} if self._rules.chance else {}
        self._events: list[Event] = []

    def write(self) -> tuple[Match, bytes]:
        game = self._game
        created = {"format": FORMAT, "rules": self._rules.id, "seats": game.seats, "options": game.options}
        created |= {"clock": {"per_move": _PER_MOVE}, "rated": False, **self._commitment}
        self._events.append(Event.first("check", 0, created))
        match = self._advance(None)
        while not match.complete:
            if match.shuffles > LONGEST_GAME:
                raise Broken("The game shuffles again and again, and never goes on.", check="ending")
            type, data, wait = self._next(match)
            self._events.append(match.last.next(match.last.at + wait, type, data))
            match = self._advance(match)
        seal = orjson.dumps(_HOST.seal(match.last, match.last.at))
        return match, b"".join(line + b"\n" for line in (*(event.line() for event in self._events), seal))

    def _advance(self, match: Match | None) -> Match:
        after: Match = self._game.guard.run(lambda: "The engine", advance, match, self._events[-1])
        return after

    def _next(self, match: Match) -> tuple[str, dict[str, Any], int]:
        if not match.full:
            seat = len(match.nonces)
            return "seated", {"seat": seat, "player": f"p{seat}", "name": "", "nonce": "", **self._commitment}, 0
        if match.result:
            return "revealed", {"secret": self._secret.hex()}, 0
        if isinstance(awaiting := match.awaiting, Over):
            return "ended", {"places": list(awaiting.places), "reason": awaiting.reason}, 0
        if isinstance(awaiting, Shuffle):
            cards = shuffled(self._secret, match.id, match.nonces, match.shuffles, awaiting.cards)
            return "shuffled", {"cards": cards}, 0
        return self._decide(match)

    def _decide(self, match: Match) -> tuple[str, dict[str, Any], int]:
        guard, first = self._game.guard, min(match.to_act, key=lambda seat: (match.clocks[seat], seat))
        left = max(0, match.clocks[first])
        method, seat, *text = next(self._calls, ("resign", first)) if left else ("time_out", first)
        if method == "time_out":
            action = guard.call("time_out", match.state, first).action
            if action == TIMED_OUT:
                return "timed_out", {"seat": first, "by": "clock", "why": "time"}, left
            return "acted", {"seat": first, "step": match.step, "action": action, "by": "clock"}, left
        if method == "resign" and not isinstance(guard.attempt("resign", match.state, seat), Refusal):
            return "resigned", {"seat": seat, "by": "player", "why": "resignation"}, 0
        seat = seat if seat in match.to_act else first
        legal = self._game.legal(match.state, seat)
        sent = text[0] if text and text[0] in legal else self._dice.choice(legal)
        action = guard.call("play", match.state, seat, sent).action
        return "acted", {"seat": seat, "step": match.step, "action": action, "by": "player"}, 0
