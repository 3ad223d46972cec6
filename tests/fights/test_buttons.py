"""A turn without typing."""

import pytest

from tests.fights.melee import order
from tests.harness import Seen


async def test_join_is_a_button(server, gm, ann):
    await ann("sheet new", name="Pip", game="melee", traits="speed 4")
    await gm("sheet new", name="Villain", game="melee", npc=True)
    started = await gm("init start", game="melee")
    assert (await ann.click(started, "Join", rolls=[2])).title == "Initiative 6"
    assert "player characters" in await gm.click(started, "Join", refusal=True)
    await gm("init end")
    await gm("init start", game="melee")
    assert "over" in await ann.click(started, "Join", refusal=True)
    await ann.click(server.tracker(), "Join", rolls=[2])


async def test_the_only_foe_needs_no_menu_and_one_tap_repeats(server, goose, gm, ann):
    turn = await gm("init next")
    assert turn.buttons == ["Hurry", "Attack", "Jab", "Cheer", "End turn"]
    hit = await ann.click(turn, "Attack")
    assert hit.buttons == ["End turn", "Attack Goose again", "Undo"]
    second = await ann.click(hit, "Attack Goose again")
    assert second.buttons == ["End turn", "Undo"]
    assert "Goose: 6/200" in await gm("init show")
    assert "can't do that now" in await ann.click(turn, "Jab", refusal=True)
    assert (await ann.click(second, "End turn")).title == "Goose's turn"


async def test_the_menu_has_standing_foes_first_and_nobody_hidden(fight, gm, ann):
    await gm("init add", name="Rat", count=3, initiative=1, share_turn=True)
    await gm("init add", name="Lurker", initiative=2, hidden=True)
    await gm("damage", target="Rat 2", amount="200")
    turn = await gm("init next")
    menu = await ann.click(turn, "Attack")
    assert list(menu.options) == ["Rat 1 · Fresh", "Rat 3 · Fresh", "Tam · Fresh"]
    private = await gm.click(turn, "Attack")
    assert private.private
    assert "Lurker · Fresh · hidden" in private.options
    assert list((await ann.click(turn, "Cheer")).options)[:2] == ["Pip · Fresh", "Tam · Fresh"]
    menu = await ann.click(turn, "Attack")
    await gm("init set", character="Rat 1", hidden=True)
    assert "Rat" not in await ann.choose(menu, "Rat 1 · Fresh", refusal=True)
    hit = await ann.choose(menu, "Rat 3 · Fresh")
    assert "Pip attacks Rat 3" in hit.public


async def test_an_ally_is_never_attacked_by_default(fight, gm, ann):
    assert list((await ann.click(await gm("init next"), "Attack")).options) == ["Tam · Fresh"]


async def test_the_menu_has_pages(fight, gm, ann):
    await gm("init add", name="Rat", count=60, initiative=1, share_turn=True)
    menu = await ann.click(await gm("init next"), "Attack")
    pages = [list(menu.options)]
    for _ in range(3):
        menu = await ann.click(menu, "More targets")
        pages.append(list(menu.options))
    assert [len(page) for page in pages] == [25, 25, 11, 25]
    assert len({label for page in pages for label in page}) == 61
    menu = await ann.click(menu, "More targets")
    assert "Pip attacks Rat 50" in await ann.choose(menu, "Rat 50 · Fresh")


async def test_buttons_outlast_a_change_in_what_is_on_offer(goose, gm, ann):
    turn = await gm("init next")
    hurrying = await ann.click(turn, "Hurry")
    assert hurrying.buttons == ["Attack", "Jab", "Cheer", "End turn", "Undo"]
    assert (await ann.click(turn, "Attack")).title == "3 bruises"


@pytest.mark.parametrize("label", ["Attack", "Attack Goose again"])
async def test_a_double_click_attacks_once(server, goose, gm, ann, label):
    await ann.click(await gm("init next"), "Attack")
    for _ in range(3):
        turn = await gm("init next")
    await server.at_once(*[lambda: ann.actor.click(turn.messages[0], label=label)] * 2)
    assert "Goose: 6/200" in await gm("init show")


