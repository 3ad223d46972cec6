import pytest

from bot.dice.odds import Distribution

COIN = Distribution.uniform(2)
D4 = Distribution.uniform(4)


def test_questions():
    assert D4.mean == 2.5
    assert [D4.at_least(n) for n in (0, 2, 4, 5)] == [1, 0.75, 0.25, 0]
    assert D4.chance(lambda face: face % 2 == 0) == 0.5
    assert Distribution.certain(-3).items() == [(-3, 1)]


def test_map_merges_outcomes_and_items_stay_in_order():
    assert D4.map(lambda face: -min(face, 2)).items() == [(-2, 0.75), (-1, 0.25)]


def test_sums():
    assert (COIN + COIN).items() == [(2, 0.25), (3, 0.5), (4, 0.25)]
    assert (COIN + 3).items() == [(4, 0.5), (5, 0.5)]


def test_combine_keeps_its_operands_in_order():
    assert COIN.combine(Distribution.certain(5), lambda a, b: a - b).items() == [(-4, 0.5), (-3, 0.5)]


def test_a_second_roll_depends_on_the_first():
    assert COIN.then(Distribution.uniform).items() == [(1, 0.75), (2, 0.25)]


def test_it_is_a_value_that_its_source_cannot_change():
    chances = {1: 0.5, 2: 0.5}
    copy = Distribution(chances)
    chances.clear()
    assert {copy, COIN, D4} == {COIN, D4}
    with pytest.raises(AttributeError):
        copy.mean = 0
