"""The figures of one strike: its chance, its endurance and grievous ranges, and its damage."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from bot.rules import sight
from bot.rules.dq import angles, facts
from bot.rules.dq.action_tables import Manoeuvre
from bot.rules.dq.character import (
    ENCHANTED_WEAPON,
    DqFigure,
    bonuses,
    dexterity,
    marks,
    rating,
    stat_terms,
)
from bot.rules.dq.defence import Facing, Reach, defence
from bot.rules.dq.gear import NAMED_WEAPON_BONUS, Wielded, has_technique, ready_weapon
from bot.rules.dq.percentile import adjustments
from bot.rules.dq.situations import situation_terms
from bot.rules.dq.sorcery import Sorcery
from bot.rules.dq.switches import ASSASSIN_BASE, PRECISION_RANGES, STRIKE_MD
from bot.rules.facts import Fact, Facts
from bot.rules.facts.shared import Attacks
from bot.rules.modifiers import ATTACK, DAMAGE, ROLLS
from bot.rules.powers.steps import Steps
from bot.rules.terms import Term, nonzero, total

BREAKS = 99
"""This roll may break the weapon, and the one above it may drop it. Both miss."""
PRECISION_STEP = 10
_PLAIN = Manoeuvre(name="Strike")
_WIDEST_ENDURANCE, _WIDEST_GRIEVOUS = 20, 7


def weapon_chance(figure: DqFigure, weapon: Wielded, base: Term | None = None) -> list[Term]:
    """The strike chance before anything about the target."""
    item = weapon.item
    named = item is not None and item.kind == "weapon" and item.name is not None
    terms = [
        base or figure.term(weapon.base, weapon.stats.chance),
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
    reach: Reach
    declared_facing: Facing | None = None
    surprise: bool = False
    precision: int = 0
    modifier: int = 0
    hexes: int = 0
    manoeuvres: tuple[Manoeuvre, ...] = ()
    side: int | None = None
    """The target's, on a map. A declared facing overrides it."""

    @property
    def ranged(self) -> bool:
        return self.reach == "ranged"

    @cached_property
    def special(self) -> Manoeuvre:
        """The manoeuvre that says what kind of strike it is."""
        return next((each for each in self.manoeuvres if each.is_special), _PLAIN)

    @property
    def wounds(self) -> bool:
        return self.special.wounds and (self.special.damage, self.weapon.stats.damage) != (None, None)

    @property
    def values(self) -> dict[str, int]:
        """What the formulas of its manoeuvres and its injury can read."""
        natural = self.weapon.natural
        return {
            "rank": self.weapon.rank or 0,
            "ranged": int(self.ranged),
            "venom": natural.venom if natural else 0,
        }

    @property
    def natural_steps(self) -> Steps:
        """A sting's poison and the like."""
        return self.weapon.natural.steps if self.weapon.natural and self.special.wounds else ()

    @cached_property
    def tags(self) -> tuple[str, ...]:
        """What an immunity can know it by."""
        stats = self.weapon.stats
        enchanted = stats.enchanted or bool(self.weapon.item and self.attacker.has(ENCHANTED_WEAPON))
        holds = {
            "weapon": True,
            "unenchanted weapon": not enchanted,
            "ordinary weapon": not (enchanted or stats.silver),
            f"class {stats.injury_class}": stats.injury_class is not None,
        }
        return tuple(tag for tag in holds if holds[tag])

    @cached_property
    def facing(self) -> Facing:
        if self.declared_facing is None:
            return angles.facing_at(self.target, self.side)
        guarded = self.declared_facing != "front" and self._target_has("Rear Strike All")
        return "front" if guarded else self.declared_facing

    @cached_property
    def defence(self) -> list[Term]:
        return defence(self.target, self.facing, self.reach)

    @cached_property
    def circumstances(self) -> list[str]:
        against = (f"against {word}" for word in marks(self.target))
        return [
            self.facing,
            self.reach,
            *self.weapon.words,
            *(each.key for each in self.manoeuvres),
            *against,
        ]

    def _situation(self) -> list[Term]:
        """Angle, range and cover would tell where a hidden attacker stands."""
        terms = [
            *situation_terms(self.attacker, self.target, self.weapon, self.reach, self.facing, self.hexes),
            *self._manoeuvres_on(ATTACK, [each for each in self.manoeuvres if each is not self.special]),
        ]
        unseen = self.attacker.hidden and self.attacker.spot
        return [term._replace(secret=True) for term in terms] if unseen else terms

    @cached_property
    def terms(self) -> list[Term]:
        special = self.special
        own = self._manoeuvres_on(ATTACK, [special])
        typed = adjustments(self.attacker, self.modifier, self.circumstances)
        base = None if special.base is None else Term(special.key, special.base)
        usual = [
            *weapon_chance(self.attacker, self.weapon, base),
            *nonzero(
                Term("precision", -self.precision), self.target.term("defence", -max(0, total(self.defence)))
            ),
            *self._situation(),
            *self._effects_on(ATTACK),
            *self.target.modifiers(ROLLS, self.circumstances, attackers=True),
            *typed,
        ]
        if special.chance is None:
            return [*usual, *own]
        chance = Sorcery.worked_out(
            special.chance, self.attacker, self.target, **self.values, chance=total(usual)
        )
        if "chance" in special.chance.names:
            return [*usual, Term(special.key, chance - total(usual)), *own]
        return [Term(special.key, chance), *typed, *own]

    @cached_property
    def chance(self) -> int:
        return total(self.terms)

    @cached_property
    def endurance_range(self) -> int:
        """The highest roll that goes straight to EN."""
        if not self.special.wounds:
            return 0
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
        if self.special.damage is None:
            edge = attacker.term(self.weapon.base, stats.damage or 0)
        else:
            edge = Term(self.special.key, self.special.damage)
        terms = [
            Term("🎲", die),
            *nonzero(
                edge,
                attacker.term("PS short", -max(0, stats.ps - rating(attacker, "ps"))),
                attacker.term("assassin", assassin),
                Term("precision", self.precision // PRECISION_STEP),
            ),
            *self._manoeuvres_on(DAMAGE, self.manoeuvres),
            *self._effects_on(DAMAGE),
        ]
        terms += nonzero(attacker.term("to the minimum", max(0, 1 - total(terms))))
        multiple = self.weapon.natural.multiple if self.weapon.natural else 1
        return terms + nonzero(attacker.term(f"× {multiple}", (multiple - 1) * total(terms)))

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
        if self.declared_facing is None:
            if self.facing == "front" and self.side not in (None, *sight.FRONT):
                yield facts.GuardsRear(target, every_hex=self._target_has("Rear Strike All"))
        elif self.facing != self.declared_facing:
            yield facts.GuardsRear(target, every_hex=True)
        elif self.facing != "front" and any(map(self._target_has, ("Rear Strike One", "Rear Strike Two"))):
            yield facts.GuardsRear(target, every_hex=False)

    def _effects_on(self, to: str) -> list[Term]:
        """The attacker's own, and those that the target brings on whoever attacks it."""
        provoked = self.target.modifiers(to, self.circumstances, attackers=True)
        return [*bonuses(self.attacker, to, self.circumstances), *provoked]

    def _target_has(self, technique: str) -> bool:
        return has_technique(self.target, ready_weapon(self.target), technique)

    def _manoeuvres_on(self, to: str, manoeuvres: Sequence[Manoeuvre]) -> list[Term]:
        if not any(each.modifiers for each in manoeuvres):
            return []
        working = Sorcery(steps=(), values=self.values)
        return working.terms(manoeuvres, working.reach(self.attacker, self.target), to, self.circumstances)

    @cached_property
    def _assassin(self) -> int:
        return rating(self.attacker, "assassin")

    @property
    def _base_assassin(self) -> bool:
        return self.attacker.house[ASSASSIN_BASE] and not self.ranged

    @property
    def _precision_steps(self) -> int:
        steps = self.precision // PRECISION_STEP
        return min(steps, 1) if self.attacker.house[PRECISION_RANGES] else steps

    @cached_property
    def _endurance_bonuses(self) -> list[Term]:
        rank = self._assassin
        assassin = 6 * rank if self.surprise else -(-rank // 3) if self.facing == "front" else 3 * rank
        return nonzero(Term("assassin", assassin), Term("precision", 3 * self._precision_steps))

    @cached_property
    def _grievous_bonuses(self) -> list[Term]:
        rank = self._assassin if self._base_assassin else 0
        assassin = 2 * rank if self.surprise else rank // 3 if self.facing == "front" else rank
        return nonzero(Term("assassin", assassin), Term("precision", self._precision_steps))
