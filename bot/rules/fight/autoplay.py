"""Playing a turn by tactic. An NPC's own turn and a forecast both come down to `step`."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

from bot.errors import RefusalError
from bot.rules import aiming
from bot.rules.battlefield import spot_of
from bot.rules.creatures import Tactic
from bot.rules.facts import Fact
from bot.rules.fight import tactics
from bot.rules.fight.combat import Combat
from bot.rules.fight.tactics import Choice, Company
from bot.rules.figure import AnyFigure
from bot.rules.moves import Question, Role, Table
from bot.rules.walk import Walk

_MOST_MOVES_IN_A_TURN = 12
_MOST_OTHER_FOES_TRIED = 3
_CLOSE_IN, _RISE = "Close in", "Stand up"


class Step(NamedTuple):
    actor: AnyFigure
    choice: Choice
    facts: list[Fact]
    questions: list[Question[Any]]
    """Those left for people to answer."""


def step(combat: Combat) -> Step | None:
    """Make one move for an automatic figure whose turn it is. None once they have all finished."""
    for key in () if combat.state.declaring else combat.state.current:
        able = not combat.roster.combatant(key).finished and combat.is_automatic(key)
        if able and not combat.is_down(key) and (made := _move(combat, combat.roster.figure(key))):
            return made
    return None


def _move(combat: Combat, actor: AnyFigure) -> Step | None:
    own, tactic = combat.roster.combatant(actor.id), combat.tactic_of(actor)
    uses = [name for name in tactic.uses if name not in own.used_up]
    company = Company(partial(_quarry, combat, actor, tactic), partial(_friends, combat, actor))
    chosen = tactics.choices(combat.game, actor, uses, company, idle=not own.done)
    if actor.spot:
        chosen = chain.from_iterable(_with_second_bests(combat, actor, each) for each in chosen)
    for choice in chain(chosen, _closing_in(combat, actor, company, idle=_CLOSE_IN not in own.done)):
        takes_action = tactics.takes_action(choice.move)
        if choice.name in own.done and not takes_action:
            continue
        table, before = combat.table(actor, choice.targets), dict(vars(actor.turn))
        table.others = {
            key: combat.roster.figure(key) for key in choice.move.involves(table) if key in combat.state.order
        }
        try:
            if actor.spot and not _aim(table, choice):
                continue
            facts = combat.play(table, choice.move)
        except RefusalError:
            continue
        own.done.append(choice.name)
        if choice.harmless and (takes_action or not _can_attack(combat, actor)):
            own.used_up.append(choice.name)
        if len(own.done) == _MOST_MOVES_IN_A_TURN or (
            takes_action and _was_last(combat, actor, choice, before)
        ):
            own.finished = True
        return Step(actor, choice._replace(targets=table.targets), facts, table.questions)
    return None


def _aim(table: Table[Any], choice: Choice) -> bool:
    """Make all who are in its area the targets. False if that would harm a friend."""
    actor, wanted = table.actor, choice.move.range(table)
    if not (table.battlefield and wanted and wanted.area and choice.targets):
        return True
    aim = spot_of(choice.targets[0]).hex
    caught = aiming.caught(table.battlefield, actor, aim, wanted.hexes, wanted.area)
    hostile, most = choice.move.targeting(actor)
    if not caught or (hostile and not all(map(actor.opposes, caught))):
        return False
    table.maybe_target, *table.further_targets = caught[: max(1, most)]
    return True


def _with_second_bests(combat: Combat, actor: AnyFigure, choice: Choice) -> Iterator[Choice]:
    """In case its targets are out of reach: the same on fewer of them, and then on the nearest others."""
    yield choice
    if choice.targets and actor.opposes(choice.targets[0]):
        for count in range(len(choice.targets) - 1, 0, -1):
            yield choice._replace(targets=choice.targets[:count])
        others = (foe for foe in combat.foes_of(actor) if foe is not choice.targets[0])
        for foe in sorted(others, key=actor.distance)[:_MOST_OTHER_FOES_TRIED]:
            yield choice._replace(targets=[foe])


def _closing_in(combat: Combat, actor: AnyFigure, company: Company, *, idle: bool) -> Iterator[Choice]:
    """On a map, when its quarry is out of reach and so is everyone else, it goes after the quarry."""
    attack = tactics.plain_attack(combat.game.combat.offers(actor)) if actor.spot else None
    if attack is None or not (quarry := company.foes(1)):
        return
    rules = combat.game.combat.movement
    rising = [Choice(_RISE, move, ())] if (move := rules.rise(actor)) else []
    yield from () if rules.rises_to_run else rising
    with suppress(RefusalError):
        if idle and (wanted := attack.move.range(combat.table(actor, quarry))):
            yield Choice(_CLOSE_IN, Walk(way="close", within=wanted.hexes), quarry)
    yield from rising if rules.rises_to_run else ()


def _can_attack(combat: Combat, actor: AnyFigure) -> bool:
    return any(offer.move.role is Role.ATTACK for offer in combat.game.combat.offers(actor))


def _was_last(combat: Combat, actor: AnyFigure, choice: Choice, turn_before: dict[str, object]) -> bool:
    """A game that doesn't count actions gives one. An action that has a later pass waits for it."""
    later = max(combat.game.combat.passes(actor), default=0) > combat.state.turn_pass
    return later or not choice.move.belongs_on_own_turn or vars(actor.turn) == turn_before


def _quarry(combat: Combat, actor: AnyFigure, tactic: Tactic, most: int) -> list[AnyFigure]:
    """With nothing else to go by, a side spreads out over its foes."""
    own, combatant = combat.roster.combatant(actor.id), combat.roster.combatant
    wanted = (tactic.target == "revenge" and own.hurt_by) or own.foe
    if most == 1 and tactic.target != "weakest" and wanted in combat.state.order:
        favourite = combat.roster.figure(wanted)
        is_at_hand = tactic.target == "revenge" or actor.distance(favourite) <= 1
        if is_at_hand and combat.is_in_reach(actor, favourite):
            return [favourite]
    crowds = Counter(combatant(key).foe for key in combat.state.order)

    def remoteness(foe: AnyFigure) -> tuple[float, ...]:
        left = combat.game.health.describe(foe).left if tactic.target == "weakest" else 0
        grudges = (foe.id != wanted, foe.id != own.foe, combatant(foe.id).foe != actor.id)
        return left, actor.distance(foe), *grudges, crowds[foe.id]

    return sorted(combat.foes_of(actor), key=remoteness)[:most]


def _friends(combat: Combat, actor: AnyFigure) -> list[AnyFigure]:
    seen = (each for each in combat.figures() if not each.hidden)
    return [each for each in seen if not actor.opposes(each) and not combat.is_down(each.id)]
