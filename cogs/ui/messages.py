"""Sending an action's replies, in whichever way the interaction still allows."""

import io
from collections.abc import Sequence
from typing import Any

import discord

from bot.play.replies import Reply
from cogs.ui import codes, controls
from cogs.ui.embeds import embeds

_MOST_PINGS = 50


def messages(reply: Reply) -> list[dict[str, Any]]:
    """Keyword arguments for each message of a reply. Its controls, pings and file go on the last."""
    pages: list[dict[str, Any]] = [{"embed": embed} for embed in embeds(reply.card)]
    if reply.controls:
        pages[-1]["view"] = controls.view(reply.controls)
    if reply.file:
        pages[-1]["file"] = discord.File(io.BytesIO(reply.file.content), reply.file.name)
    if pings := reply.pings[:_MOST_PINGS]:
        # Only a mention in the content of a new message notifies anyone.
        pages[-1]["content"] = " ".join(f"<@{user}>" for user in pings)
        pages[-1]["allowed_mentions"] = discord.AllowedMentions(
            users=[discord.Object(user) for user in pings]
        )
    return pages


async def defer(interaction: discord.Interaction) -> None:
    """Buy time. It isn't yet known who may see the answer, so the placeholder is private."""
    if interaction.message is None:
        await interaction.response.defer(ephemeral=True, thinking=True)
    else:
        await interaction.response.defer()


async def send(interaction: discord.Interaction, replies: Sequence[Reply]) -> None:
    first, response = replies[0], interaction.response
    if first.form and not response.is_done():
        await response.send_modal(controls.modal(first.form))
        return
    pages = [(page, reply.audience == "me") for reply in replies for page in messages(reply)]
    thinking = response.type is discord.InteractionResponseType.deferred_channel_message
    if interaction.message and first.in_place:
        page, _ = pages[0]
        if await _edit_source(interaction, embed=page["embed"], view=page.get("view")):
            del pages[0]
    elif interaction.message and first.retires:
        await _edit_source(interaction, view=controls.view_without(interaction.message, first.retires))
    if not response.is_done():
        page, private = pages.pop(0)
        await response.send_message(**page, ephemeral=private)
    elif thinking:
        # The placeholder is private, so a public answer has to follow it as a message of its own.
        page = pages.pop(0)[0] if first.audience == "me" else {"content": "Done."}
        files = [page.pop("file")] if "file" in page else []
        await interaction.edit_original_response(**page, attachments=files)
    for page, private in pages:
        await interaction.followup.send(**page, ephemeral=private)


async def _edit_source(interaction: discord.Interaction, **changes: Any) -> bool:  # noqa: ANN401
    """False if that message can't be edited. The action is saved, so its answer must go out regardless."""
    try:
        if interaction.response.is_done():
            await interaction.edit_original_response(**changes)
        else:
            await interaction.response.edit_message(**changes)
    except discord.HTTPException as error:
        if error.code in codes.BEYOND_EDITING:
            return False
        raise
    return True
