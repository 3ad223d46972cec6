"""Counting things and money in and out. All that changes hands goes through here, so the sums hold."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

from bot import limits
from bot.errors import RefusalError
from bot.rules.common.thing_names import among
from bot.rules.facts.things import Lot
from bot.rules.figure import AnyFigure
from bot.rules.sheet import Item
from bot.text import fold


class Purse(Protocol):
    money: int


class Holder(Purse, Protocol):
    """A sheet, or a pile of loot."""

    gear: list[Item]
    things: dict[str, int]


def carried_as(holder: Holder, name: str) -> str:
    """The spelling under which it is counted, so that `ropes` joins `Rope`."""
    return among(name, holder.things) or name


def called(item: Item) -> str:
    """Out of its table, a shield's name may not say what it is: `Small round`."""
    unclear = item.kind == "shield" and not item.name and item.kind not in fold(item.base)
    return f"{item.base} shield" if unclear else item.label


def stock(holder: Holder, name: str, change: int, whose: object) -> int:
    """Returns how many there now are."""
    name = carried_as(holder, name)
    now = _changed(Lot(name, holder.things.get(name, 0)), change, whose)
    if now:
        holder.things[name] = now
    else:
        holder.things.pop(name, None)
    return now


def credit(purse: Purse, change: int, currency: str, whose: object) -> None:
    purse.money = _changed(Lot(currency, purse.money, money=True), change, whose)


def _changed(held: Lot, change: int, whose: object) -> int:
    now = held.count + change
    if now < 0:
        wanted = replace(held, count=-change) if held.money else f"{-change:,} {held.name}"
        raise RefusalError(f"That takes {wanted}, and {whose} has {held.count:,}.")
    if now > limits.NUMBER:
        raise RefusalError(f"That would give {whose} over {limits.NUMBER:,} {held.name}, which is the most.")
    return now


def pass_item(item: Item, giver: Holder, receiver: Holder) -> None:
    """It arrives put away."""
    giver.gear = [other for other in giver.gear if other is not item]
    item.place = None
    receiver.gear.append(item)


def portable(figure: AnyFigure) -> list[Item]:
    """Its gear, less its teeth and hide: whatever is natural, or was made up for its kind of creature."""
    creature = figure.book.creature_of(figure.sheet)
    inborn = {fold(each.item) for each in creature.gear if each.stats} if creature else set()
    return [
        item
        for item in figure.sheet.gear
        if not (item.stats.get("natural") or (item.made_up and fold(item.base) in inborn))
    ]


def pour(source: Holder, items: Sequence[Item], pile: Holder, left_out: Sequence[Lot] = ()) -> None:
    """Those items, its things and its money. A pile has no limit, so that no fight's end is ever refused."""
    kept = [lot.name for lot in left_out if not lot.money]
    for item in (each for each in items if called(each) not in kept):
        pass_item(item, source, pile)
    for name in [each for each in source.things if not among(each, kept)]:
        heaped = carried_as(pile, name)
        pile.things[heaped] = pile.things.get(heaped, 0) + source.things.pop(name)
    if not any(lot.money for lot in left_out):
        pile.money, source.money = pile.money + source.money, 0
