"""Every built-in thing that holds a power, on the pure rules."""

import pytest

from bot.games import GAMES
from bot.rules.common.using import USE_THING
from bot.rules.editing import blank_sheet, editing
from bot.rules.facts.things import UsedUp
from bot.rules.figure import Figure
from bot.rules.harm import Harm
from bot.rules.modifiers import Effect
from bot.rules.moves import Table
from bot.rules.switches import HouseRules

POWERED = {
    f"{game.key} {each.name}": (game, each) for game in GAMES for each in game.book.things if each.steps
}


def average(game, name):
    figure = Figure(blank_sheet(game, name, average=True), game.turn(), game.book, HouseRules(), name)
    with editing(game, figure, new=True):
        return figure


@pytest.mark.parametrize(("game", "thing"), POWERED.values(), ids=POWERED)
def test_it_is_used_up_and_changes_its_target(game, thing):
    user, target = average(game, "Ann"), average(game, "Bob")
    table = Table(game.health, HouseRules(), lambda _: 2, user, target)
    user.sheet.things[thing.name] = 1
    target.sheet.effects.append(Effect(name="Sick", tags=("poison",)))
    for type_ in game.health.damage_types[:2]:
        list(table.land(target, Harm(amount=1, type=type_, exact=True), None))
    before = target.copy()
    used, *_ = table.play(game.move(USE_THING)(thing=thing.name.upper()))
    assert used == UsedUp(user.who, thing.name, 0, [target.who])
    assert user.sheet.things == {}
    assert target.sheet != before.sheet
