"""`/bestiary`, and creatures in `/init add`."""

import pytest

from bot.games import GAMES
from bot.rules.bestiary import check_tactic, spawn
from bot.rules.switches import HouseRules


async def test_a_gm_reads_a_creature_in_private_and_adds_it_with_a_tap(server, fight, gm):
    seen = await gm("bestiary", creature="yet")
    assert seen.private
    assert "Big and woolly." in seen
    assert "weakest" in seen
    await gm.click(seen, "Add to the fight")
    await gm.click(seen, "Add hidden")
    assert server.sheet("Yeti").traits["aim"] == server.sheet("Yeti 2").traits["aim"] == 4
    assert "Yeti" in server.tracker()
    assert "Yeti 2" not in server.tracker()


async def test_players_learn_nothing_of_it(ann, gm):
    assert "Robin, Yeti" in await gm("bestiary")
    await ann.refused("bestiary", creature="Yeti")
    assert await ann.suggestions("bestiary", "creature") == ["Robin"]
    await ann.refused("help", topic="woolly")
    await ann.refused("help", topic="Yeti")


async def test_copies_take_a_name_and_typed_traits_and_no_sheets_name(server, fight, gm, ann):
    await gm("init add", creature="Yeti", name="Snowman", count=2, traits="speed 4")
    assert server.sheet("Snowman 2").traits == {"aim": 4, "coat": 3, "speed": 4}
    await gm("init add", creature="Yeti")
    await ann("sheet new", name="Yeti", game="snow")


async def test_a_creatures_name_alone_is_an_average_person_until_the_offer_is_taken(server, fight, gm):
    added = await gm("init add", name="yeti", count=2)
    assert server.sheet("yeti 1").traits["aim"] == 2
    await gm.click(added, "Use the creature instead")
    assert server.sheet("yeti 1").traits["aim"] == server.sheet("yeti 2").traits["aim"] == 4
    await gm("undo")
    assert server.sheet("yeti 1").traits["aim"] == 2


@pytest.mark.parametrize(
    ("options", "cause"),
    [({}, "Who comes"), ({"creature": "Yeti", "sheet": "Ada"}, "not both"), ({"creature": "Yetty"}, "Yeti")],
)
async def test_an_unclear_addition_is_refused(fight, gm, options, cause):
    assert cause in await gm.refused("init add", **options)


async def test_a_homebrew_creature_that_cannot_be_made_is_refused_by_name(gm):
    brew = b'game = "snow"\n[[creatures]]\nname = "Blob"\ntraits = "ooze 3"'
    assert "In creatures, Blob" in await gm.refused("homebrew import", file=("brew.toml", brew))


async def test_a_later_word_of_its_name_finds_a_creature(gm):
    assert (await gm("bestiary", creature="thug", game="wod")).title == "Street thug"
    assert "Vampire elder or Werewolf elder" in await gm.refused("bestiary", creature="elder", game="wod")


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.key)
def test_the_built_in_tactics_pass_the_check_that_homebrew_gets(game):
    choosy = [each for each in game.book.creatures if each.tactic.uses]
    assert choosy
    for creature in choosy:
        check_tactic(game, creature, spawn(game, creature, HouseRules()))


async def test_a_creatures_sheet_is_not_told_as_a_characters(gm, bob):
    dragon = await gm("bestiary", creature="dragon", game="dnd")
    assert ("Claws:" in dragon, "carried" in dragon) == (True, False)
    wolf = await gm("bestiary", creature="wolf", game="dq")
    assert ("% with Bite" in wolf, "Mercenary" in wolf) == (True, False)
    await bob("sheet new", name="Bo", game="dnd")
    assert "Advantage points" not in await bob("sheet companion", name="Pip", creature="owl")
    assert (await bob("sheet check", character="Pip")).title == "Nothing to check"


async def test_lifting_what_a_creature_bears_in_secret_is_secret_too(server, fight, gm, ann):
    brew = b'game = "snow"\ncreatures = [{ name = "Wight", effects = [{ apply = "Frostborn" }] }]'
    await gm("homebrew import", file=("brew.toml", brew))
    await gm("init add", creature="Wight")
    lifted = await gm("effect", name="Frostborn", character="Wight", remove=True)
    assert lifted.private
    assert server.sheet("Wight").effects == []
    assert "Frostborn" not in await ann("history")
