"""Whole fights through `bot.rules.fight` alone."""

import random
import subprocess
import sys

import pytest

from bot.errors import RefusalError
from bot.games import GAMES
from bot.rules.facts import flattened
from bot.rules.facts.shared import Damaged, OutOfTurn
from bot.rules.fight.combat import Combat
from bot.rules.fight.facts import RoundOpened
from bot.rules.moves import Role
from bot.rules.rulebook import read_data
from tests.example_game import SNOWFIGHT, Throw
from tests.pure import Script, figure


def fight_it_out(combat):
    """Everyone strikes the first foe standing, and every question gets its first answer."""
    facts = []
    while all(combat.foes_of(each) for each in combat.figures()):
        assert combat.state.round < 200
        facts += combat.advance()
        actor = combat.roster.figure(combat.state.current[0])
        offers = [offer for offer in combat.game.combat.offers(actor) if not offer.gm_only]
        attacks = [offer for offer in offers if offer.move.role is Role.ATTACK]
        foes = combat.foes_of(actor)
        for offer in (attacks or offers)[:1] if foes else ():
            table = combat.table(actor, foes[:1] if offer.needs_target else [])
            facts += combat.play(table, offer.move)
            for question in (each for each in table.questions if not each.lapses):
                facts += combat.play(combat.table(question.asked, [question.other]), question.answers[0].move)
    return facts


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.key)
def test_a_whole_fight_of_each_game(game):
    samples = read_data(game.key, "samples.toml")["characters"]
    figures = [
        figure(game, each["name"], each["traits"], ", ".join(each.get("gear", ())), npc=each["seat"] == "gm")
        for each in samples
    ]
    dice = random.Random(3)
    combat = Combat.between(game, figures, lambda sides: dice.randint(1, sides))
    facts = list(flattened(fight_it_out(combat)))
    fallen = {each.id for each in figures if combat.is_down(each.id)}
    assert any({each.id for each in figures if each.npc is npc} <= fallen for npc in (True, False))
    assert fallen <= {fact.who.id for fact in facts if isinstance(fact, Damaged)}
    rounds = [fact.round for fact in facts if isinstance(fact, RoundOpened)]
    assert rounds == list(range(1, combat.state.round + 1))


def test_importing_it_loads_neither_play_nor_storage_nor_discord():
    code = "import sys, bot.rules.fight.combat, bot.games; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert "bot.rules.fight.combat" in loaded.split()
    assert {"bot.play", "bot.store", "aiosqlite", "discord"}.isdisjoint(loaded.split())


@pytest.fixture
def combat():
    """Ada at 8, the hidden Yeti at 6, Ben at 4."""
    names = {"Ada": {}, "Yeti": {"npc": True, "hidden": True}, "Ben": {}}
    figures = [figure(SNOWFIGHT, name, **standing) for name, standing in names.items()]
    return Combat.between(SNOWFIGHT, figures, Script([6, 4, 2, 1, 1]))


def turns(combat, count):
    return [(combat.advance(), *combat.state.current)[1] for _ in range(count)]


def throw(combat, thrower, target):
    return combat.play(combat.table(combat.roster.figure(thrower), [combat.roster.figure(target)]), Throw())


def test_a_hidden_combatant_is_never_given_the_turn(combat):
    assert turns(combat, 4) == ["Ada", "Ben", "Ada", "Ben"]


def test_only_those_in_sight_act_out_of_turn(combat):
    combat.advance()
    assert combat.unseen_and_due() == ["Yeti"]
    assert not any(isinstance(fact, OutOfTurn) for fact in throw(combat, "Yeti", "Ada"))
    assert combat.unseen_and_due() == []
    assert isinstance(throw(combat, "Ben", "Ada")[-1], OutOfTurn)


@pytest.mark.parametrize(("acted", "following"), [(False, ["Yeti", "Ben"]), (True, ["Ben", "Ada", "Yeti"])])
def test_being_revealed_earns_a_turn_only_if_it_has_not_acted(combat, acted, following):
    combat.advance()
    if acted:
        throw(combat, "Yeti", "Ada")
    combat.roster.figure("Yeti").hidden = False
    assert turns(combat, len(following)) == following


def test_no_round_opens_when_nobody_can_act(combat):
    combat.leave({"Ada", "Ben"})
    with pytest.raises(RefusalError):
        combat.advance()
    assert combat.state.round == 0
