import random
from copy import deepcopy
from itertools import product

import pytest
from icepool import d

from bot.rules.common.gear import outfit
from bot.rules.dq import GAME
from bot.rules.dq.attack import Attack
from bot.rules.dq.character import is_down
from bot.rules.dq.magic import Cast
from bot.rules.dq.roll import Roll
from bot.rules.moves import Table
from bot.rules.sheet import Entry
from bot.rules.switches import HouseRules
from tests.dq.table import figure_with, make

BEARING_ON_A_STRIKE = ("strike-md", "assassin-base", "precision-ranges")
EVERY_SETTING = [
    {"injury-tables": False, **dict(zip(BEARING_ON_A_STRIKE, values, strict=True))}
    for values in product((False, True), repeat=len(BEARING_ON_A_STRIKE))
]


def table_with(traits, gear="", switches=None):
    """The target has defence 14, protection 3 and EN 11 of 15."""
    actor, target = figure_with(traits), figure_with("")
    outfit(GAME, actor, gear)
    outfit(GAME, target, "leather")
    target.state.endurance = 11
    actor.house = target.house = HouseRules(switches or {})
    return Table(GAME.health, actor.house, None, actor, target)


def replayed(table, roll_die):
    actor, target = table.actor, table.target
    copies = [deepcopy(figure, {id(figure.book): figure.book}) for figure in (actor, target)]
    return Table(table.health, table.house, roll_die, *copies)


def assert_same(spread, die):
    expected = {outcome: float(die.probability(outcome)) for outcome in die.outcomes()}
    assert dict(spread.items()) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("switches", EVERY_SETTING)
def test_a_strike_agrees_with_icepool(switches):
    table = table_with("broadsword 10, assassin 2", "broadsword, kite", switches)
    table.actor.sheet.entries.append(
        Entry(category="technique", name="Precision Strike", detail="Broadsword")
    )
    chance, usual_range = (86, 13) if switches["strike-md"] else (82, 12)
    endurance = usual_range + 6 + (3 if switches["precision-ranges"] else 6)
    bonus = 4 + 2 + 2 * switches["assassin-base"]
    damage = d(100).map(lambda roll: d(10) + bonus - 3 * (roll > endurance) if roll <= chance else 0)
    odds = Attack(facing="flank", precision=20).odds(table)
    assert_same(odds.spread, damage)
    drop = endurance / 100 * float((d(10) + bonus >= 8).probability(True))
    assert odds.chances == pytest.approx(
        {"Hit": chance / 100, "Endurance": endurance / 100, "Drop": drop}, abs=1e-9
    )


def test_the_odds_count_an_injurys_further_damage():
    # A chance of 68 may be grievous on 1–3. The class B rows from 21 to 80 add 155 EN between them.
    with_tables, without = (
        Attack().odds(table_with("broadsword 3", "broadsword", {"injury-tables": on})).spread.mean
        for on in (True, False)
    )
    assert with_tables - without == pytest.approx(0.03 * 155 / 100)


def test_a_cast_agrees_with_icepool():
    odds = Cast(spell="S-2", damage="2d6", resist=True).odds(table_with("college=fire, S-2 5"))
    strength = d(100).map(lambda roll: (roll <= 55) + (roll <= 8) + (roll <= 2))
    assert_same(odds.spread, strength * (d(100) > 25).if_else(1, 0) * (2 @ d(6)))
    assert (odds.chances["Success"], odds.chances["Backfire"]) == pytest.approx((0.55, 0.15), abs=1e-9)


@pytest.mark.parametrize(("typed", "chance"), [("3xWP", 0.45), ("250", 1), ("10-20", 0)])
def test_a_check(typed, chance):
    assert Roll(chance=typed).odds(table_with("")).chances["Success"] == pytest.approx(chance)


@pytest.mark.parametrize("move", [Attack(facing="rear"), Cast(spell="S-2", damage="d10", resist=True)])
def test_the_odds_agree_with_play(move):
    table, dice, trials = table_with("college=fire, S-2 5, mace 3", "mace"), random.Random(7), 1500
    table.target.sheet.traits["en"] = 40
    table.target.state.fatigue, table.target.state.endurance = 0, 40
    odds, lost = move.odds(table), 0
    for _ in range(trials):
        played = replayed(table, lambda sides: dice.randint(1, sides))
        played.play(move)
        lost += 40 - played.target.state.endurance
    assert lost / trials == pytest.approx(odds.spread.mean, abs=0.35)


def test_the_chance_to_drop_agrees_with_every_possible_strike():
    table, dropped = table_with("broadsword 3", "broadsword", {"injury-tables": False}), 0
    table.target.state.fatigue = 0
    for roll, die in product(range(1, 101), range(1, 11)):
        played = replayed(table, {100: roll, 10: die}.get)
        played.play(Attack())
        dropped += is_down(played.target)
    assert Attack().odds(table).chances["Drop"] == pytest.approx(dropped / 1000, abs=1e-9)


async def test_the_command_gives_the_odds_of_a_check_a_weapon_and_a_spell(ann, bob):
    await make(ann, "Ada", "college=fire, S-2 5, broadsword 3", "broadsword")
    await make(bob, "Bo")
    assert (await ann("odds", roll="hide")).title == "Success 45%"
    # 55 + 15 + 12 − 15, of which a tenth of all rolls go to EN; then D10 + 4 must reach 12.
    # Injuries' further damage raises that from 3% to 3.5%.
    strike = await ann("odds", roll="broadsword", target="Bo")
    assert (strike.title, "Endurance 10%" in strike, "Drop 3.5%" in strike) == ("Hit 67%", True, True)
    cast = await ann("odds", roll="S-2")
    assert (cast.title, "Backfire 15%" in cast) == ("Success 55%", True)
