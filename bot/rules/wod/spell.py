"""A spell as it is about to be cast: its spheres, what it does, and how far its successes go."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from bot import limits
from bot.errors import RefusalError
from bot.reading.trait_text import Unreadable, read_clauses
from bot.rules.movement import IN_SIGHT, Range
from bot.rules.moves import Table
from bot.rules.names import unknown
from bot.rules.powers.durations import Duration
from bot.rules.powers.steps import Afflict, Damage, Heal, PowerStep
from bot.rules.terms import Term
from bot.rules.wod.blow import Blow
from bot.rules.wod.character import WodFigure
from bot.rules.wod.health import ALL_BUT_AGGRAVATED
from bot.rules.wod.powers import DURATIONS, STRENGTH, Lasts, Magic, Purpose, Rote, SpellEffect, Vulgarity
from bot.rules.wod.ranges import power_range
from bot.rules.wod.resisting import WodWorking
from bot.text import checked, listed, quoted

_JOINERS = re.compile(r"[+/&]|\band\b", re.IGNORECASE)
_EXAMPLE = "Give each sphere and the level used: forces 3, prime 2."
_SPANS: Mapping[Lasts, Duration | None] = {
    "turn": Duration("1 round"),
    "scene": Duration("scene"),
    "day": Duration("1 day"),
    "story": None,
}
_PRIME_TO_AGGRAVATE = {"prime": 2}


class Extent(NamedTuple):
    strength: int
    targets: int
    lasts: Lasts


@dataclass(frozen=True)
class Spell:
    caster: WodFigure
    levels: Mapping[str, int]
    """By each sphere's key."""
    rote: Rote | None
    purpose: Purpose | None
    vulgarity: Vulgarity
    lasts: Lasts
    aggravated: bool

    @property
    def spheres(self) -> list[Term]:
        return [self.caster.trait(key)._replace(value=level) for key, level in self.levels.items()]

    @property
    def highest(self) -> Term:
        return max(self.spheres, key=lambda sphere: sphere.value)

    @property
    def values(self) -> dict[str, int]:
        return {**self.levels, "spheres": len(self.levels)}

    @property
    def power(self) -> Magic | None:
        """None if it is narrated."""
        if self.purpose is None:
            return self.rote if self.rote and self.rote.steps else None
        return effect_for(self.caster, self.purpose, self.values)

    @property
    def most_targets(self) -> int:
        power = self.power
        if isinstance(power, SpellEffect) and not _reaches(self.levels, power.needs_for_another):
            return 0
        limiting = next(
            (each for each in (self.rote, power) if each and "targets" in each.model_fields_set), None
        )
        if limiting is None:
            return limits.POWER_TARGETS
        return WodWorking(steps=(), values=self.values).most_targets(limiting, self.caster)

    def range(self, table: Table[WodFigure]) -> Range | None:
        """A rote's own comes before its effect's. With Correspondence, only an area has to be in sight."""
        measured = next(
            (each for each in (self.rote, self.power) if each and (each.range or each.area)), None
        )
        wanted = (
            power_range(table, WodWorking(steps=(), values=self.values), measured) if measured else IN_SIGHT
        )
        return None if "correspondence" in self.levels and not wanted.area else wanted

    def check(self, *, on_another: bool) -> None:
        power = self.power
        if self.purpose and power is None:
            raise RefusalError(f"This server has no {self.purpose} effect for those spheres.")
        if isinstance(power, SpellEffect):
            self._require(power.needs, power.name)
            self._require(power.needs_for_another if on_another else {}, f"{power.name} for another")
        if self.aggravated:
            if not (power and power.deals_damage):
                raise RefusalError("Only damage can be aggravated. Choose that effect.")
            self._require(_PRIME_TO_AGGRAVATE, "Aggravated damage")
        if power and self.lasts != "turn" and all(step.lasts for step in power.effects):
            raise RefusalError("That effect can't be drawn out. Leave out lasts.")

    def _require(self, needs: Mapping[str, int], what: str) -> None:
        if not _reaches(self.levels, needs):
            wanted = listed(f"{key.capitalize()} {level}" for key, level in needs.items())
            raise RefusalError(f"{what} takes {wanted} among the spheres used.")

    def extent(self, spare: int, targets: int) -> Extent:
        """What the successes beyond those needed buy. Targets are given up before time is."""
        steps = min(DURATIONS.index(self.lasts), spare)
        further = min(max(targets - 1, 0), spare - steps)
        return Extent(1 + spare - steps - further, 1 + further, DURATIONS[steps])

    def working(self, power: Magic, extent: Extent, *, in_round: bool) -> WodWorking:
        steps = tuple(self._fitted(step, extent.lasts, in_round=in_round) for step in power.steps)
        return WodWorking(steps=steps, values={**self.values, STRENGTH: extent.strength})

    def blow(self, power: Magic, extent: Extent, *, in_round: bool) -> Blow:
        return Blow(
            successes=extent.strength,
            needed=1,
            damage=[],
            type="lethal",
            delivery="missile" if power.dodged else "direct",
            harmless=True,
            spheres=tuple(self.levels),
            working=self.working(power, extent, in_round=in_round),
        )

    def _fitted(self, step: PowerStep, lasts: Lasts, *, in_round: bool) -> PowerStep:
        match step:
            case Damage(on="target") if self.aggravated:
                return step.model_copy(update={"type": "aggravated"})
            case Heal(type=None) if self.vulgarity == "coincidental":
                return step.model_copy(update={"type": ALL_BUT_AGGRAVATED})
            case Afflict(lasts=None):
                # Outside a fight no rounds pass, and a turn is the bearer's next move.
                moves = ("roll", "attack", "cast") if lasts == "turn" and not in_round else ()
                return step.model_copy(update={"lasts": _SPANS[lasts], "ends_on": (*step.ends_on, *moves)})
        return step


