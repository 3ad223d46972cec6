"""Whether a figure can act, and the one action that each pulse of a fight gives it."""

from bot.errors import RefusalError
from bot.rules.common.attacks import cannot_act
from bot.rules.dq.character import DqFigure, is_dead, is_down
from bot.rules.moves import Table

STRIKING, READYING, RECOVERING = "striking", "readying a weapon", "recovering from a stun"


def require_conscious(figure: DqFigure) -> None:
    if is_down(figure):
        raise cannot_act(figure, "dead" if is_dead(figure) else "unconscious")


def require_able(figure: DqFigure) -> None:
    require_conscious(figure)
    if figure.state.stunned:
        raise RefusalError(f"{figure} is stunned, and can only try to recover: /dq roll unstun.")
    if figure.state.stance == "helpless":
        raise RefusalError(f"{figure} is helpless. Once free, use /dq stance standing.")


def spent_on(figure: DqFigure) -> str:
    """What it has done with this pulse, if anything."""
    turn = figure.turn
    return turn.spent_on or (STRIKING if turn.strikes else READYING if turn.drawn else "")


def further_action(table: Table[DqFigure], spent: str, forbidden: str = "") -> list[str]:
    """A note, if the pulse is already `spent`. A player is refused if the rules have `forbidden` it."""
    if not (spent and table.in_round(table.actor)):
        return []
    if table.actor.turn.tried_to_recover:
        forbidden = f"{table.actor} has spent this pulse {RECOVERING}. Wait for the next."
    if forbidden and not table.by_gm:
        raise RefusalError(forbidden)
    return [f"An extra action: this pulse was spent {spent}."]


def take_action(table: Table[DqFigure], doing: str) -> list[str]:
    """Use the actor's pulse, which ends any evading. Returns notes for the card."""
    actor = table.actor
    require_able(actor)
    notes = further_action(table, spent_on(actor))
    actor.turn.spent_on = doing
    stop_evading(actor)
    return notes


def stop_evading(figure: DqFigure) -> None:
    if figure.state.stance == "evading":
        figure.state.stance = "standing"
