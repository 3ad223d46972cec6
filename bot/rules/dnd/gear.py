"""Weapons, armour and shields: making them from the tables, and what they do for their bearer."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from bot.errors import RefusalError
from bot.rules.common.gear import checked_stats, match_item, read_stats, weapons_in_hand
from bot.rules.dnd.benefits import To
from bot.rules.dnd.book import Armour, ArmourStats, Book, Shield, ShieldStats, Weapon, WeaponStats
from bot.rules.dnd.character import DndFigure, benefits, shield, worn
from bot.rules.names import Named, by_any_name, match, pick, unknown
from bot.rules.sheet import Item, ItemKind
from bot.rules.terms import Term, nonzero, total
from bot.text import checked_name, clean, counted, fold, listed, signed

Listed = Weapon | Armour | Shield

UNARMED = "unarmed"
_FISTS = WeaponStats(dice=0, type="bashing", size=0, skill="brawl")
_NAMES_FOR_FISTS = (UNARMED, "fist", "fists", "punch", "kick", "brawl")
_ENCHANTED = "enchanted"
_BASE_SPEED = 5
_MOST_NAMED = 8
_MODELS: dict[ItemKind, type[WeaponStats | ShieldStats]] = {
    "weapon": WeaponStats,
    "armour": ArmourStats,
    "shield": ShieldStats,
}
_STATS = ("kind", "damage", *dict.fromkeys(name for model in _MODELS.values() for name in model.model_fields))


class Wielded(NamedTuple):
    item: Item | None
    """None for bare hands."""
    stats: WeaponStats

    @property
    def label(self) -> str:
        return self.item.label if self.item else "bare hands"


def gear_names(figure: DndFigure) -> Iterator[str]:
    book = figure.book
    protective = [*book.armour.names, *book.shields.names]
    yield from (*book.weapons.names, *protective, *(_enchanted(name) for name in protective))


def make_item(figure: DndFigure, typed: str, stats: str | None) -> Item:
    given = read_stats(stats, _STATS) if stats else {}
    made_up = bool(given)
    if "damage" in given:
        given["dice"] = given.pop("damage")
    entry, enchanted = _look_up(figure.book, typed, whole_name=made_up)
    if entry is None and not made_up:
        armour = listed(figure.book.armour.names[:_MOST_NAMED], "or")
        advice = f"Armour is {armour}. For a weapon of your own, give its stats: dice 3."
        raise unknown(typed, "gear", gear_names(figure), advice)
    usual = _kind_of(entry) if entry else "armour" if "stops" in given else "weapon"
    kind = pick(str(given.pop("kind", usual)), _MODELS, "kind of gear")
    printed = entry.model_dump(exclude=set(Named.model_fields)) if entry and kind == usual else {}
    figures = checked_stats(_MODELS[kind], printed | ({_ENCHANTED: True} if enchanted else {}) | given)
    base = checked_name(typed if entry is None else _enchanted(entry.name) if enchanted else entry.name)
    if isinstance(figures, ShieldStats) and not figure.npc and figures.treasure > figure.rating("treasure"):
        raise _too_dear(figure, base, figures.treasure)
    two_handed = isinstance(figures, WeaponStats) and figures.two_handed
    saved = figures.model_dump(exclude_defaults=True)
    return Item(kind=kind, base=base, stats=saved, made_up=made_up, two_handed=two_handed)


def _enchanted(name: str) -> str:
    return f"Enchanted {name.lower()}"


def _too_dear(figure: DndFigure, item: str, treasure: int) -> RefusalError:
    who = "A GM can raise it" if figure.approved else "Raise it, then add the gear again"
    return RefusalError(
        f"{item} needs Treasure {treasure}, and {figure} has {figure.rating('treasure')}. "
        f"{who}: /sheet set traits:treasure {treasure} character:{figure}"
    )


def _look_up(book: Book, typed: str, *, whole_name: bool) -> tuple[Listed | None, bool]:
    """The entry that is meant, and whether it was called enchanted."""
    entries: list[Listed] = [*book.weapons, *book.armour, *book.shields]
    index = by_any_name(entries)
    first, _, rest = clean(typed).partition(" ")
    enchanted = fold(first) == _ENCHANTED and fold(typed) not in index
    name = rest if enchanted else typed
    entry = index.get(fold(name)) if whole_name else match(name, index, lambda each: each.name)
    if entry is None or (enchanted and isinstance(entry, Weapon)):
        return None, False
    return entry, enchanted


def _kind_of(entry: Listed) -> ItemKind:
    return "weapon" if isinstance(entry, Weapon) else "armour" if isinstance(entry, Armour) else "shield"


def describe_item(_: DndFigure, item: Item) -> str:
    stats = checked_stats(_MODELS[item.kind], item.stats)
    if isinstance(stats, WeaponStats):
        facts = [
            f"+{counted(stats.dice, 'die', 'dice')}",
            stats.type,
            stats.skill.capitalize(),
            f"Size {stats.size}",
            f"{stats.again}-again" if stats.again < _FISTS.again else "",
        ]
    elif isinstance(stats, ArmourStats):
        facts = [
            counted(stats.dice + stats.enchanted, "die", "dice"),
            f"a 10 stops {stats.stops}",
            f"Speed {signed(stats.speed)}" if stats.speed else "",
            "half Speed" if stats.halves_speed else "",
        ]
    else:
        facts = [f"armour stops {stats.stops + stats.enchanted} more"]
    return ", ".join(filter(None, facts))


def weapon_names(figure: DndFigure) -> list[str]:
    return [*(item.label for item in figure.sheet.gear if item.kind == "weapon"), UNARMED]


def choose_weapon(figure: DndFigure, typed: str | None) -> Wielded:
    """Without a name, whatever is in hand."""
    weapons = [item for item in figure.sheet.gear if item.kind == "weapon"]
    if not typed:
        item = next(iter(weapons_in_hand(figure)), None)
    elif fold(typed) in _NAMES_FOR_FISTS:
        item = None
    elif (item := match_item(weapons, typed)) is None and not UNARMED.startswith(fold(typed)):
        advice = f"Choose {listed(weapon_names(figure)[-_MOST_NAMED:], 'or')}, or add it with /gear add."
        raise unknown(typed, "weapon on this sheet", weapon_names(figure), advice)
    return Wielded(item, checked_stats(WeaponStats, item.stats) if item else _FISTS)


def armour_roll(figure: DndFigure) -> tuple[int, list[Term]]:
    """How many dice its armour rolls, and what a 10 among them stops."""
    body, held = worn(figure), shield(figure)
    if body is None:
        return 0, []
    armour = checked_stats(ArmourStats, body.stats)
    stops = [figure.term(body.label, armour.stops)]
    if held:
        stats = checked_stats(ShieldStats, held.stats)
        stops.append(figure.term(held.label, stats.stops + stats.enchanted))
    return armour.dice + armour.enchanted, stops


def speed_terms(figure: DndFigure, circumstances: Collection[str] = ()) -> list[Term]:
    terms = [
        figure.trait("strength"),
        figure.trait("dexterity"),
        Term("base", _BASE_SPEED),
        *benefits(figure, To.SPEED, circumstances),
    ]
    if body := worn(figure):
        armour, free = checked_stats(ArmourStats, body.stats), total(terms)
        burdened = max(0, free + armour.speed) // (2 if armour.halves_speed else 1)
        terms += nonzero(figure.term(body.label, burdened - free))
    return terms
