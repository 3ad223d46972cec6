"""Adding, wielding, putting away and dropping gear."""

from bot.play import finding, provenance
from bot.play.characters.sheets import about
from bot.play.records.characters import AnyCharacter
from bot.play.replies import Reply
from bot.play.scene import Scene
from bot.rules.cards import Card
from bot.rules.common import gear, goods
from bot.rules.editing import editing
from bot.rules.sheet import Hand, Item
from bot.text import checked_name, listed
from bot.words.layout import item_line


async def add(
    scene: Scene, typed: str, stats: str | None, name: str | None, hand: Hand | None, character: str | None
) -> Reply:
    owner = await finding.own(scene, character)
    game, figure = scene.games[owner.game], scene.figure(owner)
    provenance.require_free_hand(scene, owner.game, owner)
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
    if (thing := goods.carried_as(owner.sheet, typed)) in owner.sheet.things:
        del owner.sheet.things[thing]
        return about(owner, Card(f"Removed {thing}", str(scene.figure(owner))))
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
    if displaced:
        lines.append(f"Put away: {listed(other.label for other in displaced)}.")
    return about(owner, Card(f"{done} {item.label}", str(figure), lines))
