"""Allies and third parties. Every side is against all the others."""

from collections.abc import Sequence

from bot import limits
from bot.errors import RefusalError
from bot.play import finding, visibility
from bot.play.records.characters import AnyCharacter
from bot.play.scene import Scene
from bot.rules.figure import FOES, PARTY, usual_side
from bot.text import checked_name, fold

_OTHER_WORDS = {
    **dict.fromkeys(("theparty", "ally", "allies", "allied", "friend", "friends", "players", "pcs"), PARTY),
    **dict.fromkeys(("foe", "enemy", "enemies", "hostile", "monsters"), FOES),
}


def known(scene: Scene) -> list[str]:
    seen = (each for each in finding.combatants(scene) if visibility.exists_for_caller(scene, each))
    return list(dict.fromkeys([PARTY, FOES, *(each.side for each in seen if each.side)]))


def take(scene: Scene, characters: Sequence[AnyCharacter], typed: str) -> str:
    """Companions in the fight go over with their masters. Returns the side's name."""
    name = checked_name(typed)
    if len(name) > limits.SIDE:
        raise RefusalError(f"A side's name can have {limits.SIDE} characters.")
    side = ({fold(each): each for each in known(scene)} | _OTHER_WORDS).get(fold(name), name)
    masters = {each.id for each in characters}
    for character in (*characters, *(each for each in finding.combatants(scene) if each.master in masters)):
        character.side = "" if side == usual_side(character.npc) else side
    return side
