"""The grammar of traits as people type and paste them: `str 3`, `Wits: ●●○○○ (2)`, `Melee 3 (knives)`.

Every line parses. Each name takes the marks that follow it, and what they mean is left to the reader.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Literal, Self, cast

from lark import Lark, Token, Tree

from bot.text import plain

_ROUND, _SQUARE = "●•⚫⬤◉⦿🔴🟠🟡🟢🔵🟣🟤★◆*○◦⚪◯☆◇", "■⬛☒□⬜☐"
DOTS = _ROUND + _SQUARE
_FILLED = frozenset(DOTS + "xX") - frozenset("○◦⚪◯☆◇□⬜☐")

_LETTER = r"[^\W\d_]"
_IN_A_WORD = rf'(?:[^\s\d=:+.,;|()\[\]{{}}"`_{DOTS}-]|[-_](?={_LETTER}))'
_WORD_ENDS = r"(?![\w'-])"
_GRAMMAR = rf"""
line:   piece (BREAK piece)*
piece:  [lead] item*
lead:   _mark+
item:   name _mark*
name:   (WORD | CODE) (WORD | SYMBOL)*
_mark:  _rating | SPECIALTY | NOTE | COLON | DASH | OUT_OF | NOT_WHOLE | SYMBOL | STRAY
_rating: NUMBER | SIGNED | DOTS | CROSSES

