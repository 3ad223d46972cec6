"""Weapons, armour and shields: making them from the tables, and what they are in a figure's hands."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bot.errors import RefusalError
from bot.rules.common.gear import Armoury, checked_stats, look_up, match_item, read_stats, weapons_in_hand
from bot.rules.dq.book import TECHNIQUE
from bot.rules.dq.character import (
    AVERAGE_STAT,
    CLOSE_COMBAT,
    USELESS_ARMS,
    DqFigure,
    agility,
    creature,
    rank,
    rating,
)
from bot.rules.dq.creatures import Creature, NaturalAttack
from bot.rules.dq.tables import ArmourStats, ShieldStats, Weapon, WeaponStats
from bot.rules.memo import by_build
from bot.rules.names import Named, unknown
from bot.rules.sheet import Item, Place
from bot.rules.terms import Term, nonzero, number, total
from bot.text import checked_name, fold, listed, signed

UNARMED = "unarmed"
NAMED_WEAPON_BONUS = 3
_ANY_SHIELD = "shield"
"""The rank that serves for every shield, and the weapon that a blow with one counts as."""
_IMPROVED = re.compile(r"\bimproved\b", re.IGNORECASE)
_ARMOURY = Armoury(
    {"weapon": WeaponStats, "armour": ArmourStats, "shield": ShieldStats},
    telltales={"protection": "armour", "defence": "shield"},
    bare_hands=(UNARMED, "barehands", "fist", "fists"),
)


class Wielded(NamedTuple):
    """What a figure strikes with."""

    item: Item | None
    stats: WeaponStats
    skill: str
    rank: int | None
    natural: NaturalAttack | None = None

    @property
    def base(self) -> str:
        return self.item.base if self.item else self.natural.name if self.natural else UNARMED

    @property
    def label(self) -> str:
        return self.item.label if self.item else self.natural.name if self.natural else "bare hands"

    @property
    def words(self) -> list[str]:
        """All that a manoeuvre or a modifier can know it by."""
        stats, words = self.stats, [self.skill, *([self.item.base.lower()] if self.item else [])]
        if stats.injury_class:
            words += [f"{hands}class {stats.injury_class}" for hands in ("", "two-handed ")[: stats.hands]]
        return [*words, stats.category]


def make_item(figure: DqFigure, typed: str, stats: str | None) -> Item:
    name, improved = _IMPROVED.subn("", typed)
    given = read_stats(stats, sorted(_ARMOURY.stat_names)) if stats else {}
    entry = _entry_for(figure, name.strip(" ()"), exactly=bool(stats))
    item = _ARMOURY.make_item(name, entry, given, made_up=bool(stats))
    if improved:
        improve(figure, item)
    return item


def _entry_for(figure: DqFigure, typed: str, *, exactly: bool) -> Named | None:
    book, wanted = figure.book, fold(typed)
    tabled: list[Named] = [*book.weapons, *book.armour, *book.shields]
    entries = [entry for entry in tabled if entry.key != _ANY_SHIELD]
    for name in (wanted, wanted.removesuffix("armor")):
        if found := look_up(name, entries, exactly=True):
            return found
    if wanted == _ANY_SHIELD and not exactly:
        raise RefusalError(f"Which shield? Choose {listed(book.shields.names, 'or')}.")
    if (found := look_up(typed, entries, exactly=exactly)) or exactly:
        return found
    raise unknown(typed, "gear", gear_names(figure), "For gear of your own, give stats: chance 50, damage 3.")


def is_improved(item: Item) -> bool:
    return item.kind == "armour" and bool(_IMPROVED.match(item.base))


def improve(figure: DqFigure, item: Item) -> None:
    if is_improved(item):
        raise RefusalError(f"{item.label} has been improved already, which can be done only once.")
    by = figure.book.improvement
    armour = checked_stats(ArmourStats, item.stats) if item.kind == "armour" else None
    if not (armour and armour.improvable):
        raise RefusalError(f"{item.base} can't be improved. Only armour can, from Hardened Leather up.")
    better = {
        "ag": max(armour.ag, min(0, armour.ag + by.ag)),
        "stealth": max(armour.stealth, min(0, armour.stealth + by.stealth)),
        "weight": round(armour.weight * by.weight, 1),
        "improvable": False,
    }
    item.base = checked_name(f"Improved {item.base}")
    item.stats = armour.model_copy(update=better).model_dump(exclude_defaults=True)


def lose_improvement(figure: DqFigure, item: Item) -> None:
    """It was for one wearer. Made-up armour has no chart to go back to, and keeps its figures."""
    plain = figure.book.armour.get(_IMPROVED.sub("", item.base))
    if plain and is_improved(item) and not item.made_up:
        charted = plain.model_dump(include={"ag", "stealth", "weight", "improvable"})
        item.base = plain.name
        item.stats = checked_stats(ArmourStats, item.stats | charted).model_dump(exclude_defaults=True)


def gear_names(figure: DqFigure) -> list[str]:
    book = figure.book
    return [
        *(weapon.name for weapon in book.weapons if weapon.key != _ANY_SHIELD),
        *book.armour.names,
        *book.shields.names,
        *(f"Improved {armour.name}" for armour in book.armour if armour.improvable),
    ]


def describe_item(figure: DqFigure, item: Item) -> str:
    if item.kind == "armour":
        return _describe_armour(figure, item)
    if item.kind == "shield":
        shield = checked_stats(ShieldStats, item.stats)
        return (
            f"defence {shield.defence} a rank, MD {signed(shield.md)}, {_ranked(_shield_rank(figure, item))}"
        )
    weapon = wielded(figure, item)
    stats = weapon.stats
    facts = [
        f"base {stats.chance}%",
        f"+{NAMED_WEAPON_BONUS} for its name (after 4 weeks' training)" if item.name else "",
        "damage by the GM" if stats.damage is None else f"D10{signed(stats.damage)}",
        f"class {stats.injury_class.upper()}" if stats.injury_class else "",
        "silver" if stats.silver else "",
        "enchanted" if stats.enchanted else "",
        f"range {stats.range}" if stats.range else "",
        f"needs PS {stats.ps}" if rating(figure, "ps") < stats.ps else "",
        f"needs MD {stats.md}" if rating(figure, "md") < stats.md else "",
        _ranked(weapon.rank),
    ]
    return ", ".join(filter(None, facts))


def _describe_armour(figure: DqFigure, item: Item) -> str:
    armour = checked_stats(ArmourStats, item.stats)
    improvement = f" + {figure.book.improvement.cost * armour.cost} to improve" if is_improved(item) else ""
    return (
        f"protection {armour.protection}, AG {number(armour.ag)}, stealth {signed(armour.stealth)}, "
        f"weight {armour.weight:g}, cost {armour.cost}{improvement}{'' if armour.iron else ', iron-free'}"
    )


def _ranked(held: int | None) -> str:
    return "unranked" if held is None else f"rank {held}"


def _shield_rank(figure: DqFigure, item: Item) -> int | None:
    ranks = (rank(figure, item.base.lower()), rank(figure, _ANY_SHIELD))
    return max((held for held in ranks if held is not None), default=None)


def wielded(figure: DqFigure, item: Item | None) -> Wielded:
    if item is None:
        strength = max(0, rating(figure, "ps") - AVERAGE_STAT)
        chance = max(0, 2 * total(agility(figure))) + strength
        # Unchecked, because a giant's fists go past what a weapon's stats allow.
        stats = WeaponStats.model_construct(chance=chance, damage=strength // 3 - 4)
        return Wielded(None, stats, UNARMED, rank(figure, UNARMED))
    if item.kind == "shield":
        return Wielded(
            item, figure.book.weapons.find(_ANY_SHIELD, "weapon"), _ANY_SHIELD, _shield_rank(figure, item)
        )
    stats = checked_stats(WeaponStats, item.stats)
    named = stats.skill or item.base
    trait = figure.book.traits.exactly(named)
    skill = trait.key if trait else named.lower()
    return Wielded(item, stats, skill, rank(figure, skill))


def natural_weapon(owner: Creature, attack: NaturalAttack) -> Wielded:
    """It counts as ranked, and so adds MD, unless the creature has none."""
    lacks_md = owner.stats.get("md") == (0, 0)
    return Wielded(
        None, attack.stats, attack.key, None if lacks_md and not attack.rank else attack.rank, attack
    )


def natural_weapons(figure: DqFigure) -> list[Wielded]:
    entry = creature(figure)
    return [natural_weapon(entry, attack) for attack in entry.attacks] if entry else []


@by_build
def ready_weapon(figure: DqFigure) -> Wielded:
    held = next(iter(weapons_in_hand(figure)), None)
    natural = [] if held else natural_weapons(figure)
    return natural[0] if natural else wielded(figure, held)


@by_build
def choose_weapon(figure: DqFigure, typed: str | None) -> Wielded:
    if not typed:
        return ready_weapon(figure)
    usable = [item for item in figure.sheet.gear if item.kind != "armour"]
    entry = creature(figure)
    attack = look_up(typed, entry.attacks, exactly=bool(match_item(usable, typed))) if entry else None
    if entry and isinstance(attack, NaturalAttack):
        return natural_weapon(entry, attack)
    advice = f"Choose {listed(weapon_names(figure), 'or')}." if entry else "See /gear add."
    return wielded(figure, _ARMOURY.choose_weapon(figure, typed, usable, advice))


def weapon_names(figure: DqFigure) -> list[str]:
    carried = (item.label for item in figure.sheet.gear if item.kind != "armour")
    return [*(each.label for each in natural_weapons(figure)), *carried, UNARMED]


def listing(figure: DqFigure, weapon: Wielded) -> Weapon | None:
    """Its entry in the tables, or that of the kind that it is wielded as."""
    weapons = figure.book.weapons
    return (weapons.get(weapon.item.base) or weapons.get(weapon.skill)) if weapon.item else None


def has_technique(figure: DqFigure, weapon: Wielded, name: str) -> bool:
    """It has learned that with this kind of weapon, and still has the rank for it."""
    for entry in figure.sheet.entries_of(TECHNIQUE):
        if fold(entry.name) == fold(name) and fold(entry.detail) == fold(weapon.skill):
            return (weapon.rank or 0) >= figure.book.techniques.find(name, TECHNIQUE).rank
    return False


@by_build
def guards(figure: DqFigure) -> tuple[Term, ...]:
    """The defence of its shield, and of any blade that it parries with."""
    return tuple(_guards(figure))


def _guards(figure: DqFigure) -> Iterator[Term]:
    if figure.has(USELESS_ARMS[Place.OFF_HAND]):
        return
    for item in figure.sheet.gear:
        if item.kind == "shield" and item.place and not figure.has(CLOSE_COMBAT):
            each = checked_stats(ShieldStats, item.stats).defence
            yield from nonzero(figure.term(item.base, each * (_shield_rank(figure, item) or 0)))
    for item in weapons_in_hand(figure):
        weapon = wielded(figure, item)
        if item.place is Place.OFF_HAND or weapon.stats.parries_in_either_hand:
            yield from nonzero(figure.term(item.base, weapon.stats.parry * (weapon.rank or 0)))
