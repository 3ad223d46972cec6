"""The cheapest legal way to pay for a sheet, and the pages that build one."""

from collections.abc import Iterable, Sequence
from itertools import permutations
from math import ceil

from bot.rules.advancement import Audit, Budget, Step, trait_boxes
from bot.rules.editing import specialties_at_creation
from bot.rules.rulebook import TraitGroup
from bot.rules.terms import Term, nonzero, total
from bot.rules.wod.book import FLAW, KIND, MERIT, SPECIALTY_SPHERE, Allowance
from bot.rules.wod.character import WodFigure, before_experience, is_mage
from bot.rules.wod.entries import GIFT, audit_merits, merit_points, points
from bot.rules.wod.switches import SPECIALTY_FROM
from bot.text import listed

SPECIALISED = ("attribute", "ability")
"""The kinds of trait in which a high rating brings a free specialty."""


def audit(figure: WodFigure) -> Audit:
    creation, allowance = figure.book.creation, _allowance(figure)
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


def _allowance(figure: WodFigure) -> Allowance:
    return figure.book.creation.allowance(figure.sheet.details.get(KIND))


def _paid_dots(figure: WodFigure, trait: str, start: int = 0) -> int:
    return max(0, figure.sheet.at_creation(trait) - start - _allowance(figure).free.get(trait, 0))


def _cheapest(
    figure: WodFigure, name: str, groups: Sequence[TraitGroup], spreads: Iterable[Sequence[int]]
) -> tuple[Budget, int]:
    """The spread and order of priorities that cover the most dots, and how many that leaves to freebies."""
    dots = [sum(_paid_dots(figure, trait.lower(), group.start) for trait in group.traits) for group in groups]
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
        for trait in figure.book.traits_of(*SPECIALISED)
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
        for trait in book.traits_of("ability")
        if sheet.at_creation(trait.key) > highest
    ]
    if unpriced := [name for name in sheet.custom_traits if sheet.at_creation(name.lower())]:
        found.approvals.append(f"Custom traits, which have no price: {listed(unpriced)}.")
    if owed := [trait.name for trait in book.traits_of(*SPECIALISED) if is_owed_specialty(figure, trait.key)]:
        found.notes.append(f"A free specialty is still to be chosen for {listed(owed)}.")
    found.notes += [
        f"{figure.trait(trait).name} {free} is free, and the sheet has only {figure.rating(trait)}."
        for trait, free in _allowance(figure).free.items()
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


def steps(figure: WodFigure) -> list[Step]:
    creation, allowance = figure.book.creation, _allowance(figure)
    prices = creation.prices

    def shared(spreads: Iterable[Sequence[int]], kind: str) -> str:
        ways = listed(("/".join(map(str, spread)) for spread in spreads), "or")
        return f"Share {ways} dots among the groups, in any order. Each dot more is {prices[kind]} freebies."

    magic = [
        Step("Specialty sphere", "It takes one of your dots, and is cheaper to raise.", SPECIALTY_SPHERE),
        Step(
            "Spheres and Arete",
            f"{allowance.spheres} sphere dots, none above Arete. Arete starts at 1, and goes up to "
            f"{creation.highest_magic} for {prices['arete']} freebies a dot.",
            traits=trait_boxes(figure, "arete", "sphere"),
        ),
    ]
    points_box = ["Willpower", "Quintessence"] if is_mage(figure) else ["Willpower"]
    heritage = [("Fae heritage", ["Fae Blood", "Glamour", "Banality"])]
    return [
        Step("Kind", "A mage works magic, a kinain has fae blood, and a mortal has neither.", KIND),
        Step(
            "Attributes",
            f"Each starts at 1. {shared(creation.attributes, 'attribute')}",
            traits=trait_boxes(figure, "attribute"),
        ),
        Step(
            "Abilities",
            f"{shared(creation.abilities, 'ability')} Going above {creation.highest_ability} needs the GM.",
            traits=trait_boxes(figure, "ability"),
        ),
        *(magic if is_mage(figure) else ()),
        Step(
            "Backgrounds and Willpower",
            f"{allowance.backgrounds} background dots, and Willpower {allowance.free['willpower']}. "
            f"Each dot more of either is {prices['background']} freebie.",
            traits=[
                *trait_boxes(figure, "background"),
                (listed(points_box), points_box),
                *(heritage if figure.sheet.details.get(KIND) == "kinain" else ()),
            ],
        ),
        Step(
            "Specialties",
            f"Each adds a die where it applies. A rating of {figure.house[SPECIALTY_FROM]} brings one free; "
            f"any other is {prices['specialty']} freebie.",
            specialties=True,
        ),
        Step(
            "Merits and flaws",
            f"Merits cost freebies and flaws give them. More than {creation.most_merits} points of either "
            "needs the GM. Gifts are for kinain.",
            categories=(MERIT, FLAW, GIFT),
        ),
    ]
