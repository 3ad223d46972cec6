"""A server that removes the bot keeps its data for a while, in case that was a mistake."""

from collections.abc import Set as AbstractSet

from bot.play.engine import Play
from bot.store.removals import Removals

GRACE_DAYS = 30
_GRACE_SECONDS = GRACE_DAYS * 24 * 60 * 60


async def removed(play: Play, server: int, at: int) -> None:
    await Removals(play.database).note([server], at)


async def returned(play: Play, server: int) -> None:
    await Removals(play.database).cancel([server])


async def review(play: Play, present: AbstractSet[int], now: int) -> list[int]:
    """Catch up with what happened while the bot was off, then purge what is due. Returns what was purged."""
    removals = Removals(play.database)
    dates = await removals.dates()
    if back := dates.keys() & present:
        await removals.cancel(back)
    if unnoticed := await removals.stored_servers() - present - dates.keys():
        await removals.note(unnoticed, now)
    cutoff = now - _GRACE_SECONDS
    purged = []
    for server in [server for server, at in dates.items() if at <= cutoff and server not in present]:
        async with play.lock(server):
            if await removals.purge(server, cutoff):
                purged.append(server)
    return purged
