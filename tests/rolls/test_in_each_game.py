"""`/roll`, Roll again, macros and contests under the real rules."""

import pytest

AGAIN = "Roll again"


@pytest.mark.parametrize(
    ("game", "traits", "typed", "rolls", "title"),
    [
        ("wod", "dex 2", "3", [7, 6, 9], "2 successes"),
        ("wod", "dex 2", "3@6", [7, 6, 9], "3 successes"),
        ("wod", "dex 2", "3 6 # leap", [7, 6, 9], "3 successes"),
        ("wod", "dex 2, melee 2", "dex+melee−1", [1, 2, 3], "Botch"),
        ("dnd", "dex 1, animal ken 1", "Dexterity + Animal Ken", [8, 2], "1 success"),
        ("wod", "melee 1, melee.knives", "melee.knives", [8, 8], "2 successes"),
        ("wod", "dex 1, melee 1", "dex+melee+wp", [2, 2], "1 success"),
        ("dnd", "dex 2", "2 9again", [9, 7, 8], "2 successes"),
        ("dnd", "dex 2", "2 9 again", [9, 7, 8], "2 successes"),
        ("dnd", "dex 2", "1 rote", [2, 8], "1 success"),
        ("dq", "wp 15", "45", [46], "Failure"),
        ("dq", "wp 15", "3×WP", [45], "Success"),
    ],
)
async def test_roll_reads_pools_and_chances_by_the_characters_game(ann, game, traits, typed, rolls, title):
    await ann("sheet new", name="Hero", game=game, traits=traits)
    assert (await ann("roll", dice=typed, rolls=rolls)).title == title


@pytest.mark.parametrize(
    ("command", "options", "rolls", "title"),
    [
        ("wod roll", {"pool": "2 # hop", "difficulty": 5, "needed": 2}, [5, 5], "2 successes"),
        ("dnd roll", {"pool": "1", "again": 8, "rote": True, "modifier": 1}, [8, 8, 2, 2], "2 successes"),
        ("dq roll", {"chance": "45%", "modifier": 5}, [50], "Success"),
    ],
)
async def test_a_games_roll_repeats_with_all_its_options(server, ann, command, options, rolls, title):
    first = await ann(command, **options, rolls=rolls)
    await server.restart()
    second = await ann.click(first, AGAIN, rolls=rolls)
    assert second.title == title
    assert second.text.startswith(first.text)


async def test_a_roll_that_spent_something_offers_undo_instead(ann, selena):
    assert (await ann("wod roll", pool="dex", rolls=[2] * 4)).buttons == [AGAIN]
    assert (await ann("wod roll", pool="dex+wp", rolls=[2] * 4)).buttons == ["Undo"]
    assert (await ann("roll", dice="dex+wp", rolls=[2] * 4)).buttons == ["Undo"]


async def test_a_rote_keeps_its_options_and_has_its_cost(server, ann, selena):
    await ann("macro save", name="bolt", roll="forces 3, prime 2", options="vulgar")
    assert server.sheet("Selena").state.paradox == 0
    assert "(witnessed)" in await ann("odds", roll="bolt", options="witnessed")
    assert (await ann("roll", dice="bolt", rolls=[7, 6, 6])).title == "1 success"
    assert server.sheet("Selena").state.paradox == 3


async def test_an_attack_macro_can_be_saved_while_spent_and_is_dodged_as_usual(
    server, ann, bob, selena, kyla
):
    await ann("adjust", resource="willpower", amount="0")
    await ann("macro save", name="stab", roll="knife", options="willpower")
    assert "Willpower" in await ann.refused("roll", dice="stab", target="Kyla")
    await ann("adjust", resource="willpower", amount="1")
    hit = await ann("roll", dice="stab", target="Kyla", rolls=[2] * 7)
    assert (await bob.click(hit, "Dodge", rolls=[8, 2, 2])).title in ("Miss", "Dodged")
    assert server.sheet("Selena").state.willpower == 0


async def test_a_macro_cannot_take_the_name_of_a_games_own_check(ann):
    await ann("sheet new", name="Tor", game="dq")
    assert "already reads" in await ann.refused("macro save", name="hide", roll="45")
    await ann("macro save", name="hideous blow", roll="1d6")
    assert "rolls hide" in await ann("roll", dice="hide", rolls=[1])


async def test_a_called_roll_uses_no_action(server, gm, ann, selena):
    await gm("init start", game="wod")
    await ann("init join", rolls=[5])
    await gm("init next")
    await ann("wod split", actions=2)
    turn = [row for row in server.records() if row[1] == "combatant"]
    card = await gm("contest call", roll="dex", difficulty=6)
    assert "Selena: 2 successes" in await ann.click(card, "Roll", rolls=[6, 6, 2, 2])
    assert [row for row in server.records() if row[1] == "combatant"] == turn


async def test_undoing_a_contest_roll_gives_its_willpower_back(server, ann, selena):
    card = await ann("contest extended", roll="str+wp", total=9, rolls=[2, 2, 2])
    assert (await ann.click(card, "Roll", rolls=[8, 2, 2])).title == "3 of 9"
    assert "1 of 9" in await ann("undo")
    assert server.sheet("Selena").state.willpower == 1


async def test_a_botch_ends_an_extended_roll(ann, selena):
    card = await ann("contest extended", roll="str", total=9, rolls=[8, 8, 2])
    botched = await ann.click(card, "Roll", rolls=[1, 2, 2])
    assert (botched.title, botched.buttons) == ("Botch at 2 of 9", [])


async def test_of_two_percentile_successes_the_wider_margin_wins(ann, bob):
    await ann("sheet new", name="Tor", game="dq", traits="ps 20")
    await bob("sheet new", name="Ula", game="dq", traits="ps 10")
    card = await ann("contest opposed", roll="3xPS", target="Ula", rolls=[40])
    assert (await bob.click(card, "Roll", rolls=[15])).title == "Tor wins by 5"


async def test_a_ranger_does_roll_survival_in_a_contest(ann):
    await ann("sheet new", name="Wren", game="dnd", traits="type=warrior, class=ranger, wits 1, survival 1")
    assert (await ann("roll", dice="wits+survival")).title == "1 success"
    assert (await ann("contest extended", roll="wits+survival", total=5, rolls=[8, 8])).title == "2 of 5"


async def test_a_weapon_and_a_target_in_roll_are_an_attack(ann, selena, kyla):
    seen = await ann("roll", dice="knife", target="Kyla", modifier=-1, rolls=[2] * 6)
    assert (seen.title, "Selena attacks Kyla (Knife)" in seen) == ("Miss", True)
    assert "plain roll" in await ann.refused("roll", dice="dex+melee", target="Kyla")
