"""`/odds` in the three games. No die is scripted, so rolling one would fail the test."""

import pytest


@pytest.mark.parametrize(
    ("options", "title"),
    [
        ({"game": "wod", "roll": "1"}, "Success 40%"),
        ({"game": "wod", "roll": "2", "difficulty": 6}, "Success 75%"),
        ({"game": "wod", "roll": "2@6"}, "Success 75%"),
        ({"game": "wod", "roll": "3", "modifier": -1, "options": "Diff=６"}, "Success 75%"),
        # A 10, and then a success on its second roll.
        ({"game": "wod", "roll": "1", "needed": 2}, "Success 4%"),
        ({"game": "dnd", "roll": "2"}, "Success 51%"),
        ({"game": "dnd", "roll": "1", "options": "rote"}, "Success 51%"),
        ({"game": "dnd", "roll": "1", "options": "again:8 needed:2"}, "Success 9%"),
        ({"game": "dnd", "roll": "1 9again", "needed": 2}, "Success 6%"),
        ({"game": "DragonQuest", "roll": "45", "modifier": 10}, "Success 55%"),
    ],
)
async def test_pools_and_checks_need_no_sheet(ann, options, title):
    assert (await ann("odds", **options)).title == title


async def test_the_card_has_the_arithmetic_of_the_real_roll_and_spends_nothing(server, ann, selena):
    before = server.records()
    seen = await ann("odds", roll="dex+melee", options="willpower, specialty knives")
    assert (seen.title, seen.buttons) == ("Success 100%", [])
    assert server.records() == before
    rolled = await ann("wod roll", pool="dex+melee", willpower=True, specialty="knives", rolls=[2] * 8)
    arithmetic = "Pool 8 = Dexterity 4, Melee 3, knives 1"
    assert arithmetic in seen
    assert arithmetic in rolled


async def test_a_pool_is_set_against_a_split(ann):
    # Five dice split in two roll 3 and 2.
    seen = await ann("odds", game="wod", roll="5")
    assert "first 78.4%" in seen
    assert "second 64%" in seen


@pytest.mark.parametrize("typed", ["knife", "KNI", "attack", "attack knife"])
async def test_a_weapon_is_an_attack(ann, selena, kyla, typed):
    seen = await ann("odds", roll=typed, target="Kyla")
    assert "Selena attacks Kyla (Knife)" in seen
    assert seen.title.startswith("Hit ")
    assert "Drop " in seen
    assert "Damage: exactly (at least)" in seen


async def test_an_attack_without_a_target_is_on_an_average_person(ann, selena):
    assert "Selena attacks an average person" in await ann("odds", roll="knife")


@pytest.mark.parametrize("typed", ["forces 3", "cast forces 3", "forces 3, prime 2"])
async def test_spheres_are_a_spell(ann, selena, typed):
    seen = await ann("odds", roll=typed, options="vulgar")
    # Three dice at difficulty 7.
    assert seen.title == "Success 78.4%"
    assert "(vulgar)" in seen


async def test_a_misspelt_trait_is_not_taken_for_a_freely_named_spell(ann):
    await ann("sheet new", name="Ysolde", game="dnd", traits="type=arcanist, class=wizard, int 3, occult 2")
    assert "Did you mean Occult?" in await ann.refused("odds", roll="ocult")
    assert "casts ward" in await ann("odds", roll="cast ward", options="pool int+occult")


async def test_a_weapon_that_is_also_a_skill_is_an_attack(ann):
    await ann("sheet new", name="Tor", game="dq", traits="ps 18, md 18, broadsword 2")
    await ann("gear add", item="broadsword")
    front = await ann("odds", roll="broadsword")
    rear = await ann("odds", roll="broadsword", options="rear")
    assert front.title.startswith("Hit ")
    assert float(rear.title[4:-1]) > float(front.title[4:-1])


