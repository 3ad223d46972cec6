"""An XP log of any length costs an action nothing, and travels whole."""

import asyncio
import gzip
import json
import random
import threading

import pytest

from bot import limits
from bot.play.transfer import export_reading
from bot.store.pruning import prune_journal
from tests.sheets.files import as_json, attached, dump, elsewhere, parsed
from tests.sheets.test_fixtures import VERSIONS, query, upgraded_copy


def pip_with(count, reason="Goose"):
    log = [{"at": number, "amount": 1, "reason": f"{reason} {number}"} for number in range(count)]
    return {"format": 1, "game": "scuffle", "name": "Pip", "xp": count, "ledger": log}


def journal_bytes(server):
    sql = "SELECT total(length(before)) + total(length(after)) FROM changes"
    return query(server.path, sql)[0][0]


async def prune_all(server):
    await prune_journal(server.env.bot.play.database, 2**40)


async def test_no_action_stores_a_copy_of_the_log(server, gm, ann):
    file = as_json(pip_with(1_200))
    await ann("sheet import", file=file)
    await gm("xp award", amount=2, character="Pip", reason="Latest")
    await ann.click(await ann("sheet import", file=file), "Replace")
    assert "Latest" not in await ann("xp log")
    await ann("undo")
    await ann("sheet delete", character="Pip")
    await ann("undo")
    assert "Latest" in await ann("xp log")
    assert "Goose 0" in await ann("xp log", page=81)
    await gm("undo")
    assert "Page 1 of 80" in await ann("xp log")
    assert journal_bytes(server) < len(file[1]) / 10


async def test_a_log_goes_when_undo_can_no_longer_reach_it(server, gm, ann):
    await ann("sheet import", file=as_json(pip_with(2, "First")))
    far = elsewhere(server)
    await far("data import", file=attached(server, await gm("data export", scope="server")))
    await ann.click(await ann("sheet import", file=as_json(pip_with(2, "Second"))), "Replace")
    await prune_all(server)
    assert dump(server).count("First 1") == 1
    assert "Second 1" in await ann("xp log")
    await ann("sheet delete", character="Pip")
    await prune_all(server)
    assert "Second" not in dump(server)
    assert "First 1" in await far("xp log", character="Pip")


@pytest.mark.parametrize("packed", [False, True])
async def test_a_sheet_too_big_for_an_ordinary_upload_comes_back(server, gm, ann, monkeypatch, packed):
    pip = pip_with(11_000, "Saw off a very great many geese, down by the mill")
    await ann("sheet import", file=("pip.json.gz", gzip.compress(json.dumps(pip).encode())))
    if packed:
        monkeypatch.setattr(limits, "EXPORT_BYTES", limits.UPLOAD_BYTES)
    sheet = attached(server, await ann("sheet export"))
    assert sheet[0].endswith(".gz") == packed
    far = elsewhere(server)
    await far("sheet import", file=sheet)
    await gm.click(
        await gm("data import", file=attached(server, await far("data export", scope="server"))),
        "Replace everything",
    )
    assert parsed(attached(server, await gm("sheet export", character="Pip")))["ledger"] == pip["ledger"]


async def test_a_big_file_is_checked_like_a_small_one(server, ann, monkeypatch):
    monkeypatch.setattr(limits, "UPLOAD_BYTES", 10)
    good = json.dumps(pip_with(2))
    for cause, text in {
        "cut short": good[:-1],
        "isn't valid JSON": good + "]",
        "“name” twice": good.replace('"xp"', '"name"'),
        "ledger 2, at": good.replace('"at": 1', '"at": -1'),
        "ledger 1 has no fields": good.replace("[", "[0,"),
        "far too long": good.replace("Pip", "p" * (2 << 20)),
        "newer version": good.replace('"format": 1', '"format": 99'),
    }.items():
        assert cause in await ann.refused("sheet import", file=("a.json", text.encode()))
    await ann("sheet import", file=("a.json", good.encode("utf-16")))
    assert server.sheet("Pip").xp == 2


