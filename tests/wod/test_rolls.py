from tests.wod.table import MAGE, SELENA, dice, make, switch


async def test_outcomes_need_no_sheet(ann):
    for faces, title in [
        ([7, 6, 9], "2 successes"),
        ([7, 1, 1], "1 success"),
        ([6, 2, 5], "Failure"),
        ([6, 1, 5], "Botch"),
        ([10, 2, 2, 10, 7], "3 successes"),
        ([10, 2, 2, 1], "1 success"),
    ]:
        assert (await ann("wod roll", pool="3", rolls=faces)).title == title


async def test_falling_short_with_a_one_is_no_botch(ann):
    short = await ann("wod roll", pool="3", needed=2, rolls=[8, 1, 1])
    assert short.title == "Failure"
    assert "1 success of 2 needed" in short
    assert (await ann("wod roll", pool="3", needed=2, rolls=[8, 7, 1])).title == "2 successes"


async def test_another_difficulty_is_pointed_out(ann):
    for options in ({"pool": "2@6"}, {"pool": "2 6"}, {"pool": "2", "difficulty": 6}):
        seen = await ann("wod roll", **options, rolls=[6, 5])
        assert seen.title == "1 success"
        assert "Difficulty 6 instead of the usual 7" in seen
    assert "instead" not in await ann("wod roll", pool="2@7", rolls=[6, 5])


async def test_the_dice_switches(server, ann):
    await switch(server, "difficulty", "6")
    await switch(server, "ones-cancel", "on")
    seen = await ann("wod roll", pool="3", rolls=[6, 6, 1])
    assert seen.title == "1 success"
    assert "1s cancel 1" in seen
    assert (await ann("wod roll", pool="3", rolls=[6, 1, 1])).title == "Failure"


async def test_traits_specialties_and_untrained_abilities(ann):
    await make(ann, "Selena", f"{SELENA}, melee.knives, dex.quick")
    seen = await ann("wod roll", pool="Dex + melee.knives − 1", modifier=-2, rolls=dice(5))
    assert "Pool 5 = Dexterity 4, Melee 3, −1, modifier −2, knives 1" in seen
    assert "Pool 8" in await ann("wod roll", pool="dex+melee", specialty="quick", rolls=dice(8))
    assert "Pool 4" in await ann("wod roll", pool="dex+stealth", rolls=dice(4))
    assert "Only one specialty" in await ann.refused("wod roll", pool="dex.quick+melee.knives")


async def test_willpower_buys_a_success_until_it_runs_out(server, ann):
    await make(ann, "Selena", "willpower 2")
    assert (await ann("wod roll", pool="2+wp", rolls=[1, 1])).title == "1 success"
    assert (await ann("wod roll", pool="2", willpower=True, rolls=[8, 1])).title == "2 successes"
    assert "no Willpower left" in await ann.refused("wod roll", pool="2+wp")
    await ann("rest", period="scene")
    assert server.sheet("Selena").state.willpower == 0
    for expected in (1, 2, 2):
        await ann("rest", period="night")
        assert server.sheet("Selena").state.willpower == expected


async def test_willpower_is_once_a_round(gm, ann, fight):
    await ann("wod roll", pool="2+wp", rolls=dice(2))
    assert "one point a turn" in await ann.refused("wod roll", pool="2+wp", reflexive=True)
    await gm("init next")
    await gm("init next", rolls=[5, 3])
    assert "3 left" in await ann("wod roll", pool="2+wp", rolls=dice(2))


async def test_wounds_and_armour_come_off_the_right_pools(ann):
    await make(ann, "Selena", f"{SELENA}, arete 2", "flak jacket")
    await ann("damage", target="Selena", amount="2")
    assert "wounds −1, armour −2" in await ann("wod roll", pool="dex+melee", rolls=dice(4))
    for pool, size in [("str+melee", 5), ("6", 5), ("willpower", 5), ("arete", 2)]:
        assert f"Pool {size}" in await ann("wod roll", pool=pool, rolls=dice(size))


async def test_a_plain_roll_outside_a_fight_changes_nothing(server, ann, pair):
    before = server.records()
    assert (await ann("roll", dice="dex+melee # leap", rolls=dice(7, 2))).title == "2 successes"
    assert server.records() == before


async def test_bad_rolls_are_refused(ann, bob):
    await make(ann, "Selena", SELENA)
    for options, cause in [
        ({"pool": "0"}, "no dice"),
        ({"pool": "dex-4"}, "no dice"),
        ({"pool": "101"}, "at most 100"),
        ({"pool": "dex+mele3"}, "mele3"),
        ({"pool": "5@11"}, "from 2 to 10"),
        ({"pool": "5@6", "difficulty": 8}, "disagree"),
        ({"pool": "5+wp", "willpower": False}, "disagree"),
        ({"pool": "5 9again"}, "only 10s"),
        ({"pool": "5 rote"}, "only 10s"),
    ]:
        assert cause in await ann.refused("wod roll", **options)
    assert "/sheet new" in await bob.refused("wod roll", pool="5+wp")


async def test_a_pool_of_points_rolls_what_it_holds(ann):
    await make(ann, "Selena", MAGE)
    await ann("wod cast", spheres="forces 3", quintessence=2, vulgarity="witnessed", rolls=dice(3))
    await ann("damage", target="Selena", amount="2")
    for pool, size in [("paradox", 4), ("quintessence", 1), ("quint", 1), ("willpower-parad", 1)]:
        await ann("wod roll", pool=pool, rolls=dice(size))
