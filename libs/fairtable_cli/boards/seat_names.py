"""What to call each seat."""

from dataclasses import dataclass

from fairtable_cli.output.printing import printable


@dataclass(frozen=True, slots=True)
class SeatNames:
    names: list[str]
    you: int | None = None

    def name(self, seat: int) -> str:
        name = self.names[seat] if seat < len(self.names) else ""
        # A name may come from a stranger's record, and must not steer the terminal.
        return printable(name) or f"Seat {seat}"

    def label(self, seat: int) -> str:
        return self.name(seat) + (" (you)" if seat == self.you else "")
