"""`/encounter`."""

import pytest

from bot import limits
from tests.sheets.files import as_json, attached, dump, elsewhere, parsed


@pytest.fixture
async def ambush(gm):
    await gm("sheet new", name="Frost King", game="snow", traits="aim 5", npc=True)
    await gm("encounter add", encounter="Ambush", creature="Yeti")
    await gm("encounter add", encounter="ambush", creature="Yeti", count=2)
    return await gm("encounter add", encounter="Ambush", sheet="Frost King", name="Lurker", hidden=True)


async def test_one_command_opens_the_fight_and_keeps_the_secrets(server, ambush, gm):
    assert ambush.private
    assert "3 × Yeti" in ambush
    await gm("sheet set", character="Frost King", traits="coat 4")
    seen = await gm("encounter start", encounter="amb")
    first, *public = seen.messages
    assert first.ephemeral
    assert public
    assert not any(word in repr(each.embeds[0].to_dict()) for each in public for word in ("Lurker", "Ambush"))
    assert "Yeti 3" in server.tracker()
    assert "Lurker" not in server.tracker()
    assert server.sheet("Lurker").traits["coat"] == 4


async def test_it_reinforces_a_running_fight_as_one_undo(server, fight, ambush, gm):
    before = server.records()
    seen = await gm.click(ambush, "Start")
    assert "Reinforcements" in seen
    assert "Yeti 3" in server.tracker()
    await gm("undo")
    assert [row for row in server.records() if row[1] == "sheet"] == [
        row for row in before if row[1] == "sheet"
    ]


async def test_it_is_its_makers_alone(server, ambush, ann):
    other = server.person("other", manager=True)
    assert "Ambush" not in await other("encounter list")
    assert await other.suggestions("encounter start", "encounter") == []
    await other.refused("encounter show", encounter="Ambush")
    await ann.refused("encounter add", encounter="Mine", creature="Robin")
    assert "Ambush" not in await ann("history")
    await server.gm("encounter delete", encounter="Ambush")
    for seen in (await other("history"), await other("undo")):
        assert not any(word in seen for word in ("Ambush", "Yeti", "Lurker"))


async def test_foes_are_removed_and_a_deletion_is_undone(ambush, gm):
    assert await gm.suggestions("encounter remove", "name", encounter="Ambush") == ["Yeti", "Lurker"]
    assert "1 × Yeti" in await gm("encounter remove", encounter="Ambush", name="yeti", count=2)
    await gm("encounter remove", encounter="Ambush", name="Lurker")
    await gm("encounter delete", encounter="Ambush")
    await gm.refused("encounter show", encounter="Ambush")
    await gm("undo")
    assert "Ambush · snow · 1 foe" in await gm("encounter list")


async def test_hidden_foes_are_removed_apart_from_their_namesakes(ambush, gm):
    await gm("encounter add", encounter="Ambush", creature="Yeti", count=4, hidden=True)
    left = await gm("encounter remove", encounter="Ambush", name="Yeti")
    assert "Removed 3 × Yeti" in left
    await gm("undo")
    assert "Removed 4 × Yeti" in await gm("encounter remove", encounter="Ambush", name="Yeti (hidden)")


async def test_a_name_too_long_for_a_button_still_gets_its_card(gm):
    name = "A:" * 28
    assert "1 × Yeti" in await gm("encounter add", encounter=name, creature="Yeti")
    assert "Yeti" in await gm("encounter start", encounter=name)


async def test_a_deleted_sheet_is_named_and_starts_nothing(ambush, gm):
    await gm("sheet delete", character="Frost King")
    assert "Lurker" in await gm.refused("encounter start", encounter="Ambush")


async def test_it_holds_one_game_and_so_many_foes(ambush, gm, monkeypatch):
    await gm.refused("encounter add", encounter="Ambush", name="Thug", game="wod")
    await gm.refused("encounter add", encounter="Ambush", name="Kid", count=limits.COMBATANTS - 3)
    monkeypatch.setattr(limits, "ENCOUNTERS", 1)
    await gm.refused("encounter add", encounter="Another", name="Kid")
    await gm("init start", game="wod")
    await gm.refused("encounter start", encounter="Ambush")


async def test_it_travels_in_the_servers_export(server, ambush, gm):
    export = attached(server, await gm("data export", scope="server"))
    far, document = elsewhere(server), parsed(export)
    document["encounters"][0]["foes"][0]["count"] = limits.COMBATANTS
    assert "Ambush" in await far.refused("data import", file=as_json(document))
    await gm.click(await gm("data delete", scope="server"), "Delete everything")
    await gm("data import", file=export)
    await gm("encounter start", encounter="Ambush")
    assert server.sheet("Lurker").traits["aim"] == 5


async def test_it_is_exported_and_erased_with_its_maker(server, ambush, gm):
    assert b"Ambush" in attached(server, await gm("data export"))[1]
    await gm.click(await gm("data delete"), "Delete my data")
    assert "mbush" not in dump(server)
