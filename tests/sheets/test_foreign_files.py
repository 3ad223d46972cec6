"""`/sheet import` of what other programs save: text in their layouts, workbooks and Foundry actors."""

import io
import json
import zipfile

import pytest
from openpyxl import Workbook

from bot import limits


def workbook(*tabs, hidden=()):
    book, saved = Workbook(), io.BytesIO()
    for index, rows in enumerate(tabs):
        tab = book.create_sheet()
        tab.sheet_state = "hidden" if index in hidden else "visible"
        for row in rows:
            tab.append(row)
    book.save(saved)
    return saved.getvalue()


def zipped(name, content):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return saved.getvalue()


async def imported(server, ann, content, game="wod"):
    content = content.encode() if isinstance(content, str) else content
    seen = await ann("sheet import", file=("a.txt", content), game=game, name="Pip")
    return server.sheet("Pip"), seen


@pytest.mark.parametrize(
    ("game", "text", "traits"),
    [
        ("wod", "Strength   ●● (2)     Charisma   ●●●● (4)\nBrawl      ● (1)", {"charisma": 4, "brawl": 1}),
        ("wod", "- Strength ●●●●○ 4\n- Wits ●●○○○ 2", {"strength": 4, "wits": 2}),
        ("wod", "Strength: XXOOO Charisma: XXXXO\nDrive: XXOOO Law: OOOOO", {"charisma": 4, "drive": 2}),
        ("wod", "Strength\n3\nWits:\n  value: 4", {"strength": 3, "wits": 4}),
        ("dnd", "Power Intelligence 2 Strength 4\nResistance Resolve 3", {"intelligence": 2, "resolve": 3}),
        ("dq", "Endurance 14\nFatigue 23 (raised twice; see the log)", {"en": 14, "ft": 23}),
    ],
)
async def test_each_layout_gives_its_ratings_and_invents_no_specialty(server, ann, game, text, traits):
    sheet, seen = await imported(server, ann, text, game)
    assert sheet.traits.items() >= traits.items()
    assert sheet.specialties == {}
    assert "Not placed" not in seen


async def test_a_quoted_name_loses_its_quotes(server, ann):
    text = b'identity:\n  name: "Mira Holt"\ntraits:\n  Wits: 3\n'
    await ann("sheet import", file=("a.yaml", text), game="wod")
    assert server.sheet("Mira Holt").traits["wits"] == 3


async def test_identity_lines_and_lists_under_headings_are_placed(server, ann):
    text = """Species: Werewolf
Concept: Ex-cop, now a P.I.    Player: Kim
Stamina: 3
## Merits
- Good Cook (2)
## Hobbies
- Juggling 3
## Languages
- French
- Old Norse
"""
    sheet, seen = await imported(server, ann, text)
    assert sheet.details["kind"] == "werewolf"
    assert sheet.free_details == {"Concept": "Ex-cop, now a P.I.", "Languages": "French, Old Norse"}
    assert [(entry.name, entry.cost) for entry in sheet.entries] == [("Good Cook", 2)]
    assert "Not placed\n“Juggling 3”" in seen


async def test_each_table_has_its_own_columns(server, ann):
    text = """| Ability | Rating | Specialty |
|---|---|---|
| Melee | ●●○○○ | knives |
| Sphere | Rating | Notes |
| Wits | ●●●○○ | quick |
| Merit | Cost |
| Good Cook | 2 |"""
    sheet, _ = await imported(server, ann, text)
    assert (sheet.traits["wits"], sheet.specialties) == (3, {"melee": ["knives"]})
    assert [(entry.name, entry.cost) for entry in sheet.entries] == [("Good Cook", 2)]


async def test_a_workbook_is_read_from_every_tab_in_sight(server, ann):
    first = [
        ["My mage"],
        [],
        ["Nature", None, "Concept", "Spy"],
        [None, "Strength", 3.0, None, "Charisma", 2],
    ]
    second = [["Merits", None, "Flaws"], ["Good Cook", 2, "Stammer", 1], ["Melee", True, True, False]]
    sheet, _ = await imported(server, ann, workbook([["Wits", 5]], first, second, hidden=[0]))
    assert sheet.traits.items() >= {"strength": 3, "charisma": 2, "melee": 2, "wits": 1}.items()
    assert sheet.free_details == {"Concept": "Spy"}
    assert [(each.category, each.name) for each in sheet.entries] == [
        ("merit", "Good Cook"),
        ("flaw", "Stammer"),
    ]


def item(name, kind, **fields):
    return {"name": name, "type": kind, "system": fields}


