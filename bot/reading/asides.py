"""The stretches of a sheet that don't rate the character: an XP log, a familiar's stats."""

import re
from functools import lru_cache
from typing import NamedTuple

from bot.reading.labels import LABELS, Role
from bot.reading.trait_grammar import Item
from bot.text import fold

_MOST_WORDS_IN_A_TITLE = 4


class Aside(NamedTuple):
    title: str = ""
    anothers: bool = False
    """It follows the character's ratings and is somebody else's, so its details aren't theirs either."""
    only_on: str | None = None
    """The line that it is confined to."""


class Asides:
    """One holds in its column and those to the right, up to a heading that can't be part of it."""

    def __init__(self) -> None:
        self._from_column: dict[int, Aside] = {}
        self._headings: set[str] = set()
        self._rated = False
        self._unconfirmed = False
        self._last_numbered = ""

    def around(self, item: Item, column: int) -> Aside:
        nearest = max((each for each in self._from_column if each <= column), default=column)
        aside = self._from_column.get(nearest, Aside())
        return aside if aside.only_on in (None, item.line) else Aside()

    def note_number(self, item: Item, role: Role | None, column: int) -> None:
        self._last_numbered = item.name
        if role is Role.TRAIT:
            if self._unconfirmed and fold(item.name) in LABELS.backgrounds:
                self._from_column.clear()
            self._unconfirmed = False
            self._rated |= not self.around(item, column).title

    def note_heading(self, item: Item, column: int) -> None:
        heading = fold(item.name)
        may_be_theirs = heading in self._headings or heading in LABELS.stat_block_headings
        if not (self.around(item, column).anothers and may_be_theirs):
            self._from_column[column] = Aside()
            self._headings.add(heading)

    def open_at(self, item: Item, role: Role | None, column: int, *, value: str, in_a_list: bool) -> bool:
        """Whether the item begins one."""
        # After `Familiar 3`, a table's next phrase may be that rating's specialty: `Familiar (Tom)`.
        is_a_specialty = item.is_bare and item.notes and item.name == self._last_numbered
        another = not is_a_specialty and _names_another(item, role, value, in_a_list=in_a_list)
        if another:
            aside = Aside(item.name, anothers=self._rated)
        elif role is Role.TRAIT or value or item.number is not None or self.around(item, column).anothers:
            return False
        elif not in_a_list and _heads_other_numbers(item.line):
            aside = Aside(item.line.strip(":| "))
        elif _heads_other_numbers(item.name):
            aside = Aside(item.name, only_on=item.line)
        else:
            return False
        self._from_column = {at: each for at, each in self._from_column.items() if at < column}
        self._from_column[column] = aside
        self._unconfirmed = another
        return True


def _names_another(item: Item, role: Role | None, value: str, *, in_a_list: bool) -> bool:
    """`Familiar: Tom` and `Tom (familiar)` do. `Familiar 3` is a rating, and `familiar=Tom` a free detail."""
    words = _words(item.name)
    if len(words) > _MOST_WORDS_IN_A_TITLE or {*words, *map(fold, item.notes)}.isdisjoint(LABELS.companions):
        return False
    if item.text.endswith(":") and item.number is not None:
        return True
    if item.number is not None or item.text.endswith("=") or (role is not None and not value):
        return False
    is_a_title = item.after is not None and not item.after.strip("#")
    return item.is_label or ((is_a_title or bool(item.notes)) and not in_a_list)


@lru_cache(maxsize=2)
def _heads_other_numbers(text: str) -> bool:
    """Remembered, since each item of a long line asks it of the whole line."""
    return " ".join(_words(text)) in LABELS.other_numbers


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())
