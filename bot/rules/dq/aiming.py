"""What a map says of a strike: how near it has to be, and the circumstances that nobody need type."""

from collections.abc import Iterator, Sequence

from bot.errors import RefusalError
from bot.rules.dq import angles, footwork, manoeuvres
from bot.rules.dq.action_tables import Manoeuvre
from bot.rules.dq.character import DqFigure, is_low
from bot.rules.dq.defence import Reach
from bot.rules.dq.gear import Wielded, listing
from bot.rules.hexes import Facing
from bot.rules.movement import IN_SIGHT, Range
from bot.rules.moves import Table

CHARGE, COVER, MOVING_TARGET = "charge", "cover", "moving target"
FOUND_BY_THE_MAP = (CHARGE, COVER, MOVING_TARGET, "close from behind")
"""Manoeuvres that aren't offered there."""


def range_of(table: Table[DqFigure], weapon: Wielded, reach: Reach, chosen: Sequence[Manoeuvre]) -> Range:
    attacker, ranged = table.actor, reach == "ranged"
    held, engaged = footwork.is_held(table), footwork.was_engaged(table)
    stride = footwork.strike_stride(attacker, weapon, ranged=ranged, held=held, engaged=engaged)
    if any(each.steps_back for each in chosen):
        stride = 0
    if ranged:
        return Range(weapon.stats.range or IN_SIGHT.hexes, stride)
    entry = listing(attacker, weapon)
    return Range(entry.reach if entry else 1, stride, angles.front_sides(attacker, weapon))


def is_charging(table: Table[DqFigure]) -> bool:
    spot = table.actor.spot
    return bool(spot and spot.moved) and not (is_low(table.actor) or footwork.was_engaged(table))


def circumstances(
    table: Table[DqFigure], target: DqFigure, weapon: Wielded, reach: Reach, chosen: Sequence[Manoeuvre]
) -> Iterator[Manoeuvre]:
    """Those that hold, and go with what was typed."""
    attacker = table.actor
    if attacker.spot is None:
        return
    seen = table.sighting(attacker, target)
    holds = {
        CHARGE: is_charging(table),
        COVER: seen and seen.cover,
        MOVING_TARGET: seen and target.spot and target.spot.moved,
    }
    for found in filter(None, (attacker.book.manoeuvres.get(name) for name in holds if holds[name])):
        clashes = any(found.key == each.key or manoeuvres.clash(found, each) for each in chosen)
        if not (clashes or found.kind == "action" or manoeuvres.misfit(found, weapon, reach)):
            yield found


def facing_for_sweep(table: Table[DqFigure], weapon: Wielded) -> Facing:
    attacker = table.actor
    facing = footwork.facing_all(attacker, table.targets, angles.front_sides(attacker, weapon))
    if facing is None:
        raise RefusalError(f"{attacker} can't face all of those at once. Choose foes in adjoining hexes.")
    return facing
