"""Each game, played at random through its commands and buttons, keeps the books straight."""

import asyncio
import copy
import json
import logging
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from hypothesis.stateful import run_state_machine_as_test as run_machine

from bot.games import GAMES
from bot.rules.figure import Figure
from bot.rules.game import MAIN_PASS
from bot.rules.switches import HouseRules
from tests.harness import Seen, Server
from tests.random_play import TRAITS, buttons_on, seed_dice

NAMES = ("Ada", "Bo", "Orc 1", "Orc 2")
names = st.sampled_from(NAMES)
picks = st.integers(0, 30)

OWN_MOVES = {
    "wod": [("wod split", {"actions": 2}), ("wod split", {"actions": 3}), ("wod roll", {"pool": "5+wp"})],
    "dnd": [
        ("dnd use", {"feature": "rage"}),
        ("dnd use", {"feature": "dodge"}),
        ("dnd roll", {"pool": "5+wp"}),
    ],
    "dq": [("dq roll", {"chance": "unstun"}), ("dq stance", {"stance": "evading"})],
}


@dataclass
class Round:
    """What the test itself has seen of the round under way."""

    number: int = 0
    turns: set = field(default_factory=set)
    """Pairs of pass and sheet."""
    owed: set = field(default_factory=set)
    """Who has been in the fight, and able, ever since it began."""


def without_versions(records):
    return [
        (kind, key, {**json.loads(body), "version": None})
        for _, kind, key, body in records
        if kind != "tracker"
    ]


