"""Reading the manoeuvres of a strike, and what each asks of the weapon."""

import re
from collections.abc import Iterable, Sequence

from bot.errors import RefusalError
from bot.rules.dq import bodies
from bot.rules.dq.action_tables import Manoeuvre
from bot.rules.dq.character import DqFigure
from bot.rules.dq.defence import Reach
from bot.rules.dq.gear import Wielded, wielded
from bot.rules.names import by_any_name, match
from bot.rules.sheet import Place
from bot.text import listed, plain

REACHES = {"m": "melee", "r": "ranged attacks", "c": "close combat"}


def read(figure: DqFigure, typed: str | None) -> tuple[Manoeuvre, ...]:
    """`charge, starlight`."""
    if not typed:
        return ()
    names = filter(str.strip, re.split("[,;+]", plain(typed)))
    found = (_find(figure, name) for name in names)
    chosen = tuple({each.key: each for each in found}.values())
    for place, each in enumerate(chosen):
        if each.kind == "parry":
            raise RefusalError(f"{each.name} follows by itself for an evader: /dq stance evading.")
        for other in chosen[:place]:
            if clash(each, other):
                raise RefusalError(f"{other.name} and {each.name} don't go together. Choose one.")
    return chosen


def _find(figure: DqFigure, typed: str) -> Manoeuvre:
    own = match(typed, by_any_name(bodies.powers(figure)), lambda each: each.name)
    return own.action if own else figure.book.manoeuvres.find(typed, "manoeuvre", "See /help manoeuvres.")


def clash(one: Manoeuvre, other: Manoeuvre) -> bool:
    same_group = one.group is not None and one.group == other.group
    return same_group or "action" in (one.kind, other.kind) or (one.is_special and other.is_special)


def misfit(manoeuvre: Manoeuvre, weapon: Wielded, reach: Reach) -> str | None:
    """Why it can't be done with that weapon at that reach."""
    words = set(weapon.words)
    if reach[0] not in manoeuvre.use:
        return f"{manoeuvre.name} is for {listed((REACHES[use] for use in manoeuvre.use), 'or')}."
    if manoeuvre.weapons and words.isdisjoint(manoeuvre.weapons):
        return f"{manoeuvre.name} takes one of these, not {weapon.label}: {listed(manoeuvre.weapons, 'or')}."
    if not words.isdisjoint(manoeuvre.not_with):
        return f"{manoeuvre.name} can't be done with {weapon.label}."
    if (weapon.rank or 0) < manoeuvre.rank:
        return f"{manoeuvre.name} takes rank {manoeuvre.rank} with {weapon.label}."
    return None


def weapon_for(figure: DqFigure, manoeuvres: Sequence[Manoeuvre], usual: Wielded) -> Wielded:
    """The usual one, unless the manoeuvres call for what is in the off hand, or for bare hands."""
    wanted = [each.weapons for each in manoeuvres if each.weapons]
    if not wanted:
        return usual
    choices: Iterable[Wielded] = (
        usual,
        wielded(figure, figure.sheet.held(Place.OFF_HAND)),
        wielded(figure, None),
    )
    return next((each for each in choices if all(set(each.words) & set(words) for words in wanted)), usual)
