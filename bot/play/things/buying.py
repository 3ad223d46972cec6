"""`/gear buy` and `/gear improve`, and the GM's say over a price that a player names."""

from contextlib import suppress
from dataclasses import replace

from bot import limits
from bot.errors import RefusalError
from bot.play import provenance
from bot.play.characters.sheets import about
from bot.play.records.characters import AnyCharacter, Character
from bot.play.records.orders import Order
from bot.play.replies import EVERY_CONTROL, Button, Call, Reply
from bot.play.scene import Scene
from bot.play.things import owners
from bot.rules.cards import Card
from bot.rules.common import gear, goods, thing_names
from bot.rules.editing import editing
from bot.rules.facts.things import Bought, Lot
from bot.rules.figure import AnyFigure
from bot.rules.game import AnyGame
from bot.rules.names import unknown
from bot.rules.sheet import Item
from bot.rules.things import Price
from bot.words.layout import item_line
from bot.words.things import put_away

ALLOW, DECLINE = "price-allow", "price-decline"


def wares(game: AnyGame, figure: AnyFigure) -> list[str]:
    return [*game.book.things.names, *game.sheets.gear_names(figure)]


async def buy(scene: Scene, typed: str, count: int, price: int | None, character: str | None) -> Reply:
    buyer = await owners.meant(scene, character)
    name, count = thing_names.read_lot(scene.figure(buyer), typed, count)
    return await _place(scene, buyer, _order(scene, buyer, name, count, price))


async def improve(scene: Scene, typed: str, price: int | None, character: str | None) -> Reply:
    owner = await owners.meant(scene, character)
    order = _order(scene, owner, typed, 1, price)
    order.improving = True
    return await _place(scene, owner, order)


async def allow(scene: Scene, buyer_id: str, version: str) -> Reply:
    buyer, order = await _waiting(scene, buyer_id, version)
    scene.rights.require_governor(buyer, "allow that price")
    scene.work.delete(order)
    return replace(_complete(scene, buyer, order), retires=EVERY_CONTROL)


async def decline(scene: Scene, buyer_id: str, version: str) -> Reply:
    buyer, order = await _waiting(scene, buyer_id, version)
    scene.rights.require_control(buyer)
    scene.work.delete(order)
    return replace(about(buyer, Card(f"No deal for {order.ware}", buyer.name)), retires=EVERY_CONTROL)


def asking(scene: Scene, buyer: AnyCharacter, order: Order) -> Reply:
    lot, sum_ = (
        Lot(order.ware, order.count),
        scene.games[buyer.game].book.money(order.count * (order.price or 0)),
    )
    title = f"Offers {sum_} {'to improve' if order.improving else 'for'} {lot}"
    reply = about(buyer, Card(title, buyer.name, ["Nothing is paid until a GM presses Allow."]))
    reply.controls += [
        Button("Allow", Call(ALLOW, (order.buyer, order.version)), "success"),
        Button("Decline", Call(DECLINE, (order.buyer, order.version))),
    ]
    return reply


def _order(scene: Scene, buyer: AnyCharacter, ware: str, count: int, price: int | None) -> Order:
    caller = scene.caller
    return Order(buyer=buyer.id, version=caller.request, at=caller.at, ware=ware, count=count, price=price)


async def _place(scene: Scene, buyer: AnyCharacter, order: Order) -> Reply:
    """It is tried on a copy first, so that no GM is asked about what couldn't be done."""
    game, trial = scene.games[buyer.game], scene.figure(buyer).copy()
    owners.require_alive(scene, buyer, "buy anything")
    ware, listed, _ = _deliver(game, trial, order)
    _pay(game, trial, order, ware, listed)
    if order.price in (None, listed.money) or not _needs_leave(scene, buyer, ware, listed):
        return _complete(scene, buyer, order)
    await scene.work.fetch(Order, [order.key])
    order.ware = gear.find_item(buyer.sheet.gear, order.ware).label if order.improving else _name(ware)
    return asking(scene, buyer, scene.work.put(order))


def _needs_leave(scene: Scene, buyer: AnyCharacter, ware: Item | str, listed: Price) -> bool:
    """With `buy-gear` off, a named price is still no way round an approved sheet's wealth."""
    wealth = scene.figure(buyer).rating(scene.games[buyer.game].things.wealth)
    too_dear = isinstance(ware, Item) and (listed.rating or 0) > wealth
    locked = buyer.approved and not scene.rights.governs(buyer)
    return provenance.must_buy(scene, buyer.game, buyer) or (too_dear and locked)


