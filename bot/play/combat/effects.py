"""Conditions on combatants: how long they last and what they change."""

from bot import limits
from bot.errors import RefusalError
from bot.play import finding, visibility
from bot.play.combat import namesakes, tracker
from bot.play.combat.encounter import Encounter
from bot.play.records.characters import AnyCharacter
from bot.play.replies import Reply
from bot.play.scene import Scene
from bot.rules.cards import Card
from bot.rules.fight.combat import changes_initiative
from bot.rules.modifiers import Effect, Modifier
from bot.rules.names import pick
from bot.text import checked_name, fold


async def apply(
    scene: Scene, name: str, character: str | None, rounds: int | None, modifier: int | None, to: str | None
) -> Reply:
    """An effect of the same name is replaced."""
    encounter = Encounter.here(scene)
    bearers = await _bearers(encounter, character)
    effect = Effect(name=checked_name(name), modifier=_modifier(encounter, modifier, to))
    lines, touched = [], [effect]
    for bearer in bearers:
        borne = encounter.combatant(bearer.id).effects
        touched += _take_off(borne, effect.name)
        if len(borne) >= limits.EFFECTS:
            raise RefusalError(f"{bearer.name} already has {limits.EFFECTS} effects. Remove one first.")
        # An effect of one round still covers one whole turn.
        lasting = rounds and rounds + encounter.combat.turn_has_come(bearer.id)
        borne.append(effect.model_copy(update={"rounds": lasting}))
        lines.append(tracker.effect_facts(encounter, borne[-1]).capitalize() or "Until it is lifted")
    _reorder(encounter, bearers, touched)
    return Reply(Card(effect.name, namesakes.together(bearers), list(dict.fromkeys(lines))))


async def lift(scene: Scene, name: str, character: str | None) -> Reply:
    encounter = Encounter.here(scene)
    bearers = await _bearers(encounter, character)
    borne = [encounter.combatant(bearer.id).effects for bearer in bearers]
    if not any(borne):
        raise RefusalError(f"There is no effect on {namesakes.together(bearers)}.")
    chosen = pick(name, (effect.name for effects in borne for effect in effects), "effect")
    _reorder(encounter, bearers, [lifted for effects in borne for lifted in _take_off(effects, chosen)])
    return Reply(Card(f"{chosen} lifted", namesakes.together(bearers)))


def names_in_play(scene: Scene) -> list[str]:
    """For autocomplete."""
    known = (each for each in finding.combatants(scene) if visibility.exists_for_caller(scene, each))
    return [effect.name for each in known for effect in scene.figure(each).effects]


def targets(scene: Scene) -> tuple[str, ...]:
    """What an effect can change in this channel's fight."""
    return Encounter.here(scene).game.combat.effect_targets


async def _bearers(encounter: Encounter, character: str | None) -> list[AnyCharacter]:
    scene = encounter.scene
    bearers = await namesakes.fighting(scene, character, encounter.fight.game)
    if not all(map(scene.rights.controls, bearers)):
        scene.rights.require_runner("change the effects on someone else")
    return bearers


def _modifier(encounter: Encounter, amount: int | None, to: str | None) -> Modifier | None:
    choices = encounter.game.combat.effect_targets
    changed = pick(to, choices, "number to change") if to else choices[0]
    if to and not amount:
        raise RefusalError(f"Say by how much it changes {changed}, in the modifier option.")
    return Modifier(to=changed, amount=amount) if amount else None


def _take_off(effects: list[Effect], name: str) -> list[Effect]:
    taken = [effect for effect in effects if fold(effect.name) == fold(name)]
    effects[:] = [effect for effect in effects if effect not in taken]
    return taken


def _reorder(encounter: Encounter, bearers: list[AnyCharacter], effects: list[Effect]) -> None:
    if any(map(changes_initiative, effects)):
        encounter.combat.reweigh({bearer.id for bearer in bearers})
