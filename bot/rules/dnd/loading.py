"""Weapons that take turns to reload. Only a fight counts them."""

from bot.errors import RefusalError
from bot.rules import bearing
from bot.rules.dnd import actions
from bot.rules.dnd.benefits import To
from bot.rules.dnd.character import DndFigure, benefits
from bot.rules.dnd.conditions import Tag
from bot.rules.dnd.facts import Acts, Loading, ShotUnloaded
from bot.rules.dnd.gear import Wielded
from bot.rules.facts import Facts
from bot.rules.modifiers import Effect
from bot.rules.moves import Table
from bot.rules.terms import total

_TURNS = "turns"


def shoot(table: Table[DndFigure], weapon: Wielded) -> Facts:
    actor, stats = table.actor, weapon.stats
    turns = stats.reload and stats.reload + total(benefits(actor, To.RELOAD, {stats.skill}))
    if turns > 0 and table.in_round(actor) and any(weapon.item is each for each in actor.sheet.gear):
        if actor.has(Tag.UNLOADED):
            yield ShotUnloaded(actor.who)
        empty = Effect(name="Unloaded", tags=(Tag.UNLOADED,), until="fight", values={_TURNS: turns})
        list(bearing.put_on(actor, empty, turn_has_come=True))
        yield Loading(actor.who, turns)


def check_reload(table: Table[DndFigure]) -> None:
    if not table.actor.has(Tag.UNLOADED):
        raise RefusalError(f"{table.actor} has nothing to reload.")
    actions.require_action(table.actor)
    actions.require_calm(table.actor, "reload")


def reload(table: Table[DndFigure]) -> Facts:
    actor = table.actor
    yield Acts(actor.who, "Reloads")
    yield from actions.take_action(actor)
    if empty := actor.has(Tag.UNLOADED):
        left = empty.values[_TURNS] = empty.values.get(_TURNS, 1) - 1
        if left <= 0:
            bearing.end(actor, lambda effect: effect is empty)
        yield Loading(actor.who, left)
