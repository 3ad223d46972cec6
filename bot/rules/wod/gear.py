"""Weapons and armour: from the tables or made up, and which weapon an attack uses."""

import re
from typing import NamedTuple

from bot.errors import RefusalError
from bot.reading.trait_text import check_length
from bot.rules.common import gear
from bot.rules.common.gear import Armoury, checked_stats, look_up, match_item, read_stats
from bot.rules.common.track import DAMAGE_TYPES
from bot.rules.editing import find_trait
from bot.rules.memo import by_build
from bot.rules.names import pick, unknown
from bot.rules.sheet import Item
from bot.rules.terms import Term, nonzero
from bot.rules.wod.book import read_book
from bot.rules.wod.character import WodFigure, rated
from bot.rules.wod.powers import Tag
from bot.rules.wod.switches import AMMUNITION
from bot.rules.wod.tables import ArmourStats, Weapon, WeaponStats
from bot.text import fold, plain

_ARMOURY = Armoury(
    {"weapon": WeaponStats, "armour": ArmourStats}, telltales={"rating": "armour", "penalty": "armour"}
)
_GUN_STATS = {"range", "rate", "clip", "reload", "automatic"}
_MAKE_IT_UP = (
    "For gear of your own, give stats: damage 2, type=lethal, ability=melee; or rating 2, penalty 1."
)
_PRINTED_DAMAGE = re.compile(
    r"(?:str(?:ength)?(?: ?\+ ?(?P<bonus>\d+))?|(?P<dice>\d+))"
    r" ?(?P<type>b(?:ashing)?|l(?:ethal)?|a(?:gg(?:ravated)?)?)? ?(?=[,;]|$)",
    re.IGNORECASE,
)


class Wielded(NamedTuple):
    label: str
    stats: WeaponStats


def gear_names(figure: WodFigure) -> list[str]:
    return [*figure.book.weapons.names, *figure.book.armour.names]


def make_item(figure: WodFigure, typed: str, stats: str | None) -> Item:
    given = read_stats(_spelt_out(stats), _ARMOURY.stat_names) if stats else {}
    if "ability" in given:
        given["ability"] = find_trait(figure, str(given["ability"])).key
    entry = look_up(typed, [*figure.book.weapons, *figure.book.armour], exactly=bool(stats))
    if not (entry or stats):
        raise unknown(typed, "weapon or armour", gear_names(figure), _MAKE_IT_UP)
    return _ARMOURY.make_item(typed, entry, given, made_up=bool(stats))


def _spelt_out(stats: str) -> str:
    """Stats may open with damage as the books print it: `Str+3 A`, `6L`."""
    check_length(stats)
    text = re.sub(" +", " ", plain(stats).strip())
    found = _PRINTED_DAMAGE.match(text)
    if not found:
        return stats
    clauses = [f"damage {found['dice']}, fixed" if found["dice"] else f"damage {found['bonus'] or 0}"]
    if found["type"]:
        clauses.append(f"type={pick(found['type'], DAMAGE_TYPES, 'damage type')}")
    return ", ".join(clauses) + text[found.end() :]


def describe_item(figure: WodFigure, item: Item) -> str:
    if item.kind == "shield":
        raise RefusalError(f"{item.label} is a shield, and this game has none. Make it armour.")
    if item.kind == "armour":
        armour = checked_stats(ArmourStats, item.stats)
        return f"soak +{armour.rating}" + (f", Dexterity pools −{armour.penalty}" if armour.penalty else "")
    weapon = wielded(figure, item).stats
    damage = f"Strength + {weapon.damage}" if weapon.adds_strength else f"{weapon.damage} dice"
    needs = f", needs {weapon.needed} successes" if weapon.needed > 1 else ""
    return f"{figure.trait(weapon.ability).name}, {damage} {weapon.type}{needs}" + "".join(
        f", {each}" for each in (weapon.material, *_gun_figures(figure, wielded(figure, item))) if each
    )


def _gun_figures(figure: WodFigure, gun: Wielded) -> list[object]:
    stats, left = gun.stats, rounds_left(figure, gun)
    return [
        stats.range and f"{stats.range} yards",
        stats.rate and f"rate {stats.rate}",
        stats.automatic and "automatic",
        stats.scope and "scope",
        left is not None and f"{left} of {stats.clip} rounds",
    ]


def wielded(figure: WodFigure, item: Item) -> Wielded:
    """A listed gun that was saved without a range, rate or clip takes them from the table."""
    listed = figure.book.weapons.get(item.base) if "range" not in item.stats and not item.made_up else None
    implied = listed.model_dump(include=_GUN_STATS) if listed and listed.ranged else {}
    return Wielded(item.label, checked_stats(WeaponStats, implied | item.stats))


def rounds_left(figure: WodFigure, gun: Wielded) -> int | None:
    """None if they aren't counted."""
    if not (gun.stats.clip and figure.house[AMMUNITION]):
        return None
    return max(0, gun.stats.clip - figure.state.fired.get(gun.label, 0))


def weapon_damage(figure: WodFigure, weapon: Wielded) -> list[Term]:
    strength = rated(figure, "strength") if weapon.stats.adds_strength else []
    return [*strength, *nonzero(figure.term(weapon.label, weapon.stats.damage))]


def carried_weapons(figure: WodFigure) -> list[Item]:
    """The main hand's first, then the off hand's, then the rest."""
    return [*gear.weapons_in_hand(figure), *gear.stowed_weapons(figure)]


def natural_weapons(figure: WodFigure) -> list[Weapon]:
    return [weapon for weapon in figure.book.weapons if weapon.natural]


def weapon_names(figure: WodFigure) -> list[str]:
    natural = (weapon.name for weapon in natural_weapons(figure))
    return [*(item.label for item in carried_weapons(figure)), *natural]


@by_build
def choose_weapon(figure: WodFigure, typed: str | None) -> Wielded:
    """A natural weapon serves as if carried, and a name in the tables stands for its aliases."""
    carried, weapons = carried_weapons(figure), figure.book.weapons
    names = {fold(name) for item in carried for name in (item.base, item.label)}
    natural = [each for each in natural_weapons(figure) if fold(each.name) not in names] if typed else []
    usable = [
        *(_ARMOURY.make_item(each.name, each, {}, made_up=False) for each in natural),
        *reversed(carried),
    ]
    if typed and fold(typed) not in names and (listed := weapons.exactly(typed)):
        typed = listed.name
        if not match_item(usable, typed):
            raise RefusalError(f"{figure} carries no {typed}. Add one with /gear add.")
    if item := _ARMOURY.choose_weapon(figure, typed, usable):
        chosen = wielded(figure, item)
        if chosen.stats.ability == "brawl" or not figure.has(Tag.DISARMED):
            return chosen
        if typed:
            raise RefusalError(f"{figure} is disarmed. Use /wod act rearm, or fight unarmed.")
    punch = read_book().weapons.find("punch", "weapon")
    return Wielded(punch.name, weapons.get(punch.name) or punch)
