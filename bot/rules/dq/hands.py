"""Which weapon strikes next, and whether the pulse has room for it."""

from bot.errors import RefusalError
from bot.rules.common.gear import weapons_in_hand
from bot.rules.dq import actions
from bot.rules.dq.character import Activity, DqFigure
from bot.rules.dq.gear import Wielded, choose_weapon, has_technique, wielded
from bot.rules.dq.stance import draw
from bot.rules.facts import Facts
from bot.rules.moves import Table
from bot.rules.sheet import Item, Place


def next_weapon(figure: DqFigure, typed: str | None = None) -> Wielded:
    """The one meant. Between the strikes of Two Weapons, that is the one yet to strike, if it fits."""
    chosen = choose_weapon(figure, typed)
    held = (wielded(figure, item) for item in weapons_in_hand(figure))
    fitting = (weapon for weapon in held if not typed or weapon.label == chosen.label)
    return next((weapon for weapon in fitting if _has_second_strike(figure, weapon)), chosen)


def strike_barred_by(figure: DqFigure, weapon: Wielded) -> Activity | None:
    """What has spent the pulse, so far as a strike with this goes. A stowed one is drawn first."""
    turn = figure.turn
    if turn.strikes and not _has_second_strike(figure, weapon):
        return "strike"
    drawn = [*turn.drawn, weapon.label] if _stowed(weapon) else turn.drawn
    if drawn and not (weapon.label in drawn and has_technique(figure, weapon, "Quick Draw")):
        return "ready"
    return turn.spent_on or None


def require_strike(table: Table[DqFigure], weapon: Wielded) -> None:
    barred_by = strike_barred_by(table.actor, weapon) if actions.is_bound_by_pulse(table) else None
    if barred_by == "strike":
        raise RefusalError(
            "A pulse allows one strike, or with Two Weapons one for each hand. "
            "Wait for the next. A GM can give the command for you."
        )
    if barred_by == "ready":
        raise RefusalError(
            "Readying a weapon and striking in one pulse takes Quick Draw with that weapon. "
            "Ready it with /gear equip, and strike in the next. A GM can give the command for you."
        )


def take_strike(table: Table[DqFigure], weapon: Wielded) -> Facts:
    """Use the actor's pulse, or one hand's share of it."""
    actor = table.actor
    spent = strike_barred_by(actor, weapon)
    if item := _stowed(weapon):
        yield draw(actor, item)
    yield from actions.extra_action(table, spent)
    actor.turn.strikes += 1
    actor.turn.struck_from = _hand(weapon)
    actions.finish_action(actor)


def _has_second_strike(figure: DqFigure, weapon: Wielded) -> bool:
    turn = figure.turn
    if turn.strikes != 1 or _hand(weapon) is turn.struck_from:
        return False
    first = figure.sheet.held(turn.struck_from)
    paired = first is not None and wielded(figure, first).skill == weapon.skill
    return paired and has_technique(figure, weapon, "Two Weapons")


def _hand(weapon: Wielded) -> Place:
    return (weapon.item.place if weapon.item else None) or Place.MAIN_HAND


def _stowed(weapon: Wielded) -> Item | None:
    return weapon.item if weapon.item and weapon.item.place is None else None
