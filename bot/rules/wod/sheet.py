"""What follows from an edit to a sheet."""

from typing import Any

from bot.errors import RefusalError
from bot.rules.editing import MARKED
from bot.rules.sheet import Sheet
from bot.rules.wod.book import KIND, SOAKS_AGGRAVATED
from bot.rules.wod.character import (
    MOST_QUINTESSENCE,
    WodFigure,
    before_experience,
    free_dots,
    is_down,
    kind_of,
    levels_left,
)
from bot.rules.wod.pools import own_pools


def settle(figure: WodFigure, before: Sheet[Any] | None) -> None:
    if levels_left(figure) < 0:
        raise RefusalError(
            f"The health track has {len(figure.book.levels)} boxes, not {figure.state.marked}."
        )
    if figure.state.dead and not is_down(figure):
        raise RefusalError("Only a character whose health track is full can be dead.")
    _settle_free_dots(figure, before)
    if before is None or before.details.get(KIND) != figure.sheet.details.get(KIND):
        _change_kind(figure, before)
    _settle_quintessence(figure, before)
    _settle_paradox(figure)
    carried = {item.label for item in figure.sheet.gear}
    figure.state.fired = {gun: rounds for gun, rounds in figure.state.fired.items() if gun in carried}
    kept = {pool.field for pool in own_pools(figure)}
    figure.state.pools = {key: points for key, points in figure.state.pools.items() if key in kept}


def _change_kind(figure: WodFigure, before: Sheet[Any] | None) -> None:
    sheet, old = figure.sheet, figure.book.kind_of(before) if before else None
    if kind_of(figure).soaks == "aggravated":
        sheet.details[SOAKS_AGGRAVATED] = MARKED
    elif old and old.soaks == "aggravated":
        sheet.details.pop(SOAKS_AGGRAVATED, None)
    known = figure.vocabulary
    sheet.custom_traits += [
        name for name in (old.trait_names if old else ()) if sheet.has(name.lower()) and not known.get(name)
    ]


def _settle_free_dots(figure: WodFigure, before: Sheet[Any] | None) -> None:
    """They come and go with what brings them, unless the player has given another rating."""
    sheet, book = figure.sheet, figure.book
    if before:
        for trait, was_free in free_dots(book, before).items():
            if before.traits.get(trait) == sheet.traits.get(trait) == was_free:
                del sheet.traits[trait]
    # A sum waits for the free dots of its parts.
    for trait, rating in free_dots(book, sheet).items():
        if trait not in kind_of(figure).sums:
            sheet.traits.setdefault(trait, rating)
    free = free_dots(book, sheet)
    for trait, rating in free.items():
        sheet.traits.setdefault(trait, rating)
    # A background of 0 stays on the sheet only where it turns down a free dot.
    for background in figure.vocabulary:
        if (
            background.group.kind == "background"
            and background.key not in free
            and not figure.rating(background.key)
        ):
            sheet.traits.pop(background.key, None)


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
