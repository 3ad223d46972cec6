"""In every game, two players finish a fight with nothing but taps, and so does the GM once it is set up."""

import re

from bot.rules.figure import Figure
from bot.rules.switches import HouseRules
from tests.fights.samples import every_game, seat
from tests.harness import Seen

MOST_TURNS = 80


def pinged(server, seen):
    [user] = re.findall(r"<@(\d+)>", seen.messages[-1].content)
    return next(person for person in (server.gm, server.ann, server.bob) if person.id == int(user))


async def take_turn(server, turn):
    """Tap the first button, as someone in a hurry would. Returns its label."""
    player, label = pinged(server, turn), turn.buttons[0]
    if label == "End turn":
        return label
    result = await player.click(turn, label)
    if label == "More" and result.buttons[0] != "End turn":
        result = await player.click(result, result.buttons[0])
    if result.title == "Choose a target":
        result = await player.choose(result, next(iter(result.options)))
    if "Take it" in result.buttons:
        defender = pinged(server, result) if result.messages[-1].content else player
        await defender.click(result, result.buttons[0])
    return label


def standing(server, names):
    play = server.env.bot.play

    def is_down(sheet):
        game = play.games[sheet.game]
        return game.health.describe(Figure(sheet, game.turn(), game.book, HouseRules({}))).down

    return [name for name in names if not is_down(server.sheet(name))]


@every_game
async def test_a_whole_fight_by_buttons(server, gm, ann, bob, game):
    first, second, foes = await seat(server, game)
    started = await gm("init start", game=game)
    await gm("init add", name="Foe", count=2, sheet=foes[0])
    await ann.click(started, "Join")
    await bob.click(server.tracker(), "Join")
    turn = await gm.click(server.tracker(), "Next")
    tapped = []
    while standing(server, ["Foe 1", "Foe 2"]) and standing(server, [first, second]):
        assert len(tapped) < MOST_TURNS, server.tracker()
        turn = Seen(turn.messages[-1:])
        player = pinged(server, turn)
        tapped.append(await take_turn(server, turn))
        turn = await player.click(turn, "End turn")
    assert any(label.endswith(" again") for label in tapped)
    assert "Waiting" not in server.tracker()


async def test_a_split_then_a_typed_attack_that_one_tap_repeats_in_the_next_pass(gm, ann):
    await ann("sheet new", name="Selena", game="wod", traits="dex 3, brawl 2, melee 2, willpower 5")
    await ann("gear add", item="knife")
    await gm("init start", game="wod")
    await ann("init join", rolls=[9])
    await gm("init add", name="Thug", initiative=1)
    assert "Attack" in (await ann.click(await gm("init next"), "Split in 2")).buttons
    punch = await ann("wod attack", target="Thug", weapon="punch", modifier=1, rolls=[2] * 4)
    await ann.click(punch, "End turn")
    second_pass = await gm("init next")
    # Dexterity 3 and Brawl 2, less 3 for the second of two actions. The modifier was for the one blow.
    assert "(Punch)" in await ann.click(second_pass, "Attack Thug again", rolls=[2] * 2)
