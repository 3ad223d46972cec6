"""The Roll again button. A roll that spends nothing writes nothing, so the button carries the whole roll."""

from itertools import chain
from typing import Any

from bot.play.records.characters import AnyCharacter
from bot.play.replies import Button, Call, Reply
from bot.play.rolling import move_options
from bot.rules.moves import Move
from bot.text import clean

VERB = "again"
PRIVATELY = "me"
_LONGEST_ID = 100


def offer(reply: Reply, game: str, move: Move[Any], actor: AnyCharacter | None, comment: str | None) -> Reply:
    """Add the button to a plain roll: not to one that spent something, or that is too long to carry."""
    if move.name not in ("roll", "dice") or reply.audience == "gm":
        return reply
    options = move_options.words(move)
    if move.text_option in options:
        text, _, typed_comment = options[move.text_option].partition("#")
        options[move.text_option], comment = text.strip(), comment or typed_comment
    roll = (game, actor.id if actor else "", PRIVATELY if reply.audience == "me" else "")
    for note in (clean(comment or ""), ""):
        arguments = (*roll, note, *chain.from_iterable(options.items()))
        if _fits(VERB, *arguments):
            reply.if_unchanged = Button("Roll again", Call(VERB, arguments))
            break
    return reply


def _fits(*parts: str) -> bool:
    """A control's id has colons between its parts, and spells a colon or percent sign in three characters."""
    text = "".join(parts)
    escapes = 2 * (text.count(":") + text.count("%"))
    return len(text.encode("utf-16-le", "replace")) // 2 + escapes + len(parts) - 1 <= _LONGEST_ID
