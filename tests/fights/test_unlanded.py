"""`/init end` with hits that nobody has answered."""

import pytest


@pytest.fixture
async def ended(server, goose, gm, ann):
    """The Goose, with Might 5, has jabbed Pip and Tam, and Pip has jabbed the Goose."""
    await gm("init next")
    for target in ("Pip", "Tam"):
        await gm("roll", dice="attack jab", character="Goose", target=target)
    await ann("roll", dice="attack jab", target="Goose")
    return await gm("init end")


def bruises(server):
    return [server.sheet(name).state.bruises for name in ("Pip", "Tam")]


async def test_they_are_named_and_land_once_though_their_dealer_has_gone(server, ended, gm, ann):
    assert "Pip, from Goose\nTam, from Goose\nGoose, from Pip" in ended
    assert bruises(server) == [0, 0]
    await ann.click(ended, "Land them", refusal=True)
    await server.restart()
    [card] = ended.messages
    answers = await server.at_once(*[lambda: gm.actor.click(card, label="Land them")] * 2)
    assert sorted(seen.refused for seen in answers) == [False, True]
    assert bruises(server) == [5, 5]
    await gm("undo")
    assert bruises(server) == [0, 0]


async def test_undoing_the_end_takes_the_offer_back(ended, gm):
    await gm("undo")
    await gm.click(ended, "Land them", refusal=True)


async def test_a_fight_with_nothing_waiting_offers_nothing(goose, gm):
    assert (await gm("init end")).buttons == ["Undo"]


async def test_waiting_damage_is_applied_and_a_hidden_npc_stays_unnamed(server, fight, gm, ann, bob):
    await gm("sheet new", name="Lurker", game="melee", npc=True)
    await gm("init join", character="Lurker", hidden=True, initiative=1)
    await gm("roll", dice="attack jab", character="Lurker", target="Pip")
    await gm("roll", dice="attack jab", character="Pip", target="Lurker")
    await bob("init remove")
    await bob("damage", target="Pip", amount="2")
    ended = await gm("init end")
    landed = await gm.click(ended.public, "Land them")
    assert server.sheet("Pip").state.bruises == 1 + 2
    assert "Lurker" in ended
    assert "Lurker" not in ended.public.text + landed.text
