"""`/init auto` and its buttons: handing NPCs to their tactics, and taking them back."""

from collections.abc import Sequence

from bot.errors import RefusalError
from bot.play.combat import namesakes, runs, turns
from bot.play.combat.encounter import Encounter
from bot.play.records.characters import AnyCharacter
from bot.play.replies import TURN_CONTROLS, Reply, private
from bot.play.scene import Scene
from bot.rules.cards import Card

_RUNNERS_RIGHT = "say whether NPCs play their own turns"


async def switch(scene: Scene, character: str | None, off: bool) -> Reply:
    """Left unnamed, it is every NPC, including those still to come."""
    encounter = Encounter.here(scene)
    scene.rights.require_runner(_RUNNERS_RIGHT)
    subjects = await namesakes.fighting(scene, character, encounter.fight.game) if character else []
    if subjects and not subjects[0].npc:
        raise RefusalError(f"{subjects[0].name} is a player character. Only NPCs play their own turns.")
    was_playing = _is_playing(encounter)
    reply = _set(encounter, subjects, automatic=not off)
    if not off:
        return turns.go_on(encounter, reply)
    if was_playing and not _is_playing(encounter):
        scene.announcements.append(turns.announcement(encounter))
    return reply


async def pressed(scene: Scene, version: str) -> Reply:
    """For the NPCs whose turn it is, and their copies."""
    encounter = Encounter.during(scene, version)
    scene.rights.require_runner(_RUNNERS_RIGHT)
    npcs = [each for each in encounter.current if each.npc]
    copies = (copy for each in npcs for copy in namesakes.copies(scene, each.name.rpartition(" ")[0]))
    subjects = {each.id: each for each in (*npcs, *copies)}
    if not subjects:
        raise RefusalError("It isn't an NPC's turn. /init auto works at any time.")
    scene.named = npcs
    reply = _set(encounter, list(subjects.values()), automatic=True)
    if not runs.is_due(encounter):
        return reply
    in_the_turns_card = Reply(reply.card, retires=TURN_CONTROLS, continues=scene.caller.turn_card)
    return turns.go_on(encounter, runs.prelude(in_the_turns_card))


async def take_over(scene: Scene, fight: str) -> Reply:
    if scene.fight is None or scene.fight.id != fight:
        raise RefusalError("That fight is over.")
    return await switch(scene, None, off=True)


def _is_playing(encounter: Encounter) -> bool:
    return any(map(encounter.combat.is_automatic, encounter.fight.current))


def _set(encounter: Encounter, subjects: Sequence[AnyCharacter], *, automatic: bool) -> Reply:
    for subject in subjects:
        encounter.combatant(subject.id).auto = automatic
    if not subjects:
        encounter.fight.auto = automatic
        for key in encounter.fight.order:
            encounter.combatant(key).auto = None
    whom = namesakes.together(subjects) or "Every NPC of this fight"
    if not automatic:
        return private(Card("Played by the GM", whom))
    advice = "Take over, or /init auto with off, hands them back. A hidden one waits until you reveal it."
    return private(Card("Playing their own turns", whom, [advice]))
