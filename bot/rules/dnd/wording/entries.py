"""Spells, powers, manoeuvres, classes, advantages and gear, as `/help` looks them up."""

from collections.abc import Iterator, Mapping

from bot.dice.pools import SIDES
from bot.rules.dnd.classes import Advantage, Benefactor, ClassTemplate, PrestigeClass, Upgrade
from bot.rules.dnd.equipment import Armour, Shield, Weapon
from bot.rules.dnd.powers import Castable, CreaturePower, Manoeuvre, Spell
from bot.text import counted, listed, signed
from bot.words.effects import formula_text, modifier_text, modifiers_text
from bot.words.entries import entry_lines, step_lines
from bot.words.markup import bold

_AIMS = {"self": "The caster", "foe": "A foe", "ally": "An ally, or the caster"}
_ACTIONS = {"attack": "An attack", "turn": "Takes the action", "free": "Takes no action"}


def _labelled(facts: Mapping[str, str]) -> Iterator[str]:
    return (f"{bold(label)} {text}" for label, text in facts.items() if text)


def _reach(spell: Castable) -> str:
    if spell.aim == "self" or spell.range is None:
        return ""
    far = "A touch" if spell.range == "0" else f"Within {formula_text(spell.range)} yards"
    if spell.area is None:
        return far
    size = f"{formula_text(spell.area)} yards"
    areas = {"burst": f"{far}: all within {size} of that spot", "aura": f"All within {size} of its user"}
    return areas.get(spell.shape, f"All in a {spell.shape} of {size}")


def _castable(spell: Castable, aimed: str, further: Mapping[str, str]) -> Iterator[str]:
    aim = _AIMS[spell.aim or ("foe" if spell.hostile else "ally")]
    yield from filter(None, [spell.about])
    yield from _labelled(
        {
            aimed: aim if spell.targets == "1" else f"Up to {formula_text(spell.targets)}",
            "On a map": _reach(spell),
            "Off the pool": f"The target's {spell.resisted_by.capitalize()}" if spell.resisted_by else "",
            **further,
        }
    )
    yield from step_lines(spell.steps)


@entry_lines.register
def _(spell: Spell) -> Iterator[str]:
    lists = [*(["wizards"] if spell.wizard else []), *spell.themes]
    return _castable(
        spell, "Cast on", {"Listed for": listed(lists) if spell.themes or not spell.wizard else ""}
    )


@entry_lines.register
def _(power: CreaturePower) -> Iterator[str]:
    further = {
        "Dice": formula_text(power.pool),
        "Recharge": counted(power.recharge, "round") * bool(power.recharge),
        "Counts as": "Magic" * power.magical,
    }
    return _castable(power, "Used on", further)


@entry_lines.register
def _(manoeuvre: Manoeuvre) -> Iterator[str]:
    command = "attack manoeuvre" if manoeuvre.action == "attack" else "use feature"
    yield from filter(None, [manoeuvre.about])
    yield from _labelled(
        {
            _ACTIONS[manoeuvre.action]: f"/dnd {command}:{manoeuvre.key}",
            "With": listed(map(str.capitalize, manoeuvre.skills), "or"),
            "Needs": "A creature that has it" if manoeuvre.innate else listed(manoeuvre.needs, "or"),
            "Against": "The other's Strength, in a grapple" * manoeuvre.grip,
            "Modifiers": modifiers_text(manoeuvre.modifiers),
        }
    )
    yield from step_lines(manoeuvre.steps)


@entry_lines.register
def _(advantage: Advantage) -> Iterator[str]:
    fixed = "The GM's price" if advantage.cost is None else str(advantage.cost)
    yield from advantage.about
    yield from _labelled(
        {
            "Cost": listed(map(str, advantage.ratings), "or") or fixed,
            "Category": advantage.category.capitalize() + ", a template" * advantage.template,
            "Needs": advantage.requirement,
            "Taken": "At creation only" * advantage.at_creation,
            "Modifiers": modifiers_text(advantage.modifiers),
            "Features": listed(advantage.features),
            "Stops": listed(advantage.immune),
        }
    )


def _benefits(benefactor: Benefactor) -> Iterator[str]:
    """Homebrew may have no words of its own."""
    yield from benefactor.about or [*map(modifier_text, benefactor.modifiers), *benefactor.features]
    yield from _labelled({"Magic": (benefactor.magic or "").capitalize(), "Stops": listed(benefactor.immune)})
    for dots in benefactor.dots:
        yield f"At creation: {counted(dots.count, f'more {dots.kind} dot')} ({dots.where})"


def _upgrade(upgrade: Upgrade) -> str:
    dot = [f"One {upgrade.dot.kind} dot ({upgrade.dot.where})"] if upgrade.dot else []
    does = "; ".join([*dot, *([upgrade.summary] if upgrade.summary else _benefits(upgrade))])
    often = "once" if upgrade.limit == 1 else f"up to {upgrade.limit} times"
    price = f"Costs {upgrade.cost}, {'once a specialty' if upgrade.specialty_of else often}"
    return f"• {bold(upgrade.name)} {'. '.join(filter(None, (does, price)))}"


@entry_lines.register
def _(class_type: Benefactor) -> Iterator[str]:
    yield "A class type, which is free"
    yield from class_type.about


@entry_lines.register
def _(class_: ClassTemplate | PrestigeClass) -> Iterator[str]:
    yield from _benefits(class_)
    yield f"{bold('Cost')} {counted(class_.cost, 'advantage point')}"
    if isinstance(class_, ClassTemplate) and class_.upgrades.root:
        yield bold("Upgrades")
        yield from map(_upgrade, class_.upgrades)


@entry_lines.register
def _(weapon: Weapon) -> Iterator[str]:
    usual = "3 × (Strength + Size + Athletics) yards" * (weapon.skill == "archery")
    notes = ["both hands" * weapon.two_handed, f"{weapon.again}-again" * (weapon.again < SIDES), *weapon.tags]
    yield f"+{counted(weapon.dice, 'die', 'dice')} with {weapon.skill.capitalize()}, {weapon.type} damage"
    yield from _labelled(
        {
            "Size": "Natural" if weapon.natural else str(weapon.size),
            "Least Strength": str(weapon.least_strength or ""),
            "Short range": f"{weapon.range} yards" if weapon.range else usual,
            "Reload": counted(weapon.reload, "action") * bool(weapon.reload),
            "Notes": ", ".join(filter(None, notes)),
            "Modifiers": modifiers_text(weapon.modifiers),
        }
    )


@entry_lines.register
def _(gear: Armour | Shield) -> Iterator[str]:
    if isinstance(gear, Armour):
        yield f"Rolls {counted(gear.dice + gear.enchanted, 'die', 'dice')}, and any 10 stops {gear.stops}"
        burden = [signed(gear.speed) * bool(gear.speed), "Halved" * gear.halves_speed]
        yield from _labelled({"Speed": listed(filter(None, burden))})
    else:
        yield f"Armour that holds stops {gear.stops + gear.enchanted} more"
    modifiers = modifiers_text(gear.modifiers)
    yield from _labelled({"Needs": f"Treasure {gear.treasure}" * bool(gear.treasure), "Modifiers": modifiers})
