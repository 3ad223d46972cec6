"""What is remembered of a figure is always what working it out afresh would give."""

from itertools import islice
from random import Random

import pytest

from benchmarks.forecast import four_against_six
from bot.games import GAMES
from bot.rules.fight.simulation import fight_out, seeded_die
from bot.rules.memo import by_build
from bot.rules.modifiers import Effect, Modifier
from bot.rules.sheet import Entry
from tests.pure import figure

BUILD = {"traits", "custom_traits", "details", "entries", "gear", "effects"}


@by_build
def portrait(of):
    whole = of.sheet.model_dump(include=BUILD), [effect.model_dump() for effect in of.fight_effects]
    return whole, [(id(item), item) for item in of.sheet.gear], of.npc, id(of.book)


def dazed():
    return Effect(name="Dazed", modifier=Modifier(amount=-1))


def test_every_change_to_a_build_is_noticed():
    [game] = [each for each in GAMES if each.key == "dnd"]
    hild, books = figure(game, "Hild", gear="dagger, sword"), [game.book, game.book.model_copy()]
    changes = [
        lambda n: hild.sheet.traits.update(wits=n),
        lambda n: hild.sheet.details.update(type=str(n)),
        lambda n: hild.sheet.custom_traits.append(f"Lore {n}"),
        lambda n: hild.sheet.entries.append(Entry(category="advantage", name="Giant")),
        lambda n: [setattr(entry, "detail", str(n)) for entry in hild.sheet.entries],
        lambda n: hild.sheet.entries.clear(),
        lambda n: hild.sheet.gear.reverse(),
        lambda n: hild.sheet.gear[0].stats.setdefault("tags", []).append(str(n)),
        lambda n: setattr(hild.sheet.gear[0], "name", f"Biter {n}"),
        lambda n: hild.sheet.effects.append(dazed()),
        lambda n: hild.fight_effects.append(dazed()),
        lambda n: [effect.values.update(rank=n) for effect in hild.effects],
        lambda n: hild.sheet.effects.clear(),
        lambda n: setattr(hild, "sheet", hild.sheet.model_copy(deep=True)),
        lambda n: setattr(hild, "npc", not hild.npc),
        lambda n: setattr(hild, "book", books[n % 2]),
    ]
    for number, change in enumerate(Random(1).choices(changes, k=300)):
        change(number)
        assert portrait(hild) == portrait.__wrapped__(hild)
        assert portrait(hild) is portrait(hild)


def build_alone(of):
    """Reading anything else of it raises."""
    bare = of.copy()
    for field in set(vars(bare.sheet)) - BUILD:
        del vars(bare.sheet)[field]
    del bare.turn, bare.house
    return bare


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.key)
def test_all_that_a_fight_remembers_follows_from_the_build_alone(game):
    setup, checked = four_against_six(game), set()
    combat = setup.stage(game, seeded_die(3))
    for _ in islice(fight_out(combat, [each.id for each in setup.party]), 0, None, 10):
        for each in combat.figures():
            each.declared()
            bare = build_alone(each)
            for (work, args), answer in each.memo.answers.items():
                assert work(bare, *args) == answer
                checked.add(work)
    assert len(checked) > 4
