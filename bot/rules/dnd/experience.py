"""Spending experience."""

from bot.errors import RefusalError
from bot.rules.advancement import AdvancementRules, Purchase
from bot.rules.dnd.advantages import CATEGORIES
from bot.rules.dnd.character import Character
from bot.rules.dnd.creation import audit, steps
from bot.rules.editing import add_specialty, read_purchase, set_rating
from bot.rules.moves import Table
from bot.rules.rulebook import Trait
from bot.rules.terms import Term


def buy(table: Table[Character], typed: str, price: int | None) -> Purchase:
    figure = table.actor
    trait, wanted, specialty = read_purchase(figure, typed)
    if specialty:
        bought = Purchase(
            add_specialty(figure, trait, specialty), [Term("specialty", figure.book.experience.specialty)]
        )
    else:
        bought = _dots(figure, trait, wanted)
    if price is not None:
        return bought._replace(price=[Term("the GM's price", price)])
    if not bought.price:
        raise RefusalError(f"{trait.name} has no price in XP. A GM can name one in the cost option.")
    return bought


def _dots(figure: Character, trait: Trait, wanted: int) -> Purchase:
    was = figure.rating(trait.key)
    set_rating(figure, trait, wanted)
    each = figure.book.experience.per_new_dot.get(trait.group.kind)
    price = [Term(f"dot {dot} (×{each})", dot * each) for dot in range(was + 1, wanted + 1)] if each else []
    return Purchase(f"{trait.name} {was} → {wanted}", price)


def for_sale(figure: Character) -> list[str]:
    return [
        trait.name for trait in figure.book.traits if trait.group.kind in figure.book.experience.per_new_dot
    ]


ADVANCEMENT_RULES = AdvancementRules[Character](audit, steps, buy, for_sale=for_sale, categories=CATEGORIES)
