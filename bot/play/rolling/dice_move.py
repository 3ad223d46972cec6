"""Plain dice as a move, so that macros, contests and odds treat them as they do a game's roll."""

from typing import Any, ClassVar

from bot.dice.expression_odds import expression_odds
from bot.dice.expressions import Expression, parse
from bot.dice.source import RollDie
from bot.rules.facts import Facts
from bot.rules.facts.shared import DiceRolled, Weighed
from bot.rules.figure import AnyFigure
from bot.rules.moves import Move, Odds, Role, Table
from bot.rules.sheet import Number
from bot.rules.terms import number


class Dice(Move[Any]):
    """It belongs to no game, so `roll` and `chances` need no table."""

    name: ClassVar[str] = "dice"
    role: ClassVar[Role] = Role.ROLL
    text_option: ClassVar[str] = "dice"

    dice: str
    modifier: Number = 0
    needed: Number | None = None

    @property
    def expression(self) -> Expression:
        # Parsed alone first, so that a refusal speaks only of what was typed.
        typed = parse(self.dice)
        return parse(f"{self.dice}{self.modifier:+}") if self.modifier else typed

    def check(self, table: Table[Any]) -> None:
        parse(self.dice)

    def play(self, table: Table[Any]) -> Facts:
        yield self.roll(table.roll_die, table.maybe_actor)

    def roll(self, roll_die: RollDie, roller: AnyFigure | None) -> DiceRolled:
        expression = self.expression
        return DiceRolled(
            roller.who if roller else None, str(expression), expression.roll(roll_die), self.needed
        )

    def chances(self) -> Odds:
        spread = expression_odds(self.expression)
        named = (
            {} if self.needed is None else {f"{number(self.needed)} or more": spread.at_least(self.needed)}
        )
        return Odds([Weighed(None, str(self.expression))], named, spread=spread, spread_of="Result")
