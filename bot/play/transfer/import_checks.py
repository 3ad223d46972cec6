"""Holding a sheet from a file to all that commands would have held it to."""

import json
from collections.abc import Iterable
from copy import deepcopy
from dataclasses import replace

from bot import limits
from bot.errors import RefusalError
from bot.play.rolling import move_options
from bot.rules.common import gear
from bot.rules.editing import MARKED, blank_sheet, editing, set_detail, set_rating
from bot.rules.figure import AnyFigure
from bot.rules.game import AnyGame
from bot.rules.sheet import Hand, Place
from bot.text import checked_name, fold, quoted, shorten

_NONSENSE = (ValueError, LookupError, TypeError, ArithmeticError)
"""What a game's code raises over figures that no command could have written."""
_IN_EVERY_EXPORT = {
    *("traits", "custom_traits", "specialties", "details", "entries", "gear"),
    *("macros", "granted", "bought", "xp", "state"),
}
"""Of format 1 too."""
_LONGEST_OPTIONS = 2_000


def check_imported(game: AnyGame, figure: AnyFigure, *, strict: bool) -> list[str]:
    """Refuse what can't be, mend what its game can, and say what was mended or isn't known here.

    Unless `strict`, it may keep what a new sheet couldn't have, as one does when homebrew changes under it.
    """
    sheet = figure.sheet
    sheet.check_limits()
    _check_names(figure)
    try:
        notes = [*_place_details(figure), *_place_traits(figure if strict else replace(figure, npc=True))]
        if not sheet.model_fields_set >= _IN_EVERY_EXPORT:
            notes += _fill_in(game, figure)
        _check_gear(game, figure)
        _check_macros(game, figure)
        notes += _settle(game, figure)
        if strict:
            settle_as_new(game, replace(figure, sheet=sheet.model_copy(deep=True)))
        try_out(game, figure)
    except _NONSENSE:
        raise RefusalError(f"{sheet.name}'s figures make no sense in {game.title}.") from None
    return notes


def try_out(game: AnyGame, figure: AnyFigure) -> None:
    """Work out all that is shown of a sheet, so that whatever would fail later fails now."""
    game.sheets.sections(figure)
    game.health.status(figure)
    game.combat.initiative(figure)
    list(game.combat.offers(figure))
    game.advancement.audit(figure)


def _check_names(figure: AnyFigure) -> None:
    sheet = figure.sheet
    for name in (
        sheet.name,
        *sheet.custom_traits,
        *sheet.traits,
        *sheet.macros,
        *sheet.free_details,
        *sheet.things,
        *(name for trait, names in sheet.specialties.items() for name in (trait, *names)),
        *(entry.name for entry in sheet.entries),
        *(item.label for item in sheet.gear),
        *(effect.name for effect in sheet.effects),
    ):
        checked_name(name)
    _refuse_repeats(sheet.custom_traits, "custom trait")
    _refuse_repeats(sheet.free_details, "free detail")
    _refuse_repeats(sheet.things, "thing")
    _refuse_repeats(sheet.macros, "macro")
    for what, held in (
        ("details", sheet.details),
        ("specialties", sheet.specialties),
        ("granted", sheet.granted),
        ("bought", sheet.bought),
    ):
        if len(held) > 2 * limits.TRAITS:
            raise RefusalError(f"That file lists too much under {what}.")
    if any(amount < 0 for amount in (*sheet.granted.values(), *sheet.bought.values())):
        raise RefusalError("What was granted or bought can't be less than 0.")


def _refuse_repeats(names: Iterable[str], what: str) -> None:
    seen = set()
    for name in names:
        if fold(name) in seen:
            raise RefusalError(f"That file gives the {what} {quoted(name)} twice. Keep one.")
        seen.add(fold(name))


def _place_details(figure: AnyFigure) -> list[str]:
    given, figure.sheet.details = figure.sheet.details, {}
    notes = []
    for key, value in given.items():
        detail = figure.book.details.exactly(key)
        if detail is None:
            notes.append(f"Left out: there is no detail called {quoted(key)}.")
        elif detail.mark and value != MARKED:
            set_detail(figure, detail, value)
        else:
            figure.sheet.details[detail.key] = checked_name(value.lower())
            if not (detail.mark or detail.open or fold(value) in map(fold, figure.book.choices(detail))):
                notes.append(f"Kept, though this server doesn't offer it: {detail.key} {value}.")
    return notes


