"""A fight on a map, with no bot around it."""

import pytest

from bot.errors import RefusalError
from bot.play.mapping import typed
from bot.rules.facts.stored import dumps, loads
from bot.rules.fight.combat import Combat
from bot.rules.fight.roster import Lineup
from bot.rules.fight.state import CombatantState, FightState
from bot.rules.ground import Ground, Spot, Terrain
from bot.rules.hexes import Hex
from bot.rules.walk import Walk
from bot.words.telling import tell
from tests.pure import Played, Script


class Field:
    """`Field(GAME, {ada: "C4 s", orc: "C7 n"}, wall="D1-D3")`, in the first figure's turn of round 1."""

    def __init__(self, game, standing, size=(20, 20), **terrain):
        ground = Ground.clear(*size)
        for kind, hexes in terrain.items():
            ground = ground.painted(typed.places(ground, hexes), Terrain(kind))
        figures = list(standing)
        keys = [each.id for each in figures]
        state = FightState(order=keys, round=1, turn_pass=1, current=keys[:1], been=keys[:1], ground=ground)
        combatants = [
            CombatantState(sheet=figure.id, turn=figure.turn, spot=Spot(hex=Hex.named(place), facing=facing))
            for figure, (place, facing) in zip(figures, map(str.split, standing.values()), strict=True)
        ]
        self.combat = Combat(game, figures[0].house, Script(), state, Lineup(state, figures, combatants))
        self.combat.figures()

    def table(self, actor, *targets, rolls=(), by_gm=False):
        self.combat.roll_die = Script(rolls)
        table = self.combat.table(actor, targets)
        table.by_gm = by_gm
        return table

    def play(self, move, actor, *targets, **setting):
        table = self.table(actor, *targets, **setting)
        facts = table.play(move)
        assert not table.roll_die.faces, f"{list(table.roll_die.faces)} were not rolled: {facts}"
        assert tell(loads(dumps(facts))).summary == tell(facts).summary
        return Played(facts, table.questions)

    def refused(self, move, actor, *targets, **setting):
        before = self._everything()
        with pytest.raises(RefusalError) as refusal:
            self.table(actor, *targets, **setting).play(move)
        assert self._everything() == before
        return str(refusal.value)

    def _everything(self):
        return [[part.model_dump() for part in (f.sheet, f.turn, f.spot)] for f in self.combat.figures()]


def walk(place):
    return Walk(to=Hex.named(place))


def where(figure):
    return f"{figure.spot.hex} {figure.spot.facing}"
