"""Making and changing a sheet, by the limits in its game's rulebook."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from bot import limits
from bot.errors import RefusalError
from bot.reading.trait_text import Clause, Unreadable, check_length, read_clauses
from bot.rules.figure import AnyFigure
from bot.rules.game import AnyGame
from bot.rules.names import match, unknown
from bot.rules.rulebook import Detail, Trait
from bot.rules.sheet import Sheet
from bot.rules.switches import yes_or_no
from bot.text import checked, checked_name, fold, listed, quoted

MARKED = "yes"
SPECIALTIES = "#specialties"
"""The key under which `granted` and `bought` count specialties."""
_NOTHING = "none"
_MOST_LISTED = 20


def blank_sheet(game: AnyGame, name: str, *, average: bool = False) -> Sheet[Any]:
    """Starting ratings, or an ordinary person's. It is complete after `editing(..., new=True)`."""
    ratings = {
        trait.key: trait.group.average if average and trait.group.average is not None else trait.group.start
        for trait in game.book.traits
    }
    traits = {key: rating for key, rating in ratings.items() if rating}
    return game.sheet_type(game=game.key, name=checked_name(name), traits=traits, state=game.state())


@contextmanager
def editing(game: AnyGame, figure: AnyFigure, *, new: bool = False) -> Iterator[None]:
    """Wrap every change to what is permanent on a sheet, so that what depends on it follows."""
    before = None if new else figure.sheet.model_copy(deep=True)
    maxima = {}
    for resource in () if new else game.sheets.resources(figure):
        maxima[resource.field] = resource.maximum
        resource.hold(figure.state, resource.held(figure.state))
    yield
    figure.sheet.check_limits()
    game.sheets.settle(figure, before)
    for resource in game.sheets.resources(figure):
        value = resource.held(figure.state)
        if resource.starts_full:
            value += resource.maximum - maxima.get(resource.field, 0)
        resource.hold(figure.state, max(0, min(value, resource.maximum)))


@contextmanager
def crediting(sheet: Sheet[Any], account: dict[str, int]) -> Iterator[None]:
    """Put whatever ratings and specialties the block adds down to `sheet.granted` or `sheet.bought`."""

    def holdings() -> dict[str, int]:
        return {**sheet.traits, SPECIALTIES: sum(map(len, sheet.specialties.values()))}

    before = holdings()
    yield
    after = holdings()
    for key in before | after:
        if before.get(key) != after.get(key):
            account[key] = max(0, account.get(key, 0) + after.get(key, 0) - before.get(key, 0))


def specialties_at_creation(sheet: Sheet[Any]) -> int:
    """How many the creation budgets must pay for."""
    since = sheet.granted.get(SPECIALTIES, 0) + sheet.bought.get(SPECIALTIES, 0)
    return max(0, sum(map(len, sheet.specialties.values())) - since)


def set_traits(figure: AnyFigure, text: str) -> list[str]:
    """Apply a plain list of traits, as the data files give them, and say what each did."""
    return [apply_clause(figure, clause) for clause in clauses_in_order(figure, text)]


def clauses_in_order(figure: AnyFigure, text: str) -> list[Clause]:
    """Details come first, because they can decide which traits a sheet may have."""
    check_length(text)
    clauses = []
    for clause in read_clauses(text):
        if isinstance(clause, Unreadable):
            raise RefusalError(
                f"I can't read {quoted(clause.text)}. Write each trait and then its rating: strength 3."
            )
        clauses.append(clause)
    return sorted(clauses, key=lambda clause: detail_in(figure, clause) is None)


def apply_clause(figure: AnyFigure, clause: Clause) -> str:
    if found := detail_in(figure, clause):
        return set_detail(figure, *found)
    trait = find_trait(figure, clause.name)
    done = []
    if clause.number is not None:
        was = figure.rating(trait.key)
        rating = was + clause.number if clause.relative else clause.number
        set_rating(figure, trait, rating)
        done.append(f"{trait.name} {was} → {rating}")
    if clause.specialty:
        done.append(add_specialty(figure, trait, clause.specialty))
    if not done:
        raise needs_a_number(trait)
    return ", ".join(done)


def needs_a_number(trait: Trait) -> RefusalError:
    return RefusalError(f"{trait.name} needs a number: {trait.key} {max(trait.group.average or 0, 2)}.")


def find_trait(figure: AnyFigure, typed: str) -> Trait:
    vocabulary = figure.vocabulary
    if trait := vocabulary.match(typed):
        return trait
    if fold(typed) in map(fold, figure.book.derived):
        raise RefusalError(f"{quoted(typed)} is worked out from the other traits. Leave it out.")
    names = [*vocabulary.names, *figure.book.details.names]
    raise unknown(typed, "trait", names, "To give a sheet a trait of its own, use /sheet add category:trait.")


