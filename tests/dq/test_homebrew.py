import pytest

from tests.dq.table import make, pools, rolls_at
from tests.pure import borne

BREW = """
[[weapons]]
name = "Katana"
category = "swords"
chance = 60
damage = 4
costs = [50, 100]

[[armour]]
name = "Lamellar"
protection = 5
ag = -1

[[colleges]]
name = "Earth"
fatigue_divisor = 2
"""


def spell(college, code, name):
    return f'[[spells]]\ncollege = "{college}"\ncode = "{code}"\nname = "{name}"\nbase = 30\nmultiple = 100\n'


def upload(text):
    return {"file": ("brew.toml", text.encode()), "game": "dq"}


async def test_homebrew_is_bought_wielded_worn_and_cast(server, gm, ann, bob):
    await gm("homebrew import", **upload(BREW + spell("Earth", "G-1", "Mend")))
    await make(ann, "Ada", "college=earth, G-1 4", "katana")
    await make(bob, "Bo", "", "lamellar")
    before = server.sheet("Ada").xp
    await ann("xp spend", trait="katana 1")
    assert server.sheet("Ada").xp == before - 150
    await gm("dq attack", character="Ada", target="Bo", rolls=[60 + 15 + 4 - 14, 3])
    assert pools(server, "Bo") == (18, 15)
    assert "G-1 Mend" in await ann("dq cast", spell="G-1", rolls=[42])


async def test_a_spell_cannot_take_a_code_that_the_house_rules_fix(gm):
    assert "already Light" in await gm.refused(
        "homebrew import", **upload(spell("Fire Magics", "G-4", "Glow"))
    )


async def test_a_spell_replaces_only_its_own_colleges_namesake(gm, ann, bob):
    await gm("homebrew import", **upload(spell("Celestial", "G-2", "Light")))
    await make(ann, "Ember", "college=fire")
    await make(bob, "Vega", "college=celestial")
    assert "50%" in await ann("dq cast", spell="light", rolls=[51])
    assert "30%" in await bob("dq cast", spell="light", rolls=[51])


POWERS = """
[[conditions]]
name = "Numb"
modifiers = [{ to = "md", amount = -4 }]

[[backfires]]
name = "Frostbite"
rolls = [1, 50]
steps = [{ apply = "Numb", lasts = "roll hours" }]

[[spells]]
college = "Air"
code = "G-9"
name = "Sleet"
base = 30
steps = [{ resist = "magic" }, { damage = "d10 + rank", tags = ["cold"] }, { apply = "Numb" }]
"""


async def test_homebrew_spells_conditions_and_backfires_act(server, gm, ann, bob):
    await gm("homebrew import", **upload(POWERS))
    await make(ann, "Gale", "college=air, sleet 2")
    await make(bob, "Bo")
    await gm("dq cast", character="Gale", spell="sleet", target="Bo", rolls=[36, 36, 3])
    assert (pools(server, "Bo"), await rolls_at(bob, "MD", 11)) == ((15, 15), True)
    await ann("dq cast", spell="sleet", rolls=[67, 2])
    assert [(each.name, each.seconds) for each in server.sheet("Gale").effects] == [("Numb", 7200)]


@pytest.mark.parametrize(
    ("mistake", "named"),
    [
        (("d10 + rank", "d10 + rnak"), "Sleet: steps 2, damage"),
        (('resist = "magic"', 'resist = "luck"'), "Sleet: steps 1, resist"),
        (("base = 30", "always = true"), "Sleet"),
        (("[1, 50]", "[1, 500]"), "Frostbite: rolls"),
    ],
)
async def test_a_mistake_names_its_entry_and_field(gm, mistake, named):
    assert named in await gm.refused("homebrew import", **upload(POWERS.replace(*mistake)))


async def test_a_spell_can_be_changed_or_give_up_its_code(gm, ann):
    await make(ann, "Ember", "college=fire")
    await gm("homebrew import", **upload(spell("Fire Magics", "G-4", "Light")))
    assert "30%" in await ann("dq cast", spell="light", rolls=[20])
    swap = spell("Fire", "G-4", "Light") + "retired = true\n" + spell("Fire", "G-4", "Glow")
    await gm("homebrew import", **upload(swap))
    assert "G-4 Glow" in await ann("dq cast", spell="G-4", rolls=[20])


ARMS = """
[[weapons]]
name = "Flamberge"
chance = 50
damage = 0
class = "b"
modifiers = [{ to = "damage", amount = 2 }, { to = "defense", amount = 5 }]

[[races]]
name = "Gnome"
modifiers = [{ to = "md", amount = 2 }]

[[skills]]
name = "Juggler"
modifiers = [{ amount = 7, when = ["juggle"] }]

[[tasks]]
name = "Juggle"
ways = [{ skill = "juggler", chance = "actor.md + 10 * rank" }]

[[manoeuvres]]
name = "Hew"
weapons = ["flamberge"]
modifiers = [{ to = "attack", amount = -5 }, { to = "damage", amount = 1 }]
steps = [{ cause = "fall" }]

[[injuries]]
name = "Lost Nose"
rolls = [21, 80]
damage = 1
steps = [{ apply = "Noseless", tags = ["nose"] }]

[[cures]]
name = "Graft"
mends = ["nose"]
"""


async def test_homebrew_manoeuvres_injuries_races_tasks_cures_and_modifiers_act(server, gm, ann, bob):
    await gm("homebrew import", **upload(ARMS))
    await make(ann, "Ada", "race=gnome, juggler 2", "flamberge")
    await make(bob, "Bo", "healer 0")
    assert await rolls_at(ann, "juggle", 17 + 20 + 7)
    await gm("dq attack", character="Bo", target="Ada", rolls=[30 - 15 - 5 + 1])
    await gm("dq attack", character="Ada", target="Bo", weapon="unarmed", rolls=[15, 5])
    assert (pools(server, "Ada"), pools(server, "Bo")) == ((20, 15), (19, 15))
    await gm("dq attack", character="Ada", target="Bo", manoeuvre="hew", rolls=[1, 50, 1])
    bo = server.sheet("Bo")
    assert (bo.state.endurance, bo.state.stance, borne(bo)) == (15 - 1 - 2 - 1 - 1, "prone", ["Noseless"])
    await bob("dq cure", cure="graft")
    assert borne(server.sheet("Bo")) == []


@pytest.mark.parametrize(
    ("mistake", "named"),
    [
        (('["flamberge"]', '["flambrege"]'), "Hew: weapons"),
        (('skill = "juggler"', 'skill = "jugler"'), "Juggle: ways"),
        (('to = "md"', 'to = "luck"'), "Gnome: modifiers 1, to"),
        (('name = "Hew"', 'name = "Hew"\nfree = true'), "free"),
        (("10 * rank", "d10"), "Juggle"),
    ],
)
async def test_a_mistake_in_the_other_tables_is_named(gm, mistake, named):
    assert named in await gm.refused("homebrew import", **upload(ARMS.replace(*mistake)))
