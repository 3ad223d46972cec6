"""The controls on a posted message, row by row. Once posted, a control never moves: it is only greyed out."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

import discord

from bot.play.replies import Button, Call, Menu
from cogs.ui import controls, sizes

Control = dict[str, Any]
"""As Discord's API has it."""


@dataclass(frozen=True)
class Layout:
    rows: Sequence[Sequence[Control]] = field(default_factory=list)

    @classmethod
    def of(cls, given: Sequence[Button | Menu]) -> Self:
        view = controls.view(given)
        return cls([row["components"] for row in view.to_components()] if view else [])

    @classmethod
    def on(cls, message: discord.Message) -> Self:
        rows = (row for row in message.components if isinstance(row, discord.ActionRow))
        return cls([[dict(each.to_dict()) for each in row.children] for row in rows])

    def __iter__(self) -> Iterator[Control]:
        return (control for row in self.rows for control in row)

    def offers(self, *calls: Call) -> bool:
        """Whether any control that still works is one of these."""
        return any(not each.get("disabled") and _is_among(each, calls) for each in self)

    def without(self, spent: Sequence[Call]) -> "Layout":
        return Layout(
            [[_greyed(each) if _is_among(each, spent) else each for each in row] for row in self.rows]
        )

    def joined_by(self, newer: "Layout") -> "Layout":
        """A newer control takes its namesake's place, and the rest go below. Grey rows can make room."""
        rows, unplaced = [list(row) for row in self.rows], []
        for control in newer:
            places = [(row, at) for row in rows for at, old in enumerate(row) if _is_namesake(old, control)]
            if places:
                row, at = places[0]
                row[at] = control
            else:
                unplaced.append(control)
        rows += _packed(unplaced)
        while len(rows) > sizes.ROWS and (grey := next(filter(_is_grey, rows), None)):
            rows.remove(grey)
        ids = [each["custom_id"] for row in rows for each in row]
        return Layout(rows) if len(rows) <= sizes.ROWS and len(set(ids)) == len(ids) else newer

    def view(self) -> discord.ui.View | None:
        built = discord.ui.View(timeout=None)
        for number, row in enumerate(self.rows):
            for control in row:
                built.add_item(_item(control, number))
        built.stop()
        return built if built.children else None


def _is_among(control: Control, calls: Iterable[Call]) -> bool:
    verb, arguments = controls.read_custom_id(control.get("custom_id", ""))
    return any(call.covers(verb, arguments) for call in calls)


def _is_menu(control: Control) -> bool:
    return "options" in control


def _is_namesake(old: Control, new: Control) -> bool:
    if _is_menu(old) or _is_menu(new):
        return _is_menu(old) and _is_menu(new) and bool(old.get("disabled"))
    return bool(old["label"] == new["label"])


def _greyed(control: Control) -> Control:
    return {**control, "disabled": True}


def _is_grey(row: Sequence[Control]) -> bool:
    return all(each.get("disabled") for each in row)


def _packed(unplaced: Iterable[Control]) -> list[list[Control]]:
    rows: list[list[Control]] = []
    for control in unplaced:
        if (
            rows
            and not (_is_menu(control) or _is_menu(rows[-1][0]))
            and len(rows[-1]) < sizes.BUTTONS_IN_A_ROW
        ):
            rows[-1].append(control)
        else:
            rows.append([control])
    return rows


def _item(control: Control, row: int) -> discord.ui.Item[discord.ui.View]:
    shared = {"custom_id": control["custom_id"], "disabled": control.get("disabled", False), "row": row}
    if not _is_menu(control):
        return discord.ui.Button(
            label=control["label"], style=discord.ButtonStyle(control["style"]), **shared
        )
    options = list(map(discord.SelectOption.from_dict, control["options"]))
    most = control.get("max_values", 1)
    return discord.ui.Select(
        placeholder=control.get("placeholder"), options=options, max_values=most, **shared
    )
