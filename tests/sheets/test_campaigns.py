"""Notes, party purses and maps, in exports and erasure."""

import json

import pytest

from bot import limits
from tests.sheets.files import as_json, attached, dump, elsewhere, parsed
from tests.sheets.test_portraits import FACE, stored


def note(number, campaign, author, text, **more):
    return {
        "id": f"{number:018x}",
        "campaign": str(campaign),
        "author": str(author),
        "text": text,
        "at": 5,
        **more,
    }


def purse(campaign, money):
    return {"campaign": str(campaign), "game": "scuffle", "money": money}


def server_file(server=1, **lists):
    return as_json({"format": 2, "kind": "server", "server": str(server), **lists})


async def exported(server, manager):
    return parsed(attached(server, await manager("data export", scope="server")))


async def test_a_lone_campaign_lands_where_it_is_imported(server, gm):
    await gm(
        "data import", file=server_file(notes=[note(1, 7, 9, "Ambush", secret=True)], purses=[purse(7, 30)])
    )
    here, document = server.channel.id, await exported(server, gm)
    assert (document["notes"], document["purses"]) == (
        [note(1, here, 9, "Ambush", secret=True)],
        [purse(here, 30)],
    )


async def test_several_wait_to_be_moved_and_no_money_is_made_or_lost(server, gm, ann):
    file = server_file(notes=[note(1, 7, 9, "Ambush")], purses=[purse(7, 30), purse(8, 12)])
    assert "2 campaigns" in await gm("data import", file=file)
    await ann.refused("data move")
    first, stale = await gm("data move"), await gm("data move")
    await gm.choose(first, "1 note and the scuffle purse")
    await gm.choose(stale, "1 note and the scuffle purse", refusal=True)
    await gm.choose(stale, "The scuffle purse")
    here, document = server.channel.id, await exported(server, gm)
    assert (document["notes"][0]["campaign"], document["purses"]) == (str(here), [purse(here, 42)])
    await gm("undo")
    await gm("undo")
    assert (await exported(server, gm))["purses"] == [purse(7, 30), purse(8, 12)]


@pytest.mark.parametrize(
    ("lists", "cause"),
    [
        ({"notes": [note(1, 7, 9, "A"), note(1, 7, 9, "B")]}, "twice"),
        ({"notes": [note(number, 7, 9, "A") for number in range(3)]}, "over 2 notes"),
        ({"purses": [purse(7, -1)]}, "purses 1, money"),
        ({"purses": [purse(7, 1) | {"game": "chess"}]}, "chess"),
    ],
)
async def test_a_file_is_held_to_what_commands_allow(gm, lists, cause, monkeypatch):
    monkeypatch.setattr(limits, "NOTES_PER_CHANNEL", 2)
    assert cause in await gm.refused("data import", file=server_file(**lists))


async def test_a_person_exports_and_erases_only_their_own_notes(server, gm, ann):
    here = server.channel.id
    notes = [note(1, here, ann.id, "We fled"), note(2, here, gm.id, f"<@{ann.id}> is cursed", secret=True)]
    await gm("data import", file=server_file(server.guild.id, notes=notes, purses=[purse(here, 30)]))
    own = json.dumps(parsed(attached(server, await ann("data export"))))
    assert "We fled" in own
    assert "cursed" not in own
    await ann.click(await ann("data delete"), "Delete my data")
    assert "We fled" not in dump(server)
    document = await exported(server, gm)
    assert (document["notes"], document["purses"]) == (notes[1:], [purse(here, 30)])


async def test_an_encounters_map_travels_whole_and_goes_with_its_maker(server, gm):
    await gm("encounter add", encounter="Ford", name="Goose", game="scuffle")
    await gm("encounter start", encounter="Ford", rolls=[1])
    await gm("map start", size="8x6", image=FACE)
    await gm("map terrain", hexes="A1", kind="wall")
    await gm("encounter map", encounter="Ford")
    document, far = await exported(server, gm), elsewhere(server)
    [ford] = document["encounters"]
    assert (ford["ground"]["rows"][0], list(ford["spots"])) == ("#.......", ["Goose"])
    assert ford["background"]
    off_the_map = {**ford, "ground": {"rows": ["."]}}
    assert "off its map" in await far.refused("data import", file=server_file(encounters=[off_the_map]))
    await far("data import", file=as_json(document))
    assert (await exported(server, far))["encounters"] == [ford]
    await gm.click(await gm("data delete"), "Delete my data")
    assert stored(server) == 1


async def test_the_channel_hears_what_money_a_file_brings(ann):
    file = as_json({"format": 2, "game": "scuffle", "name": "Pip", "money": 900, "things": {"Rope": 2}})
    assert "It comes with 900 in money and 2 things." in (await ann("sheet import", file=file)).public


async def test_an_erased_note_is_not_left_quoted_by_whoever_undid_it(server, gm, ann):
    await ann("note", text="We fled")
    await gm("undo")
    await ann.click(await ann("data delete"), "Delete my data")
    assert "We fled" not in dump(server)


async def test_the_others_keep_the_xp_that_was_on_offer(server, gm, ann, bob):
    for player, name in ((ann, "Pip"), (bob, "Wren")):
        await player("sheet new", name=name, game="dq")
    offer = await gm("rest", period="downtime", days=2, party=True)
    await ann.click(await ann("data delete"), "Delete my data")
    await gm.click(offer, next(label for label in offer.buttons if "XP" in label))
    assert server.sheet("Wren").xp > 0
