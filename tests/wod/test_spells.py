"""What spells do, on the rules alone. The caster has Arete 5, and Kyla has dodge 6 and lethal soak 3."""

import pytest

from bot.rules.facts.effects import Immune
from bot.rules.facts.shared import AwaitsApply, Counted, Damaged, Missed
from bot.rules.health import Rest
from bot.rules.wod import GAME
from bot.rules.wod.attack import Attack
from bot.rules.wod.character import soak
from bot.rules.wod.facts import Casts, Countered, Discharged, GainedParadox, Gathered, PoolRolled, Shaped
from bot.rules.wod.magic import Cast
from bot.rules.wod.paradox import Backlash
from bot.rules.wod.roll import Roll
from tests import pure
from tests.pure import borne
from tests.wod.rules import answer, archmage, figure, kyla, offered, play, refused, selena
from tests.wod.table import dice

BOLT = Cast(spheres="forces 3", effect="damage")


@pytest.mark.parametrize(
    ("successes", "strength", "reached", "lasts"),
    [(5, 2, 2, "scene"), (4, 1, 2, "scene"), (3, 1, 1, "scene"), (2, 1, 1, "turn")],
)
def test_successes_buy_time_then_targets_then_strength(successes, strength, reached, lasts):
    targets = [figure("Ada"), figure("Ben")]
    ward = Cast(spheres="matter 2", effect="ward", lasts="scene", needed=2)
    played = play(ward, archmage(), *targets, rolls=dice(5, successes))
    assert (played[Shaped].strength, played[Shaped].lasts) == (strength, lasts)
    wards = [[term.value for term in soak(each, "aggravated")] for each in targets]
    assert wards == [[strength], [strength] if reached == 2 else []]


@pytest.mark.parametrize(("spheres", "pool"), [("matter 3", 6), ("forces 3", 8)])
def test_damage_is_two_dice_a_point_and_two_more_with_forces(spheres, pool):
    cast = play(Cast(spheres=spheres, effect="damage"), archmage(), kyla(), rolls=dice(5, 3))
    assert list(offered(cast)) == ["Dodge", "Dodge with Willpower", "Take it"]
    assert answer(cast, "Take it", dice(pool - 3, 2))[Damaged].amounts == {"lethal": 2}


def test_a_dodge_takes_strength_away():
    cast = play(BOLT, archmage(), kyla(), rolls=dice(5, 3))
    assert answer(cast, "Dodge", dice(6, 2) + dice(1, 1))[Damaged].amounts == {"lethal": 1}
    assert Missed in answer(cast, "Dodge", dice(6, 3))


def test_the_switch_makes_a_spells_dice_levels_but_not_a_knifes():
    house = {"magic-levels": True}
    cast = play(BOLT, archmage(house=house), kyla(house=house), rolls=dice(5, 2))
    assert answer(cast, "Take it")[Damaged].amounts == {"lethal": 3}
    stab = play(Attack(), selena(house=house), kyla(house=house), rolls=dice(7, 3))
    assert answer(stab, "Take it", dice(3, 1))[Damaged].amounts == {"lethal": 1}


def test_mind_alone_is_bashing_past_armour_and_resisted_by_willpower():
    headache, target = Cast(spheres="mind 3", effect="damage"), kyla(gear="riot gear")
    played = play(headache, archmage(), target, rolls=dice(5, 4) + dice(3, 1) + dice(2, 2))
    assert (played.terms("soak"), played[Damaged].amounts) == ({"Stamina": 4}, {"bashing": 2})
    assert Damaged not in play(headache, archmage(), kyla(), rolls=dice(5, 2) + dice(3, 2))


def test_prime_and_a_point_of_quintessence_make_it_aggravated():
    caster, lance = archmage(), Cast(spheres="matter 3, prime 2", effect="damage", aggravated=True)
    cast = play(lance, caster, kyla(), rolls=dice(5, 1))
    assert answer(cast, "Take it", dice(2, 2))[Damaged].amounts == {"aggravated": 2}
    assert caster.state.quintessence == 4
    assert "Prime 2" in refused(BOLT.model_copy(update={"aggravated": True}), caster, kyla())
    caster.state.quintessence = 0
    assert "0 Quintessence left" in refused(lance, caster, kyla())


