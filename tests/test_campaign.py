"""A short campaign of each game, from a new sheet to another server. Every die is scripted."""

from bot.rules.rulebook import read_data
from tests.sheets.files import attached, elsewhere, parsed
from tests.wod.table import dice


async def create(gm, ann, game, name):
    [sample] = [each for each in read_data(game, "samples.toml")["characters"] if each["name"] == name]
    await ann("sheet new", name=name, game=game, traits=sample["traits"])
    assert (await ann("sheet check")).title.startswith("Legal")
    await gm("sheet approve", character=name)


async def ambush(gm, ann, game, hero, traits, weapon):
    """A prepared bandit with 30 coins and a ruby stands face to face with the hero, and goes first."""
    await gm("sheet new", name="Outlaw", game=game, traits=traits, npc=True)
    await gm("gear add", item=weapon, character="Outlaw")
    await gm("gear carry", item="Ruby", character="Outlaw")
    await gm("money", amount="30", character="Outlaw")
    await gm("encounter add", encounter="The ford", sheet="Outlaw", name="Bandit")
    initiative = [] if game == "dq" else [1]
    await gm("encounter start", encounter="The ford", rolls=initiative)
    await gm("init set", character="Bandit", initiative=50)
    await ann("init join", rolls=initiative)
    await gm("map start", size="8x8")
    await gm("map place", character="Bandit", hex="D4", facing="s")
    await gm("map place", character=hero, hex="D5", facing="n")
    assert (await gm("init next")).title == "Bandit's turn"


async def loot(server, gm, ann, hero, weapon):
    asked = await ann.click(await gm("init end"), "Loot")
    await ann.click(await gm.click(asked, "Allow"), "Take all")
    await ann("money", amount="10", to="party")
    sheet = server.sheet(hero)
    assert (sheet.money, sheet.things, [item.base for item in sheet.gear]) == (20, {"Ruby": 1}, [weapon])


async def remember_and_move(server, gm, ann, hero, xp):
    await ann("note", text="The ferryman owes us.")
    await gm("note", text="The ferryman is the Duke.", secret=True)
    recap = await ann("recap")
    for told in ("Won a fight against Bandit", "Ruby", "7 days of downtime", f"{xp:,} to {hero}", "owes us"):
        assert told in recap.public
    assert "Duke" not in recap

    file, far = attached(server, await gm("data export", scope="server")), elsewhere(server)
    await far("data import", file=file)
    for name in (hero, "Outlaw"):
        here, there = [attached(server, await each("sheet export", character=name)) for each in (gm, far)]
        assert parsed(there) == parsed(here)
    await far("party add", character=hero)
    assert (await far("money", party=True)).title == (await gm("money", party=True)).title
    assert (await far("notes")).text == (await gm("notes")).text
    again = attached(server, await far("data export", scope="server"))
    assert parsed(again)["encounters"] == parsed(file)["encounters"] != []


async def test_world_of_darkness(server, gm, ann):
    """Selena has Stamina 3, Wits 2, Arete 3 and Forces 3."""
    await create(gm, ann, "wod", "Selena")
    await ambush(gm, ann, "wod", "Selena", "str 3, dex 2, sta 2, melee 2", "Knife")
    stab = await gm("wod attack", character="Bandit", target="Selena", rolls=dice(2 + 2, 2))
    # Strength, the knife and a spare success, less half her Stamina.
    await ann.click(stab, "Take it", rolls=dice(3 + 1 + 1 - 1, 3))
    bolt = {"spheres": "forces 3", "effect": "damage", "vulgarity": "vulgar"}
    # He has no action left to dodge with. Two dice a success and two for Forces, less half his Stamina.
    cast = await ann("wod cast", target="Bandit", rolls=dice(3, 3) + dice(2 * 3 + 2 - 1, 7), **bolt)
    assert "Bandit: Incapacitated" in cast
    await loot(server, gm, ann, "Selena", "Knife")
    before = server.sheet("Selena").state
    await gm("rest", period="downtime", days=7, party=True)
    after = server.sheet("Selena").state
    # The third level takes a week, as does a point of Paradox.
    assert [(each.lethal, each.paradox) for each in (before, after)] == [(3, 3), (2, 2)]
    await gm("xp award", amount=15, party=True)
    await ann("xp spend", trait="wits")
    assert (server.sheet("Selena").traits["wits"], server.sheet("Selena").xp) == (3, 15 - 3 * 4)
    await remember_and_move(server, gm, ann, "Selena", 15)


async def test_the_crossover(server, gm, ann):
    """Ysolde has Defense 3, Athletics 1, and a Willpower of 6 with 2 more as a wizard."""
    await create(gm, ann, "dnd", "Ysolde")
    await ambush(gm, ann, "dnd", "Ysolde", "str 3, sta 1, weaponry 3", "Dagger")
    await gm("dnd attack", character="Bandit", target="Ysolde", rolls=dice(3 + 3 + 1 - 3, 4))
    cast = await ann("dnd cast", spell="Magic Missile", target="Bandit", rolls=dice(8, 6))
    assert "Bandit: Dying" in cast
    await loot(server, gm, ann, "Ysolde", "Dagger")
    before = server.sheet("Ysolde").state
    await gm("rest", period="downtime", days=7, party=True)
    after = server.sheet("Ysolde").state
    # A lethal wound takes two days.
    assert [(each.lethal, each.spells) for each in (before, after)] == [(4, ["Magic Missile"]), (1, [])]
    await gm("xp award", amount=10, party=True)
    await ann("xp spend", trait="athletics")
    assert (server.sheet("Ysolde").traits["athletics"], server.sheet("Ysolde").xp) == (2, 10 - 2 * 3)
    await remember_and_move(server, gm, ann, "Ysolde", 10)


async def test_dragonquest(server, gm, ann):
    """Corvane has AG 15, EN 15, FT 20, MA 21 and Bolt of Fire at rank 3."""
    await create(gm, ann, "dq", "Corvane")
    await ambush(gm, ann, "dq", "Corvane", "ps 15, md 15, ag 15, en 10, wp 10, broadsword 0", "Broadsword")
    # The chance is 55 + MD 15 − AG 15, so a 5 goes to EN without being grievous. The damage is D10 + 4.
    await gm("dq attack", character="Bandit", target="Corvane", rolls=[5, 1])
    await gm("damage", target="Bandit", amount="20", type="fatigue", exact=True)
    # The chance is 40 + 6 + 9, so a 5 doubles D10 − 5 + 3. A 60 doesn't resist.
    cast = await ann("dq cast", spell="Bolt of Fire", target="Bandit", rolls=[5, 60, 7])
    assert "Bandit: Dead" in cast
    await loot(server, gm, ann, "Corvane", "Broadsword")
    before = server.sheet("Corvane")
    week = await gm("rest", period="downtime", days=7, party=True)
    # EN returns at 1 in three days.
    states = before.state, server.sheet("Corvane").state
    assert [(each.fatigue, each.endurance) for each in states] == [(18, 10), (20, 12)]
    await gm.click(week, "Award daily XP (GM)")
    await gm("xp award", outcome="success", party=True)
    await ann("xp spend", trait="Bolt of Fire")
    assert server.sheet("Corvane").xp == before.xp + 7 * 15 + 2 * 600 - 4 * 200
    await remember_and_move(server, gm, ann, "Corvane", 1305)
