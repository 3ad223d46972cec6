import pytest

from bot.rules.dnd import GAME, character
from bot.rules.dnd.attack import Attack
from bot.rules.dnd.book import read_book
from bot.rules.dnd.facts import Detected, NearMiss, OffList, Resisted, Unaffected
from bot.rules.dnd.magic import Cast
from bot.rules.dnd.roll import Roll
from bot.rules.dnd.use import Use
from bot.rules.facts.effects import Immune
from bot.rules.fight.combat import Combat
from bot.rules.powers import steps
from tests.dnd.figures import dummy, harm, hero, marks, play, refused, under
from tests.dnd.table import begin_fight, dice, make, wounds
from tests.harness import Seen
from tests.pure import Played, Script, afflict, table

BOOK = read_book()


def caster(traits="", **options):
    """Four dice."""
    return hero(f"magic=themed, {traits}", name="Odo", **options)


def cast(spell, *targets, pool=4, hits=3, by=None, **options):
    return play(Cast(spell=spell, **options), by or caster(), *targets, rolls=dice(pool, hits))


def test_an_area_spell_is_rolled_once_and_a_ward_stops_its_share():
    bare, resistant, proof = hero(), hero(name="Lark"), hero(name="Pike")
    cast("Resist Energy", resistant)
    cast("Protection from Fire", proof)
    assert cast("Fireball", bare, resistant, proof)[Immune].to == "fire"
    assert [each.state.lethal for each in (bare, resistant, proof)] == [3, 1, 0]


def test_a_hindrance_loses_the_hardest_targets_rating_and_lasts_a_round_a_success():
    weak, strong, bones = hero("res 1"), hero("res 2", name="Lark"), hero("undead, res 1", name="Bones")
    sleep = cast("Sleep", weak, strong, bones, pool=2, hits=2)
    assert sleep.terms("pool") == {"Willpower": 4, "target's Resolve": -2}
    assert (weak.has("asleep").rounds - 1, sleep[Unaffected].who.name) == (2, "Bones")
    assert "Asleep" in refused(Attack(), weak, strong)
    harm(weak, 1)
    assert not weak.effects


@pytest.mark.parametrize(
    ("spell", "effect", "lethal"),
    [("Cure Light Wounds", None, 1), ("Mend", "heal", 1), ("Mend", "none", 4), ("Mend", None, 7)],
)
def test_healing_heals_and_an_unlisted_spell_does_what_its_effect_says(spell, effect, lethal):
    patient = dummy(lethal=4)
    cast(spell, patient, effect=effect)
    assert marks(patient) == (0, lethal, 0)


def test_steps_that_drain_lift_slay_and_feed_the_caster():
    odo, foe = caster("res 5, com 4", lethal=2), hero()
    cast("Enervation", foe, by=odo, pool=7)
    cast("Vampiric Touch", foe, by=odo, pool=7, hits=4)
    assert (foe.state.willpower, foe.state.lethal, odo.state.lethal) == (1, 4, 0)
    cast("Mage Armour", afflict(foe, "Prone"))
    cast("Dispel Magic", foe)
    assert [effect.name for effect in foe.effects] == ["Prone"]
    cast("Finger of Death", foe, by=odo, pool=7, hits=5)
    assert character.is_dead(foe)


def test_effects_reach_traits_defense_and_attackers():
    hild, foe = hero("brawl 2"), hero(name="Lark")
    for spell, target in (("Bull's Strength", hild), ("Mage Armour", foe), ("Blur", foe)):
        cast(spell, target, hits=2)
    assert play(Roll(pool="str"), hild, rolls=dice(3)).terms("pool") == {"Strength": 2, "Bull's Strength": 1}
    pool = play(Attack(modifier=1), hild, foe, rolls=dice(1)).terms("pool")
    assert (pool["Defense"], pool["Mage Armour"], pool["Blur"]) == (-2, -1, -2)


def test_a_modifier_to_damage_reaches_a_spell_and_its_odds():
    odo, foe = under(caster(), "Empowered", "damage", 2), dummy()
    spread = Cast(spell="Fireball").odds(table(GAME, odo, foe)).spread
    assert spread.at_least(3) == pytest.approx(1 - 0.7**4)
    cast("Fireball", foe, by=odo)
    assert foe.state.lethal == 5


