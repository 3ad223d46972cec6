import math
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import RefusalError
from bot.play.mapping import typed
from bot.rules import sight
from bot.rules.ground import Ground, Spot, Terrain
from bot.rules.hexes import Facing, Hex
from bot.rules.routes import Going

SIDE = 8
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)
anywhere = st.builds(Hex.at, st.integers(0, 51), st.integers(0, 51))
nearby = st.builds(Hex.at, st.integers(0, SIDE - 1), st.integers(0, SIDE - 1))
rows = st.lists(st.sampled_from("....~+#"), min_size=SIDE, max_size=SIDE).map("".join)
grounds = st.builds(Ground, rows=st.lists(rows, min_size=SIDE, max_size=SIDE))
at = Hex.named


def test_every_second_column_sits_half_a_hex_lower():
    assert [str(at("C3").step(side)) for side in Facing] == ["C2", "D2", "D3", "C4", "B3", "B2"]
    assert [str(at("B3").step(side)) for side in Facing] == ["B2", "C3", "C4", "B4", "A4", "A3"]
    assert str(Hex.at(51, 51)) == "AZ52"


@seeded
@given(anywhere, anywhere)
def test_a_line_is_a_chain_of_neighbours_as_long_as_the_distance(start, end):
    assert at(str(start)) == start
    for lean in (1, -1) if start != end else ():
        chain = [start, *start.between(end, lean), end]
        assert len(chain) - 1 == start.distance(end)
        assert all(later in earlier.neighbours() for earlier, later in pairwise(chain))


@seeded
@given(anywhere, anywhere, st.sampled_from(Facing))
def test_the_side_toward_a_hex_is_within_thirty_degrees_of_it(start, end, facing):
    if start != end:
        (x, y), (end_x, end_y) = start.centre, end.centre
        bearing = math.degrees(math.atan2(end_x - x, y - end_y))
        side = 60 * Facing.N.sides_to(start.side_toward(end, facing))
        assert abs(math.remainder(bearing - side, 360)) <= 30.001


@seeded
@given(grounds, nearby, nearby)
def test_whoever_can_see_can_be_seen(ground, one, other):
    assert (sight.line(ground, one, other) == "blocked") == (sight.line(ground, other, one) == "blocked")


def costs_by_relaxing(going, start):
    """Slow, and plainly right."""
    price = {Terrain.CLEAR: 1, Terrain.COVER: 1, Terrain.ROUGH: 2}
    best, before = {start: 0}, None
    while best != before:
        before = dict(best)
        for here, spent in before.items():
            for step in here.neighbours() if here == start or here not in going.halts else ():
                if going.ground[step] in price and step not in going.barred:
                    cost = spent + price[going.ground[step]] + going.crowded.get(step, 0)
                    best[step] = min(cost, best.get(step, cost))
    return {place: cost for place, cost in best.items() if place == start or place not in going.crowded}


@seeded
@given(grounds, nearby, nearby, *[st.sets(nearby, max_size=5)] * 3, st.integers(0, 3))
def test_routes_are_the_cheapest_and_the_first_within_range_is_too(
    ground, start, aim, foes, friends, halts, within
):
    going = Going(ground, foes, dict.fromkeys(friends, 2), halts)
    expected = costs_by_relaxing(going, start)
    assert {route.end: route.cost for route in going.routes(start)} == expected
    found = (
        each.cost for each in going.routes(start, aim=aim, within=within) if each.end.distance(aim) <= within
    )
    near = [cost for place, cost in expected.items() if place.distance(aim) <= within]
    assert next(found, None) == min(near, default=None)


@pytest.mark.parametrize(
    ("attacker", "angle"),
    [("C2", "front"), ("D2", "front"), ("D3", "flank"), ("C4", "rear"), ("C8", "rear"), ("E3", "front")],
)
def test_an_attack_comes_through_the_side_that_faces_it(attacker, angle):
    spots = (Spot(hex=at(each), facing=Facing.N) for each in (attacker, "C3"))
    assert sight.sighting(Ground.clear(9, 9), *spots).angle == angle


@pytest.mark.parametrize(
    ("kind", "hexes", "end", "line"),
    [
        ("wall", "A3", "A5", "blocked"),
        ("wall", "B1", "C1", "cover"),
        ("cover", "A5", "A5", "cover"),
        ("cover", "A3", "A5", "cover"),
        ("cover", "A2", "A5", "clear"),
        ("cover", "A2", "A2", "clear"),
        ("rough", "A3", "A5", "clear"),
    ],
)
def test_what_stands_in_a_line_from_a1(kind, hexes, end, line):
    ground = Ground.clear(9, 9).painted([at(hexes)], Terrain(kind))
    assert sight.line(ground, at("A1"), at(end)) == line


def test_areas_have_their_shapes_and_stop_at_walls():
    ground = Ground.clear(9, 9)
    assert len(sight.Area(2).covers(ground, at("A1"), at("E5"))) == 19
    assert sight.Area(1, "aura").covers(ground, at("A1"), at("E5")) == {at("A1"), at("A2"), at("B1")}
    assert set(map(str, sight.Area(2, "cone").covers(ground, at("E5"), at("E1")))) == {"E4", "E3", "D3", "F3"}
    assert set(map(str, sight.Area(3, "line").covers(ground, at("E5"), at("E3")))) == {"E4", "E3", "E2"}
    assert at("E3") not in sight.Area(2).covers(ground.painted([at("E4")], Terrain.WALL), at("A1"), at("E5"))


@pytest.mark.parametrize("text", ["C4, D4-D5", "c4 d4 – d5", "c 4; D5-4.", "Ｃ４,D04:D5"])
def test_hexes_are_read_as_people_type_them(text):
    assert set(map(str, typed.places(Ground.clear(9, 9), text))) == {"C4", "D4", "D5"}


@pytest.mark.parametrize("text", ["", "J1", "A0", "A10", "C4 and", "4C", "A1-", "A1-Z9", "é1"])
def test_what_is_no_hex_of_the_map_is_refused(text):
    with pytest.raises(RefusalError):
        typed.places(Ground.clear(9, 9), text)


def test_facings_and_sizes_are_read_as_people_type_them():
    assert {typed.facing(each) for each in ("NE", "north-east", "North East")} == {Facing.NE}
    assert {typed.size(each) for each in ("16x12", "16 × 12", "16 by 12", "16X12")} == {(16, 12)}
