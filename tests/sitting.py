"""The half of random play that acts, and checks what any action must hold to."""

import copy
from collections import Counter
from dataclasses import dataclass, field
from functools import partial

from bot.play.things.loot import ALLOW_THE_REST
from bot.rules.game import MAIN_PASS
from tests.books import Books
from tests.harness import Seen

POTIONS = {"wod": "Healing charm", "dnd": "Healing potion", "dq": "Waking draught"}


@dataclass
class Round:
    """What the test itself has seen of the round under way."""

    number: int = 0
    turns: set = field(default_factory=set)
    """Pairs of pass and sheet."""
    owed: set = field(default_factory=set)
    """Who has been in the fight, in sight and able, ever since it began."""


class Sitting:
    def __init__(self, server, game):
        self.server, self.game, self.books = server, game, Books(server, game)
        self.round, self.messages = Round(), []
        self.past = {}
        """The records and the round at each moment, by the journal entries that stood then."""

    async def command(self, path, by=None, /, *, makes=None, **options):
        by = by or self.server.gm
        return await self.do(by, partial(by.actor.slash, by.channel, path, **options), makes)

    async def do(self, person, action, makes=None):
        """`makes` is the money and the things that it adds, or with a minus spends, unless it is refused."""
        before = self.books
        self.past[before.standing] = before.undoable, copy.deepcopy(self.round)
        seen = await self.answer_to(person, action)
        if seen.refused:
            assert self.books.rows == before.rows, f"a refusal changed something: {seen}"
        else:
            discards = action.keywords.get("custom_id", "").startswith(ALLOW_THE_REST)
            self.count_wealth(before, Counter(makes), discards)
            if "map place" not in action.args:
                self.books.check_arrivals(before)
            self.follow_turns(before.fight, self.books.fight)
        return seen

    async def answer_to(self, person, action):
        seen = await person._do(action, (), None)
        self.messages += seen.messages
        self.books = Books(self.server, self.game)
        assert "Lurker" not in (seen.public if person is self.server.gm else seen).text, seen
        self.books.check()
        self.check_tracker()
        return seen

    def count_wealth(self, before, made, discards=False):
        """A sheet may bring its own, or take it away. A potion may be drunk from any menu."""
        now, was = self.books.figures.keys(), before.figures.keys()
        expected = before.wealth() + self.books.wealth(now - was)
        expected.update(made)
        assert not self.books.wealth() - expected, "something came from nowhere"
        lost = expected - self.books.wealth() - before.wealth(was - now)
        assert discards or lost <= Counter({POTIONS[self.game.key]: 1}), f"{lost} went missing"

    def follow_turns(self, before, after):
        combatants, sheets = self.books.of("combatant"), self.books.of("sheet")
        awake = self.books.able - self.books.tagged("incapacitated")
        able = {key for key in awake if not sheets[key].get("hidden")}
        if after.get("auto") or any(each.get("auto") for each in combatants.values()):
            # Turns go by between one look and the next.
            self.round = Round(after.get("round", 0))
            return
        if after.get("round", 0) != self.round.number:
            if after:
                skipped = {key for key in self.round.owed & able if (MAIN_PASS, key) not in self.round.turns}
                assert not skipped, f"{skipped} never had a turn in round {self.round.number}"
            self.round = Round(after.get("round", 0), set(), able if after.get("round") else set())
        self.round.owed &= able
        if after.get("current") and after["version"] != before["version"]:
            turns = {(after.get("turn_pass", 0), key) for key in after["current"]}
            assert not turns & self.round.turns, "somebody's turn came twice"
            assert set(after["current"]) <= self.books.able, "the turn went to somebody who is down"
            self.round.turns |= turns

    async def undo(self):
        """An exchange goes as one and a run by itself, so it may take several to reach a known moment."""
        gm = self.server.gm
        while self.books.standing:
            standing = self.books.standing
            seen = await self.answer_to(gm, partial(gm.actor.slash, gm.channel, "undo"))
            if self.books.standing == standing and seen.buttons:
                seen = await self.answer_to(
                    gm, partial(gm.actor.click, seen.messages[0], label=seen.buttons[0])
                )
            assert self.books.standing < standing, seen
            if self.books.standing in self.past:
                break
        records, round_ = self.past[self.books.standing]
        self.round = copy.deepcopy(round_)
        assert self.books.undoable == records

    async def restart(self):
        await self.server.restart()
        assert self.server.records() == self.books.rows

    def check_tracker(self):
        tracker = Seen(self.server.channel.pinned_messages()).text
        for key in self.books.fight.get("order", ()):
            name = self.books.figures[key].sheet.name
            assert (name in tracker) == (name != "Lurker")
