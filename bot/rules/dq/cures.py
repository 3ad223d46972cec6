"""`/dq cure`: what a Healer does for a patient."""

import re
from collections.abc import Iterable
from typing import ClassVar

from bot.errors import RefusalError
from bot.rules.dq import actions, facts, footwork
from bot.rules.dq.action_tables import Cure
from bot.rules.dq.blows import Blow
from bot.rules.dq.character import DqFigure, fatigue, is_dead, rank, rating
from bot.rules.dq.percentile import adjustments, require_modifier, roll_under
from bot.rules.dq.sorcery import Sorcery
from bot.rules.facts import Facts
from bot.rules.facts.shared import Spent
from bot.rules.harm import Lifting
from bot.rules.modifiers import Effect
from bot.rules.movement import Range
from bot.rules.moves import Move, Table, Targeting

_HEALER = "healer"
_NEEDS_RANK = re.compile(r"healer (\d{1,2})")


def known_cures(figure: DqFigure) -> list[Cure]:
    held = rank(figure, _HEALER)
    return [] if held is None else [cure for cure in figure.book.cures if cure.rank <= held]


def _rank_to_mend(effect: Effect) -> int:
    return max((int(found[1]) for tag in effect.tags if (found := _NEEDS_RANK.fullmatch(tag))), default=0)


def _ailments(cure: Cure, patient: DqFigure) -> list[Effect]:
    return [effect for effect in patient.effects if any(map(effect.answers_to, cure.mends))]


class Treat(Move[DqFigure]):
    name: ClassVar[str] = "cure"
    text_option: ClassVar[str | None] = "cure"
    belongs_on_own_turn: ClassVar[bool] = True

    cure: str = ""
    amount: int = 0
    modifier: int = 0

    @classmethod
    def texts(cls, figure: DqFigure) -> Iterable[str]:
        return [cure.name for cure in known_cures(figure)]

    def targeting(self, actor: DqFigure) -> Targeting:
        return Targeting(hostile=False)

    def range(self, table: Table[DqFigure]) -> Range | None:
        return footwork.paced(table, "pass") if self._cure(table.actor).in_fight else None

    def check(self, table: Table[DqFigure]) -> None:
        healer, cure = table.actor, self._cure(table.actor)
        actions.require_action(table)
        require_modifier(self.modifier)
        if self.amount < 0:
            raise RefusalError("The amount can't be negative.")
        if table.in_round(healer) and not cure.in_fight:
            raise RefusalError(f"{cure.name} takes too long for a fight.")
        self._check_patient(healer, cure, table.maybe_target or healer)
        if (cost := self._cost(table, cure)) > fatigue(healer):
            raise RefusalError(f"That takes {cost} FT, and {healer} has {fatigue(healer)}. See /rest.")

    def play(self, table: Table[DqFigure]) -> Facts:
        healer, cure, patient = table.actor, self._cure(table.actor), table.maybe_target or table.actor
        yield facts.Acts(healer.who, cure.name, None if patient is healer else patient.who, cure.about)
        if cost := self._cost(table, cure):
            healer.state.fatigue = fatigue(healer) - cost
            yield Spent(healer.who, "FT", cost, healer.state.fatigue)
        yield from actions.take_action(table, "pass")
        mended = (each for each in _ailments(cure, patient) if _rank_to_mend(each) <= rating(healer, _HEALER))
        lifted = [Lifting(lifted=each.name, by_name=True) for each in mended]
        working = Blow.after(lifted, cure.steps, self._values(healer))
        if cure.chance:
            terms = working.spelt_out(cure.chance, working.reach(healer, patient), rank="Healer rank")
            chance = facts.Chance(healer.who, "check", [*terms, *adjustments(healer, self.modifier)])
            if not (yield from roll_under(table.roll_die, chance)):
                return
        yield from working.on(table, healer, patient)

    def _cure(self, healer: DqFigure) -> Cure:
        cure = healer.book.cures.find(self.cure, "cure", "See /help healers.")
        if cure not in known_cures(healer):
            raise RefusalError(f"{cure.name} takes Healer {cure.rank}, which {healer} lacks.")
        return cure

    def _check_patient(self, healer: DqFigure, cure: Cure, patient: DqFigure) -> None:
        if is_dead(patient) != cure.for_the_dead:
            raise RefusalError(f"{cure.name} is for the {'dead' if cure.for_the_dead else 'living'}.")
        if cure.steps or not cure.mends:
            return
        needed = min(map(_rank_to_mend, _ailments(cure, patient)), default=None)
        if needed is None:
            raise RefusalError(f"{patient} has nothing that {cure.name} mends.")
        if needed > rating(healer, _HEALER):
            raise RefusalError(f"What ails {patient} takes Healer {needed}, which {healer} lacks.")

    def _values(self, healer: DqFigure) -> dict[str, int]:
        return {"rank": rating(healer, _HEALER), "amount": self.amount}

    def _cost(self, table: Table[DqFigure], cure: Cure) -> int:
        return max(
            0, Sorcery.worked_out(cure.cost, table.actor, table.maybe_target, **self._values(table.actor))
        )