async def _waiting(scene: Scene, buyer_id: str, version: str) -> tuple[AnyCharacter, Order]:
    buyer, order = await scene.work.get(Character, buyer_id), await scene.work.get(Order, buyer_id)
    if not (buyer and order and order.version == int(version)):
        raise RefusalError("That offer has been answered, taken back or replaced by a newer one.")
    scene.named.append(buyer)
    return buyer, order


def _complete(scene: Scene, buyer: AnyCharacter, order: Order) -> Reply:
    game, figure = scene.games[buyer.game], scene.figure(buyer)
    owners.require_alive(scene, buyer, "buy anything")
    ware, listed, displaced = _deliver(game, figure, order)
    card = scene.tell([_pay(game, figure, order, ware, listed)])
    if isinstance(ware, Item):
        card.lines.insert(0, item_line(ware, game.sheets.describe_item(figure, ware)))
    card.lines += put_away(displaced)
    return about(buyer, card)


def _deliver(game: AnyGame, figure: AnyFigure, order: Order) -> tuple[Item | str, Price, list[Item]]:
    """Put it on the sheet. Returns it, its listed price, and what was put away for it."""
    sheet = figure.sheet
    with editing(game, figure):
        if order.improving:
            if game.things.improve is None:
                raise RefusalError(f"{game.title} has no rule for improving gear. See /gear buy.")
            item = gear.find_item(sheet.gear, order.ware)
            return item, game.things.improve(figure, item), []
        ware = _ware(game, figure, order.ware, exactly=order.price is not None)
        if isinstance(ware, str):
            goods.stock(sheet, ware, order.count, figure)
            return ware, _listed_price(game, figure, ware), []
        spares = min(order.count - 1, limits.GEAR)
        sheet.gear += [ware, *(ware.model_copy(deep=True) for _ in range(spares))]
        return ware, _listed_price(game, figure, ware), gear.equip(sheet, ware)


def _ware(game: AnyGame, figure: AnyFigure, typed: str, *, exactly: bool) -> Item | str:
    """A piece of gear, or the name of a thing. Anything has a named price, so then no name is guessed at."""
    if exactly and (carried := thing_names.among(typed, figure.sheet.things)):
        return carried
    pieces, names = list(game.sheets.gear_names(figure)), wares(game, figure)
    thing = thing_names.listed_thing(figure, typed)
    name = thing_names.listed_gear(figure, typed, pieces) or (thing.name if thing else None)
    if name := name or (typed if exactly else thing_names.closest(typed, names)):
        piece = thing_names.among(name, pieces)
        return _make(game, figure, piece) if piece else goods.carried_as(figure.sheet, name)
    # A game may know its gear by yet other names.
    with suppress(RefusalError):
        return _make(game, figure, typed)
    raise unknown(typed, "listed gear or thing", names, "To buy anything else, give the price option.")


def _make(game: AnyGame, figure: AnyFigure, name: str) -> Item:
    """As for someone rich. Whether this buyer can afford it is settled on paying."""
    rich = figure.copy()
    if wealth := game.book.traits.get(game.things.wealth):
        rich.sheet.traits[wealth.key] = wealth.group.npc_maximum
    return game.sheets.make_item(rich, name, None)


def _name(ware: Item | str) -> str:
    return ware if isinstance(ware, str) else ware.label


def _listed_price(game: AnyGame, figure: AnyFigure, ware: Item | str) -> Price:
    if thing := game.book.things.get(_name(ware)):
        return Price(thing.price, thing.wealth)
    return game.things.price(figure, ware) if isinstance(ware, Item) else Price()


def _pay(game: AnyGame, figure: AnyFigure, order: Order, ware: Item | str, listed: Price) -> Bought:
    lot = Lot(ware if isinstance(ware, str) else goods.called(ware), order.count)
    wealth = figure.trait(game.things.wealth)
    if order.price is None and listed.rating is not None and wealth.value >= listed.rating:
        rating = f"{wealth.name} {wealth.value}" if listed.rating else ""
        return Bought(figure.who, lot, None, rating=rating, improved=order.improving)
    each, currency = listed.money if order.price is None else order.price, game.book.currency.name
    if each is None:
        lack = (
            "has no listed price"
            if listed.rating is None
            else f"needs {wealth.name} {listed.rating}, and {figure} has {wealth.value}"
        )
        raise RefusalError(
            f"{lot.name} {lack}. Agree a price in {currency} with the GM, and give it as price."
        )
    goods.credit(figure.sheet, -each * lot.count, currency, figure)
    paid, left = map(game.book.money, (each * lot.count, figure.sheet.money))
    return Bought(figure.who, lot, paid, left, improved=order.improving)
