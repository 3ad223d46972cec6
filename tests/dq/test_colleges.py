"""The colleges by command and by button."""

from bot.rules.dq.book import read_book
from bot.rules.powers.steps import Afflict, Cause, Damage, Heal, Spend
from tests.dq.table import begin_fight, make, next_pulse, pools

BOOK = read_book()
RANK = 6
AT_FIRST = 10 + 30
"""The FT and EN that caster and target each have left before a cast."""


def acted(spell, seen, caster, target):
    """Whether the sheets show the first thing that the spell's data promises, or the card its words."""
    step = next(
        (s for s in spell.steps if not s.only and isinstance(s, Afflict | Damage | Heal | Cause | Spend)),
        None,
    )
    sheet = caster if step and step.on == "self" else target
    left = sheet.state.fatigue + sheet.state.endurance
    match step:
        case Afflict():
            return step.apply in [effect.name for effect in sheet.effects]
        case Damage() | Cause():
            return left < AT_FIRST
        case Heal():
            return left > AT_FIRST
        case Spend():
            return sheet.state.endurance < 30
    if any(isinstance(each, Afflict | Cause) for each in spell.steps):
        return bool(caster.effects or target.effects or not target.state.endurance)
    return seen.title in ("Success", "Always on") and spell.about in seen


async def test_every_spell_does_what_its_data_says(server, gm):
    server.dice.fallback = lambda sides: min(sides, 60)
    await make(gm, "Bo", "en 40, ft 20, wp 1, ps 1, ag 1", "cloth", npc=True)
    await gm("damage", target="Bo", amount="10", exact=True, type="endurance")
    await gm("damage", target="Bo", amount="10", exact=True)
    for college in BOOK.colleges:
        spells = [spell for spell in BOOK.spells if spell.college == college.name]
        ranks = ", ".join(f"{spell.code} {RANK}" for spell in spells)
        await make(gm, college.name, f"en 30, ft 20, college={college.name}, {ranks}")
        await gm("damage", target=college.name, amount="10")
        untouched = server.sheet(college.name), server.sheet("Bo")
        for spell in spells:
            options = {"character": college.name, "spell": spell.code, "target": "Bo", "modifier": 200}
            seen = await gm("dq cast", **options)
            sheets = server.sheet(college.name), server.sheet("Bo")
            assert acted(spell, seen, *sheets), (spell.label, seen)
            if sheets != untouched:
                await gm("undo")


async def test_a_turn_offers_the_adepts_own_spells_at_several_targets(server, gm, ann, bob):
    await make(ann, "Ember", "ag 20, college=fire, S-1 0, S-2 0, S-3 0, S-4 2")
    await make(bob, "Bo")
    await make(gm, "Orc", "ag 5", npc=True)
    await gm("init start", game="dq")
    await ann("init join")
    await bob("init join")
    await gm("init join", character="Orc")
    menu = await ann.click(await gm("init next"), "Cast")
    assert {"S-4 Web of Fire", "G-4 Light"} <= set(menu.options)
    assert not {"S-6 Imploding Fireball", "Q-1 Binding Fire"} & set(menu.options)
    targets = await ann.choose(menu, "S-4 Web of Fire")
    await ann.choose(targets, "Orc · Unhurt", "Bo · Unhurt", rolls=[21, 35, 4, 36, 4])
    assert (pools(server, "Orc"), pools(server, "Bo")) == ((18, 15), (16, 15))
    assert "one cast" in await ann.refused("dq cast", spell="G-1")
    await gm("init next")
    await gm("init next", rolls=[3])
    assert pools(server, "Bo") == (13, 15)
    assert "loses this pulse" in await bob.refused("dq attack", target="Orc")


async def test_a_stray_spell_can_strike_anyone_in_the_fight(server, gm, ann, bob):
    await make(ann, "Ember", "ag 20, college=fire, S-1 0, S-2 5")
    await make(bob, "Bo")
    await begin_fight(gm, ann, bob)
    await ann("dq cast", spell="S-2", rolls=[86, 46, 2, 99, 4])
    assert pools(server, "Bo") == (16, 15)
    await ann("undo")
    assert (pools(server, "Bo"), pools(server, "Ember")) == ((20, 15), (20, 15))


async def test_a_prepared_spell_takes_two_pulses(server, gm, ann, bob):
    await gm("settings rule", game="dq", name="prepare-spells", value="on")
    await make(ann, "Ember", "ag 20, college=fire")
    await make(bob, "Bo")
    await begin_fight(gm, ann, bob)
    assert (await ann("dq cast", spell="G-1")).title.startswith("Prepared")
    await ann.refused("dq cast", spell="G-1")
    assert pools(server, "Ember") == (20, 15)
    await next_pulse(gm)
    await ann("dq cast", spell="G-1", rolls=[45])
    assert (pools(server, "Ember"), server.sheet("Ember").effects) == ((19, 15), [])


async def test_fireproofing_stops_ordinary_fire(server, ann):
    await make(ann, "Ember", "college=fire")
    await ann("dq cast", spell="fireproofing", rolls=[30, 2])
    await ann("damage", target="Ember", amount="5", tags="ordinary fire")
    assert pools(server, "Ember") == (19, 15)


async def test_a_stun_and_a_fall_put_on_by_hand_end_in_the_usual_ways(server, ann):
    await make(ann, "Ada")
    for name in ("Stunned", "Prone"):
        await ann("effect", name=name)
    assert "stunned" in await ann.refused("dq stance", stance="standing")
    await ann("dq roll", chance="unstun", rolls=[65])
    await ann("dq stance", stance="standing")
    assert server.sheet("Ada").effects == []
