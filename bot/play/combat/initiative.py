"""Who goes before whom: initiative rolls, values that the GM fixed, and roll-offs."""

from collections.abc import Sequence
from itertools import groupby

from bot.dice.source import RollDie
from bot.play.records.fights import AnyCombatant
from bot.rules.figure import AnyFigure
from bot.rules.game import CombatRules
from bot.rules.terms import Term, total

Turn = Sequence[AnyCombatant]
"""One combatant, or several that act together and so have the same initiative."""

_ROLL_OFF_DIE = 10
_MOST_ROLL_OFFS = 4


def roll(turn: Turn, figure: AnyFigure, rules: CombatRules[AnyFigure], roll_die: RollDie) -> list[Term]:
    """One roll from `figure`'s sheet for the whole turn. A value that the GM fixed stays."""
    terms, fixed = rules.initiative(figure), turn[0].fixed
    edge = total(terms)
    if fixed:
        terms = [Term("", turn[0].initiative)]
    elif rules.initiative_die:
        terms = [*terms, Term("🎲", roll_die(rules.initiative_die))]
    last = not fixed and len(turn) == 1 and rules.goes_last(figure)
    for combatant in turn:
        combatant.initiative, combatant.edge = total(terms), edge
        combatant.last, combatant.roll_off = last, []
    return terms


def ranked(turns: Sequence[Turn]) -> list[Turn]:
    """Stable: those still tied stay as they came."""
    return sorted(turns, key=lambda turn: (_standing(turn), [-die for die in turn[0].roll_off]))


def break_ties(turns: Sequence[Turn], roll_die: RollDie) -> None:
    """Dice already rolled stand, so a latecomer finds its place without moving anyone else."""
    for _, tied in groupby(sorted(turns, key=_standing), key=_standing):
        _roll_off(list(tied), roll_die, 0)


def _roll_off(tied: list[Turn], roll_die: RollDie, attempt: int) -> None:
    if len(tied) == 1 or attempt == _MOST_ROLL_OFFS:
        return
    by_die: dict[int, list[Turn]] = {}
    for turn in tied:
        if len(turn[0].roll_off) == attempt:
            die = roll_die(_ROLL_OFF_DIE)
            for combatant in turn:
                combatant.roll_off.append(die)
        by_die.setdefault(turn[0].roll_off[attempt], []).append(turn)
    for die in sorted(by_die, reverse=True):
        _roll_off(by_die[die], roll_die, attempt + 1)


def _standing(turn: Turn) -> tuple[bool, int, int]:
    return turn[0].last, -turn[0].initiative, -turn[0].edge
