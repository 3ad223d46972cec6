"""Where goods may come from under the house rule `buy-gear`. Every way of gaining any asks here.

The receiver is a character or, as None, the party's purse. To *invent* goods is to gain them from nobody.
Goods are *vetted* if a GM stands behind them: an approved sheet's, the party's, or loot that a GM allowed.
Anyone can stock a spare sheet or a foe of their own, so all others count as invented.
"""

from bot.errors import RefusalError
from bot.play.records.characters import AnyCharacter
from bot.play.scene import Scene
from bot.rules.sheet import Item
from bot.rules.switches import BUY_GEAR


def must_buy(scene: Scene, game: str, receiver: AnyCharacter | None) -> bool:
    """The rule is on, it binds the receiver, and the caller isn't the receiver's GM."""
    bound = receiver.approved and not scene.rights.governs(receiver) if receiver else not scene.rights.gm
    return bound and bool(scene.house(game)[BUY_GEAR])


def is_grant(scene: Scene, receiver: AnyCharacter | None) -> bool:
    """A GM is giving to another's character, or to the party's purse."""
    return scene.rights.gm and not (receiver and (receiver.npc or receiver.owner == scene.caller.user))


def vets(giver: AnyCharacter | None, receiver: AnyCharacter | None) -> bool:
    """Whether what it hands over is vetted. A sheet's owner may have approved it at a table of their own."""
    if giver and receiver and giver.owner == receiver.owner and giver.approved_in != receiver.approved_in:
        return False
    return giver is None or giver.approved


def require_may_invent(scene: Scene, game: str, receiver: AnyCharacter | None) -> None:
    if must_buy(scene, game, receiver):
        raise _nothing_for_free(receiver, "Use /gear buy, or ask a GM.")


def require_source(
    scene: Scene, game: str, receiver: AnyCharacter | None, item: Item | None = None, *, vetted: bool
) -> None:
    if must_buy(scene, game, receiver):
        if not vetted:
            raise _nothing_for_free(receiver, "It must come from an approved character or a GM.")
        if receiver and scene.rights.gm and receiver.owner == scene.caller.user:
            # They can stock this channel's purse and foes themselves.
            raise _nothing_for_free(receiver, "It is yours and was approved elsewhere, so ask another GM.")
    if not vetted and receiver and item and (item.made_up or item.name):
        scene.rights.require_unlocked(receiver)


def _nothing_for_free(receiver: AnyCharacter | None, advice: str) -> RefusalError:
    whom = f"{receiver.name}, being approved," if receiver else "the party's purse"
    return RefusalError(f"The house rule {BUY_GEAR.name} is on, so {whom} gets nothing for free. {advice}")
