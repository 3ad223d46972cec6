"""The ways out for one interaction's messages: its response, its follow-ups, and last of all the channel."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import discord

from cogs.ui import codes
from cogs.ui.messages import Page, heading_of
from cogs.ui.recent import Posted, RecentCards

log = logging.getLogger(__name__)

_NO_CODE = 0

Request = Callable[[], Awaitable[object]]
Edit = Callable[..., Awaitable[object]]


class Outlet:
    """It takes whichever way is still open, and keeps note of what has gone out."""

    def __init__(self, interaction: discord.Interaction, recent: RecentCards) -> None:
        self._interaction = interaction
        self._recent = recent
        self.channel = interaction.client.get_partial_messageable(interaction.channel_id or 0)
        self.acknowledged = False
        self.shown = False
        """Somebody has been told of the outcome."""
        self.sent: list[tuple[Page, Edit]] = []
        """Each page with the way to edit its message."""
        self.last_posted: int | None = None
        self._lost = False
        self._placeholder_is_private: bool | None = None
        """None unless a “thinking” message is waiting to be filled in."""

    async def defer(self, *, privately: bool = True) -> None:
        """Buy time. Until it is known who may see the answer, the placeholder is private."""
        if self.acknowledged:
            return
        thinking = self._interaction.message is None
        defer = partial(self._interaction.response.defer, ephemeral=thinking and privately, thinking=thinking)
        if await self._respond(defer) and thinking:
            self._placeholder_is_private = privately

    async def open_form(self, modal: discord.ui.Modal) -> None:
        self.shown |= await self._respond(partial(self._interaction.response.send_modal, modal))

    async def edit_source(self, **changes: Any) -> bool:  # noqa: ANN401
        interaction = self._interaction
        if self.acknowledged:
            return await went(partial(interaction.edit_original_response, **changes))
        return await self._respond(partial(interaction.response.edit_message, **changes))

    async def edit_in_channel(self, message: int, changes: dict[str, Any]) -> bool:
        # Such edits are rate-limited, so the interaction is answered first.
        await self.defer()
        edit = self.channel.get_partial_message(message).edit
        return self.acknowledged and await went(lambda: edit(**changes))

    async def post(self, page: Page) -> bool:
        """True if the page became the interaction's own response."""
        interaction = self._interaction
        if not self.acknowledged:
            send = interaction.response.send_message
            self.shown |= await self._respond(
                self._sending(page, lambda: send(**page.as_new(), ephemeral=page.private))
            )
            # If the answer failed, send no more: the next message would be taken for the answer.
            self._lost = not self.acknowledged
            return self.acknowledged
        if self._placeholder_is_private == page.private:
            if await went(self._sending(page, lambda: interaction.edit_original_response(**page.as_edit()))):
                self._placeholder_is_private, self.shown = None, True
                return True
        elif not await self.close_placeholder():
            # A follow-up would fill the placeholder, and so reach the wrong readers.
            if not page.private:
                await self.post_in_channel(page)
            return False
        if await went(
            self._sending(page, lambda: interaction.followup.send(**page.as_new(), ephemeral=page.private))
        ):
            self._placeholder_is_private, self.shown = None, True
        elif not page.private:
            await self.post_in_channel(page)
        return False

    async def close_placeholder(self) -> bool:
        """False if one is left open."""
        if self._placeholder_is_private is None:
            return True
        if closed := await went(partial(self._interaction.edit_original_response, content="Done.")):
            self._placeholder_is_private, self.shown = None, True
        return closed

    async def post_in_channel(self, page: Page) -> None:
        self.shown |= await went(self._sending(page, lambda: self.channel.send(**page.as_new())))

    def remember(self, sent: object, page: Page) -> None:
        """`sent` is whatever the request returned."""
        self.last_posted = getattr(sent, "message_id", None) or getattr(sent, "id", None)
        if self.last_posted and not page.private:
            card = Posted(self.last_posted, heading_of(page.embeds), page.layout)
            self._recent.remember(self.channel.id, card)

    def _sending(self, page: Page, request: Request) -> Request:
        async def send() -> None:
            sent = await request()
            self.remember(sent, page)
            edit = (
                sent.edit if isinstance(sent, discord.Message) else self._interaction.edit_original_response
            )
            self.sent.append((page, edit))

        return send

    async def _respond(self, request: Request) -> bool:
        """Try a first response."""
        if self._lost:
            return False
        code = await _failure_of(request)
        self._lost = code == codes.INTERACTION_EXPIRED
        # The library tries again after a 502, and is told “already answered” if the first try did land.
        self.acknowledged = code in (None, codes.ALREADY_ANSWERED)
        if code == _NO_CODE:
            # It may have landed all the same, and then the change must stand.
            self.acknowledged = await went(self._interaction.original_response)
        return self.acknowledged


async def went(request: Request) -> bool:
    return await _failure_of(request) is None


async def _failure_of(request: Request) -> int | None:
    """Discord's code for it. A message that is malformed is a bug, and raises."""
    try:
        await request()
    except codes.FAILURES as error:
        code = error.code if isinstance(error, discord.HTTPException) else _NO_CODE
        if code == codes.INVALID_FORM_BODY:
            raise
        log.warning("Could not answer: %s", error)
        return code
    return None
