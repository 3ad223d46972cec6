import pytest

from bot.rules.dnd.attack import Attack
from bot.rules.dnd.facts import Raged, Reacts
from bot.rules.dnd.gear import speed_terms
from bot.rules.dnd.magic import Cast
from bot.rules.dnd.roll import Roll
from bot.rules.dnd.use import Use
from bot.rules.terms import total
from tests.dnd import figures
from tests.dnd.figures import dealt, harm, hero, play, refused
from tests.dnd.table import begin_fight, damage_of, dice, make, next_round, upgrade, wounds


def test_a_rage_adds_damage_and_speed():
    hild = hero("class=barbarian, weaponry 2", "sword")
    assert figures.damage_of(hild, 5) == 1
    assert not play(Use(feature="rage"), hild)[Raged].may_answer_hit
    assert (figures.damage_of(hild, 5), total(speed_terms(hild))) == (3, 12)


@pytest.mark.parametrize(
    ("upgrades", "source", "taken"), [([], "energy", 2), (["Rage reduction"], "physical", 1)]
)
def test_a_rage_takes_damage_off(upgrades, source, taken):
    assert dealt(harm(hero("class=barbarian", upgrades=upgrades, raging=True), 3, source=source)) == taken


def test_a_rage_allows_only_moves_and_weaponry():
    hild = hero("class=barbarian, magic=themed", "sword", raging=True)
    assert "in a rage" in refused(Attack(weapon="unarmed"), hild, figures.dummy())
    for move in (Cast(spell="Gust"), Use(feature="dodge"), Roll(pool="int+medicine")):
        assert "in a rage" in refused(move, hild)
    play(Roll(pool="str+athletics"), hild, rolls=dice(1))


def test_players_learn_only_that_an_npc_reacts():
    played = play(Use(feature="rage"), hero("class=barbarian", npc=True, lethal=1))
    assert played[Raged].may_answer_hit
    assert [type(fact) for fact in played.public.facts] == [Reacts]


@pytest.mark.usefixtures("dummy")
async def test_one_rage_a_scene_and_leaving_takes_a_turn(server, gm, ann):
    await make(ann, "Hild", "class=barbarian, weaponry 2", "sword")
    await begin_fight(gm, "Hild", "Dummy")
    await ann("dnd use", feature="rage")
    assert "already raging" in await ann.refused("dnd use", feature="rage")
    assert await damage_of(gm, 5) == 3
    assert "already acted" in await ann.refused("dnd use", feature="calm")
    await next_round(gm)
    await ann("dnd use", feature="calm")
    assert "leaving the rage" in await ann.refused("dnd attack", target="Dummy")
    assert "already raged" in await ann.refused("dnd use", feature="rage")
    assert "Rage" not in (await ann("damage", target="Hild", amount="1")).buttons
    await ann("rest", period="scene")
    await ann("dnd use", feature="rage")
    assert server.sheet("Hild").state.raging


async def test_raging_at_a_felling_blow_keeps_a_barbarian_standing(server, ann, bob):
    await make(ann, "Hild", "class=barbarian")
    await upgrade(ann, "rage reduction")
    await ann("damage", target="Hild", amount="5", type="bashing", exact=True)
    hit = await ann("damage", target="Hild", amount="8")
    assert wounds(server, "Hild") == (0, 6, 1)
    await bob.click(hit, "Rage", refusal=True)
    await ann.click(hit, "Rage")
    assert wounds(server, "Hild") == (1, 6, 0)


@pytest.mark.usefixtures("dummy")
async def test_only_the_latest_hit_can_be_answered_and_only_until_the_next_turn(gm, ann):
    await make(ann, "Hild", "class=barbarian")
    await begin_fight(gm, "Dummy", "Hild")
    first = await gm("damage", target="Hild", amount="2")
    second = await gm("damage", target="Hild", amount="2")
    assert "have changed" in await ann.click(first, "Rage", refusal=True)
    await gm("init next")
    await ann.click(second, "Rage", refusal=True)


async def test_after_a_typed_rage_the_button_still_reduces_the_hit(server, ann):
    await make(ann, "Hild", "class=barbarian")
    hit = await ann("damage", target="Hild", amount="3")
    await ann("dnd use", feature="rage")
    await ann.click(hit, "Rage")
    assert wounds(server, "Hild") == (0, 2, 0)
    assert "Rage" not in hit.buttons
