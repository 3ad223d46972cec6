"""Showing one interaction's replies: as new messages, or on the cards that are already there."""

import logging
from collections.abc import Sequence
from functools import partial
from typing import Any

import discord

from bot.play.replies import ANSWERS, EVERY_CONTROL, Call, Reply, private
from bot.rules.cards import Card
from cogs.ui import controls, map_pictures, messages
from cogs.ui.layouts import Layout
from cogs.ui.messages import Page
from cogs.ui.outlet import Outlet, went
from cogs.ui.recent import Posted, RecentCards

log = logging.getLogger(__name__)

_QUICK_UPLOAD_BYTES = 64 * 1024
"""More might not arrive within the 3 s that a first response has."""
_UNSHOWABLE = "That was carried out, but I couldn't show the result. The host's log has the cause."


class Delivery:
    """No failure of one message stops the next, unless the interaction itself is lost."""

    def __init__(self, interaction: discord.Interaction, recent: RecentCards) -> None:
        self._interaction = interaction
        self._recent = recent
        self.spent: Sequence[Call] = ()
        """The posted controls that the action has made useless."""
        self.undone: Sequence[Call] = ()
        """The Undo buttons of the cards that it took back."""
        self.outlet = Outlet(interaction, recent)
        self._channel = self.outlet.channel
        self._answer_is_original = False

    async def send(self, replies: Sequence[Reply]) -> None:
        for index, reply in enumerate(replies):
            try:
                await self._send(reply, is_answer=index == 0)
            except Exception:
                log.exception("A reply could not be shown")
                await self.outlet.post(*messages.pages(private(Card("Done", lines=[_UNSHOWABLE]))))

    async def send_to_channel(self, replies: Sequence[Reply]) -> None:
        """For public replies whose interaction is lost."""
        for reply in replies:
            for page in messages.pages(reply):
                await self.outlet.post_in_channel(page)

    async def add_maps(self) -> None:
        """To the messages that have gone out, so that no words wait for a picture."""
        for page, edit in self.outlet.sent:
            if page.map and (picture := await map_pictures.drawn(page.map)):
                await went(partial(edit, **page.as_edit_adding(picture)))

    async def tidy_channel(self) -> None:
        """Bring earlier cards up to date. It is only for looks, so it comes last and may fail."""
        stale = (*self.spent, *self.undone)
        for card in list(self._recent.of(self._channel.id).values()):
            if stale and card.layout.offers(*stale):
                changes = self._retire(card, self.spent)
                await went(partial(self._channel.get_partial_message(card.id).edit, **changes))
            if card.ping and not card.layout.offers(ANSWERS):
                ping, card.ping = card.ping, None
                await went(self._channel.get_partial_message(ping).delete)

    def _retire(self, card: Posted, spent: Sequence[Call]) -> dict[str, Any]:
        """Grey its spent controls out, mark it if it is undone, and return that as an edit."""
        undone = card.layout.offers(*self.undone)
        card.layout = card.layout.without([EVERY_CONTROL] if undone else spent)
        changes: dict[str, Any] = {
            "view": card.layout.view(),
            "allowed_mentions": discord.AllowedMentions.none(),
        }
        if undone and card.heading:
            changes["embeds"] = [messages.struck_out(card.heading)]
        return changes

    async def reword(self, answer: Reply) -> None:
        """Correct the answer's text. One with controls is left, since a click may have changed it by now."""
        [page, *more] = messages.pages(answer)
        if self._answer_is_original and not (more or page.layout.rows or page.uploads):
            await went(partial(self._interaction.edit_original_response, embeds=page.embeds))

    async def _send(self, reply: Reply, *, is_answer: bool) -> None:
        if reply.form:
            await self.outlet.open_form(controls.modal(reply.form, self._interaction.id))
            return
        pages = messages.pages(reply)
        first, source = pages[0], self._recent.clicked(self._interaction) if is_answer else None
        if sum(len(each.content) for each in first.uploads) > _QUICK_UPLOAD_BYTES:
            # Filling in a placeholder pings nobody. A private one lets the reply go out as a new message.
            await self.outlet.defer(privately=first.private or bool(first.pings or reply.continues))
        continues = None if first.private else reply.continues
        spent = [*self.spent, *filter(None, [reply.retires])]
        if source and not (reply.in_place or continues == source.id):
            await self._update_source(source, reply, spent)
        if continues:
            edited = await self._continue(continues, source, first, spent)
        elif edited := bool(source and reply.in_place and await self._replace_source(first)):
            self.outlet.remember(self._interaction.message, first)
        if edited:
            self.outlet.shown = True
            await self.outlet.close_placeholder()
            del pages[0]
        if edited and continues:
            await self._point_to(continues, source, first.pings)
        for page in pages:
            if await self.outlet.post(page) and is_answer and page is first:
                self._answer_is_original = True

    async def _update_source(self, source: Posted, reply: Reply, spent: Sequence[Call]) -> None:
        if reply.redraws:
            await self._replace_source(messages.pages(reply.redraws)[-1])
        elif source.layout.offers(*spent, *self.undone):
            await self.outlet.edit_source(**self._retire(source, spent))

    async def _continue(self, message: int, source: Posted | None, page: Page, spent: Sequence[Call]) -> bool:
        """Replace a card's text, leaving each of its controls where it is."""
        is_source = source is not None and source.id == message
        old = source if is_source else self._recent.of(self._channel.id).get(message)
        layout = (old.layout if old else Layout()).without(spent).joined_by(page.layout)
        changes = {**page.as_edit(), "view": layout.view()}
        edited = await (
            self.outlet.edit_source(**changes) if is_source else self.outlet.edit_in_channel(message, changes)
        )
        if edited:
            self._recent.remember(self._channel.id, Posted(message, messages.heading_of(page.embeds), layout))
            in_channel = self._channel.get_partial_message(message).edit
            self.outlet.sent.append(
                (page, self._interaction.edit_original_response if is_source else in_channel)
            )
        return edited

    async def _point_to(self, card: int, source: Posted | None, people: Sequence[int]) -> None:
        """A spent private menu would stand below an edited card and hide it, and an edit notifies nobody."""
        clicked = self._interaction.message
        if source and clicked and clicked.flags.ephemeral and not source.layout.offers(EVERY_CONTROL):
            await went(self._interaction.delete_original_response)
        if not people:
            return
        self.outlet.last_posted = None
        await self.outlet.post(Page([], private=False, pings=people))
        if (posted := self._recent.of(self._channel.id).get(card)) and posted.layout.offers(ANSWERS):
            earlier, posted.ping = posted.ping, self.outlet.last_posted
            if earlier:
                await went(self._channel.get_partial_message(earlier).delete)

    async def _replace_source(self, page: Page) -> bool:
        if edited := await self.outlet.edit_source(**page.as_edit()):
            self.outlet.sent.append((page, self._interaction.edit_original_response))
        return edited
