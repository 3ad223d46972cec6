"""NPCs that play their own turns."""

import pytest

from bot.play.combat import runs
from tests.fights.samples import every_game, seat
from tests.fights.tapping import latest
from tests.harness import Seen

HIT, MISS = [8, 8, 2, 2], [2] * 4
"""Dexterity 2 and Brawl 2. A hit has one success to spare, so 3 dice of damage less 2 for Stamina."""
WOUND = [8]


@pytest.fixture
async def turn(gm, ann, bob):
    """Ada's, then two Thugs', then Ben's."""
    for player, name in ((ann, "Ada"), (bob, "Ben")):
        await player("sheet new", name=name, game="wod", traits="str 2, dex 2, sta 2, brawl 2")
    await gm("init start", game="wod")
    await gm("init join", character="Ada", initiative=9)
    await gm("init join", character="Ben", initiative=1)
    for number, initiative in ((1, 6), (2, 5)):
        await gm("init add", name=f"Thug {number}", traits="brawl 2", initiative=initiative)
    return await gm("init next")


@pytest.fixture
async def automatic(turn, gm):
    await gm("init auto")
    return turn


async def test_the_gms_screen_alone_says_who_is_automatic(automatic, gm, ann):
    assert (await gm("init show")).text.count("automatic") == 2
    assert "automatic" not in await ann("init show")


def wounds(server, name):
    return server.sheet(name).state.marked


def parts(seen):
    return [Seen([message]) for message in seen.public.messages if message.embeds]


async def test_a_run_is_one_card_and_then_the_next_players_turn(automatic, ann):
    run, following = parts(await ann.click(automatic, "End turn", rolls=MISS * 2))
    assert ("Thug 1 attacks Ada: Miss" in run, "Thug 2 attacks Ben: Miss" in run) == (True, True)
    assert (run.buttons, following.title) == (["Take over", "Undo"], "Ben's turn")
    assert "Brawl" not in run


async def test_it_stops_for_each_answer_and_goes_on_in_its_card(server, automatic, ann, bob):
    [run] = parts(await ann("init next", rolls=HIT))
    await bob.click(run, "Take it", refusal=True)
    [asks_ben] = parts(await ann.click(run, "Take it", rolls=WOUND + HIT))
    assert ("For Ben: Dodge" in asks_ben, "For Ada" in asks_ben) == (True, False)
    await server.restart()
    ended, following = parts(await bob.click(asks_ben, "Take it", rolls=WOUND))
    assert ended.messages[0].id == run.messages[0].id
    assert (ended.title, following.title) == ("Ada: Bruised, Ben: Bruised", "Ben's turn")
    assert (ended.buttons, wounds(server, "Ada"), wounds(server, "Ben")) == (["Take over", "Undo"], 1, 1)


@pytest.mark.parametrize("typed", [False, True])
async def test_one_undo_takes_the_run_back_and_is_the_gms(server, automatic, gm, ann, bob, typed):
    [run] = parts(await ann("init next", rolls=HIT))
    await ann.click(run, "Take it", rolls=WOUND + HIT)
    await bob.click(run, "Take it", rolls=WOUND)
    await ann.click(run, "Undo", refusal=True)
    await (gm("undo") if typed else gm.click(run, "Undo"))
    assert (wounds(server, "Ada"), wounds(server, "Ben"), latest(server).title) == (0, 0, "Thug 1's turn")


async def test_a_hit_on_it_is_answered_at_once_and_its_turn_follows(server, automatic, ann):
    menu = await ann.click(automatic, "Attack")
    hit, run, following = parts(await ann.choose(menu, "Thug 2 · Unhurt", rolls=HIT + WOUND + MISS * 2))
    assert (wounds(server, "Thug 2"), "Take it" in hit.buttons, following.title) == (1, False, "Ben's turn")
    assert ("Thug 1 attacks Ben" in run, "Thug 2 attacks Ada" in run) == (False, True)


async def test_once_hurt_it_dodges(server, automatic, gm, ann):
    await gm("damage", target="Thug 1", amount="1", type="lethal", exact=True)
    before = wounds(server, "Thug 1")
    await ann("wod attack", target="Thug 1", rolls=[*HIT, 8, 8])
    assert (before, wounds(server, "Thug 1")) == (1, 1)


async def test_the_button_hands_over_that_npc_and_its_copies(turn, gm, ann):
    await gm("init add", name="Boss", initiative=3)
    thugs = await ann("init next")
    await ann.click(thugs, "Auto", refusal=True)
    run, following = parts(await gm.click(thugs, "Auto", rolls=MISS * 2))
    assert (run.messages[0].id, following.title) == (thugs.messages[0].id, "Boss's turn")