ATTRIBUTES = {
    "strength": {"value": 2, "total": 5, "max": 5, "speciality": "Wiry"},
    "appearance": {"value": 0},
    "resolve": {"value": 1, "isvisible": False},
}
FEATURES = [
    item("Good Cook", "Feature", type="wod.types.merit", level="2"),
    item("Resources", "Feature", type="wod.types.background", level="0", value=3),
    item("Knife", "Melee Weapon"),
]
NESTED = {
    "type": "Mage",
    "system": {
        "nature": "Loner",
        "attributes": ATTRIBUTES,
        "abilities": {"skill": {"craft": {"value": 3}, "drive": {"value": 0}}},
        "advantages": {"willpower": {"permanent": 6, "temporary": 4}},
        "spheres": {"forces": {"value": 2, "label": "wod.spheres.forces"}},
        "health": {"bruised": {"value": 1}},
    },
    "items": FEATURES,
}
AS_ITEMS = {
    "type": "PC",
    "system": {"settings": {"splat": "mage"}, "bio": {"nature": "Loner"}, "attributes": ATTRIBUTES},
    "items": [
        item("Crafts", "Ability", value=3),
        item("Willpower", "Advantage", permanent=6, temporary=4),
        item("Forces", "Sphere", value=2),
        *FEATURES,
    ],
}


@pytest.mark.parametrize("actor", [NESTED, AS_ITEMS], ids=["nested", "as items"])
async def test_a_foundry_actor_names_its_own_game(server, ann, actor):
    seen = await ann("sheet import", file=("fvtt.json", json.dumps({"name": "Ilse", **actor}).encode()))
    sheet = server.sheet("Ilse")
    expected = {"strength": 2, "crafts": 3, "willpower": 6, "forces": 2, "resources": 3}
    assert sheet.traits.items() >= expected.items()
    assert "appearance" not in sheet.traits
    assert (sheet.details, sheet.free_details) == ({"kind": "mage"}, {"Nature": "Loner"})
    assert sheet.specialties == {"strength": ["Wiry"]}
    assert ([each.name for each in sheet.entries], [each.base for each in sheet.gear]) == (
        ["Good Cook"],
        ["Knife"],
    )
    assert "Not placed" not in seen


async def test_what_cannot_be_read_is_refused_with_advice(ann):
    other_system = {**NESTED, "_stats": {"systemId": "dnd5e"}}
    for content, cause in (
        (b"%PDF-1.7 Strength 3", "a PDF"),
        (b"\x89PNG\r\n", "a picture"),
        (b"RIFF\0\0\0\0WEBP", "a picture"),
        (b"<!DOCTYPE html><p>Strength 3", "a web page"),
        (zipped("word/document.xml", "Strength 3"), "nor a workbook"),
        (workbook([["Strength", 3]])[:-40], "nor a workbook"),
        (json.dumps(other_system).encode(), "dnd5e"),
    ):
        seen = await ann.refused("sheet import", file=("sheet", content), game="wod")
        assert cause in seen
        assert "/sheet import with no file" in seen


async def test_json_under_a_comment_is_not_taken_for_a_text_sheet(ann):
    content = f"// Ilse\n{json.dumps(NESTED)}".encode()
    assert "isn't valid JSON" in await ann.refused("sheet import", file=("a.json", content), game="wod")


async def test_a_workbooks_limits_hold_for_what_it_unpacks_to(ann):
    bomb = zipped("xl/sharedStrings.xml", b" " * (limits.WORKBOOK_UNPACKED_BYTES + 1))
    assert "unpacked" in await ann.refused("sheet import", file=("a.xlsx", bomb), game="wod")
    wide = workbook([{"XFD": 1}] * 40)
    assert "too long" in await ann.refused("sheet import", file=("a.xlsx", wide), game="wod")


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"traits": {"wits": "lots"}}, "traits, wits: it must be a whole number"),
        ({"traits": []}, "traits: it must be a table of fields"),
        ({"xp": -1}, "xp: it must be at least 0"),
        ({"free_details": {"Motto": "a" * 101}}, "it can have at most 100 characters"),
        ({"gear": [{"kind": "hat", "base": "Hat"}]}, "gear 1, kind: it can only be 'weapon'"),
    ],
)
async def test_a_faulty_export_is_explained_in_our_own_words(ann, fields, said):
    content = json.dumps({"format": 1, "game": "wod", "name": "Pip", **fields}).encode()
    assert said in await ann.refused("sheet import", file=("a.json", content))
