"""A fight's open pile of loot: showing it, and taking from it."""

from dataclasses import replace

from bot.errors import RefusalError
from bot.play import finding, provenance
from bot.play.records.characters import AnyCharacter
from bot.play.records.spoils import Leavings, Pile
from bot.play.replies import Button, Call, Menu, Reply
from bot.play.scene import Scene
from bot.play.things import handing, money, owners
from bot.rules.cards import Card, abridged
from bot.rules.common import goods
from bot.rules.editing import editing
from bot.rules.facts.things import Looted, Lot
from bot.rules.sheet import Item
from bot.text import checksum, in_few_words, listed, shorten

_TAKING = "loot-take"
TAKE, TAKE_ALL, POOL = f"{_TAKING}-some", f"{_TAKING}-all", f"{_TAKING}-pool"
_LONGEST_LINE = 200

Share = tuple[Lot, list[Item]]
"""A lot with its pieces, if it is gear."""


async def stored(scene: Scene, fight: str) -> Pile | None:
    return await scene.work.get(Pile, Pile.key_for(scene.caller.channel, fight))


def empty(scene: Scene, fight: str, game: str) -> Pile:
    return Pile(channel=scene.caller.channel, fight=fight, game=game, at=scene.caller.at)


def shares(scene: Scene, pile: Leavings) -> dict[str, Share]:
    """The key holds the count, so a double click takes only once."""
    alike: dict[str, list[Item]] = {}
    for item in pile.gear:
        alike.setdefault(item.model_dump_json(), []).append(item)
    coins = scene.games[pile.game].book.money(pile.money)
    found: list[Share] = [
        *([(coins, [])] if pile.money else []),
        *((Lot(*each), []) for each in pile.things.items()),
        *((Lot(goods.called(items[0]), len(items)), items) for items in alike.values()),
    ]
    return {checksum(repr((lot, items[:1]))): (lot, items) for lot, items in found}


def in_a_line(scene: Scene, label: object, pile: Leavings) -> str:
    return shorten(f"{label}: {listed(str(lot) for lot, _ in shares(scene, pile).values())}", _LONGEST_LINE)


def shown(scene: Scene, pile: Pile) -> Reply:
    lines = abridged([str(lot) for lot, _ in shares(scene, pile).values()])
    card = Card("There for the taking", in_few_words([who.name for who in pile.fallen]), lines)
    return Reply(card, controls=_controls(scene, pile))


async def take(scene: Scene, fight: str, *chosen: str) -> Reply:
    """One of each piece of gear that was chosen, and all of each thing."""
    pile = await _pile(scene, fight)
    on_offer = shares(scene, pile)
    if not on_offer.keys() >= set(chosen):
        raise RefusalError("Someone has just taken from that. /gear loot shows what is left.")
    return await _take(scene, pile, [(on_offer[key][0], on_offer[key][1][:1]) for key in chosen])


async def take_all(scene: Scene, fight: str) -> Reply:
    pile = await _pile(scene, fight)
    return await _take(scene, pile, list(shares(scene, pile).values()))


async def pool(scene: Scene, fight: str) -> Reply:
    """Its money goes to the party's purse."""
    pile = await _pile(scene, fight)
    game = scene.games[pile.game]
    if not pile.money:
        raise RefusalError("Someone has just taken the money. /gear loot shows what is left.")
    purse, whose = await money.purse_of(scene, game, None)
    provenance.require_source(scene, pile.game, None, vetted=pile.vetted)
    coins = game.book.money(pile.money)
    goods.credit(purse, coins.count, coins.name, whose)
    pile.money = 0
    return _taken(scene, pile, Looted(None, [coins], list(pile.fallen)), [])


async def _pile(scene: Scene, fight: str) -> Pile:
    if pile := await stored(scene, fight):
        return pile
    raise RefusalError("Nothing of that is left to take.")


async def _take(scene: Scene, pile: Pile, wanted: list[Share]) -> Reply:
    taker = await _taker(scene, pile.game)
    figure, notes = scene.figure(taker), []
    provenance.require_source(scene, pile.game, taker, vetted=pile.vetted)
    with editing(scene.games[pile.game], figure):
        for lot, items in wanted:
            for item in items:
                notes += handing.pass_gear(scene, item, pile, taker, vetted=pile.vetted)
            if lot.money:
                goods.credit(taker.sheet, lot.count, lot.name, taker.name)
                pile.money = 0
            elif not items:
                goods.stock(taker.sheet, lot.name, pile.things.pop(lot.name), taker.name)
    lots = [replace(lot, count=len(items) or lot.count) for lot, items in wanted]
    return _taken(scene, pile, Looted(figure.who, lots, list(pile.fallen)), notes)


def _taken(scene: Scene, pile: Pile, looted: Looted, notes: list[str]) -> Reply:
    reply = Reply(scene.tell([looted]), retires=Call(_TAKING))
    reply.card.lines += dict.fromkeys(notes)
    if shares(scene, pile):
        reply.card.lines.append(in_a_line(scene, "Left", pile))
        reply.controls += _controls(scene, pile)
    else:
        scene.work.delete(pile)
    return reply


async def _taker(scene: Scene, game: str) -> AnyCharacter:
    """Their own character in this party, though it be their companion's or their NPC's turn."""
    default, party = finding.default_character(scene, game), await finding.party(scene)
    own = [
        each for each in party if each.owner == scene.caller.user and each.game == game and not each.master
    ]
    if not own:
        raise RefusalError("Loot goes to your own character in this channel's party. See /party add.")
    taker = min(own, key=lambda each: (finding.is_dead(scene, each), each is not default))
    owners.require_alive(scene, taker, "take loot")
    scene.named.append(taker)
    return taker


def _controls(scene: Scene, pile: Pile) -> list[Button | Menu]:
    options = [(lot.name if items else str(lot), key) for key, (lot, items) in shares(scene, pile).items()]
    options = options[: scene.caller.room.choices]
    return [
        Menu("Take", Call(TAKE, (pile.fight,)), options, len(options)),
        Button("Take all", Call(TAKE_ALL, (pile.fight,))),
        *([Button("Money to the party", Call(POOL, (pile.fight,)))] if pile.money else []),
    ]
