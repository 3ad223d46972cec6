from tests.wod.table import MAGE, answers, begin_fight, dice, make, switch


async def test_a_pool_of_seven_in_three_actions(server, gm, ann, fight):
    await ann("wod split", actions=3)
    await ann("wod attack", target="Kyla", rolls=dice(4))
    assert "2 actions left" in server.tracker()
    assert (await gm("init next")).title == "Kyla's turn"

    second_pass = await gm("init next")
    assert second_pass.title == "Selena's turn"
    assert "pass 2" in second_pass
    assert "Out of turn" not in await ann("wod attack", target="Kyla", rolls=dice(3))
    assert "stands" in await ann.refused("wod split", actions=2)

    assert "pass 3" in await gm("init next")
    await ann("wod roll", pool="7", rolls=dice(2))  # The unused dodge, put to other use.
    assert "Round 2" in await gm("init next", rolls=[5, 3])
    await ann("wod attack", target="Kyla", rolls=dice(7))


async def test_second_actions_all_come_before_third_ones(gm, ann, bob, fight):
    await ann("wod split", actions=3)
    await bob("wod split", actions=2)
    await ann("wod act", what="run")
    for person, name in [(bob, "Kyla"), (ann, "Selena"), (bob, "Kyla"), (ann, "Selena")]:
        assert (await gm("init next")).title == f"{name}'s turn"
        await person("wod act", what="run")
    assert "Round 2" in await gm("init next", rolls=[5, 3])


async def test_a_dodge_takes_the_next_penalty_and_its_pass(gm, ann, bob, fight):
    await ann("wod split", actions=3)
    await ann("wod act", what="run")
    await gm("init next")
    punch = await bob("wod attack", target="Selena", rolls=dice(6, 1))
    assert answers(punch) == ["Dodge", "Take it", "Free dodge"]
    await ann.click(punch, "Dodge", rolls=dice(2, 1))
    assert "pass 3" in await gm("init next")


async def test_split_and_dodge_keeps_the_turn(gm, ann, bob, fight):
    hit = await ann("wod attack", target="Kyla", rolls=dice(7, 1))
    assert answers(hit) == ["Dodge", "Split and dodge", "Take it", "Free dodge"]
    await bob.click(hit, "Split and dodge", rolls=dice(4, 1))
    assert (await gm("init next")).title == "Kyla's turn"
    await bob("wod attack", target="Selena", rolls=dice(3))
    assert "Round 2" in await gm("init next", rolls=[5, 3])


async def test_a_larger_split_can_be_announced_as_the_attack_comes(server, ann, bob, fight):
    hit = await ann("wod attack", target="Kyla", rolls=dice(7, 1))
    await bob("wod split", actions=3)
    await bob.click(hit, "Split and dodge", rolls=dice(3, 1))
    assert "2 actions left" in server.tracker()


async def test_a_whole_dodge_uses_the_only_action(server, gm, ann, bob, fight):
    hit = await ann("wod attack", target="Kyla", rolls=dice(7, 1))
    await bob.click(hit, "Dodge", rolls=dice(6, 1))
    assert server.tracker().text.count("no action left") == 2
    await gm("init next")
    assert "no action left" in await bob.refused("wod attack", target="Selena")
    assert "no action left" in await bob.refused("wod act", what="run")
    await bob("wod roll", pool="3", rolls=dice(3))
    await gm("wod attack", target="Selena", character="Kyla", rolls=dice(6))


async def test_with_no_action_left_only_the_gm_grants_a_dodge(server, gm, ann, bob, fight):
    await ann("wod act", what="reload")
    punch = await bob("wod attack", target="Selena", rolls=[*dice(6, 1), 8])
    assert "Out of turn" in punch
    assert (answers(punch), server.sheet("Selena").state.bashing) == (["Free dodge"], 1)
    assert "GM's to grant" in await ann.click(punch, "Free dodge", refusal=True)
    await gm.click(punch, "Free dodge", rolls=dice(6, 1))
    assert server.sheet("Selena").state.bashing == 0


async def test_answers_are_checked_again_when_pressed(gm, ann, bob, fight):
    hit = await ann("wod attack", target="Kyla", rolls=dice(7, 1))
    await bob.click(
        await gm("wod attack", character="Selena", target="Kyla", rolls=dice(7, 1)), "Dodge", rolls=dice(6, 1)
    )
    for label in ("Dodge", "Split and dodge"):
        assert "no action left" in await bob.click(hit, label, refusal=True)
    await gm("damage", target="Kyla", amount="8")
    assert "dead" in await gm.click(hit, "Free dodge", refusal=True)
    await bob.click(hit, "Take it")


async def test_a_spell_takes_an_action_and_a_reflexive_roll_none(server, ann, fight):
    await ann("sheet set", traits=MAGE)
    await ann("wod split", actions=2)
    await ann("wod roll", pool="5", reflexive=True, rolls=dice(5))
    await ann("wod cast", spheres="life 1", rolls=[5])
    assert "1 action left" in server.tracker()


async def test_a_split_needs_a_round(gm, ann):
    await make(ann, "Selena")
    assert "only in a fight" in await ann.refused("wod split", actions=2)
    await gm("init start", game="wod")
    await ann("init join", rolls=[5])
    assert "hasn't begun" in await ann.refused("wod split", actions=2)


async def test_declarations_go_slowest_first(server, gm, ann, bob, pair):
    await switch(server, "declare", "on")
    opening = await begin_fight(server)
    assert "Kyla" in opening.title
    assert "declarations" in opening
    await bob("wod split", actions=2)
    assert "declarations" in await gm("init next")
    acting = await gm("init next")
    assert acting.title == "Selena's turn"
    assert "declarations" not in acting
    assert "2 actions left" in server.tracker()


async def test_a_turn_has_few_buttons_and_each_split_offers_the_next(ann, fight):
    assert fight.buttons == [
        "Attack",
        "Attack with Willpower",
        "Split in 2",
        "Other action",
        "Manoeuvres",
        "End turn",
    ]
    three = await ann.click(await ann.click(fight, "Split in 2"), "Split in 3")
    await ann("gear add", item="sword")
    assert "Attack: Knife" in (await ann.click(three, "Split in 4")).buttons


async def test_only_the_first_action_comes_on_initiative(gm, ann, fight):
    await ann("wod split", actions=3)
    first = await ann("wod attack", target="Kyla", rolls=dice(4))
    assert first.buttons == ["End turn", "Undo"]
    assert "can't do that now" in await ann.click(fight, "Attack", refusal=True)
    await ann("wod attack", target="Kyla", rolls=dice(3))
    await gm("init next")
    third_pass = await gm("init next")
    await ann.click(third_pass, "Attack Kyla again", rolls=[*dice(2), 5, 3])
