"""What spells do, worked from their figures. Bo has defence 15 and resists on 35."""

import pytest
from icepool import d

from bot.rules.dq import GAME, facts, magic_facts
from bot.rules.dq.attack import Attack
from bot.rules.dq.character import movement, rating
from bot.rules.dq.combat import initiative
from bot.rules.dq.defence import defence
from bot.rules.dq.items import UseItem
from bot.rules.dq.magic import Cast, casts
from bot.rules.dq.rituals import Invest
from bot.rules.dq.roll import Roll
from bot.rules.facts.effects import EffectApplied, Immune
from bot.rules.facts.shared import Damaged
from bot.rules.health import Harm, Rest
from bot.rules.modifiers import Effect, Modifier
from bot.rules.powers.durations import DAY, HOUR
from bot.rules.terms import total
from tests import pure
from tests.dq.table import chance, person, play, refused, taken

PLAIN = 50
"""With `cast`'s modifier, a roll that is neither a failure nor a double effect."""


def adept(college, code, rank, more="", **standing):
    return person("Mab", f"college={college}, {code} {rank}, {more}", **standing)


def cast(college, code, rank, *targets, rolls=(), caster=None, **options):
    move = Cast(spell=code, modifier=100, **options)
    return play(move, caster or adept(college, code, rank), *targets, rolls=[PLAIN, *rolls])


def pools(figure):
    return figure.state.fatigue, figure.state.endurance


@pytest.mark.parametrize("college", GAME.book.colleges.names)
def test_every_spell_can_be_ranked_by_name(college):
    for spell in GAME.book.spells_of(person("Mab", f"college={college}").sheet):
        assert person("Mab", f"college={college}, {spell.name} 3").rating(spell.key) == 3


def test_a_custom_trait_is_not_taken_for_a_spell_of_its_name():
    mab = person("Mab", "college=earth")
    mab.sheet.custom_traits.append("Tracking")
    assert mab.vocabulary.get("tracking").group.kind == "custom"


def test_each_target_resists_for_itself():
    one, two = person("Al"), person("Bo")
    cast("fire", "S-4", 3, one, two, rolls=[35, 4, 36, 4])
    assert (pools(one), pools(two)) == ((18, 15), (15, 15))
    assert (bool(one.has("ensnared")), bool(two.has("ensnared")), movement(two)) == (False, True, 0)


@pytest.mark.parametrize(("target", "expected"), [("", 25), ("college=air", 5), ("college=fire", 15)])
def test_only_a_fire_mage_keeps_full_resistance_to_a_bolt_of_fire(target, expected):
    played = cast("fire", "S-2", 0, person("Bo", target), rolls=[1])
    assert total(played.all(facts.Chance)[1].terms) == expected


def test_resist_and_damage_override_the_table():
    assert taken(cast("fire", "S-2", 5, person("Bo"), rolls=[4], resist=False)) == (4, 0)
    assert taken(cast("fire", "S-6", 5, person("Bo"), rolls=[35, 5], damage="d6")) == (2, 0)
    assert taken(cast("fire", "S-14", 5, person("Bo"), rolls=[36], damage="3")) == (3, 0)
    assert EffectApplied not in cast("fire", "G-7", 0, person("Bo"), rolls=[35], resist=True)


def test_a_triple_effect_multiplies_damage_or_else_duration():
    web = play(Cast(spell="S-4"), adept("fire", "S-4", 3), person("Bo"), rolls=[1, 99, 2])
    assert (taken(web), web[EffectApplied].seconds) == ((9, 0), HOUR)
    sleep = play(Cast(spell="G-3"), adept("enchanter", "G-3", 3), person("Bo"), rolls=[1, 99])
    assert sleep[EffectApplied].seconds == 3 * 4 * HOUR


@pytest.mark.parametrize(("resistance", "left"), [(36, (20, 0)), (35, (18, 15))])
def test_a_whirlwind_kills_whoever_fails_and_hurts_the_rest(resistance, left):
    bo = person("Bo")
    cast("air", "S-17", 1, bo, rolls=[resistance, 5][: 1 + (resistance == 35)])
    assert pools(bo) == left


