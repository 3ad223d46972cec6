"""Seeded random play. Commands are found in the command tree, so a new one is played without being listed."""

import random
from functools import partial

from discord import AppCommandOptionType as Kind
from discord import app_commands

from tests.harness import components

TRAITS = {
    "wod": "str 4, dex 4, brawl 4, dodge 2",
    "dnd": "str 4, brawl 4, weaponry 3, class=barbarian",
    "dq": "ps 20, md 18, ag 18, en 15, wp 12",
}
WORDS = ("fall", "Größe", "気", "*bold* `x`", "O'Neil", "2d6", "4d6kh3+1", "3", "-1")
NUMBERS = (-2, 0, 1, 1, 2, 3, 5, 12, 1000)
# These only take away what the rest build up.
_WIPES = ("data delete", "sheet delete")
_OPTIONAL_CHANCE = 0.2


def seed_dice(server, seed):
    dice = random.Random(seed)
    server.dice.fallback = lambda sides: dice.randint(1, sides)


def buttons_on(messages):
    """Pairs of message and custom id, stale or not, of all that aren't greyed out."""
    return [
        (message, each["custom_id"])
        for message in messages
        for each in components(message)
        if each.get("label") not in (None, "Undo") and not each.get("disabled")
    ]


def controls_on(messages, person):
    """A call for each button, and for each option of a menu, on those messages that the person can see."""
    shown = [each for each in messages if each._message.visible_to(person.id)]
    click, select = person.actor.click, person.actor.select
    menus = [(each, menu) for each in shown for menu in components(each) if not menu.get("disabled")]
    return [partial(click, message, custom_id=custom_id) for message, custom_id in buttons_on(shown)] + [
        partial(select, message, [option["value"]], custom_id=menu["custom_id"])
        for message, menu in menus
        for option in menu.get("options", ())
    ]


def playable_commands(server, game):
    """All that need no file, except those of other games."""
    bot = server.env.bot
    others = bot.play.games.keys() - {game}
    return [
        command
        for command in sorted(bot.tree.walk_commands(), key=lambda command: command.qualified_name)
        if isinstance(command, app_commands.Command)
        and command.qualified_name.split()[0] not in others
        and command.qualified_name not in _WIPES
        and not any(option.required and option.type is Kind.attachment for option in command.parameters)
    ]


class RandomPlayer:
    """Fills in options as people do: mostly from what is suggested, sometimes with words of their own."""

    def __init__(self, person, seed):
        self.person, self.random = person, random.Random(seed)

    async def play(self, command):
        """Types the command, and may press a button on the answer."""
        person, options = self.person, {}
        for option in command.parameters:
            if option.required or self.random.random() < _OPTIONAL_CHANCE:
                values = await self._candidates(command, option, options)
                if values:
                    options[option.display_name] = self.random.choice(values)
        path = command.qualified_name
        seen = await person._do(lambda: person.actor.slash(person.channel, path, **options), (), None)
        if (buttons := buttons_on(seen.messages)) and self.random.random() < 0.5:
            message, custom_id = self.random.choice(buttons)
            await person._do(lambda: person.actor.click(message, custom_id=custom_id), (), None)
        return seen

    async def _candidates(self, command, option, filled):
        if option.choices:
            return [choice.value for choice in option.choices]
        match option.type:
            case Kind.boolean:
                return [True, False]
            case Kind.integer | Kind.number:
                low = min(NUMBERS) if option.min_value is None else option.min_value
                high = max(NUMBERS) if option.max_value is None else option.max_value
                return [max(low, min(number, high)) for number in NUMBERS]
            case Kind.user | Kind.mentionable:
                return [self.person.server.gm.actor, self.person.server.ann.actor]
            case Kind.string:
                return await self._texts(command, option, filled)
        return []

    async def _texts(self, command, option, filled):
        if not option.autocomplete or self.random.random() < 0.25:
            return WORDS
        offered = await self.person.suggestions(command.qualified_name, option.display_name, "", **filled)
        if option.display_name == "traits":
            return [f"{trait} {self.random.randint(0, 6)}" for trait in offered] or WORDS
        return offered or WORDS
