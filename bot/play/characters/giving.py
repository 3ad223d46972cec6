"""Handing a character to another player."""

from bot import limits
from bot.errors import RefusalError
from bot.play import finding
from bot.play.characters import sheets
from bot.play.replies import Reply
from bot.play.scene import Scene
from bot.rules.cards import Card
from bot.words.markup import person


async def give(scene: Scene, receiver: int, character: str | None, *, can_play: bool) -> Reply:
    subject = await finding.own(scene, character)
    if not can_play:
        raise RefusalError("A character can only go to a person who is on this server.")
    if subject.temporary:
        raise RefusalError(f"{subject.name} belongs to this fight, and goes when it ends.")
    if subject.owner == receiver:
        raise RefusalError(f"{subject.name} already belongs to {person(receiver)}.")
    if receiver == scene.caller.user and not scene.rights.server_gm:
        raise RefusalError("A channel's GM can hand a character on, but not take it for themselves.")
    owned, _ = await scene.work.records.count_sheets(receiver)
    if owned >= limits.SHEETS_PER_PLAYER:
        raise RefusalError(
            f"{person(receiver)} already has {owned} sheets, the most that one person can keep."
        )
    line = f"From {person(subject.owner)} to {person(receiver)}, who can choose it with /sheet use."
    subject.owner = receiver
    reply = sheets.about(subject, Card("Handed over", subject.name, [line]))
    reply.pings = [] if subject.npc else [receiver]
    return reply
