"""Reversing one action's part in a record that turns, or other combatants, have changed since."""

import json
from collections.abc import Callable
from typing import Any

from bot.store.journal import Change

Fields = dict[str, Any]

_SHEET = "sheet."
_SPOT = "spot"
_OF_THE_ROUND = ("moved", "held", "halted")
_IDENTITIES: dict[str, Callable[[Any], str]] = {
    "order": str,
    f"{_SHEET}effects": lambda effect: effect["name"],
}
"""Lists whose members come and go independently, and what tells the members apart."""


class ClashError(Exception):
    """A field that the action changed has been changed again."""


def clash(one: Change, other: Change) -> bool:
    """Whether two changes to a record are to the same field. Making or deleting it is a change to all."""
    if not (one.before and one.after and other.before and other.after):
        return True
    return bool(_changed(one) & _changed(other) - _IDENTITIES.keys())


def _changed(change: Change) -> set[str]:
    before, after = _fields(change.before), _fields(change.after)
    return {name for name in before | after if before.get(name) != after.get(name)}


def reversed_in(now: str, change: Change, *, later_wins: bool) -> str:
    """`now`, with the fields that the change made as they were before it."""
    fields, before, after = map(_fields, (now, change.before, change.after))
    for name in _changed(change):
        if fields.get(name) == after.get(name):
            fields[name] = before.get(name)
        elif name in _IDENTITIES:
            members = [each.get(name, []) for each in (fields, before, after)]
            fields[name] = _list_reversed(_IDENTITIES[name], *members)
        elif name == _SPOT and name in before and _place(fields) == _place(after):
            # A new round has only given it its movement back.
            fields[name] = _place(before)
        elif not later_wins:
            raise ClashError
    return _body({name: value for name, value in fields.items() if value is not None})


def _place(fields: Fields) -> Fields:
    return {name: value for name, value in fields.get(_SPOT, {}).items() if name not in _OF_THE_ROUND}


def _list_reversed(
    identity: Callable[[Any], str], now: list[Any], before: list[Any], after: list[Any]
) -> list[Any]:
    taken = [each for each in before if each not in after]
    replaced = {identity(each) for each in (*taken, *after) if each not in before or each in taken}
    return [*(each for each in now if identity(each) not in replaced), *taken]


def _fields(body: str | None) -> Fields:
    """A sheet's own fields count one by one."""
    fields: Fields = json.loads(body or "{}")
    if isinstance(fields.get("sheet"), dict):
        fields |= {_SHEET + name: value for name, value in fields.pop("sheet").items()}
    return fields


def _body(fields: Fields) -> str:
    sheet = {name.removeprefix(_SHEET): value for name, value in fields.items() if name.startswith(_SHEET)}
    rest = {name: value for name, value in fields.items() if not name.startswith(_SHEET)}
    return json.dumps(rest | {"sheet": sheet} if sheet else rest)
