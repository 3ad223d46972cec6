"""`/roll`: dice, or whatever the game at hand makes of the text."""

from bot.dice.expressions import has_dice, parse
from bot.errors import RefusalError
from bot.play import finding, moves
from bot.play.records.characters import AnyCharacter
from bot.play.replies import Audience, Reply
from bot.play.scene import Scene
from bot.rules.cards import Card, expression_line
from bot.rules.game import AnyGame
from bot.rules.pools import successes
from bot.rules.terms import number
from bot.text import listed, quoted


async def roll(
    scene: Scene,
    typed: str,
    *,
    character: str | None,
    modifier: int,
    comment: str | None,
    visibility: Audience,
) -> Reply:
    text, comment = moves.split_comment(typed, comment)
    if has_dice(text):
        roller = await finding.own(scene, character) if character else None
        card = _roll_dice(scene, f"{text}{modifier:+}" if modifier else text, roller)
        moves.add_comment(card, comment)
        return Reply(card, visibility)
    game, actor = await game_and_actor(scene, text, character)
    move = game.move("roll").from_text(text).model_copy(update={"modifier": modifier})
    return await moves.perform(scene, game, move, actor, comment=comment, audience=visibility)


def _roll_dice(scene: Scene, text: str, roller: AnyCharacter | None) -> Card:
    expression = parse(text)
    rolled = expression.roll(scene.roll_die)
    title = successes(rolled.total) if rolled.counts_successes else number(rolled.total)
    subject = f"{scene.figure(roller)} rolls {expression}" if roller else str(expression)
    return Card(title, subject, [expression_line(rolled)])


async def game_and_actor(
    scene: Scene, text: str, character: str | None
) -> tuple[AnyGame, AnyCharacter | None]:
    """A named character decides the game; then the channel; then whomever the caller plays."""
    actor = await finding.own_if_any(scene, character, None if character else scene.local_game)
    key = actor.game if actor else scene.local_game
    if key is None:
        commands = listed((f"/{game} roll" for game in scene.games), "or")
        raise RefusalError(
            f"{quoted(text)} isn't dice, like 2d6+3, and no game is set here. "
            f"Use {commands}, or set one with /settings game."
        )
    return scene.games[key], actor
