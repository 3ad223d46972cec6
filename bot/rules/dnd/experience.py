"""What experience buys, and for how much."""

from bot.rules.advancement import AdvancementRules, Purchase, dot_price, priced
from bot.rules.dnd.character import DndFigure
from bot.rules.dnd.creation import audit, steps
from bot.rules.dnd.entries import CATEGORIES
from bot.rules.editing import add_specialty, read_purchase, set_rating
from bot.rules.moves import Table
from bot.rules.rulebook import Trait
from bot.rules.terms import Term


def buy(table: Table[DndFigure], typed: str, gm_price: int | None) -> Purchase:
    figure = table.actor
    trait, rating, specialty = read_purchase(figure, typed)
    purchase = _buy_specialty(figure, trait, specialty) if specialty else _buy_dots(figure, trait, rating)
    return priced(purchase, trait.name, gm_price)


def for_sale(figure: DndFigure) -> list[str]:
    return [trait.name for trait in figure.book.traits_of(*figure.book.experience.multipliers)]


def _buy_specialty(figure: DndFigure, trait: Trait, name: str) -> Purchase:
    return Purchase(add_specialty(figure, trait, name), [Term("", figure.book.experience.specialty)])


def _buy_dots(figure: DndFigure, trait: Trait, wanted: int) -> Purchase:
    was = figure.rating(trait.key)
    set_rating(figure, trait, wanted)
    multiplier = figure.book.experience.multipliers.get(trait.group.kind)
    price = [dot_price(rating, multiplier) for rating in range(was + 1, wanted + 1)] if multiplier else []
    return Purchase(f"{trait.name} {was} → {wanted}", price)


ADVANCEMENT_RULES = AdvancementRules[DndFigure](audit, steps, buy, for_sale=for_sale, categories=CATEGORIES)
