"""The modifiers that a sheet has from its race, its college, its skills and its gear."""

from collections.abc import Iterable, Iterator
from typing import Any

from bot.rules.dq.tables import Modifying, Weapon
from bot.rules.modifiers import ATTACK, DAMAGE, Modifier
from bot.rules.sheet import Sheet


def with_modifiers(entries: Iterable[Modifying]) -> dict[str, Modifying]:
    """Few have any."""
    return {entry.key: entry for entry in entries if entry.modifiers}


def in_use(sheet: Sheet[Any], gear: dict[str, Modifying]) -> list[Modifying]:
    """What is held or worn."""
    names = {item.base.lower().removeprefix("improved ") for item in sheet.gear if item.place} if gear else ()
    return [entry for key, entry in gear.items() if key in names]


def declared_by(entries: Iterable[Modifying | None]) -> Iterator[tuple[str, Modifier]]:
    for entry in filter(None, entries):
        yield from ((entry.name, _bound_to(entry, modifier)) for modifier in entry.modifiers)


def _bound_to(entry: Modifying, modifier: Modifier) -> Modifier:
    """A weapon's bonus to attack or damage is for its own strikes."""
    if isinstance(entry, Weapon) and modifier.to in (ATTACK, DAMAGE) and not modifier.attackers:
        return modifier.model_copy(update={"when": (*modifier.when, entry.key)})
    return modifier
