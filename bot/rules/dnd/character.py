"""What play changes on a sheet, and the values derived from it."""

from collections.abc import Collection, Mapping, Sequence

from pydantic import Field

from bot.rules.common.track import Wounds
from bot.rules.dnd.benefits import Feature, To, When
from bot.rules.dnd.book import Book
from bot.rules.dnd.conditions import Tag
from bot.rules.dnd.track import fells
from bot.rules.figure import Figure
from bot.rules.memo import by_build
from bot.rules.sheet import Changing, Count, Item, Name, Place
from bot.rules.terms import Term, nonzero, total

HUMAN_SIZE = 5
HEX_YARDS = 2
MOST_SLOTS = 50
MOST_ATTACK_SPELLS = 2
SIZINGS = {When.EVIL_TARGET, When.UNDEAD_TARGET, When.LIVING_TARGET}
_AURA_YARDS = 20
_MOST_HEALTH = 60
_MOST_WILLPOWER = 10
_PENALISED_BOXES = 3


class State(Wounds):
    willpower: Count = 0
    spells: list[Name] = Field(default_factory=list, max_length=MOST_SLOTS)
    """Those that have locked a slot today."""
    attack_spells: list[Name] = Field(default_factory=list, max_length=MOST_ATTACK_SPELLS)
    """The latest that were cast at someone, on any day. A turn offers them again."""
    raging: bool = False
    raged: bool = False
    """This scene."""
    refreshed: bool = False
    """This session."""
    inspired: bool = False
    """It has inspired its allies this session."""
    defending: bool = False
    """A point of Willpower waits to raise its Defense."""
    dodging: bool = False
    """Outside a fight, where a dodge has no round to last for and waits for one attack."""
    lent: bool = False
    """An ally's point of Willpower waits for its next skill roll."""


class Turn(Changing):
    acted: bool = False
    calmed: bool = False
    dodging: bool = False
    all_out: bool = False
    spent_willpower: bool = False
    attacks_met: int = 0
    reckless: bool = False
    """A manoeuvre has given up its Defense."""
    delayed: bool = False
    moved_first: bool = False
    """It moved before its action, and so can't after."""
    ran: bool = False
    rose: bool = False
    """Its run began with standing up."""

    @property
    def unguarded(self) -> bool:
        return self.all_out or self.reckless


DndFigure = Figure[State, Turn, Book]


def benefits(figure: DndFigure, to: str, circumstances: Collection[str] = ()) -> list[Term]:
    """`figure.modifiers`, under these circumstances and those that it carries about with it."""
    if to not in figure.declared():
        return []
    raging = [When.RAGING] if figure.state.raging else []
    return figure.modifiers(to, {*circumstances, *raging, *_standing(figure)})


@by_build
def _standing(figure: DndFigure) -> tuple[str, ...]:
    gear = {When.ARMOURED: worn(figure), When.SHIELD: shield(figure)}
    return (
        *(when for when, item in gear.items() if item),
        *(each.key for each in figure.book.details if each.mark and is_marked(figure, each.key)),
        *(effect.name.lower() for effect in figure.effects),
    )


def between(actor: DndFigure, target: DndFigure | None, to: To, circumstances: Collection[str]) -> list[Term]:
    """What the actor's own modifiers add, and those that the target puts on its attackers."""
    imposed = target.modifiers(to, circumstances, attackers=True) if target else []
    return [*benefits(actor, to, circumstances), *imposed]


def score(figure: DndFigure, trait: str) -> int:
    """A rating, as effects have changed it."""
    return max(0, figure.rating(trait) + total(benefits(figure, trait) if figure.effects else ()))


def resistance_terms(figure: DndFigure, trait: str, circumstances: Collection[str]) -> list[Term]:
    rating = figure.term(trait.capitalize(), score(figure, trait))
    return [rating, *benefits(figure, To.RESISTANCE, circumstances)]


def capped(terms: Sequence[Term], most: int) -> list[Term]:
    """As much of each, in order, as keeps their total within `most`."""
    kept: list[Term] = []
    for term in terms:
        kept += nonzero(term._replace(value=min(term.value, most - total(kept))))
    return kept


def granted_by(figure: DndFigure, feature: Feature) -> str | None:
    """The name of whatever gives it that feature."""
    return granted(figure).get(feature)


@by_build
def granted(figure: DndFigure) -> Mapping[Feature, str]:
    found: dict[Feature, str] = {}
    for benefactor, _ in figure.book.benefactors(figure.sheet):
        for feature in benefactor.features:
            found.setdefault(feature, benefactor.name)
    return found


