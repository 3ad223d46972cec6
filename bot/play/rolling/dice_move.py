"""Plain dice as a move, so that macros, contests and odds treat them as they do a game's roll."""

from typing import Any, ClassVar

from bot.dice.evaluation import rationed
from bot.dice.expression_odds import expression_odds
from bot.dice.expressions import Expression, parse
from bot.dice.meaning import meaning
from bot.dice.series import Typed, read_series
from bot.dice.source import RollDie
from bot.errors import RefusalError
from bot.rules.facts import Facts
from bot.rules.facts.dice import DiceRolled, SeveralRolled, Weighed
from bot.rules.figure import AnyFigure
from bot.rules.moves import Move, Odds, Role, Table
from bot.rules.sheet import Number
from bot.rules.terms import number
from bot.text import quoted


class Dice(Move[Any]):
    """It belongs to no game, so `roll` and `chances` need no table."""

    name: ClassVar[str] = "dice"
    role: ClassVar[Role] = Role.ROLL
    text_option: ClassVar[str] = "dice"

    dice: str
    modifier: Number = 0
    needed: Number | None = None

    def check(self, table: Table[Any]) -> None:
        read_series(self.dice)

    def play(self, table: Table[Any]) -> Facts:
        yield self.roll_all(table.roll_die, table.maybe_actor)

    def roll_all(self, roll_die: RollDie, roller: AnyFigure | None) -> DiceRolled | SeveralRolled:
        draw = rationed(roll_die)
        rolls = [
            self._rolled(each, draw, roller) for each in read_series(self.dice) for _ in range(each.times)
        ]
        return SeveralRolled(rolls[0].who, rolls) if rolls[1:] else rolls[0]

    def roll(self, roll_die: RollDie, roller: AnyFigure | None) -> DiceRolled:
        """For a contest, which needs one result."""
        first, *others = read_series(self.dice)
        if others or first.times > 1:
            raise RefusalError(f"A contest counts one roll at a time. Try {quoted(first.dice)}.")
        return self._rolled(first, roll_die, roller)

    def chances(self) -> Odds:
        series = read_series(self.dice)
        expression, *others = {str(each): each for each in map(self._expression, series)}.values()
        if others:
            raise RefusalError(f"Odds are for one roll at a time. Start with {quoted(series[0].dice)}.")
        spread = expression_odds(expression)
        named = (
            {} if self.needed is None else {f"{number(self.needed)} or more": spread.at_least(self.needed)}
        )
        weighed = Weighed(None, str(expression), meaning(expression.root), sum(each.times for each in series))
        return Odds([weighed], named, spread=spread, spread_of="Result")

    def _expression(self, typed: Typed) -> Expression:
        return parse(f"{typed.dice}{self.modifier:+}" if self.modifier else typed.dice)

    def _rolled(self, typed: Typed, roll_die: RollDie, roller: AnyFigure | None) -> DiceRolled:
        expression, who = self._expression(typed), roller.who if roller else None
        rolled = expression.roll(roll_die)
        return DiceRolled(who, str(expression), rolled, self.needed, typed.label, meaning(expression.root))