async def test_odds_against_an_npc_are_for_its_gm_and_always_private(gm, ann, selena):
    await gm("sheet new", name="Thug", game="wod", traits="dex 3, dodge 2", npc=True)
    await gm("init start", game="wod")
    await gm("init join", character="Thug", initiative=1)
    assert "for its GM" in await ann.refused("odds", roll="knife", target="Thug")
    assert "someone else's" in await ann.refused("odds", roll="dex", character="Thug")
    seen = await gm("odds", roll="knife", target="Thug", character="Selena", visibility="everyone")
    assert seen.private
    assert "Dexterity 3, Dodge 2" in seen


async def test_a_hidden_combatant_is_no_target(server, gm, ann, selena):
    await gm("init start", game="wod")
    await gm("init add", name="Lurker", hidden=True, rolls=[5])
    assert "no character called" in await ann.refused("odds", roll="knife", target="Lurker")
    assert "Lurker" not in await ann.refused("odds", roll="knife", target="Lurke")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"roll": "dex+melee", "target": "Kyla"}, "plain roll"),
        ({"roll": "knife", "target": "Selena"}, "own target"),
        ({"roll": "knife", "target": "Kyla", "game": "dnd"}, "World of Darkness character"),
        ({"roll": "7@6", "difficulty": 8}, "disagree"),
        ({"roll": "cast forces 3", "options": "vulgarity rude"}, "Choose coincidental, vulgar or witnessed"),
        ({"roll": "7", "options": "willpower perhaps"}, "yes or no"),
        ({"roll": "1000"}, "100"),
    ],
)
async def test_refusals(ann, selena, kyla, options, cause):
    assert cause in await ann.refused("odds", **options)


async def test_autocomplete_offers_macros_weapons_and_the_games_options(ann, selena):
    await ann("macro save", name="kick door", roll="str")
    assert (await ann.suggestions("odds", "roll", "k"))[:2] == ["kick door", "Knife"]
    assert await ann.suggestions("odds", "options", "willpower, witn") == ["willpower, vulgarity witnessed"]


@pytest.mark.parametrize(
    ("switch", "value", "before", "after"),
    [
        # Two dice: 1 − 0.6², and at difficulty 6, 1 − 0.5².
        ("difficulty", "6", "64%", "75%"),
        # A 1 now cancels a 7, 8 or 9 (2 × 3%), and a 10 whose second roll misses (2 × 0.6%).
        ("ones-cancel", "on", "64%", "56.8%"),
    ],
)
async def test_a_pools_odds_follow_the_servers_switches(gm, ann, switch, value, before, after):
    assert (await ann("odds", game="wod", roll="2")).title == f"Success {before}"
    await gm("settings rule", game="wod", name=switch, value=value)
    assert (await ann("odds", game="wod", roll="2")).title == f"Success {after}"


async def test_an_attacks_odds_follow_the_servers_switches(gm, ann, bob):
    await ann("sheet new", name="Tor", game="dq", traits="ps 18, md 20, broadsword 2")
    await bob("sheet new", name="Una", game="dq", traits="ag 15")
    for item in ("broadsword", "kite"):
        await ann("gear add", item=item)
    # Broadsword 55, MD 20 and rank 8, less AG 15. Switched off, the kite takes 4 from MD.
    assert (await ann("odds", roll="broadsword", target="Una")).title == "Hit 68%"
    await gm("settings rule", game="dq", name="strike-md", value="off")
    assert (await ann("odds", roll="broadsword", target="Una")).title == "Hit 64%"
    assert (await ann("dq attack", target="Una", rolls=[65])).title == "Miss"


@pytest.mark.parametrize(
    ("game", "traits", "typed"),
    [("wod", "kind=mage, arete 2, forces 2", "forc"), ("dq", "ma 18, college=air, G-1 4", "cast ")],
)
async def test_a_suggested_spell_can_be_given_odds_and_saved(ann, game, traits, typed):
    await ann("sheet new", name="Wren", game=game, traits=traits)
    spell = next(each for each in await ann.suggestions("odds", "roll", typed) if each.startswith("cast "))
    assert "Wren" in await ann("odds", roll=spell)
    assert spell in await ann.suggestions("macro save", "roll", typed, name="zap")
    assert spell in await ann("macro save", name="zap", roll=spell)
