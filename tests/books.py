"""What a server has stored at one moment, read without the bot, and what must always be true of it."""

import json
import sqlite3
from collections import Counter
from contextlib import closing
from functools import cached_property
from itertools import combinations

from bot.play.records import JOURNALED
from bot.rules.figure import Figure
from bot.rules.ground import Ground, Terrain
from bot.rules.hexes import Hex
from bot.rules.switches import HouseRules


class Books:
    def __init__(self, server, game):
        self.game, self.rows = game, server.records()
        with closing(sqlite3.connect(server.path)) as database:
            query = "SELECT request FROM journal WHERE NOT undone AND undoes IS NULL"
            self.standing = frozenset(request for (request,) in database.execute(query))

    @cached_property
    def records(self):
        return {(kind, key): json.loads(body) for _, kind, key, body in self.rows}

    @property
    def undoable(self):
        """All that undo must bring back. A version only ever rises."""
        return {
            key: record | {"version": None} for key, record in self.records.items() if key[0] in JOURNALED
        }

    def of(self, kind):
        return {key: record for (each, key), record in self.records.items() if each == kind}

    @property
    def fight(self):
        return next(iter(self.of("fight").values()), {})

    @cached_property
    def figures(self):
        game = self.game
        return {
            key: Figure(game.sheet_type.model_validate(record["sheet"]), game.turn(), game.book, HouseRules())
            for key, record in self.of("sheet").items()
        }

    @property
    def able(self):
        describe = self.game.health.describe
        return {key for key in self.fight.get("order", ()) if not describe(self.figures[key]).down}

    def tagged(self, tag):
        return {key for key, each in self.figures.items() if any(tag in one.tags for one in each.effects)}

    @property
    def hexes(self):
        return {key: each["spot"]["hex"] for key, each in self.of("combatant").items() if "spot" in each}

    def wealth(self, sheets=None):
        """The money and the things on those sheets, or else everywhere."""
        holders = [each["sheet"] for key, each in self.of("sheet").items() if sheets is None or key in sheets]
        if sheets is None:
            holders += [each for kind in ("purse", "spoils", "pile") for each in self.of(kind).values()]
        total = Counter()
        for holder in holders:
            total.update(holder.get("things", {}), money=holder.get("money", 0))
        return +total

    def check(self):
        self._check_pools_and_tracks()
        self._check_spots()
        fighting = [key for key, record in self.of("sheet").items() if record.get("fight")]
        assert sorted(self.fight.get("order", [])) == sorted(self.of("combatant")) == sorted(fighting)

    def _check_pools_and_tracks(self):
        for figure in self.figures.values():
            for resource in self.game.sheets.resources(figure):
                assert 0 <= getattr(figure.state, resource.field) <= resource.maximum, resource
            if hasattr(figure.state, "marked"):
                boxes = 7 if self.game.key == "wod" else 5 + figure.rating("stamina")
                assert 0 <= figure.state.marked <= boxes

    def _check_spots(self):
        ground = self.fight.get("ground") and Ground.model_validate(self.fight["ground"])
        assert self.hexes.keys() == (self.of("combatant").keys() if ground else set())
        for place in self.hexes.values():
            assert ground[Hex(*place)] != Terrain.WALL, f"{Hex(*place)} is a wall, or off the map"

    def check_arrivals(self, before):
        """Nobody in sight has stepped into the hex of another who is standing, except to wrestle."""
        in_sight = {key for key in self.able & before.able if not self.of("sheet")[key].get("hidden")}
        in_sight -= self.tagged("close combat")
        for pair in combinations(in_sight & self.hexes.keys(), 2):
            if len({tuple(self.hexes[key]) for key in pair}) == 1:
                assert all(self.hexes[key] == before.hexes.get(key) for key in pair), "two share a hex"
