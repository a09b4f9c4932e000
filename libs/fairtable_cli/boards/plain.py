"""The view and the effects of a game that has neither a layout nor a board of its own."""

from fairtable_rules import Json
from fairtable_rules.game_words import Words
from fairtable_rules.plain_view import in_one_line, view_rows
from fairtable_rules.seat_names import SeatNames
from fairtable_rules.seats import is_seat


def plain_lines(view: Json, players: SeatNames, words: Words) -> list[str]:
    rows = list(view_rows(view, words))
    width = max((len(row.label) for row in rows), default=0)
    seats = " · ".join(f"seat {seat}: {players.label(seat)}" for seat in range(len(players.names)))
    return [seats, "", *(f"  {row.label.ljust(width)}  {row.value}" for row in rows)]


def plain_sentence(effect: Json, players: SeatNames, words: Words) -> str:
    details = dict(effect)
    what = in_one_line(details.pop("type", None)).replace("_", " ")
    who = players.name(details.pop("seat")) if is_seat(details.get("seat"), len(players.names)) else None
    if (key := f"effect.{effect.get('type')}") in words.messages:
        what, details = words.say(key, {name: in_one_line(value) for name, value in details.items()}), {}
    elif who and what == "moved" and details.keys() <= {"action"}:
        return f"{who} plays {details['action']}." if details else f"{who} has moved."
    sentence = f"{who}: {what}" if who else what[:1].upper() + what[1:]
    return f"{sentence} ({in_one_line(details)})." if details else f"{sentence}."
