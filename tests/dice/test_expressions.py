import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot import limits
from bot.dice.expression_odds import expression_odds
from bot.dice.expressions import has_dice, parse
from bot.dice.source import Die
from bot.errors import RefusalError
from tests.dice.rolling import scripted, seeded


@pytest.mark.parametrize(
    ("text", "faces", "total", "tidy"),
    [
        ("2d6+3", [2, 5], 10, "2d6 + 3"),
        ("D10", [7], 7, "1d10"),
        ("d%", [100], 100, "1d100"),
        ("4d6kh3", [3, 1, 6, 3], 12, "4d6kh3"),
        ("4d6k3", [3, 1, 6, 3], 12, "4d6kh3"),
        ("4d6dl1", [3, 1, 6, 3], 12, "4d6kh3"),
        ("4d6dh1", [3, 1, 6, 3], 7, "4d6kl3"),
        ("5d6d2", [1, 2, 3, 4, 5], 12, "5d6kh3"),
        ("3d10 d1+d2", [4, 9, 2, 1], 14, "3d10kh2 + 1d2"),
        ("2d12r1", [1, 5, 7], 12, "2d12r1"),
        ("3d6 r2", [1, 2, 3, 1, 6], 10, "3d6r2"),
        ("2d6ro<3", [2, 3, 4], 7, "2d6r<3"),
        ("2d6r=2", [1, 2, 4], 5, "2d6r=2"),
        ("3d6d1r1", [1, 2, 3, 6], 9, "3d6r1kh2"),
        ("1d6!r1", [1, 6, 1, 2], 8, "1d6r1!"),
        ("2d20kl1", [15, 4], 4, "2d20kl1"),
        ("2d20kh+5", [15, 4], 20, "2d20kh1 + 5"),
        ("(1d6+2)*3", [4], 18, "(1d6 + 2) × 3"),
        ("1d6+2*3", [4], 10, "1d6 + 2 × 3"),
        ("3xd6", [4], 12, "3 × 1d6"),
        ("2d10e10", [10, 3, 10, 1], 24, "2d10e10"),
        ("1d10e8", [8, 9, 7], 24, "1d10e8"),
        ("3d6!", [6, 6, 1, 2, 6, 3], 24, "3d6!"),
        ("2d6kh1!", [6, 2, 5], 6, "2d6!kh1"),
        ("7/2", [], 3, "7 ÷ 2"),
        ("-7/2", [], -4, "−7 ÷ 2"),
        ("10-3-2", [], 5, "10 − 3 − 2"),
        ("24/4/2", [], 3, "24 ÷ 4 ÷ 2"),
        ("5", [], 5, "5"),
        ("+5", [], 5, "5"),
        ("--5", [], 5, "5"),
        pytest.param("-" * 299 + "5", [], -5, "−5", id="many signs"),
        ("1d4+-5", [1], -4, "1d4 + −5"),
        ("-(1d4+1)", [2], -3, "−(1d4 + 1)"),
        (" 4 D 6\u00a0KH 3 – 1\n", [3, 1, 6, 3], 11, "4d6kh3 − 1"),
        ("２ｄ６×２\u200b", [1, 2], 6, "2d6 × 2"),
    ],
)
def test_sums(text, faces, total, tidy):
    with scripted(*faces) as roll_die:
        rolled = parse(text).roll(roll_die)
    assert (rolled.total, rolled.counts_successes, str(parse(text))) == (total, False, tidy)
    assert parse(tidy) == parse(text)


@pytest.mark.parametrize(
    ("text", "faces", "successes", "tidy"),
    [
        ("3d10>=7", [6, 7, 10], 2, "3d10>=7"),
        ("3d10 ≥ 7", [6, 7, 10], 2, "3d10>=7"),
        ("3d10>7", [6, 7, 10], 1, "3d10>7"),
        ("3d10<=6", [6, 7, 1], 2, "3d10<=6"),
        ("3d10<6", [6, 7, 1], 1, "3d10<6"),
        ("3d10=7", [6, 7, 10], 1, "3d10=7"),
        ("3d10 t7 ie10", [6, 7, 10, 10, 2], 3, "3d10e10>=7"),
        ("3d10!>=7", [6, 7, 10, 8], 3, "3d10!>=7"),
        ("3d10kl2>=7", [6, 7, 10], 1, "3d10kl2>=7"),
        ("4d10cs>=7", [7, 8, 2, 3], 2, "4d10>=7"),
        ("3d10 cs7", [6, 7, 10], 1, "3d10=7"),
        ("5d10 t6 f1", [6, 7, 9, 1, 3], 2, "5d10>=6f1"),
        ("3d10cs>6df<=2", [1, 2, 7], -1, "3d10>6f2"),
        ("3cod9", [9, 2, 8, 3], 2, "3d10e9>=8"),
        ("2 CoD", [9, 10, 7], 2, "2d10e10>=8"),
        ("3wod6+1", [10, 1, 5, 6], 2, "3d10e10>=6f1 + 1"),
        ("3d10>=7+1", [6, 7, 10], 3, "3d10>=7 + 1"),
    ],
)
def test_success_counts(text, faces, successes, tidy):
    with scripted(*faces) as roll_die:
        rolled = parse(text).roll(roll_die)
    assert (rolled.total, rolled.counts_successes, str(parse(text))) == (successes, True, tidy)
    assert parse(tidy) == parse(text)


