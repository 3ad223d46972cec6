"""Pure fights between creatures and a party of starting characters, each side played by its tactics."""

from dataclasses import replace
from fractions import Fraction
from functools import cache
from math import ceil
from random import Random

from bot.rules.fight import autoplay
from bot.rules.fight.combat import Combat
from bot.rules.wod import GAME
from tests import pure
from tests.wod.rules import figure
from tests.wod.test_creation import MORTAL

MOST_ROUNDS = 40
SMALLEST_PARTY = 3


@cache
def _newcomer():
    return figure("Newcomer", MORTAL, "heavy pistol, reinforced clothing")


@cache
def _specimen(name):
    return pure.creature(GAME, name)


def fight(name, creatures, characters, seed):
    """Whether the party wins."""
    sides = [_newcomer()] * characters + [_specimen(name)] * creatures
    figures = [replace(each.copy(), id=str(number)) for number, each in enumerate(sides)]
    dice = Random(f"{name} {seed}")
    combat = Combat.between(GAME, figures, lambda sides: dice.randint(1, sides))
    for each in figures:
        combat.roster.combatant(each.id).auto = True
    while not combat.a_side_has_fallen() and combat.state.round <= MOST_ROUNDS:
        if autoplay.step(combat) is None:
            combat.advance()
    return all(combat.is_down(each.id) for each in figures if each.npc)


def party_wins(name, characters_each, fights):
    """The share of fights won, with about that many characters to each creature."""
    characters, creatures = Fraction(characters_each).limit_denominator(5).as_integer_ratio()
    scale = ceil(SMALLEST_PARTY / characters)
    characters, creatures = characters * scale, creatures * scale
    return sum(fight(name, creatures, characters, seed) for seed in range(fights)) / fights
