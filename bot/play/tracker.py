"""What the pinned tracker shows, and the record of which message it is."""

from typing import NamedTuple

from bot.play.encounter import Encounter
from bot.play.records.fights import Fight, Tracker
from bot.play.replies import Button, Call, Reply
from bot.play.scene import Scene
from bot.rules.cards import Card
from bot.rules.game import DECLARATION_PASS, MAIN_PASS
from bot.rules.markup import bold, concealed, secret


class TrackerView(NamedTuple):
    posted: Tracker | None
    fight: str | None
    reply: Reply


def heading(encounter: Encounter) -> str:
    fight = encounter.fight
    if not fight.round:
        return "Rolling initiative"
    stage = {DECLARATION_PASS: " · declarations", MAIN_PASS: ""}.get(
        fight.turn_pass, f" · pass {fight.turn_pass}"
    )
    return f"{encounter.game.combat.round_name} {fight.round}{stage}"


def next_button(fight: Fight) -> Button:
    return Button("Next", Call("next", (fight.version,)), "primary")


def card(encounter: Encounter) -> Card:
    lines = [_line(encounter, key) for key in encounter.fight.order]
    if not encounter.fight.round:
        lines.append("Join with /init join. The GM adds foes with /init add, and Next begins.")
    return Card(heading(encounter), encounter.game.title, lines)


def _line(encounter: Encounter, key: str) -> str:
    figure, game = encounter.figure(key), encounter.game
    marker = "▶ " if key in encounter.fight.current else ""
    parts = [
        f"{marker}{bold(encounter.combatant(key).initiative)} {game.health.status(figure)}",
        game.combat.note(figure),
    ]
    line = " · ".join(filter(None, parts))
    return secret(f"{line} · hidden") if figure.hidden else line


async def view(scene: Scene) -> TrackerView:
    posted = scene.work.peek(Tracker, str(scene.caller.channel))
    if scene.fight is None:
        return TrackerView(posted, None, Reply(Card("The fight is over")))
    shown = card(Encounter.here(scene)).reworded(concealed)
    return TrackerView(posted, scene.fight.id, Reply(shown, controls=[next_button(scene.fight)]))


async def remember(scene: Scene, fight: str | None, message: int | None) -> None:
    if fight is not None:
        scene.work.put(Tracker(channel=scene.caller.channel, fight=fight, message=message))
    elif posted := scene.work.peek(Tracker, str(scene.caller.channel)):
        scene.work.delete(posted)
