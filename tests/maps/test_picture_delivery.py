"""How the map's picture reaches the tracker and replies."""

import pytest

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
    await deny(server)
    await gm("init next")
    assert on_tracker(server)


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
