"""Whether a figure can act, and the one action that each pulse of a fight gives it."""

from bot.errors import RefusalError
from bot.rules import bearing
from bot.rules.common.attacks import cannot_act
from bot.rules.dq.character import (
    AMNESIA,
    CLOSE_COMBAT,
    ENTANGLED,
    HELPLESS,
    IDLE,
    MUTE,
    QUICKENED,
    UNTIL_NEXT_ACTION,
    DqFigure,
    agility,
    is_dead,
    is_down,
    is_helpless,
    is_stunned,
)
from bot.rules.dq.facts import ExtraAction
from bot.rules.dq.magic_tables import Spell
from bot.rules.dq.state import Activity
from bot.rules.facts import Facts
from bot.rules.modifiers import Effect
from bot.rules.moves import Table
from bot.rules.terms import total

_AG_FOR_TWO_ACTIONS = 26


def require_conscious(figure: DqFigure) -> None:
    if is_down(figure):
        raise cannot_act(figure, "dead" if is_dead(figure) else "unconscious")


def require_able(figure: DqFigure, *, stunned: bool | None = None) -> None:
    """`stunned` stands in for the sheet's, for a move that is about to change it."""
    require_conscious(figure)
    if is_stunned(figure) if stunned is None else stunned:
        raise RefusalError(f"{figure} is stunned, and can only try to recover: /dq roll unstun.")
    if figure.state.stance == "helpless":
        raise RefusalError(f"{figure} is helpless. Once free, use /dq stance standing.")
    if effect := figure.has(HELPLESS) or figure.has(IDLE):
        raise RefusalError(f"{figure} can't act until {effect.name} ends, or is lifted with /effect.")


def can_act(figure: DqFigure) -> bool:
    """Whether its turn offers anything, if only a try at recovering."""
    unable = is_down(figure) or is_helpless(figure) or figure.has(IDLE)
    return not (unable or figure.turn.lost or _has_withdrawn(figure))


def _has_withdrawn(figure: DqFigure) -> bool:
    """It has stepped out of a melee zone, which is all that its pulse allows."""
    return bool(figure.spot and figure.spot.held and not figure.spot.halted)


def require_memory(figure: DqFigure) -> None:
    if effect := figure.has(AMNESIA):
        raise RefusalError(f"{figure} remembers no magic until {effect.name} ends.")


def hindrance(figure: DqFigure, spell: Spell) -> Effect | None:
    """What keeps it from casting that. A talent needs neither words nor hands."""
    barring = () if spell.kind == "talent" else (CLOSE_COMBAT, ENTANGLED, MUTE)
    return next(filter(None, map(figure.has, barring)), None)


def is_bound_by_pulse(table: Table[DqFigure]) -> bool:
    """A GM can give any figure a further action."""
    return table.in_round(table.actor) and not table.by_gm


def require_pulse(table: Table[DqFigure]) -> None:
    if table.actor.turn.tried_to_recover and is_bound_by_pulse(table):
        raise RefusalError(f"{table.actor} has spent this pulse recovering from a stun. Wait for the next.")
    if table.actor.turn.lost and is_bound_by_pulse(table):
        raise RefusalError(f"{table.actor} loses this pulse. Wait for the next.")
    if _has_withdrawn(table.actor) and is_bound_by_pulse(table):
        raise RefusalError("Leaving a melee zone takes the pulse. To strike as you go, use Withdraw.")


def require_cast(table: Table[DqFigure]) -> None:
    require_action(table)
    if table.actor.turn.casts and is_bound_by_pulse(table):
        raise RefusalError("A pulse allows one cast. Wait for the next. A GM can give the command for you.")


def require_action(table: Table[DqFigure]) -> None:
    require_able(table.actor)
    require_pulse(table)


def spent_on(figure: DqFigure) -> Activity | None:
    """What it has done with this pulse, if anything."""
    turn = figure.turn
    return turn.spent_on or ("strike" if turn.strikes else "ready" if turn.drawn else None)


def extra_action(table: Table[DqFigure], spent: Activity | None) -> Facts:
    if spent and table.in_round(table.actor):
        yield ExtraAction(table.actor.who, spent)


def take_action(table: Table[DqFigure], activity: Activity) -> Facts:
    """Use the actor's pulse, which ends any evading."""
    actor = table.actor
    yield from extra_action(table, spent_on(actor))
    actor.turn.spent_on = activity
    actor.turn.casts += activity in ("cast", "prepare", "use")
    finish_action(actor)


def finish_action(figure: DqFigure) -> None:
    """A quickened figure's first action leaves it a second. So does a very agile one's, without magic."""
    stop_evading(figure)
    turn, quickened = figure.turn, figure.has(QUICKENED)
    if turn.acted_twice:
        return
    if quickened or (not turn.casts and total(agility(figure)) >= _AG_FOR_TWO_ACTIONS):
        turn.acted_twice, turn.strikes, turn.spent_on, turn.drawn = True, 0, "", []
        turn.struck_with, turn.planted = [], False
        turn.casts = 0 if quickened else 1
        if figure.spot:
            figure.spot.rest()


def stop_evading(figure: DqFigure) -> None:
    """A guarded withdrawal ends as evading does."""
    if figure.state.stance == "evading":
        figure.state.stance = "standing"
    bearing.end(figure, lambda effect: UNTIL_NEXT_ACTION in effect.tags)
