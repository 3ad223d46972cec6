"""The one wrapper around every command, button, menu and form: run it, answer it, survive it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import AbstractAsyncContextManager, nullcontext
from typing import Any
from weakref import WeakValueDictionary

import discord
from discord.app_commands import AppCommandError, CommandNotFound, CommandSignatureMismatch, TransformerError

from bot.errors import RefusalError
from bot.play.caller import Caller
from bot.play.engine import Action, Outcome, Play, refusal
from bot.play.replies import UNDO, Reply
from bot.play.scene import Scene
from bot.rules.cards import Card
from bot.store.database import StorageError
from bot.store.journal import RepeatedRequestError
from cogs.ui import clock, controls, sizes
from cogs.ui.admission import Admission
from cogs.ui.delivery import Delivery
from cogs.ui.lateness import Lateness
from cogs.ui.people import People
from cogs.ui.recent import RecentCards
from cogs.ui.tracker import Trackers

log = logging.getLogger(__name__)

ControlAction = Callable[..., Awaitable[Reply]]
"""Takes the scene, then the control's arguments as strings."""
Handler = Callable[[Caller], Awaitable[Outcome]]

# Discord wants the first response in 3 s, and the network takes its share.
_DEFER_AFTER_SECONDS = 1.5
_SUGGEST_WITHIN_SECONDS = 2.0
_STANDS = "Discord didn't take my answer, but what you asked for was done. Don't send it again."
_CONTROL_USES = (discord.InteractionType.component, discord.InteractionType.modal_submit)


def caller_of(interaction: discord.Interaction, turn_card: int | None = None) -> Caller:
    user, channel, message = interaction.user, interaction.channel, interaction.message
    channel_id = interaction.channel_id or 0
    only_user_installed = interaction.is_user_integration() and not interaction.is_guild_integration()
    server = None if only_user_installed else interaction.guild_id
    return Caller(
        server=server,
        channel=channel_id,
        campaign=channel.parent_id if isinstance(channel, discord.Thread) else channel_id,
        user=user.id,
        roles=_role_ids(user),
        manages_server=bool(server)
        and (interaction.permissions.manage_guild or interaction.permissions.administrator),
        request=interaction.id,
        at=clock.now(),
        message=message.id if message and not message.flags.ephemeral else None,
        turn_card=turn_card,
        room=sizes.ROOM,
        in_private_thread=isinstance(channel, discord.Thread) and channel.is_private(),
    )


def _role_ids(user: discord.User | discord.Member) -> frozenset[int]:
    """From the payload, since `Member.roles` is empty where the bot isn't a member."""
    if not isinstance(user, discord.Member):
        return frozenset()
    everyone = user.guild.id
    return frozenset((everyone, *user._roles))  # noqa: SLF001


class Responder:
    def __init__(self, play: Play, trackers: Trackers, admission: Admission) -> None:
        self._play = play
        self._trackers = trackers
        self._admission = admission
        self._lateness = Lateness()
        self.people = People()
        self._recent = RecentCards()
        self._under_way: set[asyncio.Task[Any]] = set()
        self._message_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self.controls: dict[str, ControlAction] = {}
        self.read_only: set[str] = set()

    async def act(self, interaction: discord.Interaction, action: Action) -> None:
        await self.answer(interaction, lambda caller: self._play.act(caller, action))

    async def look(self, interaction: discord.Interaction, action: Action) -> None:
        await self.answer(interaction, lambda caller: self._play.look(caller, action))

    async def answer(self, interaction: discord.Interaction, handler: Handler) -> None:
        """Run `handler` and deliver its outcome. Unlike an action, it can work before taking the lock."""
        if self._admission.is_repeat(interaction.id):
            log.info("An interaction arrived twice; the second did nothing")
            return
        if (task := asyncio.current_task()) and not self._admission.closed:
            self._under_way.add(task)
            task.add_done_callback(self._under_way.discard)
        delivery = Delivery(interaction, self._recent)
        self.people.notice(interaction)
        time_left = _DEFER_AFTER_SECONDS - self._lateness.of(interaction.id)
        if time_left <= 0:
            await delivery.outlet.defer()
            if not delivery.outlet.acknowledged:
                log.info("An interaction arrived too late to answer, and did nothing")
                return
            self._lateness.was_in_time(interaction.id)
        deferral = _Deferral(delivery, time_left)
        async with self._turn_at(interaction.message):
            caller = caller_of(interaction, self._recent.turn_card(interaction))
            outcome = await self._outcome(caller, handler)
            await deferral.settle()
            if outcome is None:
                return
            delivery.spent, delivery.undone = outcome.spent, [UNDO.narrowed(each) for each in outcome.undone]
            await _show(delivery, self._named(interaction, outcome.replies))
            if not delivery.outlet.shown and not await self._taken_back(caller, outcome):
                await delivery.send_to_channel(self._named(interaction, _in_public(caller, outcome.replies)))
            for channel in outcome.fights:
                self._trackers.refresh(caller, channel, interaction)
        if delivery.outlet.shown:
            await delivery.add_maps()
            await delivery.tidy_channel()
        if delivery.outlet.shown and await self.people.look_up(
            interaction, (each.card for each in outcome.replies)
        ):
            await delivery.reword(self._named(interaction, outcome.replies)[0])

    def _named(self, interaction: discord.Interaction, replies: Sequence[Reply]) -> list[Reply]:
        return [self.people.named(interaction.guild_id, each) for each in replies]

    async def _taken_back(self, caller: Caller, outcome: Outcome) -> bool:
        """Whoever sees “did not respond” will send it again, so it must not have happened."""
        try:
            return await self._play.take_back(caller, outcome)
        except StorageError as error:
            log.error("Could not take back an action that went unanswered: %s", error)
            return False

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

        await (self.look if verb in self.read_only else self.act)(interaction, action)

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

    def __init__(self, delivery: Delivery, after: float) -> None:
        self._timer = asyncio.get_running_loop().call_later(after, self._send, delivery)
        self._sending: asyncio.Task[None] | None = None

    def _send(self, delivery: Delivery) -> None:
        self._sending = asyncio.create_task(delivery.outlet.defer())

    async def settle(self) -> None:
        """After this, the interaction has either been deferred or never will be."""
        self._timer.cancel()
        if self._sending:
            await self._sending


async def _show(delivery: Delivery, replies: Sequence[Reply]) -> None:
    if replies[0].form and delivery.outlet.acknowledged:
        replies = refusal("That took too long, and Discord no longer lets the form open. Try again.").replies
    await delivery.send(replies)


def _in_public(caller: Caller, replies: Sequence[Reply]) -> list[Reply]:
    """What the channel may be told of a change that stands, though its answer was lost."""
    notice = Reply(Card("Done, but late", lines=[_STANDS]), pings=[caller.user])
    return [notice, *(each for each in replies if each.audience == "everyone")]
