"""One card for an exchange, buttons that stay put, and undo when the mistake is noticed."""

import pytest

from tests.harness import Seen, components

HIT, MISS = [8, 8, 2, 2], [2] * 4
"""Dexterity 2 and Brawl 2. A hit has one success to spare, so 3 dice of damage less 2 for Stamina."""


@pytest.fixture
async def turn(gm, ann, bob):
    """Ada's, then the Thug's, then Ben's."""
    for player, name in ((ann, "Ada"), (bob, "Ben")):
        await player("sheet new", name=name, game="wod", traits="str 2, dex 2, sta 2, brawl 2")
    await gm("init start", game="wod")
    await gm("init join", character="Ada", initiative=9)
    await gm("init join", character="Ben", initiative=1)
    await gm("init add", name="Thug", traits="brawl 2", initiative=5)
    return await gm("init next")


def posted(server):
    return [message.id for message in server.channel.history()]


def places(seen):
    return [each.get("label") for each in components(seen.messages[0])]


def wounds(server, name):
    return server.sheet(name).state.marked


async def strike(ann, gm, turn):
    """Ada hits the Thug for one level. Returns that card, and the Thug's turn."""
    landed = await gm.click(await ann.click(turn, "Attack", rolls=HIT), "Take it", rolls=[8])
    return Seen(landed.messages[:1]), Seen(landed.messages[1:])


async def test_the_turns_card_becomes_the_attack_and_then_the_damage(server, turn, gm, ann):
    before, first_places = posted(server), places(turn)
    swing = await ann.click(turn, "Attack", rolls=HIT)
    assert (posted(server)[:-1], swing.messages[0].id) == (before, turn.messages[0].id)
    assert "For Thug: Dodge" in swing
    second_places = places(swing)
    landed = await gm.click(swing, "Take it", rolls=[8])
    card, following = Seen(landed.messages[:1]), Seen(landed.messages[1:])
    assert posted(server) == [*before, following.messages[0].id]
    assert ("Ada attacks Thug (Punch)" in card, "8 8 2 2" in card, "For Thug" in card) == (True, True, False)
    assert (following.title, card.buttons) == ("Thug's turn", ["Undo"])
    assert places(card) == second_places
    assert second_places[: len(first_places)] == first_places


async def test_a_typed_attack_goes_on_in_its_card_and_never_passes_the_turn(server, turn, gm, ann):
    swing = await ann("wod attack", target="Thug", rolls=HIT)
    before = posted(server)
    await gm.click(swing, "Take it", rolls=[8])
    assert (posted(server), wounds(server, "Thug")) == (before, 1)
    assert "▶ 9 Ada" in server.tracker()


async def test_a_target_is_chosen_on_the_card_and_its_player_is_called_until_they_answer(
    server, turn, gm, ann, bob
):
    thugs_turn = Seen((await ann.click(turn, "Attack", rolls=MISS)).messages[1:])
    before = posted(server)
    swing = await gm.choose(await gm.click(thugs_turn, "Attack"), "Ben · Unhurt", rolls=HIT)
    assert swing.messages[0].id == thugs_turn.messages[0].id
    assert server.channel.history()[-1].content == f"<@{bob.id}>"
    await bob.click(swing, "Take it", rolls=[8])
    assert posted(server)[:-1] == before


async def test_the_buttons_of_a_past_turn_are_greyed_out(turn, gm):
    await gm("init next")
    assert turn.buttons == []
    assert "End turn" in places(turn)


async def test_an_unanswered_hit_lands_before_its_target_acts(server, turn, gm, ann):
    swing = await ann.click(turn, "Attack", rolls=HIT)
    await ann.click(swing, "End turn")
    # The wound is too slight to cost a die.
    await gm("wod attack", target="Ben", rolls=[8, *MISS])
    assert wounds(server, "Thug") == 1
    assert "Take it" not in swing.buttons


async def test_that_hit_is_undone_with_the_move_and_asked_again(server, turn, gm, ann):
    await ann("wod attack", target="Thug", rolls=HIT)
    settled = Seen((await gm("wod attack", character="Thug", target="Ben", rolls=[8, *MISS])).messages[-1:])
    assert "Unanswered" in settled
    assert "From Ada\nWaiting for Thug" in await gm("undo")
    assert (settled.title, wounds(server, "Thug")) == ("Undone", 0)


async def test_if_that_hit_fells_it_the_hit_stands_and_the_move_does_not(server, turn, gm, ann):
    await gm("damage", target="Thug", amount="5", exact=True)
    await gm("init effect", name="Nimble", character="Thug", modifier=5)
    await ann("wod attack", target="Thug", rolls=HIT)
    await gm("wod attack", character="Thug", target="Ben", rolls=[10, 8])
    assert (wounds(server, "Thug"), server.sheet("Ben").state.marked) == (7, 0)


