"""Ada's broadsword at rank 3 strikes at 55 + 15 + 12 = 82, and Bo's defence is 15, which leaves 67."""

import pytest

from tests.dq.table import begin_fight, learn, make, next_pulse, pools

MISS = [98]
EXTRA = "An extra action"


@pytest.fixture
async def duel(ann, bob):
    await make(ann, "Ada", "broadsword 3", "broadsword")
    await make(bob, "Bo")


@pytest.fixture
def strike(gm):
    async def strike(*rolls, **options):
        return await gm("dq attack", character="Ada", target="Bo", rolls=rolls, **options)

    return strike


@pytest.fixture
def shown(gm, strike):
    """The card of a blow that leaves no trace. 99 misses whatever the chance, and 1 saves the weapon."""

    async def shown(**options):
        return await strike(99, 1, **options)

    return shown


async def test_the_card_shows_each_term_and_both_ranges(server, duel, strike):
    seen = await strike(67, 1)
    assert seen.title == "Hit: 5 fatigue"
    assert "Strike chance 67% = Broadsword 55, MD 15, rank bonus 12, defence −15" in seen
    assert "Endurance 1–10 · Grievous 1–3" in seen
    assert "Damage 5 = 🎲 1, Broadsword 4" in seen
    assert pools(server, "Bo") == (15, 15)
    assert (await strike(68)).title == "Miss"


async def test_unranked_is_not_rank_0_and_minimums_bite(duel, ann, strike, shown):
    await ann("gear add", item="hand and a half")
    assert "Strike chance 40%" in await shown()
    await ann("sheet set", traits="hand and a half 0")
    seen = await strike(55, 1)
    assert "Strike chance 55%" in seen
    assert seen.title == "Hit: 4 fatigue"


async def test_weapons_use_base_md_unless_switched(duel, gm, ann, shown):
    await ann("gear add", item="tower")
    assert "Strike chance 67%" in await shown()
    await gm("settings rule", game="dq", name="strike-md", value="off")
    assert "Strike chance 61%" in await shown()


async def test_shields_and_daggers_defend_except_from_the_rear(duel, bob, shown):
    await bob("sheet set", traits="kite 2, dagger 4, main-gauche 3")
    await bob("gear add", item="dagger")
    assert "Strike chance 67%" in await shown()
    for item, guard in (("kite", 10), ("dagger", 4), ("main-gauche", 6)):
        await bob("gear add", item=item, hand="off")
        assert f"Strike chance {67 - guard}%" in await shown()
        assert f"Strike chance {77 - guard}%" in await shown(facing="flank")
        assert "Strike chance 97%" in await shown(facing="rear")


async def test_melee_and_ranged_modifiers(duel, gm, ann, bob, shown):
    await ann("gear add", item="short bow")
    await bob("sheet set", traits="mace 2")
    await bob("gear add", item="mace")

    async def chances(melee, ranged, **options):
        assert f"Strike chance {67 + melee}%" in await shown(weapon="broadsword", **options)
        assert f"Strike chance {30 + ranged}%" in await shown(weapon="short bow", **options)

    await chances(30, 20, facing="rear")
    await chances(10, 10, facing="flank")
    await chances(-7, -7, modifier=-7, surprise=True)
    for stance, melee, ranged in (("prone", 20, -10), ("evading", -18, -20), ("helpless", 15, 15)):
        await bob("dq stance", stance=stance)
        await chances(melee, ranged)
    await bob("dq stance", stance="standing", stunned=True)
    await chances(15 + 15, 15 + 10)
    await gm("dq stance", stunned=False, character="Bo")
    await bob("adjust", resource="ft", amount="0")
    await chances(10, 0)
    await ann("adjust", resource="ft", amount="0")
    await chances(0, 0)


async def test_a_thrown_weapon_is_ranged_and_leaves_the_hand(server, duel, gm, ann, strike):
    assert "no throwing" in await ann.refused("dq attack", target="Bo", thrown=True)
    await ann("gear add", item="dagger")
    assert "Strike chance 45%" in await strike(98, thrown=True, facing="rear")
    assert server.sheet("Ada").held("main hand") is None


async def test_99_breaks_and_100_drops_unless_the_grip_holds(server, duel, ann, strike):
    await ann("gear add", item="kite")
    assert (await strike(99, 33, modifier=100)).title == "Miss"
    assert (await strike(100, 34)).title == "Miss: weapon dropped"
    assert server.sheet("Ada").held("main hand") is None
    assert (await strike(99, 34, weapon="broadsword")).title == "Miss: weapon broken"
    assert [item.base for item in server.sheet("Ada").gear] == ["Kite"]


