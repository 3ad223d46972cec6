"""Numbers that know why: each part of a pool, chance or damage total carries its name."""

from collections.abc import Iterable, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from bot.rules.secrets import secret


class Term(NamedTuple):
    name: str
    value: int
    secret: bool = False
    """It comes from an NPC's sheet, so players see it only as part of one figure for them all."""

    def __str__(self) -> str:
        return f"{self.name} {number(self.value)}".lstrip()


def number(value: int) -> str:
    return str(value).replace("-", "−")


def total(terms: Iterable[Term]) -> int:
    # On so few, a loop is quicker than `sum`.
    result = 0
    for term in terms:
        result += term.value
    return result


def nonzero(*terms: Term) -> list[Term]:
    """For bonuses and penalties, which aren't worth printing at 0."""
    return [term for term in terms if term.value]


def modifier_terms(modifier: int) -> list[Term]:
    """The number typed in a command's modifier option."""
    return nonzero(Term("modifier", modifier))


def negated(terms: Iterable[Term]) -> list[Term]:
    return [term._replace(value=-term.value) for term in terms]


def folded(terms: Sequence[Term]) -> list[Term]:
    """As players may know them: those from an NPC's sheet as one figure, where the first of them stood."""
    hidden = [term for term in terms if term.secret]
    shown = [term for term in terms if not term.secret]
    if total(hidden) or (hidden and not shown):
        shown.insert(terms.index(hidden[0]), Term("secret stats" if shown else "", total(hidden)))
    return shown


def spelt_out(terms: Sequence[Term]) -> str:
    """What follows a total: ` = Dexterity 4, Melee 3`. A bare number has nothing to follow it."""
    whole = _joined(terms)
    return secret(whole, _joined(folded(terms))) if any(term.secret for term in terms) else whole


def _joined(terms: Sequence[Term]) -> str:
    if len(terms) <= 1 and not any(term.name for term in terms):
        return ""
    return " = " + ", ".join(map(str, terms))


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Games written against the first release import `arithmetic` from here."""
        if name != "arithmetic":
            raise AttributeError(name)
        return import_module("bot.words.sums").arithmetic
