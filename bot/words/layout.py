"""The parts of a displayed sheet that look alike in every game."""

from collections.abc import Callable, Collection

from bot.rules.cards import Section
from bot.rules.editing import MARKED
from bot.rules.figure import AnyFigure, FigureT
from bot.rules.rulebook import Trait
from bot.rules.sheet import Entry, Item, Place
from bot.words.dice import dots
from bot.words.markup import bold


def details_line(figure: AnyFigure) -> str:
    sheet = figure.sheet
    own = (
        key.capitalize() if value == MARKED else f"{key.capitalize()}: {value}"
        for key, value in sheet.details.items()
    )
    free = (f"{label[0].upper()}{label[1:]}: {text}" for label, text in sheet.free_details.items())
    return " · ".join([*own, *free])


def dotted_sections(figure: AnyFigure, *, skip: Collection[str] = ()) -> list[Section]:
    """A column of dots for each group that the sheet has anything in, except the groups named in `skip`."""
    columns: dict[str, list[str]] = {}
    for trait in figure.vocabulary:
        if figure.sheet.has(trait.key) and trait.group.name not in skip:
            columns.setdefault(trait.group.name, []).append(_dotted(figure, trait))
    return [Section(heading, lines, narrow=True) for heading, lines in columns.items()]


def _dotted(figure: AnyFigure, trait: Trait) -> str:
    specialties = ", ".join(figure.sheet.specialties.get(trait.key, ()))
    return f"{dots(figure.rating(trait.key))} {trait.name}" + (f" ({specialties})" if specialties else "")


def entry_line(entry: Entry) -> str:
    detail = f": {entry.detail}" if entry.detail else ""
    return entry.name + detail + (f" ({entry.cost})" if entry.cost else "")


def entry_section(figure: AnyFigure, category: str, heading: str) -> Section:
    return Section(heading, [entry_line(entry) for entry in figure.sheet.entries_of(category)], narrow=True)


def item_line(item: Item, figures: str) -> str:
    name = f"{item.name} ({item.base})" if item.name else item.base
    where = "" if item.stats.get("natural") else f", {_whereabouts(item)}"
    return f"{bold(name) if item.place else name}{where}: {figures}"


def _whereabouts(item: Item) -> str:
    if item.place is None:
        return "carried"
    if item.place is Place.BODY:
        return "worn"
    return "both hands" if item.two_handed else item.place


def gear_section(figure: FigureT, describe: Callable[[FigureT, Item], str]) -> Section:
    gear = sorted(figure.sheet.gear, key=lambda item: item.place is None)
    return Section("Gear", [item_line(item, describe(figure, item)) for item in gear])
