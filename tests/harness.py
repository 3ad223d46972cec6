"""A server to play on: the real bot and a real SQLite file, behind simcord, with scripted dice."""

import asyncio
import re
import sqlite3
from collections import deque
from contextlib import closing
from functools import partial

import discord
import simcord
from simcord.results import ResponseMessage

from bot.client import create_bot


class Dice:
    """Every die must be scripted, unless `fallback` is set."""

    def __init__(self):
        self.script = deque()
        self.fallback = None

    def __call__(self, sides):
        if not self.script:
            assert self.fallback, f"an unscripted d{sides} was rolled"
            return self.fallback(sides)
        face = self.script.popleft()
        assert 1 <= face <= sides, f"{face} was scripted, but a d{sides} was rolled"
        return face


_USER_IDS = {}
"""By name, for everyone that `Server.person` has made."""


def readable(markdown):
    """With no emphasis and no escapes. A person named on a card reads `<@id>`, like one who is pinged."""
    markdown = re.sub(
        r"\\@(\w+)", lambda at: f"<@{_USER_IDS[at[1]]}>" if at[1] in _USER_IDS else at[0], markdown or ""
    )
    return re.sub(r"\\(.)|\*\*|~~", lambda found: found[1] or "", markdown)


def components(message):
    rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
    return [component for row in rows for component in row["components"]]


class Seen:
    """One or more messages, as text. `"Hit" in seen` looks through all of it."""

    def __init__(self, messages, result=None):
        self.messages = messages
        self.result = result

    @property
    def title(self):
        return readable(self.messages[0].embeds[0].title)

    @property
    def text(self):
        parts = []
        for message in self.messages:
            parts.append(message.content)
            for embed in message.embeds:
                parts += [embed.author.name, readable(embed.title), readable(embed.description)]
                parts += [readable(f"{field.name}\n{field.value}") for field in embed.fields]
        return "\n".join(filter(None, parts))

    @property
    def private(self):
        return all(message.flags.ephemeral for message in self.messages)

    @property
    def public(self):
        """The part that the channel sees."""
        return Seen([message for message in self.messages if not message.flags.ephemeral])

    @property
    def refused(self):
        return bool(self.messages) and self.private and self.title == "Can't do that"

    @property
    def buttons(self):
        return [
            each["label"]
            for message in self.messages
            for each in components(message)
            if "label" in each and not each.get("disabled")
        ]

    @property
    def options(self):
        """Label to value, for every menu."""
        menus = [
            each for message in self.messages for each in components(message) if not each.get("disabled")
        ]
        return {option["label"]: option["value"] for menu in menus for option in menu.get("options", ())}

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return f"<{'private' if self.private else 'public'} {self.text!r} {self.buttons}>"


class Person:
    """Each verb fails if the bot refuses, or doesn't use up exactly the scripted `rolls`."""

    def __init__(self, server, actor, channel):
        self.server, self.actor, self.channel, self.id = server, actor, channel, actor.id

    def at(self, channel):
        return Person(self.server, self.actor, channel)

    async def __call__(self, command, /, *, rolls=(), **options):
        return await self._do(
            lambda: self.actor.slash(self.channel, command, **options), rolls, refusal=False
        )

    async def refused(self, command, /, *, rolls=(), **options):
        """Expect a private refusal that changes nothing."""
        return await self._do(lambda: self.actor.slash(self.channel, command, **options), rolls, refusal=True)

    async def click(self, seen, label, *, rolls=(), refusal=False):
        if refusal and label not in seen.buttons:
            self.before_greying(seen)
        message = next(m for m in seen.messages if label in Seen([m]).buttons or len(seen.messages) == 1)
        return await self._do(lambda: self.actor.click(message, label=label), rolls, refusal)

    def before_greying(self, seen):
        """Its controls work again, as on a phone that has yet to hear that they are spent."""
        for message in seen.messages:
            for row in message._message.components:
                for control in row["components"]:
                    control["disabled"] = False
        return seen

    async def choose(self, seen, *labels, rolls=(), refusal=False):
        chosen = [seen.options[label] for label in labels]
        message, menu = next(
            (message, menu["custom_id"])
            for message in seen.messages
            for menu in components(message)
            if not menu.get("disabled")
            and any(option["label"] == labels[0] for option in menu.get("options", ()))
        )
        return await self._do(lambda: self.actor.select(message, chosen, custom_id=menu), rolls, refusal)

    async def submit(self, seen, *texts, rolls=(), refusal=False):
        values = {str(index): text for index, text in enumerate(texts)}
        return await self._do(lambda: self.actor.submit_modal(seen.result, values), rolls, refusal)

    async def suggestions(self, command, option, typed="", /, **filled):
        choices = await self.actor.autocomplete(self.channel, command, option, typed, **filled)
        return [choice["value"] for choice in choices]

    def _cards(self):
        """The text of each public message but the tracker."""
        messages = self.server.env.backend.messages.get(self.channel and self.channel.id, {}).values()
        public = [each for each in messages if each.visible_to(0) and each.components]
        return {each.id: repr(each.embeds) for each in public if "'next:" not in repr(each.components)}

    async def _do(self, action, rolls, refusal):
        before = self.server.records() if refusal else None
        self.server.dice.script = deque(rolls)
        cards = self._cards()
        result = await action()
        assert result.acknowledged, "the interaction went unanswered"
        # What the action told by editing an earlier card comes first.
        live = self.server.env.backend.messages.get(self.channel and self.channel.id)
        edited = [key for key, embeds in self._cards().items() if cards.get(key, embeds) != embeds]
        seen = seen_in(result, [ResponseMessage(self.server.env, live[key]) for key in edited])
        if refusal is not None:
            assert seen.refused == refusal, seen
        if refusal:
            assert self.server.records() == before, "a refusal changed something"
        assert not self.server.dice.script, f"{list(self.server.dice.script)} were not rolled: {seen}"
        return seen


