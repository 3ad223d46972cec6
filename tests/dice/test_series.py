import re

import pytest

from bot.dice.expressions import parse
from bot.dice.meaning import meaning
from bot.dice.series import Typed, read_series
from bot.errors import RefusalError


@pytest.mark.parametrize(
    ("text", "series"),
    [
        ("2d6+1 Axe swing", [Typed("2d6+1", "Axe swing")]),
        ("4d6 kh3 dexterity", [Typed("4d6 kh3", "dexterity")]),
        ("2 d 6 e fire", [Typed("2 d 6 e", "fire")]),
        ("3d6! fire", [Typed("3d6!", "fire")]),
        ("3d6 ! fire", [Typed("3d6", "fire")]),
        ("3d6 !", [Typed("3d6 !")]),
        ("1d8+2[slashing]", [Typed("1d8+2", "[slashing]")]),
        ("d20, Überraschung vs DC 15", [Typed("d20", "Überraschung vs DC 15")]),
        ("d20 🔥", [Typed("d20", "🔥")]),
        ("6 4d6 d1 stats", [Typed("4d6 d1", "stats", 6)]),
        ("2 4cod", [Typed("4cod", times=2)]),
        ("6 d6", [Typed("6 d6")]),
        ("6 * 4d6", [Typed("6 * 4d6")]),
        ("1d20 hit; 2 2d6 damage;", [Typed("1d20", "hit"), Typed("2d6", "damage", 2)]),
    ],
)
def test_labels_and_repeats(text, series):
    assert list(read_series(text)) == series


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1d20 + dex", "can't read “dex”"),
        ("1d20 attack +5", "numbers first"),
        ("2d6 fire and 1d6 cold", "numbers first"),
        ("1d20 with advantage", "2d20kh1"),
        ("attack 1d20", "then any label"),
        ("1d20 dis", "2d20kl1"),
        ("4d6 drop lowest", "4d6d1"),
        ("5d10 diff 6", "5d10>=6"),
        ("5d10>=8 rote", "6 rote"),
        ("5d10>=8 9again", "5d10e9>=8"),
        ("4d6 b1", "can't read “b1”"),
        ("1d20; 7", "Roll “7” by itself"),
        ("0 1d6", "from 1 to 20"),
        ("20 1d6; 1d6", "from 1 to 20"),
        ("1d6 " + "a" * 297, "at most 300"),
    ],
    ids=lambda value: value[:20],
)
def test_what_might_change_the_roll_is_no_label(text, cause):
    with pytest.raises(RefusalError, match=re.escape(cause)):
        read_series(text)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("5d10>7", "8 or more succeeds"),
        ("5d10<7", "6 or less succeeds"),
        ("3d6!>4", "5 or more succeeds; each 6 adds a die"),
        ("5d10x10", "multiplied by 10"),
        ("4d6r2", "2 or less is rolled again, once"),
        ("5wod6", "each 1 takes a success away"),
        ("4cod+2", "+2 is 2 successes, not dice"),
        ("1d6+(2d6e5)*3d6>4", "2d6e5: each 5 or more adds a die"),
    ],
)
def test_what_bots_differ_over_is_put_in_words(text, words):
    assert words in " ".join(meaning(parse(text).root))


@pytest.mark.parametrize("text", ["2d6+3", "4d6kh3", "5d10*10", "1d6x2"])
def test_the_rest_needs_no_words(text):
    assert meaning(parse(text).root) == []
