"""The powers that a creature is born with, and the rounds that some take to come back."""

from bot import limits
from bot.errors import RefusalError
from bot.rules import bearing
from bot.rules.common.pools import Pool
from bot.rules.dnd import actions
from bot.rules.dnd.character import DndFigure
from bot.rules.dnd.conditions import Tag
from bot.rules.dnd.powers import CreaturePower
from bot.rules.dnd.working import DndWorking
from bot.rules.facts import Facts
from bot.rules.modifiers import Effect
from bot.rules.moves import Table
from bot.text import fold, shorten


def powers(figure: DndFigure) -> list[CreaturePower]:
    creature = figure.book.creature_of(figure.sheet)
    return list(filter(None, map(figure.book.powers.get, creature.powers))) if creature else []


def named(figure: DndFigure, typed: str) -> CreaturePower | None:
    """By its whole name or an alias."""
    wanted = fold(typed)
    return next((each for each in powers(figure) if wanted in map(fold, (each.name, *each.aliases))), None)


def is_ready(figure: DndFigure, power: CreaturePower) -> bool:
    return not (figure.state.raging or figure.has(Tag.PINNED) or figure.has(_spent(power)))


def require_ready(figure: DndFigure, power: CreaturePower) -> None:
    actions.require_calm(figure, f"use {power.name}")
    if effect := figure.has(Tag.PINNED) or figure.has(_spent(power)):
        raise RefusalError(f"{figure} can't use that while {effect.name} lasts. /effect can lift it.")


def pool(figure: DndFigure, power: CreaturePower) -> Pool:
    return Pool([figure.term(power.name, DndWorking.worked_out(power.pool, figure))], [], [], None)


def spend(table: Table[DndFigure], power: CreaturePower) -> Facts:
    """Only a fight counts the rounds."""
    actor = table.actor
    if power.recharge and table.in_round(actor):
        spent = Effect(name=_spent(power), rounds=power.recharge, secret=actor.npc)
        yield from bearing.put_on(actor, spent, turn_has_come=True)


def _spent(power: CreaturePower) -> str:
    return shorten(f"Recharging {power.name}", limits.NAME)
