"""What a newcomer would type, and read, at each game's table."""

from tests.fights.samples import every_game, seat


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
    await gm("init next")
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
