"""`/effect` and `/init effect`: putting a condition on a sheet by hand, and lifting one."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import NamedTuple

from bot import limits
from bot.errors import RefusalError
from bot.play import finding, moves, questions, suggestions, visibility
from bot.play.combat import namesakes
from bot.play.combat.battle import Battle
from bot.play.records.characters import AnyCharacter
from bot.play.replies import Reply
from bot.play.scene import Scene
from bot.rules.facts import Fact
from bot.rules.facts.effects import ChangedByHand, EffectChanged
from bot.rules.facts.shared import Reached
from bot.rules.figure import AnyFigure
from bot.rules.game import AnyGame
from bot.rules.harm import Change, Lifting
from bot.rules.modifiers import INITIATIVE, Effect, Modifier
from bot.rules.names import by_any_name, pick
from bot.rules.powers.durations import Duration
from bot.rules.powers.formulas import Formula
from bot.rules.powers.steps import Afflict
from bot.rules.working import Working
from bot.text import checked, checked_name, fold
from bot.words.telling import tell

_SLIP = 0.85
"""How like a condition's name another must be to pass for a typo."""


class EffectRequest(NamedTuple):
    """An effect as the command's options give it."""

    name: str
    rounds: int | None = None
    lasts: str | None = None
    modifier: int | None = None
    to: str | None = None
    remove: bool = False


async def in_fight(scene: Scene, request: EffectRequest, character: str | None) -> Reply:
    """On combatants, and for no longer than the fight."""
    bearers = await namesakes.fighting(scene, character, Battle.here(scene).fight.game)
    if not all(map(scene.rights.controls, bearers)):
        scene.rights.require_runner("change the effects on someone else")
    return _change(scene, request._replace(lasts=None if request.rounds else "fight"), bearers)


async def anywhere(scene: Scene, request: EffectRequest, character: str | None) -> Reply:
    """On an ally it lands as healing does: at once within a fight, and otherwise by Apply."""
    if character:
        bearers = namesakes.copies(scene, character) or await finding.several(
            scene, character, limits.TARGETS
        )
    else:
        bearers = [await finding.own(scene, None)]
    if any(each.npc and not scene.rights.answers_for(each) for each in bearers):
        raise RefusalError("Only a GM can change the effects on an NPC by hand.")
    return _change(scene, request, bearers)


def _change(scene: Scene, request: EffectRequest, bearers: list[AnyCharacter]) -> Reply:
    game, figures = scene.games[bearers[0].game], list(map(scene.figure, bearers))
    table = moves.set_table(scene, game, finding.own_combatant(scene))
    changes: dict[AnyFigure, Change]
    if request.remove:
        name = _borne(scene, request.name, bearers)
        changes = {each: Lifting(lifted=name, by_name=True) for each in figures if _named(each, name)}
    else:
        effects = {each: _effect(scene, game, request, each) for each in figures}
        name, changes = effects[figures[0]].name, {**effects}
    speeds = [each.modifiers(INITIATIVE) for each in figures]
    landed = {figure: list(table.land(figure, change, None)) for figure, change in changes.items()}
    moved = [each.id for each, was in zip(figures, speeds, strict=True) if each.modifiers(INITIATIVE) != was]
    if scene.fight and moved:
        scene.combat(scene.fight).reweigh(moved)
    on_stage = {each: facts for each, facts in landed.items() if _is_seen(each, facts)}
    card = scene.tell(_facts(name, on_stage or landed, lifted=request.remove))
    if on_stage and on_stage != landed:
        scene.aside = tell(_facts(name, landed, lifted=request.remove))
    if not (request.remove or request.modifier) and (meant := _near_miss(game, name)):
        card.lines.append(f"{name} is only a label. The condition with rules is {meant}.")
    return questions.keep(scene, game, table, Reply(card, "everyone" if on_stage else "me"))


def _is_seen(figure: AnyFigure, facts: list[Fact]) -> bool:
    secret = any(isinstance(fact, EffectChanged) and fact.secret for fact in facts)
    return (figure.fighting or not figure.npc) and not secret


