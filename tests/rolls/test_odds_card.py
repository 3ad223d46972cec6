"""How chances are worded and charted, on dice whose odds can be counted on paper."""

import pytest

from bot.dice.expression_odds import expression_odds
from bot.dice.expressions import parse
from bot.play.rolling.odds_card import chart, percent
from bot.words.markup import BOLD


def rows(dice):
    return [row.replace(BOLD, "") for row in chart(expression_odds(parse(dice)))]


@pytest.mark.parametrize(
    ("chance", "text"),
    [(0, "0%"), (1e-9, "<0.1%"), (0.1, "10%"), (1 / 3, "33.3%"), (0.9999, ">99.9%"), (1 - 1e-15, "100%")],
)
def test_rounding_never_hides_a_chance(chance, text):
    assert percent(chance) == text


def test_each_row_gives_exactly_and_at_least():
    assert rows("2d2") == ["████░░░░ 2: 25% (100%)", "████████ 3: 50% (75%)", "████░░░░ 4: 25% (25%)"]


def test_a_wide_spread_is_banded():
    assert rows("1d100")[0] == "████████ 1–7: 7% (100%)"
    assert rows("1d100")[-1] == "██░░░░░░ 99–100: 2% (2%)"


def test_rare_tails_are_folded_in():
    # 10d2 shows all ones once in 1,024, and at most one two 11 times in 1,024.
    assert rows("10d2")[0].endswith(" ≤11: 1.1% (100%)")
    assert rows("10d2")[-1].endswith(" 19+: 1.1% (1.1%)")


@pytest.mark.parametrize("dice", ["1d1", "100d6", "3d6!", "1d6*1000", "1d50-60", "60d10>=7", "1d20*1d20"])
def test_any_chart_fits_a_phone(dice):
    assert len(rows(dice)) <= 16
    assert max(map(len, rows(dice))) <= 40


async def test_odds_of_dice_need_no_game_and_are_private_unless_shared(ann):
    seen = await ann("odds", roll="2d6", modifier=3, needed=10)
    assert (seen.title, seen.private) == ("10 or more 58.3%", True)
    assert "Average result 10" in seen
    assert "████████ 10: 16.7% (58.3%)" in seen
    shared = await ann("odds", roll="4d6kh3", visibility="everyone")
    assert (shared.title, shared.private) == ("Average result 12.24", False)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"roll": "0d0"}, "at least 1 side"),
        ({"roll": "1000d1000000"}, "too many outcomes"),
        ({"roll": "7"}, "game option"),
        ({"roll": "7", "game": "chess"}, "no game called"),
        ({"roll": "2d6", "difficulty": 6}, "It takes modifier and needed"),
        ({"roll": "2d6", "options": "needed lots"}, "whole number"),
        ({"roll": "2d6", "options": "needed 3", "needed": 4}, "disagree"),
        ({"roll": "7", "game": "scuffle"}, "no odds"),
    ],
)
async def test_bad_requests_are_refused(ann, options, cause):
    assert cause in await ann.refused("odds", **options)
