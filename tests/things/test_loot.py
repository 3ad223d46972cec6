"""Taking from the fallen, and that nothing is made or lost on the way."""

import json
import random
import sqlite3
from collections import Counter
from contextlib import closing

import pytest

from tests.harness import Seen
from tests.sheets.files import dump


@pytest.fixture
async def won(server, gm, ann, bob):
    """An orc and its chief, each with an axe and 30 gp, are down, as are a wolf and a hidden spy."""
    server.dice.fallback = lambda _: 2
    await ann("sheet new", name="Ann", game="dnd")
    await bob("sheet new", name="Bob", game="dnd")
    await gm("sheet new", name="Chief", game="dnd", npc=True)
    await gm("money", amount="30", character="Chief")
    await gm("gear add", item="small axe", character="Chief")
    await gm("init start", game="dnd")
    await gm("init add", name="Orc", sheet="Chief")
    await gm("init join", character="Chief")
    await gm("init add", creature="Wolf")
    await gm("init add", name="Spy", gear="rapier", hidden=True)
    await gm("init add", name="Guard", gear="mace")
    await gm("gear carry", item="Ruby", count=3, character="Orc")
    for name in ("Orc", "Chief", "Wolf", "Spy"):
        await gm("damage", target=name, amount="30", type="aggravated")


@pytest.mark.usefixtures("won")
async def test_loot_outlasts_its_fight_and_needs_leave(server, gm, ann, bob):
    await gm("init remove", character="Orc")
    ended = await gm("init end")
    await server.restart()
    asked = await ann.click(ended, "Loot")
    assert "axe" not in asked
    assert "Loot" not in Seen(server.channel.history()).buttons
    await ann.click(asked, "Allow", refusal=True)
    await ann.click(asked, "Look", refusal=True)
    preview = await gm.click(asked, "Look")
    assert preview.private
    assert "Ruby × 3" in preview
    assert server.sheet("Chief").money == 30
    pile = await gm.click(asked, "Allow")
    assert list(pile.options) == ["60 gp", "Ruby × 3", "Small axe"]
    await gm.click(preview, "Allow", refusal=True)
    assert (await bob.click(asked, "Look")).private
    assert "Allowed the looting of Orc and Chief" in await ann("history")
    rest = await ann.choose(pile, "Small axe", "60 gp")
    await ann.choose(ann.before_greying(pile), "Small axe", refusal=True)
    await bob.click(rest, "Take all")
    await ann.click(rest, "Take all", refusal=True)
    sheets = map(server.sheet, ("Ann", "Bob", "Chief"))
    assert [(each.money, each.things, len(each.gear)) for each in sheets] == [
        (60, {}, 1),
        (0, {"Ruby": 3}, 1),
        (0, {}, 0),
    ]
    await ann.refused("gear loot")


@pytest.mark.usefixtures("won")
async def test_the_gm_shapes_the_loot(server, gm, ann):
    await gm("init end")
    pile = await gm.choose(await gm("gear loot"), "Small axe × 2", "Ruby × 3")
    assert list(pile.options) == ["60 gp"]
    assert len(server.sheet("Chief").gear) == 1
    await ann.refused("gear loot", coins=40)
    await ann.click(await gm("gear loot", coins=40), "Money to the party")
    assert (await ann("money", party=True)).title == "100 gp"
    await ann.refused("gear loot")
    await ann.click(await ann("undo"), "Take all")
    assert server.sheet("Ann").money == 100


def everything(server):
    held = Counter()
    for _, _, _, body in server.records():
        record = json.loads(body)
        holder = record["sheet"] if isinstance(record.get("sheet"), dict) else record
        held.update(holder.get("things", {}), money=holder.get("money", 0))
        held.update(item["base"] for item in holder.get("gear", ()))
    return {name: held[name] for name in ("money", "Ruby", "Small axe")}


