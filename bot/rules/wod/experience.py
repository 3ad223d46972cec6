"""What experience buys, and for how much."""

from bot.errors import RefusalError
from bot.rules.advancement import AdvancementRules, Purchase, dot_price, priced
from bot.rules.editing import SPECIALTIES, add_specialty, read_purchase, set_rating
from bot.rules.moves import Table
from bot.rules.rulebook import Trait
from bot.rules.terms import Term
from bot.rules.wod.book import SPECIALTY_SPHERE
from bot.rules.wod.character import WodFigure, is_mage
from bot.rules.wod.creation import SPECIALISED, audit, began_with_free_specialty, is_owed_specialty, steps
from bot.rules.wod.entries import CATEGORIES, NO_GLAMOUR_FOR_MAGES


def buy(table: Table[WodFigure], typed: str, gm_price: int | None) -> Purchase:
    figure = table.actor
    trait, rating, specialty = read_purchase(figure, typed)
    if reason := _not_for_sale(figure, trait):
        raise RefusalError(reason)
    purchase = _buy_specialty(figure, trait, specialty) if specialty else _buy_dots(figure, trait, rating)
    return priced(purchase, trait.name, gm_price)


def for_sale(figure: WodFigure) -> list[str]:
    return [trait.name for trait in figure.vocabulary if not _not_for_sale(figure, trait)]


def _not_for_sale(figure: WodFigure, trait: Trait) -> str | None:
    if trait.group.kind == "points":
        return f"Experience doesn't buy {trait.name}. Change it with /adjust."
    if trait.group.kind in ("arete", "sphere") and not (is_mage(figure) or figure.rating("arete")):
        return f"Only a mage can learn {trait.name}."
    return NO_GLAMOUR_FOR_MAGES if trait.key == "glamour" and is_mage(figure) else None


def _buy_specialty(figure: WodFigure, trait: Trait, name: str) -> Purchase:
    if not (trait.group.kind in SPECIALISED and is_owed_specialty(figure, trait.key)):
        return Purchase(add_specialty(figure, trait, name), [Term("", figure.book.experience.specialty)])
    if began_with_free_specialty(figure, trait.key):
        # The audit already allows for this one, so it must not also be counted as bought.
        figure.sheet.bought[SPECIALTIES] = figure.sheet.bought.get(SPECIALTIES, 0) - 1
    return Purchase(
        add_specialty(figure, trait, name), [Term("", 0)], [f"Free with {figure.trait(trait.key)}"]
    )


def _buy_dots(figure: WodFigure, trait: Trait, wanted: int) -> Purchase:
    was = figure.rating(trait.key)
    set_rating(figure, trait, wanted)
    listed = trait.group.kind in figure.book.experience.multipliers
    price = [_dot_price(figure, trait, rating) for rating in range(was + 1, wanted + 1)] if listed else []
    notes = []
    if trait.group.kind in SPECIALISED and is_owed_specialty(figure, trait.key):
        notes.append(f"That brings a free specialty. Claim it with /xp spend {trait.key}.name")
    if trait.group.kind == "sphere" and wanted > figure.rating("arete"):
        notes.append(f"{trait.name} is now above Arete, which the GM may not allow.")
    return Purchase(f"{trait.name} {was} → {wanted}", price, notes)


def _dot_price(figure: WodFigure, trait: Trait, rating: int) -> Term:
    prices, kind = figure.book.experience, trait.group.kind
    if rating == 1 and kind in prices.first_dots:
        return Term("first dot", prices.first_dots[kind])
    favoured = trait.key == figure.sheet.details.get(SPECIALTY_SPHERE)
    multiplier = prices.specialty_sphere if favoured else prices.multipliers[kind]
    return dot_price(rating, multiplier)


ADVANCEMENT_RULES = AdvancementRules[WodFigure](audit, steps, buy, for_sale=for_sale, categories=CATEGORIES)
