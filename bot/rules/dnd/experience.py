"""Spending experience."""

from bot.errors import RefusalError
from bot.rules.advancement import AdvancementRules, Purchase
from bot.rules.dnd.advantages import CATEGORIES
from bot.rules.dnd.character import Character
from bot.rules.dnd.creation import audit, steps
from bot.rules.editing import add_specialty, find_trait, set_rating
from bot.rules.moves import Table
from bot.rules.rulebook import Trait
from bot.rules.terms import Term
from bot.rules.trait_text import Clause, Unreadable, read_clauses
from bot.text import fold, quoted


def buy(table: Table[Character], typed: str, price: int | None) -> Purchase:
    figure = table.actor
    clause, *more = list(read_clauses(typed)) or [Unreadable(typed)]
    if more or not isinstance(clause, Clause) or clause.word or (clause.specialty and clause.number):
        raise RefusalError(f"Buy one thing at a time: brawl, brawl 3 or brawl.taverns, not {quoted(typed)}.")
    trait = find_trait(figure, clause.name)
    bought = _specialty(figure, trait, clause.specialty) if clause.specialty else _dots(figure, trait, clause)
    if price is not None:
        return bought._replace(price=[Term("the GM's price", price)])
    if not bought.price:
        raise RefusalError(f"{trait.name} has no price in XP. A GM can name one in the cost option.")
    return bought


def _specialty(figure: Character, trait: Trait, name: str) -> Purchase:
    if fold(name) in map(fold, figure.sheet.specialties.get(trait.key, ())):
        raise RefusalError(f"{figure} already has that specialty in {trait.name}.")
    return Purchase(add_specialty(figure, trait, name), [Term("specialty", figure.book.experience.specialty)])


def _dots(figure: Character, trait: Trait, clause: Clause) -> Purchase:
    was = figure.rating(trait.key)
    wanted = was + 1 if clause.number is None else clause.number + was * clause.relative
    if wanted <= was:
        raise RefusalError(f"{figure} already has {trait.name} {was}. Name a higher rating.")
    set_rating(figure, trait, wanted)
    each = figure.book.experience.per_new_dot.get(trait.group.kind)
    price = [Term(f"dot {dot} × {each}:", dot * each) for dot in range(was + 1, wanted + 1)] if each else []
    return Purchase(f"{trait.name} {was} → {wanted}", price)


def for_sale(figure: Character) -> list[str]:
    return [
        trait.name for trait in figure.book.traits if trait.group.kind in figure.book.experience.per_new_dot
    ]


ADVANCEMENT_RULES = AdvancementRules[Character](audit, steps, buy, for_sale=for_sale, categories=CATEGORIES)
