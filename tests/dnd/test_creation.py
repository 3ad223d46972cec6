from itertools import permutations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rules.dnd.book import read_book
from bot.rules.dnd.classes import AREAS, Dots
from bot.rules.dnd.creation import misfit
from bot.rules.rulebook import read_data
from tests.dnd.table import make, upgrade

BOOK = read_book()
FULL = (
    "str 3, dex 3, sta 2, int 3, wits 2, res 2, pre 2, man 2, com 2, "
    "brawl 5, athletics 4, stealth 2, occult 4, crafts 3, empathy 4"
)
"""Exactly 5/4/3 and 11/7/4: Physical, then Mental, then Social."""
ATTRIBUTES = {"p": "Stamina", "m": "Wits", "s": "Presence"}
SKILLS = {"p": "Drive", "m": "Science", "s": "Streetwise"}

# Class, upgrade, cost, limit, and for a dot the initials of the areas that may take it.
UPGRADES = [
    ("fighter", "physical attribute", 3, 2, "p"),
    ("fighter", "health box", 2, 3, ""),
    ("wizard", "mental attribute", 3, 2, "m"),
    ("wizard", "knowledge skill", 2, 3, "m"),
    ("wizard", "familiar", 1, 1, ""),
    ("priest", "social attribute", 3, 1, "s"),
    ("priest", "physical or mental attribute", 3, 1, "pm"),
    ("priest", "social skill", 2, 2, "s"),
    ("priest", "physical skill", 2, 1, "p"),
    ("priest", "refresh", 2, 2, ""),
    ("rogue", "attribute", 3, 2, "pms"),
    ("rogue", "skill", 2, 3, "pms"),
    ("rogue", "sneak attack", 3, 2, ""),
    ("bard", "social attribute", 3, 1, "s"),
    ("bard", "attribute", 3, 1, "pms"),
    ("bard", "skill", 2, 3, "pms"),
    ("bard", "lend willpower", 2, 1, ""),
    ("sorcerer", "social attribute", 3, 2, "s"),
    ("sorcerer", "social skill", 2, 3, "s"),
    ("sorcerer", "familiar", 1, 1, ""),
    ("druid", "mental attribute", 3, 1, "m"),
    ("druid", "physical or mental attribute", 3, 1, "pm"),
    ("druid", "physical or mental skill", 2, 3, "pm"),
    ("druid", "place of power", 2, 1, ""),
    ("monk", "physical or mental attribute", 3, 2, "pm"),
    ("monk", "physical skill", 2, 3, "p"),
    ("monk", "unarmed die", 2, 2, ""),
    ("monk", "speed", 1, 1, ""),
    ("paladin", "healing", 2, 1, ""),
    ("paladin", "holy ward", 2, 1, ""),
    ("barbarian", "physical attribute", 3, 2, "p"),
    ("barbarian", "physical skill", 2, 3, "p"),
    ("barbarian", "rage reduction", 3, 1, ""),
    ("ranger", "physical attribute", 3, 2, "p"),
    ("ranger", "physical skill", 2, 3, "p"),
    ("ranger", "magical beast", 2, 1, ""),
]


async def new(person, traits):
    await person("sheet new", name="Hild", game="dnd", traits=f"{FULL}, {traits}")
    return await person("sheet check")


async def is_legal(person):
    return (await person("sheet check")).title.startswith("Legal")


@pytest.mark.parametrize(("template", "name", "cost", "limit", "areas"), UPGRADES)
async def test_each_upgrade_at_its_cost_and_limit(server, ann, template, name, cost, limit, areas):
    await new(ann, f"class={template}")
    traits = ATTRIBUTES if "attribute" in name else SKILLS
    for area in sorted(set(traits) - set(areas)) if areas else ():
        assert "can't raise" in await ann.refused(
            "sheet add", category="upgrade", name=name, detail=traits[area]
        )
    chosen = [traits[area] for area in (areas * limit)[-limit:]] or [""] * limit
    before = server.sheet("Hild").traits
    for detail in chosen:
        await upgrade(ann, name, detail)
    after = server.sheet("Hild").traits
    for trait in filter(None, chosen):
        assert after[trait.lower()] == before.get(trait.lower(), 0) + chosen.count(trait)
    assert "can be taken only" in await ann.refused(
        "sheet add", category="upgrade", name=name, detail=chosen[0]
    )
    check = await ann("sheet check")
    assert check.title.startswith("Legal")
    assert f"Advantage points {3 + cost * limit} of 10" in check
    assert "Attributes 12 of 12" in check
    assert "Skills 22 of" in check


