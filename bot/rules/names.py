"""Finding what a typed name means: exactly, then by abbreviation, then by a unique beginning."""

import difflib
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, ConfigDict, Field, RootModel, model_validator

from bot import limits
from bot.errors import RefusalError
from bot.text import fold, listed, quoted

T = TypeVar("T")
_MOST_CANDIDATES_LISTED = 8


class UnknownNameError(RefusalError):
    pass


def match(typed: str, index: Mapping[str, T], name_of: Callable[[T], str]) -> T | None:
    """Look `typed` up in an index by folded name. An ambiguous beginning is refused."""
    wanted = fold(typed)
    if wanted in index:
        return index[wanted]
    if not wanted:
        return None
    found = {name_of(value): value for key, value in index.items() if key.startswith(wanted)}
    if len(found) > 1:
        raise ambiguous(typed, found)
    return next(iter(found.values()), None)


def ambiguous(typed: str, candidates: Iterable[str]) -> RefusalError:
    names = sorted(candidates)
    if len(names) > _MOST_CANDIDATES_LISTED:
        names[_MOST_CANDIDATES_LISTED:] = ["others"]
    return RefusalError(f"{quoted(typed)} could be {listed(names, 'or')}. Type more of it.")


def unknown(typed: str, what: str, names: Iterable[str], advice: str = "") -> RefusalError:
    """The refusal for a name that means nothing, with the nearest that would."""
    by_key = {fold(name): name for name in names}
    nearest = [by_key[key] for key in difflib.get_close_matches(fold(typed)[: limits.NAME], by_key, n=3)]
    if nearest:
        advice = f"Did you mean {listed(nearest, 'or')}?"
    elif not advice and 0 < len(by_key) <= _MOST_CANDIDATES_LISTED:
        advice = f"Choose {listed(by_key.values(), 'or')}."
    return UnknownNameError(f"There is no {what} called {quoted(typed)}. {advice}".rstrip())


def pick(typed: str, options: Iterable[T], what: str, name_of: Callable[[T], str] = str) -> T:
    """The one of a short list that `typed` means."""
    index = {fold(name_of(option)): option for option in options}
    found = match(typed, index, name_of)
    if found is None:
        raise unknown(typed, what, map(name_of, index.values()))
    return found


class Value(BaseModel):
    """Frozen, and a misspelt field is an error."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Data(Value):
    """Something read from TOML, and kept."""

    def model_post_init(self, _: object, /) -> None:
        """The set of the fields that were given is as large as the entry, so entries alike share one."""
        object.__setattr__(self, "__pydantic_fields_set__", _shared_set(*sorted(self.model_fields_set)))


@lru_cache(maxsize=1024)
def _shared_set(*fields: str) -> set[str]:
    return set(fields)


class Named(Data):
    name: str = Field(min_length=1, max_length=limits.NAME)
    aliases: tuple[str, ...] = ()
    retired: bool = False
    """Homebrew that was taken away: sheets that have it keep it, but nobody can choose it."""

    @property
    def key(self) -> str:
        """How sheets refer to it."""
        return self.name.lower()


NamedT = TypeVar("NamedT", bound=Named)


def by_any_name(entries: Iterable[NamedT]) -> dict[str, NamedT]:
    """An index for `match`, across tables."""
    return {fold(name): entry for entry in entries for name in (*entry.aliases, entry.name)}


class Catalog(RootModel[tuple[NamedT, ...]], Generic[NamedT]):
    """One of a game's tables, searchable by name."""

    model_config = ConfigDict(defer_build=True)

    root: tuple[NamedT, ...] = ()

    @model_validator(mode="after")
    def _names_are_unique(self) -> "Catalog[NamedT]":
        for entry in self.root:
            if self._by_name[fold(entry.name)] is not entry:
                raise ValueError(f"{entry.name} is listed twice")
        return self

    @cached_property
    def _by_name(self) -> dict[str, NamedT]:
        return {fold(entry.name): entry for entry in self.root}

    @cached_property
    def _choosable(self) -> dict[str, NamedT]:
        by_alias = {fold(alias): entry for entry in self for alias in entry.aliases}
        return by_alias | {fold(entry.name): entry for entry in self}

    def __iter__(self) -> Iterator[NamedT]:  # type: ignore[override]
        return (entry for entry in self.root if not entry.retired)

    @property
    def names(self) -> list[str]:
        return [entry.name for entry in self]

    def get(self, name: str) -> NamedT | None:
        """By its whole name, as a sheet holds it. Retired entries count."""
        return self._by_name.get(fold(name))

    def exactly(self, typed: str) -> NamedT | None:
        """By its whole name or an alias."""
        return self._choosable.get(fold(typed))

    def among(self, names: Collection[str]) -> Iterable[NamedT]:
        """Those of these names. With no names, all."""
        return filter(None, map(self.exactly, names)) if names else self

    def match(self, typed: str) -> NamedT | None:
        return match(typed, self._choosable, lambda entry: entry.name)

    def find(self, typed: str, what: str, advice: str = "") -> NamedT:
        found = self.match(typed)
        if found is None:
            raise unknown(typed, what, self.names, advice)
        return found


NO_ENTRIES: Any = Field(default=(), validate_default=True)
"""The default of a `Catalog` field. An empty catalog in its place would build its schema at import."""
