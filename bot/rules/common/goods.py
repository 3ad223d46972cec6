"""Counting things and money in and out. All that changes hands goes through here, so the sums hold."""

from typing import Protocol

from bot import limits
from bot.errors import RefusalError
from bot.rules.figure import AnyFigure
from bot.rules.names import match
from bot.rules.sheet import Item
from bot.text import fold


class Purse(Protocol):
    money: int


class Holder(Purse, Protocol):
    """A sheet, or a pile of loot."""

    gear: list[Item]
    things: dict[str, int]


def carried_as(holder: Holder, name: str) -> str:
    """The spelling under which it is counted, so that `rope` joins `Rope`."""
    return next((each for each in holder.things if fold(each) == fold(name)), name)


def match_thing(holder: Holder, typed: str) -> str | None:
    return match(typed, {fold(name): name for name in holder.things}, str)


def stock(holder: Holder, name: str, change: int, whose: object) -> int:
    """Returns how many there now are."""
    name = carried_as(holder, name)
    now = _changed(holder.things.get(name, 0), change, name, whose)
    if now:
        holder.things[name] = now
    else:
        holder.things.pop(name, None)
    return now


def credit(purse: Purse, change: int, currency: str, whose: object) -> None:
    purse.money = _changed(purse.money, change, currency, whose)


def _changed(held: int, change: int, what: str, whose: object) -> int:
    if held + change < 0:
        raise RefusalError(f"That takes {-change:,} {what}, and {whose} has {held:,}.")
    if held + change > limits.NUMBER:
        raise RefusalError(f"That would give {whose} over {limits.NUMBER:,} {what}, which is the most.")
    return held + change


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


def strip(figure: AnyFigure, pile: Holder) -> None:
    """Move all that it carries to a pile."""
    for item in portable(figure):
        pass_item(item, figure.sheet, pile)
    pour(figure.sheet, pile)


def pour(source: Holder, pile: Holder) -> None:
    """Its things and money. A pile has no limit, so that no fight's end is ever refused."""
    for name, count in source.things.items():
        heaped = carried_as(pile, name)
        pile.things[heaped] = pile.things.get(heaped, 0) + count
    pile.money += source.money
    source.things, source.money = {}, 0
