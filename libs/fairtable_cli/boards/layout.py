"""A layout in text. Each seat has a mark, and what stands out is in round brackets."""

from collections.abc import Sequence
from dataclasses import dataclass

from fairtable_cli.output.printing import columns_taken
from fairtable_rules import Json
from fairtable_rules.game_words import Words
from fairtable_rules.seat_names import SeatNames

_MARKS = "XO#@%&+=$~^*"
_WIDEST = 78
_MOST_BACKS = 8


def layout_lines(layout: list[Json], players: SeatNames, words: Words) -> list[str]:
    writer = _Writer(players, words)
    legend = [f"{_mark(seat)} {players.label(seat)}" for seat in range(len(players.names))]
    return [*_wrapped(legend, " · "), "", *(line for part in layout for line in writer.part(part))]


@dataclass(frozen=True, slots=True)
class _Writer:
    players: SeatNames
    words: Words

    def part(self, part: Json) -> list[str]:
        heading = self._named(part)
        lead = [f"{heading}:"] if heading else []
        match part["type"]:
            case "grid":
                return [*lead, *self._grid(part)]
            case "track":
                return [*lead, *self._track(part["spaces"])]
            case "cards":
                return _wrapped([*lead, *self._cards(part)], " ")
            case "counters":
                counters = [f"{self._counter(counter)}," for counter in part["counters"]]
                return _wrapped([*lead, *counters[:-1], *(last[:-1] for last in counters[-1:])], " ")
        return [heading]

    def _named(self, owned: Json) -> str:
        owner = self.players.name(owned["seat"]) if "seat" in owned else ""
        return " · ".join(filter(None, (owner, self.words.say(owned.get("label", ""), owned.get("values")))))

    def _on_piece(self, item: Json) -> str:
        return ":".join(
            filter(None, (_mark(item["seat"]) if "seat" in item else "", self.words.say(item.get("label", ""))))
        )

    def _grid(self, grid: Json) -> list[str]:
        cells = [
            ["" if cell is None else _stressed(self._on_piece(cell) or "·", cell, " ") for cell in row]
            for row in grid["cells"]
        ]
        columns = [f" {self.words.say(label)} " for label in grid.get("columns", ())]
        rows = [f"{self.words.say(label)} " for label in grid.get("rows", ())] or [""] * len(cells)
        width = max(columns_taken(text) for row in (*cells, columns) for text in row)
        margin = max(map(columns_taken, rows))
        # A wide grid still fits, since neighbours can share the place of a bracket.
        shared = margin + 2 + width * len(cells[0]) > _WIDEST
        body = [_side_by_side(row, width, shared) for row in cells]
        edge, indent = "─" * columns_taken(body[0]), " " * margin
        lines = [f"{' ' * (margin - columns_taken(name))}{name}│{row}│" for name, row in zip(rows, body, strict=True)]
        below = [f"{indent} {_side_by_side(columns, width, shared)}"] if columns else []
        return [f"{indent}┌{edge}┐", *lines, f"{indent}└{edge}┘", *below]

    def _track(self, spaces: list[Json]) -> list[str]:
        pieces = [_stressed("".join(map(_mark, space.get("seats", ()))) or "·", space, " ") for space in spaces]
        labels = [f" {self.words.say(space.get('label', ''))}" for space in spaces]
        width = max(map(columns_taken, (*pieces, *labels)), default=1)
        across = max(1, _WIDEST // width)
        lines = (
            _side_by_side(row[start : start + across], width)
            for start in range(0, len(spaces), across)
            for row in (pieces, labels)
        )
        return [line for line in lines if line.strip()]

    def _cards(self, part: Json) -> list[str]:
        if not (cards := [self._card(card) for card in part["cards"]]):
            return ["none"]
        if part.get("stacked") or (len(cards) > _MOST_BACKS and set(cards) == {"[??]"}):
            return [f"{cards[-1]} x {len(cards)}"]
        return cards

    def _card(self, card: Json) -> str:
        face = self._on_piece(card | {"label": "??"} if card.get("face_down") else card)
        return _stressed(f"[{face} {card['colour']}]" if "colour" in card else f"[{face}]", card)

    def _counter(self, counter: Json) -> str:
        return _stressed(f"{self._named(counter)} {self.words.say(counter['value'])}".strip(), counter)


def _mark(seat: int) -> str:
    return _MARKS[seat % len(_MARKS)]


def _stressed(text: str, item: Json, otherwise: str = "") -> str:
    return f"({text})" if item.get("marked") else f"{otherwise}{text}{otherwise}"


def _side_by_side(texts: Sequence[str], width: int, shared: bool = False) -> str:
    line = ""
    for text in texts:
        spare = width - columns_taken(text)
        cell = " " * (spare // 2) + text + " " * (spare - spare // 2)
        line = line[:-1] + (cell[0].strip() or line[-1]) + cell[1:] if shared and line else line + cell
    return line


def _wrapped(items: Sequence[str], between: str) -> list[str]:
    lines: list[str] = []
    for item in items:
        if lines and columns_taken(longer := lines[-1] + between + item) <= _WIDEST:
            lines[-1] = longer
        else:
            lines.append(f"  {item}" if lines else item)
    return lines
