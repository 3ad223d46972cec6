"""What comes of a spell, whether an adept casts it or an item does."""

from dataclasses import dataclass
from functools import cached_property

from bot.dice.expression_odds import expression_odds
from bot.dice.expressions import parse
from bot.dice.odds import Distribution
from bot.errors import RefusalError
from bot.rules.dq import facts, magic_facts
from bot.rules.dq.character import DqFigure, is_dead
from bot.rules.dq.health import FATIGUE, cap_pools, drops
from bot.rules.dq.percentile import D100
from bot.rules.dq.plans import Plan
from bot.rules.dq.sorcery import Sorcery
from bot.rules.dq.switches import INJURY_TABLES
from bot.rules.dq.tables import outcome_of
from bot.rules.facts import Fact, Facts, Who
from bot.rules.facts.shared import Reached
from bot.rules.health import Harm
from bot.rules.modifiers import LARGEST_AMOUNT
from bot.rules.moves import Odds, Table
from bot.rules.powers.steps import Resist
from bot.rules.terms import Term, total


def only_target(table: Table[DqFigure]) -> Who | None:
    return table.target.who if len(table.targets) == 1 else None


@dataclass(frozen=True)
class Casting:
    """Making one refuses what can't be cast."""

    table: Table[DqFigure]
    opening: Fact
    terms: list[Term]
    plan: Plan

    def __post_init__(self) -> None:
        plan, table = self.plan, self.table
        if plan.resist and not table.targets:
            raise RefusalError("Somebody has to resist it. Name them in the target option.")
        if plan.spell.never_on_self and table.actor in table.targets:
            raise RefusalError(f"{plan.spell.name} can't be cast on oneself. Name somebody else.")
        if plan.variant and not plan.spell.variant:
            raise RefusalError(f"There is one way to cast {plan.spell.name}. Leave out the variant option.")
        if plan.damage:
            parse(plan.damage)

    def play(self) -> Facts:
        """From the roll on. It has been paid for."""
        caster, roll = self.table.actor, self.table.roll_die(D100)
        strength = self._strength(roll)
        yield magic_facts.CastRolled(
            caster.who, roll, strength, self.plan.deals_damage and bool(self.table.targets)
        )
        yield self._chance
        if strength:
            yield from self._take_effect(self._targets, strength)
            yield from self._notes()
        elif self._backfires(roll):
            yield from self._backfire()
        for figure in (caster, *self.table.targets):
            cap_pools(figure)

    def odds(self) -> Odds:
        """At its first target, and leaving out what a backfire might do."""
        strengths, target = Distribution.uniform(D100).map(self._strength), self.table.maybe_target
        chances = {"Success": strengths.at_least(1)}
        if self._graded:
            chances["Double or triple"] = strengths.at_least(2)
            chances["Backfire"] = Distribution.uniform(D100).chance(self._backfires)
        odds = Odds(chances=chances, facts=[self.opening, self._chance])
        working, reach = self._working, self._working.reach(self.table.actor, target)
        first = next((step for step in working.steps if isinstance(step, Resist)), None)
        if target and first and (against := working.chance_against(reach, first)):
            chances["Unresisted"] = chances["Success"] * (1 - working.likelihood_of_resisting(reach, first))
            odds.facts = [*odds.facts, against]
        if self.plan.deals_damage:
            odds.spread = Distribution.mixture((self._damage_odds(each), p) for each, p in strengths.items())
            odds.spread_of = "Damage"
            if target:
                chances["Drop"] = odds.spread.chance(
                    lambda amount: drops(target, Harm(amount=amount, type=FATIGUE, exact=True))
                )
        return odds

    @cached_property
    def _working(self) -> Sorcery:
        return self.plan.working(chance=total(self.terms))

    @property
    def _targets(self) -> list[DqFigure]:
        """With nobody named, a helpful spell is for its caster."""
        return self.table.targets if self.plan.needs_another else self.table.recipients

    @property
    def _graded(self) -> bool:
        """A talent only works or doesn't."""
        return self.plan.spell.kind != "talent"

    @property
    def _chance(self) -> facts.Chance:
        return facts.Chance(self.table.actor.who, "cast", self.terms)

    def _strength(self, roll: int) -> int:
        """How many times over the spell takes effect."""
        chance = total(self.terms)
        if roll > chance or not self._graded:
            return int(roll <= chance)
        return 3 if 100 * roll <= 5 * chance else 2 if 100 * roll <= 15 * chance else 1

    def _backfires(self, roll: int) -> bool:
        spell = self.plan.spell
        return self._graded and spell.backfires and roll > total(self.terms) + spell.backfire_margin

    def _damage_odds(self, strength: int) -> Distribution:
        if not strength:
            return Distribution.certain(0)
        table, typed = self.table, self.plan.damage
        rolls = expression_odds(parse(typed)) if typed else Distribution.certain(0)

        def given(rolled: int) -> Distribution:
            changes = {"magnitude": strength, "values": self._working.values | {"typed": rolled}}
            return self._working.model_copy(update=changes).damage_odds(
                table, table.actor, table.maybe_target
            )

        counted = rolls.map(lambda rolled: max(0, min(rolled, LARGEST_AMOUNT)))
        return Distribution.mixture((given(rolled), chance) for rolled, chance in counted.items())

    def _take_effect(self, targets: list[DqFigure], magnitude: float) -> Facts:
        table, caster = self.table, self.table.actor
        stretch = 1 if self.plan.deals_damage else magnitude
        own = self._working.model_copy(
            update={"steps": self.plan.own_steps, "magnitude": stretch, "tags": ()}
        )
        if befell := list(own.on(table, caster, caster)) if own.steps else []:
            yield from [Reached(caster.who, befell)] if table.targets and self._working.steps else befell
        working = self._working.model_copy(update={"magnitude": magnitude})
        if working.steps and targets:
            yield from working.on_each(table, caster, targets)
        elif working.typed_damage:
            yield from working.typed_at_nobody(table)
        elif working.steps:
            yield magic_facts.Untargeted(caster.who)

    def _notes(self) -> Facts:
        caster, spell = self.table.actor, self.plan.spell
        feet, miles = (
            self._working.amount(formula, self._working.reach(caster)) if formula else None
            for formula in (spell.range, spell.miles)
        )
        if spell.about or spell.range or spell.miles:
            yield magic_facts.SpellDescribed(caster.who, spell.about, feet, miles)
        if spell.note:
            yield magic_facts.SpellNoted(caster.who, spell.note)

    def _backfire(self) -> Facts:
        table, caster, spell = self.table, self.table.actor, self.plan.spell
        if spell.backfire and table.house[INJURY_TABLES]:
            yield magic_facts.Backfired(caster.who, None)
            yield from Sorcery(steps=spell.backfire).on_each(table, caster, table.recipients)
            return
        roll = table.roll_die(D100)
        backfire = outcome_of(caster.book.backfires, roll) if table.house[INJURY_TABLES] else None
        if backfire is None:
            yield magic_facts.Backfired(caster.who, roll)
            return
        yield magic_facts.Backfired(caster.who, roll, backfire.name, backfire.about)
        working = Sorcery(steps=backfire.steps, values={"roll": roll, "cost": self.plan.cost(caster)})
        if befell := list(working.on(table, caster, caster)):
            yield Reached(caster.who, befell)
        if backfire.strikes:
            victims = self._victims(backfire.strikes)
            if landed := list(self._take_effect(victims, backfire.magnitude)):
                yield from landed if victims[1:] else [Reached((victims or [caster])[0].who, landed)]

    def _victims(self, strikes: str) -> list[DqFigure]:
        table, caster = self.table, self.table.actor
        if strikes != "anyone":
            return [caster] if strikes == "caster" else self._targets
        fighters = (each for each in table.fighters() if not each.hidden) if caster.fighting else ()
        near = {each.id: each for each in (*fighters, caster, *table.targets) if not is_dead(each)}
        living = list(near.values())
        return [living[table.roll_die(len(living)) - 1]] if living[1:] else living
