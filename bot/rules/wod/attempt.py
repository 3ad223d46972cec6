"""A pool about to be rolled. Rolls, attacks, dodges and spells build one, to roll it or to ask its odds."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from bot import limits
from bot.dice.odds import Distribution, PoolOdds, pool_odds
from bot.dice.pools import PoolRoll, PoolRules, checked_size, roll_pool
from bot.errors import RefusalError
from bot.rules.common.pools import Specialty
from bot.rules.common.willpower import pay_willpower, require_willpower
from bot.rules.facts import Fact, Facts, Who, Yielding
from bot.rules.facts.shared import Summed
from bot.rules.memo import by_build
from bot.rules.modifiers import ROLLS
from bot.rules.moves import Table
from bot.rules.switches import HouseRules
from bot.rules.terms import Term, nonzero, number, spelt_out, total
from bot.rules.wod.character import Turn, WodFigure, armour_penalty, modifiers, wound_penalty
from bot.rules.wod.facts import BoughtSuccess, Needs, PoolRolled
from bot.rules.wod.powers import NEEDED, SURE_SUCCESSES
from bot.rules.wod.switches import DIFFICULTY, ONES_CANCEL

FIRST_OF_TWO = Turn(actions=2)
SECOND_OF_TWO = Turn(actions=2, used=1)

_UNHINDERED_BY_WOUNDS = {"arete", "willpower", "quintessence", "paradox"}


def pool_rules(house: HouseRules, difficulty: int | None = None) -> PoolRules:
    return PoolRules(difficulty or house[DIFFICULTY], ones_cancel=house[ONES_CANCEL])


def adjustments(
    figure: WodFigure,
    traits: Sequence[str],
    specialty: Specialty | None = None,
    circumstances: Collection[str] = (),
) -> list[Term]:
    """What the character's specialty, wounds, armour and conditions do to a pool of these traits."""
    terms = [figure.term(specialty.name, 1)] if specialty else []
    if not (traits and _UNHINDERED_BY_WOUNDS.issuperset(traits)):
        terms += wound_penalty(figure)
    return [*terms, *_lasting_adjustments(figure, tuple(traits), tuple(circumstances))]


@by_build
def _lasting_adjustments(
    figure: WodFigure, traits: Sequence[str], circumstances: Sequence[str]
) -> Sequence[Term]:
    armour, holding = armour_penalty(figure) if "dexterity" in traits else [], (*traits, *circumstances)
    return armour + [term for to in (*traits, ROLLS) for term in modifiers(figure, to, holding)]


def reflex(figure: WodFigure, traits: Sequence[str], of: str, more: Sequence[Term] = ()) -> "Attempt":
    """A roll of these traits that the player has no say in."""
    terms = [*map(figure.trait, traits), *adjustments(figure, traits), *more]
    return Attempt(figure.who, terms, pool_rules(figure.house), of=of).assured(figure, traits)


@dataclass(frozen=True)
class Attempt:
    who: Who | None
    terms: list[Term]
    rules: PoolRules
    needed: int = 1
    willpower: bool = False
    of: str = "pool"
    reasons: Sequence[Fact] = ()
    """What explains an unusual difficulty, or the successes needed."""
    sure: int = 0
    """Successes that it has before any die is rolled."""

    @property
    def size(self) -> int:
        return total(self.terms)

    @property
    def summed(self) -> Summed:
        return Summed(self.who, "pool" if self.of in ("pool", "attack") else f"{self.of} dice", self.terms)

    @property
    def _automatic(self) -> int:
        return self.willpower + self.sure

    def assured(self, figure: WodFigure | None, circumstances: Collection[str]) -> "Attempt":
        """With the successes that Potence and its like give."""
        terms = modifiers(figure, SURE_SUCCESSES, circumstances) if figure else []
        if total(terms) <= 0:
            return self
        reason = Summed(self.who, SURE_SUCCESSES, terms)
        return replace(self, sure=total(terms), reasons=[*self.reasons, reason])

    def check(self, table: Table[WodFigure]) -> None:
        if self.size <= 0:
            pool = f"{self.summed.of.capitalize()} {number(self.size)}{spelt_out(self.terms)}"
            raise RefusalError(f"That leaves no dice to roll. {pool}.")
        if self.willpower:
            require_willpower(table.actor)
        checked_size(self.size)

    def roll(self, table: Table[WodFigure]) -> Yielding[PoolRoll]:
        """After `check`. Any Willpower is paid."""
        roll = roll_pool(min(self.size, limits.POOL), self.rules, table.roll_die, automatic=self._automatic)
        yield PoolRolled(self.who, roll, self.rules.difficulty, self._automatic, self.of)
        yield self.summed
        yield from self.reasons
        if self.willpower:
            yield BoughtSuccess(self.who, pay_willpower(table.actor))
            # Before the first round nothing renews a turn, so the limit doesn't hold yet.
            table.actor.turn.spent_willpower = table.in_round(table.actor)
        return roll

    def successes(self, table: Table[WodFigure]) -> Yielding[int]:
        """`roll`, for one that may be forced on someone with no dice."""
        if self.size <= 0:
            yield self.summed
            return 0
        return (yield from self.roll(table)).successes

    def spread(self) -> Distribution:
        if self.size <= 0:
            return Distribution.certain(0)
        return pool_odds(min(self.size, limits.POOL), self.rules, automatic=self._automatic).successes

    def needing(self, more: list[Term]) -> "Attempt":
        """With these added to the successes that it needs, which stay at least 1."""
        if not more:
            return self
        terms = [Term("base", self.needed), *more]
        reason = Summed(self.who, NEEDED, terms + nonzero(Term("at least 1", max(0, 1 - total(terms)))))
        return replace(self, needed=total(reason.terms), reasons=[*self.reasons, reason])

    def odds(self) -> PoolOdds:
        return pool_odds(self.size, self.rules, automatic=self._automatic)

    def workings(self) -> Facts:
        """What its odds come from."""
        yield self.summed
        yield Needs(self.who, self.rules.difficulty, self.needed, self.willpower)
        yield from self.reasons

    def split_in_two(self) -> "tuple[Attempt, Attempt]":
        """The same thing tried twice in a round. Willpower goes to the first try."""
        return (
            replace(self, terms=self.terms + FIRST_OF_TWO.penalty),
            replace(self, terms=self.terms + SECOND_OF_TWO.penalty, willpower=False),
        )


def split_chances(first: float, second: float, neither: float) -> dict[str, float]:
    return {"Split in 2: first": first, "Split in 2: second": second, "Split in 2: at least one": 1 - neither}
