"""The cheapest legal way to pay for a sheet."""

from collections.abc import Iterable, Sequence
from itertools import permutations
from math import ceil

from bot.rules.advancement import Audit, Budget
from bot.rules.editing import specialties_at_creation
from bot.rules.rulebook import Trait, TraitGroup
from bot.rules.terms import Term, nonzero, total
from bot.rules.wod.book import FLAW, SPECIALTY_SPHERE
from bot.rules.wod.character import WodFigure, before_experience, free_dots, is_mage, kind_of
from bot.rules.wod.entries import audit_merits, merit_points, points, starting_gifts
from bot.rules.wod.switches import SPECIALTY_FROM
from bot.text import listed

SPECIALISED = ("attribute", "ability")
"""The kinds of trait in which a high rating brings a free specialty."""


def audit(figure: WodFigure) -> Audit:
    creation, allowance = figure.book.creation, kind_of(figure)
    prices = creation.prices
    shares = {
        "attribute": ("Attributes", creation.attributes),
        "ability": ("Abilities", creation.abilities),
        "background": ("Backgrounds", [[allowance.backgrounds]]),
        "sphere": ("Spheres", [[allowance.spheres]]),
    }
    found, bill = Audit(), []
    for kind, (name, spreads) in shares.items():
        budget, beyond = _cheapest(figure, name, figure.book.groups_of(kind), spreads)
        found.budgets += [budget] if budget.allowed else []
        bill.append(Term(name.lower(), beyond * prices[kind]))
    bill += _pay_for_kind(figure, found)
    bill += [
        Term("Arete", _paid_dots(figure, "arete") * prices["arete"]),
        Term("Willpower", _paid_dots(figure, "willpower") * prices["willpower"]),
        Term("Quintessence", ceil(_extra_quintessence(figure) / creation.quintessence_per_freebie)),
        Term("specialties", _paid_specialties(figure) * prices["specialty"]),
        Term("merits", merit_points(figure)),
    ]
    flaws = points(figure, FLAW)
    how = ", ".join(map(str, nonzero(*bill, Term("flaws give", flaws))))
    found.budgets.append(Budget("Freebies", total(bill), creation.freebies + flaws, how))
    for check in (_audit_ratings, _audit_magic, audit_merits):
        check(figure, found)
    return found


def _pay_for_kind(figure: WodFigure, found: Audit) -> list[Term]:
    """Add the budgets of its own traits and Gifts, and return the freebies that the rest of them take."""
    kind, bill = kind_of(figure), []
    shares = [
        (each.name, sum(_paid_dots(figure, name.lower()) for name in each.traits), each.dots, each.freebies)
        for each in kind.groups
    ]
    if kind.gifts:
        shares.append(("Gifts", len(starting_gifts(figure)), kind.gifts.free, kind.gifts.freebies))
    for name, taken, allowed, price in shares:
        found.budgets += [Budget(name, min(taken, allowed), allowed)] if allowed else []
        if taken > allowed and price is None:
            found.approvals.append(f"{name}: {taken - allowed} more than the allowance, which has no price.")
        bill.append(Term(name, max(0, taken - allowed) * (price or 0)))
    return bill


def members(figure: WodFigure, group: TraitGroup) -> tuple[str, ...]:
    """With those that its kind adds."""
    return *group.traits, *kind_of(figure).adds.get(group.name, ())


def _traits_of(figure: WodFigure, *kinds: str) -> list[Trait]:
    return [trait for trait in figure.vocabulary if trait.group.kind in kinds]


def _paid_dots(figure: WodFigure, trait: str, start: int = 0) -> int:
    paid = figure.sheet.at_creation(trait) - start
    return paid - min(paid, free_dots(figure.book, figure.sheet).get(trait, 0)) if paid > 0 else 0


def _cheapest(
    figure: WodFigure, name: str, groups: Sequence[TraitGroup], spreads: Iterable[Sequence[int]]
) -> tuple[Budget, int]:
    """The spread and order of priorities that cover the most dots, and how many that leaves to freebies."""
    dots = [
        sum(_paid_dots(figure, trait.lower(), group.start) for trait in members(figure, group))
        for group in groups
    ]
    orders = (order for spread in spreads for order in permutations(spread))
    best = max(orders, key=lambda order: sum(map(min, dots, order)))
    covered = sum(map(min, dots, best))
    parts = (f"{group.name} {used}/{share}" for group, used, share in zip(groups, dots, best, strict=True))
    return Budget(name, covered, sum(best), ", ".join(parts) if groups[1:] else ""), sum(dots) - covered


def _extra_quintessence(figure: WodFigure) -> int:
    return max(0, figure.sheet.at_creation("quintessence") - before_experience(figure.sheet, "avatar"))


def _paid_specialties(figure: WodFigure) -> int:
    sheet = figure.sheet
    free = sum(
        bool(sheet.specialties.get(trait.key))
        for trait in _traits_of(figure, *SPECIALISED)
        if began_with_free_specialty(figure, trait.key)
    )
    return max(0, specialties_at_creation(sheet) - free)


def began_with_free_specialty(figure: WodFigure, trait: str) -> bool:
    return before_experience(figure.sheet, trait) >= figure.house[SPECIALTY_FROM]


def is_owed_specialty(figure: WodFigure, trait: str) -> bool:
    return figure.rating(trait) >= figure.house[SPECIALTY_FROM] and not figure.sheet.specialties.get(trait)


def _audit_ratings(figure: WodFigure, found: Audit) -> None:
    sheet, book = figure.sheet, figure.book
    highest = book.creation.highest_ability
    found.approvals += [
        f"{trait.name} {sheet.at_creation(trait.key)}: an ability above {highest}."
        for trait in _traits_of(figure, "ability")
        if sheet.at_creation(trait.key) > highest
    ]
    if unpriced := [trait.name for trait in _traits_of(figure, "custom") if sheet.at_creation(trait.key)]:
        found.approvals.append(f"Custom traits, which have no price: {listed(unpriced)}.")
    if owed := [
        trait.name for trait in _traits_of(figure, *SPECIALISED) if is_owed_specialty(figure, trait.key)
    ]:
        found.notes.append(f"A free specialty is still to be chosen for {listed(owed)}.")
    found.notes += [
        f"{figure.trait(trait).name} {free} is free, and the sheet has only {figure.rating(trait)}."
        for trait, free in free_dots(book, sheet).items()
        if figure.rating(trait) < free
    ]


def _audit_magic(figure: WodFigure, found: Audit) -> None:
    """Unlike the budgets, these limits hold for the GM's free dots too."""
    sheet, book = figure.sheet, figure.book
    ratings = {trait.name: before_experience(sheet, trait.key) for trait in book.traits_of("arete", "sphere")}
    highest, arete = book.creation.highest_magic, ratings["Arete"]
    found.forbidden += [
        f"{name} {rating}: Arete and spheres never start above {highest}."
        for name, rating in ratings.items()
        if rating > highest
    ]
    if not is_mage(figure):
        found.problems += (
            ["Only a mage has Arete or spheres. Set kind=mage."] if any(ratings.values()) else []
        )
        return
    found.problems += [
        f"{name} {rating} is above Arete {arete}." for name, rating in ratings.items() if rating > arete
    ]
    specialty = sheet.details.get(SPECIALTY_SPHERE)
    if specialty is None:
        found.problems.append("A mage needs a specialty sphere: specialty sphere=forces.")
    elif not before_experience(sheet, specialty):
        found.problems.append(f"One sphere dot must be in the specialty sphere, {specialty.capitalize()}.")
