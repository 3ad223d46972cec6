"""Making a list of combatants fit one message, however many they are and whatever they are called."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.words.markup import BOLD

_ROOM = 4900
"""A message holds 6,000 characters. The rest is for its headings and the waiting attacks."""
_NAME_ENDING = 4
"""Enough to keep a copy's number."""

# Punctuation may be escaped on its way to Discord, and the rest take two characters there.
_WIDE = re.compile(rf"[!-/:-@\[-`{{-~{BOLD}\U00010000-\U0010ffff]")


class Line(NamedTuple):
    lead: str
    """Never cut."""
    name: str
    facts: str
    brief: str
    """The facts that matter most, first."""

    def __str__(self) -> str:
        return f"{self.lead}{self.name}: {self.facts}"


def fit(lines: Sequence[Line]) -> list[str]:
    """Short lines stay whole, and the long ones share the room that is left."""
    texts = list(map(str, lines))
    widths = list(map(_width, texts))
    share = _fair_share(widths)
    return [
        text if width <= share else _squeezed(line, share)
        for line, text, width in zip(lines, texts, widths, strict=True)
    ]


def _fair_share(widths: Sequence[int]) -> int:
    room = _ROOM - len(widths)
    for settled, width in enumerate(sorted(widths)):
        share = room // (len(widths) - settled)
        if width > share:
            return share
        room -= width
    return _ROOM


def _squeezed(line: Line, room: int) -> str:
    room -= _width(f"{line.lead}: ")
    name, name_room = line.name, max(room // 2, room - _width(line.brief))
    if _width(name) > name_room:
        ending = name[-_NAME_ENDING:]
        name = _cut(name, name_room - _width(ending)) + ending
    return f"{line.lead}{name}: {_cut(line.brief, room - _width(name))}"


def _cut(text: str, room: int) -> str:
    if _width(text) <= room:
        return text
    kept = text[: room - 1]
    while (excess := _width(kept) + 1 - room) > 0:
        kept = kept[: -((excess + 1) // 2)]
    return f"{kept}…"


def _width(text: str) -> int:
    return len(text) + len(_WIDE.findall(text))
