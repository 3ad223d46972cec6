"""Who is meant: by a typed name, or by leaving it out."""

from collections.abc import Iterable, Iterator

from bot.errors import RefusalError
from bot.play import visibility
from bot.play.records.characters import AnyCharacter, Character, Choice
from bot.play.scene import Scene
from bot.rules.game import AnyGame
from bot.rules.names import match, unknown
from bot.store.records import Row
from bot.text import counted, fold, listed, plain

_NEAR_NAMES = 100


def game_meant(scene: Scene, typed: str | None) -> AnyGame:
    """The one named, else the one played here, else that of the caller's character."""
    if typed:
        return scene.find_game(typed)
    own = default_character(scene, None)
    if key := scene.local_game or (own and own.game):
        return scene.games[key]
    raise RefusalError(f"Which game? Give the game option: {listed(scene.games, 'or')}.")


def combatants(scene: Scene) -> list[AnyCharacter]:
    """Everyone in this channel's fight, in order, hidden or not."""
    return _peeked(scene, scene.fight.order) if scene.fight else []


def _peeked(scene: Scene, keys: Iterable[str]) -> list[AnyCharacter]:
    return [character for key in keys if (character := scene.work.peek(Character, key))]


async def party(scene: Scene) -> list[AnyCharacter]:
    return scene.work.adopt(Character, await scene.work.records.party(scene.caller.campaign))


async def companions(scene: Scene, master: AnyCharacter) -> list[AnyCharacter]:
    return scene.work.adopt(Character, await scene.work.records.companions(master.owner, master.id))


async def find(scene: Scene, typed: str, game: str | None = None, *, aiming: bool = False) -> AnyCharacter:
    """Anyone whom the caller can name: a combatant here first, then a sheet of this server.

    To someone `aiming` at it, another's NPC doesn't exist until it is in this fight.
    """
    scene.require_server()
    character = await look_up(scene, typed)
    if character is None or (aiming and not visibility.offered_to_caller(scene, character)):
        near = [*combatants(scene), *await sheets_named(scene, fold(typed)[:1], _NEAR_NAMES)]
        names = [each.name for each in near if visibility.offered_to_caller(scene, each)]
        advice = "An NPC must be in this fight first." if aiming else "Make one with /sheet new."
        raise unknown(typed, "character", names, f"See /sheet list. {advice}")
    if game and character.game != game:
        theirs, wanted = scene.games[character.game].title, scene.games[game].title
        raise RefusalError(f"{character.name} is a {theirs} character, and this is {wanted}.")
    scene.named.append(character)
    return character


async def several(scene: Scene, typed: str, most: int, game: str | None = None) -> list[AnyCharacter]:
    """The targets: one name, or several of one game with commas between."""
    names = [name for name in plain(typed).split(",") if name.strip()]
    if len(names) < 2 or await look_up(scene, typed):
        return [await find(scene, typed.strip(", "), game, aiming=True)]
    if len(names) > most:
        raise RefusalError(f"Name at most {counted(most, 'target')} for that.")
    first = await find(scene, names[0], game, aiming=True)
    found = [first, *[await find(scene, name, first.game, aiming=True) for name in names[1:]]]
    return list({character.id: character for character in found}.values())


async def look_up(scene: Scene, typed: str) -> AnyCharacter | None:
    wanted = fold(typed)
    if not wanted:
        return None
    # Going by the rows spares decoding a hundred combatants to find one.
    in_fight = (row for row in scene.work.rows(Character) if row.channel == scene.caller.channel)
    alike = [row for row in in_fight if fold(row.name or "").startswith(wanted)]
    fighting = _by_name(scene, scene.work.adopt(Character, alike))
    if wanted in fighting:
        return fighting[wanted]
    stored = _by_name(scene, await sheets_named(scene, wanted, _NEAR_NAMES))
    offered = {key: each for key, each in stored.items() if visibility.offered_to_caller(scene, each)}
    # To a player, `orc` means Orc 1, and not the secret sheet that it was copied from.
    if exact := (offered if fighting else stored).get(wanted):
        return exact
    return match(typed, fighting or offered, lambda character: character.name)


async def sheets_named(scene: Scene, start: str, most: int) -> list[AnyCharacter]:
    """Not yet filtered for the caller's eyes."""
    everything = scene.rights.server_gm
    rows = await scene.work.records.sheets_named(start, scene.caller.user, everything=everything, most=most)
    return scene.work.adopt(Character, rows)


