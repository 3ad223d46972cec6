"""A sheet's pools of points, and what follows from an edit to it."""

from typing import Any

from bot.errors import RefusalError
from bot.rules.editing import MARKED
from bot.rules.game import Resource
from bot.rules.sheet import Sheet
from bot.rules.wod.book import KIND, SOAKS_AGGRAVATED
from bot.rules.wod.character import (
    MOST_PARADOX,
    MOST_QUINTESSENCE,
    WodFigure,
    before_experience,
    is_down,
    levels_left,
)


def resources(figure: WodFigure) -> list[Resource]:
    return [
        Resource("Willpower", "willpower", figure.rating("willpower"), ("wp",)),
        Resource("Quintessence", "quintessence", MOST_QUINTESSENCE, starts_full=False),
        Resource("Paradox", "paradox", MOST_PARADOX, starts_full=False),
    ]


def settle(figure: WodFigure, before: Sheet[Any] | None) -> None:
    if levels_left(figure) < 0:
        raise RefusalError(
            f"The health track has {len(figure.book.levels)} boxes, not {figure.state.marked}."
        )
    if figure.state.dead and not is_down(figure):
        raise RefusalError("Only a character whose health track is full can be dead.")
    if before is None or before.details.get(KIND) != figure.sheet.details.get(KIND):
        _change_kind(figure, before)
    _settle_free_dots(figure)
    _settle_quintessence(figure, before)
    _settle_paradox(figure)
    carried = {item.label for item in figure.sheet.gear}
    figure.state.fired = {gun: rounds for gun, rounds in figure.state.fired.items() if gun in carried}


def _change_kind(figure: WodFigure, before: Sheet[Any] | None) -> None:
    """What came with the old kind goes with it, unless the player has given another rating."""
    sheet, creation = figure.sheet, figure.book.creation
    if before:
        for trait, free in creation.allowance(before.details.get(KIND)).free.items():
            if before.traits.get(trait) == sheet.traits.get(trait) == free:
                del sheet.traits[trait]
    if sheet.details.get(KIND) in figure.book.hardy_kinds:
        sheet.details[SOAKS_AGGRAVATED] = MARKED
    elif before and before.details.get(KIND) in figure.book.hardy_kinds:
        sheet.details.pop(SOAKS_AGGRAVATED, None)


def _settle_free_dots(figure: WodFigure) -> None:
    """A background of 0 stays on the sheet only where it turns down a free dot."""
    traits, free = figure.sheet.traits, figure.book.creation.allowance(figure.sheet.details.get(KIND)).free
    for background in figure.book.traits_of("background"):
        if traits.get(background.key) == 0 and background.key not in free:
            del traits[background.key]
    for trait, rating in free.items():
        traits.setdefault(trait, rating)


def _settle_quintessence(figure: WodFigure, before: Sheet[Any] | None) -> None:
    """The trait is the starting pool. It follows Avatar unless it is typed, and the points follow it."""
    sheet, key = figure.sheet, "quintessence"
    was = before.traits.get(key) if before else None
    avatar = before_experience(sheet, "avatar")
    gained = avatar - (before_experience(before, "avatar") if before else 0)
    if was is not None and key not in sheet.traits:
        sheet.traits[key] = avatar
    elif gained and sheet.traits.get(key) == was:
        sheet.traits[key] = min(max((was or 0) + gained, 0), MOST_QUINTESSENCE)
    figure.state.quintessence += figure.rating(key) - (was or 0)


def _settle_paradox(figure: WodFigure) -> None:
    """Paradox can be typed with the traits, as it is on a paper sheet, but it is kept as points."""
    typed = figure.sheet.traits.pop("paradox", None)
    if typed is None:
        return
    if figure.state.paradox:
        raise RefusalError(f"{figure} already has Paradox {figure.state.paradox}. Change it with /adjust.")
    figure.state.paradox = typed
