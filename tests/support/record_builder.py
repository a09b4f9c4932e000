"""Writes honest records with no server, and forges them as a host with the signing key could."""

import json
import random
from dataclasses import asdict

from fairtable_record import (
    Event,
    HostKey,
    PlayerKey,
    advance,
    commitment_to,
    shuffled,
    verify,
)
from fairtable_record.keys import Restoration
from fairtable_rules import TIMED_OUT, Over, Shuffle, rules_for

HOST = HostKey(bytes(range(32)))
STRANGER = HostKey(bytes(32))
SECRET = bytes(range(100, 132))
KEYS = [PlayerKey(bytes([seat + 1]) * 32) for seat in range(8)]
START = 1_798_000_000_000
BANK = {"initial": 300_000, "increment": 3000}
PER_MOVE = {"per_move": 30_000}


class RecordBuilder:
    def __init__(self, game="boop", seats=2, *, names=None, seated=None, id=None, signed=False, **settings):
        self.keys = dict(enumerate(KEYS)) if signed else {}
        """By seat. Change it between events to play from another device, or unsigned."""
        rules = rules_for(game)
        commitment = commitment_to(SECRET) if rules.chance else None
        created = {"format": 1, "rules": rules.id, "seats": seats, "options": {}, "clock": None, "rated": False}
        created |= {"commitment": commitment} if commitment else {}
        self.events = [Event.first(id or f"{game}-0-{'a' * 24}", START, created | settings)]
        self.match = advance(None, self.events[0])
        for seat in range(seats if seated is None else seated):
            name = names[seat] if names else f"Player {seat}"
            self.add("seated", seat=seat, player=f"p{seat}", name=name, nonce=f"n{seat}", commitment=commitment)

    def add(self, type, after=100, **data):
        """Adds the event, and then whatever the host owes: the end, a shuffle or the secret."""
        self.events.append(self.match.last.next(self.match.last.at + after, type, self._signature(type, data) | data))
        match = self.match = advance(self.match, self.events[-1])
        if match.result and not match.complete:
            self.add("revealed", secret=SECRET.hex())
        elif not match.result and match.full and isinstance(match.awaiting, Over):
            self.add("ended", places=list(match.awaiting.places), reason=match.awaiting.reason)
        elif not match.result and match.full and isinstance(match.awaiting, Shuffle):
            self.add("shuffled", cards=shuffled(SECRET, match.id, match.nonces, match.shuffles, match.awaiting.cards))
        return self

    def _signature(self, type, data):
        if not (key := self.keys.get(data.get("seat"))):
            return {}
        id, seen = self.match.id, data.get("seen", self.match.last.hash)
        match type, data.get("by"):
            case "seated", _:
                return key.sit(id, data["player"], data["nonce"])
            case "acted", "player":
                return key.act(id, data["seat"], data["step"], seen, data.get("sent", data["action"]))
            case "resigned", "player":
                return key.resign(id, data["seat"], seen)
        return {}

    def play(self, actions=10_000, seed=1):
        dice, rules = random.Random(seed), self.match.terms.rules
        for _ in range(actions):
            if self.match.result:
                break
            seat, state = self.match.to_act[0], self.match.state
            action = rules.play(state, seat, dice.choice(rules.legal(state, seat))).action
            self.add("acted", seat=seat, step=self.match.step, action=action, by="player")
        return self

    def flag(self):
        match = self.match
        seat = min(match.to_act, key=lambda seat: match.clocks[seat])
        action, after = match.terms.rules.time_out(match.state, seat).action, max(0, match.clocks[seat])
        if action == TIMED_OUT:
            return self.add("timed_out", after, seat=seat, by="clock", why="time")
        return self.add("acted", after, seat=seat, step=match.step, action=action, by="clock")

    def outage(self, ms):
        span = {"from": self.match.last.at, "to": self.match.last.at + ms, "ms": ms}
        return self.add("clock_adjusted", ms, by="host", why="outage", seats=list(self.match.to_act), **span)

    def resign(self, seat=0):
        return self.add("resigned", seat=seat, by="player", why="resignation")

    def seq_of(self, type, nth=0):
        return [event.seq for event in self.events if event.type == type][nth]

    def drafts(self):
        return [
            {"at": event.at, "type": event.type, "data": json.loads(json.dumps(event.data))} for event in self.events
        ]

    def record(self):
        return sealed(self.events)

    def receipts(self, *seqs, key=HOST):
        return [key.receipt(self.events[seq - 1]) for seq in seqs]

    def forged(self, drafts, key=HOST):
        """Keeps the events that are unchanged, chains the rest afresh, and seals the whole."""
        events = []
        for honest, event, draft in zip(self.drafts(), self.events, drafts, strict=False):
            if json.dumps(honest) != json.dumps(draft):
                break
            events.append(event)
        for draft in drafts[len(events) :]:
            events.append(
                events[-1].next(**draft) if events else Event.first(self.match.id, draft["at"], draft["data"])
            )
        return sealed(events, key)

    def forged_at(self, seq, **data):
        drafts = self.drafts()
        drafts[seq - 1]["data"] |= data
        return self.forged(drafts)

    def forged_with(self, type, after=100, **data):
        return self.forged([*self.drafts(), {"at": self.match.last.at + after, "type": type, "data": data}])


def line_of(signed):
    return json.dumps(asdict(signed)).encode() + b"\n"


def sealed(events, key=HOST):
    return b"".join(event.line() + b"\n" for event in events) + line_of(key.seal(events[-1], events[-1].at))


def boop(**settings):
    return RecordBuilder("boop", **{"clock": BANK, "options": {"max_moves": 20}} | settings).play()


def race(**settings):
    """Long enough for a second shuffle."""
    return RecordBuilder("bugrace", 4, **{"clock": PER_MOVE, "options": {"mode": "expert"}} | settings).play()


HEIR = HostKey(b"1" * 32)


RESTORE = Restoration.declared(HOST, HEIR, START + 9000, START + 1000, [])


def restored(played, kept, succession=RESTORE):
    """The match, if only so many of its events were in the backup."""
    again = RecordBuilder()
    again.events, again.match = played.events[:kept], verify(played.record()).history[kept - 1]
    return again.add("rekeyed", **asdict(succession)).resign()
