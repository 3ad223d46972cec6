"""`/map`: laying a map under a fight, painting it, and putting figures on it."""

import math

from bot import limits
from bot.errors import RefusalError
from bot.play import finding, stored_pictures, visibility
from bot.play.combat import namesakes, turns
from bot.play.combat.battle import Battle
from bot.play.mapping import typed, viewing
from bot.play.replies import Reply
from bot.play.scene import Scene
from bot.rules.battlefield import in_hexes
from bot.rules.cards import Card
from bot.rules.ground import Ground, Spot, Terrain
from bot.rules.hexes import Facing

_USUAL_SIZE = (16, 12)
_HEXES_A_FIGURE = 6
_ROW_TO_COLUMN = math.sqrt(3) / 1.5
"""Rows are this much further apart than columns."""


async def for_runner(scene: Scene) -> Battle:
    battle = Battle.here(scene)
    scene.rights.require_runner("change the map")
    return battle


def ground_of(battle: Battle) -> Ground:
    if battle.fight.ground is None:
        raise RefusalError("This fight has no map. A GM can lay one with /map start.")
    return battle.fight.ground


async def start(scene: Scene, size: str | None, background: str | None = None) -> Reply:
    """Given only a background, a map that is there keeps all else."""
    battle = await for_runner(scene)
    fight = battle.fight
    if fight.ground and (size or not background):
        raise RefusalError("This fight has a map already. /map end clears it away.")
    if fight.ground:
        fight.ground = fight.ground.model_copy(update={"background": background})
    else:
        extent = typed.size(size) if size else _room_enough(battle, await _shape_of(scene, background))
        lay(battle, Ground.clear(*extent, background))
    columns, rows = ground_of(battle).size
    lines = [
        f"A hex is {battle.game.combat.movement.scale}. An attack walks to a near target. See also /move.",
        "GM: /map place shifts a figure, and /map terrain paints walls, cover and rough ground.",
    ]
    if fight.current and not fight.declaring:
        scene.announcements.append(turns.announcement(battle))
    return Reply(Card("The map is laid", f"{columns} × {rows}", lines), map=await viewing.view(battle))


def lay(battle: Battle, ground: Ground) -> None:
    _clear_away(battle)
    battle.fight.ground = ground
    battle.combat.deploy()


async def _shape_of(scene: Scene, background: str | None) -> float:
    """Columns to a row, for a map that crops as little of it as can be."""
    if background is None:
        return _USUAL_SIZE[0] / _USUAL_SIZE[1]
    from bot.pictures.measuring import proportions  # noqa: PLC0415 (most tables need no Pillow)

    pictures = await stored_pictures.load(scene, [background])
    return proportions(pictures[background]) * _ROW_TO_COLUMN


def _room_enough(battle: Battle, shape: float) -> tuple[int, int]:
    in_sight = sum(not each.hidden for each in battle.combat.figures())
    rows = math.sqrt(max(math.prod(_USUAL_SIZE), in_sight * _HEXES_A_FIGURE) / shape)
    width, depth = (min(max(round(side), typed.SMALLEST), limits.MAP_SIDE) for side in (rows * shape, rows))
    return width, depth


async def end(scene: Scene) -> Reply:
    battle = await for_runner(scene)
    ground_of(battle)
    _clear_away(battle)
    return Reply(Card("The map is put away", lines=["The fight goes on without distances."]))


def _clear_away(battle: Battle) -> None:
    battle.fight.ground = None
    for key in battle.fight.order:
        battle.combatant(key).spot = None


async def place(scene: Scene, character: str, where: str, facing: str | None) -> Reply:
    """Namesakes gather round the hex. It uses up nobody's movement."""
    battle = await for_runner(scene)
    ground = ground_of(battle)
    centre, faces = typed.place(ground, where), typed.facing(facing)
    if ground[centre] == Terrain.WALL:
        raise RefusalError(f"{centre} is a wall. /map terrain can clear it.")
    placed = await namesakes.fighting(scene, character, battle.fight.game)
    moving = {each.id for each in placed}
    others = (each for each in battle.combat.figures() if each.id not in moving)
    taken = {each.spot.hex for each in others if each.spot and not each.hidden} - {centre}
    nearest = sorted(ground.costs, key=lambda each: (each in taken, each.distance(centre)))
    for number, each in enumerate(sorted(placed, key=lambda each: (each.hidden, each.id))):
        combatant, to = battle.combatant(each.id), nearest[number % len(nearest)]
        spot = combatant.spot or Spot(hex=to, facing=Facing.N)
        spot.put(to)
        combatant.spot, spot.facing = spot, faces or spot.facing
    seen = [each for each in placed if not each.hidden]
    title = f"Placed at {centre}{f', facing {faces.upper()}' if faces else ''}"
    if seen:
        return Reply(Card(title, namesakes.together(seen)))
    return Reply(Card(title, namesakes.together(placed)), "me", map=await viewing.view(battle, for_gm=True))


async def paint(scene: Scene, hexes: str, terrain: Terrain) -> Reply:
    battle = await for_runner(scene)
    ground = ground_of(battle)
    chosen = typed.places(ground, hexes)
    for each in finding.combatants(scene) if terrain == Terrain.WALL else ():
        spot = battle.combatant(each.id).spot
        if spot and spot.hex in chosen and visibility.exists_for_caller(scene, each):
            raise RefusalError(f"{each.name} is in {spot.hex}. Shift it first with /map place.")
    battle.fight.ground = ground.painted(chosen, terrain)
    card = Card(f"{terrain.capitalize()}: {in_hexes(len(chosen))}")
    return Reply(card, "me", map=(await viewing.view(battle, for_gm=True))._replace(whole=True))