def test_parts_spell_out_the_arithmetic():
    with scripted(6, 2, 5, 7, 3) as roll_die:
        rolled = parse("(2d6!kh2-1)*2d10>=7").roll(roll_die)
    kept = Die(6), Die(2, dropped=True), Die(5, extra=True)
    counted = Die(7, hit=True), Die(3)
    assert rolled.parts == ("(", "2d6!kh2", kept, " − ", "1", ")", " × ", "2d10>=7", counted)


def test_a_percentile_die_is_one_draw_of_a_hundred_sides():
    assert parse("d%").roll(lambda sides: sides).parts == ("1d100", (Die(100),))


@pytest.mark.parametrize(
    "text", ["d6", "2D6+3", "d%", "1 + d4", "3xd6", "2x1d6", "(1+1)xd6", "2 d 6", "２ｄ６", "0d0", "dex+1d6"]
)
def test_text_with_dice(text):
    assert has_dice(text)


@pytest.mark.parametrize(
    "text",
    ["", "7", "dex+melee", "dodge", "3xWP", "md", "3xMD", "3xMD 10", "7@6", "speed10", "sword 4", "6 dex"],
)
def test_text_without_dice(text):
    assert not has_dice(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" ", "nothing to roll"),
        ("0d0", "at least 1 side"),
        ("0d6", "at least 1 die"),
        ("1d1!", "forever"),
        ("1d6e1", "forever"),
        ("1d6e7", "no 7 to explode on"),
        ("900d6!", "explode past"),
        ("1000000d6", "too many dice"),
        ("600d6+401d6", "at most 1,000 dice"),
        ("1/0", "divides by zero"),
        ("6/(1d1-1)", "divides by zero"),
        ("(" * 21 + "1" + ")" * 21, "at most 20 deep"),
        ("(1d6", "never closed"),
        ("1d6)", "no opening"),
        ("1d1000001", "too large"),
        ("9" * 300, "too large"),
        ("1000000*1000000*2", "result is too large"),
        ("1+" * 150 + "1", "at most 300 characters; that has 301"),
        ("2d6kh3", "can't keep 3 of 2 dice. Try kh2"),
        ("2d6kl0", "can't keep 0 of 2 dice. Try kl1"),
        ("2d6dl2", "can't drop 2 of 2 dice"),
        ("4d6!dl1", "keep rather than drop"),
        ("4d6kh3kl1", "both “kh3” and “kl1”"),
        ("6d10>=11", "no die could succeed"),
        ("1d20+5>=15", "straight after dice"),
        ("5d10f1", "say what succeeds"),
        ("5d10>=2f3", "can't both"),
        ("2d6r0", "no die could be rolled again"),
        ("1d20 d6", "To add dice, use +"),
        ("4d6ir1", "4d6r1"),
        ("4d6rr1", "4d6r1"),
        ("3d6!!", "both “!” and “!”"),
        ("5d10x10cs>=8", "5d10e9>=8"),
        ("5d10x", "3d6!"),
        ("5d10@6", "5d10>=6"),
        ("4dF", "4d3-8"),
        ("1d6 2d8", "Join dice with +"),
        ("1d6+", "ends at “+”"),
        ("1d6+dex", "can't read “dex”"),
        ("1d6 electric", "can't read “electric”"),
        ("1d6 3", "can't read “3”"),
        ("1.5", "can't read “.5”"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(RefusalError, match=re.escape(cause)):
        parse(text).roll(seeded(0))


@pytest.mark.parametrize(
    ("text", "total"),
    [("1000d1", 1000), ("1+" * 149 + "11", 160), ("(" * 20 + "7" + ")" * 20, 7)],
    ids=range(3),
)
def test_rolls_at_the_limits(text, total):
    expression = parse(text)
    assert expression.roll(seeded(0)).total == total
    assert expression_odds(expression).items() == [(total, 1)]
    assert str(expression).replace(" ", "") == text


def test_endless_explosions_stop_at_the_limit():
    with scripted(*[6] * limits.DICE_DRAWN) as roll_die, pytest.raises(RefusalError, match="at most 1,000"):
        parse("1d6!").roll(roll_die)


NUMBERS = st.sampled_from(["0", "1", "2", "3", "6", "10", "100", "1000", "1000000"])
MODIFIERS = st.builds(
    "{}{}".format, st.sampled_from(["e", "kh", "kl", "dl", ">=", "<", "=", "!", "r", "d", "f"]), NUMBERS
)
DICE = st.builds("{}d{}{}".format, NUMBERS, NUMBERS, st.lists(MODIFIERS, max_size=3).map("".join))
WELL_FORMED = st.recursive(
    NUMBERS | DICE,
    lambda part: st.builds("({}{}{})".format, part, st.sampled_from("+-*/"), part),
    max_leaves=3,
)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(WELL_FORMED | st.text("0123456789dkhleitrfcsow!%<>=+-x/() ") | st.text())
def test_any_text_is_refused_or_has_a_tidy_form_and_odds(text):
    with suppress(RefusalError):
        expression = parse(text)
        spelt = "".join(part for part in expression.roll(seeded(0)).parts if isinstance(part, str))
        assert spelt == str(expression)
        assert sum(chance for _, chance in expression_odds(expression).items()) == pytest.approx(1, abs=1e-9)
