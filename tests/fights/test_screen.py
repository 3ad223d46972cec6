"""The GM's screen: the private view, hidden combatants, effects and declarations."""

import pytest

from tests.fights.melee import order, titles


async def test_show_has_all_the_numbers_for_a_gm_and_none_for_a_player(goose, gm, ann):
    await gm("init add", name="Lurker", initiative=2, hidden=True)
    await gm("damage", target="Goose", amount="9")
    screen = await gm("init show")
    assert screen.private
    assert "7 Goose: 9/200 Sore · Luck 2/2" in screen
    assert "2 Lurker: 0/200 Fresh · Luck 2/2 · fixed · hidden" in screen
    players = await ann("init show")
    assert order(players) == ["Pip", "Goose", "Tam"]
    assert "7 Goose: Sore\n" in players


async def test_whoever_runs_a_fight_reads_their_own_npcs_and_nobody_elses(ann, bob):
    await bob("sheet new", name="Hound", game="melee", npc=True)
    await ann("init start", game="melee")
    await ann("init add", name="Goose", initiative=3)
    await bob("init join", character="Hound", rolls=[1])
    screen = await ann("init show")
    assert "Goose: 0/200 Fresh" in screen
    assert "Hound: Fresh" in screen


async def test_a_gm_answers_for_an_absent_player(server, goose, gm, bob):
    await titles(gm, 1)
    await gm.choose(await gm.click(await gm.click(await gm("init next"), "More"), "Jab"), "Pip · Fresh")
    assert "Waiting\nPip to answer Goose" in server.tracker()
    assert "Take it" not in (await bob("init show")).buttons
    assert "Goose hits Pip" in (await gm.click(await gm("init show"), "Take it")).public
    assert "Waiting" not in server.tracker()


async def test_removing_a_side_calls_its_attack_off(goose, gm, ann):
    swing = await ann.click(await gm("init next"), "Jab")
    await ann("init remove")
    assert "called off" in await gm.click(swing, "Take it", refusal=True)


async def test_all_the_copies_are_revealed_at_once(server, fight, gm):
    await gm("init add", name="Rat", count=2, hidden=True, share_turn=True, initiative=1)
    assert order(server.tracker()) == ["Pip", "Tam"]
    assert "Rat 1 and Rat 2" in (await gm("init set", character="rat", hidden=False)).public
    assert order(server.tracker()) == ["Pip", "Tam", "Rat 1", "Rat 2"]
    assert (await gm("init set", character="rat", hidden=True)).private


async def test_a_hidden_namesake_gives_way(server, fight, gm, ann, bob):
    for initiative, name in enumerate(("Shade", "Guard", "Wisp")):
        await gm("init add", name=name, hidden=True, initiative=-initiative)
    await ann("sheet new", name="Shade", game="melee")
    assert "Shade 2" not in await ann("init join", rolls=[1])
    await bob("sheet rename", name="Wisp")
    assert "The hidden Guard is now Guard 2" in await gm("init add", name="Guard", initiative=1)
    assert order(server.tracker()) == ["Pip", "Wisp", "Shade", "Guard"]
    assert order(await gm("init show"))[4:] == ["Shade 2", "Guard 2", "Wisp 2"]


async def test_an_effect_changes_rolls_until_it_wears_off(server, fight, gm, ann):
    await gm("init next")
    await gm("init effect", name="Blessed", character="Pip", rounds=1, modifier=2)
    await gm("init effect", name="Dazed", character="Tam", rounds=1)
    # Pip's turn had begun, so his round is the next one. Tam's is still to come.
    assert "Blessed (+2 to rolls, through round 2)" in server.tracker()
    assert "Dazed (through round 1)" in await gm("init next")
    assert "Worn off\nDazed: Tam" in await gm("init next")
    assert "Total 6 = Might 3, Blessed 2, d6 1" in await ann("roll", dice="might", rolls=[1])
    await gm("init next")
    assert "Worn off\nBlessed: Pip" in await gm("init next")
    assert "Total 4" in await ann("roll", dice="might", rolls=[1])
    assert "Blessed" not in server.tracker()


