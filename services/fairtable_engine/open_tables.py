"""A table stays its creator's: if a stranger leaves it, or never moves, it opens again without them. Pure.

A record cannot free a seat, so the table that opens is a new match, which the old one names as its `next`.
"""

import hashlib
from collections.abc import Collection
from typing import Any

from fairtable_domain.match_ids import engine_of, new_match_id
from fairtable_domain.rulings import NEVER_MOVED
from fairtable_domain.slow_games import is_slow
from fairtable_engine.live_match import LiveMatch
from fairtable_engine.match_setup import KEPT_FOR_A_REMATCH
from fairtable_engine.player_commands import NewEvent, abandon, strangers_at
from fairtable_engine.published_events import public_at
from fairtable_record import Event, Match
from fairtable_record.rulings import IDLE
from fairtable_runtime.rpc import ApiError

FIRST_MOVE_MS = 20_000
MOST_KEPT_OUT = 50


def reopening_request(match: Match) -> str:
    """What finds the table that was opened in a match's place. Its id is drawn at random, as a rematch's is."""
    return hashlib.sha256(f"reopen {match.id}".encode()).hexdigest()


def reopened_data(match: Match, without: Collection[str]) -> dict[str, Any]:
    """The same table, with the seats of all but strangers held."""
    created, creator, strangers = match.created.data, match.terms.creator, strangers_at(match)
    name = next((seat.name for seat in match.seats if seat and seat.player == creator), created["creator"]["name"])
    data = {field: value for field, value in created.items() if field in (*KEPT_FOR_A_REMATCH, "rated", "seating")}
    if any(held := [None if player in strangers else player for player in match.holders]):
        data["reserved"] = held
    return data | {
        "creator": {"player": creator, "name": name},
        "request": reopening_request(match),
        "reopens": match.id,
        "kept_out": [*created.get("kept_out", ()), *without][-MOST_KEPT_OUT:],
    }


def leave_or_close(live: LiveMatch, player: str) -> NewEvent | Event:
    outcome, match = abandon(live, player), live.match
    if isinstance(outcome, Event) or player not in strangers_at(match):
        return outcome
    ended = outcome.data | {"why": "left", "next": new_match_id(engine_of(match.id))}
    return NewEvent("ended", ended, opens=reopened_data(match, [player]))


def reopened_after_start(match: Match, idle: Collection[str], at: int) -> dict[str, Any]:
    delay = match.terms.spectator_delay
    return reopened_data(match, idle) | ({"listed_from": max(public_at(match), at + delay)} if delay else {})


def idle_strangers(live: LiveMatch, at: int) -> list[str]:
    """Those without whom the table may be opened again. Raises if there are none."""
    match = live.match
    if not match.full:
        raise ApiError("not_started", "this table never filled; wait at it, or open a new one")
    if match.paused or live.find("ruled"):
        raise ApiError("not_now", "an arbiter has taken this match up; open a new table", "under_review")
    movers = [event.data["seat"] for event in live.events if event.type == "acted" and event.data["by"] == "player"]
    idle = [stranger for stranger in strangers_at(match) if match.seat_of(stranger) not in movers]
    if not idle or len(movers) >= len(match.seats):
        raise ApiError("not_now", "the game is under way; play on, or resign", "under_way")
    if match.result:
        return idle
    if is_slow(match.terms.clock):
        raise ApiError("not_now", "in a slow game they have a move's whole time; wait for the clock", "slow_game")
    started = max(event.at for event in live.events if event.type in ("seated", "clock_adjusted"))
    awaited = [stranger for stranger in idle if match.seat_of(stranger) in match.to_act]
    if not awaited or at - started < FIRST_MOVE_MS:
        detail = f"give them their turn, and {FIRST_MOVE_MS // 1000} s from the start of the game"
        raise ApiError("not_now", detail, "first_move_awaited")
    return awaited


def annul_and_reopen(live: LiveMatch, at: int) -> list[NewEvent]:
    """Nothing for a match that is over: its result stands."""
    idle, match = idle_strangers(live, at), live.match
    if match.result:
        return []
    ended = {"places": None, "reason": "ruling", "why": IDLE, "next": new_match_id(engine_of(match.id))}
    return [
        NewEvent("ruled", {"by": "host", "why": NEVER_MOVED, "kind": "annul", "places": None}),
        NewEvent("ended", ended, opens=reopened_after_start(match, idle, at)),
    ]
