"""Where an approved character's goods may come from. Every way of gaining any asks here."""

from bot.errors import RefusalError
from bot.play.records.characters import AnyCharacter
from bot.play.scene import Scene
from bot.rules.sheet import Item
from bot.rules.switches import BUY_GEAR

_FROM_NOTHING = "Use /gear buy at a listed price, or ask a GM."
_UNVETTED = "It must come from an approved character or a GM."


def is_grant(scene: Scene, receiver: AnyCharacter | None) -> bool:
    """A GM is giving to another's character, or with None to the party's purse."""
    return scene.rights.gm and not (receiver and (receiver.npc or receiver.owner == scene.caller.user))


def require_free_hand(scene: Scene, game: str, receiver: AnyCharacter | None) -> None:
    """To gain something from nobody, or to name its price. None is the party's purse."""
    _require_unbound(scene, game, receiver, _FROM_NOTHING)


def require_source(
    scene: Scene, game: str, receiver: AnyCharacter | None, item: Item | None = None, *, vetted: bool
) -> None:
    """Anyone can stock a spare sheet or a foe of their own, so what is not `vetted` counts as made up."""
    if vetted:
        return
    _require_unbound(scene, game, receiver, _UNVETTED)
    if receiver and item and (item.made_up or item.name):
        scene.rights.require_unlocked(receiver)


def _require_unbound(scene: Scene, game: str, receiver: AnyCharacter | None, advice: str) -> None:
    bound = receiver.approved and not scene.rights.governs(receiver) if receiver else not scene.rights.gm
    if bound and scene.house(game)[BUY_GEAR]:
        whom = f"{receiver.name}, being approved," if receiver else "the party's purse"
        raise RefusalError(f"The house rule {BUY_GEAR.name} is on, so {whom} gets nothing for free. {advice}")
