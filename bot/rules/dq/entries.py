"""What a sheet lists by name: techniques, spells of its own, and languages."""

from collections.abc import Collection

from bot.errors import RefusalError
from bot.reading.trait_text import Clause, read_clauses
from bot.rules.advancement import Category, EntryRequest
from bot.rules.dq.book import LANGUAGE, TECHNIQUE
from bot.rules.dq.character import DqFigure, college
from bot.rules.dq.gear import ready_weapon
from bot.rules.dq.grimoire import SPELL
from bot.rules.dq.magic_tables import own_spell
from bot.rules.dq.ranks import BEGINNING, LEARNED, for_race
from bot.rules.dq.spells import GROUNDING_RANK, ungrounded
from bot.rules.dq.tables import Technique, Weapon
from bot.rules.editing import find_trait, set_rating
from bot.rules.moves import Table
from bot.rules.names import pick
from bot.rules.sheet import Entry
from bot.text import fold, listed, plain, quoted

_STORAGE_RANK = 8


def technique_entry(figure: DqFigure, technique: Technique, weapon: str) -> Entry:
    """The entry for a technique that the figure qualifies for and doesn't yet have."""
    if technique.categories:
        detail = _weapon_for(figure, technique, weapon).name
    else:
        _require_adept(figure, technique)
        detail = ""
    if _has(figure, technique, detail):
        raise RefusalError(f"{figure} already has {technique.name}{f' with {detail}' if detail else ''}.")
    return Entry(
        category=TECHNIQUE, name=technique.name, cost=for_race(figure, technique.cost or 0), detail=detail
    )


def _has(figure: DqFigure, technique: Technique, weapon: str) -> bool:
    known = figure.sheet.entries_of(TECHNIQUE)
    return any((entry.name, entry.detail) == (technique.name, weapon) for entry in known)


def _weapon_for(figure: DqFigure, technique: Technique, typed: str) -> Weapon:
    """The one named, or else the best guess among those that qualify: one without it yet, and in hand."""
    weapons = figure.book.weapons
    qualified = [
        weapon
        for weapon in ([weapons.find(typed, "weapon")] if typed else weapons)
        if weapon.category in technique.categories
        and figure.rating(weapon.key) >= technique.rank
        and not (technique.one_handed and weapon.hands == 2)
    ]
    if not qualified:
        kinds = listed((kind.replace("swords", "sword") for kind in technique.categories), "or")
        raise RefusalError(
            f"{technique.name} needs rank {technique.rank} in a {'one-handed ' * technique.one_handed}"
            f"{kinds} weapon, and {figure} has none{f' in {quoted(typed)}' if typed else ''}."
        )
    ready = ready_weapon(figure).skill
    return min(qualified, key=lambda weapon: (_has(figure, technique, weapon.name), weapon.key != ready))


def _require_adept(figure: DqFigure, technique: Technique) -> None:
    if not college(figure):
        raise RefusalError(f"{technique.name} needs a college of magic.")
    if technique.key == "fatigue casting" and (lacking := ungrounded(figure)):
        raise RefusalError(
            f"Fatigue Casting needs every general spell at rank {GROUNDING_RANK}, and {lacking}."
        )
    if technique.key == "fatigue storage" and figure.rating("investment") < _STORAGE_RANK:
        raise RefusalError(f"Fatigue Storage needs the Investment ritual at rank {_STORAGE_RANK}.")


def _technique(table: Table[DqFigure], request: EntryRequest) -> Entry:
    figure = table.actor
    return technique_entry(figure, figure.book.techniques.find(request.name, TECHNIQUE), request.detail)


def _forget_technique(figure: DqFigure, entry: Entry) -> None:
    figure.state.learned = [key for key in figure.state.learned if key != entry.name.lower()]


def new_ability(figure: DqFigure, typed: str, unclaimed: Collection[str] = ()) -> Clause:
    """A name that the sheet doesn't know yet, perhaps with a rank: `Elvish 6`."""
    clauses = list(read_clauses(typed))
    clause = clauses[0] if len(clauses) == 1 else None
    if not isinstance(clause, Clause) or clause.word or clause.specialty:
        raise RefusalError(f"Give one name in letters, and its rank if it has one, not {quoted(typed)}.")
    known = figure.vocabulary.get(clause.name) or figure.vocabulary.exactly(clause.name)
    if known and known.key not in unclaimed:
        raise RefusalError(f"This sheet already knows {known.name}. Change it with /sheet set or /xp spend.")
    return clause


def _ranked(figure: DqFigure, entry: Entry, rank: int | None) -> Entry:
    """An entry makes its name a trait, so it has to be listed while the rank is checked."""
    figure.sheet.entries.append(entry)
    if rank is not None:
        set_rating(figure, find_trait(figure, entry.name), rank)
    return figure.sheet.entries.pop()


def _unclaimed(figure: DqFigure) -> set[str]:
    """The spells from the tables whose name or code one of its own can take."""
    book, sheet = figure.book, figure.sheet
    if book.has_fixed_codes(college(figure)):
        return set()
    own = {entry.name.lower() for entry in sheet.entries_of(SPELL)}
    return {spell.key for spell in book.spells_of(sheet)} - own - set(sheet.traits)


def _spell(table: Table[DqFigure], request: EntryRequest) -> Entry:
    figure = table.actor
    if not college(figure):
        raise RefusalError(f"{figure} needs a college first: /sheet set college=mind.")
    unclaimed = _unclaimed(figure)
    clause = new_ability(figure, request.name, unclaimed)
    spell = own_spell(clause.name, plain(request.detail))
    if spell is None:
        raise RefusalError(
            "In the detail, give the spell's code, its base chance (up to 100) and its experience "
            "multiple: G-1, base 40, multiple 200."
        )
    claimed = (each for each in figure.book.spells_of(figure.sheet) if each.key not in unclaimed)
    if taken := next((each for each in claimed if each.code == spell.code), None):
        raise RefusalError(f"{spell.code} is already {taken.name}. Give another code.")
    detail = f"{spell.code}, base {spell.base}, multiple {spell.multiple}"
    # On an approved sheet only a GM gets this far, and a special spell is then still to be learned.
    given = request.cost if clause.number is None else clause.number
    rank = given if given is not None or figure.approved else 0
    return _ranked(figure, Entry(category=SPELL, name=spell.name, detail=detail), rank)


def _language(table: Table[DqFigure], request: EntryRequest) -> Entry:
    clause = new_ability(table.actor, request.name)
    origin = pick(request.detail or BEGINNING, (BEGINNING, LEARNED), "kind of language")
    rank = clause.number or request.cost or 0
    return _ranked(table.actor, Entry(category=LANGUAGE, name=clause.name, detail=origin), rank)


def _forget_rank(figure: DqFigure, entry: Entry) -> None:
    sheet = figure.sheet
    for by_trait in (sheet.traits, sheet.granted, sheet.bought):
        for key in [key for key in by_trait if fold(key) == fold(entry.name)]:
            del by_trait[key]


CATEGORIES: tuple[Category[DqFigure], ...] = (
    Category(TECHNIQUE, _technique, _forget_technique, lambda figure: figure.book.techniques.names),
    Category(SPELL, _spell, _forget_rank),
    Category(LANGUAGE, _language, _forget_rank),
)
