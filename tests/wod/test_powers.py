"""Spells, manoeuvres, orders and their homebrew, by command and by button."""

import pytest

from bot.rules.powers.steps import Afflict, Heal, Lift
from bot.rules.wod import GAME
from bot.rules.wod.magic import Cast
from tests.wod.rules import archmage
from tests.wod.table import ARCHMAGE, KYLA, MAGE, SELENA, begin_fight, dice, make, switch

BOOK = GAME.book


def borne(server, name):
    return {effect.name for effect in server.sheet(name).effects}


@pytest.fixture
async def duel(server, ann, bob):
    await make(ann, "Selena", f"{SELENA}, {MAGE}, life 3", "knife")
    await make(bob, "Kyla", KYLA, "reinforced clothing")
    return await begin_fight(server)


async def test_every_rote_and_effect_does_what_its_steps_say(server, gm):
    await make(gm, "Selena", ARCHMAGE)
    await make(gm, "Kyla", "sta 1")
    await gm("wod orders", answer="take", character="Kyla")
    await gm("damage", target="Kyla", amount="1")
    await gm("damage", target="Selena", amount="1")
    await gm("wod cast", spheres="stiffened coat", character="Selena", target="Kyla", rolls=dice(5, 2))
    casts = [{"spheres": rote.name} for rote in BOOK.rotes]
    casts += [
        {"spheres": each.only[:6].strip(" *") + " 3" if each.only else "life 3", "effect": each.effect}
        for each in BOOK.effects
    ]
    tried = set()
    for options in casts:
        spell = Cast(**options).spell(archmage())
        tried.add(spell.power.name)
        target, step = "Kyla" if spell.most_targets else "Selena", spell.power.steps[-1]
        faces = iter(dice(5, 4) + [3] * 3 * (spell.power.name == "Mind attack"))
        server.dice.fallback = lambda _, faces=faces: next(faces, 8)
        await gm("wod cast", character="Selena", target=target, **options)
        marked = server.sheet(target).state.marked
        match step:
            case Afflict():
                assert step.apply in borne(server, target), options
            case Lift():
                assert not borne(server, target), options
            case Heal():
                assert marked == 0, options
            case _:
                assert marked > 1, options
        await gm("undo")
    assert tried >= set(BOOK.effects.names)


async def test_every_manoeuvre_and_action_can_be_typed(server, gm):
    await make(gm, "Selena", f"{SELENA}, stealth 3, brawl 3, firearms 3", "knife", "smg")
    await make(gm, "Kyla", "sta 5, str 1", "riot gear")
    await gm("wod orders", answer="take", character="Kyla")
    await gm("effect", name="off balance", character="Kyla")
    server.dice.fallback = lambda _: 8
    for each in BOOK.manoeuvres:
        blade = {"weapon": "knife"} if "melee" in each.abilities else {}
        await gm("wod attack", character="Selena", target="Kyla", manoeuvre=each.name, **blade)
        assert server.sheet("Kyla").state.marked or borne(server, "Kyla") >= {each.effects[0].apply}, (
            each.name
        )
        await gm("undo")
    await switch(server, "ammunition", "on")
    for each in BOOK.actions:
        await gm("wod act", character="Selena", what=each.name, **{"target": "Kyla"} if each.hostile else {})
        assert borne(server, "Selena") >= {step.apply for step in each.effects}, each.name


async def test_a_round_of_magic_by_taps_alone(server, gm, ann, bob, duel):
    targets = await ann.choose(await ann.click(duel, "Cast"), "Fireball (Forces 3, Prime 2)")
    cast = await ann.choose(targets, "Kyla · Unhurt", rolls=dice(3, 2))
    await server.restart()
    await bob.click(cast, "Take it", rolls=dice(3, 2))
    assert (server.sheet("Kyla").state.lethal, server.sheet("Selena").state.paradox) == (2, 3)
    turn = await gm("init next", rolls=[9, 1])
    cast = await ann.click(turn, "Cast on Kyla again", rolls=dice(3))
    assert "GM's to grant" in await ann.click(cast, "Backlash", refusal=True)
    await gm.click(cast, "Backlash", rolls=dice(6, 2))
    state = server.sheet("Selena").state
    assert (state.paradox, state.bashing) == (4, 2)


