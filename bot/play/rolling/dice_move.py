"""Plain dice as a move, so that macros, contests and odds treat them as they do a game's roll."""

from typing import Any, ClassVar

from bot.dice.expression_odds import expression_odds
from bot.dice.expressions import Expression, parse
from bot.dice.source import RollDie
from bot.rules.cards import Card, Result, Tone, expression_line
from bot.rules.common.pools import successes
from bot.rules.figure import AnyFigure
from bot.rules.moves import Move, Odds, Table
from bot.rules.sheet import Number
from bot.rules.terms import number


class Dice(Move[Any]):
    """It belongs to no game, so `roll` and `chances` need no table."""

    name: ClassVar[str] = "dice"
    text_option: ClassVar[str] = "dice"

    dice: str
    modifier: Number = 0
    needed: Number | None = None

    @property
    def expression(self) -> Expression:
        # Parsed alone first, so that a refusal speaks only of what was typed.
        typed = parse(self.dice)
        return parse(f"{self.dice}{self.modifier:+}") if self.modifier else typed

    def play(self, table: Table[Any]) -> Card:
        return self.roll(table.roll_die, table.maybe_actor)

    def roll(self, roll_die: RollDie, roller: AnyFigure | None) -> Card:
        expression = self.expression
        rolled = expression.roll(roll_die)
        passed = self.needed is None or rolled.total >= self.needed
        card = Card(
            successes(rolled.total) if rolled.counts_successes else number(rolled.total),
            f"{roller} rolls {expression}" if roller else str(expression),
            [expression_line(rolled)],
            result=Result(passed, rolled.total if passed else 0, rolled.total),
        )
        if self.needed is not None:
            card.lines.append(f"{'Reaches' if passed else 'Short of'} the {number(self.needed)} needed")
            card.tone = Tone.GOOD if passed else Tone.BAD
        return card

    def chances(self) -> Odds:
        spread = expression_odds(self.expression)
        named = (
            {} if self.needed is None else {f"{number(self.needed)} or more": spread.at_least(self.needed)}
        )
        return Odds(str(self.expression), named, spread=spread, spread_of="Result")
