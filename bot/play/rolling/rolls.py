"""Typed moves: a game's own commands, `/roll` with whatever its text means, and Roll again."""

from typing import Any

from bot.errors import RefusalError
from bot.play import finding, moves
from bot.play.combat import acting
from bot.play.records.characters import AnyCharacter, Character
from bot.play.replies import Audience, Reply
from bot.play.rolling import again, move_options, reading
from bot.play.rolling.dice_move import Dice
from bot.play.scene import Scene
from bot.rules.game import AnyGame
from bot.rules.moves import Move
from bot.text import listed
from bot.words.markup import person


async def game_command(
    scene: Scene,
    game: str,
    move: Move[Any],
    *,
    character: str | None = None,
    target: str | None = None,
    comment: str | None = None,
    visibility: Audience = "everyone",
) -> Reply:
    """A game's command, with the options that they all share."""
    actor = await finding.own_if_any(scene, character, game)
    aimed_at = await moves.targets_of(scene, move, actor, target, game)
    reply = await acting.perform(
        scene, scene.games[game], move, actor, aimed_at, comment=comment, audience=visibility
    )
    return again.offer(reply, game, move, actor, comment)


async def roll(
    scene: Scene,
    typed: str,
    *,
    character: str | None,
    target: str | None,
    modifier: int,
    comment: str | None,
    visibility: Audience,
) -> Reply:
    text, comment = moves.split_comment(typed, comment)
    move: Move[Any]
    game = saved = None
    if not text or await reading.is_dice(scene, character, text):
        actor = await finding.own(scene, character) if character else None
        move = Dice(dice=text, modifier=modifier)
    else:
        game, actor = await reading.game_and_actor(scene, character)
        reading.check_not_help(scene, actor, text)
        commands = listed((f"/{key} roll" for key in scene.games), "or")
        game = reading.required(scene, game, text, f"Use {commands}")
        if saved := reading.macro(scene, actor, text):
            move = move_options.adjusted(saved, modifier=modifier or None)
        elif target:
            meant = reading.meaning(scene, game, scene.figure(actor) if actor else None, text, aimed=True)
            move = move_options.build(*meant, modifier=modifier or None)
        else:
            move = game.roll.from_text(text).model_copy(update={"modifier": modifier})
    reading.check_target(move, target)
    aimed_at = await moves.targets_of(scene, move, actor, target, game.key if game else None)
    reply = await _play(scene, game, move, actor, aimed_at, comment, visibility)
    if saved and actor and actor.npc:
        # Anyone can read a button's id, and an NPC's macros are part of its sheet.
        return reply
    return again.offer(reply, game.key if game and not isinstance(move, Dice) else "", move, actor, comment)


async def roll_again(scene: Scene, key: str, sheet: str, audience: str, comment: str, *options: str) -> Reply:
    """The same roll, from the sheet as it is now, by whoever may still act as it."""
    game = scene.find_game(key) if key else None
    words = dict(zip(options[::2], options[1::2], strict=True))
    move = move_options.from_words(game.roll if game else Dice, words)
    if sheet:
        actor: AnyCharacter | None = await _roller(scene, sheet)
    else:
        actor = await finding.own_if_any(scene, None, key) if game else None
    reply = await _play(
        scene, game, move, actor, [], comment, "me" if audience == again.PRIVATELY else "everyone"
    )
    # Discord doesn't show who pressed a button.
    reply.card.lines.append(f"Rolled again by {person(scene.caller.user)}")
    return again.offer(reply, key, move, actor, comment)


async def _roller(scene: Scene, sheet: str) -> AnyCharacter:
    actor = await scene.work.get(Character, sheet)
    if actor is None:
        raise RefusalError("The sheet that made that roll is gone. Type the roll again.")
    if not scene.rights.controls(actor):
        raise RefusalError(
            f"That roll is {scene.figure(actor)}'s. Only its owner or its GM can roll it again."
        )
    scene.named.append(actor)
    return actor


async def _play(
    scene: Scene,
    game: AnyGame | None,
    move: Move[Any],
    actor: AnyCharacter | None,
    targets: list[AnyCharacter],
    comment: str | None,
    audience: Audience,
) -> Reply:
    if isinstance(move, Dice):
        rolled = move.roll_all(scene.roll_die, scene.figure(actor) if actor else None)
        return Reply(scene.tell([rolled, *moves.commented(comment)]), audience)
    game = reading.required(scene, game, move.name)
    return await acting.perform(scene, game, move, actor, targets, comment=comment, audience=audience)
