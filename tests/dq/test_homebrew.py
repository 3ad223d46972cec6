import pytest

from tests.dq.table import make, pools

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
    await ann("xp spend", trait="fatigue casting")
    assert "72%" in await ann("dq cast", spell="mend", extra_fatigue=6, rolls=[50])


@pytest.mark.parametrize(
    ("entry", "advice"),
    [(("Celestial", "G-2", "Light"), "Celestial Light"), (("Fire Magics", "G-4", "Glow"), "already Light")],
)
async def test_a_spell_cannot_take_anothers_place_by_accident(gm, entry, advice):
    assert advice in await gm.refused("homebrew import", **upload(spell(*entry)))


async def test_a_spell_can_be_changed_or_give_up_its_code(gm, ann):
    await make(ann, "Ember", "college=fire")
    await gm("homebrew import", **upload(spell("Fire Magics", "G-4", "Light")))
    assert "30%" in await ann("dq cast", spell="light", rolls=[20])
    swap = spell("Fire", "G-4", "Light") + "retired = true\n" + spell("Fire", "G-4", "Glow")
    await gm("homebrew import", **upload(swap))
    assert "G-4 Glow" in await ann("dq cast", spell="G-4", rolls=[20])
