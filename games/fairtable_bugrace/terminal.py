"""Each bug on its track, seen from above and heading right."""

from collections.abc import Mapping
from string import ascii_lowercase

from fairtable_rules import Json
from fairtable_rules.seat_names import SeatNames

# Sections that fit in eighty columns. Of a longer track, each bug shows its own stretch.
_WIDEST = 18
_PHASES = {"shuffle": "shuffling", "draft": "draft", "run": "run", "over": "the race is over"}
_PASSING = {"left": "packs pass left", "right": "packs pass right", "swap": "packs are swapped"}
_PLACES = ("1st", "2nd", "3rd", "4th")
# Every order of four cards would push the board off the screen, so those are spelt with a letter a card.
_LONGEST_MENU = 6
DRAWN_EFFECTS = ("chosen",)
HINTS = (
    "Type a number to choose; `try 2` shows what 2 would do.",
    "Keep a card of each pack, then run with your cards in the order you like.",
    "A card steps each of its legs once; the body follows when the legs allow.",
    "No leg may catch up with the one before it, or stray from the body.",
    "To give the steps yourself: run L1R1:B,L1,R1 L2L3:- (B is the body).",
)


def draw(view: Json, players: SeatNames) -> list[str]:
    bugs = [_read_bug(bug) for bug in view["bugs"]]
    track = view["track"]
    last = max(track + 3, *(max(body + 2, *legs) for body, legs in bugs))
    whole = last <= _WIDEST
    lines = [_heading(view)]
    for seat, (body, legs) in enumerate(bugs):
        first = 1 if whole else max(1, min(body - 3, last - _WIDEST + 1))
        sections = range(first, min(first + _WIDEST, last + 1))
        if seat == 0 or not whole:
            lines += ["", _row({section: str(section) for section in sections}, sections, track)]
        lines += [
            "",
            players.label(seat) + _status(view, seat),
            _row({at: f"L{leg}" for leg, at in enumerate(legs[:3], 1)}, sections, track),
            _row({body: "(##", body + 1: "####", body + 2: "###>"}, sections, track, empty=""),
            _row({at: f"R{leg}" for leg, at in enumerate(legs[3:], 1)}, sections, track),
        ]
        if "seats" in view:
            lines += [f"  {line}" for line in _cards(view["seats"][seat])]
    own = _cards(view)
    return [*lines, "", *(f"Your {line}" for line in own)] if own else lines


def _read_bug(text: str) -> tuple[int, list[int]]:
    body, *legs = map(int, text.replace(",", " ").split())
    return body, legs


def _heading(view: Json) -> str:
    parts = [f"Round {view['round']}", view["mode"], _PHASES[view["phase"]]]
    if view["phase"] == "draft":
        parts.append(_PASSING[view["passing"]])
    return " · ".join([*parts, f"{view['pile']} in the pile"])


def _status(view: Json, seat: int) -> str:
    if seat in view["retired"]:
        return ": retired"
    if seat in view["finished"]:
        return ": finished"
    if view["phase"] not in ("draft", "run"):
        return ""
    return ": has chosen" if seat in view["chosen"] else ": choosing"


def _row(marks: Mapping[int, str], sections: range, track: int, empty: str = "·") -> str:
    return "".join(marks.get(at, empty).rjust(4) + (" ┃" if at == track else "") for at in sections)


def _cards(secrets: Json) -> list[str]:
    lines = [f"{heap}: {' '.join(secrets[heap])}" for heap in ("pack", "hand") if secrets.get(heap)]
    if secrets.get("run"):
        lines.append(f"run:  {secrets['run'].removeprefix('run ')}")
    return lines


def tell(effect: Json, players: SeatNames) -> str | None:
    match effect:
        case {"type": "chosen", "seat": seat}:
            return f"{players.name(seat)} has chosen."
        case {"type": "passed", "direction": direction}:
            return f"The {_PASSING[direction]}."
        case {"type": "ran", "seat": seat, "action": action, "from": start, "to": end}:
            return f"{players.name(seat)} plays {action.removeprefix('run ')} and {_progress(start, end)}."
        case {"type": "finished", "seat": seat}:
            return f"{players.name(seat)} crosses the finish line."
        case {"type": "race_over", "places": places}:
            ranking = sorted((place, seat) for seat, place in enumerate(places))
            result = ", ".join(f"{_PLACES[place - 1]} {players.name(seat)}" for place, seat in ranking)
            return f"The race is over: {result}."
    return None


def _progress(start: str, end: str) -> str:
    if start == end:
        return "stands still"
    before, after = _read_bug(start)[0], _read_bug(end)[0]
    return f"reaches section {after}" if after > before else f"stays on section {after}"


def menu(legal: list[str]) -> tuple[list[str], str] | None:
    if not (cards := _lettered(legal)):
        return None
    choices = [f"{letter}) {card}" for letter, card in cards.items()]
    return choices, f"Type an order such as {''.join(cards)}; `moves` numbers every order."


def action_in(legal: list[str], text: str) -> str | None:
    cards, letters = _lettered(legal), text.lower().replace(" ", "")
    if letters and set(letters) <= cards.keys():
        return " ".join(["run", *(cards[letter] for letter in letters)])
    return None


def _lettered(legal: list[str]) -> dict[str, str]:
    if len(legal) <= _LONGEST_MENU or not legal[0].startswith("run "):
        return {}
    return dict(zip(ascii_lowercase, legal[0].split()[1:], strict=False))
