"""A reply as the messages that show it."""

import io
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import discord

from bot.pictures.map_view import MapView
from bot.play.replies import File, Picture, Reply
from cogs.ui import sizes
from cogs.ui.embeds import embeds
from cogs.ui.escaping import unformatted
from cogs.ui.layouts import Layout

_MOST_PINGS = 50


@dataclass
class Page:
    """One message. Sending uses its files up, so its arguments are made afresh for each try."""

    embeds: list[discord.Embed]
    private: bool
    layout: Layout = field(default_factory=Layout)
    pings: Sequence[int] = ()
    uploads: list[File | Picture] = field(default_factory=list)
    map: MapView | None = None
    """Its picture follows in an edit."""

    def as_new(self) -> dict[str, Any]:
        arguments: dict[str, Any] = {"embeds": self.embeds}
        if view := self.layout.view():
            arguments["view"] = view
        if self.uploads:
            arguments["files"] = _files(self.uploads)
        if self.pings:
            # Only a mention in the content of a new message notifies anyone.
            arguments["content"] = " ".join(f"<@{user}>" for user in self.pings)
            arguments["allowed_mentions"] = discord.AllowedMentions(
                users=[discord.Object(user) for user in self.pings]
            )
        return arguments

    def as_edit(self) -> dict[str, Any]:
        """The message's old pictures go, or they would be left hanging above the card."""
        return {
            "embeds": self.embeds,
            "view": self.layout.view(),
            "attachments": _files(self.uploads),
            "allowed_mentions": discord.AllowedMentions.none(),
        }

    def as_edit_adding(self, picture: Picture) -> dict[str, Any]:
        """It touches neither text nor controls, which a click may have changed by now."""
        return {
            "attachments": _files([*self.uploads, picture]),
            "allowed_mentions": discord.AllowedMentions.none(),
        }


class _Upload(discord.File):
    def close(self) -> None:
        """The library leaves the buffer in a cycle, which would hold its bytes until a full collection."""
        super().close()
        self.fp.close()


def _files(uploads: Sequence[File | Picture]) -> list[discord.File]:
    return [
        _Upload(
            io.BytesIO(each.content),
            each.name,
            description=unformatted(each.alt, sizes.ALT_TEXT) if isinstance(each, Picture) else None,
        )
        for each in uploads
    ]


def pages(reply: Reply) -> list[Page]:
    """Nearly always one. Pictures go on the first; controls, pings and the file on the last."""
    made = [Page([embed], reply.audience == "me") for embed in embeds(reply.card)]
    first, last = made[0], made[-1]
    for picture in reply.pictures:
        _add_picture(first, picture)
    first.map = reply.map
    last.layout, last.pings = Layout.of(reply.controls), reply.pings[:_MOST_PINGS]
    if reply.file:
        last.uploads.append(reply.file)
    return made


def _add_picture(page: Page, picture: Picture) -> None:
    """An embed holds one small picture and one large. Any more get embeds of their own."""
    # An embed can refer only to a file with a plain name.
    plain = "".join(
        each if each.isascii() and (each.isalnum() or each in ".-") else "_" for each in picture.name
    )
    name = f"{len(page.uploads)}-{plain}"
    page.uploads.append(picture._replace(name=name))
    embed = page.embeds[0]
    if (embed.thumbnail if picture.small else embed.image).url:
        embed = discord.Embed(colour=embed.colour)
        page.embeds.append(embed)
    (embed.set_thumbnail if picture.small else embed.set_image)(url=f"attachment://{name}")


class Heading(NamedTuple):
    title: str | None
    author: str | None


def heading_of(shown: Sequence[discord.Embed]) -> Heading | None:
    return Heading(shown[0].title, shown[0].author.name) if shown else None


def struck_out(heading: Heading) -> discord.Embed:
    """What is left of an undone card. Its title was escaped when it was posted."""
    undone = discord.Embed(
        title="Undone", description=f"~~{heading.title}~~", colour=discord.Colour.light_grey()
    )
    return undone.set_author(name=heading.author) if heading.author else undone
