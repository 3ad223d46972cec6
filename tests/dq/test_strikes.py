"""Ada's broadsword at rank 3 strikes at 55 + 15 + 12 = 82, and Bo's defence is 15, which leaves 67."""

import pytest

from bot.rules.common.gear import equip
from bot.rules.dq import GAME, facts
from bot.rules.dq.attack import Attack
from bot.rules.dq.roll import Roll
from bot.rules.dq.stance import TakeStance
from bot.rules.facts.shared import Attacks, Damaged, Hit, Missed, Readied
from tests.dq.table import chance, person, play, refused, taken, terms

MISS = [99, 1]


def ada(traits="", gear="broadsword", **more):
    return person("Ada", f"broadsword 3, {traits}", gear, **more)


def bo(traits="", gear="", **more):
    return person("Bo", traits, gear, **more)


def strike(attacker, target, *rolls, **options):
    return play(Attack(**options), attacker, target, rolls=rolls)


def aimed(attacker, target, **options):
    """A blow that leaves no trace. 99 misses whatever the chance, and 1 saves the weapon."""
    return strike(attacker, target, 99, 1, **options)


def ranges(played):
    return played[facts.Ranges].endurance, played[facts.Ranges].grievous


def test_a_strike_hits_at_or_under_its_chance():
    hit = strike(ada(), bo(), 67, 1)
    assert terms(hit) == {"Broadsword": 55, "MD": 15, "rank bonus": 12, "defence": -15}
    assert (Hit in hit, ranges(hit), taken(hit)) == (True, (10, 3), (5, 0))
    assert Missed in strike(ada(), bo(), 68)


def test_unranked_is_not_rank_0_and_minimums_bite():
    assert chance(aimed(ada(gear="hand and a half"), bo())) == 40
    hit = strike(ada("hand and a half 0", "hand and a half"), bo(), 55, 1)
    assert (chance(hit), taken(hit)) == (55, (4, 0))


@pytest.mark.parametrize(("base_md", "expected"), [(True, 67), (False, 61)])
def test_weapons_use_base_md_unless_switched(base_md, expected):
    assert chance(aimed(ada(gear="broadsword, tower", house={"strike-md": base_md}), bo())) == expected


@pytest.mark.parametrize(("item", "guard"), [("kite", 10), ("dagger", 4), ("main-gauche", 6)])
def test_shields_and_daggers_defend_except_from_the_rear(item, guard):
    target = bo("kite 2, dagger 4, main-gauche 3", item)
    equip(target.sheet, target.sheet.gear[0], "off")
    chances = [chance(aimed(ada(), target, facing=facing)) for facing in ("front", "flank", "rear")]
    assert chances == [67 - guard, 77 - guard, 97]


def test_a_dagger_in_the_main_hand_does_not_defend():
    assert chance(aimed(ada(), bo("dagger 4", "dagger"))) == 67


@pytest.mark.parametrize(
    ("options", "state", "melee", "ranged"),
    [
        ({"facing": "rear"}, {}, 30, 20),
        ({"facing": "flank"}, {}, 10, 10),
        ({"modifier": -7, "surprise": True}, {}, -7, -7),
        ({}, {"stance": "prone"}, 20, -10),
        ({}, {"stance": "evading"}, -18, -20),
        ({}, {"stance": "helpless"}, 15, 15),
        ({}, {"stunned": True}, 15 + 15, 15 + 10),
        ({}, {"fatigue": 0}, 10, 0),
    ],
)
def test_melee_and_ranged_modifiers(options, state, melee, ranged):
    target = bo("mace 2", "mace")
    target.sheet.state = target.state.model_copy(update=state)
    parry = [1] * (state.get("stance") == "evading")
    assert chance(strike(ada(), target, *MISS, *parry, **options)) == 67 + melee
    assert chance(aimed(ada(gear="short bow"), target, **options)) == 30 + ranged


@pytest.mark.parametrize(("weapon", "expected"), [("broadsword", 57), ("short bow", 30)])
def test_an_attacker_at_0_ft_suffers_only_in_melee(weapon, expected):
    attacker = ada(gear=weapon)
    attacker.state.fatigue = 0
    assert chance(aimed(attacker, bo())) == expected


def test_a_thrown_weapon_is_ranged():
    assert "no throwing" in refused(Attack(thrown=True), ada(), bo())
    assert chance(strike(ada(gear="dagger"), bo(), 98, thrown=True, facing="rear")) == 45


