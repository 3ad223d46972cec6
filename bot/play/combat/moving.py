"""Seeing the map, and moving on it: `/move`, and the menus that need no typing."""

from typing import Any

from bot.errors import RefusalError
from bot.pictures.map_frame import frame
from bot.play import finding, visibility
from bot.play.combat import acting, maps, offers, panels, tracker, turn_buttons
from bot.play.combat.battle import Battle
from bot.play.mapping import typed, viewing
from bot.play.records.characters import AnyCharacter
from bot.play.replies import Button, Call, Menu, Reply
from bot.play.scene import Scene
from bot.rules.battlefield import Battlefield, in_hexes
from bot.rules.cards import Card, abridged
from bot.rules.figure import AnyFigure
from bot.rules.hexes import Facing, Hex
from bot.rules.walk import Walk
from bot.text import counted, fold, plain
from bot.words.ground import terrain
from bot.words.movement import workings

WHOLE = "whole"
_ARROWS = dict(zip(Facing, "↑↗↘↓↙↖", strict=True))


async def move(scene: Scene, to: str | None, facing: str | None, character: str | None) -> Reply:
    battle = Battle.here(scene)
    ground = maps.ground_of(battle)
    actor, faces = await _mover(battle, character), typed.facing(facing)
    if not (to or faces):
        raise RefusalError("Give a hex or a combatant to move to, or a facing to turn to.")
    if not to or _is_a_turn(scene, to):
        return await acting.perform(scene, battle.game, Walk(facing=faces or typed.facing(to)), actor, [])
    place = Hex.named(plain(to))
    # `Orc 1` is no hex, but `R2` may be either.
    if place and (place in ground or not await finding.look_up(scene, to)):
        walk, targets = Walk(to=typed.place(ground, to), facing=faces), []
    else:
        walk = Walk(way="close", facing=faces)
        targets = [await finding.find(scene, to, battle.fight.game, aiming=True)]
    return await acting.perform(scene, battle.game, walk, actor, targets)


async def _mover(battle: Battle, character: str | None) -> AnyCharacter:
    """Of NPCs that share a turn, the one whose buttons lead."""
    scene = battle.scene
    actor = await finding.own_if_any(scene, character, battle.fight.game)
    if actor and not character and actor.npc and actor in battle.current:
        actor = offers.first_up(scene, [actor, *(each for each in panels.playable(battle) if each.npc)])
        scene.named = [actor]
    if actor and scene.rights.fights_here(actor):
        return actor
    if not character and finding.own_combatant(scene):
        raise RefusalError("Whom do you mean? Name a combatant in the character option.")
    who = f"{actor.name} isn't" if actor else "You have nobody"
    raise RefusalError(f"{who} in this fight. See /init join.")


def _is_a_turn(scene: Scene, to: str) -> bool:
    """`se` is a facing before it is short for Selena."""
    known = (each for each in finding.combatants(scene) if visibility.exists_for_caller(scene, each))
    return typed.as_facing(to) is not None and all(fold(each.name) != fold(to) for each in known)


async def show(scene: Scene, fight: str | None = None, whole: str = "") -> Reply:
    battle = Battle.still_on(scene, fight) if fight else Battle.here(scene)
    own = panels.playable(battle)
    reply = await _panel(battle, offers.first_up(scene, own) if own else None, whole=bool(whole))
    reply.in_place = bool(whole)
    return reply


async def show_for(scene: Scene, fight: str, actor: str) -> Reply:
    """From a turn's buttons. Anyone may look, and whoever plays that combatant may move it."""
    battle = Battle.still_on(scene, fight)
    mover = next(
        (each for each in (*panels.playable(battle), *panels.unseen(battle)) if each.id == actor), None
    )
    return await _panel(battle, mover) if mover else await show(scene, fight)


async def _panel(battle: Battle, mover: AnyCharacter | None, *, whole: bool = False) -> Reply:
    maps.ground_of(battle)
    seen = await viewing.view(battle, for_gm=True, mover=mover.id if mover else None)
    card = Card("The map", f"A hex is {battle.game.combat.movement.scale}")
    reply = Reply(card, "me", map=seen._replace(whole=whole))
    battlefield, figure = battle.combat.battlefield, mover and battle.figure(mover.id)
    if battlefield and mover and figure and figure.spot and not battle.fight.declaring:
        card.title = f"{mover.name} {_allowance(battlefield, figure)}"
        pace = battlefield.pace(figure)
        card.lines += workings(pace.name, pace.terms, pace.unit)
        if battle.fight.round and battlefield.pays_to_leave(figure):
            card.lines.append("Leaving this melee zone, as Back off does, takes its action.")
        card.lines.append("/move takes any hex.")
        reply.controls += _controls(battle, battlefield, mover)
    card.lines += filter(None, (" ".join(abridged(viewing.places(seen.tokens))), terrain(seen.ground)))
    is_cropped = not whole and frame(seen) != frame(seen._replace(whole=True))
    if is_cropped and tracker.may_attach(battle.scene):
        reply.controls.append(Button("Whole map", Call(tracker.SHOW_MAP, (battle.fight.id, WHOLE))))
    return reply


def _allowance(battlefield: Battlefield[Any], figure: AnyFigure) -> str:
    pace = battlefield.pace(figure)
    free, full = (battlefield.left(figure, each) for each in (pace.free, pace.full))
    if not full:
        return "can move no further"
    if battlefield.has_run(figure):
        return f"can run {counted(full, 'more hex', 'more hexes')}"
    if not free:
        return f"can move {in_hexes(full)} with an action"
    return f"can move {in_hexes(free)}" + f", or {full} with an action" * (full > free)


def _controls(battle: Battle, battlefield: Battlefield[Any], mover: AnyCharacter) -> list[Button | Menu]:
    """Only those that it has the movement left for."""
    figure, presses = battle.figure(mover.id), battle.combatant(mover.id).presses
    controls = _approaches(battle, mover) if battlefield.left(figure, battlefield.pace(figure).full) else []
    turns = [(f"Face {side.upper()} {_ARROWS[side]}", offers.digest(Walk(facing=side))) for side in Facing]
    controls.append(Menu("Turn…", Call("turn-pick", (battle.fight.version, mover.id, presses, 0)), turns))
    if battlefield.left(figure, battlefield.retreat(figure)):
        controls.append(
            Button("Back off", turn_buttons.move_call("turn-move", battle.scene, mover, offers.AWAY))
        )
    return controls


def _approaches(battle: Battle, mover: AnyCharacter) -> list[Button | Menu]:
    scene, figure = battle.scene, battle.figure(mover.id)
    others = [
        each
        for each in finding.combatants(scene)
        if each is not mover
        and battle.figure(each.id).spot
        and (not each.hidden or (mover.hidden and visibility.exists_for_caller(scene, each)))
    ]

    def is_standing_foe(other: AnyCharacter) -> bool:
        return figure.opposes(battle.figure(other.id)) and not battle.combat.is_down(other.id)

    others.sort(key=lambda each: (not is_standing_foe(each), panels.distance(battle, mover, each)))
    foes = list(filter(is_standing_foe, others))
    return [
        Menu(
            label,
            turn_buttons.move_call("turn-target", scene, mover, walk),
            [panels.choice(battle, each, mover) for each in whom[: scene.caller.room.choices]],
        )
        for label, walk, whom in (("Close with…", offers.CLOSE, others), ("Get behind…", offers.BEHIND, foes))
        if whom
    ]
