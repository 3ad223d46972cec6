"""Pools of d10s that count successes."""

from dataclasses import dataclass
from functools import cache

from bot import limits
from bot.dice.source import Die, RollDie
from bot.errors import RefusalError

SIDES = 10
_shared_die = cache(Die)


@dataclass(frozen=True, slots=True)
class PoolRules:
    difficulty: int
    """A die showing this or more is a success."""
    again: int | None = 10
    """A die showing this or more earns another die, which may do the same."""
    rote: bool = False
    """Each failed die of the initial pool is dropped and re-rolled, once."""
    ones_cancel: bool = False
    """Each 1 that stands among the initial dice cancels a rolled success."""

    def __post_init__(self) -> None:
        if self.again is not None and self.again <= 1:
            raise RefusalError(f"With {self.again}-again every die would roll forever. Try 8, 9 or 10.")


@dataclass(frozen=True, slots=True)
class PoolRoll:
    dice: tuple[Die, ...]
    """In the order drawn: the initial pool, then the dice that it earned."""
    successes: int
    """Automatic ones included."""
    botch: bool


def checked_size(size: int) -> int:
    """The number of dice to roll: none, for a pool that penalties have emptied."""
    if size > limits.POOL:
        raise RefusalError(f"A pool can have at most {limits.POOL} dice; that has {size:,}.")
    return max(size, 0)


def check_draws(drawn: int) -> None:
    if drawn > limits.DICE_DRAWN:
        raise RefusalError(
            f"One roll can draw at most {limits.DICE_DRAWN:,} dice, re-rolls included. Roll fewer dice."
        )


def roll_pool(size: int, rules: PoolRules, roll_die: RollDie, *, automatic: int = 0) -> PoolRoll:
    size = checked_size(size)
    faces = [roll_die(SIDES) for _ in range(size)]
    dice: list[Die] = []
    hits = 0
    for drawn, face in enumerate(faces):  # It grows as dice earn more.
        hit, extra = face >= rules.difficulty, drawn >= size
        hits += hit
        dropped = rules.rote and not hit and not extra
        dice.append(_shared_die(face, hit, dropped, extra))
        if dropped or (rules.again is not None and face >= rules.again):
            check_draws(len(faces) + 1)
            faces.append(roll_die(SIDES))

    ones = [die for die in dice if die.value == 1 and not die.dropped]
    cancelled = sum(not die.extra for die in ones) if rules.ones_cancel else 0
    return PoolRoll(
        dice=tuple(dice),
        successes=max(hits - cancelled, 0) + automatic,
        botch=bool(ones) and not hits and not automatic,
    )
