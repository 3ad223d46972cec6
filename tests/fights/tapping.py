"""Playing a fight by taps alone, as people in a hurry would, and counting what that takes."""

import re
from dataclasses import dataclass

from tests.harness import Seen


@dataclass
class Turn:
    taps: int = 0
    """To act. Choosing a target counts as one."""
    answers: int = 0
    messages: int = 0
    """The public ones that it leaves, its own card included."""
    label: str = ""


def latest(server):
    return Seen(server.channel.history()[-1:])


def public_messages(server):
    return len(server.channel.history())


def called_on(server, seen):
    [user] = re.findall(r"<@(\d+)>", seen.messages[0].content)
    return next(person for person in (server.gm, server.ann, server.bob) if person.id == int(user))


async def take_turn(server):
    """Tap the first button of the newest card, and give every question its first answer."""
    card, before = latest(server), public_messages(server)
    player, turn = called_on(server, card), Turn(label=card.buttons[0])
    result = await player.click(card, turn.label)
    turn.taps += 1
    if turn.label == "More":
        result = await player.click(result, result.buttons[0])
        turn.taps += 1
    if result.options:
        result = await player.choose(result, next(iter(result.options)))
        turn.taps += 1
    if "Take it" in result.buttons:
        result = await server.gm.click(result, "Dodge" if "Dodge" in result.buttons else "Take it")
        turn.answers += 1
    if public_messages(server) == before and "End fight" not in result.buttons:
        await player.click(result, "End turn")
        turn.taps += 1
    turn.messages = public_messages(server) - before
    return turn
