from tests.dq.table import make, pools


async def test_excess_damage_does_not_carry_over(server, gm, ann):
    await make(ann, "Wren", "", "hardened leather")
    await ann("adjust", resource="FT", amount="3")
    await gm("damage", target="Wren", amount="9")
    assert pools(server, "Wren") == (0, 15)
    await gm("damage", target="Wren", amount="9")
    assert pools(server, "Wren") == (0, 10)


async def test_armour_stops_only_physical_damage(server, gm, ann):
    await make(ann, "Wren", "", "chain mail")
    await gm("damage", target="Wren", amount="5")
    assert pools(server, "Wren") == (20, 15)
    await gm("damage", target="Wren", amount="5", source="magic")
    await gm("damage", target="Wren", amount="2", type="endurance", exact=True)
    assert pools(server, "Wren") == (15, 13)


async def test_more_than_a_third_of_endurance_stuns(server, gm, ann, bob):
    await make(ann, "Wren")
    await make(bob, "Bo")
    for amount, stunned in (("5", False), ("6", True)):
        await gm("damage", target="Wren", amount=amount)
        assert server.sheet("Wren").state.stunned is stunned
    assert "unstun" in await ann.refused("dq attack", target="Bo")
    await ann.refused("dq roll", chance="stealth")
    assert "Only a GM" in await ann.refused("dq stance", stunned=False)
    await ann("dq roll", chance="unstun", rolls=[45 + 9 + 1])
    assert server.sheet("Wren").state.stunned
    await ann("dq roll", chance="unstun", rolls=[45 + 9])
    assert server.sheet("Wren").state.stunned is False


async def test_unconscious_at_3_and_dead_at_0_unless_very_small(gm, ann):
    await make(ann, "Wren")
    assert "Unconscious" not in await gm("damage", target="Wren", amount="11", type="endurance")
    assert "Unconscious" in await gm("damage", target="Wren", amount="1", type="endurance")
    assert "Dead" in await gm("damage", target="Wren", amount="9", type="endurance")
    await make(ann, "Rat", "en 5")
    assert "Unconscious" not in await gm("damage", target="Rat", amount="4", type="endurance")


async def test_rest_sleep_and_healing(server, gm, ann):
    await make(ann, "Wren")
    await gm("damage", target="Wren", amount="20")
    await gm("damage", target="Wren", amount="5")
    await ann("rest", period="scene", hours=2)
    assert pools(server, "Wren") == (2, 10)
    await ann("rest", period="night", hours=5)
    assert pools(server, "Wren") == (17, 10)
    await gm("heal", target="Wren", amount="1", type="endurance")
    assert pools(server, "Wren") == (17, 11)
    await gm("heal", target="Wren", amount="5")
    assert pools(server, "Wren") == (20, 13)


async def test_a_blow_outside_a_fight_waits_for_its_victim(server, ann, bob):
    await make(ann, "Ada", "", "broadsword")
    await make(bob, "Bo", "", "cloth")
    blow = await ann("dq attack", target="Bo", rolls=[30, 2])
    assert pools(server, "Bo") == (20, 15)
    await server.restart()
    await bob.click(blow, "Apply")
    assert pools(server, "Bo") == (15, 15)
