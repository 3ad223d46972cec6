"""Plain dice, and how a typed roll was understood. `bot.words.rolled` words them."""

from collections.abc import Sequence

from bot.dice.evaluation import Rolled
from bot.dice.pools import PoolRules
from bot.rules.cards import Result
from bot.rules.facts import Fact


class DiceRolled(Fact):
    """Dice that belong to no game: `2d6+3`."""

    expression: str
    rolled: Rolled
    needed: int | None = None
    label: str = ""
    meaning: Sequence[str] = ()

    @property
    def result(self) -> Result:
        passed = self.needed is None or self.rolled.total >= self.needed
        return Result(passed, self.rolled.total if passed else 0, self.rolled.total)


class SeveralRolled(Fact):
    """`6 4d6`, or `1d20; 2d6`."""

    rolls: Sequence[DiceRolled]


class Weighed(Fact):
    """Plain dice whose odds are asked."""

    expression: str
    meaning: Sequence[str] = ()
    times: int = 1


class PoolReadAs(Fact):
    """The rules that a pool is rolled by, when its text may have meant others."""

    rules: PoolRules


class DiceAfterDifficulty(Fact):
    """The 1 of `7@6+1`, which some bots take for a success."""

    dice: int