@by_build
def learned_magic(figure: DndFigure) -> str | None:
    """The kind that a class or an advantage brings."""
    return next(
        (each.magic for each, _ in figure.book.benefactors(figure.sheet) if each.magic),
        None,
    )


def magic_kind(figure: DndFigure) -> str | None:
    return learned_magic(figure) or figure.sheet.details.get("magic")


def is_marked(figure: DndFigure, mark: str) -> bool:
    return mark in figure.sheet.details


def is_living(figure: DndFigure) -> bool:
    return not (is_marked(figure, "undead") or is_marked(figure, "no anatomy"))


def sized_up(target: DndFigure | None) -> set[str]:
    """The circumstances that a target brings."""
    if target is None:
        return set()
    holds = {
        When.EVIL_TARGET: is_marked(target, "evil"),
        When.UNDEAD_TARGET: is_marked(target, "undead"),
        When.LIVING_TARGET: is_living(target),
    }
    return {when for when, true in holds.items() if true}


def in_range(one: DndFigure, other: DndFigure) -> bool:
    """Of an aura or a detection."""
    is_near = one.distance(other) * HEX_YARDS <= _AURA_YARDS
    return is_near and not (one.has(Tag.OUT_OF_RANGE) or other.has(Tag.OUT_OF_RANGE))


def worn(figure: DndFigure) -> Item | None:
    item = figure.sheet.held(Place.BODY)
    return item if item and item.kind == "armour" else None


def shield(figure: DndFigure) -> Item | None:
    item = figure.sheet.held(Place.OFF_HAND)
    return item if item and item.kind == "shield" else None


def size(figure: DndFigure) -> int:
    return max(1, (figure.rating("size") or HUMAN_SIZE) + total(figure.modifiers(To.SIZE)))


def health_terms(figure: DndFigure) -> list[Term]:
    return [figure.term("Size", size(figure)), figure.trait("stamina"), *figure.modifiers(To.HEALTH)]


@by_build
def health(figure: DndFigure) -> int:
    return max(1, min(total(health_terms(figure)), _MOST_HEALTH))


def willpower_terms(figure: DndFigure) -> list[Term]:
    poise, benefactor = figure.trait("composure"), granted_by(figure, Feature.PRESENCE_FOR_COMPOSURE)
    if benefactor and figure.rating("presence") > poise.value:
        poise = figure.term(f"Presence ({benefactor})", figure.rating("presence"))
    own = [figure.trait("resolve"), poise]
    terms = [*own, *figure.modifiers(To.WILLPOWER)]
    excess = max(0, total(terms) - max(total(own), _MOST_WILLPOWER))
    return [*terms, *nonzero(figure.term(f"over {_MOST_WILLPOWER}", -excess))]


@by_build
def willpower(figure: DndFigure) -> int:
    return max(0, total(willpower_terms(figure)))


def slot_terms(figure: DndFigure) -> list[Term]:
    return [figure.term("Willpower", willpower(figure)), *figure.modifiers(To.SLOTS)]


def slots(figure: DndFigure) -> int:
    return max(0, min(total(slot_terms(figure)), MOST_SLOTS))


def defense_terms(figure: DndFigure, circumstances: Collection[str] = ()) -> list[Term]:
    """`circumstances` are those of the attack."""
    choose = max if "brawl" in circumstances and granted_by(figure, Feature.WEAVING) else min
    base = choose(score(figure, "dexterity"), score(figure, "wits"))
    return [figure.term("Defense", base), *benefits(figure, To.DEFENSE, circumstances)]


def initiative(figure: DndFigure) -> list[Term]:
    return [figure.trait("dexterity"), figure.trait("composure"), *benefits(figure, To.INITIATIVE)]


def wound_penalty(figure: DndFigure) -> int:
    marked = figure.state.marked
    penalty = min(0, max(health(figure) - marked, 0) - _PENALISED_BOXES) if marked else 0
    return penalty and min(0, penalty - total(benefits(figure, To.WOUND_PENALTY)))


def is_down(figure: DndFigure) -> bool:
    # A fight asks this of everyone at every turn, and the first test is the quicker.
    state = figure.sheet.state
    return fells(state, 1) and fells(state, health(figure))


def is_dead(figure: DndFigure) -> bool:
    return figure.state.aggravated >= health(figure)
