"""Every command as Discord receives it: within its limits, and under the names that players have learnt."""

import re

import pytest

SHARED = "character modifier comment visibility"
# Released names never change. `!` marks a required option.
RELEASED = {
    "roll": f"dice! {SHARED}",
    "wod roll": f"pool! needed difficulty willpower specialty reflexive {SHARED}",
    "wod attack": f"target! weapon needed willpower specialty {SHARED}",
    "wod split": "actions! character",
    "wod act": "what! character",
    "wod cast": f"spheres! quintessence vulgarity needed willpower {SHARED}",
    "dnd roll": f"pool! needed willpower specialty again rote {SHARED}",
    "dnd attack": f"target! weapon willpower specialty all_out surprise {SHARED}",
    "dnd cast": f"spell! pool target willpower {SHARED}",
    "dnd use": "feature! target character",
    "dq roll": f"chance! {SHARED}",
    "dq attack": f"target! weapon facing surprise precision {SHARED}",
    "dq cast": f"spell! extra_fatigue from_storage target damage resist {SHARED}",
    "damage": "target! amount pool type source attacker exact",
    "heal": "target! amount! type",
    "adjust": "resource! amount! character",
    "rest": "period! hours party character",
    "init start": "game",
    "init add": "name! count sheet traits gear initiative hidden",
    "init set": "initiative hidden character",
    "sheet new": "name! game! traits npc",
    "sheet set": "traits! character",
    "sheet add": "category! name! cost character",
    "sheet import": "file! name game",
    "gear add": "item! stats name hand character",
    "xp award": "amount party reason character",
    "xp spend": "trait! cost character",
    "odds": "roll! game target",
    "macro save": "name! roll! options character",
    "macro delete": "name! character",
    "contest call": "roll!",
    "contest opposed": "roll! target! against character",
    "contest extended": "roll! total! attempts character",
    "help": "topic",
    "settings rule": "game! name! value!",
}
RELEASED_SUBCOMMANDS = {
    "dq": "stance meditate",
    "dq item": "invest store use give destroy list",
    "init": "join next show end remove effect declare",
    "sheet": "show list use rename delete give remove grant build check approve export",
    "gear": "equip unequip remove",
    "xp": "log",
    "macro": "list",
    "party": "show add remove",
    "settings": "game gm show",
    "homebrew": "import export",
    "data": "export import delete",
    "": "undo history",
}
ANYWHERE = {"roll", "odds", "help", "wod", "dnd", "dq"}
NAMES = {"character", "target", "game", "weapon", "spell", "specialty", "item", "attacker", "topic", "sheet"}
SUBCOMMAND, GROUP, TEXT = 1, 2, 3
IN_SERVERS, IN_DMS, IN_GROUPS = 0, 1, 2


@pytest.fixture
def roots(server):
    tree = server.env.bot.tree
    return [command.to_dict(tree) for command in tree.get_commands()]


@pytest.fixture
def commands(roots):
    """Each command's options, by its whole name."""

    def walk(node, path):
        below = [each for each in node.get("options", ()) if each["type"] in (SUBCOMMAND, GROUP)]
        if not below:
            yield path, node.get("options", [])
        for each in below:
            yield from walk(each, f"{path} {each['name']}")

    return {name: options for root in roots for name, options in walk(root, root["name"])}


def nodes(node):
    yield node
    for option in node.get("options", ()):
        yield from nodes(option)


def test_everything_is_within_discords_limits(roots):
    assert len(roots) <= 100
    for root in roots:
        size = 0
        for node in nodes(root):
            where, choices = f"/{root['name']}: {node['name']}", node.get("choices", ())
            assert re.fullmatch(r"[a-z0-9_-]{1,32}", node["name"]), where
            # discord.py shows an ellipsis for a missing description, and ends with one that it cut short.
            assert 1 <= len(node["description"]) <= 100, where
            assert not node["description"].endswith("…"), where
            assert len(node.get("options", ())) <= 25, where
            assert len(choices) <= 25, where
            assert not (choices and node.get("autocomplete")), where
            texts = [str(text) for choice in choices for text in (choice["name"], choice["value"])]
            assert all(len(text) <= 100 for text in texts), where
            size += len(node["name"] + node["description"] + "".join(texts))
        assert size <= 8000, root["name"]


def test_required_options_come_first(commands):
    for name, options in commands.items():
        required = [option["required"] for option in options]
        assert required == sorted(required, reverse=True), name


def test_where_each_command_works_is_explicit(roots):
    for root in roots:
        anywhere = root["name"] in ANYWHERE
        assert root["contexts"] == ([IN_SERVERS, IN_DMS, IN_GROUPS] if anywhere else [IN_SERVERS]), root[
            "name"
        ]
        assert root["integration_types"] == ([0, 1] if anywhere else [0]), root["name"]


def test_names_have_autocomplete(commands):
    lacking = [
        f"/{name} {option['name']}"
        for name, options in commands.items()
        for option in options
        if option["name"] in NAMES
        and option["type"] == TEXT
        and not (option.get("autocomplete") or option.get("choices"))
    ]
    # That one is a new name, which the player makes up.
    assert lacking == ["/dq item invest item"]


def test_released_commands_keep_their_names(commands):
    subcommands = {
        f"{root} {name}".strip() for root, names in RELEASED_SUBCOMMANDS.items() for name in names.split()
    }
    assert sorted({*RELEASED, *subcommands} - set(commands)) == []


def test_released_options_keep_their_names(commands):
    present = {
        f"/{name} {option['name']}{'!' * option['required']}"
        for name in commands
        for option in commands[name]
    }
    released = {f"/{name} {option}" for name, options in RELEASED.items() for option in options.split()}
    # A required option may become optional.
    assert sorted(each for each in released - present if each.rstrip("!") not in present) == []