@pytest.mark.parametrize(
    ("choice", "attributes", "skills"),
    [
        ("type=warrior", "str +1, dex +1", "drive 2"),
        ("type=arcanist", "int +2", "science 2"),
        ("type=divine", "pre +2", "streetwise 2"),
        ("type=skillful", "man +1", "drive 2, science 2, streetwise 1"),
        *((f"class={name}", "", "drive 2") for name in ("fighter", "monk", "ranger")),
        *((f"class={name}", "", "streetwise 2") for name in ("priest", "sorcerer")),
        ("class=wizard", "", "science 2"),
        ("class=rogue", "", "drive 1, streetwise 1"),
        ("class=bard", "", "science 1, streetwise 1"),
        ("class=druid", "", "science 1, drive 1"),
        ("class=paladin", "", ""),
        ("class=barbarian", "", ""),
        ("type=warrior, class=wizard", "sta +2", "drive 2, science 2"),
    ],
)
async def test_bonus_dots_are_all_there_is(ann, choice, attributes, skills):
    check = await new(ann, f"{choice}, {attributes}, {skills}")
    assert check.title.startswith("Legal")
    assert [line.split()[0] for line in check.text.splitlines() if "all spent" in line] == [
        "Attributes",
        "Skills",
    ]


@pytest.mark.parametrize(
    "traits",
    [
        "type=warrior, int +2",
        "type=arcanist, drive 2",
        "class=bard, drive 2",
        "class=fighter, science 1",
        "str +1, pre -1",
    ],
)
async def test_dots_in_the_wrong_area_do_not_fit(ann, traits):
    check = await new(ann, traits)
    assert check.title == "Not a legal starting character"
    assert "don't fit" in check


_BONUS = st.builds(
    Dots,
    kind=st.just("skill"),
    count=st.integers(1, 2),
    among=st.sets(st.sampled_from(AREAS), min_size=1).map(sorted),
)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.tuples(*[st.integers(0, 14)] * 3), st.lists(_BONUS, max_size=2))
def test_the_fit_agrees_with_trying_every_placing(counts, bonuses):
    spent = dict(zip(AREAS, counts, strict=True))
    placings = list(product(*(bonus.among for bonus in bonuses for _ in range(bonus.count))))
    best = min(
        sum(max(0, spent[area] - base - placing.count(area)) for area, base in zip(AREAS, order, strict=True))
        for order in permutations((11, 7, 4))
        for placing in placings
    )
    assert misfit(spent, (11, 7, 4), bonuses) == best


async def test_three_specialties_and_nothing_above_five(ann):
    assert "Specialties 4 of 3" in await new(ann, "class=monk, brawl.a, brawl.b, brawl.c, occult.d")
    assert "not 6" in await ann.refused("sheet set", traits="str 6")
    assert "not 6" in await ann.refused(
        "sheet add", category="upgrade", name="physical skill", detail="brawl"
    )


async def test_points_run_out_until_the_gm_grants_more(gm, ann):
    await new(ann, "class=fighter")
    await gm("sheet approve", character="Hild")
    for _ in range(3):
        await upgrade(ann, "health box")
    assert "has 1 left" in await ann.refused("sheet add", category="upgrade", name="physical attribute: str")
    await ann.refused("sheet grant", traits="advantage points 2", character="Hild")
    await gm("sheet grant", traits="advantage points 2", character="Hild")
    await upgrade(ann, "physical attribute: str")
    assert "Advantage points 12 of 12" in await ann("sheet check")


