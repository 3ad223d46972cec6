import pytest

from tests.wod.table import KYLA, SELENA, answers, dice, make, switch


async def test_the_knife_does_two_lethal_from_three_dice(server, ann, bob, pair):
    hit = await ann("wod attack", target="Kyla", rolls=dice(7, 3))
    assert (hit.title, answers(hit)) == ("Hit", ["Dodge", "Take it"])
    landed = await bob.click(hit, "Take it", rolls=dice(3, 2))
    assert landed.title == "Hit: 2 lethal"
    assert "Damage 6 = Strength 3, Knife 1, extra successes 2" in landed
    assert "Soak 3 = half Stamina 2, armour 1" in landed
    assert server.sheet("Kyla").state.lethal == 2


async def test_misses_and_botches_wait_for_nobody(ann, pair):
    miss = await ann("wod attack", target="Kyla", rolls=dice(7))
    botch = await ann("wod attack", target="Kyla", rolls=[1, *dice(6)])
    assert (miss.title, botch.title, answers(miss), answers(botch)) == ("Miss", "Botch", [], [])


async def test_a_dodge_cancels_successes_one_for_one(ann, bob, pair):
    for dodged, damage, title in [
        (1, dice(2, 1), "Hit: 1 lethal"),
        (2, [3], "Hit: no damage"),
        (3, [], "Miss"),
    ]:
        hit = await ann("wod attack", target="Kyla", rolls=[1, *dice(6, 3)])
        assert (await bob.click(hit, "Dodge", rolls=dice(6, dodged) + damage)).title == title


async def test_only_successes_beyond_those_needed_add_damage(ann, bob, pair):
    assert (await ann("wod attack", target="Kyla", weapon="kick", rolls=dice(4, 1))).title == "Miss"
    kick = await ann("wod attack", target="Kyla", weapon="kick", rolls=dice(4, 2))
    assert (await bob.click(kick, "Dodge", rolls=dice(6, 1))).title == "Miss"
    tricky = await ann("wod attack", target="Kyla", needed=3, rolls=dice(7, 4))
    assert "Damage 5" in await bob.click(tricky, "Take it", rolls=dice(2))


@pytest.mark.parametrize(
    ("weapon", "pool", "damage", "outcome"),
    [
        ("punch", 4, 1, "1 bashing"),
        ("claw", 4, 4, "4 aggravated"),
        ("axe", 7, 3, "3 lethal"),
        ("shotgun", 4, 5, "5 lethal"),
    ],
)
async def test_weapons_bring_their_ability_damage_and_type(ann, bob, pair, weapon, pool, damage, outcome):
    await ann("gear add", item=weapon)
    hit = await ann("wod attack", target="Kyla", rolls=dice(pool, 1))
    assert (await bob.click(hit, "Take it", rolls=dice(damage, damage))).title == f"Hit: {outcome}"


async def test_specialty_willpower_wounds_and_armour_in_an_exchange(ann, bob, pair):
    await ann("sheet set", traits="melee.knives")
    await ann("damage", target="Selena", amount="4")
    await bob("damage", target="Kyla", amount="2")
    await bob("gear add", item="kevlar vest")
    hit = await ann("wod attack", target="Kyla", specialty="knives", willpower=True, rolls=dice(6, 3))
    landed = await bob.click(hit, "Dodge", rolls=dice(4) + dice(2, 1))
    assert "Dodge 4 = Dexterity 3, Dodge 3, wounds −1, armour −1" in landed
    assert "Damage 7 = Strength 3, Knife 1, extra successes 3" in landed


async def test_a_waiting_blow_keeps_its_weapon(ann, bob, pair):
    hit = await ann("wod attack", target="Kyla", rolls=dice(7, 3))
    await ann("gear add", item="shotgun")
    assert "Knife 1" in await bob.click(hit, "Take it", rolls=dice(3))


async def test_the_fallen_take_a_hit_at_once_and_the_dead_none(server, gm, ann, bob, fight):
    await gm("damage", target="Kyla", amount="7")
    assert "incapacitated" in await bob.refused("wod attack", target="Selena")
    assert (await ann("wod attack", target="Kyla", rolls=[*dice(7, 1), 8])).title == "Hit: 1 lethal"
    assert server.sheet("Kyla").state.dead
    assert "already dead" in await ann.refused("wod attack", target="Kyla")


async def test_bad_attacks_are_refused(ann, pair):
    for options, cause in [
        ({"target": "Selena"}, "own target"),
        ({"target": "Kyla", "weapon": "sword"}, "/gear add"),
        ({"target": "Kyla", "weapon": "knfie"}, "Did you mean Knife"),
        ({"target": "Kyla", "modifier": -7}, "no dice"),
        ({"target": "Kyla", "specialty": "axes"}, "no specialty"),
    ]:
        assert cause in await ann.refused("wod attack", **options)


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


