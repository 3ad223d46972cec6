"""What people are called. Inside an embed, Discord shows a mention as a raw id to many readers."""

import logging
import re
from collections import OrderedDict
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice

import discord

from bot.play.replies import Reply
from bot.rules.cards import Card
from bot.text import clean
from bot.words import markup
from cogs.ui import codes

log = logging.getLogger(__name__)

_NAMES_KEPT = 50_000
_MOST_LOOKED_UP = 10
"""For one answer. Each is a request."""
_MENTION = re.compile(r"<(@&|@|#)!?([0-9]{1,20})>")
_CUSTOM_EMOJI = re.compile(r"<a?(:\w+:)[0-9]+>")


class People:
    """Names come from the interactions that pass by, and are kept in memory only."""

    def __init__(self) -> None:
        self._names: OrderedDict[tuple[int | None, int], str] = OrderedDict()

    def notice(self, interaction: discord.Interaction) -> None:
        """Whoever sent it, and anyone whom its options name."""
        options = [value for _, value in interaction.namespace]
        for each in (interaction.user, *options):
            if isinstance(each, discord.Member | discord.User):
                self._keep(interaction.guild_id, each.id, each.display_name)

    def named(self, server: int | None, reply: Reply) -> Reply:
        """Anyone whose name isn't known stays a mention."""

        def name(user: int) -> str:
            known = self._names.get((server, user))
            return f"@{known}" if known else markup.person(user)

        if not _people_on(reply.card):
            return reply
        card = reply.card.reworded(lambda text: markup.PERSON.sub(lambda found: name(int(found[1])), text))
        return replace(reply, card=card)

    async def look_up(self, interaction: discord.Interaction, cards: Iterable[Card]) -> bool:
        """Ask Discord, once, about the strangers on these cards. True if it named any."""
        server, learned = interaction.guild_id, False
        users = dict.fromkeys(user for card in cards for user in _people_on(card))
        for user in islice((user for user in users if (server, user) not in self._names), _MOST_LOOKED_UP):
            try:
                name = await _fetch_name(interaction, user)
            except codes.FAILURES as error:
                log.info("Could not look up a name: %s", error)
                if not isinstance(error, discord.NotFound):
                    break
                name = ""
            self._keep(server, user, name)
            learned = learned or bool(name)
        return learned

    async def spelt_out(self, interaction: discord.Interaction, typed: str) -> str:
        """Typed text, with the names that its author saw in place of mentions and custom emoji."""
        mentioned = (int(id_) for mark, id_ in _MENTION.findall(typed) if mark == "@")
        await self.look_up(interaction, [Card("", lines=list(map(markup.person, mentioned)))])

        def name(found: re.Match[str]) -> str:
            mark, id_ = found[1], int(found[2])
            known = (
                self._names.get((interaction.guild_id, id_))
                if mark == "@"
                else _name_in_server(interaction, id_)
            )
            return f"{mark[0]}{known or 'unknown'}"

        return _MENTION.sub(name, _CUSTOM_EMOJI.sub(r"\1", typed))

    def _keep(self, server: int | None, user: int, name: str) -> None:
        self._names[server, user] = clean(name)
        self._names.move_to_end((server, user))
        if len(self._names) > _NAMES_KEPT:
            self._names.popitem(last=False)


def _people_on(card: Card) -> list[int]:
    parts = [card.title, card.subject, *card.lines]
    parts += [text for section in card.sections for text in (section.heading, *section.lines)]
    return [int(user) for user in markup.PERSON.findall("".join(parts))]


def _name_in_server(interaction: discord.Interaction, id_: int) -> str | None:
    """Of a role, or of a channel that the caller can see."""
    guild, user = interaction.guild, interaction.user
    if guild is None or not isinstance(user, discord.Member):
        return None
    if channel := guild.get_channel_or_thread(id_):
        return channel.name if channel.permissions_for(user).view_channel else None
    return role.name if (role := guild.get_role(id_)) else None


async def _fetch_name(interaction: discord.Interaction, user: int) -> str:
    if guild := interaction.client.get_guild(interaction.guild_id or 0):
        try:
            return (await guild.fetch_member(user)).display_name
        except (discord.NotFound, discord.Forbidden):
            log.debug("Someone on a card is not in the server")
    return (await interaction.client.fetch_user(user)).display_name
