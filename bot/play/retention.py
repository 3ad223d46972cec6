"""What goes by itself: unused pictures, and after a while the data of a server that removed the bot."""

from collections.abc import Set as AbstractSet

from bot.play import unused_pictures
from bot.play.engine import Play
from bot.play.records.pictures import StoredPicture
from bot.store.archive import Archive
from bot.store.memberships import Memberships

GRACE_DAYS = 30
_GRACE_SECONDS = GRACE_DAYS * 24 * 60 * 60


async def joined(play: Play, server: int) -> None:
    await Memberships(play.database).note([server], left_at=None)


async def removed(play: Play, server: int, at: int) -> None:
    await Memberships(play.database).note([server], left_at=at)


async def review(play: Play, present: AbstractSet[int], now: int) -> list[int]:
    """Note the joins and removals missed while the bot was off, then purge what is due and list it.

    A server that only ever installed the commands, without the bot as a member, is never purged.
    """
    memberships = Memberships(play.database)
    known = await memberships.known()
    members = {server for server, left_at in known.items() if left_at is None}
    await memberships.note(present - members, left_at=None)
    await memberships.note(members - present, left_at=now)
    await memberships.forget_those_still_playing()
    cutoff = now - _GRACE_SECONDS
    purged = []
    for server in [server for server, left_at in known.items() if left_at is not None and left_at <= cutoff]:
        async with play.lock(server):
            if await memberships.purge(server, cutoff):
                purged.append(server)
    return purged


async def drop_unused_pictures(play: Play) -> None:
    for server in await Memberships(play.database).keeping(StoredPicture.kind):
        archive = Archive(play.database, server)
        # The search can be long, so the server waits for it only if there is something to drop.
        if await archive.read(unused_pictures.find):
            async with play.lock(server):
                await archive.drop(await archive.read(unused_pictures.find))
