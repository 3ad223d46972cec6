"""Working a value out once for a figure's build, which a fight reads hundreds of times and seldom changes.

The build is the traits, details, entries, gear and effects. Nothing has to announce a change to it: each
look-up compares it with a copy.
"""

from collections.abc import Callable, Hashable
from copy import deepcopy
from dataclasses import dataclass, field
from functools import wraps
from typing import TYPE_CHECKING, Any, TypeVar, cast

from pydantic import BaseModel

if TYPE_CHECKING:
    from bot.rules.figure import AnyFigure

WorkT = TypeVar("WorkT", bound=Callable[..., object])
_UNCHANGING = (int, str, tuple, type(None))


@dataclass(slots=True)
class Memo:
    """What has been worked out for one figure, and from what."""

    book: object = None
    build: list[object] = field(default_factory=list)
    answers: dict[Hashable, object] = field(default_factory=dict)


def by_build(work: WorkT) -> WorkT:
    """Remember what `work(figure, *args)` returns, until the figure's build or book changes.

    It must not read the state, the turn or the house rules. Callers share its result, and must not change it.
    """

    @wraps(work)
    def recall(figure: "AnyFigure", *args: Hashable) -> object:
        memo, sheet = figure.memo, figure.sheet
        build: list[object] = [figure.npc, sheet.traits, sheet.custom_traits, sheet.details]
        for item in sheet.gear:
            # An answer may hold the item itself, so an equal one won't do.
            build += id(item), item.__dict__
        if sheet.entries or sheet.effects or figure.fight_effects:
            build += map(vars, sheet.entries + sheet.effects + figure.fight_effects)
        if build != memo.build or figure.book is not memo.book:
            memo.book, memo.build, memo.answers = figure.book, copied(build), {}
        try:
            return memo.answers[work, args]
        except KeyError:
            pass
        answer = memo.answers[work, args] = work(figure, *args)
        return answer

    return cast(WorkT, recall)


def copied(value: Any) -> Any:  # noqa: ANN401
    """`deepcopy` for what can be saved, at a fraction of its cost. What is saved in a tuple is frozen."""
    if isinstance(value, _UNCHANGING):
        return value
    if isinstance(value, dict):
        return {key: each if isinstance(each, _UNCHANGING) else copied(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(copied, value))
    if isinstance(value, BaseModel):
        copy = value.model_copy()
        vars(copy).update(copied(vars(value)))
        return copy
    return deepcopy(value)
