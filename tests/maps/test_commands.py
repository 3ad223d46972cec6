import json
from threading import current_thread

import pytest

from bot.rules.fight import autoplay
from tests.example_game import SNOWFIGHT
from tests.harness import components


@pytest.fixture
def bot_options():
    return {"games": (SNOWFIGHT,)}


@pytest.fixture
async def ready(gm, ann, bob):
    await ann("sheet new", name="Ada", game="snow", traits="aim 3, speed 3")
    await bob("sheet new", name="Ben", game="snow")
    await gm("init start", game="snow")
    await gm("init join", character="Ada", initiative=9)
    await gm("init join", character="Ben", initiative=8)
    await gm("init add", name="Yeti", count=2, initiative=1, share_turn=True)


@pytest.fixture
async def turn(ready, gm):
    """Ada's, at C2 with Ben at C1. The yetis are at C8 and C9."""
    await gm("map start", size="12x12")
    for name, place in {"Ada": "C2", "Ben": "C1", "Yeti 1": "C8", "Yeti 2": "C9"}.items():
        await gm("map place", character=name, hex=place, facing="n")
    return await gm("init next")


async def test_a_map_sets_the_sides_eight_rows_apart_and_latecomers_with_their_own(ready, gm, ann):
    await ann.refused("map start")
    await gm("map start")
    await gm("init add", name="Wolf", initiative=2)
    seen = await ann("map show")
    assert seen.private
    for line in ("Ada: I10, facing N", "Ben: H10, facing N", "Yeti 1: I2, facing S", "Wolf: J2, facing S"):
        assert line in seen


async def test_choosing_a_target_walks_there_and_undo_walks_back(server, turn, ann):
    menu = await ann.click(turn, "Throw")
    assert "takes 4 hexes" in await ann.choose(menu, "Yeti 2 · Warm · 7 hexes", refusal=True)
    thrown = await ann.choose(menu, "Yeti 1 · Warm · 6 hexes", rolls=[1])
    assert "C2 → C5" in thrown
    await server.restart()
    assert "Ada: C5, facing S" in await ann("map show")
    await ann("undo")
    assert "Ada: C2, facing N" in await ann("map show")


async def test_a_turn_is_moved_by_menus_and_a_run_passes_it(turn, ann, bob):
    assert not (await bob.click(turn, "Map")).options
    turned = await ann.choose(await ann.click(turn, "Map"), "Face SE ↘")
    assert turned.public.title == "Ada turns to face SE"
    panel = await ann.click(turned.public, "Map")
    assert panel.title == "Ada can move 3 hexes, or 6 with an action"
    closed = await ann.choose(panel, "Yeti 1 · Warm · 6 hexes")
    assert "C2 → C7" in closed
    assert "Ben's turn" in closed


async def test_move_takes_a_hex_or_a_name_and_a_gm_may_go_too_far(turn, gm, ann, bob):
    assert (await ann("move", to="c 4", facing="north-west")).title == "Ada moves to C4"
    assert "takes 9 hexes" in await ann.refused("move", to="L4")
    assert "A1 to L12" in await ann.refused("move", to="Z4")
    await bob.refused("move", to="C3", character="Ada")
    assert (await bob("move", to="ada")).title == "Ben moves to C3"
    assert "too far: Ada had 4 left" in await gm("move", to="L4", character="Ada")


async def test_an_area_shows_who_is_in_it_before_anything_is_rolled(server, turn, gm, ann):
    await gm("map place", character="Ben", hex="C7")
    assert "reaches 6" in await ann.refused("roll", dice="slush", target="C9")
    aimed = await ann("roll", dice="slush", target="C8")
    assert aimed.title == "It would catch Yeti 1, Yeti 2 and Ben"
    assert not server.sheet("Ben").effects
    server.dice.fallback = lambda _: 1
    assert "End turn" in (await ann.click(aimed, "Go ahead")).buttons
    assert [effect.name for effect in server.sheet("Ben").effects] == ["Soaked"]


async def test_terrain_is_the_gms_and_walls_nobody_in(turn, gm, ann):
    await ann.refused("map terrain", hexes="C3", kind="wall")
    assert "Ada is in C2" in await gm.refused("map terrain", hexes="C2-C3", kind="wall")
    await gm("map terrain", hexes="A3-L3", kind="wall")
    assert "no way" in await ann.refused("move", to="C4")
    await gm("map end")
    assert "no map" in await ann.refused("move", to="C4")


