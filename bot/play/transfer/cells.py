"""Cutting a text sheet or a CSV file into phrases: `Strength: 3`, `kind=mage`, a heading, a note."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, pairwise, zip_longest
from typing import NamedTuple

from bot import limits
from bot.errors import RefusalError
from bot.reading.trait_text import DOTS
from bot.text import clean, fold, plain

Knows = Callable[[str], bool]
Takes = Callable[[str, str], bool]
"""Whether a name can have that word as its value."""

_MOST_CELLS = 2_000
_MOST_DELIMITERS = 100_000
_DELIMITERS = "\t;|,"
_TRAIT_HEADING = re.compile(
    r"(?:trait|name|traitname|attribute|skill|stat|characteristic|weapon|spell)s?|abilit(?:y|ies)"
)
_RATING_HEADING = re.compile(r"(?:rating|value|dot|level|rank|score)s?")
_SPECIALTY_HEADING = re.compile(r"speciali?t(?:y|ies)")
_BOXES = {"x": "●", "true": "●", "false": "○"} | {dot: dot for dot in DOTS}
_GAP = re.compile(r"(?<=\S)(?:\s{3,}+|\t|\s{2}(?=\w+:))(?=[^\s(])")
_RATING = re.compile(rf"(?:[+-]?\d[\d.,/ ]*+|[{DOTS}][{DOTS}\ufe0f ]*+)(?:\([^()]*\))?")
_WHOLE_NUMBER = re.compile(r"(?:'|rank )?(\d+)(?:[.,]0{1,2})?(?:e\+00)?", re.IGNORECASE)
_EMPHASIS = re.compile(r"\*\*([^\W_][^*]{0,100})\*\*")
_BULLET = re.compile(r"^(?:(?:[-*•>]|#+|\d{1,2}[.)]) )+(?=[^\W\d])")
_DOTS_FIRST = re.compile(rf"^([{DOTS}]{{3,}}) ([^\W\d][^{DOTS}]*)$")
_BRACKETS = re.compile(r"\([^()\n]{1,200}\)")
_COMMA_IN_BRACKETS = "\ufdd8"
"""A noncharacter, which cleaning takes out of all input."""


class Phrase(NamedTuple):
    text: str
    aside: bool = False
    """It stood where no trait is read from: in a column of notes, say."""


class _Columns(NamedTuple):
    trait: int
    rating: int
    specialty: int | None


def read_rows(text: str) -> list[list[str]]:
    """Every row that says anything, as clean cells."""
    text = re.sub(r"\Asep=.\n", "", text.replace(_COMMA_IN_BRACKETS, ""), flags=re.IGNORECASE)
    lines = [line for line in text.split("\n") if line.strip(_DELIMITERS + ' "')]
    if len(lines) > _MOST_CELLS or any(len(line) > limits.TRAITS_TEXT for line in lines):
        raise _too_long()
    if sum(line.count(each) for line in lines for each in _DELIMITERS) > _MOST_DELIMITERS:
        raise _too_long()
    delimiter = max(_DELIMITERS, key=lambda each: sum(each in line.strip() for line in lines))
    body = _BRACKETS.sub(lambda found: found[0].replace(",", _COMMA_IN_BRACKETS), "\n".join(lines))
    try:
        rows = list(csv.reader(io.StringIO(body), delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        # Prose has quotation marks that no spreadsheet would write.
        rows = [line.split(delimiter) for line in body.split("\n")]
    rows = [_split_at_gaps(row) for row in rows]
    if sum(bool(cell) for row in rows for cell in row) > _MOST_CELLS:
        raise _too_long()
    tidied = ([_tidy(cell) if cell else "" for cell in row] for row in rows)
    return [row for row in tidied if any(row)]


def _split_at_gaps(row: list[str]) -> list[str]:
    """Columns lined up with spaces. A row with a rating in a cell of its own has its columns already."""
    if any(cell[0] in DOTS or (_is_rating(cell) and not _GAP.search(cell)) for cell in row if cell):
        return row
    return [part for cell in row for part in _GAP.split(cell)]


def _too_long() -> RefusalError:
    return RefusalError(
        f"That is too long for one sheet, which can have {_MOST_CELLS:,} lines or cells, "
        f"and {limits.TRAITS_TEXT:,} characters in a line."
    )


def _tidy(cell: str) -> str:
    cell = _BULLET.sub("", _EMPHASIS.sub(r"\1", clean(cell.replace(_COMMA_IN_BRACKETS, ","))))
    if whole := _WHOLE_NUMBER.fullmatch(plain(cell)):
        return whole[1]
    return _DOTS_FIRST.sub(r"\2 \1", cell) if cell.strip("-=_~#:. ") else ""


def phrases(rows: Sequence[list[str]], is_trait: Knows, takes_word: Takes) -> Iterator[Phrase]:
    """Join each name to its value, whether that stands beside it, under it or in a column with a heading."""
    columns, used = None, False
    for row, below in pairwise([*rows, []]):
        if used:
            used = False
        elif headed := _columns(row):
            columns = headed if headed.trait != headed.rating else None
        elif _heads_values(row, below, is_trait):
            used = True
            for name, value in zip_longest(row, below, fillvalue=""):
                yield Phrase(f"{name}: {value}" if name and value else name or value, not name)
        elif columns and (found := _by_columns(row, columns, takes_word)):
            yield from found
        else:
            yield from _side_by_side(list(_boxes_joined(filter(None, row))), takes_word)


def _is_rating(cell: str) -> bool:
    return bool(_RATING.fullmatch(plain(cell)))


def _columns(row: list[str]) -> _Columns | None:
    """Of a row of headings. If it has several rating columns, names and ratings just stand side by side."""
    traits, ratings, specialties = (
        [index for index, cell in enumerate(row) if cell and heading.fullmatch(fold(cell).rstrip(".:"))]
        for heading in (_TRAIT_HEADING, _RATING_HEADING, _SPECIALTY_HEADING)
    )
    if not (traits and ratings) or any(map(_is_rating, row)):
        return None
    if len(traits) > 1 or len(ratings) > 1:
        return _Columns(0, 0, None)
    return _Columns(traits[0], ratings[0], next(iter(specialties), None))


def _heads_values(row: list[str], below: list[str], is_trait: Knows) -> bool:
    rated = sum(is_trait(name) and _is_rating(value) for name, value in zip(row, below, strict=False))
    # With a value missing, nothing says which name it belonged to.
    return rated > 1 and not any(map(_is_rating, row)) and not any(row[len(below) :])


def _by_columns(row: list[str], columns: _Columns, takes_word: Takes) -> list[Phrase]:
    cells = dict(enumerate(row))
    name, value = cells.pop(columns.trait, "").rstrip(":= "), cells.pop(columns.rating, "")
    if not (name and value and (_is_rating(value) or takes_word(name, value))):
        return []
    specialty = "" if columns.specialty is None or not _is_rating(value) else cells.pop(columns.specialty, "")
    stated = [Phrase(f"{name}: {value}"), *([Phrase(f"{name} ({specialty})")] if specialty else [])]
    return [*stated, *(Phrase(cell, aside=True) for cell in cells.values() if cell)]


def _boxes_joined(cells: Iterable[str]) -> Iterator[str]:
    """A spreadsheet may give each dot or tick box a cell of its own."""
    for are_boxes, group in groupby(cells, lambda cell: cell.lower() in _BOXES):
        run = list(group)
        yield from ["".join(_BOXES[cell.lower()] for cell in run)] if are_boxes and len(run) > 1 else run


def _side_by_side(cells: list[str], takes_word: Takes) -> Iterator[Phrase]:
    index = 0
    while index < len(cells):
        name, end = cells[index].rstrip(":= "), index + 1
        while end < len(cells) and _is_rating(cells[end]):
            end += 1
        if end == index + 1 < len(cells) and takes_word(name, cells[end]):
            end += 1
        # Two numbers after one name stay together, so that neither is taken for the rating.
        values = " / ".join(cells[index + 1 : end])
        yield Phrase(f"{name}: {values}" if values else cells[index])
        index = end
