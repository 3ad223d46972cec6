"""Random moves between random figures, through several pulses."""

import random
from dataclasses import replace

import pytest

from bot.errors import RefusalError
from bot.rules.bestiary import spawn
from bot.rules.common.gear import equip
from bot.rules.dq import GAME
from bot.rules.dq.state import Device, Invested
from bot.rules.facts.stored import dumps, loads
from bot.rules.moves import Table
from bot.rules.sheet import Entry
from bot.rules.switches import HouseRules
from bot.words.telling import tell
from tests.pure import afflict, figure

TRAITS = (
    "broadsword 10, rapier 8, assassin 3, meditation 2, kite 2, healer 8, thief 2, race=orc",
    "college=fire, S-1 0, S-2 5, investment 8, ma 20",
    "college=mind, S-2 3, S-9 1, investment 3",
    "college=enchanter, investment 2, ma 5, dagger 4, healer 10",
)
GEAR = (
    "",
    "broadsword, broadsword, rapier",
    "dagger, kite, chain mail",
    "rapier, net, leather",
    "crossbow, sap",
)
TECHNIQUES = (
    *(("Two Weapons", "Broadsword"), ("Precision Strike", "Broadsword"), ("Rear Strike All", "Broadsword")),
    *(("Quick Draw", "Rapier"), ("Rear Strike One", "Rapier")),
    *(("Fatigue Casting", ""), ("Fatigue Storage", "")),
)
OPTIONS = {
    "chance": ("45", "unstun", "unstun+hide", "3xWP", "climb", "resist", "stelth"),
    "weapon": ("broadsword", "rapier", "dagger", "net", "unarmed", "pike", "bite"),
    "facing": ("flank", "rear"),
    "surprise": (True,),
    "precision": (0, 10, 15),
    "thrown": (True, False),
    "modifier": (-60, 5, 40, 40, 5000),
    "spell": ("S-2", "G-4", "G-7", "T-2", "S-9", "G-9", "Q-1"),
    "extra_fatigue": (0, 1, 9, -1),
    "from_storage": (0, 2, 99),
    "damage": ("d10-5", "2d6", "lots"),
    "resist": (True, False),
    "variant": (False, False, True),
    "transfer": (3, -1),
    "thing": ("Healing potion", "rope"),
    "stance": ("standing", "standing", "evading", "prone", "kneeling", "helpless"),
    "stunned": (True, False),
    "hours": (0, 2, 10, 24, 25),
    "manoeuvre": (
        "close",
        "close",
        "break away",
        "load",
        "disarm",
        "knock out, cave",
        "double strike",
        "entangle",
        "restrain",
        "get free",
        "cut a web",
        "burn",
        "shield rush",
        "parry",
        "breath",
    ),
    "hexes": (0, 0, 0, 3, 99),
    "against": (0, 0, 20),
    "cure": ("heal wounds", "stop bleeding", "transfer", "soothe", "empathy", "resurrect", "cure disease"),
    "amount": (2, 99, -1),
    "item": ("ruby", "opal", "staff"),
    "material": ("gold", "oak"),
}


def any_figure(rng, name):
    if rng.random() < 0.2:
        beast = spawn(GAME, rng.choice(GAME.book.creatures.root), HouseRules())
        return replace(beast, id=name, fighting=True)
    made = figure(GAME, name, rng.choice(TRAITS), rng.choice(GEAR), npc=rng.random() < 0.4, fighting=True)
    made.sheet.entries += [
        Entry(category="technique", name=technique, detail=weapon)
        for technique, weapon in rng.sample(TECHNIQUES, 5)
    ]
    if made.sheet.gear:
        equip(made.sheet, made.sheet.gear[1], "off")
    made.state.fatigue, made.state.stunned = rng.choice((0, 1, 20, 20)), rng.random() < 0.15
    made.state.made = [Invested(name="ruby", spell="Light", rank=1, chance=50, charges=2)][: rng.randrange(2)]
    made.state.devices = [Device(name="staff", fatigue=6)][: rng.randrange(2)]
    if rng.random() < 0.3:
        afflict(made, rng.choice(GAME.book.conditions.names))
    made.sheet.things["Healing potion"] = 1
    return made


def any_move(rng):
    kind = rng.choice([*GAME.moves, GAME.move("attack"), GAME.move("attack"), GAME.move("cast")])
    given = [
        name
        for name, field in kind.model_fields.items()
        if field.is_required() or rng.random() < (0.8 if name == kind.text_option else 0.3)
    ]
    return kind(**{name: rng.choice(OPTIONS[name]) for name in given})


def turns(rng, roll_die):
    for _ in range(160):
        pair = [any_figure(rng, name) for name in ("Ada", "Bo")]
        for _ in range(25):
            actor, other = rng.sample(pair, 2)
            if rng.random() < 0.4:
                actor.turn = GAME.turn()
            table = Table(GAME.health, actor.house, roll_die, actor, rng.choice([other] * 6 + [actor, None]))
            table.by_gm, table.round, table.others = rng.random() < 0.3, rng.randrange(3), {other.id: other}
            yield any_move(rng), table, pair


def stored(figures):
    return [(each.sheet.model_dump(), each.turn.model_dump()) for each in figures]


@pytest.mark.parametrize("seed", range(2))
def test_a_check_changes_nothing_and_holds_every_refusal(seed):
    rng, rolled, played, refused = random.Random(seed), [], set(), set()

    def roll_die(sides):
        rolled.append(rng.randint(1, sides))
        return rolled[-1]

    for move, table, pair in turns(rng, roll_die):
        before, allowed = (stored(pair), len(rolled)), True
        try:
            move.check(table)
        except RefusalError:
            allowed = False
        assert (stored(pair), len(rolled)) == before, move
        (played if allowed else refused).add(type(move))
        if allowed:
            facts = list(move.play(table))
            assert tell(loads(dumps(facts))) == tell(facts)
    assert played == set(GAME.moves)
    assert refused == played - {GAME.move("items")}
