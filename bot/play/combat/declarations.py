"""Saying what a combatant means to do this round, before anyone acts."""

from collections.abc import Sequence

from bot import limits
from bot.errors import RefusalError
from bot.play.combat import namesakes, panels, turns
from bot.play.combat.battle import Battle
from bot.play.records.characters import AnyCharacter
from bot.play.replies import TURN_CONTROLS, Box, Call, Form, Reply
from bot.play.scene import Scene
from bot.rules.cards import Card
from bot.text import checked, shorten


async def declare(scene: Scene, action: str, character: str | None) -> Reply:
    battle = Battle.here(scene)
    if not character and (speakers := panels.playable(battle)):
        scene.named += speakers
    else:
        speakers = await namesakes.fighting(scene, character, battle.fight.game)
    for speaker in speakers:
        scene.rights.require_control(speaker)
    return _record(battle, speakers, action)


async def ask(scene: Scene, version: str) -> Reply:
    _speakers(Battle.during(scene, version))
    box = Box("What do you mean to do?", placeholder="Dive behind the bar")
    return Reply(Card("Declare"), "me", form=Form("Declare", Call("turn-declare", (version,)), [box]))


async def answered(scene: Scene, version: str, action: str) -> Reply:
    battle = Battle.during(scene, version)
    speakers = _speakers(battle)
    scene.named += speakers
    reply = _record(battle, speakers, action)
    reply.retires = TURN_CONTROLS
    return reply


def _speakers(battle: Battle) -> list[AnyCharacter]:
    if speakers := panels.playable(battle):
        return speakers
    raise RefusalError("It isn't your turn to declare.")


def _record(battle: Battle, speakers: Sequence[AnyCharacter], typed: str) -> Reply:
    """In the declaration pass, the turn moves on once all whose turn it is have spoken."""
    action = checked(typed, "A declaration", limits.NAME * 2)
    if not action:
        raise RefusalError("Say what the character means to do, such as: attack the troll.")
    fight = battle.fight
    for speaker in speakers:
        battle.combatant(speaker.id).declared = action
    in_turn = fight.declaring and any(speaker.id in fight.current for speaker in speakers)
    if in_turn and all(battle.combatant(key).declared for key in fight.current):
        battle.scene.announcements.append(turns.announcement(battle, battle.advance()))
    card = Card("Declared", namesakes.together(speakers), [f"“{action}”"])
    return Reply(card, summary=f"{card.summary} “{shorten(action, limits.NAME)}”")
