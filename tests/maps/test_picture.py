"""The drawing itself."""

import io

import pytest
from PIL import Image, ImageChops

from bot.pictures.map_frame import frame
from bot.pictures.map_tokens import badges, readable
from bot.pictures.map_view import MapView, Token
from bot.pictures.maps import jpeg, picture
from bot.rules.ground import Ground, Terrain
from bot.rules.hexes import Facing, Hex
from cogs.ui.map_pictures import fingerprint

C3, D3 = Hex.named("C3"), Hex.named("D3")
ADA = Token("Ada", "Ad", C3, Facing.N, side=0, health=1)
FIELD = Ground.clear(6, 5)


def webp(size, mode="RGB"):
    saved = io.BytesIO()
    Image.radial_gradient("L").resize(size).convert(mode).save(saved, "WEBP")
    return saved.getvalue()


def in_black_and_white(view):
    """Only the hex C3, so that the key can't make the difference."""
    shown = frame(view)
    (x, y), radius = shown.centre(C3), shown.radius
    grey = picture(view).crop((x - radius, y - radius, x + radius, y + radius)).convert("L")
    return grey.point(lambda level: 255 * (level > 120)).tobytes()


def test_everything_on_a_hex_can_be_told_apart_without_colour():
    changes = [
        *({"facing": facing} for facing in Facing),
        *({"side": side} for side in range(1, 5)),
        *({flag: True} for flag in ("down", "has_the_turn", "hidden")),
        {"health": 0.7},
        {"conditions": ("stunned",)},
        {"conditions": ("prone",)},
        {"portrait": webp((30, 50), "RGBA")},
    ]
    views = [
        *(MapView(FIELD, (ADA._replace(**change),)) for change in changes),
        *(MapView(FIELD, (ADA,) * count) for count in range(2, 7)),
        *(MapView(FIELD.painted([C3], terrain)) for terrain in Terrain),
        *(MapView(FIELD, **{zone: frozenset([C3])}) for zone in ("reach", "further", "area")),
        MapView(FIELD, trail=(C3, D3)),
    ]
    assert len(set(map(in_black_and_white, views))) == len(views)


def test_a_picture_is_the_same_whatever_was_drawn_before():
    view = MapView(FIELD, (ADA,), webp((90, 40)), reach=frozenset(C3.neighbours()))
    first = jpeg(view)
    jpeg(MapView(Ground.clear(20, 16), (ADA._replace(side=1),), webp((40, 90))))
    assert jpeg(view._replace(reach=frozenset(reversed(C3.neighbours())))) == first


@pytest.mark.parametrize("size", [(1, 1), (1, 52), (52, 1), (52, 52)])
def test_a_background_of_any_shape_lies_under_a_map_of_any_shape(size):
    corner = Hex.at(size[0] - 1, size[1] - 1)
    view = MapView(Ground.clear(*size), (ADA._replace(hex=corner),))
    for shape in ((1, 1), (1600, 3)):
        assert ImageChops.difference(picture(view), picture(view._replace(background=webp(shape)))).getbbox()


@pytest.mark.parametrize("side", [10, 14, 16, 20, 24, 52])
def test_a_crowd_on_one_hex_shows_its_health_at_every_scale(side):
    well, hurt = (
        picture(MapView(Ground.clear(side, 3), (ADA._replace(health=health),) * 3, whole=True))
        for health in (1, 0.2)
    )
    assert ImageChops.difference(well, hurt).getbbox()


def test_a_large_map_is_cropped_to_whoever_has_the_turn_and_those_near():
    places = [Hex.named(name) for name in ("A1", "AT45", "AZ52")]
    tokens = tuple(ADA._replace(hex=place, has_the_turn=place == places[1]) for place in places)
    view = MapView(Ground.clear(52, 52), tokens)
    assert [place in frame(view).centres for place in places] == [False, True, True]
    assert len(frame(view).centres) == 12 * 12
    assert len(frame(view._replace(whole=True)).centres) == 52 * 52
    for zone in ("reach", "area"):
        assert C3 in frame(view._replace(**{zone: frozenset([C3])})).centres


def test_initials_that_the_font_lacks_become_a_number():
    tokens = [ADA._replace(initials=each) for each in ("Жу", "龍", "Ωμ", "ก1")]
    assert [token.initials for token in readable(tokens)] == ["Жу", "#2", "Ωμ", "#4"]


def test_no_two_conditions_share_a_badge():
    token = ADA._replace(conditions=("stunned", "slowed", "毒"))
    assert badges([token]) == {"slowed": "S", "stunned": "T", "毒": "1"}


def test_two_hexes_that_python_hashes_alike_are_different_pictures():
    one, other = (MapView(FIELD, reach=frozenset([Hex(4, r)])) for r in (-1, -2))
    assert fingerprint(one) != fingerprint(other)


def test_the_crop_does_not_part_foes_who_stand_together():
    foes = [ADA._replace(hex=Hex.named(place), side=1) for place in ("S16", "T16", "U16", "AN40")]
    ada = ADA._replace(hex=Hex.named("A1"), has_the_turn=True)
    shown = frame(MapView(Ground.clear(40, 40), (ada, *foes)))
    assert [shown.holds(each.hex) for each in (ada, *foes)] == [True, True, True, True, False]
