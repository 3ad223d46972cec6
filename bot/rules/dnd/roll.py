"""Rolling a pool."""

from typing import ClassVar

from bot.dice.distribution import Distribution
from bot.dice.odds import PoolOdds
from bot.reading.pool_text import agreed
from bot.rules.cards import Card, Result, Tone
from bot.rules.common.pools import checked_needed, outcome_card, roll_odds, successes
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
from bot.rules.dnd.benefits import To
from bot.rules.dnd.character import DndFigure
from bot.rules.moves import Move, Odds, Table
from bot.rules.terms import total

_SKILLS_IN_A_RAGE = ("athletics", "weaponry")


class Roll(Move[DndFigure]):
    name: ClassVar[str] = "roll"
    text_option: ClassVar[str | None] = "pool"

    pool: str = ""
    needed: int = 1
    willpower: Spending | None = None
    specialty: str | None = None
    again: int | None = None
    rote: bool | None = None
    modifier: Extra = 0

    def play(self, table: Table[DndFigure]) -> Card:
        attempt = self._attempt(table)
        if excuse := self._excuse(table, attempt):
            result = Result(True, self.needed, self.needed)
            return Card(successes(self.needed), _subject(attempt), [excuse], tone=Tone.GOOD, result=result)
        rolled, lines = attempt.roll(table.roll_die)
        return outcome_card(rolled, self.needed, _subject(attempt), lines + attempt.pay())

    def odds(self, table: Table[DndFigure]) -> Odds:
        attempt = self._attempt(table)
        if excuse := self._excuse(table, attempt):
            certain = PoolOdds(Distribution.certain(self.needed), botch=0.0)
            return roll_odds(certain, self.needed, _subject(attempt), [excuse])
        return roll_odds(attempt.odds(), self.needed, _subject(attempt), attempt.lines)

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
        attempt = prepare(table, actor, pool, spending, self.modifier)
        attempt.again = checked_again(agreed("which dice roll again", typed.again, self.again))
        attempt.rote = bool(agreed("rote", typed.rote or None, self.rote))
        return attempt

    def _excuse(self, table: Table[DndFigure], attempt: Attempt) -> str | None:
        """Why it passes with no dice rolled, if it does."""
        terms = attempt.benefits(To.UNROLLED)
        if attempt.actor is None or table.contested or total(terms) < self.needed:
            return None
        return "No roll needed" + attempt.actor.private(f": {', '.join(term.name for term in terms)}")


def _subject(attempt: Attempt) -> str:
    return f"{attempt.actor} rolls" if attempt.actor else ""
