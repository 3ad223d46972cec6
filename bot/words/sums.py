"""Arithmetic, as a card shows it."""

from collections.abc import Sequence

from bot.rules.terms import Term, number, spelt_out, total
from bot.words.markup import bold


def arithmetic(label: str, terms: Sequence[Term], unit: str = "") -> str:
    """`Pool 4 = Dexterity 4, Melee 3, split −3`."""
    repeats_label = len(terms) == 1 and terms[0].name == label
    return bold(f"{label} {number(total(terms))}{unit}") + ("" if repeats_label else spelt_out(terms))
