"""The real `tenagain run`, in a process of its own, against the stand-in for Discord."""

import asyncio
import signal
import sqlite3
import sys
from contextlib import closing

import pytest

from bot.store import backups
from tests.standin import TOKEN, BotProcess, Seat, StandIn
from tests.standin.payloads import APPLICATION, BOT_PERMISSIONS

needs_signals = pytest.mark.skipif(sys.platform == "win32", reason="Windows can't signal one process")


def journal(bot):
    with closing(sqlite3.connect(bot.database)) as connection:
        return [str(request) for (request,) in connection.execute("SELECT request FROM journal ORDER BY id")]


def new_sheet(discord, name):
    return discord.slash("sheet new", name=name, game="wod")


async def assert_explained(bot, cause):
    assert await bot.exited() == 1
    problem, remedy = bot.output.splitlines()
    assert cause in problem
    assert remedy


@pytest.fixture
async def bot(discord, tmp_path):
    async with BotProcess(discord, tmp_path, TENAGAIN_LOG_LEVEL="DEBUG") as process:
        await process.printed("has connected to Gateway")
        await discord.connected()
        yield process
    assert "Traceback" not in process.output
    assert TOKEN not in process.output
    assert "interaction-secret" not in process.output


async def test_first_run_to_a_pinned_tracker(discord, bot):
    assert (
        f"client_id={APPLICATION}&scope=bot+applications.commands&permissions={BOT_PERMISSIONS}" in bot.output
    )
    assert [sent["intents"] for sent in discord.gateway.identified] == [1]
    assert {"roll", "wod", "dnd", "dq"} <= {command["name"] for command in discord.commands}

    await discord.send(discord.slash("init start", game="wod"))
    await discord.send(discord.slash("init add", name="Orc"))
    suggested = await discord.send(discord.autocomplete("damage", "target", target="o"))
    assert [choice["value"] for choice in suggested.body["choices"]] == ["Orc"]
    await discord.until(lambda: discord.calls["pin"])
    [tracker_id] = discord.messages
    await discord.send(discord.slash("init next"))
    await discord.until(lambda: "Round 1" in str(discord.messages[tracker_id]))
    assert "Round 2" in (await discord.send(discord.click(discord.messages[tracker_id], "Next"))).text
    await bot.printed("Backed up to")
    assert len(backups.existing(bot.database, "daily")) == 1


async def test_commands_are_sent_only_when_discord_lacks_them(discord, tmp_path):
    async def syncs_after_a_start():
        async with BotProcess(discord, tmp_path) as bot:
            await bot.printed("Invite")
        return discord.calls["sync"]

    assert await syncs_after_a_start() == 1
    assert await syncs_after_a_start() == 1
    wod = next(command for command in discord.commands if command["name"] == "wod")
    wod["options"][0]["options"][0]["description"] = "As an older version had it"
    assert await syncs_after_a_start() == 2


async def test_a_dropped_gateway_resumes_and_misses_nothing(discord, bot):
    await discord.gateway.close()
    missed = new_sheet(discord, "Selena")
    assert "Selena" in (await discord.send(missed)).text
    assert (discord.gateway.resumes, len(discord.gateway.identified)) == (1, 1)
    assert journal(bot) == [missed["id"]]


async def test_429_and_5xx_delay_an_answer_and_never_repeat_the_change(discord, bot):
    for status in (429, 502):
        discord.fail("callback", status)
        assert f"Hero {status}" in (await discord.send(new_sheet(discord, f"Hero {status}"))).text
    discord.fail("callback", 404)
    await discord.deliver(new_sheet(discord, "Too late"))
    await bot.printed("Could not answer")
    await discord.until(lambda: len(journal(bot)) == 2)
    assert discord.calls["callback"] == 5


async def test_an_interaction_delivered_twice_acts_and_is_answered_once(discord, bot):
    await discord.send(new_sheet(discord, "Selena"))
    damage = discord.slash("damage", target="Selena", amount="1")
    for interaction in (damage, discord.slash("roll", dice="1d100")):
        await discord.deliver(interaction)
        await discord.send(interaction)
    await bot.stop()
    assert (discord.calls["callback"], len(journal(bot))) == (3, 2)

    async with BotProcess(discord, bot.folder) as restarted:
        await discord.until(lambda: len(discord.gateway.identified) == 2)
        await discord.connected()
        await discord.deliver(damage)
        await restarted.printed("arrived again")
    assert (discord.calls["callback"], len(journal(bot))) == (3, 2)


