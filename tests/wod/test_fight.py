from tests.wod.table import SELENA, dice, make


async def test_a_fight_from_a_new_sheet_to_a_fallen_foe_across_a_restart(server, gm, ann):
    await make(ann, "Selena", SELENA, "knife")
    await gm("init start", game="wod")
    await ann("init join", rolls=[5])
    await gm("init add", name="Thug", traits="str 3, melee 2, dodge 2", gear="club", rolls=[4])
    await gm("init next")

    await ann("wod split", actions=2)
    stab = await ann("wod attack", target="Thug", rolls=dice(5, 3))
    await server.restart()
    await gm.click(stab, "Split and dodge", rolls=dice(2, 1) + dice(4, 3))
    assert "Thug: Injured · 1 action left" in server.tracker()
    await ann("init next")
    assert "no dice" in await gm.refused("wod attack", target="Selena")
    await gm("wod act", what="backs away")
    assert "pass 2" in await gm("init next")
    await ann("wod attack", target="Thug", rolls=dice(4))

    assert (await ann("init next", rolls=[1, 9])).title == "Thug's turn"
    swing = await gm("wod attack", target="Selena", rolls=dice(3, 1))
    await ann.click(swing, "Take it", rolls=dice(3, 2))
    await gm("init next")
    await ann("wod attack", target="Thug", willpower=True, rolls=dice(6, 1) + dice(4, 4))
    assert "Thug: Incapacitated" in server.tracker()

    await gm("init end")
    state = server.sheet("Selena").state
    assert (state.bashing, state.willpower) == (2, 4)


async def test_a_split_round_by_buttons_alone(server, ann, bob, fight):
    split = await ann.click(fight, "Split in 2")
    stab = await ann.choose(await ann.click(split, "Attack"), "Kyla · Unhurt", rolls=dice(5, 3))
    kylas = await bob.click(stab, "Take it", rolls=dice(3, 3))
    second = await bob.click(kylas, "Other action")
    assert "Split in 2" not in second.buttons
    targets = await ann.click(second, "Attack with Willpower")
    await ann.choose(targets, "Kyla · Injured", rolls=dice(4, 3) + dice(4, 4) + [5])
    assert "Incapacitated" in server.tracker()


async def test_a_double_click_on_dodge_acts_once(server, ann, bob, fight):
    [message] = (await ann("wod attack", target="Kyla", rolls=dice(7, 3))).messages
    server.dice.fallback = lambda _: 3
    clicks = await server.at_once(*[lambda: bob.actor.click(message, label="Dodge")] * 2)
    assert sorted(seen.refused for seen in clicks) == [False, True]
