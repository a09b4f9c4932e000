"""Which games are slow: their players come and go, and are told of their turns."""

from fairtable_proto.v1 import common_pb2
from fairtable_proto.v1.facts_pb2 import SlowTurn, Table
from fairtable_record import Clock

SLOW_FROM_MS = 3_600_000
"""The shortest time for a move that makes a game slow."""


def is_slow(clock: Clock | common_pb2.Clock | None) -> bool:
    """Takes a match's `terms.clock`, or the clock of a table's or a tournament's message."""
    return slow_move_ms(clock) > 0


def slow_move_ms(clock: Clock | common_pb2.Clock | None) -> int:
    """The time for a move, or 0 if the game is not slow."""
    if clock is None:
        return 0
    per_move = clock.per_move if isinstance(clock, Clock) else clock.per_move_ms
    return per_move if per_move >= SLOW_FROM_MS else 0


def deadline_for(player: str, table: Table, turn: SlowTurn) -> int | None:
    """When the player's time to sit down or to move runs out. None if the game does not wait for them."""
    held = table.terms.reserved
    for seat, deadline in turn.deadlines.items():
        if player == (table.players[seat].id or (held[seat] if held else "")):
            return deadline
    return None
