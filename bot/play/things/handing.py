"""`/gear give`, and how any handing over is told."""

from dataclasses import replace

from bot.errors import RefusalError
from bot.play import finding, provenance
from bot.play.records.characters import AnyCharacter
from bot.play.replies import Reply, private
from bot.play.scene import Scene
from bot.rules.common import gear, goods
from bot.rules.editing import editing
from bot.rules.facts import Who
from bot.rules.facts.things import Handed, Lot
from bot.rules.names import match, unknown
from bot.text import fold


async def give(scene: Scene, typed: str, target: str, count: int, character: str | None) -> Reply:
    giver = await finding.own(scene, character)
    receiver = await receiver_named(scene, target, giver)
    name = _named(giver, typed)
    game = scene.games[giver.game]
    with editing(game, scene.figure(giver)), editing(game, scene.figure(receiver)):
        if name in giver.sheet.things:
            provenance.require_source(scene, game.key, receiver, vetted=giver.approved)
            goods.stock(giver.sheet, name, -count, giver.name)
            goods.stock(receiver.sheet, name, count, receiver.name)
        else:
            name = _give_gear(scene, giver, receiver, name, count)
    return told(scene, giver, Lot(name, count), receiver)


async def receiver_named(scene: Scene, typed: str, giver: AnyCharacter | None) -> AnyCharacter:
    receiver = await finding.find(scene, typed, giver.game if giver else None, aiming=True)
    if receiver is giver:
        raise RefusalError(f"{receiver.name} has that already. Name someone else.")
    return receiver


def _named(giver: AnyCharacter, typed: str) -> str:
    sheet = giver.sheet
    names = [*(name for item in sheet.gear for name in (item.base, item.label)), *sheet.things]
    if found := match(typed, {fold(name): name for name in names}, str):
        return found
    raise unknown(typed, "gear or thing on this sheet", names, "See /sheet show.")


def _give_gear(scene: Scene, giver: AnyCharacter, receiver: AnyCharacter, name: str, count: int) -> str:
    """Spares go before what is in use. Returns what the card calls them."""
    figure = scene.figure(giver)
    for given in range(count):
        alike = [item for item in goods.portable(figure) if name in (item.base, item.label)]
        if not alike:
            raise RefusalError(f"{giver.name} has {given or 'no'} {name} that can be handed over.")
        item = gear.find_item(alike, name, stowed_first=True)
        provenance.require_source(scene, giver.game, receiver, item, vetted=giver.approved)
        goods.pass_item(item, giver.sheet, receiver.sheet)
    return item.label if count == 1 else name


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
