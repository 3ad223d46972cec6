"""What a tactic chooses, on the pure rules."""

from dataclasses import replace

import pytest

from bot.games import GAMES
from bot.rules.creatures import Tactic
from bot.rules.facts.shared import Attacks
from bot.rules.fight import autoplay
from bot.rules.fight.combat import Combat
from bot.rules.fight.forecast import Tally, forecast
from bot.rules.fight.simulation import MOST_ROUNDS, Fighter, Setup, seeded_die
from bot.rules.moves import Role
from bot.rules.switches import HouseRules
from tests import pure
from tests.fourth_game import SCUFFLE
from tests.pure import Played, figure

WOD, DND, DQ = (next(game for game in GAMES if game.key == key) for key in ("wod", "dnd", "dq"))


def facing(game, npc, tactic=None, heroes=("Ada", "Ben", "Cy"), die=lambda _: 2):
    """The NPC's turn, first in the round."""
    combat = Combat.between(game, [npc, *(figure(game, name, "") for name in heroes)], die)
    combat.state.auto, combat.tactics[npc.id] = True, tactic or Tactic()
    combat.reposition({npc.id}, 99)
    combat.advance()
    return combat


def turn(combat):
    return list(iter(lambda: autoplay.step(combat), None))


def next_turn(combat):
    first = combat.state.round
    while combat.state.round == first:
        combat.advance()
    return turn(combat)


@pytest.mark.parametrize(("target", "chosen"), [("nearest", "Ada"), ("weakest", "Ben"), ("revenge", "Cy")])
def test_whom_it_goes_for(target, chosen):
    combat = facing(WOD, figure(WOD, "Thug", "brawl 2", npc=True), Tactic(target=target, defends="never"))
    thug, ben, cy = map(combat.roster.figure, ("Thug", "Ben", "Cy"))
    combat.roster.combatant("Thug").foe, ben.state.lethal = "Ada", 1
    combat.roll_die = lambda _: 8
    combat.play(combat.table(cy, [thug]), WOD.move("attack")())
    assert thug.state.marked
    assert [step.choice.targets[0].id for step in turn(combat)] == [chosen]


def test_it_never_aims_at_one_who_is_hidden():
    ally = figure(WOD, "Hound", "brawl 2", npc=True, side="party")
    foes = [figure(WOD, "Lurker", npc=True, hidden=True), figure(WOD, "Thug", npc=True)]
    combat = Combat.between(WOD, [ally, *foes], lambda _: 2)
    assert [each.id for each in combat.foes_of(ally)] == ["Thug"]


@pytest.mark.parametrize(
    ("defends", "wounds", "dodges"),
    [("always", 0, True), ("when hurt", 0, False), ("when hurt", 1, True), ("never", 1, False)],
)
def test_when_it_defends(defends, wounds, dodges):
    thug = figure(WOD, "Thug", "dodge 2", npc=True)
    combat = facing(WOD, thug, Tactic(defends=defends), die=lambda _: 8)
    thug.state.bashing = wounds
    table = combat.table(combat.roster.figure("Ada"), [thug])
    combat.play(table, WOD.move("attack")())
    assert (thug.turn.used, [each for each in table.questions if not each.lapses]) == (dodges, [])


def test_it_uses_the_first_of_its_weapons_that_it_has():
    thug = figure(WOD, "Thug", "melee 2", "club, knife", npc=True)
    for weapon in ("Club", "Knife"):
        combat = facing(WOD, thug.copy(), Tactic(uses=("Axe", weapon)))
        assert [Played(step.facts)[Attacks].weapon for step in turn(combat)] == [weapon]


def test_a_power_that_does_no_damage_is_used_once():
    combat = facing(DND, figure(DND, "Orc", npc=True), Tactic(uses=("Dodge",)))
    assert [step.choice.name for step in (*turn(combat), *next_turn(combat))] == ["Dodge", "Attack"]


@pytest.mark.parametrize(("name", "first"), [("Wolf", "Bowl over"), ("Giant Spider", "Spin Web")])
def test_a_creature_leads_with_the_power_that_its_entry_names(name, first):
    creature = pure.creature(DND, name, id=name)
    combat = facing(DND, creature)
    combat.tactics.clear()
    assert first in vars(turn(combat)[0].choice.move).values()


def test_a_later_action_waits_for_its_pass():
    thug = figure(WOD, "Thug", "dex 4, brawl 4", npc=True)
    combat = facing(WOD, thug, Tactic(uses=("Split in 2",)))
    assert [step.choice.move.name for step in turn(combat)] == ["split", "attack"]
    assert thug.turn.left == 1


def test_it_tries_to_shake_off_a_stun_and_picks_up_its_weapon():
    brigand = figure(DQ, "Brigand", "", "short sword", npc=True)
    combat = facing(DQ, brigand, die=lambda _: 1)
    brigand.state.stunned, brigand.sheet.gear[0].place = True, None
    names = [step.choice.name for step in (*turn(combat), *next_turn(combat), *next_turn(combat))]
    assert names == ["Recover from stun", "Ready a weapon", "Attack"]


def test_a_game_that_counts_no_actions_gets_one_a_turn():
    assert len(turn(facing(SCUFFLE, figure(SCUFFLE, "Goose", npc=True)))) == 1


def duel(game, hero, foe):
    return Setup(HouseRules(), [Fighter.of(hero)], [Fighter.of(foe)])


def test_a_caster_is_given_a_spell_that_beats_its_fists():
    wizard = figure(DND, "Wiz", "type=arcanist, class=wizard, int 5, occult 5, str 1")
    setup = duel(DND, wizard, figure(DND, "Orc", npc=True))
    combat = forecast(DND, setup, lambda: 1).setup.stage(DND, seeded_die(1))
    combat.reposition({"Wiz"}, 99)
    combat.advance()
    assert autoplay.step(combat).choice.move.role is Role.CAST


def test_twins_are_an_even_fight():
    twins = (figure(WOD, name, "str 4, dex 3, melee 3", "axe", npc=name == "Foe") for name in ("Hero", "Foe"))
    result = forecast(WOD, duel(WOD, *twins), lambda: 0, fights=200)
    assert result.main.chance == pytest.approx(0.5, abs=3 * (0.25 / 200) ** 0.5)
    assert result.bracket in ((0, 1), (1, 2))
    assert result.main.fell["Hero"] == 200 - result.main.won


def test_a_fight_that_nobody_can_win_is_cut_off():
    idle = replace(WOD, combat=replace(WOD.combat, offers=lambda _: []))
    tally = Tally()
    tally.play(idle, duel(WOD, figure(WOD, "Hero"), figure(WOD, "Foe", npc=True)), 1)
    assert (tally.won, tally.undecided, tally.rounds) == (0, 1, [MOST_ROUNDS])


def test_the_margin_is_wilsons():
    assert Tally(fights=10, won=10).interval == pytest.approx((0.7225, 1), abs=1e-4)
    assert Tally(fights=100, won=50).interval == pytest.approx((0.4038, 0.5962), abs=1e-4)
