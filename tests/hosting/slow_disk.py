"""`tenagain`, with a disk that stalls for the first three seconds of play."""

import asyncio
import functools

import bot.cli
from bot.store.records import Records


def main():
    around = Records.around
    stall = functools.cache(lambda: asyncio.create_task(asyncio.sleep(3)))

    async def stalled(*arguments):
        await asyncio.shield(stall())
        return await around(*arguments)

    Records.around = stalled
    return bot.cli.main()
