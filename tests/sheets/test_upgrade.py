"""A table that upgrades from 1.0.0 in mid-fight: its posted buttons work, and its history shows and undoes.

The ids here are those of the buttons that 1.0.0 posted while tests/fixtures/make.py played.
"""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import discord
import pytest

from bot.store import backups
from tests.harness import Seen

DATABASE = Path(__file__).parents[1] / "fixtures/1.0.0/database.sqlite3"
SERVER, GM, ANN, BOB = 1456074443980800024, 1456074443980800029, 1456074443980800030, 1456074443980800031
CHANNELS = {
    "table": 1456074443980800027,
    "wod": 1456074443980800050,
    "dnd": 1456074443980800094,
    "dq": 1456074443980800144,
}
HEROES = {"wod": "Selena", "dnd": "Brannoc", "dq": "Aldith"}
TURNS = {"wod": 1456074443980800085, "dnd": 1456074443980800135, "dq": 1456074443980800187}
HERO_IDS = {"wod": "143503fe0000003300", "dnd": "143503fe0000005f00", "dq": "143503fe0000009100"}
ATTACKS = {"wod": 1456074443980800089, "dnd": 1456074443980800139, "dq": 1456074443980800191}
HIT_ON_FOE = "answer:143503fe0000005900:1456074443980800089"
DAMAGE_TO_AIKO = "answer:143503fe000000cd00:1456074443980800205"
each_game = pytest.mark.parametrize("game", HEROES)


def rehome(path, ids):
    """Swap each id wherever it stands: in a column, a key, a document or a mention."""
    pairs = [{"old": str(old), "new": str(new)} for old, new in ids.items()]
    with closing(sqlite3.connect(path)) as database, database:
        for table in ("records", "journal", "changes"):
            for _, column, *_ in database.execute(f"PRAGMA table_info({table})").fetchall():
                swap = f"UPDATE {table} SET {column} = replace({column}, :old, :new)"
                database.executemany(f"{swap} WHERE instr({column}, :old)", pairs)


@pytest.fixture
async def channels(server, tmp_path):
    """The bot restarts on the release's database. Gives its channels, by name."""
    # Ids made from here on are later than any in the database, as they would be after an upgrade.
    server.env.backend.advance_clock(60)
    made = {name: server.guild.create_text_channel(f"old-{name}") for name in CHANNELS}
    ids = {SERVER: server.guild.id, GM: server.gm.id, ANN: server.ann.id, BOB: server.bob.id}
    ids |= {CHANNELS[name]: channel.id for name, channel in made.items()}
    server.path = Path(shutil.copy(DATABASE, tmp_path / "release.sqlite3"))
    # By way of spare ids, because one of today's may equal another of the release's.
    rehome(server.path, {old: 9 * 10**18 + index for index, old in enumerate(ids)})
    rehome(server.path, {9 * 10**18 + index: new for index, new in enumerate(ids.values())})
    backups.upgrade(server.path)
    await server.restart()
    return made


async def press(person, custom_id, **expected):
    view = discord.ui.View(timeout=None).add_item(discord.ui.Button(label="Old", custom_id=custom_id))
    view.stop()
    posted = await person.server.env.bot.get_channel(person.channel.id).send("From 1.0.0", view=view)
    return await person.click(Seen([posted]), "Old", **expected)


def wounds(server, name, channel):
    query = """SELECT json_extract(body, '$.sheet.state.lethal') FROM records
        WHERE kind = 'sheet' AND name = ? AND channel = ?"""
    with closing(sqlite3.connect(server.path)) as database:
        [(lethal,)] = database.execute(query, [name, channel.id])
    return lethal or 0


async def test_a_waiting_hit_lands_once(server, channels):
    gm = server.gm.at(channels["wod"])
    await press(server.ann.at(channels["wod"]), f"{HIT_ON_FOE}:2", refusal=True)
    server.dice.fallback = lambda _: 7
    await press(gm, f"{HIT_ON_FOE}:2")
    assert wounds(server, "Foe 1", channels["wod"]) > 0
    await press(gm, f"{HIT_ON_FOE}:2", refusal=True)


@pytest.mark.parametrize("answer", [0, 3], ids=["Dodge", "Free dodge"])
async def test_a_waiting_hit_is_dodged(server, channels, answer):
    gm = server.gm.at(channels["wod"])
    # Dexterity 2 + Dodge 1 cancel all three successes.
    await press(gm, f"{HIT_ON_FOE}:{answer}", rolls=[8, 8, 8])
    assert wounds(server, "Foe 1", channels["wod"]) == 0
    await press(gm, f"{HIT_ON_FOE}:2", refusal=True)


