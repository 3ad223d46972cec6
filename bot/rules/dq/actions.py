"""Whether a figure can act, and the one action that each pulse of a fight gives it."""

from bot.errors import RefusalError
from bot.rules.common.attacks import cannot_act
from bot.rules.dq.character import (
    AMNESIA,
    HELPLESS,
    IDLE,
    QUICKENED,
    Activity,
    DqFigure,
    is_dead,
    is_down,
    is_helpless,
    is_stunned,
)
from bot.rules.dq.facts import ExtraAction
from bot.rules.facts import Facts
from bot.rules.moves import Table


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
    return not (is_down(figure) or is_helpless(figure) or figure.has(IDLE) or figure.turn.lost)


def require_memory(figure: DqFigure) -> None:
    if effect := figure.has(AMNESIA):
        raise RefusalError(f"{figure} remembers no magic until {effect.name} ends.")


def is_bound_by_pulse(table: Table[DqFigure]) -> bool:
    """A GM can give any figure a further action."""
    return table.in_round(table.actor) and not table.by_gm


def require_pulse(table: Table[DqFigure]) -> None:
    if table.actor.turn.tried_to_recover and is_bound_by_pulse(table):
        raise RefusalError(f"{table.actor} has spent this pulse recovering from a stun. Wait for the next.")
    if table.actor.turn.lost and is_bound_by_pulse(table):
        raise RefusalError(f"{table.actor} loses this pulse. Wait for the next.")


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
    """A quickened figure's first action leaves it a second."""
    stop_evading(figure)
    turn = figure.turn
    if figure.has(QUICKENED) and not turn.acted_twice:
        turn.acted_twice, turn.strikes, turn.casts, turn.spent_on, turn.drawn = True, 0, 0, "", []


def stop_evading(figure: DqFigure) -> None:
    if figure.state.stance == "evading":
        figure.state.stance = "standing"