@pytest.mark.usefixtures("won")
async def test_nothing_is_made_or_lost(server, gm, ann, bob):
    """Whoever trades, clicks again or undoes, in whatever order, and whether or not it is refused."""
    rng, players, done = random.Random(19), {"Ann": ann, "Bob": bob}, Counter()
    await gm("init end")
    cards = [await gm.click(await gm("gear loot"), "Allow")]

    async def attempt(person, command, **options):
        return await person._do(lambda: person.actor.slash(person.channel, command, **options), (), None)

    standing = []
    for _ in range(80):
        (name, player), (other, _) = rng.sample(list(players.items()), 2)
        step = rng.choice(["take", "take", "give", "give", "pay", "pay", "pay", "undo", "gm undo"])
        if step == "take":
            card = player.before_greying(rng.choice(cards[-2:]))
            seen = await player.choose(card, rng.choice(list(card.options)), refusal=None)
            cards += [seen] if seen.options else []
        elif step == "give":
            item, count = rng.choice(["ruby", "small axe"]), rng.randint(1, 2)
            seen = await attempt(player, "gear give", item=item, count=count, target=other)
        elif step == "pay":
            route = rng.choice([{"to": other}, {"to": "party"}, {"to": name, "party": True}])
            seen = await attempt(player, "money", amount=str(rng.randint(1, 25)), **route)
        elif player in standing:
            undoer = standing[-1] if step == "gm undo" else player
            seen = await attempt(gm if step == "gm undo" else player, "undo")
            if not seen.refused:
                del standing[-1 - standing[::-1].index(undoer)]
        else:
            continue
        standing += [player] * ("undo" not in step and not seen.refused)
        done[step] += not seen.refused
        assert everything(server) == {"money": 60, "Ruby": 3, "Small axe": 2}, (step, seen)
    assert all(done.values()), done


async def test_a_gift_since_spent_is_not_undone_by_its_giver(server, ann, bob):
    await ann("sheet new", name="Ann", game="dq")
    await bob("sheet new", name="Bob", game="dq")
    await ann("money", amount="10")
    await ann("money", amount="10", to="Bob")
    await bob("gear buy", item="lantern")
    await ann.refused("undo")


async def test_a_crash_while_saving_moves_nothing(server, ann, caplog):
    await ann("sheet new", name="Ann", game="dq")
    await ann("money", amount="10")
    before = server.records()
    with closing(sqlite3.connect(server.path)) as database:
        database.execute(
            """CREATE TRIGGER crash BEFORE INSERT ON records WHEN new.kind = 'purse'
            BEGIN SELECT RAISE(FAIL, 'the disk went away'); END"""
        )
    await ann.actor.slash(ann.channel, "money", amount="10", to="party")
    assert "the disk went away" in caplog.text
    assert server.records() == before
    caplog.clear()


@pytest.mark.parametrize("through", ["party", "Bob"])
async def test_money_passed_on_is_not_given_back_after_an_erasure(server, gm, ann, bob, through):
    cy = server.person("cy")
    for player, name in ((ann, "Ann"), (bob, "Bob"), (cy, "Cy")):
        await player("sheet new", name=name, game="dq")
    await gm("money", amount="5", party=True)
    await ann("money", amount="100")
    await ann("money", amount="100", to=through)
    await bob("money", amount="100", party=through == "party", to="Cy")
    await cy.click(await cy("data delete"), "Delete my data")
    await ann.refused("undo")


@pytest.mark.usefixtures("won")
async def test_an_erased_gms_fallen_foes_leave_nothing(server, gm):
    await gm.click(await gm("data delete"), "Delete my data")
    assert str(gm.id) not in dump(server)
    assert "Ruby" not in dump(server)


@pytest.mark.usefixtures("won")
async def test_leave_is_only_for_what_the_gm_was_shown(gm):
    preview = await gm("gear loot")
    await gm("damage", target="Guard", amount="30", type="aggravated")
    await gm.click(preview, "Allow", refusal=True)


@pytest.mark.usefixtures("won")
async def test_an_emptied_fight_does_not_hide_an_earlier_one(gm, ann):
    await gm("init end")
    await gm("init start", game="dnd")
    await gm("init join", character="Chief")
    await gm("init end")
    await ann.click(await gm.click(await gm("gear loot"), "Allow"), "Take all")
    assert "Ruby" in await gm("gear loot")
