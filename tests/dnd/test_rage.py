import pytest

from tests.dnd.table import begin_fight, damage_of, dice, make, next_round, upgrade, wounds

pytestmark = pytest.mark.usefixtures("dummy")


async def test_rage(gm, ann):
    await make(ann, "Hild", "class=barbarian, weaponry 2, magic=themed", "sword")
    assert await damage_of(gm, 5) == 1
    await ann("dnd use", feature="rage")
    assert await damage_of(gm, 5) == 3
    assert "Speed 12" in await ann("sheet show")
    assert (await ann("damage", target="Hild", amount="3", source="energy")).title == "2 lethal"
    await upgrade(ann, "rage reduction")
    assert (await ann("damage", target="Hild", amount="3")).title == "1 lethal"
    assert "in a rage" in await ann.refused("dnd attack", target="Dummy", weapon="unarmed")
    assert "in a rage" in await ann.refused("dnd cast", spell="Gust")
    assert "in a rage" in await ann.refused("dnd use", feature="dodge")
    assert "in a rage" in await ann.refused("dnd roll", pool="int+medicine")
    await ann("dnd roll", pool="str+athletics", rolls=dice(1))


async def test_one_rage_a_scene_and_leaving_takes_a_turn(gm, ann):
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
    assert (await ann("dnd use", feature="rage")).title == "Rage"


async def test_raging_at_a_felling_blow_keeps_a_barbarian_standing(server, ann, bob):
    await make(ann, "Hild", "class=barbarian")
    await upgrade(ann, "rage reduction")
    await ann("damage", target="Hild", amount="5", type="bashing", exact=True)
    hit = await ann("damage", target="Hild", amount="8")
    assert wounds(server, "Hild") == (0, 6, 1)
    await bob.click(hit, "Rage", refusal=True)
    await ann.click(hit, "Rage")
    assert wounds(server, "Hild") == (1, 6, 0)


async def test_only_the_latest_hit_can_be_answered_and_only_until_the_next_turn(gm, ann):
    await make(ann, "Hild", "class=barbarian")
    await begin_fight(gm, "Dummy", "Hild")
    first = await gm("damage", target="Hild", amount="2")
    second = await gm("damage", target="Hild", amount="2")
    assert "have changed" in await ann.click(first, "Rage", refusal=True)
    await gm("init next")
    await ann.click(second, "Rage", refusal=True)


async def test_a_typed_rage_points_to_the_button_which_still_reduces_the_hit(server, ann):
    await make(ann, "Hild", "class=barbarian")
    hit = await ann("damage", target="Hild", amount="3")
    assert "Press Rage under that hit" in await ann("dnd use", feature="rage")
    await ann.click(hit, "Rage")
    assert wounds(server, "Hild") == (0, 2, 0)
    assert "Rage" not in hit.buttons
