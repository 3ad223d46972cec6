"""A roll of a typed pool."""

from dataclasses import replace
from typing import ClassVar

from bot.errors import RefusalError
from bot.reading.pool_text import NO_AGAIN, TypedPool, agreed, read_pool
from bot.rules.common.pools import asides, build_pool, checked_needed, success_odds
from bot.rules.facts import Facts
from bot.rules.facts.dice import PoolReadAs
from bot.rules.facts.shared import Counted, Rolls
from bot.rules.moves import Odds, PlannedMove, Role, Table
from bot.rules.terms import modifier_terms
from bot.rules.wod.actions import require_able, take_action
from bot.rules.wod.attempt import Attempt, adjustments, pool_rules, split_chances
from bot.rules.wod.character import WodFigure, modifiers, with_points_held
from bot.rules.wod.facts import ActionWaived, OtherDifficulty
from bot.rules.wod.powers import NEEDED
from bot.rules.wod.switches import DIFFICULTIES, DIFFICULTY


class Roll(PlannedMove[WodFigure]):
    name: ClassVar[str] = "roll"
    role: ClassVar[Role] = Role.ROLL
    text_option: ClassVar[str | None] = "pool"

    pool: str = ""
    needed: int = 1
    difficulty: int | None = None
    willpower: bool | None = None
    specialty: str | None = None
    reflexive: bool = False
    modifier: int = 0

    @property
    def belongs_on_own_turn(self) -> bool:
        return not self.reflexive

    def begin(self, table: Table[WodFigure]) -> Facts:
        attempt, actor = self._attempt(table), table.maybe_actor
        if actor and not self.reflexive:
            require_able(actor, "If the roll is no action, make it reflexive.")
        attempt.check(table)
        return self._make(table, attempt)

    def _make(self, table: Table[WodFigure], attempt: Attempt) -> Facts:
        actor = table.maybe_actor
        yield Rolls(attempt.who)
        roll = yield from attempt.roll(table)
        if attempt.rules.difficulty != (usual := table.house[DIFFICULTY]):
            yield OtherDifficulty(attempt.who, attempt.rules.difficulty, usual)
        yield Counted(attempt.who, roll.successes, attempt.needed, roll.botch)
        yield from self._understood(attempt)
        if actor and not self.reflexive:
            # A GM may ask for a roll at any moment, so this one is noted where an attack is refused.
            yield from take_action(table) if actor.turn.left else [ActionWaived(actor.who, "reflexive")]

    def odds(self, table: Table[WodFigure]) -> Odds:
        attempt, actor = self._attempt(table), table.maybe_actor
        attempt.check(table)
        facts = [Rolls(attempt.who), *attempt.workings(), *self._understood(attempt)]
        odds = success_odds(attempt.odds(), attempt.needed, facts)
        tries = attempt.split_in_two()
        if not (self.reflexive or (actor and actor.turn.penalty)) and tries[1].size > 0:
            first, second = (each.odds().successes.at_least(each.needed) for each in tries)
            odds.chances |= split_chances(first, second, (1 - first) * (1 - second))
        return odds

    def _attempt(self, table: Table[WodFigure]) -> Attempt:
        typed, actor = read_pool(self.pool), table.maybe_actor
        if typed.rote or typed.again not in (None, 10, NO_AGAIN):
            raise RefusalError("In this game only 10s are rolled again. Leave out rote and 9again.")
        pool = build_pool(typed, actor and with_points_held(actor), self.specialty)
        terms, traits = pool.terms + modifier_terms(self.modifier), [trait.key for trait in pool.traits]
        if actor:
            terms += adjustments(actor, traits, pool.specialty)
            terms += [] if self.reflexive else actor.turn.penalty
        willpower = agreed("Willpower", typed.willpower or None, self.willpower)
        rules = pool_rules(table.house, self._difficulty(typed))
        again = None if typed.again == NO_AGAIN else rules.again
        rules = replace(rules, again=again, ones_cancel=rules.ones_cancel or typed.ones_cancel)
        attempt = Attempt(
            actor.who if actor else None, terms, rules, checked_needed(self.needed), bool(willpower)
        )
        return attempt.needing(modifiers(actor, NEEDED, traits) if actor else []).assured(actor, traits)

    def _understood(self, attempt: Attempt) -> Facts:
        typed = read_pool(self.pool)
        if typed.as_dice or typed.ones_cancel or typed.again == NO_AGAIN:
            yield PoolReadAs(None, attempt.rules)
        yield from asides(typed)

    def _difficulty(self, typed: TypedPool) -> int | None:
        difficulty = agreed("the difficulty", typed.difficulty, typed.trailing_number, self.difficulty)
        if difficulty is not None and difficulty not in DIFFICULTIES:
            raise RefusalError(
                f"Difficulty goes from {DIFFICULTIES[0]} to {DIFFICULTIES[-1]}, not {difficulty}. "
                "For a harder task, ask for more successes with needed."
            )
        return difficulty
