"""Facts as JSON, for the journal."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Annotated, Any

from pydantic import PlainSerializer, PlainValidator, TypeAdapter

from bot.rules.facts import Fact

_KIND = "fact"


def kind_of(type_: type[Fact]) -> str:
    """`wod.Dodged`: two games may each have a fact of one name."""
    package = type_.__module__.rpartition(".")[0].rpartition(".")[2]
    return f"{package}.{type_.__name__}"


def _subclasses(type_: type[Fact]) -> Iterator[type[Fact]]:
    for each in type_.__subclasses__():
        yield each
        yield from _subclasses(each)


@cache
def _adapter(kind: str) -> TypeAdapter[Fact]:
    for type_ in _subclasses(Fact):
        if kind_of(type_) == kind:
            return TypeAdapter(type_)
    raise ValueError(f"there is no fact called {kind}")


def _dump(fact: Fact) -> dict[str, Any]:
    kind = kind_of(type(fact))
    return {
        _KIND: kind,
        **_adapter(kind).dump_python(fact, mode="json", exclude_defaults=True, warnings=False),
    }


def _load(stored: dict[str, Any]) -> Fact:
    return _adapter(stored[_KIND]).validate_python(stored)


AnyFact = Annotated[Fact, PlainValidator(_load), PlainSerializer(_dump)]
"""The type of a field that holds facts of any kind."""

_LIST = TypeAdapter(list[AnyFact])


def dumps(facts: Sequence[Fact]) -> str:
    return _LIST.dump_json(list(facts)).decode()


def loads(text: str) -> list[Fact]:
    """Raises `ValueError` for facts that this version doesn't know, such as those of a game since removed."""
    return _LIST.validate_json(text)
