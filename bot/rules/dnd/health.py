"""Taking damage through armour, soak and rage; healing; and what each period of rest brings back."""

from dataclasses import dataclass

from bot import limits
from bot.dice.distribution import Distribution
from bot.dice.odds import pool_odds
from bot.dice.pools import SIDES, PoolRules, roll_pool
from bot.dice.source import RollDie
from bot.rules.common.track import DAMAGE_TYPES, heal_marks
from bot.rules.dnd import character
from bot.rules.dnd.attempt import SUCCESS_ON, aura
from bot.rules.dnd.benefits import To, When
from bot.rules.dnd.character import DndFigure, benefits
from bot.rules.dnd.gear import armour_roll
from bot.rules.dnd.rage import offer_rage
from bot.rules.health import Harm, Health, HealthRules, Landed, Rest, Source
from bot.rules.moves import Table
from bot.rules.terms import Term, negated, total
from bot.text import counted
from bot.words.dice import dice_line
from bot.words.sums import arithmetic

_ARMOUR = PoolRules(SIDES, again=None)
_SOAK = PoolRules(SUCCESS_ON, again=None)
_HOURS_IN_COMPANY = 8


@dataclass
class Protection:
    """All that stands between a figure and one blow, in the order that it counts."""

    figure: DndFigure
    circumstances: set[str]
    armour_dice: int
    armour_stops: list[Term]
    soak: list[Term]
    reduction: list[Term]

    @property
    def soak_dice(self) -> int:
        return max(0, min(total(self.soak), limits.POOL))

    def roll(self, roll_die: RollDie) -> tuple[list[Term], list[str]]:
        stopped, lines = [], []
        if self.armour_dice:
            armour = roll_pool(self.armour_dice, _ARMOUR, roll_die)
            lines.append(dice_line(armour.dice, "armour holds" if armour.successes else "armour fails"))
            stopped += self.armour_stops if armour.successes else []
        if self.soak_dice:
            soak = roll_pool(self.soak_dice, _SOAK, roll_die)
            lines.append(dice_line(soak.dice, arithmetic("Soak", self.soak)))
            stopped.append(Term("soak", soak.successes))
        elif self.soak:
            lines.append(self.figure.private(arithmetic("Soak", self.soak)))
        return stopped + self.reduction, lines

    def odds(self) -> Distribution:
        holds = pool_odds(self.armour_dice, _ARMOUR).successes
        armour = holds.map(lambda tens: total(self.armour_stops) if tens else 0)
        return armour + pool_odds(self.soak_dice, _SOAK).successes + total(self.reduction)


def protection(
    table: Table[DndFigure], figure: DndFigure, source: Source, attacker: DndFigure | None
) -> Protection:
    circumstances = {f"{source} damage"}
    if attacker and character.is_marked(attacker, "evil"):
        circumstances.add(When.EVIL_ATTACKER)
    dice, stops = armour_roll(figure) if source == "physical" else (0, [])
    soak, reduction = (benefits(figure, to, circumstances) for to in (To.SOAK, To.REDUCTION))
    if total(soak) > 0:
        soak += aura(table, figure, attacker)
    return Protection(figure, circumstances, dice, stops, soak, reduction)


def wound(table: Table[DndFigure], figure: DndFigure, harm: Harm, attacker: DndFigure | None) -> Landed:
    guard = protection(table, figure, harm.source, attacker)
    stopped, lines = guard.roll(table.roll_die) if harm.amount > 0 and not harm.exact else ([], [])
    terms = [Term("hit", harm.amount), *negated(stopped)]
    taken = max(0, total(terms))
    if stopped:
        floor = [Term("never below 0", taken - total(terms))] if total(terms) < 0 else []
        lines.append(arithmetic("Taken", terms + floor))
    if not taken:
        return Landed("No damage", lines)
    before = character.copied(figure.state)
    character.set_wounds(figure, character.with_damage(before, character.health(figure), taken, harm.type))
    if not harm.exact:
        offer_rage(table, figure, before, Harm(amount=taken, type=harm.type), guard.circumstances)
    return Landed(f"{taken} {harm.type}", lines)


def describe(figure: DndFigure) -> Health:
    state, boxes, penalty = figure.state, character.health(figure), character.wound_penalty(figure)
    if character.is_down(figure):
        return Health("Dead" if character.is_dead(figure) else "Dying", state.boxes(boxes), down=True)
    if state.marked >= boxes:
        word = "May pass out"
    else:
        word = "Badly hurt" if penalty else "Hurt" if state.marked else "Unhurt"
    return Health(word, state.boxes(boxes, penalty))


def rest(figure: DndFigure, taken: Rest[DndFigure]) -> list[str]:
    """A night or a session also ends the scene."""
    state = figure.state
    regained = ["the rage ends"] * state.raging + ["can rage again"] * state.raged
    state.raging = state.raged = state.defending = state.dodging = state.lent = False
    if taken.period == "night":
        regained += _sleep(figure, taken)
    if taken.period == "session" and state.refreshed:
        state.refreshed = False
        regained.append("can refresh again")
    return regained


def _sleep(figure: DndFigure, taken: Rest[DndFigure]) -> list[str]:
    state, regained = figure.state, []
    company = taken.company if (taken.hours or _HOURS_IN_COMPANY) >= _HOURS_IN_COMPANY else ()
    offered = [benefits(ally, To.ALLIES_REST) for ally in company if not character.is_down(ally)]
    cheer = max([[], *offered], key=total)
    gain = min(1 + total(cheer), character.willpower(figure) - state.willpower)
    if gain > 0 and not character.is_dead(figure):
        state.willpower += gain
        named = ", ".join(term.name for term in cheer if gain > 1 and not term.secret)
        regained.append(f"Willpower +{gain}{f' ({named})' if named else ''}, now {state.willpower}")
    if state.spells:
        regained.append(f"{counted(len(state.spells), 'slot')} cleared")
        state.spells = []
    return regained


HEALTH_RULES = HealthRules[DndFigure](DAMAGE_TYPES, describe, wound, heal_marks, rest)
