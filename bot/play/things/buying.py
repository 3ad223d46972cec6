"""`/gear buy` and `/gear improve`."""

from contextlib import suppress

from bot import limits
from bot.errors import RefusalError
from bot.play import finding, provenance
from bot.play.characters.sheets import about
from bot.play.records.characters import AnyCharacter
from bot.play.replies import Reply
from bot.play.scene import Scene
from bot.rules.common import gear, goods
from bot.rules.editing import editing
from bot.rules.facts.things import Bought, Lot
from bot.rules.figure import AnyFigure
from bot.rules.game import AnyGame
from bot.rules.names import match, unknown
from bot.rules.sheet import Item
from bot.rules.things import Price
from bot.text import checked_name, fold, listed
from bot.words.layout import item_line


def wares(game: AnyGame, figure: AnyFigure) -> list[str]:
    return [*game.book.things.names, *game.sheets.gear_names(figure)]


async def buy(scene: Scene, typed: str, count: int, agreed: int | None, character: str | None) -> Reply:
    buyer = await finding.own(scene, character)
    game, figure = scene.games[buyer.game], scene.figure(buyer)
    ware = _ware(game, figure, typed, anything=agreed is not None)
    lot = Lot(ware.base if isinstance(ware, Item) else ware, count)
    bought = _pay(scene, buyer, lot, _listed_price(game, ware), agreed)
    displaced: list[Item] = []
    with editing(game, figure):
        if isinstance(ware, Item):
            spares = min(count - 1, limits.GEAR)
            buyer.sheet.gear += [ware, *(ware.model_copy(deep=True) for _ in range(spares))]
            displaced = gear.equip(buyer.sheet, ware)
        else:
            goods.stock(buyer.sheet, ware, count, buyer.name)
    reply = _reply(scene, buyer, bought, ware)
    if displaced:
        reply.card.lines.append(f"Put away: {listed(other.label for other in displaced)}.")
    return reply


async def improve(scene: Scene, typed: str, agreed: int | None, character: str | None) -> Reply:
    owner = await finding.own(scene, character)
    game, figure = scene.games[owner.game], scene.figure(owner)
    if game.things.improve is None:
        raise RefusalError(f"{game.title} has no rule for improving gear. Better gear comes by /gear buy.")
    item = gear.find_item(owner.sheet.gear, typed)
    lot = Lot(item.label)
    with editing(game, figure):
        price = game.things.improve(item)
    return _reply(scene, owner, _pay(scene, owner, lot, price, agreed, improved=True), item)


def _ware(game: AnyGame, figure: AnyFigure, typed: str, *, anything: bool) -> Item | str:
    """A piece of gear, or the name of a thing."""
    names = wares(game, figure)
    thing = game.book.things.exactly(typed)
    name = thing.name if thing else match(typed, {fold(name): name for name in names}, str)
    if name:
        is_gear = fold(name) in map(fold, game.sheets.gear_names(figure))
        return game.sheets.make_item(figure, name, None) if is_gear else name
    if anything:
        return checked_name(typed)
    # A game knows its gear by other names too.
    with suppress(RefusalError):
        return game.sheets.make_item(figure, typed, None)
    raise unknown(typed, "listed gear or thing", names, "To buy anything else, give the price option.")


def _listed_price(game: AnyGame, ware: Item | str) -> Price:
    if thing := game.book.things.get(ware.base if isinstance(ware, Item) else ware):
        return Price(thing.price, thing.wealth)
    return game.things.price(ware) if isinstance(ware, Item) else Price()


def _pay(
    scene: Scene, buyer: AnyCharacter, lot: Lot, price: Price, agreed: int | None, *, improved: bool = False
) -> Bought:
    rules, figure = scene.games[buyer.game].things, scene.figure(buyer)
    if agreed is not None and agreed != price.money:
        provenance.require_free_hand(scene, buyer.game, buyer)
    wealth = figure.trait(rules.wealth)
    if agreed is None and price.rating is not None and wealth.value >= price.rating:
        return Bought(figure.who, lot, None, rating=f"{wealth.name} {wealth.value}", improved=improved)
    each = price.money if agreed is None else agreed
    if each is None:
        lack = (
            "has no listed price"
            if price.rating is None
            else f"needs {wealth.name} {price.rating}, and {buyer.name} has {wealth.value}"
        )
        raise RefusalError(
            f"{lot.name} {lack}. A GM can name a price in {rules.currency}, in the price option."
        )
    goods.credit(buyer.sheet, -each * lot.count, rules.currency, buyer.name)
    paid, left = (Lot(rules.currency, sum_, money=True) for sum_ in (each * lot.count, buyer.sheet.money))
    return Bought(figure.who, lot, paid, left, improved=improved)


def _reply(scene: Scene, buyer: AnyCharacter, bought: Bought, ware: Item | str) -> Reply:
    card = scene.tell([bought])
    if isinstance(ware, Item):
        figures = scene.games[buyer.game].sheets.describe_item(scene.figure(buyer), ware)
        card.lines.insert(0, item_line(ware, figures))
    return about(buyer, card)