def effect_for(caster: WodFigure, purpose: Purpose, values: Mapping[str, int]) -> SpellEffect | None:
    kin = [each for each in caster.book.effects if each.effect == purpose]
    special = [each for each in kin if WodWorking.worked_out(each.only, caster, **values) > 0]
    return next(reversed(special or [each for each in kin if not each.only]), None)


def _reaches(levels: Mapping[str, int], needs: Mapping[str, int]) -> bool:
    return all(levels.get(key, 0) >= level for key, level in needs.items())


def knows(caster: WodFigure, rote: Rote) -> bool:
    return _reaches(caster.sheet.traits, rote.spheres)


def read_spell(caster: WodFigure, typed: str) -> tuple[Rote | None, dict[str, int]]:
    """A rote's name, or spheres and their levels."""
    text = checked(typed, "An effect", limits.ROLL_TEXT)
    if rote := caster.book.rotes.exactly(text):
        return rote, {key: _within_reach(caster, key, level) for key, level in rote.spheres.items()}
    levels: dict[str, int] = {}
    for clause in read_clauses(_JOINERS.sub(",", text)):
        if isinstance(clause, Unreadable) or clause.specialty:
            raise RefusalError(f"I can't read {quoted(typed)}. {_EXAMPLE}")
        if clause.number is None and not caster.book.spheres.match(clause.name):
            names = [*caster.book.spheres.names, *caster.book.rotes.names]
            raise unknown(clause.name, "sphere or rote", names, _EXAMPLE)
        key = caster.book.spheres.find(clause.name, "sphere", _EXAMPLE).key
        levels[key] = max(_within_reach(caster, key, clause.number), levels.get(key, 0))
    if not levels:
        raise RefusalError(_EXAMPLE)
    return None, levels


def _within_reach(caster: WodFigure, key: str, level: int | None) -> int:
    name, known, _ = caster.trait(key)
    if not known:
        raise RefusalError(f"{caster} has no dots in {name}, and needs every sphere of the effect.")
    if level is None or level < 1:
        raise RefusalError(f"Say which level of {name} the effect uses: {key} {known}.")
    if level > known:
        raise RefusalError(f"{caster} has {name} {known}, and the effect needs {level}.")
    return level
