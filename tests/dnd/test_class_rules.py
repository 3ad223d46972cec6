"""What each class does, on the facts. Casters are in test_magic, the barbarian in test_rage."""

import pytest

from bot.rules.dnd import character
from bot.rules.dnd.attack import Attack
from bot.rules.dnd.facts import ChanceDice, Excused, Helps, LoanWaits, Refreshed, Slept, SoakLost, SoakRolled
from bot.rules.dnd.features import features_of
from bot.rules.dnd.gear import speed_terms
from bot.rules.dnd.magic import Cast
from bot.rules.dnd.roll import Roll
from bot.rules.dnd.use import Use
from bot.rules.facts.shared import Counted, Damaged, Healed, Spent
from bot.rules.terms import total
from tests.dnd.figures import (
    damage_of,
    dealt,
    dummy,
    harm,
    hero,
    named,
    new_round,
    play,
    refused,
    rest,
    under,
)
from tests.dnd.table import dice


def pool_of(figure, typed, size, **setting):
    return play(Roll(pool=typed), figure, rolls=dice(size), **setting).terms("pool")


@pytest.mark.parametrize(
    ("skill", "weapon", "pool"), [("weaponry", "sword", 6), ("brawl", "", 3), ("archery", "short bow", 7)]
)
def test_a_fighter_does_more_damage_with_a_specialty(skill, weapon, pool):
    def damage(*upgraded):
        traits = f"class=fighter, {skill} 3, {skill}.duels, {skill}.ambushes"
        hild = hero(traits, weapon, [f"Specialty damage: {skill}.{name}" for name in upgraded])
        special = [damage_of(hild, pool + 1, specialty=name) for name in ("duels", "ambushes")]
        return [damage_of(hild, pool), *special]

    assert damage() == [1, 2, 2]
    assert damage("duels") == [1, 3, 2]
    assert damage("duels", "ambushes") == [1, 3, 3]


def test_a_fighters_other_specialties_add_no_damage():
    hild = hero("class=fighter, athletics 3, athletics.darts", "knife")
    assert damage_of(hild, 5, thrown=True, specialty="darts") == 1


def test_a_fighters_extra_boxes_come_before_the_penalties():
    assert named(character.health_terms(hero("class=fighter"))) == {"Size": 5, "Stamina": 2, "Fighter": 2}
    hild = hero("class=fighter", upgrades=["Health box"] * 3, lethal=9)
    assert "wounds" not in pool_of(hild, "3", 3)
    harm(hild, 1)
    assert pool_of(hild, "3", 2)["wounds"] == -1


def test_a_priests_willpower_adds_four_dice_to_skill_rolls():
    traits = "class=priest, brawl 1"
    terms = pool_of(hero(traits), "str+brawl+wp", 7)
    assert (terms["Willpower point"], terms["Priest"]) == (3, 1)
    assert "Priest" not in pool_of(hero(traits), "str+sta+wp", 7)
    assert damage_of(hero(traits), 5, willpower="dice") == 1


@pytest.mark.parametrize(("upgrades", "was", "now"), [(0, 0, 3), (1, 0, 4), (2, 0, 5), (0, 5, 6), (2, 5, 6)])
def test_a_priests_refresh_stops_at_the_maximum(upgrades, was, now):
    hild = hero("class=priest, res 4", upgrades=["Refresh"] * upgrades, willpower=was)
    refreshed = play(Use(feature="refresh"), hild)[Refreshed]
    assert (refreshed.was, refreshed.now, hild.state.willpower) == (was, now, now)


@pytest.mark.parametrize(("upgrades", "damage"), [(0, 2), (1, 3), (2, 4)])
def test_sneak_attack_and_its_upgrades(upgrades, damage):
    hild = hero("class=rogue, weaponry 2", "sword", ["Sneak attack"] * upgrades)
    assert (damage_of(hild, 5), damage_of(hild, 7, surprise=True)) == (1, damage)


@pytest.mark.parametrize("mark", ["undead", "no anatomy", "without anatomy"])
def test_sneak_attack_needs_a_living_anatomy(mark):
    assert damage_of(hero("class=rogue, brawl 2"), 4, dummy(mark), surprise=True) == 1


def test_sneak_attack_needs_more_than_range_or_worn_defense():
    hild, target = hero("class=rogue, brawl 2, archery 2", "short bow"), dummy()
    assert damage_of(hild, 6, target) == 1
    assert [damage_of(hild, pool, target, weapon="unarmed") for pool in (3, 4, 4)] == [1, 1, 1]
    play(Attack(all_out=True), target, hild, rolls=dice(1))
    assert damage_of(hild, 6, target) == 2


