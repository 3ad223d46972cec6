"""What a move takes from the round, on the rules alone. `test_splits.py` plays whole rounds."""

from bot.rules.facts.shared import Missed
from bot.rules.game import MAIN_PASS
from bot.rules.wod.actions import Act, Split
from bot.rules.wod.attack import Attack
from bot.rules.wod.facts import ActionUsed, ActionWaived, Acts, Splits
from bot.rules.wod.magic import Cast
from bot.rules.wod.roll import Roll
from tests.wod.rules import answer, kyla, mage, offered, play, refused, selena
from tests.wod.table import dice


def test_a_pool_of_seven_in_three_actions():
    actor = selena(fighting=True)
    assert play(Split(actions=3), actor, round=1)[Splits].penalties == [-3, -4, -5]
    for number, size in enumerate([4, 3, 2], 1):
        played = play(Attack(), actor, kyla(), rolls=dice(size), round=1)
        assert played.terms("pool") == {"Dexterity": 4, "Melee": 3, "split": size - 7}
        assert played[ActionUsed] == ActionUsed(actor.who, number, of=3)


def test_a_second_action_on_one_turn_is_early():
    actor, own_turn = selena(fighting=True, turn_pass=MAIN_PASS), {"round": 1, "actors_turn": True}
    actor.turn.actions = 3
    assert [play(Act(), actor, **own_turn)[ActionUsed].early for _ in range(2)] == [False, True]
    actor.turn_pass = 3
    last = play(Act(what="run"), actor, **own_turn)
    assert (last[ActionUsed].early, last[Acts]) == (False, Acts(actor.who, "run", actions_left=0))


def test_with_no_action_left_a_roll_is_reflexive_and_the_rest_need_the_gm():
    actor = mage(fighting=True)
    actor.turn.used = 1
    assert play(Roll(pool="3"), actor, rolls=dice(3), round=1)[ActionWaived].why == "reflexive"
    for move, size in [(Attack(), 2), (Act(), 0), (Cast(spheres="life 1"), 3)]:
        assert "no action left" in refused(move, actor, kyla(), round=1)
        assert play(move, actor, kyla(), rolls=dice(size), round=1, by_gm=True)[ActionWaived].why == "gm"


def test_a_dodge_takes_the_next_action_and_its_penalty():
    for actions, used, label, penalty, of in [
        (3, 1, "Dodge", -4, 3),
        (1, 0, "Split and dodge", -2, 2),
        (3, 0, "Dodge", -3, 3),
    ]:
        defender = kyla(fighting=True)
        defender.turn.actions, defender.turn.used = actions, used
        hit = play(Attack(), selena(), defender, rolls=dice(7, 1), round=1)
        dodged = answer(hit, label, dice(6 + penalty, 1), round=1)
        assert dodged.terms("dodge dice") == {"Dexterity": 3, "Dodge": 3, "split": penalty}
        assert dodged[ActionUsed] == ActionUsed(defender.who, used + 1, of)


def test_a_free_dodge_needs_no_action():
    defender = kyla(fighting=True)
    defender.turn.used = 1
    hit = play(Attack(), selena(), defender, rolls=[*dice(7, 1), 8], round=1)
    assert (defender.state.lethal, list(offered(hit)), hit.questions[0].lapses) == (1, ["Free dodge"], True)
    dodged = answer(hit, "Free dodge", dice(6, 1), round=1)
    assert (dodged[ActionWaived].why, Missed in dodged, defender.turn.used) == ("free dodge", True, 1)
    assert defender.state.lethal == 0


def test_a_dodge_that_would_have_no_dice_is_not_offered():
    defender = kyla(fighting=True)
    defender.sheet.traits |= {"dexterity": 2, "dodge": 0}
    hit = play(Attack(), selena(), defender, rolls=dice(7, 1), round=1)
    assert ("Dodge" in offered(hit), "Split and dodge" in offered(hit)) == (True, False)


def test_reflexive_rolls_stand_apart_and_spells_do_not():
    actor = mage(fighting=True)
    actor.turn.actions = 2
    assert ActionUsed not in play(Roll(pool="5", reflexive=True), actor, rolls=dice(5), round=1)
    assert play(Cast(spheres="life 1"), actor, rolls=[5], round=1).terms("pool") == {"Arete": 3, "split": -2}
    assert "no dice" in refused(Cast(spheres="life 1"), actor, round=1)
