"""Random moves by random figures: a check holds every refusal, and changes nothing."""

from collections import Counter
from random import Random

import pytest

from bot.errors import RefusalError
from bot.rules.dnd import GAME
from bot.rules.dnd.attack import Attack
from bot.rules.dnd.book import read_book
from bot.rules.dnd.features import USES
from bot.rules.dnd.magic import Cast
from bot.rules.dnd.roll import Roll
from bot.rules.dnd.things import UseDndThing
from bot.rules.dnd.use import Use
from bot.rules.facts.stored import dumps, loads
from bot.rules.moves import Move
from bot.rules.sheet import Entry
from bot.words.telling import tell
from tests.pure import figure, table

BOOK = read_book()
POOLS = ["3", "0 rote", "101", "7@6", "wits+survival", "str+brawl+wp", "int+occult", "weaponry.swords 9again"]
GEAR = [
    "",
    "dagger, long bow, shield",
    "sword, dagger, heavy armour, shield",
    "great axe, light armour",
    "crossbow",
]
FEATURES = [
    *USES,
    *USES,
    "smite",
    "charge",
    *(each.name for each in BOOK.manoeuvres if each.action != "attack"),
]
STYLES = ["Boxing", "Kung Fu", "Two Weapons", "Disarm", "Inspiring", "Fresh Start"]
CREATURES = ["Bandit", "Bear", "Dragon", "Basilisk", "Vampire"]
THINGS = ["Healing potion", "Alchemist's fire", "Rope"]
POWERS = ["Fire Breath", "Fire Breth", "Dread", "Stone Gaze", "Beguiling Gaze"]


def any_figure(random, name):
    template = random.choice(list(BOOK.classes))
    marks = random.choice(["", "evil", "undead"])
    traits = f"class={template.name}, treasure 3, dex {random.randint(1, 5)}, weaponry 2, weaponry.swords"
    npc = random.random() < 0.4
    standing = {"npc": npc, "hidden": npc and random.random() < 0.3, "fighting": True}
    made = figure(GAME, name, f"{traits}, {marks}, theme=storms", random.choice(GEAR), **standing)
    made.sheet.entries = [Entry(category="upgrade", name=each) for each in template.upgrades.names]
    made.sheet.entries += [Entry(category="advantage", name=each, detail="●●●●●") for each in STYLES]
    made.sheet.entries.append(Entry(category="creature", name=random.choice(CREATURES)))
    made.state.willpower, made.state.lethal = random.choice([0, 1, 3]), random.choice([0, 0, 2, 5])
    made.sheet.things = dict.fromkeys(THINGS, 1)
    return made


def any_move(random):
    def rarely(*values):
        return random.choice(values) if random.random() < 0.3 else None

    shared = {"willpower": rarely("dice", "success"), "modifier": rarely(-9, 4, 95, 200) or 0}
    flags = {name: random.random() < 0.15 for name in ("all_out", "surprise", "thrown")}
    weapon, specialty = rarely("dagger", "long bow", "fists"), rarely("swords", "swords", "axes")
    return random.choice(
        [
            Roll(pool=random.choice(POOLS), needed=rarely(0, 2, 3) or 1, **shared),
            Attack(weapon=weapon, specialty=specialty, **flags, **shared),
            Cast(spell=random.choice(["Web", "web", "Fly", ""]), pool=rarely(*POOLS), **shared),
            Cast(spell=random.choice([*BOOK.spells.names, *["Firebal", "storms magic"] * 9]), **shared),
            Attack(manoeuvre=", ".join(random.sample(BOOK.manoeuvres.names, rarely(2) or 1)), **shared),
            Attack(manoeuvre=random.choice(["grapple", "pin", "break free", "stab", "turn weapon"])),
            Cast(spell=random.choice(POWERS), pool=rarely(*POOLS), **shared),
            Use(feature=random.choice(FEATURES)),
            UseDndThing(thing=random.choice(THINGS)),
        ]
    )


def skirmish(seed, length=40):
    """Tables and moves for three figures, who keep whatever earlier moves did to them."""
    random = Random(seed)
    figures, answers = [any_figure(random, name) for name in ("Hild", "Odo", "Lark")], []
    for _ in range(length):
        if random.random() < 0.4:
            for each in figures:
                each.turn = GAME.turn()
        actor, move = random.choice([*figures * 4, None]), any_move(random)
        if answers and random.random() < 0.3:
            actor, move = random.choice(answers)
        allowed = random.random() < 0.8
        at = table(GAME, actor, random.choice([*figures, None, None]), round=random.randint(0, 1))
        at.further_targets = [
            e for e in figures if at.maybe_target not in (e, None) and random.random() < 0.1
        ]
        at.fighters, at.may_wound = lambda: figures, lambda _, allowed=allowed: allowed
        yield at, move, lambda sides: random.randint(1, sides)
        answers += [(asking.asked, offer.move) for asking in at.questions for offer in asking.answers]


def everything(at):
    return [(each.sheet.model_dump(), each.turn.model_dump()) for each in at.fighters()], list(at.questions)


def test_a_check_changes_nothing_and_what_it_passes_is_never_refused():
    seen = Counter()
    for seed in range(60):
        for at, move, roll_die in skirmish(seed):
            before = everything(at)
            try:
                move.check(at)
            except RefusalError:
                passed = False
            else:
                passed = True
            assert everything(at) == before, (seed, move)
            seen[type(move), passed] += 1
            if passed:
                at.roll_die = roll_die
                facts = list(move.play(at))
                assert tell(loads(dumps(facts))).reworded(str) == tell(facts).reworded(str)
    assert all(seen[move, passed] for move in GAME.moves for passed in (True, False)), seen


@pytest.mark.parametrize("move", GAME.moves)
def test_each_move_has_a_check_of_its_own(move):
    assert move.check is not Move.check