@pytest.mark.parametrize(("willpower", "endurance"), [(15, 0), (16, 15)])
def test_incineration_fails_on_willpower_above_its_chance(willpower, endurance):
    bo = person("Bo", f"wp {willpower}")
    play(Cast(spell="S-14"), adept("fire", "S-14", 15), bo, rolls=[15, 99])
    assert bo.state.endurance == endurance


@pytest.mark.parametrize(("footing", "stance"), [(28, "standing"), (29, "prone")])
def test_a_windstorm_fells_those_who_fail_strength_and_agility(footing, stance):
    bo = person("Bo")
    cast("air", "S-1", 2, bo, rolls=[36, 7, footing])
    assert (pools(bo), bo.state.stance) == ((18, 15), stance)


@pytest.mark.parametrize(("roll", "hit"), [(36, True), (37, False)])
def test_a_diamond_javelin_must_strike(roll, hit):
    assert (Damaged in cast("earth", "S-17", 2, person("Bo"), rolls=[roll, 5][: 1 + hit])) is hit


def test_healing_restores_the_living_only():
    bo, corpse = person("Bo"), person("Al")
    bo.state.fatigue, bo.state.endurance, corpse.state.endurance = 18, 5, 0
    for patient in (bo, corpse):
        cast("earth", "G-6", 2, patient)
    assert (pools(bo), corpse.state.endurance) == ((20, 8), 0)


def test_empathy_heals_2_for_each_point_given():
    mab, bo = adept("mind", "G-4", 0), person("Bo")
    bo.state.fatigue = 10
    cast("mind", "G-4", 0, bo, caster=mab, transfer=3)
    assert (pools(mab), pools(bo)) == ((16, 15), (16, 15))
    assert "transfer" in refused(Cast(spell="G-4", transfer=17), mab, bo)


def test_life_draining_feeds_its_caster():
    mab, bo = adept("necromancy", "S-12", 3), person("Bo")
    mab.state.fatigue = 10
    cast("necromancy", "S-12", 3, bo, caster=mab, rolls=[36])
    assert (pools(mab), pools(bo)) == ((12, 15), (16, 15))


def test_an_enchantment_blesses_or_curses_another():
    bo, al, mab = person("Bo"), person("Al"), adept("enchanter", "Q-1", 4)
    assert cast("enchanter", "Q-1", 4, bo)[EffectApplied].seconds == 14 * DAY
    cast("enchanter", "Q-1", 4, al, variant=True)
    assert [chance(play(Roll(chance="50"), each, rolls=[1])) for each in (bo, al)] == [54, 46]
    assert "oneself" in refused(Cast(spell="Q-1"), mab, mab)
    assert "variant" in refused(Cast(spell="G-1", variant=True), mab)


def test_enchanted_armour_needs_armour_and_stops_no_spell():
    knight, bare = person("Bo", "", "cloth"), person("Al")
    for each in (knight, bare):
        cast("enchanter", "S-9", 11, each)
    assert [total(defence(each)) for each in (knight, bare)] == [15 + 22, 15]
    assert taken(cast("enchanter", "S-2", 0, knight, rolls=[36, 9])) == (4, 0)
    blow = pure.Played(pure.table(GAME).land(knight, Harm(amount=5, type="fatigue"), None))
    assert taken(blow) == (3, 0)


def test_a_barrier_of_wind_is_better_against_missiles():
    mab = adept("air", "S-10", 4)
    cast("air", "S-10", 4, caster=mab)
    assert [total(defence(mab, reach=reach)) for reach in ("melee", "ranged")] == [24, 28]


