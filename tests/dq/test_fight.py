from tests.dq.table import begin_fight, learn, make, next_pulse, pools


async def test_a_fight_by_buttons_from_new_sheets_to_a_fallen_foe(server, gm, ann):
    await make(ann, "Ada", "ag 18, broadsword 3", "broadsword", "leather")
    await gm("init start", game="dq")
    assert (await ann("init join")).title == "Initiative 28"
    await gm("init add", name="Orc", traits="ps 16, mace 2", gear="mace, padded")

    turn = await gm("init next")
    assert (turn.title, "Pulse 1" in turn) == ("Ada's turn", True)
    await ann.click(turn, "Attack", rolls=[50, 1])
    assert pools(server, "Orc") == (17, 15)
    await gm("dq attack", target="Ada", rolls=[40, 6])

    assert (await gm("init next")).title == "Orc's turn"
    turn = await gm("init next")
    assert turn.buttons == ["Recover from stun", "End turn"]
    await server.restart()
    await ann.click(turn, "Recover from stun", rolls=[45 + 13])
    assert not server.sheet("Ada").state.stunned
    assert "recovering" in await ann.refused("dq attack", target="Orc")

    turn = await ann("init next")
    assert (turn.title, "Pulse 3" in turn) == ("Ada's turn", True)
    await ann.click(turn, "Attack", rolls=[3, 90, 8])
    assert pools(server, "Orc") == (17, 3)
    assert "Orc: Unconscious" in server.tracker()
    await gm("init end")
    assert pools(server, "Ada") == (13, 15)


async def test_recovery_is_tried_once_a_pulse(gm, ann, bob):
    await make(ann, "Ada")
    await make(bob, "Bo")
    await ann("dq stance", stunned=True)
    assert (await begin_fight(gm, ann, bob)).title == "Bo's turn"
    await ann("dq roll", chance="unstun", rolls=[90])
    await ann.refused("dq roll", chance="unstun")
    await gm("dq roll", chance="unstun", character="Ada", rolls=[90])
    await next_pulse(gm)
    await ann("dq roll", chance="unstun", rolls=[90])


async def test_the_buttons_pick_up_draw_evade_and_stand(server, gm, ann, bob):
    await make(ann, "Ada", "ag 20, rapier 8", "rapier", "broadsword")
    await learn(ann, "Quick Draw")
    await make(bob, "Bo")
    turn = await begin_fight(gm, ann, bob)
    targets = await ann.click(turn, "Quick Draw Rapier")
    await ann.choose(targets, "Bo · Unhurt", rolls=[100, 90])
    assert server.sheet("Ada").held("main hand") is None
    await ann.click(await gm("init next"), "Ready Broadsword")
    assert server.sheet("Ada").held("main hand").base == "Broadsword"
    await ann("dq stance", stance="prone")
    await ann.click(await gm("init next"), "Stand up")
    await ann.click(await gm("init next"), "Evade")
    assert server.sheet("Ada").state.stance == "evading"


async def test_timed_effects_change_what_they_name(server, gm, ann, bob):
    await make(ann, "Ada", "ag 20", "broadsword")
    await make(bob, "Bo", "en 25")
    await begin_fight(gm, ann, bob)
    for name, to, amount in (
        ("Ada", "rolls", 5),
        ("Ada", "attack", 7),
        ("Ada", "damage", 3),
        ("Bo", "defense", 2),
        ("Bo", "soak", 1),
    ):
        await gm("init effect", name=f"Charm of {to}", character=name, to=to, modifier=amount)
    before, _ = pools(server, "Bo")
    await ann("dq attack", target="Bo", rolls=[50, 1])
    await gm("dq attack", character="Ada", target="Bo", rolls=[51])
    assert pools(server, "Bo") == (before - 7, 25)
    await gm("init effect", name="Haste", character="Bo", to="initiative", modifier=6)
    assert (await next_pulse(gm)).title == "Bo's turn"


async def test_an_effect_is_counted_in_pulses(gm, ann):
    await make(ann, "Ada")
    await begin_fight(gm, ann)
    assert "for 3 pulses" in await gm("effect", name="Dazzled", character="Ada", lasts="3 pulses")
    assert "for 3 pulses" in await ann("sheet show")
