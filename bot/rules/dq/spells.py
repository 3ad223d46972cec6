"""Which spells a figure knows, and its chance with each."""

import re
from collections.abc import Iterable

from bot.errors import RefusalError
from bot.rules.common.gear import weapons_in_hand
from bot.rules.dq import magic_facts
from bot.rules.dq.character import AVERAGE_STAT, DqFigure, armour, college, rating
from bot.rules.dq.magic_tables import Spell
from bot.rules.dq.sorcery import Sorcery
from bot.rules.facts import Facts
from bot.rules.names import match, unknown
from bot.rules.terms import Term, nonzero
from bot.text import fold, listed, plain

GROUNDING_RANK = 4
_MOST_LISTED = 4


def is_known(figure: DqFigure, spell: Spell) -> bool:
    return spell.comes_with_college or spell.key in figure.sheet.traits


def known_spells(figure: DqFigure) -> list[Spell]:
    return [spell for spell in figure.book.spells_of(figure.sheet) if is_known(figure, spell)]


def spell_for(figure: DqFigure, key: str) -> Spell | None:
    return next((spell for spell in figure.book.spells_of(figure.sheet) if spell.key == key), None)


def find_known(figure: DqFigure, typed: str) -> Spell:
    if not college(figure):
        raise RefusalError(f"{figure} has no college of magic. Give it one with /sheet set college=air.")
    spells = figure.book.spells_of(figure.sheet)
    index = {
        fold(name): spell
        for spell in spells
        for name in (*spell.aliases, spell.code, spell.label, spell.name)
    }
    spell = match(typed, index, lambda each: each.name)
    if spell is None:
        advice = "To list a spell of your own, use /sheet add category:spell."
        raise unknown(typed, "spell on this sheet", (each.name for each in spells), advice)
    if not is_known(figure, spell):
        raise RefusalError(f"{figure} hasn't learned {spell.label}. Learn it with /xp spend.")
    return spell


def cast_chance(figure: DqFigure, spell: Spell, target: DqFigure | None = None) -> list[Term]:
    per_rank = 3 if spell.per_rank is None else spell.per_rank
    terms = [
        figure.term("base", spell.base),
        figure.term("MA bonus", rating(figure, "ma") - AVERAGE_STAT if spell.per_rank is None else 0),
        *(
            figure.term(f"{times}×{key.upper()}".removeprefix("1×"), times * rating(figure, key))
            for key, times in spell.stats.items()
        ),
        figure.term("WP bonus", max(0, rating(figure, "wp") - AVERAGE_STAT) * spell.adds_wp),
        figure.term("rank bonus", per_rank * rating(figure, spell.key)),
    ]
    if spell.bonus:
        bonus = Sorcery.worked_out(spell.bonus, figure, target, rank=rating(figure, spell.key))
        terms.append(Term("spell", bonus, figure.npc or bool(target and target.npc)))
    return nonzero(*terms)


def ungrounded(figure: DqFigure) -> str:
    """What keeps it from having every general spell at rank 4. Empty once it does."""
    general = [
        spell for spell in figure.book.spells_of(figure.sheet) if spell.kind == "general" and spell.number
    ]
    if not general:
        return "the sheet lists no general spells"
    short = [spell.code for spell in general if figure.rating(spell.key) < GROUNDING_RANK]
    if len(short) > _MOST_LISTED:
        short[_MOST_LISTED - 1 :] = [f"{len(short) - _MOST_LISTED + 1} more"]
    return f"{listed(short)} {'are' if short[1:] else 'is'} lower" if short else ""


def skipped_before(figure: DqFigure, spell: Spell) -> Spell | None:
    """The first special spell that should have been learned before this one, and hasn't been."""
    skipped = (
        other
        for other in figure.book.spells_of(figure.sheet)
        if other.kind == spell.kind == "special" and other.number and other.number < (spell.number or 0)
        if not is_known(figure, other)
    )
    return min(skipped, key=lambda other: other.number or 0, default=None)


def mentions(text: str, materials: Iterable[str]) -> bool:
    words = " ".join(re.findall(r"\w+", plain(text).lower()))
    return any(re.search(rf"\b{material}s?\b", words) for material in materials)


def iron_warning(figure: DqFigure) -> Facts:
    """A weapon is taken for iron unless its kind or its name says otherwise."""
    materials = figure.book.materials
    others = (*materials.ironless, *materials.wooden, *materials.precious)
    if armour(figure).iron:
        yield magic_facts.WearsIron(figure.who)
    for item in weapons_in_hand(figure):
        if not mentions(f"{item.base} {item.label}", others):
            yield magic_facts.WearsIron(figure.who, item.label)
