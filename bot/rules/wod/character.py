"""What play changes on a character, and the values that follow from its sheet."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from pydantic import Field

from bot import limits
from bot.rules.common.gear import checked_stats
from bot.rules.common.track import Wounds
from bot.rules.figure import Figure
from bot.rules.memo import by_build
from bot.rules.modifiers import INITIATIVE, SOAK, evaluate
from bot.rules.sheet import Changing, Count, Name, Place, Saved, Sheet
from bot.rules.terms import Term, nonzero, total
from bot.rules.wod.book import SOAKS_AGGRAVATED, Book
from bot.rules.wod.facts import Orders
from bot.rules.wod.kinds import Kind
from bot.rules.wod.powers import Tag
from bot.rules.wod.tables import ArmourStats

MOST_QUINTESSENCE = 20
MOST_PARADOX = 100


_NO_ARMOUR = ArmourStats(rating=0)


class Ritual(Saved):
    of: str = Field(max_length=limits.COMMENT)
    """What tells it from another."""
    gathered: Count


class State(Wounds):
    willpower: int = Field(default=0, ge=0, le=10)
    quintessence: int = Field(default=0, ge=0, le=MOST_QUINTESSENCE)
    paradox: int = Field(default=0, ge=0, le=MOST_PARADOX)
    dead: bool = False
    orders: Orders = "ask"
    ritual: Ritual | None = None
    nights_with_paradox: Count = 0
    fired: dict[Name, Count] = Field(default_factory=dict)
    """The rounds gone from each gun, by its label."""
    reloading: Count = 0
    """The actions so far spent on a slow reload."""
    pools: dict[Name, Count] = Field(default_factory=dict)
    """The points held in those of the table, by their keys."""


class Turn(Changing):
    actions: int = 1
    used: int = 0
    spent_willpower: bool = False
    acted_in: int | None = None
    """The last pass in which it took an action on its own turn. A dodge doesn't count."""
    defences: int = 0
    """Those made in full defence."""
    shots: dict[str, int] = Field(default_factory=dict)
    """The attacks made with each gun, by its label."""
    extra: int = 0
    """Actions from Rage or Celerity. They follow the rest, and are no part of a split."""
    runs: int = 0
    """The actions spent on running."""
    spent: dict[str, int] = Field(default_factory=dict)
    """The points taken from each pool."""
    uses: dict[str, int] = Field(default_factory=dict)
    """How often each power with a limit has been used."""

    @property
    def in_all(self) -> int:
        return self.actions + self.extra

    @property
    def left(self) -> int:
        return self.in_all - self.used

    @property
    def is_split(self) -> bool:
        return self.actions > 1

    @property
    def can_split(self) -> bool:
        return not (self.used or self.is_split)

    @property
    def penalty(self) -> list[Term]:
        """On the next action: the number of actions, and one more for each already used."""
        in_split = self.is_split and self.used < self.actions
        return [Term("split", -self.actions - self.used)] if in_split else []


WodFigure = Figure[State, Turn, Book]


def kind_of(figure: WodFigure) -> Kind:
    return figure.book.kind_of(figure.sheet)


def is_mage(figure: WodFigure) -> bool:
    return kind_of(figure).spheres > 0


def free_dots(book: Book, sheet: Sheet[Any]) -> dict[str, int]:
    """The ratings that its kind and lineages bring."""
    kind = book.kind_of(sheet)
    sums = {key: sum(before_experience(sheet, part) for part in parts) for key, parts in kind.sums.items()}
    free, known = dict[str, int](), book.vocabulary(sheet)
    for dots in (kind.free, sums, *(lineage.free for lineage in book.lineages_of(sheet))):
        for key, rating in dots.items():
            if rating and (trait := known.get(key)):
                free[key] = min(max(rating, free.get(key, 0)), trait.group.maximum)
    return free