def test_every_spell_that_deals_damage_has_odds():
    for spell in (each for each in BOOK.spells if each.deals_damage):
        foe = hero("undead" if spell.name == "Disrupt Undead" else "")
        spread = Cast(spell=spell.name).odds(table(GAME, caster(), foe)).spread
        assert 0.3 < spread.at_least(1) <= 1 - 0.7**4 + 1e-9, spell.name


def test_poison_acts_each_round_unless_stamina_holds():
    victim = hero()
    cast("Cloudkill", victim, pool=2, hits=2)
    fight = Combat.between(GAME, [victim], Script([5, 2, 2, 8, 2]))
    assert [Played(fight.advance())[Resisted].succeeded for _ in range(2)] == [False, True]
    assert victim.state.lethal == 1


@pytest.mark.parametrize(("immunity", "spell"), [("fear", "Cause Fear"), ("disease", "Contagion")])
def test_a_paladins_immunity_stops_its_own_tag_alone(immunity, spell):
    paladin = hero("class=paladin", upgrades=[f"Immunity: {immunity}"])
    stopped = [each for each in ("Cause Fear", "Contagion") if Immune in cast(each, paladin, pool=2, hits=1)]
    assert (stopped, len(paladin.effects)) == ([spell], 1)


def test_a_theme_has_its_own_spell_and_others_are_noted():
    healer, patient = caster("theme=gentle healing"), dummy(lethal=4)
    assert OffList not in cast("gentle healing magic", patient, by=healer)
    assert patient.state.lethal == 1
    assert [OffList in cast(each, patient, by=healer) for each in ("Heal", "Fireball")] == [False, True]


def test_a_slip_for_a_locked_spell_asks_even_with_every_slot_locked():
    odo = hero("magic=wizard, res 1, com 1", spells=["Frogspawn", "Web"])
    asked = play(Cast(spell="Frogspwan"), odo)
    assert asked[NearMiss].meant == "Frogspawn"
    assert [answer.move.spell for answer in asked.questions[0].answers] == ["Frogspawn"]


def test_magic_is_detected_from_spells_and_gear_within_range():
    druid, far = hero("class=druid"), afflict(hero(gear="enchanted shield", name="Far"), "Out of range")
    near = [hero(gear="enchanted shield", name="Lark"), hero(name="Pike"), afflict(dummy(), "Prone")]
    cast("Blur", near[1])
    found = play(Use(feature="detect magic"), druid, fighters=lambda: [druid, far, *near])[Detected].found
    assert [who.name for who in found] == ["Lark", "Pike"]
    assert "can't detect evil" in refused(Use(feature="detect evil"), druid)


async def test_a_paladin_learns_of_evil_in_private_and_no_hidden_name(gm, ann):
    await make(ann, "Hild", "class=paladin")
    await gm("init start", game="dnd")
    await gm("init join", character="Hild", initiative=20)
    await gm("init add", name="Orc", traits="evil", initiative=5)
    await gm("init add", name="Guard", initiative=4)
    await gm("init add", name="Lurker", traits="evil", hidden=True, initiative=3)
    sensed = await ann.click(await gm("init next"), "Detect evil")
    assert sensed.private
    assert [each in sensed for each in ("Orc", "something", "Guard", "Lurker")] == [True, True, False, False]


@pytest.mark.parametrize(("answer", "locked"), [("Yes, cast that", "Fireball"), ("No, as typed", "Firebal")])
async def test_a_typo_asks_first_and_locks_nothing(server, gm, answer, locked):
    for name in ("Hild", "Lark", "Odo"):
        await make(gm, name, "magic=wizard")
    aimed = "Hild, Lark" if locked == "Fireball" else "Lark"
    asked = await gm("dnd cast", spell="Firebal", target=aimed, willpower="dice", character="Odo")
    assert (server.sheet("Odo").state.spells, server.sheet("Odo").state.willpower) == ([], 4)
    await gm.click(asked, answer, rolls=dice(7, 2))
    assert (server.sheet("Odo").state.spells, wounds(server, "Lark")) == ([locked], (0, 2, 0))