@needs_signals
@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT], ids=["SIGTERM", "Ctrl-C"])
async def test_a_stop_finishes_what_is_under_way_and_takes_nothing_new(discord, bot, stop):
    discord.fail("callback", 502)
    start = discord.slash("init start", game="wod")
    under_way = await discord.deliver(start)
    await discord.until(lambda: discord.calls["callback"])
    bot.process.send_signal(stop)
    await bot.printed("Stopping")
    late = await discord.send(new_sheet(discord, "Latecomer"))

    assert await bot.exited() == 0
    assert under_way.done.is_set()
    assert discord.calls["pin"] == 1
    assert late.private
    assert "shutting down" in late.text
    assert journal(bot) == [start["id"]]


async def test_two_shards_share_one_database(tmp_path):
    seats = [Seat(server=2 << 22), Seat(server=3 << 22, channel=31)]
    discord = StandIn(shards=2, servers=[seat.server for seat in seats])
    async with discord, BotProcess(discord, tmp_path) as bot:
        await discord.connected()
        for seat in seats:
            await discord.send(discord.slash("sheet new", seat, name="Twin", game="wod"))
    assert [sent["shard"] for sent in discord.gateway.identified] == [[0, 2], [1, 2]]
    assert len(journal(bot)) == 2


async def test_a_locked_database_refuses_a_whole_queue_and_then_recovers(discord, bot):
    await bot.printed("Backed up to")
    with closing(sqlite3.connect(bot.database)) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        answers = await asyncio.gather(*(discord.send(new_sheet(discord, f"Hero {n}")) for n in range(20)))
    assert all(answer.private and "nothing was changed" in answer.text for answer in answers)
    await discord.send(new_sheet(discord, "Selena"))
    assert len(journal(bot)) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's file size")
async def test_writes_that_the_system_refuses_are_admitted(discord, bot):
    import resource  # noqa: PLC0415

    await bot.printed("Backed up to")
    usual = resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (0, usual[1]))
    assert "nothing was changed" in (await discord.send(new_sheet(discord, "Selena"))).text
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, usual)
    again = new_sheet(discord, "Selena")
    await discord.send(again)
    assert journal(bot) == [again["id"]]


async def test_a_slow_database_is_met_with_a_defer_and_an_empty_list(discord, tmp_path):
    async with BotProcess(discord, tmp_path, command=("tests.hosting.slow_disk:main", "run")) as bot:
        await discord.connected()
        made, suggested = await asyncio.gather(
            discord.send(new_sheet(discord, "Selena")),
            discord.send(discord.autocomplete("damage", "target", target="")),
        )
        assert made.deferred
        assert suggested.body == {"choices": []}
        assert len(journal(bot)) == 1


async def test_a_command_from_another_version_is_answered(discord, bot):
    for stale in (discord.slash("juggle"), discord.slash("roll")):
        answer = await discord.send(stale)
        assert answer.private
        assert "has changed" in answer.text


async def test_a_second_process_is_refused_before_it_logs_in(discord, bot):
    async with BotProcess(discord, bot.folder) as second:
        await assert_explained(second, "already running")
    assert discord.calls["login"] == 1


@pytest.mark.parametrize(
    ("token", "cause", "logins"), [("", "is not set", 0), (f"{TOKEN}-old", "refused the token", 1)]
)
async def test_no_token_or_a_wrong_one(discord, tmp_path, token, cause, logins):
    async with BotProcess(discord, tmp_path, DISCORD_TOKEN=token) as bot:
        await assert_explained(bot, cause)
    assert discord.calls["login"] == logins


async def test_a_token_reset_while_running_ends_the_bot_with_advice(discord, bot):
    await discord.gateway.close(code=4004)
    assert await bot.exited() == 1
    assert "refused the token" in bot.output.splitlines()[-2]


async def test_an_outage_after_the_database_is_open_does_not_hang(discord, tmp_path):
    discord.fail("list_commands", 503)
    async with BotProcess(discord, tmp_path) as bot:
        await assert_explained(bot, "Can't get through to Discord: 503")


async def test_a_newer_database_is_refused_untouched(discord, tmp_path):
    bot = BotProcess(discord, tmp_path)
    backups.upgrade(bot.database)
    with closing(sqlite3.connect(bot.database)) as connection:
        connection.execute("PRAGMA user_version = 999")
    before = bot.database.read_bytes()
    async with bot:
        await assert_explained(bot, "newer Ten Again")
    assert bot.database.read_bytes() == before
    assert not discord.calls
