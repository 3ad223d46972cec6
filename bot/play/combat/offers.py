"""The buttons of a turn. `acting` is what they do.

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
from bot.play.replies import Button, Call, Menu, Reply
from bot.play.scene import Scene
from bot.rules.figure import AnyFigure
from bot.rules.game import AnyGame
from bot.rules.hexes import Facing
from bot.rules.moves import Move, Offer, Role
from bot.rules.secrets import concealed, revealed
from bot.rules.walk import Walk
from bot.text import checksum, shorten

CAST, MANOEUVRES, THINGS = MENUS = ("Cast", "Manoeuvres", "Things")
AUTO, MAP = "turn-auto", "turn-map"
CLOSE, BEHIND, AWAY = Walk(way="close"), Walk(way="behind"), Walk(way="away")
_WALKS = (
    Offer("Close with", CLOSE, needs_target=True),
    Offer("Get behind", BEHIND, needs_target=True),
    Offer("Back off", AWAY),
    *(Offer("Turn", Walk(facing=side)) for side in Facing),
)
AS_BEFORE = "again"
"""In place of a target's id: the same targets as last time."""
_NAME_ON_BUTTON = 25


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
    if _fight(scene).ground:
        yield from _WALKS
        # For a card that was posted before the map was laid.
        yield from scene.games[actor.game].combat.offers(replace(scene.figure(actor), spot=None))
    for menu in MENUS:
        yield from listed_under(scene, actor, menu)
    if last := repeatable(scene, actor):
        yield Offer("Attack" if last.role is Role.ATTACK else CAST, last, needs_target=True)


