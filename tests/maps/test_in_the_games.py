"""What each real game makes of the map's shared parts."""

import pytest

from bot.play.forecast import forecaster


@pytest.fixture
def begin(server, gm, ann):
    async def begin(game, traits, orc_at):
        """Ada's turn, at C9. The Orc faces south."""
        server.dice.fallback = lambda sides: min(sides, 8)
        await ann("sheet new", name="Ada", game=game, traits=traits)
        await gm("init start", game=game)
        await gm("init join", character="Ada", initiative=99)
        await gm("init add", name="Orc", initiative=1)
        await gm("map start", size="12x30")
        await gm("map place", character="Ada", hex="C9", facing="n")
        await gm("map place", character="Orc", hex=orc_at, facing="s")
        await gm("init next")

    return begin


WIZARD = "type=arcanist, class=wizard, int 3, res 3, com 3, str 1, dex 3"


@pytest.mark.parametrize(
    ("game", "traits", "spell"),
    [
        ("dnd", WIZARD, {"spell": "Fog Cloud"}),
        ("dnd", WIZARD, {"spell": "Fireball"}),
        ("dq", "college=earth, wall of stone 2", {"spell": "wall of stone"}),
        ("dq", "college=fire, ball of fire 1", {"spell": "ball of fire"}),
        ("wod", "kind=mage, arete 3, forces 3, prime 3, quintessence 3", {"spheres": "Fireball"}),
    ],
)
async def test_a_cast_at_empty_ground_is_rolled_and_spares_its_caster(
    server, begin, ann, game, traits, spell
):
    await begin(game, traits, "L30")
    aimed = await ann(f"{game} cast", target="C4", **spell)
    assert aimed.title == "It would catch nobody in sight"
    rolled = []
    server.dice.fallback = lambda sides: rolled.append(sides) or min(sides, 8)
    assert "Aimed at C4" in await ann.click(aimed, "Go ahead")
    assert rolled
    assert {each.name for each in server.sheet("Ada").effects} <= {"Wall of Stone"}


async def test_leaving_a_melee_zone_is_said_to_take_the_action(begin, ann):
    await begin("dq", "ag 15", "C8")
    panel = await ann("map show")
    assert "Leaving this melee zone" in panel
    assert "Leaving a melee zone took its action" in await ann.click(panel, "Back off")


async def test_a_pace_reads_as_a_sum_and_a_run_goes_on(begin, ann):
    await begin("dnd", "str 1, dex 3", "L30")
    assert "Speed 9 yards = Strength 1, Dexterity 3, base 5" in await ann("map show")
    await ann("move", to="C15")
    assert (await ann("map show")).title == "Ada can run 3 more hexes"


async def test_a_run_in_yards_reads_as_a_sum(begin, ann):
    await begin("wod", "dex 4", "L30")
    assert "Run 32 yards = base 20, 3 × Dexterity 12" in await ann("map show")


async def test_the_walk_is_told_before_the_dice(begin, ann):
    await begin("dnd", "str 3, dex 3, brawl 3", "C6")
    struck = await ann("dnd attack", target="Orc")
    assert struck.messages[0].embeds[0].description.startswith("Moves 2 hexes")


async def test_a_forecast_is_fought_on_the_map(begin, gm, monkeypatch):
    monkeypatch.setattr(forecaster, "SECONDS", 0.3)
    await begin("wod", "str 5, dex 5, brawl 5, sta 5", "C3")
    await gm("init effect", name="Asleep", character="Orc", modifier=-10)
    assert (await gm("forecast")).title == "The party wins 100%"
    await gm("map terrain", hexes="A6-L6", kind="wall")
    assert (await gm("forecast")).title == "The party wins 0%"


async def test_a_revealed_wrestler_stays_in_its_foes_hex(begin, gm):
    await begin("dq", "ag 15", "C9")
    await gm("init effect", name="Close combat", character="Orc")
    await gm("init set", character="Orc", hidden=True)
    await gm("init set", character="Orc", hidden=False)
    assert "Orc: C9" in await gm("map show")


async def test_a_misspelt_cast_keeps_its_hex_and_its_comment(server, begin, ann):
    await begin("dnd", WIZARD, "L30")
    aimed = await ann("dnd cast", spell="Fog Clod", target="C4", comment="to hide the door")
    cast = await ann.click(await ann.click(aimed, "Go ahead"), "Yes, cast that")
    assert "casts Fog Cloud" in cast
    assert "to hide the door" in cast
    assert not server.sheet("Ada").effects
