"""Giving a sheet its standing on a server, whether a player makes it or a fight does."""

from typing import Any

from bot.play.records.characters import AnyCharacter, character_type
from bot.play.scene import Scene
from bot.rules.sheet import Sheet


def new_character(scene: Scene, sheet: Sheet[Any], *, npc: bool) -> AnyCharacter:
    """The caller's, and not yet kept."""
    state = scene.games[sheet.game].state
    return character_type(state)(id=scene.new_id(), owner=scene.caller.user, sheet=sheet, npc=npc)


def enlist(scene: Scene, character: AnyCharacter) -> None:
    if not character.npc and scene.caller.campaign not in character.parties:
        character.parties.append(scene.caller.campaign)
