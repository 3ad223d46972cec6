"""Ember's Bolt of Fire at rank 5 has a chance of 40 + 5 + 15 = 60."""

import pytest

from bot.rules.dq import GAME, facts, magic_facts
from bot.rules.dq.magic import Cast
from bot.rules.dq.rituals import Invest, Meditate
from bot.rules.dq.state import Device
from bot.rules.facts.effects import EffectApplied
from bot.rules.facts.shared import Damaged, Spent
from bot.rules.powers.durations import DAY, MINUTE
from tests import pure
from tests.dq.table import chance, person, play, refused, taken


def ember(traits="", gear="", **more):
    return person("Ember", f"ma 20, college=fire, S-1 0, S-2 5, {traits}", gear, **more)


@pytest.mark.parametrize(("roll", "strength"), [(3, 3), (4, 2), (9, 2), (10, 1), (60, 1), (61, 0), (90, 0)])
def test_each_grade_of_result_costs_the_same(roll, strength):
    cast = play(Cast(spell="S-2"), ember(), rolls=[roll])
    assert (cast[magic_facts.CastRolled].strength, cast[Spent].amount) == (strength, 2)


def test_a_miss_by_more_than_30_backfires():
    cast = play(Cast(spell="bolt of fire"), ember(), rolls=[91, 5])
    assert (cast[magic_facts.Backfired].roll, cast.all(Spent)[0].amount) == (5, 2)


def test_a_general_spell_costs_1():
    cast = play(Cast(spell="light"), ember(), rolls=[50, 6])
    assert (chance(cast), cast.all(Spent)[0].amount) == (55, 1)


def test_what_cannot_be_cast_costs_nothing():
    caster = ember()
    assert "hasn't learned" in refused(Cast(spell="S-3"), caster)
    assert "Did you mean" in refused(Cast(spell="blot of fire"), caster)
    assert "target" in refused(Cast(spell="S-2", resist=True), caster)
    refused(Cast(spell="S-2", damage="lots"), caster)
    caster.state.fatigue = 1
    assert "takes 2 FT" in refused(Cast(spell="S-2"), caster)
    assert "no college" in refused(Cast(spell="light"), person("Bo"))


@pytest.mark.parametrize(
    ("traits", "spell", "expected", "cost"),
    [
        ("college=enchanter, T-2 3", "detect magical aura", 31, 0),
        ("college=enchanter, ma 20, Q-1 4", "Q-1", 84, 0),
        ("college=enchanter, ma 20, Q-2 4", "Q-2", 42, 0),
        ("college=enchanter, ma 20, Q-3 4", "Q-3", 84, 0),
        ("college=enchanter, ma 20, Q-4 4", "Q-4", 84, 0),
        ("college=air, wp 19, R-2 2", "air elemental", 29, 0),
        ("college=air, wp 19, S-8 1", "flight", 28, 2),
    ],
)
def test_talents_and_rituals_have_their_own_formulas(traits, spell, expected, cost):
    caster = person("Mab", traits)
    assert chance(play(Cast(spell=spell), caster, rolls=[20])) == expected
    assert caster.state.fatigue == 20 - cost


def test_a_talent_only_works_or_fails():
    mab = person("Mab", "college=enchanter, T-2 3")
    best, worst = (play(Cast(spell="T-2"), mab, rolls=[roll]) for roll in (1, 100))
    assert (best[magic_facts.CastRolled].strength, magic_facts.SpellNoted in best) == (1, True)
    assert (worst[magic_facts.CastRolled].strength, magic_facts.Backfired in worst) == (0, False)


@pytest.mark.parametrize(
    ("college", "code", "name", "expected"),
    [
        ("enchanter", "S-13", "Mass Charming", 5),
        ("air", "S-8", "Flight Spell", 25),
        ("air", "S-13", "Hibernation", 20),
        ("air", "S-14", "Ray of Cold", 30),
    ],
)
def test_the_moved_spells_answer_to_their_new_codes(college, code, name, expected):
    cast = play(Cast(spell=code), person("Mab", f"college={college}, {code} 0"), rolls=[31])
    assert (cast[magic_facts.Casts].spell, chance(cast)) == (f"{code} {name}", expected)


def test_mass_charming_is_no_longer_a_general_spell():
    refused(Cast(spell="G-7"), person("Mab", "college=enchanter, S-13 1"))


def test_a_resisted_spell_does_nothing():
    cast = play(Cast(spell="S-2"), ember(), person("Bo"), rolls=[50, 25])
    assert (cast[magic_facts.ResistanceRolled].resisted, Damaged in cast) == (True, False)


@pytest.mark.parametrize(
    ("dice", "roll", "die", "damage"),
    [("d10+1", 50, 3, 4), ("d10+1", 5, 3, 8), ("d10-5", 50, 5, 1), ("d10-5", 50, 1, 1), ("d10-5", 5, 1, 2)],
)
def test_damage_is_at_least_1_is_multiplied_and_ignores_armour(dice, roll, die, damage):
    bolt, knight = Cast(spell="S-2", damage=dice, resist=True), person("Bo", "", "full plate")
    assert taken(play(bolt, ember(), knight, rolls=[roll, 26, die])) == (damage, 0)


def test_the_odds_count_the_least_damage():
    odds = Cast(spell="S-2", damage="d10-5").odds(pure.table(GAME, ember()))
    assert odds.spread.at_least(1) == pytest.approx(0.6)


@pytest.mark.parametrize(
    ("gear", "iron"),
    [("improved hardened leather", False), ("scale", True), ("dagger", True), ("quarterstaff", False)],
)
def test_iron_worn_or_held_draws_a_warning(gear, iron):
    assert (magic_facts.WearsIron in play(Cast(spell="light"), ember(gear=gear), rolls=[50, 6])) is iron


@pytest.mark.parametrize(("own", "stored", "expected"), [(20, 8, 95), (0, 2, 60)])
def test_stored_fatigue_adds_5_a_point_after_paying_what_the_caster_cannot(own, stored, expected):
    caster = ember()
    caster.state.fatigue, caster.state.devices = own, [Device(name="staff", fatigue=18)]
    cast = play(Cast(spell="light", from_storage=stored), caster, rolls=[50, 6])
    assert (chance(cast), cast[magic_facts.DrewStored].left) == (expected, 18 - stored)


def test_extra_fatigue_adds_5_a_point():
    caster = ember(knows={"Fatigue Casting": ""})
    assert chance(play(Cast(spell="S-2", extra_fatigue=3), caster, rolls=[70])) == 75


def test_fire_wards_last_days_only_on_a_fire_mage():
    own = play(Cast(spell="G-7"), ember(), rolls=[30, 7])[EffectApplied]
    lent = play(Cast(spell="G-8"), ember("G-8 3"), person("Bo"), rolls=[10, 7])[EffectApplied]
    assert (own.seconds, lent.seconds) == (7 * DAY, 21 * MINUTE)


def test_the_investment_ritual_gains_3_a_rank_and_3_an_hour():
    ritual = play(Invest(item="ruby", spell="light", hours=2), ember("investment 2"), rolls=[33])
    assert (chance(ritual), magic_facts.ItemInvested in ritual) == (20 + 6 + 6, False)


@pytest.mark.parametrize(("hours", "perception", "lasts"), [(1, 1, 6), (3, 3, 18), (24, 3, 18)])
def test_at_most_three_hours_of_meditation_count(hours, perception, lasts):
    played = play(Meditate(hours=hours), person("Monk", "meditation 2"), rolls=[4])
    assert (played[facts.Meditated].perception, played[facts.TranceLasts].hours) == (perception, lasts)
