"""What the rules read from a map. A hex is 2 yards."""

import pytest

from bot.rules.dnd import GAME
from bot.rules.dnd.attack import Attack
from bot.rules.dnd.facts import Detected, Pooled
from bot.rules.dnd.magic import Cast
from bot.rules.dnd.moving import pace
from bot.rules.dnd.roll import Roll
from bot.rules.dnd.use import Use
from bot.rules.modifiers import Effect
from tests import pure
from tests.dnd.figures import dummy, hero, named
from tests.dnd.table import begin_fight, dice, make, wounds
from tests.maps.field import Field, walk, where

ARCHER = ("archery 3", "short bow")
"""7 dice, and a short range of 21 yards."""


def apart(actor, other, hexes, *more, **terrain):
    standing = {actor: "C1 s", other: f"C{1 + hexes} n", **dict(more)}
    return Field(GAME, standing, size=(6, 50), **terrain)


def foe(traits="", hidden=False):
    made = dummy(traits, npc=True)
    made.hidden = hidden
    return made


def bearing(figure, condition):
    entry = GAME.book.conditions.get(condition)
    modifiers = [dict(each) | {"amount": int(each.amount)} for each in entry.modifiers]
    figure.sheet.effects.append(Effect(name=entry.name, tags=entry.tags, modifiers=modifiers))
    return figure


def pool(field, move, actor, *targets):
    return next(each.terms for each in move.odds(field.table(actor, *targets)).facts if type(each) is Pooled)


def penalties(field, move, actor, *targets):
    return {name: value for name, value in named(pool(field, move, actor, *targets)).items() if value < 0}


@pytest.mark.parametrize(
    ("figure", "hexes"),
    [
        (hero(), (4, 9)),
        (hero(gear="medium armour"), (3, 7)),
        (hero(gear="heavy armour"), (2, 4)),
        (hero("class=barbarian", raging=True), (6, 12)),
        (hero("class=monk", upgrades=["Speed"]), (6, 12)),
        (hero("class=ranger"), (4, 9)),
        (bearing(hero("class=ranger"), "Natural terrain"), (6, 12)),
        (bearing(hero(), "Slowed"), (2, 4)),
        (bearing(hero(), "Entangled"), (0, 0)),
        (bearing(hero(), "Asleep"), (0, 0)),
        (bearing(hero(), "Prone"), (1, 4)),
        (pure.creature(GAME, "Wolf"), (7, 14)),
    ],
)
def test_pace_is_speed_with_an_action_and_twice_that_without(figure, hexes):
    assert pace(figure)[:2] == hexes


def test_a_run_takes_the_action_and_can_go_on():
    hild, other = hero("brawl 2"), foe()
    field = apart(hild, other, 10)
    for place in ("C7", "C10"):
        field.play(walk(place), hild)
    assert "on moving" in field.refused(Attack(), hild, other)


def test_the_prone_run_by_standing_up():
    hild = bearing(hero(), "Prone")
    field = apart(hild, foe(), 10)
    field.play(walk("C5"), hild)
    assert not hild.has("prone")
    assert "0 left" in field.refused(walk("C6"), hild)


def test_cover_is_left_behind():
    hild = bearing(hero(), "Partly concealed")
    apart(hild, foe(), 10).play(walk("C2"), hild)
    assert not hild.effects


def test_a_move_comes_before_the_action_or_after_it_but_not_both():
    hild, other = hero("brawl 2"), foe()
    field = apart(hild, other, 2)
    field.play(Attack(), hild, other, rolls=dice(2))
    assert "0 left" in field.refused(walk("C1"), hild)
    hild.spot.rest()
    assert pace(hild).free == 4
    field.play(Use(feature="dodge"), other)
    assert "4 left" in field.refused(walk("C8"), other)


@pytest.mark.parametrize(("manoeuvre", "reach"), [(None, 5), ("grapple", 5), ("charge", 10)])
def test_a_close_attack_walks_to_the_next_hex(manoeuvre, reach):
    hild, other, move = hero("brawl 2"), foe(), Attack(manoeuvre=manoeuvre)
    assert "hexes to get within reach" in apart(hild, other, reach + 1).refused(move, hild, other)
    apart(hild, other, reach).play(move, hild, other, rolls=dice(2))
    assert where(hild) == f"C{reach} s"


@pytest.mark.parametrize(
    ("hexes", "typed", "terms"),
    [
        (1, None, {"Defense": -2}),
        (10, None, {}),
        (11, None, {"medium range": -2}),
        (21, None, {"medium range": -2}),
        (22, None, {"long range": -4}),
        (11, "medium range", {"medium range": -2}),
        (22, "medium range", {"medium range": -2}),
        (1, "long range", {"long range": -4}),
    ],
)
def test_distance_gives_a_shot_its_band_unless_one_is_typed(hexes, typed, terms):
    hild, other = hero(*ARCHER), foe()
    assert penalties(apart(hild, other, hexes), Attack(manoeuvre=typed), hild, other) == terms


