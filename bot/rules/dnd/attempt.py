"""What a roll, an attack and a spell share: all that goes into the pool, then rolling it or its odds."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

from pydantic import Field

from bot import limits
from bot.dice.odds import PoolOdds, pool_odds
from bot.dice.pools import SIDES, PoolRoll, PoolRules, checked_size, roll_pool
from bot.dice.source import RollDie
from bot.errors import RefusalError
from bot.reading.pool_text import NO_AGAIN, TypedPool, read_pool
from bot.rules.common.pools import Pool, build_pool
from bot.rules.common.willpower import pay_willpower, require_willpower
from bot.rules.dnd import actions, character
from bot.rules.dnd.benefits import Feature, To, When, with_specialty
from bot.rules.dnd.character import DndFigure, benefits, capped
from bot.rules.dnd.classes import area_of
from bot.rules.dnd.facts import ChanceDice, LoanWaits, Pooled, PoolRolled, Purpose
from bot.rules.facts import Fact, Facts, Who, Yielding
from bot.rules.facts.shared import Counted, Summed
from bot.rules.moves import Table
from bot.rules.rulebook import Trait
from bot.rules.terms import Term, modifier_terms, nonzero, total

Spending = Literal["dice", "success"]
Extra = Annotated[int, Field(ge=-limits.NUMBER, le=limits.NUMBER)]

SUCCESS_ON = 8
WILLPOWER_DICE = 3
_UNTRAINED = {"mental": 3, "physical": 1, "social": 1}


@dataclass
class Attempt:
    """Building one changes nothing, so it serves the odds as well as the roll."""

    actor: DndFigure | None
    terms: list[Term]
    circumstances: set[str]
    again: int | None = SIDES
    rote: bool = False
    automatic: list[Term] = field(default_factory=list)
    spends: bool = False
    borrows: bool = False
    safe: bool = False
    """It can't botch."""
    purpose: Purpose = "pool"
    remarks: list[Fact] = field(default_factory=list)
    """What bears on the roll without being a term of its pool."""

    def benefits(self, to: str) -> list[Term]:
        return benefits(self.actor, to, self.circumstances) if self.actor else []

    @property
    def _dice(self) -> tuple[int, PoolRules]:
        if (size := total(self.terms)) > 0:
            return size, PoolRules(SUCCESS_ON, self.again, self.rote)
        return max(1, 1 + total(self.benefits(To.CHANCE_DICE))), PoolRules(
            SIDES, self.again and SIDES, self.rote
        )

    @property
    def who(self) -> Who | None:
        return self.actor.who if self.actor else None

    def check(self) -> None:
        size, _ = self._dice
        checked_size(size)

    def workings(self) -> Facts:
        size, rules = self._dice
        yield Pooled(self.who, "pool", self.terms, rules.again, self.rote, self.purpose)
        if total(self.terms) <= 0:
            yield ChanceDice(self.who, size, [term.name for term in self.benefits(To.CHANCE_DICE)])
        if self.automatic:
            yield Summed(self.who, "automatic", self.automatic)
        yield from self.remarks

    def odds(self) -> PoolOdds:
        odds = pool_odds(*self._dice, automatic=total(self.automatic))
        return replace(odds, botch=0.0) if self.safe else odds

    def pay(self) -> Facts:
        """Use up the Willpower that went into the pool."""
        if self.actor and self.borrows:
            self.actor.state.lent = False
        if self.actor and self.spends:
            yield pay_willpower(self.actor)

    def rolled(self, roll_die: RollDie) -> PoolRoll:
        rolled = roll_pool(*self._dice, roll_die, automatic=total(self.automatic))
        return replace(rolled, botch=False) if self.safe else rolled

    def roll(self, roll_die: RollDie) -> Yielding[PoolRoll]:
        yield from self.workings()
        rolled = self.rolled(roll_die)
        yield PoolRolled(self.who, rolled.dice, rolled.successes, self.purpose)
        return rolled

    def roll_for(self, needed: int, roll_die: RollDie) -> Facts:
        rolled = yield from self.roll(roll_die)
        yield Counted(self.who, rolled.successes, needed, rolled.botch)


def typed_pool(text: str) -> TypedPool:
    typed = read_pool(text)
    if typed.difficulty not in (None, SUCCESS_ON) or typed.trailing_number is not None:
        raise RefusalError(
            "This game has no difficulties: 8, 9 and 10 always succeed. Add or take dice instead, as in 7-2."
        )
    if typed.ones_cancel:
        raise RefusalError(
            "In this game 1s cancel nothing. Leave that out, or roll plain dice: /roll 5d10>=8f1."
        )
    return typed


