"""How this game carries out a power: resistance, wards, and the values that its formulas can name."""

import re
from collections.abc import Callable, Iterable, Mapping
from types import MappingProxyType
from typing import ClassVar

from bot.dice.distribution import Distribution
from bot.dice.expressions import parse
from bot.dice.source import RollDie
from bot.rules.bearing import ward_against
from bot.rules.dq import angles, facts, magic_facts
from bot.rules.dq.book import STATS
from bot.rules.dq.character import (
    DqFigure,
    college,
    damage_taken,
    endurance,
    fatigue,
    is_dead,
    movement,
    protection,
    rating,
)
from bot.rules.dq.checks import resistance
from bot.rules.dq.defence import defence, guard_rank
from bot.rules.dq.gear import ready_weapon
from bot.rules.dq.health import FATIGUE, effective
from bot.rules.dq.keywords import CHECK, LOW_D10, STRIKE, UNWILLING
from bot.rules.dq.percentile import D10, D100, adjustments, probability
from bot.rules.facts import Facts, Yielding
from bot.rules.harm import Change, Harm
from bot.rules.modifiers import LARGEST_AMOUNT, Effect
from bot.rules.moves import Table
from bot.rules.powers.checking import RESISTED
from bot.rules.powers.formulas import Formula
from bot.rules.powers.steps import Afflict, Damage, Heal, PowerStep, Resist
from bot.rules.sheet import Place
from bot.rules.terms import Term, nonzero, total
from bot.rules.working import Reach, Working

TYPED = Formula.constant("typed")
"""A damage step with this formula rolls the dice that the caster typed."""
_SPELL = "spell"
"""The tag of every effect that a spell leaves."""
_STAT = re.compile(rf"\b({'|'.join(STATS)})\b")

_DERIVED: Mapping[str, Callable[[DqFigure], int]] = MappingProxyType(
    {
        "current ft": fatigue,
        "current en": endurance,
        "base ft": lambda figure: figure.rating("ft"),
        "base en": lambda figure: figure.rating("en"),
        "tmr": movement,
        "resistance": lambda figure: total(resistance(figure)),
        "armoured": lambda figure: int(figure.sheet.held(Place.BODY) is not None),
        "fighting": lambda figure: int(figure.fighting),
        "protection": lambda figure: total(protection(figure)),
        "unburnt damage": lambda figure: max(0, damage_taken(figure) - figure.state.burns),
        "guard": lambda figure: guard_rank(figure) or 0,
        "weapon damage": lambda figure: ready_weapon(figure).stats.damage or 0,
    }
)


