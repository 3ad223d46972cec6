"""`/odds`: what a roll would come to, worked out on copies of the sheets and without a die."""

from dataclasses import replace
from typing import Any, Literal

from bot.dice.expressions import has_dice
from bot.errors import RefusalError
from bot.play import finding, moves
from bot.play.mapping import areas
from bot.play.records.characters import AnyCharacter
from bot.play.replies import Reply
from bot.play.rolling import move_options, reading, rehearsal
from bot.play.rolling.dice_move import Dice
from bot.play.rolling.odds_card import odds_card
from bot.play.scene import Scene
from bot.play.visibility import readable_by_caller
from bot.rules.game import AnyGame
from bot.rules.moves import Move, Odds, Role

Audience = Literal["me", "everyone"]


async def show(
    scene: Scene,
    typed: str,
    /,
    *,
    game: str | None,
    target: str | None,
    character: str | None,
    options: str | None,
    visibility: Audience,
    **given: int | None,
) -> Reply:
    text, _ = moves.split_comment(typed, None)
    scene.aimed_at = await moves.hex_meant(scene, target)
    aimed_at = None if scene.aimed_at else await _target(scene, target, game)
    rules, actor = await reading.game_and_actor(scene, character, aimed_at.game if aimed_at else game)
    reading.check_not_help(scene, actor, text)
    if saved := reading.macro(scene, actor, text):
        move = move_options.adjusted(saved, options, **given)
    elif has_dice(text) and rules is None:
        move = move_options.build(Dice, text, options, **given)
    else:
        figure = scene.figure(actor) if actor else None
        meant = reading.meaning(scene, reading.required(scene, rules, text), figure, text, aimed=bool(target))
        move = move_options.build(*meant, options, **given)
    reading.check_target(move, target)
    if isinstance(move, Dice):
        return Reply(odds_card(move.chances()), visibility)
    rules = reading.required(scene, rules, text)
    targets = [aimed_at] if aimed_at else await _caught(scene, rules, move, actor)
    card = odds_card(await _work_out(scene, rules, move, actor, targets))
    # The chances alone would give an NPC's traits away.
    return Reply(card, "me" if any(each and each.npc for each in (actor, *targets)) else visibility)


async def _target(scene: Scene, typed: str | None, game: str | None) -> AnyCharacter | None:
    if not typed:
        return None
    target = await finding.find(scene, typed, scene.find_game(game).key if game else None, aiming=True)
    return _readable(scene, target)


async def _caught(
    scene: Scene, game: AnyGame, move: Move[Any], actor: AnyCharacter | None
) -> list[AnyCharacter]:
    """Those at the hex that was given as the target, if one was."""
    if scene.aimed_at is None:
        return []
    found = areas.found_at(await moves.table_for(scene, game, move, actor, []), move)
    return [_readable(scene, scene.met[each.id]) for each in found]


def _readable(scene: Scene, target: AnyCharacter) -> AnyCharacter:
    if not readable_by_caller(scene, target):
        raise RefusalError(
            f"Odds against {target.name} are for its GM. Leave the target out to see your own."
        )
    return target


async def _work_out(
    scene: Scene, game: AnyGame, move: Move[Any], actor: AnyCharacter | None, targets: list[AnyCharacter]
) -> Odds:
    table = await moves.table_for(scene, game, move, actor, targets)
    copies = {each.id: scene.figure(each).copy() for each in (actor, *targets) if each}
    table.maybe_actor = copies[actor.id] if actor else None
    table.maybe_target = copies[targets[0].id] if targets else None
    table.further_targets = [copies[each.id] for each in targets[1:]]
    if not targets and move.role is Role.ATTACK:
        table.maybe_target = rehearsal.average_person(scene, game)
    table.roll_die = rehearsal.no_die
    # Odds are also asked for what can't be done just now, and the GM's way is never too far.
    walked = replace(table, by_gm=True).approach(move)
    odds = move.odds(table)
    return replace(odds, facts=[*walked, *odds.facts])
