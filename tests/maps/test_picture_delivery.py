"""How the map's picture reaches the tracker and replies."""

import io

import pytest
from PIL import Image

from cogs.ui import map_pictures
from tests.example_game import SNOWFIGHT
from tests.fights.test_tracker import deny


@pytest.fixture
def bot_options():
    return {"games": (SNOWFIGHT,)}


@pytest.fixture
async def fight(gm, ann):
    await ann("sheet new", name="Ada", game="snow")
    await gm("init start", game="snow")
    await gm("init join", character="Ada", initiative=9)
    await gm("init add", name="Yeti", initiative=1)


def on_tracker(server):
    """The file that its embed shows."""
    [message] = server.tracker().messages
    if not message.attachments:
        assert not message.embeds[0].image.url
        return None
    [file] = message.attachments
    assert message.embeds[0].image.url.endswith(file.filename)
    return file


async def test_the_tracker_gets_a_picture_only_when_it_changes(server, fight, gm):
    await gm("map start")
    first = on_tracker(server)
    assert "Ada: I10, facing N" in first.description
    await gm("init set", character="Ada", initiative=7)
    assert "7 Ada" in server.tracker()
    await gm("init add", name="Lurker", initiative=2, hidden=True)
    assert on_tracker(server).id == first.id
    await gm("map place", character="Ada", hex="C2")
    assert "Ada: C2" in on_tracker(server).description

    server.env.backend.delete_message(server.channel.id, server.tracker().messages[0].id)
    await gm("init set", character="Ada", initiative=6)
    assert on_tracker(server).size > 10_000
    await gm("map end")
    assert on_tracker(server) is None
    assert "Map" not in server.tracker().buttons
    assert "C2" not in server.tracker()


async def test_the_picture_goes_when_the_fight_ends(server, fight, gm):
    await gm("map start")
    tracker = server.tracker().messages[0].id
    await gm("init end")
    [closed] = [each for each in server.channel.history() if each.id == tracker]
    assert not closed.attachments


async def test_without_attach_files_it_says_so_once_and_goes_on_in_words(server, fight, gm):
    await deny(server, attach_files=True)
    assert "I need Attach Files" in await gm("map start")
    await server.restart()
    assert "Attach Files" not in await gm("map place", character="Ada", hex="C2", facing="se")
    assert "C2 facing SE" in server.tracker()
    assert on_tracker(server) is None
    await gm("map terrain", hexes="C6-N6", kind="wall")
    panel = await gm("map show")
    assert "Walls: C6-N6." in server.tracker()
    assert "Walls: C6-N6." in panel
    assert "Whole map" not in panel.buttons
    await deny(server)
    await gm("init next")
    assert "Walls: C6-N6." in on_tracker(server).description


async def test_words_go_out_before_the_picture_is_drawn(server, fight, gm, ann, monkeypatch):
    await gm("map start")
    draw, requests, sent_by_then = map_pictures._jpeg, server.env.http_requests, []
    monkeypatch.setattr(
        map_pictures, "_jpeg", lambda view: sent_by_then.append(requests[-1].path) or draw(view)
    )
    panel = await ann.click(server.tracker(), "Map")
    assert panel.private
    assert sent_by_then[0].endswith("/callback")
    [cropped] = panel.messages[0].attachments
    assert "Yeti: I2" in cropped.description
    [whole] = (await ann.click(panel, "Whole map")).messages[0].attachments
    assert whole.id != cropped.id


async def test_a_picture_that_fails_costs_no_words(server, fight, gm, monkeypatch, caplog):
    monkeypatch.setattr(map_pictures, "_jpeg", lambda view: 1 / 0)
    assert (await gm("map start")).title == "The map is laid"
    await gm("init set", character="Ada", initiative=7)
    assert "7 Ada" in server.tracker()
    assert on_tracker(server) is None
    caplog.clear()


@pytest.mark.parametrize(
    ("pixels", "size"), [((160, 60), "24 × 8"), ((60, 160), "9 × 21"), ((900, 9), "52 × 4")]
)
async def test_a_map_takes_the_shape_of_its_background(fight, gm, pixels, size):
    png = io.BytesIO()
    Image.new("RGB", pixels).save(png, "PNG")
    assert size in await gm("map start", image=("cave.png", png.getvalue()))


async def test_the_players_picture_is_the_same_after_a_hidden_npc_has_acted(server, fight, gm, ann):
    async def players_picture():
        return await (await ann("map show")).messages[0].attachments[0].read()

    await gm("map start")
    await gm("init next")
    await ann("move", to="I9")
    before, tracked = await players_picture(), on_tracker(server).id
    await gm("init add", name="Lurker", initiative=2, hidden=True)
    await gm("map place", character="Lurker", hex="I6")
    await gm("move", to="I8", character="Lurker")
    await gm.click(await gm("roll", dice="slush", target="E5", character="Lurker"), "Go ahead")
    assert (await players_picture(), on_tracker(server).id) == (before, tracked)


async def test_no_token_reads_as_a_hex(server, fight, gm, monkeypatch):
    drawn = []
    monkeypatch.setattr(map_pictures, "_jpeg", lambda view: drawn.append(view) or b"picture")
    await gm("init add", name="Goblin", count=10, initiative=2)
    await gm("map start")
    initials = {each.name: each.initials for each in drawn[-1].tokens}
    assert (initials["Goblin 9"], initials["Goblin 10"]) == ("Go9", "10G")
