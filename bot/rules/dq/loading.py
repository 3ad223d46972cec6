"""A weapon that has been shot in a fight, and the pulses that it takes to load."""

from bot import limits
from bot.rules import bearing
from bot.rules.dq import facts
from bot.rules.dq.character import UNLOADED, DqFigure
from bot.rules.dq.gear import Wielded, listing, ready_weapon
from bot.rules.facts import Facts
from bot.rules.modifiers import Effect
from bot.text import shorten

_PULSES = "pulses"


def _name(weapon: Wielded) -> str:
    return shorten(f"Unloaded {weapon.label}", limits.NAME)


def unloaded(figure: DqFigure, weapon: Wielded) -> Effect | None:
    return figure.has(_name(weapon))


def unload(figure: DqFigure, weapon: Wielded) -> Facts:
    entry = listing(figure, weapon)
    if entry and entry.load:
        values = {_PULSES: entry.load}
        effect = Effect(name=_name(weapon), tags=(UNLOADED,), until="fight", values=values, secret=figure.npc)
        # The card tells of it in a note, and not as what came of the shot.
        list(bearing.put_on(figure, effect, turn_has_come=True))
        yield facts.Loading(figure.who, entry.load)


def load(figure: DqFigure) -> Facts:
    """One pulse's work, on the weapon in hand before any other."""
    effect = unloaded(figure, ready_weapon(figure)) or figure.has(UNLOADED)
    if effect is None:
        return
    left = effect.values[_PULSES] = max(0, effect.values.get(_PULSES, 1) - 1)
    if not left:
        bearing.end(figure, lambda other: other is effect)
    yield facts.Loading(figure.who, left)
