"""Random moves by random figures: `check` holds every refusal, and changes nothing."""

from collections import Counter
from random import Random
from typing import get_args

import pytest

from bot.errors import RefusalError
from bot.rules.facts.stored import dumps, loads
from bot.rules.switches import HouseRules
from bot.rules.terms import Term
from bot.rules.wod import GAME
from bot.rules.wod.actions import Act, Split
from bot.rules.wod.attack import Attack
from bot.rules.wod.character import Turn
from bot.rules.wod.dodge import Blow, ChooseDodge, Defend
from bot.rules.wod.magic import Cast
from bot.rules.wod.orders import GiveOrders
from bot.rules.wod.paradox import Backlash
from bot.rules.wod.powers import Purpose
from bot.rules.wod.roll import Roll
from bot.rules.wod.things import UseWodThing
from bot.rules.wod.using import Use
from bot.words.telling import tell
from tests import pure
from tests.wod.table import KYLA, MAGE, SELENA

TRIALS = 500
VAMPIRE, WEREWOLF = f"{KYLA}, kind=vampire, potence 2, celerity 1", f"{KYLA}, kind=werewolf, rage 3"
OWN_POWERS = ["heal", "celerity", "strength", "crinos", "rage"]
CARRIED = ["First aid kit", "Pepper spray", "Rope"]


def mostly(rng, usual, *others):
    return usual if rng.random() < 0.7 else rng.choice(others)


def random_figure(rng, name, house, fighting, supernatural):
    traits = mostly(rng, f"{SELENA}, {MAGE}, melee.knives, dodge.sidestep", KYLA, "dex 1", VAMPIRE, WEREWOLF)
    traits = rng.choice([VAMPIRE, WEREWOLF]) if supernatural else traits
    gear = rng.choice(["", "knife", "shotgun, riot gear", "smg"])
    npc = rng.random() < 0.3
    made = pure.figure(GAME, name, traits, gear, house=house, npc=npc, fighting=fighting, turn_pass=1)
    made.hidden = npc and rng.random() < 0.3
    made.sheet.things = dict.fromkeys(CARRIED, 1)
    state = made.state
    state.mark(rng.choice(["bashing", "lethal"]), mostly(rng, 0, 2, 6, 7))
    state.dead = state.marked == 7 and rng.random() < 0.4
    state.willpower, state.quintessence = mostly(rng, 2, 0), mostly(rng, 3, 0, 1)
    state.paradox, state.orders = mostly(rng, 6, 0, 30), mostly(rng, "ask", "dodge", "take")
    state.fired = mostly(rng, {}, {"SMG": 20}, {"SMG": 31})
    if condition := mostly(rng, None, *GAME.book.conditions.names):
        pure.afflict(made, condition)
    actions = mostly(rng, 1, 2, 3)
    used = mostly(rng, 0, 1, actions)
    made.turn = Turn(
        actions=actions, used=used, spent_willpower=mostly(rng, False, True), acted_in=used or None
    )
    return made


def random_table(rng, kind):
    house = {
        switch: rng.random() < 0.5
        for switch in ("ones-cancel", "paradox", "damage-tens", "magic-levels", "ammunition")
    }
    fighting, may_wound = rng.random() < 0.7, mostly(rng, True, False)
    actor, other = (random_figure(rng, name, house, fighting, kind is Use) for name in ("Ada", "Ben"))
    return pure.table(
        GAME,
        mostly(rng, actor, actor, actor, None),
        mostly(rng, None if kind is Use else other, other, other, actor, None),
        house=HouseRules(house),
        round=mostly(rng, 1, 0),
        by_gm=mostly(rng, False, True),
        actors_turn=fighting and mostly(rng, True, False),
        may_wound=lambda _: may_wound,
    )


def random_move(rng, kind):
    willpower, needed = mostly(rng, False, True), mostly(rng, 1, 2, 3, 0)
    dice = {"willpower": willpower, "needed": needed, "modifier": mostly(rng, 0, -9, 4, 120)}
    delivery = mostly(rng, "unarmed", "missile", "direct")
    blow = Blow(
        delivery=delivery,
        successes=rng.randint(2, 5),
        needed=rng.randint(1, 2),
        damage=[Term("Axe", 6)],
        type="lethal",
    )
    if kind is Roll:
        pool = mostly(rng, "dex+melee", "3@5", "paradox", "melee.knives", "5 rote", "nonsense")
        return Roll(pool=pool, reflexive=mostly(rng, False, True), **dice)
    if kind is Attack:
        weapon, specialty = mostly(rng, None, "kick", "axe"), mostly(rng, None, None, "knives")
        manoeuvre = rng.choice([None, rng.choice(GAME.book.manoeuvres.names)])
        return Attack(weapon=weapon, specialty=specialty, manoeuvre=manoeuvre, **dice)
    if kind is Cast:
        spheres = mostly(rng, "forces 3, prime 2", "life 1", "time 1", "", "fireball", "glare")
        vulgarity = rng.choice(["coincidental", "vulgar", "witnessed"])
        dice |= {
            "effect": rng.choice([None, *get_args(Purpose)]),
            "lasts": mostly(rng, None, None, "day"),
            "ritual": mostly(rng, 0, 3),
        }
        return Cast(spheres=spheres, quintessence=mostly(rng, 0, 1, 3, 4), vulgarity=vulgarity, **dice)
    if kind is Defend:
        dodge = rng.choice([None, "action", "split", "free"])
        specialty = None if dodge == "free" else mostly(rng, None, "sidestep")
        return Defend(
            blow=blow,
            way=mostly(rng, "dodge", "block", "parry", "counter"),
            dodge=dodge,
            willpower=willpower,
            specialty=specialty,
        )
    if kind is UseWodThing:
        return UseWodThing(thing=rng.choice([*CARRIED, "Phone"]))
    return {
        ChooseDodge: ChooseDodge(blow=blow),
        Split: Split(actions=mostly(rng, 2, 1, 4, 11)),
        Act: Act(what=rng.choice(["runs", "x" * 5000, *GAME.book.actions.names])),
        Use: Use(power=mostly(rng, rng.choice(OWN_POWERS), *GAME.book.powers.names)),
        Backlash: Backlash(),
        GiveOrders: GiveOrders(answer="take"),
    }[kind]


def everything_at(table):
    figures = filter(None, (table.maybe_actor, table.maybe_target))
    return [(each.sheet.model_dump(), each.turn.model_dump()) for each in figures], list(table.questions)


@pytest.mark.parametrize("kind", GAME.moves, ids=lambda kind: kind.name)
def test_a_check_changes_nothing_and_what_passes_it_plays(kind):
    rng, passed = Random(kind.name), Counter()
    for _ in range(TRIALS):
        table, move = random_table(rng, kind), random_move(rng, kind)
        before, refused = everything_at(table), False
        try:
            move.check(table)  # No dice are scripted, so rolling one fails.
        except RefusalError:
            refused = True
        assert everything_at(table) == before, move
        passed[not refused] += 1
        if not refused:
            table.roll_die = lambda sides: rng.randint(1, sides)
            facts = list(move.play(table))
            assert tell(loads(dumps(facts))) == tell(facts)
    assert min(passed[True], passed[False]) > TRIALS / 25
