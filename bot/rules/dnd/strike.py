"""How an attempt becomes damage, by weapon or by spell."""

from dataclasses import dataclass

from bot.dice.distribution import Distribution
from bot.rules.common.attacks import require_target
from bot.rules.dnd import character
from bot.rules.dnd.attempt import Attempt
from bot.rules.dnd.benefits import To, When
from bot.rules.dnd.character import DndFigure, is_marked
from bot.rules.dnd.health import protection
from bot.rules.facts import Fact, Facts
from bot.rules.facts.shared import Hit, Missed, Summed
from bot.rules.health import Harm, Source
from bot.rules.moves import Odds, Table
from bot.rules.terms import Term, total


def sized_up(actor: DndFigure, target: DndFigure | None) -> set[str]:
    """The circumstances that a target brings. Refuses one that can't be struck."""
    if target is None:
        return set()
    require_target(actor, target, character.is_dead)
    holds = {
        When.EVIL_TARGET: is_marked(target, "evil"),
        When.UNDEAD_TARGET: is_marked(target, "undead"),
        When.LIVING_TARGET: not (is_marked(target, "undead") or is_marked(target, "no anatomy")),
    }
    return {when for when, true in holds.items() if true}


@dataclass
class Strike:
    attempt: Attempt
    type: str
    source: Source

    def land(self, table: Table[DndFigure]) -> Facts:
        who = self.attempt.who
        rolled = yield from self.attempt.roll(table.roll_die)
        if not rolled.successes:
            yield Missed(who, rolled.botch)
            return
        yield Hit(who)
        damage = [Term("successes", rolled.successes), *self.attempt.benefits(To.DAMAGE)]
        if damage[1:] or not table.may_wound(table.target):
            yield Summed(who, "damage", damage)
        harm = Harm(amount=max(0, total(damage)), type=self.type, source=self.source)
        yield from table.land(table.target, harm, table.actor)

    def odds(self, table: Table[DndFigure], opening: Fact) -> Odds:
        rolled, bonus, target = self.attempt.odds(), self.attempt.benefits(To.DAMAGE), table.maybe_target
        dealt = rolled.successes.map(lambda count: max(0, count + total(bonus)) if count else 0)
        chances = {"Hit": rolled.successes.at_least(1)}
        facts = [opening, *self.attempt.workings()]
        if bonus:
            facts.append(Summed(self.attempt.who, "extra damage", bonus))
        if target:
            stopped = protection(table, target, self.source, table.actor).odds()
            dealt = dealt.combine(stopped, lambda damage, less: max(0, damage - less) if damage else 0)
            chances["Drop"] = self._drop(target, dealt)
        return Odds(chances=chances | {"Botch": rolled.botch}, facts=facts, spread=dealt, spread_of="Damage")

    def _drop(self, target: DndFigure, dealt: Distribution) -> float:
        boxes = character.health(target)
        return dealt.chance(
            lambda amount: character.fells(
                character.with_damage(target.state, boxes, amount, self.type), boxes
            )
        )
