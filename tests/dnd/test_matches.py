"""A creature follows its tactic, and is as strong as it claims against the party that the help page names."""

import re

import pytest

from bot.rules.bestiary import spawn
from bot.rules.creatures import Tactic
from bot.rules.dnd import GAME
from bot.rules.fight.autoplay import Step
from bot.rules.fight.forecast import Tally
from bot.rules.fight.simulation import Fighter, Setup, fight_out
from bot.rules.switches import HouseRules
from tests.pure import figure

FIGHTS = 7
PARTY = {
    "fighter": (
        "str 4, dex 3, sta 3, wits 3, com 3, weaponry 4, brawl 3, weaponry.swords",
        "sword, shield, medium armour",
        "Attack (swords)",
    ),
    "rogue": (
        "dex 4, wits 3, weaponry 4, brawl 1, weaponry.axes",
        "small axe, light armour",
        "Attack (axes)",
    ),
    "ranger": (
        "str 3, dex 4, sta 3, wits 3, archery 4, brawl 2, archery.bows",
        "long bow, light armour",
        "Attack (bows)",
    ),
    "wizard": ("str 1, dex 3, wits 3, res 3, com 3, weaponry 2", "dagger, light armour", "Magic Missile"),
}


def party_usually_wins(creature, count):
    party = [
        Fighter.of(figure(GAME, name, f"class={name}, treasure 2, {traits}", gear))
        for name, (traits, gear, _) in PARTY.items()
    ]
    foe, tally = spawn(GAME, creature, HouseRules()), Tally()
    foe.id = "foe"
    tactics = {name: Tactic(uses=(attack,)) for name, (*_, attack) in PARTY.items()}
    for _ in range(FIGHTS):
        tally.play(GAME, Setup(HouseRules(), party, [Fighter.of(foe)], tactics=tactics), count)
    return tally.chance > 0.5


@pytest.mark.parametrize("name", ["Knight", "Troll", "Young Frost Dragon"])
def test_the_party_beats_one_fewer_than_its_match_and_not_one_more(name):
    creature = GAME.book.creatures.get(name)
    match = int(re.search(r"About (\d+) are a match", creature.about)[1])
    assert [party_usually_wins(creature, match + more) for more in (-1, 1)] == [True, False]


def test_the_dragon_is_more_than_a_match():
    assert not party_usually_wins(GAME.book.creatures.get("Dragon"), 1)


@pytest.mark.parametrize(
    "creature", [each for each in GAME.book.creatures if each.tactic.uses], ids=lambda each: each.name
)
def test_a_creature_on_its_own_opens_with_the_best_that_it_can_use(creature):
    foe, hero = spawn(GAME, creature, HouseRules()), figure(GAME, "Hild", "size 10, sta 5, dex 1, com 1")
    foe.id, foe.state.lethal = "foe", 8 * (creature.name == "Unicorn")
    combat = Setup(HouseRules(), [Fighter.of(hero)], [Fighter.of(foe)]).stage(GAME, lambda _: 5)
    steps = (each for each in fight_out(combat, ["Hild"]) if isinstance(each, Step))
    opening = next(step.choice.name for step in steps if step.actor.id == "foe")
    # It has nobody in its grip yet.
    assert opening == next(name for name in creature.tactic.uses if name != "Squeeze")
