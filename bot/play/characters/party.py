"""The player characters of a channel."""

from bot.errors import RefusalError
from bot.play import enrolment, finding
from bot.play.records.campaigns import PartyPurse
from bot.play.replies import Reply
from bot.play.scene import Scene
from bot.rules.cards import Card, abridged
from bot.text import listed
from bot.words.markup import person
from bot.words.things import PARTY_PURSE


async def show(scene: Scene) -> Reply:
    scene.require_server()
    lines = [
        f"{scene.games[member.game].health.status(scene.figure(member))} · {person(member.owner)}"
        for member in await finding.party(scene)
    ]
    lines = abridged(lines) or ["Nobody yet. Make a character with /sheet new."]
    if pooled := await pooled_money(scene):
        lines.append(f"{PARTY_PURSE.capitalize()} holds {pooled}.")
    return Reply(Card("The party", lines=lines))


async def pooled_money(scene: Scene) -> str:
    """Empty if there is none."""
    return listed(str(scene.games[each.game].book.money(each.money)) for each in await purses(scene))


async def purses(scene: Scene) -> list[PartyPurse]:
    """Those of this channel that hold anything. Each game has its own."""
    keys = [PartyPurse.key_for(scene.caller.campaign, game) for game in scene.games]
    await scene.work.fetch(PartyPurse, keys)
    return [purse for key in keys if (purse := scene.work.peek(PartyPurse, key)) and purse.money]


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