async def test_an_endurance_hit_ignores_armour(server, duel, bob, strike):
    await bob("gear add", item="padded")
    seen = await strike(11, 1)
    assert (seen.title, "After armour 3 = 5, armour −2" in seen) == ("Hit: 3 fatigue", True)
    assert (await strike(10, 1)).title == "Hit: 5 endurance"
    assert pools(server, "Bo") == (17, 10)


async def test_the_ranges_round_half_up_between_their_caps(duel, shown):
    for chance, ranges in {
        2: "Endurance 1\n",
        10: "1–2 · Grievous 1\n",
        70: "1–11 · Grievous 1–4",
        200: "1–20 · Grievous 1–7",
    }.items():
        assert ranges in await shown(modifier=chance - 67)
    assert "Endurance" not in await shown(modifier=-67)


@pytest.mark.parametrize(
    ("weapon", "injuries", "inside", "outside"),
    [("dagger", "1–20", 20, 21), ("broadsword", "21–80", 21, 81), ("flail", "70–100", 70, 69)],
)
async def test_a_grievous_injury_goes_by_the_weapons_class(
    duel, ann, strike, weapon, injuries, inside, outside
):
    await ann("gear add", item=weapon)
    assert f"🎲 {inside} for {injuries}: Grievous injury" in await strike(1, inside, 1)
    assert "Not grievous" in await strike(1, outside, 1)


async def test_unarmed(duel, ann, strike):
    assert (await strike(15, 2, weapon="unarmed")).title == "Hit: 1 fatigue"
    await ann("sheet set", traits="ps 21")
    seen = await strike(21, 6, weapon="unarmed")
    assert "Strike chance 21%" in seen
    assert seen.title == "Hit: 4 fatigue"


async def test_assassins(duel, gm, ann, strike, shown):
    await ann("sheet set", traits="assassin 4")
    assert "Endurance 1–12 (assassin +2) · Grievous 1–3" in await shown()
    assert "Endurance 1–24 (assassin +12) · Grievous 1–4" in await shown(facing="flank")
    assert "Endurance 1–39 (assassin +24) · Grievous 1–5" in await shown(facing="rear", surprise=True)
    assert "Endurance 1–7 " in await shown(surprise=True, modifier=-60)
    assert (await strike(60, 1, facing="rear")).title == "Hit: 5 fatigue"
    assert (await strike(60, 1)).title == "Hit: 6 fatigue"
    await gm("rest", period="night", character="Bo")
    await gm("settings rule", game="dq", name="assassin-base", value="on")
    assert "Grievous 1–4 " in await shown()
    assert "Grievous 1–11 " in await shown(surprise=True)
    seen = await strike(60, 1, facing="rear")
    assert "Grievous 1–9 " in seen
    assert seen.title == "Hit: 9 fatigue"


async def test_only_the_named_weapon_has_the_bonus(duel, ann, shown):
    await ann("gear add", item="broadsword", name="Thorn")
    assert "Strike chance 70%" in await shown()
    assert "Strike chance 67%" in await shown(weapon="broadsword")


async def test_precision_strike(duel, gm, ann, strike, shown):
    assert "rank 10" in await ann.refused("sheet add", category="technique", name="Precision Strike")
    await ann("sheet set", traits="broadsword 10, battle axe 10")
    await ann.refused("sheet add", category="technique", name="Precision Strike", detail="battle axe")
    assert "hasn't learned" in await ann.refused("dq attack", target="Bo", precision=10)
    await learn(ann, "Precision Strike")
    for points in (15, 60):
        assert "from 10 to 50" in await ann.refused("dq attack", target="Bo", precision=points)
    assert "Endurance 1–17 (precision +6) · Grievous 1–6" in await shown(precision=20)
    await gm("settings rule", game="dq", name="precision-ranges", value="on")
    seen = await strike(75, 1, precision=20)
    assert "Endurance 1–14 (precision +3) · Grievous 1–5" in seen
    assert seen.title == "Hit: 7 fatigue"


async def test_rear_strike(duel, bob, shown):
    await bob("sheet set", traits="rapier 8, kite 1")
    await bob("gear add", item="rapier")
    await bob("gear add", item="kite")
    await learn(bob, "Rear Strike One")
    assert "covers counts as the front" in await shown(facing="rear")
    assert "rank 9" in await bob.refused("sheet add", category="technique", name="Rear Strike Two")
    await bob("sheet set", traits="rapier 10")
    await learn(bob, "Rear Strike All")
    assert "Strike chance 62%" in await shown(facing="rear")


