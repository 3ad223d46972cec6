"""The one wrapper around every command, button, menu and form: run it, answer it, survive it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

import discord

from bot.errors import RefusalError
from bot.play.caller import Caller
from bot.play.engine import Action, Outcome, Play, refusal
from bot.play.replies import Reply
from bot.play.scene import Scene
from bot.store.database import StorageError
from bot.store.journal import RepeatedRequestError
from cogs.ui import controls, messages
from cogs.ui.tracker import Trackers

log = logging.getLogger(__name__)

ControlAction = Callable[..., Awaitable[Reply]]
"""Takes the scene, then the control's arguments as strings."""

_DEFER_AFTER_SECONDS = 1.5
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
        at=int(discord.utils.utcnow().timestamp()),
    )


class Responder:
    def __init__(self, play: Play, trackers: Trackers) -> None:
        self._play = play
        self._trackers = trackers
        self.controls: dict[str, ControlAction] = {}

    async def act(self, interaction: discord.Interaction, action: Action) -> None:
        await self.answer(interaction, lambda caller: self._play.act(caller, action))

    async def answer(
        self, interaction: discord.Interaction, work: Callable[[Caller], Awaitable[Outcome]]
    ) -> None:
        """For work that is more than one action, such as a download that must come before the lock."""
        caller = caller_of(interaction)
        running = asyncio.ensure_future(_guarded(work(caller)))
        try:
            await asyncio.wait([running], timeout=_DEFER_AFTER_SECONDS)
            if not running.done():
                await messages.defer(interaction)
            if outcome := await running:
                await messages.send(interaction, outcome.replies)
        except discord.HTTPException as error:
            # Whatever was saved stays saved, and is never repeated.
            log.log(logging.ERROR if error.status == 400 else logging.WARNING, "Could not answer: %s", error)
        if outcome := await running:
            for channel in outcome.fights:
                self._trackers.refresh(caller, channel, interaction)

    async def control_used(self, interaction: discord.Interaction) -> None:
        if interaction.type not in _CONTROL_USES:
            return
        verb, arguments = controls.call_in(interaction)

        async def action(scene: Scene) -> Reply:
            if verb not in self.controls:
                raise RefusalError("That control belongs to another version of the bot.")
            return await self.controls[verb](scene, *arguments)

        await self.act(interaction, action)


async def _guarded(work: Awaitable[Outcome]) -> Outcome | None:
    try:
        return await work
    except RefusalError as error:
        return refusal(str(error))
    except RepeatedRequestError:
        log.info("An interaction arrived twice; the second did nothing")
        return None
    except StorageError:
        log.exception("The database failed")
        return refusal("The database can't be used just now, so nothing was changed. Tell the bot's host.")
    except Exception:
        log.exception("An action failed")
        return refusal(
            "Something went wrong on my side, and nothing was changed. The host's log has the cause."
        )
