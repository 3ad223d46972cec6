"""`/gear carry` and `/gear use`."""

from bot.errors import RefusalError
from bot.play import finding, moves, provenance
from bot.play.characters.sheets import about
from bot.play.combat import acting
from bot.play.replies import Audience, Reply
from bot.play.scene import Scene
from bot.rules.common import goods
from bot.rules.common.using import USE_THING
from bot.rules.facts.things import Lot, Stocked
from bot.rules.names import unknown
from bot.text import checked_name


async def carry(scene: Scene, typed: str, count: int, character: str | None) -> Reply:
    owner = await finding.own(scene, character)
    figure, sheet = scene.figure(owner), owner.sheet
    if not count:
        raise RefusalError("Give how many more, or with a minus how many fewer: count:3, count:-1.")
    listed = figure.book.things.exactly(typed)
    name = listed.name if listed else checked_name(typed)
    if count > 0:
        provenance.require_free_hand(scene, owner.game, owner)
        name = goods.carried_as(sheet, name)
    elif not (name := goods.match_thing(sheet, name)):
        raise unknown(typed, "thing on this sheet", sheet.things, "For a weapon or armour, use /gear remove.")
    now = goods.stock(sheet, name, count, owner.name)
    sheet.check_limits()
    granted = count > 0 and provenance.is_grant(scene, owner)
    return about(owner, scene.tell([Stocked(figure.who, Lot(name, count), now, granted)]))


async def use(scene: Scene, typed: str, target: str | None, character: str | None) -> Reply:
    actor = await finding.own(scene, character, on_stage=True)
    game = scene.games[actor.game]
    move = game.move(USE_THING).model_validate({"thing": typed})
    targets = await moves.targets_of(scene, move, actor, target, game.key)
    audience: Audience = "me" if actor.npc and not scene.rights.fights_here(actor) else "everyone"
    return await acting.perform(scene, game, move, actor, targets, audience=audience)
