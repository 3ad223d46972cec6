"""What a newcomer would type, and read, at each game's table."""

from tests.fights.samples import every_game, seat
from tests.harness import Seen


async def test_a_listed_spell_needs_no_verb(server, bob):
    await seat(server, "dnd")
    assert "Ysolde casts Fireball" in await bob("odds", roll="fireball", target="Brannoc")
    await bob.refused("roll", dice="stelth")


async def test_a_round_in_which_nobody_can_act_has_no_declarations(server, gm):
    await seat(server, "dnd")
    await gm("init start", game="dnd")
    await gm("init join", character="Brannoc")
    await gm("init next")
    await gm("effect", name="Asleep", character="Brannoc", rounds=3)
    assert "Next, on the tracker" in await gm("init next")
    assert server.tracker().title == "Round 2"


async def test_a_rest_names_its_bearer_once(server, ann):
    await seat(server, "wod")
    await ann("effect", name="Giddy", lasts="scene")
    assert (await ann("rest", period="scene")).text.endswith("Selena: Giddy ends")


async def test_a_bonus_in_help_has_its_sign(ann):
    assert "+2 to successes needed" in await ann("help", topic="wod: Blind")


async def test_an_effect_says_what_it_does_and_what_ends_it(server, ann):
    await seat(server, "dnd")
    assert "Aiming until the next attack: +1" in await ann("effect", name="Aiming")
    assert "or until a wound\nNo turns and no Defense" in await ann("effect", name="Asleep", rounds=2)
    assert "stops poison" in await ann("effect", name="Unliving")


@every_game
async def test_bleeding_wounds_each_round(server, gm, game):
    hero, *_ = await seat(server, game)
    await gm("init start", game=game)
    await gm("init join", character=hero)
    await gm("init next")
    await gm("effect", name="bleeding", character=hero)
    await gm("init next")
    assert "Unhurt" not in server.tracker()


async def test_an_answered_spell_keeps_its_name(server, ann, bob):
    await seat(server, "wod")
    cast = await ann("wod cast", spheres="fireball", target="Kyla", rolls=[8, 8, 2])
    assert "Selena casts Fireball on Kyla" in await bob.click(cast, "Take it")


async def ysoldes_turn(server):
    await seat(server, "dnd")
    await server.gm("init start", game="dnd")
    await server.gm("init join", character="Ysolde", initiative=9)
    await server.gm("init add", name="Raider", count=2, initiative=5, share_turn=True)
    return await server.gm("init next")


async def test_a_misspelt_spell_only_asks_what_was_meant(server, bob):
    await ysoldes_turn(server)
    asked = await bob("dnd cast", spell="Firebal", target="Raider 1")
    assert asked.buttons == ["Yes, cast that", "No, as typed", "Undo"]


async def test_the_turns_card_says_what_a_target_is_chosen_for(server, bob):
    assert "All-out attack: choose a target" in await bob.click(await ysoldes_turn(server), "All-out attack")


async def test_lasting_effects_come_before_the_turns_buttons(server, gm):
    await ysoldes_turn(server)
    await gm("effect", name="Burning", character="Raider 1")
    raiders = await gm("init next")
    await gm.click(raiders, "End turn")
    titles = [Seen([each]).title for each in server.channel.history()[-2:]]
    assert (titles, raiders.buttons) == (["Lasting effects", "Ysolde's turn"], [])
