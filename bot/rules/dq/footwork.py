"""How far a figure goes in a pulse, how much of that each action leaves, and the steps that actions take."""

from collections.abc import Collection, Iterable, Sequence

from bot.rules import sight
from bot.rules.dq import actions
from bot.rules.dq.character import CLOSE_COMBAT, DqFigure, agility, is_low, is_stunned, movement
from bot.rules.dq.gear import Wielded, ready_weapon
from bot.rules.dq.state import Activity
from bot.rules.facts import Facts
from bot.rules.hexes import Facing, Hex
from bot.rules.movement import Pace, Range
from bot.rules.moves import Table
from bot.rules.routes import Route
from bot.rules.terms import nonzero, total

_PASS = 2
_CLUMSY_AG, _NIMBLE_AG = 8, range(22, 26)


def _rate(figure: DqFigure) -> int:
    """Its TMR, or a quarter of that at a crawl."""
    tmr = 0 if figure.has(CLOSE_COMBAT) else movement(figure)
    return min(tmr, max(1, tmr // 4)) if is_low(figure) else tmr


def _adjusted(figure: DqFigure, hexes: int) -> int:
    modified = total(agility(figure))
    return min(_rate(figure), max(1, hexes + (modified in _NIMBLE_AG) - (modified <= _CLUMSY_AG)))


def stride(figure: DqFigure, activity: Activity, *, held: bool) -> int:
    """The most that it can move in a pulse that is spent on that. `held`: it began in a melee zone."""
    match activity:
        case "strike" | "evade":
            return _adjusted(figure, 1 if held else _rate(figure) // 2)
        case "pass" | "ready":
            return _adjusted(figure, 1 if held else _PASS)
        case "move":
            return _adjusted(figure, 1) if held else _rate(figure)
    return 0


def strike_stride(figure: DqFigure, weapon: Wielded, *, ranged: bool, held: bool, engaged: bool) -> int:
    if ranged:
        return stride(figure, "pass", held=held) if "crossbow" in weapon.skill else 0
    if not engaged and {"pole", "shield"}.intersection(weapon.words):
        return _adjusted(figure, _rate(figure))
    return stride(figure, "strike", held=held)


def allows(figure: DqFigure, activity: Activity) -> bool:
    """It hasn't already moved too far for that."""
    spot = figure.spot
    return not (spot and spot.moved and spot.moved > stride(figure, activity, held=spot.held))


def allows_strike(figure: DqFigure, weapon: Wielded) -> bool:
    spot, ranged = figure.spot, weapon.stats.only_ranged
    if not (spot and spot.moved) or figure.has(CLOSE_COMBAT):
        return True
    return spot.moved <= strike_stride(figure, weapon, ranged=ranged, held=spot.held, engaged=spot.held)


def pace(figure: DqFigure, held: bool) -> Pace:
    if not actions.can_act(figure) or is_stunned(figure) or figure.turn.planted:
        return Pace(0, 0)
    spent, tmr, rate = actions.spent_on(figure), movement(figure), _rate(figure)
    full = stride(figure, spent or "move", held=held)
    striking = strike_stride(figure, ready_weapon(figure), ranged=False, held=held, engaged=held)
    limit = figure.term("melee zone" if held else "action taken", full - rate)
    terms = [figure.term("TMR", tmr), *nonzero(figure.term("on the ground", rate - tmr), limit)]
    return Pace(full if spent else striking, full, terms)


def run(figure: DqFigure) -> tuple[()]:
    figure.turn.spent_on = "move"
    actions.finish_action(figure)
    return ()


def pays_to_leave(figure: DqFigure) -> bool:
    return actions.can_act(figure) and not actions.spent_on(figure)


def is_in_close_combat(figure: DqFigure) -> bool:
    return figure.has(CLOSE_COMBAT) is not None


def is_held(table: Table[DqFigure]) -> bool:
    return bool(table.battlefield and table.actor.spot and table.battlefield.is_held(table.actor))


def was_engaged(table: Table[DqFigure]) -> bool:
    """The actor began this pulse's movement next to a foe."""
    actor, spot = table.actor, table.actor.spot
    if not (table.battlefield and spot):
        return False
    start = spot.trail[0] if spot.moved and spot.trail else spot.hex
    near = table.battlefield.met_by(actor, beside=start)
    return spot.held or any(actor.opposes(other) for other, _ in near)


def paced(table: Table[DqFigure], activity: Activity, wanted: Range | None = None) -> Range:
    """That range, or else arm's length, with the movement that the activity allows."""
    return (wanted or Range())._replace(stride=stride(table.actor, activity, held=is_held(table)))


def facing_all(figure: DqFigure, others: Sequence[DqFigure], sides: Collection[int]) -> Facing | None:
    """The least turn that has them all on those sides, if any does."""
    spot, places = figure.spot, [each.spot.hex for each in others if each.spot and not each.hidden]
    if spot is None:
        return None
    turned = (spot.model_copy(update={"facing": spot.facing.turned(by)}) for by in (0, 1, -1, 2, -2, 3))
    return next((e.facing for e in turned if all(sight.side_of(e, place) in sides for place in places)), None)


def enter_hex(table: Table[DqFigure], figure: DqFigure, foe: DqFigure) -> Facts:
    if foe.spot and not foe.hidden:
        yield from _step(table, figure, foe.spot.hex)


def step_back(table: Table[DqFigure], figure: DqFigure) -> Facts:
    """Into a free rear hex, without turning."""
    if (spot := figure.spot) and _rate(figure):
        yield from _step_aside(table, figure, (spot.hex.step(spot.facing.turned(by)) for by in sight.REAR))


def leave_hex(table: Table[DqFigure], figure: DqFigure) -> Facts:
    if spot := figure.spot:
        sides = (*sight.REAR, *sorted(sight.FRONT))
        yield from _step_aside(table, figure, (spot.hex.step(spot.facing.turned(by)) for by in sides))


def _step_aside(table: Table[DqFigure], figure: DqFigure, places: Iterable[Hex]) -> Facts:
    """To the first of those that is free, and outside every melee zone if any is."""
    if table.battlefield:
        going = table.battlefield.going(figure)
        if free := list(filter(going.is_free, places)):
            yield from _step(table, figure, min(free, key=lambda each: each in going.halts))


def _step(table: Table[DqFigure], figure: DqFigure, place: Hex) -> Facts:
    """It is part of an action, so it costs nothing of any that is still to come."""
    if table.battlefield and (spot := figure.spot) and spot.hex != place:
        yield table.battlefield.walk(figure, Route(place, 1, Route(spot.hex)), spot.facing)
        if actions.spent_on(figure):
            figure.turn.planted = True
        else:
            spot.rest()
