"""Stat blocks and sheets as people paste them, through each command that takes traits."""

import pytest

from bot import limits
from bot.errors import RefusalError
from bot.games import GAMES
from bot.rules.editing import blank_sheet
from bot.rules.figure import Figure
from bot.rules.placing.reader import place_typed
from bot.rules.switches import HouseRules
from tests.sheets.files import attached

BY_KEY = {game.key: game for game in GAMES}


def placed(text, game="wod"):
    """On a new NPC, whose attributes are 2, or 15 in DragonQuest."""
    rules = BY_KEY[game]
    figure = Figure(blank_sheet(rules, "Pip", average=True), rules.turn(), rules.book, HouseRules(), npc=True)
    return figure.sheet, place_typed(rules, figure, text, new=True)


@pytest.mark.parametrize(
    "text",
    [
        "Attributes: Strength 3, Dexterity 4 Abilities: Brawl 1",
        "**Attributes** Physical: **Strength** 3, *Dexterity* 4 __Talents:__ Brawl **1**",
        "Power Strength 3 Finesse Dexterity 4 Skills Brawl 1",
        "Old Tom Strength 3 Dexterity 4 Brawl 1",
        "Name: Old Tom Nature: Bon Vivant Strength 3 Dexterity 4 Brawl 1 Notes: limps, Wits 1 when tired",
        "Strength - 3, Dexterity - 4, Brawl - 1",
        "Strength-3, Dexterity-4, Brawl-1",
        "Strength—3 Dexterity – 4 Brawl -- 1",
        "Strength ●●● (3) Dexterity ●●●●○ 4 Brawl (•)",
        "Strength: XXXOO Dexterity: XXXXO Brawl: XOOOO",
        "Strength 3/5 | Dexterity [4] | Brawl 1 dot",
        "• Strength 3 • Dexterity 4 • Brawl 1",
        "| Strength | 3 | Dexterity | 4 | Brawl | 1 |",
        '{"Strength": 3.0, "Dexterity": 4, "Brawl": 1}',
        "Physical (7): Str. 3; Dex. 4. Brawl 1.",
        "Strength at 3, Dexterity at 4, Brawl at 1",
        "Strength 🔵🔵🔵⚪⚪ Dexterity 🟣🟣🟣🟣⚪ Brawl 🟢",
        "Attributes: Strength 3 (5/7/6/4), Dexterity 4 (+1d), Brawl 1 (2-3)",
        "Strength 3 Dexterity 4 Brawl 1 Health Levels: OK, -1, -1, -2, Incapacitated",
    ],
)
def test_the_way_a_block_is_written_makes_no_difference(text):
    sheet, report = placed(text)
    assert report.ratings == {"strength": 3, "dexterity": 4, "brawl": 1}
    assert (sheet.specialties, report.unplaced) == ({}, [])


@pytest.mark.parametrize(
    "text",
    [
        "3 in Academics, Investigation; 2 in Brawl",
        "Abilities: 3 in Academics and Investigation, 2 in Brawl.",
        "Skills: 3 dots each in Academics (Latin, Greek), and Investigation and 2 dots in Brawl",
        "Brawl 2. 3 in Academics & Investigation",
        "3 in Academics, Investigation, Brawl 2",
        "3 in Academics, Juggling, Investigation\n2 in Brawl",
        "Abilities: 3 in Academics, Investigation. Brawl 2, Wits: 1 in sunlight",
    ],
)
def test_one_rating_can_come_before_several_traits(text):
    assert placed(text)[1].ratings == {"academics": 3, "investigation": 3, "brawl": 2}


@pytest.mark.parametrize(
    ("text", "strength"), [("PS - 12", 12), ("PS -2", 13), ("PS-2", 13), ("PS +2", 17), ("PS: 12", 12)]
)
def test_only_a_sign_against_the_number_changes_a_new_sheets_rating(text, strength):
    sheet, report = placed(text, "dq")
    assert sheet.traits["ps"] == strength
    assert bool(report.read_as) == (strength != 12)


