"""Getting one interaction's replies to their readers, by whichever way is still open."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any

import discord

from bot.play.replies import ANSWERS, EVERY_CONTROL, Call, Reply, private
from bot.rules.cards import Card
from cogs.ui import codes, controls, map_pictures, messages
from cogs.ui.layouts import Layout
from cogs.ui.messages import Page
from cogs.ui.recent import Posted, RecentCards

log = logging.getLogger(__name__)

_QUICK_UPLOAD_BYTES = 64 * 1024
"""More might not arrive within the 3 s that a first response has."""
_NO_CODE = 0
_UNSHOWABLE = "That was carried out, but I couldn't show the result. The host's log has the cause."

Request = Callable[[], Awaitable[object]]
Edit = Callable[..., Awaitable[object]]


class Delivery:
    """No failure of one message stops the next, unless the interaction itself is lost."""

    def __init__(self, interaction: discord.Interaction, recent: RecentCards) -> None:
        self._interaction = interaction
        self._recent = recent
        self.spent: Sequence[Call] = ()
        """The posted controls that the action has made useless."""
        self.undone: Sequence[Call] = ()
        """The Undo buttons of the cards that it took back."""
        self._channel = interaction.client.get_partial_messageable(interaction.channel_id or 0)
        self.acknowledged = False
        self.shown = False
        """Somebody has been told of the outcome."""
        self._lost = False
        self._placeholder_is_private: bool | None = None
        """None unless a “thinking” message is waiting to be filled in."""
        self._answer_is_original = False
        self._last_posted: int | None = None
        self._awaiting_maps: list[tuple[Page, Edit]] = []

    async def defer(self, *, privately: bool = True) -> None:
        """Buy time. Until it is known who may see the answer, the placeholder is private."""
        if self.acknowledged:
            return
        thinking = self._interaction.message is None
        defer = partial(self._interaction.response.defer, ephemeral=thinking and privately, thinking=thinking)
        if await self._respond(defer) and thinking:
            self._placeholder_is_private = privately

    async def send(self, replies: Sequence[Reply]) -> None:
        for index, reply in enumerate(replies):
            try:
                await self._send(reply, is_answer=index == 0)
            except Exception:
                log.exception("A reply could not be shown")
                await self._post(*messages.pages(private(Card("Done", lines=[_UNSHOWABLE]))))

    async def send_to_channel(self, replies: Sequence[Reply]) -> None:
        """For public replies whose interaction is lost."""
        for reply in replies:
            for page in messages.pages(reply):
                await self._post_in_channel(page)

    async def add_maps(self) -> None:
        """To the messages that have gone out, so that no words wait for a picture."""
        for page, edit in self._awaiting_maps:
            if page.map and (picture := await map_pictures.drawn(page.map)):
                await _went(partial(edit, **page.as_edit_adding(picture)))

    async def tidy_channel(self) -> None:
        """Bring earlier cards up to date. It is only for looks, so it comes last and may fail."""
        stale = (*self.spent, *self.undone)
        for card in list(self._recent.of(self._channel.id).values()):
            if stale and card.layout.offers(*stale):
                changes = self._retire(card, self.spent)
                await _went(partial(self._channel.get_partial_message(card.id).edit, **changes))
            if card.ping and not card.layout.offers(ANSWERS):
                ping, card.ping = card.ping, None
                await _went(self._channel.get_partial_message(ping).delete)

    def _retire(self, card: Posted, spent: Sequence[Call]) -> dict[str, Any]:
        """Grey its spent controls out, mark it if it is undone, and return that as an edit."""
        undone = card.layout.offers(*self.undone)
        card.layout = card.layout.without([EVERY_CONTROL] if undone else spent)
        changes: dict[str, Any] = {
            "view": card.layout.view(),
            "allowed_mentions": discord.AllowedMentions.none(),
        }
        if undone and card.embeds:
            card.embeds = changes["embeds"] = [messages.struck_out(card.embeds[0])]
        return changes

    async def reword(self, answer: Reply) -> None:
        """Correct the answer's text. One with controls is left, since a click may have changed it by now."""
        [page, *more] = messages.pages(answer)
        if self._answer_is_original and not (more or page.layout.rows or page.uploads):
            await _went(partial(self._interaction.edit_original_response, embeds=page.embeds))

    async def _send(self, reply: Reply, *, is_answer: bool) -> None:
        if reply.form:
            modal = controls.modal(reply.form, self._interaction.id)
            self.shown |= await self._respond(partial(self._interaction.response.send_modal, modal))
            return
        pages = messages.pages(reply)
        first, source = pages[0], self._recent.clicked(self._interaction) if is_answer else None
        if sum(len(each.content) for each in first.uploads) > _QUICK_UPLOAD_BYTES:
            # Filling in a placeholder pings nobody. A private one lets the reply go out as a new message.
            await self.defer(privately=first.private or bool(first.pings or reply.continues))
        continues = None if first.private else reply.continues
        spent = [*self.spent, *filter(None, [reply.retires])]
        if source and not (reply.in_place or continues == source.id):
            await self._update_source(source, reply, spent)
        if continues:
            edited = await self._continue(continues, source, first, spent)
        elif edited := bool(source and reply.in_place and await self._replace_source(first)):
            self._remember(self._interaction.message, first)
        if edited:
            self.shown = True
            await self._close_placeholder()
            del pages[0]
        if edited and continues:
            await self._point_to(continues, source, first.pings)
        for page in pages:
            if await self._post(page) and is_answer and page is first:
                self._answer_is_original = True

    async def _update_source(self, source: Posted, reply: Reply, spent: Sequence[Call]) -> None:
        if reply.redraws:
            await self._replace_source(messages.pages(reply.redraws)[-1])
        elif source.layout.offers(*spent, *self.undone):
            await self._edit_source(**self._retire(source, spent))

    async def _continue(self, message: int, source: Posted | None, page: Page, spent: Sequence[Call]) -> bool:
        """Replace a card's text, leaving each of its controls where it is."""
        is_source = source is not None and source.id == message
        old = source if is_source else self._recent.of(self._channel.id).get(message)
        layout = (old.layout if old else Layout()).without(spent).joined_by(page.layout)
        changes = {**page.as_edit(), "view": layout.view()}
        edited = await (
            self._edit_source(**changes) if is_source else self._edit_in_channel(message, changes)
        )
        if edited:
            self._recent.remember(self._channel.id, Posted(message, page.embeds, layout))
            in_channel = self._channel.get_partial_message(message).edit
            self._awaiting_maps.append(
                (page, self._interaction.edit_original_response if is_source else in_channel)
            )
        return edited

    async def _point_to(self, card: int, source: Posted | None, people: Sequence[int]) -> None:
        """A spent private menu would stand below an edited card and hide it, and an edit notifies nobody."""
        clicked = self._interaction.message
        if source and clicked and clicked.flags.ephemeral and not source.layout.offers(EVERY_CONTROL):
            await _went(self._interaction.delete_original_response)
        if not people:
            return
        self._last_posted = None
        await self._post(Page([], private=False, pings=people))
        if (posted := self._recent.of(self._channel.id).get(card)) and posted.layout.offers(ANSWERS):
            earlier, posted.ping = posted.ping, self._last_posted
            if earlier:
                await _went(self._channel.get_partial_message(earlier).delete)

    def _remember(self, sent: object, page: Page) -> None:
        """`sent` is whatever the request returned."""
        self._last_posted = getattr(sent, "message_id", None) or getattr(sent, "id", None)
        if self._last_posted and not page.private:
            self._recent.remember(self._channel.id, Posted(self._last_posted, page.embeds, page.layout))

    def _sending(self, page: Page, request: Request) -> Request:
        async def send() -> None:
            sent = await request()
            self._remember(sent, page)
            edit = (
                sent.edit if isinstance(sent, discord.Message) else self._interaction.edit_original_response
            )
            self._awaiting_maps.append((page, edit))

        return send

    async def _replace_source(self, page: Page) -> bool:
        if edited := await self._edit_source(**page.as_edit()):
            self._awaiting_maps.append((page, self._interaction.edit_original_response))
        return edited

    async def _edit_source(self, **changes: Any) -> bool:  # noqa: ANN401
        interaction = self._interaction
        if self.acknowledged:
            return await _went(partial(interaction.edit_original_response, **changes))
        return await self._respond(partial(interaction.response.edit_message, **changes))

    async def _edit_in_channel(self, message: int, changes: dict[str, Any]) -> bool:
        # Such edits are rate-limited, so the interaction is answered first.
        await self.defer()
        edit = self._channel.get_partial_message(message).edit
        return self.acknowledged and await _went(lambda: edit(**changes))

    async def _post(self, page: Page) -> bool:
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
            if await _went(self._sending(page, lambda: interaction.edit_original_response(**page.as_edit()))):
                self._placeholder_is_private, self.shown = None, True
                return True
        elif not await self._close_placeholder():
            # A follow-up would fill the placeholder, and so reach the wrong readers.
            if not page.private:
                await self._post_in_channel(page)
            return False
        if await _went(
            self._sending(page, lambda: interaction.followup.send(**page.as_new(), ephemeral=page.private))
        ):
            self._placeholder_is_private, self.shown = None, True
        elif not page.private:
            await self._post_in_channel(page)
        return False

    async def _close_placeholder(self) -> bool:
        """False if one is left open."""
        if self._placeholder_is_private is None:
            return True
        if closed := await _went(partial(self._interaction.edit_original_response, content="Done.")):
            self._placeholder_is_private, self.shown = None, True
        return closed

    async def _post_in_channel(self, page: Page) -> None:
        self.shown |= await _went(self._sending(page, lambda: self._channel.send(**page.as_new())))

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
            self.acknowledged = await _went(self._interaction.original_response)
        return self.acknowledged


async def _went(request: Request) -> bool:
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
