"""Facts: what a move did, as typed values. Cards and history are views of them.

Secrets are declared here, on the facts, and `public` cuts them out before anything is worded.
"""

import threading
from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass, fields, replace
from functools import cache
from typing import Annotated, Any, ClassVar, Self, TypeVar, dataclass_transform, get_args, get_origin

from pydantic import GetCoreSchemaHandler
from pydantic_core import CoreSchema

from bot.rules.terms import Term, folded

T = TypeVar("T")

_PRIVATE = object()
Private = Annotated[T | None, _PRIVATE]
"""A field that tells something of the sheet. Of an NPC, players get None."""


@dataclass(frozen=True, slots=True)
class Who:
    """A character, as a fact remembers it."""

    id: str
    name: str
    npc: bool = False
    hidden: bool = False

    def __str__(self) -> str:
        return self.name


SOMEONE = Who("", "Someone", npc=True, hidden=True)


_COMPLETED: set[type] = set()
_COMPLETING = threading.Lock()


@dataclass_transform(frozen_default=True)
class _Frozen:
    """A subclass is made a dataclass when first used: there are hundreds, and each has code to compile.

    Only the type checker holds it frozen. To do so at run time would triple the cost of setting its fields.
    """

    def __new__(cls, *_: object, **__: object) -> Self:
        if cls not in _COMPLETED:
            _complete(cls)
        return object.__new__(cls)

    @classmethod
    def __get_pydantic_core_schema__(cls, source: type, handler: GetCoreSchemaHandler) -> CoreSchema:
        _complete(cls)
        return handler(source)


def _complete(kind: type) -> None:
    with _COMPLETING:
        for each in reversed(kind.__mro__):
            if _Frozen in each.__mro__[1:] and each not in _COMPLETED:
                dataclass(unsafe_hash=True)(each)
                _COMPLETED.add(each)


class Fact(_Frozen):
    """Each subclass is a dataclass, never changed. The journal stores its name and its fields' names."""

    who: Who | None
    """Whom it is about, and so whose secret it is. None for a roll without a sheet."""

    private: ClassVar[bool] = False
    """Of an NPC, players don't learn that it happened at all."""
    provisional: ClassVar[bool] = False
    """It holds only until a question is answered, so the card that goes on from there leaves it out."""

    @property
    def guarded(self) -> bool:
        """Whether what is private in it is kept from the players."""
        return self.who is not None and self.who.npc

    def public(self) -> Self | None:
        """As the players may know it."""
        guarded = self.guarded
        if self.private and guarded:
            return None
        changes = {}
        for name, is_private in _privacy(type(self)):  # type: ignore[arg-type]
            value = getattr(self, name)
            known = None if is_private and guarded else _public(value)
            if known != value:
                changes[name] = known
        return replace(self, **changes) if changes else self  # type: ignore[arg-type]


Facts = Iterator[Fact]
Yielding = Generator[Fact, None, T]
"""A part of a move that yields facts and has a result: `roll = yield from attempt.roll(table)`."""


def public(facts: Iterable[Fact]) -> list[Fact]:
    return [known for fact in facts if (known := fact.public())]


def flattened(facts: Iterable[Fact]) -> Facts:
    """Each fact, followed by any that it holds."""
    for fact in facts:
        yield fact
        for value in vars(fact).values():
            if isinstance(value, Fact):
                yield from flattened([value])
            elif isinstance(value, (list, tuple)) and value and isinstance(value[0], Fact):
                yield from flattened(value)


def concerned(facts: Iterable[Fact]) -> set[str]:
    """The ids of all the characters in them."""
    ids = set()
    for fact in flattened(facts):
        for value in vars(fact).values():
            if isinstance(value, Who):
                ids.add(value.id)
            elif isinstance(value, (list, tuple)):
                ids.update([each.id for each in value if isinstance(each, Who)])
    return ids


@cache
def _privacy(kind: type[Fact]) -> list[tuple[str, bool]]:
    """Each field's name, and whether it is `Private`."""
    return [(each.name, _is_private(each.type)) for each in fields(kind)]


def _is_private(annotation: object) -> bool:
    return get_origin(annotation) is Annotated and _PRIVATE in get_args(annotation)


def _public(value: Any) -> object:  # noqa: ANN401 (a field of any fact)
    match value:
        case None | int() | str():
            return value  # Most are, and they need no closer look.
        case Who(hidden=True):
            return SOMEONE
        case Term():
            return folded([value])[0]
        case [Term(), *_]:
            return folded(value)
        case [Fact(), *_]:
            return public(value)
        case [Who(), *_]:
            return [who for who in value if not who.hidden]
    return value
