"""Effects and powers by command and by button."""

import pytest

from tests.sheets.files import attached


def borne(server, name):
    return [effect.name for effect in server.sheet(name).effects]


async def test_an_effect_precedes_a_fight_and_outlasts_it(server, children, gm, ann):
    await ann("effect", name="Lucky", modifier=2, lasts="3 hours")
    await gm("init start", game="snow")
    await ann("init join", rolls=[1])
    await ann("init effect", name="Brief")
    assert "Lucky (+2 to rolls, 3 hours left)" in server.tracker()
    await gm("init end")
    assert borne(server, "Ada") == ["Lucky"]
    assert "Lucky for 3 hours: +2 to rolls" in await ann("sheet show")
    await ann("rest", period="night")
    assert borne(server, "Ada") == []
    await ann("undo")
    await gm("sheet import", file=attached(server, await ann("sheet export")), name="Twin")
    assert server.sheet("Twin").effects == server.sheet("Ada").effects != []


async def test_an_effect_for_an_ally_waits_for_apply_outside_a_fight(server, children, ann, bob):
    waiting = await ann("effect", name="soaked", character="Ben")
    assert borne(server, "Ben") == []
    await bob.click(waiting, "Apply")
    assert server.sheet("Ben").effects[0].tags == ("wet",)
    await bob.click(await ann("effect", name="soak", character="Ben", remove=True), "Apply")
    assert borne(server, "Ben") == []


async def test_an_effect_that_waits_says_what_it_does_and_lands_on_its_own_card(children, ann, bob):
    waiting = await ann("effect", name="Jinx", character="Ben", modifier=-2, lasts="3 hours")
    assert (waiting.title, "Jinx for 3 hours: −2 to rolls" in waiting) == ("Waiting for Apply", True)
    landed = await bob.click(waiting, "Apply")
    assert ([each.id for each in landed.messages], landed.title) == ([waiting.messages[0].id], "Jinx")
    lifting = await ann("effect", name="Jinx", character="Ben", remove=True)
    assert (lifting.title, "the end of Jinx" in lifting) == ("Waiting for Apply", True)
    assert (await bob.click(lifting, "Decline")).title == "Declined"


async def test_a_slip_for_a_condition_is_pointed_out(children, ann):
    assert "The condition with rules is Soaked" in await ann("effect", name="Soakd")
    assert "label" not in (await ann("effect", name="soaked")).text + (await ann("effect", name="Smug")).text


async def test_an_effect_on_a_player_and_an_unseen_npc_tells_each_reader_their_part(turn, gm, ann):
    await gm("sheet new", name="Boss", game="snow", npc=True)
    await gm("init add", name="Lurker", hidden=True, initiative=-5)
    for npc in ("Boss", "Lurker"):
        told = await gm("effect", name="Jinx", character=f"{npc}, Ada", modifier=-2)
        assert (npc in told, npc in told.public, "−2 to rolls" in told.public) == (True, False, True)
        assert npc not in await ann("history")


async def test_a_typed_modifier_replaces_the_conditions_own(server, children, ann):
    await ann("effect", name="Soaked", modifier=-3)
    assert [each.amount for each in server.sheet("Ada").effects[0].every_modifier] == [-3]


@pytest.mark.parametrize(
    "options",
    [{"lasts": "soon"}, {"lasts": "0 hours"}, {"lasts": "rank days"}, {"lasts": "scene", "rounds": 2}],
)
async def test_a_bad_duration_is_refused(children, ann, options):
    assert "lasts" in await ann.refused("effect", name="Odd", **options)


async def test_what_an_npc_got_off_stage_stays_secret(server, turn, gm, ann):
    await gm("sheet new", name="Boss", game="snow", npc=True)
    assert (await gm("effect", name="Stoneskin", character="Boss")).private
    await gm("init join", character="Boss", initiative=0)
    assert "Stoneskin" in await gm("init show")
    assert "Stoneskin" not in server.tracker().text + (await ann("init show")).text
    assert await ann.suggestions("effect", "name", character="Boss") == ["Soaked"]
    await ann.refused("effect", name="Soaked", character="Boss")


async def test_casting_by_buttons_at_several_and_again_in_one_tap(server, turn, gm, ann, bob):
    await bob.click(turn, "Cast", refusal=True)
    await gm("damage", target="Yeti 1", amount="9")
    targets = await ann.choose(await ann.click(turn, "Cast"), "Slush")
    assert list(targets.options) == ["Yeti 2 · Warm", "Ben · Warm", "Ada · Warm", "Yeti 1 · Frozen"]
    await ann.choose(targets, "Yeti 2 · Warm", "Ben · Warm", rolls=[1, 1, 6, 2])
    assert targets.messages[0].id not in server.env.backend.messages[server.channel.id]
    assert [server.sheet(name).state.chill for name in ("Yeti 2", "Ben")] == [1, 1]
    assert (borne(server, "Yeti 2"), borne(server, "Ben")) == (["Soaked"], [])
    for _ in range(3):
        turn = await gm("init next")
    assert "Yeti 2: Soaked" in turn
    await ann.click(turn, "Cast again", rolls=[1, 1, 1, 1])
    assert borne(server, "Ben") == ["Soaked"]
    await ann("undo")
    assert borne(server, "Ben") == []


async def test_a_saved_cast_is_in_the_menu(turn, ann):
    await ann("macro save", name="warm up", roll="trick cocoa")
    assert list((await ann.click(turn, "Cast")).options) == ["warm up", "Slush", "Cocoa"]


async def test_a_ward_stops_typed_damage_with_its_tag(server, children, ann):
    await ann("roll", dice="trick cocoa", target="Ada")
    assert await ann.suggestions("damage", "tags") == ["slush"]
    await ann("damage", target="Ada", amount="5", tags="Slush")
    assert server.sheet("Ada").state.chill == 0


def brew(steps):
    return "brew.toml", f'game = "snow"\n[[tricks]]\nname = "**Hail**"\nsteps = [{steps}]'.encode()


async def test_homebrew_powers_play(server, children, gm):
    await gm("homebrew import", file=brew('{ damage = "target.speed * 3" }'))
    await gm("roll", dice="trick **hail**", character="Ada", target="Ben")
    assert server.sheet("Ben").state.chill == 1 * 3 - 1


@pytest.mark.parametrize(
    ("steps", "field"),
    [
        ('{ damage = "2 +" }', "damage: “2 +” is not a formula"),
        ('{ damage = "rank" }', "steps 1, damage: There is no value called “rank”"),
        ('{ heal = "target.sped" }', "Did you mean target.speed"),
        ('{ resist = "dukc" }', "steps 1, resist"),
        ('{ apply = "Soakd" }', "Did you mean the condition Soaked"),
        ('{ apply = "X", lasts = "3 moons" }', "lasts: “3 moons” is not a duration"),
        ('{ apply = "X", lasts = "rank days" }', "steps 1, lasts"),
        ('{ apply = "X", modifiers = [{ to = "luck", amount = 1 }] }', "steps 1, modifiers 1, to"),
        ("{ damage = 1, heal = 1 }", "heal: there is no such field"),
        ("{ explode = 1 }", "steps 1: a step needs one of"),
    ],
)
async def test_a_bad_step_is_refused_with_its_entry_and_field(gm, steps, field):
    refusal = await gm.refused("homebrew import", file=brew(steps))
    assert "In tricks, **Hail**" in refusal
    assert field in refusal
