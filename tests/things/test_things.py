"""Things and money through their commands."""

import pytest

from tests.sheets.files import attached


async def two(ann, bob, game="dq", traits="ps 15, md 15, ag 15, en 15"):
    await ann("sheet new", name="Ann", game=game, traits=traits)
    await bob("sheet new", name="Bob", game=game, traits=traits)


async def test_things_are_counted_and_handed_over(server, ann, bob):
    await two(ann, bob)
    await ann("gear carry", item="Chalk", count=3)
    await ann("gear carry", item=" CHALK ", count=2)
    await ann("gear carry", item="cha", count=-1)
    assert "has 4" in await ann.refused("gear give", item="chalk", target="Bob", count=5)
    await ann.refused("gear carry", item="chalk", count=-5)
    await ann.refused("gear give", item="chalk", target="Ann")
    await bob.refused("gear give", item="chalk", target="Bob", character="Ann")
    await ann("gear give", item="chalk", target="bob", count=4)
    await ann("gear add", item="dagger")
    await ann("gear add", item="dagger")
    await ann.refused("gear give", item="dagger", target="Bob", count=3)
    await ann("gear give", item="dagger", target="Bob")
    giver, receiver = server.sheet("Ann"), server.sheet("Bob")
    assert (giver.things, receiver.things) == ({}, {"Chalk": 4})
    assert [item.place for item in (*giver.gear, *receiver.gear)] == ["main hand", None]
    await bob("gear remove", item="chalk")
    assert server.sheet("Bob").things == {}


async def test_purses(server, gm, ann, bob):
    await two(ann, bob)
    for typed, now in (("1,200 sp", 1200), ("−200", 1000), ("+ 5", 1005)):
        await ann("money", amount=typed)
        assert server.sheet("Ann").money == now
    for typed in ("1.5", "20 gp", "lots", "-2000", "+999999", "1,20"):
        await ann.refused("money", amount=typed)
    await ann.refused("money", amount="-5", to="Bob")
    await ann("money", amount="105", to="Party")
    await bob.refused("money", amount="106", party=True, to="Bob")
    await server.person("eve").refused("money", amount="0", party=True)
    await bob("money", amount="100", party=True, to="Bob")
    assert (server.sheet("Ann").money, server.sheet("Bob").money) == (900, 100)
    assert (await gm("money", party=True)).title == "5 sp"


async def test_dragonquest_charges_the_chart(server, ann, bob):
    await two(ann, bob)
    await ann("money", amount="17000")
    await ann("gear buy", item="chain")
    await ann("gear improve", item="chain mail")
    assert server.sheet("Ann").money == 17_000 - 320 - 640
    await ann.refused("gear improve", item="improved chain")
    await ann("gear buy", item="improved articulated plate")
    assert server.sheet("Ann").money == 16_040 - 15_960
    assert "Put away" in await ann("gear buy", item="hardened leather")
    assert "160 sp" in await ann.refused("gear improve", item="hardened")
    assert "no listed price" in await ann.refused("gear buy", item="broadsword")
    await ann("money", amount="50")
    await ann("gear buy", item="dagger", count=2, price=10)
    await ann("gear buy", item="rope", count=3)
    await ann("gear buy", item="Ale", price=1)
    sheet = server.sheet("Ann")
    assert (sheet.money, sheet.things, len(sheet.gear)) == (14, {"Rope": 3, "Ale": 1}, 5)


@pytest.mark.parametrize(
    ("game", "wealth", "within", "beyond", "powered"),
    [
        ("dnd", "treasure 1", "light armour", "medium armour", "healing potion"),
        ("wod", "resources 1", "rifle", "assault rifle", "healing charm"),
    ],
)
async def test_wealth_is_checked_and_not_spent(server, ann, game, wealth, within, beyond, powered):
    await ann("sheet new", name="Ann", game=game, traits=wealth)
    await ann("gear buy", item=within)
    await ann("gear buy", item="rope")
    assert f"{wealth.split()[0].title()} 2" in await ann.refused("gear buy", item=beyond)
    await ann.refused("gear buy", item=powered)
    await ann.refused("gear improve", item=within)
    sheet = server.sheet("Ann")
    assert ([item.base.lower() for item in sheet.gear], sheet.things) == ([within], {"Rope": 1})


@pytest.mark.parametrize(
    ("game", "potion", "type_", "rolls", "still_hurt"),
    [
        ("dq", "Waking draught", "fatigue", [3], lambda state: 20 - state.fatigue),
        ("dnd", "Healing potion", "lethal", [], lambda state: state.lethal),
        ("wod", "Healing charm", "lethal", [], lambda state: state.lethal - 1),
    ],
)
async def test_a_potion_takes_the_turn_and_is_used_up(
    server, gm, ann, game, potion, type_, rolls, still_hurt
):
    await ann("sheet new", name="Ann", game=game, traits="en 15, ag 15" if game == "dq" else "stamina 2")
    await ann("gear carry", item=potion, count=2)
    server.dice.fallback = lambda _: 2
    await gm("damage", target="Ann", amount="4", type=type_)
    await gm("init start", game=game)
    await ann("init join")
    await gm("init add", name="Thug", initiative=-5)
    menu = await ann.click(await gm("init next"), "Things")
    targets = await ann.choose(menu, potion)
    used = await ann.choose(targets, next(label for label in targets.options if "Ann" in label), rolls=rolls)
    assert "Thug's turn" in used
    sheet = server.sheet("Ann")
    assert (sheet.things, still_hurt(sheet.state)) == ({potion: 1}, 1)


