"""What free text means when no command has said: dice, a game's roll, an attack, a spell or a macro."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from bot.dice.expressions import has_dice
from bot.errors import RefusalError
from bot.play import finding
from bot.play.records.characters import AnyCharacter
from bot.play.rolling import move_options, rehearsal
from bot.play.rolling.dice_move import Dice
from bot.play.rolling.move_options import MoveType
from bot.play.scene import Scene
from bot.rules.figure import AnyFigure
from bot.rules.game import AnyGame
from bot.rules.moves import Move, Role
from bot.rules.names import match
from bot.text import fold, listed, quoted

ROLL = Role.ROLL
VERBS = (Role.ROLL, Role.ATTACK, Role.CAST)

# `forces 3` can also be read as a pool and its difficulty, but nobody means that.
_AT_A_LEVEL = re.compile(r"[^\W\d] \d$")
_SHORTHAND = re.compile(r"\d ?(?:[cw]od|df)", re.IGNORECASE)
_FOR_HELP = re.compile(r"[/!]?help\b|\?+$", re.IGNORECASE)


async def game_and_actor(
    scene: Scene, character: str | None, game: str | None = None
) -> tuple[AnyGame | None, AnyCharacter | None]:
    """A named game or character decides; then the channel; then whomever the caller plays."""
    key = scene.find_game(game).key if game else None if character else scene.local_game
    actor = await finding.own_if_any(scene, character, key)
    key = actor.game if actor else key
    return scene.games[key] if key else None, actor


def required(scene: Scene, game: AnyGame | None, text: str, advice: str = "") -> AnyGame:
    """The game, for text that isn't dice."""
    if game:
        return game
    advice = advice or f"Choose {listed(scene.games, 'or')} in the game option"
    setting = ", or set one with /settings game" if scene.caller.server else ""
    raise RefusalError(f"{quoted(text)} isn't dice, like 2d6+3, and no game is set here. {advice}{setting}.")


def verbs(game: AnyGame) -> dict[str, MoveType]:
    """The moves that can be typed ahead, saved and given odds, by name."""
    return {move.name: move for move in game.moves if move.role is not Role.OTHER}


def meaning(
    scene: Scene, game: AnyGame, figure: AnyFigure | None, text: str, *, aimed: bool = False
) -> tuple[MoveType, str]:
    """The move that the text asks for, and the text of that move's main option."""
    moves = verbs(game)
    first, _, rest = " ".join(text.split()).partition(" ")
    if fold(first) in moves and not (figure and figure.vocabulary.exactly(text)):
        named = moves[fold(first)]
        return (Dice if named.role is Role.ROLL and has_dice(rest) else named), rest
    if has_dice(text):
        return Dice, text
    wielded = figure is not None and any(fold(name) == fold(text) for name in weapon_names(figure))
    order = (Role.ATTACK, Role.CAST, Role.ROLL) if aimed or wielded else (Role.ROLL, Role.ATTACK, Role.CAST)
    likely = [move for role in order if (move := game.move_for(role)) and move.text_option]
    if wielded:
        return likely[0], text
    tried = (
        sorted(likely, key=lambda move: move.role is not Role.CAST) if _AT_A_LEVEL.search(text) else likely
    )
    for move in tried:
        # Where spells are named freely, a misspelt trait would pass for one.
        known = not move.names_freely or (figure and fold(text) in map(fold, move.texts(figure)))
        if known and _takes(scene, game, figure, move, text):
            return move, text
    return likely[0], text


async def is_dice(scene: Scene, character: str | None, text: str) -> bool:
    """Sheets from the first release may have a macro called `4cod`, and it comes first."""
    if _SHORTHAND.search(text):
        with suppress(RefusalError):
            _, actor = await game_and_actor(scene, character)
            if actor and fold(text) in map(fold, actor.sheet.macros):
                return False
    return has_dice(text)


def check_not_help(scene: Scene, actor: AnyCharacter | None, text: str) -> None:
    """Other bots answer `/roll help`. Whatever the sheet has of that name comes first."""
    if not _FOR_HELP.match(text):
        return
    if actor:
        game, figure = scene.games[actor.game], scene.figure(actor)
        moves = verbs(game).values()
        if macro(scene, actor, text) or any(
            _takes(scene, game, figure, move, text) for move in moves if not move.names_freely
        ):
            return
    raise RefusalError("Help has its own command: /help dice shows all that you can roll.")


def check_target(move: Move[Any], target: str | None) -> None:
    if target and move.role is Role.ROLL:
        raise RefusalError(
            "Only an attack or a spell takes a target, and that is a plain roll. "
            "Leave the target out, or see /contest opposed."
        )


def weapon_names(figure: AnyFigure) -> Iterator[str]:
    return (item.label for item in figure.sheet.gear if item.kind == "weapon")


def is_roll(scene: Scene, game: AnyGame, figure: AnyFigure, text: str) -> bool:
    return _takes(scene, game, figure, game.roll, text)


def begins_a_trait(figure: AnyFigure, text: str) -> bool:
    return any(fold(name).startswith(fold(text)) for name in figure.vocabulary.names)


def macro(scene: Scene, actor: AnyCharacter | None, text: str) -> Move[Any] | None:
    """The macro that the text names, unless a trait has the better claim."""
    macros = actor.sheet.macros if actor else {}
    names = {fold(name): name for name in macros if fold(name).startswith(fold(text))}
    if actor is None or not names or not fold(text):
        return None
    game, figure = scene.games[actor.game], scene.figure(actor)
    if figure.vocabulary.exactly(text):
        return None
    if fold(text) not in names and (begins_a_trait(figure, text) or is_roll(scene, game, figure, text)):
        return None
    name = match(text, names, str) or text
    if move := saved_macro(game, actor, name):
        return move
    raise RefusalError(f"The macro {quoted(name)} isn't one that {game.title} can play. Save it again.")


def saved_macro(game: AnyGame, actor: AnyCharacter, name: str) -> Move[Any] | None:
    """None if it is unplayable. An import can hold anything, such as a move meant only as an answer."""
    saved = actor.sheet.macros[name]
    if saved.name not in (*verbs(game), Dice.name):
        return None
    try:
        return move_options.adjusted(move_options.restore(game, saved))
    except (ValidationError, RefusalError):
        return None


def _takes(scene: Scene, game: AnyGame, figure: AnyFigure | None, move: MoveType, text: str) -> bool:
    try:
        return rehearsal.objection(scene, game, move_options.build(move, text), figure) is None
    except RefusalError:
        return False
