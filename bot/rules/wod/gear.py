"""Weapons and armour: from the tables or made up, and which weapon an attack uses."""

import re
from typing import NamedTuple

from bot.errors import RefusalError
from bot.reading.trait_text import check_length
from bot.rules.common.gear import checked_stats, read_stats, stowed_weapons, weapons_in_hand
from bot.rules.common.track import DAMAGE_TYPES
from bot.rules.editing import find_trait
from bot.rules.names import by_any_name, match, pick, unknown
from bot.rules.sheet import Item
from bot.rules.wod.book import BOOK, Armour, ArmourStats, Weapon, WeaponStats
from bot.rules.wod.character import WodFigure
from bot.text import checked_name, fold, plain

_PUNCH = BOOK.weapons.find("punch", "weapon")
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
    """Stats given for something in the tables replace only the figures that they name."""
    book = figure.book
    if stats:
        listed = book.weapons.exactly(typed) or book.armour.exactly(typed)
        given = read_stats(_spelt_out(stats), [*WeaponStats.model_fields, *ArmourStats.model_fields])
    else:
        listed, given = _look_up(figure, typed), {}
    if "ability" in given:
        given["ability"] = find_trait(figure, str(given["ability"])).key
    worn = isinstance(listed, Armour) if listed else not given.keys().isdisjoint(ArmourStats.model_fields)
    model: type[ArmourStats | WeaponStats] = ArmourStats if worn else WeaponStats
    printed = listed.model_dump(include=set(model.model_fields)) if listed else {}
    figures = checked_stats(model, printed | given)
    return Item(
        kind="armour" if worn else "weapon",
        base=listed.name if listed else checked_name(typed),
        stats=figures.model_dump(exclude_defaults=True),
        made_up=bool(stats),
        two_handed=isinstance(figures, WeaponStats) and figures.two_handed,
    )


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


def _look_up(figure: WodFigure, typed: str) -> Weapon | Armour:
    entries: list[Weapon | Armour] = [*figure.book.weapons, *figure.book.armour]
    found = match(typed, by_any_name(entries), lambda entry: entry.name)
    if found is None:
        raise unknown(typed, "weapon or armour", gear_names(figure), _MAKE_IT_UP)
    return found


def describe_item(figure: WodFigure, item: Item) -> str:
    if item.kind == "shield":
        raise RefusalError(f"{item.label} is a shield, and this game has none. Make it armour.")
    if item.kind == "armour":
        armour = checked_stats(ArmourStats, item.stats)
        return f"soak +{armour.rating}" + (f", Dexterity pools −{armour.penalty}" if armour.penalty else "")
    weapon = checked_stats(WeaponStats, item.stats)
    damage = f"Strength + {weapon.damage}" if weapon.adds_strength else f"{weapon.damage} dice"
    needs = f", needs {weapon.needed} successes" if weapon.needed > 1 else ""
    return f"{figure.trait(weapon.ability).name}, {damage} {weapon.type}{needs}"


def carried_weapons(figure: WodFigure) -> list[Item]:
    """The main hand's first, then the off hand's, then the rest."""
    return [*weapons_in_hand(figure), *stowed_weapons(figure)]


def natural_weapons(figure: WodFigure) -> list[Weapon]:
    return [weapon for weapon in figure.book.weapons if weapon.natural]


def weapon_names(figure: WodFigure) -> list[str]:
    natural = (weapon.name for weapon in natural_weapons(figure))
    return [*(item.label for item in carried_weapons(figure)), *natural]


def choose_weapon(figure: WodFigure, typed: str | None) -> Wielded:
    """Without a name: what is in hand, or else a punch."""
    carried, weapons = carried_weapons(figure), figure.book.weapons
    if not typed:
        ready = carried and carried[0].place
        return _wielded(carried[0]) if ready else Wielded(_PUNCH.name, weapons.get(_PUNCH.name) or _PUNCH)
    # Later entries win: gear over a natural weapon, and the readier of two alike.
    usable = {fold(weapon.name): Wielded(weapon.name, weapon) for weapon in natural_weapons(figure)}
    usable |= {fold(item.base): _wielded(item) for item in reversed(carried)}
    usable |= {fold(item.label): _wielded(item) for item in reversed(carried)}
    listed = weapons.exactly(typed)
    name = listed.name if listed and fold(typed) not in usable else typed
    if found := match(name, usable, lambda weapon: weapon.label):
        return found
    if listed:
        raise RefusalError(f"{figure} carries no {listed.name}. Add one with /gear add.")
    raise unknown(typed, "weapon on this sheet", weapon_names(figure), "See /gear add.")


def _wielded(item: Item) -> Wielded:
    return Wielded(item.label, checked_stats(WeaponStats, item.stats))
