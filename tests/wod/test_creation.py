import pytest

from bot.rules.rulebook import read_data
from tests.wod.table import make, switch

# Physical 7, Mental 5, Social 3; Talents 13, Skills 9, Knowledges 5; five background dots.
MORTAL = (
    "str 3, dex 4, sta 3, per 3, int 3, wits 2, cha 2, man 2, app 2, "
    "alertness 3, athletics 3, brawl 3, dodge 3, streetwise 1, melee 3, firearms 3, drive 3, "
    "law 3, science 2, allies 3, resources 2"
)
MAGE = f"{MORTAL}, kind=mage, specialty sphere=forces, avatar 3, arete 2, forces 2, prime 2, life 2"
APPROVAL, ILLEGAL = "Legal with the GM's approval", "Not a legal starting character"


async def checked(person, traits, *entries):
    await make(person, "Selena", traits)
    for category, name, cost in entries:
        await person("sheet add", category=category, name=name, **({"cost": cost} if cost else {}))
    return await person("sheet check")


@pytest.mark.parametrize(
    ("traits", "freebies"),
    [
        (MORTAL, 0),
        (f"{MORTAL}, str 2, cha 3", 0),
        (f"{MORTAL}, str 1, dex 2, cha 4, man 4", 0),
        (f"{MORTAL}, str 4, cha 1", 5),
        (f"{MORTAL}, occult 2", 4),
        (f"{MORTAL}, contacts 2, willpower 6", 5),
        (f"{MORTAL}, melee.knives, melee.axes", 2),
        (f"{MORTAL}, str 2, dex 5, dex.quick, dex.graceful", 1),
        (MAGE, 4),
        (f"{MAGE}, time 1", 11),
        (f"{MAGE}, avatar 4, willpower 6", 6),
        (f"{MAGE}, quintessence 7", 5),
        (f"{MAGE}, quintessence 8", 6),
    ],
    ids=lambda value: str(value).replace(MAGE, "mage").replace(MORTAL, "mortal"),
)
async def test_the_cheapest_way_to_pay(ann, traits, freebies):
    seen = await checked(ann, traits)
    assert seen.title == "Legal, with points left to spend"
    assert f"Freebies {freebies} of 15" in seen


@pytest.mark.parametrize(
    ("traits", "title", "cause"),
    [
        (f"{MORTAL}, melee 4, drive 2", APPROVAL, "Melee 4: an ability above 3"),
        (f"{MORTAL}, willpower 10, occult 3, enigmas 2", ILLEGAL, "2 over"),
        (f"{MORTAL}, forces 1", ILLEGAL, "Only a mage"),
        (f"{MORTAL}, glamour 1, fae blood 1", ILLEGAL, "need the Kinain merit"),
        (f"{MORTAL}, kind=kinain, banality 7", APPROVAL, "Banality 7"),
        (f"{MORTAL}, kind=kinain, glamour 2, fae blood 1", ILLEGAL, "in pairs"),
        (f"{MAGE}, forces 3, life 1", ILLEGAL, "Forces 3 is above Arete 2"),
        (f"{MAGE}, specialty sphere=time", ILLEGAL, "specialty sphere, Time"),
        (f"{MAGE}, specialty sphere=none", ILLEGAL, "needs a specialty sphere"),
    ],
    ids=lambda value: str(value).replace(MAGE, "mage").replace(MORTAL, "mortal"),
)
async def test_what_the_check_finds(ann, traits, title, cause):
    seen = await checked(ann, traits)
    assert seen.title == title
    assert cause in seen


async def test_nobody_approves_arete_four_or_a_mage_with_glamour(gm, ann):
    await checked(ann, f"{MAGE}, arete 3")
    await gm("sheet grant", traits="arete 1", character="Selena")
    assert "never start above 3" in await gm.refused("sheet approve", character="Selena")
    await ann("sheet set", traits="arete 3")
    await ann("sheet add", category="merit", name="faerie blood")
    assert (await ann("sheet check")).title.startswith("Legal")
    await ann("sheet set", traits="glamour 1, fae blood 1")
    assert "never have Glamour" in await gm.refused("sheet approve", character="Selena")


