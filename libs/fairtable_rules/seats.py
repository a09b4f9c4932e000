"""The checks on seats that every game makes."""

from fairtable_rules.interface import Illegal
from fairtable_rules.messages import either, quoted, shown


def check_seat_count(seats: object, counts: tuple[int, ...], title: str) -> None:
    if type(seats) is not int or seats not in counts:
        choices = [str(count) for count in counts]
        raise Illegal(
            f"{title} is for {either(choices)} players, not {quoted(seats)}",
            "seat_count",
            seats=shown(seats),
            choices=" ".join(choices),
        )


def is_seat(seat: object, seats: int) -> bool:
    # Used as an index, -1 or True would quietly mean somebody else's hand.
    return type(seat) is int and 0 <= seat < seats


def check_seat(seat: object, seats: int) -> None:
    if not is_seat(seat, seats):
        raise Illegal(
            f"there is no seat {quoted(seat)}; the seats are 0 to {seats - 1}",
            "no_such_seat",
            seat=shown(seat),
        )


def game_over() -> Illegal:
    return Illegal("the game is over", "game_over")
