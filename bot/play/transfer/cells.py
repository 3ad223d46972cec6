"""Cutting a text sheet or a spreadsheet into phrases: `Strength: 3`, `kind=mage`, a heading, a note."""

import csv
import io
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, pairwise, zip_longest
from typing import NamedTuple

from bot import limits
from bot.errors import RefusalError
from bot.play.transfer.columns import Columns, headed_by
from bot.reading.labels import usual_role
from bot.reading.trait_grammar import DOTS, without_markup
from bot.text import clean, plain

Knows = Callable[[str], bool]
Takes = Callable[[str, str], bool]
"""Whether a name can have that word as its value."""

_MOST_CELLS = 2_000
_MOST_CHARACTERS = 100_000
_MOST_DELIMITERS = 100_000
_DELIMITERS = "\t;|,"
_BOXES = {"x": "●", "true": "●", "false": "○"} | {dot: dot for dot in DOTS}
_GAP = re.compile(r"(?<=\S)(?:\s{3,}+|\t|\s{2}(?=\w+:))(?=[^\s(])")
_RATING = re.compile(rf"(?:[+-]?\d[\d.,/ ]*+|[{DOTS}][{DOTS}\ufe0f ]*+)(?:\([^()]*\))?")
_WHOLE_NUMBER = re.compile(r"(?:'|rank )?(\d+)(?:[.,]0{1,2})?(?:e\+00)?", re.IGNORECASE)
_BANNER = re.compile(r"(?:#+ |[=~-]{2,}+ ?)([^\d:=#~]*[^\W\d_])[ =#~-]*")
_NAME_AND_VALUE = re.compile(rf"\w.*?(?::\W*\w|[ (][\d{DOTS}])|^\d+ (?:dots? )?in ")
_VALUE_BELOW = re.compile(r"(?:(?:value|rating|dots|rank|permanent): )?(.+)", re.IGNORECASE)
_DOTS_FIRST = re.compile(rf"^([{DOTS}]{{3,}}) ([^\W\d][^{DOTS}]*)$")
_BRACKETS = re.compile(r"\([^()\n]{1,200}\)")
_HIDDEN = str.maketrans(",;", "\ufdd8\ufdd9")
"""Within brackets they part no cells. These noncharacters, which no input keeps, stand in for them."""
_SHOWN = {hidden: shown for shown, hidden in _HIDDEN.items()}


class Phrase(NamedTuple):
    text: str
    column: int = 0
    aside: bool = False
    """It stood where no trait is read from: in a column of notes, say."""
    cost: str = ""
    """The heading over its number, if that says it is a cost."""
    guessed_from: str = ""
    """Its cells, if they could have been read another way."""