class RandomPlay(RuleBasedStateMachine):
    def __init__(self, game):
        super().__init__()
        self.game, self.round, self.past, self.messages = game, Round(), [], []
        self.folder = tempfile.TemporaryDirectory()
        self.runner = asyncio.Runner()
        self.server = Server(Path(self.folder.name, "play.sqlite3"))
        self.runner.run(self.server.start())
        self.records, self.restarted_at = [], 0

    def teardown(self):
        self.runner.run(self.server.stop())
        self.runner.close()
        self.folder.cleanup()

    # What is stored

    def stored(self, kind):
        return {key: json.loads(body) for _, of, key, body in self.records if of == kind}

    def fight(self):
        return next(iter(self.stored("fight").values()), {})

    def figures(self):
        game = self.game
        return {
            key: Figure(game.sheet_type.model_validate(record["sheet"]), game.turn(), game.book, HouseRules())
            for key, record in self.stored("sheet").items()
        }

    def able(self):
        order = self.fight().get("order", ())
        return {
            key
            for key, each in self.figures().items()
            if key in order and not self.game.health.describe(each).down
        }

    # Acting, and checking what any action must hold to

    def do(self, action):
        before, fight, round_ = self.records, self.fight(), copy.deepcopy(self.round)
        seen = self.runner.run(self.answer_to(action))
        if seen.refused:
            assert self.records == before, f"a refusal changed something: {seen}"
        elif without_versions(self.records) != without_versions(before):
            self.past.append((without_versions(before), round_))
            self.follow_turns(fight, self.fight())

    def command(self, path, /, **options):
        self.do(lambda gm: gm.actor.slash(gm.channel, path, **options))

    async def answer_to(self, action):
        with self.server.env.time_context():
            seen = await self.server.gm._do(lambda: action(self.server.gm), (), None)
        self.messages += seen.messages
        self.records = self.server.records()
        return seen

    def follow_turns(self, before, after):
        if after.get("round", 0) != self.round.number:
            if after:
                skipped = {
                    key for key in self.round.owed & self.able() if (MAIN_PASS, key) not in self.round.turns
                }
                assert not skipped, f"{skipped} never had a turn in round {self.round.number}"
            self.round = Round(after.get("round", 0), set(), self.able() if after.get("round") else set())
        self.round.owed &= self.able()
        if after.get("current") and after["version"] != before["version"]:
            turns = {(after.get("turn_pass", 0), key) for key in after["current"]}
            assert not turns & self.round.turns, "somebody's turn came twice"
            assert set(after["current"]) <= self.able(), "the turn went to somebody who is down"
            self.round.turns |= turns

    @initialize(seed=st.integers(0, 1000), share_turn=st.booleans())
    def sit_down(self, seed, share_turn):
        seed_dice(self.server, seed)
        self.command("init start", game=self.game.key)
        for name in NAMES[:2]:
            self.make(name)
            self.join(name)
        self.command("init add", name="Orc", count=2, sheet="Ada", share_turn=share_turn)
        self.next_turn(1)
        assert self.round.number == 1

    @rule(name=names)
    def make(self, name):
        self.command("sheet new", name=name, game=self.game.key, traits=TRAITS[self.game.key])

    @rule(name=names)
    def join(self, name):
        self.command("init join", character=name)

    @rule(name=names, command=st.sampled_from(["init remove", "sheet delete"]))
    def leave(self, name, command):
        self.command(command, character=name)

    @rule(times=st.integers(1, 5))
    def next_turn(self, times):
        for _ in range(times):
            self.command("init next")

    @rule(name=names, initiative=st.integers(0, 30))
    def fix_initiative(self, name, initiative):
        self.command("init set", character=name, initiative=initiative)

    @rule(name=names, pick=picks)
    def own_move(self, name, pick):
        moves = OWN_MOVES[self.game.key]
        path, options = moves[pick % len(moves)]
        self.command(path, character=name, **options)

    @rule(name=names, victim=names)
    def attack(self, name, victim):
        self.command(f"{self.game.key} attack", character=name, target=victim)

    @rule(name=names, amount=st.integers(1, 12), pick=picks, command=st.sampled_from(["damage", "heal"]))
    def wound_or_heal(self, name, amount, pick, command):
        types = self.game.health.damage_types
        self.command(command, target=name, amount=str(amount), type=types[pick % len(types)])

    @rule(pick=picks)
    def press_a_button(self, pick):
        """Recent ones, stale or not."""
        if buttons := buttons_on(self.messages[-6:]):
            message, custom_id = buttons[-1 - pick % len(buttons)]
            self.do(lambda gm: gm.actor.click(message, custom_id=custom_id))

    @precondition(lambda self: self.past)
    @rule()
    def undo(self):
        records, self.round = self.past.pop()
        seen = self.runner.run(self.answer_to(lambda gm: gm.actor.slash(gm.channel, "undo")))
        assert not seen.refused, seen
        assert without_versions(self.records) == records

    @precondition(lambda self: len(self.messages) > self.restarted_at + 10)
    @rule()
    def restart(self):
        self.restarted_at = len(self.messages)
        self.runner.run(self.server.restart())
        assert self.server.records() == self.records

    @invariant()
    def pools_and_tracks_are_in_range(self):
        for figure in self.figures().values():
            for resource in self.game.sheets.resources(figure):
                assert 0 <= getattr(figure.state, resource.field) <= resource.maximum, resource
            if hasattr(figure.state, "marked"):
                boxes = 7 if self.game.key == "wod" else 5 + figure.rating("stamina")
                assert 0 <= figure.state.marked <= boxes

    @invariant()
    def the_fight_and_its_sheets_agree(self):
        order = self.fight().get("order", [])
        fighting = [key for key, record in self.stored("sheet").items() if record.get("fight")]
        assert sorted(order) == sorted(self.stored("combatant")) == sorted(fighting)
        if order:
            tracker = Seen(self.server.channel.pinned_messages())
            assert all(self.figures()[key].sheet.name in tracker for key in order)


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.key)
def test_random_play(game, caplog):
    limits = settings(
        max_examples=10,
        stateful_step_count=40,
        derandomize=True,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    run_machine(lambda: RandomPlay(game), settings=limits)
    assert not [record for record in caplog.records if record.levelno >= logging.ERROR]
