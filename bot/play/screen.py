"""`/init show`: the fight as the caller may know it, which for a GM is all of it."""

from dataclasses import replace

from bot.play import acting, finding, moves, tracker, visibility
from bot.play.encounter import Encounter
from bot.play.records.characters import AnyCharacter
from bot.play.replies import Reply
from bot.play.scene import Scene
from bot.rules.markup import concealed, revealed
from bot.text import listed

_MOST_QUESTIONS = 3


async def show(scene: Scene) -> Reply:
    """It also brings back any buttons that are the caller's to press, should they have scrolled away."""
    encounter = Encounter.here(scene)
    await tracker.fetch_waiting(encounter)
    known = [each for each in finding.combatants(scene) if visibility.exists_for_caller(scene, each)]
    if playable := acting.playable(encounter):
        scene.announcements.append(acting.panel(encounter, playable[0]))
    questions = [(p, asked) for p, asked in tracker.hold_ups(encounter) if scene.rights.answers_for(asked)]
    for prompt, asked in questions[:_MOST_QUESTIONS]:
        scene.announcements.append(replace(moves.ask(scene, prompt, asked), audience="me", pings=[]))
    card = tracker.card(encounter, [_line(encounter, each) for each in known])
    return Reply(card, "me", [*tracker.buttons(encounter.fight)])


def _line(encounter: Encounter, character: AnyCharacter) -> str:
    """Worded one by one, so that somebody else's NPC doesn't cost the caller the numbers of their own."""
    scene, key = encounter.scene, character.id
    combatant, figure = encounter.combatant(key), encounter.figure(key)
    facts = [tracker.place(encounter, key) + tracker.condition(encounter, key)]
    readable = visibility.readable_by_caller(scene, character)
    if readable:
        resources = encounter.game.sheets.resources(figure)
        facts += [f"{each.name} {getattr(figure.state, each.field)}/{each.maximum}" for each in resources]
    if scene.rights.runs_fight:
        roll_off = combatant.roll_off and f"roll-off {listed(map(str, combatant.roll_off), 'then')}"
        facts += [roll_off or "", "fixed" * combatant.fixed, "hidden" * character.hidden]
    line = " · ".join(filter(None, facts))
    return revealed(line) if readable else concealed(line)
