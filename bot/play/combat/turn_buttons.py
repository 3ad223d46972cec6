"""The buttons of a turn. `acting` is what they do."""

from collections.abc import Sequence
from typing import Any

from bot.play import finding
from bot.play.combat import offers
from bot.play.combat.offers import combatant_of, fight_of
from bot.play.records.characters import AnyCharacter, Character
from bot.play.replies import Button, Call, Menu, Reply
from bot.play.scene import Scene
from bot.rules.moves import Move, Offer, Role
from bot.rules.secrets import concealed, revealed
from bot.rules.walk import Walk
from bot.text import shorten

AUTO, MAP = "turn-auto", "turn-map"
AS_BEFORE = "again"
"""In place of a target's id: the same targets as last time."""
_NAME_ON_BUTTON = 25


def move_call(verb: str, scene: Scene, actor: AnyCharacter, move: Move[Any], *more: object) -> Call:
    version, presses = fight_of(scene).version, combatant_of(scene, actor).presses
    return Call(verb, (version, actor.id, presses, offers.digest(move), *more))


def in_public(scene: Scene, actor: AnyCharacter) -> list[Button | Menu]:
    """For a message that the whole channel sees."""
    controls = _declarations(scene, actor) if fight_of(scene).declaring else _public_moves(scene, actor)
    auto = Button("Auto", Call(AUTO, (fight_of(scene).version,)))
    return [*controls, *_map(scene, actor), _end_turn(scene), *[auto] * (actor.npc and not actor.hidden)]


def in_private(scene: Scene, actor: AnyCharacter) -> list[Button | Menu]:
    """For someone who controls `actor`: all that it can do."""
    has_the_turn = actor.id in fight_of(scene).current
    if has_the_turn and fight_of(scene).declaring:
        return in_public(scene, actor)
    listed = [
        offer._replace(label=revealed(offer.label))
        for offer in offers.available(scene, actor)
        if not offer.gm_only or scene.rights.referees(actor)
    ]
    return [
        *_again(scene, actor),
        *_buttons(scene, actor, listed),
        *_menus(scene, actor),
        *_map(scene, actor, privately=True),
        *([_end_turn(scene)] if has_the_turn else []),
    ]


def follow_up(scene: Scene, move: Move[Any], actor: AnyCharacter, reply: Reply) -> None:
    """Put what may follow an attack, a cast or a typed run on its card, during the actor's turn."""
    fight = scene.fight
    if fight is None or actor.id not in fight.current or fight.declaring:
        return
    if reply.audience != "everyone":
        return
    if move.repeated() is None:
        if (
            isinstance(move, Walk)
            and not scene.by_button
            and (up := offers.up_after(scene, actor)) is not actor
        ):
            reply.controls += in_public(scene, up)
        return
    if not actor.hidden:
        reply.card.lines.append(f"It is still {actor.name}'s turn.")
    if move.role is Role.CAST and not actor.hidden:
        reply.controls += in_public(scene, actor)
        return
    if not actor.hidden:
        reply.controls += _again(scene, actor)
    if follower := offers.next_in_turn(scene, actor):
        reply.controls += _public_moves(scene, follower)
    reply.controls += [*_map(scene, follower or actor), _end_turn(scene)]


def _public_moves(scene: Scene, actor: AnyCharacter) -> list[Button | Menu]:
    version = fight_of(scene).version
    if actor.hidden:
        return [Button("Act", Call("turn-panel", (version,)), "primary")]
    if not actor.npc:
        listed = [offer for offer in offers.available(scene, actor) if not offer.gm_only]
        return [*_again(scene, actor), *_buttons(scene, actor, listed), *_menus(scene, actor)]
    # What an NPC can do would tell its class and its gear.
    attack = offers.first_attack(scene, actor)
    attacks = (
        _buttons(scene, actor, [attack._replace(label=f"{_whose(scene, actor)}Attack")]) if attack else []
    )
    return [*_again(scene, actor), *attacks, Button("More", Call("turn-panel", (version, actor.id)))]


def _menus(scene: Scene, actor: AnyCharacter) -> list[Button]:
    return [
        Button(menu, Call("turn-menu", (fight_of(scene).version, actor.id, menu)))
        for menu in offers.MENUS
        if next(offers.listed_under(scene, actor, menu), None)
    ]


def _declarations(scene: Scene, actor: AnyCharacter) -> list[Button | Menu]:
    version = fight_of(scene).version
    controls: list[Button | Menu] = [Button("Declare", Call("turn-declare-form", (version,)), "primary")]
    listed = () if actor.npc else offers.available(scene, actor)
    if labels := dict.fromkeys(concealed(offer.label) for offer in listed if not offer.gm_only):
        options = [(label, label) for label in labels]
        controls.append(Menu("Declare one of these", Call("turn-declare", (version,)), options))
    return controls


def _again(scene: Scene, actor: AnyCharacter) -> list[Button]:
    aim, move = combatant_of(scene, actor).aim, offers.repeatable(scene, actor)
    if aim is None or move is None or not set(aim.targets) <= set(fight_of(scene).order):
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


def _buttons(scene: Scene, actor: AnyCharacter, listed: Sequence[Offer]) -> list[Button]:
    lead = next(filter(offers.is_open_attack, listed), None)
    return [
        Button(
            offer.label,
            move_call("turn-move", scene, actor, offer.move),
            "primary" if offer is lead else "secondary",
        )
        for offer in listed
    ]


def _map(scene: Scene, actor: AnyCharacter, *, privately: bool = False) -> list[Button]:
    """Anyone can read a public button's id, so that never names a hidden NPC."""
    fight, whose = fight_of(scene), actor.id if privately or not actor.hidden else ""
    return [Button("Map", Call(MAP, (fight.id, whose)))] if fight.ground else []


def _end_turn(scene: Scene) -> Button:
    return Button("End turn", Call("turn-end", (fight_of(scene).version,)), "success")


def _whose(scene: Scene, actor: AnyCharacter) -> str:
    """In a shared turn, a button has to say whom it moves."""
    current = fight_of(scene).current
    sharers = (scene.work.peek(Character, key) for key in current if key != actor.id)
    shared = actor.id in current and any(each and not each.hidden for each in sharers)
    return f"{shorten(actor.name, _NAME_ON_BUTTON)}: " if shared else ""