async def test_undo_gives_the_button_back(goose, gm, ann):
    turn = await gm("init next")
    undone = await ann.click(await ann.click(turn, "Attack"), "Undo")
    assert (await ann.click(undone, "Attack")).title == "3 bruises"


async def test_buttons_are_for_their_player_and_their_turn(goose, gm, ann, bob):
    turn = await gm("init next")
    for label in ("Attack", "Hurry", "End turn"):
        await bob.click(turn, label, refusal=True)
    await gm.click(turn, "Hurry")
    await gm("init next")
    assert "already over" in await ann.click(turn, "Attack", refusal=True)


async def test_end_turn_takes_the_turns_buttons_but_leaves_a_waiting_answer(server, goose, gm, ann):
    swing = await ann.click(await gm("init next"), "Jab")
    assert "Goose to answer Pip" in await ann.click(swing, "End turn")
    assert swing.buttons == ["Duck", "Take it", "Undo"]
    await gm.click(swing, "Take it")
    assert "Waiting" not in server.tracker()


async def test_what_an_npc_can_do_is_private(fight, gm, ann):
    await gm("init add", name="Thief", traits="sneak 2", initiative=20)
    turn = await gm("init next")
    assert turn.buttons == ["Attack", "More", "End turn", "Auto"]
    await ann.click(turn, "More", refusal=True)
    panel = await gm.click(turn, "More")
    assert panel.private
    assert panel.buttons == ["Hurry", "Attack", "Jab", "Cheer", "Sneak attack", "Roar", "End turn"]
    assert (await gm.click(panel, "Roar")).public.buttons == ["Attack", "More", "End turn", "Auto", "Undo"]


async def test_a_shared_turn_leads_from_one_copy_to_the_next(fight, gm):
    await gm("init add", name="Rat", count=3, initiative=20, share_turn=True)
    turn = await gm("init next")
    first = await gm.choose(await gm.click(turn, "Rat 1: Attack"), "Pip · Fresh")
    second = await gm.choose(await gm.click(first, "Rat 2: Attack"), "Tam · Fresh")
    assert "Rat 2 attacks Tam" in second
    panel = await gm.choose(await gm("init show"), "Rat 3 · Fresh")
    assert "Rat 3" in await gm.click(panel, "Hurry")
    assert (await gm.click(second, "End turn")).title == "Pip's turn"


async def test_a_shared_turn_resumes_with_a_copy_that_can_still_attack(fight, gm):
    await gm("init add", name="Rat", count=2, initiative=20, share_turn=True)
    hit = await gm.choose(await gm.click(await gm("init next"), "Rat 1: Attack"), "Pip · Fresh")
    await gm.click(hit, "Rat 1: Attack Pip again")
    assert "Rat 2's turn" in await gm("init show")


async def test_a_hidden_combatant_acts_from_a_private_panel(server, fight, gm, ann):
    await gm("init add", name="Lurker", initiative=20, hidden=True)
    turn = await gm("init next")
    assert turn.public.title == "Pip's turn"
    assert "Lurker" not in turn.public
    panel = Seen(turn.messages[1:])
    assert (panel.private, panel.title) == (True, "Lurker, unseen")
    assert "Lurker" not in await ann("init show")
    await ann("init next")
    hurried = await gm.click(panel, "Hurry")
    assert hurried.private
    hit = await gm.choose(await gm.click(hurried, "Attack"), "Pip · Fresh")
    assert "Someone attacks Pip" in hit.public
    assert hit.public.buttons == ["Undo"]
    assert "Lurker, unseen" in await gm("init show")
    await gm("init set", character="Lurker", hidden=False)
    assert order(server.tracker()) == ["Lurker", "Pip", "Tam"]


async def test_hiding_the_one_whose_turn_it_is_passes_the_turn(fight, gm):
    await gm("init add", name="Lurker", initiative=20)
    await gm("init next")
    assert (await gm("init set", character="Lurker", hidden=True)).public.title == "Pip's turn"
