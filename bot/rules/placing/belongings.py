"""Placing entries and gear, which wait for the traits because the rules for them can ask for traits."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot import limits
from bot.dice.source import secure_die
from bot.errors import RefusalError
from bot.reading.labels import LABELS
from bot.reading.statements import Statement
from bot.rules.advancement import Category, EntryRequest
from bot.rules.common import gear
from bot.rules.editing import editing
from bot.rules.figure import AnyFigure
from bot.rules.game import AnyGame
from bot.rules.moves import Table
from bot.text import checked, checked_name, quoted

_MOST_POINTS = 100
_IN_BRACKETS = {"in the cost option": "2", "in the detail option": "your choice"}


def add_entry(game: AnyGame, figure: AnyFigure, category: Category[AnyFigure], statement: Statement) -> str:
    item = statement.item
    if item.specialty or not item.is_clear or (item.number or 0) > _MOST_POINTS:
        raise RefusalError(f"I can't read {quoted(item.text)}. Write its name and then its points.")
    name = checked_name(item.name)
    detail = ", ".join(filter(None, [*item.notes, statement.value, statement.qualifier]))
    if category.name in LABELS.ranked_categories:
        request = EntryRequest(name if item.number is None else f"{name} {item.number}")
    else:
        request = EntryRequest(name, item.number, checked(detail, "A detail", limits.COMMENT))
    # Only a GM can change an approved sheet's traits, so only a GM gets this far with one.
    table = Table(game.health, figure.house, secure_die, figure, by_gm=figure.approved)
    with _all_or_nothing(game, figure):
        try:
            entry = category.make(table, request)
        except RefusalError as error:
            raise RefusalError(_for_a_paste(str(error), f"{category.name.capitalize()}: {name}")) from None
        figure.sheet.entries.append(entry)
    number = entry.cost or item.number
    return f"{category.name.capitalize()}: {entry.name}" + (f" ({number})" if number else "")


def _for_a_paste(refusal: str, entry: str) -> str:
    """The rules word their refusals for `/sheet add`, whose options a paste doesn't have."""
    for option, example in _IN_BRACKETS.items():
        if option in refusal:
            return f"{refusal.replace(option, 'in brackets')} /sheet set takes it as “{entry} ({example})”."
    return refusal


def add_gear(game: AnyGame, figure: AnyFigure, name: str) -> str:
    """It is put to use if its place is free."""
    sheet = figure.sheet
    with _all_or_nothing(game, figure):
        item, in_use = game.sheets.make_item(figure, name, None), [each for each in sheet.gear if each.place]
        places = [each.place for each in in_use]
        sheet.gear.append(item)
        if gear.equip(sheet, item):
            item.place = None
            for each, place in zip(in_use, places, strict=True):
                each.place = place
    return f"Gear: {item.label}"


@contextmanager
def _all_or_nothing(game: AnyGame, figure: AnyFigure) -> Iterator[None]:
    before = figure.sheet.model_copy(deep=True)
    try:
        with editing(game, figure):
            yield
    except RefusalError:
        for field, value in before:
            setattr(figure.sheet, field, value)
        raise
