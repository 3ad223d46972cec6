"""`/sheet give`."""

import pytest

from bot import limits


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
    await bob("sheet new", name="Tam", game="scuffle")
    monkeypatch.setattr(limits, "SHEETS_PER_PLAYER", 1)
    assert "the most" in await ann.refused("sheet give", player=bob.actor)


async def test_undoing_a_gift_needs_room_or_the_servers_export_would_not_import(ann, bob, monkeypatch):
    monkeypatch.setattr(limits, "SHEETS_PER_PLAYER", 1)
    gift = await ann("sheet give", player=bob.actor)
    await ann.at(ann.server.guild.create_text_channel("den"))("sheet new", name="Tam", game="scuffle")
    assert "Delete one first" in await ann.click(gift, "Undo", refusal=True)
