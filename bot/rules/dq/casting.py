"""What comes of a spell once it is paid for, whether an adept casts it or an item does."""

from dataclasses import dataclass

from bot.dice.expression_odds import expression_odds
from bot.dice.expressions import Expression, parse
from bot.dice.odds import Distribution
from bot.errors import RefusalError
from bot.rules.cards import Card, Tone
from bot.rules.common.attacks import hit_title
from bot.rules.dq.character import DqFigure
from bot.rules.dq.health import FATIGUE, drops
from bot.rules.dq.percentile import D10, D100, adjustments, chance_line, probability, rolled_line
from bot.rules.dq.roll import resistance
from bot.rules.dq.tables import Spell
from bot.rules.health import Harm
from bot.rules.moves import Odds, Table
from bot.rules.terms import Term, total
from bot.text import counted
from bot.words.dice import expression_line
from bot.words.markup import bold

_BACKFIRE_MARGIN = 30
_MOST_DAMAGE = 1000
_OUTCOMES = ("Failure", "Success", "Double effect", "Triple effect")


@dataclass(frozen=True)
class Casting:
    table: Table[DqFigure]
    subject: str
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

    def resolve(self) -> Card:
        roll = self.table.roll_die(D100)
        strength = self._strength(roll)
        lines = [rolled_line(roll), chance_line(self.terms, "Cast chance")]
        card = Card(_OUTCOMES[strength], self.subject, lines, tone=Tone.GOOD if strength else Tone.BAD)
        if self._backfires(roll):
            card.title, card.tone = "Backfire", Tone.DIRE
            lines.append(f"{rolled_line(self.table.roll_die(D100))} on the GM's backfire table")
        elif strength and not self._resisted(card):
            lines += self._effects(strength)
            if self._dice:
                self._deal_damage(card, self._dice, strength)
        return card

    def odds(self) -> Odds:
        strengths = Distribution.uniform(D100).map(self._strength)
        chances = {"Success": strengths.at_least(1)}
        if self._graded:
            chances["Double or triple"] = strengths.at_least(2)
            chances["Backfire"] = Distribution.uniform(D100).chance(self._backfires)
        odds = Odds(self.subject, chances, [chance_line(self.terms, "Cast chance")])
        if self.resist:
            resisted = probability(total(self._resistance))
            strengths = Distribution.mixture([(strengths, 1 - resisted), (Distribution.certain(0), resisted)])
            chances["Unresisted"] = strengths.at_least(1)
            odds.lines.append(chance_line(self._resistance, "Resistance"))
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
    def _resistance(self) -> list[Term]:
        return [*resistance(self.table.target), *adjustments(self.table.target)]

    def _strength(self, roll: int) -> int:
        """How many times over the spell takes effect."""
        chance = total(self.terms)
        if roll > chance or not self._graded:
            return int(roll <= chance)
        return 3 if 100 * roll <= 5 * chance else 2 if 100 * roll <= 15 * chance else 1

    def _backfires(self, roll: int) -> bool:
        return self._graded and roll > total(self.terms) + _BACKFIRE_MARGIN

    def _resisted(self, card: Card) -> bool:
        if not self.resist:
            return False
        roll, terms = self.table.roll_die(D100), self._resistance
        resisted = roll <= total(terms)
        verdict = "resists" if resisted else "fails to resist"
        card.lines += [
            f"{rolled_line(roll)}: {self.table.target} {verdict}",
            chance_line(terms, "Resistance"),
        ]
        if resisted:
            card.title, card.tone = "Resisted", Tone.BAD
        return resisted

    def _effects(self, strength: int) -> list[str]:
        if self.spell is None:
            return []
        return [self._duration(self.spell, strength) if self.spell.ward else "", self.spell.note]

    def _duration(self, spell: Spell, strength: int) -> str:
        caster = self.table.actor
        bearer, book = self.table.maybe_target or caster, caster.book
        kindred = book.college_key(bearer.sheet.details.get("college", "")) == book.college_key(spell.college)
        die, rank = self.table.roll_die(D10), max(self.rank, 1)
        length = counted(die * rank * strength, "day" if kindred else "minute")
        line = f"Lasts {bold(length)} = 🎲 {die} × rank {rank}" + (f" × {strength}" if strength > 1 else "")
        return bearer.private(caster.private(line))

    def _deal_damage(self, card: Card, dice: Expression, strength: int) -> None:
        rolled = dice.roll(self.table.roll_die)
        amount = _multiplied(strength, rolled.total)
        times = f", ×{strength}" if strength > 1 else ""
        least = ", at least 1" if rolled.total < 1 else ""
        card.lines.append(f"{bold(f'Damage {amount}')} = {expression_line(rolled)}{least}{times}")
        if target := self.table.maybe_target:
            outcome, lines = self.table.deliver(target, _harm(amount), self.table.actor)
            card.title = hit_title(outcome, card.title)
            card.lines += lines


def _multiplied(strength: int, damage: int) -> int:
    return min(strength * max(damage, 1), _MOST_DAMAGE)


def _harm(amount: int) -> Harm:
    return Harm(amount=amount, type=FATIGUE, source="magic")
