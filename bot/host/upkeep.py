"""Housekeeping beside the running bot: the daily backup, and pruning the journal."""

import asyncio
import logging
from datetime import timedelta

import discord

from bot.client import TenAgain
from bot.config import Settings
from bot.errors import HostingError
from bot.store import backups
from bot.store.database import Database, StorageError
from bot.store.pruning import drop_expired, prune_journal

log = logging.getLogger(__name__)

# Often enough that a computer which sleeps, or is on only for the evening, still gets its daily copy.
_SECONDS_BETWEEN = 3600


async def keep_up(bot: TenAgain, settings: Settings) -> None:
    """Cogs with chores of their own listen for `on_upkeep`."""
    while True:
        bot.dispatch("upkeep")
        for chore in (_back_up, _prune):
            try:
                await chore(bot.play.database, settings)
            except (HostingError, StorageError) as error:
                if bot.is_closed():
                    return
                log.error("Housekeeping will try again in an hour. %s", " ".join(str(error).splitlines()))
            except Exception:
                log.exception("Housekeeping will try again in an hour")
        await asyncio.sleep(_SECONDS_BETWEEN)


async def _back_up(database: Database, settings: Settings) -> None:
    await database.require_in_place()
    if copy := await asyncio.to_thread(backups.take_daily, database.path, settings.backups_kept):
        log.info("Backed up to %s", copy)


async def _prune(database: Database, settings: Settings) -> None:
    now = discord.utils.utcnow()
    await drop_expired(database, int(now.timestamp()))
    if pruned := await prune_journal(database, int((now - timedelta(settings.journal_days)).timestamp())):
        log.info("Pruned %d journal entries older than %d days", pruned, settings.journal_days)
