import pytest

from tests.wod.table import dice, make, switch


async def test_each_level_has_its_word_and_penalty(ann):
    await make(ann, "Selena")
    for word, size in [
        ("Bruised", 8),
        ("Hurt", 7),
        ("Injured", 7),
        ("Wounded", 6),
        ("Mauled", 6),
        ("Crippled", 3),
    ]:
        assert word in await ann("damage", target="Selena", amount="1")
        await ann("wod roll", pool="8", rolls=dice(size))
    assert "Incapacitated" in await ann("damage", target="Selena", amount="1")
    assert "incapacitated" in await ann.refused("wod roll", pool="8")
    await ann("wod roll", pool="willpower", reflexive=True, rolls=dice(3))


@pytest.mark.parametrize(
    ("traits", "rolled"),
    [
        ("sta 5", {"bashing": 2, "lethal": 5, "aggravated": 9}),
        ("sta 5, soaks aggravated", {"bashing": 2, "lethal": 2, "aggravated": 2}),
        ("sta 5, kind=werewolf", {"bashing": 2, "lethal": 2, "aggravated": 2}),
    ],
)
async def test_soak_by_type(ann, traits, rolled):
    await make(ann, "Selena", traits, "armor t-shirt")
    for type_, size in rolled.items():
        seen = await ann("damage", target="Selena", pool=9, type=type_, rolls=dice(size, 1))
        assert seen.title == f"1 {type_}"


async def test_what_gets_past_soak(ann):
    await make(ann, "Selena", "sta 4", "riot gear")
    assert "1 damage die, the minimum" in await ann("damage", target="Selena", pool=2, rolls=[3])
    await ann("damage", target="Selena", pool=6, exact=True, rolls=dice(6))
    assert "Soak 7" in await ann("damage", target="Selena", pool=9, source="magic", rolls=dice(2))
    assert (await ann("damage", target="Selena", amount="2")).title == "2 lethal"


async def test_damage_dice_follow_the_switches_and_never_botch(server, ann):
    await make(ann, "Selena")

    async def dealt(*faces):
        return (await ann("damage", target="Selena", pool=2, rolls=faces)).title

    assert await dealt(1, 1) == "No damage"
    assert await dealt(10, 6, 7) == "2 lethal"
    await switch(server, "damage-tens", "off")
    assert await dealt(10, 1) == "1 lethal"
    await switch(server, "difficulty", "6")
    assert await dealt(6, 5) == "1 lethal"
    await switch(server, "ones-cancel", "on")
    assert await dealt(6, 1) == "No damage"
    assert "1s cancel 1" in await ann("damage", target="Selena", pool=3, rolls=[6, 6, 1])


@pytest.mark.parametrize(
    ("blows", "boxes"),
    [
        ([(2, "bashing"), (1, "aggravated"), (1, "lethal")], "✱☒◪◪☐☐☐ −2 Wounded"),
        ([(9, "bashing")], "☒☒◪◪◪◪◪ Incapacitated"),
        ([(6, "bashing"), (3, "lethal")], "☒☒☒◪◪◪◪ Incapacitated"),
        ([(7, "bashing"), (2, "aggravated")], "✱✱◪◪◪◪◪ Incapacitated"),
        ([(14, "bashing")], "☒☒☒☒☒☒☒ Incapacitated"),
        ([(15, "bashing")], "☒☒☒☒☒☒☒ Dead"),
        ([(7, "lethal"), (1, "bashing")], "☒☒☒☒☒☒☒ Dead"),
    ],
)
async def test_one_track_worst_first(ann, blows, boxes):
    await make(ann, "Selena")
    for amount, type_ in blows:
        seen = await ann("damage", target="Selena", amount=str(amount), type=type_)
    assert boxes in seen


async def test_healing_takes_the_lightest_first_and_says_when_it_undoes_a_death(ann):
    await make(ann, "Selena")
    await ann("damage", target="Selena", amount="13", type="bashing")
    assert (await ann("heal", target="Selena", amount="2")).title == "Healed 1 lethal and 1 bashing"
    await ann("damage", target="Selena", amount="3")
    healed = await ann("heal", target="Selena", amount="2")
    assert "was dead, and lives again" in healed
    assert "Mauled" in healed


async def test_the_incapacitated_lose_their_turns(gm, bob, fight):
    await bob("wod split", actions=2)
    await gm("damage", target="Kyla", amount="7")
    assert "Round 2" in await gm("init next", rolls=[5])