async def test_a_spaced_minus_still_subtracts_on_a_sheet_that_exists(server, pip, ann):
    await ann("sheet set", traits="might - 1")
    assert server.sheet("Pip").traits["might"] == 2


@pytest.mark.parametrize(
    "doubtful",
    [
        "Brawl 2-4",
        "Brawl 2d6",
        "Brawl ●● (3)",
        "Brawl 2/4",
        "Brawl 3%",
        "Brawl 3 when drunk",
        "Brawl 11",
        "Do 3",
    ],
)
def test_what_is_in_doubt_in_a_block_is_listed_and_not_placed(doubtful):
    _, report = placed(f"Attributes: Strength 3, Wits 1, {doubtful}")
    assert report.ratings == {"strength": 3, "wits": 1}
    assert [line.partition("”")[0] for line in report.unplaced] == [f"“{doubtful}"]


@pytest.mark.parametrize(
    "heading", ["XP log", "**Experience spent:**", "## Dice pools", "Trait | XP Cost", "Realms:"]
)
def test_numbers_under_a_log_or_the_like_are_listed_up_to_the_next_heading(heading):
    _, report = placed(f"Strength 3\n{heading}\nFirearms 3\nWits 4, Occult 2\nAbilities\nOccult 1")
    assert report.ratings == {"strength": 3, "occult": 1}
    assert len(report.unplaced) == 3


@pytest.mark.parametrize(
    "companion",
    [
        "Familiar:\nDexterity 5, Stealth 4",
        "Familiar: Tom\nDexterity 5, Stealth 4",
        "Familiar: Dexterity 5, Stealth 4",
        "Familiar: Tom, a cat. Dexterity 5, Stealth 4",
        "**Mount (Bess):** Dexterity 5, Stealth 4",
        "Ally - Bob\nSpecies: Werewolf\nConcept: thug\nDexterity 5",
        "Allies: Bob\nDexterity 5",
        "Retainer 2 (Jeeves): Dexterity 5, Stealth 4",
        "## Tom (familiar)\nAttributes: Dexterity 5\nAbilities\nStealth 4",
    ],
)
@pytest.mark.parametrize("between", ["\n", " "])
def test_a_companions_stats_are_listed_and_not_the_characters(companion, between):
    sheet, report = placed(between.join(["Strength 3, Wits 1", companion, "Spheres: Forces 2"]))
    assert report.ratings == {"strength": 3, "wits": 1, "forces": 2}
    assert (sheet.details, sheet.free_details) == (placed("Wits 1")[0].details, {})
    assert any("Dexterity 5" in line for line in report.unplaced)


@pytest.mark.parametrize(
    "text",
    [
        "Backgrounds: Familiar 3, Strength 3, Wits 1",
        "Name: Al\nFamiliar: Tom\nAttributes\nStrength 3, Wits 1",
        "familiar=Tom, Strength 3, Wits 1",
        "Strength 3\nXP spent: Firearms 3, Occult 2\nWits 1",
        "Str/Wits: 3/1",
        "Attributes (Strength / Wits): 3 / 1",
    ],
)
def test_the_characters_own_ratings_are_told_from_the_rest(text):
    assert placed(text)[1].ratings == {"strength": 3, "wits": 1}


@pytest.mark.parametrize("background", ["Retainers", "Familiar:", "Allies: Bob"])
def test_a_background_left_unrated_begins_nobodys_stats(background):
    _, report = placed(f"Strength 3\nBackgrounds\n{background}\nResources 2\nWillpower 5")
    assert report.ratings == {"strength": 3, "resources": 2, "willpower": 5}


def test_names_and_ratings_between_slashes_pair_off_only_if_they_are_as_many():
    _, report = placed("Physical: Str/Dex/Sta: 3/4/2 Cha/Man/App 1/5 Melee/Knives 3/5")
    assert report.ratings == {"strength": 3, "dexterity": 4, "stamina": 2, "melee": 3}


