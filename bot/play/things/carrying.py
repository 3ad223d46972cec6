"""`/gear carry` and `/gear use`, and `/gear add` of an ordinary thing."""

from bot.errors import RefusalError
from bot.play import finding, moves, provenance
from bot.play.characters import gear
from bot.play.characters.sheets import about
from bot.play.combat import acting
from bot.play.replies import Audience, Reply
from bot.play.scene import Scene
from bot.play.things import owners
from bot.rules.common import goods, thing_names
from bot.rules.common.using import USE_THING
from bot.rules.facts.things import Lot, Stocked
from bot.rules.names import UnknownNameError, unknown
from bot.rules.sheet import Hand


async def carry(scene: Scene, typed: str, count: int, character: str | None) -> Reply:
    owner = await owners.meant(scene, character)
    figure, sheet = scene.figure(owner), owner.sheet
    if not count:
        raise RefusalError("Give how many more, or with a minus how many fewer: count:3, count:-1.")
    typed, count = thing_names.read_lot(figure, typed, count)
    if count > 0:
        provenance.require_may_invent(scene, owner.game, owner)
        listed = thing_names.listed_thing(figure, typed)
        name = goods.carried_as(sheet, listed.name if listed else typed)
    elif not (name := thing_names.held(figure, typed, sheet.things) or ""):
        raise unknown(typed, "thing on this sheet", sheet.things, "For a weapon or armour, use /gear remove.")
    now = goods.stock(sheet, name, count, owner.name)
    sheet.check_limits()
    granted = count > 0 and provenance.is_grant(scene, owner)
    card = scene.tell([Stocked(figure.who, Lot(name, count), now, granted)])
    # It isn't refused, because a torch or some cloth may be meant as just that.
    if now == count and thing_names.among(name, scene.games[owner.game].sheets.gear_names(figure)):
        card.lines.append("This is only counted. For one to wield or wear, press Undo and use /gear add.")
    return about(owner, card)


async def add(
    scene: Scene, typed: str, stats: str | None, name: str | None, hand: Hand | None, character: str | None
) -> Reply:
    """What is known to be an ordinary thing is carried. What isn't known at all may be one."""
    owner = await owners.meant(scene, character)
    game, figure = scene.games[owner.game], scene.figure(owner)
    if not (stats or name or hand):
        bare, count = thing_names.read_lot(figure, typed, 1)
        if piece := thing_names.listed_gear(figure, bare, game.sheets.gear_names(figure)):
            typed = piece if count == 1 else typed
        elif thing_names.listed_thing(figure, bare) or thing_names.among(bare, figure.sheet.things):
            return await carry(scene, typed, 1, character)
    try:
        return await gear.add(scene, typed, stats, name, hand, character)
    except UnknownNameError as error:
        if stats:
            raise
        raise RefusalError(f"{error} For an ordinary thing, use /gear carry.") from None


async def use(scene: Scene, typed: str, target: str | None, character: str | None) -> Reply:
    actor = await finding.own(scene, character, on_stage=True)
    game = scene.games[actor.game]
    if all(each.name != USE_THING for each in game.moves):
        raise RefusalError(f"{game.title} has no rule for using things. To spend one, /gear carry count:-1.")
    move = game.move(USE_THING).model_validate({"thing": typed})
    targets = await moves.targets_of(scene, move, actor, target, game.key)
    audience: Audience = "me" if actor.npc and not scene.rights.fights_here(actor) else "everyone"
    return await acting.perform(scene, game, move, actor, targets, audience=audience)
