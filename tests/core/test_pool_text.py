import pytest

from bot.errors import RefusalError
from bot.reading.pool_text import NO_AGAIN, Part, TypedPool, agreed, read_pool

DEX, MELEE = Part(1, name="dex"), Part(1, name="melee")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("7", TypedPool((Part(1, 7),))),
        ("７ @ 6", TypedPool((Part(1, 7),), difficulty=6)),
        ("7 diff 6", TypedPool((Part(1, 7),), difficulty=6)),
        ("7 6", TypedPool((Part(1, 7),), trailing_number=6)),
        ("Dex + Melee – 1", TypedPool((DEX, MELEE, Part(-1, 1)))),
        ("dex+melee + 2", TypedPool((DEX, MELEE, Part(1, 2)))),
        ("dex+melee+WP", TypedPool((DEX, MELEE), willpower=True)),
        ("dex + Animal Ken", TypedPool((DEX, Part(1, name="animal ken")))),
        ("melee.knives", TypedPool((Part(1, name="melee", specialty="knives"),))),
        ("melee (two-handed)-1", TypedPool((Part(1, name="melee", specialty="two handed"), Part(-1, 1)))),
        ("6 9again", TypedPool((Part(1, 6),), again=9)),
        ("6 9 again", TypedPool((Part(1, 6),), again=9)),
        ("7d10", TypedPool((Part(1, 7),), as_dice=True)),
        ("dex + 2D10", TypedPool((DEX, Part(1, 2)), as_dice=True)),
        ("7d10 6", TypedPool((Part(1, 7),), trailing_number=6, as_dice=True)),
        ("7d10 diff 6", TypedPool((Part(1, 7),), difficulty=6, as_dice=True)),
        ("7d10>6", TypedPool((Part(1, 7),), difficulty=7, as_dice=True)),
        ("7d10!cs>=8", TypedPool((Part(1, 7),), difficulty=8, again=10, as_dice=True)),
        ("7d10 t6 f1", TypedPool((Part(1, 7),), difficulty=6, ones_cancel=True, as_dice=True)),
        ("4cod9", TypedPool((Part(1, 4),), difficulty=8, again=9, as_dice=True)),
        ("4codr", TypedPool((Part(1, 4),), difficulty=8, rote=True, as_dice=True)),
        ("5wod6", TypedPool((Part(1, 5),), difficulty=6, as_dice=True)),
        ("7@6+1", TypedPool((Part(1, 7), Part(1, 1)), difficulty=6, after_difficulty=1)),
        ("7@6 Shoot him", TypedPool((Part(1, 7),), difficulty=6, label="Shoot him")),
        *(
            (f"3 {words}", TypedPool((Part(1, 3),), again=NO_AGAIN))
            for words in ("no again", "no 10-again", "no10again", "no tens", "without ten again")
        ),
        ("6, 8-again, rote", TypedPool((Part(1, 6),), again=8, rote=True)),
    ],
)
def test_typed_pools(text, expected):
    assert read_pool(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "",
        "+",
        "dex++melee",
        "7@",
        "wp",
        "2*3",
        "9" * 20,
        "a" * 301,
        "2d6",
        "5d10kh3",
        "5d10<4",
        "5d10>6f2",
        "3 brawl",
        "7@6 wp",
        "7@6 dex+melee",
        "7@6 willpower",
        "7@6; 5@6",
    ],
)
def test_what_is_no_pool_is_refused(text):
    with pytest.raises(RefusalError):
        read_pool(text)


def test_text_and_option_must_agree():
    assert agreed("difficulty", None, 6, 6) == 6
    with pytest.raises(RefusalError, match="disagree about difficulty"):
        agreed("difficulty", 6, 7)