async def test_an_attack_its_answer_and_the_passing_of_the_turn_are_undone_as_one(server, turn, gm, ann):
    card, following = await strike(ann, gm, turn)
    undone = await ann.click(card, "Undo")
    assert (wounds(server, "Thug"), "Waiting" in server.tracker()) == (0, False)
    assert (card.title, card.buttons, following.buttons) == ("Undone", [], [])
    await ann.click(undone, "Attack", rolls=MISS)


async def test_whoever_only_answered_takes_back_only_the_answer(server, turn, gm, ann, bob):
    await bob.click(await ann("wod attack", target="Ben", rolls=HIT), "Take it", rolls=[8])
    assert "Take it" in (await bob("undo")).buttons
    assert wounds(server, "Ben") == 0
    await bob.refused("undo", person=ann.actor)


async def test_later_turns_and_unrelated_actions_do_not_block_an_undo(server, turn, gm, ann, bob):
    await gm("init effect", name="Dazed", character="Thug", rounds=3)
    card, _ = await strike(ann, gm, turn)
    await bob("adjust", resource="willpower", amount="-1")
    for _ in range(3):
        await gm("init next")
    await ann("undo")
    assert (wounds(server, "Thug"), card.title) == (0, "Undone")
    assert "Dazed (through round 3)" in server.tracker()
    assert "▶ 5 Thug" in server.tracker()


async def test_a_gm_is_offered_what_has_built_on_it(server, turn, gm, ann):
    card, _ = await strike(ann, gm, turn)
    for _ in range(2):
        await gm("damage", target="Thug", amount="1", exact=True)
    assert (await ann.click(card, "Undo", refusal=True)).buttons == []
    offer = await gm.click(card, "Undo", refusal=True)
    await gm("damage", target="Thug", amount="1", exact=True)
    offer = await gm.click(offer, "Undo these 2 too", refusal=True)
    await gm.click(offer, "Undo these 3 too")
    assert wounds(server, "Thug") == 0
    assert (await gm("history")).text.count("(undone") == 5


async def test_an_attack_that_built_on_it_goes_whole_and_the_turns_come_back(server, turn, gm, ann, bob):
    await gm("init set", character="Ben", initiative=7)
    first, bens_turn = await strike(ann, gm, turn)
    second, _ = await strike(bob, gm, bens_turn)
    offer = await gm.click(first, "Undo", refusal=True)
    undone = await gm.click(offer, "Undo that too")
    assert (wounds(server, "Thug"), second.title, "Waiting" in server.tracker()) == (0, "Undone", False)
    assert ("no action left" in server.tracker(), "Can't" in offer) == (False, False)
    await ann.click(undone, "Attack", rolls=MISS)


async def test_an_attack_made_before_the_undone_action_is_only_asked_again(server, turn, gm, ann):
    swing = await ann("wod attack", target="Thug", rolls=HIT)
    fall = await gm("damage", target="Thug", amount="1", exact=True)
    await gm.click(swing, "Take it", rolls=[8])
    await gm.click(await gm.click(fall, "Undo", refusal=True), "Undo that too")
    assert (wounds(server, "Thug"), "Thug to answer Ada" in server.tracker()) == (0, True)


async def test_answering_a_hidden_attacker_leaves_one_card(turn, gm, ann):
    await gm("init add", name="Lurker", traits="brawl 2", initiative=3, hidden=True)
    swing = await gm("wod attack", character="Lurker", target="Ada", rolls=HIT)
    landed = await ann.click(swing.public, "Take it", rolls=[8])
    assert (len(landed.messages), landed.private, "Lurker" in landed) == (1, False, False)


async def test_typed_damage_that_fells_the_last_foe_offers_end_fight(server, turn, gm):
    assert "End fight" not in (await gm("damage", target="Thug", amount="6", exact=True)).buttons
    await gm.click(await gm("damage", target="Thug", amount="1", exact=True), "End fight")
    assert not server.channel.pinned_messages()


async def test_undoing_a_private_action_with_public_ones_tells_only_of_those(turn, gm):
    secret = await gm("adjust", character="Thug", resource="willpower", amount="-1")
    await gm("damage", target="Thug", amount="1", exact=True)
    undone = await gm.click(await gm.click(secret, "Undo", refusal=True), "Undo that too")
    assert ("Damage to Thug" in undone.public, "private" in undone.public) == (True, False)


async def test_end_fight_is_greyed_out_however_the_fight_ends(turn, gm):
    felled = await gm("damage", target="Thug", amount="7", exact=True)
    await gm("init end")
    assert felled.buttons == ["Undo"]


async def test_the_public_card_of_a_hidden_attacker_is_marked_when_undone(turn, gm):
    await gm("init add", name="Lurker", traits="brawl 2", initiative=3, hidden=True)
    card = (await gm("wod attack", character="Lurker", target="Ada", rolls=MISS)).public
    await gm("undo")
    assert (card.title, "Lurker" in card) == ("Undone", False)
