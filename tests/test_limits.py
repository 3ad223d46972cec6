"""At the product's own limits, every reply fits Discord's. The `server` fixture checks each request."""

import pytest

from bot import limits
from bot.games import GAMES
from tests.example_game import SNOWFIGHT
from tests.oversize import oversize
from tests.random_play import TRAITS, seed_dice
from tests.sheets.files import as_json, attached, parsed


def long(start, length=limits.NAME):
    """It doubles in length when it is escaped, or counted as Discord may."""
    return (f"{start} " + "*🐉" * length)[:length]


HERO, FOE = long("Hero"), long("Foe", limits.NAME - len(" 100"))


@pytest.fixture
def bot_options():
    return {"games": (*GAMES, SNOWFIGHT)}


async def open_menus(person, turn):
    """Whatever else a button does is undone."""
    for label in turn.buttons:
        before = person.server.records()
        if label != "Undo":
            await person.click(person.before_greying(turn), label, refusal=None)
        if person.server.records() != before:
            await person("undo")


async def test_the_check_notices_what_simcord_lets_by(server):
    backend = server.env.backend
    channel = server.env.bot.get_channel(server.channel.id)
    await channel.send("🐉" * 1000)
    assert not list(oversize(backend))
    await channel.send("🐉" * 1001)
    assert len(list(oversize(backend))) == 1
    backend.http_requests.clear()


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.key)
async def test_the_fullest_sheet(server, gm, ann, game):
    seed_dice(server, 1)
    await ann("sheet new", name=HERO, game=game.key, traits=TRAITS[game.key])
    sheet = parsed(attached(server, await ann("sheet export"))) | {
        "name": long("Pack"),
        "money": limits.NUMBER,
        "things": {long(n): limits.NUMBER for n in range(limits.THINGS)},
        "effects": [{"name": long(n), "seconds": 10**7} for n in range(limits.EFFECTS)],
        "free_details": {long(n): long(n, limits.FREE_DETAIL) for n in range(limits.FREE_DETAILS)},
        "description": long("Tall", limits.DESCRIPTION),
    }
    await gm("sheet import", file=as_json(sheet), npc=True)
    pack = server.sheet(sheet["name"])
    assert (len(pack.things), len(pack.effects)) == (limits.THINGS, limits.EFFECTS)
    await gm("sheet show", character=pack.name)
    assert len(await gm.suggestions("gear give", "item", character=pack.name)) == 25
    await gm("sheet describe", character=pack.name)
    await gm("rest", period="downtime", days=7, character=pack.name)
    await gm("init start", game=game.key)
    await gm("init join", character=pack.name, initiative=99)
    await ann("init join")
    await gm("map start")
    await open_menus(gm, await gm("init next"))
    await gm("init show")
    await gm("damage", target=pack.name, amount="99", type=game.health.damage_types[-1], exact=True)
    await gm("init end")
    asked = await gm("gear loot")
    await ann.click(await gm.click(asked, "Allow"), "Take all")
    assert len(server.sheet(HERO).things) == limits.THINGS
    await ann("recap")
    await gm("history", count=50)


async def crowd(server, gm, ann, game, traits):
    """The most combatants, on the largest map. It is the hero's turn."""
    seed_dice(server, 1)
    await ann("sheet new", name=HERO, game=game, traits=traits)
    await gm("init start", game=game)
    await gm("init join", character=HERO, initiative=99)
    await gm("init add", name=FOE, count=limits.COMBATANTS - 1, sheet=HERO)
    await gm("map start", size=f"{limits.MAP_SIDE}x{limits.MAP_SIDE}")
    return await gm("init next")


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.key)
async def test_the_largest_fight(server, gm, ann, game):
    turn = await crowd(server, gm, ann, game.key, TRAITS[game.key])
    assert server.tracker().messages[0].attachments
    await open_menus(ann, turn)
    await gm("init effect", name=long("Cursed"), character=FOE, rounds=999, modifier=-1)
    await gm("init show")
    await gm("map show")
    assert len(await ann.suggestions("move", "to")) == 25
    await gm("init auto")
    assert "Take over" in (await gm("init next")).buttons
    await gm("init end")
    await ann("recap")


async def test_an_area_on_everyone(server, gm, ann):
    brew = f"""[[tricks]]
name = "{long("Blizzard")}"
targets = {limits.POWER_TARGETS}
range = 99
area = 99
steps = [{{ resist = "duck", then = "half" }}, {{ damage = "d4" }}, {{ apply = "Soaked" }}]
"""
    await gm("homebrew import", game="snow", file=("brew.toml", brew.encode()))
    await crowd(server, gm, ann, "snow", "aim 3")
    aimed = await ann("roll", dice="blizzard", target="Z26")
    assert aimed.title.startswith("It would catch 99 foes and ")
    await ann.click(aimed, "Go ahead")
    await gm("history")
    await gm("undo")


async def test_the_longest_notes(gm, ann):
    for number in range(30):
        await gm("note", text=long(number, limits.NOTE), secret=number % 2 == 0)
    for person in (gm, ann):
        assert "Older" in (await person("notes")).buttons
        await open_menus(person, await person("recap"))
    await gm("history", count=50)