@pytest.mark.parametrize(
    ("traits", "gear", "pool", "lead"),
    [
        ("dex 5", "dagger", 6, ("Dexterity (Rogue)", 5)),
        ("dex 5", "dagger, shield", 3, ("Strength", 2)),
        ("dex 5", "rapier", 4, ("Strength", 2)),
        ("str 4", "dagger", 5, ("Strength", 4)),
    ],
)
def test_a_rogue_uses_dexterity_with_a_small_weapon(traits, gear, pool, lead):
    hild = hero(f"class=rogue, weaponry 2, {traits}", gear)
    assert lead in play(Attack(), hild, dummy(), rolls=dice(pool)).terms("pool").items()


@pytest.mark.parametrize(
    ("skill", "size", "relief"), [("occult", 3, 2), ("empathy", 4, 1), ("larceny", 3, None)]
)
def test_a_bard_gets_by_untrained(skill, size, relief):
    assert pool_of(hero("class=bard, int 4"), f"int+{skill}", size).get("Bard") == relief


def test_a_bard_has_two_chance_dice_on_skill_rolls():
    hild = hero("class=bard, dex 1")
    saved = play(Roll(pool="dex+larceny"), hild, rolls=[1, 10, 9])
    assert (saved[Counted].successes, saved[ChanceDice].count, saved[ChanceDice].benefactors) == (
        1,
        2,
        ["Bard"],
    )
    assert play(Roll(pool="dex+larceny"), hild, rolls=[1, 9])[Counted].botch
    assert play(Roll(pool="dex-1"), hild, rolls=[9])[ChanceDice].count == 1


@pytest.mark.parametrize(("npc", "credited"), [(False, ["Bard"]), (True, [])])
def test_a_bard_is_credited_with_a_better_rest_unless_an_npc(npc, credited):
    slept = rest(dummy(willpower=1), company=[hero("class=bard", npc=npc)])[Slept]
    assert (slept.gain, slept.willpower, slept.benefactors) == (2, 3, credited)


def test_a_bard_lends_willpower_to_a_skill_roll():
    lend, hild, ally = Use(feature="lend"), hero("class=bard", upgrades=["Lend Willpower"]), dummy()
    assert "upgrade" in refused(lend, hero("class=bard"), ally)
    assert "ally" in refused(lend, hild, hild)
    lent = play(lend, hild, ally)
    assert (lent[Helps].ally, lent[Spent].left) == (ally.who, 3)
    assert "one point a turn" in refused(lend, hild, dummy())
    assert "lent Willpower" not in pool_of(ally, "str+dex", 4)
    assert LoanWaits in play(Roll(pool="str+brawl+wp"), ally, rolls=dice(4))
    assert pool_of(ally, "str+brawl", 4)["lent Willpower"] == 3
    assert "lent Willpower" not in pool_of(ally, "str+brawl", 1)


def test_a_druids_willpower_buys_a_success_that_prevents_a_botch():
    certain = play(Roll(pool="str", willpower="success"), hero("class=druid"), rolls=[1, 1])
    assert certain.terms("automatic") == {"Willpower point (Druid)": 1}
    assert (certain[Counted].successes, certain[Counted].botch) == (1, False)


@pytest.mark.parametrize("upgrades", [0, 1, 2])
def test_a_monks_fists(upgrades):
    hild = hero("class=monk, brawl 2", upgrades=["Unarmed die"] * upgrades)
    hit = play(Attack(), hild, dummy(), rolls=dice(4 + upgrades, 1))
    assert (hit.terms("pool")["Monk"], hit[Damaged].amounts) == (2, {"bashing": 1})


def test_a_monks_weapons_defense_and_speed():
    hild = hero("class=monk, brawl 2", "brass knuckles", ["Unarmed die", "Speed"])
    assert damage_of(hild, 3) == 1
    assert play(Attack(modifier=5), dummy(), hild, rolls=dice(3)).terms("pool")["Monk"] == -1
    assert total(speed_terms(hild)) == 12


def test_a_paladin_smites_the_evil_with_weaponry():
    hild = hero("class=paladin, weaponry 2, brawl 2", "sword")
    assert damage_of(hild, 5, dummy("undead")) == 1
    assert damage_of(hild, 5, dummy("evil")) == 3
    assert damage_of(hild, 2, dummy("evil"), weapon="unarmed") == 1


