"""What the dice-pool games share: a typed pool as terms, specialties, and the odds of success."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from bot import limits
from bot.dice.odds import PoolOdds
from bot.errors import RefusalError
from bot.reading.pool_text import TypedPool
from bot.rules.facts import Fact, Facts
from bot.rules.facts.dice import DiceAfterDifficulty
from bot.rules.facts.shared import Commented
from bot.rules.figure import AnyFigure, FigureT
from bot.rules.moves import Odds
from bot.rules.names import match, unknown
from bot.rules.rulebook import Trait
from bot.rules.terms import Term
from bot.text import fold, quoted


class Specialty(NamedTuple):
    trait: str
    name: str


class Pool(NamedTuple):
    terms: list[Term]
    traits: list[Trait]
    """Those that add to it."""
    derived: list[str]
    """The derived values that add to it."""
    specialty: Specialty | None
    """Its die is not among the terms: each game adds that."""


def build_pool(
    typed: TypedPool,
    figure: FigureT | None,
    specialty: str | None = None,
    derived: Mapping[str, Callable[[FigureT], int]] | None = None,
) -> Pool:
    """Look a typed pool's names up on the sheet. `derived` names values that aren't traits."""
    derived = derived or {}
    if typed.label and figure and figure.vocabulary.exactly(typed.label):
        raise RefusalError(f"{quoted(typed.label)} is a trait. Add it with +, or put a comment after a #.")
    terms, traits, used = [], [], []
    wanted: list[tuple[str, Trait | None]] = [(specialty, None)] if specialty else []
    for sign, number, name, typed_specialty in typed.parts:
        if name is None:
            terms.append(Term("", sign * number))
            continue
        figure = _needed(figure, name)
        found = _look_up(figure, name, derived)
        if isinstance(found, Trait):
            terms.append(figure.term(found.name, sign * figure.rating(found.key)))
            if sign > 0:
                traits.append(found)
        else:
            terms.append(figure.term(found, sign * derived[found](figure)))
            if sign > 0:
                used.append(found)
        if typed_specialty:
            wanted.append((typed_specialty, found if isinstance(found, Trait) else None))
    return Pool(terms, traits, used, _one_specialty(figure, wanted, traits))


def _one_specialty(
    figure: AnyFigure | None, wanted: Sequence[tuple[str, Trait | None]], traits: Sequence[Trait]
) -> Specialty | None:
    """Each name belongs to the trait that it was typed after, or else to any of the pool's."""
    keys = [trait.key for trait in traits]
    chosen = {find_specialty(_needed(figure, name), name, [of.key] if of else keys) for name, of in wanted}
    if len(chosen) > 1:
        raise RefusalError("Only one specialty counts on a roll. Choose one.")
    return next(iter(chosen), None)


def _needed(figure: FigureT | None, name: str) -> FigureT:
    if figure is None:
        raise RefusalError(
            f"{quoted(name)} would come from a sheet, and you have none here. "
            "Roll a number of dice, make a character with /sheet new, or name an NPC as the character."
        )
    return figure


def _look_up(figure: AnyFigure, name: str, derived: Mapping[str, object]) -> Trait | str:
    vocabulary = figure.vocabulary
    values = {fold(value): value for value in derived}
    found = values.get(fold(name)) or vocabulary.match(name) or match(name, values, str)
    if found is None:
        raise unknown(name, "trait", [*vocabulary.names, *derived], "Join traits with +, as in dex+wits.")
    return found


def find_specialty(figure: AnyFigure, typed: str, traits: Sequence[str]) -> Specialty:
    """One of the figure's specialties in `traits`, or in anything if the pool names no trait."""
    known = [Specialty(trait, name) for trait, names in figure.sheet.specialties.items() for name in names]
    usable = [specialty for specialty in known if not traits or specialty.trait in traits]
    name = typed.rpartition(".")[2] if fold(typed) not in (fold(each.name) for each in known) else typed
    if found := match(name, {fold(each.name): each for each in usable}, lambda each: each.name):
        return found
    if elsewhere := next((each for each in known if fold(each.name) == fold(name)), None):
        raise RefusalError(
            f"{elsewhere.name} is a specialty of {elsewhere.trait}, which this roll doesn't use."
        )
    advice = f"Add one with /sheet set, as in {traits[-1] if traits else 'trait'}.{name[:20]}."
    raise unknown(name, "specialty for this roll", (each.name for each in usable), advice)


def asides(typed: TypedPool) -> Facts:
    """What the card says of the text itself."""
    if typed.after_difficulty:
        yield DiceAfterDifficulty(None, typed.after_difficulty)
    if typed.label:
        yield Commented(None, typed.label)


def checked_needed(needed: int) -> int:
    if not 1 <= needed <= limits.POOL:
        raise RefusalError(f"A roll needs from 1 to {limits.POOL} successes, not {needed}.")
    return needed


def success_odds(odds: PoolOdds, needed: int, facts: Sequence[Fact]) -> Odds:
    chances = {"Success": odds.successes.at_least(needed), "Botch": odds.botch}
    return Odds(chances=chances, facts=facts, spread=odds.successes, spread_of="Successes")
