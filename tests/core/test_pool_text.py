import pytest

from bot.errors import RefusalError
from bot.reading.pool_text import Part, TypedPool, agreed, read_pool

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
        ("6, 8-again, rote", TypedPool((Part(1, 6),), again=8, rote=True)),
    ],
)
def test_typed_pools(text, expected):
    assert read_pool(text) == expected


@pytest.mark.parametrize("text", ["", "+", "dex++melee", "7@", "wp", "2*3", "9" * 20, "a" * 301])
def test_what_is_no_pool_is_refused(text):
    with pytest.raises(RefusalError):
        read_pool(text)


def test_text_and_option_must_agree():
    assert agreed("difficulty", None, 6, 6) == 6
    with pytest.raises(RefusalError, match="disagree about difficulty"):
        agreed("difficulty", 6, 7)
