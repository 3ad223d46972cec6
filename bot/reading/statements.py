"""What the lines of a sheet state: which words are a heading, a name, or a label's value."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from bot.reading.asides import Asides
from bot.reading.labels import Role
from bot.reading.shared_ratings import spelt_out
from bot.reading.trait_grammar import Item, read_items

RoleOf = Callable[[str], Role | None]

TAKE_TEXT = (Role.DETAIL, Role.MARK, Role.NAME, Role.GAME, Role.IDENTITY, Role.LIST, Role.PROSE)
_HEAD_A_SECTION = (Role.CATEGORY, Role.LIST, Role.GEAR)
_HEADINGS = (Role.HEADING, *_HEAD_A_SECTION)
_WITHIN_A_VALUE = (",", ";", "/", "and")
_MOST_WORDS_IN_A_NAME = 5
_RATINGS_IN_A_ROW = 3


class Statement(NamedTuple):
    item: Item
    role: Role | None
    value: str = ""
    """The words after its label."""
    under: str = ""
    """The heading of the list that it stands in, such as `Merits`."""
    qualifier: str = ""
    """Words that put its rating in doubt: `on Sundays`."""
    set_aside_by: str = ""
    """A heading above it whose numbers are not the character's ratings: `XP log`."""
    anothers: bool = False
    """It describes the character's familiar or the like."""

    @property
    def text(self) -> str:
        if self.value:
            return f"{self.item.name}: {self.value}"
        return f"{self.item.text} {self.qualifier}".strip()


class Line:
    """The items of a line, from which a label can take those that are its value."""

    def __init__(self, items: Iterable[Item], role_of: RoleOf) -> None:
        self.rest = deque(items)
        self.role_of = role_of

    def __iter__(self) -> Iterator[Item]:
        while self.rest:
            yield self.rest.popleft()

    @property
    def adjoining(self) -> Item | None:
        """The next item, unless a comma or the like comes first."""
        return self.rest[0] if self.rest and self.rest[0].after is None else None

    def known_ending(self, item: Item) -> str:
        """The most of its last words that are a rated trait or a label."""
        words = item.name.split(" ")
        for count in range(min(len(words), _MOST_WORDS_IN_A_NAME), 0, -1):
            ending = " ".join(words[-count:])
            role = self.role_of(ending)
            if (role and item.value_at is not None) or (role is Role.TRAIT and not item.is_bare):
                return ending
        return ""

    def value_of(self, label: Item, role: Role | None) -> str:
        end = label.end
        while self.rest and not self._ends_a_value(item := self.rest[0], role):
            first = end == label.end and label.is_label and not label.stray
            if ending := self._next_name(item, role, first=first):
                head, self.rest[0] = item.split(ending)
                end = head.end if head.name else end
                break
            end = self.rest.popleft().end
        # A full stop belongs to no item, but an abbreviation needs its own.
        end += label.line.startswith(".", end) and label.line[end - 2] == "."
        return label.line[label.value_at : end].strip(" \"'")

    def _ends_a_value(self, item: Item, role: Role | None) -> bool:
        if item.after is None:
            return False
        if item.after not in _WITHIN_A_VALUE or role in (Role.DETAIL, Role.MARK, Role.TRAIT):
            return True
        if role is Role.PROSE:
            return item.is_label and self.role_of(item.name) is not None
        if role in (Role.LIST, Role.NAME):
            return item.is_label or self.role_of(item.name) is not None
        first, *more = item.name.split(" ")
        return not item.is_bare or bool(item.specialty and not more) or self.role_of(first) is not None

    def _next_name(self, item: Item, role: Role | None, *, first: bool) -> str:
        """In `kind=mage str 3`, the next name begins within the words after the label."""
        if item.is_bare or (role is Role.PROSE and not item.is_label):
            return ""
        if known := self.known_ending(item):
            return "" if role is None and first and known == item.name else known
        has_colon = item.value_at is not None and item.line[item.value_at - 1] != "-"
        if role is not Role.PROSE and (has_colon or role in (Role.DETAIL, Role.MARK)):
            return item.name.rpartition(" ")[2] if " " in item.name or not first else ""
        return ""


