"""The database and exports that each version wrote (see tests/fixtures/make.py) still open whole."""

import json
import shutil
import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from bot.games import GAMES
from bot.play.caller import Caller
from bot.play.combat.tracker import view
from bot.play.records import JOURNALED, unfinished
from bot.play.records.base import Record
from bot.play.transfer.documents import FORMAT
from bot.store import backups
from tests.fixtures import make
from tests.sheets.files import attached, parsed

VERSIONS = sorted(path.parent for path in (Path(__file__).parents[1] / "fixtures").glob("*/database.sqlite3"))
_TYPES = (*Record.__subclasses__(), *JOURNALED.values(), unfinished.Draft, unfinished.HeldUpload)
RECORDS = {record.kind: record for record in _TYPES if hasattr(record, "kind")}
CHANNELS = ("parties", "approved_in")
"""These are left behind when the server is a different one."""
each_version = pytest.mark.parametrize("folder", VERSIONS, ids=lambda folder: folder.name)


def query(path, sql, *parameters):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(sql, parameters).fetchall()


def upgraded_copy(folder, path):
    shutil.copy(folder / "database.sqlite3", path)
    backups.upgrade(path)
    return path


def file(folder, name):
    return name, (folder / name).read_bytes()


def holds(now, then):
    """Everything that was written then is still there. Later versions may add fields."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


async def test_the_next_fixtures_will_hold_every_kind_of_record(server):
    await make.play(server)
    assert {kind for _, kind, _, _ in server.records()} == set(RECORDS)


@each_version
def test_every_record_and_journal_entry_is_read_without_loss(folder, tmp_path):
    games = {game.key: game for game in GAMES}
    stored = query(
        upgraded_copy(folder, tmp_path / "copy.sqlite3"),
        """SELECT kind, game, body FROM records
        UNION SELECT kind, game, before FROM changes WHERE before NOT NULL
        UNION SELECT kind, game, after FROM changes WHERE after NOT NULL""",
    )
    assert stored
    for kind, game, body in stored:
        assert holds(json.loads(RECORDS[kind].decode(body, games.get(game)).body()), json.loads(body))


@each_version
async def test_the_bot_runs_on_the_database(folder, server, gm, tmp_path):
    server.path = upgraded_copy(folder, tmp_path / "copy.sqlite3")
    query(server.path, "UPDATE records SET server = ?", server.guild.id)
    # At its start, the bot ends a fight whose channel has gone.
    here = "UPDATE records SET body = json_replace(body, '$.campaign', ?) WHERE kind = 'fight'"
    query(server.path, here, server.channel.id)
    await server.restart()
    for (name,) in query(server.path, "SELECT name FROM records WHERE search NOT NULL"):
        assert (await gm("sheet show", character=name)).title == name
    fights = query(server.path, "SELECT channel FROM records WHERE kind = 'fight'")
    assert len(fights) == len(GAMES)
    for (channel,) in fights:
        shown = await server.env.bot.play.read(
            Caller(server.guild.id, channel, channel), partial(view, drawn={})
        )
        assert "Blessed" in str(shown)


@each_version
async def test_the_exports_import_whole(folder, server, gm):
    await gm("homebrew import", file=file(folder, "homebrew.toml"))
    assert attached(server, await gm("homebrew export"))[1] == file(folder, "homebrew.toml")[1]
    sheets = [file(folder, f"sheet-{game.key}.json") for game in GAMES]
    for sheet in sheets:
        assert "About that file" not in await gm("sheet import", file=sheet)
        again = await gm("sheet export", character=parsed(sheet)["name"])
        assert holds(parsed(attached(server, again)), parsed(sheet) | {"format": FORMAT})

    whole = file(folder, "server.json.gz")
    await gm.click(await gm("data import", file=whole), "Replace everything")
    now, then = parsed(attached(server, await gm("data export", scope="server"))), parsed(whole)
    assert now["homebrew"] == then["homebrew"]
    assert holds(
        now["characters"],
        [{k: v for k, v in each.items() if k not in CHANNELS} for each in then["characters"]],
    )


@each_version
async def test_a_persons_export_is_known_for_what_it_is(folder, gm):
    person = file(folder, "person.json")
    assert {"sheet", "ledger", "draft"} <= {record["kind"] for record in parsed(person)["records"]}
    assert "a person's data" in await gm.refused("data import", file=person)
