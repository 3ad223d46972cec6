"""`/init show`: the fight as the caller may know it, which for a GM is all of it."""

from collections.abc import Iterator

from bot.play import finding, questions, visibility
from bot.play.combat import offers, panels, tracker
from bot.play.combat.battle import Battle
from bot.play.records.characters import AnyCharacter
from bot.play.records.waiting import Prompt
from bot.play.replies import Reply
from bot.play.scene import Scene
from bot.rules.figure import AnyFigure
from bot.rules.game import AnyGame
from bot.rules.secrets import concealed, revealed
from bot.text import listed

_MOST_QUESTIONS = 3


async def show(scene: Scene) -> Reply:
    """It also brings back any buttons that are the caller's to press, should they have scrolled away."""
    battle = Battle.here(scene)
    await tracker.fetch_waiting(battle)
    known = [each for each in finding.combatants(scene) if visibility.exists_for_caller(scene, each)]
    if playable := panels.playable(battle):
        scene.announcements.append(panels.panel(battle, offers.first_up(scene, playable)))
    if hidden := [each for each in panels.unseen(battle) if battle.fight.round and each not in playable]:
        scene.announcements.append(panels.panel(battle, hidden[0]))
    own = [(p, asked) for p, asked in tracker.hold_ups(battle) if scene.rights.answers_for(asked)]
    scene.announcements += [_ask_again(scene, *question) for question in own[:_MOST_QUESTIONS]]
    card = tracker.card(battle, [_line(battle, each) for each in known])
    return Reply(card, "me", [*tracker.buttons(battle.fight)])


def _ask_again(scene: Scene, prompt: Prompt, asked: AnyCharacter) -> Reply:
    question = questions.ask(scene, prompt, asked)
    return Reply(question.card, "me", question.controls)


def _line(battle: Battle, character: AnyCharacter) -> str:
    """Worded one by one, so that somebody else's NPC doesn't cost the caller the numbers of their own."""
    scene, key = battle.scene, character.id
    combatant = battle.combatant(key)
    facts = [tracker.place(battle, key) + tracker.condition(battle, key)]
    readable = visibility.readable_by_caller(scene, character)
    if readable:
        facts += _resources(battle.game, battle.figure(key))
    if scene.rights.runs_fight:
        roll_off = combatant.roll_off and f"roll-off {listed(map(str, combatant.roll_off), 'then')}"
        facts += [roll_off or "", "fixed" * combatant.fixed, "hidden" * character.hidden]
        facts += ["automatic"] * battle.combat.is_automatic(key)
        facts += ["has acted"] * (character.hidden and combatant.acted_unseen)
    line = " · ".join(filter(None, facts))
    return revealed(line) if readable else concealed(line)


def _resources(game: AnyGame, figure: AnyFigure) -> Iterator[str]:
    """Less those that its health already shows, and those that it has none of and may never use."""
    for resource in game.sheets.resources(figure):
        left = resource.held(figure.state)
        if (left or resource.starts_full) and not resource.is_health:
            yield f"{resource.name} {left}/{resource.maximum}"
