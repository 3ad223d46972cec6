"""What the pinned tracker shows, and the record of which message it is."""

from typing import NamedTuple

from bot.play import questions
from bot.play.combat.battle import Battle
from bot.play.mapping import viewing
from bot.play.records.characters import AnyCharacter, Character
from bot.play.records.fights import Combatant, Fight, Tracker
from bot.play.records.servers import Settings
from bot.play.records.waiting import Prompt
from bot.play.replies import Button, Call, Reply
from bot.play.scene import Scene
from bot.rules.cards import Card, Section
from bot.rules.figure import AnyFigure
from bot.rules.game import MAIN_PASS
from bot.rules.secrets import concealed, secret
from bot.rules.terms import number
from bot.store.records import SERVER_SETTINGS
from bot.text import shorten
from bot.words.effects import tracker_note
from bot.words.ground import terrain
from bot.words.markup import bold, row

SHOW_MAP = "map-show"
OVER = "The fight is over"

_MOST_WAITING = 5
_NAME_WHEN_WAITING = 24


class TrackerView(NamedTuple):
    posted: Tracker | None
    fight: Fight | None
    reply: Reply


Drawn = dict[int, str | None]
"""Each combatant's line, by a hash of all that it was drawn from. A hidden one has none."""


async def view(scene: Scene, drawn: Drawn) -> TrackerView:
    """`drawn` is kept from one view to the next, since an action changes few of a fight's sheets."""
    if scene.fight is None:
        return TrackerView(_posted(scene), None, Reply(Card(OVER)))
    battle = Battle.here(scene)
    await fetch_waiting(battle)
    shown = card(battle, _redraw(battle, drawn))
    seen = await viewing.view(battle) if scene.fight.ground else None
    return TrackerView(_posted(scene), scene.fight, Reply(shown, controls=[*buttons(scene.fight)], map=seen))


async def remember(scene: Scene, posted: Tracker) -> None:
    scene.work.put(posted)


async def forget(scene: Scene) -> None:
    if posted := _posted(scene):
        scene.work.delete(posted)


def is_obstructed(scene: Scene) -> bool:
    """Discord won't let the bot keep a tracker here."""
    posted = _posted(scene)
    return posted is not None and posted.obstacle is not None


def may_attach(scene: Scene) -> bool:
    """Discord lets the bot show pictures here, as far as is known."""
    posted = _posted(scene)
    return posted is None or posted.may_attach


def _posted(scene: Scene) -> Tracker | None:
    return scene.work.peek(Tracker, str(scene.caller.channel))


def card(battle: Battle, lines: list[str]) -> Card:
    painted = terrain(battle.fight.ground) if battle.fight.ground else ""
    sections = [Section("Ground", [painted] if painted else []), waiting(battle)]
    return Card(heading(battle), battle.game.title, lines or ["Nobody yet."], sections)


def buttons(fight: Fight) -> list[Button]:
    return [
        Button("Next", Call("next", (fight.version,)), "primary"),
        Button("Join", Call("join", (fight.id,))),
        *([Button("Map", Call(SHOW_MAP, (fight.id,)))] if fight.ground else []),
    ]


def heading(battle: Battle) -> str:
    fight = battle.fight
    if not fight.round:
        return "Rolling initiative"
    title = f"{battle.game.combat.round_name} {fight.round}"
    if fight.declaring and fight.current:
        return f"{title} · declarations"
    return title if fight.turn_pass <= MAIN_PASS else f"{title} · pass {fight.turn_pass}"


def order(battle: Battle) -> list[str]:
    """As the players may know it."""
    return [_order_line(battle, figure) for figure in _on_stage(battle)]


def _redraw(battle: Battle, drawn: Drawn) -> list[str]:
    """Like `order`, for a scene that has edited nothing."""
    fight, stored = battle.fight, battle.scene.work.stored
    setting = (fight.round, fight.turn_pass, fight.ground is None, stored(Settings, SERVER_SETTINGS))
    before = drawn.copy()
    drawn.clear()
    for key in fight.order:
        source = hash((setting, key in fight.current, stored(Character, key), stored(Combatant, key)))
        if source in before:
            drawn[source] = before[source]
        else:
            figure = battle.figure(key)
            drawn[source] = None if figure.hidden else _order_line(battle, figure)
    return [line for line in drawn.values() if line]


def _order_line(battle: Battle, figure: AnyFigure) -> str:
    return _line(battle, figure, place(battle, figure.id), _notes(battle, figure))


def survivors(battle: Battle) -> list[str]:
    return [_line(battle, figure, "", []) for figure in _on_stage(battle)]


def place(battle: Battle, key: str) -> str:
    marker = "▶ " if key in battle.fight.current else ""
    return f"{marker}{bold(number(battle.combatant(key).initiative))} "


def condition(battle: Battle, key: str) -> str:
    """One combatant's name, health and notes, uncut and with its secrets marked."""
    figure = battle.figure(key)
    return _joined(battle.game.health.status(figure), _notes(battle, figure))


def _on_stage(battle: Battle) -> list[AnyFigure]:
    characters = map(battle.character, battle.fight.order)
    return [battle.scene.figure(character) for character in characters if not character.hidden]


def _line(battle: Battle, figure: AnyFigure, lead: str, notes: list[str]) -> str:
    health = battle.game.health.describe(figure)
    told = health.word if figure.npc else f"{health.detail} {health.word}"
    facts, brief = (concealed(_joined(first, notes)) for first in (told, health.word))
    return row(lead, figure.sheet.name, facts, brief)


def _joined(first: str, notes: list[str]) -> str:
    """A note that is wholly secret takes its separator with it."""
    return first + "".join(f" · {note}" if concealed(note) else secret(f" · {note}") for note in notes)


def _notes(battle: Battle, figure: AnyFigure) -> list[str]:
    note, declared = battle.game.combat.note(figure), battle.combatant(figure.id).declared
    now = (battle.game.combat.round_name, battle.fight.round)
    effects = (tracker_note(effect, *now) for effect in figure.effects)
    side = figure.side and f"side: {figure.side}"
    spot = f"{figure.spot.hex} facing {figure.spot.facing.upper()}" if figure.spot else ""
    return list(filter(None, (spot, side, note, *effects, declared and f"“{declared}”")))


def hold_ups(battle: Battle) -> list[tuple[Prompt, AnyCharacter]]:
    """The questions that the fight is waiting on, oldest first, each with the one who is asked."""
    scene = battle.scene
    prompts = sorted(questions.waiting(scene, battle.fight.channel), key=lambda prompt: prompt.id)
    pairs = ((prompt, scene.work.peek(Character, prompt.asked)) for prompt in prompts if not prompt.lapses)
    return [(prompt, asked) for prompt, asked in pairs if asked]


async def fetch_waiting(battle: Battle) -> None:
    """One side of a waiting attack may be outside the fight."""
    prompts = questions.waiting(battle.scene, battle.fight.channel)
    await battle.scene.work.fetch(Character, [key for p in prompts for key in (p.asked, p.other) if key])


def waiting(battle: Battle) -> Section:
    lines = []
    for prompt, asked in hold_ups(battle):
        other = battle.scene.work.peek(Character, prompt.other) if prompt.other else None
        whom = f" {shorten(other.name, _NAME_WHEN_WAITING)}" if other and not other.hidden else ""
        if not (asked.hidden or prompt.private):
            lines.append(f"{shorten(asked.name, _NAME_WHEN_WAITING)} to answer{whom}")
    if len(lines) > _MOST_WAITING:
        lines[_MOST_WAITING:] = [f"and {len(lines) - _MOST_WAITING} more"]
    return Section("Waiting", lines)
