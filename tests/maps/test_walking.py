"""In Snowfight a throw reaches 3 hexes, and a figure goes its Speed, or twice that instead of throwing."""

from dataclasses import replace

import pytest

import bot.words.runs  # noqa: F401 (it registers the words for a run)
from bot.rules.aiming import route_into_range
from bot.rules.facts.movement import Walked
from bot.rules.facts.shared import Reached
from bot.rules.fight import autoplay
from bot.rules.fight.facts import Run
from bot.rules.hexes import Hex
from bot.rules.sight import FRONT, line
from bot.rules.walk import Walk
from bot.words.ground import terrain
from bot.words.telling import tell
from tests.example_game import SNOWFIGHT, Throw, Trick
from tests.maps.field import Field, where
from tests.pure import Script, figure

ZONED = replace(
    SNOWFIGHT,
    combat=replace(
        SNOWFIGHT.combat, movement=replace(SNOWFIGHT.combat.movement, zone=lambda _: FRONT, squeeze=2)
    ),
)


@pytest.fixture
def ada():
    return figure(SNOWFIGHT, "Ada", "speed 3")


@pytest.fixture
def yeti():
    return figure(SNOWFIGHT, "Yeti", npc=True)


def to(place, **options):
    return Walk(to=Hex.named(place), **options)


def test_an_attack_walks_no_further_than_it_must_and_faces_its_target(ada, yeti):
    played = Field(SNOWFIGHT, {ada: "C1 n", yeti: "C7 n"}).play(Throw(), ada, yeti, rolls=[1])
    assert (played[Walked].cost, where(ada)) == (3, "C4 s")


def test_too_far_is_refused_with_the_distance_but_only_noted_for_a_gm(ada, yeti):
    field = Field(SNOWFIGHT, {ada: "C1 s", yeti: "C8 n"})
    assert "takes 4 hexes" in field.refused(Throw(), ada, yeti)
    assert "takes 7 hexes" in field.refused(to("D7"), ada)
    assert field.play(Throw(), ada, yeti, rolls=[1], by_gm=True)[Walked].allowed == 3


def test_an_attack_that_is_refused_has_not_walked(ada, yeti):
    ada.state.snowballs = 0
    assert "snowballs" in Field(SNOWFIGHT, {ada: "C1 n", yeti: "C7 n"}).refused(Throw(), ada, yeti)


def test_movement_adds_up_over_a_round_and_a_run_takes_the_action(ada, yeti):
    field = Field(SNOWFIGHT, {ada: "C1 s", yeti: "K8 n"}, rough="C2")
    assert not field.play(to("C3"), ada)[Walked].ran
    assert not ada.turn.thrown
    assert field.play(to("C4"), ada)[Walked].ran
    assert ada.turn.thrown
    field.refused(to("C5"), ada)


def test_one_step_is_possible_however_rough(yeti):
    slow = figure(SNOWFIGHT, "Slow", "speed 1")
    assert not Field(SNOWFIGHT, {slow: "C1 s", yeti: "K8 n"}, rough="C2").play(to("C2"), slow)[Walked].ran


def test_a_wall_must_be_walked_round_to_throw_and_cover_is_a_term(ada, yeti):
    field = Field(SNOWFIGHT, {ada: "C1 s", yeti: "C4 n"}, wall="C3", cover="C4")
    played = field.play(Throw(), ada, yeti, rolls=[1])
    assert played[Walked].cost == 2
    assert played.terms("bonus")["cover"] == -2


def test_a_zone_ends_a_move_and_a_friend_costs_more_to_pass(ada, yeti):
    ben = figure(SNOWFIGHT, "Ben")
    field = Field(ZONED, {ada: "A1 s", ben: "A2 s", yeti: "B4 n"}, wall="B1-B2")
    assert "Ben is in A2" in field.refused(to("A2"), ada)
    walked = field.play(to("A4"), ada)[Walked]
    assert (walked.cost, walked.halted) == (5, True)
    assert "stop at a foe" in field.refused(to("A5"), ada)