def repeatable(scene: Scene, actor: AnyCharacter) -> Move[Any] | None:
    """Its last attack or cast, if it can make one now."""
    aim = _combatant(scene, actor).aim
    if aim is None:
        return None
    move = scene.games[actor.game].restore(aim.move)
    able = (
        _first_attack(scene, actor)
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
    return next((each for each in sharers if _first_attack(scene, each)), sharers[0])


def up_after(scene: Scene, actor: AnyCharacter) -> AnyCharacter:
    """Whose buttons follow its move. In a shared turn, one that can no longer attack gives way."""
    follower = _next_in_turn(scene, actor) if actor.id in _fight(scene).current else None
    return follower if follower and not _first_attack(scene, actor) else actor


def move_call(verb: str, scene: Scene, actor: AnyCharacter, move: Move[Any], *more: object) -> Call:
    version, presses = _fight(scene).version, _combatant(scene, actor).presses
    return Call(verb, (version, actor.id, presses, digest(move), *more))


def in_public(scene: Scene, actor: AnyCharacter) -> list[Button | Menu]:
    """For a message that the whole channel sees."""
    controls = _declarations(scene, actor) if _fight(scene).declaring else _public_moves(scene, actor)
    auto = Button("Auto", Call(AUTO, (_fight(scene).version,)))
    return [*controls, *_map(scene, actor), _end_turn(scene), *[auto] * (actor.npc and not actor.hidden)]


def in_private(scene: Scene, actor: AnyCharacter) -> list[Button | Menu]:
    """For someone who controls `actor`: all that it can do."""
    has_the_turn = actor.id in _fight(scene).current
    if has_the_turn and _fight(scene).declaring:
        return in_public(scene, actor)
    offers = [
        offer._replace(label=revealed(offer.label))
        for offer in available(scene, actor)
        if not offer.gm_only or scene.rights.referees(actor)
    ]
    return [
        *_again(scene, actor),
        *_buttons(scene, actor, offers),
        *_menus(scene, actor),
        *_map(scene, actor, privately=True),
        *([_end_turn(scene)] if has_the_turn else []),
    ]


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
    _combatant(scene, actor).aim = Aim(move=kept.saved(), target=first, further=further)


def follow_up(scene: Scene, move: Move[Any], actor: AnyCharacter, reply: Reply) -> None:
    """Put what may follow an attack, a cast or a typed run on its card, during the actor's turn."""
    fight = scene.fight
    if fight is None or actor.id not in fight.current or fight.declaring:
        return
    if reply.audience != "everyone":
        return
    if move.repeated() is None:
        if isinstance(move, Walk) and not scene.by_button and (up := up_after(scene, actor)) is not actor:
            reply.controls += in_public(scene, up)
        return
    if not actor.hidden:
        reply.card.lines.append(f"It is still {actor.name}'s turn.")
    if move.role is Role.CAST and not actor.hidden:
        reply.controls += in_public(scene, actor)
        return
    if not actor.hidden:
        reply.controls += _again(scene, actor)
    if follower := _next_in_turn(scene, actor):
        reply.controls += _public_moves(scene, follower)
    reply.controls += [*_map(scene, follower or actor), _end_turn(scene)]


def _public_moves(scene: Scene, actor: AnyCharacter) -> list[Button | Menu]:
    version = _fight(scene).version
    if actor.hidden:
        return [Button("Act", Call("turn-panel", (version,)), "primary")]
    if not actor.npc:
        offers = [offer for offer in available(scene, actor) if not offer.gm_only]
        return [*_again(scene, actor), *_buttons(scene, actor, offers), *_menus(scene, actor)]
    # What an NPC can do would tell its class and its gear.
    attack = _first_attack(scene, actor)
    attacks = (
        _buttons(scene, actor, [attack._replace(label=f"{_whose(scene, actor)}Attack")]) if attack else []
    )
    return [*_again(scene, actor), *attacks, Button("More", Call("turn-panel", (version, actor.id)))]


def _menus(scene: Scene, actor: AnyCharacter) -> list[Button]:
    return [
        Button(menu, Call("turn-menu", (_fight(scene).version, actor.id, menu)))
        for menu in MENUS
        if next(listed_under(scene, actor, menu), None)
    ]


def _declarations(scene: Scene, actor: AnyCharacter) -> list[Button | Menu]:
    version = _fight(scene).version
    controls: list[Button | Menu] = [Button("Declare", Call("turn-declare-form", (version,)), "primary")]
    offers = () if actor.npc else available(scene, actor)
    if labels := dict.fromkeys(concealed(offer.label) for offer in offers if not offer.gm_only):
        options = [(label, label) for label in labels]
        controls.append(Menu("Declare one of these", Call("turn-declare", (version,)), options))
    return controls


def _again(scene: Scene, actor: AnyCharacter) -> list[Button]:
    aim, move = _combatant(scene, actor).aim, repeatable(scene, actor)
    if aim is None or move is None or not set(aim.targets) <= set(_fight(scene).order):
        return []
    targets = [target for key in aim.targets if (target := scene.work.peek(Character, key))]
    hostile = move.targeting(scene.figure(actor)).hostile
    if any(each.hidden or (hostile and finding.is_down(scene, each)) for each in targets):
        return []
    only = targets[0] if len(targets) == 1 else None
    whom = f" {shorten(only.name, _NAME_ON_BUTTON)}" if only else ""
    doing = f"Attack{whom}" if move.role is Role.ATTACK else f"Cast{whom and ' on'}{whom}"
    call = move_call("turn-move", scene, actor, move, only.id if only else AS_BEFORE)
    return [Button(f"{_whose(scene, actor)}{doing} again", call, "primary")]


def _buttons(scene: Scene, actor: AnyCharacter, offers: Sequence[Offer]) -> list[Button]:
    lead = next(filter(_is_open_attack, offers), None)
    return [
        Button(
            offer.label,
            move_call("turn-move", scene, actor, offer.move),
            "primary" if offer is lead else "secondary",
        )
        for offer in offers
    ]


def _map(scene: Scene, actor: AnyCharacter, *, privately: bool = False) -> list[Button]:
    """Anyone can read a public button's id, so that never names a hidden NPC."""
    fight, whose = _fight(scene), actor.id if privately or not actor.hidden else ""
    return [Button("Map", Call(MAP, (fight.id, whose)))] if fight.ground else []


def _end_turn(scene: Scene) -> Button:
    return Button("End turn", Call("turn-end", (_fight(scene).version,)), "success")


def _whose(scene: Scene, actor: AnyCharacter) -> str:
    """In a shared turn, a button has to say whom it moves."""
    current = _fight(scene).current
    sharers = (scene.work.peek(Character, key) for key in current if key != actor.id)
    shared = actor.id in current and any(each and not each.hidden for each in sharers)
    return f"{shorten(actor.name, _NAME_ON_BUTTON)}: " if shared else ""


def _next_in_turn(scene: Scene, actor: AnyCharacter) -> AnyCharacter | None:
    current = _fight(scene).current
    later = (scene.work.peek(Character, key) for key in current[current.index(actor.id) + 1 :])
    standing = [each for each in later if each and not (each.hidden or finding.is_down(scene, each))]
    return first_up(scene, standing) if standing else None


def _first_attack(scene: Scene, actor: AnyCharacter) -> Offer | None:
    return next(filter(_is_open_attack, _offered(scene, actor)), None)


def _is_open_attack(offer: Offer) -> bool:
    return offer.move.role is Role.ATTACK and not offer.gm_only


def _fight(scene: Scene) -> Fight:
    if scene.fight is None:
        raise LookupError("a turn's buttons were asked for outside a fight")
    return scene.fight


def _combatant(scene: Scene, actor: AnyCharacter) -> AnyCombatant:
    combatant = scene.work.peek(Combatant, actor.id)
    if combatant is None:
        raise LookupError(f"sheet {actor.id} has no place in the fight")
    return combatant