@pytest.mark.parametrize(("nature", "damage"), [("Controlled", 1 + 4 + 2), ("Undead", 1 + 4 + 6)])
def test_a_flaming_weapon(nature, damage):
    ada, bo = person("Ada", "", "mace"), pure.afflict(person("Bo"), nature)
    before = chance(play(Attack(), ada, bo, rolls=[98]))
    cast("fire", "S-7", 6, ada, rolls=[9])
    ada.sheet.traits["ps"] = 20
    blow = play(Attack(), ada, bo, rolls=[30, 1])
    assert (chance(blow), taken(blow)) == (before + 7, (damage, 0))


def test_fire_resistance_helps_against_fire_alone():
    bo = person("Bo")
    cast("fire", "G-3", 4, bo, rolls=[9])
    assert Damaged not in cast("fire", "S-3", 0, bo, rolls=[43])
    assert taken(cast("fire", "S-3", 0, bo, rolls=[44, 9])) == (3, 0)
    assert taken(cast("enchanter", "S-2", 0, bo, rolls=[36, 9])) == (4, 0)


def test_a_ward_stops_what_it_names():
    bo, al = person("Bo"), person("Al")
    cast("fire", "G-8", 0, bo, rolls=[5])
    cast("fire", "G-7", 0, al, rolls=[5])
    assert Immune in cast("fire", "S-2", 5, bo, rolls=[])
    assert Immune in cast("fire", "S-14", 5, bo)
    assert (pools(bo), taken(cast("fire", "S-2", 5, al, rolls=[99, 5]))) == ((20, 15), (5, 0))


def test_a_counterspell_works_against_its_own_college_and_kind():
    bo = person("Bo")
    cast("fire", "S-C", 2, bo, rolls=[5])
    fire, air = cast("fire", "S-3", 0, bo, rolls=[1]), cast("air", "S-6", 0, bo, rolls=[1])
    assert [total(each.all(facts.Chance)[1].terms) for each in (fire, air)] == [35 + 36, 35]


def test_a_mind_adept_is_never_stunned_and_feels_less_heat():
    sibyl = person("Sibyl", "college=mind, T-1 6")
    assert taken(cast("fire", "S-2", 5, sibyl, rolls=[99, 10])) == (7, 0)
    cast("air", "S-7", 0, sibyl, rolls=[99, 5])
    assert not sibyl.state.stunned
    assert magic_facts.AlwaysOn in play(Cast(spell="resist pain"), sibyl)
    assert chance(play(Roll(chance="concentration"), sibyl, rolls=[1])) == 65


@pytest.mark.parametrize(("rank", "wakes"), [(9, True), (10, False)])
def test_a_sleeper_is_helpless_until_a_wound_wakes_them(rank, wakes):
    bo = person("Bo")
    cast("enchanter", "G-3", rank, bo, rolls=[36])
    assert (defence(bo), list(GAME.combat.offers(bo))) == ([], [])
    refused(Attack(), bo, person("Al"))
    cast("enchanter", "S-2", 0, bo, rolls=[36, 6])
    assert bool(defence(bo)) is wakes


def test_malignant_flames_wither_one_stat():
    bo = person("Bo")
    cast("fire", "S-13", 5, bo, rolls=[3, 36, 1, 7])
    assert [rating(bo, key) for key in ("ps", "md", "ag", "en", "ma", "wp")] == [15, 15, 11, 15, 15, 15]


@pytest.mark.parametrize(
    ("stat", "measure", "change"),
    [
        ("ag", lambda bo: total(defence(bo)), -4),
        ("ag", lambda bo: total(initiative(bo)), -4),
        ("ag", movement, -1),
        ("ag", lambda bo: chance(play(Roll(chance="stealth"), bo, rolls=[1])), -12),
        ("pc", lambda bo: total(initiative(bo)), -4),
        ("wp", lambda bo: chance(play(Roll(chance="resist"), bo, rolls=[1])), -4),
        ("ft", lambda bo: chance(play(Roll(chance="unstun"), bo, rolls=[1])), -4),
        ("ma", lambda bo: chance(play(Cast(spell="G-1"), bo, rolls=[70])), -4),
        ("md", lambda bo: chance(play(Attack(), bo, person("Al"), rolls=[98])), -4),
        ("dagger", lambda bo: chance(play(Attack(), bo, person("Al"), rolls=[98])), -16),
    ],
)
def test_a_changed_stat_reaches_all_that_depends_on_it(stat, measure, change):
    well, weak = (person("Bo", "college=fire, dagger 4", "dagger") for _ in range(2))
    weak.sheet.effects.append(Effect(name="Weak", modifier=Modifier(to=stat, amount=-4)))
    assert measure(weak) - measure(well) == change


