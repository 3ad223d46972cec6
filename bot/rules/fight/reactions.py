"""What follows a move by itself: grudges, and the answers of automatic figures."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from bot.errors import RefusalError
from bot.rules.facts import Fact
from bot.rules.facts.shared import Damaged
from bot.rules.fight import tactics
from bot.rules.fight.facts import with_answer
from bot.rules.moves import Move, Question, Role, Table

if TYPE_CHECKING:
    from bot.rules.fight.combat import Combat


def remember(combat: "Combat", table: Table[Any], move: Move[Any], facts: Sequence[Fact]) -> None:
    """Who is fighting whom. The wound in an answer is the work of the answer's target."""
    actor, target = table.maybe_actor, table.maybe_target
    if not (actor and target and actor.fighting and target.fighting and actor.opposes(target)):
        return
    if move.role is not Role.OTHER:
        combat.roster.combatant(actor.id).foe = target.id
    wounds = (fact for fact in facts if isinstance(fact, Damaged) and any(fact.amounts.values()))
    for key in (wound.who.id for wound in wounds if wound.who and wound.who.id in combat.state.order):
        combat.roster.combatant(key).hurt_by = target.id if key == actor.id else actor.id


def with_answers(combat: "Combat", table: Table[Any], facts: list[Fact]) -> list[Fact]:
    """The table keeps only the questions that are left for people."""
    for question in list(table.questions):
        if answered := _answer(combat, question):
            answer, further = answered
            facts = with_answer(facts, question.asked.who, answer)
            table.questions[:] = [*(each for each in table.questions if each is not question), *further]
    return facts


def _answer(combat: "Combat", question: Question[Any]) -> tuple[list[Fact], list[Question[Any]]] | None:
    asked, others = question.asked, list(filter(None, [question.other, *question.further]))
    if not (all(each.fighting for each in (asked, *others)) and combat.is_automatic(asked.id)):
        return None
    for move in tactics.answers(combat.game, question, combat.tactic_of(asked)):
        with suppress(RefusalError):
            table = combat.table(asked, others)
            return combat.play(table, move), table.questions
    return None
