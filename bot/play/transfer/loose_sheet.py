"""A sheet from rows that were never meant for a bot. What can't be placed is listed."""

from collections.abc import Sequence
from functools import partial

from bot.errors import RefusalError
from bot.play.transfer.cells import phrases
from bot.play.transfer.sheet_file import ImportedSheet
from bot.reading.labels import Role, usual_role
from bot.reading.statements import TAKE_TEXT, Reader, RoleOf
from bot.reading.trait_grammar import read_items
from bot.rules.cards import Section
from bot.rules.editing import blank_sheet, editing
from bot.rules.figure import AnyFigure, Figure
from bot.rules.game import AnyGame
from bot.rules.placing.lexicon import Lexicon
from bot.rules.placing.reader import Placing, Written
from bot.rules.switches import HouseRules
from bot.text import fold, listed

_MARKINGS = ("yes", "no", "y", "n", "on", "off", "true", "false")


def stated(rows: Sequence[list[str]], role: Role) -> str | None:
    """What the file gives as its name or its game, which must be known before any trait is."""
    for phrase in phrases(rows, lambda cell: cell[:1].isalpha(), partial(_takes_word, usual_role)):
        for statement in () if phrase.aside else Reader(usual_role).read(read_items(phrase.text)):
            if statement.role is role and statement.value:
                return statement.value
    return None


def _takes_word(role_of: RoleOf, name: str, word: str) -> bool:
    """Whether the next cell is its value, and not the next label after a blank or a mark."""
    role = role_of(name)
    if role is Role.MARK:
        return fold(word) in _MARKINGS
    is_label = word.endswith(":") or role_of(word) not in (None, Role.MARK)
    return role in (*TAKE_TEXT, Role.CATEGORY, Role.GEAR) and (
        not is_label or _is_a_value(role, role_of(word))
    )


def _is_a_value(role: Role | None, word: Role | None) -> bool:
    """A college, a class or a weapon can share its name with a trait."""
    return role in (Role.DETAIL, Role.GEAR) and word is Role.TRAIT


def read_loose(
    rows: Sequence[list[str]], name: str, game: AnyGame, house: HouseRules, npc: bool
) -> ImportedSheet:
    figure: AnyFigure = Figure(blank_sheet(game, name), game.turn(), game.book, house, npc=npc)
    role_of = Lexicon(game, figure).role_of
    found = list(phrases(rows, lambda cell: role_of(cell) is Role.TRAIT, partial(_takes_word, role_of)))
    placing = Placing(game, figure, new=True, file=True)
    with editing(game, figure, new=True):
        placing.place(
            [Written(read_items(each.text), each.column, each.cost) for each in found if not each.aside]
        )
        if not (placing.report.ratings or figure.sheet.details):
            example = next(iter(game.book.traits)).name
            raise RefusalError(
                f"I found no {game.title} traits in that file. Write one a line, as in {example}: 3. "
                + "".join(placing.report.unplaced[:1])
            )
    report, sheet = placing.finish(), figure.sheet
    for phrase in found:
        if phrase.aside:
            report.skip(phrase.text)
        elif phrase.guessed_from:
            report.interpret(phrase.guessed_from, phrase.text)
    unstated = [
        f"{trait.name} {trait.group.start}"
        for trait in game.book.traits
        if trait.key not in report.ratings and sheet.traits.get(trait.key) == trait.group.start != 0
    ]
    sections = [
        *report.doubts,
        Section("Kept as written, so check the spelling", _unlisted_details(figure)),
        Section("Placed besides the ratings", report.added),
        Section("Left as on a new sheet", [listed(unstated)] if unstated else []),
    ]
    return ImportedSheet(sheet, npc, report=sections)


def _unlisted_details(figure: AnyFigure) -> list[str]:
    return [
        f"{detail.name}: {value}"
        for detail in figure.book.details
        if (value := figure.sheet.details.get(detail.key))
        and (choices := figure.book.choices(detail))
        and not fold(value).startswith(tuple(map(fold, choices)))
    ]
