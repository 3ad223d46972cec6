"""Asking whether the rules would take a move, without playing it."""

from dataclasses import replace
from itertools import product
from typing import Any, NoReturn

from bot.errors import RefusalError
from bot.play.scene import Scene
from bot.rules.editing import blank_sheet, editing
from bot.rules.figure import AnyFigure, Figure
from bot.rules.game import AnyGame
from bot.rules.moves import Move, Table


def no_die(sides: int) -> NoReturn:
    raise AssertionError(f"a check, or working out odds, rolled a d{sides}")


def off_turn(game: AnyGame, figure: AnyFigure) -> AnyFigure:
    """The same sheet and timed effects, but with no turn to spend."""
    return replace(figure, turn=game.turn(), fighting=False, spot=None)


def average_person(scene: Scene, game: AnyGame) -> AnyFigure:
    sheet = blank_sheet(game, "an average person", average=True)
    return rested(game, Figure(sheet, game.turn(), game.book, scene.house(game.key), id="average"))


def all_rounder(scene: Scene, game: AnyGame) -> AnyFigure:
    """Someone with a little of every trait, to stand in for a sheet that the caller may not read."""
    figure = average_person(scene, game)
    figure.sheet.traits = {trait.key: 1 for trait in game.book.traits} | figure.sheet.traits
    return figure


def rested(game: AnyGame, figure: AnyFigure) -> AnyFigure:
    """A copy as fresh as a new sheet: unhurt, and with all that it can spend."""
    copy = figure.copy()
    with editing(game, copy, new=True):
        copy.sheet.state = game.state()
    return copy


def objection(scene: Scene, game: AnyGame, move: Move[Any], figure: AnyFigure | None) -> RefusalError | None:
    """Why the rules would refuse it outside a fight: with a target or without, now and after a rest."""
    refusals = []
    for fresh, aimed in product((False, True), repeat=2):
        try:
            actor = figure and off_turn(game, rested(game, figure) if fresh else figure)
            target = average_person(scene, game) if aimed else None
            move.check(Table(game.health, scene.house(game.key), no_die, actor, target))
        except RefusalError as error:
            refusals.append(error)
        else:
            return None
    return refusals[-1]
