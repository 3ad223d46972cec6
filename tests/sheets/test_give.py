"""`/sheet give`."""

import pytest

from bot import limits
from tests.sheets.files import attached, dump


@pytest.fixture(autouse=True)
async def pip(ann):
    await ann("sheet new", name="Pip", game="scuffle")


async def test_the_receiver_controls_it_and_the_giver_no_longer_does(ann, bob):
    seen = await ann("sheet give", player=bob.actor)
    assert seen.messages[0].content == f"<@{bob.id}>"
    await ann.refused("sheet set", traits="might 2", character="Pip")
    await ann.refused("sheet export")
    assert "Pip" in await bob("sheet set", traits="might 2")


async def test_a_gift_and_a_deletion_can_be_undone(gm, ann, bob):
    await gm("xp award", amount=3, character="Pip", reason="The goose")
    await ann("sheet give", player=bob.actor)
    await ann("undo")
    await ann("sheet delete", character="Pip")
    await ann("undo")
    assert "The goose" in await ann("xp log")


async def test_what_cannot_be_given(gm, ann, bob, monkeypatch):
    assert "someone else's" in await bob.refused("sheet give", player=bob.actor, character="Pip")
    assert "already belongs" in await ann.refused("sheet give", player=ann.actor)
    await gm("init start", game="scuffle")
    await gm("init add", name="Goose", rolls=[1])
    assert "belongs to this fight" in await gm.refused("sheet give", player=bob.actor, character="Goose")
    await gm("sheet new", name="Tam", game="scuffle")
    await gm("sheet give", player=bob.actor, character="Tam")
    monkeypatch.setattr(limits, "SHEETS_PER_PLAYER", 1)
    assert "the most" in await ann.refused("sheet give", player=bob.actor)


async def test_undoing_a_gift_needs_room_or_the_servers_export_would_not_import(ann, bob, monkeypatch):
    monkeypatch.setattr(limits, "SHEETS_PER_PLAYER", 1)
    await bob.click(await ann("sheet give", player=bob.actor), "Accept")
    await ann.at(ann.server.guild.create_text_channel("den"))("sheet new", name="Tam", game="scuffle")
    assert "Delete one first" in await bob.refused("undo")


async def test_only_the_receiver_answers_and_only_once(server, ann, bob):
    gift = await ann("sheet give", player=bob.actor)
    await ann.click(gift, "Accept", refusal=True)
    await bob("sheet use", character="Pip")
    assert "already been answered" in await bob.click(gift, "Refuse", refusal=True)
    await bob("undo")
    await bob.click(gift, "Refuse")
    assert "Pip" in await ann("sheet set", traits="might 2")


async def test_a_gift_counts_against_its_giver_until_accepted(server, gm, ann, bob, monkeypatch):
    await bob("sheet new", name="Tam", game="scuffle")
    monkeypatch.setattr(limits, "SHEETS_PER_PLAYER", 1)
    gift = await ann("sheet give", player=bob.actor)
    await ann.refused("sheet new", name="Kit", game="scuffle")
    export = attached(server, await gm("data export", scope="server"))
    await gm.click(await gm("data import", file=export), "Replace everything")
    assert "Delete one first" in await bob.click(gift, "Accept", refusal=True)
    await bob("sheet delete", character="Tam")
    await bob.click(gift, "Accept")
    await ann("sheet new", name="Kit", game="scuffle")


async def test_the_receiver_of_an_npc_is_told_without_its_name(gm, bob):
    await gm("sheet new", name="Ogre", game="scuffle", npc=True)
    told = (await gm("sheet give", player=bob.actor, character="Ogre")).public
    assert told.messages[0].content == f"<@{bob.id}>"
    assert "Ogre" not in told
    assert "Ogre" not in (await bob.click(told, "Refuse")).public


async def test_erasing_the_receiver_hands_a_waiting_gift_back(server, gm, ann, bob):
    await gm("xp award", amount=3, character="Pip", reason="The goose")
    await ann("sheet give", player=bob.actor)
    await bob.click(await bob("data delete"), "Delete my data")
    assert "The goose" in await ann("xp log")
    assert str(bob.id) not in dump(server)


async def test_a_gift_outlives_its_erased_giver_unless_it_is_refused(server, ann, bob):
    gift = await ann("sheet give", player=bob.actor)
    await bob("sheet set", traits="might 2")
    await ann.click(await ann("data delete"), "Delete my data")
    assert str(ann.id) not in dump(server)
    assert server.sheet("Pip").traits["might"] == 2
    await bob.click(gift, "Refuse")
    await bob.refused("sheet show", character="Pip")
