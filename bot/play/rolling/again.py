"""The Roll again button. A roll that spends nothing writes nothing, so the button carries the whole roll."""

from itertools import chain
from typing import Any

from bot.dice.series import without_labels
from bot.play.records.characters import AnyCharacter
from bot.play.replies import Button, Call, Reply
from bot.play.rolling import move_options
from bot.play.rolling.dice_move import Dice
from bot.rules.moves import Move, Role
from bot.text import clean

VERB = "again"
PRIVATELY = "me"


def offer(reply: Reply, game: str, move: Move[Any], actor: AnyCharacter | None, comment: str | None) -> Reply:
    """Add the button to a plain roll: not to one that spent something, or that is too long to carry."""
    if move.role is not Role.ROLL or reply.audience == "gm":
        return reply
    options = move_options.words(move)
    if move.text_option in options:
        text, _, typed_comment = options[move.text_option].partition("#")
        options[move.text_option], comment = text.strip(), comment or typed_comment
    roll = (game, actor.id if actor else "", PRIVATELY if reply.audience == "me" else "")
    bare = options | {"dice": without_labels(options["dice"])} if isinstance(move, Dice) else options
    whole, uncommented = (
        Call(VERB, (*roll, note, *chain.from_iterable(words.items())))
        for note, words in ((clean(comment or ""), options), ("", bare))
    )
    reply.if_unchanged = Button("Roll again", whole, shorter=uncommented)
    return reply
