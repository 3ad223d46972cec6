"""The grammar of typed traits: `str 3, dex 4`, `Dex 4 Wits 2`, `Strength: ●●●○○`, `kind=mage`, `evil`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bot import limits
from bot.errors import RefusalError
from bot.text import plain

_FILLED_DOTS = "●•⚫⬤◉■*"
_EMPTY_DOTS = "○◦⚪◯□"
DOTS = _FILLED_DOTS + _EMPTY_DOTS
# A slash or an `and` parts two traits only after a rating, and outside brackets.
_BETWEEN_CLAUSES = re.compile(rf"[,;\n\r|]|(?<=[\d{DOTS}])(?: ?/ ?| and )(?=[^\W\d])(?![^()]{{0,200}}\))")
_RANK_AFTER_A_COLON = re.compile(r"(?<=[=:]) ?rank ?(?=\d)", re.IGNORECASE)
_CLAUSE = re.compile(
    rf"""
    (?P<name>
        [^\W\d_] -? \d+ (?= \s*[=:] | \s+[+-]?\d )          # a code, as in G-1 4
      | [^\W\d_] - \d+ \s [^\W\d] [^\d=:+]*? (?= \s*[=:] | \s+[+-]?\d )   # and its name: S-1 Windstorm 2
      | [^\W\d_] (?: [^\d=:+.(){_FILLED_DOTS}{_EMPTY_DOTS}-] | -(?=[^\W\d]) )*
    )
    (?: \( \s* (?P<enclosed> \d{{1,7}} ) \s* \) (?= \s*$ )        # a rating, as in Wits (3)
      | \. (?P<dotted> [^\W\d] [^\d=:]* ) | \( (?P<bracketed> [^()]+ ) \) | \.+ )?
    \s* (?: [=:] \s* (?P<word> [^\W\d] .*? ) (?= \s+ \w+ \s* [=:] | \s+ \w+ \s+ [+-]?\d | \s*$ )
          | [=:]? \s* (?: (?P<sign> [+-] )? \s* (?P<number> \d{{1,7}} ) (?! [\d.] \d* \d | \d )
                        | (?P<dots> [{_FILLED_DOTS}{_EMPTY_DOTS}] [{_FILLED_DOTS}{_EMPTY_DOTS}\ufe0f\s]* ) )
            (?: \s* \( (?P<trailing> [^()]+ ) \) )?
          | $ )
    [\s.]*
    """,
    re.VERBOSE,
)


class Clause(NamedTuple):
    name: str
    number: int | None = None
    relative: bool = False
    word: str | None = None
    specialty: str | None = None


class Unreadable(NamedTuple):
    text: str


def read_clauses(text: str) -> Iterator[Clause | Unreadable]:
    """Split typed traits up, without yet knowing which names a game has."""
    for piece in _BETWEEN_CLAUSES.split(plain(text)):
        rest = _RANK_AFTER_A_COLON.sub("", " ".join(piece.split()))
        while rest:
            found = _CLAUSE.match(rest[: limits.ROLL_TEXT])
            if found is None:
                yield Unreadable(rest)
                break
            yield _clause(found)
            rest = rest[found.end() :].lstrip()


def _clause(found: re.Match[str]) -> Clause:
    number = None
    if found["number"]:
        number = int((found["sign"] or "") + found["number"])
    elif found["dots"]:
        number = sum(dot in _FILLED_DOTS for dot in found["dots"])
    elif found["enclosed"]:
        number = int(found["enclosed"])
    specialty = found["dotted"] or found["bracketed"] or found["trailing"]
    return Clause(found["name"].strip(), number, bool(found["sign"]), found["word"], specialty)


def check_length(text: str) -> None:
    if len(text) > limits.TRAITS_TEXT:
        raise RefusalError(f"Give at most {limits.TRAITS_TEXT:,} characters of traits at a time.")
