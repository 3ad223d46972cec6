"""Called, opposed and extended rolls, in Scuffle: a d6 and the pool make 7 or more."""

import pytest

from bot.play.rolling.contests import MOST_ROLLS
from tests.harness import Seen


def latest(server):
    return Seen(server.channel.history()[-1:])


async def test_each_player_answers_a_call_once_on_one_card(server, gm, ann, bob, pip, moss):
    card = await gm("contest call", roll="speed", modifier=1, comment="the floor gives way")
    assert card.messages[0].content == f"<@{ann.id}> <@{bob.id}>"
    assert "Waiting for Moss and Pip" in card
    posted = len(server.channel.history())

    await ann.click(card, "Roll", rolls=[2])
    await server.restart()
    await bob.click(card, "Roll", rolls=[4])
    assert len(server.channel.history()) == posted
    final = latest(server)
    assert "Pip: Pass\nTotal 7 = Speed 4, modifier 1, d6 2\nMoss: Fail\nTotal 6 = Speed 1" in final
    assert "“the floor gives way”" in final
    assert "Waiting" not in final
    assert "Pip has already rolled" in await ann.click(card, "Roll", refusal=True)


async def test_simultaneous_presses_each_count_once(server, gm, ann, bob, pip, moss):
    [card] = (await gm("contest call", roll="speed")).messages
    server.dice.script.extend([6, 6])
    presses = [lambda who=who: who.actor.click(card, label="Roll") for who in (ann, ann, bob, bob)]
    answers = await server.at_once(*presses)
    assert [seen.refused for seen in answers] == [False, True, False, True]
    assert (await gm.click(Seen([card]), "Close")).title == "Closed: 2 rolled"


async def test_a_gm_answers_a_call_for_an_absent_player_and_never_for_an_npc(gm, ann, pip, moss, goose):
    card = await gm("contest call", roll="speed")
    assert "Goose" not in await gm.click(card, "Roll", refusal=True)
    assert "for Moss's player" in await ann.choose(card, "Moss", refusal=True)
    answered = await gm.choose(card, "Moss", rolls=[6])
    assert "Moss: Pass" in answered
    assert list(answered.options) == ["Pip"]


async def test_a_secret_call_is_read_by_the_gm_alone_until_revealed(server, gm, ann, bob, pip, moss):
    card = await gm("contest call", roll="speed", visibility="gm")
    await ann.click(card, "Roll", rolls=[3])
    await bob.click(card, "Roll", rolls=[1])
    card = await bob("undo")
    assert "Pip: rolled in secret" in card
    refusals = [await ann.click(card, label, refusal=True) for label in ("Roll", "Open", "Reveal")]
    told = [*refusals, await ann("history"), Seen(server.channel.history())]
    assert not [seen for seen in told if "Pass" in seen.public or (seen.private and "Pass" in seen)]
    [export] = (await ann("data export")).messages[-1].attachments
    assert b"Total 7" not in server.env.backend.cdn.get(export.url)
    await server.restart()
    opened = await gm.click(card, "Open")
    assert opened.private
    assert "Pip: Pass\nTotal 7" in opened
    revealed = await gm.click(card, "Reveal")
    assert "Pip: Pass" in revealed.public
    assert revealed.buttons == ["Roll", "Close"]


async def test_closing_a_secret_call_leaves_its_results_with_the_gm(server, gm, ann, pip):
    card = await gm("contest call", roll="speed", visibility="gm")
    await ann.click(card, "Roll", rolls=[3])
    results = await gm.click(card, "Close")
    assert (results.private, "Pip: Pass" in results) == (True, True)
    assert "Pass" not in Seen(server.channel.history()).public


async def test_only_a_gm_calls_and_closes(gm, ann, bob, pip, moss):
    assert "/settings gm" in await ann.refused("contest call", roll="speed")
    card = await gm("contest call", roll="speed")
    await ann.click(card, "Close", refusal=True)
    await ann.click(card, "Roll", rolls=[1])
    closed = await gm.click(card, "Close")
    assert "No roll from Moss" in closed
    assert closed.buttons == []


@pytest.mark.parametrize(("roll", "cause"), [("sped", "Did you mean Speed?"), ("0d6", "at least 1 die")])
async def test_a_bad_call_is_refused_before_anyone_is_pinged(gm, pip, roll, cause):
    assert cause in await gm.refused("contest call", roll=roll)


async def test_a_call_can_name_a_trait_that_only_one_player_has(gm, ann, bob, pip, moss):
    await ann("sheet add", category="trait", name="Juggling 4")
    card = await gm("contest call", roll="juggling")
    await bob.click(card, "Roll", refusal=True)
    assert "Pip: Pass" in await ann.click(card, "Roll", rolls=[3])


async def test_a_call_for_dice_needs_no_game_or_sheet(gm, ann):
    card = await gm("contest call", roll="1d20", needed=15)
    answered = await ann.click(card, "Roll", rolls=[14])
    assert f"<@{ann.id}>: 14" in answered
    assert "Short of the 15 needed" in answered
    await ann.click(card, "Roll", refusal=True)


