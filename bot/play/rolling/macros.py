"""`/macro`: a character's saved rolls, attacks and spells. `/roll` and `/odds` take them by name."""

from bot.dice.expressions import has_dice
from bot.errors import RefusalError
from bot.play import finding
from bot.play.replies import Reply, private
from bot.play.rolling import move_options, reading, rehearsal
from bot.play.scene import Scene
from bot.rules.cards import Card
from bot.rules.figure import AnyFigure
from bot.rules.game import AnyGame
from bot.rules.moves import Role
from bot.rules.names import pick
from bot.text import checked_name, fold, quoted
from bot.words.markup import bold


async def save(
    scene: Scene, name: str, roll: str, /, *, character: str | None, options: str | None, **given: int | None
) -> Reply:
    actor = await finding.own(scene, character)
    game, figure, macros = scene.games[actor.game], scene.figure(actor), actor.sheet.macros
    name = _free_name(scene, game, figure, name)
    if "#" in roll:
        raise RefusalError("A macro keeps no comment. Leave the # out, and add one when you roll it.")
    move = move_options.build(*reading.meaning(scene, game, figure, roll), options, **given)
    if refusal := rehearsal.objection(scene, game, move, figure):
        raise refusal
    replaced = [macros.pop(old) for old in list(macros) if fold(old) == fold(name)]
    macros[name] = move.saved()
    actor.sheet.check_limits()
    use = f"Use it with /roll dice:{name}{' and a target' if move.role is Role.ATTACK else ''}."
    title = f"{'Replaced' if replaced else 'Saved'} the macro {name}"
    return private(Card(title, str(figure), [move_options.described(move), use]))


def _free_name(scene: Scene, game: AnyGame, figure: AnyFigure, typed: str) -> str:
    """One that `/roll` wouldn't read as something else. Merely beginning like a trait is no clash."""
    name = checked_name(typed)
    if "#" in name:
        raise RefusalError("A macro's name can't hold #, which starts a comment in a roll.")
    rollable = not reading.begins_a_trait(figure, name) and reading.is_roll(scene, game, figure, name)
    if has_dice(name) or figure.vocabulary.exactly(name) or rollable:
        raise RefusalError(f"/roll already reads {quoted(name)} as dice or a trait. Choose another name.")
    return name


async def show(scene: Scene, character: str | None) -> Reply:
    actor = await finding.own(scene, character)
    lines = []
    for name in sorted(actor.sheet.macros, key=fold):
        move = reading.saved_macro(scene.games[actor.game], actor, name)
        what = move_options.described(move) if move else "can't be played; save it again or delete it"
        lines.append(f"{bold(name)}: {what}")
    return private(Card("Macros", str(scene.figure(actor)), lines or ["None yet. Add one with /macro save."]))


async def delete(scene: Scene, typed: str, character: str | None) -> Reply:
    actor = await finding.own(scene, character)
    name = pick(typed, actor.sheet.macros, "macro")
    del actor.sheet.macros[name]
    return private(Card(f"Deleted the macro {name}", str(scene.figure(actor))))
