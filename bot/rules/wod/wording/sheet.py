"""The sheet as it is shown."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from bot.rules.cards import Section
from bot.rules.common.track import LIGHTEST_FIRST
from bot.rules.terms import Term, total
from bot.rules.wod.book import FLAW, GIFT, MERIT
from bot.rules.wod.character import (
    WodFigure,
    initiative,
    kind_of,
    modifiers,
    soak,
)
from bot.rules.wod.using import Use
from bot.rules.wod.wording.fighting import ORDERS
from bot.text import counted, listed
from bot.words import layout
from bot.words.dice import dots
from bot.words.shared import successes

_SHOWN_AS_POWERS = ("Arete", "Willpower", "Points", "Fae", "Banality", "Rage", "Gnosis")


def sections(figure: WodFigure) -> list[Section]:
    soaks = (f"{max(total(soak(figure, type_)), 0)} {type_}" for type_ in LIGHTEST_FIRST)
    fighting = [f"Initiative {total(initiative(figure))} + d10", f"Soak {' · '.join(soaks)}"]
    changes = {each.key: modifiers(figure, each.key) for each in figure.book.traits_of("attribute")}
    if sources := dict.fromkeys(term.name for terms in changes.values() for term in terms):
        fighting.append(f"Attributes are shown with {listed(sources)}")
    if figure.state.orders != "ask":
        fighting.append(f"When hit: {ORDERS[figure.state.orders]}")
    return [
        Section("In a fight", [figure.state.in_words(), *fighting, *_claims(figure)]),
        *layout.dotted_sections(_as_it_stands(figure, changes), skip=_SHOWN_AS_POWERS),
        layout.entry_section(figure, MERIT, "Merits"),
        layout.entry_section(figure, FLAW, "Flaws"),
        layout.entry_section(figure, GIFT, "Gifts" if kind_of(figure).gifts else "Fae gifts"),
        Section("Powers", _powers(figure)),
    ]


def _as_it_stands(figure: WodFigure, changes: Mapping[str, list[Term]]) -> WodFigure:
    changed = {key: max(0, figure.rating(key) + total(terms)) for key, terms in changes.items() if terms}
    return replace(figure, sheet=figure.sheet.model_copy(update={"traits": figure.sheet.traits | changed}))


def _claims(figure: WodFigure) -> Iterator[str]:
    creature = figure.book.creature_of(figure.sheet)
    if creature and creature.matches:
        characters, creatures = creature.even_fight
        yield f"An even fight is about {creatures} against {counted(characters, 'starting character')}"
    if creature and creature.unofficial:
        yield "Of our own making, and from no book"


def _powers(figure: WodFigure) -> list[str]:
    state = figure.state
    lines = [
        f"{dots(figure.rating(trait.key), trait.group.maximum)} {trait.name}"
        for trait in figure.book.traits_of("arete", "fae", "banality")
        if figure.rating(trait.key)
    ]
    if usable := Use.texts(figure):
        lines.append(f"/wod use: {', '.join(usable)}")
    if state.ritual:
        lines.append(f"Ritual under way: {successes(state.ritual.gathered)}")
    return lines
