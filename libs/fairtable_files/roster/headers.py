"""The words by which a roster's header, title and total are known."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from fairtable_files.roster.problems import Line

HEADER_WITHIN = 30


def _any_of(*phrases: str) -> re.Pattern[str]:
    return re.compile("|".join(phrases))


_FULL = _any_of(
    "(full|player s|players?|participant|entrant|display) ?names?",
    "(sur|last ?)name (and )?(first )?name|(first )?name (and )?(sur|last ?)name",
    "(ф ?и( ?о)?|фамилия (и )?имя( отчество)?|имя (и )?фамилия)( игрока| участника)?|полное имя|имя (игрока|участника)",
)
_PLAIN = _any_of("names?|your name|имя|имена|nom|nombre|nome|naam")
_GIVEN = _any_of("first( ?name)?|given ?names?|forename|vorname|prénom")
_PATRONYMIC = _any_of("middle ?name|patronymic|отчество")
_FAMILY = _any_of("last( ?name)?|surname|family ?name|фамилия( игрока| участника)?|nachname|apellidos?|cognome")
_PERSON = _any_of("players?|participants?|entrants?|competitors?|игроки?|участники?|спортсмен|spieler|teilnehmer")
_NICKNAME = _any_of("nick( ?name)?|user ?name|handle|ник(нейм)?|псевдоним")
_RATING = _any_of(r"(\w+ )?(ratings?|elo|rtg[in]?|[in]rtg|dwz|рейт(инг)?|эло)( (?!change|diff|date|id)\w+)?")
_NOT_A_NAME = _any_of("club|team|city|country|e ?mail|id|no|клуб|команда|город|страна|почта")
_SUM = r"(grand |sub ?)?totals?|sum|average|mean|count|итого?|всего|сумма|средн(ее|ий)"
_TOTAL = _any_of(rf"({_SUM})( (\d+|players?|entrants?|participants?|rating|игрок\w*|участник\w*|чел\w*|рейтинг))*")
_NOTE = re.compile(
    r"```|(#|//) \D|(notes?|source|примечание|источник) ?:|(exported|generated|printed|updated) (on|by|at|from|\d)"
    r"|page \d+ of \d|[-=_*: ,]{3,}$",
    re.IGNORECASE,
)
_TITLE = re.compile(
    r":$|\d\d?[./]\d\d?[./]\d\d|\d{4}-\d\d-\d\d"
    r"|\b(tournament|championship|roster|(entry|player) list|list of|club (night|evening)|турнира?|чемпионат|список)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Columns:
    name: tuple[int, ...]
    """Joined with spaces."""
    rating: int | None
    header: Line | None = None


def find_header(lines: Sequence[Line]) -> Columns | None:
    """The fullest of the first lines that could be one, since a title may say "Players" too."""
    found = [columns for line in lines[:HEADER_WITHIN] if (columns := _as_header(line))]
    return max(found, key=fullness, default=None)


def fullness(columns: Columns | None) -> tuple[int, bool]:
    if columns is None or columns.header is None:
        return 0, False
    return len(columns.name) + (columns.rating is not None), columns.header.filled > 1


def is_total(text: str) -> bool:
    return bool(_TOTAL.fullmatch(_words(text)))


def is_note(line: Line) -> bool:
    return bool(_NOTE.match(line.text))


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


def _as_header(line: Line) -> Columns | None:
    labels = [_words(re.sub(r"\(\D*\)$", "", cell[:100])) for cell in line.cells]

    def first(pattern: re.Pattern[str]) -> list[int]:
        return [column for column, label in enumerate(labels) if pattern.fullmatch(label)][:1]

    given, family, plain = first(_GIVEN), first(_FAMILY), first(_PLAIN)
    # "Name" is whichever half has no column of its own.
    halves = (given or plain, family or plain)
    parts = []
    if all(halves) and halves[0] != halves[1]:
        forenames = halves[0] + first(_PATRONYMIC)
        # A Russian list puts the surname first.
        parts = halves[1] + forenames if labels[halves[1][0]].startswith("фамилия") else forenames + halves[1]
    name = first(_FULL) or parts or plain or first(_PERSON) or given or family or first(_NICKNAME)
    rating = first(_any_of("rating|рейтинг")) or first(_RATING)
    others = [label for column, label in enumerate(labels) if label and column not in name + rating]
    if not name and rating and len(others) == 1 and not _NOT_A_NAME.fullmatch(others[0]):
        name = [labels.index(others[0])]
    # "Nick, 1500" is a player, and so is a lone "Nick".
    is_player = not rating and all(map(str.isdigit, others)) and (others or name in (first(_NICKNAME), given, family))
    if not name or is_player or labels[name[0]].isdigit():
        return None
    return Columns(tuple(name), rating[0] if rating else None, line)


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.casefold()))
