"""Changing one's mind in a draft: what goes with an old choice, and what no step asks for."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.errors import RefusalError
from bot.play.building.editor import NOTHING, DraftEditor
from bot.rules import editing
from bot.rules.advancement import Step
from bot.rules.figure import AnyFigure
from bot.rules.game import AnyGame
from bot.rules.sheet import Entry
from bot.text import fold, listed, plain
from bot.words.layout import entry_line


class _Asked(NamedTuple):
    """Parts of a sheet, by their keys."""

    traits: set[str]
    details: set[str]
    categories: set[str]

    @classmethod
    def by(cls, figure: AnyFigure, steps: Iterable[Step]) -> "_Asked":
        asked, vocabulary = cls(set(), set(), set()), figure.vocabulary
        for step in steps:
            names = (name for _, box in step.traits for name in box)
            asked.traits.update(trait.key for name in names if (trait := vocabulary.get(name)))
            asked.details.update([figure.book.details.find(step.detail, "detail").key] if step.detail else [])
            asked.categories.update(step.categories)
        return asked


def _clear(game: AnyGame, figure: AnyFigure, parts: _Asked) -> list[str]:
    """Put those parts back as a blank sheet has them, and say what they held."""
    sheet, vocabulary, gone = figure.sheet, figure.vocabulary, []
    for category in game.advancement.categories:
        for entry in sheet.entries_of(category.name) if category.name in parts.categories else ():
            sheet.entries.remove(entry)
            category.unmake(figure, entry)
            gone.append(entry.name)
    for trait in vocabulary:
        if trait.key in parts.traits and trait.key in sheet.traits:
            rating = sheet.traits.pop(trait.key)
            sheet.traits |= {trait.key: trait.group.start} if trait.group.start else {}
            gone += [f"{trait.name} {rating}"] if rating != trait.group.start else []
    return gone + [f"{key} {sheet.details.pop(key)}" for key in sorted(parts.details) if key in sheet.details]


def without_step(editor: DraftEditor) -> AnyFigure:
    """A copy of the draft, as if the step that it is on had been skipped."""
    figure, step = editor.figure.copy(), editor.step
    _clear(editor.game, figure, _Asked.by(figure, [step]))
    if step.specialties:
        figure.sheet.specialties.clear()
    return figure


def set_detail(editor: DraftEditor, typed: str) -> list[str]:
    """Whatever only the old choice's steps asked for, or offered, goes with it."""
    advancement, figure, changed = editor.game.advancement, editor.figure, editor.figure.copy()
    editing.set_detail(changed, editor.detail(), typed.strip() or NOTHING)
    old, new = (_Asked.by(each, advancement.steps(each)) for each in (figure, changed))
    offering_others = {
        category.name
        for category in advancement.categories
        if set(category.suggestions(figure)) - set(category.suggestions(changed))
    }
    lost = _Asked(
        old.traits - new.traits, old.details - new.details, old.categories - new.categories | offering_others
    )
    with editing.editing(editor.game, figure):
        gone = _clear(editor.game, figure, lost)
    return [editor.set_detail(typed), f"Taken off with the old choice: {listed(gone)}" if gone else ""]


def _unasked(editor: DraftEditor) -> _Asked:
    figure = editor.figure
    asked = _Asked.by(figure, editor.steps)
    rated = {each.key for each in figure.vocabulary if figure.rating(each.key) != each.group.start}
    return _Asked(rated - asked.traits, set(figure.sheet.details) - asked.details, set())


def others(editor: DraftEditor) -> list[str]:
    """What is on the draft that no step asks for, as it would be typed."""
    figure, unasked = editor.figure, _unasked(editor)
    return [
        *(f"{key}={value}" for key, value in figure.sheet.details.items() if key in unasked.details),
        *(
            f"{each.name}: {figure.rating(each.key)}"
            for each in figure.vocabulary
            if each.key in unasked.traits
        ),
    ]


def set_others(editor: DraftEditor, typed: str) -> None:
    """One that is left out or left blank goes back to its start."""
    figure = editor.figure
    lines = [line for line in plain(typed).splitlines() if not line.rstrip().endswith((":", "="))]
    with editing.editing(editor.game, figure):
        _clear(editor.game, figure, _unasked(editor))
        editing.set_traits(figure, "\n".join(lines))


def add_entry(editor: DraftEditor, category: str, name: str, number: str = "", detail: str = "") -> str:
    """The form's number is the entry's cost, or its rating if it is a trait. It is never dropped unsaid."""
    editor.add_entry(category, name, number, detail)
    figure, entry = editor.figure, editor.draft.sheet.entries[-1]
    if number.strip() and abs(wanted := int(plain(number))) != abs(entry.cost):
        trait = figure.vocabulary.get(entry.name)
        if trait is None:
            raise RefusalError(f"{entry.name} costs {entry.cost}, not {wanted}. Leave the cost out.")
        if fold(name) != fold(entry.name) and figure.rating(trait.key) != wanted:
            raise RefusalError(
                f"That rates {entry.name} both {figure.rating(trait.key)} and {wanted}. Give one."
            )
        with editing.editing(editor.game, figure):
            editing.set_rating(figure, trait, wanted)
    return f"{entry.category} {entry_with_rating(figure, entry)}"


def entry_with_rating(figure: AnyFigure, entry: Entry) -> str:
    """Some entries, such as a language, give the sheet a trait of that name."""
    trait = None if figure.book.traits.get(entry.name) else figure.vocabulary.get(entry.name)
    name = f"{entry.name} {figure.rating(trait.key)}" if trait else entry.name
    return entry_line(entry.model_copy(update={"name": name}))
