"""Running an action: one lock, one transaction, one journal entry. Commit, then reply."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar
from weakref import WeakValueDictionary

from bot.dice.source import RollDie
from bot.errors import RefusalError
from bot.play import saving, visibility
from bot.play.caller import Caller
from bot.play.combat import tracker
from bot.play.combat.runs import TAKE_OVER, Prelude
from bot.play.combat.turns import END_FIGHT
from bot.play.records.fights import Fight, Tracker
from bot.play.records.servers import Homebrew
from bot.play.records.waiting import Prompt
from bot.play.replies import ANSWERS, REFUSED, TURN_CONTROLS, UNDO, Button, Call, Reply, private
from bot.play.retraction import retract
from bot.play.scene import Scene
from bot.play.shelf import Shelf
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
    spent: Sequence[Call] = ()
    """Posted controls that it has made useless."""
    undone: Sequence[int] = ()
    """The requests that it took back."""


def refusal(message: str) -> Outcome:
    return Outcome([private(Card(REFUSED, lines=[message], tone=Tone.BAD))])


class Play:
    def __init__(self, database: Database, games: Mapping[str, AnyGame], roll_die: RollDie) -> None:
        self.database = database
        self.games = games
        self._roll_die = roll_die
        self._shelf = Shelf(games)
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
                batches = [await scene.work.unhurried(lambda: saving.batch(scene, reply))]
                if scene.sequel:
                    scene.work.take_as_stored(batches[0].edits)
                    sequel = await _follow_on(scene.sequel, following := scene.for_sequel())
                    replies += visibility.deliver(following, sequel)
                    if following.fight and not following.passes_turn:
                        # What NPCs do is the GM's to undo, whoever's tap it followed.
                        following.caller = replace(caller, user=following.fight.runner)
                    batches.append(saving.batch(following, sequel))
                    replies = [each for each in replies if not isinstance(each, Prelude)]
                await saving.save(self.database, scene, batches)
            except RefusalError as error:
                return refusal(visibility.for_caller(scene, str(error)))
        edits = _overall(batches)
        if reply.offers_undo and any(edit.record.journaled for edit in edits):
            # A private answer may be followed by the same card for the channel, which shares these controls.
            for each in (each for each in replies if each is replies[0] or each.controls is reply.controls):
                each.controls.append(Button("Undo", UNDO.narrowed(caller.request)))
        elif reply.if_unchanged and not edits:
            replies[0].controls.append(reply.if_unchanged)
        # Where Discord refuses the tracker it would refuse these edits too, and it counts refusals.
        spent = [] if tracker.is_obstructed(scene) else list(_spent(edits))
        swept = scene.sweep is not None
        return Outcome(replies, _fights_touched(edits), edits, swept, spent, scene.undoes)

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

    async def look(self, caller: Caller, action: Action) -> Outcome:
        """For an action that only reads, and may be slow: nobody waits for it."""
        scene = await self._open(caller)
        return Outcome(visibility.deliver(scene, await action(scene)))

    async def keep(self, caller: Caller, chore: Callable[[Scene], Awaitable[None]]) -> None:
        """Update bookkeeping that nobody is waiting to hear about."""
        async with self._lock_for(caller):
            scene = await self._open(caller)
            await chore(scene)
            await saving.save(self.database, scene, [saving.batch(scene, private(Card("Upkeep")))])

    def _lock_for(self, caller: Caller) -> asyncio.Lock:
        return self.lock(caller.server or caller.channel)

    async def _open(self, caller: Caller) -> Scene:
        server = caller.server or _NO_SERVER
        records = Records(self.database, server)
        work = UnitOfWork(records, self.games)
        journal, archive = Journal(self.database, server), Archive(self.database, server)
        scene = Scene(caller, self.games, self._roll_die, work, journal, archive)
        if caller.server:
            rows = await records.around(caller.channel, caller.campaign, caller.user)
            await self._shelf.fetch_for(rows)
            work.take(rows)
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


async def _follow_on(sequel: Callable[[Scene], Reply], scene: Scene) -> Reply:
    """NPCs who play themselves on a map can search it for a second, which other servers mustn't wait for."""
    fight = scene.fight
    may_be_slow = fight and fight.ground and any(map(scene.combat(fight).is_automatic, fight.order))
    return await asyncio.to_thread(sequel, scene) if may_be_slow else sequel(scene)


def _overall(batches: Sequence[saving.Batch]) -> list[Edit]:
    """Each record from its first state to its last."""
    overall: dict[tuple[str, str], Edit] = {}
    for edit in (edit for each in batches for edit in each.edits):
        at = (edit.record.kind, edit.record.key)
        overall[at] = edit._replace(before=overall[at].before) if at in overall else edit
    return list(overall.values())


def _spent(edits: Sequence[Edit]) -> Iterator[Call]:
    for record, before, after in edits:
        if before and isinstance(record, Fight | Prompt):
            version = type(record).decode(before.body, None).version
            if after is None or version != record.version:
                yield (
                    TURN_CONTROLS.narrowed(version)
                    if isinstance(record, Fight)
                    else ANSWERS.narrowed(record.id, version)
                )
            if after is None and isinstance(record, Fight):
                yield from (Call(verb, (record.id,)) for verb in (END_FIGHT, TAKE_OVER))


def _fights_touched(edits: list[Edit]) -> set[int]:
    rows = (row for edit in edits for row in (edit.before, edit.after) if row)
    return {row.channel for row in rows if row.channel and row.kind != Tracker.kind}
