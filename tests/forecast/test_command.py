"""`/forecast`, with its real process."""

import asyncio
import io

import psutil
import pytest
from PIL import Image

from bot.play.forecast import forecaster
from tests.harness import seen_in


@pytest.fixture(autouse=True)
def brief(monkeypatch):
    monkeypatch.setattr(forecaster, "SECONDS", 0.3)


@pytest.fixture
async def fight(gm, ann):
    """The Rat has no dice to attack with."""
    await ann("sheet new", name="Ada", game="wod", traits="str 5, dex 5, brawl 5")
    await gm("init start", game="wod")
    await gm("init join", character="Ada", initiative=9)
    await gm("init add", name="Rat", traits="dex 1, str 1, brawl 0", initiative=1, hidden=True)
    await gm("init effect", name="Asleep", character="Rat", modifier=-10)


def workers():
    return [each for each in psutil.Process().children() if "bot.play.forecast.worker" in each.cmdline()]


async def test_it_is_private_has_a_chart_and_writes_nothing(server, fight, gm):
    before = server.records()
    seen = await gm("forecast")
    assert (seen.private, seen.title, server.records()) == (True, "The party wins 100%", before)
    assert ("Ada: falls 0%, dies 0%" in seen, "Hidden NPCs join in" in seen) == (True, True)
    [chart] = seen.messages[0].attachments
    assert "1, as it is: 100%" in chart.description
    assert Image.open(io.BytesIO(await chart.read())).format == "PNG"


async def test_an_encounter_is_met_by_the_channels_party(fight, gm):
    await gm("init end")
    await gm("encounter add", encounter="Ambush", name="Thug", count=2, game="wod")
    assert await gm.suggestions("forecast", "encounter") == ["Ambush"]
    assert "Ambush: 1 against 2" in await gm("forecast", encounter="amb")


async def test_it_goes_by_the_servers_homebrew(fight, gm):
    brew = b"""game = "wod"
    [[conditions]]
    name = "Doom"
    each_round = [{ damage = 20, type = "aggravated", source = "energy" }]"""
    await gm("homebrew import", file=("brew.toml", brew))
    await gm("init effect", name="Doom", character="Ada")
    seen = await gm("forecast")
    assert (seen.title, "Ada: falls 100%, dies 100%" in seen) == ("The party wins 0%", True)


async def test_refusals(server, fight, gm, ann):
    assert "Only a GM" in await ann.refused("forecast")
    assert "no encounter" in await gm.refused("forecast", encounter="Nothing")
    await gm("init remove", character="Rat")
    assert "No foe" in await gm.refused("forecast")
    await gm("init remove", character="Ada")
    assert "No player character" in await gm.refused("forecast")
    await gm("init end")
    assert "Name an encounter" in await gm.refused("forecast")


async def test_a_server_gets_one_at_a_time(server, fight, gm):
    both = await server.at_once(*[lambda: gm.actor.slash(gm.channel, "forecast")] * 2)
    assert sorted("already running" in each for each in both) == [False, True]


async def test_its_process_stops_with_the_bot(server, fight, gm, monkeypatch):
    start = asyncio.create_subprocess_exec

    async def start_and_stop(*arguments, **options):
        process = await start(*arguments, **options)
        asyncio.get_running_loop().call_soon(server.env.bot.forecaster.close)
        return process

    monkeypatch.setattr(asyncio, "create_subprocess_exec", start_and_stop)
    assert "stopping" in seen_in(await gm.actor.slash(gm.channel, "forecast"))
    assert workers() == []


async def test_mixed_foes_are_said_to_keep_their_mix(fight, gm):
    assert "same mix" not in await gm("forecast")
    await gm("init add", name="Bat", initiative=0)
    assert "same mix" in await gm("forecast")