WORD.2:      /{_LETTER}{_IN_A_WORD}*/
CODE.4:      /(?<![\w'-]){_LETTER}(-?\d+(?= ?[=:]| [(+-]?\d)|-\d+(?= {_LETTER}))/   // G-1 4, S-1 Windstorm 2
SYMBOL:      /{_IN_A_WORD}+/
SPECIALTY.3: /(?<={_LETTER})\.{_LETTER}({_IN_A_WORD}|[ .](?={_IN_A_WORD}))*/
NOTE.3:      /\([^()]{{0,300}}\)|\[[^\[\]]{{0,300}}\]/

NUMBER.3:    /\d{{1,7}}((\.0+|st|nd|rd|th)\b)?/
SIGNED.4:    /(\+ ?|-)\d{{1,7}}(?![.,]?\d)/
NOT_WHOLE.5: /\d{{1,7}}(?!\.0+\b)[.,d]\d+|\d{{8,}}/
OUT_OF.3:    /(?<=\d)\/\d{{1,7}}/
DOTS.3:      /[{_ROUND}]([ \ufe0f]*[{_ROUND}])*\ufe0f?|[{_SQUARE}]([ \ufe0f]*[{_SQUARE}])*\ufe0f?/
CROSSES.3:   /((?i:x+o+|xx+)|O{{10}}|O{{5}}|(?<=: )[xX]){_WORD_ENDS}/

COLON.3:     /[=:]/
DASH.3:      /-+(?!{_LETTER})/
BREAK.6:     /[,;·]|(?<!\S)#+ |```|\|(?! ?[\d{DOTS}])/
           | /(?<=[\d){DOTS}])( ?\/ ?| and )(?={_LETTER})|(?<=\d) [•*] (?={_LETTER})/
STRAY.-1:    /./

_BLANK.1:    /[ ."'`{{}}|]|__+|\/(?= [\d{DOTS}])/
_UNIT.5:     /(?<=[=:]) ?rank ?(?=\d)|(?<=\d) ?(dots?|pts?|points?)(?! ?\w)/i
%ignore _BLANK
%ignore _UNIT
"""
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,2}|`)(?=\w)([^*`]{1,100}?)(?<! )\1(?![*_])")
_BULLETS = re.compile(r"^(?:(?:[-*•>]|#+|\d{1,2}[.)]) )+(?=[^\W\d])")
_POINTS = re.compile(r"(?:rank )?[+-]?(\d{1,7})(?:[ -]?(?:dots?|pts?|points?)\b.*)?", re.IGNORECASE)

Sign = Literal["", "+", "-", "hyphen", "dash"]
"""`str +1`, `str -1`, `str-1` and `str - 1`. The last two may only part a name from its rating."""


@dataclass
class Item:
    """A name and all that follows it, up to the next name. What begins a piece with no name has none."""

    line: str
    start: int
    end: int
    name: str = ""
    after: str | None = None
    """The comma or the like before it, which is empty at the start of a line."""
    ratings: list[int] = field(default_factory=list)
    dotted: bool = False
    sign: Sign = ""
    enclosed: int | None = None
    """A number in brackets."""
    out_of: int | None = None
    specialty: str = ""
    notes: list[str] = field(default_factory=list)
    value_at: int | None = None
    """Where its value begins, if a colon or a dash makes the name a label."""
    closed: bool = False
    """Punctuation ends it, so the words that follow don't qualify its rating."""
    stray: bool = False

    @property
    def text(self) -> str:
        return self.line[self.start : self.end]

    @property
    def number(self) -> int | None:
        return self.ratings[0] if self.ratings else self.enclosed

    @property
    def is_label(self) -> bool:
        return self.value_at is not None and not self.ratings

    @property
    def is_bare(self) -> bool:
        return self.number is None and self.value_at is None

    @property
    def is_clear(self) -> bool:
        """However often it gives its rating, it gives only one."""
        repeated = [self.enclosed] if self.dotted and self.enclosed is not None else []
        return not self.stray and len({*self.ratings, *repeated}) <= 1

    def split(self, suffix: str) -> tuple["Item", Self]:
        """The words before the last ones, and those last ones with the marks."""
        at = self.start + len(self.name) - len(suffix)
        before = self.line[self.start : at].rstrip()
        head = Item(self.line, self.start, self.start + len(before), before, self.after)
        return head, replace(self, start=at, name=suffix, after=None)


def without_markup(line: str) -> str:
    return _BULLETS.sub("", _EMPHASIS.sub(r"\2", line))


def read_items(line: str) -> list[Item]:
    line = without_markup(" ".join(plain(line.replace("—", " - ")).split()))
    return list(_items(line, _parser().parse(line)))


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="line", parser="lalr", lexer="basic", maybe_placeholders=False)


def _items(line: str, tree: Tree[Token]) -> Iterator[Item]:
    after: str | None = ""
    for piece in tree.children:
        if isinstance(piece, Token):
            after = piece.strip()
            continue
        for node in cast(list[Tree[Token]], piece.children):
            yield _item(line, node, after)
            after = None


def _item(line: str, node: Tree[Token], after: str | None) -> Item:
    words = [word for name in node.find_data("name") for word in cast(list[Token], name.children)]
    marks = [mark for mark in node.children if isinstance(mark, Token)]
    tokens = [*words, *marks]
    item = Item(line, tokens[0].start_pos or 0, tokens[-1].end_pos or 0, after=after)
    item.name = line[item.start : words[-1].end_pos] if words else ""
    for mark in marks:
        _take(item, mark)
        item.closed = mark.type in ("COLON", "DASH", "NOTE")
    return item


def _take(item: Item, mark: Token) -> None:
    match mark.type:
        case "NUMBER" | "SIGNED":
            _take_number(item, mark)
        case "DOTS" | "CROSSES":
            item.ratings.append(sum(dot in _FILLED for dot in mark))
            item.dotted = True
        case "OUT_OF":
            item.out_of = int(mark[1:])
        case "SPECIALTY":
            item.specialty = mark[1:]
        case "NOTE":
            _take_note(item, mark[1:-1].strip())
        case "COLON" | "DASH" if item.value_at is None and not item.ratings:
            item.value_at = mark.end_pos
        case "NOT_WHOLE" | "SYMBOL" | "STRAY":
            item.stray = True


def _take_number(item: Item, mark: Token) -> None:
    before = item.line[item.start : mark.start_pos]
    if item.ratings:
        item.stray |= mark.type == "SIGNED"
    elif mark.startswith("+"):
        item.sign = "+"
    elif mark.startswith("-"):
        item.sign = "hyphen" if before == item.name else "-"
    elif before.rstrip().endswith("-"):
        item.sign = "dash"
    item.ratings.append(int("".join(filter(str.isdecimal, mark.partition(".")[0]))))


def _take_note(item: Item, note: str) -> None:
    if item.enclosed is None and (points := _POINTS.fullmatch(note)):
        item.enclosed = int(points[1])
        # In brackets a sign marks a bonus, or a flaw's points.
        if note[0] in "+-" and not item.ratings:
            item.sign = "+" if note[0] == "+" else "-"
    elif item.enclosed is None and note and not note.strip(DOTS + " \ufe0f"):
        item.enclosed = sum(dot in _FILLED for dot in note)
    elif note:
        item.notes.append(note)
