"""What each class does in play. Casters are in test_magic, the barbarian in test_rage."""

import pytest

from tests.dnd.table import begin_fight, damage_of, dice, make, upgrade

pytestmark = pytest.mark.usefixtures("dummy")


@pytest.mark.parametrize(
    ("skill", "weapon", "pool"), [("weaponry", "sword", 6), ("brawl", "sap", 3), ("archery", "long bow", 8)]
)
async def test_a_fighter_does_more_damage_with_a_specialty(gm, ann, skill, weapon, pool):
    await make(ann, "Hild", f"class=fighter, {skill} 3, {skill}.duels, {skill}.ambushes", weapon)
    used = "unarmed" if skill == "brawl" else weapon
    assert await damage_of(gm, pool, weapon=used) == 1
    assert await damage_of(gm, pool + 1, weapon=used, specialty="duels") == 2
    await upgrade(ann, "specialty damage", "duels")
    assert await damage_of(gm, pool + 1, weapon=used, specialty="duels") == 3
    assert await damage_of(gm, pool + 1, weapon=used, specialty="ambushes") == 2
    assert "already has" in await ann.refused("sheet add", category="upgrade", name="specialty damage: duels")
    await upgrade(ann, "specialty damage", f"{skill}.ambushes")
    assert await damage_of(gm, pool + 1, weapon=used, specialty="ambushes") == 3


async def test_a_fighters_other_specialties_add_no_damage(gm, ann):
    await make(ann, "Hild", "class=fighter, athletics 3, athletics.darts", "knife")
    assert await damage_of(gm, 5, thrown=True, specialty="darts") == 1
    await ann.refused("sheet add", category="upgrade", name="specialty damage", detail="darts")


async def test_a_fighters_extra_boxes_come_before_the_penalties(ann):
    assert "Health 9 = Size 5, Stamina 2, Fighter 2" in await make(ann, "Hild", "class=fighter")
    for _ in range(3):
        await upgrade(ann, "health box")
    await ann("damage", target="Hild", amount="9")
    assert "wounds" not in await ann("dnd roll", pool="3", rolls=dice(3))
    await ann("damage", target="Hild", amount="1")
    assert "wounds −1" in await ann("dnd roll", pool="3", rolls=dice(2))


async def test_a_priests_willpower_adds_four_dice_to_skill_rolls(gm, ann):
    await make(ann, "Hild", "class=priest, brawl 1")
    assert "Willpower point 3, Priest 1" in await ann("dnd roll", pool="str+brawl+wp", rolls=dice(7))
    await ann("dnd roll", pool="str+sta+wp", rolls=dice(7))
    assert await damage_of(gm, 5, willpower="dice") == 1


@pytest.mark.parametrize(("upgrades", "restored"), [(0, 3), (1, 4), (2, 5)])
async def test_a_priest_refreshes_once_a_session(ann, upgrades, restored):
    await make(ann, "Hild", "class=priest, res 4")
    for _ in range(upgrades):
        await upgrade(ann, "refresh")
    assert "is full" in await ann.refused("dnd use", feature="refresh")
    await ann("adjust", resource="willpower", amount="0")
    assert (await ann("dnd use", feature="refresh")).title == f"Willpower 0 → {restored}"
    await ann("rest", period="night")
    await ann("adjust", resource="willpower", amount="5")
    assert "already refreshed" in await ann.refused("dnd use", feature="refresh")
    await ann("rest", period="session")
    assert (await ann("dnd use", feature="refresh")).title == "Willpower 5 → 6"


async def test_sneak_attack_and_its_upgrades(gm, ann):
    await make(ann, "Hild", "class=rogue, weaponry 2", "sword")
    assert await damage_of(gm, 5) == 1
    assert await damage_of(gm, 7, surprise=True) == 2
    for damage in (3, 4):
        await upgrade(ann, "sneak attack")
        assert await damage_of(gm, 7, surprise=True) == damage


@pytest.mark.parametrize("mark", ["undead", "no anatomy", "without anatomy"])
async def test_sneak_attack_needs_a_living_anatomy(gm, ann, bob, mark):
    await make(ann, "Hild", "class=rogue, brawl 2")
    await bob("sheet set", traits=mark)
    assert await damage_of(gm, 4, surprise=True) == 1


async def test_sneak_attack_needs_more_than_range_or_worn_defense(gm, ann, bob):
    await make(ann, "Hild", "class=rogue, brawl 2, archery 2", "short bow")
    await begin_fight(gm, "Hild", "Dummy")
    assert await damage_of(gm, 6) == 1
    assert [await damage_of(gm, pool, weapon="unarmed") for pool in (3, 4, 4)] == [1, 1, 1]
    await bob("dnd attack", target="Hild", all_out=True, rolls=dice(1))
    assert await damage_of(gm, 6) == 2


