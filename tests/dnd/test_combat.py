import pytest

from tests.dnd.table import begin_fight, dice, make, next_round, upgrade, wounds


@pytest.fixture(autouse=True)
async def duellists(ann, bob):
    """Hild's sword attack is 4 + 3 + 3 dice before Defense, and Odo's Defense is 3."""
    await make(ann, "Hild", "str 4, dex 3, weaponry 3, brawl 2, archery 1, athletics 4", "long bow", "sword")
    await make(bob, "Odo", "dex 4, wits 3, sta 5")


async def swing(person, pool, hits=0, **options):
    return await person("dnd attack", target="Odo", character="Hild", rolls=dice(pool, hits), **options)


async def test_each_success_is_a_level_of_damage(server, gm):
    hit = await swing(gm, 7, 2)
    assert hit.title == "Hit: 2 lethal"
    assert "Pool 7 = Strength 4, Weaponry 3, Sword 3, Defense −3" in hit
    assert (await swing(gm, 3, 1, weapon="unarmed")).title == "Hit: 1 bashing"
    assert (await swing(gm, 7)).title == "Miss"
    assert wounds(server, "Odo") == (1, 2, 0)


async def test_bows_ignore_defense_and_thrown_weapons_do_not(server, gm):
    assert "Dexterity 3, Athletics 4, Sword 3, Defense −3" in await swing(gm, 7, thrown=True)
    assert "Pool 7 = Dexterity 3, Archery 1, Long bow 3" in await swing(gm, 7, weapon="long")
    assert server.sheet("Hild").held("main hand").base == "Long bow"


async def test_a_made_up_gun_uses_firearms(gm, ann):
    await ann("gear add", item="arquebus", stats="dice 4, skill=firearms")
    assert "Dexterity 3, Firearms 0, arquebus 4, untrained −1" in await swing(gm, 6)


async def test_the_great_axe_is_nine_again(gm, ann):
    await ann("gear add", item="great axe")
    hit = await gm("dnd attack", target="Odo", character="Hild", rolls=[9, *dice(8), 8])
    assert hit.title == "Hit: 2 lethal"


async def test_defense_wears_down_within_a_round(gm, ann):
    await begin_fight(gm, "Hild", "Odo")
    await swing(ann, 7)
    for pool in (8, 9, 10, 10):
        assert "already acted" in await swing(ann, pool, weapon="sword")
    await next_round(gm)
    assert "already acted" not in await swing(ann, 7)


@pytest.mark.parametrize(("pool", "first"), [(7, {"weapon": "long bow"}), (10, {"surprise": True})])
async def test_an_attack_that_passes_defense_still_wears_it_down(gm, ann, pool, first):
    await begin_fight(gm, "Hild", "Odo")
    await swing(ann, pool, **first)
    assert "Defense −3, earlier attacks 1" in await swing(ann, 8, weapon="sword")


async def test_drawing_a_bow_says_that_the_shield_went(ann):
    await ann("gear add", item="shield")
    assert "Readies Long bow, putting away Sword and Shield." in await swing(ann, 7, weapon="long bow")


async def test_dodging_doubles_defense_and_takes_the_action(gm, ann, bob):
    await begin_fight(gm, "Hild", "Odo")
    await bob("dnd use", feature="dodge")
    assert "dodging −3" in await swing(ann, 4)
    await swing(ann, 5)
    assert "on dodging" in await bob.refused("dnd attack", target="Hild")
    assert "already acted" in await ann.refused("dnd use", feature="dodge")
    await next_round(gm)
    await swing(ann, 7)


async def test_outside_a_fight_a_dodge_meets_one_attack(ann, bob):
    await bob("dnd use", feature="dodge")
    assert "dodging" in await swing(ann, 4)
    assert "dodging" not in await swing(ann, 7)


async def test_willpower_adds_two_defense_against_one_attack(server, ann, bob):
    await bob("dnd use", feature="defend")
    assert server.sheet("Odo").state.willpower == 3
    assert "already" in await bob.refused("dnd use", feature="defend")
    await swing(ann, 7, weapon="long bow")
    assert "Willpower for Defense −2" in await swing(ann, 5, weapon="sword")
    await swing(ann, 7)


