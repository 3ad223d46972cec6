"""A player who tries every command, and keeps all that they are ever shown."""

import json

from discord import AppCommandOptionType, app_commands

from tests.harness import seen_in

NAMING = ("character", "target", "attacker", "sheet")
POOLS = {"wod": "dex+brawl", "dnd": "dex+brawl", "dq": "3xAG"}
FILLABLE = (AppCommandOptionType.string, AppCommandOptionType.integer)


class Snoop:
    def __init__(self, person, game, npc):
        self.person, self.game, self.npc = person, game, npc
        self.env = person.server.env
        self.shown = set()
        self._echoes = set()

    async def tries(self, command, **options):
        """Whether or not it is refused."""
        return seen_in(await self.person.actor.slash(self.person.channel, command, **options))

    async def guesses(self, command, **options):
        """A refusal may repeat what was typed, so this reply's words are returned instead of kept."""
        seen = await self.tries(command, **options)
        self._echoes |= {message.id for message in seen.messages if message.flags.ephemeral}
        return seen.text

    def look_around(self):
        """Messages are edited in place, so this is called after each step."""
        self.shown |= self.visible_to(self.person)

    def visible_to(self, person):
        """Each message as Discord holds it: its buttons' ids and its files too."""
        backend, found = self.env.backend, set()
        for message in backend.messages[person.channel.id].values():
            if message.visible_to(person.id) and message.id not in self._echoes:
                parts = [message.content, message.embeds, message.components]
                found.add(json.dumps(parts, ensure_ascii=False))
                found |= {backend.cdn.get(each["url"]).decode() for each in message.attachments}
        return found

    def ways_to_name_someone(self):
        for command, filled in self._commands():
            for option in (each.display_name for each in command.parameters):
                if option in NAMING:
                    yield command.qualified_name, option, filled

    async def autocompletes(self, *beginnings):
        for command, filled in self._commands():
            about = {"character": self.npc} if command.get_parameter("character") else {}
            for option in (each.display_name for each in command.parameters if each.autocomplete):
                given = {name: value for name, value in (filled | about).items() if name != option}
                for typed in beginnings:
                    self.shown.update(
                        await self.person.suggestions(command.qualified_name, option, typed, **given)
                    )

    def _commands(self):
        """This game's and the shared ones, each with something for its required options."""
        other_games = set(self.env.bot.play.games) - {self.game}
        for command in self.env.bot.tree.walk_commands():
            if isinstance(command, app_commands.Group) or command.qualified_name.split()[0] in other_games:
                continue
            required = [each for each in command.parameters if each.required]
            if all(each.type in FILLABLE for each in required):
                yield command, {each.display_name: self._filler(each) for each in required}

    def _filler(self, parameter):
        if parameter.choices:
            return parameter.choices[0].value
        if parameter.type is AppCommandOptionType.integer:
            return max(parameter.min_value or 0, 2)
        pools = dict.fromkeys(("pool", "dice", "roll", "chance"), POOLS[self.game])
        return {**pools, "game": self.game, "target": self.npc}.get(parameter.display_name, "1")