@pytest.mark.parametrize(
    ("traits", "gear", "pool", "lead"),
    [
        ("dex 5", ["dagger"], 6, "Dexterity (Rogue) 5"),
        ("dex 5", ["dagger", "shield"], 3, "Strength 2"),
        ("dex 5", ["rapier"], 4, "Strength 2"),
        ("str 4", ["dagger"], 5, "Strength 4"),
    ],
)
async def test_a_rogue_uses_dexterity_with_a_small_weapon(ann, traits, gear, pool, lead):
    await make(ann, "Hild", f"class=rogue, weaponry 2, {traits}", *gear)
    assert f"Pool {pool} = {lead}" in await ann("dnd attack", target="Dummy", rolls=dice(pool))


async def test_a_bard_gets_by_untrained(ann):
    await make(ann, "Hild", "class=bard, int 4")
    assert "untrained −3, Bard 2" in await ann("dnd roll", pool="int+occult", rolls=dice(3))
    assert "untrained −1, Bard 1" in await ann("dnd roll", pool="int+empathy", rolls=dice(4))
    assert "Bard" not in await ann("dnd roll", pool="int+larceny", rolls=dice(3))


async def test_a_bard_has_two_chance_dice_on_skill_rolls(ann):
    await make(ann, "Hild", "class=bard, dex 1")
    saved = await ann("dnd roll", pool="dex+larceny", rolls=[1, 10, 9])
    assert saved.title == "1 success"
    assert "2 chance dice (Bard)" in saved
    assert (await ann("dnd roll", pool="dex+larceny", rolls=[1, 9])).title == "Botch"
    assert "1 chance die" in await ann("dnd roll", pool="dex-1", rolls=[9])


async def test_allies_rest_better_beside_a_bard(server, gm, ann, bob):
    async def regained(**options):
        names = ("Hild", "Dummy")
        for name in names:
            await gm("adjust", resource="wp", amount="0", character=name)
        await gm("rest", period="night", party=True, **options)
        return [server.sheet(name).state.willpower for name in names]

    await make(ann, "Hild", "class=bard")
    assert await regained() == [1, 2]
    assert "Willpower +2 (Bard), now 4" in await bob("rest", period="night")
    assert await regained(hours=7) == [1, 1]
    await make(ann, "Lark", "class=bard")
    assert await regained(hours=8) == [2, 2]


async def test_a_bard_lends_willpower_to_a_skill_roll(server, gm, ann, bob):
    await make(ann, "Hild", "class=bard")
    await make(gm, "Lark")
    assert "upgrade" in await ann.refused("dnd use", feature="lend", target="Dummy")
    await upgrade(ann, "lend")
    await begin_fight(gm, "Hild", "Dummy")
    assert "ally" in await ann.refused("dnd use", feature="lend", target="Hild")
    await ann("dnd use", feature="lend", target="Dummy")
    assert server.sheet("Hild").state.willpower == 3
    assert "one point a turn" in await ann.refused("dnd use", feature="lend", target="Lark")
    await bob("dnd roll", pool="str+dex", rolls=dice(4))
    assert "can't add" in await bob("dnd roll", pool="str+brawl+wp", rolls=dice(4))
    assert "lent Willpower 3" in await bob("dnd roll", pool="str+brawl", rolls=dice(4))
    await bob("dnd roll", pool="str+brawl", rolls=dice(1))


async def test_a_druid_chooses_dice_or_a_success(server, ann):
    assert "detect magic" in await make(ann, "Hild", "class=druid")
    certain = await ann("dnd roll", pool="str", willpower="success", rolls=[1, 1])
    assert certain.title == "1 success"
    assert "Druid" in certain
    await ann("dnd roll", pool="str", willpower="dice", rolls=dice(5))
    assert server.sheet("Hild").state.willpower == 2


async def test_a_monks_fists_defense_and_speed(gm, ann, bob):
    await make(ann, "Hild", "class=monk, brawl 2")
    hit = await gm("dnd attack", character="Hild", target="Dummy", rolls=dice(4, 1))
    assert hit.title == "Hit: 1 bashing"
    assert "Monk 2" in hit
    for pool in (5, 6):
        await upgrade(ann, "unarmed die")
        assert await damage_of(gm, pool) == 1
    await ann("gear add", item="brass knuckles")
    assert await damage_of(gm, 3) == 1
    assert "Defense −2, Monk −1" in await bob("dnd attack", target="Hild", modifier=5, rolls=dice(3))
    await upgrade(ann, "speed")
    assert "Speed 12" in await ann("sheet show")


async def test_a_paladin_smites_the_evil_with_weaponry(gm, ann, bob):
    await make(ann, "Hild", "class=paladin, weaponry 2, brawl 2", "sword")
    await bob("sheet set", traits="undead")
    assert await damage_of(gm, 5) == 1
    await bob("sheet set", traits="evil")
    assert await damage_of(gm, 5) == 3
    assert await damage_of(gm, 2, weapon="unarmed") == 1


