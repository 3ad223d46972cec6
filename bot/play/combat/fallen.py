"""Keeping what a fallen foe carried, as it leaves its fight."""

from bot.play import finding
from bot.play.records.characters import AnyCharacter
from bot.play.records.fights import Fight
from bot.play.records.spoils import Pile, Spoils
from bot.play.replies import Button, Call
from bot.play.scene import Scene
from bot.rules.common import goods
from bot.rules.figure import PARTY

LOOT = "loot"


def worth_searching(scene: Scene, character: AnyCharacter) -> bool:
    """A foe in plain sight that is down, and carries something."""
    if not character.npc or character.hidden or character.side == PARTY:
        return False
    figure, sheet = scene.figure(character), character.sheet
    carries = sheet.money or sheet.things or goods.portable(figure)
    return bool(carries) and scene.games[character.game].health.is_down(figure)


def leave_behind(scene: Scene, fight: Fight, character: AnyCharacter) -> None:
    if not worth_searching(scene, character):
        return
    figure = scene.figure(character)
    spoils = Spoils(
        channel=fight.channel,
        fight=fight.id,
        id=scene.new_id(),
        game=fight.game,
        at=scene.caller.at,
        fallen=[figure.who],
        owner=character.owner,
    )
    if character.temporary:
        goods.pour(figure.sheet, goods.portable(figure), spoils)
    else:
        spoils.sheet = character.id
    scene.work.put(spoils)


async def loot_button(scene: Scene, fight: Fight) -> list[Button]:
    """For a fight that is about to end, if it leaves anything."""
    on_the_field = any(worth_searching(scene, each) for each in finding.combatants(scene))
    bounds = Spoils.bounds(fight.channel, fight.id)
    count = scene.work.records.count_between
    anything = on_the_field or await count(Spoils.kind, *bounds) or await count(Pile.kind, *bounds)
    return [Button("Loot", Call(LOOT, (fight.id,)), "primary")] if anything else []
