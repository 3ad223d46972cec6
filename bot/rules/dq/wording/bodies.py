"""A creature's hide, attacks and powers, as its sheet shows them."""

from bot.rules.dq import bodies
from bot.rules.dq.character import DqFigure, creature
from bot.rules.dq.creatures import NaturalAttack, NaturalPower
from bot.rules.dq.gear import natural_weapon
from bot.rules.dq.strike import weapon_chance
from bot.rules.powers.steps import Steps
from bot.rules.terms import number, total
from bot.text import signed
from bot.words.entries import step_text
from bot.words.markup import bold

_USES = {"r": "ranged", "m": "not in close combat", "c": "only in close combat"}


def body_lines(figure: DqFigure) -> list[str]:
    entry = creature(figure)
    if entry is None:
        return []
    limited = entry.strikes < sum(each.times for each in entry.attacks) + bool(entry.gear)
    return [
        f"Natural armour {bold(entry.hide)}" if entry.hide else "",
        *(
            _attack_line(each, total(weapon_chance(figure, natural_weapon(entry, each))))
            for each in entry.attacks
        ),
        f"At most {entry.strikes} of these a pulse" if limited else "",
        *(_power_line(figure, each) for each in entry.powers),
    ]


def _attack_line(attack: NaturalAttack, chance: int) -> str:
    damage = "" if attack.damage is None else f"D10{signed(attack.damage)}"
    facts = [
        f"{number(chance)}%",
        f"({damage}) × {attack.multiple}" if damage and attack.multiple > 1 else damage,
        f"{attack.times} a pulse" if attack.times > 1 else "",
        _USES.get(attack.use, ""),
        "in place of the others" if attack.alone else "",
        f"venom {attack.venom} a pulse" if attack.venom else "",
    ]
    return _line(attack.name, facts, attack.steps, attack.about)


def _power_line(figure: DqFigure, power: NaturalPower) -> str:
    facts = [
        f"up to {power.targets} targets" if power.targets != "1" else "",
        f"{bodies.uses_left(figure, power.name)} of {power.daily} left today" if power.daily else "",
    ]
    return _line(power.name, facts, power.steps, power.about)


def _line(name: str, facts: list[str], steps: Steps, about: str) -> str:
    sentences = [", ".join(filter(None, facts)), *map(step_text, steps), about]
    return f"{bold(name)} {'. '.join(filter(None, sentences))}"
