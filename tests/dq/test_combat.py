"""Strikes by command. Ada's broadsword has a chance of 67 against Bo, and deals D10 + 4."""

import pytest

from tests.dq.table import begin_fight, learn, make, next_pulse, pools

MISS = [99, 1]


@pytest.fixture
async def duel(ann, bob):
    await make(ann, "Ada", "broadsword 3", "broadsword")
    await make(bob, "Bo")


@pytest.fixture
def strike(server, gm):
    """The FT and EN that it takes from Bo, who is then made whole."""

    async def strike(*rolls, **options):
        await gm("dq attack", character="Ada", target="Bo", rolls=rolls, **options)
        fatigue, endurance = pools(server, "Bo")
        await gm("heal", target="Bo", amount="99")
        await gm("dq stance", stunned=False, character="Bo")
        return 20 - fatigue, 15 - endurance

    return strike


async def test_a_strike_misses_tires_wounds_or_may_be_grievous(duel, bob, strike):
    await bob("gear add", item="padded")
    assert await strike(68) == (0, 0)
    assert await strike(67, 1) == (3, 0)
    assert await strike(10, 1) == (0, 5)
    assert await strike(3, 81, 1) == (0, 5)
    assert await strike(15, 10, weapon="unarmed") == (4, 0)


async def test_a_server_can_have_a_shield_hinder_the_strike(duel, gm, ann, strike):
    await ann("gear add", item="tower")
    assert await strike(67, 1) == (5, 0)
    await gm("settings rule", game="dq", name="strike-md", value="off")
    assert await strike(62) == (0, 0)


async def test_facing_shield_stance_name_and_modifier_all_count(duel, ann, bob, strike):
    await ann("gear add", item="broadsword", name="Thorn")
    await bob("sheet set", traits="kite 2")
    await bob("gear add", item="kite")
    await bob("dq stance", stance="prone")
    chance = 67 + 3 - 10 + 20 + 10 - 7
    assert await strike(chance, 1, facing="flank", modifier=-7) == (5, 0)
    assert await strike(chance + 1, facing="flank", modifier=-7) == (0, 0)


async def test_a_thrown_weapon_leaves_the_hand(server, duel, ann, strike):
    await ann("gear add", item="dagger")
    await strike(98, thrown=True)
    assert server.sheet("Ada").held("main hand") is None


async def test_99_breaks_and_100_drops_unless_the_grip_holds(server, duel, strike):
    await strike(99, 45)
    assert server.sheet("Ada").held("main hand").base == "Broadsword"
    await strike(100, 46)
    assert [item.place for item in server.sheet("Ada").gear] == [None]
    await strike(99, 46, weapon="broadsword")
    assert server.sheet("Ada").gear == []


async def test_assassins(duel, gm, ann, strike):
    await ann("sheet set", traits="assassin 4")
    assert await strike(39, 1, facing="rear", surprise=True) == (0, 5)
    await gm("settings rule", game="dq", name="assassin-base", value="on")
    assert await strike(60, 1, facing="rear") == (9, 0)


async def test_precision_strike(duel, gm, ann, strike):
    assert "rank 10" in await ann.refused("sheet add", category="technique", name="Precision Strike")
    await ann("sheet set", traits="broadsword 10, battle axe 10")
    await ann.refused("sheet add", category="technique", name="Precision Strike", detail="battle axe")
    await learn(ann, "Precision Strike")
    assert await strike(17, 1, precision=20) == (0, 7)
    await gm("settings rule", game="dq", name="precision-ranges", value="on")
    assert await strike(17, 1, precision=20) == (7, 0)


async def test_rear_strike(duel, bob, strike):
    await bob("sheet set", traits="rapier 8")
    await bob("gear add", item="rapier")
    await learn(bob, "Rear Strike One")
    assert "rank 9" in await bob.refused("sheet add", category="technique", name="Rear Strike Two")
    await bob("sheet set", traits="rapier 10")
    assert await strike(68, 1, facing="rear") == (5, 0)
    await learn(bob, "Rear Strike All")
    assert await strike(68, facing="rear") == (0, 0)


async def test_readying_takes_a_pulse_without_quick_draw(server, duel, gm, ann, bob):
    await ann("sheet set", traits="rapier 8")
    await ann("gear add", item="rapier")
    await learn(ann, "Quick Draw")
    await begin_fight(gm, ann, bob)
    await ann.refused("dq attack", target="Bo", weapon="broadsword")
    await gm("dq attack", character="Ada", target="Bo", weapon="broadsword", rolls=MISS)
    await next_pulse(gm)
    await ann("dq attack", target="Bo", weapon="rapier", rolls=MISS)
    assert server.sheet("Ada").held("main hand").base == "Rapier"
    await next_pulse(gm)
    await ann("gear equip", item="broadsword")
    assert "takes Quick Draw" in await ann.refused("dq attack", target="Bo")


@pytest.mark.parametrize("named", [{"name": "Thorn"}, {}])
async def test_each_of_two_weapons_strikes_once(server, duel, gm, ann, bob, named):
    await ann("sheet set", traits="broadsword 10")
    await ann("gear add", item="broadsword", hand="off", **named)
    await learn(ann, "Two Weapons")
    await begin_fight(gm, ann, bob)
    await ann("dq attack", target="Bo", rolls=MISS)
    await ann("dq attack", target="Bo", rolls=[100, 90])
    assert [item.place for item in server.sheet("Ada").gear] == ["main hand", None]
    await ann.refused("dq attack", target="Bo")


async def test_a_double_click_strikes_once(duel, gm, ann):
    await ann("sheet set", traits="ag 20")
    await gm("init start", game="dq")
    await ann("init join")
    await gm("init add", name="Orc")
    turn = await gm("init next")
    await ann.click(turn, "Attack", rolls=MISS)
    await ann.click(turn, "Attack", refusal=True)


async def test_evading_ends_with_the_next_action(server, duel, gm, ann, bob):
    await begin_fight(gm, ann, bob)
    await ann("dq stance", stance="evading")
    assert "evading" in server.tracker()
    await next_pulse(gm)
    await ann("dq attack", target="Bo", rolls=MISS)
    assert "evading" not in server.tracker()


async def test_an_npcs_numbers_stay_off_the_card(gm, ann):
    await make(ann, "Ada")
    await make(gm, "Thug", "dagger 3, assassin 6, kite 2", "dagger", "kite", "chain mail", npc=True)
    cards = [
        await gm("dq attack", character="Thug", target="Ada", rolls=[40, 1]),
        await gm("dq attack", character="Ada", target="Thug", modifier=50, rolls=[40, 10]),
    ]
    for secret in ("assassin", "Dagger", "rank", "Kite", "armour −", "Thug: FT"):
        assert not any(secret in card for card in cards)