@pytest.mark.parametrize("merits", ["Merits: Kinfolk", "Merits\n- kinfolk", "Merits & Flaws\nKinfolk"])
def test_a_merit_without_points_takes_those_of_the_tables(merits):
    sheet, _ = placed(f"Attributes: Str 3, Dex 3\n{merits}")
    assert [(each.name, each.cost) for each in sheet.entries] == [("Kinfolk", 4)]


async def test_the_advice_for_an_unlisted_flaw_without_points_works(server, ann):
    seen = await ann("sheet new", name="Al", game="wod", traits="Attributes: Str 3, Dex 3 Flaws: Stammer")
    assert "option" not in seen
    assert "Flaw: Stammer (2)" in seen
    await ann("sheet set", traits="Flaw: Stammer (2)")
    assert [(each.name, each.cost) for each in server.sheet("Al").entries] == [("Stammer", 2)]


def test_one_rating_after_a_strange_label_is_not_the_characters():
    _, report = placed("## Imp Summoning: Spirit 3 Attributes: Strength 1, Wits 4 ## Powers")
    assert report.ratings == {"strength": 1, "wits": 4}
    assert "Imp Summoning: Spirit 3" in report.skipped


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Strenght 3", "Did you mean Strength"),
        ("str 3, dex 2, wits 2, brawll 3", "Did you mean Brawl"),
        ("strenght: high", "Did you mean Strength"),
        ("knid=mage", "Did you mean Kind"),
        ("concept=thief, strenght 3", "Did you mean Strength"),
        ("Juggling 3", "no trait called"),
        ("str 3, dex 2, wits 11", "0 to 10"),
        ("name=Bob", "/sheet rename"),
        (f"concept={'y' * 101}", "at most 100 characters"),
        (", ".join(f"motto {'z' * n}=so" for n in range(limits.FREE_DETAILS + 1)), "at most 20 free details"),
    ],
    ids=range(10),
)
def test_a_mistake_in_a_typed_list_is_refused(text, cause):
    with pytest.raises(RefusalError, match=cause):
        placed(text)


@pytest.mark.parametrize(
    ("text", "specialties"),
    [
        ("Melee 3 (knives, axes)", {"melee": ["knives", "axes"]}),
        ("Melee/Staves 3", {"melee": ["Staves"]}),
        ("Science: Biology 3", {"science": ["Biology"]}),
        ("Firearms 2 (Specialty: AK-47)", {"firearms": ["AK-47"]}),
        ("Survival 2 (she grew up on a hill farm, and never quite left it)", {}),
        ("Brawl 1 (see above)", {}),
        ("Brawl 1 (4 in Crinos)", {}),
        ("Brawl 1 (n/a)", {}),
        ("Allies 2 (police)", {}),
    ],
)
def test_a_remark_is_no_specialty(text, specialties):
    sheet, report = placed(text)
    assert (sheet.specialties, len(report.ratings)) == (specialties, 1)
    assert bool(report.skipped) != bool(specialties)


def test_merits_and_flaws_become_entries():
    sheet, report = placed(
        "Attributes: Str 3, Dex 3 Merits: Good Cook (2 pts), Tall 1, Lucky Flaws: Stammer (-1) Willpower 5"
    )
    assert [(each.category, each.name, each.cost) for each in sheet.entries if each.name != "Lucky"] == [
        ("merit", "Good Cook", 2),
        ("merit", "Tall", 1),
        ("flaw", "Stammer", 1),
    ]
    assert report.ratings["willpower"] == 5


def test_languages_are_ranked_where_the_game_has_them_and_free_details_elsewhere():
    text = "Languages: Common 8, Elvish 3"
    ranked, free = placed(text, "dq")[0], placed(text)[0]
    assert (ranked.traits["common"], ranked.traits["elvish"], ranked.free_details) == (8, 3, {})
    assert free.free_details == {"Languages": "Common 8, Elvish 3"}


