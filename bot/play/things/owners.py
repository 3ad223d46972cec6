"""Whose goods are meant."""

from bot.errors import RefusalError
from bot.play import finding
from bot.play.records.characters import AnyCharacter
from bot.play.scene import Scene


async def meant(scene: Scene, character: str | None) -> AnyCharacter:
    """A GM with no sheet has a player's in mind, and doesn't want to make one."""
    scene.require_server()
    if scene.rights.gm and not (
        character or finding.own_rows(scene) or finding.default_character(scene, None)
    ):
        raise RefusalError("You have no character here. Name someone in the character option.")
    return await finding.own(scene, character)


def require_alive(scene: Scene, character: AnyCharacter, to: str) -> None:
    if finding.is_dead(scene, character):
        raise RefusalError(f"{character.name} is dead, and can't {to}.")
