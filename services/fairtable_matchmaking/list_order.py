"""Which tables get a list's first rows, so that nobody can push the others' out. Pure."""

from collections import Counter
from collections.abc import Container, Iterable
from itertools import groupby
from typing import NamedTuple

from fairtable_proto.v1.facts_pb2 import Table
from fairtable_record.players import is_house_bot


class Row(NamedTuple):
    """What the order needs of a table, which is slow to read from its message."""

    created_at: int
    match: str
    seating: bool
    creator: str
    owners: frozenset[str]
    """Whose share of the rows it uses."""
    table: Table

    @classmethod
    def of(cls, table: Table) -> "Row":
        seating, creator = table.status == "seating", table.creator.id
        # A stranger who sits down must not use up an open table's turn.
        players = () if seating else (seated.id for seated in table.players if not is_house_bot(seated.id))
        owners = frozenset({creator, table.terms.tournament, *players} - {""})
        return cls(table.created_at, table.match, seating, creator, owners, table)


def in_turns(rows: Iterable[Row], present: Container[str]) -> list[tuple[int, Row]]:
    """Everyone's newest table, then everyone's second, and so on, each with the number of its turn from 0.

    Within a turn, a table whose creator is away, and a game that no queue or tournament made, come last.
    """
    taken, ranked = Counter[str](), list[tuple[tuple[int, bool, bool], Row]]()
    for row in sorted(rows, reverse=True):
        turn = max((taken[owner] for owner in row.owners), default=0)
        for owner in row.owners:
            taken[owner] += 1
        last = row.creator not in present if row.seating else bool(row.creator)
        ranked.append(((turn, last, not row.seating), row))
    ranked.sort(key=lambda one: one[0])
    order = list[tuple[int, Row]]()
    for (turn, _, running), group in groupby(ranked, key=lambda one: one[0]):
        equals = [row for _, row in group]
        order += ((turn, row) for row in (equals if running else _from_both_ends(equals)))
    return order


def _from_both_ends(rows: list[Row]) -> list[Row]:
    """The newest and the longest waiting by turns, so a crowd that came before a table, or after, does not hide it."""
    return [rows[-1 - place // 2 if place % 2 else place // 2] for place in range(len(rows))]