async def test_a_log_from_the_first_release_grows_and_its_award_can_be_undone(server, gm, tmp_path):
    path = server.path = upgraded_copy(VERSIONS[0], tmp_path / "old.sqlite3")
    [(entry, key, after)] = query(
        path, "SELECT entry, key, after FROM changes WHERE kind = 'ledger' ORDER BY entry DESC LIMIT 1"
    )
    assert query(path, "SELECT 1 FROM concerns WHERE entry = ? AND id = ?", entry, key)
    query(path, "UPDATE records SET server = ?", server.guild.id)
    query(
        path, "UPDATE journal SET server = ?, channel = ?, request = id", server.guild.id, server.channel.id
    )
    for later in ("journal WHERE id", "changes WHERE entry", "concerns WHERE entry"):
        query(path, f"DELETE FROM {later} > ?", entry)
    query(path, "DELETE FROM records WHERE kind IN ('fight', 'tracker')")
    for kind, each, body in query(path, "SELECT kind, key, after FROM changes WHERE entry = ?", entry):
        query(path, "UPDATE records SET body = ? WHERE kind = ? AND key = ?", body, kind, each)
    await server.restart()
    [(name,)] = query(path, "SELECT name FROM records WHERE kind = 'sheet' AND key = ?", key)

    async def log():
        return parsed(attached(server, await gm("sheet export", character=name)))["ledger"]

    old = json.loads(after)["lines"]
    await gm("xp award", amount=1, character=name, reason="New")
    *before, new = await log()
    assert (before, new["reason"]) == (old, "New")
    await gm("undo")
    await gm("undo")
    assert await log() == old[:-1]


def noisy(name, lines):
    noise = random.Random(name)
    log = [{"at": 1, "amount": 1, "reason": noise.randbytes(100).hex()} for _ in range(lines)]
    return {"format": 1, "game": "scuffle", "name": name, "ledger": log}


@pytest.mark.parametrize(("limit", "most"), [("EXPORT_BYTES", 35_000), ("EXPORT_UNPACKED_BYTES", 70_000)])
async def test_no_player_can_stop_the_servers_export(server, gm, ann, bob, monkeypatch, limit, most):
    monkeypatch.setattr(limits, limit, most)
    await bob("sheet import", file=as_json(noisy("Pip", 3)))
    for name, lines in (("Hog", 250), ("Piglet", 100)):
        await ann("sheet import", file=("a.gz", gzip.compress(as_json(noisy(name, lines))[1])))
    exported = await gm("data export", scope="server")
    assert "without 1 sheet" in exported
    assert "Hog" in exported
    file = attached(server, exported)
    assert [each["sheet"]["name"] for each in parsed(file)["characters"]] == ["Pip", "Piglet"]
    hog = attached(server, await gm("sheet export", character="Hog"))
    question = await gm("data import", file=file)
    assert "lacks 1 sheet" in question
    await gm.click(question, "Replace everything")
    await gm("sheet import", file=hog)
    for name, lines in (("Pip", 3), ("Hog", 250), ("Piglet", 100)):
        back = parsed(attached(server, await gm("sheet export", character=name)))
        assert back["ledger"] == noisy(name, lines)["ledger"]


async def test_a_sheet_that_could_not_be_exported_again_is_not_imported(server, ann, monkeypatch):
    tight = json.dumps(pip_with(100), separators=(",", ":")).encode()
    monkeypatch.setattr(limits, "EXPORT_UNPACKED_BYTES", len(tight))
    assert "too big to be exported again" in await ann.refused("sheet import", file=("a.json", tight))
    assert "Pip" not in dump(server)


async def test_packed_uploads_take_turns_on_a_thread_that_nothing_else_needs(server, ann, monkeypatch):
    read, threads = export_reading.read, []

    def watched(*arguments):
        threads.append(threading.current_thread())
        return read(*arguments)

    monkeypatch.setattr(export_reading, "read", watched)
    packed = ("pip.json.gz", gzip.compress(as_json(pip_with(2))[1]))
    await ann("sheet import", file=packed)
    await ann.click(await ann("sheet import", file=packed), "Replace")
    await ann("sheet import", file=as_json(pip_with(2)), name="Plain")
    *big, small = threads
    at_once = [export_reading.in_a_thread(packed[1], threading.current_thread) for _ in range(5)]
    assert len(big) == 3
    assert len({*big, *await asyncio.gather(*at_once)}) == 1
    assert small not in big
