"""Rolling a pool."""

from typing import ClassVar

from bot.dice.distribution import Distribution
from bot.dice.odds import PoolOdds
from bot.errors import RefusalError
from bot.reading.pool_text import agreed
from bot.rules.common.pools import asides, checked_needed, success_odds
from bot.rules.dnd import actions, character
from bot.rules.dnd.attempt import (
    Attempt,
    Extra,
    Spending,
    checked_again,
    prepare,
    sheet_pool,
    skills_in,
    typed_pool,
)
from bot.rules.dnd.benefits import To, When, invoking
from bot.rules.dnd.character import DndFigure
from bot.rules.dnd.facts import Excused
from bot.rules.facts import Facts
from bot.rules.facts.shared import Counted, Rolls
from bot.rules.moves import Move, Odds, Role, Table
from bot.rules.names import pick
from bot.rules.terms import total

_SKILLS_IN_A_RAGE = ("athletics", "weaponry")


class Roll(Move[DndFigure]):
    name: ClassVar[str] = "roll"
    role: ClassVar[Role] = Role.ROLL
    text_option: ClassVar[str | None] = "pool"

    pool: str = ""
    needed: int = 1
    willpower: Spending | None = None
    specialty: str | None = None
    again: int | None = None
    rote: bool | None = None
    modifier: Extra = 0
    advantage: str | None = None
    """One that counts only when the player says that it applies."""

    def check(self, table: Table[DndFigure]) -> None:
        attempt = self._attempt(table)
        if not self._excuse(table, attempt):
            attempt.check()

    def play(self, table: Table[DndFigure]) -> Facts:
        attempt = self._attempt(table)
        yield Rolls(attempt.who)
        if excuse := self._excuse(table, attempt):
            yield excuse
            yield Counted(attempt.who, self.needed, self.needed)
        else:
            yield from attempt.pay()
            yield from attempt.roll_for(self.needed, table.roll_die)
        yield from asides(typed_pool(self.pool))

    def odds(self, table: Table[DndFigure]) -> Odds:
        attempt = self._attempt(table)
        if excuse := self._excuse(table, attempt):
            certain = PoolOdds(Distribution.certain(self.needed), botch=0.0)
            return success_odds(certain, self.needed, [Rolls(attempt.who), excuse])
        facts = [Rolls(attempt.who), *attempt.workings(), *asides(typed_pool(self.pool))]
        return success_odds(attempt.odds(), self.needed, facts)

    def _attempt(self, table: Table[DndFigure]) -> Attempt:
        checked_needed(self.needed)
        typed, actor = typed_pool(self.pool), table.maybe_actor
        pool = sheet_pool(typed, actor, self.specialty)
        spending = self.willpower or ("dice" if typed.willpower else None)
        from_sheet = spending or pool.specialty or any(part.name for part in typed.parts)
        if actor and character.is_down(actor) and not from_sheet:
            # Whoever plays the fallen can still roll a handful of dice.
            actor = None
        for skill in skills_in(pool):
            if actor and skill.key not in _SKILLS_IN_A_RAGE:
                actions.require_calm(actor, f"use {skill.name}")
        invoked = [invoking(_invoked(table.actor, self.advantage))] if self.advantage else []
        attempt = prepare(table, actor, pool, spending, self.modifier, invoked)
        attempt.again = checked_again(agreed("which dice roll again", typed.again, self.again))
        attempt.rote = bool(agreed("rote", typed.rote or None, self.rote))
        return attempt

    def _excuse(self, table: Table[DndFigure], attempt: Attempt) -> Excused | None:
        """Why it passes with no dice rolled, if it does."""
        terms = attempt.benefits(To.UNROLLED)
        if attempt.actor is None or table.contested or total(terms) < self.needed:
            return None
        return Excused(attempt.who, [term.name for term in terms])


def invocable(figure: DndFigure) -> list[str]:
    held = (benefactor for benefactor, _ in figure.book.benefactors(figure.sheet))
    return list({each.name: 0 for each in held if any(When.INVOKED in m.when for m in each.modifiers)})


def _invoked(figure: DndFigure, typed: str) -> str:
    if not (names := invocable(figure)):
        raise RefusalError(f"{figure} has no advantage that needs naming. The others count by themselves.")
    return pick(typed, names, "advantage to name on a roll")