def _facts(name: str, landed: Mapping[AnyFigure, list[Fact]], *, lifted: bool) -> list[Fact]:
    facts: list[Fact] = [ChangedByHand(None, [each.who for each in landed], name, lifted)]
    for figure, own in landed.items():
        facts += [Reached(figure.who, own)] if len(landed) > 1 else own
    return facts


def _near_miss(game: AnyGame, name: str) -> str | None:
    """The condition that a name was probably meant for."""
    conditions = by_any_name(game.book.conditions)
    close = [] if fold(name) in conditions else get_close_matches(fold(name), conditions, cutoff=_SLIP)
    return conditions[close[0]].name if close else None


def _effect(scene: Scene, game: AnyGame, request: EffectRequest, bearer: AnyFigure) -> Effect:
    """A known condition brings its rules. A typed modifier takes the place of the condition's own."""
    name = checked_name(request.name)
    known = game.book.conditions.exactly(name)
    step = Afflict(apply=known.name if known else name, lasts=_duration(request))
    if len(bearer.effects) >= limits.EFFECTS and not _named(bearer, step.apply):
        raise RefusalError(f"{bearer} already has {limits.EFFECTS} effects. Remove one first.")
    working: Working[AnyFigure] = game.working(steps=(step,))
    effect = working.effect(step, working.reach(bearer), scene.roll_die)
    effect.by, effect.secret = "", bearer.npc and not bearer.fighting
    if typed := _modifier(game, request.modifier, request.to):
        effect.modifier, effect.modifiers = typed, ()
    return effect


def _duration(request: EffectRequest) -> Duration | None:
    if request.rounds and request.lasts:
        raise RefusalError("Give rounds or lasts, not both.")
    typed = (
        f"{request.rounds} rounds" if request.rounds else checked(request.lasts or "", "That", limits.NAME)
    )
    try:
        duration = Duration(typed) if typed else None
    except ValueError:
        duration = None
    if typed and not (duration and _can_be_typed(duration.formula)):
        raise RefusalError("Say how long it lasts like this: scene, 3 rounds, 90 minutes, 2 days.")
    return duration


def _can_be_typed(count: Formula | None) -> bool:
    """With no power behind it, a count can name no value. It must be able to reach 1."""
    return count is None or (not count.names and count.odds(lambda _: 0).at_least(1) > 0)


def _modifier(game: AnyGame, amount: int | None, to: str | None) -> Modifier | None:
    choices = game.combat.effect_targets
    changed = pick(to, choices, "number to change") if to else choices[0]
    if to and not amount:
        raise RefusalError(f"Say by how much it changes {changed}, in the modifier option.")
    return Modifier(to=changed, amount=amount) if amount else None


def _named(figure: AnyFigure, name: str) -> Effect | None:
    return next((effect for effect in figure.effects if fold(effect.name) == fold(name)), None)


def _borne(scene: Scene, typed: str, bearers: list[AnyCharacter]) -> str:
    if names := _known_effects(scene, bearers):
        return pick(typed, names, "effect")
    raise RefusalError(f"There is no effect on {namesakes.together(bearers)}.")


def _known_effects(scene: Scene, bearers: list[AnyCharacter]) -> list[str]:
    return [
        effect.name
        for bearer in bearers
        for effect in scene.figure(bearer).effects
        if not effect.secret or visibility.readable_by_caller(scene, bearer)
    ]


async def names(scene: Scene, character: str | None) -> list[str]:
    """For autocomplete: those in play, then the game's conditions."""
    known = [each for each in finding.combatants(scene) if visibility.exists_for_caller(scene, each)]
    subject = await finding.look_up(scene, character) if character else finding.default_character(scene, None)
    subjects = [subject] if subject and visibility.offered_to_caller(scene, subject) else []
    games = suggestions.likely_games(scene, subjects[0].game if subjects else None)
    return [
        *_known_effects(scene, [*subjects, *known]),
        *(name for game in games for name in game.book.conditions.names),
    ]
