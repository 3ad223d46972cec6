"""What comes of a spell, whether an adept casts it or an item does."""

from dataclasses import dataclass

from bot.dice.expression_odds import expression_odds
from bot.dice.expressions import Expression, parse
from bot.dice.odds import Distribution
from bot.errors import RefusalError
from bot.rules.dq import facts
from bot.rules.dq.character import DqFigure, college
from bot.rules.dq.health import FATIGUE, drops
from bot.rules.dq.percentile import D10, D100, adjustments, probability
from bot.rules.dq.roll import resistance
from bot.rules.dq.tables import Spell
from bot.rules.facts import Fact, Facts, Yielding
from bot.rules.health import Harm
from bot.rules.moves import Odds, Table
from bot.rules.terms import Term, total

LEAST_DAMAGE = 1
_MOST_DAMAGE = 1000
_BACKFIRE_MARGIN = 30


@dataclass(frozen=True)
class Casting:
    """Making one refuses what can't be cast. `roll` edits nothing, and `land` rolls nothing."""

    table: Table[DqFigure]
    opening: Fact
    terms: list[Term]
    spell: Spell | None
    """None for an item whose spell isn't in this server's tables."""
    rank: int
    damage: str | None
    resist: bool

    def __post_init__(self) -> None:
        if self.resist and self.table.maybe_target is None:
            raise RefusalError("Somebody has to resist it. Name them in the target option.")
        if self.damage:
            parse(self.damage)

    def roll(self) -> Yielding[Harm | None]:
        """Typed dice can fail as they are rolled, so this comes before anything is paid."""
        yield self.opening
        strength = yield from self._cast()
        if not strength or (yield from self._resisted()):
            return None
        yield from self._effects(strength)
        return (yield from self._damage(strength))

    def land(self, harm: Harm | None) -> Facts:
        if harm and (target := self.table.maybe_target):
            yield from self.table.land(target, harm, self.table.actor)

    def odds(self) -> Odds:
        strengths = Distribution.uniform(D100).map(self._strength)
        chances = {"Success": strengths.at_least(1)}
        if self._graded:
            chances["Double or triple"] = strengths.at_least(2)
            chances["Backfire"] = Distribution.uniform(D100).chance(self._backfires)
        odds = Odds(chances=chances, facts=[self.opening, self._chance])
        if self.resist:
            resisted = probability(total(self._resistance.terms))
            strengths = Distribution.mixture([(strengths, 1 - resisted), (Distribution.certain(0), resisted)])
            chances["Unresisted"] = strengths.at_least(1)
            odds.facts = [*odds.facts, self._resistance]
        if self._dice:
            odds.spread = strengths.combine(expression_odds(self._dice), _multiplied)
            odds.spread_of = "Damage"
            if target := self.table.maybe_target:
                chances["Drop"] = odds.spread.chance(lambda amount: drops(target, _harm(amount)))
        return odds

    @property
    def _dice(self) -> Expression | None:
        return parse(self.damage) if self.damage else None

    @property
    def _graded(self) -> bool:
        """A talent only works or doesn't."""
        return self.spell is None or self.spell.kind != "talent"

    @property
    def _chance(self) -> facts.Chance:
        return facts.Chance(self.table.actor.who, "cast", self.terms)

    @property
    def _resistance(self) -> facts.Chance:
        target = self.table.target
        return facts.Chance(target.who, "resistance", [*resistance(target), *adjustments(target)])

    def _strength(self, roll: int) -> int:
        """How many times over the spell takes effect."""
        chance = total(self.terms)
        if roll > chance or not self._graded:
            return int(roll <= chance)
        return 3 if 100 * roll <= 5 * chance else 2 if 100 * roll <= 15 * chance else 1

    def _backfires(self, roll: int) -> bool:
        return self._graded and roll > total(self.terms) + _BACKFIRE_MARGIN

    def _cast(self) -> Yielding[int]:
        caster, roll = self.table.actor.who, self.table.roll_die(D100)
        strength = self._strength(roll)
        yield facts.CastRolled(caster, roll, strength)
        yield self._chance
        if self._backfires(roll):
            yield facts.Backfired(caster, self.table.roll_die(D100))
        return strength

    def _resisted(self) -> Yielding[bool]:
        if not self.resist:
            return False
        roll, chance = self.table.roll_die(D100), self._resistance
        resisted = roll <= total(chance.terms)
        yield facts.ResistanceRolled(chance.who, roll, resisted)
        yield chance
        return resisted

    def _effects(self, strength: int) -> Facts:
        if self.spell and self.spell.ward:
            yield self._ward(self.spell, strength)
        if self.spell and self.spell.note:
            yield facts.SpellNoted(self.table.actor.who, self.spell.note)

    def _ward(self, spell: Spell, strength: int) -> Fact:
        caster = self.table.actor
        bearer = self.table.maybe_target or caster
        kindred = college(bearer) == caster.book.college_key(spell.college)
        die, rank = self.table.roll_die(D10), max(self.rank, 1)
        return facts.Warded(
            bearer.who, caster.who, die * rank * strength, "day" if kindred else "minute", die, rank, strength
        )

    def _damage(self, strength: int) -> Yielding[Harm | None]:
        if not (dice := self._dice):
            return None
        rolled = dice.roll(self.table.roll_die)
        amount = _multiplied(strength, rolled.total)
        yield facts.SpellDamage(self.table.actor.who, amount, rolled, strength)
        return _harm(amount)


def _multiplied(strength: int, damage: int) -> int:
    return min(strength * max(damage, LEAST_DAMAGE), _MOST_DAMAGE)


def _harm(amount: int) -> Harm:
    return Harm(amount=amount, type=FATIGUE, source="magic")
