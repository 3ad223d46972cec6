"""What a step can cause."""

from collections.abc import Callable, Iterable, Mapping
from types import MappingProxyType

from bot.rules.bearing import ward_against
from bot.rules.common.gear import weapons_in_hand
from bot.rules.dq import close_combat, facts, footwork, keywords, loading
from bot.rules.dq.actions import stop_evading
from bot.rules.dq.character import CLOSE_COMBAT, STUNNED, DqFigure, armour, dexterity, is_dead, is_down
from bot.rules.dq.gear import wielded
from bot.rules.dq.percentile import D100
from bot.rules.facts import Facts
from bot.rules.moves import Table
from bot.rules.sheet import Item, Place
from bot.rules.terms import total

Deed = Callable[[Table[DqFigure], DqFigure, DqFigure | None], Facts]
_PROTECTION_RENT = 2


def _die(table: Table[DqFigure], figure: DqFigure, _by: DqFigure | None) -> Facts:
    figure.state.endurance = 0
    yield facts.Befell(figure.who, "death")
    if figure.has(CLOSE_COMBAT):
        yield from close_combat.leave(table, figure)


def _stun(_table: Table[DqFigure], figure: DqFigure, _by: DqFigure | None) -> Facts:
    if ward := ward_against(figure, [STUNNED]):
        yield ward
    elif not is_down(figure):
        figure.state.stunned = True
        stop_evading(figure)
        yield facts.Befell(figure.who, "stun")


def _fall(_table: Table[DqFigure], figure: DqFigure, _by: DqFigure | None) -> Facts:
    if figure.state.stance != "helpless":
        figure.state.stance = "prone"
    yield facts.Befell(figure.who, "fall")


def _lose_pulse(_table: Table[DqFigure], figure: DqFigure, _by: DqFigure | None) -> Facts:
    figure.turn.lost = True
    yield facts.Befell(figure.who, "lost pulse")


def _in_hands(figure: DqFigure) -> list[Item]:
    return [item for item in figure.sheet.gear if item.place in (Place.MAIN_HAND, Place.OFF_HAND)]


def _drop(figure: DqFigure, items: Iterable[Item]) -> Facts:
    if dropped := list(items):
        for item in dropped:
            item.place = None
        yield facts.Dropped(figure.who, [item.label for item in dropped])


def _drop_from(hand: Place) -> Deed:
    return lambda _table, figure, _by: _drop(
        figure, (item for item in _in_hands(figure) if item.place is hand or item.two_handed)
    )


def _disarm(_table: Table[DqFigure], figure: DqFigure, _by: DqFigure | None) -> Facts:
    return _drop(figure, (weapons_in_hand(figure) or _in_hands(figure))[:1])


def loosen_grip(table: Table[DqFigure], figure: DqFigure, _by: DqFigure | None) -> Facts:
    if _in_hands(figure) and not is_down(figure):
        chance, roll = 3 * total(dexterity(figure)), table.roll_die(D100)
        yield facts.GripTested(figure.who, roll, chance, roll <= chance)
        yield from _drop(figure, _in_hands(figure) if roll > chance else ())


def _rend(_table: Table[DqFigure], figure: DqFigure, _by: DqFigure | None) -> Facts:
    worn, protection = figure.sheet.held(Place.BODY), armour(figure).protection
    if worn and protection:
        left = max(0, protection - _PROTECTION_RENT)
        worn.stats = {**worn.stats, "protection": left}
        yield facts.ArmourRent(figure.who, left)


def _come_to_grips(_table: Table[DqFigure], figure: DqFigure, _by: DqFigure | None) -> Facts:
    stop_evading(figure)
    return _drop(figure, (item for item in _in_hands(figure) if "c" not in wielded(figure, item).stats.use))


def _break_away(table: Table[DqFigure], figure: DqFigure, _by: DqFigure | None) -> Facts:
    yield facts.Befell(figure.who, "break away")
    yield from close_combat.leave(table, figure)
    yield from footwork.leave_hex(table, figure)


def _revive(_table: Table[DqFigure], figure: DqFigure, _by: DqFigure | None) -> Facts:
    if is_dead(figure):
        figure.sheet.traits["en"] = max(1, figure.rating("en") - 1)
        figure.state.endurance = 1
        yield facts.Befell(figure.who, "revival")


DEEDS: Mapping[str, Deed] = MappingProxyType(
    {
        keywords.DEATH: _die,
        keywords.STUN: _stun,
        keywords.FALL: _fall,
        keywords.LOST_PULSE: _lose_pulse,
        keywords.DISARM: _disarm,
        keywords.DROP_MAIN: _drop_from(Place.MAIN_HAND),
        keywords.DROP_OFF: _drop_from(Place.OFF_HAND),
        keywords.LOOSEN_GRIP: loosen_grip,
        keywords.REND: _rend,
        keywords.COME_TO_GRIPS: _come_to_grips,
        keywords.BREAK_AWAY: _break_away,
        keywords.LOAD: lambda _table, figure, _by: loading.load(figure),
        keywords.REVIVAL: _revive,
    }
)
