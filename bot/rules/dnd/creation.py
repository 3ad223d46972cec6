"""Checking a starting character against the budgets, and the steps that build one."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations, permutations

from bot.rules.advancement import Audit, Budget, Step, trait_boxes
from bot.rules.dnd import character
from bot.rules.dnd.book import ADVANTAGE, PRESTIGE_CLASS, TEMPLATE, UPGRADE, rating_of
from bot.rules.dnd.character import DndFigure
from bot.rules.dnd.classes import AREAS, Advantage, Area, Dots, Kind, Upgrade, area_of
from bot.rules.dnd.entries import FURTHER_POINTS, is_template, points, raised_trait, unmet
from bot.rules.editing import specialties_at_creation
from bot.text import counted, listed

_KINDS: tuple[Kind, ...] = ("attribute", "skill")


def misfit(spent: Mapping[Area, int], spread: Sequence[int], bonuses: Sequence[Dots]) -> int:
    """How many dots nothing pays for, under the kindest order of `spread` and use of the bonuses.

    By Hall's theorem, that is the worst shortfall of any set of areas against all that can reach them.
    """

    def shortfall(allowed: Mapping[Area, int], areas: Sequence[Area]) -> int:
        reachable = sum(bonus.count for bonus in bonuses if set(bonus.among) & set(areas))
        return sum(spent[area] - allowed[area] for area in areas) - reachable

    subsets = [areas for count in range(len(AREAS) + 1) for areas in combinations(AREAS, count)]
    orders = (dict(zip(AREAS, order, strict=True)) for order in permutations(spread))
    return min(max(shortfall(allowed, areas) for areas in subsets) for allowed in orders)


def audit(figure: DndFigure) -> Audit:
    sheet, found = figure.sheet, Audit()
    for kind in _KINDS:
        _audit_dots(figure, kind, found)
    free = specialties_at_creation(sheet)
    found.budgets += [Budget("Specialties", free, figure.book.creation.specialties), points(figure)]
    _audit_choices(figure, found)
    _audit_upgrades(figure, found)
    _audit_advantages(figure, found)
    return found


def _bonuses(figure: DndFigure, kind: Kind) -> list[Dots]:
    return [
        dots
        for benefactor, _ in figure.book.benefactors(figure.sheet)
        for dots in benefactor.dots
        if dots.kind == kind
    ]


def _spread(figure: DndFigure, kind: Kind) -> tuple[int, ...]:
    return figure.book.creation.attribute if kind == "attribute" else figure.book.creation.skill


def _allowance(figure: DndFigure, kind: Kind) -> str:
    extra = (f"{dots.count} in {dots.where}" for dots in _bonuses(figure, kind))
    return " + ".join(["/".join(map(str, _spread(figure, kind))), *extra])


def _audit_dots(figure: DndFigure, kind: Kind, found: Audit) -> None:
    sheet = figure.sheet
    upgraded = Counter(trait.key for entry in sheet.entries if (trait := raised_trait(figure, entry)))
    traits = figure.book.traits_of(kind)
    paid = {
        each.key: max(0, sheet.at_creation(each.key) - each.group.start - upgraded[each.key])
        for each in traits
    }
    spent = {area: sum(paid[trait.key] for trait in traits if area_of(trait) == area) for area in AREAS}
    spread, bonuses = _spread(figure, kind), _bonuses(figure, kind)
    how = ", ".join(f"{area.capitalize()} {count}" for area, count in spent.items())
    allowed = sum(spread) + sum(dots.count for dots in bonuses)
    budget = Budget(f"{kind.capitalize()}s", sum(spent.values()), allowed, how)
    found.budgets.append(budget)
    if (over := misfit(spent, spread, bonuses)) > max(0, -budget.left):
        found.problems.append(
            f"{budget.name} don't fit {_allowance(figure, kind)}: {counted(over, 'dot')} must move or go."
        )
    found.problems += (
        f"{trait.name} is above {trait.group.maximum}."
        for trait in traits
        if figure.rating(trait.key) > trait.group.maximum
    )


def _audit_choices(figure: DndFigure, found: Audit) -> None:
    sheet, book = figure.sheet, figure.book
    if not book.types.get(sheet.details.get("type", "")):
        found.notes.append(f"No class type yet. It is free: type={listed(book.types.names, 'or').lower()}.")
    if "class" in sheet.details and book.class_of(sheet) is None:
        found.problems.append(
            f"This server has no class called {sheet.details['class']}, so it does nothing."
        )
    if "magic" in sheet.details and not character.learned_magic(figure):
        advantage = f"{sheet.details['magic'].capitalize()} magic"
        found.approvals.append(f"{advantage} is an advantage at the GM's price, and hasn't been paid for.")
    if character.magic_kind(figure) == "themed" and "theme" not in sheet.details:
        found.notes.append("Themed magic has no theme yet. Set one, as in theme=storms.")
    if sheet.at_creation(FURTHER_POINTS):
        found.problems.append("Further advantage points count only when a GM gives them with /sheet grant.")
    if (size := figure.rating("size")) not in (0, character.HUMAN_SIZE):
        found.approvals.append(f"Size {size}, where adventurers have {character.HUMAN_SIZE}.")
    if treasure := sheet.at_creation("treasure"):
        found.notes.append(f"Treasure {treasure} comes out of no budget: agree it with the GM.")
    if own := [name for name in sheet.custom_traits if sheet.at_creation(name.lower())]:
        found.approvals.append(f"Traits outside the rules: {listed(own)}.")


def _audit_upgrades(figure: DndFigure, found: Audit) -> None:
    entries = figure.sheet.entries_of(UPGRADE)
    for name, count in Counter(entry.name for entry in entries).items():
        upgrade = figure.book.benefactor_of(figure.sheet, next(each for each in entries if each.name == name))
        if not isinstance(upgrade, Upgrade):
            found.problems.append(f"{name} isn't an upgrade of this class, so it does nothing.")
        elif count > upgrade.limit:
            found.problems.append(f"{name} is taken {count} times, and its limit is {upgrade.limit}.")
        elif any(entry.name == name and entry.cost != upgrade.cost for entry in entries):
            found.approvals.append(f"{name} was bought at another price than {upgrade.cost}.")


def _audit_advantages(figure: DndFigure, found: Audit) -> None:
    sheet = figure.sheet
    for entry in (*sheet.entries_of(ADVANTAGE), *sheet.entries_of(TEMPLATE)):
        benefactor = figure.book.benefactor_of(sheet, entry)
        if not isinstance(benefactor, Advantage) or entry.cost != (
            rating_of(entry) if benefactor.ratings else benefactor.cost
        ):
            found.approvals.append(f"{entry.name} at a price of {entry.cost}.")
        if isinstance(benefactor, Advantage) and (lack := unmet(figure, benefactor)):
            found.problems.append(lack)
    templates = [entry.name for entry in sheet.entries if is_template(figure, entry)]
    if len(templates) > 1:
        found.approvals.append(f"More than one template beside the class: {listed(templates)}.")
    found.notes += (
        f"{entry.name} is a prestige class, the GM's to grant." for entry in sheet.entries_of(PRESTIGE_CLASS)
    )


def steps(figure: DndFigure) -> list[Step]:
    book = figure.book
    theme = Step("Theme", "Themed magic keeps to one theme, such as storms or shadows.", detail="theme")
    return [
        Step("Class type", "Free, and goes with any class. It adds attribute and skill dots.", detail="type"),
        Step("Class", "Optional. It costs advantage points, and only now can it be taken.", detail="class"),
        Step(
            "Attributes",
            f"Each starts at 1. Add {_allowance(figure, 'attribute')} (areas in any order).",
            traits=trait_boxes(figure, "attribute"),
        ),
        Step(
            "Skills and Treasure",
            f"Spend {_allowance(figure, 'skill')} (areas in any order). Agree Treasure with the GM.",
            traits=[*trait_boxes(figure, "skill"), ("Treasure", ["Treasure"])],
        ),
        Step("Specialties", f"{book.creation.specialties} are free. Each adds a die.", specialties=True),
        Step(
            "Upgrades and advantages",
            "Spend the advantage points left, or keep them. An upgrade's detail says what it is for.",
            categories=(UPGRADE, ADVANTAGE, TEMPLATE)
            if book.class_of(figure.sheet)
            else (ADVANTAGE, TEMPLATE),
        ),
        *([theme] if character.magic_kind(figure) == "themed" else []),
    ]
