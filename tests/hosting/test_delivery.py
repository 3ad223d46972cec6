"""A change is shown or doesn't happen, whatever Discord does with its answer."""

import base64
import sqlite3
import time
from contextlib import closing
from datetime import timedelta
from types import SimpleNamespace
from typing import ClassVar

import discord
import pytest

from bot.play.replies import Box, Button, Call, File, Form, Picture, Reply
from bot.rules.cards import Card
from cogs.ui import controls, lateness
from cogs.ui.base import Cog
from tests.harness import Seen

CALLBACK, FOLLOW_UP = "/interactions/*", "/webhooks/*"
PNG = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg=="
)


def expire(server, times=1):
    server.env.inject_error("POST", CALLBACK, status=404, code=10062, times=times)


def stored(server):
    with closing(sqlite3.connect(server.path)) as database:
        return server.records(), database.execute("SELECT request, undone FROM journal").fetchall()


def damage(gm, **options):
    return gm.actor.slash(gm.channel, "damage", target="Hero", amount="2", **options)


async def requests_of(server, action):
    before = len(server.env.http_requests)
    await action
    return server.env.http_requests[before:]


def raw(message):
    [embed] = message.embeds
    return "\n".join([embed.description or "", *(field.value for field in embed.fields)])


def latest(server):
    return server.channel.history()[-1]


@pytest.fixture
def answer_with(server):
    """Makes `/show` and the button `show` answer with the given reply."""

    async def show(_scene, *_):
        return replies[-1]

    class Show(Cog):
        controls: ClassVar = {"show": show}

        @discord.app_commands.command(name="show")
        async def command(self, interaction: discord.Interaction):
            await self.act(interaction, show)

    async def set_reply(title, **parts):
        if not replies:
            await server.env.bot.add_cog(Show(server.env.bot))
            await server.env.bot.tree.sync()
        replies.append(Reply(Card(title), **{"controls": [Button("More", Call("show"))], **parts}))

    replies = []
    return set_reply


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("damage", {"target": "Hero", "amount": "2"}),
        ("sheet new", {"name": "Other", "game": "scuffle"}),
        ("init start", {"game": "scuffle"}),
        ("undo", {}),
    ],
)
async def test_the_first_interaction_after_a_start_leaves_no_trace_if_it_expired(
    server, gm, hero, command, options
):
    await server.restart()
    before, messages = stored(server), len(server.channel.history())
    expire(server)
    await gm.actor.slash(gm.channel, command, **options)
    assert (stored(server), len(server.channel.history())) == (before, messages)


async def test_a_change_that_another_built_on_is_shown_in_the_channel(server, gm, hero, monkeypatch):
    play = server.env.bot.play
    take_back = play.take_back

    async def overtaken(caller, outcome):
        with closing(sqlite3.connect(server.path)) as database, database:
            database.execute(
                "UPDATE records SET body = json_set(body, '$.sheet.state.bruises', 3) WHERE name = 'Hero'"
            )
        return await take_back(caller, outcome)

    monkeypatch.setattr(play, "take_back", overtaken)
    expire(server)
    await damage(gm)
    notice, card = (Seen([each]) for each in server.channel.history()[-2:])
    assert (notice.messages[0].content, notice.title) == (f"<@{gm.id}>", "Done, but late")
    assert "2 bruises" in card
    assert hero() == 3


async def test_an_erasure_stands_and_the_channel_learns_nothing_of_it(server, gm, hero):
    asked = await gm("data delete")
    expire(server)
    await gm.actor.click(asked.messages[0], label="Delete my data")
    assert server.records() == []
    told = Seen([latest(server)])
    assert told.title == "Done, but late"
    assert "delete" not in told.text.lower()


def jump(monkeypatch, seconds):
    monkeypatch.setattr(lateness, "time", SimpleNamespace(monotonic=lambda: time.monotonic() + seconds))


async def test_a_burst_of_late_interactions_never_begins(server, gm, hero, monkeypatch):
    jump(monkeypatch, 20)
    expire(server, times=None)
    monkeypatch.setattr(server.env.bot.play, "take_back", None)
    await server.at_once(*[lambda: damage(gm)] * 3)
    assert hero() == 0


async def test_clocks_that_drift_apart_cost_one_defer(server, gm, hero, monkeypatch):
    jump(monkeypatch, 20)
    assert "2 bruises" in (await gm("damage", target="Hero", amount="2")).public
    assert len(await requests_of(server, damage(gm))) == 1
    assert hero() == 4


@pytest.mark.parametrize("minutes", [-10, 10])
async def test_a_wrong_host_clock_costs_nothing(server, gm, hero, monkeypatch, minutes):
    now = discord.utils.utcnow
    monkeypatch.setattr(discord.utils, "utcnow", lambda: now() + timedelta(minutes=minutes))
    await server.restart()
    assert len(await requests_of(server, damage(gm))) == 1
    assert hero() == 2


