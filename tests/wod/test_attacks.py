"""An attack and its answer, on the rules alone. `test_combat.py` plays them through the commands."""

import pytest

from bot.rules.facts.shared import Attacks, AwaitsApply, Damaged, Hit, Missed, Spent, Stands
from bot.rules.sheet import SavedMove
from bot.rules.wod import GAME
from bot.rules.wod.attack import Attack
from bot.rules.wod.facts import AlreadyDead, BoughtSuccess, Dodged
from tests.wod.rules import answer, kyla, offered, play, refused, selena, wounded
from tests.wod.table import dice


def test_the_knife_does_two_lethal_from_three_dice():
    hit = play(Attack(), selena(), kyla(), rolls=dice(7, 3))
    assert (Hit in hit, Damaged in hit) == (True, False)
    taken = answer(hit, "Take it", dice(3, 2))
    assert taken.terms("damage dice") == {"Strength": 3, "Knife": 1, "extra successes": 2}
    assert taken.terms("soak") == {"half Stamina": 2, "armour": 1}
    assert taken[Damaged].amounts == {"lethal": 2}


@pytest.mark.parametrize(("first", "botch"), [(3, False), (1, True)])
def test_misses_and_botches_wait_for_nobody(first, botch):
    played = play(Attack(), selena(), kyla(), rolls=[first, *dice(6)])
    assert (played[Missed].botch, played.questions) == (botch, [])


def test_a_dodge_cancels_successes_one_for_one():
    hit = play(Attack(), selena(), kyla(), rolls=[1, *dice(6, 3)])
    assert answer(hit, "Dodge", dice(6, 1) + dice(2, 1))[Damaged].amounts == {"lethal": 1}
    assert answer(hit, "Dodge", dice(6, 2) + dice(1))[Damaged].amounts == {"lethal": 0}
    for successes in (3, 4):
        dodged = answer(hit, "Dodge", dice(6, successes))
        assert (dodged[Dodged].cancelled, dodged[Missed].botch) == (3, False)


def test_only_successes_beyond_those_needed_add_damage():
    assert Missed in play(Attack(weapon="kick"), selena(), kyla(), rolls=dice(4, 1))
    kick = play(Attack(weapon="kick"), selena(), kyla(), rolls=dice(4, 2))
    assert Missed in answer(kick, "Dodge", dice(6, 1))
    tricky = play(Attack(needed=3), selena(), kyla(), rolls=dice(7, 4))
    assert answer(tricky, "Take it", dice(2)).terms("damage dice")["extra successes"] == 1


@pytest.mark.parametrize(
    ("weapon", "pool", "damage", "type_"),
    [
        ("punch", 4, 1, "bashing"),
        ("claw", 4, 4, "aggravated"),
        ("axe", 7, 3, "lethal"),
        ("shotgun", 4, 5, "lethal"),
    ],
)
def test_weapons_bring_their_ability_damage_and_type(weapon, pool, damage, type_):
    hit = play(Attack(), selena(gear=weapon), kyla(), rolls=dice(pool, 1))
    assert answer(hit, "Take it", dice(damage, damage))[Damaged].amounts == {type_: damage}


def test_specialty_willpower_wounds_and_armour_in_an_exchange():
    attacker, defender = wounded(selena("melee.knives"), 4), wounded(kyla(gear="kevlar vest"), 2)
    hit = play(Attack(specialty="knives", willpower=True), attacker, defender, rolls=dice(6, 3))
    assert hit.terms("pool") == {"Dexterity": 4, "Melee": 3, "knives": 1, "wounds": -2}
    dodged = answer(hit, "Dodge", dice(4) + dice(2, 1))
    assert dodged.terms("dodge dice") == {"Dexterity": 3, "Dodge": 3, "wounds": -1, "armour": -1}
    assert dodged.terms("damage dice") == {"Strength": 3, "Knife": 1, "extra successes": 3}


