"""The latest cards in each channel, so that one can be continued, and stale buttons greyed out.

A restart forgets them, which costs only looks: a stale button is refused when it is pressed.
"""

from collections import OrderedDict
from dataclasses import dataclass

import discord

from bot.play.replies import ANSWERS, TURN_CONTROLS, UNDO
from cogs.ui.layouts import Layout
from cogs.ui.messages import Heading, heading_of

_CHANNELS, _CARDS_IN_A_CHANNEL = 200, 12


@dataclass(slots=True)
class Posted:
    id: int
    heading: Heading | None
    layout: Layout
    ping: int | None = None
    """A message that only calls someone to this card's question, and goes once that is answered."""

    @property
    def is_bare_turn(self) -> bool:
        """It announces a turn, and no result has taken its place. Every result has an Undo."""
        return self.layout.offers(TURN_CONTROLS) and not self.layout.offers(UNDO)


class RecentCards:
    def __init__(self) -> None:
        self._channels: OrderedDict[int, dict[int, Posted]] = OrderedDict()

    def of(self, channel: int) -> dict[int, Posted]:
        """By message, oldest first."""
        return self._channels.get(channel, {})

    def remember(self, channel: int, card: Posted) -> None:
        if not card.layout.offers(TURN_CONTROLS, ANSWERS, UNDO) and card.id not in self.of(channel):
            return
        cards = self._channels.setdefault(channel, {})
        self._channels.move_to_end(channel)
        card.ping = card.ping or (cards[card.id].ping if card.id in cards else None)
        cards[card.id] = card
        if len(cards) > _CARDS_IN_A_CHANNEL:
            del cards[next(iter(cards))]
        if len(self._channels) > _CHANNELS:
            self._channels.popitem(last=False)

    def clicked(self, interaction: discord.Interaction) -> Posted | None:
        """As it is now: a click that had to wait its turn carries an older copy."""
        message = interaction.message
        if message is None:
            return None
        known = self.of(interaction.channel_id or 0).get(message.id)
        return known or Posted(message.id, heading_of(message.embeds), Layout.on(message))

    def turn_card(self, interaction: discord.Interaction) -> int | None:
        """The bare turn's card that this click was on or, from a private menu, was for."""
        message, clicked = interaction.message, self.clicked(interaction)
        if message is None or clicked is None:
            return None
        cards = (
            reversed(self.of(interaction.channel_id or 0).values()) if message.flags.ephemeral else [clicked]
        )
        return next((card.id for card in cards if card.is_bare_turn), None)
