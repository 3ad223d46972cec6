"""Entering a rage, by choice or in answer to a hit."""

from collections.abc import Collection
from typing import ClassVar

from bot.errors import RefusalError
from bot.rules.common.track import DAMAGE_TYPES, Wounds
from bot.rules.dnd import character, track
from bot.rules.dnd.benefits import Feature, To, When
from bot.rules.dnd.character import DndFigure, benefits
from bot.rules.dnd.facts import Raged, Reacts, Stopped
from bot.rules.facts import Facts
from bot.rules.health import Harm
from bot.rules.moves import Move, Offer, Question, Table
from bot.rules.terms import Term


def can_rage(figure: DndFigure) -> bool:
    return not figure.state.raged and character.granted_by(figure, Feature.RAGE) is not None


def check_rage(table: Table[DndFigure]) -> None:
    figure = table.actor
    if not character.granted_by(figure, Feature.RAGE):
        raise RefusalError(f"{figure} can't rage. That is the Barbarian's.")
    if figure.state.raging:
        raise RefusalError(f"{figure} is already raging. To stop, use /dnd use calm.")
    if figure.state.raged:
        raise RefusalError(f"{figure} has already raged this scene. /rest scene starts the next.")


def rage(table: Table[DndFigure]) -> Facts:
    """By command, which can't tell whether there is a hit to answer."""
    return _enter_rage(table.actor, may_answer_hit=bool(table.actor.state.marked))


def _enter_rage(figure: DndFigure, *, may_answer_hit: bool) -> Facts:
    figure.state.raging = figure.state.raged = True
    yield Reacts(figure.who)
    yield Raged(figure.who, may_answer_hit)


def offer_rage(
    table: Table[DndFigure], figure: DndFigure, before: Wounds, taken: Harm, circumstances: Collection[str]
) -> None:
    if not can_rage(figure):
        return
    calm = {term.name: term.value for term in benefits(figure, To.REDUCTION, circumstances)}
    raging = benefits(figure, To.REDUCTION, {*circumstances, When.RAGING})
    gained = [figure.term(name, value - calm.get(name, 0)) for name, value, _ in raging]
    answer = RageAtHit(before=before, taken=taken, spared=character.capped(gained, taken.amount))
    table.ask(Question(figure, [Offer(rage_label(npc=figure.npc), answer)], lapses=True))


def rage_label(*, npc: bool) -> str:
    """Everyone can read a button, and an NPC's class is a secret."""
    return "React" if npc else "Rage"


class RageAtHit(Move[DndFigure]):
    """Marks the hit again as it would have landed in a rage, which can put the fallen back on their feet."""

    name: ClassVar[str] = "rage"

    before: Wounds
    taken: Harm
    spared: list[Term]

    def check(self, table: Table[DndFigure]) -> None:
        figure = table.actor
        if not self._is_latest(figure):
            advice = " Rage with /dnd use rage." * can_rage(figure)
            raise RefusalError(f"{figure}'s wounds have changed since that hit.{advice}")
        if not figure.state.raging:
            check_rage(table)

    def play(self, table: Table[DndFigure]) -> Facts:
        figure = table.actor
        yield from _enter_rage(figure, may_answer_hit=False)
        stopped = Stopped.off(figure.who, self.taken.amount, self.spared)
        track.set_wounds(figure.state, self._marked(figure, stopped.taken))
        yield stopped
        yield table.health.standing(figure)

    def _is_latest(self, figure: DndFigure) -> bool:
        now = track.copied(figure.state)
        return self.taken.type in DAMAGE_TYPES and now == self._marked(figure, self.taken.amount)

    def _marked(self, figure: DndFigure, amount: int) -> Wounds:
        return track.with_damage(self.before, character.health(figure), amount, self.taken.type)
