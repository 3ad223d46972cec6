"""Things and money through their commands."""

import sqlite3
from contextlib import closing

import pytest

from bot.rules.facts import stored
from tests.sheets.files import attached, dump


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
    await ann("gear add", item="daggers")
    await ann("gear add", item="dagger")
    await ann.refused("gear give", item="dagger", target="Bob", count=3)
    await ann("gear give", item="dagger", target="Bob")
    giver, receiver = server.sheet("Ann"), server.sheet("Bob")
    assert (giver.things, receiver.things) == ({}, {"Chalk": 4})
    assert [item.place for item in (*giver.gear, *receiver.gear)] == ["main hand", None]
    assert (await bob("gear remove", item="chalk")).title == "Removed Chalk × 4"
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
    assert (await ann("money", amount="5", to="the party")).title == "Paid 5 sp to the party's purse"
    assert "purse holds 10 sp" in await gm("party show")
    assert "character:Bob" in await gm.refused("money", amount="100", to="Bob")
    for member in (ann, bob):
        await member("party remove")
    assert (await gm("money", party=True)).title == "10 sp"


async def test_dragonquest_charges_the_chart(server, ann, bob):
    await two(ann, bob)
    await ann("money", amount="17000")
    await ann("gear buy", item="chain")
    await ann("gear improve", item="chain mail")
    assert server.sheet("Ann").money == 17_000 - 320 - 640
    assert "already" in await ann.refused("gear improve", item="improved chain")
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


async def test_a_channels_gm_cannot_stock_her_own_sheet_from_elsewhere(server, gm, ann):
    await ann("sheet new", name="Ann", game="dnd")
    await gm("sheet approve", character="Ann")
    await gm("settings rule", game="dnd", name="buy-gear", value="on")
    channel = server.guild.create_text_channel("hers")
    await gm.at(channel)("settings gm", who=ann.actor, scope="channel")
    hosting = ann.at(channel)
    await hosting("party add", character="Ann")
    await hosting("money", amount="1000", party=True)
    assert "buy-gear" in await hosting.refused("money", amount="1000", party=True, to="Ann")
    assert "buy-gear" in await hosting.click(await hosting("gear loot", coins=5), "Take all", refusal=True)
    await hosting("sheet new", name="Mule", game="dnd")
    await hosting("money", amount="5", character="Mule")
    await hosting("sheet approve", character="Mule")
    assert "buy-gear" in await ann.refused("money", amount="5", character="Mule", to="Ann")


async def test_a_players_price_waits_for_a_gm(server, gm, ann, bob):
    await two(ann, bob)
    await ann("money", amount="100")
    await gm("sheet approve", character="Ann")
    await gm("settings rule", game="dq", name="buy-gear", value="on")
    await ann.refused("gear buy", item="dagger", price=101)
    replaced = await ann("gear buy", item="dagger", price=1)
    offer = await ann("gear buy", item="2 daggers", price=10)
    assert (offer.title, server.sheet("Ann").gear) == ("Offers 20 sp for Dagger × 2", [])
    await gm.click(replaced, "Allow", refusal=True)
    await ann.click(offer, "Allow", refusal=True)
    await bob.click(offer, "Decline", refusal=True)
    await gm.click(offer, "Allow")
    await gm.click(gm.before_greying(offer), "Allow", refusal=True)
    assert (server.sheet("Ann").money, len(server.sheet("Ann").gear)) == (80, 2)
    await gm.click(await gm("undo"), "Decline")
    assert (server.sheet("Ann").money, server.sheet("Ann").gear) == (100, [])
    await ann("gear buy", item="Pet toad", price=1)
    await ann.click(await ann("data delete"), "Delete my data")
    assert "toad" not in dump(server)


