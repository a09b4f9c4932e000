"""The part of a long list that one reader asks for. It is cut from the JSON that all readers share."""

import orjson


def first_boards(round: bytes, limit: int, own: int) -> bytes:
    fields = orjson.loads(round)
    mine = [board for board in fields["boards"][limit:] for seat in board["seats"] if seat["number"] == own]
    return orjson.dumps(fields | {"boards": fields["boards"][:limit] + mine})


def first_entrants(entrants: bytes, limit: int, own: int) -> bytes:
    fields = orjson.loads(entrants)
    mine = [entrant for entrant in fields["entrants"][limit:] if entrant["number"] == own]
    return orjson.dumps(fields | {"entrants": fields["entrants"][:limit] + mine})


def entry_and_namesakes(entrants: bytes, number: int) -> bytes:
    fields = orjson.loads(entrants)
    wanted = {number}.union(*(entrant["namesakes"] for entrant in fields["entrants"] if entrant["number"] == number))
    return orjson.dumps(fields | {"entrants": [each for each in fields["entrants"] if each["number"] in wanted]})