async def test_all_out_adds_two_dice_and_gives_up_defense(gm, ann, bob):
    await begin_fight(gm, "Hild", "Odo")
    assert "all-out 2" in await swing(ann, 9, all_out=True)
    assert "no Defense to raise" in await ann.refused("dnd use", feature="defend")
    assert "No Defense" in await bob("dnd attack", target="Hild", rolls=dice(1))
    await next_round(gm)
    assert "chance die" in await bob("dnd attack", target="Hild", rolls=dice(1))


async def test_the_surprised_and_the_helpless_have_no_defense(gm, ann):
    assert "surprised" in await swing(ann, 10, surprise=True)
    await begin_fight(gm, "Hild", "Odo")
    await gm("init effect", name="Helpless", character="Odo")
    assert "helpless" in await swing(ann, 10)
    await gm("init effect", name="Helpless", character="Odo", remove=True)
    await gm("damage", target="Odo", amount="10")
    assert "helpless" in await swing(ann, 10)


@pytest.mark.parametrize(
    ("bearer", "to", "rolls", "title"),
    [
        ("Hild", "rolls", dice(9, 3), "Hit: 3 lethal"),
        ("Hild", "attack", dice(9, 3), "Hit: 3 lethal"),
        ("Hild", "damage", dice(7, 3), "Hit: 5 lethal"),
        ("Odo", "defense", dice(5, 3), "Hit: 3 lethal"),
        ("Odo", "soak", [*dice(7, 3), 8, 7], "Hit: 2 lethal"),
    ],
)
async def test_timed_effects(gm, ann, bearer, to, rolls, title):
    await begin_fight(gm, "Hild", "Odo")
    await gm("init effect", name="Blessed", character=bearer, modifier=2, to=to)
    hit = await ann("dnd attack", target="Odo", rolls=rolls)
    assert hit.title == title
    assert "Blessed" in hit


async def test_outside_a_fight_damage_to_another_player_waits_for_apply(server, ann, bob):
    hit = await swing(ann, 7, 2)
    assert "Damage 2" in hit
    assert wounds(server, "Odo") == (0, 0, 0)
    await bob.click(hit, "Apply")
    assert wounds(server, "Odo") == (0, 2, 0)


async def test_initiative_is_rolled_once_unless_the_switch_is_on(gm, ann, bob):
    await gm("init start", game="dnd")
    assert "Dexterity 3, Composure 2, 🎲 5" in await ann("init join", rolls=[5])
    await bob("init join", rolls=[4])
    assert (await gm("init next")).title == "Odo's turn"
    await gm("init next")
    assert (await gm("init next")).title == "Odo's turn"
    await gm("settings rule", game="dnd", name="reroll-initiative", value="on")
    await gm("init next")
    assert (await gm("init next", rolls=[1, 10])).title == "Hild's turn"


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"target": "Hild"}, "own target"),
        ({"weapon": "mace"}, "Choose Long bow, Sword or unarmed"),
        ({"weapon": "long bow", "all_out": True}, "Brawl or Weaponry"),
        ({"weapon": "fists", "thrown": True}, "hand weapon"),
        ({"specialty": "swords"}, "no specialty"),
    ],
)
async def test_bad_attacks_are_refused(ann, options, reason):
    assert reason in await ann.refused("dnd attack", **{"target": "Odo"} | options)


async def test_an_npcs_card_tells_nothing_of_its_sheet(gm, ann):
    await begin_fight(gm, "Hild")
    traits = "class=barbarian, weaponry 4, weaponry.cleaving"
    await gm("init add", name="Ogre", traits=traits, gear="mace, heavy armour", initiative=1)
    hit = await ann("dnd attack", target="Ogre", rolls=[*dice(8, 5), 10, 2, 2])
    raging = await gm.click(hit, "React")
    answer = await gm(
        "dnd attack",
        character="Ogre",
        target="Hild",
        specialty="cleaving",
        willpower="dice",
        rolls=dice(11, 1),
    )
    assert answer.title == "Hit: 3 bashing"
    assert "Defense" not in hit.public
    told = " ".join([hit.public.text, raging.public.text, answer.public.text, *hit.buttons]).lower()
    assert not [
        word for word in ("barbarian", "rage", "heavy", "mace", "cleaving", "willpower") if word in told
    ]