async def test_a_hidden_npc_is_on_the_gms_map_alone(turn, gm, ann):
    before = (await ann("map show")).text
    await gm("init add", name="Lurker", hidden=True, initiative=5)
    assert (await gm("map place", character="Lurker", hex="C4")).private
    assert (await gm("move", to="C3", character="Lurker")).private
    assert "Lurker: C3, facing N, hidden" in await gm("map show")
    assert (await ann("map show")).text == before
    assert "Lurker" not in (await ann.refused("move", to="Lurk")).text
    assert "Moves 1 hex" in await ann("move", to="C3")


async def test_an_encounter_keeps_its_map_and_where_its_foes_stand(server, gm, ann):
    await ann("sheet new", name="Ada", game="snow")
    await gm("encounter add", encounter="Cave", name="Yeti", count=2, game="snow")
    server.dice.fallback = lambda _: 1
    await gm("encounter start", encounter="Cave")
    await gm("map start", size="8x8")
    await gm("map terrain", hexes="A4-F4", kind="wall")
    await gm("map place", character="Yeti 2", hex="H1", facing="sw")
    await ann("init join")
    await gm("map place", character="Ada", hex="A8")
    assert "map of 8 × 8" in await gm("encounter map", encounter="Cave")
    await gm("init end")
    await gm("encounter start", encounter="Cave")
    await ann("init join")
    seen = await ann("map show")
    assert "Yeti 2: H1, facing SW" in seen
    assert "Ada: A8" in seen
    [fight] = [json.loads(body) for _, kind, _, body in server.records() if kind == "fight"]
    assert fight["ground"]["rows"][3] == "######.."


async def test_an_area_misses_whoever_has_left_it_and_passes_no_wall(turn, gm, ann, bob):
    await gm("map place", character="Ben", hex="C7")
    aimed = await ann("roll", dice="slush", target="C8")
    await bob("move", to="C5")
    assert "Aim it again" in await ann.click(aimed, "Go ahead", refusal=True)
    await gm("map terrain", hexes="A4-L4", kind="wall")
    assert "A wall hides" in await ann.refused("roll", dice="slush", target="Yeti 1, Yeti 2")


async def test_a_move_undoes_in_a_later_round(turn, gm, ann):
    await ann("move", to="C4")
    for _ in range(3):
        await gm("init next")
    await ann("undo")
    assert "Ada: C2, facing N" in await ann("map show")


async def test_a_map_that_comes_back_has_a_place_for_whoever_joined_meanwhile(turn, gm, bob):
    await gm("init remove", character="Ben")
    ended = await gm("map end")
    await bob("init join", rolls=[1])
    await gm.click(ended, "Undo")
    assert "Ben: G10" in await bob("map show")


async def test_a_foe_added_to_an_encounter_stands_clear_of_the_kept_ones(server, gm):
    server.dice.fallback = lambda _: 1
    await gm("encounter add", encounter="Cave", name="Yeti", game="snow")
    await gm("encounter start", encounter="Cave")
    await gm("map start")
    await gm("map place", character="Yeti", hex="H2")
    await gm("encounter map", encounter="Cave")
    await gm("init end")
    await gm("encounter add", encounter="Cave", name="Wolf")
    await gm("encounter start", encounter="Cave")
    seen = await gm("map show")
    assert "Yeti: H2" in seen
    assert "Wolf: I2" in seen


async def yetis_turn(gm):
    await gm("init next")
    return await gm("init next")


async def test_only_the_gm_hears_that_an_npc_went_too_far(turn, gm):
    await yetis_turn(gm)
    for moved, note in (
        (await gm("move", to="I9", character="Yeti 2"), "2 hexes too far: Yeti 2 had 4 left"),
        (await gm("roll", dice="throw", target="Ben", character="Yeti 1", rolls=[1]), "2 hexes too far"),
    ):
        assert note in moved
        assert "too far" not in moved.public


async def test_a_shared_turn_goes_on_to_the_next_after_a_run(turn, gm):
    panel = await gm.click(await yetis_turn(gm), "Map")
    ran = await gm.choose(panel, "Ada · Warm · 6 hexes")
    assert "Yeti 2: Attack" in ran.buttons
    assert (await gm.click(ran.public, "Map")).title.startswith("Yeti 2 can move")
    assert (await gm("move", to="C10")).title == "Yeti 2 moves to C10"
    await gm("undo")
    await gm("undo")
    assert "Yeti 2: Attack" in (await gm("move", to="C5")).buttons


