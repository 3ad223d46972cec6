"""A run of turns that automatic NPCs play by themselves: one card, and one Undo."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import bot.words.runs  # noqa: F401 (it registers the words for a run)
from bot.play import questions
from bot.play.combat.battle import Battle
from bot.play.records.waiting import Prompt
from bot.play.replies import UNDO, Button, Call, Reply
from bot.play.scene import Scene
from bot.rules.facts import Fact, public, stored
from bot.rules.facts.shared import Reached
from bot.rules.fight import autoplay
from bot.rules.fight.facts import RoundOpened, Run, settled
from bot.rules.moves import Question
from bot.words.telling import tell

TAKE_OVER = "take-over"
MOST_STEPS = 30
_MOST_TURNS = 300
"""Turns can go by with no move made."""


class Prelude(Reply):
    """The reply of an action that only leads to a run. It is journaled, but only the run's is sent."""


def prelude(reply: Reply) -> Prelude:
    return Prelude(**vars(replace(reply, offers_undo=False)))


def is_due(battle: Battle) -> bool:
    """An automatic NPC has the turn and someone to fight, and no answer is owed."""
    combat, fight = battle.combat, battle.fight
    automatic = [battle.figure(key) for key in fight.current if combat.is_automatic(key)]
    if not any(map(combat.foes_of, automatic)) or combat.a_side_has_fallen():
        return False
    return not any(
        not each.lapses and (each.version >= fight.version or each.asked in fight.current)
        for each in questions.waiting(battle.scene, fight.channel)
    )


@dataclass
class Running:
    battle: Battle
    steps: list[Fact] = field(default_factory=list)
    rounds: list[Fact] = field(default_factory=list)
    """Those that have opened."""
    asked: list[Question[Any]] = field(default_factory=list)

    @property
    def waits(self) -> bool:
        return any(not question.lapses for question in self.asked)

    def hear(self, news: Sequence[Fact]) -> None:
        for fact in public(news):
            if isinstance(fact, RoundOpened):
                self.rounds.append(fact)
            elif fact.who and not fact.who.hidden:
                self.steps.append(fact if isinstance(fact, Reached) else Reached(fact.who, [fact]))

    def play(self) -> None:
        combat, turns = self.battle.combat, 0
        while len(self.steps) < MOST_STEPS and turns < _MOST_TURNS and not self.waits:
            if not is_due(self.battle):
                return
            if step := autoplay.step(combat):
                self.steps.append(Reached(step.actor.who, step.facts))
                self._keep(step.questions)
            elif all(combat.is_automatic(key) or combat.is_down(key) for key in combat.state.current):
                self.hear(self.battle.advance())
                turns += 1
            else:
                return

    def reply(self, earlier: Sequence[Fact], origin: int) -> Reply:
        """Its card has told the `earlier` steps already, and its Undo takes back `origin`."""
        scene, battle = self.battle.scene, self.battle
        scene.facts, scene.part_of = [Run(None, self.steps, resumed=bool(earlier))], origin
        table = battle.combat.table(None)
        table.questions = self.asked
        reply = Reply(tell([Run(None, [*earlier, *self.steps])]), offers_undo=False)
        questions.keep(scene, battle.game, table, reply)
        reply.controls += [
            Button("Take over", Call(TAKE_OVER, (battle.fight.id,))),
            Button("Undo", UNDO.narrowed(origin)),
        ]
        return reply

    def _keep(self, asked: Sequence[Question[Any]]) -> None:
        """Of the options, only each player's latest: the rest would bury the card, and are out of date."""
        for question in asked:
            if not question.lapses:
                self.asked.append(question)
            elif not (question.asked.npc or all(answer.gm_only for answer in question.answers)):
                others = (each for each in self.asked if not (each.lapses and each.asked is question.asked))
                self.asked = [*others, question]


def origin_of(prompt: Prompt) -> int | None:
    """The run that asked it, if one did. What the bot does by itself has a request below 0."""
    return prompt.origin if prompt.origin and prompt.origin < 0 else None


async def told_so_far(scene: Scene, prompt: Prompt) -> list[Reached]:
    """The steps on the card of the run that the question is on, if it is on one."""
    origin = origin_of(prompt)
    steps: list[Reached] = []
    for entry in await scene.journal.exchange(origin) if origin and prompt.shares_card else ():
        try:
            facts = stored.loads(entry.facts or "")
        except ValueError:
            return []
        if facts and isinstance(run := facts[0], Run):
            steps = [*steps * run.resumed, *(step for step in run.steps if isinstance(step, Reached))]
        elif steps:
            steps = answered(steps, facts)
    return steps


def answered(steps: Sequence[Reached], answer: Sequence[Fact]) -> list[Reached]:
    *before, last = steps
    return [*before, Reached(last.who, [*settled(last.facts), *answer])]
