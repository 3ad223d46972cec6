"""The pinned tracker, against everything that Discord can say to it."""

import sqlite3
from contextlib import closing, nullcontext
from unittest.mock import patch

import discord
import pytest
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from tests.fights.melee import MELEE, order, titles
from tests.harness import Seen

MESSAGE, PIN = "/channels/*/messages/*", "/channels/*/messages/pins/*"


def calls(server, method=None):
    """What the bot has asked of channels. Replies take another route."""
    requests = server.env.http_requests
    return sum(each.path.startswith("/channels/") and method in (None, each.method) for each in requests)


def trackers(server):
    """Pinned or not."""
    sent = (Seen([message]) for message in server.channel.history() if not message.interaction_metadata)
    return [seen for seen in sent if "Next" in seen.buttons]


async def deny(server, **permissions):
    backend, denied = server.env.backend, discord.Permissions(**permissions).value
    backend.set_overwrite(server.channel.id, Overwrite(backend.bot_user.id, OverwriteType.MEMBER, 0, denied))
    await server.env.settle()


async def test_a_deleted_tracker_is_posted_again(server, fight, gm):
    server.env.backend.delete_message(server.channel.id, server.tracker().messages[0].id)
    await gm("init next")
    await gm("init next")
    assert "▶ 5 Tam" in server.tracker()


@pytest.mark.parametrize("code", [50083, 30046], ids=["archived thread", "too old to edit"])
async def test_a_new_message_takes_over_where_edits_are_refused(server, fight, gm, code):
    old = server.tracker().messages[0].id
    server.env.inject_error("PATCH", MESSAGE, status=400, code=code)
    await gm("init next")
    [tracker] = trackers(server)
    assert tracker.messages[0].id == server.tracker().messages[0].id != old
    assert "▶ 10 Pip" in tracker


@pytest.mark.parametrize(
    ("code", "advice"), [(50001, "View Channel"), (50013, "Send Messages"), (160005, "unlocking")]
)
async def test_without_access_it_says_so_once_and_the_fight_goes_on(server, goose, gm, code, advice):
    server.env.inject_error("*", "/channels/*", status=403, code=code, times=None)
    before = calls(server)
    assert advice in await gm("init next")
    for _ in range(3):
        turn = await gm("init next")
        assert advice not in turn
        assert order(turn) == ["Pip", "Goose", "Tam"]
    assert calls(server) - before == 2, "one try in each round"

    server.env.backend.faults.clear()
    await titles(gm, 3)
    assert server.tracker().title == "Round 3"
    assert order(await gm("init next")) == []


async def test_a_permission_known_to_be_missing_is_named_and_never_tried(server, gm):
    await deny(server, send_messages=True)
    assert "I need Send Messages here" in await gm("init start", game="melee")
    assert "I need" not in await gm("init add", name="Goose", initiative=3)
    await server.restart()
    assert "I need" not in await gm("init next")
    assert calls(server) == 0

    await deny(server)
    await gm("damage", target="Goose", amount="1")
    assert "▶ 3 Goose: Sore" in server.tracker()


@pytest.mark.parametrize("cause", ["pins are full", "Pin Messages"])
async def test_it_goes_on_unpinned(server, gm, cause):
    if cause == "Pin Messages":
        await deny(server, pin_messages=True)
    else:
        server.env.inject_error("PUT", PIN, status=400, code=30003, times=None)
    assert cause in await gm("init start", game="melee")
    assert cause not in await gm("init add", name="Goose", initiative=3)
    [tracker] = trackers(server)
    assert order(tracker) == ["Goose"]
    assert calls(server, "PUT") == (cause != "Pin Messages")
    await gm("init end")
    assert trackers(server) == []


async def test_an_outage_is_made_good_by_the_next_change(server, fight, gm):
    server.env.inject_error("PATCH", MESSAGE, status=503)
    await gm("init next")
    assert server.tracker().title == "Rolling initiative"
    await gm("init next")
    assert "▶ 5 Tam" in server.tracker()


@pytest.mark.parametrize(("status", "code", "acted"), [(404, 10062, False), (400, 40060, True)])
async def test_it_moves_on_only_if_the_answer_landed(server, fight, gm, status, code, acted):
    server.env.inject_error("POST", "/interactions/*", status=status, code=code)
    await gm.actor.slash(server.channel, "init next")
    assert ("▶ 10 Pip" in server.tracker()) == acted


async def test_a_server_that_is_gone_loses_its_tracker(server, fight, gm):
    server.env.inject_error("*", "/channels/*", status=404, code=10004, times=None)
    before = calls(server)
    await gm("init next")
    assert calls(server) - before == 1
    assert "tracker" not in {kind for _, kind, _, _ in server.records()}


