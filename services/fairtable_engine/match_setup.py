"""From a request for a table to the data of its `created` event."""

import hashlib
from typing import Any

import orjson

from fairtable_domain.errors import refused_by_rules
from fairtable_domain.match_settings import check_clock, look_field, rules_named
from fairtable_domain.site_games import game_errors
from fairtable_domain.slow_games import is_slow, slow_move_ms
from fairtable_proto.v1.common_pb2 import Player, TableTerms
from fairtable_record import FORMAT, Clock, Match
from fairtable_record.guarded_rules import guarded
from fairtable_record.missing_games import package_field
from fairtable_record.players import is_house_bot
from fairtable_rules import RulesError
from fairtable_rules.seats import check_seat_count
from fairtable_runtime.asyncutil import now
from fairtable_runtime.rpc import ApiError

DEFAULT_SEATING = 60 * 60 * 1000
SLOW_SEATING = 7 * 24 * 60 * 60 * 1000
REPLAY_SEATING = 24 * 60 * 60 * 1000
KEPT_FOR_A_REMATCH = ("format", "rules", "seats", "options", "clock", "private", "spectator_delay", "look", "package")


def created_data(terms: TableTerms, creator: Player | None = None, key: str = "") -> dict[str, Any]:
    """All but the dealer's commitment."""
    rules = rules_named(terms.game)
    options = orjson.loads(terms.options or b"{}")
    try:
        check_seat_count(terms.seats, tuple(rules.seat_counts), rules.title)
        with game_errors:
            guarded(rules, terms.seats).start(terms.seats, options)
    except RulesError as error:
        raise refused_by_rules("bad_table", error) from None
    check_clock(rules, terms.clock)
    clock = Clock(terms.clock.initial_ms, terms.clock.increment_ms, terms.clock.per_move_ms)
    data = {
        "format": FORMAT,
        "rules": rules.id,
        "seats": terms.seats,
        "options": options,
        "clock": clock.written() if clock.at_start else None,
        "rated": terms.rated,
        "private": terms.private,
        "spectator_delay": terms.spectator_delay_ms,
        "seating": terms.seating_ms or (SLOW_SEATING if is_slow(clock) else DEFAULT_SEATING),
        **look_field(terms.look),
        **package_field(rules.id),
    }
    if held := [player for player in terms.reserved if player]:
        if len(terms.reserved) != terms.seats or len(set(held)) != len(held):
            raise ApiError("bad_table", "`reserved` needs a player's id or null for each seat, and nobody twice")
        if len(held) == terms.seats and all(map(is_house_bot, held)):
            raise ApiError("bad_table", "one seat is kept for a player; `fairtable duel` sets bots against each other")
        data["reserved"] = [player or None for player in terms.reserved]
    if terms.tournament:
        data |= {"tournament": terms.tournament, "round": terms.round}
    if creator:
        data["creator"] = {"player": creator.id, "name": creator.name}
        if key:
            data["request"] = hashlib.sha256(f"{creator.id} {key}".encode()).hexdigest()
    return data


def successor_data(match: Match) -> dict[str, Any] | None:
    """A table for those who turned up, if the absent forfeit and enough are left to play."""
    present = [seat.player for seat in match.seats if seat]
    if not match.forfeit_places() or not match.terms.can_go_on_with(len(present)):
        return None
    kept = {name: value for name, value in match.created.data.items() if name not in ("request", "commitment")}
    return kept | {"seats": len(present), "reserved": present, "follows": match.id}


def replay_data(match: Match) -> dict[str, Any]:
    """The same players in the same seats, with a day to come, or a move's time if that is longer."""
    held = match.terms.reserved or (None,) * len(match.seats)
    data = {name: value for name, value in match.created.data.items() if name in (*KEPT_FOR_A_REMATCH, "rated")}
    return data | {
        "seating": max(REPLAY_SEATING, slow_move_ms(match.terms.clock)),
        "reserved": [seat.player if seat else player for seat, player in zip(match.seats, held, strict=True)],
        "follows": match.id,
        "listed_from": now() + match.terms.spectator_delay,
    }