@pytest.mark.parametrize(
    ("way", "yeti_at", "ends"),
    [
        ("close", "C5 n", "C4 s"),
        ("close", "C12 n", "C7 s"),
        ("behind", "C4 s", "C3 s"),
        ("behind", "C3 n", "B3 ne"),
    ],
)
def test_the_ways_that_need_no_typing(ada, yeti, way, yeti_at, ends):
    Field(SNOWFIGHT, {ada: "C1 n", yeti: yeti_at}, rough="D3").play(Walk(way=way), ada, yeti)
    assert where(ada) == ends


def test_backing_off_keeps_the_action(ada, yeti):
    Field(SNOWFIGHT, {ada: "H8 n", yeti: "H7 s"}).play(Walk(way="away"), ada)
    assert (ada.distance(yeti), ada.turn.thrown) == (4, False)


def test_the_hidden_and_the_fallen_are_in_nobodys_way(ada, yeti):
    lurker = figure(SNOWFIGHT, "Lurker", npc=True, hidden=True)
    yeti.state.chill = 6
    field = Field(ZONED, {ada: "C1 s", yeti: "C2 n", lurker: "C4 n"})
    walked = field.play(to("C4"), ada)[Walked]
    assert (walked.cost, walked.halted) == (3, False)
    assert field.play(to("C5"), lurker).public.facts == []


def test_a_tactic_closes_with_the_nearest_and_then_throws(ada, yeti):
    ben = figure(SNOWFIGHT, "Ben")
    combat = Field(SNOWFIGHT, {yeti: "C1 n", ben: "C20 n", ada: "C9 n"}).combat
    combat.state.auto = True
    assert (autoplay.step(combat).choice.targets, where(yeti)) == ([ada], "C5 s")
    assert autoplay.step(combat) is None
    for _ in range(3):
        combat.advance()
    combat.roll_die = Script([1])
    assert (autoplay.step(combat).choice.move, where(yeti)) == (Throw(), "C6 s")


def test_a_long_shot_finds_a_view_that_is_far_round_a_wall(ada, yeti):
    field = Field(SNOWFIGHT, {ada: "A1 s", yeti: "A30 n"}, size=(30, 30), wall="A28-Z28")
    battlefield = field.combat.battlefield
    route = route_into_range(battlefield, ada, [yeti.spot.hex], 100)
    assert line(battlefield.ground, route.end, yeti.spot.hex) != "blocked"
    assert route.end.distance(yeti.spot.hex) > 20


def test_refusals_name_who_is_out_of_reach_and_advise_only_what_can_be_done(ada, yeti):
    ben = figure(SNOWFIGHT, "Ben")
    walled = Field(SNOWFIGHT, {ada: "C1 s", ben: "C2 s", yeti: "C12 n"}, wall="A11-T11")
    assert "no clear shot at Yeti" in walled.refused(Throw(), ada, yeti)
    assert "Yeti is 11 hexes away" in walled.refused(Trick(trick="slush"), ada, ben, yeti)
    field = Field(ZONED, {ada: "C1 s", figure(SNOWFIGHT, "Wolf", npc=True): "C3 n", yeti: "C12 n"})
    assert "Close in" in field.refused(Throw(), ada, yeti)
    field.play(to("C2"), ada)
    assert "Wait a turn" in field.refused(Throw(), ada, yeti)


def test_terrain_is_told_in_blocks_and_cut_short(ada):
    def told(**painted):
        return terrain(Field(SNOWFIGHT, {ada: "T20 n"}, **painted).combat.state.ground)

    assert told() == ""
    assert told(wall="C6-N6, C7-C9", rough="A1-B2, F4") == "Walls: C6-N6, C7-C9. Rough: A1-B2, F4."
    assert told(cover=" ".join(f"A{row}" for row in range(1, 20, 2))).endswith("A13, A15 and more.")


def test_a_run_of_npcs_names_a_walker_once(ada, yeti):
    walked = Field(SNOWFIGHT, {yeti: "C1 s", ada: "C9 n"}).play(to("C2"), yeti).facts
    card = tell([Run(None, [Reached(yeti.who, walked)] * 2)])
    assert card.lines[0].count("Yeti") == 1
