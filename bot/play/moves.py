"""Playing a game's move, and answering the questions that it leaves waiting."""

from collections.abc import Sequence
from typing import Any

from bot import limits
from bot.errors import RefusalError
from bot.play import finding
from bot.play.combat import offers
from bot.play.records.characters import AnyCharacter, Character
from bot.play.records.waiting import Answer, Prompt
from bot.play.replies import Audience, Button, Call, Reply
from bot.play.rolling import again
from bot.play.scene import Scene
from bot.play.visibility import exists_for_caller
from bot.rules.cards import Card
from bot.rules.facts import Fact
from bot.rules.facts.shared import Commented, OutOfTurn
from bot.rules.figure import AnyFigure
from bot.rules.game import AnyGame
from bot.rules.moves import Move, Table
from bot.text import checked


def set_table(
    scene: Scene, game: AnyGame, actor: AnyCharacter | None, targets: Sequence[AnyCharacter] = ()
) -> Table[Any]:
    rights, fight = scene.rights, scene.fight
    if fight and fight.game != game.key:
        fight = None

    def may_wound(figure: AnyFigure) -> bool:
        victim = scene.met[figure.id]
        both_fight = actor is not None and rights.fights_here(actor) and rights.fights_here(victim)
        return both_fight or rights.answers_for(victim)

    return Table(
        game.health,
        scene.house(game.key),
        scene.roll_die,
        scene.figure(actor) if actor else None,
        scene.figure(targets[0]) if targets else None,
        [scene.figure(each) for each in targets[1:]],
        by_gm=rights.referees(actor) if actor else rights.gm,
        round=fight.round if fight else 0,
        actors_turn=bool(fight and actor and actor.id in fight.current),
        fighters=lambda: [scene.figure(each) for each in finding.combatants(scene)] if fight else [],
        may_wound=may_wound,
    )


async def table_for(
    scene: Scene, game: AnyGame, move: Move[Any], actor: AnyCharacter | None, targets: Sequence[AnyCharacter]
) -> Table[Any]:
    table = set_table(scene, game, actor, targets)
    if involved := list(move.involves(table)):
        await scene.work.fetch(Character, involved)
        found = (scene.work.peek(Character, key) for key in involved)
        table.others = {each.id: scene.figure(each) for each in found if each and each.game == game.key}
    return table


async def play(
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
    aimed_at = await targets_of(scene, move, actor, target, game)
    reply = await perform(
        scene, scene.games[game], move, actor, aimed_at, comment=comment, audience=visibility
    )
    return again.offer(reply, game, move, actor, comment)


async def targets_of(
    scene: Scene, move: Move[Any], actor: AnyCharacter | None, typed: str | None, game: str | None
) -> list[AnyCharacter]:
    most = move.targeting(scene.figure(actor)).most if actor else 1
    return await finding.several(scene, typed, most, game) if typed else []


async def perform(
    scene: Scene,
    game: AnyGame,
    move: Move[Any],
    actor: AnyCharacter | None,
    targets: Sequence[AnyCharacter] = (),
    *,
    comment: str | None = None,
    audience: Audience = "everyone",
) -> Reply:
    """Play a move for characters already found, and whose rights are already checked."""
    if move.text_option and "#" in (typed := getattr(move, move.text_option) or ""):
        text, comment = split_comment(typed, comment)
        move = move.model_copy(update={move.text_option: text})
    table = await table_for(scene, game, move, actor, targets)
    facts = table.play(move)
    if move.belongs_on_own_turn and actor and table.round and table.actor.fighting and not table.actors_turn:
        facts.append(OutOfTurn(table.actor.who))
    card = scene.tell([*facts, *commented(comment)])
    reply = reply_with_questions(scene, game, table, Reply(card, audience))
    offers.after_move(scene, move, actor, targets[0] if targets else None, reply)
    return reply


def split_comment(text: str, comment: str | None) -> tuple[str, str | None]:
    roll, _, typed_comment = text.partition("#")
    return roll.strip(), " · ".join(filter(None, (typed_comment.strip(), comment))) or None


def commented(comment: str | None) -> list[Fact]:
    text = checked(comment or "", "A comment", limits.COMMENT)
    return [Commented(None, text)] if text else []


def reply_with_questions(scene: Scene, game: AnyGame, table: Table[Any], reply: Reply) -> Reply:
    """Keep the table's questions, and put their buttons where those who must answer can reach them."""
    for question in table.questions:
        fighting = question.asked.fighting or (question.other is not None and question.other.fighting)
        prompt = Prompt(
            id=scene.new_id(),
            version=scene.caller.request,
            at=scene.caller.at,
            game=game.key,
            asked=question.asked.id,
            other=question.other.id if question.other else None,
            answers=[Answer(label=o.label, move=o.move.saved(), gm_only=o.gm_only) for o in question.answers],
            fight=scene.caller.channel if fighting else None,
            lapses=question.lapses,
        )
        asking = ask(scene, scene.work.put(prompt), scene.met[prompt.asked])
        if len(table.questions) == 1 and reply.audience == asking.audience == "everyone":
            reply.controls += asking.controls
            reply.pings += asking.pings
        else:
            scene.announcements.append(asking)
    return reply


def ask(scene: Scene, prompt: Prompt, asked: AnyCharacter) -> Reply:
    buttons = [
        Button(
            answer.label,
            Call("answer", (prompt.id, prompt.version, index)),
            "secondary" if index else "primary",
        )
        for index, answer in enumerate(prompt.answers)
    ]
    card = Card(f"{'Up to' if prompt.lapses else 'Waiting for'} {scene.figure(asked)}")
    quiet = prompt.lapses or asked.owner == scene.caller.user
    aside = asked.hidden and exists_for_caller(scene, asked)
    return Reply(card, "me" if aside else "everyone", [*buttons], [] if quiet else [asked.owner])


async def answer(scene: Scene, prompt_id: str, version: str, index: str) -> Reply:
    prompt = await scene.work.get(Prompt, prompt_id)
    if prompt is None or prompt.version != int(version):
        raise RefusalError("That has already been answered, or was called off.")
    asked = await scene.work.get(Character, prompt.asked)
    other = await scene.work.get(Character, prompt.other) if prompt.other else None
    if asked is None or (prompt.other and other is None):
        raise RefusalError("That was called off: one of its sheets has been deleted.")
    chosen = prompt.answers[int(index)]
    if not scene.rights.answers_for(asked):
        raise RefusalError(f"That is for {scene.figure(asked)}'s player, or a GM, to answer.")
    if chosen.gm_only and not scene.rights.referees(asked):
        raise RefusalError(f"{chosen.label} is the GM's to grant.")
    scene.work.delete(prompt)
    scene.named += filter(None, (asked, other))
    game = scene.games[prompt.game]
    reply = await perform(scene, game, game.restore(chosen.move), asked, [other] if other else [])
    reply.retires = Call("answer", (prompt.id,))
    return reply


def waiting(scene: Scene, channel: int) -> list[Prompt]:
    """The unanswered questions of a fight whose records have been read."""
    return scene.work.adopt(Prompt, [row for row in scene.work.rows(Prompt) if row.channel == channel])
