"""Combat by command and button. A command must roll exactly the scripted dice, which checks its pool."""

import pytest

from tests.dnd.table import begin_fight, dice, make, next_round, upgrade, wounds


@pytest.fixture(autouse=True)
async def duellists(ann, bob):
    """Hild's sword attack is 4 + 3 + 3 dice before Defense, and Odo's Defense is 3."""
    await make(ann, "Hild", "str 4, dex 3, weaponry 3, brawl 2, archery 1, athletics 4", "long bow", "sword")
    await make(bob, "Odo", "dex 4, wits 3, sta 5")


async def swing(person, pool, hits=0, **options):
    return await person("dnd attack", target="Odo", character="Hild", rolls=dice(pool, hits), **options)


async def test_attacks_mark_the_sheet_and_take_up_the_weapon(server, gm):
    await swing(gm, 7, 2)
    await swing(gm, 3, 1, weapon="unarmed")
    await swing(gm, 7, thrown=True)
    await swing(gm, 7, weapon="long")
    assert wounds(server, "Odo") == (1, 2, 0)
    assert server.sheet("Hild").held("main hand").base == "Long bow"
    await gm.refused("dnd attack", character="Hild", target="Hild")


async def test_a_made_up_gun_uses_firearms(server, gm, ann):
    await ann("gear add", item="arquebus", stats="dice 4, skill=firearms")
    await swing(gm, 3 + 0 + 4 - 1, 1)
    assert wounds(server, "Odo") == (0, 1, 0)


async def test_a_dodge_and_worn_defense_last_for_the_round(gm, ann, bob):
    await begin_fight(gm, "Hild", "Odo")
    await bob("dnd use", feature="dodge")
    await swing(ann, 4)
    await swing(ann, 5)
    await bob.refused("dnd attack", target="Hild")
    await next_round(gm)
    await swing(ann, 7)


@pytest.mark.parametrize(("feature", "field", "pool"), [("dodge", "dodging", 4), ("defend", "defending", 5)])
async def test_outside_a_fight_a_raised_defense_meets_one_attack(server, ann, bob, feature, field, pool):
    await bob("dnd use", feature=feature)
    state = server.sheet("Odo").state
    assert getattr(state, field)
    assert state.willpower == (3 if feature == "defend" else 4)
    await swing(ann, pool)
    await swing(ann, 7)


async def test_an_all_out_attacker_has_no_defense_until_the_next_round(server, gm, ann, bob):
    await begin_fight(gm, "Hild", "Odo")
    await swing(ann, 9, all_out=True)
    await bob("dnd attack", target="Hild", rolls=[8])
    await next_round(gm)
    await bob("dnd attack", target="Hild", rolls=[8])
    assert wounds(server, "Hild") == (1, 0, 0)


async def test_surprise_and_timed_effects_reach_the_attack(server, gm, ann):
    await swing(ann, 10, surprise=True)
    await begin_fight(gm, "Hild", "Odo")
    await gm("init effect", name="Helpless", character="Odo")
    await gm("init effect", name="Blessed", character="Hild", modifier=2, to="damage")
    await swing(ann, 10, 3)
    assert wounds(server, "Odo") == (0, 5, 0)


async def test_outside_a_fight_damage_to_another_player_waits_for_apply(server, ann, bob):
    hit = await swing(ann, 7, 2)
    assert wounds(server, "Odo") == (0, 0, 0)
    await bob.click(hit, "Apply")
    assert wounds(server, "Odo") == (0, 2, 0)


async def test_initiative_is_rolled_once_unless_the_switch_is_on(gm, ann, bob):
    await gm("init start", game="dnd")
    assert (await ann("init join", rolls=[5])).title.endswith(str(3 + 2 + 5))
    await bob("init join", rolls=[4])
    assert (await gm("init next")).title == "Odo's turn"
    await gm("init next")
    assert (await gm("init next")).title == "Odo's turn"
    await gm("settings rule", game="dnd", name="reroll-initiative", value="on")
    await gm("init next")
    assert (await gm("init next", rolls=[1, 10])).title == "Hild's turn"


async def test_an_npcs_card_tells_nothing_of_its_sheet(server, gm, ann):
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
    assert wounds(server, "Hild") == (3, 0, 0)
    assert "Defense" not in hit.public
    told = " ".join([hit.public.text, raging.public.text, answer.public.text, *hit.buttons]).lower()
    assert not [
        word for word in ("barbarian", "rage", "heavy", "mace", "cleaving", "willpower") if word in told
    ]


async def test_a_fighter_attacks_with_a_specialty_by_button(server, gm, ann):
    await ann("sheet set", traits="class=fighter, weaponry.swords")
    await gm("init start", game="dnd")
    await gm("init join", character="Hild", initiative=9)
    await gm("init add", name="Orc", initiative=1)
    turn = await gm("init next")
    offered = ["Attack", "Attack (swords)", "Dodge", "All-out attack", "Attack with Willpower", "Defend"]
    assert turn.buttons[:6] == offered
    await ann.click(turn, "Attack (swords)", rolls=dice(9, 1))
    assert wounds(server, "Orc") == (0, 2, 0)
    turn = await gm("init next")
    await ann.click(turn, "Attack Orc again", rolls=dice(9, 1))
    assert wounds(server, "Orc") == (0, 4, 0)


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
    assert turn.buttons == ["Attack", "More", "End turn", "Auto"]
    panel = await gm.click(turn, "More")
    assert panel.private
    assert {"Attack (biting)", "Cast frost magic", "Rage", "Defend"} <= set(panel.buttons)
    raging = (await gm.click(panel, "Rage")).public
    assert "rage" not in raging.text.lower()
    assert "Calm" not in raging.buttons
