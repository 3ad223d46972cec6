"""Rolls typed as for other bots, through each command that takes a roll."""

import pytest


@pytest.mark.parametrize(
    ("command", "text", "rolls", "title", "words"),
    [
        ("roll", "6d10>6", [6, 6, 9, 2, 3, 4], "1 success", "7 or more"),
        ("roll", "2d10 t6 f1", [1, 3], "−1 success", "each 1 takes a success away"),
        ("roll", "3cod9", [9, 2, 8, 3], "2 successes", "each 9 or more adds a die"),
        ("roll", "2d6+1 axe @everyone", [3, 4], "8", "“axe @everyone”"),
        ("roll", "3 2d8", [1, 2, 3, 4, 5, 6], "3, 7, 11", "2d8 [5 6] = 11"),
        ("roll", "1d20 hit; 2d6>4 harm", [15, 5, 4], "15, 1", "1 success · “harm”"),
        ("wod roll", "4d10", [7, 8, 2, 3], "2 successes", "7 or more succeeds"),
        ("wod roll", "3d10 t6 f1", [6, 7, 1], "1 success", "each 1 cancels"),
        ("wod roll", "3wod6", [6, 7, 1], "2 successes", "1s cancel nothing"),
        ("wod roll", "2@6+1", [6, 2, 3], "1 success", "+1 is 1 die more"),
        ("wod roll", "2@6 Shoot", [6, 2], "1 success", "“Shoot”"),
        ("wod roll", "2 no 10-again", [10, 2], "1 success", "no 10-again"),
        ("dnd roll", "3 no again", [10, 2, 3], "1 success", "no 10-again"),
        ("dnd roll", "0 no again", [10], "1 success", "chance die"),
        ("dnd roll", "2cod9 climb", [9, 2, 8], "2 successes", "“climb”"),
    ],
)
async def test_each_rolls_and_rolls_again(ann, command, text, rolls, title, words):
    first = await ann(command, rolls=rolls, **{"dice" if command == "roll" else "pool": text})
    for seen in (first, await ann.click(first, "Roll again", rolls=rolls)):
        assert seen.title == title
        assert words in seen


@pytest.mark.parametrize(
    ("command", "options", "cause"),
    [
        ("roll", {"dice": "help"}, "/help dice"),
        ("roll", {"dice": "Help alias"}, "/help dice"),
        ("odds", {"roll": "help"}, "/help dice"),
        ("odds", {"roll": "1d20; 2d6"}, "one roll at a time"),
        ("wod roll", {"pool": "2d6"}, "/roll"),
        ("wod roll", {"pool": "4cod9"}, "only 10s"),
        ("dnd roll", {"pool": "5wod6"}, "no difficulties"),
        ("dnd roll", {"pool": "5d10>=8f1"}, "1s cancel nothing"),
        ("dnd roll", {"pool": "5 no again", "again": 9}, "disagree"),
        ("contest call", {"roll": "3 2d6"}, "one roll at a time"),
    ],
)
async def test_refusals_point_onwards(gm, command, options, cause):
    assert cause in await gm.refused(command, **options)


@pytest.mark.parametrize(
    ("options", "title", "words"),
    [
        ({"roll": "6 2d6 stats"}, "Average result 7", "each of the 6 rolls"),
        ({"roll": "5d10>7"}, "Average result 1.5", "8 or more"),
        ({"roll": "2@6+1", "game": "wod"}, "Success 87.5%", "1 die more"),
        ({"roll": "2 no again", "game": "dnd", "needed": 2}, "Success 9%", "no 10-again"),
    ],
)
async def test_odds(ann, options, title, words):
    seen = await ann("odds", **options)
    assert seen.title == title
    assert words in seen


async def test_a_macro_keeps_repeats_and_may_be_called_help(ann, pip):
    await ann("macro save", name="help", roll="2 1d6 aid; 1d4")
    assert (await ann("roll", dice="help", modifier=1, rolls=[1, 2, 3])).title == "2, 3, 4"


async def test_a_macro_already_named_like_a_shorthand_comes_first(ann, pip, monkeypatch):
    with monkeypatch.context() as as_released:
        as_released.setattr("bot.play.rolling.macros._free_name", lambda *given: given[-1])
        await ann("macro save", name="4cod", roll="1d6")
    assert (await ann("roll", dice="4cod", rolls=[5])).title == "5"


async def test_a_contest_takes_a_labelled_roll(ann, pip):
    seen = await ann("contest extended", roll="2d10cs>6 digging", total=5, rolls=[7, 8])
    assert "2 successes" in seen


async def test_a_trait_after_a_pool_is_no_label(ann, selena):
    assert "is a trait" in await ann.refused("wod roll", pool="3@6 melee")


async def test_a_long_label_is_left_off_the_button(ann):
    first = await ann("roll", dice="2 1d6 " + "long " * 40, rolls=[1, 2])
    again = await ann.click(first, "Roll again", rolls=[3, 4])
    assert again.title == "3, 4"
    assert "long" not in again


async def test_repeats_share_the_limit_on_dice(ann):
    assert (await ann("roll", dice="20 50d1000000", rolls=[999_999] * 1000)).text.count("= 49999950") == 20
    assert "at most 1,000" in await ann.refused("roll", dice="2 501d6", rolls=[1] * 1000)
