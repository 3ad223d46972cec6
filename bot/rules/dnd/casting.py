"""One spell on its way: the pool, then what its successes do to each target."""

from dataclasses import dataclass

from bot.dice.distribution import Distribution
from bot.rules import bearing
from bot.rules.common.pools import success_odds
from bot.rules.dnd import character
from bot.rules.dnd.attempt import Attempt
from bot.rules.dnd.benefits import To
from bot.rules.dnd.character import DndFigure
from bot.rules.dnd.conditions import Tag
from bot.rules.dnd.facts import Unaffected
from bot.rules.dnd.powers import Castable
from bot.rules.dnd.strike import chance_to_drop
from bot.rules.dnd.working import DndWorking
from bot.rules.facts import Fact, Facts
from bot.rules.facts.shared import Counted, Hit, Missed, Reached, Summed
from bot.rules.moves import Odds, Table
from bot.rules.powers.steps import Afflict, Damage
from bot.rules.terms import Term, negated, total


def opposition(spell: Castable, target: DndFigure, circumstances: set[str]) -> list[Term]:
    """What one target does to the caster's pool."""
    resisted = (
        character.resistance_terms(target, spell.resisted_by, circumstances) if spell.resisted_by else []
    )
    warded = target.modifiers(To.ROLLS, circumstances, attackers=True) if spell.hostile else []
    return [*negated(term._replace(name=f"target's {term.name}") for term in resisted), *warded]


def _repeats_the_roll(fact: Fact) -> bool:
    return isinstance(fact, Summed) and [term.name for term in fact.terms] == ["successes"]


@dataclass
class Casting:
    caster: DndFigure
    spell: Castable
    attempt: Attempt

    def oppose(self, targets: list[DndFigure]) -> None:
        """It is rolled once, against the hardest of them."""
        each = [opposition(self.spell, target, self.attempt.circumstances) for target in targets]
        self.attempt.terms += min(each, key=total, default=[])

    def land(self, table: Table[DndFigure]) -> Facts:
        caster, spell = self.caster, self.spell
        targets = table.targets if spell.hostile else table.recipients
        spent = [effect for effect in caster.effects if "attack" in effect.ends_on and spell.hostile]
        rolled = yield from self.attempt.roll(table.roll_die)
        if spell.deals_damage and targets:
            yield Hit(caster.who) if rolled.successes else Missed(caster.who, rolled.botch)
        else:
            yield Counted(caster.who, rolled.successes, 1, rolled.botch)
        for target in targets if rolled.successes and spell.steps else ():
            facts = list(self._working(rolled.successes).on(table, caster, target))
            if table.may_wound(target):
                facts = [fact for fact in facts if not _repeats_the_roll(fact)]
            facts = facts or [Unaffected(target.who)]
            yield from [Reached(target.who, facts)] if targets[1:] else facts
        yield from bearing.end(caster, lambda effect: any(effect is each for each in spent))

    def odds(self, table: Table[DndFigure], opening: Fact) -> Odds:
        rolled, target = self.attempt.odds(), table.maybe_target
        facts = [opening, *self.attempt.workings()]
        if not self.spell.deals_damage:
            return success_odds(rolled, 1, facts)
        dealt = rolled.successes.then(
            lambda count: (
                self._working(count).damage_odds(table, self.caster, target)
                if count
                else Distribution.certain(0)
            )
        )
        chances = {"Hit": rolled.successes.at_least(1)}
        if target:
            chances["Drop"] = chance_to_drop(target, dealt, self.spell.damage_type)
        return Odds(facts, chances | {"Botch": rolled.botch}, dealt, "Damage")

    def _working(self, successes: int) -> DndWorking:
        """All that a spell does is tagged as magic, for wards, dispelling and detection."""
        steps = tuple(
            step.model_copy(update={"tags": (*step.tags, Tag.MAGIC.value)})
            if isinstance(step, Damage | Afflict) and self.spell.is_magic
            else step
            for step in self.spell.steps
        )
        circumstances = tuple(self.attempt.circumstances - character.SIZINGS)
        return DndWorking(steps=steps, values={"successes": successes}, circumstances=circumstances)
