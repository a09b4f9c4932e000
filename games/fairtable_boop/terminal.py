"""The bed, with both pools beside it."""

from fairtable_rules import Json
from fairtable_rules.seat_names import SeatNames

_FILES = "abcdef"
# A square is easier to name than to find among seventy numbered moves.
SHOW_MENU = False
HINTS = (
    "Type kc3 to put a kitten on c3, or cd4 for a cat on d4.",
    "A new piece pushes its neighbours away, but a kitten cannot push a cat.",
    "Three of yours in a line graduate to cats; three cats in a line win.",
    "If there is a choice of graduation, name its squares: kd4=b2c3d4.",
)


def draw(view: Json, players: SeatNames) -> list[str]:
    bed, mover, *pools = view["position"].split()
    beside = [
        *_player(players.label(0), "o", pools[0]),
        *_player(players.label(1), "g", pools[1]),
        "",
        _status(view, players, "og".index(mover)),
    ]
    edge = "─" * (3 * len(_FILES))
    lines = [f"  ┌{edge}┐"]
    for rank, row, note in zip("654321", bed.split("/"), beside, strict=True):
        squares = "".join(_square(view, file + rank, piece) for file, piece in zip(_FILES, row, strict=True))
        lines.append(f"{rank} │{squares}│   {note}")
    return [*lines, f"  └{edge}┘", "    " + "  ".join(_FILES)]


def _square(view: Json, square: str, piece: str) -> str:
    piece = piece.replace(".", "·")
    if square in view["winning"]:
        return f"[{piece}]"
    return f"({piece})" if square == view["last"] else f" {piece} "


def _player(label: str, letter: str, pool: str) -> list[str]:
    kittens, cats = map(int, pool.split(","))
    pieces = " ".join(letter * kittens + letter.upper() * cats)
    return [f"{label}: {letter} kitten, {letter.upper()} cat", f"  pool  {pieces or 'empty'}"]


def _status(view: Json, players: SeatNames, mover: int) -> str:
    if view["winning"]:
        return f"{players.name(1 - mover)} wins on move {view['moves']}"
    if view["moves"] == view["max_moves"]:
        return f"Drawn after move {view['moves']}"
    return f"Move {view['moves'] + 1}: {players.name(mover)}"


def tell(effect: Json, players: SeatNames) -> str | None:
    match effect:
        case {"type": "placed", "seat": seat, "piece": piece, "square": square}:
            return f"{players.name(seat)} places a {piece} on {square}."
        case {"type": "booped", "seat": seat, "piece": piece, "from": start, "to": end}:
            return f"{players.name(seat)}'s {piece} is booped from {start} to {end}."
        case {"type": "fell", "seat": seat, "piece": piece, "from": start}:
            return f"{players.name(seat)}'s {piece} on {start} falls off the bed."
        case {"type": "graduated", "seat": seat, "squares": squares}:
            return f"{players.name(seat)} graduates {' '.join(squares)}."
        case {"type": "choose_graduation", "choices": choices}:
            return f"Choose a graduation: {', '.join(choice['move'] for choice in choices)}."
        case {"type": "won", "seat": seat, "by": "eight"}:
            return f"{players.name(seat)} wins with eight cats on the bed."
        case {"type": "won", "seat": seat, "squares": squares}:
            return f"{players.name(seat)} wins with cats in a line: {' '.join(squares)}."
        case {"type": "drawn", "moves": moves}:
            return f"The game is drawn after move {moves}."
    return None
