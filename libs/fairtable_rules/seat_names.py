"""What to call each seat."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class SeatNames:
    names: list[str]
    you: int | None = None

    def name(self, seat: int) -> str:
        return (self.names[seat] if seat < len(self.names) else "") or f"Seat {seat}"

    def label(self, seat: int) -> str:
        return self.name(seat) + (" (you)" if seat == self.you else "")
