"""Manoeuvres, defences, guns and orders, on the rules alone. Selena's pools: knife 7, brawl and guns 4."""

import pytest

from bot.rules.facts.shared import AwaitsApply, Damaged, Missed
from bot.rules.harm import Harm
from bot.rules.wod import GAME
from bot.rules.wod.actions import Act
from bot.rules.wod.attack import Attack
from bot.rules.wod.facts import Dodged, Fired, Reloaded, Scored
from tests import pure
from tests.pure import afflict, borne
from tests.wod.rules import answer, figure, kyla, landed, offered, play, refused, selena, wounded
from tests.wod.table import dice

COUNTED = {"ammunition": True}


@pytest.mark.parametrize(
    ("manoeuvre", "gear", "pool", "needed", "damage"),
    [
        ("kick", "knife", 4, 2, 4),
        ("flank", "knife", 8, 1, 4),
        ("rear, off hand", "knife", 9, 2, 4),
        ("limb", "knife", 7, 2, 4),
        ("head", "knife", 7, 3, 5),
        ("heart", "knife", 7, 4, 6),
        ("clinch", "knife", 3, 1, 3),
        ("sweep", "axe", 7, 2, 3),
        ("tackle", "knife", 3, 2, 4),
        ("burst", "smg", 6, 2, 4),
        ("full auto", "assault rifle", 14, 3, 7),
        ("point blank", "rifle", 6, 1, 8),
        ("Long range + wall", "rifle", 4, 5, 8),
        ("head only", "rifle", 4, 4, 8),
    ],
)
def test_dice_successes_and_damage(manoeuvre, gear, pool, needed, damage):
    attack = Attack(manoeuvre=manoeuvre)
    strike = attack.strike(selena(gear=gear), kyla())
    attempt = attack.attempt(strike)
    assert (attempt.size, attempt.needed) == (pool, needed)
    assert sum(term.value for term in strike.blow(needed, needed).damage) == damage


@pytest.mark.parametrize(
    ("own", "theirs", "gear", "pool", "needed"),
    [
        (None, "Prone", "rifle", 4, 2),
        (None, "In cover", "rifle", 4, 3),
        (None, "Dug in", "rifle", 4, 4),
        (None, "In cover", "knife", 7, 1),
        ("In cover", None, "rifle", 4, 2),
        ("Dug in", None, "rifle", 4, 3),
        ("Blind", None, "knife", 7, 3),
        (None, "Blind", "knife", 9, 1),
        ("Outnumbered by 3", None, "knife", 7, 3),
    ],
)
def test_conditions_on_either_side(own, theirs, gear, pool, needed):
    attacker, target = selena(gear=gear), kyla()
    for bearer, condition in filter(all, [(attacker, own), (target, theirs)]):
        afflict(bearer, condition)
    assert play(Attack(), attacker, target, rolls=dice(pool))[Scored].needed == needed


@pytest.mark.parametrize(
    ("weapon", "pool", "ways"),
    [("punch", 4, {"Block", "Parry"}), ("knife", 7, {"Parry"}), ("rifle", 4, set())],
)
def test_a_block_stops_only_bashing_and_neither_stops_a_bullet(weapon, pool, ways):
    hit = play(Attack(), selena(gear=weapon), kyla(gear="sword"), rolls=dice(pool, 1))
    assert offered(hit).keys() & {"Block", "Parry"} == ways


def test_a_block_cancels_and_a_parry_that_beats_a_punch_cuts():
    attacker = selena(gear="")
    hit = play(Attack(), attacker, kyla("melee 1", "sword"), rolls=dice(4, 1))
    assert answer(hit, "Block", dice(6, 2)).terms("block dice") == {"Dexterity": 3, "Brawl": 3}
    assert Damaged not in answer(hit, "Parry", dice(4, 1))
    answer(hit, "Parry", dice(4, 2) + dice(3, 2))
    assert attacker.state.lethal == 2


