"""The private sheet as a place to play from."""

from dataclasses import replace

import pytest

from bot.games import GAMES
from tests.fourth_game import SCUFFLE, Roll
from tests.harness import Seen


class ListedRoll(Roll):
    @classmethod
    def texts(cls, figure):
        return ["sneak", "might+might"]


LISTING = replace(SCUFFLE, key="listing", title="Listing", moves=(ListedRoll,))


@pytest.fixture
def bot_options():
    return {"games": (*GAMES, SCUFFLE, LISTING)}


@pytest.fixture
async def sheet(ann):
    await ann("sheet new", name="Pip", game="scuffle", traits="might 3, speed 2, sneak 1")
    return await ann("sheet show")


def now(person, seen):
    """Those messages as they stand."""
    ids = {message.id for message in seen.messages}
    return Seen([each for each in person.channel.history(viewer=person.actor) if each.id in ids])


async def test_health_pools_effects_and_gear_come_before_the_traits(sheet, ann):
    await ann("gear add", item="stick")
    await ann("effect", name="Dizzy")
    text = (await ann("sheet show")).text
    places = [text.index(each) for each in ("0/200 Fresh", "Luck ●● 2 of 2", "Dizzy", "stick", "Might")]
    assert places == sorted(places)
    assert text.count("stick") == 1


async def test_any_two_traits_roll_in_the_open_after_a_restart(server, sheet, ann):
    second = await ann.choose(sheet, "Might 3")
    assert second.messages[0].id == sheet.messages[0].id
    await server.restart()
    rolled = await ann.choose(second, "Animal Ken 0", rolls=[4])
    assert "Total 7 = Might 3, Animal Ken 0, d6 4" in rolled.public
    assert "Roll again" in rolled.buttons
    assert now(ann, sheet).buttons == ["Luck −1", "Luck +1"]


async def test_one_trait_rolls_alone_or_is_put_back(sheet, ann):
    back = await ann.click(await ann.choose(sheet, "Speed 2"), "Cancel")
    rolled = await ann.click(await ann.choose(back, "Might 3"), "Roll Might 3 alone", rolls=[1])
    assert "Total 4" in rolled.public


async def test_a_specialty_adds_its_die(ann):
    await ann("sheet new", name="Selena", game="wod", traits="dex 2, melee 1, melee.two-handed axes")
    second = await ann.choose(await ann("sheet show"), "Dexterity 2")
    rolled = await ann.choose(second, "Melee 1 (two-handed axes)", rolls=[8, 8, 8, 8])
    assert rolled.title.startswith("4 successes")


async def test_a_game_that_lists_whole_rolls_makes_one_in_a_tap(ann):
    await ann("sheet new", name="Pip", game="listing", traits="might 3")
    sheet = await ann("sheet show")
    assert list(sheet.options) == ["Sneak", "Might+might"]
    assert "Total 7" in (await ann.choose(sheet, "Might+might", rolls=[1])).public


@pytest.mark.parametrize("game", [game.key for game in GAMES])
async def test_the_first_roll_on_offer_works_in_each_game(server, ann, game):
    server.dice.fallback = lambda sides: sides // 2
    await ann("sheet new", name="Pip", game=game)
    seen = await ann("sheet show")
    for _ in range(2):
        seen = await ann.choose(seen, next(iter(seen.options))) if seen.private else seen
    assert "Pip" in seen.public


async def test_traits_beyond_the_menus_are_a_press_away(ann):
    names = [f"Lore {first}{second}" for first in "abcdefghij" for second in "klmnopqw"]
    await ann("sheet new", name="Pip", game="scuffle")
    for name in names:
        await ann("sheet add", category="trait", name=name)
    first = await ann.choose(await ann("sheet show"), "Might 1")
    offered = set(first.options)
    more = await ann.click(first, "More to roll")
    assert offered | set(more.options) >= {f"{name} 0" for name in names}
    assert "Total 2" in await ann.choose(more, "Lore jw 0", rolls=[1])


async def test_points_are_spent_in_the_open_within_bounds_and_undo(server, sheet, ann):
    assert "at its most" in await ann.click(sheet, "Luck +1", refusal=True)
    await ann.click(sheet, "Luck −1")
    spent = await ann.click(sheet, "Luck −1")
    assert spent.public.title == "Luck 1 → 0"
    assert "0 of 2" in now(ann, sheet)
    assert "no Luck left" in await ann.click(sheet, "Luck −1", refusal=True)
    await ann.click(spent, "Undo")
    assert server.sheet("Pip").state.luck == 1
    await ann.click(sheet, "Luck +1")
    assert server.sheet("Pip").state.luck == 2


async def test_only_its_own_player_gets_controls_and_only_in_private(sheet, gm, ann, bob):
    for person, public in ((bob, False), (gm, False), (ann, True)):
        seen = await person("sheet show", character="Pip", public=public)
        assert (seen.buttons, seen.options) == ([], {})


@pytest.mark.parametrize("loss", ["give", "delete"])
async def test_a_sheet_that_is_no_longer_yours_refuses_every_press(sheet, ann, bob, loss):
    second = await ann.choose(await ann("sheet show"), "Might 3")
    await ann(f"sheet {loss}", character="Pip", **({"player": bob.actor} if loss == "give" else {}))
    await ann.click(sheet, "Luck −1", refusal=True)
    await ann.choose(sheet, "Might 3", refusal=True)
    await ann.choose(second, "Speed 2", refusal=True)
    await ann.click(second, "Cancel", refusal=True)


async def test_a_trait_that_has_gone_is_not_mistaken_for_another(sheet, ann):
    await ann("sheet add", category="trait", name="Juggling 2")
    stale = await ann("sheet show")
    await ann("sheet remove", category="trait", name="Juggling")
    assert "no longer on the sheet" in await ann.choose(stale, "Juggling 2", refusal=True)


async def test_an_npcs_numbers_stay_private(gm):
    async def roll():
        second = await gm.choose(await gm("sheet show", character="Ogre"), "Might 4")
        return await gm.choose(second, "Speed 3", rolls=[1])

    await gm("sheet new", name="Ogre", game="scuffle", traits="might 4, speed 3", npc=True)
    assert (await roll()).private
    await gm("init start", game="scuffle")
    await gm("init join", character="Ogre", rolls=[1])
    assert (await gm.click(await gm("sheet show", character="Ogre"), "Luck −1")).private
    rolled = (await roll()).public
    assert "Ogre rolls" in rolled
    assert "Might" not in rolled
    assert not rolled.buttons


async def test_a_percentile_sheet_rolls_a_stat_times_a_number(ann):
    await ann("sheet new", name="Corvane", game="dq", traits="wp 14")
    assert "42%" in (await ann.choose(await ann("sheet show"), "3×WP", rolls=[50])).public


async def test_a_mortal_has_no_buttons_for_a_mages_pools(ann):
    await ann("sheet new", name="Kyla", game="wod", traits="willpower 4")
    assert "Paradox +1" not in (await ann("sheet show")).buttons
    await ann("sheet set", traits="kind=mage, arete 1")
    assert "Paradox +1" in (await ann("sheet show")).buttons