class Reader:
    """Reads lines in order. A heading holds for the lines below it in its column."""

    def __init__(self, role_of: RoleOf) -> None:
        self._role_of = role_of
        self._headings: dict[int, str] = {}
        self._asides = Asides()

    def read(self, items: list[Item], column: int = 0) -> Iterator[Statement]:
        line, under = Line(self._each_rated(items), self._role_of), self._headings.get(column, "")
        for item in line:
            if head := self._leading_words(line, item, under):
                line.rest.extendleft(reversed(head))
            elif statement := self._statement(line, item, under):
                under = self._section(statement, under, column, ends_line=not line.rest)
                yield self._set_aside(statement, column)

    def _set_aside(self, statement: Statement, column: int) -> Statement:
        item, role, asides = statement.item, statement.role, self._asides
        if asides.open_at(item, role, column, value=statement.value, in_a_list=bool(statement.under)):
            return statement
        if role in _HEADINGS:
            asides.note_heading(item, column)
        if item.number is not None:
            asides.note_number(item, role, column)
        aside = asides.around(item, column)
        return statement._replace(set_aside_by=aside.title, anothers=aside.anothers)

    def _each_rated(self, items: list[Item]) -> list[Item]:
        written = items[0].line if items else ""
        meant = spelt_out(written, lambda name: self._role_of(name) is Role.TRAIT)
        return items if meant == written else read_items(meant)

    def _leading_words(self, line: Line, item: Item, under: str) -> tuple[Item, Item] | None:
        """A row's label or a creature's name can run into the first name: `Finesse Wits 4`."""
        ending = line.known_ending(item)
        if not ending or ending == item.name:
            return None
        head, tail = item.split(ending)
        roles = [self._role_of(word) for word in head.name.split(" ")]
        headed = self._role_of(head.name) in _HEADINGS or all(role in _HEADINGS for role in roles)
        begins_a_row = item.after == "" and self._rated_in(line) + 1 >= _RATINGS_IN_A_ROW
        ends_a_list = item.is_label and (bool(under) or self._role_of(ending) in _HEADINGS)
        detail = roles[0] in (Role.DETAIL, Role.MARK)
        return (head, tail) if headed or begins_a_row or ends_a_list or detail else None

    def _rated_in(self, line: Line) -> int:
        return sum(bool(each.ratings) and self._role_of(each.name) is Role.TRAIT for each in line.rest)

    def _statement(self, line: Line, item: Item, under: str) -> Statement | None:
        if not item.name:
            return _nameless(line, item)
        role, following = self._role_of(item.name), line.adjoining
        if role in TAKE_TEXT and item.value_at is not None and not item.specialty:
            return Statement(item, role, line.value_of(item, role), under)
        if following and item.is_label and item.number is None and role not in _HEADINGS:
            if role is Role.TRAIT and following.ratings and not line.known_ending(following):
                # `Science: Biology 3`
                line.rest.popleft()
                notes = [following.name, *following.notes]
                return Statement(replace(following, name=item.name, start=item.start, notes=notes), role)
            if role is Role.TRAIT or not self._begins_a_list(line):
                return Statement(item, role, line.value_of(item, role), under)
        if following and item.ratings and not item.closed and self._qualifies(following):
            return Statement(item, role, "", under, line.rest.popleft().text)
        return Statement(item, role, "", under)

    def _begins_a_list(self, line: Line) -> bool:
        """After a strange label, one rating alone may be anybody's: `Summoning: Spirit 3`."""
        first, *more = islice(line.rest, 2)
        if first.number is None:
            return self._role_of(first.name) is not None
        return line.known_ending(first) in ("", first.name) and any(each.number is not None for each in more)

    def _qualifies(self, item: Item) -> bool:
        first = item.name.split(" ")[0]
        known = self._role_of(item.name) or self._role_of(first) or first == "not"
        return item.is_bare and first.islower() and not (known or item.specialty)

    def _section(self, statement: Statement, under: str, column: int, *, ends_line: bool) -> str:
        item, role = statement.item, statement.role
        if role in _HEAD_A_SECTION and not statement.value:
            self._headings[column] = item.name if ends_line or role is Role.GEAR else ""
            return item.name
        is_heading = role is None and item.is_label and item.number is None and not statement.value
        if is_heading or role not in (None, Role.TRAIT):
            self._headings[column] = ""
            return ""
        if role is Role.TRAIT and item.number is not None:
            self._headings[column] = ""
        return under


def _nameless(line: Line, item: Item) -> Statement | None:
    """Ornament is passed over. After a number, as in `3 Might 4 Speed`, no name is sure of its rating."""
    if not (item.ratings or item.notes or any(map(str.isdecimal, item.text))):
        return None
    while line.adjoining:
        item = replace(item, end=line.rest.popleft().end)
    return Statement(item, None)