def test_a_hold_pins_until_it_is_broken():
    holder, held = selena(), kyla()
    assert Damaged not in answer(play(Attack(manoeuvre="grapple"), holder, held, rolls=dice(3, 1)), "Take it")
    assert "held fast" in refused(Attack(), held, holder)
    assert play(Attack(manoeuvre="bite"), holder, held, rolls=dice(5, 1) + dice(4)).questions == []
    for successes, left in [(1, ["Held"]), (2, [])]:
        play(Act(what="escape"), held, rolls=dice(3, 1) + dice(5, successes), others={holder.id: holder})
        assert borne(held) == left
    assert "clinched, held or tackled" in refused(Attack(manoeuvre="bite"), holder, held)


def test_a_holder_who_falls_or_turns_away_lets_go():
    holder, held = selena(fighting=True), kyla(fighting=True)
    afflict(held, "Held", by=holder.id)
    play(Attack(), holder, figure("Ada"), rolls=dice(7), fighters=lambda: [holder, held])
    assert borne(held) == []
    afflict(held, "Held", by=holder.id)
    table = pure.table(GAME, holder, fighters=lambda: [holder, held])
    list(table.land(holder, Harm(amount=7, type="bashing"), None))
    assert borne(held) == []


@pytest.mark.parametrize(("successes", "left"), [(2, []), (3, ["Disarmed"])])
def test_a_disarm_must_exceed_strength_and_deals_nothing(successes, left):
    target = kyla(gear="sword")
    hit = play(Attack(manoeuvre="disarm"), selena(), target, rolls=dice(7, 3))
    answer(hit, "Take it", dice(5, successes))
    assert (borne(target), target.state.marked) == (left, 0)


def test_the_disarmed_fight_unarmed_until_they_rearm():
    attacker = afflict(selena(), "Disarmed")
    assert "disarmed" in refused(Attack(weapon="knife"), attacker, kyla())
    assert "Brawl" in play(Attack(), attacker, kyla(), rolls=dice(4)).terms("pool")
    play(Act(what="rearm"), attacker)
    assert "Melee" in play(Attack(), attacker, kyla(), rolls=dice(7)).terms("pool")


@pytest.mark.parametrize(("successes", "left"), [(1, ["Prone", "Knocked down"]), (2, [])])
def test_a_sweep_fells_whoever_has_fewer_than_two_successes(successes, left):
    target = kyla()
    hit = play(Attack(manoeuvre="sweep"), selena(), target, rolls=dice(7, 2))
    answer(hit, "Take it", [8, *dice(3, successes)])
    assert (borne(target), target.state.bashing) == (left, 1)


def test_both_sides_of_a_tackle_may_fall():
    attacker, target = selena(), kyla()
    hit = play(Attack(manoeuvre="tackle"), attacker, target, rolls=dice(3, 2))
    answer(hit, "Take it", [3, *dice(3, 1), *dice(4)])
    assert (borne(target), borne(attacker)) == (["Off balance"], ["Prone", "Knocked down"])


def test_a_strafe_shares_its_successes_and_is_harder_to_dodge():
    strafe, shooter = Attack(manoeuvre="strafe"), selena(gear="smg")
    shared = play(strafe, shooter, kyla(), figure("Ada"), figure("Ben"), rolls=dice(14, 6))
    assert [question.answers[0].move.blow.successes for question in shared.questions] == [2, 1, 1]
    dodged = answer(play(strafe, shooter, kyla(), rolls=dice(14, 6)), "Dodge", [*dice(6, 2), 3])[Dodged]
    assert (dodged.against, dodged.cancelled) == (2, 1)


def test_aiming_adds_up_to_perception_for_one_shot():
    shooter = selena("per 2", "")
    shooter.sheet.gear.append(GAME.sheets.make_item(shooter, "rifle", "scope"))
    for _ in range(3):
        play(Act(what="Aim"), shooter)
    terms = play(Attack(weapon="rifle"), shooter, kyla(), rolls=dice(8)).terms("pool")
    assert (terms["Aiming"], terms["scope"], borne(shooter)) == (2, 2, [])


def test_full_defence_meets_every_attack_with_a_die_fewer():
    defender = kyla(fighting=True)
    play(Act(what="full defense"), defender, round=1)
    for pool in (6, 5, 4):
        hit = play(Attack(), selena(), defender, rolls=dice(7, 1), round=1)
        assert Missed in answer(hit, "Dodge", dice(pool, 1), round=1)
    assert "whole round" in refused(Act(what="full defence"), defender, round=1, by_gm=True)


