"""Passing the turn, and the message that says whose it is."""

from bot.errors import RefusalError
from bot.play import finding, tracker
from bot.play.encounter import Encounter
from bot.play.records.characters import AnyCharacter
from bot.play.replies import Reply
from bot.play.scene import Scene
from bot.rules.cards import Card
from bot.text import listed


async def next_turn(scene: Scene, version: str | None = None) -> Reply:
    encounter = Encounter.here(scene)
    fight = encounter.fight
    if version is not None and int(version) != fight.version:
        raise RefusalError("That turn is already over.")
    if not any(scene.rights.controls(encounter.character(key)) for key in fight.current):
        scene.rights.require_runner("end someone else's turn" if fight.round else "open the first round")
    encounter.advance()
    return announcement(encounter)


def announcement(encounter: Encounter) -> Reply:
    fight = encounter.fight
    current = [encounter.character(key) for key in fight.current]
    seen = [character for character in current if not character.hidden]
    title = f"{listed(character.name for character in seen[:3])}'s turn" if seen else "The GM's turn"
    lines = [encounter.game.health.status(encounter.figure(character.id)) for character in seen]
    return Reply(
        Card(title, tracker.heading(encounter), lines),
        controls=[tracker.next_button(fight)],
        pings=list({character.owner for character in current}),
        offers_undo=False,
    )


async def withdraw(scene: Scene, character: AnyCharacter) -> None:
    """Take a character out of any fight that it is in. If the turn was its own, that passes."""
    encounter = await Encounter.of(scene, character)
    if encounter is None:
        return
    had_turn = encounter.fight.current == [character.id] and scene.rights.fights_here(character)
    encounter.leave(character)
    if had_turn and not all(finding.is_down(scene, each) for each in finding.combatants(scene)):
        encounter.advance()
        scene.announcements.append(announcement(encounter))