@pytest.mark.parametrize(("vulgarity", "left"), [("coincidental", 3), ("vulgar", 1)])
def test_healing_clears_two_a_point_and_aggravated_only_if_vulgar(vulgarity, left):
    patient = kyla()
    patient.state.bashing, patient.state.lethal, patient.state.aggravated = 1, 1, 3
    play(Cast(spheres="life 3", effect="heal", vulgarity=vulgarity), archmage(), patient, rolls=dice(5, 2))
    assert patient.state.worst_first() == {"aggravated": left}


def test_a_boost_and_a_hindrance_are_dice_and_a_turn_is_one_move_outside_a_fight():
    caster, target = archmage(), kyla()
    play(Cast(spheres="entropy 2", effect="boost", lasts="day"), caster, target, rolls=dice(5, 5))
    play(Cast(spheres="entropy 2", effect="hinder"), caster, target, rolls=dice(5, 1))
    assert play(Roll(pool="4"), target, rolls=dice(6)).terms("pool") == {"": 4, "Boost": 3, "Hindrance": -1}
    assert [(effect.name, effect.seconds) for effect in target.effects] == [("Boost", 86_400)]


def test_a_spell_for_another_waits_for_apply_where_the_caster_has_no_say():
    ward, target = Cast(spheres="matter 2", effect="ward"), kyla()
    played = play(ward, archmage(), target, rolls=dice(5, 1), may_wound=lambda _: False)
    assert (AwaitsApply in played, borne(target)) == (True, [])


def test_a_fire_ward_stops_a_fireball():
    target = kyla()
    play(Cast(spheres="cold shoulder"), archmage(), target, rolls=dice(5, 2))
    cast = play(Cast(spheres="FIREBALL"), archmage(), target, rolls=dice(5, 3))
    assert (cast[GainedParadox].amount, Immune in answer(cast, "Take it"), target.state.marked) == (
        3,
        True,
        0,
    )


def test_a_mage_with_every_sphere_used_is_offered_a_counter():
    rival = kyla("kind=mage, arete 3, forces 1", fighting=True)
    assert "Counter" not in offered(
        play(Cast(spheres="fireball"), figure("A", "arete 3, forces 3, prime 2"), rival, rolls=dice(3, 1))
    )
    cast = play(BOLT, archmage(), rival, rolls=dice(5, 3), round=1)
    countered = answer(cast, "Counter", [8, 8, 7, 8], round=1)
    assert (countered[PoolRolled].difficulty, rival.state.lethal, rival.turn.left) == (8, 1, 0)


def test_a_counter_cast_ahead_weakens_the_next_spell_of_its_spheres():
    counter, rival = Cast(spheres="forces 1", effect="counter"), archmage()
    play(counter, archmage(), rival, rolls=[8, 8, 7, 7, 7])
    assert Countered not in play(Cast(spheres="forces 1, mind 1"), rival, rolls=dice(5, 3))
    play(counter, archmage(), rival, rolls=[8, 8, 7, 7, 7])
    assert play(Cast(spheres="forces 3"), rival, rolls=dice(5, 3))[Counted].successes == 1
    assert borne(rival) == []


def test_a_ritual_gathers_successes_and_pays_paradox_once():
    caster, target = archmage(), kyla()
    ritual = Cast(spheres="matter 2", effect="ward", lasts="story", vulgarity="vulgar", ritual=6)
    first = play(ritual, caster, target, rolls=dice(5, 4))
    assert (first[Gathered].successes, caster.state.paradox, borne(target)) == (4, 0, [])
    last = answer(first, "Continue the ritual", dice(5, 3))
    assert (last[Shaped].strength, caster.state.paradox, caster.state.ritual) == (4, 2, None)
    assert (target.effects[0].seconds, target.effects[0].until, target.effects[0].rounds) == (None,) * 3