async def test_the_fullest_card_still_fits_one_message(server, gm):
    players = [server.person(f"player{index}") for index in range(MOST_ROLLS)]
    for index, player in enumerate(players):
        await player("sheet new", name=f"{index:02}" + "*" * 58, game="scuffle")
    card = await gm("contest call", roll="150d10>=1", comment="_" * 300)
    for player in players:
        seen = await player.click(card, "Roll", rolls=[10] * 150)
        assert not seen.result.followups
    assert seen.text.count(": 150 successes") == MOST_ROLLS
    assert seen.buttons == []


@pytest.mark.parametrize(
    ("pips", "mosss", "title"),
    [
        (6, 5, "Pip wins by 2"),
        (4, 6, "Moss wins by 1"),
        (4, 5, "Tie"),
        (4, 1, "Pip wins"),
        (1, 1, "Both fail"),
    ],
)
async def test_who_wins_an_opposed_roll(ann, bob, pip, moss, pips, mosss, title):
    card = await ann("contest opposed", roll="might", target="Moss", rolls=[pips])
    settled = await bob.click(card, "Roll", rolls=[mosss])
    assert (settled.title, settled.buttons) == (title, [])


async def test_the_other_side_or_a_gm_answers(server, gm, ann, bob, pip, moss):
    card = await ann("contest opposed", roll="sneak", target="Moss", against="speed+2", modifier=3, rolls=[3])
    assert card.messages[0].content == f"<@{bob.id}>"
    assert "for Moss's player" in await ann.click(card, "Roll", refusal=True)
    await server.restart()
    assert "Total 9 = Speed 1, 2, d6 6" in await gm.click(card, "Roll", rolls=[6])


async def test_a_double_click_answers_an_opposed_roll_once(server, ann, bob, pip, moss):
    [card] = (await ann("contest opposed", roll="might", target="Moss", rolls=[6])).messages
    server.dice.script.append(1)
    answers = await server.at_once(*[lambda: bob.actor.click(card, label="Roll")] * 2)
    assert [seen.title for seen in answers] == ["Pip wins", "Can't do that"]


async def test_the_other_side_can_decline(ann, bob, pip, moss):
    card = await ann("contest opposed", roll="might", target="Moss", rolls=[6])
    assert (await bob.click(card, "Close")).title == "Called off"


async def test_controlling_both_sides_settles_at_once_and_keeps_an_npcs_traits(server, gm, pip, goose):
    before = server.records()
    seen = await gm("contest opposed", roll="might", target="Pip", character="Goose", rolls=[4, 4])
    assert seen.title == "Goose wins by 2"
    assert "Might 3" in seen
    assert "Might 5" not in seen
    assert server.records() == before


async def test_bad_opposition_is_refused(gm, ann, pip, moss, goose):
    assert "itself" in await ann.refused("contest opposed", roll="might", target="Pip")
    assert "against option" in await ann.refused(
        "contest opposed", roll="might", target="Moss", against="mite"
    )
    await gm("sheet add", category="trait", name="Honking 3", character="Goose")
    assert "Honking" not in await ann.refused("contest opposed", roll="3", target="Goose", against="honkign")


async def test_a_hidden_combatant_stays_out_of_contests(gm, ann, pip):
    await gm("init start", game="scuffle")
    await gm("init add", name="Lurker", hidden=True, rolls=[1])
    assert "no character" in await ann.refused("contest opposed", roll="might", target="Lurker")
    assert "hidden" in await gm.refused("contest opposed", roll="might", target="Pip", character="Lurker")
    assert "hidden" in await gm.refused("contest extended", roll="might", total=3, character="Lurker")


async def test_an_extended_roll_adds_up_across_a_restart(server, ann, bob, pip):
    card = await ann("contest extended", roll="might", total=2, rolls=[4])
    assert card.title == "1 of 2"
    await bob.click(card, "Roll", refusal=True)
    await server.restart()
    card = await ann.click(card, "Roll", rolls=[1])
    assert card.title == "1 of 2"
    done = await ann.click(card, "Roll", rolls=[6])
    assert (done.title, done.buttons) == ("Done in 3 rolls: 2 of 2", [])
    assert "contest" not in [kind for _, kind, _, _ in server.records()]


async def test_an_extended_roll_can_run_out_of_rolls(ann, bob):
    assert "no game is set" in await ann.refused("contest extended", roll="5", total=3)
    card = await ann("contest extended", roll="1d6", total=9, attempts=2, rolls=[2])
    await bob.click(card, "Roll", refusal=True)
    assert "1 roll left" in card
    assert (await ann.click(card, "Roll", rolls=[6])).title == "Out of rolls at 8 of 9"


async def test_a_double_click_makes_one_extended_roll(server, ann, pip):
    [card] = (await ann("contest extended", roll="might", total=5, rolls=[4])).messages
    server.dice.script.append(4)
    answers = await server.at_once(*[lambda: ann.actor.click(card, label="Roll")] * 2)
    assert [seen.title for seen in answers] == ["2 of 5", "Can't do that"]


async def test_undoing_the_last_roll_reopens_the_contest(ann, bob, pip, moss):
    card = await ann("contest opposed", roll="might", target="Moss", rolls=[4])
    await bob.click(card, "Roll", rolls=[1])
    reopened = await bob("undo")
    assert "Waiting for Moss" in reopened
    assert (await bob.click(reopened, "Roll", rolls=[6])).title == "Moss wins by 1"
