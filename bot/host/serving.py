"""`tenagain run`: from the token to a clean stop."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.client import TenAgain, create_bot
from bot.config import TOKEN_SOURCE, Settings
from bot.errors import HostingError
from bot.host.garbage import return_freed_memory, spare_loaded_objects
from bot.host.signals import stop_requested, until
from bot.host.upkeep import keep_up
from bot.store import backups
from bot.store.lock import sole_use
from cogs.ui import faces

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    pin_messages=True,
)
# Discord allows about three edits in six seconds to a message that is over an hour old.
_TRACKER_PAUSE = 2.0
_AUTHENTICATION_FAILED = 4004


async def serve(settings: Settings) -> None:
    with sole_use(settings.database), _explained():
        # Before the login, since Discord counts those and a bad database would waste one.
        backups.upgrade(settings.database)
        stop = stop_requested()
        bot = create_bot(
            settings.database,
            tracker_pause=_TRACKER_PAUSE,
            flood_limit=settings.flood_limit or None,
            shard_count=None,
        )
        async with bot:
            await until(stop, bot.login(settings.require_token()))
            if not stop.is_set():
                spare_loaded_objects()
                await _play(bot, settings, stop)
    log.info("Stopped")


async def _play(bot: TenAgain, settings: Settings, stop: asyncio.Event) -> None:
    log.info("The database is %s", settings.database)
    invite = discord.utils.oauth_url(str(bot.application_id), permissions=PERMISSIONS)
    log.info("Invite %s to a server: %s", bot.user, invite)
    jobs = keep_up(bot, settings), faces.install(bot), return_freed_memory()
    chores = [asyncio.create_task(job) for job in jobs]
    try:
        await until(stop, bot.connect())
    finally:
        for chore in chores:
            chore.cancel()
    log.info("Stopping, once what is under way is done")


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (discord.LoginFailure, discord.ConnectionClosed) as error:
        if isinstance(error, discord.ConnectionClosed) and error.code != _AUTHENTICATION_FAILED:
            raise HostingError(
                f"Discord ended the connection with code {error.code}.",
                "Start the bot again; if that happens again, upgrade Ten Again.",
            ) from error
        raise HostingError(
            "Discord refused the token in DISCORD_TOKEN.",
            f"Get a new one at {TOKEN_SOURCE} and put it in .env or the environment.",
        ) from error
    except (aiohttp.ClientError, discord.HTTPException, discord.GatewayNotFound, TimeoutError) as error:
        cause = " ".join(str(error).split())[:200] or type(error).__name__
        raise HostingError(
            f"Can't get through to Discord: {cause}",
            "Check this computer's connection and https://discordstatus.com, then start the bot again.",
        ) from error