def test_a_botch_or_another_spell_ends_a_ritual():
    caster, ritual = archmage(), Cast(spheres="time 2", ritual=6)
    play(ritual, caster, rolls=dice(5, 4))
    play(Cast(spheres="life 1"), caster, rolls=dice(5))
    assert play(ritual, caster, rolls=dice(5, 4))[Gathered].successes == 4
    botched = play(ritual, caster, rolls=[1, *dice(4)])
    assert (caster.state.ritual, caster.state.paradox, list(offered(botched))) == (None, 2, ["Backlash"])


@pytest.mark.parametrize(("held", "offers"), [(1, 0), (2, 1)])
def test_backlash_is_offered_from_five_paradox(held, offers):
    cast = play(Cast(spheres="forces 3", vulgarity="vulgar"), archmage(f"paradox {held}"), rolls=dice(5, 1))
    assert [question.answers[0].gm_only for question in cast.questions] == [True] * offers


@pytest.mark.parametrize(
    ("discharged", "wounds"),
    [(0, {}), (7, {"bashing": 7}), (11, {"lethal": 1}), (17, {"lethal": 7}), (22, {"aggravated": 2})],
)
def test_backlash_discharges_a_point_a_success_and_nothing_soaks_it(discharged, wounds):
    caster = archmage(gear="riot gear")
    caster.state.paradox = 25
    played = play(Backlash(), caster, rolls=dice(25, discharged))
    assert (played[Discharged].left, caster.state.worst_first()) == (25 - discharged, wounds)


def test_a_point_of_paradox_fades_each_week():
    caster, held = archmage("paradox 3"), []
    for _ in range(14):
        GAME.health.rested(caster, Rest("night", None, []))
        held.append(caster.state.paradox)
    assert held == [3] * 6 + [2] * 7 + [1]


def test_spells_that_cannot_work_are_refused():
    caster, dead = archmage(), kyla()
    dead.state.lethal, dead.state.dead = 7, True
    for cast, targets, cause in [
        (BOLT, [], "needs a target"),
        (Cast(spheres="life 3", effect="heal"), [dead], "already dead"),
        (Cast(spheres="life 2", effect="heal"), [kyla()], "Life 3"),
        (Cast(spheres="forces 3", effect="heal"), [], "Life 2"),
        (Cast(spheres="forces 3", effect="damage", lasts="day"), [kyla()], "Leave out lasts"),
        (Cast(spheres="forces 1", effect="counter", quintessence=1), [kyla()], "can't ease"),
        (Cast(spheres="searing lance"), [kyla(), kyla()], "1 target"),
        (Cast(spheres="firebal"), [kyla()], "Did you mean Fireball"),
    ]:
        assert cause in refused(cast, caster, *targets)


def test_a_narrated_spell_keeps_its_target_and_an_npcs_rote_is_secret():
    target = kyla()
    assert play(Cast(spheres="mind 2"), archmage(), target, rolls=dice(5, 1))[Casts].targets == [target.who]
    assert (
        play(Cast(spheres="arc flash"), archmage(npc=True), target, rolls=dice(5)).public[Casts].rote is None
    )


def test_the_odds_of_a_spell_come_from_its_steps():
    """One die has k successes with chance 0.36 × 0.1^(k − 1), and Kyla soaks 3 of the 2k levels."""
    house = {"magic-levels": True}
    caster, target = figure("Ada", "arete 1, matter 3", house=house), kyla(house=house)
    target.state.orders = "take"
    odds = Cast(spheres="matter 3", effect="damage").odds(pure.table(GAME, caster, target))
    assert dict(odds.spread.items()[:3]) == pytest.approx({0: 0.96, 1: 0.036, 3: 0.0036})
    assert odds.chances["Drop"] == pytest.approx(0.4 * 0.1**4, rel=1e-3)


def test_an_opposed_cast_pays_its_costs_and_lands_nothing():
    caster = archmage("paradox 4")
    played = play(Cast(spheres="fireball"), caster, rolls=[7, 7, 6, 6, 6], contested=True)
    assert (played[Counted].result.margin, caster.state.paradox, played.questions) == (2, 7, [])
