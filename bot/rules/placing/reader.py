"""The one reader of traits, for commands, forms and files.

A short typed list is all or nothing. A block, which is a file or a paste with headings or another game's
traits, is placed as far as it can be.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from bot import limits
from bot.errors import RefusalError
from bot.reading.labels import LABELS, Role
from bot.reading.statements import Reader, Statement
from bot.reading.trait_grammar import Item, Sign, read_items
from bot.reading.trait_text import Clause, check_length
from bot.rules.advancement import Category
from bot.rules.editing import detail_in, editing, set_detail, set_free_detail
from bot.rules.figure import AnyFigure
from bot.rules.game import AnyGame
from bot.rules.placing import belongings
from bot.rules.placing.lexicon import Lexicon
from bot.rules.placing.ratings import Ratings, set_aside
from bot.rules.placing.report import Report
from bot.rules.rulebook import Detail
from bot.text import fold

_MOST_RATINGS = 2 * limits.TRAITS
_RATINGS_IN_A_BLOCK = 2
_HYPHENS_IN_A_LIST = 3
_HEADINGS = (Role.HEADING, Role.CATEGORY, Role.GEAR, Role.PROSE, Role.LIST, Role.IDENTITY)


class Written(NamedTuple):
    """A line, or one cell's worth of a table."""

    items: list[Item]
    column: int = 0
    cost: str = ""
    """The heading over its number, if that says it is a cost."""


def typed_lines(text: str) -> list[Written]:
    check_length(text)
    return [Written(read_items(line)) for line in text.splitlines()]


def place_typed(game: AnyGame, figure: AnyFigure, text: str, *, new: bool) -> Report:
    placing = Placing(game, figure, new=new)
    with editing(game, figure, new=new):
        placing.place(typed_lines(text))
    return placing.finish()