async def test_a_player_cannot_set_their_own_points_or_prices(ann):
    check = await new(ann, "class=fighter, advantage points 9")
    assert "3 of 10" in check
    assert "/sheet grant" in check
    assert "Only a GM" in await ann.refused("sheet add", category="upgrade", name="health box", cost=0)
    assert "0 or more" in await ann.refused("sheet add", category="advantage", name="Limp", cost=-3)


async def test_removing_an_upgrade_takes_its_dot_back_and_frees_the_class(server, ann):
    await new(ann, "class=fighter")
    await upgrade(ann, "physical attribute", "dex")
    assert "Upgrades belong" in await ann.refused("sheet set", traits="class=monk")
    await ann("sheet remove", category="upgrade", name="physical attribute")
    assert server.sheet("Hild").traits["dexterity"] == 3
    await ann("sheet set", traits="class=none")
    assert "has none" in await ann.refused("sheet add", category="upgrade", name="health box")


async def test_advantages_and_templates(gm, ann):
    await new(ann, "class=monk")
    assert "give its cost" in await ann.refused("sheet add", category="advantage", name="Darkvision")
    await ann("sheet add", category="advantage", name="Darkvision", cost=1, detail="Racial")
    assert "already has" in await ann.refused("sheet add", category="advantage", name="darkvision", cost=1)
    await ann("sheet add", category="template", name="Elf", cost=2)
    assert "More than one template" not in await ann("sheet check")
    await ann("sheet add", category="template", name="Fey", cost=2)
    check = await ann("sheet check")
    assert check.title == "Legal with the GM's approval"
    assert "More than one template" in check
    assert "Advantage points 8 of 10" in check
    await gm("sheet approve", character="Hild")
    await ann.refused("sheet add", category="template", name="Giant", cost=1)
    await ann.refused("sheet set", traits="class=rogue")
    assert "only a GM" in await ann.refused("sheet add", category="advantage", name="Luck", cost=1)


async def test_only_a_gm_grants_a_prestige_class(gm, ann):
    await make(ann, "Hild")
    assert "Only a GM" in await ann.refused("sheet add", category="prestige class", name="Duelist")
    await gm("sheet add", category="prestige", name="Duelist", character="Hild")
    assert "Prestige classes\nDuelist" in await ann("sheet show")


@pytest.mark.parametrize(
    "sample", read_data("dnd", "samples.toml")["characters"], ids=lambda each: each["name"]
)
async def test_the_samples_can_be_made_and_the_players_are_legal(ann, sample):
    foe = sample["seat"] == "gm"
    await ann("sheet new", name=sample["name"], game="dnd", traits=sample["traits"], npc=foe)
    for item in sample["gear"]:
        await ann("gear add", item=item, character=sample["name"])
    assert foe or await is_legal(ann)


def test_every_upgrade_is_priced_above_or_tested_with_its_class():
    assert len(BOOK.classes.names) == 11
    assert sum(len(template.upgrades.names) for template in BOOK.classes) == len(UPGRADES) + 2


async def test_the_steps_lead_from_nothing_to_a_legal_character(server, ann):
    async def fill(page, button, *texts):
        return await ann.submit(await ann.click(page, button), *texts)

    page = await fill(await ann("sheet build", game="dnd"), "Give a name", "Hild")
    page = await ann.choose(page, "Warrior")
    page = await ann.choose(page, "Fighter")
    page = await fill(
        page, "Set ratings", "int 3, wits 2, res 2", "str 4, dex 3, sta 3", "pre 2, man 2, com 2"
    )
    skills = ("occult 4, crafts 3", "weaponry 5, brawl 5, archery 5", "empathy 4", "treasure 2")
    page = await fill(await ann.click(page, "Next"), "Set ratings", *skills)
    page = await fill(await ann.click(page, "Next"), "Set specialties", "Weaponry: swords")
    form = await ann.choose(await ann.click(page, "Next"), "Physical attribute")
    page = await ann.submit(form, "Physical attribute", "", "Strength")
    await ann.click(await ann.click(page, "Next"), "Finish")
    assert server.sheet("Hild").traits["strength"] == 5
    assert await is_legal(ann)
