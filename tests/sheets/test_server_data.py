"""`/data` for a whole server, and the purge of servers that removed the bot."""

import gzip
import threading

import pytest

from bot import limits
from bot.play.transfer import server_data
from tests.sheets.files import as_json, attached, dump, elsewhere, parsed

DAY = 24 * 60 * 60
BREW = ("brew.toml", b'game = "wod"\n[[weapons]]\nname = "Rake"\ndamage = 2')


@pytest.fixture
async def export(server, gm, ann):
    await gm("settings game", game="scuffle")
    await gm("settings gm", who=server.bob.actor, scope="server")
    await gm("settings rule", game="scuffle", name="reroll-initiative", value="on")
    await gm("homebrew import", file=BREW)
    await ann("sheet new", name="Pip", game="scuffle", traits="might 3")
    await gm("xp award", amount=3, character="Pip", reason="Geese")
    await gm("sheet approve", character="Pip")
    await gm("sheet new", name="Ogre", game="scuffle", traits="might 9", npc=True)
    await gm("init start")
    await ann("init join", rolls=[2])
    await gm("init add", name="Goose", rolls=[1])
    await gm("damage", target="Pip", amount="4")
    return attached(server, await gm("data export", scope="server"))


async def wipe(gm):
    return await gm.click(await gm("data delete", scope="server"), "Delete everything")


async def test_it_takes_manage_server_and_a_named_gm_is_not_enough(export, bob):
    assert "Manage Server" in await bob.refused("data export", scope="server")
    await bob.refused("data delete", scope="server")
    await bob.refused("data import", file=export)


async def test_ids_are_strings(server, export, ann):
    document = parsed(export)
    assert document["server"] == str(server.guild.id)
    pip, _ = document["characters"]
    assert (pip["owner"], pip["parties"]) == (str(ann.id), [str(server.channel.id)])
    assert pip["approved_in"] == str(server.channel.id)


async def test_deleting_erases_everything_here_and_nothing_elsewhere(server, export, gm):
    far = elsewhere(server)
    await far("sheet new", name="Pip", game="scuffle")
    assert (await wipe(gm)).public.title == "Server data deleted"
    assert str(server.guild.id) not in dump(server)
    assert server.channel.pinned_messages() == []
    await far("undo")


async def test_the_same_server_gets_all_of_it_back(server, export, gm, ann):
    await wipe(gm)
    await gm("data import", file=export)
    assert attached(server, await gm("data export", scope="server")) == export
    assert "Pip: 4/200" in await ann("party show")
    assert "has been approved" in await ann.refused("sheet set", traits="might 4")
    await gm("init start")
    await ann("init join", rolls=[2])


async def test_another_server_gets_all_but_the_channels(server, export, ann):
    far = elsewhere(server)
    assert "left behind" in await far("data import", file=export)
    assert f"<@{ann.id}>" in await far("sheet show", character="Pip")
    assert "Geese" in await far("xp log", character="Pip")
    assert "reroll-initiative: on" in await far("settings show")
    await far("sheet new", name="Sel", game="wod")
    await far("gear add", item="rake")
    assert not any(str(server.channel.id) in row[3] for row in server.records() if row[0] != server.guild.id)


async def test_replacing_asks_first_and_ends_the_fights(server, export, gm, bob, monkeypatch):
    await bob("sheet new", name="Tam", game="scuffle")
    question = await gm("data import", file=export)
    assert server.sheet("Tam")
    await server.restart()
    monkeypatch.setattr(server_data, "read_server", lambda *_: pytest.fail("checked again, under the lock"))
    await gm.click(question, "Replace everything")
    assert "Tam" not in dump(server)
    assert "upload" not in dump(server)
    assert server.channel.pinned_messages() == []
    assert server.sheet("Pip").state.bruises == 4


