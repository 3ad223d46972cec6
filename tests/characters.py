"""Making a character by commands, in any game."""


async def new_character(person, game, name, traits, gear, npc):
    seen = await person("sheet new", name=name, game=game, traits=traits, npc=npc)
    for item in gear:
        await person("gear add", item=item, character=name)
    return seen
