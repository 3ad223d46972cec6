"""`/gear give`, and how any handing over is told."""

from dataclasses import replace

from bot.errors import RefusalError
from bot.play import finding, provenance
from bot.play.records.characters import AnyCharacter
from bot.play.replies import Reply, private
from bot.play.scene import Scene
from bot.play.things import owners
from bot.rules.common import goods, thing_names
from bot.rules.editing import editing
from bot.rules.facts import Who
from bot.rules.facts.things import Handed, Lot
from bot.rules.figure import AnyFigure
from bot.rules.names import unknown
from bot.rules.sheet import Item, Place


async def give(scene: Scene, typed: str, target: str, count: int, character: str | None) -> Reply:
    giver = await owners.meant(scene, character)
    receiver = await receiver_named(scene, target, giver)
    typed, count = thing_names.read_lot(scene.figure(giver), typed, count)
    game, name = scene.games[giver.game], _named(scene.figure(giver), typed)
    notes: list[str] = []
    with editing(game, scene.figure(giver)), editing(game, scene.figure(receiver)):
        if name in giver.sheet.things:
            provenance.require_source(scene, game.key, receiver, vetted=provenance.vets(giver, receiver))
            goods.stock(giver.sheet, name, -count, giver.name)
            goods.stock(receiver.sheet, name, count, receiver.name)
        else:
            name, notes = _give_gear(scene, giver, receiver, name, count)
    reply = told(scene, giver, Lot(name, count), receiver)
    reply.card.lines += dict.fromkeys(notes)
    return reply


async def receiver_named(scene: Scene, typed: str, giver: AnyCharacter | None) -> AnyCharacter:
    receiver = await finding.find(scene, typed, giver.game if giver else None, aiming=True)
    if receiver is giver:
        raise RefusalError(f"{receiver.name} has that already. Name someone else.")
    return receiver


def pass_gear(
    scene: Scene, item: Item, giver: goods.Holder, receiver: AnyCharacter, *, vetted: bool
) -> list[str]:
    """Returns a line for the card, if the item has changed on the way."""
    provenance.require_source(scene, receiver.game, receiver, item, vetted=vetted)
    goods.pass_item(item, giver, receiver.sheet)
    was = item.base
    scene.games[receiver.game].things.passed_on(scene.figure(receiver), item)
    return [f"{was} was made for another wearer, so it is now plain {item.base}."] * (item.base != was)


def _named(figure: AnyFigure, typed: str) -> str:
    names = [*(name for item in figure.sheet.gear for name in _names(item)), *figure.sheet.things]
    if found := thing_names.held(figure, typed, names):
        return found
    raise unknown(typed, "gear or thing on this sheet", names, "See /sheet show.")


def _names(item: Item) -> tuple[str, str]:
    """Its kind's and its own."""
    return goods.called(item.model_copy(update={"name": None})), goods.called(item)


def _give_gear(
    scene: Scene, giver: AnyCharacter, receiver: AnyCharacter, name: str, count: int
) -> tuple[str, list[str]]:
    """Spares go before what is in use. Returns what the card calls them, and its further lines."""
    figure, notes = scene.figure(giver), []
    for given in range(count):
        alike = [item for item in goods.portable(figure) if name in _names(item)]
        if not alike:
            raise RefusalError(f"{giver.name} has {given or 'no'} {name} that can be handed over.")
        item = min(
            alike,
            key=lambda each: (goods.called(each) != name, each.place is Place.MAIN_HAND, bool(each.place)),
        )
        called = goods.called(item)
        notes += pass_gear(scene, item, giver.sheet, receiver, vetted=provenance.vets(giver, receiver))
    return called if count == 1 else name, notes


def told(scene: Scene, giver: AnyCharacter | None, lot: Lot, receiver: AnyCharacter | None) -> Reply:
    """None is the party's purse. What passes between NPCs is the GM's secret."""
    sides = [_who(scene, each) for each in (giver, receiver)]
    granted = giver is not None and giver.npc and provenance.is_grant(scene, receiver)
    card = scene.tell([Handed(sides[0], lot, sides[1], granted)])
    if all(side and side.npc for side in sides):
        return private(card)
    if any(side and side.hidden for side in sides):
        # Anyone can read the options of a command that is answered in public.
        scene.aside = card
    return Reply(card)


def _who(scene: Scene, character: AnyCharacter | None) -> Who | None:
    """An NPC that hasn't come on stage goes unnamed, as a hidden one does."""
    if character is None:
        return None
    who = scene.figure(character).who
    return replace(who, hidden=True) if character.npc and not scene.rights.fights_here(character) else who