@pytest.mark.parametrize("what", ["channel", "thread", "parent of a thread", "unannounced"])
async def test_a_deleted_channel_ends_its_fight_and_frees_its_sheets(server, gm, ann, what):
    parent = server.guild.create_text_channel("doomed")
    place = server.thread(parent) if "thread" in what else parent
    await ann("sheet new", name="Pip", game="melee")
    await gm.at(place)("init start", game="melee")
    await gm.at(place)("init add", name="Goose", initiative=3)
    await ann.at(place)("init join", rolls=[1])
    if what == "unannounced":
        server.env.inject_error("*", f"/channels/{place.id}/*", status=404, code=10003, times=None)
        await gm("damage", target="Pip", amount="1")
    else:
        server.env.backend.delete_channel((place if what == "thread" else parent).id)
        await server.env.settle()
    assert sorted(kind for _, kind, _, _ in server.records()) == ["choice", "sheet"]
    await gm("init start", game="melee")
    await ann("init join", rolls=[1])


@pytest.mark.parametrize(
    ("stored_by", "bot_is"),
    [("this version", "running"), ("this version", "stopped"), ("the first release", "running")],
)
async def test_a_fight_in_an_archived_thread_ends_with_the_parent(server, gm, stored_by, bot_is):
    backend, parent = server.env.backend, server.guild.create_text_channel("doomed")
    doomed, spared = server.thread(parent), server.thread()
    for thread in (doomed, spared):
        await gm.at(thread)("init start", game="melee")
        # The library forgets a thread that is archived.
        guild = server.env.bot.get_guild(server.guild.id)
        guild._remove_thread(guild.get_thread(thread.id))
    if stored_by == "the first release":
        with closing(sqlite3.connect(server.path)) as database, database:
            database.execute("UPDATE records SET body = json_remove(body, '$.campaign') WHERE kind = 'fight'")
    with patch.object(backend, "emit"):
        backend.delete_channel(doomed.id)
    with patch.object(backend, "emit") if bot_is == "stopped" else nullcontext():
        backend.delete_channel(parent.id)
    if bot_is == "stopped":
        await server.restart()
    await server.env.settle()
    assert [key for _, kind, key, _ in server.records() if kind == "fight"] == [str(spared.id)]


async def test_in_a_private_thread_it_asks_to_be_mentioned(server, gm):
    made = server.env.backend.create_thread(server.channel.id, "aside", gm.id, type=12)
    thread = next(each for each in server.channel.threads if each.id == made.id)
    server.env.inject_error("POST", "/channels/*", status=403, code=50001)
    assert "Mention me in this private thread" in await gm.at(thread)("init start", game="melee")


async def test_in_voice_chat_it_asks_for_no_pin(server, gm):
    seen = await gm.at(server.guild.create_voice_channel("talk"))("init start", game="melee")
    assert "has no pins" in seen
    assert (calls(server, "POST"), calls(server, "PUT")) == (1, 0)


async def test_a_forum_post_has_its_own_tracker_and_the_forums_gm(server, gm, ann):
    forum = server.guild.create_forum_channel("scenes")
    await server.env.settle()
    for name in ("ambush", "siege"):
        await server.env.bot.get_channel(forum.id).create_thread(name=name, content="It begins.")
    ambush, siege = forum.threads
    await gm.at(siege)("settings gm", who=ann.actor, scope="channel")
    await gm.at(ambush)("init start", game="melee")
    await ann.at(ambush)("init add", name="Goose", initiative=3)
    await ann.at(ambush).click(server.tracker(ambush), "Next")
    assert "▶ 3 Goose" in server.tracker(ambush)
    assert siege.pinned_messages() == []


@pytest.mark.parametrize("letter", ["*", "\\", "🐉", "W"])
async def test_a_hundred_of_the_longest_names_fit_one_message(server, gm, letter):
    name = letter * 56
    await gm("init start", game="melee")
    await gm("init add", name=name, count=100, initiative=999, share_turn=True)
    for number in range(2):
        await gm("init effect", name=f"{number}{'_' * 59}", character=name, rounds=999, modifier=-100)
    await gm("init next")
    await gm("init declare", action="|" * 120)
    tracker = server.tracker()
    assert [each.rpartition(" ")[2] for each in order(tracker)] == [str(n) for n in range(1, 101)]
    assert tracker.text.count(": Fresh") == 100
    assert len(order(await gm("init show"))) == 100
    assert len((await gm("init end")).messages) == 1


async def test_a_hidden_move_makes_no_edit(server, fight, gm):
    before = calls(server)
    await gm("init add", name="Lurker", initiative=3, hidden=True)
    await gm("damage", target="Lurker", amount="1")
    assert calls(server) == before


@pytest.mark.parametrize("bot_options", [{"games": (MELEE,), "tracker_pause": 1.0}])
async def test_a_burst_makes_two_edits_and_ends_on_the_newest_state(server, gm):
    await gm("sheet new", name="Pip", game="melee")
    await gm("init start", game="melee")
    await gm("init join", rolls=[1])
    await server.env.advance_time(2)
    before = calls(server, "PATCH")
    await server.at_once(*[lambda: gm.actor.slash(server.channel, "damage", target="Pip", amount="1")] * 20)
    await server.env.advance_time(2)
    assert "Pip: 20/200" in server.tracker()
    assert calls(server, "PATCH") - before <= 2
