"""One turn: place, boop, then look at the mover's pieces."""

from __future__ import annotations

from typing import NamedTuple

from fairtable_boop.rules.board import COORDINATES, NAME, boops, has_line, names
from fairtable_boop.rules.move import Move, piece_name
from fairtable_boop.rules.position import Position
from fairtable_rules.interface import Illegal, Json
from fairtable_rules.messages import either


class Turn(NamedTuple):
    """A piece has been placed and everything has moved."""

    before: Position
    placement: Move
    booped: Position
    graduations: list[int]

    @classmethod
    def begin(cls, position: Position, move: Move) -> Turn:
        cat, square, _ = move
        own = position.litters[position.mover]
        if square & position.occupied:
            raise Illegal(f"{NAME[square]} is taken", "square_taken", square=NAME[square])
        if not (own.pool_cats if cat else own.pool_kittens):
            raise Illegal(
                f"you have no {piece_name(cat)} in your pool; place a {piece_name(not cat)}",
                "not_in_pool",
                piece=piece_name(cat),
            )
        booped = position.place(cat, square)
        placement = Move(cat, square) if move.graduation else move
        return cls(position, placement, booped, booped.litters[position.mover].graduations() or [0])

    @property
    def choices(self) -> list[Move]:
        """The whole moves that begin so."""
        return sorted((self.placement._replace(graduation=squares) for squares in self.graduations), key=str)

    def needs_choice(self, move: Move) -> bool:
        return not move.graduation and len(self.graduations) > 1

    def complete(self, move: Move) -> Move:
        """The move in full, with the graduation that it names or implies."""
        if move.graduation in self.graduations:
            return move
        if not move.graduation and len(self.graduations) == 1:
            return self.choices[0]
        choices = [str(choice) for choice in self.choices]
        if not move.graduation:
            cause, reason = f"{move} leaves a choice of graduation", "choose_graduation"
        elif self.choices == [self.placement]:
            cause, reason = f"{self.placement} graduates nothing", "no_graduation"
        else:
            cause, reason = f"{self.placement} cannot graduate those squares", "wrong_graduation"
        raise Illegal(f"{cause}; choose {either(choices)}", reason, move=str(move), choices=" ".join(choices))

    def effects(self, move: Move, number: int) -> list[Json]:
        """What `move`, whole or not yet, does on the bed."""
        seat = self.before.mover
        effects: list[Json] = [
            {
                "type": "placed",
                "seat": seat,
                "piece": piece_name(move.cat),
                "square": NAME[move.square],
                "move": str(move),
                "number": number,
            },
            *self._boops(),
        ]
        own = self.booped.litters[seat]
        if move.graduation:
            effects.append({"type": "graduated", "seat": seat, "squares": names(move.graduation)})
        elif winning := own.winning():
            by = "line" if has_line(own.cats) else "eight"
            effects.append({"type": "won", "seat": seat, "by": by, "squares": names(winning)})
        elif self.needs_choice(move):
            choices = [{"move": str(choice), "squares": names(choice.graduation)} for choice in self.choices]
            effects.append({"type": "choose_graduation", "seat": seat, "choices": choices})
        return effects

    def _boops(self) -> list[Json]:
        cat, square, _ = self.placement
        occupied = self.before.occupied
        orange, grey = self.before.litters
        cats = orange.cats | grey.cats
        effects: list[Json] = []
        for start, end in boops(occupied if cat else occupied & ~cats, square, occupied):
            seat = 1 if start & grey.on_bed else 0
            piece = {"seat": seat, "piece": piece_name(bool(start & cats)), "from": NAME[start]}
            if end:
                effects.append({"type": "booped", **piece, "to": NAME[end]})
            else:
                away = [a - b for a, b in zip(COORDINATES[start], COORDINATES[square], strict=True)]
                effects.append({"type": "fell", **piece, "direction": away})
        return effects