async def test_spells_and_manoeuvres_by_taps_alone(server, gm, ann, bob):
    async def pick(person, turn, menu, name):
        listed = await person.click(Seen(turn.messages[-1:]), menu)
        return await person.choose(listed, next(each for each in listed.options if each.startswith(name)))

    await make(ann, "Odo", "magic=wizard")
    await make(bob, "Hild", "brawl 2")
    await make(gm, "Pike")
    await begin_fight(gm, "Pike", "Odo", "Hild")
    targets = await pick(ann, await gm("init next"), "Cast", "Web")
    turn = await ann.choose(targets, "Pike · Unhurt", rolls=dice(2, 2))
    targets = await pick(bob, turn, "Manoeuvres", "Grapple")
    # Strength 2 + Brawl 2, against a Defense of 2 that the web has taken away.
    turn = await bob.choose(targets, "Pike · Unhurt", rolls=dice(4, 1))
    assert [effect.name for effect in server.sheet("Pike").effects] == ["Entangled", "Grappled"]
    assert "Break free" in turn.buttons
    assert (await pick(gm, turn, "Manoeuvres", "Delay")).messages[-1].embeds[0].title == "Odo's turn"


async def test_every_spell_does_what_its_data_says_through_its_command(server, gm):
    await make(gm, "Hild", "sta 1, res 1, com 1, size 5")
    await make(gm, "Odo", "magic=themed")
    await gm("damage", amount="1", type="aggravated", target="Hild")
    await gm("damage", amount="1", target="Hild")
    for spell in BOOK.spells:
        step = next((each for each in spell.steps if not each.only), spell.steps[0])
        whom = "Odo" if spell.aim == "self" else "Hild"
        ready = {"magic": ("dnd cast", {"spell": "Blur", "target": "Hild", "rolls": dice(4, 1)})}
        cures = {"curse": "Cursed", "poison": "Poisoned", "disease": "Diseased", "paralysis": "Paralysed"}
        ready |= {tag: ("effect", {"name": name, "character": "Hild"}) for tag, name in cures.items()}
        ready["Disrupt Undead"] = ("sheet set", {"traits": "undead", "character": "Hild"})
        if prepared := ready.get(getattr(step, "lift", spell.name)):
            await gm(prepared[0], **prepared[1])
        before = server.sheet(whom)
        await gm("dnd cast", spell=spell.name, target=whom, rolls=dice(4 - bool(spell.resisted_by), 2))
        after = server.sheet(whom)
        match step:
            case steps.Damage():
                assert after.state.marked > before.state.marked, spell.name
            case steps.Heal():
                assert after.state.marked < before.state.marked, spell.name
            case steps.Afflict():
                assert step.apply in [effect.name for effect in after.effects], spell.name
            case steps.Lift():
                assert (len(before.effects), after.effects) == (1, []), spell.name
            case _:
                assert after.state.willpower < before.state.willpower, spell.name
        for _ in range(1 + bool(prepared)):
            await gm("undo")


async def test_a_homebrew_spell_is_imported_looked_up_weighed_and_cast(server, gm):
    toml = '[[spells]]\nname = "Hex"\nresisted_by = "resolve"\nsteps = [{ damage = "2 * successes" }]'
    assert "Hex" in await gm.refused(
        "homebrew import", game="dnd", file=("bad.toml", toml.replace("2 *", "rank *").encode())
    )
    await gm("homebrew import", game="dnd", file=("spells.toml", toml.encode()))
    assert "The target's Resolve" in await gm("help", topic="dnd: Hex")
    await make(gm, "Hild")
    await make(gm, "Odo", "magic=themed")
    # Two dice are left, and each fails 7 times in 10.
    assert "51" in await gm("odds", roll="cast hex", target="Hild")
    await gm("dnd cast", spell="hex", target="Hild", rolls=dice(2, 2))
    assert wounds(server, "Hild") == (0, 4, 0)


async def test_a_slip_in_a_private_cast_stays_private(ann):
    await make(ann, "Odo", "magic=wizard")
    asked = await ann("dnd cast", spell="Firebal", visibility="me")
    assert all(message.ephemeral for message in asked.messages)
    assert (await ann.click(asked, "Yes, cast that", rolls=dice(4, 2))).private