async def test_readying_takes_a_pulse_without_quick_draw(duel, gm, ann, bob):
    await ann("sheet set", traits="rapier 8")
    await ann("gear add", item="rapier")
    await learn(ann, "Quick Draw")
    await begin_fight(gm, ann, bob)
    assert "takes Quick Draw" in await ann.refused("dq attack", target="Bo", weapon="broadsword")
    allowed = await gm("dq attack", character="Ada", target="Bo", weapon="broadsword", rolls=MISS)
    assert "spent readying" in allowed
    await next_pulse(gm)
    quick = await ann("dq attack", target="Bo", weapon="rapier", rolls=MISS)
    assert ("Readies Rapier" in quick, EXTRA in quick) == (True, False)
    await next_pulse(gm)
    await ann("gear equip", item="broadsword")
    assert "takes Quick Draw" in await ann.refused("dq attack", target="Bo")


async def test_a_second_strike_is_refused_unless_with_two_weapons(duel, gm, ann, bob):
    await ann("sheet set", traits="broadsword 10")
    await ann("gear add", item="broadsword", hand="off")
    await begin_fight(gm, ann, bob)

    async def strikes_only(times):
        for _ in range(times):
            assert EXTRA not in await ann("dq attack", target="Bo", rolls=MISS)
        assert "Two Weapons" in await ann.refused("dq attack", target="Bo")

    await strikes_only(1)
    assert "spent striking" in await gm("dq attack", character="Ada", target="Bo", rolls=MISS)
    await learn(ann, "Two Weapons")
    await next_pulse(gm)
    await strikes_only(2)
    assert "spent striking" in await ann("dq stance", stance="evading")
    await strikes_only(0)


async def test_a_double_click_strikes_once(duel, gm, ann):
    await ann("sheet set", traits="ag 20")
    await gm("init start", game="dq")
    await ann("init join")
    await gm("init add", name="Orc")
    turn = await gm("init next")
    await ann.click(turn, "Attack", rolls=MISS)
    await ann.click(turn, "Attack", refusal=True)


async def test_evading_takes_the_pulse_and_ends_with_the_next_action(server, duel, gm, ann, bob):
    await begin_fight(gm, ann, bob)
    await ann("dq stance", stance="evading")
    assert "evading" in server.tracker()
    await next_pulse(gm)
    assert EXTRA not in await ann("dq attack", target="Bo", rolls=MISS)
    assert "evading" not in server.tracker()
    await next_pulse(gm)
    await ann("dq stance", stance="evading")
    assert "spent evading" in await ann("dq attack", target="Bo", rolls=MISS)


async def test_who_cannot_attack_or_be_attacked(duel, gm, ann, bob):
    assert "own target" in await ann.refused("dq attack", target="Ada")
    assert "/gear add" in await ann.refused("dq attack", target="Bo", weapon="pike")
    await gm("damage", target="Bo", amount="15", type="endurance")
    assert "dead" in await bob.refused("dq attack", target="Ada")
    assert "already dead" in await ann.refused("dq attack", target="Bo")


async def test_an_npcs_numbers_stay_off_the_card(gm, ann):
    await make(ann, "Ada")
    await make(gm, "Thug", "dagger 3, assassin 6, kite 2", "dagger", "kite", "chain mail", npc=True)
    cards = [
        await gm("dq attack", character="Thug", target="Ada", rolls=[40, 1]),
        await gm("dq attack", character="Ada", target="Thug", modifier=50, rolls=[40, 10]),
    ]
    for secret in ("assassin", "Dagger", "rank", "Kite", "armour −", "Thug: FT"):
        assert not any(secret in card for card in cards)


async def test_each_of_two_weapons_strikes_once(duel, gm, ann, bob):
    await ann("sheet set", traits="broadsword 10")
    await ann("gear add", item="broadsword", name="Thorn")
    await ann("gear equip", item="broadsword", hand="off")
    await learn(ann, "Two Weapons")
    await begin_fight(gm, ann, bob)
    assert "(Thorn)" in await ann("dq attack", target="Bo", rolls=[99, 1])
    await ann.refused("dq attack", target="Bo", weapon="Thorn")
    assert "(Broadsword)" in await ann("dq attack", target="Bo", rolls=[99, 1])