@pytest.mark.parametrize(
    ("rolls", "risk", "held"),
    [((99, 33), "break", True), ((100, 34), "drop", False), ((99, 34), "break", False)],
)
def test_99_and_100_miss_and_test_the_grip_by_modified_md(rolls, risk, held):
    missed = strike(ada(gear="broadsword, kite"), bo(), *rolls, modifier=100)
    assert (Missed in missed, missed[facts.Fumbled].risk, missed[facts.Fumbled].held) == (True, risk, held)


@pytest.mark.parametrize(("roll", "expected"), [(11, (3, 0)), (10, (0, 5))])
def test_an_endurance_hit_ignores_armour(roll, expected):
    assert taken(strike(ada(), bo(gear="padded"), roll, 1)) == expected


@pytest.mark.parametrize(
    ("at", "expected"), [(0, (0, 0)), (2, (1, 0)), (10, (2, 1)), (70, (11, 4)), (200, (20, 7))]
)
def test_the_ranges_round_half_up_between_their_caps(at, expected):
    assert ranges(aimed(ada(), bo(), modifier=at - 67)) == expected


@pytest.mark.parametrize(
    ("weapon", "injuries", "inside", "outside"),
    [("dagger", (1, 20), 20, 21), ("broadsword", (21, 80), 21, 81), ("flail", (70, 100), 70, 69)],
)
def test_a_grievous_injury_goes_by_the_weapons_class(weapon, injuries, inside, outside):
    hit = strike(ada(gear=weapon), bo(), 1, inside, 1)
    assert (hit[facts.InjuryRolled].lowest, hit[facts.InjuryRolled].highest) == injuries
    assert facts.GrievouslyInjured in hit
    assert facts.GrievouslyInjured not in strike(ada(gear=weapon), bo(), 1, outside, 1)


def test_unarmed():
    assert taken(strike(ada(), bo(), 15, 2, weapon="unarmed")) == (1, 0)
    hit = strike(ada("ps 21"), bo(), 21, 6, weapon="unarmed")
    assert (chance(hit), taken(hit)) == (21, (4, 0))


@pytest.mark.parametrize(
    ("base_game", "options", "expected"),
    [
        (False, {}, (12, 3)),
        (False, {"facing": "flank"}, (24, 4)),
        (False, {"facing": "rear", "surprise": True}, (39, 5)),
        (False, {"surprise": True, "modifier": -60}, (7, 0)),
        (True, {}, (12, 4)),
        (True, {"surprise": True}, (34, 11)),
        (True, {"facing": "rear"}, (27, 9)),
    ],
)
def test_an_assassins_ranges(base_game, options, expected):
    assert ranges(aimed(ada("assassin 4", house={"assassin-base": base_game}), bo(), **options)) == expected


@pytest.mark.parametrize(
    ("base_game", "facing", "damage"), [(False, "rear", 5), (False, "front", 6), (True, "rear", 9)]
)
def test_an_assassins_damage(base_game, facing, damage):
    assassin = ada("assassin 4", house={"assassin-base": base_game})
    assert taken(strike(assassin, bo(), 60, 1, facing=facing)) == (damage, 0)


def test_only_the_named_weapon_has_the_bonus():
    attacker = ada(gear="broadsword, broadsword")
    attacker.sheet.gear[0].name = "Thorn"
    assert chance(aimed(attacker, bo())) == 70
    assert chance(aimed(attacker, bo(), weapon="broadsword")) == 67


@pytest.mark.parametrize(("once", "expected"), [(False, (17, 6)), (True, (14, 5))])
def test_precision_strike(once, expected):
    assert "hasn't learned" in refused(Attack(precision=10), ada("broadsword 10"), bo())
    master = ada("broadsword 10", knows={"Precision Strike": "Broadsword"}, house={"precision-ranges": once})
    for points in (15, 60):
        assert "from 10 to 50" in refused(Attack(precision=points), master, bo())
    hit = strike(master, bo(), 75, 1, precision=20)
    assert (ranges(hit), taken(hit)) == (expected, (7, 0))


@pytest.mark.parametrize(("hexes", "expected"), [("One", 97), ("All", 62)])
def test_rear_strike(hexes, expected):
    target = bo("rapier 10, kite 1", "rapier, kite", knows={f"Rear Strike {hexes}": "Rapier"})
    played = aimed(ada(), target, facing="rear")
    assert (chance(played), played[facts.GuardsRear].every_hex) == (expected, hexes == "All")


