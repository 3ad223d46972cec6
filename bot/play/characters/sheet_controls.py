"""The menus and buttons under a private sheet: what it can roll, and the points that it can spend."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple
from zlib import crc32

from bot.play.caller import Room
from bot.play.replies import Button, Call, Menu
from bot.rules.figure import AnyFigure
from bot.rules.game import AnyGame
from bot.text import fold, signed

ROLL, SHOW, POINTS = "sheet-roll", "sheet-show", "sheet-points"
_MOST_BUTTON_ROWS = 3


class Rollable(NamedTuple):
    name: str
    label: str
    text: str
    """As it would be typed in the game's roll."""
    pairs: bool = True
    """It is a trait, to which a second may be added."""
    rated: bool = True

    @property
    def key(self) -> str:
        """Short enough for a control, and the same after the sheet has changed."""
        return f"{crc32(self.text.encode()):x}"


def rollables(game: AnyGame, figure: AnyFigure) -> list[Rollable]:
    """The whole rolls that the game lists, or else every trait and specialty."""
    names = {text: text[:1].upper() + text[1:] for text in game.roll.texts(figure)}
    whole = [Rollable(name, name, text, pairs=False) for text, name in names.items()]
    return whole or list(_traits(figure))


def _traits(figure: AnyFigure) -> Iterator[Rollable]:
    for trait in figure.vocabulary:
        text, label = fold(trait.name), f"{trait.name} {figure.rating(trait.key)}"
        specialties = figure.sheet.specialties.get(trait.key, ())
        yield Rollable(trait.name, label, text, rated=bool(figure.rating(trait.key) or specialties))
        for specialty in specialties:
            yield Rollable(trait.name, f"{label} ({specialty})", f"{text}.{fold(specialty)}")


def at_rest(game: AnyGame, figure: AnyFigure, room: Room, page: int = 0) -> list[Button | Menu]:
    buttons = [
        Button(f"{pool.name} {signed(change)}", Call(POINTS, (figure.id, pool.field, change)))
        for pool in game.sheets.resources(figure)
        for change in (-1, 1)
        if pool.maximum and not pool.idle
    ]
    rated = [each for each in rollables(game, figure) if each.rated]
    return _paged(_menus("Roll", figure, "", rated, room), buttons, Call(SHOW, (figure.id, "")), page, room)


def after_one(
    game: AnyGame, figure: AnyFigure, room: Room, first: Rollable, page: int = 0
) -> list[Button | Menu]:
    """Once a first trait is chosen."""
    every = rollables(game, figure)
    menus = [
        *_menus("Add", figure, first.key, [each for each in every if each.rated], room),
        *_menus("Add unrated", figure, first.key, [each for each in every if not each.rated], room),
    ]
    buttons = [
        Button(f"Roll {first.label} alone", Call(ROLL, (figure.id, first.key, "", "")), "primary"),
        Button("Cancel", Call(SHOW, (figure.id, "", 0))),
    ]
    return _paged(menus, buttons, Call(SHOW, (figure.id, first.key)), page, room)


def _menus(prompt: str, figure: AnyFigure, first: str, choices: Sequence[Rollable], room: Room) -> list[Menu]:
    menus = []
    for start in range(0, len(choices), room.choices):
        part = choices[start : start + room.choices]
        options = {each.key: each.label for each in part}
        span = f": {part[0].name} … {part[-1].name}" if len(part) < len(choices) else "…"
        # No two controls may carry the same call.
        call = Call(ROLL, (figure.id, first, part[0].key))
        menus.append(Menu(prompt + span, call, [(label, key) for key, label in options.items()]))
    return menus


def _paged(
    menus: list[Menu], buttons: list[Button], show: Call, page: int, room: Room
) -> list[Button | Menu]:
    """The menus that don't fit above the buttons are a press away."""
    buttons = buttons[: _MOST_BUTTON_ROWS * room.buttons_in_a_row - 1]
    rows = room.rows - len(buttons) // room.buttons_in_a_row - 1
    if len(menus) <= rows:
        return [*menus, *buttons]
    start = page * rows if page * rows < len(menus) else 0
    more = Button("More to roll", Call(show.verb, (*show.arguments, start // rows + 1)))
    return [*menus[start : start + rows], *buttons, more]