def sheet_pool(typed: TypedPool, actor: DndFigure | None, specialty: str | None = None) -> Pool:
    return build_pool(typed, actor, specialty, {"Willpower": character.willpower})


def checked_again(again: int | None) -> int | None:
    if again == NO_AGAIN:
        return None
    if again is not None and not SUCCESS_ON <= again <= SIDES:
        raise RefusalError(
            f"A roll can be 8-again, 9-again or 10-again, not {again}-again. For none, type no again."
        )
    return again or SIDES


def skills_in(pool: Pool) -> list[Trait]:
    return list({trait.key: trait for trait in pool.traits if trait.group.kind == "skill"}.values())


def prepare(
    table: Table[DndFigure],
    actor: DndFigure | None,
    pool: Pool,
    spending: Spending | None,
    modifier: int,
    circumstances: Collection[str] = (),
    opponent: DndFigure | None = None,
) -> Attempt:
    attempt = Attempt(actor, list(pool.terms), {*circumstances, *_circumstances(pool)})
    if actor:
        actions.require_able(actor)
        attempt.terms += [
            *(term for trait in pool.traits if actor.effects for term in attempt.benefits(trait.key)),
            *(term for skill in skills_in(pool) for term in _untrained(actor, skill)),
            *([actor.term(f"{pool.specialty.name} specialty", 1)] if pool.specialty else []),
            *attempt.benefits(To.ROLLS),
            *nonzero(actor.term("wounds", character.wound_penalty(actor))),
            *aura(table, actor, opponent or table.maybe_target),
        ]
        _add_willpower(attempt, actor, spending)
    elif spending == "success":
        raise RefusalError("A success for Willpower needs a druid's sheet. Choose dice instead.")
    elif spending:
        attempt.terms.append(Term("Willpower point", WILLPOWER_DICE))
    attempt.terms += modifier_terms(modifier)
    return attempt


def _circumstances(pool: Pool) -> set[str]:
    found = {trait.key for trait in pool.traits} | {name.lower() for name in pool.derived}
    for skill in skills_in(pool):
        found |= {When.SKILL, area_of(skill)}
    if pool.specialty:
        found |= {When.SPECIALTY, with_specialty(".".join(pool.specialty))}
    return found


def _untrained(actor: DndFigure, skill: Trait) -> list[Term]:
    if actor.rating(skill.key):
        return []
    penalty = _UNTRAINED[area_of(skill)]
    relief = benefits(actor, To.UNTRAINED, {When.SKILL, area_of(skill), skill.key})
    return [actor.term("untrained", -penalty), *capped(relief, penalty)]


def aura(table: Table[DndFigure], actor: DndFigure, opponent: DndFigure | None) -> list[Term]:
    """The strongest one that reaches an evil or undead actor, from its fight or from its opponent."""
    if not (character.is_marked(actor, "evil") or character.is_marked(actor, "undead")):
        return []
    fighters = table.fighters()
    near = [*(fighters if actor.id in (each.id for each in fighters) else ()), *filter(None, [opponent])]
    auras = [
        dice
        for other in near
        if other.id != actor.id and (dice := benefits(other, To.AURA))
        if not character.is_down(other) and character.in_range(actor, other)
        # The penalty would give a hidden paladin away.
        if actor.hidden or not other.hidden
    ]
    strongest = max(auras, key=total, default=[])
    # That it bites would tell players what an NPC is.
    return [Term(f"{name}'s aura", -dice, secret or actor.npc) for name, dice, secret in strongest]


def _add_willpower(attempt: Attempt, actor: DndFigure, spending: Spending | None) -> None:
    limit = 1 + total(attempt.benefits(To.AUTOMATIC_LIMIT))
    automatic = [term for term in attempt.benefits(To.AUTOMATIC) if term.value > 0]
    if spending:
        require_willpower(actor)
        attempt.spends = True
    if spending == "success":
        benefactor = character.granted_by(actor, Feature.WILLPOWER_SUCCESS)
        if benefactor is None:
            raise RefusalError(f"{actor} can't buy a success with Willpower, as a druid can. Choose dice.")
        if total(automatic) >= limit:
            raise RefusalError("This roll already has all the automatic successes it can. Choose dice.")
        automatic.append(actor.term(f"Willpower point ({benefactor})", 1))
    elif spending:
        attempt.terms += [actor.term("Willpower point", WILLPOWER_DICE), *attempt.benefits(To.WILLPOWER_DICE)]
    attempt.automatic = capped(automatic, max(limit, 0))
    if actor.state.lent and When.SKILL in attempt.circumstances:
        if spending:
            attempt.remarks.append(LoanWaits(actor.who))
        else:
            attempt.borrows = True
            attempt.terms.append(actor.term("lent Willpower", WILLPOWER_DICE))
