"""The figures of one strike: its chance, its endurance and grievous ranges, and its damage."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from bot.rules.dq import facts
from bot.rules.dq.character import (
    DqFigure,
    agility,
    bonuses,
    dexterity,
    fatigue,
    is_down,
    is_helpless,
    is_prone,
    is_stunned,
    marks,
    rating,
    stat_terms,
)
from bot.rules.dq.gear import NAMED_WEAPON_BONUS, UNARMED, Wielded, guards, has_technique, ready_weapon
from bot.rules.dq.percentile import adjustments
from bot.rules.dq.switches import ASSASSIN_BASE, PRECISION_RANGES, STRIKE_MD
from bot.rules.facts import Fact, Facts
from bot.rules.facts.shared import Attacks
from bot.rules.modifiers import ATTACK, DAMAGE, DEFENSE, ROLLS
from bot.rules.terms import Term, nonzero, total

Facing = Literal["front", "flank", "rear"]
BREAKS = 99
"""This roll may break the weapon, and the one above it may drop it. Both miss."""
PRECISION_STEP = 10
_WIDEST_ENDURANCE, _WIDEST_GRIEVOUS = 20, 7


def defence(figure: DqFigure, facing: Facing = "front", *, ranged: bool = False) -> list[Term]:
    if is_stunned(figure) or is_helpless(figure) or is_down(figure):
        return []
    effects = bonuses(figure, DEFENSE, (facing, "ranged" if ranged else "melee"))
    return [*agility(figure), *(guards(figure) if facing != "rear" else ()), *effects]


def weapon_chance(figure: DqFigure, weapon: Wielded) -> list[Term]:
    """The strike chance before anything about the target."""
    item = weapon.item
    named = item is not None and item.kind == "weapon" and item.name is not None
    terms = [
        figure.term(item.base if item else UNARMED, weapon.stats.chance),
        *nonzero(figure.term("named", NAMED_WEAPON_BONUS * named)),
    ]
    if weapon.rank is not None:
        terms += stat_terms(figure, "md") if figure.house[STRIKE_MD] else dexterity(figure)
        terms += nonzero(figure.term("rank bonus", 4 * weapon.rank))
    return terms + nonzero(figure.term("MD short", -5 * max(0, weapon.stats.md - rating(figure, "md"))))


def _share(chance: int, percent: int) -> int:
    """Rounded half up."""
    return (chance * percent + 50) // 100


@dataclass(frozen=True)
class Strike:
    attacker: DqFigure
    target: DqFigure
    weapon: Wielded
    declared_facing: Facing
    surprise: bool
    precision: int
    ranged: bool
    modifier: int

    @cached_property
    def facing(self) -> Facing:
        return "front" if self._target_has("Rear Strike All") else self.declared_facing

    @cached_property
    def defence(self) -> list[Term]:
        return defence(self.target, self.facing, ranged=self.ranged)

    @cached_property
    def circumstances(self) -> list[str]:
        against = (f"against {word}" for word in marks(self.target))
        return [self.facing, "ranged" if self.ranged else "melee", self.weapon.skill, *against]

    @cached_property
    def terms(self) -> list[Term]:
        return [
            *weapon_chance(self.attacker, self.weapon),
            *nonzero(
                Term("precision", -self.precision),
                self.target.term("defence", -max(0, total(self.defence))),
                *(self._ranged_modifiers() if self.ranged else self._melee_modifiers()),
            ),
            *self._effects_on(ATTACK),
            *self.target.modifiers(ROLLS, self.circumstances, attackers=True),
            *adjustments(self.attacker, self.modifier, self.circumstances),
        ]

    @cached_property
    def chance(self) -> int:
        return total(self.terms)

    @cached_property
    def endurance_range(self) -> int:
        """The highest roll that goes straight to EN."""
        usual = min(max(_share(self.chance, 15), 1), _WIDEST_ENDURANCE)
        return max(0, min(usual + total(self._endurance_bonuses), self.chance, BREAKS - 1))

    @cached_property
    def grievous_range(self) -> int:
        if self.weapon.stats.injury_class is None:
            return 0
        usual = min(_share(self.chance, 5), _WIDEST_GRIEVOUS)
        return max(0, min(usual + total(self._grievous_bonuses), self.endurance_range))

    def landing(self, roll: int) -> facts.Landing:
        if roll > self.chance or roll >= BREAKS:
            return "miss"
        if roll > self.endurance_range:
            return "hit"
        return "endurance" if roll > self.grievous_range else "grievous"

    def damage(self, die: int) -> list[Term]:
        attacker, stats = self.attacker, self.weapon.stats
        if self.facing == "front":
            assassin = self._assassin // 3
        else:
            assassin = self._assassin if self._base_assassin else 0
        terms = [
            Term("🎲", die),
            *nonzero(
                attacker.term(self.weapon.item.base if self.weapon.item else UNARMED, stats.damage or 0),
                attacker.term("PS short", -max(0, stats.ps - rating(attacker, "ps"))),
                attacker.term("assassin", assassin),
                Term("precision", self.precision // PRECISION_STEP),
            ),
            *self._effects_on(DAMAGE),
        ]
        return terms + nonzero(attacker.term("to the minimum", max(0, 1 - total(terms))))

    def opening(self) -> Fact:
        return Attacks(self.attacker.who, self.target.who, self.weapon.label)

    def workings(self) -> Facts:
        """All that is known before the roll."""
        attacker, target = self.attacker.who, self.target.who
        yield facts.Chance(attacker, "strike", self.terms)
        yield facts.Defends(target, self.defence)
        yield facts.Ranges(
            attacker,
            self.endurance_range,
            self.grievous_range,
            self._endurance_bonuses,
            self._grievous_bonuses,
        )
        if self.facing != self.declared_facing:
            yield facts.GuardsRear(target, every_hex=True)
        elif self.facing != "front" and any(map(self._target_has, ("Rear Strike One", "Rear Strike Two"))):
            yield facts.GuardsRear(target, every_hex=False)

    def _effects_on(self, to: str) -> list[Term]:
        """The attacker's own, and those that the target brings on whoever attacks it."""
        provoked = self.target.modifiers(to, self.circumstances, attackers=True)
        return [*bonuses(self.attacker, to, self.circumstances), *provoked]

    def _target_has(self, technique: str) -> bool:
        return has_technique(self.target, ready_weapon(self.target), technique)

    def _melee_modifiers(self) -> list[Term]:
        target = self.target
        evading = target.state.stance == "evading"
        return [
            Term(self.facing, {"front": 0, "flank": 10, "rear": 30}[self.facing]),
            Term("stunned", 15 * is_stunned(target)),
            Term("prone", 20 * is_prone(target)),
            target.term("target at 0 FT", 10 * (fatigue(target) == 0)),
            self.attacker.term("at 0 FT", -10 * (fatigue(self.attacker) == 0)),
            target.term("evading", -10 - 4 * (ready_weapon(target).rank or 0) if evading else 0),
        ]

    def _ranged_modifiers(self) -> list[Term]:
        target = self.target
        return [
            Term(self.facing, {"front": 0, "flank": 10, "rear": 20}[self.facing]),
            Term("stunned", 10 * is_stunned(target)),
            Term("prone", -10 * is_prone(target)),
            Term("evading", -20 * (target.state.stance == "evading")),
        ]

    @property
    def _assassin(self) -> int:
        return rating(self.attacker, "assassin")

    @property
    def _base_assassin(self) -> bool:
        return self.attacker.house[ASSASSIN_BASE] and not self.ranged

    @property
    def _precision_steps(self) -> int:
        steps = self.precision // PRECISION_STEP
        return min(steps, 1) if self.attacker.house[PRECISION_RANGES] else steps

    @property
    def _endurance_bonuses(self) -> list[Term]:
        rank = self._assassin
        assassin = 6 * rank if self.surprise else -(-rank // 3) if self.facing == "front" else 3 * rank
        return nonzero(Term("assassin", assassin), Term("precision", 3 * self._precision_steps))

    @property
    def _grievous_bonuses(self) -> list[Term]:
        rank = self._assassin if self._base_assassin else 0
        assassin = 2 * rank if self.surprise else rank // 3 if self.facing == "front" else rank
        return nonzero(Term("assassin", assassin), Term("precision", self._precision_steps))
