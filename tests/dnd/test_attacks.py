"""Attacks and Defense, on the facts. test_combat reaches them by command and button."""

import pytest

from bot.rules.dnd import GAME
from bot.rules.dnd.attack import Attack
from bot.rules.dnd.facts import ActedAgain, ChanceDice, Dodges, Pooled, SoakRolled, Undefended
from bot.rules.dnd.use import Use
from bot.rules.facts.shared import AwaitsApply, Damaged, Missed, Readied
from tests.dnd.figures import dealt, hero, marks, named, new_round, play, refused, under
from tests.dnd.table import dice
from tests.pure import table


@pytest.fixture
def hild():
    """Her sword attack is 4 + 3 + 3 dice before Defense."""
    return hero("str 4, dex 3, weaponry 3, brawl 2, archery 1, athletics 4", "sword, shield, long bow")


@pytest.fixture
def odo():
    """Defense 3, Health 10."""
    return hero("dex 4, wits 3, sta 5", name="Odo")


@pytest.fixture
def swing(hild, odo):
    return lambda pool, hits=0, **options: play(Attack(**options), hild, odo, rolls=dice(pool, hits))


def test_each_success_is_a_level_of_damage(swing):
    hit = swing(7, 2)
    assert hit.terms("pool") == {"Strength": 4, "Weaponry": 3, "Sword": 3, "Defense": -3}
    assert hit[Damaged].amounts == {"lethal": 2}
    assert swing(4, 1, weapon="unarmed")[Damaged].amounts == {"bashing": 1}
    miss = swing(9)
    assert not miss[Missed].botch
    assert Damaged not in miss


def test_a_thrown_weapon_meets_defense(swing):
    assert swing(7, thrown=True).terms("pool") == {"Dexterity": 3, "Athletics": 4, "Sword": 3, "Defense": -3}


def test_a_bow_passes_defense_and_takes_both_hands(swing):
    shot = swing(7, weapon="long")
    assert shot.terms("pool") == {"Dexterity": 3, "Archery": 1, "Long bow": 3}
    assert shot[Undefended].reason == "ranged"
    assert (shot[Readied].item, shot[Readied].put_away) == ("Long bow", ["Sword", "Shield"])


def test_the_odds_are_for_the_weapon_as_it_would_be_held(odo):
    archer = under(hero("str 3, archery 1", "sword, shield, long bow"), "Bulwark", "attack", 2)
    archer.effects[0].modifier = archer.effects[0].modifier.model_copy(update={"when": ("shield",)})
    shot, before = Attack(weapon="long bow"), archer.sheet.model_dump()
    [pool] = [fact for fact in shot.odds(table(GAME, archer, odo)).facts if isinstance(fact, Pooled)]
    assert archer.sheet.model_dump() == before
    assert pool == play(shot, archer, odo, rolls=dice(6))[Pooled]


def test_the_great_axe_is_nine_again(odo):
    hit = play(Attack(), hero("str 4, weaponry 3", "great axe"), odo, rolls=[9, *dice(8), 8])
    assert (hit[Pooled].again, dealt(hit)) == (9, 2)


def test_defense_wears_down_within_a_round(swing, hild, odo):
    swing(7)
    for pool in (8, 9, 10, 10):
        assert ActedAgain in swing(pool)
    new_round(hild, odo)
    assert ActedAgain not in swing(7)


@pytest.mark.parametrize(("pool", "first"), [(7, {"weapon": "long bow"}), (10, {"surprise": True})])
def test_an_attack_that_passes_defense_still_wears_it_down(swing, pool, first):
    swing(pool, **first)
    assert swing(8, weapon="sword").terms("pool")["earlier attacks"] == 1


def test_dodging_doubles_defense_and_takes_the_action(swing, hild, odo):
    dodge = play(Use(feature="dodge"), odo, round=1)[Dodges]
    assert (named(dodge.defense), dodge.whole_round) == ({"Defense": 3, "dodging": 3}, True)
    assert swing(4).terms("pool")["dodging"] == -3
    swing(5)
    assert "on dodging" in refused(Attack(), odo, hild)
    assert "already acted" in refused(Use(feature="dodge"), hild)


def test_willpower_for_defense_waits_for_an_attack_that_defense_meets(swing, odo):
    play(Use(feature="defend"), odo)
    assert "already" in refused(Use(feature="defend"), odo)
    swing(7, weapon="long bow")
    new_round(odo)
    assert swing(5, weapon="sword").terms("pool")["Willpower for Defense"] == -2
    assert not odo.state.defending


def test_all_out_adds_two_dice_and_gives_up_defense(swing, hild, odo):
    assert swing(9, all_out=True).terms("pool")["all-out"] == 2
    assert "no Defense to raise" in refused(Use(feature="defend"), hild)
    assert play(Attack(), odo, hild, rolls=dice(1))[Undefended].reason == "all-out"
    new_round(hild, odo)
    assert ChanceDice in play(Attack(), odo, hild, rolls=dice(1))


def test_the_surprised_and_the_helpless_have_no_defense(swing, odo):
    assert swing(10, surprise=True)[Undefended].reason == "surprised"
    under(odo, "Helpless")
    assert swing(10)[Undefended].reason == "helpless"
    odo.sheet.effects, odo.state.lethal = [], 10
    assert swing(10)[Undefended].reason == "helpless"


@pytest.mark.parametrize(
    ("to", "pool", "sum_", "damage"),
    [("rolls", 9, "pool", 3), ("attack", 9, "pool", 3), ("damage", 7, "damage", 5)],
)
def test_timed_effects_on_the_attacker(swing, hild, to, pool, sum_, damage):
    under(hild, "Blessed", to, 2)
    hit = swing(pool, 3)
    assert (hit.terms(sum_)["Blessed"], dealt(hit)) == (2, damage)


def test_timed_effects_on_the_target(swing, hild, odo):
    under(odo, "Blessed", "defense", 2)
    assert swing(5).terms("pool")["Blessed"] == -2
    new_round(under(odo, "Blessed", "soak", 2))
    hit = play(Attack(), hild, odo, rolls=[*dice(7, 3), 8, 7])
    assert (named(hit[SoakRolled].terms), dealt(hit)) == ({"Blessed": 2}, 2)


def test_damage_that_must_wait_is_stated(hild, odo):
    hit = play(Attack(), hild, odo, rolls=dice(7, 2), may_wound=lambda _: False)
    assert AwaitsApply in hit
    assert (hit.terms("damage"), marks(odo)) == ({"successes": 2}, (0, 0, 0))


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"weapon": "mace"}, "Choose Sword, Long bow or unarmed"),
        ({"weapon": "long bow", "all_out": True}, "Brawl or Weaponry"),
        ({"weapon": "fists", "thrown": True}, "hand weapon"),
        ({"specialty": "swords"}, "no specialty"),
        ({"weapon": "long bow", "willpower": "dice", "modifier": 91}, "at most 100 dice"),
    ],
)
def test_bad_attacks_are_refused(hild, odo, options, reason):
    assert reason in refused(Attack(**options), hild, odo)


def test_nobody_is_their_own_target(hild):
    assert "own target" in refused(Attack(), hild, hild)
