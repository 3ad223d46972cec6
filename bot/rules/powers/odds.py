"""The exact odds of all that a power's steps mark on a target, from the odds of each step."""

from collections.abc import Callable, Iterable, Mapping
from typing import Protocol, TypeVar

from bot.dice.distribution import Distribution
from bot.errors import RefusalError
from bot.rules.powers.checking import DEALT
from bot.rules.powers.formulas import Formula
from bot.rules.powers.steps import Damage, PowerStep, Resist, Steps

_MOST_WORK = 200_000
"""In products of two chances. Homebrew's steps can branch without end, and others wait meanwhile."""
_WORK_OF_A_BRANCH = 100


class Progress(Protocol):
    """All that one step hands on to the next."""

    @property
    def values(self) -> Mapping[str, int]: ...

    @property
    def halved(self) -> bool: ...


ProgressT = TypeVar("ProgressT", bound=Progress)
Branch = tuple[Distribution, ProgressT | None, float]
"""What one step could mark, what would go on from it, and how likely that is."""


def total_marked(
    start: ProgressT, steps: Steps, branches: Callable[[ProgressT, PowerStep], Iterable[Branch[ProgressT]]]
) -> Distribution:
    known: dict[object, Distribution] = {}
    work = 0

    def onward(progress: ProgressT | None, left: Steps) -> Distribution:
        if progress is None or not any(isinstance(step, Damage) for step in left):
            return Distribution.certain(0)
        ignored = None if any(map(_depends_on_dealt, left)) else DEALT
        key = (
            len(left),
            progress.halved,
            frozenset(each for each in progress.values.items() if each[0] != ignored),
        )
        if key not in known:
            known[key] = Distribution.mixture(
                (added(marked, onward(after, left[1:])), chance)
                for marked, after, chance in branches(progress, left[0])
                if chance
            )
        return known[key]

    def added(marked: Distribution, later: Distribution) -> Distribution:
        nonlocal work
        work += _WORK_OF_A_BRANCH + len(marked) * len(later)
        if work > _MOST_WORK:
            raise RefusalError("That power can turn out in too many ways for its odds to be worked out.")
        return marked + later

    return onward(start, steps)


def _depends_on_dealt(step: PowerStep) -> bool:
    formulas = (field for _, field in step if isinstance(field, Formula))
    return isinstance(step, Damage | Resist) and any(DEALT in formula.names for formula in formulas)
