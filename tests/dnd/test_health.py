import pytest

from bot.rules.common.track import Wounds
from bot.rules.dnd.character import with_damage
from tests.dnd.table import dice, make, wounds


@pytest.mark.parametrize(
    ("gear", "rolls", "taken"),
    [
        (["light armor"], [10], 5),
        (["light armor"], [9], 6),
        (["light armor", "shield"], [10], 4),
        (["light armor", "shield"], [1], 6),
        (["medium armour"], [3, 10], 4),
        (["medium armour"], [10, 10], 4),
        (["heavy armour"], [2, 2, 10], 3),
        (["enchanted light armor"], [2, 10], 5),
        (["enchanted heavy armor", "enchanted shield"], [2, 2, 2, 10], 1),
        (["enchanted shield"], [], 6),
    ],
)
async def test_armour_and_shields(server, ann, gear, rolls, taken):
    await make(ann, "Hild", "", *gear)
    assert (await ann("damage", target="Hild", amount="6", rolls=rolls)).title == f"{taken} lethal"
    assert wounds(server, "Hild") == (0, taken, 0)


async def test_armour_never_heals(server, ann):
    await make(ann, "Hild", "", "heavy armour")
    assert (await ann("damage", target="Hild", amount="1", rolls=[10, 2, 2])).title == "No damage"
    assert wounds(server, "Hild") == (0, 0, 0)


@pytest.mark.parametrize("options", [{"source": "magic"}, {"source": "energy"}, {"exact": True}])
async def test_what_passes_armour(ann, options):
    await make(ann, "Hild", "", "heavy armour", "shield")
    assert (await ann("damage", target="Hild", amount="3", **options)).title == "3 lethal"


@pytest.mark.parametrize(
    ("before", "amount", "type_", "after"),
    [
        ((2, 0, 0), 3, "lethal", (2, 3, 0)),
        ((7, 0, 0), 2, "lethal", (5, 2, 0)),
        ((6, 0, 0), 3, "bashing", (5, 2, 0)),
        ((1, 6, 0), 1, "aggravated", (0, 6, 1)),
        ((0, 7, 0), 1, "bashing", (0, 6, 1)),
        ((1, 6, 0), 3, "lethal", (0, 5, 2)),
        ((0, 0, 0), 1000, "bashing", (0, 0, 7)),
    ],
)
def test_a_full_track_pushes_out_or_worsens_the_lightest_mark(before, amount, type_, after):
    marked = with_damage(Wounds(bashing=before[0], lethal=before[1], aggravated=before[2]), 7, amount, type_)
    assert (marked.bashing, marked.lethal, marked.aggravated) == after


async def test_the_last_three_boxes_cost_dice(ann):
    await make(ann, "Hild", "str 5")
    await ann("damage", target="Hild", amount="3", type="bashing")
    for pool in (5, 4, 3, 2):
        await ann("damage", target="Hild", amount="1", type="bashing")
        assert f"Pool {pool}" in await ann("dnd roll", pool="str", rolls=dice(pool))


async def test_from_passing_out_to_death(ann, bob):
    await make(ann, "Hild")
    await make(bob, "Odo")
    assert "May pass out" in await ann("damage", target="Hild", amount="7", type="bashing")
    assert "Dying" in await ann("damage", target="Hild", amount="7", type="bashing")
    assert "dying" in await ann.refused("dnd roll", pool="str")
    assert "wounds" not in await ann("dnd roll", pool="3", rolls=dice(3))
    assert "Dead" in await ann("damage", target="Hild", amount="7")
    assert "already dead" in await bob.refused("dnd attack", target="Hild")
    assert (await ann("heal", target="Hild", amount="2")).title == "Healed 2 aggravated"


async def test_losing_health_boxes_drops_the_lightest_marks(server, ann):
    await make(ann, "Hild", "sta 4")
    await ann("damage", target="Hild", amount="5")
    await ann("damage", target="Hild", amount="4", type="bashing")
    await ann("sheet set", traits="sta 1")
    assert wounds(server, "Hild") == (1, 5, 0)
