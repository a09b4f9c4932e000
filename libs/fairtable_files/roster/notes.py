"""Lines that are not players: titles, notes, totals and footers."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile

from fairtable_files.roster.headers import words
from fairtable_files.roster.problems import Line
from fairtable_files.roster.ratings import is_number

_SUM = r"(grand |sub ?)?totals?|sum|average|mean|count|итого?|всего|сумма|средн(ее|ий)|summe|gesamt|durchschnitt"
_TOTAL = re.compile(
    rf"({_SUM})( (\d+|players?|entrants?|participants?|rating|игрок\w*|участник\w*|чел\w*|рейтинг|spieler|teilnehmer))*"
)
_NOTE = re.compile(
    r"```|# |#{2,}|//|(notes?|source|примечание|источник|hinweis|quelle|stand) ?:"
    r"|(exported|generated|printed|updated) (on|by|at|from|\d)|page \d+ of \d|[-=_*: ,]{3,}$",
    re.IGNORECASE,
)
_SIGNATURE = re.compile(
    r"((chief|deputy|tournament|главный|гл\.) ?)?(arbiter|referee|director|organi[sz]er|signature|signed|судья"
    r"|секретарь|подпись|(haupt)?schiedsrichter|turnierleit(er|ung)|unterschrift)\b\W+[^\W\d]|.*___",
    re.IGNORECASE,
)
_TITLE = re.compile(
    r":$|\d\d?[./]\d\d?[./]\d\d|\d{4}-\d\d-\d\d|\b(tournament|championship|roster|(entry|player) list|list of"
    r"|club (night|evening)|турнира?|чемпионат|список|\w*turnier|\w*meisterschaft|teilnehmerliste)\b",
    re.IGNORECASE,
)
_PROSE = re.compile(r"^#|:( |$|//)|www\.|©|(\S+ ){6}")


def is_total(text: str) -> bool:
    return bool(_TOTAL.fullmatch(words(text)))


def is_note(line: Line) -> bool:
    return bool(_NOTE.match(line.text) or (_SIGNATURE.match(line.text) and not any(map(is_number, line.cells))))


def reads_like_a_note(name: str) -> bool:
    return bool(_PROSE.search(name))


def first_player(lines: Sequence[Line]) -> int:
    """With no header to mark where the players begin, a title has to read like one, or stand apart above a table."""
    lone = len(list(takewhile(lambda line: line.filled == 1, lines)))
    table = lines[lone:]
    if 0 < lone <= 3 and len(table) > 1 and table[0].number > lines[lone - 1].number + 1:
        rated = sum(line.filled > 1 for line in table)
        if 2 * rated > len(table) and all(len(line.cells) > 1 for line in table):
            return table[0].number
    titles = list(takewhile(lambda line: _TITLE.search(line.text) or is_note(line), lines[:lone]))
    return titles[-1].number + 1 if titles else 0


def footer(lines: Sequence[Line]) -> set[int]:
    """The last lines, if each has one cell and an empty row parts them from a table whose rows all have more."""
    table = list(takewhile(lambda line: line.filled > 1, lines))
    rest = lines[len(table) :]
    if not table or not rest or any(line.filled > 1 for line in rest) or rest[0].number == table[-1].number + 1:
        return set()
    spaced_out = len(table) > 1 and all(below.number > above.number + 1 for above, below in pairwise(table))
    return set() if spaced_out else {line.number for line in rest}