def test_an_ambush_earns_a_free_attack_with_its_margin():
    attacker, target = selena("stealth 1", fighting=True), kyla("per 2")
    play(Act(what="ambush"), attacker, target, rolls=dice(5, 1) + dice(2, 1))
    assert borne(attacker) == []
    play(Act(what="ambush"), attacker, target, rolls=dice(5, 3) + dice(2, 1), round=1)
    assert play(Attack(), attacker, target, rolls=dice(9), round=1).terms("pool")["Ambushing"] == 2
    assert "no action left" in refused(Attack(), attacker, target, round=1)


def test_rounds_are_counted_only_with_the_switch():
    assert Fired not in play(Attack(), selena(gear="smg"), kyla(), rolls=dice(4))
    shooter = selena(gear="smg", house=COUNTED)
    fired = [
        play(Attack(manoeuvre=manoeuvre), shooter, kyla(), rolls=dice(pool))[Fired].left
        for manoeuvre, pool in [(None, 4), ("burst", 6), ("full auto", 14)]
    ]
    assert fired == [30, 27, 0]
    assert "reload" in refused(Attack(), shooter, kyla())
    shooter.state.fired["SMG"] = 16
    assert "takes 16" in refused(Attack(manoeuvre="full auto"), shooter, kyla())
    play(Act(what="reload"), shooter)
    assert shooter.state.fired == {}


def test_a_crossbow_fires_once_a_round_and_takes_five_actions_to_load():
    archer, in_fight = selena(gear="crossbow", house=COUNTED, fighting=True), {"round": 1}
    archer.turn.actions = 2
    play(Attack(), archer, kyla(), rolls=dice(2), **in_fight)
    assert "1 time a round" in refused(Attack(), archer, kyla(), **in_fight)
    to_go = [
        play(Act(what="reload"), archer, by_gm=True, **in_fight)[Reloaded].actions_to_go for _ in range(5)
    ]
    assert (to_go, archer.state.fired) == ([4, 3, 2, 1, 0], {})


def test_a_gun_from_the_first_release_can_fire_a_burst():
    shooter = selena(gear="smg")
    shooter.sheet.gear[0].stats = {"damage": 4, "ability": "firearms"}
    assert play(Attack(manoeuvre="burst"), shooter, kyla(), rolls=dice(6)).terms("pool")["burst"] == 2


def test_manoeuvres_that_do_not_fit_are_refused():
    for manoeuvre, cause in [
        ("burst", "automatic weapon"),
        ("point blank", "firearms"),
        ("flank, rear", "not both"),
        ("aim", "/wod act aim"),
        ("tackel", "Did you mean Tackle"),
    ]:
        assert cause in refused(Attack(manoeuvre=manoeuvre), selena(), kyla())


@pytest.mark.parametrize(
    ("orders", "rolls", "lethal"), [("take", dice(3, 3), 3), ("dodge", [*dice(6, 2), 8], 1)]
)
def test_orders_answer_at_once(orders, rolls, lethal):
    defender = kyla(fighting=True)
    defender.state.orders = orders
    hit = play(Attack(), selena(), defender, rolls=dice(7, 3) + rolls, round=1, may_wound=lambda _: False)
    assert (hit.questions, AwaitsApply in hit) == ([], False)
    assert (defender.state.lethal, defender.turn.used) == (lethal, orders == "dodge")


def test_a_free_dodge_can_take_back_a_death_but_not_after_other_wounds():
    defender = wounded(kyla("dodge 5", fighting=True), 5)
    defender.turn.used = 1
    hit = play(Attack(), selena(), defender, rolls=dice(7, 3) + dice(3, 3), round=1)
    assert defender.state.dead
    answer(hit, "Free dodge", [*dice(6, 2), 3], round=1)
    assert (defender.state.dead, defender.state.lethal) == (False, 5)
    landed(defender, Harm(amount=1, type="bashing"))
    assert "have changed" in refused(offered(hit)["Free dodge"], defender, selena(), round=1)
