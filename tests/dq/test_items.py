"""Ember's ten-hour ritual at rank 2 has a chance of 15 + 6 + 30 = 51."""

import pytest

from tests.dq.table import learn, make, pools


@pytest.fixture
async def ember(ann, bob):
    await make(ann, "Ember", "college=fire, investment 2")
    await make(bob, "Bo", "ma 5")


@pytest.fixture
def invest(ann):
    async def invest(item):
        return await ann("dq item invest", item=item, spell="light", rolls=[51])

    return invest


def made(server):
    return [item.name for item in server.sheet("Ember").state.made]


async def test_only_a_successful_ritual_on_something_precious_makes_an_item(server, ember, ann, bob, invest):
    for item in ("iron ring", "marigold"):
        assert "precious" in await ann.refused("dq item invest", item=item, spell="light")
    assert "adept" in await bob.refused("dq item invest", item="ruby", spell="light")
    await ann("dq item invest", item="ring", material="Silver", spell="light", hours=2, rolls=[28])
    assert made(server) == []
    await invest("gold ring")
    [ring] = server.sheet("Ember").state.made
    assert (ring.spell, ring.chance, ring.charges) == ("Light", 50, 2)
    assert "name of its own" in await ann.refused("dq item invest", item="Gold Ring", spell="light")


async def test_given_and_lost_items_count_until_used_up_or_destroyed(server, ember, gm, ann, bob, invest):
    await invest("gold ring")
    await invest("ruby")
    await ann("dq item give", item="gold ring", target="Bo")
    await ann("dq item lose", item="ruby")
    assert "in existence" in await ann.refused("dq item invest", item="opal", spell="light")
    assert "other hands" in await ann.refused("dq item use", item="gold ring")
    await ann.refused("dq item destroy", item="ruby")
    await bob("dq item use", item="gold", rolls=[50 + 30])
    assert server.sheet("Ember").state.made[0].charges == 1
    listed = await ann("dq item list")
    assert (listed.private, "gold ring" in listed) == (True, True)
    await bob("dq item use", item="gold", rolls=[50 + 31, 1])
    assert made(server) == ["ruby"]
    await gm("undo")
    assert made(server) == ["gold ring", "ruby"]
    for item in ("ruby", "gold ring"):
        await gm("dq item destroy", item=item, character="Ember")
    assert made(server) == server.sheet("Bo").state.carried == []


async def test_nobody_carries_more_than_a_third_of_their_ma(ember, ann, invest):
    await invest("ruby")
    await invest("opal")
    await ann("dq item give", item="ruby", target="Bo")
    assert "which is 1" in await ann.refused("dq item give", item="opal", target="Bo")
    await ann("sheet set", traits="investment 5, ma 5")
    assert "third" in await ann.refused("dq item invest", item="pearl", spell="light")


async def test_an_item_passed_on_lost_found_and_returned(server, ember, gm, ann, bob, invest):
    await make(gm, "Cy")
    await invest("ruby")
    await ann("dq item give", item="ruby", target="Bo")
    await bob("dq item give", item="ruby", target="Cy")
    await gm("dq item lose", item="ruby", character="Cy")
    assert "GM" in await ann.refused("dq item give", item="ruby", target="Ember")
    await gm("dq item give", item="ruby", character="Ember", target="Bo")
    await bob("dq item give", item="ruby", target="Ember")
    assert [len(server.sheet(name).state.carried) for name in ("Ember", "Bo", "Cy")] == [1, 0, 0]


async def test_an_item_outlasts_its_makers_sheet(server, ember, ann, bob, invest):
    await invest("ruby")
    await ann("dq item give", item="ruby", target="Bo")
    await ann("sheet delete", character="Ember")
    await bob("dq item use", item="ruby", rolls=[50, 6])
    assert server.sheet("Bo").state.carried[0].charges == 1


async def test_a_storage_device_is_made_drawn_on_and_destroyed(server, ember, ann):
    assert "Fatigue Storage" in await ann.refused("dq item store", item="staff")
    assert "rank 8" in await ann.refused("xp spend", trait="Fatigue Storage")
    await ann("sheet set", traits="investment 8")
    await learn(ann, "Fatigue Storage")
    assert "wooden" in await ann.refused("dq item store", item="iron rod")
    await ann("dq item store", item="staff", rolls=[69])
    assert server.sheet("Ember").state.devices[0].fatigue == 18
    assert "18 FT in storage" in await ann.refused("dq cast", spell="light", from_storage=19)
    await ann("dq cast", spell="light", from_storage=8, rolls=[50, 6])
    assert pools(server, "Ember") == (19, 15)

    await ann("adjust", resource="ft", amount="0")
    await ann("dq cast", spell="light", from_storage=2, rolls=[50, 6])
    await ann("adjust", resource="ft", amount="3")
    await ann("gear add", item="chain mail")
    await ann("dq item destroy", item="staff")
    assert pools(server, "Ember") == (0, 10)


async def test_an_imported_copy_keeps_its_items_but_not_their_link(server, ember, ann, bob, invest):
    await invest("ruby")
    await ann("dq item give", item="ruby", target="Bo")
    [export] = (await bob("sheet export")).messages[0].attachments
    content = await export.read()
    await bob("sheet import", file=("bo.json", content), name="Twin")
    assert server.sheet("Twin").model_dump(exclude={"name"}) == server.sheet("Bo").model_dump(
        exclude={"name"}
    )
    await bob("dq item destroy", item="ruby", character="Twin")
    assert made(server) == ["ruby"]

    muddled = content.replace(b'"lost": false', b'"lost": true')
    assert "contradicts" in await bob.refused("sheet import", file=("bo.json", muddled), name="Third")
