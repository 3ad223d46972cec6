"""Making, carrying, wielding and wearing, and the typed stats of made-up gear."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel, ValidationError

from bot.errors import RefusalError
from bot.reading.problems import in_words
from bot.reading.trait_text import Unreadable, check_length, read_clauses
from bot.rules.common.thing_names import among
from bot.rules.figure import AnyFigure
from bot.rules.game import AnyGame
from bot.rules.names import Data, Named, by_any_name, match, pick, unknown
from bot.rules.sheet import Hand, Item, ItemKind, Place, Sheet
from bot.text import checked_name, fold, plain, quoted

StatsT = TypeVar("StatsT", bound=BaseModel)
_HANDS = (Place.MAIN_HAND, Place.OFF_HAND)


class Armoury(NamedTuple):
    """A game's kinds of gear, and what it calls fighting without any."""

    models: Mapping[ItemKind, type[Data]]
    telltales: Mapping[str, ItemKind]
    """Made-up gear is a weapon unless it has one of these stats."""
    bare_hands: tuple[str, ...] = ()

    @property
    def stat_names(self) -> list[str]:
        fields = (each for model in self.models.values() for each in model.model_fields.items())
        return list(dict.fromkeys(field.alias or name for name, field in fields))

    def make_item(
        self, name: str, entry: Named | None, given: Mapping[str, object], *, made_up: bool
    ) -> Item:
        """Given stats replace only the entry's figures that they name, unless they name another kind."""
        if entry:
            usual = next(kind for kind, model in self.models.items() if isinstance(entry, model))
        else:
            usual = next((kind for stat, kind in self.telltales.items() if stat in given), "weapon")
        stats = dict(given)
        kind = pick(str(stats.pop("kind", usual)), self.models, "kind of gear")
        model = self.models[kind]
        if entry and kind == usual:
            stats = entry.model_dump(by_alias=True, include=set(model.model_fields)) | stats
        figures = checked_stats(model, stats)
        return Item(
            kind=kind,
            base=entry.name if entry else checked_name(name),
            stats=figures.model_dump(mode="json", by_alias=True, exclude_defaults=True),
            made_up=made_up,
            two_handed=getattr(figures, "two_handed", False) or getattr(figures, "hands", 1) == 2,
        )

    def choose_weapon(
        self, figure: AnyFigure, typed: str | None, usable: list[Item], advice: str = "See /gear add."
    ) -> Item | None:
        """Without a name, what is in hand. None is bare hands."""
        if not typed:
            return next(iter(weapons_in_hand(figure)), None)
        if fold(typed) in self.bare_hands:
            return None
        shield = next((item for item in usable if item.kind == fold(typed) == "shield"), None)
        if found := shield or match_item(usable, typed):
            return found
        names = [*(item.label for item in usable), *self.bare_hands[:1]]
        raise unknown(typed, "weapon on this sheet", names, advice)


def look_up(typed: str, entries: Iterable[Named], *, exactly: bool) -> Named | None:
    index = by_any_name(entries)
    return index.get(fold(typed)) if exactly else match(typed, index, lambda entry: entry.name)


def match_item(items: Iterable[Item], typed: str, *, stowed_first: bool = False) -> Item | None:
    """By its own name or its kind's. Of two alike, the readier one, unless `stowed_first`."""
    ordered = sorted(
        items, key=lambda item: (item.place is Place.MAIN_HAND, bool(item.place)), reverse=stowed_first
    )
    # The last of a name is the one that the index keeps.
    index = {fold(item.base): item for item in ordered} | {fold(item.label): item for item in ordered}
    return match(typed, index, lambda item: item.label)


def find_item(items: Iterable[Item], typed: str, *, stowed_first: bool = False) -> Item:
    carried = list(items)
    singular = among(typed, (name for item in carried for name in (item.label, item.base)))
    found = match_item(carried, singular or typed, stowed_first=stowed_first)
    if found is None:
        raise unknown(typed, "gear on this sheet", (item.label for item in carried), "See /gear add.")
    return found


def weapons_in_hand(figure: AnyFigure) -> list[Item]:
    """The main hand's first."""
    return [item for hand in _HANDS if (item := figure.sheet.held(hand)) and item.kind == "weapon"]


def stowed_weapons(figure: AnyFigure) -> list[Item]:
    return [item for item in figure.sheet.gear if item.kind == "weapon" and item.place is None]


def equip(sheet: Sheet[Any], item: Item, hand: Hand | None = None) -> list[Item]:
    """Wear or wield an item, and return what had to be put away for it."""
    place = _place_for(item, hand)

    def in_the_way(other: Item) -> bool:
        both_held = place in _HANDS and other.place in _HANDS
        return other.place is place or (both_held and (item.two_handed or other.two_handed))

    displaced = [other for other in sheet.gear if other is not item and in_the_way(other)]
    for other in displaced:
        other.place = None
    item.place = place
    return displaced


def outfit(game: AnyGame, figure: AnyFigure, typed: str) -> None:
    """Add a typed list of gear from the tables. The first item for each place is the one in use."""
    check_length(typed)
    names = filter(str.strip, re.split("[,;]", plain(typed)))
    items = [game.sheets.make_item(figure, name, None) for name in names]
    figure.sheet.gear += items
    for item in reversed(items):
        equip(figure.sheet, item)


def _place_for(item: Item, hand: Hand | None) -> Place:
    if item.kind == "armour":
        if hand:
            raise RefusalError("Armour is worn, not held. Leave out the hand option.")
        return Place.BODY
    if item.kind == "shield":
        if hand == "main":
            raise RefusalError("A shield goes in the off hand.")
        return Place.OFF_HAND
    if hand == "off" and item.two_handed:
        raise RefusalError(f"{item.label} needs both hands.")
    return Place.OFF_HAND if hand == "off" else Place.MAIN_HAND


def read_stats(text: str, fields: Iterable[str]) -> dict[str, int | str | bool]:
    """`damage 3, type=lethal, enchanted` as a mapping whose keys are among `fields`."""
    check_length(text)
    names = [name.replace("_", " ") for name in fields]
    stats: dict[str, int | str | bool] = {}
    for clause in read_clauses(text):
        if isinstance(clause, Unreadable):
            raise RefusalError(f"I can't read {quoted(clause.text)}. Write each stat and then its value.")
        name, value = clause.name, clause.word if clause.number is None else clause.number
        if value is None and " " in name and fold(name) not in map(fold, names):
            name, _, value = name.rpartition(" ")
        field = pick(name, names, "stat").replace(" ", "_")
        stats[field] = True if value is None else value.lower() if isinstance(value, str) else value
    return stats


def checked_stats(model: type[StatsT], stats: Mapping[str, object]) -> StatsT:
    try:
        return model.model_validate(stats)
    except ValidationError as error:
        problem = error.errors()[0]
        field = " ".join(map(str, problem["loc"])).replace("_", " ")
        raise RefusalError(f"Those stats won't do: {field}: {in_words(problem)}.") from None
