import pytest

from bot.rules.dq import GAME
from bot.rules.dq.book import read_book
from bot.rules.dq.character import fatigue_from, movement
from bot.rules.dq.gear import make_item
from bot.words.entries import entry_lines
from tests.dq.table import figure_with, make, pools, rolls_at

BOOK = read_book()


@pytest.mark.parametrize(("en", "ft"), [(3, 16), (4, 16), (5, 17), (7, 17), (8, 18), (19, 21), (25, 23)])
def test_fatigue_from_endurance(en, ft):
    assert fatigue_from(en) == ft


def test_movement_from_agility():
    bands = {
        1: (1, 2),
        2: (3, 4),
        3: (5, 8),
        4: (9, 12),
        5: (13, 17),
        6: (18, 21),
        7: (22, 25),
        8: (26, 27),
        9: (28, 29),
    }
    for tmr, ends in bands.items():
        assert [movement(figure_with(f"ag {ag}")) for ag in ends] == [tmr, tmr]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("articulated plate", "Protection 10, AG −2, stealth −20.\nWeighs 54 and costs 5320 sp."),
        ("dagger", "Base chance 40, damage D10, class A."),
        ("trip", "Base chance 40, for D10 damage."),
        ("stabbed off arm", "Empties the off hand"),
    ],
)
def test_a_tables_entry_is_looked_up_in_words(name, words):
    entry = next(filter(None, (table.get(name) for table in BOOK.tables.values())))
    assert words in "\n".join(entry_lines(entry))


def test_every_entry_has_something_to_look_up():
    tables = (
        table for name, table in BOOK.tables.items() if name not in ("details", "colleges", "conditions")
    )
    assert [each.name for table in tables for each in table if not list(entry_lines(each))] == []


def test_the_house_changes_to_the_colleges():
    codes = {(spell.college, spell.code): spell.name for spell in BOOK.spells}
    assert len(codes) == len(BOOK.spells.names)
    assert ("Enchanter", "G-7") not in codes
    assert codes["Enchanter", "S-13"] == "Mass Charming"
    assert codes["Enchanter", "T-2"] == "Detect Magical Aura"
    air = [codes["Air", f"S-{number}"] for number in (8, 12, 13, 14, 18)]
    assert air == ["Flight Spell", "Wall of Ice", "Hibernation", "Ray of Cold", "Frozen Doom"]


def test_homebrew_works_like_the_tables_and_outlives_its_retirement():
    tables = {
        "weapons": [{"name": "Katana", "category": "swords", "chance": 60, "damage": 4, "costs": [50, 100]}],
        "spells": [{"name": "Mend", "college": "Earth", "code": "G-1", "base": 30, "multiple": 100}],
    }
    figure = figure_with("katana 3, college=earth, G-1 2", BOOK.with_homebrew(tables))
    figure.sheet.gear.append(make_item(figure, "katana", None))
    retired = BOOK.with_homebrew({name: [rows[0] | {"retired": True}] for name, rows in tables.items()})
    for figure.book in (retired, BOOK):
        assert "base 60%, D10+4, rank 3" in GAME.sheets.describe_item(figure, figure.sheet.gear[0])
        assert "Mend" in str(GAME.sheets.sections(figure))


async def test_armour_and_a_shield_change_the_derived_values(ann):
    await make(ann, "Wren", "ag 20, md 18, broadsword 3, kite 2", "broadsword", "kite shield", "full plate")
    sheet = await ann("sheet show")
    for shown in (
        "MD 18 (14)",
        "AG 20 (17)",
        "TMR 5",
        "Defence 27",
        "Initiative 28",
        "Stealth 35%",
        "Strike 85%",
    ):
        assert shown in sheet
    added = await ann("gear add", item="improved full plate")
    assert "protection 9, AG −2, stealth −20, weight 48.6, cost 2560 + 5120 to improve" in added
    sheet = await ann("sheet show")
    for shown in ("Improved Full Plate, worn", "TMR 6", "Defence 28", "Initiative 29", "Stealth 40%"):
        assert shown in sheet


async def test_gear_refusals(ann):
    await make(ann, "Wren")
    for item, why in {
        "improved leather": "Hardened Leather up",
        "improved dagger": "Only armour",
        "shield": "Buckler",
        "brodsword": "Broadsword",
    }.items():
        assert why in await ann.refused("gear add", item=item)
    assert "chance" in await ann.refused("gear add", item="claw", stats="damage 3")


async def test_made_up_gear(ann):
    await make(ann, "Wren", "broadsword 2")
    blade = await ann("gear add", item="Katana", stats="chance 60, damage 4, class B, skill=broadsword")
    assert "base 60%, D10+4, class B, rank 2" in blade
    assert "base 40%, D10+2" in await ann("gear add", item="dagger", stats="damage 2")
    assert "iron-free" in await ann("gear add", item="Hide", stats="protection 4, ag -1, iron=no")
    assert "defence 7 a rank" in await ann("gear add", item="Door", stats="defense 7")


async def test_limits_on_stats_and_ranks(gm, ann):
    await make(ann, "Wren", "broadsword 10, battle axe 10")
    for traits, why in {
        "ps 31": "30",
        "points roll 1": "2 to 20",
        "mace 6": "rank 5",
        "kite 5": "rank 4",
        "torch 0": "no ranks",
    }.items():
        assert why in await ann.refused("sheet set", traits=traits)
    assert "PS 45" in await make(gm, "Troll", "ps 45", npc=True)


async def test_fatigue_follows_endurance_only_during_creation(server, gm, ann):
    await make(ann, "Wren")
    await ann("sheet set", traits="en 20")
    assert pools(server, "Wren") == (22, 20)
    await gm("sheet approve", character="Wren")
    await gm("sheet set", traits="en 26", character="Wren")
    assert pools(server, "Wren") == (22, 26)


async def test_spell_ranks_keep_a_sheet_in_its_college(server, ann):
    await make(ann, "Wren", "college=Air Magics, G-1 4, mage wind 2")
    assert server.sheet("Wren").traits["resistance to cold"] == 4
    assert "Mage Wind" in await ann.refused("sheet set", traits="college=fire")
    assert await ann.suggestions("dq cast", "spell", "mage") == ["G-3 Mage Wind"]


async def test_a_college_and_a_rank_as_players_write_them(ann):
    seen = await make(ann, "Ember", "College of Fire Magics, Light rank 2, Rapier Rank 3, hand & a half 1")
    assert ("G-4 Light 2: 56%" in seen, "Rapier 3" in seen) == (True, True)
    assert await rolls_at(ann, "sneak", 45)
    assert "no spells for this college" in await make(ann, "Typo", "college=fier")


async def test_a_paper_sheet_imports_without_complaint(server, ann):
    paper = "Name: Zed\nAG 15\nTMR 5\nDefense 15\nCollege: Air\nS-1 Windstorm 2\nRapier: Rank 3"
    assert "Not placed" not in await ann("sheet import", file=("zed.txt", paper.encode()), game="dq")
    await ann("xp spend", trait="S-1 Windstorm 3")
    traits = server.sheet("Zed").traits
    assert (traits["windstorm"], traits["rapier"]) == (3, 3)
