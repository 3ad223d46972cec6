"""Several targets who each have an answer to give, on one card."""

import pytest

from tests.harness import Seen

CAST = [8, 8, 2]
"""Arete 3. The second target costs a success, which leaves a strength of 1: 4 dice, less 1 for Stamina."""
ONE, TWO = [8, 2, 2], [8, 8, 2]


@pytest.fixture
async def turn(gm, ann, bob):
    await ann("sheet new", name="Ada", game="wod", traits="kind=mage, arete 3, forces 3, prime 2")
    await bob("sheet new", name="Ben", game="wod", traits="dex 2, sta 2, dodge 1, dodge.ducking")
    await gm("init start", game="wod")
    await gm("init join", character="Ada", initiative=9)
    await gm("init join", character="Ben", initiative=1)
    await gm("init add", name="Thug", initiative=5)
    return await gm("init next")


@pytest.fixture
async def blast(turn, ann):
    targets = await ann.choose(await ann.click(turn, "Cast"), "Fireball (Forces 3, Prime 2)")
    await ann.choose(targets, "Thug · Unhurt", "Ben · Unhurt", rolls=CAST)
    return turn


def wounds(server):
    return [server.sheet(name).state.marked for name in ("Thug", "Ben")]


async def test_each_answers_in_its_own_part_and_then_the_turn_passes(server, blast, gm, bob):
    await bob.click(blast, "Thug: Take it", refusal=True)
    await bob.click(blast, "Ben: Take it", rolls=ONE)
    assert ("Ben may defend" in blast, "Thug may defend" in blast) == (False, True)
    await server.restart()
    await gm.click(blast, "Thug: Take it", rolls=TWO)
    assert ("Thug: Hit: 2 lethal" in blast, "Ben: Hit: 1 lethal" in blast) == (True, True)
    cards = [each for each in server.channel.history() if each.embeds][-2:]
    assert (cards[0].id, Seen(cards[1:]).title) == (blast.messages[0].id, "Thug's turn")
    assert wounds(server) == [2, 1]


async def test_a_further_question_still_says_whose_it_is(blast, bob):
    await bob.click(blast, "Ben: Dodge with…")
    assert {"Ben: Dodge with Willpower", "Thug: Take it"} <= set(blast.buttons)
    await bob.click(blast, "Ben: Dodge with Willpower", rolls=[2, 2, 2])
    assert "Ben: Dodged" in blast


async def test_taking_back_one_answer_leaves_the_others_a_way_to_answer(server, blast, gm, bob):
    await bob.click(blast, "Ben: Take it", rolls=ONE)
    asked = {Seen([each]).title: Seen([each]) for each in (await bob("undo")).messages}
    await gm.click(asked["Waiting for Thug"], "Take it", rolls=TWO)
    await bob.click(asked["Waiting for Ben"], "Take it", rolls=TWO)
    assert wounds(server) == [2, 2]


async def test_the_cast_and_all_its_answers_are_undone_as_one(server, blast, gm, ann, bob):
    await bob.click(blast, "Ben: Take it", rolls=ONE)
    await gm.click(blast, "Thug: Take it", rolls=TWO)
    await ann.click(blast, "Undo")
    assert (wounds(server), "Waiting" in server.tracker()) == ([0, 0], False)


async def test_a_hidden_target_is_asked_out_of_sight(turn, gm):
    await gm("init add", name="Lurker", initiative=3, hidden=True)
    cast = await gm("wod cast", character="Ada", spheres="fireball", target="Ben, Lurker", rolls=CAST)
    assert "Waiting for Lurker" in cast
    assert "Lurker" not in repr(cast.public)


async def test_those_who_must_apply_do_so_on_one_card(server, gm, ann, bob):
    for name in ("Ben", "Bea"):
        await bob("sheet new", name=name, game="wod")
    card = await ann("damage", target="Ben, Bea", amount="2", exact=True)
    await bob.click(card, "Ben: Apply")
    await bob.click(card, "Bea: Decline")
    assert ("Ben: 2 lethal" in card, "Bea: Declined" in card, card.buttons) == (True, True, ["Undo"])
