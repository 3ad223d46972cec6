import pytest

from bot.rules.facts.shared import Damaged, Healed, Stands
from bot.rules.harm import Harm, Healing
from bot.rules.wod import GAME
from bot.rules.wod.facts import DamageRolled, Revived, TrackOverflowed
from bot.rules.wod.roll import Roll
from tests.wod.rules import figure, landed, play, refused, selena
from tests.wod.table import dice, make, switch


def pool(size, type_="lethal", **options):
    return Harm(amount=size, type=type_, pool=True, **options)


def test_each_level_has_its_word_and_penalty():
    victim, level = selena(), Harm(amount=1, type="lethal")
    for word, penalty in {
        "Bruised": 0,
        "Hurt": 1,
        "Injured": 1,
        "Wounded": 2,
        "Mauled": 2,
        "Crippled": 5,
    }.items():
        assert landed(victim, level)[Stands].word == word
        assert (
            play(Roll(pool="8"), victim, rolls=dice(8 - penalty)).terms("pool").get("wounds", 0) == -penalty
        )
        assert not GAME.health.is_down(victim)
    assert landed(victim, level)[Stands].word == "Incapacitated"
    assert GAME.health.is_down(victim)
    assert "incapacitated" in refused(Roll(pool="8"), victim)
    play(Roll(pool="willpower", reflexive=True), victim, rolls=dice(5))


@pytest.mark.parametrize(
    ("traits", "soaks"),
    [
        ("sta 5", {"bashing": 7, "lethal": 4, "aggravated": 0}),
        ("sta 5, soaks aggravated", {"bashing": 7, "lethal": 7, "aggravated": 7}),
        ("sta 5, kind=werewolf", {"bashing": 7, "lethal": 7, "aggravated": 7}),
    ],
)
def test_soak_by_type(traits, soaks):
    victim = figure("Selena", traits, "armor t-shirt")
    for type_, soaked in soaks.items():
        played = landed(victim, pool(9, type_), dice(9 - soaked, 1))
        assert (played[DamageRolled].soaked, played[Damaged].amounts) == (soaked, {type_: 1})


def test_what_gets_past_soak():
    victim = figure("Selena", "sta 4", "riot gear")
    assert len(landed(victim, pool(2), [3])[DamageRolled].roll.dice) == 1
    assert landed(victim, pool(6, exact=True), dice(6))[DamageRolled].soaked == 0
    assert landed(victim, pool(9, source="magic"), dice(2)).terms("soak") == {"half Stamina": 2, "armour": 5}
    assert landed(victim, Harm(amount=2, type="lethal"))[Damaged].amounts == {"lethal": 2}


@pytest.mark.parametrize(
    ("house", "faces", "levels"),
    [
        ({}, [1, 1, 1], 0),
        ({}, [10, 6, 2, 7], 2),
        ({"damage-tens": False}, [10, 1, 2], 1),
        ({"difficulty": 6}, [6, 5, 2], 1),
        ({"difficulty": 6, "ones-cancel": True}, [6, 1, 2], 0),
        ({"difficulty": 6, "ones-cancel": True}, [6, 6, 1], 1),
    ],
)
def test_damage_dice_follow_the_switches_and_never_botch(house, faces, levels):
    assert landed(selena("sta 1", house=house), pool(3), faces)[Damaged].amounts == {"lethal": levels}


@pytest.mark.parametrize(
    ("blows", "marks", "word"),
    [
        ([(2, "bashing"), (1, "aggravated"), (1, "lethal")], (1, 1, 2), "Wounded"),
        ([(9, "bashing")], (0, 2, 5), "Incapacitated"),
        ([(6, "bashing"), (3, "lethal")], (0, 3, 4), "Incapacitated"),
        ([(7, "bashing"), (2, "aggravated")], (2, 0, 5), "Incapacitated"),
        ([(14, "bashing")], (0, 7, 0), "Incapacitated"),
        ([(15, "bashing")], (0, 7, 0), "Dead"),
        ([(7, "lethal"), (1, "bashing")], (0, 7, 0), "Dead"),
    ],
)
def test_one_track_worst_first(blows, marks, word):
    victim = selena()
    for amount, type_ in blows:
        played = landed(victim, Harm(amount=amount, type=type_))
    state = victim.state
    assert ((state.aggravated, state.lethal, state.bashing), played[Stands].word) == (marks, word)


def test_how_an_npcs_track_filled_is_a_secret():
    played = landed(selena(npc=True), Harm(amount=9, type="bashing"))
    assert (played[TrackOverflowed].worsened, TrackOverflowed in played.public) == (2, False)


def test_healing_takes_the_lightest_first_and_says_when_it_undoes_a_death():
    victim = selena()
    landed(victim, Harm(amount=13, type="bashing"))
    healed = landed(victim, Healing(restored=2))
    assert (healed[Healed].amounts, Revived in healed) == ({"lethal": 1, "bashing": 1}, False)
    landed(victim, Harm(amount=3, type="lethal"))
    healed = landed(victim, Healing(restored=2))
    assert (Revived in healed, healed[Stands].word) == (True, "Mauled")


async def test_damage_and_healing_mark_the_sheet(server, ann):
    await make(ann, "Selena", "sta 4")
    await switch(server, "damage-tens", "off")
    await ann("damage", target="Selena", pool=6, type="bashing", rolls=[10, 8])
    await ann("damage", target="Selena", pool=3, exact=True, rolls=dice(3, 3))
    await ann("wod roll", pool="8", rolls=dice(6))
    await ann("damage", target="Selena", amount="5")
    assert server.sheet("Selena").state.dead
    await ann("heal", target="Selena", amount="2")
    assert server.sheet("Selena").state == GAME.state(lethal=5, willpower=3)


async def test_the_incapacitated_lose_their_turns(gm, bob, fight):
    await bob("wod split", actions=2)
    await gm("damage", target="Kyla", amount="7")
    assert "Round 2" in await gm("init next", rolls=[5])
