"""A working that opens with changes already worked out, so that all of it lands, or waits, as one."""

from collections.abc import Iterable, Mapping
from typing import Self

from bot.rules.dq.character import DqFigure
from bot.rules.dq.sorcery import Sorcery
from bot.rules.facts import Yielding
from bot.rules.harm import Change
from bot.rules.moves import Table
from bot.rules.powers.steps import BaseStep, PowerStep
from bot.rules.working import Reach


class _Settled(BaseStep):
    change: Change


class Blow(Sorcery):
    @classmethod
    def after(
        cls, changes: Iterable[Change], steps: Iterable[PowerStep], values: Mapping[str, int], lot: int = 0
    ) -> Self:
        settled = (_Settled(change=change) for change in changes)
        return cls(steps=(), values=dict(values), lot=lot).model_copy(update={"steps": (*settled, *steps)})

    def _change(
        self, table: Table[DqFigure], reach: Reach[DqFigure], step: "PowerStep | _Settled"
    ) -> Yielding[Change | None]:
        if isinstance(step, _Settled):
            return step.change
        return (yield from super()._change(table, reach, step))
