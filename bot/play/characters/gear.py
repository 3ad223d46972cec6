"""Adding, wielding, putting away and dropping gear."""

from bot.play import finding, provenance
from bot.play.characters.sheets import about
from bot.play.records.characters import AnyCharacter
from bot.play.replies import Reply
from bot.play.scene import Scene
from bot.rules.cards import Card
from bot.rules.common import gear, thing_names
from bot.rules.editing import editing
from bot.rules.facts.things import Lot
from bot.rules.sheet import Hand, Item
from bot.text import checked_name
from bot.words.layout import item_line
from bot.words.things import put_away


async def add(
    scene: Scene, typed: str, stats: str | None, name: str | None, hand: Hand | None, character: str | None
) -> Reply:
    owner = await finding.own(scene, character)
    game, figure = scene.games[owner.game], scene.figure(owner)
    provenance.require_may_invent(scene, owner.game, owner)
    with editing(game, figure):
        item = game.sheets.make_item(figure, typed, stats)
        item.name = checked_name(name) if name else None
        _require_right_to(scene, owner, item)
        owner.sheet.gear.append(item)
        displaced = gear.equip(owner.sheet, item, hand)
    return _reply(scene, owner, "Added", item, displaced)


async def equip(scene: Scene, typed: str, hand: Hand | None, character: str | None) -> Reply:
    owner = await finding.own(scene, character)
    item = gear.find_item(owner.sheet.gear, typed, stowed_first=True)
    with editing(scene.games[owner.game], scene.figure(owner)):
        displaced = gear.equip(owner.sheet, item, hand)
    return _reply(scene, owner, "Equipped", item, displaced)


async def unequip(scene: Scene, typed: str, character: str | None) -> Reply:
    owner = await finding.own(scene, character)
    item = gear.find_item(owner.sheet.gear, typed)
    with editing(scene.games[owner.game], scene.figure(owner)):
        item.place = None
    return _reply(scene, owner, "Put away", item, [])


async def remove(scene: Scene, typed: str, character: str | None) -> Reply:
    owner = await finding.own(scene, character)
    figure, things = scene.figure(owner), owner.sheet.things
    thing = thing_names.among(typed, things)
    if not (thing or gear.match_item(owner.sheet.gear, typed)):
        thing = thing_names.held(figure, typed, things)
    if thing:
        return about(owner, Card(f"Removed {Lot(thing, things.pop(thing))}", str(figure)))
    item = gear.find_item(owner.sheet.gear, typed, stowed_first=True)
    _require_right_to(scene, owner, item)
    with editing(scene.games[owner.game], scene.figure(owner)):
        owner.sheet.gear = [other for other in owner.sheet.gear if other is not item]
    return about(owner, Card(f"Removed {item.label}", str(scene.figure(owner))))


def _require_right_to(scene: Scene, owner: AnyCharacter, item: Item) -> None:
    """Table gear stays the player's after approval. A name can carry a bonus, so it counts as made up."""
    if item.made_up or item.name:
        scene.rights.require_unlocked(owner)


def _reply(scene: Scene, owner: AnyCharacter, done: str, item: Item, displaced: list[Item]) -> Reply:
    figure = scene.figure(owner)
    lines = [item_line(item, scene.games[owner.game].sheets.describe_item(figure, item))]
    lines += put_away(displaced)
    return about(owner, Card(f"{done} {item.label}", str(figure), lines))
