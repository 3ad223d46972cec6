"""An attack with its weapon and manoeuvres settled: what rules it out, and the pool that it comes to."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from bot.errors import RefusalError
from bot.rules.common.pools import Pool, find_specialty
from bot.rules.dnd import actions, character, grapple, manoeuvres, moving, shooting
from bot.rules.dnd.attempt import Attempt, Spending, prepare
from bot.rules.dnd.benefits import Feature, To, When, tagged, with_weapon
from bot.rules.dnd.character import HEX_YARDS, DndFigure, score
from bot.rules.dnd.conditions import Tag
from bot.rules.dnd.defense import defense, denial
from bot.rules.dnd.facts import Denial, Undefended
from bot.rules.dnd.gear import UNARMED, Wielded, choose_weapon, held_weapons, ranges, small_weapon
from bot.rules.dnd.powers import Manoeuvre
from bot.rules.dnd.strike import Strike
from bot.rules.dnd.working import DndWorking
from bot.rules.editing import find_trait
from bot.rules.health import Harm
from bot.rules.movement import Range
from bot.rules.moves import Table
from bot.rules.terms import Term, negated, nonzero, total
from bot.text import fold, listed

CLOSE_COMBAT = ("brawl", "weaponry")
_ALL_OUT_DICE = 2
_MOST_STRIKES = 5


def weapon_for(
    actor: DndFigure, target: DndFigure | None, typed: str | None, used: Sequence[Manoeuvre]
) -> Wielded:
    wanted = next((each.weapon for each in used if each.weapon), None)
    if wanted == "small":
        return small_weapon(actor, typed)
    if wanted == "theirs" and target:
        return choose_weapon(target, None if held_weapons(target) else UNARMED)
    return choose_weapon(actor, UNARMED if wanted else typed)


@dataclass
class Swing:
    actor: DndFigure
    weapon: Wielded
    used: Sequence[Manoeuvre]
    all_out: bool = False
    surprise: bool = False
    thrown: bool = False
    struck: int = 0
    """How many strikes of it have gone before."""

    @cached_property
    def in_grip(self) -> bool:
        return any(each.grip for each in self.used)

    @cached_property
    def skill(self) -> str:
        return "brawl" if self.in_grip else "athletics" if self.thrown else self.weapon.stats.skill

    @cached_property
    def is_close(self) -> bool:
        return self.skill in CLOSE_COMBAT or any(each.close for each in self.used)

    @property
    def strikes(self) -> int:
        if not self.used:
            return 1
        counts = (DndWorking.worked_out(each.strikes, self.actor) for each in self.used)
        return min(max([1, *counts]), _MOST_STRIKES)

    @property
    def range(self) -> Range | None:
        """A grapple's moves have none, since the hold is already there."""
        if self.in_grip:
            return None
        if self.skill not in CLOSE_COMBAT:
            return Range(ranges(self.actor, self.weapon.stats).long // HEX_YARDS)
        charging = any(each.charges for each in self.used) and not self.actor.turn.acted
        return Range(stride=moving.pace(self.actor).full if charging else None)

    def toward(self, table: Table[DndFigure], target: DndFigure | None) -> Self:
        """With the manoeuvres that the map adds against that target."""
        if not (target and self.actor.spot) or self.skill in CLOSE_COMBAT:
            return self
        decided = shooting.decided(table, target, ranges(self.actor, self.weapon.stats), self.used)
        return replace(self, used=[*self.used, *decided])

    def check(self, target: DndFigure | None) -> None:
        actor, skill, stats = self.actor, self.skill, self.weapon.stats
        if self.thrown and (self.weapon.item is None or stats.ranged or stats.natural):
            raise RefusalError("Only a hand weapon can be thrown. Name one in the weapon option.")
        if self.all_out and skill not in CLOSE_COMBAT:
            raise RefusalError("An all-out attack is made with Brawl or Weaponry, not from a distance.")
        if skill != "weaponry":
            actions.require_calm(actor, f"attack with {skill.capitalize()}")
        manoeuvres.require_compatible(self.used)
        for each in self.used:
            manoeuvres.require_usable(actor, each, target)
            if each.skills and skill not in each.skills:
                skills = listed(map(str.capitalize, each.skills), "or")
                raise RefusalError(f"{each.name} is for {skills}, and this attack uses {skill.capitalize()}.")
            if each.reckless and (self.all_out or actor.turn.attacks_met):
                raise RefusalError(
                    f"{each.name} gives up Defense, so it can't be all-out, "
                    "or follow an attack on its user in the same round."
                )
        self._check_hold(target)

    def _check_hold(self, target: DndFigure | None) -> None:
        actor = self.actor
        if self.in_grip and not (grapple.are_locked(actor, target) if target else actor.has(Tag.GRAPPLED)):
            raise RefusalError(f"{actor} isn't in a grapple with them. The Grapple manoeuvre takes hold.")
        if actor.has(Tag.PINNED) and not self.in_grip:
            raise RefusalError(f"{actor} is pinned, and can only try the Break free manoeuvre.")
        if actor.has(Tag.GRAPPLED) and (self.all_out or self.skill not in CLOSE_COMBAT):
            raise RefusalError(f"{actor} can't shoot, throw or go all-out in a grapple. Try Break free.")

    def denial(self, target: DndFigure) -> Denial | None:
        return "surprised" if self.surprise else denial(target)

    def meets_defense(self, target: DndFigure) -> bool:
        return not (self.in_grip or self.denial(target)) and (self.is_close or not self.weapon.stats.ranged)

    def wear_down(self, target: DndFigure) -> None:
        """Count one strike against its Defense, and use up whatever waited for that."""
        if not self.in_grip:
            target.turn.attacks_met += 1
            if self.meets_defense(target):
                target.state.defending = target.state.dodging = False

    def at(
        self,
        table: Table[DndFigure],
        target: DndFigure | None,
        specialty: str | None,
        willpower: Spending | None,
        modifier: int,
    ) -> Strike:
        actor, stats = self.actor, self.weapon.stats
        circumstances = self._circumstances(target)
        attempt = prepare(table, actor, self._pool(specialty), willpower, modifier, circumstances, target)
        attempt.again, attempt.purpose = stats.again, "attack"
        weak = score(actor, "strength") + total(attempt.benefits(To.WEAPON_STRENGTH)) < stats.least_strength
        attempt.terms += [
            *character.between(actor, target, To.ATTACK, attempt.circumstances),
            *nonzero(Term("all-out", _ALL_OUT_DICE * self.all_out), actor.term("too heavy", -weak)),
            *nonzero(Term("earlier strikes", -self.struck)),
            *self._own(attempt, target, To.ROLLS),
            *self._own(attempt, target, To.ATTACK),
        ]
        if target:
            self._oppose(table, attempt, target)
        bonus = character.between(actor, target, To.DAMAGE, attempt.circumstances)
        bonus += self._own(attempt, target, To.DAMAGE)
        type_ = next((each.type for each in self.used if each.type), stats.type)
        harm = Harm(amount=0, type=type_, tags=stats.tags)
        return Strike(attempt, actor, target, harm, bonus, self.used, grapple.successes_to_beat(actor))

    def _own(self, attempt: Attempt, target: DndFigure | None, to: To) -> list[Term]:
        if not self.used:
            return []
        working = DndWorking(steps=())
        terms = working.terms(self.used, working.reach(self.actor, target), to, list(attempt.circumstances))
        # Range and cover would tell where a hidden attacker stands.
        return [term._replace(secret=self.actor.hidden and bool(self.actor.spot)) for term in terms]

    def _oppose(self, table: Table[DndFigure], attempt: Attempt, target: DndFigure) -> None:
        attempt.terms += target.modifiers(To.ROLLS, attempt.circumstances, attackers=True)
        if self.in_grip:
            attempt.terms += negated(grapple.resistance(table, self.actor, target))
        elif self.meets_defense(target):
            attempt.terms += negated(defense(target, attempt.circumstances))
        else:
            attempt.remarks.append(Undefended(target.who, self.denial(target) or "ranged"))

    def _circumstances(self, target: DndFigure | None) -> set[str]:
        item, stats = self.weapon
        holds = {
            When.ATTACK: True,
            When.UNARMED: item is None,
            When.RANGED: stats.ranged,
            When.THROWN: self.skill == "athletics",
            When.LATER_STRIKE: self.struck,
            When.CLOSE: self.is_close,
            When.ALL_OUT: self.all_out,
            When.DEFENSELESS_TARGET: target and self.denial(target),
        }
        found = character.sized_up(target) | {when for when, true in holds.items() if true}
        found |= tagged([*stats.tags, *(each.kind for each in self.used if each.kind)])
        return found | ({with_weapon(item.base), with_weapon(item.label)} if item else set())

    def _pool(self, specialty: str | None) -> Pool:
        actor, skill = self.actor, self.skill
        attribute = "strength" if skill in CLOSE_COMBAT else "dexterity"
        lead = actor.trait(attribute)
        if score(actor, "dexterity") > score(actor, "strength") and (finesse := self._finesse()):
            attribute, lead = "dexterity", actor.term(f"Dexterity ({finesse})", actor.rating("dexterity"))
        terms = [lead, actor.trait(skill)]
        if item := self.weapon.item:
            # A weapon that is turned on its owner is still the owner's secret.
            own = any(item is each for each in actor.sheet.gear)
            terms.append(Term(item.label if own else "their weapon", self.weapon.stats.dice, actor.npc))
        found = find_specialty(actor, specialty, [skill]) if specialty else None
        return Pool(terms, [find_trait(actor, attribute), find_trait(actor, skill)], [], found)

    def _finesse(self) -> str | None:
        """What lets it use Dexterity for this attack."""
        actor, item = self.actor, self.weapon.item
        if self.skill != "weaponry" or item is None:
            return None
        for benefactor, choice in actor.book.benefactors(actor.sheet):
            named = fold(choice) in (fold(item.base), fold(item.label))
            if Feature.WEAPON_FINESSE in benefactor.features and named:
                return benefactor.name
        light = self.weapon.stats.small and not character.shield(actor)
        return character.granted_by(actor, Feature.FINESSE) if light else None
