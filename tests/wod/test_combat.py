from tests.wod.table import KYLA, SELENA, answers, dice, make, switch


async def test_the_knife_does_two_lethal_from_three_dice(server, ann, bob, pair):
    assert answers(await ann("wod attack", target="Kyla", rolls=dice(7))) == []
    hit = await ann("wod attack", target="Kyla", rolls=dice(7, 3))
    assert answers(hit) == ["Dodge", "Take it"]
    await bob.click(hit, "Take it", rolls=dice(3, 2))
    assert server.sheet("Kyla").state.lethal == 2


async def test_an_attack_takes_its_options_and_a_dodge_lessens_it(server, ann, bob, pair):
    await ann("sheet set", traits="brawl.fists")
    await ann.refused("wod attack", target="Kyla", weapon="sword")
    options = {"weapon": "claw", "needed": 2, "specialty": "fists", "willpower": True, "modifier": 1}
    hit = await ann("wod attack", target="Kyla", **options, rolls=dice(6, 3))
    await bob.click(hit, "Dodge", rolls=dice(6, 1) + dice(5, 1))
    assert (server.sheet("Kyla").state.aggravated, server.sheet("Selena").state.willpower) == (1, 4)


async def test_a_waiting_blow_keeps_its_weapon(server, ann, bob, pair):
    hit = await ann("wod attack", target="Kyla", rolls=dice(7, 3))
    await ann("gear add", item="shotgun")
    await bob.click(hit, "Take it", rolls=dice(3, 3))
    assert server.sheet("Kyla").state.lethal == 3


async def test_the_fallen_take_a_hit_at_once_and_the_dead_none(server, gm, ann, bob, fight):
    await gm("damage", target="Kyla", amount="7")
    assert "incapacitated" in await bob.refused("wod attack", target="Selena")
    await ann("wod attack", target="Kyla", rolls=[*dice(7, 1), 8])
    assert server.sheet("Kyla").state.dead
    assert "already dead" in await ann.refused("wod attack", target="Kyla")


async def test_initiative_of_eleven_and_a_ten_that_stands(server, gm, ann, bob, pair):
    await ann("gear add", item="riot gear")
    await ann("damage", target="Selena", amount="5")
    await gm("init start", game="wod")
    assert (await ann("init join", rolls=[5])).title == "Initiative 11"
    assert (await bob("init join", rolls=[10])).title == "Initiative 15"
    assert (await gm("init next")).title == "Kyla's turn"
    await gm("init next")
    assert (await gm("init next", rolls=[2, 1])).title == "Selena's turn", "both have 7, and she is quicker"


async def test_initiative_can_stand_from_round_to_round(server, gm, fight):
    await switch(server, "reroll-initiative", "off")
    await gm("init next")
    assert "Round 2" in await gm("init next", rolls=[])


async def test_timed_effects_change_what_they_name(server, gm, ann, bob, fight):
    for who, to, amount in [
        ("Selena", "rolls", 1),
        ("Selena", "attack", 2),
        ("Selena", "damage", 3),
        ("Kyla", "defense", -2),
        ("Kyla", "soak", 1),
        ("Kyla", "initiative", 9),
    ]:
        await gm("init effect", name=f"{to} charm", character=who, modifier=amount, to=to)
    hit = await ann("wod attack", target="Kyla", rolls=dice(10, 1))
    await bob.click(hit, "Dodge", rolls=dice(4) + dice(3, 1))
    assert server.sheet("Kyla").state.lethal == 1
    await gm("init next")
    assert (await gm("init next", rolls=[5, 1])).title == "Kyla's turn"


async def test_an_npc_gives_away_no_traits(gm, ann):
    await make(ann, "Selena", SELENA, "knife")
    await make(gm, "Thug", f"{KYLA}, brawl.headlocks", "kevlar vest", npc=True)
    await gm("damage", target="Thug", amount="2")
    await gm("init start", game="wod")
    await gm("init join", character="Thug", initiative=1)
    swing = await gm(
        "wod attack", target="Selena", character="Thug", specialty="headlocks", willpower=True, rolls=dice(5)
    )
    taken = await ann.click(swing, "Take it", rolls=[8])
    stab = await ann("wod attack", target="Thug", rolls=dice(7, 1))
    dodged = await gm.click(stab, "Dodge", rolls=[*dice(4), 8])
    assert "Thug: Injured" in dodged.public
    told = taken.public.text + dodged.public.text.replace("Dexterity 4, Melee 3", "Selena's own pool")
    for secret in (
        "Dexterity",
        "Brawl",
        "headlocks",
        "Punch",
        "Strength 2",
        "Stamina 4",
        "armour",
        "wounds",
        "left",
    ):
        assert secret not in told


async def test_a_fixed_initiative_stays_and_a_full_tie_is_rolled_off(gm, ann, bob, pair):
    await bob("sheet set", traits="wits 3")
    await gm("init start", game="wod")
    await ann("init join", rolls=[5])
    await bob("init join", rolls=[3])
    await gm("init next")
    await gm("init next")
    assert (await gm("init next", rolls=[4, 4, 2, 9])).title == "Kyla's turn"
    await gm("init next")
    await gm("init set", character="Selena", initiative=20)
    assert "20 Selena · 16 Kyla" in await gm("init next", rolls=[10])


async def test_a_blow_at_someone_elses_fallen_character_waits_for_apply(server, ann, bob, pair):
    await bob("damage", target="Kyla", amount="7", type="bashing")
    hit = await ann("wod attack", target="Kyla", rolls=dice(7, 1))
    assert server.sheet("Kyla").state.lethal == 0
    await bob.click(hit, "Apply", rolls=[8])
    assert server.sheet("Kyla").state.lethal == 1


async def test_a_dodge_takes_willpower_once_a_round(server, gm, ann, bob, fight):
    await bob("wod split", actions=2)
    full = server.sheet("Kyla").state.willpower
    hit = await ann("wod attack", target="Kyla", rolls=dice(7, 2))
    await bob.click(hit, "Dodge with Willpower", rolls=dice(4, 1))
    assert server.sheet("Kyla").state.willpower == full - 1
    again = await gm("wod attack", character="Selena", target="Kyla", rolls=dice(7, 2))
    assert again.buttons[:3] == ["Dodge", "Take it", "Free dodge"]


async def test_a_dodge_specialty_waits_behind_one_button(server, ann, bob, fight):
    await bob("sheet set", traits="dodge.sidestep")
    hit = await ann("wod attack", target="Kyla", rolls=dice(7, 2))
    assert hit.buttons[:5] == ["Dodge", "Dodge with…", "Split and dodge", "Take it", "Free dodge"]
    ways = await bob.click(hit, "Dodge with…")
    assert {"Dodge with Willpower", "Dodge with sidestep", "Take it"} < set(ways.buttons)
    await bob.click(ways, "Dodge with sidestep and Willpower", rolls=dice(7, 1))
    state = server.sheet("Kyla").state
    assert (state.marked, state.willpower) == (0, 2)