@pytest.mark.parametrize("code", [160005, 50001, 50013, 10008, 40060])
async def test_the_next_turn_is_announced_though_the_old_buttons_stay(server, gm, monkeypatch, code):
    await gm("init start", game="scuffle")
    await gm("init add", name="Goose", initiative=3)
    turn = await gm("init next")
    edit = discord.InteractionResponse.edit_message

    async def refused(response, **changes):
        if code == 40060:
            await edit(response, **changes)
            response._response_type = None
        raise discord.HTTPException(SimpleNamespace(status=400, reason=""), {"code": code})

    monkeypatch.setattr(discord.InteractionResponse, "edit_message", refused)
    assert "Round 2" in await gm.click(turn, "End turn")


async def test_an_announcement_whose_follow_up_fails_goes_through_the_channel(server, gm):
    await gm("init start", game="scuffle")
    await gm("init add", name="Goose", initiative=3)
    await gm("init next")
    await gm("init next")
    server.env.inject_error("POST", FOLLOW_UP, status=403, code=50001)
    await gm("undo")
    assert Seen([latest(server)]).title == "Goose's turn"


@pytest.mark.parametrize("audience", ["me", "everyone"])
@pytest.mark.parametrize(("size", "requests"), [(1_000, 1), (3_000_000, 2)])
async def test_a_large_file_follows_a_defer(server, gm, answer_with, audience, size, requests):
    await answer_with("File", audience=audience, file=File("all.json", b"x" * size))
    before = len(server.env.http_requests)
    seen = await gm("show")
    assert len(server.env.http_requests) - before == requests
    assert [each.size for each in seen.messages[0].attachments] == [size]
    assert seen.private == (audience == "me")


async def test_a_gm_role_counts_though_the_bot_knows_no_roles(server, gm):
    role = server.guild.create_role("Teller")
    teller = server.person("teller", roles=[role])
    await gm("settings gm", who=role)
    server.env.bot.get_guild(server.guild.id)._remove_role(role.id)
    await teller("settings game", game="scuffle")


async def test_each_showing_of_a_form_has_its_own_id(gm, answer_with):
    await answer_with("Form", form=Form("Form", Call("show", ("50%",)), [Box("Name")]))
    first, second = await gm("show"), await gm("show")
    ids = {each.result.modal["custom_id"] for each in (first, second)}
    assert len(ids) == 2
    for each in (*ids, "show:50%25"):
        assert controls.call_in(SimpleNamespace(data={"custom_id": each})) == ("show", ["50%"])
    await answer_with("Sent")
    assert (await gm.submit(first, "Pip")).title == "Sent"


async def test_people_are_named_as_text_and_looked_up_only_after_the_answer(server, gm):
    await server.person("**star** <@1>")("sheet new", name="Pip", game="scuffle")
    named = r"Played by \@\*\*star\*\* \<\@1>"
    assert named in raw((await gm("sheet show", character="Pip")).messages[0])
    await server.restart()
    sent = await requests_of(server, gm("sheet show", character="Pip"))
    assert [each.method for each in sent] == ["POST", "GET", "PATCH"]
    assert named in raw(latest(server))
    assert len(await requests_of(server, gm("sheet show", character="Pip"))) == 1
    assert "star" not in str(server.records())


def pictures(message):
    return [each.description for each in message.attachments]


async def test_pictures_show_in_the_card_and_an_edit_leaves_only_its_own(server, gm, answer_with):
    face = Picture("Zoë's face.png", PNG, "A face", small=True)
    await answer_with("One", pictures=[Picture("map.png", PNG, "A map"), face])
    seen = await gm("show")
    [embed] = latest(server).embeds
    assert embed.image.url.endswith("map.png")
    assert embed.thumbnail.url.endswith("face.png")
    assert pictures(latest(server)) == ["A map", "A face"]

    await answer_with("Two", pictures=[Picture("map.png", PNG, "A newer map")], in_place=True)
    await gm.click(seen, "More")
    assert pictures(latest(server)) == ["A newer map"]

    await answer_with("Aside", audience="me", retires=Call("other"))
    await gm.click(seen, "More")
    assert pictures(seen.messages[0]) == ["A newer map"]

    await answer_with("Three", in_place=True)
    await gm.click(seen, "More")
    assert pictures(seen.messages[0]) == []


@pytest.mark.parametrize("by", ["command", "its own button", "another's button"])
async def test_a_reply_continues_a_message(server, gm, ann, answer_with, by):
    await answer_with("Attack")
    attack, other = await gm("show"), await gm("show")
    await answer_with("Hit", continues=attack.messages[0].id, pings=[ann.id])
    await (gm("show") if by == "command" else gm.click(attack if by == "its own button" else other, "More"))
    cards = [each.embeds[0].title for each in server.channel.history() if each.embeds]
    assert cards == ["Hit", "Attack"]
    assert latest(server).content == f"<@{ann.id}>"


@pytest.mark.parametrize("why", ["deleted", "no access", "private"])
async def test_a_message_that_cannot_be_continued_is_followed_by_a_new_one(server, gm, answer_with, why):
    await answer_with("Attack")
    attack = (await gm("show")).messages[0].id
    if why == "deleted":
        server.env.backend.delete_message(server.channel.id, attack)
    elif why == "no access":
        server.env.inject_error("PATCH", "/channels/*", status=403, code=50001)
    await answer_with("Hit", continues=attack, audience="me" if why == "private" else "everyone")
    seen = await gm("show")
    assert "Hit" in seen
    assert ("Hit" in seen.public) == (why != "private")
