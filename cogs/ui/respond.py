"""The one wrapper around every command, button, menu and form: run it, answer it, survive it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import AbstractAsyncContextManager, nullcontext
from typing import Any
from weakref import WeakValueDictionary

import aiohttp
import discord
from discord.app_commands import AppCommandError, CommandNotFound, CommandSignatureMismatch, TransformerError

from bot.errors import RefusalError
from bot.play.caller import Caller
from bot.play.engine import Action, Outcome, Play, refusal
from bot.play.replies import Reply, private
from bot.play.scene import Scene
from bot.rules.cards import Card
from bot.store.database import StorageError
from bot.store.journal import RepeatedRequestError
from cogs.ui import clock, codes, controls, messages
from cogs.ui.admission import Admission
from cogs.ui.tracker import Trackers

log = logging.getLogger(__name__)

ControlAction = Callable[..., Awaitable[Reply]]
"""Takes the scene, then the control's arguments as strings."""
Handler = Callable[[Caller], Awaitable[Outcome]]

# Discord wants the first response in 3 s, and the network takes its share.
_DEFER_AFTER_SECONDS = 1.5
_SUGGEST_WITHIN_SECONDS = 2.0
_CONTROL_USES = (discord.InteractionType.component, discord.InteractionType.modal_submit)


def caller_of(interaction: discord.Interaction) -> Caller:
    user, channel = interaction.user, interaction.channel
    channel_id = interaction.channel_id or 0
    only_user_installed = interaction.is_user_integration() and not interaction.is_guild_integration()
    server = None if only_user_installed else interaction.guild_id
    return Caller(
        server=server,
        channel=channel_id,
        campaign=channel.parent_id if isinstance(channel, discord.Thread) else channel_id,
        user=user.id,
        roles=frozenset(role.id for role in user.roles) if isinstance(user, discord.Member) else frozenset(),
        manages_server=bool(server)
        and (interaction.permissions.manage_guild or interaction.permissions.administrator),
        request=interaction.id,
        at=clock.now(),
    )


class Responder:
    def __init__(self, play: Play, trackers: Trackers, admission: Admission) -> None:
        self._play = play
        self._trackers = trackers
        self._admission = admission
        self._under_way: set[asyncio.Task[Any]] = set()
        self._message_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self.controls: dict[str, ControlAction] = {}

    async def act(self, interaction: discord.Interaction, action: Action) -> None:
        await self.answer(interaction, lambda caller: self._play.act(caller, action))

    async def answer(self, interaction: discord.Interaction, handler: Handler) -> None:
        """For work that is more than one action, such as a download that must come before the lock."""
        if self._admission.is_repeat(interaction.id):
            log.info("An interaction arrived twice; the second did nothing")
            return
        if (task := asyncio.current_task()) and not self._admission.closed:
            self._under_way.add(task)
            task.add_done_callback(self._under_way.discard)
        caller = caller_of(interaction)
        deferral = _Deferral(interaction)
        async with self._turn_at(interaction.message):
            outcome = await self._outcome(caller, handler)
            await deferral.settle()
            if outcome:
                await _show(interaction, outcome.replies)
                for channel in outcome.fights:
                    self._trackers.refresh(caller, channel, interaction)

    def _turn_at(self, message: discord.Message | None) -> AbstractAsyncContextManager[object]:
        """Clicks on one message take turns, or a slow edit of it could overwrite a newer one."""
        return self._message_locks.setdefault(message.id, asyncio.Lock()) if message else nullcontext()

    async def suggest(
        self, interaction: discord.Interaction, query: Callable[[Scene], Awaitable[Iterable[str]]]
    ) -> Iterable[str]:
        """Autocomplete can be neither deferred nor refused, so trouble leaves its list empty."""
        try:
            async with asyncio.timeout(_SUGGEST_WITHIN_SECONDS):
                return () if self._admission.closed else await self._play.read(caller_of(interaction), query)
        except (RefusalError, StorageError, TimeoutError):
            return ()

    async def command_failed(self, interaction: discord.Interaction, error: AppCommandError, /) -> None:
        """Discord's library turned the command away before any action began."""

        async def explain(_: Caller) -> Outcome:
            if isinstance(error, CommandNotFound | CommandSignatureMismatch | TransformerError):
                raise RefusalError("That command has changed. Reload Discord and pick it from the list.")
            raise error

        if interaction.type is discord.InteractionType.autocomplete or interaction.response.is_done():
            log.warning("A command failed: %s", error, exc_info=error)
        else:
            await self.answer(interaction, explain)

    async def control_used(self, interaction: discord.Interaction) -> None:
        if interaction.type not in _CONTROL_USES:
            return
        verb, arguments = controls.call_in(interaction)

        async def action(scene: Scene) -> Reply:
            if verb not in self.controls:
                raise RefusalError("That control belongs to another version of the bot.")
            return await self.controls[verb](scene, *arguments)

        await self.act(interaction, action)

    async def drain(self) -> None:
        """Turns newcomers away, and waits for everything under way to be saved and answered."""
        self._admission.closed = True
        if self._under_way:
            await asyncio.wait(self._under_way)

    async def _outcome(self, caller: Caller, handler: Handler) -> Outcome | None:
        try:
            self._admission.admit(caller.user)
            return await handler(caller)
        except RefusalError as error:
            return refusal(str(error))
        except RepeatedRequestError:
            log.info("An interaction from before the last start arrived again, and did nothing")
            return None
        except StorageError as error:
            log.error("The database failed: %s. `tenagain doctor` may say how to mend it", error)
            return refusal(
                "The database can't be used just now, so nothing was changed. Tell the bot's host."
            )
        except Exception:
            log.exception("An action failed")
            return refusal(
                "Something went wrong on my side, and nothing was changed. The host's log has the cause."
            )


class _Deferral:
    """Buys time if the work is slow. Work that ends in time, as nearly all does, costs only a timer."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._timer = asyncio.get_running_loop().call_later(_DEFER_AFTER_SECONDS, self._send, interaction)
        self._sending: asyncio.Task[None] | None = None

    def _send(self, interaction: discord.Interaction) -> None:
        self._sending = asyncio.create_task(_delivered(messages.defer(interaction)))

    async def settle(self) -> None:
        """After this, the interaction has either been deferred or never will be."""
        self._timer.cancel()
        if self._sending:
            await self._sending


async def _show(interaction: discord.Interaction, replies: Sequence[Reply]) -> None:
    if replies[0].form and interaction.response.is_done():
        replies = refusal("That took too long, and Discord no longer lets the form open. Try again.").replies
    try:
        await _delivered(messages.send(interaction, replies))
    except Exception:
        log.exception("A reply could not be shown")
        lines = ["That was carried out, but I couldn't show the result. The host's log has the cause."]
        await _delivered(messages.send(interaction, [private(Card("Done", lines=lines))]))


async def _delivered(sending: Awaitable[None]) -> None:
    """If Discord is out of reach or it is too late, what was saved stays saved and is never repeated."""
    try:
        await sending
    except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
        if getattr(error, "code", None) == codes.INVALID_FORM_BODY:
            raise
        log.warning("Could not answer: %s", error)
