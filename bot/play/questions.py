"""The questions that a move leaves waiting: keeping them, and showing their buttons."""

from typing import Any

from bot.play.records.characters import AnyCharacter, Character
from bot.play.records.waiting import Answer, Prompt
from bot.play.replies import ANSWERS, Button, Reply
from bot.play.scene import Scene
from bot.play.visibility import is_private
from bot.rules.cards import Card
from bot.rules.facts.shared import Reached
from bot.rules.game import AnyGame
from bot.rules.moves import Question, Table
from bot.text import listed, shorten

_NAME_ON_BUTTON = 20
_MOST_SHARED_BUTTONS = 18
"""Four rows, less Undo and End turn."""


def keep(scene: Scene, game: AnyGame, table: Table[Any], reply: Reply, *, by_name: bool = False) -> Reply:
    """Keep the table's questions, and put their buttons where those who must answer can reach them.

    `by_name` is for a card on which others may be answering too.
    """
    hold_ups = [question for question in table.questions if not question.lapses]
    side_by_side = _go_side_by_side(scene, table, hold_ups)
    for question in sorted(table.questions, key=lambda each: each.lapses):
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
            private=is_private(scene, reply)
            and (question.asked.npc or (question.lapses and question.asked is table.maybe_actor))
            and scene.rights.controls(scene.met[question.asked.id]),
            further=[each.id for each in question.further],
            aim=question.aim,
            origin=scene.part_of or scene.caller.request,
            ends_turn=scene.fight.version if scene.by_button and scene.fight else None,
        )
        asking = ask(scene, scene.work.put(prompt), scene.met[prompt.asked])
        if (side_by_side or by_name) and not (question.lapses or question.asked.hidden):
            _name_buttons(asking, prompt, question.asked.sheet.name)
        labels = [each.label for each in (*reply.controls, *asking.controls) if isinstance(each, Button)]
        fits = (len(hold_ups) <= 1 or side_by_side) and len(set(labels)) == len(labels)
        if fits and reply.audience == asking.audience == "everyone":
            prompt.shares_card = True
            reply.card.lines += asking.card.lines
            reply.controls += asking.controls
            reply.pings += [each for each in asking.pings if each not in reply.pings]
        else:
            scene.announcements.append(asking)
    return reply


def _go_side_by_side(scene: Scene, table: Table[Any], hold_ups: list[Question[Any]]) -> bool:
    """A few targets of one move can all answer on its card, where each has a part of its own."""
    parts = {
        fact.who.id for fact in scene.facts if isinstance(fact, Reached) and fact.who and not fact.who.hidden
    }
    names = {shorten(each.asked.sheet.name, _NAME_ON_BUTTON) for each in hold_ups if each.asked.id in parts}
    buttons = sum(len(question.answers) for question in table.questions)
    return 1 < len(hold_ups) == len(names) and buttons <= _MOST_SHARED_BUTTONS


def _name_buttons(asking: Reply, prompt: Prompt, name: str) -> None:
    whose = shorten(name, _NAME_ON_BUTTON)
    asking.card.lines.clear()
    asking.controls = [
        button._replace(label=f"{whose}: {button.label}{' (GM)' * answer.gm_only}")
        for button, answer in zip(asking.controls, prompt.answers, strict=True)
        if isinstance(button, Button)
    ]


def ask(scene: Scene, prompt: Prompt, asked: AnyCharacter) -> Reply:
    buttons = [
        Button(
            answer.label,
            ANSWERS.narrowed(prompt.id, prompt.version, index),
            "secondary" if index else "primary",
        )
        for index, answer in enumerate(prompt.answers)
    ]
    other = scene.work.peek(Character, prompt.other) if prompt.other and not prompt.lapses else None
    card = Card(
        f"{'Up to' if prompt.lapses else 'Waiting for'} {scene.figure(asked)}",
        f"From {scene.figure(other)}" if other else "",
        [_whose(scene, prompt, asked)],
    )
    quiet = prompt.lapses or asked.owner == scene.caller.user
    aside = (asked.hidden or prompt.private) and scene.rights.controls(asked)
    return Reply(card, "me" if aside else "everyone", [*buttons], [] if quiet else [asked.owner])


def _whose(scene: Scene, prompt: Prompt, asked: AnyCharacter) -> str:
    """Everyone sees the same buttons, so the card says who may press them."""
    owners = {
        str(scene.figure(asked)): [answer.label for answer in prompt.answers if not answer.gm_only],
        "the GM": [answer.label for answer in prompt.answers if answer.gm_only],
    }
    return " ".join(f"For {owner}: {listed(labels, 'or')}." for owner, labels in owners.items() if labels)


def waiting(scene: Scene, channel: int) -> list[Prompt]:
    """The unanswered questions of a fight whose records have been read."""
    return scene.work.every(Prompt, channel)
