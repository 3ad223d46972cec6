import pytest

from bot.rules.dq.ranks import level
from tests.dq.table import FIRE_GENERALS, figure_with, make

SKILLS = (
    *("stealth", "horsemanship", "flight", "assassin", "thief", "spy", "ranger", "healer"),
    *("merchant", "navigator", "troubadour", "alchemist", "astrologer", "courtesan", "dagger", "rapier"),
)


def skills(count, rank):
    return ", ".join(f"{name} {rank}" for name in SKILLS[:count])


@pytest.fixture
def rich(gm, ann):
    async def rich(traits=""):
        await make(ann, "Wren", traits)
        await gm("sheet approve", character="Wren")
        await gm("xp award", amount=100_000, character="Wren")

    return rich


@pytest.mark.parametrize(
    ("traits", "name"),
    [
        (skills(7, 10), "Mercenary"),
        (skills(8, 4), "Adventurer"),
        (skills(11, 8), "Hero"),
        (skills(12, 8), "Super-hero"),
        (skills(15, 8), "Super-hero"),
        (skills(16, 8), "Champion"),
    ],
)
def test_levels(traits, name):
    assert level(figure_with(traits)).name == name


async def test_spells_make_up_at_most_half_of_a_level(ann):
    assert "Level: Mercenary" in await make(ann, "Wren", f"college=fire, {FIRE_GENERALS}, {skills(3, 4)}")
    await ann("sheet set", traits=skills(4, 4))
    assert "Level: Adventurer" in await ann("sheet show")


@pytest.fixture
def buy(server):
    """What Wren paid, and the answer."""

    async def buy(player, trait, **options):
        before = server.sheet("Wren").xp
        seen = await player("xp spend", trait=trait, character="Wren", **options)
        return before - server.sheet("Wren").xp, seen

    return buy


async def test_only_two_beginning_languages_count_but_every_learned_one(buy, gm, ann):
    await make(ann, "Wren", skills(5, 4))
    for language in ("Common", "Elvish", "Giant"):
        await ann("sheet add", category="language", name=f"{language} 8")
    assert "Level: Mercenary" in await ann("sheet show")
    await gm("xp award", amount=2000, character="Wren")
    paid, bought = await buy(ann, "language Orcish 4")
    assert paid == 1250
    assert "Level reached: Adventurer" in bought


async def test_awards_go_by_each_characters_level(server, gm, ann, bob):
    await make(ann, "Wren")
    await make(bob, "Bo", skills(12, 8))
    await make(gm, "Cy", skills(16, 8))
    for options, amounts in (
        ({"outcome": "failure"}, (600, 2000, 2400)),
        ({"outcome": "success"}, (1200, 4000, 4800)),
        ({"days": 10}, (150, 650, 750)),
    ):
        before = {name: server.sheet(name).xp for name in ("Wren", "Bo", "Cy")}
        await gm("xp award", party=True, **options)
        assert tuple(server.sheet(name).xp - xp for name, xp in before.items()) == amounts


async def test_prices(server, buy, rich, ann):
    await rich("college=air")
    for typed, cost in (
        ("broadsword", 50),
        ("broadsword 3", 350),
        ("broadsword +1", 400),
        ("kite 2", 100),
        ("flight 2", 375),
        ("G-3", 125),
        ("mage wind 3", 625),
        ("investment 2", 900),
        ("ps", 5000),
        ("ft", 2500),
        ("en 17", 7500),
        ("en", 2500),
        ("pc", 1000),
        ("pc", 750),
    ):
        paid, _ = await buy(ann, typed)
        assert paid == cost, typed
    assert server.sheet("Wren").traits["ft"] == 21
    assert "teacher of rank 4" in await ann("xp spend", trait="flight")


async def test_past_the_listed_rank_takes_the_gm_and_doubles(buy, rich, gm, ann):
    await rich("two-handed sword 5, mace 5, ps 30")
    assert "special training" in await ann.refused("xp spend", trait="two-handed sword")
    paid, _ = await buy(gm, "two-handed sword 10")
    assert paid == 1400 + 2800 + 3 * 5000
    for typed, limit in (("two-handed sword", "10"), ("mace", "rank 5"), ("ps", "30"), ("mace 4", "already")):
        assert limit in await gm.refused("xp spend", trait=typed, character="Wren")


async def test_special_spells_come_in_order_and_wait_for_the_general_ones(buy, rich, gm, ann):
    await rich("college=fire")
    assert "S-1 Wall of Fire comes before" in await ann.refused("xp spend", trait="S-2")
    await gm("xp spend", trait="S-3", character="Wren")
    await ann("xp spend", trait="S-1 8")
    assert "stops at rank 8" in await ann.refused("xp spend", trait="S-1")
    await gm("sheet set", traits=FIRE_GENERALS, character="Wren")
    paid, _ = await buy(ann, "S-1")
    assert paid == 900
    assert "20" in await ann.refused("xp spend", trait="S-1 21")
    paid, casting = await buy(ann, "Fatigue Casting")
    assert paid == 500
    assert "two weeks" in casting
    assert "already" in await ann.refused("xp spend", trait="Fatigue Casting")


async def test_what_has_no_price_is_the_gms_to_sell(buy, rich, gm, ann):
    await rich("rapier 8")
    for typed in ("pb", "Quick Draw: rapier"):
        assert "no listed price" in await ann.refused("xp spend", trait=typed)
        paid, _ = await buy(gm, typed, cost=300)
        assert paid == 300
    assert "Quick Draw: Rapier" in await ann("sheet show")
