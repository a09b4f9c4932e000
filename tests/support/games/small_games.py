"""Small games with nothing shuffled, for the general computer player."""

from fairtable_rules import ALL, SimpleGame, ranked


class LastStick(SimpleGame):
    """Each in turn takes one to three of 21 sticks. Whoever takes the last wins."""

    id = "last-stick/1"
    title = "Last Stick"
    seat_counts = (2, 3, 12)

    def setup(self, seats, options):
        return 21, 0, seats

    def turn(self, position):
        sticks, moves, seats = position
        return moves % seats if sticks else ranked(seat == (moves - 1) % seats for seat in range(seats))

    def moves(self, position, seat):
        return [f"take {count}" for count in range(1, min(3, position[0]) + 1)]

    def move(self, position, seat, move):
        sticks, moves, seats = position
        return sticks - int(move[-1]), moves + 1, seats

    def show(self, position, viewer):
        return {"sticks": position[0]}


class Brittle(LastStick):
    """Its rules fail in a line that a search soon tries."""

    id = "brittle/1"

    def move(self, position, seat, move):
        if position[0] < 10:
            raise ZeroDivisionError("a slip of its author")
        return super().move(position, seat, move)


class GuessTheFist(SimpleGame):
    """The first seat hides a number, and the second wins by guessing it."""

    id = "guess-the-fist/1"
    title = "Guess the Fist"
    secrets = True

    def setup(self, seats, options):
        return ()

    def turn(self, position):
        return len(position) if len(position) < 2 else ranked([len(set(position)), 1.5])

    def moves(self, position, seat):
        return "123"

    def move(self, position, seat, move):
        return (*position, move)

    def show(self, position, viewer):
        return {"fist": list(position[:1]) if viewer in (0, ALL) else None}
