"""Handing a character to another player, who may refuse it."""

from bot import limits
from bot.errors import RefusalError
from bot.play import finding
from bot.play.characters import sheets
from bot.play.records.characters import AnyCharacter, Character
from bot.play.replies import Button, Call, Reply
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
    handed = f"From {person(subject.owner)} to {person(receiver)}."
    await sheets.cut_ties(scene, subject)
    subject.given_by = None if subject.holder == receiver else subject.holder
    subject.owner = receiver
    reply = sheets.about(subject, Card("Handed over", subject.name, [handed]))
    if receiver == scene.caller.user:
        await sheets.accept(scene, subject)
        return reply
    notice = reply
    if subject.npc:
        notice = Reply(Card("Handed over", "An NPC", [handed, "Its new owner finds it in /sheet list."]))
        scene.announcements.append(notice)
    notice.pings = [receiver]
    if subject.given_by is not None:
        await _offer(scene, subject, notice)
    return reply


async def _offer(scene: Scene, gift: AnyCharacter, notice: Reply) -> None:
    if (waiting := await scene.work.records.count_gifts(gift.owner)) >= limits.SHEETS_PER_PLAYER:
        raise RefusalError(f"{person(gift.owner)} has {waiting} gifts to answer, the most that can wait.")
    notice.card.lines.append("Accept it here or with /sheet use, or refuse it to hand it back.")
    notice.controls += [
        Button("Accept", Call("gift", (gift.id, "accept")), "success"),
        Button("Refuse", Call("gift", (gift.id, "refuse"))),
    ]


async def answer(scene: Scene, sheet_id: str, choice: str) -> Reply:
    gift = await scene.work.get(Character, sheet_id)
    if gift is None or gift.given_by is None:
        raise RefusalError("That gift has already been answered, or was taken back.")
    if gift.owner != scene.caller.user:
        raise RefusalError(f"That is for {person(gift.owner)} to answer.")
    scene.named.append(gift)
    if choice == "accept":
        await sheets.accept(scene, gift)
        card = Card("Gift accepted", gift.name, ["/sheet use makes it your default in a channel."])
    elif gift.given_by:
        card = Card("Gift refused", gift.name, [f"It goes back to {person(gift.given_by)}."])
        hand_back(gift)
    else:
        card = Card("Gift refused", gift.name, ["Its giver's data has been erased, so it is deleted."])
        await sheets.discard(scene, gift)
    reply = sheets.about(gift, card)
    reply.retires = Call("gift", (gift.id,))
    return reply


def hand_back(gift: AnyCharacter) -> None:
    gift.owner, gift.given_by = gift.holder, None
