"""`/sheet export`, and `/sheet import` of what it writes."""

import gzip
import json
from pathlib import Path

import pytest

from bot import limits
from bot.play.transfer.documents import read_text
from tests.sheets.files import as_json, attached, elsewhere, parsed

PIP = {
    "format": 1,
    "game": "scuffle",
    "name": "Pip",
    "traits": {"might": 3, "speed": 4},
    "state": {"luck": 1},
}


@pytest.fixture
async def pip(server, gm, ann):
    await ann(
        "sheet new", name="Pip", game="scuffle", traits="might 3, speed 4, sneak 1, sneak.roofs, side=red"
    )
    await ann("gear add", item="stick", name="Old Faithful")
    await ann("sheet add", category="quirk", name="Hums", cost=2, detail="off key")
    await ann("sheet add", category="trait", name="Rage 2")
    await gm("xp award", amount=9, character="Pip", reason="The goose")
    await ann("xp spend", trait="sneak")
    await gm("sheet approve", character="Pip")
    return attached(server, await ann("sheet export"))


async def test_an_export_spells_out_the_state_and_the_ledger(pip):
    document = parsed(pip)
    assert pip[0] == "pip.json"
    assert (document["format"], document["game"], document["name"]) == (2, "scuffle", "Pip")
    assert document["traits"] == {"might": 3, "speed": 4, "sneak": 2, "rage": 2}
    assert document["state"] == {"bruises": 0, "luck": 4}
    assert [(line["amount"], line["reason"]) for line in document["ledger"]] == [
        (9, "The goose"),
        (-2, "Sneak 2"),
    ]
    assert not {"owner", "approved"} & document.keys()


async def test_only_those_who_control_a_sheet_export_it(pip, gm, bob):
    assert "someone else's" in await bob.refused("sheet export", character="Pip")
    assert (await gm("sheet export", character="Pip")).private


async def test_an_export_comes_back_whole_on_another_server(server, pip):
    far = elsewhere(server)
    assert "7 XP and 1 bought" in await far("sheet import", file=pip)
    assert attached(server, await far("sheet export")) == pip
    shown = await far("sheet show")
    assert f"<@{far.id}>" in shown
    assert "approved" not in shown


async def test_a_file_brings_neither_owner_nor_approval(ann, bob):
    seen = await bob("sheet import", file=as_json({**PIP, "owner": ann.id, "approved": True}))
    assert "can't bring its own owner or approval" in seen
    await bob("sheet set", traits="might 4")
    await ann.refused("sheet set", traits="might 5", character="Pip")


async def test_an_npc_stays_secret_and_keeps_its_high_ratings(server, gm, bob):
    await gm("sheet new", name="Ogre", game="scuffle", traits="might 9", npc=True)
    file = attached(server, await gm("sheet export", character="Ogre"))
    assert (await gm("sheet import", file=file, name="Troll")).private
    await bob.refused("sheet show", character="Troll")
    assert "1 to 5 for a player character" in await gm.refused(
        "sheet import", file=file, name="Tim", npc=False
    )


async def test_overwriting_asks_first_survives_a_restart_and_can_be_undone(server, ann):
    await ann("sheet new", name="Pip", game="scuffle", traits="might 5")
    question = await ann("sheet import", file=as_json(PIP))
    assert question.private
    assert server.sheet("Pip").traits["might"] == 5
    await server.restart()
    assert (await ann.click(question, "Replace")).title == "Replaced Pip"
    assert server.sheet("Pip").traits["might"] == 3
    await ann("undo")
    assert server.sheet("Pip").traits["might"] == 5


async def test_cancelling_keeps_the_sheet_and_forgets_the_file(server, ann):
    await ann("sheet new", name="Pip", game="scuffle")
    before = server.records()
    await ann.click(await ann("sheet import", file=as_json(PIP)), "Cancel")
    assert server.records() == before


async def test_an_old_or_superseded_question_changes_nothing(server, ann):
    await ann("sheet new", name="Pip", game="scuffle")
    first, second = [await ann("sheet import", file=as_json(PIP)) for _ in range(2)]
    assert "later upload" in await ann.click(first, "Replace", refusal=True)
    await server.env.advance_time(16 * 60)
    await ann.click(second, "Replace", refusal=True)


async def test_nobody_overwrites_an_approved_sheet_or_anothers(pip, gm, ann, bob):
    assert "has been approved" in await ann.refused("sheet import", file=pip)
    assert "name option" in await bob.refused("sheet import", file=pip)
    await gm.click(await gm("sheet import", file=pip), "Replace")
    shown = await ann("sheet show")
    assert f"<@{ann.id}>" in shown
    assert "approved" not in shown


