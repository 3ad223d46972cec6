"""What a sheet lists by name: a game's own categories, custom traits and specialties."""

from bot import limits
from bot.errors import RefusalError
from bot.play import finding, moves
from bot.play.characters.sheets import about
from bot.play.records.characters import AnyCharacter
from bot.play.replies import Reply
from bot.play.scene import Scene
from bot.reading.trait_text import Clause, Unreadable, read_clauses
from bot.rules.advancement import Category, EntryRequest
from bot.rules.cards import Card
from bot.rules.common.pools import find_specialty
from bot.rules.editing import add_specialty, editing, find_trait, set_rating
from bot.rules.figure import AnyFigure
from bot.rules.game import AnyGame
from bot.rules.names import pick
from bot.text import checked, checked_name, fold, quoted
from bot.words.layout import entry_line

TRAIT = "trait"
SPECIALTY = "specialty"


def category_names(game: AnyGame) -> list[str]:
    return [*(category.name for category in game.advancement.categories), TRAIT, SPECIALTY]


def _category(game: AnyGame, typed: str) -> tuple[str, Category[AnyFigure] | None]:
    """Its name, and its rules if it is one of the game's own."""
    name = pick(typed, category_names(game), "category")
    return name, next((each for each in game.advancement.categories if each.name == name), None)


def names_on(figure: AnyFigure, category: str) -> list[str]:
    """What `remove` could take, of the categories that begin so."""
    sheet = figure.sheet
    held = [
        *((entry.category, entry.name) for entry in sheet.entries),
        *((TRAIT, name) for name in (*sheet.custom_traits, *sheet.traits)),
        *((SPECIALTY, name) for names in sheet.specialties.values() for name in names),
    ]
    return [name for of, name in held if fold(of).startswith(fold(category))]


async def add(scene: Scene, category: str, request: EntryRequest, character: str | None) -> Reply:
    subject = await finding.own(scene, character)
    added = add_to(scene, subject, category, request)
    return about(subject, Card(f"Added {added}", str(scene.figure(subject))))


def add_to(scene: Scene, character: AnyCharacter, category: str, request: EntryRequest) -> str:
    game, figure = scene.games[character.game], scene.figure(character)
    name, own = _category(game, category)
    if not (own and own.open_after_approval):
        scene.rights.require_unlocked(character)
    request = EntryRequest(
        checked_name(request.name), request.cost, checked(request.detail, "A detail", limits.COMMENT)
    )
    with editing(game, figure):
        if own is None:
            return _add_trait(figure, request) if name == TRAIT else _add_specialty(figure, request)
        table = moves.set_table(scene, game, character)
        table.by_gm = scene.rights.governs(character)
        entry = own.make(table, request)
        character.sheet.entries.append(entry)
        return f"{name} {entry_line(entry)}"


def _add_trait(figure: AnyFigure, request: EntryRequest) -> str:
    """`Rage` or `Rage 4`."""
    clause, *more = list(read_clauses(request.name)) or [Unreadable(request.name)]
    if more or not isinstance(clause, Clause) or clause.word or clause.specialty or "-" in clause.name:
        raise RefusalError(f"A trait's name has only letters and spaces, unlike {quoted(request.name)}.")
    if request.cost is not None:
        raise RefusalError(
            f"A trait has a rating, not a cost. Put it after the name: {clause.name} {request.cost}."
        )
    if known := figure.vocabulary.exactly(clause.name) or figure.book.details.exactly(clause.name):
        raise RefusalError(f"This sheet already knows {known.name}. Change it with /sheet set.")
    figure.sheet.custom_traits.append(checked_name(clause.name))
    trait = find_trait(figure, clause.name)
    if clause.number is not None:
        set_rating(figure, trait, clause.number)
    return f"trait {trait.name} {figure.rating(trait.key)}"


def _add_specialty(figure: AnyFigure, request: EntryRequest) -> str:
    trait, _, name = request.name.partition(".")
    if not (name or request.detail):
        raise RefusalError("Give the trait and the specialty with a dot between: trait.specialty.")
    return add_specialty(figure, find_trait(figure, trait), name or request.detail)


async def remove(scene: Scene, category: str, typed: str, character: str | None) -> Reply:
    subject = await finding.own(scene, character)
    scene.rights.require_unlocked(subject)
    game, figure = scene.games[subject.game], scene.figure(subject)
    name, own = _category(game, category)
    with editing(game, figure):
        if own:
            removed = _remove_entry(figure, own, typed)
        else:
            removed = _remove_trait(figure, typed) if name == TRAIT else _remove_specialty(figure, typed)
    return about(subject, Card(f"Removed {name} {removed}", str(figure)))


def _remove_entry(figure: AnyFigure, category: Category[AnyFigure], typed: str) -> str:
    sheet, name = figure.sheet, category.name
    entry = pick(typed, sheet.entries_of(name), f"{name} on this sheet", lambda each: each.name)
    sheet.entries = [other for other in sheet.entries if other is not entry]
    category.unmake(figure, entry)
    return entry.name


def _remove_trait(figure: AnyFigure, typed: str) -> str:
    trait, sheet = find_trait(figure, typed), figure.sheet
    if trait.group.start or trait.group.minimum:
        raise RefusalError(f"Every sheet has {trait.name}. Change it with /sheet set.")
    if not sheet.has(trait.key):
        raise RefusalError(f"{figure} has no {trait.name}.")
    for by_trait in (sheet.traits, sheet.specialties, sheet.granted, sheet.bought):
        by_trait.pop(trait.key, None)
    sheet.custom_traits = [name for name in sheet.custom_traits if name != trait.name]
    return trait.name


def _remove_specialty(figure: AnyFigure, typed: str) -> str:
    specialty, specialties = find_specialty(figure, typed, ()), figure.sheet.specialties
    specialties[specialty.trait].remove(specialty.name)
    if not specialties[specialty.trait]:
        del specialties[specialty.trait]
    return specialty.name
