"""Weapons, armour and shields: making them from the tables, and what they do for their bearer."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from bot.errors import RefusalError
from bot.rules.common.gear import Armoury, checked_stats, look_up, match_item, read_stats, weapons_in_hand
from bot.rules.dnd.benefits import To
from bot.rules.dnd.book import Book
from bot.rules.dnd.character import DndFigure, benefits, score, shield, size, worn, wound_penalty
from bot.rules.dnd.conditions import Tag
from bot.rules.dnd.equipment import Armour, ArmourStats, Shield, ShieldStats, Weapon, WeaponStats
from bot.rules.memo import by_build
from bot.rules.names import Named, unknown
from bot.rules.sheet import Item
from bot.rules.terms import Term, nonzero, total
from bot.text import checked_name, clean, counted, fold, listed, signed

Listed = Weapon | Armour | Shield

UNARMED = "unarmed"
_FISTS = WeaponStats(dice=0, type="bashing", size=0, skill="brawl")
_ENCHANTED = "enchanted"
_YARDS_A_DOT = 3
_GUN_YARDS = 20
_MOST_NAMED = 8
_ARMOURY = Armoury(
    {"weapon": WeaponStats, "armour": ArmourStats, "shield": ShieldStats},
    telltales={"stops": "armour"},
    bare_hands=(UNARMED, "fist", "fists", "punch", "kick", "brawl"),
)


class Wielded(NamedTuple):
    item: Item | None
    """None for bare hands."""
    stats: WeaponStats

    @property
    def label(self) -> str:
        return self.item.label if self.item else "bare hands"


class Ranges(NamedTuple):
    """In yards."""

    short: int
    medium: int
    long: int


def gear_names(figure: DndFigure) -> Iterator[str]:
    book = figure.book
    protective = [*book.armour.names, *book.shields.names]
    yield from (*book.weapons.names, *protective, *(_enchanted(name) for name in protective))


def make_item(figure: DndFigure, typed: str, stats: str | None) -> Item:
    given = read_stats(stats, ["kind", "damage", *_ARMOURY.stat_names]) if stats else {}
    if "damage" in given:
        given["dice"] = given.pop("damage")
    entry, enchanted = _entry_for(figure.book, typed, exactly=bool(given))
    if not (entry or given):
        armour = listed(figure.book.armour.names[:_MOST_NAMED], "or")
        advice = f"Armour is {armour}. For a weapon of your own, give its stats: dice 3."
        raise unknown(typed, "gear", gear_names(figure), advice)
    quality = {_ENCHANTED: True} if enchanted else {}
    item = _ARMOURY.make_item(typed, entry, quality | given, made_up=bool(given))
    if enchanted:
        item.base = checked_name(_enchanted(item.base))
    treasure = item.stats.get("treasure")
    if isinstance(treasure, int) and not figure.npc and treasure > figure.rating("treasure"):
        raise _too_dear(figure, item.base, treasure)
    return item


def _enchanted(name: str) -> str:
    return f"Enchanted {name.lower()}"


def _too_dear(figure: DndFigure, item: str, treasure: int) -> RefusalError:
    who = "A GM can raise it" if figure.approved else "Raise it, then add the gear again"
    return RefusalError(
        f"{item} needs Treasure {treasure}, and {figure} has {figure.rating('treasure')}. "
        f"{who}: /sheet set traits:treasure {treasure} character:{figure}"
    )


def _entry_for(book: Book, typed: str, *, exactly: bool) -> tuple[Named | None, bool]:
    """The entry that is meant, and whether it was called enchanted."""
    entries: list[Listed] = [*book.weapons, *book.armour, *book.shields]
    first, _, rest = clean(typed).partition(" ")
    if fold(first) != _ENCHANTED or look_up(typed, entries, exactly=True):
        return look_up(typed, entries, exactly=exactly), False
    entry = look_up(rest, entries, exactly=exactly)
    return (entry, True) if isinstance(entry, Armour | Shield) else (None, False)


def describe_item(figure: DndFigure, item: Item) -> str:
    stats = checked_stats(_ARMOURY.models[item.kind], item.stats)
    if isinstance(stats, WeaponStats):
        facts = [
            f"+{counted(stats.dice, 'die', 'dice')}",
            stats.type,
            stats.skill.capitalize(),
            "natural" if stats.natural else f"Size {stats.size}",
            f"{stats.again}-again" if stats.again < _FISTS.again else "",
            f"needs Strength {stats.least_strength}" * (stats.least_strength > score(figure, "strength")),
            "range {}/{}/{} yards".format(*ranges(figure, stats)) * bool(stats.range or stats.ranged),
            f"{counted(stats.reload, 'action')} to reload" * bool(stats.reload),
            *stats.tags,
        ]
    elif isinstance(stats, ArmourStats):
        facts = [
            counted(stats.dice + stats.enchanted, "die", "dice"),
            f"a 10 stops {stats.stops}",
            f"Speed {signed(stats.speed)}" if stats.speed else "",
            "half Speed" if stats.halves_speed else "",
        ]
    else:
        held = checked_stats(ShieldStats, item.stats)
        facts = [f"armour stops {held.stops + held.enchanted} more"]
    return ", ".join(filter(None, facts))


def ranges(figure: DndFigure, stats: WeaponStats) -> Ranges:
    """Shot, or else thrown."""
    arm = figure.rating("strength") + figure.rating("athletics")
    usual = {"archery": _YARDS_A_DOT * (arm + size(figure)), "firearms": _GUN_YARDS}
    short = stats.range or usual.get(stats.skill, max(1, arm + figure.rating("dexterity") - stats.size))
    return Ranges(short, 2 * short, 4 * short)


def weapon_names(figure: DndFigure) -> list[str]:
    return [*(item.label for item in figure.sheet.gear if item.kind == "weapon"), UNARMED]


def held_weapons(figure: DndFigure) -> list[Item]:
    """Those that it could drop."""
    return [item for item in weapons_in_hand(figure) if not item.stats.get("natural")]


@by_build
def choose_weapon(figure: DndFigure, typed: str | None) -> Wielded:
    weapons = [item for item in figure.sheet.gear if item.kind == "weapon"]
    if typed and UNARMED.startswith(fold(typed)) and not match_item(weapons, typed):
        typed = UNARMED
    advice = f"Choose {listed(weapon_names(figure)[-_MOST_NAMED:], 'or')}, or add it with /gear add."
    item = _ARMOURY.choose_weapon(figure, typed, weapons, advice)
    return Wielded(item, checked_stats(WeaponStats, item.stats) if item else _FISTS)


def small_weapon(figure: DndFigure, typed: str | None) -> Wielded:
    """The one named, or else the first that it carries."""
    for name in [typed] if typed else weapon_names(figure):
        weapon = choose_weapon(figure, name)
        if weapon.item and (weapon.stats.small or weapon.stats.natural) and not weapon.stats.ranged:
            return weapon
    raise RefusalError("That takes a hand weapon of Size 1, such as a dagger.")


@by_build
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
        Term("base", figure.book.base_speed),
        *(term for to in ("strength", "dexterity", To.SPEED) for term in benefits(figure, to, circumstances)),
        *nonzero(figure.term("wounds", wound_penalty(figure))),
    ]
    if body := worn(figure):
        armour, free = checked_stats(ArmourStats, body.stats), total(terms)
        burdened = max(0, free + armour.speed) // (2 if armour.halves_speed else 1)
        terms += nonzero(figure.term(body.label, burdened - free))
    if held := figure.has(Tag.ROOTED) or figure.has(Tag.GRAPPLED):
        return [*terms, figure.term(held.name, -total(terms))]
    return terms + nonzero(figure.term("at least 0", max(0, -total(terms))))
