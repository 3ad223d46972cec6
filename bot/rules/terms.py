"""Numbers that know why: each part of a pool, chance or damage total carries its name."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.rules.secrets import secret
from bot.words.markup import bold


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
    return sum(term.value for term in terms)


def nonzero(*terms: Term) -> list[Term]:
    """For bonuses and penalties, which aren't worth printing at 0."""
    return [term for term in terms if term.value]


def modifier_terms(modifier: int) -> list[Term]:
    """The number typed in a command's modifier option."""
    return nonzero(Term("modifier", modifier))


def negated(terms: Iterable[Term]) -> list[Term]:
    return [term._replace(value=-term.value) for term in terms]


def arithmetic(label: str, terms: Sequence[Term], unit: str = "") -> str:
    """`Pool 4 = Dexterity 4, Melee 3, split −3`."""
    heading = bold(f"{label} {number(total(terms))}{unit}")
    hidden = [term for term in terms if term.secret]
    if not hidden:
        return heading + _spelt_out(terms)
    folded = [term for term in terms if not term.secret]
    if folded:
        folded.insert(terms.index(hidden[0]), Term("NPC", total(hidden)))
    return heading + secret(_spelt_out(terms), _spelt_out(folded))


def _spelt_out(terms: Sequence[Term]) -> str:
    if len(terms) <= 1 and not any(term.name for term in terms):
        return ""
    return " = " + ", ".join(map(str, terms))
