"""Two clicks that each edit the same card."""

import asyncio
import time

import discord

from tests.harness import Seen


async def test_a_slow_edit_never_overwrites_a_newer_one(server, gm, ann, bob, pip, moss, monkeypatch):
    [card] = (await gm("contest call", roll="speed")).messages
    edit, delays = discord.InteractionResponse.edit_message, iter([0.2, 0])

    async def slow_at_first(response, **changes):
        await asyncio.to_thread(time.sleep, next(delays))
        await edit(response, **changes)

    monkeypatch.setattr(discord.InteractionResponse, "edit_message", slow_at_first)
    server.dice.script.extend([6, 6])
    await server.at_once(*[lambda who=who: who.actor.click(card, label="Roll") for who in (ann, bob)])
    assert Seen(server.channel.history()[-1:]).title == "2 rolled"
