"""A plain list of names and values: `str 3, dex +1`, `kind=mage`, `melee.knives`, `evil`."""

from collections.abc import Iterator
from typing import NamedTuple

from bot import limits
from bot.errors import RefusalError
from bot.reading.labels import Role
from bot.reading.statements import Line
from bot.reading.trait_grammar import Item, read_items


class Clause(NamedTuple):
    name: str
    number: int | None = None
    relative: bool = False
    word: str | None = None
    specialty: str | None = None


class Unreadable(NamedTuple):
    text: str


def read_clauses(text: str) -> Iterator[Clause | Unreadable]:
    """Split typed traits up, without yet knowing which names a game has."""
    for typed in text.splitlines():
        line = Line(read_items(typed), lambda _: None)
        for item in line:
            if item.name and item.is_label and item.number is None:
                word = line.value_of(item, Role.DETAIL)
                unreadable = Unreadable(f"{item.name}: {word}")
                yield Clause(item.name, word=word) if word[:1].isalpha() else unreadable
            elif item.name and item.is_clear and item.out_of is None and item.enclosed in (None, item.number):
                yield _clause(item)
            else:
                yield Unreadable(item.text)


def _clause(item: Item) -> Clause:
    number = item.number
    if number is not None and item.sign not in ("", "+"):
        number = -number
    specialty = item.specialty or next(iter(item.notes), None)
    return Clause(item.name, number, bool(item.sign), specialty=specialty)


def check_length(text: str) -> None:
    if len(text) > limits.TRAITS_TEXT:
        raise RefusalError(f"Give at most {limits.TRAITS_TEXT:,} characters of traits at a time.")
