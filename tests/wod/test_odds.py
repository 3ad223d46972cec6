from functools import cache

import icepool
import pytest

from bot.rules.facts.shared import Counted, Damaged, Missed
from bot.rules.moves import Table
from bot.rules.wod import GAME
from bot.rules.wod.attack import Attack
from bot.rules.wod.character import Turn
from bot.rules.wod.magic import Cast
from bot.rules.wod.roll import Roll
from tests.dice.rolling import assert_likely_sample, assert_same_odds, seeded
from tests.pure import Played, figure
from tests.wod.table import MAGE

EVERY_SWITCH = pytest.mark.parametrize(
    "switches", [{}, {"difficulty": 6}, {"ones-cancel": True}, {"damage-tens": False}], ids=str
)
TRIALS = 2000


def table_for(switches, *, fighting=False):
    """8 dice and damage 4, against dodge 5, soak 3 and six health levels left."""
    standing = {"house": switches, "fighting": fighting}
    attacker = figure(GAME, "Selena", f"{MAGE}, str 3, dex 4, melee 4", "knife", **standing)
    defender = figure(GAME, "Kyla", "dex 3, dodge 2, sta 4", "reinforced clothing", **standing)
    defender.state.bashing = 1
    return Table(GAME.health, attacker.house, seeded(1), attacker, defender, round=int(fighting))


@cache
def _pool(size, difficulty, ones_cancel, tens):
    def die(one, ten):
        return icepool.Die([one, *(int(face >= difficulty) for face in range(2, 10)), ten])

    again = icepool.Die([0])
    for _ in range(11 * tens):
        again = die(0, 1 + again)
    return (size @ die(-ones_cancel, 1 + again)).clip(0, 40)


def oracle(size, switches, *, difficulty=None, damage=False):
    tens = not damage or switches.get("damage-tens", True)
    return _pool(size, difficulty or switches.get("difficulty", 7), switches.get("ones-cancel", False), tens)


def chance(event):
    return pytest.approx(float(event.probability(True)), abs=1e-9)


@EVERY_SWITCH
def test_a_roll_and_its_split_against_icepool(switches):
    odds = Roll(pool="dex+melee-1", needed=2).odds(table_for(switches))
    misses = switches.get("difficulty", 7) - 1
    first, second = oracle(5, switches) >= 2, oracle(4, switches) >= 2
    assert_same_odds(odds.spread, oracle(7, switches))
    assert odds.chances == {
        "Success": chance(oracle(7, switches) >= 2),
        "Botch": pytest.approx((misses**7 - (misses - 1) ** 7) / 10**7),
        "Split in 2: first": chance(first),
        "Split in 2: second": chance(second),
        "Split in 2: at least one": chance(first | second),
    }


@EVERY_SWITCH
def test_a_spell_against_icepool(switches):
    table = table_for(switches)
    odds = Cast(spheres="forces 3", modifier=4, quintessence=1, willpower=True).odds(table)
    rolled = oracle(3, switches, difficulty=9) + 1
    assert_same_odds(odds.spread, rolled)
    assert odds.chances == {"Success": chance(rolled >= 2), "Botch": 0}
    assert (table.actor.state.quintessence, table.actor.state.willpower) == (3, 5)


@EVERY_SWITCH
def test_a_whole_attack_against_icepool(switches):
    odds = Attack().odds(table_for(switches))
    net = oracle(8, switches) - oracle(5, switches)
    damage = net.clip(0, 26).map(lambda won: oracle(4 + won - 1 - 3, switches, damage=True) if won else 0)
    assert_same_odds(odds.spread, damage)
    assert (odds.chances["Hit"], odds.chances["Drop"]) == (chance(net >= 1), chance(damage >= 6))


@pytest.mark.parametrize(("actions", "dodge", "next_dodge"), [(1, 5, 0), (2, 3, 2)])
def test_a_split_attack_can_use_up_the_dodge(actions, dodge, next_dodge):
    table = table_for({}, fighting=True)
    table.target.turn.actions = actions

    def both(first, dodged):
        second = oracle(5, {}) > oracle(next_dodge if first else dodge, {})
        return second.map(lambda hit: (first > dodged, hit))

    hits = icepool.map(both, oracle(6, {}).clip(0, 16), oracle(dodge, {}).clip(0, 16))
    chances = Attack().odds(table).chances
    assert chances["Split in 2: first"] == chance(hits.marginals[0])
    assert chances["Split in 2: second"] == chance(hits.marginals[1])
    assert chances["Split in 2: at least one"] == chance(hits.map(lambda a, b: a or b, star=True))


def test_a_split_under_way_is_in_the_odds_and_is_not_split_again():
    table = table_for({}, fighting=True)
    table.actor.turn = Turn(actions=3, used=1)
    table.target.turn.used = 1
    odds = Attack().odds(table)
    assert odds.chances["Hit"] == chance(oracle(4, {}) >= 1)
    assert list(odds.chances) == ["Hit", "Drop", "Botch"]


@EVERY_SWITCH
@pytest.mark.parametrize("move", [Roll(pool="4", needed=2), Cast(spheres="prime 2")], ids=["roll", "cast"])
def test_rolls_and_spells_against_play(switches, move):
    table = table_for(switches)
    odds = move.odds(table)
    results = [Played(table.play(move))[Counted].result for _ in range(TRIALS)]
    assert_likely_sample(odds.spread, [result.progress for result in results])
    assert sum(result.botch for result in results) / TRIALS == pytest.approx(odds.chances["Botch"], abs=0.02)


@EVERY_SWITCH
def test_attacks_against_play(switches):
    table = table_for(switches)
    attacker, defender = table.actor, table.target
    answering = Table(GAME.health, table.house, table.roll_die, defender, attacker)
    odds, levels, misses = Attack().odds(table), [], 0
    for _ in range(TRIALS):
        defender.sheet.state = GAME.state(bashing=1)
        played = Played(table.play(Attack()))
        if table.questions:
            played = Played(answering.play(table.questions.pop().answers[0].move))
        misses += Missed in played
        levels.append(0 if Missed in played else played[Damaged].amounts["lethal"])
    assert_likely_sample(odds.spread, levels)
    assert misses / TRIALS == pytest.approx(1 - odds.chances["Hit"], abs=0.04)


async def test_the_command_weighs_one_action_against_a_split(ann, pair):
    seen = await ann("odds", roll="7")
    for name, misses in [("Success", 7), ("Split in 2: first", 5), ("Split in 2: second", 4)]:
        assert f"{name} {100 * (1 - 0.6**misses):.3g}%" in seen
    assert "Split in 2: at least one" in await ann("odds", roll="knife", target="Kyla")
