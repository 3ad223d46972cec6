"""How far weapons and powers reach on a map, and the circumstances that it gives an attack."""

from collections.abc import Iterator

from bot.rules.movement import IN_SIGHT, Range
from bot.rules.moves import Table
from bot.rules.powers.tables import Power
from bot.rules.sight import Sighting
from bot.rules.wod.character import WodFigure
from bot.rules.wod.powers import HEX_YARDS, Position
from bot.rules.wod.tables import WeaponStats
from bot.rules.working import Working

_LONG_RANGE = 2


def weapon_range(weapon: WeaponStats) -> Range:
    """A gun that lists no range shoots as far as one can see."""
    if not weapon.ranged:
        return Range()
    return Range(max(1, _LONG_RANGE * weapon.range // HEX_YARDS) if weapon.range else IN_SIGHT.hexes)


def power_range(table: Table[WodFigure], working: Working[WodFigure], power: Power) -> Range:
    """One that lists no range reaches whatever its user can see."""
    listed = working.range(power, table) or IN_SIGHT
    return listed if power.range else listed._replace(hexes=IN_SIGHT.hexes)


def positions(seen: Sighting, weapon: WeaponStats) -> Iterator[Position]:
    if seen.angle != "front":
        yield seen.angle
    if seen.distance <= 1:
        yield "point blank"
    elif 0 < weapon.range < seen.distance * HEX_YARDS:
        yield "long range"
    if seen.cover:
        yield "cover"
