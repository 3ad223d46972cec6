"""The room that a server has for notes and pictures, and what keeps a picture."""

from bot import limits
from bot.play import retention
from bot.store.pruning import prune_journal
from tests.sheets.files import attached, elsewhere
from tests.sheets.test_portraits import FACE, OTHER_FACE, stored


def used(server, kind):
    return sum(len(body.encode()) for _, each, _, body in server.records() if each == kind)


async def test_notes_fill_their_room_across_channels_and_undo_makes_no_more(server, ann, monkeypatch):
    far = ann.at(server.guild.create_text_channel("far"))
    await ann("note", text="One")
    monkeypatch.setattr(limits, "NOTE_BYTES_PER_SERVER", used(server, "note"))
    assert "/notes" in await far.refused("note", text="Two")
    await ann.choose(await ann("notes"), "One")
    await far("note", text="Two")
    assert "filled" in await ann.refused("undo")


async def test_pictures_fill_their_room_by_upload_or_import(server, pip, gm, ann, monkeypatch):
    await ann("sheet portrait", image=FACE)
    sheet = attached(server, await ann("sheet export"))
    whole = attached(server, await gm("data export", scope="server"))
    monkeypatch.setattr(limits, "PICTURE_BYTES_PER_SERVER", used(server, "picture") - 1)
    assert "pictures have filled" in await ann.refused("sheet portrait", image=OTHER_FACE)
    await ann("sheet import", file=sheet, name="Twin")
    far = elsewhere(server)
    assert "pictures have filled" in await far.refused("sheet import", file=sheet)
    assert "pictures need over" in await far.refused("data import", file=whole)


async def test_a_background_is_kept_by_its_fight_and_then_by_its_encounter(server, gm):
    async def left_after_upkeep():
        await prune_journal(server.env.bot.play.database, 2**40)
        await retention.drop_unused_pictures(server.env.bot.play)
        return stored(server)

    await gm("init start", game="dnd")
    await gm("init add", creature="Orc", initiative=1)
    await gm("map start", image=FACE)
    assert await left_after_upkeep() == 1
    await gm("encounter add", encounter="Ambush", creature="Orc")
    await gm("encounter map", encounter="Ambush")
    await gm("init end")
    assert await left_after_upkeep() == 1
    await gm("encounter delete", encounter="Ambush")
    assert await left_after_upkeep() == 0
