"""Creation and experience: what a game supplies to the audit, the guided build and the ledger."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Generic, Literal, NamedTuple

from bot.errors import RefusalError
from bot.rules.figure import AnyFigure, FigureT
from bot.rules.moves import Offer, Table
from bot.rules.sheet import Entry
from bot.rules.terms import Term


class Budget(NamedTuple):
    name: str
    spent: int
    allowed: int
    how: str = ""
    """What it went on."""

    @property
    def left(self) -> int:
        return self.allowed - self.spent


@dataclass
class Audit:
    budgets: list[Budget] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """Legal, but worth knowing: a free specialty not yet chosen."""
    problems: list[str] = field(default_factory=list)
    """Against the creation rules, beyond any overspent budget. A GM can still sign off a veteran."""
    approvals: list[str] = field(default_factory=list)
    """Legal with the GM's approval."""
    forbidden: list[str] = field(default_factory=list)
    """What nobody can approve."""

    @property
    def legal(self) -> bool:
        return not (self.problems or self.forbidden or any(budget.left < 0 for budget in self.budgets))


class EntryRequest(NamedTuple):
    """An entry as somebody typed it."""

    name: str
    cost: int | None = None
    detail: str = ""


@dataclass(frozen=True)
class Category(Generic[FigureT]):
    """A kind of entry for `/sheet add`."""

    name: str
    make: Callable[[Table[FigureT], EntryRequest], Entry]
    """Check the request for `table.actor`, do what else it entails, and return the entry to be listed."""
    unmake: Callable[[FigureT, Entry], None] = lambda _figure, _entry: None
    suggestions: Callable[[FigureT], Iterable[str]] = lambda _: ()
    open_after_approval: bool = False
    """`make` keeps it within a budget, so players may still add it to an approved sheet."""


class Step(NamedTuple):
    """One page of `/sheet build`. It asks for one of: a detail, traits, specialties, entries, or a move."""

    title: str
    advice: str
    detail: str | None = None
    traits: Sequence[tuple[str, Sequence[str]]] = ()
    """Up to five boxes of a form: a label, and the names of the traits to rate in it."""
    specialties: bool = False
    categories: Sequence[str] = ()
    offer: Offer | None = None


def trait_boxes(figure: AnyFigure, *kinds: str) -> list[tuple[str, Sequence[str]]]:
    """For a step: a box for each group of these kinds."""
    return [(group.name, group.traits) for group in figure.book.groups_of(*kinds)]


class Purchase(NamedTuple):
    what: str
    """For the ledger: `Melee 3 → 4`."""
    price: list[Term]
    notes: Sequence[str] = ()


def priced(purchase: Purchase, name: str, gm_price: int | None) -> Purchase:
    """At the GM's price if there is one. Without, refuses what the tables don't price."""
    if gm_price is not None:
        return purchase._replace(price=[Term("the GM's price", gm_price)])
    if not purchase.price:
        raise RefusalError(f"{name} has no listed price. A GM can buy it for you, giving the cost option.")
    return purchase


def dot_price(rating: int, multiplier: int) -> Term:
    return Term(f"dot {rating} (×{multiplier})", rating * multiplier)


class Award(NamedTuple):
    amount: int | None = None
    outcome: Literal["success", "failure"] | None = None
    days: int | None = None


def flat_award(figure: AnyFigure, award: Award) -> list[Term]:
    if award.amount is None or award.outcome or award.days is not None:
        raise RefusalError(
            f"{figure}'s game has no standard awards. Give an amount, without outcome or days."
        )
    return [Term("", award.amount)]


@dataclass(frozen=True)
class AdvancementRules(Generic[FigureT]):
    audit: Callable[[FigureT], Audit]
    steps: Callable[[FigureT], Sequence[Step]]
    """Asked again after each step, so later ones can depend on earlier choices."""
    buy: Callable[[Table[FigureT], str, int | None], Purchase]
    """Given what was typed and the GM's price, if any: improve `table.actor`. The ledger then charges it."""
    award: Callable[[FigureT, Award], list[Term]] = flat_award
    for_sale: Callable[[FigureT], Iterable[str]] = lambda figure: figure.vocabulary.names
    categories: Sequence[Category[FigureT]] = ()
