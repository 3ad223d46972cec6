"""The tables' entries in words, as `/help` looks them up."""

import re
from collections.abc import Iterable, Iterator, Sequence

from bot.rules.dq import keywords
from bot.rules.dq.action_tables import Cure, Manoeuvre, Task
from bot.rules.dq.book import STATS
from bot.rules.dq.magic_tables import Backfire, Spell
from bot.rules.dq.manoeuvres import REACHES
from bot.rules.dq.tables import Armour, Injury, Outcome, Race, Shield, Skill, Technique, Weapon
from bot.rules.modifiers import Modifier
from bot.rules.names import Named
from bot.rules.powers.steps import Afflict, Bonus, Cause, Steps
from bot.rules.terms import number
from bot.text import counted, listed, signed
from bot.words.effects import formula_text, modifiers_text
from bot.words.entries import entry_lines, step_text
from bot.words.markup import bold

_CAPITALS = re.compile(rf"\b({'|'.join(STATS)}|tmr|d10)\b")
_DEEDS = {
    keywords.DEATH: "Kills",
    keywords.STUN: "Stuns",
    keywords.FALL: "Knocks down",
    keywords.LOST_PULSE: "Takes away a pulse",
    keywords.DISARM: "Disarms",
    keywords.DROP_MAIN: "Empties the main hand",
    keywords.DROP_OFF: "Empties the off hand",
    keywords.REVIVAL: "Restores life",
}


def _plain(text: str) -> str:
    return _CAPITALS.sub(lambda found: found[0].upper(), text)


def _formula(formula: str) -> str:
    return _plain(formula_text(formula))


def _modifiers(modifiers: Iterable[Modifier | Bonus]) -> str:
    return _plain(modifiers_text(modifiers))


def _steps(steps: Steps) -> Iterator[str]:
    for step in steps:
        text = step_text(step)
        if isinstance(step, Cause) and step.cause in _DEEDS:
            text = text.replace(f"Causes {step.cause}", _DEEDS[step.cause])
        tags = f" ({listed(step.tags)})" if isinstance(step, Afflict) and step.tags else ""
        yield f"• {_plain(text)}{tags}"


def _prices(costs: Sequence[int]) -> str:
    return f"XP for each rank from 0: {', '.join(map(str, costs))}." if costs else ""


def _said(*lines: object) -> Iterator[str]:
    return (str(line) for line in lines if line)


@entry_lines.register
def _(weapon: Weapon) -> Iterator[str]:
    damage = "by the GM" if weapon.damage is None else f"D10{signed(weapon.damage) if weapon.damage else ''}"
    injury = f", class {weapon.injury_class.upper()}" if weapon.injury_class else ""
    hand = "either" if weapon.parries_in_either_hand else "the off"
    return _said(
        f"Base chance {weapon.chance}, damage {damage}{injury}.",
        f"In the {weapon.category} category, for {counted(weapon.hands, 'hand')}. "
        f"It is for {listed(REACHES[use] for use in weapon.use)}.",
        (weapon.ps or weapon.md) and f"Needs PS {weapon.ps} and MD {weapon.md}.",
        weapon.range and f"Its range is {counted(weapon.range, 'hex', 'hexes')}.",
        weapon.reach > 1 and f"In melee it reaches {weapon.reach} hexes.",
        weapon.load and f"Loading takes {counted(weapon.load, 'pulse')}.",
        weapon.parry and f"Adds {weapon.parry} defence a rank in {hand} hand.",
        weapon.skill and f"Wielded with the rank in {weapon.skill}.",
        weapon.silver and "Silver.",
        weapon.enchanted and "Enchanted.",
        _modifiers(weapon.modifiers),
        _prices(weapon.costs),
    )


@entry_lines.register
def _(armour: Armour) -> Iterator[str]:
    return _said(
        f"Protection {armour.protection}, AG {number(armour.ag)}, stealth {signed(armour.stealth)}.",
        f"Weighs {armour.weight:g} and costs {armour.cost} sp.",
        "Has iron in it." if armour.iron else "Free of iron.",
        armour.improvable and "An armourer can improve it.",
        _modifiers(armour.modifiers),
    )


@entry_lines.register
def _(shield: Shield) -> Iterator[str]:
    figures = f"Defence {shield.defence} a rank, MD {number(shield.md)}."
    return _said(figures, _modifiers(shield.modifiers), _prices(shield.costs))


