"""Combatants of one name: numbering copies, finding them all, and keeping a hidden one out of the way."""

from collections.abc import Iterable

from bot import limits
from bot.errors import RefusalError
from bot.play import finding, visibility
from bot.play.records.characters import AnyCharacter
from bot.play.scene import Scene
from bot.text import fold, in_few_words


def free_names(name: str, count: int, others: Iterable[str]) -> list[str]:
    """`Orc` if it is the only one, else `Orc 1`, `Orc 2`, skipping the numbers in use."""
    taken = set(map(fold, others))
    if count == 1 and not taken & {fold(name), fold(f"{name} 1")}:
        return [name]
    numbers = range(2 if fold(name) in taken else 1, len(taken) + count + 2)
    stem = name[: limits.NAME - len(f" {limits.COMBATANTS}")].rstrip()
    return [each for number in numbers if fold(each := f"{stem} {number}") not in taken][:count]


def gives_way(character: AnyCharacter) -> bool:
    """Refusing its name to another would tell that it is there, so it takes a new one instead."""
    return character.hidden and character.temporary


def make_way(scene: Scene, names: Iterable[str]) -> dict[str, str]:
    """Renumber the hidden combatants that have any of these names. Returns old names to new."""
    wanted, everyone = set(map(fold, names)), finding.combatants(scene)
    taken = wanted | {each.name for each in everyone}
    renamed = {}
    for character in everyone:
        if gives_way(character) and fold(character.name) in wanted:
            stem = _stem(character.name)
            [renamed[character.name]] = free_names(stem, 1, taken | {stem})
            character.sheet.name = renamed[character.name]
            taken.add(character.name)
    return renamed


def copies(scene: Scene, typed: str | None) -> list[AnyCharacter]:
    """`Orc 1` and `Orc 2` for `Orc`, unless that is some combatant's whole name."""
    wanted = fold(typed or "")
    known = [each for each in finding.combatants(scene) if visibility.exists_for_caller(scene, each)]
    if any(fold(each.name) == wanted for each in known):
        return []
    found = [each for each in known if each.temporary and fold(_stem(each.name)) == wanted]
    scene.named += found
    return found


async def fighting(scene: Scene, typed: str | None, game: str) -> list[AnyCharacter]:
    """One combatant of this channel's fight, or all the copies of one. Rights are still to be checked."""
    own = None if typed else finding.default_character(scene, game)
    if not typed and scene.rights.runs_fight and not (own and scene.rights.fights_here(own)):
        raise RefusalError("Which combatant? Name one in the character option.")
    found = copies(scene, typed) or [await finding.named_or_own(scene, typed, game)]
    if not scene.rights.fights_here(found[0]):
        raise RefusalError(f"{found[0].name} isn't in this fight. Join it with /init join.")
    return found


def together(characters: Iterable[AnyCharacter]) -> str:
    """Their names in a few words. Hidden ones are left out, unless there are no others."""
    everyone = list(characters)
    names = [each.name for each in everyone if not each.hidden] or [each.name for each in everyone]
    return in_few_words(names)


def _stem(name: str) -> str:
    stem, _, number = name.rpartition(" ")
    return stem if stem and number.isdecimal() else name
