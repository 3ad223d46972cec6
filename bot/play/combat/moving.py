"""Seeing the map, and moving on it: `/move`, and the menus that need no typing."""

from bot.errors import RefusalError
from bot.play import finding, visibility
from bot.play.combat import acting, maps, offers, panels, tracker
from bot.play.combat.battle import Battle
from bot.play.mapping import typed, viewing
from bot.play.records.characters import AnyCharacter
from bot.play.replies import Button, Call, Menu, Reply
from bot.play.scene import Scene
from bot.rules.battlefield import in_hexes
from bot.rules.cards import Card, abridged
from bot.rules.hexes import Facing, Hex
from bot.rules.walk import Walk
from bot.text import plain

WHOLE = "whole"
_ARROWS = dict(zip(Facing, "↑↗↘↓↙↖", strict=True))


async def move(scene: Scene, to: str, facing: str | None, character: str | None) -> Reply:
    battle = Battle.here(scene)
    ground = maps.ground_of(battle)
    actor = await finding.own(scene, character, battle.fight.game, on_stage=True)
    if not scene.rights.fights_here(actor):
        raise RefusalError(f"{actor.name} isn't in this fight. See /init join.")
    faces, place = typed.facing(facing), Hex.named(plain(to))
    # `Orc 1` is no hex, but `R2` may be either.
    if place and (place in ground or not await finding.look_up(scene, to)):
        walk, targets = Walk(to=typed.place(ground, to), facing=faces), []
    else:
        walk = Walk(way="close", facing=faces)
        targets = [await finding.find(scene, to, battle.fight.game, aiming=True)]
    return await acting.perform(scene, battle.game, walk, actor, targets)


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
        pace = battlefield.pace(figure)
        free, full = (battlefield.left(figure, each) for each in (pace.free, pace.full))
        further = f", or {full} with an action" * (full > free)
        why = f"{', '.join(map(str, pace.terms))}. " * bool(pace.terms)
        card.title = f"{mover.name} can move {in_hexes(free)}{further}"
        card.lines.append(f"{why}/move takes any hex.")
        reply.controls += _ways(battle, mover)
    card.lines.append(" ".join(abridged(viewing.places(seen.tokens))))
    if not whole:
        reply.controls.append(Button("Whole map", Call(tracker.SHOW_MAP, (battle.fight.id, WHOLE))))
    return reply


def _ways(battle: Battle, mover: AnyCharacter) -> list[Button | Menu]:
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
    controls: list[Button | Menu] = [
        Menu(
            label,
            offers.move_call("turn-target", scene, mover, walk),
            [panels.choice(battle, each, mover) for each in whom[: scene.caller.room.choices]],
        )
        for label, walk, whom in (("Close with…", offers.CLOSE, others), ("Get behind…", offers.BEHIND, foes))
        if whom
    ]
    turns = [(f"Face {side.upper()} {_ARROWS[side]}", offers.digest(Walk(facing=side))) for side in Facing]
    presses = battle.combatant(mover.id).presses
    controls.append(Menu("Turn…", Call("turn-pick", (battle.fight.version, mover.id, presses, 0)), turns))
    return [*controls, Button("Back off", offers.move_call("turn-move", scene, mover, offers.AWAY))]