class Placing:
    """Call `place` while editing the sheet, and `finish` after."""

    def __init__(self, game: AnyGame, figure: AnyFigure, *, new: bool, file: bool = False) -> None:
        self.game = game
        self.figure = figure
        self.report = Report()
        self._new = new
        self._file = self._block = file
        self._lexicon = Lexicon(game, figure)
        self._given: dict[str, str] = {}
        self._entries: list[tuple[Category[AnyFigure], Statement]] = []
        self._gear: list[str] = []

    def place(self, lines: list[Written]) -> None:
        """Details come first, as they can decide the traits. In a block, whole names then beat beginnings."""
        statements = self._read(lines)
        self._block = self._file or self._looks_pasted(statements)
        self._place_details([each for each in statements if not each.anothers])
        self._lexicon = Lexicon(self.game, self.figure)
        statements = self._read(lines)
        if self._block and not (self._file or self.report.unplaced):
            # A college's spells look foreign only until the college is known.
            self._block = self._looks_pasted(statements)
        rest = [each for each in statements if not (self._list_anothers(each) or self._detail_in(each))]
        rated = [each for each in rest if not self._place_words(each)]
        if self._block:
            rated.sort(key=lambda each: each.role is not Role.TRAIT)
        ratings = Ratings(self._lexicon, self.report, self._block, self._new, self._signs(rated))
        for statement in rated:
            with self._or_listed(statement.text):
                ratings.place(statement)

    def finish(self) -> Report:
        report = self.report
        for category, statement in self._entries:
            with self._or_listed(statement.text):
                report.add(belongings.add_entry(self.game, self.figure, category, statement))
        for name in self._gear:
            with self._or_listed(name):
                report.add(belongings.add_gear(self.game, self.figure, name))
        for key, rating in report.ratings.items():
            if (now := self.figure.trait(key)).value != rating:
                report.interpret(f"{now.name} {rating}", f"{now.value}, by the rest of the sheet")
        return report

    def _read(self, lines: Iterable[Written]) -> list[Statement]:
        reader = Reader(self._lexicon.role_of)
        statements = [
            each._replace(set_aside_by=line.cost or each.set_aside_by)
            for line in lines
            for each in reader.read(line.items, line.column)
        ]
        if self._file and sum(each.item.number is not None for each in statements) > _MOST_RATINGS:
            raise RefusalError(f"That file has too many ratings: a sheet holds {limits.TRAITS} traits.")
        return statements

    def _looks_pasted(self, statements: list[Statement]) -> bool:
        def is_foreign(statement: Statement) -> bool:
            item, role = statement.item, statement.role
            if statement.set_aside_by:
                return True
            if role is None and item.name and not (statement.value or self._detail_in(statement)):
                return not self._lexicon.resembles_a_name(item.name)
            return role in (Role.HEADING, Role.PROSE, Role.NAME, Role.GAME) and not item.ratings

        rated = sum(each.role is Role.TRAIT and each.item.number is not None for each in statements)
        return rated >= _RATINGS_IN_A_BLOCK and any(map(is_foreign, statements))

    def _signs(self, rated: list[Statement]) -> tuple[Sign, ...]:
        """On a new sheet `PS - 12` is a rating, and so is `PS-12` in a list that is all written so."""
        if self._file:
            return ()
        if not (self._new or self._block):
            return "+", "-", "hyphen", "dash"
        signs = [each.item.sign for each in rated if each.item.ratings]
        all_hyphens = len(signs) >= _HYPHENS_IN_A_LIST and set(signs) == {"hyphen"}
        return ("+", "-") if all_hyphens or self._block else ("+", "-", "hyphen")

    @contextmanager
    def _or_listed(self, text: str) -> Iterator[None]:
        try:
            yield
        except RefusalError as error:
            if not self._block:
                raise
            self.report.leave(text, str(error))

    def _list_anothers(self, statement: Statement) -> bool:
        if statement.anothers and self._block and statement.item.number is None and not statement.value:
            self.report.skip(statement.text)
        elif statement.anothers:
            with self._or_listed(statement.text):
                raise RefusalError(set_aside(statement))
        return statement.anothers

    def _detail_in(self, statement: Statement) -> tuple[Detail, str] | None:
        item = statement.item
        if statement.role in (Role.DETAIL, Role.MARK) and (detail := self._lexicon.detail(item.name)):
            unlabelled = "" if item.number is None else str(item.number)
            return detail, statement.value or unlabelled or ("yes" if detail.mark and item.is_bare else "")
        is_entry = statement.under and self._lexicon.category_listing(item.name)
        if statement.role is None and item.name and item.number is None and not (statement.value or is_entry):
            return detail_in(self.figure, Clause(item.name))
        return None

    def _place_details(self, statements: list[Statement]) -> None:
        for statement in statements:
            if found := self._detail_in(statement):
                detail, value = found[0], found[1].removeprefix("of ")
                with self._or_listed(statement.text):
                    self._require_first(detail.name, value)
                    self.report.add(set_detail(self.figure, detail, value))
        for statement in statements if self._new else ():
            key, value = LABELS.implied.get(fold(statement.item.name), ("", ""))
            implied = self.figure.book.details.exactly(key) if statement.value else None
            offered = implied and value in map(fold, self.figure.book.choices(implied))
            if implied and offered and implied.key not in self.figure.sheet.details:
                self.report.interpret(statement.text, set_detail(self.figure, implied, value))

    def _require_first(self, label: str, value: str) -> None:
        if self._block and fold(first := self._given.setdefault(fold(label), value)) != fold(value):
            raise RefusalError(f"{label} was already given as {first}.")

    def _place_words(self, statement: Statement) -> bool:
        """Whatever is not a rating. False for one that is, or was meant to be."""
        item, role, lexicon = statement.item, statement.role, self._lexicon
        section = lexicon.role_of(statement.under) if statement.under else None
        if role in (Role.NAME, Role.GAME) and statement.value:
            self._pass_over_title(statement)
        elif fold(item.name) == "description" and statement.value and not self._block:
            raise RefusalError("A description isn't a trait. Write it with /sheet describe.")
        elif self._is_free_detail(statement):
            with self._or_listed(statement.text):
                value = statement.value or str(item.number)
                self._require_first(item.name, value)
                self.report.add(set_free_detail(self.figure, item.name, value))
        elif self._is_gear(statement, section):
            self._gear.append(item.name)
        elif role is None and item.name and self._place_in_a_list(statement, section):
            pass
        elif self._block and role is not Role.TRAIT and lexicon.is_derived(item.name):
            self.report.interpret(statement.text, "worked out from the other traits")
        elif self._is_heading_or_note(statement):
            self.report.skip(statement.text)
        else:
            return False
        return True

    def _pass_over_title(self, statement: Statement) -> None:
        """A file's name and game were read before its traits."""
        if self._file:
            if self._given.setdefault(str(statement.role), statement.value) != statement.value:
                self.report.leave(statement.text, "A file is read as one character, so the first counts.")
        elif self._block:
            self.report.skip(statement.text)
        else:
            raise RefusalError("A sheet's name and game aren't traits. /sheet rename changes the name.")

    def _is_free_detail(self, statement: Statement) -> bool:
        """A label of one's own makes one only when it is typed on purpose."""
        item = statement.item
        if statement.role in (Role.IDENTITY, Role.LIST):
            numbered = statement.role is Role.IDENTITY and item.number is not None
            return bool(statement.value) or (numbered and not statement.set_aside_by)
        own = statement.role is None and statement.value and not (self._block or statement.under)
        return bool(own) and not self._lexicon.resembles_a_name(item.name)

    def _is_gear(self, statement: Statement, section: Role | None) -> bool:
        """Where weapons are traits too, a bare name may be a rating left blank."""
        expected = section is Role.GEAR or (self._block and statement.role is None)
        room = len(self._gear) < limits.GEAR
        return expected and room and statement.item.is_bare and self._lexicon.is_gear(statement.item.name)

    def _place_in_a_list(self, statement: Statement, section: Role | None) -> bool:
        item, lexicon = statement.item, self._lexicon
        if item.is_label and item.number is None and not statement.value:
            return False
        category = lexicon.category(statement.under) if section is Role.CATEGORY else None
        category = category or (lexicon.category_listing(item.name) if self._block else None)
        if category and len(self._entries) < limits.ENTRIES:
            self._entries.append((category, statement))
        elif section is Role.LIST:
            with self._or_listed(statement.text):
                so_far = self.figure.sheet.free_details.get(statement.under)
                value = ", ".join(filter(None, [so_far, statement.text]))
                self.report.add(set_free_detail(self.figure, statement.under, value))
        else:
            return False
        return True

    def _is_heading_or_note(self, statement: Statement) -> bool:
        item, role = statement.item, statement.role
        if role is Role.TRAIT:
            return False
        if role is None:
            heading = item.is_label and not statement.value
            return heading or (self._block and item.number is None and not item.stray)
        # `Social 5` in a block is a heading with its budget. Typed, it begins Socialize.
        return self._block or (role in _HEADINGS and item.is_label and not statement.value)
