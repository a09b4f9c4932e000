"""Files that a host with the signing key could make against one player, each chained and sealed afresh.

The command and the browser are given the same ones. The victim has seat 0, and holds `VICTIM`.
"""

from collections.abc import Callable
from typing import NamedTuple

from fairtable_record import PlayerKey, Proof
from tests.support.bundle_builder import ID, BundleBuilder
from tests.support.record_builder import HOST, KEYS, RecordBuilder

VICTIM, RIVAL = KEYS[:2]
INTRUDER = PlayerKey(b"x" * 32)
MOVES = 6
"""So seq 2 is the victim's sitting down, and 4, 6 and 8 are their moves."""


class Forgery(NamedTuple):
    record: bytes
    seq: int
    """Where it must be caught."""
    receipts: list
    """The victim's, for events that the forger has left as they were."""

    def proof(self):
        return Proof(HOST.public, (VICTIM.public,), tuple(self.receipts)).before(self.record)


def begun(moves=MOVES, **settings):
    return RecordBuilder(names=["Orange", "Grey"], signed=True, **settings).play(moves)


def honest():
    return begun().resign(1)


def _of(match, seq, record=None):
    kept = [own for own in (2, 4, 6, 8) if own < seq]
    return Forgery(record or match.record(), seq, match.receipts(*kept))


def _in_the_victims_name(key, act):
    match = begun()
    match.keys = {0: key}
    return _of(act(match), 10)


def stripped():
    match = begun(4)
    match.keys = {}
    return _of(match.play(2).resign(0), 8)


def resigned_after_passing_the_seat():
    match = begun().add("reassigned", seat=0, player="p9", name="Orange", by="host", why="signed_in")
    match.keys = {0: INTRUDER}
    return _of(match.resign(0), 11)


def _ending_with(match, type, **data):
    """The forged event comes last but for the result, so no later signature gives it away."""
    at, seq = match.match.last.at, len(match.events) + 1
    more = [(type, data)]
    if type != "resigned":
        more.append(("resigned", {"seat": 1, "by": "player", "why": "resignation"}))
    more.append(("ended", {"places": [1, 2] if more[-1][1]["seat"] else [2, 1], "reason": "resignation"}))
    drafts = [{"at": at, "type": type, "data": data} for type, data in more]
    return _of(match, seq, match.forged([*match.drafts(), *drafts]))


def _next_move(match):
    state = match.match.state
    action = match.match.terms.rules.legal(state, 0)[0]
    return {"seat": 0, "step": match.match.step, "action": action, "by": "player"}


def _move_signed_for(**other):
    """The signature is true but for one thing."""
    match = begun()
    move = _next_move(match)
    signed = {"match": match.match.id, "seat": 0, "step": move["step"], "action": move["action"]} | other
    return _ending_with(match, "acted", **move, **VICTIM.act(seen=match.match.last.hash, **signed))


def resignation_moved_to_the_other_seat():
    match = begun()
    signature = RIVAL.resign(match.match.id, 1, match.match.last.hash)
    return _ending_with(match, "resigned", seat=0, by="player", why="resignation", **signature)


def sitting_moved_to_another_player():
    match = honest()
    return _of(match, 2, match.forged_at(2, player="p9"))


def history_rewritten():
    """The rival, who is the host's friend, signs another first move. The victim's next move saw the old one."""
    match = begun(3).resign(1)
    drafts, before = match.drafts(), begun(1).match
    action = next(a for a in before.terms.rules.legal(before.state, 1) if a not in str(drafts))
    signature = RIVAL.act(match.match.id, 1, before.step, match.events[3].hash, action)
    drafts[4]["data"] |= {"action": action} | signature
    return Forgery(match.forged(drafts), 6, match.receipts(2, 4))


def behind_an_unknown_event(change=lambda data: None):
    """Seq 10 is of a type that no release knows, and seq 11 is the victim's resignation."""
    match = begun()
    resignation = {"seat": 0, "by": "player", "why": "resignation"}
    resignation |= VICTIM.resign(match.match.id, 0, match.match.last.hash)
    change(resignation)
    more = [("blessed", {}), ("resigned", resignation), ("ended", {"places": [2, 1], "reason": "resignation"})]
    drafts = [{"at": match.match.last.at, "type": type, "data": data} for type, data in more]
    return _of(match, 11, match.forged([*match.drafts(), *drafts]))


def _broken_behind_an_unknown_event():
    forgery = behind_an_unknown_event()
    return forgery._replace(record=forgery.record.replace(b'"why":"resignation"', b'"why":"boredom"'))


FAULTS: dict[str, Callable[[], Forgery]] = {
    "another action under the signature": lambda: _move_signed_for(action="kf6"),
    "signature moved to another match": lambda: _move_signed_for(match="boop-0-" + "b" * 24),
    "signature moved to another seat": lambda: _move_signed_for(seat=1),
    "signature moved to another step": lambda: _move_signed_for(step=0),
    "signature moved to another player": sitting_moved_to_another_player,
    "resignation moved to the other seat": resignation_moved_to_the_other_seat,
    "history rewritten before a signed move": history_rewritten,
    "false signature behind an unknown event": lambda: behind_an_unknown_event(lambda data: data.update(seat=1)),
    "broken chain behind an unknown event": _broken_behind_an_unknown_event,
}
"""Each is unsound to anybody."""

IMPOSTURES: dict[str, Callable[[], Forgery]] = {
    "unsigned resignation": lambda: _in_the_victims_name(None, lambda match: match.resign(0)),
    "resignation by another key": lambda: _in_the_victims_name(INTRUDER, lambda match: match.resign(0)),
    "resignation by the rival's key": lambda: _in_the_victims_name(RIVAL, lambda match: match.resign(0)),
    "unsigned move": lambda: _in_the_victims_name(None, lambda match: match.play(1).resign(1)),
    "move by another key": lambda: _in_the_victims_name(INTRUDER, lambda match: match.play(1).resign(1)),
    "signatures stripped": stripped,
    "resignation after passing the seat": resigned_after_passing_the_seat,
}
"""Each could be an honest change of device. It is a warning with the victim's receipts, and a fault with their key."""


def entered_with(device):
    """A bundle in which p2 enters at seq 3, with the nonce `n2`."""
    cup = BundleBuilder(1, secret=b"s" * 32, rounds=1)
    return cup.enter(nonce="n2", commitment=cup.events[0].data["commitment"], **device).finish().bundle()


BORROWED_KEYS = {
    "no signature": {"signer": VICTIM.public},
    "the rival's signature": RIVAL.enter(ID, "p2", "n2") | {"signer": VICTIM.public},
    "the signature of another player's entry": VICTIM.enter(ID, "p1", "n2"),
    "the signature from another tournament": VICTIM.enter("t" + "d" * 24, "p2", "n2"),
    "the signature of another nonce": VICTIM.enter(ID, "p2", "n1"),
}
"""Each puts the victim's key on an entry that they did not make."""
