"""Answering a question. The card that asked it goes on to tell the rest of the exchange."""

from functools import reduce

from bot.errors import RefusalError
from bot.play import moves, questions, visibility
from bot.play.combat import runs, turn_buttons, turns
from bot.play.combat.battle import Battle
from bot.play.mapping import areas
from bot.play.records.characters import AnyCharacter, Character
from bot.play.records.waiting import Prompt
from bot.play.replies import ANSWERS, Audience, Reply
from bot.play.scene import Scene
from bot.rules.facts import Fact, stored
from bot.rules.facts.shared import Commented
from bot.rules.fight.facts import Run, continued, only_asks, settled
from bot.words.telling import tell


async def answer(scene: Scene, prompt_id: str, version: str, index: str) -> Reply:
    prompt = await scene.work.get(Prompt, prompt_id)
    if prompt is None or prompt.version != int(version):
        raise RefusalError("That has already been answered, or was called off.")
    asked, targets = await _sides(scene, prompt)
    chosen = prompt.answers[int(index)]
    if not scene.rights.answers_for(asked):
        raise RefusalError(f"That is for {scene.figure(asked)}'s player, or a GM, to answer.")
    if chosen.gm_only and not scene.rights.referees(asked):
        raise RefusalError(f"{chosen.label} is the GM's to grant.")
    scene.work.delete(prompt)
    scene.named += [asked, *targets]
    scene.part_of, scene.by_button = (
        prompt.origin,
        prompt.ends_turn == (scene.fight.version if scene.fight else 0),
    )
    game, steps = scene.games[prompt.game], await runs.told_so_far(scene, prompt)
    earlier = settled(steps[-1].facts) if steps else await _told_so_far(scene, prompt)
    move = game.restore(chosen.move)
    scene.aimed_at = prompt.aim
    if prompt.aim:
        areas.require_same_catch(await moves.table_for(scene, game, move, asked, targets), move, prompt.aim)
    audience: Audience = "me" if prompt.private else "everyone"
    comment = await _comment_left_waiting(scene, prompt)
    reply = await moves.perform(
        scene, game, move, asked, targets, comment=comment, earlier=earlier or (), audience=audience
    )
    reply.retires = ANSWERS.narrowed(prompt.id)
    reply.continues = None if earlier is None else scene.caller.message
    if steps and not _asks_again(scene):
        steps = runs.answered(steps, scene.facts)
        reply.card = tell([Run(None, steps)])
    # The run's own Undo is on its card.
    reply.offers_undo = not steps
    turns.conclude(scene, reply, [asked, *targets])
    if prompt.aim and not scene.sequel:
        turn_buttons.follow_up(scene, move, asked, reply)
    if scene.fight is None or prompt.lapses:
        return reply
    return turns.go_on(Battle(scene, scene.fight), reply, steps, runs.origin_of(prompt))


async def _comment_left_waiting(scene: Scene, prompt: Prompt) -> str | None:
    """That of a move which has only asked what was meant, or whether to go ahead."""
    origin = await scene.journal.entry(prompt.origin) if prompt.lapses and prompt.origin else None
    facts = visibility.facts_of(origin) if origin else []
    comments = (fact.text for fact in facts if isinstance(fact, Commented))
    return next(comments, None) if only_asks(facts) else None


def _asks_again(scene: Scene) -> bool:
    waiting = questions.waiting(scene, scene.caller.channel)
    return any(each.version == scene.caller.request and not each.lapses for each in waiting)


async def _sides(scene: Scene, prompt: Prompt) -> tuple[AnyCharacter, list[AnyCharacter]]:
    asked = await scene.work.get(Character, prompt.asked)
    other = await scene.work.get(Character, prompt.other) if prompt.other else None
    if asked is None or (prompt.other and other is None):
        raise RefusalError("That was called off: one of its sheets has been deleted.")
    further = [await scene.work.get(Character, key) for key in prompt.further]
    return asked, list(filter(None, [other, *further]))


async def _told_so_far(scene: Scene, prompt: Prompt) -> list[Fact] | None:
    """What the question's card has told. None if that can't be told again, so the card must stay."""
    if prompt.lapses or prompt.origin is None:
        return None
    if not prompt.shares_card:
        return []
    entries = [entry for entry in await scene.journal.exchange(prompt.origin) if not entry.passes_turn]
    try:
        told = [stored.loads(entry.facts or "") for entry in entries]
    except ValueError:
        return None
    return settled(reduce(continued, told, list[Fact]())) or None
