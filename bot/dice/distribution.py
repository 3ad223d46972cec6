"""The chance of each whole-number outcome."""

import operator
from collections.abc import Callable, Iterable, Mapping
from math import fsum


class Distribution:
    """Immutable. Nothing here rounds or truncates, beyond what floats do."""

    __slots__ = ("_chances",)

    def __init__(self, chances: Mapping[int, float]) -> None:
        self._chances = dict(chances)

    @classmethod
    def certain(cls, outcome: int) -> "Distribution":
        return cls({outcome: 1.0})

    @classmethod
    def uniform(cls, sides: int) -> "Distribution":
        """One die, numbered from 1."""
        return cls(dict.fromkeys(range(1, sides + 1), 1 / sides))

    @classmethod
    def mixture(cls, branches: Iterable[tuple["Distribution", float]]) -> "Distribution":
        """One of several distributions, each with the chance that it is the one."""
        mixed: dict[int, float] = {}
        for branch, weight in branches:
            if weight:
                for outcome, chance in branch._chances.items():  # noqa: SLF001
                    mixed[outcome] = mixed.get(outcome, 0.0) + weight * chance
        return cls(mixed)

    @property
    def mean(self) -> float:
        return fsum(map(operator.mul, self._chances, self._chances.values()))

    def items(self) -> list[tuple[int, float]]:
        """Each outcome with its chance, lowest first."""
        return sorted(self._chances.items())

    def chance(self, predicate: Callable[[int], bool]) -> float:
        return min(fsum(chance for outcome, chance in self._chances.items() if predicate(outcome)), 1.0)

    def at_least(self, lowest: int) -> float:
        return self.chance(lambda outcome: outcome >= lowest)

    def map(self, function: Callable[[int], int]) -> "Distribution":
        mapped: dict[int, float] = {}
        for outcome, chance in self._chances.items():
            result = function(outcome)
            mapped[result] = mapped.get(result, 0.0) + chance
        return Distribution(mapped)

    def then(self, following: Callable[[int], "Distribution"]) -> "Distribution":
        """The outcome of a second roll that depends on this one."""
        return self.mixture((following(outcome), chance) for outcome, chance in self._chances.items())

    def combine(self, other: "Distribution", function: Callable[[int, int], int]) -> "Distribution":
        """`function` of this outcome and an independent one."""
        combined: dict[int, float] = {}
        others = other._chances.items()  # noqa: SLF001
        for left, left_chance in self._chances.items():
            for right, right_chance in others:
                result = function(left, right)
                combined[result] = combined.get(result, 0.0) + left_chance * right_chance
        return Distribution(combined)

    def __add__(self, other: "Distribution | int") -> "Distribution":
        return self.combine(self.certain(other) if isinstance(other, int) else other, operator.add)

    def __len__(self) -> int:
        return len(self._chances)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Distribution) and self._chances == other._chances

    def __hash__(self) -> int:
        return hash(frozenset(self._chances.items()))

    def __repr__(self) -> str:
        return f"Distribution({dict(self.items())})"
