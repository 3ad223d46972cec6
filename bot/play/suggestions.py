"""What autocomplete offers. Discord runs it without any check, so it asks `visibility` like the rest."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from bot.errors import RefusalError
from bot.play import finding, visibility
from bot.play.records.characters import AnyCharacter
from bot.play.scene import Scene
from bot.rules.editing import blank_sheet
from bot.rules.figure import AnyFigure, Figure
from bot.rules.game import AnyGame
from bot.text import fold

Names = Callable[[AnyGame, AnyFigure], Iterable[str]]


def narrowed(names: Iterable[str], typed: str) -> list[str]:
    """Those that begin with what was typed, then those that merely contain it."""
    wanted = fold(typed)
    found = [name for name in dict.fromkeys(names) if wanted in fold(name)]
    return sorted(found, key=lambda name: not fold(name).startswith(wanted))


async def characters(scene: Scene, typed: str, game: str | None, *, only_own: bool) -> list[str]:
    """This fight's combatants, then the caller's sheets, then the rest of the server's."""
    rights, user = scene.rights, scene.caller.user

    def fits(character: AnyCharacter) -> bool:
        wanted = game in (None, character.game) and (not only_own or rights.answers_for(character))
        return wanted and visibility.offered_to_caller(scene, character)

    names = [character.name for character in finding.combatants(scene) if fits(character)]
    rows = finding.own_rows(scene)
    if rights.gm or not only_own:
        # Names come straight from the index, so that thousands of sheets cost no more than a few.
        found = await scene.work.records.sheets_named(
            fold(typed), user, everything=rights.server_gm, most=scene.caller.room.choices
        )
        rows += (row for row in found if row.public or rights.server_gm)
    return narrowed([*names, *(row.name for row in rows if row.name and game in (None, row.game))], typed)


async def from_sheet(scene: Scene, names: Names, character: str | None, game: str | None) -> list[str]:
    """What `names` makes of the caller's character, or of a blank sheet if they have none."""
    subject = None
    with suppress(RefusalError):
        subject = await finding.own_if_any(scene, character, game)
    if subject:
        return list(names(scene.games[subject.game], scene.figure(subject)))
    return [name for each in likely_games(scene, game) for name in names(each, blank_figure(scene, each))]


def likely_games(scene: Scene, game: str | None) -> Iterable[AnyGame]:
    """The one given, else the one played here, else all of them."""
    key = game or scene.local_game
    return [scene.games[key]] if key else scene.games.values()


def blank_figure(scene: Scene, game: AnyGame) -> AnyFigure:
    return Figure(blank_sheet(game, "Anyone", average=True), game.turn(), game.book, scene.house(game.key))
