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
from bot.rules.moves import Move, Offer, Question, Table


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
    caster, battlefield, target = table.actor, table.battlefield, table.maybe_target
    wanted = move.range(table) if caster.spot else None
    if not (battlefield and wanted and wanted.area):
        if scene.aimed_at:
            raise RefusalError("Only an area can be aimed at a hex. Name a combatant as the target.")
        return None
    if table.further_targets:
        _require_in_sight(table)
        return None
    here = spot_of(caster).hex
    named = target.spot.hex if target and target.spot and not target.hidden else None
    aim = here if wanted.area.shape == "aura" and (named or not target) else scene.aimed_at or named
    if aim is None:
        return None
    caught = _caught(table, move, aim)
    if not caught:
        if target or scene.aimed_at:
            raise RefusalError(f"Aimed at {aim}, that would catch nobody in sight.")
        return None
    table.maybe_target, *table.further_targets = caught
    table.check(move)
    go_ahead = [Offer("Go ahead", move)]
    table.ask(Question(caster, go_ahead, caught[0], lapses=True, further=caught[1:], aim=aim))
    foes, friends = ([each.who for each in caught if caster.opposes(each) is foe] for foe in (True, False))
    card = scene.tell([Catches(caster.who, aim, foes, friends), *moves.commented(comment)])
    reply = questions.keep(scene, game, table, Reply(card, "everyone" if audience == "everyone" else "me"))
    if caster.hidden:
        # The area would show where it stands. Only the preview is private, not what Go ahead does.
        reply.audience = "me"
    return reply, wanted.area.covers(battlefield.ground, here, aim)


def require_same_catch(table: Table[Any], move: Move[Any], aim: Hex) -> None:
    """People and walls can move between a preview and its Go ahead."""
    if {each.id for each in _caught(table, move, aim)} != {each.id for each in table.targets}:
        raise RefusalError(f"Aimed at {aim}, that would no longer catch the same people. Aim it again.")


def _caught(table: Table[Any], move: Move[Any], aim: Hex) -> list[AnyFigure]:
    caster, battlefield = table.actor, table.battlefield
    wanted = move.range(table) if caster.spot else None
    if not (battlefield and wanted and wanted.area):
        return []
    reach = spot_of(caster).hex.distance(aim) if table.by_gm else wanted.hexes
    return aiming.caught(battlefield, caster, aim, reach, wanted.area)[: max(1, move.targeting(caster).most)]


def _require_in_sight(table: Table[Any]) -> None:
    """Naming the targets overrides an area's shape, but not the walls."""
    if table.by_gm or table.battlefield is None:
        return
    ground, here = table.battlefield.ground, spot_of(table.actor).hex
    for each in table.targets:
        if each.spot and not each.hidden and sight.line(ground, here, each.spot.hex) == "blocked":
            raise RefusalError(f"A wall hides {each} from {table.actor}.")
