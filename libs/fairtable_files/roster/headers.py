"""The words by which a roster's header is known."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Literal

from fairtable_files.roster.problems import Line
from fairtable_files.roster.ratings import is_number
from fairtable_files.roster.values import has_address

HEADER_WITHIN = 30

Label = Literal[
    "full_name", "name", "given", "middle", "family", "person", "nickname",
    "rating", "other_rating", "team", "club", "category", "email", "unused",
]  # fmt: skip
NAME_LABELS: tuple[Label, ...] = ("full_name", "name", "person", "given", "family", "nickname")

_PERSON = (
    "(player|participant|entrant|competitor|member|student|pupil|attendee|child)s?|игрок[иа]?|участник[иа]?"
    "|спортсмен[ыа]?|ученик[иа]?|реб[её]нка|(spieler|teilnehmer|schüler)(s|in| in|innen)?|mitglied(er)?"
)
# What a form's question wraps around the word that matters.
_FILLER = re.compile(
    rf"\b({_PERSON}|what|which|is|are|you|your|please|enter|of|the|s|and|ваш[аеи]?|тво[йяеё]|укажите|введите|и"
    r"|do|play|for|wie|was|ist|lautet|dein|deine|ihr|ihre|bitte|des|der|und)\b"
)
_PATTERNS: dict[Label, str] = {
    "full_name": "(full|display|real|vollständiger|player|participant|spieler|teilnehmer) ?names?"
    "|(sur|last ?)name (first )?name|(first |name |first name )(sur|last ?)name|(nach)?name vorname"
    "|vor(name)? (nach)?name|ф ?и( ?о)?|ф о|фамилия имя( отчество)?|имя фамилия|полное имя|как вас зовут|heißt du",
    "name": "names?|имя|имена|nom|nombre|nome|naam",
    "given": "first( ?name)?|given ?names?|forename|vorname|prénom",
    "middle": "middle ?name|patronymic|отчество",
    "family": "last( ?name)?|surname|family ?name|фамилия|nachname|familienname|apellidos?|cognome",
    "nickname": "nick( ?name)?|user ?name|handle|ник(нейм)?|псевдоним|spitzname|benutzername",
    "email": r"(\w+ )?(e ?mail|mail)( ?address?e?)?|(адрес )?(эл\w* )?почт[аы]|эл\w* адрес|(е ?|и|э)?м[еэа]йл",
    "team": "team( ?name)?|(название )?команд[аы]|mannschaft",
    "club": r"(club|school)( ?name)?( city)?|(клуб|школа)( город)?|verein(sname)?( ort)?|schule",
    "category": "(age )?(category|group)|section|division|(возрастная )?(категория|группа)"
    "|kategorie|gruppe|altersklasse",
    "unused": r"(.* )?(id|no|nr|snr|number|year|born|birth\w*|date|time\w*|change|diff|phone|fee|zip"
    r"|номер|год|дата|время|телефон|\w*jahr\w*|\w*datum|\w*nummer|plz)( .*)?"
    "|fed|federation|country|city|title|sex|gender|notes?|comments?|город|страна|регион|пол|разряд|land|ort|titel|г р",
    "rating": "ratings?|rtg|рейт(инг)?|wertung(szahl)?",
    "other_rating": r"(.* )?(\w*ratings?|(fide|nat)?elo(nat|int|[in])?|[in]?rtg(nat|int|[in])?|[dnt]wz"
    r"|рейт(инг\w*)?|эло)( .*)?",
}
_LABELS = {label: re.compile(pattern) for label, pattern in _PATTERNS.items()}


def label_of(cell: str) -> Label | None:
    if re.search("[\t;|]", cell) or has_address(cell):
        return None
    said = words(re.sub(r"\(\D*\)\W*$", "", cell[:100]))
    core = " ".join(_FILLER.sub("", said).split())
    if not core:
        return "person" if re.search(rf"\b({_PERSON})$", said) else None
    labels = [label for label, pattern in _LABELS.items() if pattern.fullmatch(core)]
    # "Rating date" and "Rating on that date" are told apart only by their values.
    return labels[0] if labels and labels != ["unused", "other_rating"] else None


def find_header(lines: Sequence[Line]) -> Line | None:
    """The first line with the most known words, since a title may say "Players" too."""
    best = max(lines[:HEADER_WITHIN], key=known_words, default=None)
    return best if known_words(best) else None


def known_words(line: Line | None) -> int:
    """How many of its cells are labels; 0 if it could not be a header."""
    if line is None:
        return 0
    labels = [label for cell in line.cells if cell and (label := label_of(cell))]
    numbers = any(map(is_number, line.cells))
    if len(labels) != 1:
        return len(labels) if not numbers or set(labels) & set(NAME_LABELS) else 0
    # "Nick, 1500" is a player, and so is a lone "Nick".
    if line.filled == 1:
        return int(labels[0] in ("full_name", "name", "person"))
    return int(not numbers and labels[0] in (*NAME_LABELS, "rating", "other_rating"))


def words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.lower()))
