"""`/bestiary`: a GM's private look at a creature."""

from bot.errors import RefusalError
from bot.play import enrolment, finding
from bot.play.characters.showing import sheet_card
from bot.play.combat import arrivals
from bot.play.replies import Button, Call, Reply, private
from bot.play.scene import Scene
from bot.rules.bestiary import find_creature, spawn
from bot.rules.cards import Card, Section
from bot.rules.creatures import Tactic
from bot.text import listed

ADD = "creature-add"
_HIDDEN = "hidden"
_PER_LINE = 10
_TARGETS = {"nearest": "the nearest foe", "weakest": "the weakest foe", "revenge": "whoever hurt it last"}


def names(scene: Scene, game: str) -> list[str]:
    """Players know only of those that can be a companion."""
    creatures = scene.games[game].book.creatures
    return [each.name for each in creatures if each.companion or may_read(scene)]


def may_read(scene: Scene) -> bool:
    return scene.rights.may_start_fight or scene.rights.runs_fight


async def show(scene: Scene, creature: str | None, game: str | None) -> Reply:
    scene.require_server()
    if not may_read(scene):
        scene.rights.require_gm("read the bestiary")
    rules = finding.game_meant(scene, game)
    if not creature:
        every = sorted(rules.book.creatures.names)
        lines = [", ".join(every[start : start + _PER_LINE]) for start in range(0, len(every), _PER_LINE)]
        return private(Card("Bestiary", rules.title, lines or ["It is empty. See /help homebrew."]))
    entry = find_creature(rules, creature)
    typical = spawn(rules, entry, scene.house(rules.key))
    card = sheet_card(scene, enrolment.new_character(scene, typical.sheet, npc=True))
    card.subject = f"{rules.title} creature"
    card.lines.insert(0, entry.about)
    card.sections[-1] = Section("Tactic", [_tactic_line(entry.tactic)])
    reply = private(card)
    reply.controls += [
        Button("Add to the fight", Call(ADD, (rules.key, "", entry.name)), "primary"),
        Button("Add hidden", Call(ADD, (rules.key, _HIDDEN, entry.name))),
    ]
    return reply


async def add_pressed(scene: Scene, game: str, how: str, creature: str) -> Reply:
    if scene.fight and scene.fight.game != game:
        theirs, here = scene.games[game].title, scene.games[scene.fight.game].title
        raise RefusalError(f"That is a {theirs} creature, and this fight is {here}.")
    return await arrivals.add(scene, arrivals.Entrance(hidden=how == _HIDDEN), name=None, creature=creature)


def _tactic_line(tactic: Tactic) -> str:
    using = f", with {listed(tactic.uses, 'or')}" if tactic.uses else ""
    return f"Goes for {_TARGETS[tactic.target]}{using}. Defends itself: {tactic.defends}."
