"""Dice for tests: scripted ones, seeded ones, and checks on what they add up to."""

import random
from collections import Counter
from contextlib import contextmanager
from math import sqrt

import pytest


@contextmanager
def scripted(*faces):
    """A die that shows these faces in order. All of them must be drawn."""
    waiting = list(faces)

    def roll_die(sides):
        assert 1 <= waiting[0] <= sides
        return waiting.pop(0)

    yield roll_die
    assert not waiting


def seeded(seed):
    source = random.Random(seed)
    return lambda sides: source.randrange(sides) + 1


def assert_same_odds(distribution, oracle):
    ours = dict(distribution.items())
    theirs = {int(outcome): ways / oracle.denominator() for outcome, ways in oracle.items()}
    outcomes = sorted(ours.keys() | theirs.keys())
    assert [ours.get(n, 0) for n in outcomes] == pytest.approx([theirs.get(n, 0) for n in outcomes], abs=1e-9)


def assert_likely_sample(distribution, sample):
    """Kolmogorov–Smirnov: a fair sample strays this far about once in 100,000 tries."""
    seen = Counter(sample)
    assert seen.keys() <= dict(distribution.items()).keys()
    gap = 0
    for outcome, chance in distribution.items():
        gap += seen[outcome] / len(sample) - chance
        assert abs(gap) < 2.5 / sqrt(len(sample))
