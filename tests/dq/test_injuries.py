"""A roll of 1 may be grievous, and the second D100 picks the injury."""

import pytest

from bot.rules.dq import GAME, facts
from bot.rules.dq.attack import Attack
from bot.rules.dq.book import read_book
from bot.rules.dq.character import is_dead, movement, rating
from bot.rules.dq.cures import Treat
from bot.rules.dq.stance import TakeStance
from bot.rules.moves import Table
from tests.dq.table import begin_fight, held, make, next_pulse, person, play, pools, refused, taken
from tests.pure import afflict, borne

BOOK = read_book()


def weapon_for(roll):
    return "dagger" if roll <= 20 else "broadsword" if roll <= 80 else "flail"


def injure(victim, roll, *more, **setting):
    attacker = person("Ada", "", weapon_for(roll))
    return play(Attack(), attacker, victim, rolls=[1, roll, 1, *more], **setting)


@pytest.mark.parametrize("roll", [injury.rolls[1] for injury in BOOK.injuries])
def test_every_injury_leaves_its_mark(roll):
    ada, bo, dice = person("Ada", "", weapon_for(roll)), person("Bo", "en 30"), iter([1, roll])
    Table(GAME.health, ada.house, lambda _: next(dice, 5), ada, bo).play(Attack())
    assert bo.effects or is_dead(bo)


def test_the_injuries_cover_every_roll_once():
    assert [roll for each in BOOK.injuries for roll in range(each.rolls[0], each.rolls[1] + 1)] == [
        *range(1, 101)
    ]


def test_an_injury_adds_damage_changes_stats_tears_armour_and_tests_the_grip():
    bo = person("Bo", "en 20", "mace, leather")
    assert taken(injure(bo, 75, 46)) == (0, 1 + 4 + 5)
    assert (rating(bo, "md"), rating(bo, "ag"), bo.has("crushed ribs").seconds) == (12, 12, 120 * 86_400)
    assert (held(bo.sheet), bo.sheet.gear[1].stats["protection"]) == (["Leather"], 1)


def test_with_the_tables_off_only_the_number_is_given():
    bo = person("Bo", "", "mace", house={"injury-tables": False})
    hit = injure(bo, 75)
    assert (taken(hit), borne(bo.sheet), hit[facts.GrievouslyInjured].name) == ((0, 5), [], "")


@pytest.mark.parametrize(("die", "effects"), [(1, []), (5, ["Lost Left Eye"]), (6, ["Lost Right Eye"])])
def test_an_eye_goes_by_a_d10(die, effects):
    bo = person("Bo")
    injure(bo, 13, die)
    assert (borne(bo.sheet), is_dead(bo)) == (effects, die == 1)


def test_a_crippled_arm_leaves_the_off_hand():
    bo = person("Bo", "en 25", "dagger, great axe")
    injure(bo, 53, 1)
    assert "Crippled Main Arm" in refused(Attack(weapon="great axe"), bo, person("Cy"))
    terms = play(Attack(weapon="dagger"), bo, person("Cy"), rolls=[98])[facts.Chance].terms
    assert (sum(term.value for term in terms), bo.sheet.gear[0].place) == (40 - 15 - 20, "off hand")


def test_a_broken_hip_keeps_its_victim_down_until_the_bone_is_repaired():
    bo = person("Bo", "en 30")
    injure(bo, 90)
    assert (movement(bo), "Broken Right Hip" in refused(TakeStance(stance="standing"), bo)) == (0, True)
    play(Treat(cure="repair bones"), person("Doc", "healer 6"), bo)
    assert movement(bo) == 5


def test_a_blow_and_its_injury_wait_for_one_apply():
    bo = person("Bo")
    [question] = injure(bo, 44, may_wound=lambda _: False).questions
    assert (bo.state.endurance, borne(bo.sheet)) == (15, [])
    play(question.answers[0].move, bo)
    assert (bo.state.endurance, borne(bo.sheet)) == (8, ["Heavy Blood Loss"])


@pytest.mark.parametrize(("grip", "kept"), [(45, ["Mace"]), (46, [])])
def test_a_server_can_have_a_stun_test_the_grip(grip, kept):
    ada, bo = person("Ada", "", "broadsword", house={"stun-drops": True}), person("Bo", "", "mace")
    play(Attack(), ada, bo, rolls=[40, 2, grip])
    assert held(bo.sheet) == kept


def test_a_healer_stops_only_the_bleeding_that_the_rank_allows():
    bo, doc = afflict(afflict(person("Bo"), "Bleeding"), "Bleeding Gut"), person("Doc", "healer 1")
    play(Treat(cure="stop bleeding"), doc, bo)
    assert borne(bo.sheet) == ["Bleeding Gut"]
    assert "Healer 2" in refused(Treat(cure="stop bleeding"), doc, bo)
    assert "Healer 3" in refused(Treat(cure="heal wounds"), doc, bo)
    assert "nothing" in refused(Treat(cure="cure disease"), doc, bo)


@pytest.mark.parametrize(("roll", "left"), [(35, []), (36, ["Infected"])])
def test_a_cure_with_a_chance_costs_its_fatigue_either_way(roll, left):
    bo, doc = afflict(person("Bo"), "Infected"), person("Doc", "healer 2")
    play(Treat(cure="cure disease"), doc, bo, rolls=[roll])
    assert (borne(bo.sheet), doc.state.fatigue) == (left, 19)


def test_fatigue_is_transferred_and_the_dead_are_raised():
    bo, doc = person("Bo"), person("Doc", "healer 8")
    bo.state.fatigue = 10
    play(Treat(cure="transfer fatigue", amount=4), doc, bo)
    assert (bo.state.fatigue, doc.state.fatigue) == (14, 13)
    assert "for the dead" in refused(Treat(cure="resurrect"), doc, bo)
    bo.state.endurance = 0
    play(Treat(cure="resurrect"), doc, bo, rolls=[64 + 15])
    assert (bo.state.endurance, bo.rating("en")) == (1, 14)
    assert "takes 6 FT" in refused(Treat(cure="transfer fatigue", amount=3), doc, bo)


async def test_a_wound_bleeds_each_pulse_until_a_healer_stops_it(server, gm, ann, bob):
    await make(ann, "Ada", "ag 20, healer 3", "dagger")
    await make(bob, "Bo")
    await begin_fight(gm, ann, bob)
    await gm("dq attack", character="Ada", target="Bo", modifier=20, rolls=[1, 5, 2])
    turn = await next_pulse(gm)
    assert pools(server, "Bo") == (20, 15 - 2 - 1 - 1)
    assert "too long" in await ann.refused("dq cure", cure="heal wounds", target="Bo")
    patients = await ann.choose(await ann.click(turn, "Manoeuvres"), "Stop Bleeding")
    await ann.choose(patients, next(label for label in patients.options if label.startswith("Bo")))
    assert borne(server.sheet("Bo")) == []
    await gm("init end")
    await gm("dq cure", character="Ada", cure="heal wounds", target="Bo", rolls=[5])
    assert (pools(server, "Bo"), pools(server, "Ada")) == ((20, 14), (17, 15))
