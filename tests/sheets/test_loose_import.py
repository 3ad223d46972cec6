"""`/sheet import` of text sheets and of CSV saved from a spreadsheet."""

import pytest

from bot.errors import RefusalError
from bot.play.transfer.cells import read_rows
from bot.play.transfer.documents import read_text
from bot.play.transfer.loose_sheet import read_loose
from bot.rules.switches import HouseRules
from tests.fourth_game import SCUFFLE
from tests.sheets.files import attached

TRAITS = {"might": 3, "speed": 4, "animal ken": 2}
TEXT = """Name: Zoë
Game: Scuffle

== Body ==
Might: ●●●○○     Speed: ●●●●○

Tricks
Animal Ken 2 (geese, ducks), Juggling 3
Side: red
Notes: limps, speed 1 in winter
"""


def read(content):
    content = content.encode() if isinstance(content, str) else content
    return read_loose(read_rows(read_text(content)), "Pip", SCUFFLE, HouseRules(), npc=False)


def reported(arrival):
    return "\n".join(line for section in arrival.report for line in section.lines)


async def test_a_text_sheet_is_placed_and_the_rest_is_listed_in_private(server, ann):
    seen = await ann("sheet import", file=("sheet.txt", TEXT.encode()))
    sheet = server.sheet("Zoë")
    assert (sheet.traits, sheet.details, sheet.state.luck) == (TRAITS, {"side": "red"}, 4)
    assert sheet.specialties == {"animal ken": ["geese", "ducks"]}
    for left in ("Juggling 3", "Tricks", "speed 1 in winter"):
        assert left in seen
        assert left not in seen.public


async def test_the_game_is_never_guessed_and_the_name_is_said_to_be_the_files(server, gm, ann):
    file = ("Old_Tom.csv", b"might,3\n")
    assert "Which game" in await ann.refused("sheet import", file=file)
    await gm("settings game", game="scuffle")
    assert "The name is the file's" in await ann("sheet import", file=file)
    assert server.sheet("Old Tom").traits["might"] == 3


async def test_a_name_ends_where_the_next_column_begins(server, ann):
    text = b"Name: Old Tom  Player: Kim      Side: red\nMight 3"
    assert "Left as on a new sheet\nSpeed 1" in await ann(
        "sheet import", file=("a.txt", text), game="scuffle"
    )
    assert server.sheet("Old Tom").details == {"side": "red"}


async def test_table_gear_is_added_but_a_weapon_left_unranked_is_not(server, ann):
    text = b"College of Fire Magics\nPS 15, MD 16\nWeapons\nRapier\nDagger 2\nGear: Broadsword, rope\nDagger"
    seen = await ann("sheet import", file=("Bo.txt", text), game="dq")
    assert "rope" in seen
    assert "spelling" not in seen
    sheet = server.sheet("Bo")
    assert [(item.base, item.place) for item in sheet.gear] == [("Broadsword", "main hand"), ("Dagger", None)]
    assert sheet.details == {"college": "fire magics"}


async def test_gear_that_the_rules_refuse_is_listed_and_the_rest_comes_in(server, ann):
    text = b"Brawl 2\nSpecialties: Brawl (taverns)\nArmour: Heavy armor"
    assert "needs Treasure" in await ann("sheet import", file=("Bo.txt", text), game="dnd")
    assert (server.sheet("Bo").gear, server.sheet("Bo").specialties) == ([], {"brawl": ["taverns"]})


async def test_a_heading_is_not_completed_and_a_strange_word_is_pointed_out(server, ann):
    await ann("sheet import", file=("Al.txt", b"Social 5\nBrawl 2"), game="dnd")
    assert "socialize" not in server.sheet("Al").traits
    seen = await ann("sheet import", file=("Bo.txt", b"PS 12\nCollege: Fyre"), game="dq")
    assert "check the spelling\nCollege: fyre" in seen


@pytest.mark.parametrize("typed", ["Might (3), Speed (4)", "might 3 and speed 4", "might:3/speed: rank 4"])
async def test_typed_traits_take_the_same_forms(server, ann, typed):
    await ann("sheet new", name="Pip", game="scuffle", traits=typed)
    assert server.sheet("Pip").traits == {"might": 3, "speed": 4}