@pytest.mark.parametrize("mark", ["evil", "undead"])
async def test_a_paladins_aura(gm, ann, bob, mark):
    async def pool_is(size):
        return f"Pool {size}" in await bob("dnd roll", pool="6", rolls=dice(size))

    await make(ann, "Hild", "class=paladin")
    await make(ann, "Aldith", "class=paladin")
    await bob("sheet set", traits=f"{mark}, brawl 5")
    assert await pool_is(6)
    assert "Paladin's aura −2" in await bob("dnd attack", target="Hild", rolls=dice(3))
    await begin_fight(gm, "Hild", "Aldith", "Dummy")
    assert await pool_is(4)
    await ann("dnd roll", pool="6", rolls=dice(6))
    await gm("init effect", name="out of range", character="Dummy")
    assert await pool_is(6)
    await gm("init effect", name="out of range", character="Dummy", remove=True)
    await gm("damage", target="Hild, Aldith", amount="7")
    assert await pool_is(6)


async def test_the_aura_costs_soak_dice_but_not_armour_dice(gm, ann, bob):
    await make(ann, "Hild", "class=paladin")
    await bob("sheet set", traits="undead")
    await bob("gear add", item="light armour")
    await begin_fight(gm, "Hild", "Dummy")
    await gm("init effect", name="Stoneskin", character="Dummy", modifier=3, to="soak")
    hit = await gm("damage", target="Dummy", amount="4", rolls=[10, 8])
    assert hit.title == "2 lethal"
    assert "Soak 1 = Stoneskin 3, Paladin's aura −2" in hit


async def test_a_paladin_heals_three_levels_for_a_point_of_willpower(server, gm, ann):
    await make(ann, "Hild", "class=paladin")
    await begin_fight(gm, "Hild", "Dummy")
    assert "upgrade" in await ann.refused("dnd use", feature="heal", target="Dummy")
    await upgrade(ann, "healing")
    assert "unhurt" in await ann.refused("dnd use", feature="heal", target="Dummy")
    assert "needs a target" in await ann.refused("dnd use", feature="heal")
    await gm("damage", target="Dummy", amount="3")
    await gm("damage", target="Dummy", amount="2", type="bashing")
    assert (await ann("dnd use", feature="heal", target="Dummy")).title == "Healed 1 lethal and 2 bashing"
    assert server.sheet("Hild").state.willpower == 3


@pytest.mark.parametrize(
    ("mark", "source", "rolls", "taken"),
    [
        ("evil", "magic", [8, 10, 7], 2),
        ("evil", "energy", [1, 2, 9], 3),
        ("evil", "physical", [], 4),
        ("undead", "magic", [], 4),
    ],
)
async def test_a_paladin_soaks_evil_magic(ann, bob, mark, source, rolls, taken):
    await make(ann, "Hild", "class=paladin")
    await upgrade(ann, "soak")
    await bob("sheet set", traits=mark)
    hit = await ann("damage", target="Hild", amount="4", source=source, attacker="Dummy", rolls=rolls)
    assert hit.title == f"{taken} lethal"


async def test_an_evil_casters_spell_meets_the_aura_and_the_soak(gm, ann, bob):
    await make(ann, "Hild", "class=paladin")
    await upgrade(ann, "soak")
    await bob("sheet set", traits="evil, magic=themed")
    hit = await gm("dnd cast", spell="Blight", character="Dummy", target="Hild", rolls=[8, 8, 9, 2, 2])
    assert hit.title == "Hit: 1 lethal"


async def test_a_paladin_takes_each_immunity_once(ann):
    await make(ann, "Hild", "class=paladin")
    assert "disease or fear" in await ann.refused("sheet add", category="upgrade", name="immunity")
    await upgrade(ann, "immunity", "fear")
    await ann.refused("sheet add", category="upgrade", name="immunity", detail="Fear")
    assert "Immunity: fear (1)" in await ann("sheet show")


async def test_a_ranger(gm, ann):
    sheet = await make(ann, "Hild", "class=ranger, archery 2, survival 1, brawl 2", "short bow")
    assert "Speed 9" in sheet
    assert "Speed in natural terrain 12" in sheet
    assert await damage_of(gm, 6) == 2
    assert await damage_of(gm, 2, weapon="unarmed") == 1
    assert "No roll needed: Ranger" in await ann("dnd roll", pool="wits+survival")
    assert (await ann("dnd roll", pool="wits+survival", needed=2, rolls=dice(3, 1))).title == "Failure"
    assert "3 successes" in await ann("contest extended", roll="wits+survival", total=9, rolls=dice(3, 3))


@pytest.mark.parametrize("feature", ["rage", "calm", "refresh", "heal", "lend", "smite"])
async def test_features_belong_to_their_classes(bob, feature):
    assert (await bob.refused("dnd use", feature=feature)).private
    assert await bob.suggestions("dnd use", "feature") == ["dodge", "defend"]


async def test_the_aura_does_not_tell_players_that_an_npc_is_evil(gm, ann):
    await make(ann, "Hild", "class=paladin")
    await make(gm, "Vizier", "evil, brawl 4", npc=True)
    blow = await gm("dnd attack", character="Vizier", target="Hild", rolls=dice(2))
    assert "Pool 2 = NPC 4, Defense −2" in blow.public
    assert "aura" not in blow.public