def _place_traits(figure: AnyFigure) -> list[str]:
    """A trait that isn't known here may be another server's homebrew, so it stays."""
    sheet, vocabulary = figure.sheet, figure.vocabulary
    known = {
        key: vocabulary.get(key) or vocabulary.exactly(key) for key in (*sheet.traits, *sheet.specialties)
    }
    keys = {key: trait.key if trait else key.lower() for key, trait in known.items()}
    _refuse_repeats((keys[key] for key in sheet.traits), "trait")
    _refuse_repeats((keys[key] for key in sheet.specialties), "specialties of")
    sheet.specialties = {keys[key]: names for key, names in sheet.specialties.items() if names}
    given, sheet.traits = sheet.traits, {}
    most = max(group.npc_maximum for group in (*figure.book.groups, figure.book.custom))
    for key, rating in given.items():
        if trait := known[key]:
            set_rating(figure, trait, rating)
        elif 0 <= rating <= most:
            sheet.traits[keys[key]] = rating
        else:
            raise RefusalError(f"No trait can be rated {rating}, as {quoted(key)} is.")
    for trait in vocabulary:
        if trait.group.minimum and trait.group.start and trait.key not in sheet.traits:
            sheet.traits[trait.key] = trait.group.start
    return [f"Kept, though this server has no such trait: {key}." for key in known if not known[key]]


def _fill_in(game: AnyGame, figure: AnyFigure) -> list[str]:
    """An export leaves out only traits rated 0. A shorter file leaves out what it has no opinion on."""
    sheet, notes = figure.sheet, []
    for resource in game.sheets.resources(figure):
        trait, left = figure.vocabulary.get(resource.field), resource.held(figure.state)
        if trait and trait.key not in sheet.traits and resource.maximum < left <= trait.group.maximum:
            set_rating(figure, trait, left)
            notes.append(f"The file has no {trait.name} rating, so it is {left}, to hold the points left.")
    sheet.traits = blank_sheet(game, sheet.name).traits | sheet.traits
    return notes


def _check_gear(game: AnyGame, figure: AnyFigure) -> None:
    for item in figure.sheet.gear:
        try:
            _check_size(item.stats, f"The stats of {item.label}")
            game.sheets.describe_item(figure, item)
        except _NONSENSE:
            raise RefusalError(f"The stats of {item.label} make no sense in {game.title}.") from None
        if place := item.place:
            hand: Hand | None = "off" if place is Place.OFF_HAND else None
            if gear.equip(figure.sheet, item, hand) or item.place is not place:
                raise RefusalError(f"{item.label} can't have the place {place}: it is taken, or doesn't fit.")


def _check_macros(game: AnyGame, figure: AnyFigure) -> None:
    for name, saved in figure.sheet.macros.items():
        _check_size(saved.options, f"The options of the macro {name}")
        try:
            move_options.restore(game, saved)
        except ValueError:
            raise RefusalError(f"The macro {name} has options that {saved.name} doesn't take.") from None


def _check_size(value: object, what: str) -> None:
    if len(json.dumps(value, ensure_ascii=False)) > _LONGEST_OPTIONS:
        raise RefusalError(f"{what} are too long.")


def settle_as_new(game: AnyGame, figure: AnyFigure) -> None:
    with editing(game, figure, new=True):
        pass


def _settle(game: AnyGame, figure: AnyFigure) -> list[str]:
    state = figure.state
    given = state.model_dump(mode="json", include=state.model_fields_set)
    if len(given) < len(game.state.model_fields):
        # An export leaves nothing out. What this file does is as a new sheet would have it.
        stated = {field: deepcopy(getattr(state, field)) for field in given}
        settle_as_new(game, figure)
        figure.sheet.state = figure.state.model_copy(update=stated)
    with editing(game, figure):
        pass
    settled = figure.state.model_dump(mode="json")
    return [
        shorten(f"Mended to fit the sheet: {key} {given[key]} → {settled[key]}.", limits.COMMENT)
        for key in given
        if given[key] != settled[key]
    ]
