"""Running an action: one lock, one transaction, one journal entry. Commit, then reply."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar
from weakref import WeakValueDictionary

from bot.dice.source import RollDie
from bot.errors import RefusalError
from bot.play import visibility
from bot.play.caller import Caller
from bot.play.records.fights import Tracker
from bot.play.records.servers import Homebrew
from bot.play.replies import Button, Call, Reply, private
from bot.play.retraction import retract
from bot.play.saving import save
from bot.play.scene import Scene
from bot.play.unit_of_work import Edit, UnitOfWork
from bot.rules.cards import Card, Tone
from bot.rules.game import AnyGame
from bot.store.archive import Archive
from bot.store.database import Database
from bot.store.journal import Journal
from bot.store.records import Records

T = TypeVar("T")
Action = Callable[[Scene], Awaitable[Reply]]

_NO_SERVER = 0
_HOMEBREW_KEPT_READY = 256


@dataclass
class Outcome:
    replies: list[Reply]
    """Each with the secrets cut out that its readers may not see. The first answers the caller."""
    fights: set[int] = field(default_factory=set)
    """The channels whose trackers are now out of date."""
    edits: Sequence[Edit] = ()
    swept: bool = False
    """It erased or imported wholesale, which can't be taken back."""


def refusal(message: str) -> Outcome:
    return Outcome([private(Card("Can't do that", lines=[message], tone=Tone.BAD))])


class Play:
    def __init__(self, database: Database, games: Mapping[str, AnyGame], roll_die: RollDie) -> None:
        self.database = database
        self.games = games
        self._roll_die = roll_die
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._brewed: dict[tuple[int | None, str, int], AnyGame] = {}

    def lock(self, server: int) -> asyncio.Lock:
        """Held from an action's first read to its commit. Other servers don't wait for it."""
        return self._locks.setdefault(server, asyncio.Lock())

    async def act(self, caller: Caller, action: Action) -> Outcome:
        async with self._lock_for(caller):
            scene = await self._open(caller)
            try:
                reply = await action(scene)
                replies = visibility.deliver(scene, reply)
                edits = scene.work.edits()
                await save(self.database, scene, edits, reply)
            except RefusalError as error:
                return refusal(visibility.for_caller(scene, str(error)))
        if reply.offers_undo and any(edit.record.journaled for edit in edits):
            replies[0].controls.append(Button("Undo", Call("undo", (caller.request,))))
        elif reply.if_unchanged and not edits:
            replies[0].controls.append(reply.if_unchanged)
        return Outcome(replies, _fights_touched(edits), edits, scene.sweep is not None)

    async def take_back(self, caller: Caller, outcome: Outcome) -> bool:
        """For an action whose answer reached nobody. False if what it changed has to stand."""
        if outcome.swept:
            return False
        if not outcome.edits:
            return True
        async with self._lock_for(caller):
            return await retract(self.database, await self._open(caller), outcome.edits)

    async def read(self, caller: Caller, query: Callable[[Scene], Awaitable[T]]) -> T:
        """Look without waiting for the lock. Whatever the query edits is thrown away."""
        return await query(await self._open(caller))

    async def keep(self, caller: Caller, chore: Callable[[Scene], Awaitable[None]]) -> None:
        """Update bookkeeping that nobody is waiting to hear about."""
        async with self._lock_for(caller):
            scene = await self._open(caller)
            await chore(scene)
            await save(self.database, scene, scene.work.edits(), private(Card("Upkeep")))

    def _lock_for(self, caller: Caller) -> asyncio.Lock:
        return self.lock(caller.server or caller.channel)

    async def _open(self, caller: Caller) -> Scene:
        server = caller.server or _NO_SERVER
        records = Records(self.database, server)
        work = UnitOfWork(records, self.games)
        journal, archive = Journal(self.database, server), Archive(self.database, server)
        scene = Scene(caller, self.games, self._roll_die, work, journal, archive)
        if caller.server:
            work.take(await records.around(caller.channel, caller.campaign, caller.user))
            for key, stamp in scene.server_settings.homebrew.items():
                scene.games = {**scene.games, key: await self._with_homebrew(scene, key, stamp)}
        return scene

    async def _with_homebrew(self, scene: Scene, key: str, stamp: int) -> AnyGame:
        at = (scene.caller.server, key, stamp)
        game = self._brewed.pop(at, None)
        if game is None:
            game = self.games[key]
            if homebrew := await scene.work.get(Homebrew, key):
                game = replace(game, book=game.book.with_homebrew(homebrew.tables))
        self._brewed[at] = game
        if len(self._brewed) > _HOMEBREW_KEPT_READY:
            del self._brewed[next(iter(self._brewed))]
        return game


def _fights_touched(edits: list[Edit]) -> set[int]:
    rows = (row for edit in edits for row in (edit.before, edit.after) if row)
    return {row.channel for row in rows if row.channel and row.kind != Tracker.kind}
