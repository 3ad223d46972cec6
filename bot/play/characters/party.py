"""The player characters of a channel."""

from bot.errors import RefusalError
from bot.play import enrolment, finding
from bot.play.replies import Reply
from bot.play.scene import Scene
from bot.rules.cards import Card, abridged
from bot.words.markup import person


async def show(scene: Scene) -> Reply:
    scene.require_server()
    lines = [
        f"{scene.games[member.game].health.status(scene.figure(member))} · {person(member.owner)}"
        for member in await finding.party(scene)
    ]
    return Reply(
        Card("The party", lines=abridged(lines) or ["Nobody yet. Make a character with /sheet new."])
    )


async def add(scene: Scene, character: str | None) -> Reply:
    member = await finding.own(scene, character)
    if member.npc:
        raise RefusalError(f"{member.name} is an NPC. A party holds player characters.")
    if scene.caller.campaign in member.parties:
        raise RefusalError(f"{member.name} is already in this party.")
    enrolment.enlist(scene, member)
    return Reply(Card("Joined the party", member.name))


async def remove(scene: Scene, character: str | None) -> Reply:
    member = await finding.own(scene, character)
    if scene.caller.campaign not in member.parties:
        raise RefusalError(f"{member.name} isn't in this party.")
    member.parties.remove(scene.caller.campaign)
    return Reply(Card("Left the party", member.name))