def read_rows(text: str) -> list[list[str]]:
    """Every row that says anything, as clean cells."""
    text = re.sub(r"\Asep=.\n", "", text.translate(dict.fromkeys(_SHOWN)), flags=re.IGNORECASE)
    lines = [line for line in text.split("\n") if line.strip(_DELIMITERS + ' "')]
    if len(lines) > _MOST_CELLS or any(len(line) > limits.TRAITS_TEXT for line in lines):
        raise too_long()
    if sum(line.count(each) for line in lines for each in _DELIMITERS) > _MOST_DELIMITERS:
        raise too_long()
    lines = [_BRACKETS.sub(lambda found: found[0].translate(_HIDDEN), line) for line in lines]
    delimiter = max(_DELIMITERS, key=lambda each: sum(each in line.strip() for line in lines))
    body = "\n".join(line.removeprefix("|") for line in lines)
    try:
        rows = list(csv.reader(io.StringIO(body), delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        # Prose has quotation marks that no spreadsheet would write.
        rows = [line.split(delimiter) for line in body.split("\n")]
    return tidy_rows(_split_at_gaps(_prose_rejoined(row, delimiter)) for row in rows)


def tidy_rows(given: Iterable[list[str]]) -> list[list[str]]:
    rows = list(given)
    lengths = [len(cell) for row in rows for cell in row if cell]
    if (
        len(lengths) > _MOST_CELLS
        or sum(lengths) > _MOST_CHARACTERS
        or max(lengths, default=0) > limits.TRAITS_TEXT
    ):
        raise too_long()
    tidied = ([_tidy(cell) if cell else "" for cell in row] for row in rows)
    return [row for row in tidied if any(row)]


def _prose_rejoined(row: list[str], delimiter: str) -> list[str]:
    """The commas in `Merits: Lucky 2, Fit 1` part no cells."""
    prose = delimiter in ",;" and row and _NAME_AND_VALUE.search(row[0][: limits.COMMENT]) and all(row[:-1])
    return [f"{delimiter} ".join(row)] if prose and not any(map(_is_rating, row)) else row


def _split_at_gaps(row: list[str]) -> list[str]:
    """Columns lined up with spaces. A row with a rating in a cell of its own has its columns already."""
    if any(cell[0] in DOTS or (_is_rating(cell) and not _GAP.search(cell)) for cell in row if cell):
        return row
    return [part for cell in row for part in _GAP.split(cell)]


def too_long() -> RefusalError:
    return RefusalError(
        f"That is too long for one sheet, which can have {_MOST_CELLS:,} lines or cells, "
        f"{limits.TRAITS_TEXT:,} characters in a line, and {_MOST_CHARACTERS:,} in all."
    )


def _tidy(cell: str) -> str:
    cell = clean(cell.translate(_SHOWN))
    banner = _BANNER.fullmatch(cell)
    cell = without_markup(f"{banner[1]}:" if banner else cell)
    if whole := _WHOLE_NUMBER.fullmatch(plain(cell)):
        return whole[1]
    return _DOTS_FIRST.sub(r"\2 \1", cell) if cell.strip("-=_~#:. ") else ""


def phrases(rows: Sequence[list[str]], is_trait: Knows, takes_word: Takes) -> Iterator[Phrase]:
    """Join each name to its value, whether that stands beside it, under it or in a column with a heading."""
    columns, used = None, False
    for row, below in pairwise([*rows, []]):
        if used:
            used = False
        elif not any(map(_is_rating, row)) and (headed := headed_by(row)):
            columns = headed
            if columns.title:
                yield Phrase(f"{columns.title}:")
        elif _heads_values(row, below, is_trait):
            used = True
            for name, value in zip_longest(row, below, fillvalue=""):
                yield Phrase(
                    f"{name.rstrip(':')}: {value}" if name and value else name or value, aside=not name
                )
        elif rating := _rating_below(row, below, is_trait):
            used = True
            yield Phrase(f"{row[0].rstrip(':')}: {rating}")
        elif columns and (found := _by_columns(row, columns, takes_word)):
            yield from found
        else:
            if columns and columns.title and columns.cost and not any(row[1:]):
                columns = None  # A list of prices ends at the next heading.
            cost = columns.cost if columns and columns.trait is None else ""
            yield from _side_by_side(list(_boxes_joined(row, cost)), is_trait, takes_word)


def _is_rating(cell: str) -> bool:
    return bool(_RATING.fullmatch(plain(cell)))


def _heads_values(row: list[str], below: list[str], is_trait: Knows) -> bool:
    rated = sum(is_trait(name) and _is_rating(value) for name, value in zip(row, below, strict=False))
    # With a value missing, nothing says which name it belonged to.
    return rated > 1 and not any(map(_is_rating, row)) and not any(row[len(below) :])


def _rating_below(row: list[str], below: list[str], is_trait: Knows) -> str | None:
    """Text copied from a web page or a PDF can give each a line of its own."""
    alone = len(row) == len(below) == 1 and is_trait(row[0].rstrip(":"))
    found = _VALUE_BELOW.fullmatch(below[0]) if alone else None
    return found[1] if found and _is_rating(found[1]) else None


def _by_columns(row: list[str], columns: Columns, takes_word: Takes) -> list[Phrase]:
    if columns.trait is None:
        return []
    cells = dict(enumerate(row))
    name, value = cells.pop(columns.trait, "").rstrip(":= "), cells.pop(columns.number, "")
    if not (name and value and (_is_rating(value) or takes_word(name, value))):
        return []
    specialty = "" if columns.specialty is None or not _is_rating(value) else cells.pop(columns.specialty, "")
    stated = [
        Phrase(f"{name}: {value}", cost=columns.cost),
        *([Phrase(f"{name} ({specialty})")] if specialty else []),
    ]
    return [*stated, *(Phrase(cell, aside=True) for cell in cells.values() if cell)]


def _boxes_joined(row: list[str], cost: str) -> Iterator[Phrase]:
    """A spreadsheet may give each dot or tick box a cell of its own."""
    cells = (Phrase(cell, column, cost=cost) for column, cell in enumerate(row) if cell)
    for are_boxes, group in groupby(cells, lambda cell: cell.text.lower() in _BOXES):
        run = list(group)
        if are_boxes and len(run) > 1:
            yield Phrase("".join(_BOXES[cell.text.lower()] for cell in run), run[0].column)
        else:
            yield from run


def _specialty_between(name: Phrase, rest: deque[Phrase], is_trait: Knows) -> bool:
    """`Melee, knives, 3`. A blank cell after the name is its own rating, left out."""
    if len(rest) <= 1 or rest[1].column != name.column + 2 or not is_trait(name.text.rstrip(":= ")):
        return False
    word = rest[0].text
    is_a_name = is_trait(word) or usual_role(word) or _NAME_AND_VALUE.search(word) or word.endswith(":")
    return word.lstrip("(")[:1].isalpha() and not is_a_name and _is_rating(rest[1].text)


def _side_by_side(cells: list[Phrase], is_trait: Knows, takes_word: Takes) -> Iterator[Phrase]:
    rest = deque(cells)
    while rest:
        cell = rest.popleft()
        name = cell.text.rstrip(":= ")
        if _specialty_between(cell, rest, is_trait):
            specialty = rest.popleft().text
            cell = cell._replace(guessed_from=f"{name}, {specialty}, {rest[0].text}")
            name = f"{name} ({specialty.strip('()')})"
        word = rest.popleft().text if rest and takes_word(name, rest[0].text) else ""
        ratings = []
        while rest and _is_rating(rest[0].text) and not _is_rating(word):
            ratings.append(rest.popleft().text)
        # Two numbers after one name stay together, so that neither is taken for the rating.
        value = f"{word} {' / '.join(ratings)}".strip()
        yield cell._replace(text=f"{name}: {value}") if value else cell
