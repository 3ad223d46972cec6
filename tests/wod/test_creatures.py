"""The bestiary: each creature fights as its tactic says, and is about as strong as it claims."""

import pytest

from bot.rules.bestiary import spawn
from bot.rules.sheet import Entry
from bot.rules.switches import HouseRules
from bot.rules.wod import GAME
from bot.rules.wod.using import Use
from tests import pure
from tests.wod.rules import figure, kyla, wounded
from tests.wod.sparring import party_wins
from tests.wod.table import KYLA, dice, make

each_creature = pytest.mark.parametrize("creature", GAME.book.creatures.root, ids=lambda each: each.name)


@each_creature
def test_it_is_marked_and_all_that_it_names_is_on_offer(creature):
    made, rules = wounded(spawn(GAME, creature, HouseRules()), 1), GAME.combat
    made.fighting = True
    offers = [*rules.offers(made), *rules.manoeuvres(made), *rules.casts(made)]
    names = {name.lower() for offer in offers for name in (offer.label, offer.label.partition(" (")[0])}
    assert creature.unofficial
    assert {*map(str.lower, creature.tactic.uses), *creature.powers} <= names


@each_creature
def test_half_its_match_loses_and_twice_its_match_wins(creature):
    assert party_wins(creature.name, creature.matches / 2, fights=3) < 0.5
    assert party_wins(creature.name, creature.matches * 2, fights=3) > 0.5


@pytest.mark.parametrize(
    "power", [each for each in GAME.book.powers if each.learnt], ids=lambda each: each.name
)
def test_each_learnt_power_changes_someone(power):
    user = figure("Ada", "kind=werewolf, glamour 1, occult 3, athletics 3, intimidation 3, medicine 3, int 3")
    user.sheet.entries.append(Entry(category="gift", name=power.name))
    if "blood" in power.costs:
        user.sheet.details["kind"] = "vampire"
    other = wounded(kyla("willpower 1"), 1)
    other.state.orders = "take"
    table = pure.table(GAME, user, *[other] * power.takes_target, rolls=[8] * 40)
    table.play(Use(power=power.name))
    changed = other if power.takes_target else user
    assert changed.effects or other.state.marked != 1


async def test_a_creature_uses_its_power_by_command(server, gm, bob):
    await make(bob, "Kyla", KYLA, "kevlar vest")
    assert "4 against 5 starting characters" in await gm("bestiary", creature="hungry ghost", game="wod")
    await gm("init start", game="wod")
    await bob("init join", rolls=[1])
    await gm("init add", creature="hungry ghost", rolls=[9])
    # 2 successes less 1 resisted, and 3 more, against half of Stamina 4 and no armour.
    rolls = dice(7, 2) + dice(3, 1) + dice(2, 2)
    await gm("wod use", power="grave chill", character="Hungry ghost", target="Kyla", rolls=rolls)
    assert server.sheet("Kyla").state.lethal == 2