def test_who_cannot_attack_or_be_attacked():
    attacker, corpse = ada(), bo()
    assert "own target" in refused(Attack(), attacker, attacker)
    assert "/gear add" in refused(Attack(weapon="pike"), attacker, bo())
    corpse.state.endurance = 0
    assert "dead" in refused(Attack(), corpse, attacker)
    assert "already dead" in refused(Attack(), attacker, corpse)


def test_players_learn_nothing_of_an_npcs_sheet():
    thug = person("Thug", "dagger 3, assassin 6, kite 2", "dagger, kite, chain mail", npc=True)
    by_it, at_it = strike(thug, bo(), 40, 1).public, strike(bo(), thug, 40, 10, modifier=50).public
    fumble = strike(thug, bo(), 100, 90).public
    assert (Damaged in by_it, facts.MetArmour in at_it, facts.Fumbled in fumble) == (True, True, True)
    for secret in ("assassin", "Dagger", "rank", "Kite", "'armour'"):
        assert secret not in repr((by_it, at_it, fumble))


def in_pulse(move, actor, rolls=MISS, **setting):
    return play(move, actor, bo(), rolls=rolls, round=1, **setting)


def test_readying_takes_a_pulse_without_quick_draw():
    def fencer():
        return ada("rapier 8", "dagger, broadsword, rapier", knows={"Quick Draw": "Rapier"}, fighting=True)

    assert "takes Quick Draw" in refused(Attack(weapon="broadsword"), fencer(), bo(), round=1)
    assert in_pulse(Attack(weapon="broadsword"), fencer(), by_gm=True)[facts.ExtraAction].spent_on == "ready"
    quick = in_pulse(Attack(weapon="rapier"), fencer())
    assert (quick[Readied].item, facts.ExtraAction in quick) == ("Rapier", False)


def two_swords(**knows):
    fighter = ada("broadsword 10", "broadsword, broadsword", fighting=True, **knows)
    fighter.sheet.gear[0].name = "Thorn"
    equip(fighter.sheet, fighter.sheet.gear[1], "off")
    return fighter


def test_a_second_strike_takes_two_weapons_or_a_gm():
    fighter = two_swords()
    assert facts.ExtraAction not in in_pulse(Attack(), fighter)
    assert "Two Weapons" in refused(Attack(weapon="broadsword"), fighter, bo(), round=1)
    assert in_pulse(Attack(), fighter, by_gm=True)[facts.ExtraAction].spent_on == "strike"


@pytest.mark.parametrize(("first", "second"), [("Thorn", "Broadsword"), ("Broadsword", "Thorn")])
def test_each_of_two_weapons_strikes_once(first, second):
    fighter = two_swords(knows={"Two Weapons": "Broadsword"})
    in_pulse(Attack(weapon=first), fighter)
    refused(Attack(weapon=first), fighter, bo(), round=1)
    again = in_pulse(Attack(), fighter)
    assert (again[Attacks].weapon, facts.ExtraAction in again) == (second, False)
    assert "Two Weapons" in refused(Attack(), fighter, bo(), round=1)
    assert in_pulse(TakeStance(stance="evading"), fighter, [])[facts.ExtraAction].spent_on == "strike"
    refused(Attack(), fighter, bo(), round=1)


def test_a_strike_after_evading_is_an_extra_action():
    fighter = ada(fighting=True)
    assert facts.ExtraAction not in in_pulse(TakeStance(stance="evading"), fighter, [])
    assert in_pulse(Attack(), fighter)[facts.ExtraAction].spent_on == "evade"


def test_a_gm_can_allow_a_second_try_at_recovery():
    fighter = ada(fighting=True)
    fighter.state.stunned = True
    assert not in_pulse(Roll(chance="unstun"), fighter, [90])[facts.TriedToRecover].recovered
    assert in_pulse(Roll(chance="unstun"), fighter, [90], by_gm=True)[facts.ExtraAction].spent_on == "recover"


@pytest.mark.parametrize(
    ("stored", "activity"),
    [
        *(("recovering from a stun", "recover"), ("evading", "evade"), ("casting", "cast")),
        *(("using an item", "use"), ("on a ritual", "ritual"), ("meditating", "meditate")),
    ],
)
def test_a_pulse_saved_by_the_first_release_plays_on(stored, activity):
    fighter = ada(fighting=True)
    fighter.turn = GAME.turn.model_validate({"spent_on": stored})
    assert in_pulse(Attack(), fighter)[facts.ExtraAction].spent_on == activity
