"""Setting figures out on the map: each side abreast at its own edge, facing the middle."""

from collections.abc import Sequence

from bot.rules.figure import FOES, PARTY, AnyFigure
from bot.rules.ground import Ground, Spot
from bot.rules.hexes import Hex

_APART = 8
"""The rows between the party and its foes, where the map has room."""
_DEPTH_WEIGHT = 3
"""A rank is filled this much wider than it is deep."""


def spots(ground: Ground, figures: Sequence[AnyFigure]) -> dict[str, Spot]:
    """For those who have none. Those in sight go where they would if the hidden weren't there."""
    placed: dict[str, Spot] = {}
    for figure in sorted((each for each in figures if each.spot is None), key=lambda each: each.hidden):
        others = (each for each in figures if figure.hidden or not each.hidden)
        taken = {spot.hex for each in others if (spot := each.spot or placed.get(each.id))}
        placed[figure.id] = _spot(ground, figure.allegiance, taken)
    return placed


def _spot(ground: Ground, side: str, taken: set[Hex]) -> Spot:
    columns, rows = ground.size
    middle, top = columns // 2, max(0, (rows - 1 - _APART) // 2)
    party = ground.entrance or Hex.at(middle, min(rows - 1, top + _APART))
    foes, third = Hex.at(middle, top), Hex.at(max(0, middle - _APART), rows // 2)
    anchor = {PARTY: party, FOES: foes}.get(side, third)

    def remoteness(place: Hex) -> tuple[bool, int]:
        across, deep = abs(place.column - anchor.column), abs(place.row - anchor.row)
        return place in taken, across + _DEPTH_WEIGHT * deep

    place = min(ground.costs, key=remoteness, default=anchor)
    return Spot(hex=place, facing=anchor.side_toward(foes if side == PARTY else party))
