"""In every game, two players finish a fight with nothing but taps, and so does the GM once it is set up."""

from tests.fights.samples import every_game, seat
from tests.fights.tapping import latest, take_turn

MOST_TURNS = 80


@every_game
async def test_a_whole_fight_by_buttons(server, gm, ann, bob, game):
    _, _, foes = await seat(server, game)
    started = await gm("init start", game=game)
    await gm("init add", name="Foe", count=2, sheet=foes[0])
    await ann.click(started, "Join")
    await bob.click(server.tracker(), "Join")
    await gm.click(server.tracker(), "Next")
    turns = []
    while "End fight" not in latest(server).buttons:
        assert len(turns) < MOST_TURNS, server.tracker()
        turns.append(await take_turn(server))
    repeats = [turn for turn in turns[:-1] if turn.label.endswith(" again")]
    assert {(turn.taps, turn.messages) for turn in repeats} == {(1, 1)}
    assert {(turn.taps, turn.messages) for turn in turns[:-1] if turn.label == "Attack"} <= {(1, 1), (2, 1)}
    await ann.click(latest(server), "End fight", refusal=True)
    assert (await gm.click(latest(server), "End fight")).title == "The fight is over"


async def test_a_split_then_a_typed_attack_that_one_tap_repeats_in_the_next_pass(gm, ann):
    await ann("sheet new", name="Selena", game="wod", traits="dex 3, brawl 2, melee 2, willpower 5")
    await ann("gear add", item="knife")
    await gm("settings rule", game="wod", name="auto-pass", value="off")
    await gm("init start", game="wod")
    await ann("init join", rolls=[9])
    await gm("init add", name="Thug", initiative=1)
    assert "Attack" in (await ann.click(await gm("init next"), "Split in 2")).buttons
    punch = await ann("wod attack", target="Thug", weapon="punch", modifier=1, rolls=[2] * 4)
    await ann.click(punch, "End turn")
    second_pass = await gm("init next")
    # Dexterity 3 and Brawl 2, less 3 for the second of two actions. The modifier was for the one blow.
    again = await ann.click(second_pass, "Attack Thug again", rolls=[2] * 2)
    assert "(Punch)" in again
    assert "End turn" in again.buttons
