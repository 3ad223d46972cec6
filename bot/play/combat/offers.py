"""What a combatant can do now, and finding the one that a button names.

A button names its move by a digest, not by its place in a list, so it stays good while the move is on
offer, whatever else changes during the turn.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from typing import Any

from pydantic import ValidationError

from bot.play import finding
from bot.play.records.characters import AnyCharacter, Character
from bot.play.records.fights import Aim, AnyCombatant, Combatant, Fight
from bot.play.replies import Reply
from bot.play.scene import Scene
from bot.rules.figure import AnyFigure
from bot.rules.game import AnyGame
from bot.rules.hexes import Facing
from bot.rules.moves import Move, Offer, Role
from bot.rules.walk import Walk
from bot.text import checksum

CAST, MANOEUVRES, THINGS = MENUS = ("Cast", "Manoeuvres", "Things")
CLOSE, BEHIND, AWAY = Walk(way="close"), Walk(way="behind"), Walk(way="away")
_WALKS = (
    Offer("Close with", CLOSE, needs_target=True),
    Offer("Get behind", BEHIND, needs_target=True),
    Offer("Back off", AWAY),
    *(Offer("Turn", Walk(facing=side)) for side in Facing),
)


def digest(move: Move[Any]) -> str:
    return checksum(move.saved().model_dump_json())


def available(scene: Scene, actor: AnyCharacter) -> list[Offer]:
    """What the game says it can do now. No two buttons may carry the same move."""
    distinct: dict[str, Offer] = {}
    for offer in _offered(scene, actor):
        distinct.setdefault(digest(offer.move), offer)
    return list(distinct.values())


def _offered(scene: Scene, actor: AnyCharacter) -> Iterable[Offer]:
    """Lazily, for those who want only the first that fits."""
    return scene.games[actor.game].combat.offers(scene.figure(actor))


def listed_under(scene: Scene, actor: AnyCharacter, menu: str) -> Iterator[Offer]:
    """What is too much for buttons. It is lazy, since a turn's card only asks whether there is any."""
    game, figure = scene.games[actor.game], scene.figure(actor)
    if menu == MANOEUVRES:
        yield from game.combat.manoeuvres(figure)
    elif menu == THINGS:
        yield from game.things.offers(figure)
    elif first := next(casts := iter(game.combat.casts(figure)), None):
        yield from _saved_casts(game, figure)
        yield first
        yield from casts


def _saved_casts(game: AnyGame, figure: AnyFigure) -> Iterator[Offer]:
    casts = {move.name for move in game.moves if move.role is Role.CAST}
    for name, saved in figure.sheet.macros.items():
        with suppress(ValidationError):
            if saved.name in casts:
                move = game.restore(saved)
                yield Offer(name, move, needs_target=move.targeting(figure).most > 0)


def find(scene: Scene, actor: AnyCharacter, wanted: str) -> Offer | None:
    """The offer with that digest, wherever it is."""
    for offer in _everything(scene, actor):
        if digest(offer.move) == wanted or (offer.formerly and digest(offer.formerly) == wanted):
            return offer
    return None


def _everything(scene: Scene, actor: AnyCharacter) -> Iterator[Offer]:
    yield from _offered(scene, actor)
    if fight_of(scene).ground:
        yield from _WALKS
        # For a card that was posted before the map was laid.
        yield from scene.games[actor.game].combat.offers(replace(scene.figure(actor), spot=None))
    for menu in MENUS:
        yield from listed_under(scene, actor, menu)
    if last := repeatable(scene, actor):
        yield Offer("Attack" if last.role is Role.ATTACK else CAST, last, needs_target=True)


def repeatable(scene: Scene, actor: AnyCharacter) -> Move[Any] | None:
    """Its last attack or cast, if it can make one now."""
    aim = combatant_of(scene, actor).aim
    if aim is None:
        return None
    move = scene.games[actor.game].restore(aim.move)
    able = (
        first_attack(scene, actor)
        if move.role is Role.ATTACK
        else next(listed_under(scene, actor, CAST), None)
    )
    return move if able else None


def has_an_action(scene: Scene, actor: AnyCharacter) -> bool:
    offered = chain(_offered(scene, actor), *(listed_under(scene, actor, menu) for menu in MENUS))
    return any(offer.move.belongs_on_own_turn and not offer.gm_only for offer in offered)


def first_up(scene: Scene, sharers: Sequence[AnyCharacter]) -> AnyCharacter:
    """Whose buttons a shared turn leads with: not one that has struck or is stunned, if another can."""
    if len(sharers) == 1:
        return sharers[0]
    return next((each for each in sharers if first_attack(scene, each)), sharers[0])


def up_after(scene: Scene, actor: AnyCharacter) -> AnyCharacter:
    """Whose buttons follow its move. In a shared turn, one that can no longer attack gives way."""
    follower = next_in_turn(scene, actor) if actor.id in fight_of(scene).current else None
    return follower if follower and not first_attack(scene, actor) else actor


def remember(
    scene: Scene, move: Move[Any], actor: AnyCharacter | None, targets: Sequence[AnyCharacter], reply: Reply
) -> None:
    """Remember an attack or a cast within a fight, for one tap to repeat."""
    kept = move.repeated_by(scene.figure(actor)) if actor else None
    if kept is None or actor is None or reply.audience != "everyone":
        return
    if not all(map(scene.rights.fights_here, (actor, *targets))):
        return
    first, *further = [each.id for each in targets] or [""]
    combatant_of(scene, actor).aim = Aim(move=kept.saved(), target=first, further=further)


def next_in_turn(scene: Scene, actor: AnyCharacter) -> AnyCharacter | None:
    current = fight_of(scene).current
    later = (scene.work.peek(Character, key) for key in current[current.index(actor.id) + 1 :])
    standing = [each for each in later if each and not (each.hidden or finding.is_down(scene, each))]
    return first_up(scene, standing) if standing else None


def first_attack(scene: Scene, actor: AnyCharacter) -> Offer | None:
    return next(filter(is_open_attack, _offered(scene, actor)), None)


def is_open_attack(offer: Offer) -> bool:
    return offer.move.role is Role.ATTACK and not offer.gm_only


def fight_of(scene: Scene) -> Fight:
    if scene.fight is None:
        raise LookupError("a turn's buttons were asked for outside a fight")
    return scene.fight


def combatant_of(scene: Scene, actor: AnyCharacter) -> AnyCombatant:
    combatant = scene.work.peek(Combatant, actor.id)
    if combatant is None:
        raise LookupError(f"sheet {actor.id} has no place in the fight")
    return combatant
