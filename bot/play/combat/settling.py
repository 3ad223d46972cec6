"""Hits that nobody has answered: what they come to, and landing them before their target acts."""

from typing import Any

from bot.play import moves, questions
from bot.play.records.characters import AnyCharacter, Character
from bot.play.records.waiting import Prompt
from bot.play.replies import UNDO, Audience, Button, Reply
from bot.play.scene import Scene
from bot.rules.game import AnyGame
from bot.rules.moves import Apply, Move, Role
from bot.words.telling import tell


def default_answer(game: AnyGame, prompt: Prompt) -> Move[Any] | None:
    """What happens if nobody answers. None where the question was whether to act at all."""
    answers = [game.restore(answer.move) for answer in prompt.answers if not answer.gm_only]
    default = next((move for move in answers if move.is_default_answer), answers[-1] if answers else None)
    return default if default and default.role is Role.OTHER else None


async def settle_hits_on(scene: Scene, target: AnyCharacter) -> list[Reply]:
    """Otherwise it could act unhurt, and dodge with the next round's action. Apply isn't pressed for it."""
    game, settled = scene.games[target.game], []
    for prompt in questions.waiting(scene, scene.caller.channel):
        move = default_answer(game, prompt) if prompt.asked == target.id and not prompt.lapses else None
        attacker = await scene.work.get(Character, prompt.other) if move and prompt.other else None
        if move is None or isinstance(move, Apply) or attacker is None:
            continue
        scene.work.delete(prompt)
        table = moves.set_table(scene, game, target, [attacker])
        table.may_wound = lambda _: True
        card = tell(table.play(move))
        card.lines.append(f"Unanswered, so it landed before {table.actor} acted.")
        audience: Audience = "me" if target.hidden or prompt.private else "everyone"
        # It goes with the move that it came before, and so is marked when that is undone.
        undo = Button("Undo", UNDO.narrowed(scene.caller.request))
        settled.append(Reply(card, audience, [undo], offers_undo=False))
    return settled
