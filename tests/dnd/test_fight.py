from tests.dnd.table import dice, make, wounds


async def test_a_fight_from_new_sheets_to_a_fallen_foe_survives_a_restart(server, gm, ann, bob):
    await make(ann, "Hild", "class=barbarian, str 4, weaponry 3", "great axe", "light armor")
    await make(bob, "Odo", "class=wizard")
    await gm("init start", game="dnd")
    assert (await ann("init join", rolls=[5])).title == "Initiative 9"
    await bob("init join", rolls=[2])
    await gm(
        "init add", name="Ogre", traits="str 4, sta 4, weaponry 2", gear="club, medium armour", rolls=[9]
    )
    assert (await gm("init next")).title == "Ogre's turn"

    # Strength 4 + Weaponry 2 + club 2 − Defense 2, then one armour die.
    hit = await gm("dnd attack", target="Hild", rolls=[*dice(6, 3), 4])
    assert wounds(server, "Hild") == (3, 0, 0)
    await server.restart()
    await ann.click(hit, "Rage")
    assert wounds(server, "Hild") == (2, 0, 0)

    await gm("init next")
    # 4 + 3 + 5 − 2 dice; 2 successes + 2 for the rage − 2 for the armour's 10.
    await ann("dnd attack", target="Ogre", rolls=[*dice(10, 2), 10, 3])
    assert wounds(server, "Ogre") == (0, 2, 0)
    await ann("init next")
    await bob("dnd cast", spell="Fireball", target="Ogre", rolls=dice(6, 3))
    assert wounds(server, "Ogre") == (0, 5, 0)
    assert "Round 2" in await bob("init next")

    await gm("dnd attack", target="Odo", rolls=[1, *dice(5)])
    assert wounds(server, "Odo") == (0, 0, 0)
    await gm("init next")
    await ann("dnd attack", target="Ogre", rolls=[*dice(10, 2), 5, 5])
    assert wounds(server, "Ogre") == (0, 9, 0)
    assert "Ogre: Dying" in server.tracker()
    assert "dying" in await gm.refused("dnd attack", target="Hild", character="Ogre")

    await gm("init end")
    await gm("rest", period="night", party=True)
    assert not server.sheet("Hild").state.raging
    assert server.sheet("Odo").state.spells == []
