import pytest

from tests.wod.table import MAGE, dice, make, switch


@pytest.fixture(autouse=True)
async def mage(ann):
    await make(ann, "Selena", MAGE)


async def test_difficulty_is_four_and_the_highest_level_used(server, ann):
    await switch(server, "difficulty", "9")
    await ann("damage", target="Selena", amount="6")
    for spheres, difficulty in [
        ("life 1", 5),
        ("forces 2", 6),
        ("Prime 2 + Forces 3", 7),
        ("for 1/pri 2", 6),
    ]:
        seen = await ann("wod cast", spheres=spheres, rolls=[difficulty, difficulty - 1, 1])
        assert seen.title == "1 success"
        assert f"Difficulty {difficulty} = base 4" in seen


async def test_steps_beyond_nine_are_successes_and_quintessence_counts_first(server, ann):
    hard = await ann("wod cast", spheres="forces 3", modifier=4, rolls=[9, 9, 8])
    assert hard.title == "Failure"
    assert "2 successes of 3 needed" in hard
    eased = await ann("wod cast", spheres="forces 3", modifier=4, quintessence=2, rolls=[9, 8, 8])
    assert eased.title == "1 success"
    assert server.sheet("Selena").state.quintessence == 1


async def test_an_archmage_needs_more_successes_and_keeps_secrets(gm):
    await make(gm, "Oracle", "kind=mage, arete 7, time 7, avatar 4", npc=True)
    seen = await gm(
        "wod cast", spheres="time 7", character="Oracle", quintessence=1, vulgarity="vulgar", rolls=[9] * 7
    )
    assert "7 successes of 2 needed" in seen
    assert not any(secret in seen.public for secret in ("Time", "Arete", "Quintessence", "Paradox"))


async def test_difficulty_stops_at_three_and_wastes_no_quintessence(server, ann):
    assert (await ann("wod cast", spheres="life 1", quintessence=3, rolls=[3, 2, 2])).title == "1 success"
    assert server.sheet("Selena").state.quintessence == 1
    assert (await ann("wod cast", spheres="life 1", modifier=-9, rolls=[3, 2, 2])).title == "1 success"


async def test_paradox(server, ann):
    for vulgarity, usual, botched in [("coincidental", 0, 3), ("vulgar", 3, 4), ("witnessed", 4, 8)]:
        for faces, expected in [(dice(3, 1), usual), (dice(3), usual), ([1, 3, 3], botched)]:
            before = server.sheet("Selena").state.paradox
            await ann("wod cast", spheres="forces 3, prime 2", vulgarity=vulgarity, rolls=faces)
            assert server.sheet("Selena").state.paradox - before == expected


async def test_willpower_prevents_the_botch_and_its_paradox(server, ann):
    assert (await ann("wod cast", spheres="forces 3", willpower=True, rolls=[1, 1, 1])).title == "1 success"
    state = server.sheet("Selena").state
    assert (state.willpower, state.paradox) == (4, 0)


async def test_paradox_can_be_switched_off(server, ann):
    await switch(server, "paradox", "off")
    await ann("wod cast", spheres="forces 3", vulgarity="witnessed", rolls=[1, 1, 1])
    assert server.sheet("Selena").state.paradox == 0


async def test_illegal_castings_cost_nothing(ann, bob):
    for spheres, cause in [
        ("forces 4", "has Forces 3"),
        ("forces 1, time 1", "no dots in Time"),
        ("forces", "which level"),
        ("froces 2", "Did you mean Forces"),
        ("3", "can't read"),
        (",", "forces 3, prime 2"),
    ]:
        assert cause in await ann.refused("wod cast", spheres=spheres, quintessence=1, willpower=True)
    await ann("adjust", resource="quintessence", amount="1")
    assert "1 Quintessence left" in await ann.refused("wod cast", spheres="forces 3", quintessence=2)
    await ann("sheet set", traits="avatar 2")
    assert "Avatar 2" in await ann.refused("wod cast", spheres="forces 3", quintessence=3)
    await make(bob, "Kyla")
    assert "no Arete" in await bob.refused("wod cast", spheres="forces 1")


async def test_autocomplete_offers_the_levels_known(ann):
    offered = await ann.suggestions("wod cast", "spheres", "forces 3, pr")
    assert offered == ["forces 3, Prime 2", "forces 3, Prime 1"]


async def test_a_casting_reads_from_the_dice_down_to_its_costs(ann):
    seen = await ann(
        "wod cast", spheres="forces 3", modifier=4, quintessence=1, vulgarity="vulgar", rolls=[9, 9, 8]
    )
    assert seen.text.splitlines()[2:] == [
        "🎲 [9 9 8] difficulty 9",
        "Pool 3 = Arete 3",
        "Difficulty 10 = base 4, Forces 3, modifier 4, Quintessence −1",
        "It stops at 9, and takes 1 success more",
        "2 successes of 2 needed",
        "Spent 1 Quintessence (2 left)",
        "Paradox +3 (now 3)",
    ]