@entry_lines.register
def _(skill: Skill) -> Iterator[str]:
    price = (
        f"Each rank costs {skill.multiple} XP × that rank." if skill.multiple else "The GM prices its ranks."
    )
    return _said(
        _prices(skill.costs) or price,
        f"It goes to rank {skill.maximum}.",
        skill.requires and f"Needs {skill.requires}.",
        _modifiers(skill.modifiers),
    )


@entry_lines.register
def _(technique: Technique) -> Iterator[str]:
    kinds = listed(technique.categories, "or") if technique.categories else ""
    return _said(
        technique.about,
        kinds and f"Needs rank {technique.rank} in one weapon of the {kinds} category.",
        technique.cost and f"Costs {technique.cost} XP.",
        technique.requires and f"Needs {technique.requires}.",
    )


@entry_lines.register
def _(manoeuvre: Manoeuvre) -> Iterator[str]:
    figures = _said(
        manoeuvre.base is not None and f"Base chance {manoeuvre.base}.",
        manoeuvre.chance and f"Chance: {_formula(manoeuvre.chance)}",
        manoeuvre.damage is not None and f"Damage D10{signed(manoeuvre.damage)}.",
        manoeuvre.targets != "1" and f"Most targets: {_formula(manoeuvre.targets)}",
        _modifiers(manoeuvre.modifiers),
        *_steps(manoeuvre.steps),
    )
    return _said(
        manoeuvre.about,
        *([manoeuvre.in_words] if manoeuvre.in_words else figures),
        manoeuvre.kind in ("strike", "circumstance")
        and f"For {listed(REACHES[use] for use in manoeuvre.use)}.",
        manoeuvre.kind == "action" and "Give it with /dq act.",
        manoeuvre.weapons and f"Takes one of these: {listed(manoeuvre.weapons, 'or')}.",
        manoeuvre.not_with and f"Not with: {listed(manoeuvre.not_with, 'or')}.",
        manoeuvre.rank and f"Needs rank {manoeuvre.rank}.",
    )


@entry_lines.register
def _(cure: Cure) -> Iterator[str]:
    figures = _said(cure.chance and f"Chance: {_formula(cure.chance)}", *_steps(cure.steps))
    return _said(
        cure.about,
        f"Needs Healer {cure.rank}, and costs {_formula(cure.cost)} FT.",
        *([cure.in_words] if cure.in_words else figures),
        cure.mends and f"Mends: {listed(cure.mends)}.",
        cure.in_fight and "Quick enough for a fight.",
    )


def _outcome(row: Outcome, *more: object) -> Iterator[str]:
    rolls = "–".join(map(str, dict.fromkeys(row.rolls)))
    return _said(
        f"On a D100 of {rolls}.", row.about, *more, *([row.in_words] if row.in_words else _steps(row.steps))
    )


@entry_lines.register
def _(injury: Injury) -> Iterator[str]:
    return _outcome(injury, injury.damage and f"Takes {injury.damage} more EN.")


@entry_lines.register
def _(backfire: Backfire) -> Iterator[str]:
    strikes = f"The spell strikes: {backfire.strikes}, at {backfire.magnitude:g} × its strength."
    return _outcome(backfire, backfire.strikes and not backfire.about and strikes)


@entry_lines.register
def _(spell: Spell) -> Iterator[str]:
    worded = {"about", "college", "code", "range", "area", "shape", "targets", "steps"}
    yield from _said(f"{spell.college} {spell.code}", spell.about, *_reach(spell), *_steps(spell.steps))
    rest = Spell.model_construct(spell.model_fields_set - worded, **dict(spell))
    yield from map(_plain, entry_lines.dispatch(Named)(rest))


def _reach(spell: Spell) -> Iterator[str]:
    if spell.range:
        yield f"{bold('Range')} {'touch' if spell.range == '0' else f'{_formula(spell.range)} ft'}"
    if spell.area:
        yield f"{bold('On a map')} {spell.shape} of {_formula(spell.area)} ft"
    if spell.targets != "1":
        yield f"{bold('Most targets')} {_formula(spell.targets)}"


@entry_lines.register
def _(race: Race) -> Iterator[str]:
    return _said(
        race.about,
        _modifiers(race.modifiers),
        f"Pays {race.experience}% of every price in XP.",
        f"The chance of being allowed to play one is {race.chance}%.",
    )


@entry_lines.register
def _(task: Task) -> Iterator[str]:
    yield from _said(task.about)
    for way in task.ways:
        least = f", from rank {way.rank}" if way.rank else ""
        yield f"{bold(way.skill.title())}{least}: {_formula(way.chance)}"
    if task.against:
        yield f"Give {task.against} in the against option of /dq roll."
