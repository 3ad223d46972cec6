"""Merits, flaws, Gifts and the kinain's fae heritage: adding them, and what they come to at creation."""

from collections.abc import Callable

from bot.errors import RefusalError
from bot.rules.advancement import Audit, Category, EntryRequest
from bot.rules.moves import Table
from bot.rules.names import Catalog
from bot.rules.sheet import Entry
from bot.rules.wod.book import FLAW, GIFT, MERIT, Book
from bot.rules.wod.character import WodFigure, is_mage, kind_of
from bot.rules.wod.tables import MOST_POINTS, Merit
from bot.text import fold

NO_GLAMOUR_FOR_MAGES = "A mage can never have Glamour or cantrips."
LEARNT_GIFTS = "#gifts"
"""The key under which `bought` counts them."""

_KINAIN = "kinain"


def _category(name: str, table_of: Callable[[Book], Catalog[Merit]]) -> Category[WodFigure]:
    def make(table: Table[WodFigure], request: EntryRequest) -> Entry:
        figure = table.actor
        listed = table_of(figure.book).exactly(request.name)
        title = listed.name if listed else request.name
        if any(fold(entry.name) == fold(title) for entry in figure.sheet.entries_of(name)):
            raise RefusalError(f"{figure} already has the {name} {title}.")
        # Sheets often write a flaw's points with a minus.
        cost = abs(request.cost) if name == FLAW and request.cost else request.cost
        if listed and cost not in (None, listed.cost):
            raise RefusalError(f"{title} is worth {listed.cost} points. Leave out the cost.")
        cost = listed.cost if listed else cost
        if cost is None and name == GIFT and kind_of(figure).gifts:
            cost = 1
        if cost is None or not 1 <= cost <= MOST_POINTS:
            raise RefusalError(f"Give the points of {title} in the cost option, from 1 to {MOST_POINTS}.")
        return Entry(category=name, name=title, cost=cost, detail=request.detail)

    def suggestions(figure: WodFigure) -> list[str]:
        learnt = [power.name for power in figure.book.powers if power.learnt]
        return learnt if name == GIFT else table_of(figure.book).names

    return Category(name, make, suggestions=suggestions)


GIFTS = _category(GIFT, lambda _: Catalog[Merit]())
CATEGORIES = (
    _category(MERIT, lambda book: book.merits),
    _category(FLAW, lambda book: book.flaws),
    GIFTS,
)


def points(figure: WodFigure, category: str) -> int:
    return sum(abs(entry.cost) for entry in figure.sheet.entries_of(category))


def merit_points(figure: WodFigure) -> int:
    """With all that a kinain pays. Being of that kind costs the merit, listed or not."""
    prices, pairs = figure.book.creation.kinain, _blood_pairs(figure)
    implied = prices.merit if _is_kinain(figure) and not _lists_kinain(figure) else 0
    blood = prices.first_blood + prices.further_blood * (pairs - 1) if pairs else 0
    return points(figure, MERIT) + sum(gift.cost for gift in _fae_gifts(figure)) + implied + blood


def audit_merits(figure: WodFigure, found: Audit) -> None:
    most = figure.book.creation.most_merits
    for what, taken in (("merits", merit_points(figure)), ("flaws", points(figure, FLAW))):
        if taken > most:
            found.approvals.append(f"{taken} points of {what}, which is more than {most}.")
    found.approvals += [
        f"{gift.name}: a Gift above level 1." for gift in starting_gifts(figure) if gift.cost > 1
    ]
    _audit_heritage(figure, found)


def starting_gifts(figure: WodFigure) -> list[Entry]:
    """Those of a kind that has its own, whose cost is their level. Any that experience bought come last."""
    gifts = figure.sheet.entries_of(GIFT) if kind_of(figure).gifts else []
    return gifts[: max(0, len(gifts) - figure.sheet.bought.get(LEARNT_GIFTS, 0))]


def _fae_gifts(figure: WodFigure) -> list[Entry]:
    return [] if kind_of(figure).gifts else figure.sheet.entries_of(GIFT)


def _audit_heritage(figure: WodFigure, found: Audit) -> None:
    sheet, limits = figure.sheet, figure.book.creation.kinain
    gifts, pairs = _fae_gifts(figure), _blood_pairs(figure)
    if is_mage(figure) and figure.rating("glamour"):
        found.forbidden.append(NO_GLAMOUR_FOR_MAGES)
    if not _is_kinain(figure):
        if gifts or pairs:
            found.problems.append("Fae Blood, Glamour and fae gifts need the Kinain merit.")
        return
    if sheet.at_creation("fae blood") != sheet.at_creation("glamour"):
        found.problems.append("Fae Blood and Glamour are bought in pairs, so they must be equal.")
    if not figure.rating("fae blood") and (len(gifts) > 1 or points(figure, GIFT) > limits.highest_gift):
        found.problems.append(
            f"Without Fae Blood, a kinain has one gift of at most {limits.highest_gift} points."
        )
    if (banality := sheet.at_creation("banality")) > limits.highest_banality:
        found.approvals.append(f"Banality {banality}, which is above a kinain's {limits.highest_banality}.")


def _lists_kinain(figure: WodFigure) -> bool:
    return any(fold(entry.name) == _KINAIN for entry in figure.sheet.entries_of(MERIT))


def _is_kinain(figure: WodFigure) -> bool:
    return kind_of(figure).fae or _lists_kinain(figure)


def _blood_pairs(figure: WodFigure) -> int:
    return max(figure.sheet.at_creation("fae blood"), figure.sheet.at_creation("glamour"))