def read_purchase(figure: AnyFigure, typed: str) -> tuple[Trait, int, str | None]:
    """`wits`, `wits 4` or `trait.specialty`, as the trait, the rating wanted and any specialty."""
    clause, *more = list(read_clauses(typed)) or [Unreadable(typed)]
    if more or not isinstance(clause, Clause) or clause.word or (clause.specialty and clause.number):
        raise RefusalError(
            "Buy one thing at a time: a trait, a trait and its new rating, or trait.specialty."
        )
    trait = find_trait(figure, clause.name)
    was = figure.rating(trait.key)
    if clause.specialty:
        if fold(clause.specialty) in map(fold, figure.sheet.specialties.get(trait.key, ())):
            raise RefusalError(f"{figure} already has that specialty in {trait.name}.")
        return trait, was, clause.specialty
    wanted = was + 1 if clause.number is None else clause.number + (was if clause.relative else 0)
    if wanted <= was:
        raise RefusalError(f"{figure} already has {trait.name} {was}. Name a higher rating, or none.")
    return trait, wanted, None


def set_rating(figure: AnyFigure, trait: Trait, rating: int) -> None:
    group = trait.group
    maximum = group.npc_maximum if figure.npc else group.maximum
    if not group.minimum <= rating <= maximum:
        whose = " for a player character" if maximum < rating <= group.npc_maximum else ""
        raise RefusalError(f"{trait.name} goes from {group.minimum} to {maximum}{whose}, not {rating}.")
    if rating or group.zero_counts:
        figure.sheet.traits[trait.key] = rating
    else:
        figure.sheet.traits.pop(trait.key, None)


def add_specialty(figure: AnyFigure, trait: Trait, typed: str) -> str:
    if not trait.group.specialties:
        raise RefusalError(f"{trait.name} can't have a specialty.")
    name = checked_name(typed)
    known = figure.sheet.specialties.setdefault(trait.key, [])
    if fold(name) not in map(fold, known):
        known.append(name)
    return f"{trait.name} specialty: {name}"


def set_detail(figure: AnyFigure, detail: Detail, typed: str) -> str:
    value: str | None
    choices = figure.book.choices(detail)
    if not typed:
        raise RefusalError(f"{detail.name} needs a value: {detail.key}=…, or {detail.key}=none.")
    if detail.mark:
        value = MARKED if yes_or_no(typed, detail.name) else None
    elif fold(typed) == _NOTHING:
        value = None
    elif detail.open:
        value = next((choice for choice in choices if fold(choice) == fold(typed)), typed)
    else:
        value = match(typed, {fold(choice): choice for choice in choices}, str)
        if value is None:
            raise unknown(typed, detail.key, choices, f"Choose {listed(choices[:_MOST_LISTED], 'or')}.")
    if value is None:
        figure.sheet.details.pop(detail.key, None)
    else:
        figure.sheet.details[detail.key] = checked_name(value.lower())
    return f"{detail.name}: {value or ('no' if detail.mark else _NOTHING)}"


def set_free_detail(figure: AnyFigure, label: str, typed: str) -> str:
    held = figure.sheet.free_details
    label = next((each for each in held if fold(each) == fold(label)), checked_name(label))
    if fold(typed) in ("", _NOTHING):
        held.pop(label, None)
    elif label not in held and len(held) >= limits.FREE_DETAILS:
        raise RefusalError(
            f"A sheet holds at most {limits.FREE_DETAILS} free details. Set one to none first."
        )
    else:
        held[label] = checked(typed, "A free detail", limits.FREE_DETAIL)
    return f"{label}: {held.get(label, _NOTHING)}"


def detail_in(figure: AnyFigure, clause: Clause) -> tuple[Detail, str] | None:
    """The detail that a clause sets, and to what: `kind=mage`, `kind mage`, `evil`, `not evil`."""
    details = figure.book.details
    if fold(clause.name) in map(fold, figure.sheet.custom_traits):
        return None
    if detail := details.exactly(clause.name):
        value = clause.word if clause.number is None else str(clause.number)
        return detail, value or (MARKED if detail.mark else "")
    if clause.number is not None or clause.word or clause.specialty:
        return None
    words = clause.name.split()
    if words[0].lower() == "not" and (detail := details.exactly(" ".join(words[1:]))) and detail.mark:
        return detail, "no"
    for length in range(min(len(words) - 1, 3), 0, -1):
        if detail := details.exactly(" ".join(words[:length])):
            return detail, " ".join(words[length:]).removeprefix("of ")
    return None