async def test_homebrew_adds_a_power_and_a_price(server, gm, ann, bob):
    tables = """things = [
        { name = "Bomb", price = 7, steps = [{ damage = 2, exact = true }] },
        { name = "Broadsword", price = 50 },
    ]"""
    await gm("homebrew import", file=("brew.toml", tables.encode()), game="dq")
    await two(ann, bob)
    await ann("money", amount="57")
    await ann("gear buy", item="broadsword")
    await ann("gear buy", item="bomb")
    await ann.refused("gear use", item="bomb")
    await bob.click(await ann("gear use", item="bomb", target="Bob"), "Apply")
    await ann.refused("gear use", item="bomb", target="Bob")
    sheet = server.sheet("Ann")
    assert (sheet.money, sheet.things, sheet.gear[0].base) == (0, {}, "Broadsword")
    assert server.sheet("Bob").state.fatigue == 20 - 2


async def test_the_switch_leaves_no_way_round(server, gm, ann):
    await ann("sheet new", name="Mule", game="dnd")
    await ann("money", amount="500")
    await ann("gear carry", item="rope")
    await ann("gear add", item="sword")
    await ann("gear add", item="Doom", stats="dice 20")
    await ann("sheet new", name="Ann", game="dnd")
    await gm("sheet approve", character="Ann")
    await ann.refused("gear give", item="doom", target="Ann", character="Mule")
    await ann("gear add", item="knife")
    await gm("settings rule", game="dnd", name="buy-gear", value="on")
    for command, options in (
        ("gear add", {"item": "sword"}),
        ("gear carry", {"item": "healing potion"}),
        ("gear buy", {"item": "healing potion", "price": 0}),
        ("money", {"amount": "+1"}),
        ("money", {"amount": "1"}),
        ("money", {"amount": "1", "party": True}),
        ("money", {"amount": "1", "character": "Mule", "to": "Ann"}),
        ("money", {"amount": "1", "character": "Mule", "to": "party"}),
        ("gear give", {"item": "rope", "character": "Mule", "target": "Ann"}),
        ("gear give", {"item": "sword", "character": "Mule", "target": "Ann"}),
    ):
        assert "buy-gear" in await ann.refused(command, **options)
    assert "approved" in await ann.refused("sheet set", traits="gear: sword")
    assert "approved" in await ann.refused(
        "sheet import", file=("Ann.txt", b"strength 2\ngear: sword"), game="dnd"
    )
    # With no GM named, anyone can run a fight against a foe of their own.
    server.dice.fallback = lambda _: 2
    await ann("init start", game="dnd")
    await ann("init add", name="Piñata", sheet="Mule")
    await ann("damage", target="Piñata", amount="30", type="aggravated")
    pile = await ann.click(await ann("gear loot"), "Allow")
    assert "buy-gear" in await ann.click(pile, "Take all", refusal=True)
    await gm("money", amount="60", character="Ann")
    await ann("gear buy", item="healing potion")
    assert server.sheet("Ann").money == 10


async def test_an_npcs_belongings_stay_secret(server, gm, ann):
    await ann("sheet new", name="Ann", game="dnd")
    await gm("sheet new", name="Lich", game="dnd", npc=True)
    assert (await gm("money", amount="777", character="Lich")).private
    assert (await gm("gear carry", item="Phylactery", count=2, character="Lich")).private
    await ann.refused("money", character="Lich")
    await ann("money", amount="5")
    assert "There is no" in await ann.refused("money", amount="1", to="Lich")
    assert "Phylactery" not in await ann.suggestions("gear give", "item", character="Lich")
    paid = await gm("money", amount="7", character="Lich", to="Ann")
    assert paid.messages[0].flags.ephemeral
    assert "Someone pays Ann" in paid.public
    assert not any(secret in paid.public for secret in ("Lich", "770"))


async def test_they_travel_with_the_sheet(server, ann):
    await ann("sheet new", name="Ann", game="wod")
    await ann("money", amount="$40")
    await ann("gear carry", item="first aid kit", count=2)
    exported = attached(server, await ann("sheet export"))
    await ann("sheet import", file=exported, name="Twin")
    assert (server.sheet("Twin").money, server.sheet("Twin").things) == (40, {"First aid kit": 2})
    shown = await ann("sheet show")
    assert "40 dollars" in shown
    assert "First aid kit × 2" in shown
