"""What the passing of time adds to a match. Pure."""

from fairtable_domain.slow_games import is_slow
from fairtable_engine.player_commands import NewEvent
from fairtable_record import Match
from fairtable_rules import TIMED_OUT
from fairtable_runtime.outages import TO_FIND_A_TABLE, Outage, worth_recording

TO_FIND_A_TOURNAMENT_TABLE = TO_FIND_A_TABLE | {"tournaments"}
SHORT_OUTAGE_MS, AMPLE_MS = 10 * 60_000, 3_600_000


def needed_to_sit(match: Match) -> frozenset[str]:
    """The services through which players find this table. Its seating waits while one is away."""
    return TO_FIND_A_TOURNAMENT_TABLE if match.terms.tournament else TO_FIND_A_TABLE


def can_spare(match: Match, deadline: int | None, outage: Outage) -> bool:
    """A slow game with ample time left is not given a short outage back, or every restart would write to them all."""
    if not is_slow(match.terms.clock):
        return False
    if deadline is None:
        return match.paused
    return outage.end - max(outage.start, match.last.at) < SHORT_OUTAGE_MS and deadline - outage.end > AMPLE_MS


def give_time_back(match: Match, outage: Outage) -> NewEvent | None:
    start = max(outage.start, match.last.at)
    if match.deadline is None or start >= outage.end:
        return None
    # A table may wait for days, through any number of outages.
    if not match.full and match.deadline > outage.end and not worth_recording(outage.end - start, match.last.seq):
        return None
    span = {"from": start, "to": outage.end, "ms": outage.end - start}
    return NewEvent("clock_adjusted", {"by": "host", "why": "outage", "seats": list(match.to_act), **span})


def flag_fall(match: Match) -> NewEvent:
    """For the seat whose time ran out first."""
    seat = min(match.to_act, key=lambda seat: match.clocks[seat])
    action = match.terms.rules.time_out(match.state, seat).action
    if action == TIMED_OUT:
        return NewEvent("timed_out", {"seat": seat, "by": "clock", "why": "time"})
    return NewEvent("acted", {"seat": seat, "step": match.step, "action": action, "by": "clock"})


def close_of_seating(match: Match, at: int, successor: str | None) -> tuple[int, NewEvent]:
    """The event, and its time."""
    if match.created.data.get("rematch") and match.last.at < match.seating_deadline:
        # Nobody forfeits by passing over an offer. From the deadline on, a verifier would demand that they do.
        expired = {"places": None, "reason": "abandoned", "by": "host", "why": "expired", "next": successor}
        return match.seating_deadline - 1, NewEvent("ended", expired)
    if places := match.forfeit_places():
        return at, NewEvent("ended", {"places": list(places), "reason": "forfeit", "next": successor})
    return at, NewEvent("ended", {"places": None, "reason": "abandoned"})
