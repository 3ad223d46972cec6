"""Formulas and durations."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot import limits
from bot.rules.powers.durations import Duration, Span
from bot.rules.powers.formulas import Formula
from tests.pure import Script

VALUES = {"rank": 7, "target.speed": 5}.__getitem__


@pytest.mark.parametrize(
    ("text", "rolls", "value"),
    [
        ("D10 − 2 + Rank", [4], 9),
        ("2d6 * rank", [1, 2], 21),
        ("1 + up(rank / 3)", [], 4),
        ("rank / 2 + rank / 2", [], 6),
        ("-target.speed / 2", [], -2),
        ("10 - (rank - 2) - 1", [], 4),
        ("2 * (rank >= 7) + (rank < 7)", [], 2),
        ("max(1, d10 - 5) × 3", [2], 3),
        ("rank / (rank - 7)", [], 0),
        ("9999999 * 9999999", [], limits.NUMBER),
        (3, [], 3),
    ],
)
def test_values(text, rolls, value):
    assert Formula(text).value(VALUES, Script(rolls)) == value


def test_odds_go_through_every_die():
    assert dict(Formula("d2 * 10 - d2").odds(VALUES).items()) == {8: 0.25, 9: 0.25, 18: 0.25, 19: 0.25}


@pytest.mark.parametrize(
    "text",
    [
        "",
        "2 ** 9",
        "open(rank)",
        "up(1, 2)",
        "rank.__class__",
        "a.b.c",
        "99d999",
        "1.5",
        "-" * 99 + "1",
        "1+" * 100 + "1",
    ],
)
def test_what_is_no_formula(text):
    with pytest.raises(ValueError, match=r"formula|too many"):
        Formula(text)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from([*"+-*/(),<", "up(", "max(", "d4", "0", "99999", "rank"]), max_size=9))
def test_whatever_parses_has_a_value_among_its_odds(words):
    try:
        formula = Formula(" ".join(words))
    except ValueError:
        return
    assert formula.value(lambda _: 7, lambda sides: sides) in dict(formula.odds(lambda _: 7).items())


@pytest.mark.parametrize(
    ("text", "span"),
    [
        ("15 + 15 * rank minutes", Span(seconds=7200)),
        ("rank rounds", Span(rounds=7)),
        ("rank - 9 pulses", Span(rounds=1)),
        ("3H", Span(seconds=10_800)),
        ("an hour", Span(seconds=3600)),
        ("for 2 Days", Span(seconds=172_800)),
        ("the scene", Span(until="scene")),
        ("this round", Span(rounds=0)),
    ],
)
def test_durations(text, span):
    assert Duration(text).span(VALUES, Script()) == span
