"""Which weapon strikes next, and whether the pulse has room for it."""

from bot.errors import RefusalError
from bot.rules.common.gear import weapons_in_hand
from bot.rules.dq import actions, bodies
from bot.rules.dq.character import CLOSE_COMBAT, ENTANGLED, USELESS_ARMS, DqFigure
from bot.rules.dq.gear import Wielded, choose_weapon, has_technique, wielded
from bot.rules.dq.loading import unloaded
from bot.rules.dq.stance import draw, free_hand
from bot.rules.dq.state import Activity
from bot.rules.facts import Facts
from bot.rules.moves import Table
from bot.rules.sheet import Item, Place


def next_weapon(figure: DqFigure, typed: str | None = None) -> Wielded:
    """The one meant. With Two Weapons, or a creature's several attacks, that is one yet to strike."""
    chosen = choose_weapon(figure, typed)
    if not typed and (left := bodies.attacks_left(figure)):
        fits = "c" in chosen.stats.use or not figure.has(CLOSE_COMBAT)
        comes_first = (
            chosen.item and fits and (not figure.turn.strikes or bodies.has_room_for(figure, chosen))
        )
        return chosen if comes_first else left[0]
    if not figure.turn.strikes:
        return chosen
    held = (
        wielded(figure, item) for item in weapons_in_hand(figure) if item.place is not figure.turn.struck_from
    )
    fitting = (weapon for weapon in held if not typed or weapon.label == chosen.label)
    return next((weapon for weapon in fitting if _has_second_strike(figure, weapon)), chosen)


def strike_barred_by(figure: DqFigure, weapon: Wielded) -> Activity | None:
    """What has spent the pulse, so far as a strike with this goes. A stowed one is drawn first."""
    turn = figure.turn
    if turn.strikes and not (_has_second_strike(figure, weapon) or bodies.has_room_for(figure, weapon)):
        return "strike"
    drawn = [*turn.drawn, weapon.label] if _stowed(weapon) else turn.drawn
    if drawn and not (weapon.label in drawn and has_technique(figure, weapon, "Quick Draw")):
        return "ready"
    return turn.spent_on or None


def is_off_handed(figure: DqFigure, weapon: Wielded) -> bool:
    """A shield is meant for that hand, and Two Weapons trains it."""
    if (
        weapon.natural
        or _hand(figure, weapon) is Place.MAIN_HAND
        or (weapon.item and weapon.item.kind == "shield")
    ):
        return False
    return not ("ambidextrous" in figure.sheet.details or has_technique(figure, weapon, "Two Weapons"))


def handicap(figure: DqFigure, weapon: Wielded) -> str | None:
    """Why its arms can't strike with this, whatever the pulse allows."""
    if figure.has(ENTANGLED):
        return f"{figure} is entangled. First: /dq act Get Free."
    if weapon.natural:
        return None
    hands = USELESS_ARMS if weapon.item and weapon.item.two_handed else [_hand(figure, weapon)]
    if effect := next(filter(None, (figure.has(USELESS_ARMS[hand]) for hand in hands)), None):
        return f"{effect.name} keeps {figure} from using {weapon.label}. Try the other hand: /gear equip."
    return None


def require_strike(table: Table[DqFigure], weapon: Wielded) -> None:
    if reason := handicap(table.actor, weapon):
        raise RefusalError(reason)
    if actions.is_bound_by_pulse(table) and unloaded(table.actor, weapon):
        raise RefusalError(f"{weapon.label} isn't loaded: /dq act Load. A GM can give the command for you.")
    barred_by = strike_barred_by(table.actor, weapon) if actions.is_bound_by_pulse(table) else None
    if barred_by == "strike" and table.actor.turn.struck_with:
        raise RefusalError(f"This pulse has no room for {weapon.label}. A GM can give the command for you.")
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


def take_strike(table: Table[DqFigure], weapon: Wielded, strikes: int = 1) -> Facts:
    """Use the actor's pulse, or one attack's share of it."""
    actor = table.actor
    spent = strike_barred_by(actor, weapon)
    if item := _stowed(weapon):
        yield draw(actor, item)
    yield from actions.extra_action(table, spent)
    bodies.note_strike(actor, weapon)
    actor.turn.strikes += strikes
    actor.turn.struck_from = _hand(actor, weapon)
    if bodies.attacks_left(actor):
        actions.stop_evading(actor)
    else:
        actions.finish_action(actor)


def _has_second_strike(figure: DqFigure, weapon: Wielded) -> bool:
    turn = figure.turn
    if turn.strikes != 1 or _hand(figure, weapon) is turn.struck_from:
        return False
    first = figure.sheet.held(turn.struck_from)
    paired = first is not None and wielded(figure, first).skill == weapon.skill
    return paired and has_technique(figure, weapon, "Two Weapons")


def _hand(figure: DqFigure, weapon: Wielded) -> Place:
    return (weapon.item.place if weapon.item else None) or free_hand(figure)


def _stowed(weapon: Wielded) -> Item | None:
    return weapon.item if weapon.item and weapon.item.place is None else None
