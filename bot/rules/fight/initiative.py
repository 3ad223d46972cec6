"""Who goes before whom: initiative rolls, values that the GM fixed, and roll-offs."""

from collections.abc import Sequence
from itertools import groupby

from bot.dice.source import RollDie
from bot.rules.fight.state import AnyCombatantState
from bot.rules.figure import AnyFigure
from bot.rules.game import CombatRules
from bot.rules.terms import Term, total

Slot = Sequence[AnyCombatantState]
"""One combatant, or several that act together and so have the same initiative."""

_ROLL_OFF_DIE = 10
_MOST_ROLL_OFFS = 4


def roll(slot: Slot, figure: AnyFigure, rules: CombatRules[AnyFigure], roll_die: RollDie) -> list[Term]:
    """One roll from `figure`'s sheet for the whole slot. A value that the GM fixed stays."""
    terms, fixed = rules.initiative(figure), slot[0].fixed
    edge = total(terms)
    if fixed:
        terms = [Term("", slot[0].initiative)]
    elif rules.initiative_die:
        terms = [*terms, Term("🎲", roll_die(rules.initiative_die))]
    last = not fixed and len(slot) == 1 and rules.goes_last(figure)
    for combatant in slot:
        combatant.initiative, combatant.edge = total(terms), edge
        combatant.last, combatant.roll_off = last, []
    return terms


def ranked(slots: Sequence[Slot]) -> list[Slot]:
    """Stable: those still tied stay as they came."""
    return sorted(slots, key=lambda slot: (_standing(slot), [-die for die in slot[0].roll_off]))


def break_ties(slots: Sequence[Slot], roll_die: RollDie) -> None:
    """Dice already rolled stand, so a latecomer finds its place without moving anyone else."""
    for _, tied in groupby(sorted(slots, key=_standing), key=_standing):
        _roll_off(list(tied), roll_die, 0)


def _roll_off(tied: list[Slot], roll_die: RollDie, attempt: int) -> None:
    if len(tied) == 1 or attempt == _MOST_ROLL_OFFS:
        return
    by_die: dict[int, list[Slot]] = {}
    for slot in tied:
        if len(slot[0].roll_off) == attempt:
            die = roll_die(_ROLL_OFF_DIE)
            for combatant in slot:
                combatant.roll_off.append(die)
        by_die.setdefault(slot[0].roll_off[attempt], []).append(slot)
    for die in sorted(by_die, reverse=True):
        _roll_off(by_die[die], roll_die, attempt + 1)


def _standing(slot: Slot) -> tuple[bool, int, int]:
    return slot[0].last, -slot[0].initiative, -slot[0].edge
