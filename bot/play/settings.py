"""A server's and a channel's game, GMs and house rules."""

from typing import Literal

from bot.errors import RefusalError
from bot.play.records.servers import Settings
from bot.play.replies import Reply, private
from bot.play.scene import Scene
from bot.rules.cards import Card, Section
from bot.rules.names import pick
from bot.rules.switches import Switch
from bot.text import fold, listed
from bot.words.markup import bold, person, role

Scope = Literal["channel", "server"]
_MOST_GMS = 25


def _editable(scene: Scene, scope: Scope) -> Settings:
    scene.require_server()
    return scene.work.put(scene.server_settings if scope == "server" else scene.campaign_settings)


async def set_game(scene: Scene, game: str, scope: Scope) -> Reply:
    settings = _editable(scene, scope)
    require = scene.rights.require_server_gm if scope == "server" else scene.rights.require_gm
    require(f"set this {scope}'s game")
    chosen = None if fold(game) == "none" else scene.find_game(game)
    settings.game = chosen.key if chosen else None
    return Reply(Card(chosen.title if chosen else "None", f"This {scope}'s game"))


async def set_gm(scene: Scene, who: int, scope: Scope, *, is_role: bool, remove: bool) -> Reply:
    settings = _editable(scene, scope)
    scene.rights.require_server_gm("name or remove a GM")
    named, mention = (settings.gm_roles, role(who)) if is_role else (settings.gm_users, person(who))
    if (who in named) != remove:
        raise RefusalError(f"{mention} is {'not' if remove else 'already'} named as a GM of this {scope}.")
    if remove:
        named.remove(who)
    elif len(named) >= _MOST_GMS:
        raise RefusalError(f"A {scope} can name {_MOST_GMS} people and as many roles. Name a role instead.")
    else:
        named.append(who)
    line = f"{mention} is {'no longer' if remove else 'now'} a GM of this {scope}."
    title = "GM removed" if remove else "GM named"
    return Reply(Card(title, lines=[line]), summary=f"{title}: {mention}")


async def set_rule(scene: Scene, game: str, name: str, value: str) -> Reply:
    settings = _editable(scene, "server")
    scene.rights.require_server_gm("change a house rule")
    rules = scene.find_game(game)
    switch = pick(name, rules.every_switch, f"{rules.title} house rule", lambda each: each.name)
    chosen = switch.default if fold(value) == "default" else switch.parse(value)
    settings.switches.setdefault(rules.key, {})[switch.name] = chosen
    return Reply(Card(f"{switch.name}: {switch.show(chosen)}", f"{rules.title} house rule", [switch.meaning]))


async def show(scene: Scene) -> Reply:
    scene.require_server()
    sections = [
        Section("This channel", _scope_lines(scene, scene.campaign_settings), narrow=True),
        Section("This server", _scope_lines(scene, scene.server_settings), narrow=True),
    ]
    for game in scene.games.values():
        house = scene.house(game.key)
        lines = [_switch_line(switch, house[switch]) for switch in game.every_switch]
        sections.append(Section(f"{game.title} house rules", lines))
    return private(Card("Settings", lines=["Anyone with Manage Server is also a GM."], sections=sections))


def _switch_line(switch: Switch[int], value: int) -> str:
    setting = bold(f"{switch.name}: {switch.show(value)}")
    return f"{setting}{'' if value == switch.default else ' (changed)'}. {switch.meaning}"


def _scope_lines(scene: Scene, settings: Settings) -> list[str]:
    gms = listed([*map(person, settings.gm_users), *map(role, settings.gm_roles)])
    game = scene.games[settings.game].title if settings.game else "not set"
    return [f"Game: {game}", f"GMs: {gms or 'nobody named'}"]
