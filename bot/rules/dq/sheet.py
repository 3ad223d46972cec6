"""What follows from an edit to a sheet."""

from dataclasses import replace
from typing import Any

from bot import limits
from bot.errors import RefusalError
from bot.rules.common.gear import weapons_in_hand
from bot.rules.dq import ranks
from bot.rules.dq.book import POINTS_ROLL, STATS
from bot.rules.dq.character import DqFigure, born_with, college, fatigue_from, rating
from bot.rules.dq.creation import first_costs, starting_xp
from bot.rules.game import Resource
from bot.rules.sheet import Sheet
from bot.text import listed


def resources(figure: DqFigure) -> list[Resource]:
    return [
        Resource("Fatigue", "fatigue", rating(figure, "ft"), ("FT",), is_health=True),
        Resource("Endurance", "endurance", rating(figure, "en"), ("EN",), is_health=True),
    ]


def settle(figure: DqFigure, before: Sheet[Any] | None) -> None:
    earlier = replace(figure, sheet=before) if before else None
    for trait, held in ranks.abilities(figure):
        if before is None or before.traits.get(trait.key) != held:
            ranks.require_within_limit(figure, trait, held)
    if figure.rating(POINTS_ROLL) == 1:
        raise RefusalError("The points roll is 2D10, which goes from 2 to 20, not 1.")
    _check_race(figure)
    _check_items(figure)
    _derive_fatigue(figure, before)
    _pay_starting_xp(figure, earlier)
    if earlier:
        _keep_spells_with_their_college(figure, earlier)
        _note_drawn_weapons(figure, earlier)


def _check_race(figure: DqFigure) -> None:
    """A race's changes count toward the most that a player character's stat can be."""
    for key in () if figure.npc else STATS:
        most, held = figure.book.traits.find(key, "stat").group.maximum, born_with(figure, key)
        if figure.rating(key) <= most < held:
            raise RefusalError(
                f"With the race's change {key.upper()} would be {held}, and it stops at {most}."
            )


def _check_items(figure: DqFigure) -> None:
    """Only an import can get this wrong."""
    state = figure.state
    misplaced = [
        *(item for item in state.made if item.maker),
        *(item for item in state.borrowed if not item.maker or item.holder or item.lost),
    ]
    if misplaced:
        raise RefusalError(f"The sheet contradicts itself about who made or holds {misplaced[0].name}.")


def _derive_fatigue(figure: DqFigure, before: Sheet[Any] | None) -> None:
    """FT follows the starting EN until the sheet is approved, unless somebody has set it."""
    sheet = figure.sheet
    proper = fatigue_from(sheet.at_creation("en"))
    if not figure.rating("ft"):
        sheet.traits["ft"] = proper
    elif before and not figure.approved:
        usual = fatigue_from(before.at_creation("en"))
        if sheet.at_creation("ft") == before.at_creation("ft") == usual:
            sheet.traits["ft"] += proper - usual


def _left_from_the_start(figure: DqFigure) -> int:
    return max(0, starting_xp(figure) - sum(first_costs(figure).values()))


def _pay_starting_xp(figure: DqFigure, earlier: DqFigure | None) -> None:
    """Until approval, the balance holds whatever the sheet's first ranks leave of the starting XP."""
    if figure.npc or figure.approved:
        return
    sheet, paid, due = figure.sheet, figure.state.starting_xp, _left_from_the_start(figure)
    if paid is None or (earlier and due != _left_from_the_start(earlier)):
        change = min(max(due - (paid or 0), -sheet.xp), limits.NUMBER - sheet.xp)
        sheet.xp += change
        figure.state.starting_xp = (paid or 0) + change


def _keep_spells_with_their_college(figure: DqFigure, earlier: DqFigure) -> None:
    if college(figure) == college(earlier):
        return
    stranded = [
        spell.name
        for spell in earlier.book.spells_of(earlier.sheet)
        if spell.key in figure.sheet.traits and not figure.vocabulary.get(spell.key)
    ]
    if stranded:
        raise RefusalError(
            f"{figure} has ranks in {listed(stranded)}, which belong to the old college. "
            "First take them off with /sheet remove category:trait."
        )


def _note_drawn_weapons(figure: DqFigure, earlier: DqFigure) -> None:
    """Readying a weapon takes the pulse, through /gear as well."""
    held = {item.label for item in weapons_in_hand(earlier)}
    drawn = [item.label for item in weapons_in_hand(figure) if item.label not in held]
    figure.turn.drawn = sorted({*figure.turn.drawn, *drawn})