def before_experience(sheet: Sheet[Any], trait: str) -> int:
    """The rating that play began with, the GM's free dots included."""
    return max(0, sheet.traits.get(trait, 0) - sheet.bought.get(trait, 0))


def with_points_held(figure: WodFigure) -> WodFigure:
    """A view for rolling, in which each pool of points is rated at what it holds now."""
    held = {trait.key: getattr(figure.state, trait.key) for trait in figure.book.traits_of("points")}
    return replace(figure, sheet=figure.sheet.model_copy(update={"traits": figure.sheet.traits | held}))


def levels_left(figure: WodFigure) -> int:
    return len(figure.book.levels) - figure.state.marked


def is_dead(figure: WodFigure) -> bool:
    return figure.state.dead


def is_down(figure: WodFigure) -> bool:
    return figure.sheet.state.marked >= len(figure.book.levels)


def mendable(figure: WodFigure) -> int:
    """The levels that blood or regeneration could close."""
    return 0 if is_dead(figure) else figure.state.bashing + figure.state.lethal


def is_bane(figure: WodFigure, tags: Collection[str]) -> bool:
    return any(bane in tags for bane in kind_of(figure).banes)


def wound_penalty(figure: WodFigure) -> list[Term]:
    marked = figure.state.marked
    return nonzero(figure.term("wounds", -figure.book.levels[marked - 1].penalty)) if marked else []


@by_build
def worn_armour(figure: WodFigure) -> ArmourStats:
    worn = figure.sheet.held(Place.BODY)
    return checked_stats(ArmourStats, worn.stats) if worn and worn.kind == "armour" else _NO_ARMOUR


def armour_penalty(figure: WodFigure) -> list[Term]:
    """On pools that use Dexterity."""
    return nonzero(figure.term("armour", -worn_armour(figure).penalty))


def modifiers(
    figure: WodFigure, to: str, circumstances: Collection[str] = (), *, attackers: bool = False
) -> list[Term]:
    """The names and tags of its own effects count among the circumstances."""
    if to not in figure.declared():
        return []
    marks = (word for each in figure.effects for word in (each.name.lower(), *each.tags))
    return figure.modifiers(to, {*circumstances, *marks}, attackers=attackers)


def rated(figure: WodFigure, trait: str) -> list[Term]:
    return [figure.trait(trait), *modifiers(figure, trait)]


def soak(figure: WodFigure, damage_type: str, tags: Collection[str] = ()) -> list[Term]:
    if is_bane(figure, tags):
        return _against_aggravated(figure, ("aggravated", *tags))
    circumstances, body = (damage_type, *tags), rated(figure, "stamina")
    if damage_type != "bashing" and SOAKS_AGGRAVATED not in figure.sheet.details:
        if damage_type != "lethal":
            return _against_aggravated(figure, circumstances)
        if kind_of(figure).soaks != "lethal":
            body = [figure.term("half Stamina", total(body) // 2)]
    armour = figure.term("armour", 0 if Tag.IGNORES_ARMOUR in tags else worn_armour(figure).rating)
    return [*body, *nonzero(armour), *modifiers(figure, SOAK, circumstances)]


def _against_aggravated(figure: WodFigure, circumstances: Collection[str]) -> list[Term]:
    """Only a ward helps, or a modifier that names it."""
    wards = {effect.name for effect in figure.effects if Tag.WARD in effect.tags}
    borne = ((effect.name, each) for effect in figure.effects for each in effect.modifiers)
    declared = (*figure.book.modifiers(figure.sheet), *borne)
    helping = ((source, each) for source, each in declared if source in wards or "aggravated" in each.when)
    return nonzero(*(figure.term(*pair) for pair in evaluate(helping, SOAK, circumstances).items()))


def initiative(figure: WodFigure) -> list[Term]:
    return list(_initiative(figure))


@by_build
def _initiative(figure: WodFigure) -> tuple[Term, ...]:
    return (*rated(figure, "dexterity"), *rated(figure, "wits"), *modifiers(figure, INITIATIVE))