async def test_move_turns_by_either_option_and_asks_a_gm_whom(turn, gm, ann):
    assert (await ann("move", to="ne")).title == "Ada turns to face NE"
    assert (await ann("move", facing="s")).title == "Ada turns to face S"
    assert "Give a hex" in await ann.refused("move")
    await gm("sheet new", name="Villain", game="snow", npc=True)
    await gm("init add", name="Wolf", initiative=0, hidden=True)
    await gm("init remove", character="Yeti")
    assert "Name a combatant" in await gm.refused("move", to="C4")


def prospects(seen):
    options = (o for each in seen.messages for menu in components(each) for o in menu.get("options", ()))
    return {each["label"].partition(" · ")[0]: each.get("description") for each in options}


async def test_the_target_menu_tells_what_choosing_takes_but_not_an_npcs_pace(turn, gm, ann):
    menu = await ann.click(turn, "Throw")
    assert prospects(menu) == {"Yeti 1": "walks 3 hexes", "Yeti 2": "too far", "Ben": "in reach"}
    public = await gm.click(await yetis_turn(gm), "Yeti 1: Attack")
    assert set(prospects(public.public).values()) == {None}


async def test_with_no_movement_left_only_turning_is_offered(turn, ann):
    await ann("move", to="F3")
    panel = await ann("map show")
    assert (panel.title, "Back off" in panel.buttons) == ("Ada can move 3 hexes with an action", False)
    await ann("move", to="G3")
    panel = await ann("map show")
    assert (panel.title, len(panel.options)) == ("Ada can move no further", 6)
    assert not panel.buttons, "all of a map this small is shown already"


async def test_a_revealed_npc_steps_out_of_a_hex_that_was_taken(turn, gm, ann):
    await gm("init add", name="Lurker", hidden=True, initiative=5)
    await gm("map place", character="Lurker", hex="A1")
    await gm("map terrain", hexes="B1", kind="wall")
    await ann("move", to="A1")
    assert "Lurker steps to A2" in await gm("init set", character="Lurker", hidden=False)
    assert "Lurker: A2" in await ann("map show")


async def test_an_area_can_be_aimed_at_empty_ground_and_finds_nobody_hidden(server, turn, gm, ann):
    await gm("init add", name="Lurker", hidden=True, initiative=5)
    await gm("map place", character="Lurker", hex="G4")
    assert "Only an area" in await ann.refused("roll", dice="throw", target="G4")
    aimed = await ann("roll", dice="slush # just in case", target="G4")
    assert aimed.title == "It would catch nobody in sight"
    cast = await ann.click(aimed, "Go ahead")
    assert "Aimed at G4" in cast
    assert "just in case" in cast
    assert not server.sheet("Ada").effects
    assert "would catch" not in await ann("undo")
    assert (await ann("roll", dice="slush", target="C3")).title == "It would catch Ada, who is aiming it"


async def test_odds_take_a_hex_as_the_cast_does(turn, gm, ann):
    named = await gm("odds", roll="slush", target="Yeti 1", character="Ada")
    assert (await gm("odds", roll="slush", target="C7", character="Ada")).text == named.text
    assert "for its GM" in await ann.refused("odds", roll="slush", target="C7")
    assert (await ann("odds", roll="slush", target="G4")).text == (await ann("odds", roll="slush")).text


async def test_undo_leaves_nobody_in_a_wall(turn, gm, ann):
    await ann("move", to="C4")
    await gm("map terrain", hexes="C2, C5", kind="wall")
    assert "Ada in a wall, at C2" in await ann.refused("undo")
    cleared = await gm("map terrain", hexes="C5", kind="clear")
    await ann("move", to="C5")
    assert "Ada in a wall, at C5" in await gm.click(cleared, "Undo", refusal=True)


async def test_npcs_find_their_way_off_the_event_loop(turn, gm, monkeypatch):
    step, threads = autoplay.step, set()
    monkeypatch.setattr(autoplay, "step", lambda combat: threads.add(current_thread()) or step(combat))
    await gm("map place", character="Yeti", hex="L12")
    await gm("init auto")
    assert "Yeti 1 moves to" in await yetis_turn(gm)
    assert threads
    assert current_thread() not in threads
