"""`/init auto` and its buttons: handing NPCs to their tactics, and taking them back."""

from collections.abc import Sequence

from bot.errors import RefusalError
from bot.play.combat import namesakes, runs, turns
from bot.play.combat.battle import Battle
from bot.play.records.characters import AnyCharacter
from bot.play.replies import TURN_CONTROLS, Reply, private
from bot.play.scene import Scene
from bot.rules.cards import Card

_RUNNERS_RIGHT = "say whether NPCs play their own turns"


async def switch(scene: Scene, character: str | None, off: bool) -> Reply:
    """Left unnamed, it is every NPC, including those still to come."""
    battle = Battle.here(scene)
    scene.rights.require_runner(_RUNNERS_RIGHT)
    subjects = await namesakes.fighting(scene, character, battle.fight.game) if character else []
    if subjects and not subjects[0].npc:
        raise RefusalError(f"{subjects[0].name} is a player character. Only NPCs play their own turns.")
    was_playing = _is_playing(battle)
    reply = _set(battle, subjects, automatic=not off)
    if not off:
        return turns.go_on(battle, reply)
    if was_playing and not _is_playing(battle):
        scene.announcements.append(turns.announcement(battle))
    return reply


async def pressed(scene: Scene, version: str) -> Reply:
    """For the NPCs whose turn it is, and their copies."""
    battle = Battle.during(scene, version)
    scene.rights.require_runner(_RUNNERS_RIGHT)
    npcs = [each for each in battle.current if each.npc]
    copies = (copy for each in npcs for copy in namesakes.copies(scene, each.name.rpartition(" ")[0]))
    subjects = {each.id: each for each in (*npcs, *copies)}
    if not subjects:
        raise RefusalError("It isn't an NPC's turn. /init auto works at any time.")
    scene.named = npcs
    reply = _set(battle, list(subjects.values()), automatic=True)
    if not runs.is_due(battle):
        return reply
    in_the_turns_card = Reply(reply.card, retires=TURN_CONTROLS, continues=scene.caller.turn_card)
    return turns.go_on(battle, runs.prelude(in_the_turns_card))


async def take_over(scene: Scene, fight: str) -> Reply:
    Battle.still_on(scene, fight)
    return await switch(scene, None, off=True)


def _is_playing(battle: Battle) -> bool:
    return any(map(battle.combat.is_automatic, battle.fight.current))


def _set(battle: Battle, subjects: Sequence[AnyCharacter], *, automatic: bool) -> Reply:
    for subject in subjects:
        battle.combatant(subject.id).auto = automatic
    if not subjects:
        battle.fight.auto = automatic
        for key in battle.fight.order:
            battle.combatant(key).auto = None
    whom = namesakes.together(subjects) or "Every NPC of this fight"
    if not automatic:
        return private(Card("Played by the GM", whom))
    advice = "Take over, or /init auto with off, hands them back. A hidden one waits until you reveal it."
    return private(Card("Playing their own turns", whom, [advice]))
