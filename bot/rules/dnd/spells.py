"""What a spell's name means to a caster: a listed spell, its theme, a near miss, or one of its own."""

import difflib
import re
from collections.abc import Iterator
from typing import Literal

from bot import limits
from bot.rules.dnd import character, innate
from bot.rules.dnd.character import DndFigure
from bot.rules.dnd.powers import Spell
from bot.rules.powers.formulas import Formula
from bot.rules.powers.steps import Damage, Heal
from bot.text import fold, shorten

Purpose = Literal["damage", "heal", "none"]

_NEAR_MISS = 0.82
_SHORT_WORD = 6


def improvised(name: str, purpose: Purpose) -> Spell:
    successes = Formula("successes")
    steps = {"damage": (Damage(damage=successes),), "heal": (Heal(heal=successes),), "none": ()}
    return Spell(name=purpose, steps=steps[purpose]).model_copy(update={"name": name})


def remembered(caster: DndFigure) -> list[str]:
    """Those that it last cast at someone, then the rest that have locked a slot."""
    return list(dict.fromkeys([*caster.state.attack_spells, *caster.state.spells]))


def theme_spell(caster: DndFigure) -> Spell | None:
    """What a themed caster can always do. A theme that isn't in the table deals plain damage."""
    if character.magic_kind(caster) != "themed":
        return None
    name = shorten(f"{caster.sheet.details.get('theme', 'themed')} magic", limits.NAME)
    theme = next(filter(None, map(caster.book.themes.exactly, _theme_words(caster))), None)
    return theme.model_copy(update={"name": name}) if theme else improvised(name, "damage")


def own_list(caster: DndFigure) -> Iterator[Spell]:
    """The wizards' list, or the spells of its theme."""
    kind = character.magic_kind(caster)
    if kind != "themed":
        return (spell for spell in caster.book.spells if kind and spell.wizard)
    words = _theme_words(caster)
    themes = {*words, *(theme.key for theme in map(caster.book.themes.exactly, words) if theme)}
    return (spell for spell in caster.book.spells if themes.intersection(spell.themes))


def near_miss(caster: DndFigure, typed: str) -> str | None:
    """The spell that was probably meant, if `typed` is none that the caster knows."""
    if caster.book.spells.exactly(typed) or innate.named(caster, typed):
        return None
    known = {fold(name): spell.name for spell in caster.book.spells for name in (*spell.aliases, spell.name)}
    theme = theme_spell(caster)
    known |= {fold(name): name for name in (*remembered(caster), *([theme.name] if theme else []))}
    known |= {fold(power.name): power.name for power in innate.powers(caster)}
    if fold(typed) in known:
        return None
    # Short words are often a letter apart by chance: Blight and Light.
    likely = [key for key in known if len(typed) > _SHORT_WORD or key[:1] == fold(typed)[:1]]
    return next((known[key] for key in difflib.get_close_matches(fold(typed), likely, 1, _NEAR_MISS)), None)


def locked_as(caster: DndFigure, spell: str) -> str | None:
    """The name under which it holds a slot, which may be an alias."""
    names = {fold(spell), *(map(fold, found.aliases) if (found := caster.book.spells.get(spell)) else ())}
    return next((each for each in caster.state.spells if fold(each) in names), None)


def needs_slot(caster: DndFigure, spell: str) -> bool:
    return character.magic_kind(caster) == "wizard" and not locked_as(caster, spell)


def free_slots(caster: DndFigure) -> int:
    return max(0, character.slots(caster) - len(caster.state.spells))


def _theme_words(caster: DndFigure) -> list[str]:
    """The whole theme, then each word of it: `fire and ice` is both."""
    theme = caster.sheet.details.get("theme", "")
    return [theme, *re.findall(r"\w+", theme)]
