"""Aiming an area on the map. The table sees who is in it before anything is rolled."""

from collections.abc import Sequence
from typing import Any

from bot.errors import RefusalError
from bot.play import moves, questions
from bot.play.records.characters import AnyCharacter
from bot.play.replies import Audience, Reply
from bot.play.scene import Scene
from bot.rules import aiming, sight
from bot.rules.battlefield import spot_of
from bot.rules.facts.movement import Catches
from bot.rules.figure import AnyFigure
from bot.rules.game import AnyGame
from bot.rules.hexes import Hex
from bot.rules.movement import IN_SIGHT, Range
from bot.rules.moves import Move, Offer, Question, Role, Table
from bot.rules.sight import Area


async def preview(
    scene: Scene,
    game: AnyGame,
    move: Move[Any],
    actor: AnyCharacter,
    targets: Sequence[AnyCharacter],
    comment: str | None,
    audience: Audience,
) -> tuple[Reply, frozenset[Hex]] | None:
    """With the hexes that it covers. None for a move without an area, or whose targets are named."""
    if scene.fight is None or scene.fight.ground is None:
        return None
    table = await moves.table_for(scene, game, move, actor, targets)
    caster, battlefield, wanted = table.actor, table.battlefield, _area_range(table, move)
    if not (battlefield and wanted and wanted.area):
        return None
    if table.further_targets:
        _require_in_sight(table)
        return None
    aim = _aim(table, wanted.area)
    if aim is None:
        return None
    caught = _caught(table, move, aim)
    if not (caught or table.aim):
        if table.maybe_target:
            raise RefusalError(f"Aimed at {table.target}, that would catch nobody in sight.")
        return None
    table.maybe_target, table.further_targets = next(iter(caught), None), caught[1:]
    table.check(move)
    go_ahead = [Offer("Go ahead", move)]
    table.ask(Question(caster, go_ahead, table.maybe_target, lapses=True, further=caught[1:], aim=aim))
    foes, friends = ([each.who for each in caught if caster.opposes(each) is foe] for foe in (True, False))
    card = scene.tell([Catches(caster.who, aim, foes, friends), *moves.commented(comment)])
    reply = questions.keep(scene, game, table, Reply(card, "everyone" if audience == "everyone" else "me"))
    if caster.hidden:
        # The area would show where it stands. Only the preview is private, not what Go ahead does.
        reply.audience = "me"
    return reply, wanted.area.covers(battlefield.ground, spot_of(caster).hex, aim)


def found_at(table: Table[Any], move: Move[Any]) -> list[AnyFigure]:
    """Whom the move would catch, at the hex that it is aimed at."""
    wanted = _area_range(table, move)
    aim = _aim(table, wanted.area) if wanted and wanted.area else None
    return _caught(table, move, aim) if aim else []


def require_same_catch(table: Table[Any], move: Move[Any], aim: Hex) -> None:
    """People and walls can move between a preview and its Go ahead."""
    if {each.id for each in _caught(table, move, aim)} != {each.id for each in table.targets}:
        raise RefusalError(f"Aimed at {aim}, that would no longer catch the same people. Aim it again.")


def _area_range(table: Table[Any], move: Move[Any]) -> Range | None:
    """Aimed at a hex, a spell that lists a range and no area, such as a wall, covers just that hex."""
    wanted = move.range(table) if table.actor.spot else None
    if table.aim is None or (wanted and wanted.area):
        return wanted
    if wanted and move.role is Role.CAST and wanted.hexes != IN_SIGHT.hexes:
        return wanted._replace(area=Area(0))
    raise RefusalError("Only an area, or a spell with a range, can be aimed at a hex. Name a combatant.")


def _aim(table: Table[Any], area: Area) -> Hex | None:
    """None where there is nothing to go by. A hidden target's place would give it away."""
    target = table.maybe_target
    if target and (target.hidden or target.spot is None):
        return None
    if area.shape == "aura":
        return spot_of(table.actor).hex
    return table.aim or (target and spot_of(target).hex)


def _caught(table: Table[Any], move: Move[Any], aim: Hex) -> list[AnyFigure]:
    caster, battlefield, wanted = table.actor, table.battlefield, _area_range(table, move)
    if not (battlefield and wanted and wanted.area):
        return []
    reach = spot_of(caster).hex.distance(aim) if table.by_gm else wanted.hexes
    caught = aiming.caught(battlefield, caster, aim, reach, wanted.area)
    return caught[: max(1, move.targeting(caster).most)]


def _require_in_sight(table: Table[Any]) -> None:
    """Naming the targets overrides an area's shape, but not the walls."""
    if table.by_gm or table.battlefield is None:
        return
    ground, here = table.battlefield.ground, spot_of(table.actor).hex
    for each in table.targets:
        if each.spot and not each.hidden and sight.line(ground, here, each.spot.hex) == "blocked":
            raise RefusalError(f"A wall hides {each} from {table.actor}.")
