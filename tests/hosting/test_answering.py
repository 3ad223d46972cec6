"""Everyone gets a true answer, whatever the database or the neighbours are doing."""

import asyncio
import sqlite3
from contextlib import closing, suppress
from unittest.mock import AsyncMock, Mock

import discord
import pytest

from bot.client import create_bot
from bot.errors import RefusalError
from bot.store.database import Database
from cogs.ui import messages, respond
from cogs.ui.admission import Admission
from tests.harness import Server, seen_in


async def test_a_full_disk_is_admitted_and_play_resumes_when_there_is_room(server, gm, hero, errors):
    writer = server.env.bot.play.database._writer
    await writer.execute_fetchall("PRAGMA max_page_count = 1")
    landed = 0
    while not (
        seen := seen_in(await gm.actor.slash(gm.channel, "damage", target="Hero", amount="1"))
    ).refused:
        landed += 1
        assert landed < 100
    assert "nothing was changed" in seen
    assert "full" in errors()[0]
    assert hero() == landed

    await writer.execute_fetchall("PRAGMA max_page_count = 100000")
    await gm("damage", target="Hero", amount="1")
    assert hero() == landed + 1


async def test_only_the_first_of_a_queue_waits_for_a_locked_database(server, gm, hero, errors):
    writer = server.env.bot.play.database._writer
    with closing(sqlite3.connect(server.path)) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        assert "nothing was changed" in await gm.refused("damage", target="Hero", amount="1")
        assert await writer.execute_fetchall("PRAGMA busy_timeout") == [(0,)]
        await gm("roll", dice="1d6", rolls=[4])
        await gm("sheet show")
    assert "locked" in errors()[0]
    await gm("damage", target="Hero", amount="1")
    assert hero() == 1
    assert await writer.execute_fetchall("PRAGMA busy_timeout") == [(1000,)]


@pytest.fixture
def slow_disk(hero, monkeypatch):
    read = Database.read

    async def slowly(*arguments):
        await asyncio.sleep(0.05)
        return await read(*arguments)

    monkeypatch.setattr(Database, "read", slowly)
    monkeypatch.setattr(respond, "_DEFER_AFTER_SECONDS", 0.01)


@pytest.mark.usefixtures("slow_disk")
async def test_slow_work_is_deferred_and_reaches_the_right_readers(gm, hero):
    seen = await gm("damage", target="Hero", amount="2")
    assert seen.messages[0].flags.ephemeral
    assert "2 bruises" in seen.public
    assert hero() == 2
    await gm.refused("damage", target="Nobody", amount="2")
    await gm.click(seen, "Undo")
    assert hero() == 0


@pytest.mark.usefixtures("slow_disk")
@pytest.mark.parametrize(
    ("command", "options", "label", "answer"),
    [
        ("damage", {"target": "Hero", "amount": "2"}, "Undo", "Undone"),
        ("data delete", {}, "Delete my data", "Your data is deleted"),
    ],
)
async def test_a_click_is_answered_though_its_message_has_gone(
    gm, monkeypatch, command, options, label, answer
):
    seen = await gm(command, **options)
    gone = discord.NotFound(Mock(status=404), {"code": 10008, "message": "Unknown Message"})
    monkeypatch.setattr(discord.Interaction, "edit_original_response", AsyncMock(side_effect=gone))
    result = await gm.click(seen, label)
    assert answer in result
    assert result.private == seen.private


async def test_a_reply_that_cannot_be_shown_still_admits_the_change(server, gm, hero, monkeypatch, errors):
    build, oversized = messages.pages, messages.Page([discord.Embed(title="x" * 257)], private=False)
    monkeypatch.setattr(messages, "pages", lambda reply: [oversized] if reply.controls else build(reply))
    assert "was carried out" in await gm("damage", target="Hero", amount="2")
    assert hero() == 2
    assert errors() == ["A reply could not be shown"]
    server.env.backend.http_requests.clear()


async def test_one_persons_flood_does_not_slow_another(tmp_path):
    server = Server(tmp_path / "flood.sqlite3", flood_limit=3)
    await server.start()
    server.env.bot.responder._admission._clock = lambda: 0
    try:
        for _ in range(3):
            await server.ann("roll", dice="1d6", rolls=[1])
        assert "Try again in 4 seconds" in await server.ann.refused("roll", dice="1d6")
        await server.bob("roll", dice="1d6", rolls=[1])
    finally:
        await server.stop()


def test_an_allowance_comes_back_steadily_and_the_idle_are_forgotten():
    now = 0
    admission = Admission(20, lambda: now)

    def admitted(user):
        count = 0
        with suppress(RefusalError):
            while count < 100:
                admission.admit(user)
                count += 1
        return count

    assert admitted(1) == 20
    now = 2
    assert admitted(1) == 4
    now = 60
    assert admitted(2) == 20
    assert list(admission._rested_at) == [2]


async def test_a_bot_that_never_logged_in_closes_quietly(tmp_path):
    await create_bot(tmp_path / "unused.sqlite3").close()
    assert not list(tmp_path.iterdir())
