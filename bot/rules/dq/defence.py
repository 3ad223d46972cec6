"""What a figure has against a strike."""

from typing import Literal

from bot.rules.dq.character import CLOSE_COMBAT, DqFigure, agility, bonuses, is_down, is_helpless, is_stunned
from bot.rules.dq.gear import guards, ready_weapon
from bot.rules.modifiers import DEFENSE
from bot.rules.terms import Term

Facing = Literal["front", "flank", "rear"]
Reach = Literal["melee", "ranged", "close"]


def is_open(figure: DqFigure) -> bool:
    return is_stunned(figure) or is_helpless(figure) or is_down(figure)


def defence(figure: DqFigure, facing: Facing = "front", reach: Reach = "melee") -> list[Term]:
    if is_open(figure):
        return []
    effects = bonuses(figure, DEFENSE, (facing, reach))
    return [*agility(figure), *(guards(figure) if facing != "rear" else ()), *effects]


def guard_rank(figure: DqFigure) -> int | None:
    """Its rank in a melee weapon that it could keep a foe off with."""
    weapon = ready_weapon(figure)
    able = "m" in weapon.stats.use and not (is_open(figure) or figure.has(CLOSE_COMBAT))
    return weapon.rank if able else None
