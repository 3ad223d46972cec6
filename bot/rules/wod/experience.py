"""What experience buys, and for how much."""

import re

from bot.errors import RefusalError
from bot.rules.advancement import AdvancementRules, EntryRequest, Purchase, dot_price, priced
from bot.rules.editing import SPECIALTIES, add_specialty, read_purchase, set_rating
from bot.rules.moves import Table
from bot.rules.rulebook import Trait
from bot.rules.terms import Term
from bot.rules.wod.book import SPECIALTY_SPHERE
from bot.rules.wod.building import steps
from bot.rules.wod.character import WodFigure, is_mage, kind_of
from bot.rules.wod.creation import SPECIALISED, audit, began_with_free_specialty, is_owed_specialty
from bot.rules.wod.entries import CATEGORIES, GIFTS, LEARNT_GIFTS, NO_GLAMOUR_FOR_MAGES
from bot.text import checked_name, plain

_GIFT = re.compile(r"gift[ :]+(?P<name>.+?)(?: (?P<level>[1-9]))?", re.IGNORECASE)


def buy(table: Table[WodFigure], typed: str, gm_price: int | None) -> Purchase:
    figure = table.actor
    prices, gift = kind_of(figure).gifts, _GIFT.fullmatch(plain(typed).strip())
    if prices and gift:
        level = int(gift["level"] or 1)
        name = _learn(table, gift["name"], level)
        return priced(Purchase(f"Gift: {name}", [Term(f"level {level}", level * prices.xp)]), name, gm_price)
    trait, rating, specialty = read_purchase(figure, typed)
    if reason := _not_for_sale(figure, trait):
        raise RefusalError(reason)
    purchase = _buy_specialty(figure, trait, specialty) if specialty else _buy_dots(figure, trait, rating)
    return priced(purchase, trait.name, gm_price)


def _learn(table: Table[WodFigure], name: str, level: int) -> str:
    sheet = table.actor.sheet
    sheet.entries.append(entry := GIFTS.make(table, EntryRequest(checked_name(name), level)))
    sheet.bought[LEARNT_GIFTS] = sheet.bought.get(LEARNT_GIFTS, 0) + 1
    return entry.name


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
    price = _price(figure, trait, range(was + 1, wanted + 1))
    notes = []
    if trait.group.kind in SPECIALISED and is_owed_specialty(figure, trait.key):
        notes.append(f"That brings a free specialty. Claim it with /xp spend {trait.key}.name")
    if trait.group.kind == "sphere" and wanted > figure.rating("arete"):
        notes.append(f"{trait.name} is now above Arete, which the GM may not allow.")
    return Purchase(f"{trait.name} {was} → {wanted}", price, notes)


def _price(figure: WodFigure, trait: Trait, ratings: range) -> list[Term]:
    """Nothing, if the tables don't price it."""
    own, multiplier = kind_of(figure).group_of(trait.key), _multiplier(figure, trait, ratings.start)
    first = own.first_dot if own else figure.book.experience.first_dots.get(trait.group.kind)
    if multiplier is None:
        return []
    return [Term("first dot", first) if n == 1 and first else dot_price(n, multiplier) for n in ratings]


def _multiplier(figure: WodFigure, trait: Trait, first_bought: int) -> int | None:
    prices, kind = figure.book.experience, kind_of(figure)
    if trait.key == figure.sheet.details.get(SPECIALTY_SPHERE):
        return prices.specialty_sphere
    for lineage in figure.book.lineages_of(figure.sheet):
        for key in filter(lineage.xp.__contains__, (trait.key, trait.group.name.lower())):
            return lineage.xp[key]
    if trait.key in kind.xp and first_bought > 1:
        return kind.xp[trait.key]
    own = kind.group_of(trait.key)
    return own.xp if own else prices.multipliers.get(trait.group.kind)


ADVANCEMENT_RULES = AdvancementRules[WodFigure](audit, steps, buy, for_sale=for_sale, categories=CATEGORIES)