class Sorcery(Working[DqFigure]):
    least_damage: ClassVar[int] = 1

    college: str = ""
    """The key of the spell's college."""
    circumstances: tuple[str, ...] = ()
    """What a modifier to resistance knows it by."""
    tags: tuple[str, ...] = ()
    """A ward against one of these stops all of it."""
    lot: int = 0
    typed_damage: str | None = None

    def reach(self, actor: DqFigure, target: DqFigure | None = None) -> Reach[DqFigure]:
        reach = super().reach(actor, target)
        return reach.having(kindred=int(bool(self.college) and college(reach.target) == self.college))

    def on(self, table: Table[DqFigure], actor: DqFigure, target: DqFigure) -> Facts:
        if ward := ward_against(target, self.tags):
            yield ward
            return
        now = {"even_pulse": int(table.round % 2 == 0), "lot": table.roll_die(self.lot) if self.lot else 0}
        yield from Working.on(self.model_copy(update={"values": self.values | now}), table, actor, target)

    def damage_odds(self, table: Table[DqFigure], actor: DqFigure, target: DqFigure | None) -> Distribution:
        if target and ward_against(target, self.tags):
            return Distribution.certain(0)
        return super().damage_odds(table, actor, target)

    def value_of(self, figure: DqFigure, name: str) -> int:
        if derive := _DERIVED.get(name):
            return derive(figure)
        rated = name in STATS or name in figure.sheet.traits
        return rating(figure, name) if rated else super().value_of(figure, name)

    def spelt_out(self, chance: Formula, reach: Reach[DqFigure], rank: str = "rank") -> list[Term]:
        """A chance's parts, named as a card shows them: `2×MD`, `6×Thief rank`."""

        def shown(name: str) -> str:
            tidy = name.replace(" × ", "×").replace("rank", rank)
            bare = tidy[1:-1] if tidy.startswith("(") else tidy
            return "" if "," in bare else _STAT.sub(lambda stat: stat[0].upper(), bare)

        return [term._replace(name=shown(term.name)) for term in self._terms(chance, reach, lambda _: 1)]

    def effect(self, step: Afflict, reach: Reach[DqFigure], roll_die: RollDie) -> Effect:
        effect = super().effect(step, reach, roll_die)
        return effect.model_copy(update={"tags": (*effect.tags, _SPELL)}) if self.college else effect

    def taken(self, table: Table[DqFigure], reach: Reach[DqFigure], harm: Harm) -> Distribution:
        return Distribution.certain(effective(reach.target, harm))

    def resist(
        self, table: Table[DqFigure], reach: Reach[DqFigure], step: Resist
    ) -> Yielding[Mapping[str, int]]:
        if step.resist == LOW_D10:
            strove = facts.Strove(reach.actor.who, table.roll_die(D10), self.amount(step.modifier, reach) + 1)
            yield strove
            return {RESISTED: int(strove.roll < strove.needed)}
        chance = self.chance_against(reach, step)
        if chance is None:
            return {RESISTED: 0}
        roll = table.roll_die(D100)
        resisted = (roll <= total(chance.terms)) != (step.resist == STRIKE)
        yield magic_facts.ResistanceRolled(reach.target.who, roll, resisted, chance.of)
        yield chance
        return {RESISTED: int(resisted), "resistance_roll": roll}

    def resistance_odds(
        self, table: Table[DqFigure], reach: Reach[DqFigure], step: Resist
    ) -> Iterable[tuple[Mapping[str, int], float]]:
        resisted = self.likelihood_of_resisting(reach, step)
        return [({RESISTED: 1}, resisted), ({RESISTED: 0}, 1 - resisted)]

    def likelihood_of_resisting(self, reach: Reach[DqFigure], step: Resist) -> float:
        if step.resist == LOW_D10:
            return probability(self.amount(step.modifier, reach) * D100 // D10)
        chance = self.chance_against(reach, step)
        under = probability(total(chance.terms)) if chance else 0
        return 1 - under if step.resist == STRIKE else under

    def chance_against(self, reach: Reach[DqFigure], step: Resist) -> facts.Chance | None:
        """What is rolled for that step. None where the target is willing, or it is no D100."""
        actor, target, amount = reach.actor, reach.target, self.amount(step.modifier, reach)
        if step.resist == STRIKE:
            facing = angles.facing_at(target, angles.side_struck(actor, target))
            guard = target.term("defence", -max(0, total(defence(target, facing, "ranged"))))
            return facts.Chance(actor.who, "strike", [actor.term("spell", amount), *nonzero(guard)])
        if step.resist == CHECK:
            terms = [Term("", amount, actor.npc or target.npc), *adjustments(target)]
            return facts.Chance(target.who, "check", terms)
        if step.resist == LOW_D10 or (step.resist == UNWILLING and not actor.opposes(target)):
            return None
        terms = [*resistance(target, self.circumstances), *nonzero(Term("spell", amount))]
        return facts.Chance(target.who, "resistance", [*terms, *adjustments(target, 0, self.circumstances)])

    def typed_at_nobody(self, table: Table[DqFigure]) -> Facts:
        """The typed dice, for a victim that has no sheet."""
        yield from self._change(table, self.reach(table.actor), Damage(damage=TYPED))

    def _scaled(self, terms: list[Term], least: int, reach: Reach[DqFigure]) -> list[Term]:
        """Healing is at least 1, as damage is."""
        return super()._scaled(terms, self.least_damage, reach)

    def _is_taken(self, step: PowerStep, reach: Reach[DqFigure], roll_die: RollDie) -> bool:
        heals_the_dead = isinstance(step, Heal) and step.on == "target" and is_dead(reach.target)
        return not heals_the_dead and super()._is_taken(step, reach, roll_die)

    def _change(
        self, table: Table[DqFigure], reach: Reach[DqFigure], step: PowerStep
    ) -> Yielding[Change | None]:
        if not (self.typed_damage and isinstance(step, Damage) and step.damage == TYPED):
            return (yield from super()._change(table, reach, step))
        rolled = parse(self.typed_damage).roll(table.roll_die)
        amount = total(self._scaled([Term("", min(rolled.total, LARGEST_AMOUNT))], self.least_damage, reach))
        yield magic_facts.SpellDamage(reach.actor.who, amount, rolled, self.magnitude, reach.halved)
        return Harm(amount=amount, type=step.type or FATIGUE, source=step.source, tags=step.tags)