async def test_only_a_gms_price_overrides_treasure(server, gm, ann):
    await ann("sheet new", name="Ann", game="dnd")
    await ann("money", amount="100")
    await gm("sheet approve", character="Ann")
    assert "Treasure 0" not in await ann("gear buy", item="sword")
    offer = await ann("gear buy", item="heavy armour", price=90)
    assert len(server.sheet("Ann").gear) == 1
    await gm.click(offer, "Allow")
    sheet = server.sheet("Ann")
    assert (sheet.money, sheet.gear[1].base, sheet.traits.get("treasure")) == (10, "Heavy armour", None)


async def test_improved_armour_is_plain_for_another_wearer(server, ann, bob):
    await two(ann, bob)
    await ann("gear add", item="improved chain mail")
    await bob("gear add", item="chain mail")
    assert "another wearer" in await ann("gear give", item="improved chain mail", target="Bob")
    own, given = server.sheet("Bob").gear
    assert (given.base, given.stats) == (own.base, own.stats)
    await ann("gear add", item="small round")
    assert (await ann("gear give", item="shield", target="Bob")).title == "Gave Small round shield to Bob"


async def test_what_people_type_finds_the_right_thing(server, ann, bob):
    await two(ann, bob)
    await ann("money", amount="1000")
    await ann("gear add", item="rope")
    await ann("gear carry", item="Ropes.")
    await ann("gear carry", item="20 arrows")
    await ann("gear carry", item="arrow", count=-1)
    await ann("gear buy", item="healing potions", count=2)
    await ann("gear give", item="potion", target="Bob")
    await ann("gear buy", item="chain", price=5)
    await ann("gear buy", item="leather armour", price=5)
    sheet = server.sheet("Ann")
    assert sheet.things == {"Rope": 2, "arrows": 19, "Healing potion": 1, "chain": 1}
    assert ([item.base for item in sheet.gear], sheet.money) == (["Leather"], 590)
    assert "/gear add" in await ann("gear carry", item="dagger")
    assert "/gear carry" in await ann.refused("gear add", item="chalk")
    assert "/gear carry" in await ann.refused("sheet set", traits="gear: rope")
    assert "/money" in await ann.refused("gear carry", item="50 sp")
    assert "/money" in await ann.refused("sheet set", traits="money 500")
    for topic in ("gear", "potions", "inventory", "shop"):
        assert (await ann("help", topic=topic)).title == "Things and money"


async def test_a_potion_is_not_wasted(server, gm, ann, bob):
    await two(ann, bob, "dnd", "stamina 2")
    await bob("gear carry", item="potions of healing")
    assert "nothing" in await bob.refused("gear use", item="potion")
    server.dice.fallback = lambda _: 2
    await gm("damage", target="Ann", amount="30", type="aggravated")
    assert "dead" in await bob.refused("gear use", item="potion", target="Ann")
    assert "dead" in await ann.refused("gear buy", item="sword")
    assert "dead" in await ann.click(await gm("gear loot", coins=5), "Take all", refusal=True)
    # A fight's starter needn't be a GM to take one back.
    await gm("damage", target="Bob", amount="2", type="lethal")
    await ann("init start", game="dnd")
    await bob("init join")
    await ann.click(await bob("gear use", item="potion"), "Undo")
    assert (server.sheet("Bob").things, server.sheet("Bob").state.lethal) == ({"Healing potion": 1}, 2)


async def test_only_what_a_gm_gives_is_granted(server, gm, ann):
    await ann("sheet new", name="Ann", game="dnd")
    await gm("sheet new", name="Smith", game="dnd", npc=True)
    await gm("money", amount="9", character="Smith")
    await ann("money", amount="+1")
    await gm("money", amount="+2", character="Ann")
    await gm("money", amount="3", character="Smith", to="Ann")
    await gm("money", amount="-1", character="Ann")
    with closing(sqlite3.connect(server.path)) as database:
        rows = database.execute("SELECT facts FROM journal WHERE facts LIKE '%\"lot\"%'").fetchall()
    facts = [fact for (row,) in rows for fact in stored.loads(row)]
    assert sorted(fact.lot.count for fact in facts if fact.granted) == [2, 3]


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
    assert "Someone\nPaid 7 gp to Ann" in paid.public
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