async def test_a_clinch_by_taps_squeezes_each_round_until_it_is_broken(server, gm, ann, bob, duel):
    targets = await ann.choose(await ann.click(duel, "Manoeuvres"), "Clinch")
    hit = await ann.choose(targets, "Kyla · Unhurt", rolls=dice(3, 1))
    await bob.click(hit, "Take it", rolls=[8])
    turn = await gm("init next", rolls=[8, 1, 9])
    assert server.sheet("Kyla").state.bashing == 2
    await bob.choose(await bob.click(turn, "Manoeuvres"), "Break free", rolls=dice(3) + dice(4, 1))
    assert borne(server, "Kyla") == set()


async def test_whatever_a_menu_lists_can_be_done(server, gm, ann, duel):
    await ann("sheet set", traits=f"{ARCHMAGE}, stealth 2")
    await ann("gear add", item="smg")
    server.dice.fallback = lambda _: 8
    for menu in ("Cast", "Manoeuvres"):
        for label in (await ann.click(await ann("init show"), menu)).options:
            done = await ann.choose(await ann.click(await ann("init show"), menu), label)
            if done.private:
                done = await ann.choose(done, "Kyla · Unhurt")
            assert "Selena" in done.public, label
            await gm("undo")


async def test_one_spell_reaches_several_and_a_macro_keeps_its_target(server, gm, ann, duel):
    await ann("macro save", name="Aegis", roll="cast prime 2", options="effect ward, lasts scene")
    assert "Aegis" in (await ann.click(duel, "Cast")).options
    await ann("roll", dice="aegis", target="Kyla, Selena", rolls=dice(3, 3))
    assert borne(server, "Kyla") == borne(server, "Selena") == {"Ward"}


async def test_a_ritual_goes_on_by_its_button(server, ann):
    await make(ann, "Selena", MAGE)
    begun = await ann("wod cast", spheres="prime 2", effect="ward", lasts="day", ritual=4, rolls=dice(3, 2))
    assert "Ritual under way: 2 successes" in await ann("sheet show")
    await ann.click(begun, "Continue the ritual", rolls=dice(3, 2))
    assert borne(server, "Selena") == {"Ward"}


async def test_orders_show_on_the_sheet_and_answer_spells(server, ann, bob, duel):
    await ann.refused("wod orders", answer="take", character="Kyla")
    await bob("wod orders", answer="dodge")
    assert "When hit: dodges" in await bob("sheet show")
    cast = await ann("wod cast", spheres="arc flash", target="Kyla", rolls=dice(3, 2) + dice(6, 1) + [8])
    assert ("Take it" in cast.buttons, server.sheet("Kyla").state.lethal) == (False, 1)


async def test_odds_for_spells_and_manoeuvres(ann, duel):
    assert "Any damage" in await ann("odds", roll="fireball", target="Kyla")
    assert "Any damage" in await ann("odds", roll="cast forces 3", options="effect damage")
    assert "Pool 9" in await ann("odds", roll="knife", options="manoeuvre rear", target="Kyla")


