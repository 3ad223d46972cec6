"""What is to be forecast, taken from the records as they are now."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from bot.errors import RefusalError
from bot.games import GAMES
from bot.play import encounters, finding, questions
from bot.play.combat.battle import Battle
from bot.play.records.servers import Homebrew
from bot.play.scene import Scene
from bot.rules.fight.simulation import Fighter, Setup
from bot.rules.fight.state import FightState
from bot.rules.figure import PARTY, AnyFigure
from bot.rules.game import AnyGame


class Job(NamedTuple):
    game: str
    homebrew: Mapping[str, Sequence[Mapping[str, Any]]]
    setup: Setup
    subject: str
    assumed: Sequence[str]
    """Beyond what every forecast assumes."""


async def prepare(scene: Scene, encounter: str | None) -> Job:
    scene.require_server()
    scene.rights.require_gm("see a forecast")
    if encounter:
        return await _prepared(scene, encounter)
    if scene.fight is None:
        raise RefusalError("No fight is running here. Name an encounter, or prepare one with /encounter add.")
    return await _running_fight(scene)


async def _prepared(scene: Scene, typed: str) -> Job:
    prepared = await encounters.find(scene, typed)
    game = scene.games[prepared.game]
    members = {each.id: each for each in (*await finding.party(scene), *finding.combatants(scene))}
    figures = [scene.figure(each) for each in members.values() if each.game == game.key]
    party = sorted((each for each in figures if each.allegiance == PARTY), key=_listing)
    if all(each.npc or game.health.is_down(each) for each in party):
        raise RefusalError(
            f"This channel's party has nobody of {game.title} who can fight. Add someone with /party add."
        )
    foes = await encounters.figures(scene, prepared.name)
    setup = Setup(
        scene.house(game.key),
        [Fighter.of(replace(each, spot=None)) for each in party],
        list(map(Fighter.of, foes)),
        FightState(ground=prepared.ground).model_dump_json(),
    )
    assumed = [
        "The party comes with the wounds that it has now, and meets typical foes, none of them hidden."
    ]
    return await _job(scene, game, setup, prepared.name, assumed)


def _listing(figure: AnyFigure) -> tuple[bool, str]:
    return figure.npc, figure.sheet.name


async def _running_fight(scene: Scene) -> Job:
    battle = Battle.here(scene)
    combat, fight = battle.combat, battle.fight
    figures = sorted(combat.figures(), key=_listing)
    leader = next((each for each in figures if not each.npc and not combat.is_down(each.id)), None)
    if leader is None:
        raise RefusalError("No player character is standing in this fight. They join with /init join.")
    foes = [each for each in figures if leader.opposes(each) and not combat.is_down(each.id)]
    if not foes:
        raise RefusalError("No foe is standing in this fight. Add some with /init add.")
    party = [each for each in figures if not leader.opposes(each)]
    setup = Setup(
        combat.house,
        [Fighter.of(each, battle.combatant(each.id)) for each in party],
        [Fighter.of(each, battle.combatant(each.id)) for each in foes],
        state=fight.model_dump_json(include=set(FightState.model_fields)),
    )
    assumptions = {
        "Hidden NPCs join in at once.": any(each.hidden for each in (*party, *foes)),
        "Hits that are waiting for an answer come to nothing.": any(
            not each.lapses for each in questions.waiting(scene, fight.channel)
        ),
    }
    assumed = [line for line, holds in assumptions.items() if holds]
    return await _job(scene, battle.game, setup, "This fight, from here", assumed)


async def _job(scene: Scene, game: AnyGame, setup: Setup, subject: str, assumed: Sequence[str]) -> Job:
    if all(each.key != game.key for each in GAMES):
        raise RefusalError(f"{game.title} isn't among the bot's own games, so it can't be forecast.")
    on_a_map = FightState.model_validate_json(setup.state).ground
    assumed = [
        *assumed,
        "On the map, they make straight for their foes." if on_a_map else "All are in reach.",
    ]
    homebrew = await scene.work.get(Homebrew, game.key)
    return Job(game.key, homebrew.tables if homebrew else {}, setup, subject, assumed)
