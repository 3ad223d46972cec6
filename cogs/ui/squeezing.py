"""Keeping a card to one message, by cutting only what it has marked as spare or as a row of a list."""

from collections.abc import Sequence

from bot.rules.cards import Card
from bot.words import markup
from bot.words.markup import ListRow
from cogs.ui import sizes
from cogs.ui.escaping import markdown

_SLACK = 50
"""For the blank headings of fields that continue a list."""
_NAME_ENDING = 4
"""A shortened name keeps this many last characters, so that Goblin 12 still differs from Goblin 13."""


def squeezed(card: Card) -> Card:
    lines = [*card.lines, *(line for section in card.sections for line in section.lines)]
    rows = [(line, row) for line in lines if (row := markup.row_in(line))]
    spares = [line for line in lines if line.startswith(markup.SPARE)]
    if not (rows or spares):
        return card
    fixed = [card.title, card.subject, *(section.heading for section in card.sections)]
    fixed += [line for line in lines if markup.ROW not in line and not line.startswith(markup.SPARE)]
    room = sizes.MESSAGE - _SLACK - len(lines)
    # Escaping at most doubles a text, so nearly every card fits without being measured.
    if 2 * sum(map(len, (*fixed, *spares, *(row.whole for _, row in rows)))) <= room:
        whole = {line: row.whole for line, row in rows}
        return card.reworded(lambda line: whole.get(line, line).removeprefix(markup.SPARE))
    room -= sum(map(_width, fixed))
    widths = [_width(row.whole) for _, row in rows]
    share = _fair_share(widths, room)
    texts = {
        line: row.whole if width <= share else _shortened(row, share)
        for (line, row), width in zip(rows, widths, strict=True)
    }
    excess = sum(widths) + sum(map(_width, spares)) - room

    def reword(line: str) -> str:
        nonlocal excess
        if line.startswith(markup.SPARE) and excess > 0:
            excess -= _width(line)
            return ""
        return texts.get(line, line).removeprefix(markup.SPARE)

    return card.reworded(reword)


def _fair_share(widths: Sequence[int], room: int) -> int:
    """Short rows stay whole, and the long ones share the room that is left."""
    for settled, width in enumerate(sorted(widths)):
        share = room // (len(widths) - settled)
        if width > share:
            return share
        room -= width
    return sizes.MESSAGE


def _shortened(row: ListRow, room: int) -> str:
    room -= _width(f"{row.lead}: ")
    name, name_room = row.name, max(room // 2, room - _width(row.brief))
    if _width(name) > name_room and len(name) > _NAME_ENDING:
        ending = name[-_NAME_ENDING:]
        name = _cut(name, name_room - _width(ending)) + ending
    return f"{row.lead}{name}: {_cut(row.brief, room - _width(name))}"


def _cut(text: str, room: int) -> str:
    if _width(text) <= room:
        return text
    kept = text[: max(room - 1, 0)]
    while kept and (excess := _width(kept) + 1 - room) > 0:
        kept = kept[: -((excess + 1) // 2)]
    return f"{kept}…"


def _width(text: str) -> int:
    return sizes.length(markdown(text)) + len(text) - len(text.strip())