def test_a_second_cast_in_a_pulse_needs_a_gm_or_quickness():
    mab, spark = adept("fire", "G-1", 0, fighting=True), Cast(spell="G-1")
    play(spark, mab, rolls=[46], round=1)
    assert ("one cast" in refused(spark, mab, round=1), list(casts(mab))) == (True, [])
    assert facts.ExtraAction in play(spark, mab, rolls=[46], round=1, by_gm=True)
    pure.afflict(mab, "Quickened").turn = GAME.turn()
    for _ in range(2):
        assert facts.ExtraAction not in play(spark, mab, rolls=[46], round=1)
    refused(spark, mab, round=1)


def test_an_item_casts_its_own_colleges_spell_at_its_makers_rank():
    mab, bo = adept("earth", "G-6", 2, "investment 2"), person("Bo")
    play(Invest(item="ruby", spell="healing"), mab, rolls=[1])
    mab.sheet.traits["healing"], bo.state.fatigue = 9, 10
    play(UseItem(item="ruby"), mab, bo, rolls=[46])
    assert pools(bo) == (15, 15)


def test_the_odds_of_a_spell_follow_its_table():
    odds = Cast(spell="S-6").odds(pure.table(GAME, adept("fire", "S-6", 10), person("Bo")))
    strength = d(100).map(lambda roll: (roll <= 50) + (roll <= 7) + (roll <= 2))
    expected = strength * (d(10) + 10) // (d(100) <= 35).if_else(2, 1)
    assert dict(odds.spread.items()) == pytest.approx(
        {amount: float(expected.probability(amount)) for amount in expected.outcomes()}
    )


def backfire(roll, *rolls, targets=(), **standing):
    mab = adept("fire", "S-2", 5, **standing)
    play(Cast(spell="S-2"), mab, *targets, rolls=[86, roll, *rolls])
    return mab


@pytest.mark.parametrize(
    ("roll", "times"), [(10, 1), (11, 2), (17, 2), (18, 3), (22, 3), (23, 4), (24, 4), (25, 5)]
)
def test_a_backfire_drains_a_multiple_of_the_cost(roll, times):
    assert pools(backfire(roll)) == (18 - 2 * times, 15)


@pytest.mark.parametrize(
    ("rolls", "caster", "target"),
    [
        ((26, 99, 4), 14, 20),
        ((36, 99, 4), 12, 20),
        ((46, 2, 99, 4), 18, 16),
        ((51, 1, 99, 4), 10, 20),
        ((56, 99, 4), 18, 18),
    ],
)
def test_a_backfire_sends_the_spell_astray(rolls, caster, target):
    bo = person("Bo")
    assert (backfire(*rolls, targets=[bo]).state.fatigue, bo.state.fatigue) == (caster, target)


def test_a_backfires_ailments():
    assert backfire(63, 2).has("blind").seconds == 6 * 7 * DAY
    assert (pools(backfire(76)), pools(backfire(86))) == ((18, 7), (10, 15))
    assert chance(play(Cast(spell="S-2"), backfire(91), rolls=[60])) == 55 - 2 - 10
    assert "remembers no magic" in refused(Cast(spell="S-2"), backfire(96, 3))
    sleepless = backfire(70, 1)
    sleepless.state.fatigue = 0
    GAME.health.rested(sleepless, Rest("night", 4, ()))
    assert sleepless.state.fatigue == 6


def test_without_the_injury_tables_a_backfire_is_only_a_number():
    mab = backfire(76, house={"injury-tables": False})
    assert (mab.effects, pools(mab)) == ([], (18, 15))
