"""The controls on a posted message, row by row. Once posted, a control never moves: it is only greyed out."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, Self

import discord

from bot.play.replies import Button, Call, Menu
from cogs.ui import controls, sizes
from cogs.ui.controls import Control


class Layout:
    """Thousands are remembered, so the rows are kept as JSON, which takes half the memory."""

    __slots__ = ("_json", "_working_ids")

    def __init__(self, rows: Sequence[Sequence[Control]] = ()) -> None:
        self._json = json.dumps(rows)
        self._working_ids = tuple(
            each.get("custom_id", "") for row in rows for each in row if not each.get("disabled")
        )

    @classmethod
    def of(cls, given: Sequence[Button | Menu]) -> Self:
        return cls(_packed(filter(None, map(controls.drawn, given))))

    @classmethod
    def on(cls, message: discord.Message) -> Self:
        rows = (row for row in message.components if isinstance(row, discord.ActionRow))
        return cls([[_unnumbered(each.to_dict()) for each in row.children] for row in rows])

    @property
    def rows(self) -> list[list[Control]]:
        rows: list[list[Control]] = json.loads(self._json)
        return rows

    def __iter__(self) -> Iterator[Control]:
        return chain.from_iterable(self.rows)

    def offers(self, *calls: Call) -> bool:
        """Whether any control that still works is one of these."""
        return any(_is_among(each, calls) for each in self._working_ids)

    def without(self, spent: Sequence[Call]) -> "Layout":
        rows = self.rows
        for control in chain.from_iterable(rows):
            if _is_among(control.get("custom_id", ""), spent):
                control["disabled"] = True
        return Layout(rows)

    def joined_by(self, newer: "Layout") -> "Layout":
        """A newer control takes its namesake's place, and the rest go below. Grey rows can make room."""
        rows, unplaced = self.rows, []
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
        return _View(rows) if (rows := self.rows) else None


class _View(discord.ui.View):
    """Hands a layout to the library as it is, instead of as items that would be turned back into it."""

    def __init__(self, rows: list[list[Control]]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        kind = discord.ComponentType.action_row.value
        return [{"type": kind, "components": row} for row in self._rows]


def _unnumbered(control: Mapping[str, Any]) -> Control:
    """Discord numbers a message's controls, and an edit may add others."""
    return {key: value for key, value in control.items() if key != "id"}


def _is_among(carried: str, calls: Iterable[Call]) -> bool:
    for call in calls:
        # The first test spares reading nearly every id.
        if carried.startswith(call.verb) and call.covers(*controls.read_custom_id(carried)):
            return True
    return False


def _is_menu(control: Control) -> bool:
    return "options" in control


def _is_namesake(old: Control, new: Control) -> bool:
    if _is_menu(old) or _is_menu(new):
        return _is_menu(old) and _is_menu(new) and bool(old.get("disabled"))
    return bool(old["label"] == new["label"])


def _is_grey(row: Sequence[Control]) -> bool:
    return all(each.get("disabled") for each in row)


def _packed(unplaced: Iterable[Control]) -> list[list[Control]]:
    """A menu takes a row of its own, and a button the first with room."""
    rows: list[list[Control]] = []
    buttons: list[Control] = []
    for control in unplaced:
        if _is_menu(control):
            rows.append([control])
        elif 0 < len(buttons) < sizes.BUTTONS_IN_A_ROW:
            buttons.append(control)
        else:
            rows.append(buttons := [control])
    return rows
