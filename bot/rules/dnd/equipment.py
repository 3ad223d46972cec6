"""Weapons, armour and shields, as `data/` declares them and as an item keeps their figures."""

from typing import Annotated

from pydantic import Field

from bot.rules.common.track import DamageType
from bot.rules.dnd.benefits import Benefits
from bot.rules.dnd.classes import CombatSkill
from bot.rules.modifiers import Words
from bot.rules.names import Data, Named

_Small = Annotated[int, Field(ge=0, le=20)]
_Treasure = Annotated[int, Field(ge=0, le=5)]


class GearStats(Data):
    modifiers: Benefits = ()
    """While it is worn or in hand."""


class WeaponStats(GearStats):
    dice: _Small
    type: DamageType = "lethal"
    size: _Small = 2
    skill: CombatSkill = "weaponry"
    again: int = Field(default=10, ge=8, le=10)
    two_handed: bool = False
    strength: _Small | None = None
    range: int | None = Field(default=None, ge=1, le=1000)
    """Short range, in yards."""
    reload: _Small = 0
    """In actions."""
    tags: Words = ()
    natural: bool = False
    """Teeth or claws, which are never drawn, thrown, dropped or too heavy."""

    @property
    def small(self) -> bool:
        return self.size <= 1

    @property
    def least_strength(self) -> int:
        usual = {"archery": self.dice, "firearms": 0}.get(self.skill, self.size * (not self.natural))
        return usual if self.strength is None else self.strength

    @property
    def ranged(self) -> bool:
        return self.skill in ("archery", "firearms")


class ShieldStats(GearStats):
    stops: _Small
    treasure: _Treasure = 0
    enchanted: bool = False


class ArmourStats(ShieldStats):
    dice: _Small
    speed: int = Field(default=0, ge=-20, le=0)
    halves_speed: bool = False


class Weapon(WeaponStats, Named):
    pass


class Armour(ArmourStats, Named):
    pass


class Shield(ShieldStats, Named):
    pass
