"""What must follow when a sheet is edited, and what `/adjust` can change on it."""

from typing import Any

from bot.errors import RefusalError
from bot.rules.common.track import LIGHTEST_FIRST
from bot.rules.creatures import CREATURE
from bot.rules.dnd import character
from bot.rules.dnd.benefits import Feature
from bot.rules.dnd.book import ENTRY_CATEGORIES, UPGRADE
from bot.rules.dnd.character import DndFigure
from bot.rules.game import Resource
from bot.rules.sheet import Sheet
from bot.text import checked_name, listed


def settle(figure: DndFigure, before: Sheet[Any] | None) -> None:
    sheet, state = figure.sheet, figure.state
    if before and before.details.get("class") != sheet.details.get("class") and sheet.entries_of(UPGRADE):
        raise RefusalError("Upgrades belong to their class. Remove them first, then change it.")
    kinds = {benefactor.magic for benefactor, _ in figure.book.benefactors(sheet)} | {
        sheet.details.get("magic")
    }
    if len(kinds - {None}) > 1 and not (before and _same_choices(before, sheet)):
        raise RefusalError("A caster has wizard magic or themed magic, and this would give both. Keep one.")
    if unknown := {entry.category for entry in sheet.entries} - {*ENTRY_CATEGORIES, CREATURE}:
        raise RefusalError(f"This game's sheets list {listed(ENTRY_CATEGORIES, 'or')}, not {min(unknown)}.")
    for type_ in LIGHTEST_FIRST:
        state.mark(type_, -min(state.marks(type_), max(0, state.marked - character.health(figure))))
    state.raging &= character.granted_by(figure, Feature.RAGE) is not None
    state.raged |= state.raging
    wizardly = character.magic_kind(figure) == "wizard"
    state.spells = [checked_name(spell) for spell in state.spells] if wizardly else []
    state.attack_spells = [checked_name(spell) for spell in state.attack_spells]


def _same_choices(before: Sheet[Any], sheet: Sheet[Any]) -> bool:
    """Homebrew can change under a sheet, which must then stay editable."""
    return before.details == sheet.details and len(before.entries) >= len(sheet.entries)


def resources(figure: DndFigure) -> list[Resource]:
    return [Resource("Willpower", "willpower", character.willpower(figure), ("wp",))]
