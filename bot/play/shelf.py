"""Reading a game's tables in a thread, before the first action that is likely to need them."""

import asyncio
from collections.abc import Iterable, Mapping

from bot.rules.game import AnyGame
from bot.store.records import Row


class Shelf:
    def __init__(self, games: Mapping[str, AnyGame]) -> None:
        self._unread = dict(games)
        self._reading = asyncio.Lock()

    async def fetch_for(self, rows: Iterable[Row]) -> None:
        """A game that no record names yet is read by whatever first asks for its book."""
        for row in rows:
            if row.game in self._unread:
                await self._fetch(row.game)

    async def _fetch(self, key: str) -> None:
        async with self._reading:
            if game := self._unread.get(key):
                await asyncio.to_thread(lambda: game.book)
                del self._unread[key]
