import pytest

from bot.rules.common.track import Wounds
from bot.rules.dnd import GAME
from bot.rules.dnd.roll import Roll
from bot.rules.dnd.track import with_damage
from bot.rules.facts.shared import Stands
from tests.dnd.figures import dealt, harm, hero, marks, play
from tests.dnd.table import dice, make, wounds


@pytest.mark.parametrize(
    ("gear", "rolls", "taken"),
    [
        ("light armor", [10], 5),
        ("light armor", [9], 6),
        ("light armor, shield", [10], 4),
        ("light armor, shield", [1], 6),
        ("medium armour", [3, 10], 4),
        ("medium armour", [10, 10], 4),
        ("heavy armour", [2, 2, 10], 3),
        ("enchanted light armor", [2, 10], 5),
        ("enchanted heavy armor, enchanted shield", [2, 2, 2, 10], 1),
        ("enchanted shield", [], 6),
    ],
)
def test_armour_and_shields(gear, rolls, taken):
    hild = hero("", gear)
    assert dealt(harm(hild, 6, rolls=rolls)) == taken
    assert marks(hild) == (0, taken, 0)


def test_armour_never_heals():
    hild = hero("", "heavy armour", lethal=2)
    assert dealt(harm(hild, 1, rolls=[10, 2, 2])) == 0
    assert marks(hild) == (0, 2, 0)


@pytest.mark.parametrize("options", [{"source": "magic"}, {"source": "energy"}, {"exact": True}])
def test_what_passes_armour(options):
    assert dealt(harm(hero("", "heavy armour, shield"), 3, **options)) == 3


async def test_armour_meets_the_damage_command_unless_it_is_exact(server, ann):
    await make(ann, "Hild", "", "enchanted light armor", "shield")
    await ann("damage", target="Hild", amount="3", rolls=[2, 10])
    await ann("damage", target="Hild", amount="3", exact=True)
    assert wounds(server, "Hild") == (0, 4, 0)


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


@pytest.mark.parametrize(("bashing", "penalty"), [(4, 0), (5, -1), (6, -2), (7, -3)])
def test_the_last_three_boxes_cost_dice(bashing, penalty):
    played = play(Roll(pool="str"), hero("str 5", bashing=bashing), rolls=dice(5 + penalty))
    assert played.terms("pool").get("wounds", 0) == penalty


def test_from_passing_out_to_death():
    hild = hero()
    states = [
        (harm(hild, 7, type_)[Stands].word, GAME.health.is_down(hild))
        for type_ in ("bashing", "bashing", "lethal")
    ]
    assert states == [("May pass out", False), ("Dying", True), ("Dead", True)]


async def test_the_fallen_roll_only_plain_dice_and_the_dead_are_no_target(server, ann, bob):
    await make(ann, "Hild")
    await make(bob, "Odo")
    await ann("damage", target="Hild", amount="5")
    await ann("dnd roll", pool="str", rolls=dice(1))
    await ann("damage", target="Hild", amount="2")
    assert "dying" in await ann.refused("dnd roll", pool="str")
    await ann("dnd roll", pool="3", rolls=dice(3))
    await ann("damage", target="Hild", amount="7")
    assert "already dead" in await bob.refused("dnd attack", target="Hild")
    await ann("heal", target="Hild", amount="2")
    assert wounds(server, "Hild") == (0, 0, 5)


async def test_losing_health_boxes_drops_the_lightest_marks(server, ann):
    await make(ann, "Hild", "sta 4")
    await ann("damage", target="Hild", amount="5")
    await ann("damage", target="Hild", amount="4", type="bashing")
    await ann("sheet set", traits="sta 1")
    assert wounds(server, "Hild") == (1, 5, 0)
