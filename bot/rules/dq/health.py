"""Fatigue, endurance and stun."""

from bot.rules.dq import facts
from bot.rules.dq.actions import stop_evading
from bot.rules.dq.character import DqFigure, armour, down_at, is_dead, is_down
from bot.rules.facts import Facts
from bot.rules.facts.shared import Damaged, Healed
from bot.rules.health import Harm, Healing, Health, HealthRules, Rest
from bot.rules.modifiers import SOAK
from bot.rules.moves import Table
from bot.rules.terms import Term, negated, nonzero, total

FATIGUE, ENDURANCE = "fatigue", "endurance"
BACKLASH = "backlash"
"""From a destroyed storage device: the one kind of damage whose excess carries over into EN."""
_HOURS_OF_SLEEP = 8
_FT_AN_HOUR_ASLEEP = 3


def describe(figure: DqFigure) -> Health:
    state = figure.state
    detail = f"FT {state.fatigue}/{figure.rating('ft')} EN {state.endurance}/{figure.rating('en')}"
    return Health(_word(figure), detail, is_down(figure))


def _word(figure: DqFigure) -> str:
    state = figure.state
    if is_down(figure):
        return "Dead" if is_dead(figure) else "Unconscious"
    if state.stunned:
        return "Stunned"
    if state.endurance < figure.rating("en"):
        return "Badly wounded" if 2 * state.endurance <= figure.rating("en") else "Wounded"
    return "Tired" if state.fatigue < figure.rating("ft") else "Unhurt"


def _protection(figure: DqFigure, harm: Harm) -> list[Term]:
    if harm.exact or harm.source != "physical":
        return []
    return negated([*nonzero(figure.term("armour", armour(figure).protection)), *figure.modifiers(SOAK)])


def effective(figure: DqFigure, harm: Harm) -> int:
    return max(0, harm.amount + total(_protection(figure, harm)))


def _split(figure: DqFigure, harm: Harm) -> tuple[int, int]:
    """How much of it falls on FT, and how much on EN."""
    damage, fatigue = effective(figure, harm), figure.state.fatigue
    if harm.type == BACKLASH:
        return min(damage, fatigue), max(0, damage - fatigue)
    return (damage, 0) if harm.type == FATIGUE and fatigue else (0, damage)


def drops(figure: DqFigure, harm: Harm) -> bool:
    return not is_down(figure) and figure.state.endurance - _split(figure, harm)[1] <= down_at(figure)


def wound(_table: Table[DqFigure], figure: DqFigure, harm: Harm, _attacker: DqFigure | None) -> Facts:
    state = figure.state
    fatigue, endurance = _split(figure, harm)
    if protection := _protection(figure, harm):
        yield facts.MetArmour(figure.who, [Term("", harm.amount), *protection])
    if fatigue > state.fatigue:
        yield facts.ExcessLost(figure.who)
    state.fatigue = max(0, state.fatigue - fatigue)
    state.endurance = max(0, state.endurance - endurance)
    if 3 * (fatigue + endurance) > figure.rating("en"):
        state.stunned = True
    if state.stunned or is_down(figure):
        stop_evading(figure)
    yield Damaged(figure.who, {FATIGUE: fatigue, ENDURANCE: endurance})


def heal(figure: DqFigure, healing: Healing) -> Facts:
    state = figure.state
    fatigue = 0 if healing.type == ENDURANCE else min(healing.restored, figure.rating("ft") - state.fatigue)
    left = 0 if healing.type == FATIGUE else healing.restored - fatigue
    endurance = min(left, figure.rating("en") - state.endurance)
    state.fatigue += fatigue
    state.endurance += endurance
    yield Healed(figure.who, {FATIGUE: fatigue, ENDURANCE: endurance})


def rest(figure: DqFigure, taken: Rest[DqFigure]) -> Facts:
    if is_dead(figure):
        return
    state, asleep = figure.state, taken.period != "scene"
    hours = taken.hours or (_HOURS_OF_SLEEP if asleep else 1)
    regained = min(hours * (_FT_AN_HOUR_ASLEEP if asleep else 1), figure.rating("ft") - state.fatigue)
    state.fatigue += regained
    if regained:
        yield facts.RegainedFatigue(figure.who, hours, regained, state.fatigue)
    if state.stunned:
        state.stunned = False
        yield facts.WoreOff(figure.who, "stun")
    if state.stance != "helpless":
        state.stance = "standing"
    if state.trance:
        state.trance.hours = max(0, state.trance.hours - hours)
        if not state.trance.hours:
            state.trance = None
            yield facts.WoreOff(figure.who, "trance")


HEALTH_RULES = HealthRules[DqFigure]((FATIGUE, ENDURANCE), describe, wound, heal, rest, down=is_down)
