"""Soak, damage dice, the health track and rest."""

from dataclasses import replace

from bot import limits
from bot.dice.pools import PoolRules, roll_pool
from bot.rules.common.track import DAMAGE_TYPES, heal_marks
from bot.rules.health import Harm, Healing, Health, HealthRules, Landed, Rest
from bot.rules.moves import Table
from bot.rules.switches import HouseRules
from bot.rules.terms import Term, total
from bot.rules.wod.attempt import pool_rules, rolled_line
from bot.rules.wod.character import WodFigure, is_down, levels_left, soak, wound_penalty
from bot.rules.wod.switches import DAMAGE_TENS
from bot.text import counted
from bot.words.sums import arithmetic


def describe(figure: WodFigure) -> Health:
    state, levels = figure.state, figure.book.levels
    word = "Dead" if state.dead else levels[state.marked - 1].name if state.marked else "Unhurt"
    penalty = 0 if is_down(figure) else total(wound_penalty(figure))
    return Health(word, state.boxes(len(levels), penalty), is_down(figure))


def damage_rules(house: HouseRules) -> PoolRules:
    rules = pool_rules(house)
    return rules if house[DAMAGE_TENS] else replace(rules, again=None)


def damage_dice(pool: int, soaked: int) -> int:
    """Soak takes dice away before they are rolled, but never the last."""
    return min(max(pool - max(soaked, 0), 1), limits.POOL)


def wound(table: Table[WodFigure], figure: WodFigure, harm: Harm, _attacker: WodFigure | None) -> Landed:
    if figure.state.dead:
        return Landed("No effect", [])
    levels, lines = _roll_damage(table, figure, harm) if harm.pool else (harm.amount, [])
    lines += _mark(figure, harm.type, levels)
    return Landed(f"{levels} {harm.type}" if levels else "No damage", lines)


def _roll_damage(table: Table[WodFigure], figure: WodFigure, harm: Harm) -> tuple[int, list[str]]:
    soaking: list[Term] = [] if harm.exact else soak(figure, harm.type)
    dice, rules = damage_dice(harm.amount, total(soaking)), damage_rules(table.house)
    roll = roll_pool(dice, rules, table.roll_die)
    note = counted(dice, "damage die", "damage dice")
    if (soaked := total(soaking)) > 0:
        note += f" ({harm.amount} − {soaked})" if harm.amount > soaked else ", the minimum"
    lines = [rolled_line(roll, note)]
    return roll.successes, [*lines, arithmetic("Soak", soaking)] if soaking else lines


def _mark(figure: WodFigure, damage_type: str, levels: int) -> list[str]:
    """Past a full track each level worsens a bashing mark, and with none left it kills."""
    state = figure.state
    fitting = min(levels, levels_left(figure))
    state.mark(damage_type, fitting)
    worsened = min(levels - fitting, state.bashing)
    worse = "aggravated" if damage_type == "aggravated" else "lethal"
    state.mark("bashing", -worsened)
    state.mark(worse, worsened)
    state.dead = levels > fitting + worsened
    return [figure.private(f"The track is full: {worsened} bashing turned {worse}.")] if worsened else []


def heal(figure: WodFigure, healing: Healing) -> Landed:
    """Even death can be taken back, because the table has the last word."""
    outcome, lines = heal_marks(figure, healing)
    if figure.state.dead:
        figure.state.dead = False
        lines.append(f"{figure} was dead, and lives again.")
    return Landed(outcome, lines)


def rest(figure: WodFigure, taken: Rest[WodFigure]) -> list[str]:
    state, rating = figure.state, figure.rating("willpower")
    if taken.period != "night" or state.dead or state.willpower >= rating:
        return []
    state.willpower += 1
    return [f"1 Willpower (now {state.willpower} of {rating})"]


HEALTH_RULES = HealthRules[WodFigure](DAMAGE_TYPES, describe, wound, heal, rest, damage_pools=True)