def _by_name(scene: Scene, characters: Iterable[AnyCharacter]) -> dict[str, AnyCharacter]:
    return {fold(each.name): each for each in characters if visibility.exists_for_caller(scene, each)}


async def own(
    scene: Scene, typed: str | None, game: str | None = None, *, on_stage: bool = False
) -> AnyCharacter:
    """The character that the caller acts as.

    For keeping a sheet, which gives nothing away, an NPC or a gift will do if they have no default.
    """
    if character := await own_if_any(scene, typed, game):
        return character
    scene.require_server()
    spare = next(_candidates(scene, game), None)
    if spare is None:
        which = f"{scene.games[game].title} " if game else ""
        raise RefusalError(f"You have no {which}character on this server. Make one with /sheet new.")
    if on_stage:
        raise RefusalError(f"If you mean {spare.name}, name it in the character option.")
    scene.named.append(spare)
    return spare


async def own_if_any(scene: Scene, typed: str | None, game: str | None = None) -> AnyCharacter | None:
    if typed:
        character = await find(scene, typed, game)
        scene.rights.require_control(character)
        return character
    if default := default_character(scene, game):
        scene.named.append(default)
    return default


async def named_or_own(scene: Scene, typed: str | None, game: str | None = None) -> AnyCharacter:
    """Anyone by name, else the caller's own. Rights are still to be checked."""
    return await find(scene, typed, game) if typed else await own(scene, None, game)


def default_character(scene: Scene, game: str | None) -> AnyCharacter | None:
    """The caller's current combatant, else their choice for this channel, else their latest sheet.

    An NPC counts only while it is in this fight and in sight, a gift only once it is accepted, and a
    companion never.
    """
    if current := _current_combatant(scene, game):
        return current
    in_play = (each for each in _candidates(scene, game) if not each.npc or scene.rights.fights_here(each))
    return next(
        (each for each in in_play if not (each.hidden or each.master) and each.given_by is None), None
    )


def _candidates(scene: Scene, game: str | None) -> Iterator[AnyCharacter]:
    """The caller's sheets, the likeliest first, each decoded only if it is reached."""
    owned = {row.key: row for row in own_rows(scene) if game in (None, row.game)}
    key = Choice.key_for(scene.caller.user, scene.caller.campaign)
    choice = scene.work.peek(Choice, key) if len(owned) > 1 else None
    chosen = [key for key in (choice.sheets if choice else ()) if key in owned]
    # Ids sort in order of creation.
    latest = sorted(owned, key=lambda key: (owned[key].giver is None, key), reverse=True)
    return filter(None, (scene.work.peek(Character, key) for key in (*chosen, *latest)))


def _current_combatant(scene: Scene, game: str | None) -> AnyCharacter | None:
    """A GM's default can be any NPC that they control, but never a player's character."""
    fight = scene.fight
    if fight is None or game not in (None, fight.game):
        return None
    shared_turn = len(fight.current) > 1
    for character in _peeked(scene, fight.current):
        mine = scene.rights.controls(character) if character.npc else character.owner == scene.caller.user
        if (
            mine
            and not (character.hidden or character.master)
            and not (shared_turn and is_down(scene, character))
        ):
            return character
    return None


def own_combatant(scene: Scene) -> AnyCharacter | None:
    """Having anyone in this fight lets the caller's damage, healing and effects land on the others in it."""
    return next(filter(scene.rights.controls, combatants(scene)), None)


def own_rows(scene: Scene) -> list[Row]:
    """The caller's lasting sheets, undecoded: every scene starts with them, and few need more than one."""
    return [row for row in scene.work.rows(Character) if row.owner == scene.caller.user and row.search]


def is_down(scene: Scene, character: AnyCharacter) -> bool:
    return scene.games[character.game].health.is_down(scene.figure(character))


def is_dead(scene: Scene, character: AnyCharacter) -> bool:
    return scene.games[character.game].health.describe(scene.figure(character)).dead


async def one_or_party(
    scene: Scene, character: str | None, *, whole_party: bool, to: str
) -> list[AnyCharacter]:
    """The party, which takes a GM, or one character, whose rights are still to be checked."""
    if not whole_party:
        return [await named_or_own(scene, character)]
    if character:
        raise RefusalError("Name a character or choose the party, not both.")
    scene.rights.require_gm(to)
    if members := await party(scene):
        return members
    raise RefusalError("This channel has no party yet. See /party add.")