def test_a_throw_has_the_range_of_the_arm():
    """Strength 2, Dexterity 2 and Athletics 1, less Size 1: 4, 8 and 16 yards."""
    hild, other, throw = hero("athletics 1", "dagger"), foe(), Attack(thrown=True)
    assert penalties(apart(hild, other, 4), throw, hild, other) == {"medium range": -2, "Defense": -2}
    assert "takes 5 hexes" in apart(hild, other, 13).refused(throw, hild, other)


@pytest.mark.parametrize(
    ("condition", "typed", "lost"),
    [
        (None, None, 2),
        (None, "barely concealed", 1),
        ("Barely concealed", None, 2),
        ("Partly concealed", None, 2),
        ("Substantially concealed", None, 3),
    ],
)
def test_cover_counts_once(condition, typed, lost):
    hild, other = hero(*ARCHER), bearing(foe(), condition) if condition else foe()
    field = apart(hild, other, 6, cover="C6")
    assert list(penalties(field, Attack(manoeuvre=typed), hild, other).values()) == [-lost]


@pytest.mark.parametrize(
    ("hidden", "typed", "terms"),
    [(False, None, {"into melee": -2}), (False, "into melee", {"into melee": -2}), (True, None, {})],
)
def test_a_friend_in_sight_beside_the_target_is_in_the_way(hidden, typed, terms):
    hild, other, friend = hero(*ARCHER), foe(), hero(name="Friend")
    friend.hidden = hidden
    field = apart(hild, other, 6, (friend, "C8 n"))
    assert penalties(field, Attack(manoeuvre=typed), hild, other) == terms


def test_a_hidden_archers_range_is_a_secret():
    archer, hild = hero(*ARCHER, name="Archer", npc=True), hero()
    archer.hidden = True
    assert ("medium range", -2, True) in pool(apart(archer, hild, 11), Attack(), archer, hild)


@pytest.mark.parametrize(("hexes", "hidden", "lost"), [(10, False, [-2]), (11, False, []), (1, True, [])])
def test_the_aura_of_a_paladin_in_sight_reaches_20_yards(hexes, hidden, lost):
    hild = hero("evil")
    field = apart(hild, foe("class=paladin", hidden), hexes)
    assert list(penalties(field, Roll(pool="5"), hild).values()) == lost


@pytest.mark.parametrize(
    ("hexes", "hidden", "found"), [(10, False, (1, False)), (10, True, (0, True)), (11, True, (0, False))]
)
def test_detection_reaches_20_yards(hexes, hidden, found):
    hild = hero("class=paladin")
    detected = apart(hild, foe("evil", hidden), hexes).play(Use(feature="detect evil"), hild)[Detected]
    assert (len(detected.found), detected.unseen) == found


@pytest.mark.parametrize(
    ("move", "hexes", "rolls"),
    [
        (Use(feature="heal"), 1, []),
        (Cast(spell="Shocking Grasp"), 1, dice(4)),
        (Cast(spell="Magic Missile"), 20, dice(4)),
        (Cast(spell="Rain of Frogs"), 15, dice(4)),
    ],
)
def test_a_power_is_walked_into_range(move, hexes, rolls):
    hild, other = hero("class=paladin, magic=wizard", upgrades=["Healing"]), dummy(lethal=1)
    apart(hild, other, hexes + 2).play(move, hild, other, rolls=rolls)
    assert where(hild) == "C3 s"


def test_the_menu_leaves_out_what_the_map_decides():
    hild = hero(*ARCHER)

    def menu():
        return {offer.label.partition(" · ")[0] for offer in GAME.combat.manoeuvres(hild)}

    decided = {"Point blank", "Long range", "Into melee", "Partly concealed", "Take cover"}
    assert decided < menu()
    apart(hild, foe(), 5)
    assert "Aim" in menu()
    assert not decided & menu()


async def test_the_odds_a_shot_and_a_blast_read_the_map(server, gm):
    await make(gm, "Hild", "archery 3, magic=wizard", "short bow")
    await make(gm, "Orc", npc=True)
    await begin_fight(gm, "Hild", "Orc")
    await gm("map start")
    await gm("map place", character="Hild", hex="C1")
    await gm("map place", character="Orc", hex="C12")
    assert "medium range −2" in await gm("odds", roll="attack", character="Hild", target="Orc")
    assert "medium range −2" in await gm("dnd attack", character="Hild", target="Orc", rolls=dice(5))
    await gm("map place", character="Orc", hex="C3")
    shown = await gm("dnd cast", spell="Fireball", character="Hild", target="Orc")
    await gm.click(shown, "Go ahead", rolls=dice(4, 2))
    assert wounds(server, "Hild") == wounds(server, "Orc") == (0, 2, 0)
