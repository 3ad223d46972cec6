"""NPCs that last for one fight: what they are made from, and bringing them on."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bot import limits
from bot.dice.source import RollDie
from bot.errors import RefusalError
from bot.play import enrolment, finding
from bot.play.combat import namesakes, sides
from bot.play.combat.battle import Battle
from bot.play.records.characters import AnyCharacter
from bot.play.replies import Button, Call, Reply, private
from bot.play.scene import Scene
from bot.rules.bestiary import find_creature, spawn
from bot.rules.cards import Card, Section
from bot.rules.common import gear
from bot.rules.creatures import Creature
from bot.rules.editing import blank_sheet, editing
from bot.rules.figure import AnyFigure, Figure
from bot.rules.game import AnyGame
from bot.rules.placing.reader import place_typed
from bot.rules.placing.report import Report
from bot.rules.secrets import secret
from bot.rules.sheet import Sheet
from bot.rules.terms import Term
from bot.text import checked_name
from bot.words.sums import arithmetic

SWAP = "creature-swap"


@dataclass(frozen=True)
class Mould:
    """What NPCs are made from: a creature, a sheet or an average person, and what was typed over that."""

    source: Creature | Sheet[Any] | None = None
    traits: str | None = None
    items: str | None = None
    portrait: str | None = None

    @classmethod
    def copying(cls, original: AnyCharacter, traits: str | None = None, items: str | None = None) -> "Mould":
        """What an NPC carries is meant as loot. A player character's would be there twice."""
        sheet = (
            original.sheet if original.npc else original.sheet.model_copy(update={"money": 0, "things": {}})
        )
        return cls(sheet, traits, items, original.portrait)

    def cast(
        self, scene: Scene, game: AnyGame, name: str, roll_die: RollDie | None = None
    ) -> tuple[AnyFigure, Report]:
        house = scene.house(game.key)
        if isinstance(self.source, Creature):
            figure = spawn(game, self.source, house, roll_die)
        else:
            sheet = (
                self.source.model_copy(deep=True) if self.source else blank_sheet(game, name, average=True)
            )
            figure = Figure(sheet, game.turn(), game.book, house, npc=True)
        figure.sheet.name = name
        report = place_typed(game, figure, self.traits or "", new=not isinstance(self.source, Sheet))
        if self.items:
            with editing(game, figure):
                gear.outfit(game, figure, self.items)
        return figure, report


@dataclass(frozen=True)
class Entrance:
    count: int = 1
    hidden: bool = False
    initiative: int | None = None
    share_turn: bool = False
    side: str | None = None
    roll_stats: bool = False


@dataclass(frozen=True)
class Arrival:
    copies: list[AnyCharacter]
    lines: list[str]
    report: Report


async def add(
    scene: Scene,
    entrance: Entrance,
    *,
    name: str | None,
    creature: str | None,
    sheet: str | None = None,
    traits: str | None = None,
    items: str | None = None,
) -> Reply:
    """Always private: anyone can read the options of a command that is answered in public."""
    battle = Battle.here(scene)
    scene.rights.require_runner("add NPCs")
    require_one_source(name, creature, sheet)
    if sheet:
        mould = Mould.copying(await finding.own(scene, sheet, battle.game.key), traits, items)
    else:
        mould = Mould(find_creature(battle.game, creature) if creature else None, traits, items)
    source = mould.source
    called = checked_name(name or (source.name if source else ""))
    arrival = bring_on(battle, called, mould, entrance)
    sections = [Section("Stored", [", ".join(arrival.report.stored)]), *arrival.report.doubts]
    reply = private(
        Card(f"Added {namesakes.together(arrival.copies)}", "Initiative", arrival.lines, sections)
    )
    if not (source or traits or items) and (namesake := battle.game.book.creatures.exactly(called)):
        reply.card.lines.append(f"That is an average person. The bestiary has a {namesake.name} too.")
        call = Call(SWAP, (scene.id_prefix, namesake.name))
        reply.controls.append(Button("Use the creature instead", call, "primary"))
    return reply


def require_one_source(name: str | None, creature: str | None, sheet: str | None) -> None:
    if creature and sheet:
        raise RefusalError("Give a creature or a sheet to copy, not both.")
    if not (name or creature or sheet):
        raise RefusalError("Who comes? Give a creature from the bestiary, a sheet to copy, or a name.")


def bring_on(battle: Battle, name: str, mould: Mould, entrance: Entrance) -> Arrival:
    scene, hidden = battle.scene, entrance.hidden
    require_room(battle, entrance.count)
    in_use = (each.name for each in finding.combatants(scene) if hidden or not namesakes.gives_way(each))
    names = namesakes.free_names(name, entrance.count, in_use)
    renamed = namesakes.make_way(scene, names)
    model, report = mould.cast(scene, battle.game, names[0])
    sheets = [
        mould.cast(scene, battle.game, each, scene.roll_die)[0].sheet
        if entrance.roll_stats
        else model.sheet.model_copy(update={"name": each}, deep=True)
        for each in names
    ]
    copies = [scene.work.put(enrolment.new_character(scene, sheet, npc=True)) for sheet in sheets]
    for copy in copies:
        copy.temporary, copy.hidden, copy.portrait = True, hidden, mould.portrait
    if entrance.side:
        sides.take(scene, copies, entrance.side)
    parties = [copies] if entrance.share_turn else [[copy] for copy in copies]
    lines = [initiative_line(party, battle.enter(party, entrance.initiative)) for party in parties]
    battle.combat.sort()
    return Arrival(
        copies, lines + [f"The hidden {old} is now {new}." for old, new in renamed.items()], report
    )


async def swap(scene: Scene, added_by: str, creature: str) -> Reply:
    """Make the average people that one command added into the creature of their name."""
    battle = Battle.here(scene)
    scene.rights.require_runner("add NPCs")
    copies = [each for each in finding.combatants(scene) if each.temporary and each.id.startswith(added_by)]
    if not copies:
        raise RefusalError("They are no longer in this fight.")
    mould = Mould(find_creature(battle.game, creature))
    for copy in copies:
        scene.rights.require_control(copy)
        copy.sheet = mould.cast(scene, battle.game, copy.name)[0].sheet
    battle.combat.reweigh({each.id for each in copies})
    reply = private(Card(f"Now the bestiary's {creature}", namesakes.together(copies)))
    reply.retires = Call(SWAP)
    return reply


def initiative_line(party: Sequence[AnyCharacter], terms: Sequence[Term]) -> str:
    line = arithmetic(f"{namesakes.together(party)}:", terms)
    return secret(line) if all(each.hidden for each in party) else line


def require_room(battle: Battle, more: int) -> None:
    if len(battle.fight.order) + more > limits.COMBATANTS:
        raise RefusalError(
            f"A fight holds at most {limits.COMBATANTS} combatants. /init remove makes room for more."
        )