async def test_a_bad_export_is_refused_whole(server, export, ann, monkeypatch):
    far, good = elsewhere(server), parsed(export)
    pip, ogre = good["characters"]

    def with_ogre(**changes):
        return as_json({**good, "characters": [pip, {**ogre, "sheet": ogre["sheet"] | changes}]})

    monkeypatch.setattr(limits, "EXPORT_UNPACKED_BYTES", 1 << 20)
    for cause, file in {
        "In the sheet “Ogre”: Might goes from 1 to 10": with_ogre(traits={"might": 11}),
        "two sheets called": with_ogre(name="PIP"),
        "two sheets the id": as_json({**good, "characters": [pip, {**ogre, "id": pip["id"]}]}),
        "characters 1, owner": as_json({**good, "characters": [{**pip, "owner": "9" * 30}]}),
        "no house rule": as_json({**good, "settings": [{"switches": {"scuffle": {"fly": True}}}]}),
        "In weapons, Rake: damage": as_json({**good, "homebrew": {"wod": {"weapons": [{"name": "Rake"}]}}}),
        "newer version": as_json({**good, "format": 99}),
        "nested too deeply": ("a.gz", gzip.compress(b"[" * 500_000)),
        "so many values": ("a.gz", gzip.compress(b"[" + b"0," * 510_000)),
        "cut short": ("a.gz", export[1][:-20]),
        "unpacked, it is over 1 MiB": ("a.gz", gzip.compress(b" " * (2 << 20))),
        "10 MiB is the most": ("a.gz", bytes(limits.EXPORT_BYTES + 1)),
        "Use /sheet import": attached(server, await ann("sheet export")),
        "a person's data": attached(server, await ann("data export")),
    }.items():
        assert cause in await far.refused("data import", file=file)


async def test_an_import_is_checked_off_the_loop_and_outside_the_lock(server, export, monkeypatch):
    far, read, seen = elsewhere(server), server_data.read_server, []

    def watched(*arguments):
        locked = server.env.bot.play.lock(far.channel.guild.id).locked()
        seen.append((threading.current_thread() is threading.main_thread(), locked))
        return read(*arguments)

    monkeypatch.setattr(server_data, "read_server", watched)
    await far("data import", file=export)
    assert seen == [(False, False)]


async def days_pass(server, days):
    await server.env.advance_time(days * DAY)
    # Only what runs as the bot sees the simulated clock.
    with server.env._bot_scope():
        server.env.bot.dispatch("upkeep")
    await server.env.settle()


@pytest.fixture
async def far_guild(server, ann):
    await ann("sheet new", name="Pip", game="scuffle")
    far = elsewhere(server)
    await far("sheet new", name="Exile", game="scuffle")
    await days_pass(server, 0)
    return str(far.channel.guild.id)


async def emit(server, event, payload):
    server.env.backend.emit(event, payload)
    await server.env.settle()


async def test_a_removed_server_is_purged_after_30_days(server, far_guild):
    await emit(server, "GUILD_DELETE", {"id": far_guild})
    await days_pass(server, 29)
    assert server.sheet("Exile")
    await days_pass(server, 1)
    assert far_guild not in dump(server)
    assert server.sheet("Pip")


async def test_an_outage_is_not_a_removal(server, far_guild):
    await emit(server, "GUILD_DELETE", {"id": far_guild, "unavailable": True})
    for _ in range(2):
        await days_pass(server, 40)
    assert server.sheet("Exile")


async def test_a_server_that_is_back_at_the_next_start_keeps_its_data(server, far_guild):
    await emit(server, "GUILD_DELETE", {"id": far_guild})
    await server.env.advance_time(40 * DAY)
    await server.restart()
    await days_pass(server, 40)
    assert server.sheet("Exile")


async def test_a_removal_while_the_bot_was_off_counts_from_its_next_start(server, far_guild):
    del server.env.backend.guilds[int(far_guild)]
    await server.restart()
    await days_pass(server, 29)
    assert server.sheet("Exile")
    await days_pass(server, 1)
    assert far_guild not in dump(server)


async def test_a_server_that_plays_on_with_only_the_commands_is_never_purged(server):
    far = elsewhere(server)
    await server.env.settle()
    await emit(server, "GUILD_DELETE", {"id": str(far.channel.guild.id)})
    await days_pass(server, 1)
    await far("sheet new", name="Guest", game="scuffle")
    for _ in range(3):
        await days_pass(server, 40)
    assert server.sheet("Guest")


async def test_what_is_imported_after_a_removal_is_not_purged(server, export):
    far = elsewhere(server)
    await server.env.settle()
    await emit(server, "GUILD_DELETE", {"id": str(far.channel.guild.id)})
    await days_pass(server, 29)
    await far("data import", file=export)
    await days_pass(server, 2)
    assert "Geese" in await far("xp log", character="Pip")
