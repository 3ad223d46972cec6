"""The pages that build a sheet."""

from collections.abc import Iterable, Iterator, Sequence

from bot.rules.advancement import Step
from bot.rules.wod.book import FLAW, GIFT, KIND, MERIT, SPECIALTY_SPHERE
from bot.rules.wod.character import WodFigure, free_dots, is_mage, kind_of
from bot.rules.wod.creation import members
from bot.rules.wod.kinds import KindGroup
from bot.rules.wod.switches import SPECIALTY_FROM
from bot.text import counted, listed


def steps(figure: WodFigure) -> list[Step]:
    creation, kind = figure.book.creation, kind_of(figure)
    prices = creation.prices

    def shared(spreads: Iterable[Sequence[int]], kind: str) -> str:
        ways = listed(("/".join(map(str, spread)) for spread in spreads), "or")
        return f"Share {ways} dots among the groups, in any order. Each dot more is {prices[kind]} freebies."

    magic = [
        Step("Specialty sphere", "It takes one of your dots, and is cheaper to raise.", SPECIALTY_SPHERE),
        Step(
            "Spheres and Arete",
            f"{kind.spheres} sphere dots, none above Arete. Arete starts at 1, and goes up to "
            f"{creation.highest_magic} for {prices['arete']} freebies a dot.",
            traits=_boxes(figure, "arete", "sphere"),
        ),
    ]
    points_box = ["Willpower", "Quintessence"] if is_mage(figure) else ["Willpower"]
    willpower = free_dots(figure.book, figure.sheet).get("willpower", 0)
    heritage = [("Fae heritage", ["Fae Blood", "Glamour", "Banality"])]
    return [
        Step("Kind", "It decides your powers, your pools and the pages that follow.", KIND),
        *(Step(each.capitalize(), "Choose one, or type your own.", each) for each in kind.lineages),
        Step(
            "Attributes",
            f"Each starts at 1. {shared(creation.attributes, 'attribute')}",
            traits=_boxes(figure, "attribute"),
        ),
        Step(
            "Abilities",
            f"{shared(creation.abilities, 'ability')} Going above {creation.highest_ability} needs the GM.",
            traits=_boxes(figure, "ability"),
        ),
        *(magic if is_mage(figure) else ()),
        *_own_steps(figure),
        Step(
            "Backgrounds and Willpower",
            f"{kind.backgrounds} background dots, and Willpower {willpower}. "
            f"Each dot more of either is {prices['background']} freebie.",
            traits=[
                *_boxes(figure, "background"),
                (listed(points_box), points_box),
                *(heritage if kind.fae else ()),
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
            "needs the GM." + ("" if kind.gifts else " Gifts are for kinain."),
            categories=(MERIT, FLAW) if kind.gifts else (MERIT, FLAW, GIFT),
        ),
    ]


def _boxes(figure: WodFigure, *kinds: str) -> list[tuple[str, Sequence[str]]]:
    return [(group.name, members(figure, group)) for group in figure.book.groups_of(*kinds)]


def _own_steps(figure: WodFigure) -> Iterator[Step]:
    kind = kind_of(figure)
    if kind.groups:
        yield Step(
            listed(group.name for group in kind.groups),
            " ".join(map(_advice, kind.groups)),
            traits=[(group.name, group.traits) for group in kind.groups],
        )
    if kind.gifts:
        advice = f"{kind.gifts.free} of level 1. Each one more is {counted(kind.gifts.freebies, 'freebie')}."
        yield Step("Gifts", advice, categories=(GIFT,))


def _advice(group: KindGroup) -> str:
    shared = f"{counted(group.dots, 'dot')} to share; " if group.dots else ""
    more = "needs the GM" if group.freebies is None else f"is {counted(group.freebies, 'freebie')}"
    return f"{group.name}: {shared}each dot more {more}."
