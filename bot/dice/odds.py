"""Exact odds for pools.

One die's successes have a generating function: a power series in x in which the coefficient of xᵏ is the
chance of k successes. Under any `PoolRules` it is a quadratic over a linear polynomial. A pool's is that
function to the power of its size, whose coefficients follow from one another in a single pass.

The only truncation: dice that explode have no highest result, so the results stop once all higher ones
together are less likely than `NEGLIGIBLE`.
"""

from dataclasses import dataclass
from typing import NamedTuple

from bot.dice.distribution import Distribution
from bot.dice.pools import SIDES, PoolRules, checked_size

__all__ = ["NEGLIGIBLE", "Distribution", "PoolOdds", "pool_odds"]

NEGLIGIBLE = 1e-15


@dataclass(frozen=True, slots=True)
class PoolOdds:
    successes: Distribution
    """Automatic ones included. A botch is among the rolls with none."""
    botch: float


class _Faces(NamedTuple):
    """How many faces of a die do each thing."""

    miss: int
    hit: int
    miss_again: int
    hit_again: int


class _Series(NamedTuple):
    """x^lowest × (n₀ + n₁x + n₂x²) / (10 × (base − ratio × x)), where n₀ isn't 0."""

    lowest: int
    numerator: tuple[int, int, int]
    base: int
    ratio: int


def pool_odds(size: int, rules: PoolRules, *, automatic: int = 0) -> PoolOdds:
    size = checked_size(size)
    faces = _faces(rules)
    successes = Distribution(_power(_one_die(faces, rules), size))
    if rules.ones_cancel or automatic:
        successes = successes.map(lambda net: max(net, 0) + automatic)
    return PoolOdds(successes, 0.0 if automatic else _botch(size, faces, rules))


def _faces(rules: PoolRules) -> _Faces:
    misses = min(max(rules.difficulty - 1, 0), SIDES)
    final = SIDES if rules.again is None else min(rules.again - 1, SIDES)
    miss = min(misses, final)
    return _Faces(miss, final - miss, misses - miss, SIDES - max(misses, final))


def _one_die(faces: _Faces, rules: PoolRules) -> _Series:
    miss, hit, miss_again, hit_again = faces
    base = SIDES - miss_again
    # A plain die's G solves 10G = miss + hit × x + (miss_again + hit_again × x)G.
    none, one = SIDES * miss, SIDES * hit
    if rules.rote:
        # Every failed face is followed by a plain die.
        failed = miss + miss_again
        none, one = failed * miss, failed * hit + base * hit + hit_again * miss
    # A 1 that cancels moves a tenth of the chance one success down: from 0, or from 1 if every face hits.
    if rules.ones_cancel and not miss:
        return _Series(0, (base, one - base - hit_again, hit_again), base, hit_again)
    if rules.ones_cancel and not rules.rote:
        return _Series(-1, (base, none - base - hit_again, one + hit_again), base, hit_again)
    if not miss:
        return _Series(1, (one, 0, 0), base, hit_again)
    return _Series(0, (none, one, 0), base, hit_again)


def _power(die: _Series, size: int) -> dict[int, float]:
    """The coefficients of P = die^size, from matching terms in P′ × die = size × P × die′.

    In floats this recurrence magnifies its own rounding errors, so it runs on whole numbers:
    the kth chance is `ways` out of (10 × base)^size × base^k.
    """
    lowest, (n0, n1, n2), base, ratio = die
    n1, n2 = n1 * base, n2 * base * base
    weight0, step0 = size * (n1 + ratio * n0), n1 - ratio * n0
    step1 = n2 - ratio * n1
    weight1 = 2 * size * n2 + step1
    step2 = -ratio * n2
    weight2 = (size + 2) * step2

    chances: dict[int, float] = {}
    ways, previous, earlier = n0**size, 0, 0
    out_of = unspent = (SIDES * base) ** size
    divisor = n0
    outcome = lowest * size
    while True:
        if ways:
            chances[outcome] = ways / out_of
        unspent -= ways
        if not unspent or (ratio and unspent / out_of < NEGLIGIBLE):
            return chances
        ways, previous, earlier = (
            (weight0 * ways + weight1 * previous + weight2 * earlier) // divisor,
            ways,
            previous,
        )
        weight0, weight1, weight2 = weight0 - step0, weight1 - step1, weight2 - step2
        divisor += n0
        outcome += 1
        out_of *= base
        unspent *= base


def _botch(size: int, faces: _Faces, rules: PoolRules) -> float:
    """The chance that every die ends in a miss, less the chance that it does so without a 1."""
    if not faces.miss:
        return 0.0
    per_face = 1 / (SIDES - faces.miss_again)
    if rules.rote:
        per_face *= (faces.miss + faces.miss_again) / SIDES
    return (per_face * faces.miss) ** size - (per_face * (faces.miss - 1)) ** size
