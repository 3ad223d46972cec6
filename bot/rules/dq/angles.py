"""Front and rear on a map, and the melee zone."""

from collections.abc import Collection
from types import MappingProxyType

from bot.rules import sight
from bot.rules.dq.character import CLOSE_COMBAT, ENTANGLED, DqFigure
from bot.rules.dq.defence import Facing, is_open
from bot.rules.dq.gear import Wielded, has_technique, natural_weapons, ready_weapon
from bot.rules.dq.switches import FLANK_HEXES

_REAR_STRIKES = MappingProxyType(
    {
        "Rear Strike All": frozenset(sight.ALL_ROUND),
        "Rear Strike Two": sight.FRONT | {sight.REAR_RIGHT, sight.REAR_LEFT},
        "Rear Strike One": sight.FRONT | {sight.REAR_RIGHT},
    }
)
"""The sides that each makes frontal, the best first."""


def front_sides(figure: DqFigure, weapon: Wielded) -> Collection[int]:
    known = (sides for name, sides in _REAR_STRIKES.items() if has_technique(figure, weapon, name))
    return next(known, sight.FRONT)


def zone(figure: DqFigure) -> Collection[int]:
    weapon = ready_weapon(figure)
    hampered = is_open(figure) or figure.has(CLOSE_COMBAT) or figure.has(ENTANGLED)
    armed = "m" in weapon.stats.use or any("m" in each.stats.use for each in natural_weapons(figure))
    return () if hampered or not armed else front_sides(figure, weapon)


def side_struck(attacker: DqFigure, target: DqFigure) -> int | None:
    """None off a map, and for a hidden target."""
    if attacker.spot and target.spot and not target.hidden:
        return sight.side_of(target.spot, attacker.spot.hex)
    return None


def facing_at(target: DqFigure, side: int | None) -> Facing:
    if side is None or side in front_sides(target, ready_weapon(target)):
        return "front"
    return "flank" if side != sight.BEHIND and target.house[FLANK_HEXES] else "rear"


def is_unguarded(attacker: DqFigure, target: DqFigure) -> bool:
    """The map puts the attacker outside the target's melee zone."""
    side = side_struck(attacker, target)
    return side is not None and side not in zone(target)
