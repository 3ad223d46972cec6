"""Spells, powers, manoeuvres and advantages, as `/help` looks them up."""

from collections.abc import Iterator, Mapping

from bot.rules.dnd.classes import Advantage
from bot.rules.dnd.powers import Castable, CreaturePower, Manoeuvre, Spell
from bot.rules.powers.steps import Steps
from bot.text import counted, listed
from bot.words.effects import formula_text, modifier_text
from bot.words.entries import entry_lines, step_text
from bot.words.markup import bold

_AIMS = {"self": "The caster", "foe": "A foe", "ally": "An ally, or the caster"}
_ACTIONS = {"attack": "An attack", "turn": "Takes the action", "free": "Takes no action"}


def _labelled(facts: Mapping[str, str]) -> Iterator[str]:
    return (f"{bold(label)} {text}" for label, text in facts.items() if text)


def _steps(steps: Steps) -> Iterator[str]:
    return (f"• {step_text(step)}" for step in steps)


def _castable(spell: Castable, aimed: str, further: Mapping[str, str]) -> Iterator[str]:
    aim = _AIMS[spell.aim or ("foe" if spell.hostile else "ally")]
    yield from filter(None, [spell.about])
    yield from _labelled(
        {
            aimed: aim if spell.targets == "1" else f"Up to {formula_text(spell.targets)}",
            "Off the pool": f"The target's {spell.resisted_by.capitalize()}" if spell.resisted_by else "",
            **further,
        }
    )
    yield from _steps(spell.steps)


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
            "Modifiers": "; ".join(map(modifier_text, manoeuvre.modifiers)),
        }
    )
    yield from _steps(manoeuvre.steps)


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
            "Modifiers": "; ".join(map(modifier_text, advantage.modifiers)),
            "Features": listed(advantage.features),
            "Stops": listed(advantage.immune),
        }
    )