async def test_timed_effects_change_what_they_name(gm, ann, bob, fight):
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
    assert (await bob.click(hit, "Dodge", rolls=dice(4) + dice(3, 1))).title == "Hit: 1 lethal"
    await gm("init next")
    assert (await gm("init next", rolls=[5, 1])).title == "Kyla's turn"


async def test_an_npc_gives_away_no_traits(gm, ann):
    await make(ann, "Selena", SELENA, "knife")
    await make(gm, "Thug", f"{KYLA}, brawl.headlocks", "kevlar vest", npc=True)
    await gm("damage", target="Thug", amount="2")
    swing = await gm(
        "wod attack", target="Selena", character="Thug", specialty="headlocks", willpower=True, rolls=dice(5)
    )
    taken = await ann.click(swing, "Take it", rolls=[8])
    stab = await ann("wod attack", target="Thug", rolls=dice(7, 1))
    dodged = await gm.click(stab, "Dodge", rolls=[*dice(4), 8])
    assert "Thug: Injured" in dodged.public
    told = swing.public.text + taken.public.text + dodged.public.text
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


async def test_a_weapon_is_found_by_whole_name_then_alias_then_beginning(ann, pair):
    await ann("gear add", item="punch dagger", stats="damage 1")
    await ann("gear add", item="sword", name="Thorn")
    await ann("gear unequip", item="thorn")
    for typed, used, pool in [
        ("", "Punch", 4),
        ("punch", "Punch", 4),
        ("fists", "Punch", 4),
        ("punch d", "punch dagger", 7),
        ("dagger", "Knife", 7),
        ("sword", "Thorn", 7),
    ]:
        options = {"weapon": typed} if typed else {}
        assert f"({used})" in await ann("wod attack", target="Kyla", **options, rolls=dice(pool))


async def test_each_roll_of_an_exchange_has_its_dice_above_its_arithmetic(ann, bob, pair):
    hit = await ann("wod attack", target="Kyla", rolls=dice(7, 3))
    assert hit.text.splitlines()[-2:] == ["3 successes", "Damage follows Kyla's answer."]
    landed = await bob.click(hit, "Dodge", rolls=dice(6, 1) + dice(2, 2))
    assert landed.text.splitlines()[1:] == [
        "Hit: 2 lethal",
        "🎲 [8 3 3 3 3 3] difficulty 7",
        "Dodge 6 = Dexterity 3, Dodge 3",
        "Cancels 1 of 3 successes",
        "🎲 [8 8] 2 damage dice (5 − 3)",
        "Damage 5 = Strength 3, Knife 1, extra successes 1",
        "Soak 3 = half Stamina 2, armour 1",
        "Kyla: ☒☒☐☐☐☐☐ −1 Hurt",
    ]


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


async def test_a_blow_at_someone_elses_fallen_character_waits_for_apply(ann, bob, pair):
    await bob("damage", target="Kyla", amount="7", type="bashing")
    hit = await ann("wod attack", target="Kyla", rolls=dice(7, 1))
    assert "Apply" in hit.buttons
    assert (await bob.click(hit, "Apply", rolls=[8])).title == "1 lethal"


async def test_a_dodge_takes_willpower_once_a_round(server, gm, ann, bob, fight):
    await bob("wod split", actions=2)
    full = server.sheet("Kyla").state.willpower
    hit = await ann("wod attack", target="Kyla", rolls=dice(7, 2))
    assert (await bob.click(hit, "Dodge with Willpower", rolls=dice(4, 1))).title == "Miss"
    assert server.sheet("Kyla").state.willpower == full - 1
    again = await gm("wod attack", character="Selena", target="Kyla", rolls=dice(7, 2))
    assert again.buttons[:3] == ["Dodge", "Take it", "Free dodge"]


async def test_a_dodge_specialty_waits_behind_one_button(ann, bob, fight):
    await bob("sheet set", traits="dodge.sidestep")
    hit = await ann("wod attack", target="Kyla", rolls=dice(7, 2))
    assert hit.buttons[:5] == ["Dodge", "Dodge with…", "Split and dodge", "Take it", "Free dodge"]
    ways = await bob.click(hit, "Dodge with…")
    assert {"Dodge with Willpower", "Dodge with sidestep", "Take it"} < set(ways.buttons)
    dodged = await bob.click(ways, "Dodge with sidestep and Willpower", rolls=dice(7, 1))
    assert dodged.title == "Miss"
    assert "Dodge 7 = Dexterity 3, Dodge 3, sidestep 1" in dodged


async def test_an_npcs_answers_tell_nothing_of_its_sheet(gm, pair):
    await make(gm, "Thug", "dex 2, dodge 2, dodge.sidestep", npc=True)
    hit = await gm("wod attack", character="Selena", target="Thug", rolls=dice(7, 2))
    assert hit.buttons[:2] == ["Dodge", "Take it"]