async def test_an_npcs_card_shows_what_was_stored_and_what_was_not(server, gm):
    await gm("init start", game="wod")
    block = "Strength 4, Dexterity 3, Brawl 3, Juggling 2, Vicissitude 1, Willpower 4"
    seen = await gm("init add", name="Thug", traits=block, initiative=5)
    assert "Stored\nStrength 4, Dexterity 3, Brawl 3, Willpower 4" in seen
    assert "Not placed\n“Juggling 2”" in seen
    assert "Vicissitude 1" in seen
    assert server.sheet("Thug").traits["strength"] == 4


async def test_a_completed_name_is_announced(ann):
    assert "Do 3 → Dodge" in await ann("sheet new", name="Lu", game="wod", traits="Dexterity 4, Do 3")


async def test_free_details_are_set_shown_exported_and_cleared(server, pip, ann):
    await ann("sheet set", traits="Concept: Night nurse, retired; lucky number=a Seven, side=red, age 61")
    kept = {"Concept": "Night nurse, retired", "lucky number": "a Seven", "age": "61"}
    assert server.sheet("Pip").free_details == kept
    assert "Side: red · Concept: Night nurse, retired · Lucky number: a Seven" in await ann("sheet show")
    await ann("sheet import", file=attached(server, await ann("sheet export")), name="Twin")
    assert server.sheet("Twin").free_details == kept
    await ann("sheet set", traits="concept=none, Lucky Number: none", character="Pip")
    assert server.sheet("Pip").free_details == {"age": "61"}


async def test_import_without_a_file_opens_a_form_to_paste_into(server, ann):
    form = await ann("sheet import", game="scuffle", npc=True)
    await ann.submit(form, "Name: Old Tom\nMight 3", "Speed 4, Juggling 2", "", "scuffle")
    assert server.sheet("Old Tom").traits == {"might": 3, "speed": 4}
    assert "Scuffle NPC" in await ann("sheet show", character="Old Tom")


async def test_a_pasted_line_can_begin_with_a_shared_rating(server, ann):
    form = await ann("sheet import")
    await ann.submit(form, "Name: Old Tom\n3 in Might, Speed", "", "", "scuffle")
    assert server.sheet("Old Tom").traits == {"might": 3, "speed": 3}


async def test_an_empty_paste_is_refused(ann):
    form = await ann("sheet import")
    assert "Nothing was pasted" in await ann.submit(form, " ", "", "", "", refusal=True)


async def test_a_typed_list_with_its_colleges_spells_is_still_a_list(server, ann):
    await ann("sheet new", name="Ash", game="dq", traits="ma 15, ag 15, ag 20, college=fire, S-2 5")
    assert server.sheet("Ash").traits["ag"] == 20


@pytest.mark.parametrize(
    ("text", "rest"),
    [("Might 3\nSpeed 4", ""), ("Might 3\n" + f"{'la ' * 30}\n" * 40, f"{'la ' * 130}\nSpeed 4")],
    ids=["short", "long"],
)
@pytest.mark.parametrize(("name", "game"), [("Tom", "scufle"), ("Pip", "scuffle")])
async def test_a_refused_paste_opens_again_with_its_text(server, pip, bob, text, rest, name, game):
    refusal = await bob.submit(await bob("sheet import", npc=True), text, rest, name, game, refusal=None)
    assert refusal.refused
    form = await bob.click(refusal, "Correct it")
    boxes = [row["component"].get("value") or "" for row in form.result.modal["components"]]
    assert boxes == [text, rest, name, game]
    await bob.submit(form, *boxes[:2], "Tom", "scuffle")
    assert server.sheet("Tom").traits == {"might": 3, "speed": 4}
    assert "Scuffle NPC" in await bob("sheet show", character="Tom")
