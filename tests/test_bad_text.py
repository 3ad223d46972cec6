"""Whatever is typed or uploaded gives a result or a refusal, never an error. See also benchmarks/fuzz.py."""

import pytest

from tests.readers import READERS, SEEDS, for_every_reader

# What makes a pattern backtrack or a parser recurse, and a ligature that normalises to 18 characters.
REPEATED = ("(", "a.b-", "a 1 (", "1d6!+", "x,", "●", "\u0301", "ﷺ", "not ", "[", '{"a":')


@pytest.mark.parametrize("name", READERS)
def test_awkward_text_is_read_or_refused(name):
    longest = for_every_reader(4, [(unit * 4000)[:4000] for unit in REPEATED])
    cut_short = [seed[: len(seed) // 2] for seed in SEEDS[name]]
    accepted = [READERS[name](data, lambda _: 1) for data in (*SEEDS[name], *cut_short, *longest)]
    assert set(accepted) == {True, False}
