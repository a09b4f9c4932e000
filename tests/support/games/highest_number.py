"""A game with only the fixed members of the interface, for any number of seats, and copies of it with faults."""

from fairtable_rules import RESIGNED, Decide, Illegal, Over, Played, Preview

MODULE = "tests.support.games.highest_number"


class HighestNumber:
    """Each seat in turn says 1, 2 or 3. The highest wins."""

    id = "highest_number-4/1"
    seat_counts = (4,)

    def start(self, seats, options):
        return (None,) * seats

    def awaiting(self, state):
        if None in state:
            return Decide((state.index(None),), len(state) - state.count(None))
        return Over(tuple(1 + sum(other > said for other in state) for said in state))

    def legal(self, state, seat):
        return ["1", "2", "3"] if None in state and state.index(None) == seat else []

    def play(self, state, seat, text):
        if text not in self.legal(state, seat):
            raise Illegal("say 1, 2 or 3")
        return Played((*state[:seat], int(text), *state[seat + 1 :]), text, [])

    def deal(self, state, cards):
        raise Illegal("there are no cards")

    def time_out(self, state, seat):
        return self.play(state, seat, "1")

    def resign(self, state, seat):
        return Played((*state[:seat], 0, *state[seat + 1 :]), RESIGNED, [])

    def view(self, state, seat):
        return {"said": list(state)}

    def preview(self, state, seat, text):
        return Preview(self.view(self.play(state, seat, text).state, seat), [], text)


class Faulty(HighestNumber):
    id = "faulty/1"
    seat_counts = (2,)

    def play(self, state, seat, text):
        if text == "2":
            raise KeyError("the secret card")
        return Played(state, text, [object()]) if text == "nonsense" else super().play(state, seat, text)

    def time_out(self, state, seat):
        return Played(state, "1", [])

    def view(self, state, seat):
        return {"said": {1, 2}} if state[0] == 3 and seat == 1 else super().view(state, seat)


class FaultyAgain(HighestNumber):
    """A new version, whose author forgot `earlier_versions`."""

    id = "faulty/2"
    seat_counts = (2,)


class FaultyWithBoth(FaultyAgain):
    earlier_versions = (Faulty,)


def __getattr__(name):
    """`Seats_2_3` is the game `seats-2-3`, for two or three."""
    if not name.startswith("Seats_"):
        raise AttributeError(name)
    counts = tuple(map(int, name.split("_")[1:]))
    return type(name, (HighestNumber,), {"id": f"{name_for(counts)}/1", "seat_counts": counts})


def name_for(counts):
    return "-".join(["seats", *map(str, counts)])


def entry_for(counts):
    return f"{name_for(counts)} = {MODULE}:Seats_{'_'.join(map(str, counts))}"


FOR_FOUR, FAULTY = f"highest_number-4 = {MODULE}:HighestNumber", f"faulty = {MODULE}:Faulty"