@pytest.mark.parametrize(("answer", "lethal"), [(0, 1), (1, 0)], ids=["Apply", "Decline"])
async def test_waiting_damage_is_answered(server, channels, answer, lethal):
    await press(server.bob.at(channels["table"]), f"{DAMAGE_TO_AIKO}:{answer}")
    assert server.sheet("Aiko").state.lethal == lethal


@each_game
@pytest.mark.parametrize("verb", ["turn-end", "next"])
async def test_the_turn_passes_once_and_not_to_the_hidden(server, channels, game, verb):
    ann = server.ann.at(channels[game])
    passed = await press(ann, f"{verb}:{TURNS[game]}")
    assert passed.title == ("Foe 1's turn" if game == "dnd" else "Foe 2's turn")
    await press(server.gm.at(channels[game]), f"{verb}:{TURNS[game]}", refusal=True)


@pytest.mark.parametrize(
    ("game", "digest", "aimed"),
    [
        pytest.param("wod", "a04e50f8", True, id="wod Attack"),
        pytest.param("wod", "c2b158bf", True, id="wod Attack with Willpower"),
        pytest.param("wod", "64cdb2f0", False, id="wod Split in 2"),
        pytest.param("wod", "b6e6aed3", False, id="wod Other action"),
        pytest.param("dnd", "a04e50f8", True, id="dnd Attack"),
        pytest.param("dnd", "539263fe", True, id="dnd Attack (swords)"),
        pytest.param("dnd", "edcb7d43", True, id="dnd All-out attack"),
        pytest.param("dnd", "6d4fc3cd", True, id="dnd Attack with Willpower"),
        pytest.param("dnd", "bb09fd1e", False, id="dnd Dodge"),
        pytest.param("dnd", "e3da2505", False, id="dnd Defend"),
        pytest.param("dq", "a04e50f8", True, id="dq Attack"),
        pytest.param("dq", "54fd4ba7", True, id="dq Attack flank"),
        pytest.param("dq", "c04f084b", True, id="dq Attack rear"),
        pytest.param("dq", "f2e3139e", False, id="dq Evade"),
        pytest.param("dq", "43a6c635", False, id="dq Ready Dagger"),
    ],
)
async def test_a_turns_move_is_made(server, channels, game, digest, aimed):
    ann = server.ann.at(channels[game])
    await press(ann, f"undo:{ATTACKS[game]}")
    server.dice.fallback = lambda sides: min(sides, 3)
    before = server.records()
    seen = await press(ann, f"turn-move:{TURNS[game]}:{HERO_IDS[game]}:0:{digest}")
    if aimed:
        assert [label.split(" · ")[0] for label in sorted(seen.options)] == ["Foe 1", "Foe 2"]
        seen = await ann.choose(seen, min(seen.options))
        assert f"{HEROES[game]} attacks Foe 1" in seen
    assert HEROES[game] in seen.public
    assert server.records() != before


async def test_a_sealed_roll_opens_for_a_gm(server, channels):
    button = "sealed-open:143503fe000000c600"
    await press(server.ann.at(channels["table"]), button, refusal=True)
    opened = await press(server.gm.at(channels["table"]), button)
    assert opened.private
    assert opened.title == "6"


@each_game
async def test_history_shows_and_keeps_its_secrets(server, channels, game):
    for_gm = await server.gm.at(channels[game])("history", count=50)
    for_ann = await server.ann.at(channels[game])("history", count=50)
    for summary in ("joins the fight", "attacks Foe 1", "spends XP"):
        assert f"{HEROES[game]} {summary}" in for_gm
        assert f"{HEROES[game]} {summary}" in for_ann
    assert "Added Lurker" in for_gm
    assert "Lurker" not in for_ann


@each_game
async def test_a_channels_every_entry_is_undone(server, channels, game):
    gm = server.gm.at(channels[game])
    with closing(sqlite3.connect(server.path)) as database:
        [(entries,)] = database.execute("SELECT count(*) FROM journal WHERE channel = ?", [gm.channel.id])
    assert HEROES[game] in await gm("sheet list")
    for _ in range(entries):
        await gm("undo")
    assert "nothing to undo" in await gm.refused("undo")
    assert HEROES[game] not in await gm("sheet list")
