"""Opening and revealing a card that was rolled for the GM's eyes."""

from bot.errors import RefusalError
from bot.play.records.waiting import SealedCard
from bot.play.replies import Call, Reply, private
from bot.play.scene import Scene


async def open_card(scene: Scene, card_id: str) -> Reply:
    return private((await _sealed(scene, card_id)).card)


async def reveal_card(scene: Scene, card_id: str) -> Reply:
    sealed = await _sealed(scene, card_id)
    scene.work.delete(sealed)
    return Reply(sealed.card, retires=Call("sealed"))


async def _sealed(scene: Scene, card_id: str) -> SealedCard:
    scene.rights.require_gm("open or reveal a secret roll")
    sealed = await scene.work.get(SealedCard, card_id)
    if sealed is None:
        raise RefusalError("That roll has already been revealed, or is too old.")
    return sealed
