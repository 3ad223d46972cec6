"""Arithmetic, as a card shows it."""

from collections.abc import Sequence

from bot.rules.terms import Term, number, spelt_out, total
from bot.words.markup import bold


def arithmetic(label: str, terms: Sequence[Term], unit: str = "") -> str:
    """`Pool 4 = Dexterity 4, Melee 3, split −3`."""
    return bold(f"{label} {number(total(terms))}{unit}") + spelt_out(terms)