BREW = """
game = "wod"
weapons = [{ name = "Fine sabre", damage = 2, modifiers = [{ to = "attack", amount = 1 }] }]
armour = [{ name = "Silk vest", rating = 0, modifiers = [{ to = "soak", amount = 2, when = ["lethal"] }] }]
merits = [{ name = "Brawny", cost = 2, modifiers = [{ to = "strength", amount = 1 }] }]
flaws = [{ name = "Clumsy", cost = 2, modifiers = [{ to = "dexterity", amount = -1 }] }]
conditions = [{ name = "Rattled", modifiers = [{ to = "difficulty", amount = 1 }] }]
manoeuvres = [{ name = "Feint", steps = [{ apply = "Rattled", on = "self" }] }]
actions = [{ name = "Strain", steps = [{ spend = "willpower", amount = 2 }] }]
effects = [{ name = "Slow mending", effect = "heal", only = "prime", steps = [{ heal = 1 }] }]
rotes = [{ name = "Sliver", spheres = { prime = 1 }, steps = [{ damage = "prime + strength" }] }]
"""


async def test_homebrew_for_each_table_plays(server, gm, ann, bob, pair):
    await gm("homebrew import", file=("brew.toml", BREW.encode()))
    await ann("sheet set", traits=MAGE)
    await ann("gear add", item="fine sabre")
    await bob("gear add", item="silk vest")
    await bob("wod orders", answer="take")
    await ann("sheet add", category="merit", name="Brawny")
    await ann("sheet add", category="flaw", name="Clumsy")
    await ann("wod attack", target="Kyla", manoeuvre="feint", rolls=dice(7, 1) + dice(2, 1))
    await ann("wod cast", spheres="sliver", target="Kyla", rolls=[6, 6, 5])
    await gm(
        "wod cast", spheres="prime 1", effect="heal", character="Selena", target="Kyla", rolls=dice(3, 3)
    )
    await ann("wod act", what="strain")
    assert (server.sheet("Kyla").state.lethal, server.sheet("Selena").state.willpower) == (1 + 3 - 1, 3)


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ('rotes = [{ name = "Oops", spheres = { froces = 2 } }]', "spheres"),
        ('rotes = [{ name = "Oops", spheres = { mind = 2 }, steps = [{ damage = "rank" }] }]', "rank"),
        ('manoeuvres = [{ name = "Oops", modifiers = [{ to = "soak", amount = 1 }] }]', "modifiers"),
        ('manoeuvres = [{ name = "Oops", weapon = "swrod" }]', "weapon"),
        ('actions = [{ name = "Oops", steps = [{ resist = "luck" }] }]', "resist"),
    ],
)
async def test_bad_homebrew_is_refused_by_entry_and_field(gm, entry, cause):
    refusal = await gm.refused("homebrew import", file=("brew.toml", f'game = "wod"\n{entry}'.encode()))
    assert ("Oops" in refusal, cause in refusal) == (True, True)


async def test_two_mages_oppose_casts_each_at_their_own_difficulty(ann, bob):
    await make(ann, "Selena", MAGE)
    await make(bob, "Kyla", "kind=mage, arete 2, mind 2")
    sides = {"roll": "cast forces 3", "against": "cast mind 2", "target": "Kyla"}
    contest = await ann("contest opposed", **sides, rolls=[7, 6, 6])
    assert "Kyla wins" in await bob.click(contest, contest.buttons[0], rolls=[6, 6])


async def test_several_targets_answer_on_the_spells_one_card(server, gm, ann, bob, duel):
    await gm("init add", name="Thug", traits="sta 1", initiative=0)
    cast = await ann("wod cast", spheres="arc flash", target="Kyla, Thug", rolls=dice(3, 3))
    assert len(cast.messages) == 1
    server.dice.fallback = lambda _: 8
    await ann.click(cast, "Thug: Take it", refusal=True)
    await gm.click(cast, "Thug: Take it")
    assert "Kyla may defend" in cast
    assert "Thug may defend" not in cast
    await bob.click(cast, "Kyla: Take it")
    kyla, thug = (server.sheet(name).state.lethal for name in ("Kyla", "Thug"))
    assert f"Kyla: Hit: {kyla} lethal" in cast
    assert f"Thug: Hit: {thug} lethal" in cast
    assert "may defend" not in cast
    await ann("undo")
    assert server.sheet("Kyla").state.lethal == server.sheet("Thug").state.lethal == 0