async def test_the_gm_takes_over_while_an_answer_is_owed(server, automatic, gm, ann):
    [run] = parts(await ann("init next", rolls=HIT))
    await ann.click(run, "Take over", refusal=True)
    [own_turn] = parts(await gm.click(run, "Take over"))
    await ann.click(run, "Take it", rolls=WOUND)
    assert (await gm.click(own_turn, "End turn")).title == "Thug 2's turn"


async def test_one_npc_can_be_kept_back(automatic, gm, ann):
    await gm("init auto", character="thug 2", off=True)
    assert parts(await ann("init next", rolls=MISS))[-1].title == "Thug 2's turn"


async def test_a_hidden_npc_does_nothing(automatic, gm, ann):
    await gm("init add", name="Lurker", initiative=4, hidden=True)
    await gm("init auto", character="Lurker")
    seen = await ann("init next", rolls=MISS * 2)
    assert ("Lurker" in seen, parts(seen)[-1].title) == (False, "Ben's turn")


async def test_a_run_is_bounded_and_the_button_carries_it_on(server, automatic, gm, ann):
    await gm("init add", name="Rat", count=runs.MOST_STEPS, traits="brawl 2", initiative=3, share_turn=True)
    run, paused = parts(await ann("init next", rolls=MISS * runs.MOST_STEPS))
    assert run.text.count("Miss") == runs.MOST_STEPS
    assert parts(await gm.click(paused, "Auto", rolls=MISS * 2))[-1].title == "Ben's turn"


async def test_the_turn_of_one_who_leaves_passes_to_a_run(automatic, ann):
    assert parts(await ann("init remove", rolls=MISS * 2))[-1].title == "Ben's turn"


async def test_only_a_gm_hands_over_and_only_npcs(turn, gm, ann):
    await ann.refused("init auto")
    assert "player character" in await gm.refused("init auto", character="Ada")


async def test_a_blow_at_two_players_waits_for_both_and_keeps_one_undo(server, automatic, gm, ann, bob):
    brew = b"""game = "wod"
    [[manoeuvres]]
    name = "Flail"
    targets = 2
    [[creatures]]
    name = "Octopus"
    traits = "brawl 2"
    tactic = { uses = ["Flail"] }"""
    await gm("homebrew import", file=("brew.toml", brew))
    await gm("init add", creature="Octopus", initiative=8)
    run, *asked = parts(await ann("init next", rolls=HIT))
    await ann.click(asked[0], "Take it", rolls=WOUND)
    assert parts(await bob.click(asked[1], "Take it", rolls=WOUND + MISS * 2))[-1].title == "Ben's turn"
    await gm.click(run, "Undo")
    assert (wounds(server, "Ada"), wounds(server, "Ben"), latest(server).title) == (0, 0, "Octopus's turn")


@every_game
async def test_creatures_fight_to_a_finish_and_keep_their_secrets(server, gm, ann, bob, game):
    """Players only answer and end their turns. Then the GM takes back the last thing that happened."""
    *_, foes = await seat(server, game)
    await gm("init start", game=game)
    for player in (ann, bob):
        await player("init join")
    book = server.env.bot.play.games[game].book
    for creature in [each for each in book.creatures if each.tactic.uses][-3:] or [None]:
        await gm(
            "init add", **({"creature": creature.name} if creature else {"name": "Foe", "sheet": foes[1]})
        )
    await gm("init add", name="Lurker", hidden=True)
    await gm("init auto")
    await gm("init next")
    for _ in range(200):
        cards = [Seen([message]) for message in server.channel.history() if not message.flags.ephemeral]
        if any("End fight" in card.buttons for card in cards[-4:]):
            break
        asking = next((card for card in cards if "Take it" in card.buttons), None)
        await (gm.click(asking, "Take it") if asking else gm("init next"))
    else:
        pytest.fail("the fight never ended")
    assert not any("Lurker" in card for card in cards)
    assert (await gm("undo")).title == "Undone"


async def test_a_round_that_opens_with_a_run_reminds_of_a_hidden_npc_once(automatic, gm):
    await gm("init remove", character="Ada", rolls=MISS * 2)
    await gm("init add", name="Lurker", initiative=20, hidden=True)
    seen = await gm("init next", rolls=MISS * 2)
    assert seen.text.count("Lurker, unseen") == 1
