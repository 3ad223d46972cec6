"""The options of every command that takes a roll as free text."""

from discord.app_commands import Range

from bot.play.rolling import move_options, reading
from bot.rules.figure import AnyFigure
from bot.rules.game import AnyGame
from cogs.ui import autocomplete
from cogs.ui.autocomplete import Completer
from cogs.ui.options import Option

Modifier = Range[int, -1000, 1000]
Needed = Range[int, 1, 1_000_000]
Difficulty = Range[int, 2, 10]


def _moves_and_traits(game: AnyGame, figure: AnyFigure) -> list[str]:
    moves = {verb: move for verb, move in reading.verbs(game).items() if verb != reading.ROLL}
    spells = [f"{verb} {text}" for verb, move in moves.items() for text in move.texts(figure)]
    return [*reading.weapon_names(figure), *moves, *spells, *figure.vocabulary.names]


def _options_of(*verbs: str) -> Completer:
    def names(game: AnyGame, _: AnyFigure) -> list[str]:
        moves = [move for verb, move in reading.verbs(game).items() if verb in verbs]
        return [name for move in moves for name in move_options.suggestions(move)]

    return autocomplete.from_sheet(names, separators=",")


macros = autocomplete.from_sheet(lambda _, figure: figure.sheet.macros)
macros_and_traits = autocomplete.from_sheet(
    lambda _, figure: [*figure.sheet.macros, *figure.vocabulary.names], separators="+-"
)
savable = autocomplete.from_sheet(_moves_and_traits, separators="+-")
anything = autocomplete.from_sheet(
    lambda game, figure: [*figure.sheet.macros, *_moves_and_traits(game, figure)], separators="+-"
)

MODIFIER = "Added to the total, the pool or the chance"
_NUMBERS: dict[str, Option] = {
    "modifier": MODIFIER,
    "needed": "How many successes it takes, or the total that dice must reach",
    "difficulty": "The lowest face that succeeds, in a game that has difficulties",
}
_MORE = "Other options of the game's own command, with commas between"
ROLL_OPTIONS: dict[str, Option] = {**_NUMBERS, "options": (_MORE, _options_of(reading.ROLL))}
MOVE_OPTIONS: dict[str, Option] = {**_NUMBERS, "options": (_MORE, _options_of(*reading.VERBS))}