async def test_merits_cost_and_flaws_give(ann):
    seen = await checked(ann, MORTAL, ("merit", "Lucky", 7), ("flaw", "Hunted", -7))
    assert seen.title == "Legal, with points left to spend"
    assert "Freebies 7 of 22" in seen
    await ann("sheet add", category="merit", name="Kinfolk")
    await ann("sheet add", category="flaw", name="Shy", cost=1)
    seen = await ann("sheet check")
    assert seen.title == APPROVAL
    assert "11 points of merits" in seen
    assert "8 points of flaws" in seen
    assert "already has" in await ann.refused("sheet add", category="merit", name="lucky", cost=1)
    assert "cost option" in await ann.refused("sheet add", category="merit", name="Brave")
    assert "worth 4" in await ann.refused("sheet add", category="merit", name="kinain", cost=1)


async def test_a_kinain_pays_step_by_step(ann):
    seen = await checked(
        ann, f"{MORTAL}, kind=kinain", ("merit", "kinain", None), ("gift", "Second sight", 3)
    )
    assert "Freebies 7 of 15" in seen
    assert seen.title == "Legal, with points left to spend"
    await ann("sheet add", category="gift", name="Fair voice", cost=1)
    assert "one gift of at most 3" in await ann("sheet check")
    for pairs, freebies in [(1, 12), (2, 14)]:
        await ann("sheet set", traits=f"fae blood {pairs}, glamour {pairs}")
        seen = await ann("sheet check")
        assert seen.title == APPROVAL
        assert f"Freebies {freebies} of 15" in seen


async def test_the_free_specialty_follows_its_switch(server, ann):
    assert "Freebies 1 of" in await checked(ann, f"{MORTAL}, dex.quick")
    await switch(server, "specialty-from", "4")
    assert "Freebies 0 of" in await ann("sheet check")
    await ann("sheet remove", category="specialty", name="quick")
    assert "still to be chosen for Dexterity" in await ann("sheet check")


async def test_granted_and_bought_dots_stand_outside_the_budgets(gm, ann):
    before = await checked(ann, f"{MAGE}, arete 3")
    await gm("sheet grant", traits="str 1, melee 1, avatar 1, law.torts", character="Selena")
    await gm("xp award", amount=32, character="Selena")
    await ann("xp spend", trait="arete")
    assert (await ann("sheet check")).text == before.text


@pytest.mark.parametrize(
    "sample", read_data("wod", "samples.toml")["characters"], ids=lambda each: each["name"]
)
async def test_the_samples_can_be_made_and_the_players_are_legal(ann, sample):
    await make(ann, sample["name"], sample["traits"], *sample["gear"], npc=sample["seat"] == "gm")
    assert ((await ann("sheet check", character=sample["name"])).title == "Legal") == (sample["seat"] != "gm")


async def test_the_guided_build_makes_a_legal_mage(server, ann):
    page = await ann.choose(await ann("sheet build", name="Selena", game="wod"), "Mage")

    async def fill(page, *boxes):
        return await ann.click(await ann.submit(await ann.click(page, page.buttons[0]), *boxes), "Next")

    page = await fill(page, "str 3, dex 4, sta 3", "cha 2, man 2, app 2", "per 3, int 3, wits 2")
    talents = "alertness 3, athletics 3, brawl 3, dodge 3, streetwise 1"
    page = await fill(page, talents, "melee 3, firearms 3, drive 3", "law 3, science 2")
    page = await fill(await ann.choose(page, "Forces"), "arete 3", "forces 3, prime 3")
    page = await fill(page, "avatar 3, allies 5, resources 5", "")
    page = await fill(page, "Melee: knives, axes")
    await ann.click(await ann.click(page, "Next"), "Finish")
    assert (await ann("sheet check")).title == "Legal"
    state = server.sheet("Selena").state
    assert (state.willpower, state.quintessence) == (5, 3), "a box left blank keeps what is free"


@pytest.mark.parametrize(
    ("traits", "spends"), [("str 2, dex 5", ["dex.quick"]), ("dex 4", ["dex", "dex.quick"])]
)
async def test_a_free_specialty_claimed_in_play_pays_for_no_other(gm, ann, traits, spends):
    await checked(ann, f"{MORTAL}, {traits}, melee.knives")
    await gm("xp award", amount=20, character="Selena")
    for trait in spends:
        await ann("xp spend", trait=trait)
    assert "Freebies 1 of 15" in await ann("sheet check")