async def test_a_long_list_of_leftovers_is_attached_whole(server, ann):
    text = "Might 2\n" + "".join(f"Juggling {n}\n" for n in range(40))
    seen = await ann("sheet import", file=("a.txt", text.encode()), game="scuffle")
    assert attached(server, seen)[1].count(b"Juggling ") == 40


@pytest.mark.parametrize(
    "text",
    [
        "mgt 3, SPEED 4, animal ken 2",
        "```csv\nMight,3E+00\nSpeed,4\nAnimal Ken,2\n```\n",
        "Trait,Rating,Specialty\nMight,3,\nSpeed,4,\nAnimal Ken,2,geese (wild)",
        "Might=3; Speed=4; Animal Ken=2",
        "Might 3 Speed 4\rAnimal_Ken 2",
        "# Pip\n- **Might**: 3\n- **Speed:** 4\n* Animal Ken: **\n",
        "Might - 3\nSpeed....4\nAnimal Ken____●●○○○",
        "●●●○○ Might\n●●●●○ Speed\n●●○○○ Animal Ken",
        "Body: Might 3, Speed 4\nTricks: Animal Ken 2",
        '"Hello", she said, "I am Pip\nMight 3\nSpeed 4\nAnimal Ken 2',
        "Might 3 / Speed 4 / Animal Ken 2",
        "Might (3)\nSpeed [4]\nTricks (7): Animal Ken 2 [geese]",
        "Might: 3 dots\nSpeed: XXXXO\nAnimal Ken rank 2",
        "Body      Tricks\nMight 3   Juggling?   Speed 4\nAnimal Ken    2   (geese)",
        "Might \xa0 Speed   Animal Ken\n3       4       2",
        "Might,x,x,x,,\nSpeed,●,●,●,●,○\nAnimal Ken,TRUE,TRUE,FALSE",
        "Abilities,Rank:,Chance\nMight,3,40\nSpeed,Rank 4,55\nAnimal Ken,2,10",
        "Trait,Rating\r\nMight,3\r\nSpeed,4\r\nAnimal Ken,2\r\n",
        "My sheet;;\n;;\nTRAIT;RATING;\nmight;3;\n;;\nspeed;4,0;\nanimal ken;2.0;\n",
        'sep=;\n"Might";"3"\n"Speed";" 4 "\n"Animal\u00a0Ken";"２"',
        "Might\t3\tSpeed\t4\nAnimal Ken\t●●○○○",
        "Body,Might,3\nBody,Speed,4\nTricks,Animal Ken,2",
        'No.,Rating,Trait,Cost,Notes\n1,3,Might,10,"weak,\nSneak 5"\n2,4,Speed,15,\n3,2,Animal Ken,4,',
        "Attribute,Dots,Skill,Dots\nMight,3,Animal Ken,2\nSpeed,4,,",
        "Name,Might,Speed,Animal Ken\nPip,3,4,2",
        "Trait,Base,Freebies,XP,Total\nMight,1,1,1,3\nSpeed,4,,,4\nAnimal Ken,0,2,0,2",
        ",Base,Freebies,XP,Total\nMight,1,1,1,3\nSpeed,4,,,4\nAnimal Ken,0,2,0,2",
        "Base,Freebies,XP,Total\nMight,1,1,1,3\nSpeed,4,,,4\nAnimal Ken,0,2,0,2",
        "Trait,Dots,Freebies,Total\nMight,2,1,3\nSpeed,4,,4\nAnimal Ken,0,2,2",
        "Trait,Rating,XP Cost,Total\nMight,3,5,5\nSpeed,4,0,5\nAnimal Ken,2,0,5",
        "Trait,Rating,Specialty\nMight,3,\nFamiliar,2,Tom\nSpeed,4,\nAnimal Ken,2,",
        "Might/Speed/Animal Ken,3/4/2",
        "Item,Cost\nRope,2\nTraits\nMight,3\nSpeed,4\nAnimal Ken,2",
        "| Trait | Rating |\n|---|---|\n| Might | 3 |\n| Speed | 4 |\n| Animal Ken | 2 |",
    ],
)
def test_the_layout_makes_no_difference(text):
    assert read(text).sheet.traits == TRAITS


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_the_encoding_makes_no_difference(encoding):
    sheet = read("Might: •••\r\nSpeed 4\r\nAnimal Ken 2 (Zoë’s geese)\r\n".encode(encoding)).sheet
    assert (sheet.traits, sheet.specialties) == (TRAITS, {"animal ken": ["Zoë's geese"]})


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("Sneak 9", "goes from 0 to 5"),
        ("Sneak,#REF!", "“Sneak”: Sneak needs a number"),
        ("Sneak 2.5", "Sneak 2.5"),
        ("Sneak;2,5", "2,5"),
        ("Sneak,2,3", "2 / 3"),
        ("Sneak 1 on Sundays", "on Sundays"),
        ("Sneak   Speed   Animal Ken\n2       2", "2"),
        ("Name: Al\nName: Bo", "“Name: Bo”: A file is read as one character"),
        ("Sneak +1", "no sign"),
        ("Trait,Cost\nSneak,4", "under “Cost”"),
        ("Trait,XP Cost\nTricks\nSneak,4", "under “XP Cost”"),
        ("Trait,Freebies,XP,Total\nSneak,2,2,4", "under “Freebies”"),
        ("Trait,Cost,Trait,Cost\nSneak,4,Speed,5", "under “Cost”"),
        ("Mount,Bess\nSide,red\nSneak,4,Speed,5", "under “Mount”"),
        ("Familiar: Tom    Sneak 4    Speed 5", "under “Familiar”"),
        ("Sneak,,Juggling,3", "Sneak needs a number"),
        ("Sneek 1", "Did you mean Sneak"),
        ("Sn 1", "no trait called"),
        ("Might 5", "already given as 3"),
        ("Side: green", "no side called"),
    ],
)
def test_what_is_in_doubt_is_listed_and_not_placed(line, said):
    delimiter = ";" if ";" in line else ","
    arrival = read(f"Might{delimiter}3\n{line}")
    assert (arrival.sheet.traits, arrival.sheet.details) == ({"might": 3, "speed": 1}, {})
    assert said in reported(arrival)