async def test_a_fighter_attacks_with_a_specialty_by_button(gm, ann):
    await ann("sheet set", traits="class=fighter, weaponry.swords")
    await gm("init start", game="dnd")
    await gm("init join", character="Hild", initiative=9)
    await gm("init add", name="Orc", initiative=1)
    turn = await gm("init next")
    offered = ["Attack", "Attack (swords)", "Dodge", "All-out attack", "Attack with Willpower", "Defend"]
    assert turn.buttons[:6] == offered
    assert (await ann.click(turn, "Attack (swords)", rolls=dice(9, 1))).title == "Hit: 2 lethal"
    await gm("init next")
    turn = await gm("init next")
    assert (await ann.click(turn, "Attack Orc again", rolls=dice(9, 1))).title == "Hit: 2 lethal"


@pytest.mark.parametrize(("label", "pool"), [("All-out attack", 11), ("Attack with Willpower", 12)])
async def test_the_other_attack_buttons_use_a_fighters_best_specialty(server, gm, ann, label, pool):
    await ann("sheet set", traits="class=fighter, weaponry.axes, weaponry.duels, weaponry.swords")
    await upgrade(ann, "specialty damage", "swords")
    await begin_fight(gm, "Odo", "Hild")
    await gm("init add", name="Orc", initiative=1)
    await ann.click(await gm("init next"), label, rolls=dice(pool, 1))
    assert wounds(server, "Orc") == (0, 3, 0)


async def test_an_npcs_one_public_attack_uses_its_specialty(server, gm):
    await begin_fight(gm, "Odo")
    traits = "class=fighter, weaponry 2, weaponry.swords"
    await gm("init add", name="Orc", traits=traits, gear="sword", initiative=1)
    await gm.click(await gm("init next"), "Attack", rolls=dice(2 + 2 + 3 + 1 - 3, 1))
    assert wounds(server, "Odo") == (0, 2, 0)


@pytest.mark.parametrize(
    ("traits", "bought", "label"),
    [
        ("class=barbarian", None, "Rage"),
        ("class=priest", None, "Refresh"),
        ("class=paladin", "healing", "Heal"),
        ("class=bard", "lend", "Lend"),
        ("class=sorcerer, theme=storm", None, "Cast storm magic"),
    ],
)
async def test_a_turn_offers_class_features(gm, ann, traits, bought, label):
    await ann("sheet set", traits=traits)
    await ann("adjust", resource="wp", amount="1")
    if bought:
        await upgrade(ann, bought)
    await begin_fight(gm, "Odo", "Hild")
    assert label in (await gm("init next")).buttons
    assert label not in (await gm("init next")).buttons


async def test_an_npcs_features_and_spells_are_on_its_private_panel(gm):
    await begin_fight(gm, "Hild")
    traits = "class=barbarian, magic=themed, theme=frost, brawl.biting"
    await gm("init add", name="Troll", traits=traits, initiative=1)
    turn = await gm("init next")
    assert turn.buttons == ["Attack", "More", "End turn"]
    panel = await gm.click(turn, "More")
    assert panel.private
    assert {"Attack (biting)", "Cast frost magic", "Rage", "Defend"} <= set(panel.buttons)
    raging = (await gm.click(panel, "Rage")).public
    assert raging.title == "Reacts"
    assert "Calm" not in raging.buttons


async def test_a_hit_reads_from_outcome_to_dice_to_wounds_to_what_it_cost(gm, ann, bob):
    await ann("sheet set", traits="class=fighter, weaponry.swords")
    await bob("gear add", item="light armour")
    hit = await gm(
        "dnd attack",
        character="Hild",
        target="Odo",
        specialty="swords",
        willpower="dice",
        rolls=[*dice(11, 2), 10],
    )
    beginnings = [line.split()[0] for line in hit.text.splitlines()]
    assert beginnings == ["Hild", "Hit:", "🎲", "Pool", "Damage", "🎲", "Taken", "Odo:", "Spent"]