def seen_in(result, edited=()):
    """A click that only takes its buttons away is followed by the real answer."""
    clicked = result._interaction.response_kind in ("update", "deferred_update") and result.followups
    edited = [each for each in edited if each.embeds[0].title != "Undone"]
    dropped = (
        clicked or result.response is None or (edited and result._interaction.response_kind != "message")
    )
    return Seen([*edited, *([] if dropped else [result.response]), *result.followups], result)


class Server:
    """`gm` has Manage Server; `ann` and `bob` are players."""

    def __init__(self, path, **bot_options):
        self.path, self.bot_options, self.dice = path, bot_options, Dice()

    async def start(self):
        self.env = simcord.Env(self._new_bot(), settle_timeout=60)
        # simcord sleeps this long whenever it finds only a callback pending. Its 50 ms is most of a test.
        self.env._settle_internal = partial(self.env._settle_internal, idle=0.001)
        await self.env.start()
        self.guild = self.env.create_guild()
        self.channel = self.guild.create_text_channel("table")
        self.gm, self.ann, self.bob = self.person("gm", manager=True), self.person("ann"), self.person("bob")

    def person(self, name, *, manager=False, roles=(), channel=None):
        channel = channel or self.channel
        guild = channel.guild
        if manager:
            roles = [*roles, guild.create_role("manager", permissions=discord.Permissions(manage_guild=True))]
        member = guild.add_member(self.env.create_user(name), roles=roles)
        _USER_IDS[name] = member.id
        return Person(self, member, channel)

    def thread(self, parent=None, name="side"):
        parent = parent or self.channel
        made = self.env.backend.create_thread(parent.id, name, self.gm.id)
        return next(thread for thread in parent.threads if thread.id == made.id)

    async def restart(self):
        old = self.env.bot
        await old.play.database.close()
        await self.env.restart_bot(self._new_bot())

    async def stop(self):
        bot = self.env.bot
        await self.env.shutdown()
        await bot.play.database.close()

    def _new_bot(self):
        return create_bot(self.path, roll_die=self.dice, **self.bot_options)

    def tracker(self, channel=None):
        [pinned] = (channel or self.channel).pinned_messages()
        return Seen([pinned])

    def records(self):
        with closing(sqlite3.connect(self.path)) as database:
            return database.execute("SELECT server, kind, key, body FROM records ORDER BY 1, 2, 3").fetchall()

    def sheet(self, name):
        """The stored sheet of that name, as its game's model."""
        games = self.env.bot.play.games
        with closing(sqlite3.connect(self.path)) as database:
            query = (
                "SELECT game, json_extract(body, '$.sheet') FROM records WHERE kind = 'sheet' AND name = ?"
            )
            [(game, body)] = database.execute(query + " ORDER BY channel IS NULL LIMIT 1", [name])
        return games[game].sheet_type.model_validate_json(body)

    async def at_once(self, *actions):
        """Deliver the interactions that these calls of `person.actor` make in the same instant."""
        backend, held = self.env.backend, []
        emit = backend.emit
        backend.emit = lambda event, payload: (
            held.append(payload) if event == "INTERACTION_CREATE" else emit(event, payload)
        )
        try:
            results = [await action() for action in actions]
        finally:
            backend.emit = emit
        for payload in held:
            emit("INTERACTION_CREATE", payload)
        await asyncio.sleep(0)
        await self.env.settle()
        return [seen_in(result) for result in results]