@pytest.mark.parametrize(("text", "details"), [("evil, might 3", {"evil": "yes"}), ("Evil,No\nMight,3", {})])
def test_a_mark_stands_alone_or_takes_yes_or_no(text, details):
    sheet = read(text).sheet
    assert (sheet.details, sheet.traits["might"]) == (details, 3)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Might,,3\nAnimal Ken,geese,2,Speed,,4", "Animal Ken, geese, 2 → Animal Ken (geese): 2"),
        ("Might\t3\nSpeed\t4\nAnimal Ken\t(geese)\t●●○", "Animal Ken (geese): ●●○"),
        ("Trick,Specialization,Dots\nMight,,3\nSpeed,,4\nAnimal Ken,geese,2", "geese"),
    ],
)
def test_a_specialty_can_stand_between_name_and_rating(text, said):
    arrival = read(text)
    assert (arrival.sheet.traits, arrival.sheet.specialties) == (TRAITS, {"animal ken": ["geese"]})
    assert said in reported(arrival)


def test_a_beginning_is_completed_and_that_is_said():
    arrival = read("Anim 2")
    assert arrival.sheet.traits["animal ken"] == 2
    assert "Anim 2 → Animal Ken" in reported(arrival)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Dear diary", "no Scuffle traits"),
        ("a\n" * 3000, "too long"),
        ("a," * 3000, "too long"),
        (("a" + "," * 1000 + "\n") * 200, "too long"),
        ("Might 3".encode("utf-16")[:-1], "cut short"),
        (bytes(range(128)), "isn't a text file"),
        ("\r" * 1_000_000, "is empty"),
        (("a 1 " * 900 + "\n") * 2, "too many ratings"),
    ],
    ids=range(8),
)
def test_what_is_no_sheet_is_refused(content, cause):
    with pytest.raises(RefusalError, match=cause):
        read(content)