async def test_imported_text_is_cleaned_and_what_is_mended_is_said(server, ann):
    document = {
        **PIP,
        "name": "P\u202eip\ufdd0\n@everyone",
        "traits": {"MGT": 2, "flying": 1},
        "state": {"luck": 9},
    }
    seen = await ann("sheet import", file=as_json(document))
    assert server.sheet("Pip @everyone").traits == {"might": 2, "speed": 1, "flying": 1}
    assert "no such trait: flying" in seen
    assert "luck 9 → 1" in seen


STICK = {"kind": "weapon", "base": "stick"}
BAD_FILES = {
    "newer version": as_json({**PIP, "format": 99, "novelty": 1}),
    "isn't a Ten Again export": as_json({"name": "Pip"}),
    "isn't valid JSON": ("a.json", json.dumps(PIP).encode()[:-5]),
    "nested too deeply": ("a.json", b'{"format":1,"traits":' + b"[" * 100_000),
    "more than 16 levels": ("a.json", b'{"format":1,"traits":' + b"[" * 50 + b"]" * 50 + b"}"),
    "too big: 1.1 MiB": ("a.json", b" " * (limits.UPLOAD_BYTES + 1)),
    "(line 1, column 1)": ("a.json", b"// Pip\n" + json.dumps(PIP).encode()),
    "is empty": ("a.json", b""),
    "far too long": ("a.json", b'{"format":1,"xp":' + b"9" * 5000 + b"}"),
    "out of range": ("a.json", b'{"format":1,"xp":NaN}'),
    "“name” twice": ("a.json", b'{"format":1,"name":"a","name":"b"}'),
    "Save a spreadsheet as .xlsx or CSV": ("a.xlsx", b"PK\x03\x04sheet"),
    "/data import": ("a.json.gz", gzip.compress(b'{"format": 1, "kind": "server"}')),
    "no game called “chess”": as_json({**PIP, "game": "chess"}),
    "Might goes from 1 to 5": as_json({**PIP, "traits": {"might": 6}}),
    "the trait “might” twice": as_json({**PIP, "traits": {"might": 2, "mgt": 3}}),
    "state, bruises": as_json({**PIP, "state": {"bruises": -1}}),
    "colour: there is no such field": as_json({**PIP, "colour": "red"}),
    "at most 60 characters": as_json({**PIP, "name": "x" * 61}),
    "at least one letter": as_json({**PIP, "name": "--"}),
    "300 traits": as_json({**PIP, "traits": {f"t{n}": 1 for n in range(301)}}),
    "50 pieces of gear": as_json({**PIP, "gear": [STICK] * 51}),
    "is taken, or doesn't fit": as_json({**PIP, "gear": [{**STICK, "place": "body"}]}),
    "has no juggle": as_json({**PIP, "macros": {"m": {"name": "juggle"}}}),
    "options that roll doesn't take": as_json(
        {**PIP, "macros": {"m": {"name": "roll", "options": {"x": 1}}}}
    ),
    "ledger 1, at": as_json({**PIP, "ledger": [{"at": 2**60, "amount": 1, "reason": ""}]}),
    "less than 0": as_json({**PIP, "granted": {"might": -3}}),
}


async def test_a_bad_file_is_refused_with_the_cause(ann):
    for cause, file in BAD_FILES.items():
        assert cause in await ann.refused("sheet import", file=file)


async def test_a_file_that_was_pasted_or_resaved_still_imports(server, ann):
    text = f"```json\r\n{json.dumps({**PIP, 'format': 1.0, 'game': 'Scuffle'})}\r\n```\r\n"
    await ann("sheet import", file=("PIP.TXT", text.encode("utf-16")))
    assert server.sheet("Pip").traits == PIP["traits"]


async def test_the_game_option_must_agree_with_the_file(server, ann):
    other = next(key for key in server.env.bot.play.games if key != "scuffle")
    assert "Leave out the game option" in await ann.refused("sheet import", file=as_json(PIP), game=other)


async def test_a_short_file_keeps_its_willpower_and_starts_the_rest_as_new(server, ann):
    state = {"bashing": 0, "lethal": 2, "aggravated": 0, "willpower": 5}
    file = as_json({"format": 1, "game": "wod", "name": "Selena", "traits": {"melee": 3}, "state": state})
    assert "no Willpower rating" in await ann("sheet import", file=file)
    sheet = server.sheet("Selena")
    assert (sheet.state.willpower, sheet.state.lethal, sheet.traits["strength"]) == (5, 2, 1)


@pytest.mark.parametrize("name", ["Größe", "気", "Иван", "ÀÉ", "A−B"])
def test_one_word_beyond_ascii_is_read_as_the_utf_8_that_it_is(name):
    export = (Path(__file__).parents[1] / "fixtures/1.0.0/sheet-wod.json").read_text("utf-8")
    for text in (export.encode("ascii", "ignore").decode() + name, f"name,{name}\nstr,3\n"):
        assert read_text(text.encode()) == text