async def test_an_effect_from_before_the_fight_covers_its_first_round(server, fight, gm):
    await gm("init effect", name="Surprised", character="Tam", rounds=1)
    assert "Surprised (through round 1)" in server.tracker()
    assert "Worn off" not in await gm("init next")


async def test_an_effect_without_a_duration_is_replaced_or_lifted(server, fight, gm, ann):
    await ann("init effect", name="Prone", modifier=-1)
    await ann("init effect", name="prone", modifier=-2)
    await titles(gm, 5)
    assert "Fresh · prone (−2 to rolls)\n" in server.tracker()
    assert await ann.suggestions("init effect", "name") == ["prone"]
    assert "Did you mean prone" in await ann.refused("init effect", name="porne", remove=True)
    assert (await ann("init effect", name="pro", remove=True)).title == "prone lifted"
    assert "no effect on Pip" in await ann.refused("init effect", name="prone", remove=True)


async def test_an_initiative_effect_moves_its_bearer_and_moves_it_back(server, fight, gm):
    assert await gm.suggestions("init effect", "to") == ["rolls", "initiative"]
    await gm("init effect", name="Haste", character="Tam", rounds=1, modifier=9, to="init")
    assert "14 Tam" in server.tracker()
    assert await titles(gm, 4) == ["Tam", "Pip", "Pip", "Tam"]
    assert "5 Tam" in server.tracker()


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"to": "luck", "modifier": 1}, "rolls or initiative"), ({"to": "rolls"}, "by how much")],
)
async def test_a_bad_effect_is_refused(fight, ann, options, cause):
    assert cause in await ann.refused("init effect", name="Odd", **options)


async def test_effects_have_a_limit(fight, ann):
    for number in range(50):
        await ann("init effect", name=f"Curse {number}")
    assert "already has 50" in await ann.refused("init effect", name="One more")


async def test_declarations_go_slowest_first_and_last_the_round(server, goose, gm, ann, bob):
    await gm("settings rule", game="melee", name="declare", value="on")
    turn = await gm("init next")
    assert turn.title == "Tam's turn"
    assert "Round 1 · declarations" in turn
    await ann.choose(turn, "Hurry", refusal=True)
    turn = await bob.choose(turn, "Hurry")
    assert "Goose's turn" in turn
    assert turn.options == {}
    turn = await gm.submit(await gm.click(turn, "Declare"), "honk")
    assert "Declared\nTam: “Hurry”\nGoose: “honk”" in turn
    await ann.refused("init declare", action=" ")
    turn = await ann("init declare", action="hit the goose")
    assert "Attack" in turn.buttons
    assert "▶ 10 Pip: 0/200 Fresh · “hit the goose”" in server.tracker()
    assert await titles(gm, 3) == ["Goose", "Tam", "Tam"]
    assert "“" not in server.tracker()


@pytest.mark.parametrize(
    ("game", "ending"), [("wod", "Unhurt · Willpower 3/3 · fixed"), ("dq", "Unhurt · fixed")]
)
async def test_show_leaves_out_resources_that_say_nothing(gm, game, ending):
    await gm("init start", game=game)
    await gm("init add", name="Guard", initiative=1)
    assert ending in await gm("init show")


async def test_a_fixed_initiative_shows_no_arithmetic(fight, gm):
    assert (await gm("init add", name="Goose", initiative=7)).text.endswith("\nGoose: 7")


async def test_a_turn_says_when_the_foes_in_sight_have_fallen(goose, gm):
    await gm("init add", name="Lurker", hidden=True, initiative=1)
    assert "End fight" not in (await gm("init next")).buttons
    await gm("damage", target="Goose", amount="200")
    assert "End fight" in (await gm("init next")).buttons


async def test_a_gm_who_names_nobody_is_asked_whom_and_another_fight_is_left_alone(server, fight, gm):
    elsewhere = gm.at(server.thread())
    await gm("sheet new", name="Ogre", game="melee", npc=True)
    await elsewhere("init start", game="melee")
    await elsewhere("init join", character="Ogre", initiative=3)
    assert "Which combatant?" in await gm.refused("init remove")
    assert "Which combatant?" in await gm.refused("init effect", name="Prone")
