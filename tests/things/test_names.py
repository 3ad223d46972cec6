"""Typed names, counts and sums, on the pure rules."""

import pytest

from bot.errors import RefusalError
from bot.games import GAMES
from bot.rules.common.thing_names import among, closest, read_lot
from bot.rules.facts.things import Lot
from tests.things.test_powers import average

BY_KEY = {game.key: game for game in GAMES}


def test_a_plural_is_the_same_name_and_a_near_word_is_not():
    names = ["Torch", "Knife", "Ruby", "Axe", "Potion of healing", "Rations", "Cap", "Pin"]
    typed = ["torches", "knives", "rubies", "axes!", "potions of healing", "ration", "capes", "pine"]
    assert [among(each, names) for each in typed] == [*names[:-2], None, None]


def test_a_word_finds_only_a_lone_thing():
    assert closest("potion", ["Rope", "Healing potion"]) == "Healing potion"
    with pytest.raises(RefusalError, match="could be"):
        closest("potion", ["Love potion", "Healing potion"])


def test_a_number_is_a_count_unless_it_is_a_measure():
    figure = average(BY_KEY["dnd"], "Ann")
    for typed in ("3 apples", "3x apples", "apples × 3", "3 apples."):
        assert read_lot(figure, typed, 1) == ("apples", 3)
    assert [read_lot(figure, "3 apples", count)[1] for count in (-1, 3)] == [-3, 3]
    for name in ("10 foot pole", "50 ft rope", "9mm rounds", "Gold ring", "Key 3"):
        assert read_lot(figure, name, 1) == (name, 1)
    for typed, count in (("3 apples", 2), ("gold", 50), ("50gp", 1)):
        with pytest.raises(RefusalError):
            read_lot(figure, typed, count)


@pytest.mark.parametrize(
    ("game", "own", "foreign"),
    [
        ("dq", ["50 silver", "50 silver pennies", "50sp."], ["$50", "50$", "50 gold"]),
        ("dnd", ["50 gold", "50 Gold Pieces", "50g"], ["$50", "50 sp"]),
        ("wod", ["50$", "$50", "50 dollars"], ["50 gp"]),
    ],
)
def test_a_sum_is_read_only_in_its_games_currency(game, own, foreign):
    currency = BY_KEY[game].book.currency
    assert {currency.read(f"+{each}") for each in own} == {("+", 50)}
    assert not any(map(currency.read, foreign))


def test_one_dollar():
    assert str(Lot("dollars", 1, money=True)) == "1 dollar"