def test_a_dodge_takes_a_specialty_and_willpower():
    hit = play(Attack(), selena(), kyla("dodge.sidestep"), rolls=dice(7, 2))
    dodged = answer(answer(hit, "Dodge with…"), "Dodge with sidestep and Willpower", dice(7, 1))
    assert dodged.terms("dodge dice") == {"Dexterity": 3, "Dodge": 3, "sidestep": 1}
    assert (dodged[Dodged].cancelled, dodged[Spent].left, Missed in dodged) == (2, 2, True)


def test_the_fallen_take_a_hit_at_once_if_the_caller_may_wound_them():
    fallen = wounded(kyla(), 7)
    waiting = play(Attack(), selena(), fallen, rolls=dice(7, 1), may_wound=lambda _: False)
    assert (AwaitsApply in waiting, waiting.terms("damage dice")) == (True, {"Strength": 3, "Knife": 1})
    assert not fallen.state.dead
    played = play(Attack(), selena(), fallen, rolls=[*dice(7, 1), 8])
    assert (played[Damaged].amounts, played.questions, fallen.state.dead) == ({"lethal": 1}, [], True)


def test_a_blow_that_waited_does_nothing_to_the_dead():
    defender = kyla()
    hit = play(Attack(), selena(), defender, rolls=dice(7, 1))
    wounded(defender, 7).state.dead = True
    taken = answer(hit, "Take it")
    assert (AlreadyDead in taken, Damaged in taken) == (True, False)


def test_bad_attacks_are_refused():
    attacker = selena()
    assert "own target" in refused(Attack(), attacker, attacker)
    for attack, cause in [
        (Attack(weapon="sword"), "/gear add"),
        (Attack(weapon="knfie"), "Did you mean Knife"),
        (Attack(modifier=-7), "no dice"),
        (Attack(modifier=94), "at most 100"),
        (Attack(specialty="axes"), "no specialty"),
    ]:
        assert cause in refused(attack, attacker, kyla())


def test_an_npc_gives_away_no_traits():
    thug, hero = wounded(kyla("brawl.headlocks", "kevlar vest", npc=True), 2), selena()
    swing = play(Attack(specialty="headlocks", willpower=True), thug, hero, rolls=dice(5))
    known = swing.public
    assert (known[Attacks].weapon, known[BoughtSuccess].price, known.terms("pool")) == (None, None, {"": 5})
    assert answer(swing, "Take it", [8]).public.terms("damage dice") == {"": 2}
    known = answer(play(Attack(), hero, thug, rolls=dice(7, 1)), "Dodge", [*dice(4), 8]).public
    assert (known.terms("dodge dice"), known.terms("soak")) == ({"": 4}, {"": 5})
    assert known[Stands] == Stands(thug.who, "Injured", None)


def test_an_npcs_answers_tell_nothing_of_its_sheet():
    hit = play(Attack(), selena(), kyla("dodge.sidestep", npc=True), rolls=dice(7, 2))
    assert list(offered(hit)) == ["Dodge", "Take it"]


def test_a_weapon_is_found_by_whole_name_then_alias_then_beginning():
    attacker = selena(gear="knife, sword")
    knife, sword = attacker.sheet.gear
    knife.place, sword.name = None, "Thorn"
    attacker.sheet.gear.append(GAME.sheets.make_item(attacker, "punch dagger", "damage 1"))
    for typed, used, pool in [
        (None, "Punch", 4),
        ("punch", "Punch", 4),
        ("fists", "Punch", 4),
        ("punch d", "punch dagger", 7),
        ("dagger", "Knife", 7),
        ("sword", "Thorn", 7),
    ]:
        assert play(Attack(weapon=typed), attacker, kyla(), rolls=dice(pool))[Attacks].weapon == used


def test_an_answer_as_the_first_release_stored_it():
    blow = {
        "successes": 3,
        "needed": 1,
        "damage": [["Strength", 3, False], ["Knife", 1, False]],
        "type": "lethal",
    }
    move = GAME.restore(SavedMove(name="defend", options={"blow": blow, "dodge": "action"}))
    assert play(move, kyla(), selena(), rolls=dice(6, 1) + dice(2, 2))[Damaged].amounts == {"lethal": 2}
