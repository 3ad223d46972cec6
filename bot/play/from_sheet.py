"""Playing from a sheet's controls. Each press reads the sheet afresh, and checks the presser's rights."""

from dataclasses import replace

from bot.errors import RefusalError
from bot.play.characters import sheet_controls, showing
from bot.play.characters.sheet_controls import Rollable
from bot.play.characters.sheets import about, still_own
from bot.play.combat import acting
from bot.play.records.characters import AnyCharacter
from bot.play.replies import Reply
from bot.play.rolling import again
from bot.play.scene import Scene
from bot.rules.cards import Card

_GONE = "That is no longer on the sheet. See it afresh with /sheet show."


def _rollable(scene: Scene, character: AnyCharacter, key: str) -> Rollable:
    for each in sheet_controls.rollables(scene.games[character.game], scene.figure(character)):
        if each.key == key:
            return each
    raise RefusalError(_GONE)


async def show(scene: Scene, sheet: str, first: str, page: str) -> Reply:
    character = await still_own(scene, sheet)
    chosen = _rollable(scene, character, first) if first else None
    return replace(await showing.playable(scene, character, chosen, int(page)), in_place=True)


async def roll(scene: Scene, sheet: str, first: str, _menu: str, chosen: str) -> Reply:
    actor = await still_own(scene, sheet)
    parts = [_rollable(scene, actor, key) for key in (first, chosen) if key]
    if not first and parts[0].pairs:
        return replace(await showing.playable(scene, actor, parts[0]), in_place=True)
    game = scene.games[actor.game]
    move = game.roll.from_text("+".join(part.text for part in parts))
    off_stage = actor.npc and not scene.rights.fights_here(actor)
    reply = await acting.perform(scene, game, move, actor, [], audience="me" if off_stage else "everyone")
    reply.redraws = await showing.playable(scene, actor)
    # Anyone can read a button's id, and an NPC's traits are its own.
    return reply if actor.npc else again.offer(reply, game.key, move, actor, None)


async def points(scene: Scene, sheet: str, field: str, change: str) -> Reply:
    character = await still_own(scene, sheet)
    figure = scene.figure(character)
    pools = scene.games[character.game].sheets.resources(figure)
    pool = next((each for each in pools if each.field == field), None)
    if pool is None:
        raise RefusalError(_GONE)
    was = pool.held(figure.state)
    value = was + int(change)
    if value < 0:
        raise RefusalError(f"{figure} has no {pool.name} left.")
    if value > max(was, pool.maximum):
        raise RefusalError(f"{figure}'s {pool.name} is already at its most, {pool.maximum}.")
    pool.hold(figure.state, value)
    reply = about(character, Card(f"{pool.name} {was} → {value}", str(figure)))
    reply.redraws = await showing.playable(scene, character)
    return reply