@pytest.mark.parametrize("mark", ["evil", "undead"])
def test_a_paladins_aura(mark):
    paladins, foe = (
        [hero("class=paladin", name=name) for name in ("Hild", "Aldith")],
        dummy(f"{mark}, brawl 5"),
    )
    fight = {"fighters": lambda: [*paladins, foe]}
    assert "Paladin's aura" not in pool_of(foe, "6", 6)
    assert play(Attack(), foe, paladins[0], rolls=dice(3)).terms("pool")["Paladin's aura"] == -2
    assert pool_of(foe, "6", 4, **fight)["Paladin's aura"] == -2
    assert "Paladin's aura" not in pool_of(paladins[0], "6", 6, **fight)
    assert "Paladin's aura" not in pool_of(under(foe, "out of range"), "6", 6, **fight)
    foe.sheet.effects = []
    for paladin in paladins:
        harm(paladin, 7)
    assert "Paladin's aura" not in pool_of(foe, "6", 6, **fight)


def test_the_aura_costs_soak_dice_but_not_armour_dice():
    foe = under(dummy("undead", "light armour"), "Stoneskin", "soak", 3)
    fighters = [hero("class=paladin"), foe]
    hit = harm(foe, 4, rolls=[10, 8], fighters=fighters)
    assert (named(hit[SoakRolled].terms), dealt(hit)) == ({"Stoneskin": 3, "Paladin's aura": -2}, 2)
    assert SoakLost in harm(under(foe, "Barkskin", "soak", 2), 4, rolls=[3], fighters=fighters)


def test_the_aura_does_not_tell_players_that_an_npc_is_evil():
    blow = play(Attack(), dummy("evil, brawl 4", npc=True), hero("class=paladin"), rolls=dice(2))
    assert blow.public.terms("pool") == {"secret stats": 4, "Defense": -2}


def test_a_paladin_heals_three_levels_lightest_first():
    heal, hild = Use(feature="heal"), hero("class=paladin", upgrades=["Healing"])
    assert "upgrade" in refused(heal, hero("class=paladin"), dummy(lethal=1))
    assert "unhurt" in refused(heal, hild, dummy())
    assert "needs a target" in refused(heal, hild)
    assert play(heal, hild, dummy(lethal=3, bashing=2))[Healed].amounts == {"lethal": 1, "bashing": 2}
    new_round(hild)
    hild.state.willpower = 0
    assert "no Willpower" in refused(heal, hild, dummy(lethal=1))


@pytest.mark.parametrize(
    ("mark", "source", "rolls", "taken"),
    [
        ("evil", "magic", [8, 10, 7], 2),
        ("evil", "energy", [1, 2, 9], 3),
        ("evil", "physical", [], 4),
        ("undead", "magic", [], 4),
    ],
)
def test_a_paladin_soaks_evil_magic(mark, source, rolls, taken):
    hild = hero("class=paladin", upgrades=["Holy ward"])
    assert dealt(harm(hild, 4, source=source, attacker=dummy(mark), rolls=rolls)) == taken


def test_an_evil_casters_spell_meets_the_aura_and_the_soak():
    hild = hero("class=paladin", upgrades=["Holy ward"])
    assert dealt(play(Cast(spell="Blight"), dummy("evil, magic=themed"), hild, rolls=[8, 8, 9, 2, 2])) == 1


def test_a_ranger():
    hild = hero("class=ranger, archery 2, survival 1, brawl 2", "short bow")
    assert [total(speed_terms(hild, where)) for where in ((), {"natural terrain"})] == [9, 12]
    assert (damage_of(hild, 6), damage_of(hild, 2, weapon="unarmed")) == (2, 1)
    excused = play(Roll(pool="wits+survival"), hild)
    assert (excused[Excused].benefactors, excused[Counted].successes) == (["Ranger"], 1)
    assert not play(Roll(pool="wits+survival", needed=2), hild, rolls=dice(3, 1))[Counted].result.passed


@pytest.mark.parametrize(
    ("feature", "reason"),
    [
        ("rage", "Barbarian"),
        ("calm", "isn't raging"),
        ("refresh", "Priest"),
        ("heal", "Paladin"),
        ("lend", "Bard"),
        ("smite", "no feature"),
    ],
)
def test_features_belong_to_their_classes(feature, reason):
    assert feature not in features_of(hero())
    assert reason in refused(Use(feature=feature), hero())
