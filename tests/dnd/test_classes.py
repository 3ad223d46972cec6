"""Each class through its commands. A command must roll exactly the scripted dice, which checks its pool."""

import pytest

from tests.dnd.table import begin_fight, damage_of, dice, make, upgrade, wounds

pytestmark = pytest.mark.usefixtures("dummy")


async def test_a_fighter_buys_damage_once_for_each_combat_specialty(gm, ann):
    traits = "class=fighter, weaponry 3, weaponry.duels, weaponry.ambushes, athletics 1, athletics.darts"
    await make(ann, "Hild", traits, "sword")
    assert await damage_of(gm, 7, specialty="duels") == 2
    await upgrade(ann, "specialty damage", "duels")
    assert await damage_of(gm, 7, specialty="duels") == 3
    assert "already has" in await ann.refused("sheet add", category="upgrade", name="specialty damage: duels")
    await upgrade(ann, "specialty damage", "weaponry.ambushes")
    assert await damage_of(gm, 7, specialty="ambushes") == 3
    await ann.refused("sheet add", category="upgrade", name="specialty damage", detail="darts")


@pytest.mark.parametrize("skill", ["brawl", "archery"])
async def test_the_fighters_upgrade_takes_the_other_combat_skills(server, ann, skill):
    await make(ann, "Hild", f"class=fighter, {skill} 1, {skill}.duels")
    await upgrade(ann, "specialty damage", "duels")
    assert server.sheet("Hild").entries[0].detail == f"{skill.capitalize()}.duels"


async def test_a_fighter_buys_health_boxes(server, ann):
    await make(ann, "Hild", "class=fighter")
    await upgrade(ann, "health box")
    await ann("damage", target="Hild", amount="10")
    assert wounds(server, "Hild") == (0, 10, 0)


async def test_a_priest_has_a_fourth_die_and_refreshes_once_a_session(server, ann):
    await make(ann, "Hild", "class=priest, res 4, brawl 1")
    await upgrade(ann, "refresh")
    assert "is full" in await ann.refused("dnd use", feature="refresh")
    await ann("adjust", resource="willpower", amount="1")
    await ann("dnd roll", pool="str+brawl+wp", rolls=dice(7))
    await ann("dnd use", feature="refresh")
    assert server.sheet("Hild").state.willpower == 4
    await ann("rest", period="night")
    assert "already refreshed" in await ann.refused("dnd use", feature="refresh")
    await ann("rest", period="session")
    await ann("dnd use", feature="refresh")
    assert server.sheet("Hild").state.willpower == 6


async def test_a_rogue_sneaks_up_with_a_dagger(gm, ann):
    await make(ann, "Hild", "class=rogue, dex 5, weaponry 2", "dagger")
    await upgrade(ann, "sneak attack")
    assert await damage_of(gm, 8, surprise=True) == 3


async def test_allies_rest_better_beside_a_bard(server, gm, ann, bob):
    async def regained(**options):
        names = ("Hild", "Dummy")
        for name in names:
            await gm("adjust", resource="wp", amount="0", character=name)
        await gm("rest", period="night", party=True, **options)
        return [server.sheet(name).state.willpower for name in names]

    await make(ann, "Hild", "class=bard")
    assert await regained() == [1, 2]
    await bob("rest", period="night")
    assert server.sheet("Dummy").state.willpower == 4
    assert await regained(hours=7) == [1, 1]
    await make(ann, "Lark", "class=bard")
    assert await regained(hours=8) == [2, 2]


async def test_a_bard_gets_by_and_lends_willpower(server, ann, bob):
    await make(ann, "Hild", "class=bard, int 1")
    await ann("dnd roll", pool="int+occult", rolls=dice(2))
    await upgrade(ann, "lend")
    await ann("dnd use", feature="lend", target="Dummy")
    assert (server.sheet("Hild").state.willpower, server.sheet("Dummy").state.lent) == (3, True)
    await bob("dnd roll", pool="str+brawl", rolls=dice(4))
    assert not server.sheet("Dummy").state.lent


async def test_a_druid_chooses_dice_or_a_success(server, ann):
    assert "detect magic" in await make(ann, "Hild", "class=druid")
    await ann("dnd roll", pool="str", willpower="success", rolls=[1, 1])
    await ann("dnd roll", pool="str", willpower="dice", rolls=dice(5))
    assert server.sheet("Hild").state.willpower == 2


async def test_a_monk_strikes_and_is_struck_at(gm, ann, bob):
    await make(ann, "Hild", "class=monk, brawl 2")
    await upgrade(ann, "unarmed die")
    assert await damage_of(gm, 5) == 1
    await bob("dnd attack", target="Hild", modifier=5, rolls=dice(3))


async def test_a_paladin_smites_daunts_and_soaks_the_evil(server, gm, ann, bob):
    await make(ann, "Hild", "class=paladin, weaponry 2", "sword")
    await upgrade(ann, "soak")
    await bob("sheet set", traits="evil")
    assert await damage_of(gm, 5) == 3
    await bob("dnd roll", pool="6", rolls=dice(6))
    await begin_fight(gm, "Hild", "Dummy")
    await bob("dnd roll", pool="6", rolls=dice(4))
    await gm("init effect", name="out of range", character="Dummy")
    await bob("dnd roll", pool="6", rolls=dice(6))
    await ann("damage", target="Hild", amount="4", source="magic", attacker="Dummy", rolls=[8, 10, 7])
    assert wounds(server, "Hild") == (0, 2, 0)


async def test_a_paladin_heals_for_a_point_of_willpower(server, gm, ann):
    await make(ann, "Hild", "class=paladin")
    await upgrade(ann, "healing")
    await begin_fight(gm, "Hild", "Dummy")
    await gm("damage", target="Dummy", amount="4")
    await ann("dnd use", feature="heal", target="Dummy")
    assert (wounds(server, "Dummy"), server.sheet("Hild").state.willpower) == ((0, 1, 0), 3)


async def test_a_paladin_takes_each_immunity_once(server, ann):
    await make(ann, "Hild", "class=paladin")
    assert "disease or fear" in await ann.refused("sheet add", category="upgrade", name="immunity")
    await upgrade(ann, "immunity", "fear")
    await ann.refused("sheet add", category="upgrade", name="immunity", detail="Fear")
    assert [(each.name, each.detail, each.cost) for each in server.sheet("Hild").entries] == [
        ("Immunity", "fear", 1)
    ]


async def test_a_ranger_rolls_survival_only_in_a_contest(gm, ann):
    await make(ann, "Hild", "class=ranger, archery 2, survival 1", "short bow")
    assert await damage_of(gm, 6) == 2
    await ann("dnd roll", pool="wits+survival")
    await ann("contest extended", roll="wits+survival", total=9, rolls=dice(3, 3))


async def test_only_its_own_features_are_suggested(bob):
    await bob.refused("dnd use", feature="rage")
    suggested = await bob.suggestions("dnd use", "feature")
    assert suggested[:4] == ["dodge", "defend", "delay", "aim"]
    assert "fresh start" not in suggested
